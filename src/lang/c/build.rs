//! Building C and C++.
//!
//! Nothing is optimised. Games often lack a `return` or read past an array, and an optimiser would turn
//! those into another program than the one that its author runs.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use crate::lang::code::{pattern, read_source};
use crate::lang::files::{ending, write};
use crate::lang::shim;
use crate::lang::spelling::file_written;
use crate::lang::tool::{Tool, unbuilt};
use crate::lang::toolchain::{Context, Program, Runnable};
use crate::refusal::Refusal;
use crate::sandbox::{Launch, Wait, Workspace, words};

/// The variables in which a compiler is told where its headers and libraries are.
const SEARCH_PATHS: [&str; 5] =
    ["CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH", "LIBRARY_PATH", "LD_LIBRARY_PATH"];

const DOS: &str = include_str!("kit/dos.c");

/// Each text, with the headers that it stands in for where the system and the project have none.
const HEADERS: [(&str, &[&str]); 5] = [
    (include_str!("kit/windows.h"), &["windows.h", "synchapi.h"]),
    (include_str!("kit/conio.h"), &["conio.h", "dos.h"]),
    (include_str!("kit/stdafx.h"), &["stdafx.h", "pch.h", "tchar.h", "process.h", "io.h"]),
    ("#include <iostream>\nusing namespace std;\n", &["iostream.h"]),
    ("", &["sdkddkver.h"]),
];

/// Tried in turn: the usual one, one with the headers that other systems bring unasked, a newer and an older.
const C_DIALECTS: [&str; 4] =
    ["-std=gnu17", "-std=gnu17 -include stdafx.h -include stdbool.h", "-std=gnu2x", "-std=gnu89"];
const CPP_DIALECTS: [&str; 4] =
    ["-std=gnu++17", "-std=gnu++17 -include stdafx.h", "-std=gnu++2a", "-std=gnu++11 -include stdafx.h"];

/// Libraries, by a header that shows the need for them.
const LIBRARIES: [(&str, &str); 2] = [("curses.h", "-lncurses"), ("readline/readline.h", "-lreadline")];

fn is_cpp(file: &Path) -> bool {
    ending(file) != "c"
}

fn compiler(for_cpp: bool) -> Result<Tool, Refusal> {
    if for_cpp {
        Tool::chosen_by("CXX", &["c++", "g++", "clang++"], "a C++ compiler")
    } else {
        shim::c_compiler()
    }
}

pub(super) fn build(program: &Program, context: &Context) -> Result<Runnable, Refusal> {
    let (compiler, original) = (compiler(is_cpp(&program.main))?, Arc::new(program.original(context)?));
    let grants = compiler.grants().inherit(&SEARCH_PATHS);
    // Headers may lie beside the project's folder.
    let outside = program.libraries.iter().filter(|header| !header.starts_with(&program.root));
    let workspace = context.confined(Arc::clone(&original), grants.clone().read(outside)).workspace()?;
    let (game, sources) = Build::new(program, compiler, &workspace, context.wait())?.link_what_it_takes()?;

    let blueprint = context.confined(original, grants.read([&game]));
    workspace.keep();
    Ok(Runnable::new(blueprint, Launch::of(game), sources))
}

/// What a compiler made, or its messages.
type Made = Result<PathBuf, String>;

struct Build<'a> {
    program: &'a Program,
    compiler: Tool,
    workspace: &'a Workspace,
    wait: Wait,
    folder: PathBuf,
    flags: Vec<OsString>,
}

impl<'a> Build<'a> {
    fn new(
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

    /// The executable, and the files that went into it. Others than the main one are added only until it links.
    fn link_what_it_takes(&self) -> Result<(PathBuf, Vec<PathBuf>), Refusal> {
        let Program { main, others, libraries, .. } = self.program;
        let first = [
            self.compile(main, 0)?,
            self.compile_ours("shim", shim::SOURCE)?,
            self.compile_ours("dos", DOS)?,
        ];
        let mut objects: Vec<PathBuf> =
            first.into_iter().collect::<Result<_, _>>().map_err(|text| unbuilt(&text))?;
        let (mut sources, mut first_error) = (vec![main.clone()], None);
        let mut game = self.link(&objects, &sources)?;

        // Files that have a header are the likeliest to belong to it.
        let has_header =
            |file: &&PathBuf| libraries.iter().any(|header| header.file_stem() == file.file_stem());
        let (likely, unlikely): (Vec<_>, Vec<_>) = others.iter().partition(has_header);
        for files in [likely, unlikely] {
            if game.is_ok() || files.is_empty() {
                continue;
            }
            for file in files {
                match self.compile(file, objects.len())? {
                    Ok(object) => {
                        objects.push(object);
                        sources.push(file.clone());
                    }
                    Err(messages) => first_error = first_error.or(Some(messages)),
                }
            }
            game = self.link(&objects, &sources)?;
        }
        Ok((game.map_err(|messages| unbuilt(&first_error.unwrap_or(messages)))?, sources))
    }

    /// Compiles the `number`th file, and reports the errors of the usual dialect if none fits.
    fn compile(&self, file: &Path, number: usize) -> Result<Made, Refusal> {
        let (language, dialects) = if is_cpp(file) { ("c++", CPP_DIALECTS) } else { ("c", C_DIALECTS) };
        let [copy, object] =
            [format!("{number}/source"), format!("{number}.o")].map(|name| self.folder.join(name));
        write(&copy, &mended(file, self.program.inner(file)))?;

        let rest = words(&[&"-iquote", &file.parent().unwrap_or(file), &"-c", &"-x", &language, &copy]);
        let in_dialect =
            |dialect: &str| self.compiler.launch().args(&self.flags).args(dialect.split(' ')).args(&rest);
        self.first_to_make(dialects.map(in_dialect), object)
    }

    fn compile_ours(&self, name: &str, text: &str) -> Result<Made, Refusal> {
        let [source, object] = ["c", "o"].map(|ending| self.folder.join(name).with_extension(ending));
        write(&source, text)?;
        self.first_to_make(
            [self.compiler.launch().args(words(&[&"-w", &"-c", &"-x", &"c", &source]))],
            object,
        )
    }

    fn link(&self, objects: &[PathBuf], sources: &[PathBuf]) -> Result<Made, Refusal> {
        let linker = compiler(sources.iter().any(|file| is_cpp(file)))?;
        let plain = linker.launch().args(objects).args(["-lm", "-ldl", "-pthread"]);
        let text: String = self.program.files().map(|file| read_source(file)).collect();
        let needed = Vec::from_iter(
            LIBRARIES.iter().filter(|(header, _)| text.contains(header)).map(|(_, flag)| flag),
        );
        let with_libraries = (!needed.is_empty()).then(|| plain.clone().args(needed));
        self.first_to_make(with_libraries.into_iter().chain([plain]), self.folder.join("game"))
    }

    /// Tries each command until one makes `output`. The messages are those of the first.
    fn first_to_make(
        &self,
        commands: impl IntoIterator<Item = Launch>,
        output: PathBuf,
    ) -> Result<Made, Refusal> {
        let mut first_messages = None;
        for command in commands {
            match self.workspace.run(&command.args(words(&[&"-o", &output])), self.wait)? {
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
