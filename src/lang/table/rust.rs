//! Rust: a package of Cargo's, or a lone file.

use std::path::{Path, PathBuf};

use crate::lang::build::Build;
use crate::lang::code::{pattern, read_source};
use crate::lang::files::{folder_of, write};
use crate::lang::shim;
use crate::lang::tool::{Command, Tool, c_compiler, unbuilt};
use crate::lang::toolchain::{Context, Program, Runnable};
use crate::refusal::Refusal;
use crate::sandbox::{Grants, Launch, words};

const RUSTC: Command = Command { names: &["rustc"], get: "rustup default stable" };

/// What is given of Cargo's home folder, which also holds its user's tokens.
const DOWNLOADS: [&str; 2] = ["registry", "git"];

pub(super) fn has_main(text: &str) -> bool {
    pattern(r"(?m)^(pub )?(async )?fn main\s*\(").is_match(text)
}

/// As for `cargo run`, an overflow is a crash. A little optimisation makes a search many times faster.
pub(super) fn build(program: &Program, context: &Context) -> Result<Runnable, Refusal> {
    let (_, printed) = RUSTC.ask(&["--print", "sysroot"], context)?;
    let bin = Path::new(printed.lines().last().unwrap_or_default()).join("bin");
    let rustc = Tool::at(bin.join("rustc"));
    let home = std::env::var_os("CARGO_HOME").map(PathBuf::from);
    let home = home.or_else(|| Some(std::env::home_dir()?.join(".cargo"))).unwrap_or_default();
    let grants = rustc.grants().tool(&c_compiler()?.path).read(DOWNLOADS.map(|part| home.join(part)));

    let build = Build::new(program, context, grants)?;
    let game = match program.libraries.first().filter(|manifest| is_part_of(manifest, &program.main)) {
        Some(manifest) => {
            let cargo =
                Tool::find(&[bin.join("cargo"), "cargo".into()], "install it, as with `apt install cargo`")?;
            let cargo = with_downloads(cargo.launch(), &home, &build)?;
            package(cargo, program, manifest, &build)?
        }
        None => {
            let game = build.workspace.output().join("game");
            let flags = "--edition=2021 --crate-name=game -Awarnings -Copt-level=1 -Cdebug-assertions -Cstrip=symbols";
            let main = build.workspace.copy_of(&program.main);
            build.run(&rustc.launch().args(flags.split(' ')).args(words(&[&"-o", &game, &main])))?;
            game
        }
    };
    let shim = shim::library_for(&game, context);
    Ok(build.finish(Launch::of(game), Grants::default().read(&shim)).preloading(shim))
}

fn is_part_of(manifest: &Path, main: &Path) -> bool {
    let inner = main.strip_prefix(folder_of(manifest)).unwrap_or(main);
    inner.starts_with("src")
        || inner.starts_with("examples")
        || read_source(manifest).contains(&*inner.to_string_lossy())
}

/// Gives Cargo a home folder of its own, with the user's downloads and the names of the mirrors that they came from.
fn with_downloads(cargo: Launch, home: &Path, build: &Build) -> Result<Launch, Refusal> {
    let own = build.workspace.temporary().join("cargo");
    std::fs::create_dir(&own).map_err(Refusal::Scratch)?;
    for part in DOWNLOADS.into_iter().filter(|part| home.join(part).is_dir()) {
        std::os::unix::fs::symlink(home.join(part), own.join(part)).map_err(Refusal::Scratch)?;
    }
    let settings = read_source(&home.join("config.toml"));
    let sources = pattern(r"(?m)^\[source\..*(\n([^\[\n].*)?)*");
    let sources = Vec::from_iter(sources.find_iter(&settings).map(|table| table.as_str()));
    write(&own.join("config.toml"), &sources.join("\n"))?;
    Ok(cargo.env("CARGO_HOME", own))
}

/// The executable that starts in the program's main file.
fn package(cargo: Launch, program: &Program, manifest: &Path, build: &Build) -> Result<PathBuf, Refusal> {
    let is_an_example = program.inner(&program.main).iter().any(|step| step == "examples");
    let cargo = (cargo.args(["build", "--offline", "--quiet", "--message-format=json-render-diagnostics"]))
        .args([if is_an_example { "--examples" } else { "--bins" }])
        .args(words(&[&"--manifest-path", &build.workspace.copy_of(manifest)]))
        .env("CARGO_TARGET_DIR", build.workspace.output())
        .env("CARGO_INCREMENTAL", "0")
        .env("CARGO_PROFILE_DEV_OPT_LEVEL", "1")
        .env("CARGO_PROFILE_DEV_DEBUG", "false")
        .env("RUSTFLAGS", "--cap-lints=allow");
    let printed = build.run(&cargo)?;
    let made = printed.lines().filter_map(|line| serde_json::from_str::<serde_json::Value>(line).ok());
    let mut made = made.filter_map(|made| {
        let is_its_own = Path::new(made["target"]["src_path"].as_str()?) == program.inner(&program.main);
        made["executable"].as_str().filter(|_| is_its_own).map(PathBuf::from)
    });
    made.next().ok_or_else(|| unbuilt("its Cargo.toml makes no program of this file"))
}
