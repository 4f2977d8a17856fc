//! Building C and C++.
//!
//! Nothing is optimised. Games often lack a `return` or read past an array, and an optimiser would turn
//! those into another program than the one that its author runs.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::path::{Component, Path, PathBuf};

use crate::lang::code::{pattern, read_source};
use crate::lang::files::{ending, write};
use crate::lang::shim;
use crate::lang::spelling::file_written;
use crate::lang::tool::{Tool, c_compiler, unbuilt};
use crate::lang::toolchain::Program;
use crate::refusal::Refusal;
use crate::sandbox::{Launch, Wait, Workspace, words};

const DOS: &str = include_str!("kit/dos.c");

/// Each text, with the headers that it stands in for where the system and the project have none.
const HEADERS: [(&str, &[&str]); 5] = [
    (include_str!("kit/windows.h"), &["windows.h", "synchapi.h"]),
    (include_str!("kit/conio.h"), &["conio.h", "dos.h"]),
    (include_str!("kit/stdafx.h"), &["stdafx.h", "pch.h", "tchar.h", "process.h", "io.h"]),
    ("#include <iostream>\nusing namespace std;\n", &["iostream.h"]),
    ("", &["sdkddkver.h"]),
];

/// Tried in turn: the usual one, one with the headers that other systems bring unasked, the newest and an older.
const C_DIALECTS: &[&str] =
    &["-std=gnu17", "-std=gnu17 -include stdafx.h -include stdbool.h", "-std=gnu2x", "-std=gnu89"];
const CPP_DIALECTS: &[&str] = &[
    "-std=gnu++17",
    "-std=gnu++17 -include stdafx.h",
    "-std=gnu++2c",
    "-std=gnu++2b",
    "-std=gnu++2a",
    "-std=gnu++11 -include stdafx.h",
];

/// Libraries, by a header that shows the need for them.
const LIBRARIES: [(&str, &str); 2] = [("curses.h", "-lncurses"), ("readline/readline.h", "-lreadline")];

pub(super) fn is_cpp(file: &Path) -> bool {
    ending(file) != "c"
}

pub(super) fn compiler_for<'a>(files: impl IntoIterator<Item = &'a PathBuf>) -> Result<Tool, Refusal> {
    if files.into_iter().any(|file| is_cpp(file)) {
        Tool::chosen_by("CXX", &["c++", "g++", "clang++"], "a C++ compiler")
    } else {
        c_compiler()
    }
}

/// What a compiler made, or its messages.
pub(super) type Made<T = PathBuf> = Result<T, String>;

/// A source file that is compiled.
pub(super) struct Unit {
    pub(super) file: PathBuf,
    pub(super) dialect: &'static str,
    pub(super) object: PathBuf,
}

/// The game as its author would build it.
pub(super) struct Plain {
    pub(super) game: PathBuf,
    pub(super) units: Vec<Unit>,
    /// The object file of the functions of Windows and DOS.
    pub(super) kit: PathBuf,
}

pub(super) struct Build<'a> {
    pub(super) program: &'a Program,
    pub(super) compiler: Tool,
    pub(super) folder: PathBuf,
    pub(super) flags: Vec<OsString>,
    workspace: &'a Workspace,
    wait: Wait,
}

impl<'a> Build<'a> {
    pub(super) fn new(
        program: &'a Program,
        compiler: Tool,
        workspace: &'a Workspace,
        wait: Wait,
    ) -> Result<Self, Refusal> {
        let (folder, headers) = (workspace.output(), workspace.output().join("include"));
        for (text, names) in HEADERS {
            write(&headers.join(names[0]), text)?;
            let alias = format!("#include \"{}\"\n", names[0]);
            names[1..].iter().try_for_each(|name| write(&headers.join(name), &alias))?;
        }
        respell_headers(program, &headers)?;

        let macros = workspace.run(&compiler.launch().args(["-dM", "-E", "-x", "c", "/dev/null"]), wait)?;
        let mut flags = Vec::from_iter(leniency(&macros.unwrap_or_default()).split(' ').map(OsString::from));
        let homes: BTreeSet<&Path> = program.libraries.iter().filter_map(|header| header.parent()).collect();
        for home in homes.into_iter().chain([&*program.root, &*headers]) {
            flags.extend(words(&[&"-idirafter", &home]));
        }
        Ok(Self { program, compiler, workspace, wait, folder, flags })
    }

    /// Other files than the main one are added only until it links.
    pub(super) fn link_what_it_takes(&self) -> Result<Plain, Refusal> {
        let Program { main, others, libraries, .. } = self.program;
        let mut units = vec![self.compile(main, 0)?.map_err(|text| unbuilt(&text))?];
        let (shim, kit) = (self.compile_ours("shim", shim::SOURCE)?, self.compile_ours("dos", DOS)?);
        let link = |units: &[Unit]| {
            let objects = units.iter().map(|unit| &unit.object).chain([&shim, &kit]);
            self.link(&Vec::from_iter(objects.cloned()), units, &[], "game")
        };
        let (mut game, mut first_error) = (link(&units)?, None);

        // Files that have a header are the likeliest to belong to it.
        let has_header =
            |file: &&PathBuf| libraries.iter().any(|header| header.file_stem() == file.file_stem());
        let (likely, unlikely): (Vec<_>, Vec<_>) = others.iter().partition(has_header);
        for files in [likely, unlikely] {
            if game.is_ok() || files.is_empty() {
                continue;
            }
            for file in files {
                match self.compile(file, units.len())? {
                    Ok(unit) => units.push(unit),
                    Err(messages) => first_error = first_error.or(Some(messages)),
                }
            }
            game = link(&units)?;
        }
        Ok(Plain { game: game.map_err(|messages| unbuilt(&first_error.unwrap_or(messages)))?, units, kit })
    }

    /// Compiles the `number`th file, and reports the errors of the usual dialect if none fits.
    fn compile(&self, file: &Path, number: usize) -> Result<Made<Unit>, Refusal> {
        let object = self.folder.join(format!("{number}/source.o"));
        write(&object.with_extension(""), &mended(file, self.program.inner(file)))?;
        let mut first_messages = None;
        for dialect in if is_cpp(file) { CPP_DIALECTS } else { C_DIALECTS } {
            let unit = Unit { file: file.to_owned(), dialect, object: object.clone() };
            match self.first_to_make([self.command(&unit).args(["-c"])], object.clone())? {
                Ok(_) => return Ok(Ok(unit)),
                Err(messages) => first_messages.get_or_insert(messages),
            };
        }
        Ok(Err(first_messages.unwrap_or_default()))
    }

    /// The compiler with a unit's mended text, and not yet told what to make of it.
    pub(super) fn command(&self, Unit { file, dialect, object }: &Unit) -> Launch {
        let (language, copy) = (if is_cpp(file) { "c++" } else { "c" }, object.with_extension(""));
        let rest = words(&[&"-iquote", &file.parent().unwrap_or(file), &"-x", &language, &copy]);
        self.compiler.launch().args(&self.flags).args(dialect.split(' ')).args(rest)
    }

    fn compile_ours(&self, name: &str, text: &str) -> Result<PathBuf, Refusal> {
        let [source, object] = ["c", "o"].map(|ending| self.folder.join(name).with_extension(ending));
        write(&source, text)?;
        let command = self.compiler.launch().args(words(&[&"-w", &"-c", &"-x", &"c", &source]));
        self.first_to_make([command], object)?.map_err(|text| unbuilt(&text))
    }

    pub(super) fn link(
        &self,
        objects: &[PathBuf],
        units: &[Unit],
        flags: &[&str],
        name: &str,
    ) -> Result<Made, Refusal> {
        let linker = compiler_for(units.iter().map(|unit| &unit.file))?;
        let plain = linker.launch().args(objects).args(flags).args(["-lm", "-ldl", "-pthread"]);
        let text: String = self.program.files().map(|file| read_source(file)).collect();
        let needed = Vec::from_iter(
            LIBRARIES.iter().filter(|(header, _)| text.contains(header)).map(|(_, flag)| flag),
        );
        let with_libraries = (!needed.is_empty()).then(|| plain.clone().args(needed));
        self.first_to_make(with_libraries.into_iter().chain([plain]), self.folder.join(name))
    }

    pub(super) fn run(&self, command: &Launch) -> Result<Made<String>, Refusal> {
        self.workspace.run(command, self.wait)
    }

    /// Tries each command until one makes `output`. The messages are those of the first.
    pub(super) fn first_to_make(
        &self,
        commands: impl IntoIterator<Item = Launch>,
        output: PathBuf,
    ) -> Result<Made, Refusal> {
        let mut first_messages = None;
        for command in commands {
            match self.run(&command.args(words(&[&"-o", &output])))? {
                Ok(_) => return Ok(Ok(output)),
                Err(messages) => first_messages.get_or_insert(messages),
            };
        }
        Ok(Err(first_messages.unwrap_or_default()))
    }
}

/// For each header that is named as only Windows would find it, writes one in `folder` that leads to it.
fn respell_headers(program: &Program, folder: &Path) -> Result<(), Refusal> {
    let include = pattern(r#"(?m)^\s*#\s*include\s*["<]([^">\n]+)"#);
    let homes: BTreeSet<&Path> = program.files().filter_map(|file| file.parent()).collect();
    for file in program.files() {
        for found in include.captures_iter(&read_source(file)) {
            let written = &found[1];
            let own = file.parent().iter().chain(&homes).find_map(|home| file_written(home, written));
            let may_be_standard = written.contains(char::is_uppercase) && !written.contains('/');
            let meant = match own.and_then(|header| header.canonicalize().ok()) {
                Some(header) => format!("\"{}\"", header.display()),
                None if may_be_standard => format!("<{}>", written.to_lowercase()),
                None => continue,
            };
            let stays_inside =
                Path::new(written).components().all(|step| matches!(step, Component::Normal(_)));
            if stays_inside && !folder.join(written).exists() {
                write(&folder.join(written), &format!("#include {meant}\n"))?;
            }
        }
    }
    Ok(())
}

/// The flags with which a compiler accepts what its forerunners did, by the macros that it defines.
fn leniency(macros: &str) -> String {
    let gcc_version =
        macros.lines().find_map(|line| line.strip_prefix("#define __GNUC__ ")?.parse::<u32>().ok());
    let particular = if macros.contains("__clang__") {
        "-fno-strict-return -Wno-everything -Wno-implicit-function-declaration -Wno-implicit-int \
         -Wno-int-conversion -Wno-return-type -Wno-c++11-narrowing"
    } else if gcc_version >= Some(13) {
        "-fpermissive -Wno-narrowing -fno-unreachable-traps"
    } else {
        "-fpermissive -Wno-narrowing"
    };
    format!("-O0 -w -fcommon -fsigned-char {particular}")
}

/// The text of a file in UTF-8 and with a `main` of the standard type, under `name`.
fn mended(file: &Path, name: &Path) -> String {
    let void_main = pattern(r"\bvoid(\s+main\s*\()");
    let text = read_source(file);
    let text = if is_cpp(file) { void_main.replace_all(&text, "int$1") } else { text.as_str().into() };
    let name = name.to_string_lossy().replace('\\', r"\\").replace('"', "\\\"").replace('\n', " ");
    format!("#line 1 \"{name}\"\n{text}\n")
}
