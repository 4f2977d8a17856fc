//! The languages that need no more than a row of a table. Their games run on a terminal, as they are.

mod compiled;
mod dotnet;
mod go;
mod interpreted;
mod kotlin;
mod rust;

use super::tool::Command;
use super::toolchain::MissingPackage;
use compiled::Compiled;
use interpreted::Interpreted;

pub(super) fn is_an_interpreter(name: &str) -> bool {
    [&LUA, &PERL, &PHP, &RUBY].iter().any(|language| language.interpreter.names.contains(&name))
}

pub(super) static RUBY: Interpreted = Interpreted {
    endings: &["rb"],
    interpreter: Command { names: &["ruby"], get: "apt install ruby" },
    survey: &["-e", "puts RbConfig.ruby, Gem.path"],
    package_path: Some("GEM_PATH"),
    inherited: &["RUBYLIB"],
    flags: &["-Ilib", "-Eutf-8"],
    missing_package: MissingPackage { sign: r"cannot load such file -- ([\w-]+)", get: "gem install $1" },
};

pub(super) static PERL: Interpreted = Interpreted {
    endings: &["pl", "pm"],
    interpreter: Command { names: &["perl"], get: "apt install perl" },
    survey: &["-le", "print for $^X, @INC"],
    package_path: Some("PERL5LIB"),
    inherited: &[],
    flags: &["-Ilib", "-I."],
    missing_package: MissingPackage { sign: r"may need to install the ([\w:]+) module", get: "cpan $1" },
};

pub(super) static PHP: Interpreted = Interpreted {
    endings: &["php"],
    interpreter: Command { names: &["php"], get: "apt install php-cli" },
    survey: &["-r", "echo PHP_BINARY;"],
    package_path: None,
    inherited: &[],
    flags: &["-d", "short_open_tag=1"],
    missing_package: MissingPackage { sign: r"(vendor/autoload\.php)", get: "composer install" },
};

pub(super) static LUA: Interpreted = Interpreted {
    endings: &["lua"],
    interpreter: Command {
        names: &["lua", "lua5.4", "lua5.3", "lua5.2", "lua5.1", "luajit"],
        get: "apt install lua5.4",
    },
    survey: &[
        "-e",
        "for folder in (package.path .. ';' .. package.cpath):gmatch('([^;?]*)?') do print(folder) end",
    ],
    package_path: None,
    inherited: &["LUA_PATH", "LUA_CPATH"],
    // Its author may run it from its own folder.
    flags: &["-e", "if arg then package.path = package.path .. ';' .. arg[0]:match('.*/') .. '?.lua' end"],
    missing_package: MissingPackage {
        sign: r"module '([\w-]+)[\w.-]*' not found",
        get: "luarocks install $1",
    },
};

/// It claims no file: Python hands over those that are written for it.
pub(super) static PYTHON_2: Interpreted = Interpreted {
    endings: &[],
    interpreter: Command { names: &["python2", "python2.7"], get: "pyenv install 2.7" },
    survey: &["-c", r"import sys; print '\n'.join([sys.executable] + sys.path)"],
    package_path: Some("PYTHONPATH"),
    inherited: &[],
    flags: &["-B"],
    missing_package: MissingPackage { sign: r"No module named (\w+)", get: "python2 -m pip install $1" },
};

pub(super) static GO: Compiled = Compiled {
    endings: &["go"],
    manifest: r"^go\.mod$",
    has_main: go::has_main,
    build: go::build,
    missing_package: Some(MissingPackage {
        sign: r"(?:downloading|missing go.sum entry for module providing package|provides package) (\w[\w./-]*)",
        get: "go mod tidy",
    }),
};

pub(super) static RUST: Compiled = Compiled {
    endings: &["rs"],
    manifest: r"^Cargo\.toml$",
    has_main: rust::has_main,
    build: rust::build,
    missing_package: Some(MissingPackage {
        sign: r"(?:no matching package named|failed to download|the requirement|source for dependency) `([\w-]+)",
        get: "cargo build",
    }),
};

pub(super) static DOTNET: Compiled = Compiled {
    endings: &["cs", "vb"],
    manifest: r"\.(csproj|vbproj|slnx?)$",
    has_main: dotnet::has_main,
    build: dotnet::build,
    missing_package: Some(MissingPackage {
        sign: r"Unable to find package (\w(?:[\w.-]*\w)?)",
        get: "dotnet restore",
    }),
};

pub(super) static KOTLIN: Compiled = Compiled {
    endings: &["kt"],
    manifest: r"^(pom\.xml|(build|settings)\.gradle(\.kts)?)$",
    has_main: kotlin::has_main,
    build: kotlin::build,
    missing_package: None,
};
