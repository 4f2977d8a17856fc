//! Building C and C++.
//!
//! Nothing is optimised. Games often lack a `return` or read past an array, and an optimiser would turn
//! those into another program than the one that its author runs.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::path::{Component, Path, PathBuf};

use regex_lite::Regex;

use super::tool::{Tool, build_error, words, write};
use crate::explore::DriverError;
use crate::lang::{Compiled, Sources, file_written, read_source};

const SHIM: &str = include_str!("kit/shim.c");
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

fn compiler(language: Compiled) -> Result<Tool, DriverError> {
    match language {
        Compiled::Cpp => Tool::chosen_by("CXX", &["c++", "g++", "clang++"], "a C++ compiler"),
        _ => Tool::chosen_by("CC", &["cc", "gcc", "clang"], "a C compiler"),
    }
}

/// The shim as a library to preload, if it can be built.
pub(super) fn build_shim(folder: &Path) -> Option<PathBuf> {
    let (source, library) = (folder.join("shim.c"), folder.join("shim.so"));
    write(&source, SHIM).ok()?;
    let arguments = words(&[&"-shared", &"-fPIC", &source, &"-o", &library, &"-ldl"]);
    compiler(Compiled::C).ok()?.run(&arguments).ok().map(|_| library)
}

/// Builds an executable in `folder`.
pub(super) fn build(sources: &Sources, folder: &Path) -> Result<PathBuf, DriverError> {
    let is_cpp = |file: &PathBuf| Compiled::of(file) == Some(Compiled::Cpp);
    let build = Build::new(sources, folder)?;
    let mut objects = vec![build.compile(&sources.main, 0)?];
    objects.extend([build.compile_ours("shim", SHIM)?, build.compile_ours("dos", DOS)?]);
    let mut outcome = build.link(&objects, sources.language);

    // Files that have a header are the likeliest to belong to it.
    let has_header =
        |file: &&PathBuf| sources.libraries.iter().any(|header| header.file_stem() == file.file_stem());
    let (likely, unlikely): (Vec<_>, Vec<_>) = sources.others.iter().partition(has_header);
    let (mut language, mut first_error) = (sources.language, None);
    for files in [likely, unlikely] {
        if outcome.is_ok() || files.is_empty() {
            continue;
        }
        for file in files {
            match build.compile(file, objects.len()) {
                Ok(object) => objects.push(object),
                Err(error) => first_error = first_error.or(Some(error)),
            }
            language = if is_cpp(file) { Compiled::Cpp } else { language };
        }
        outcome = build.link(&objects, language);
    }
    outcome.map_err(|error| first_error.unwrap_or(error))
}

struct Build<'a> {
    sources: &'a Sources,
    folder: &'a Path,
    compiler: Tool,
    flags: Vec<OsString>,
}

impl<'a> Build<'a> {
    fn new(sources: &'a Sources, folder: &'a Path) -> Result<Self, DriverError> {
        let (compiler, headers) = (compiler(sources.language)?, folder.join("include"));
        for (text, names) in HEADERS {
            write(&headers.join(names[0]), text)?;
            let alias = format!("#include \"{}\"\n", names[0]);
            names[1..].iter().try_for_each(|name| write(&headers.join(name), &alias))?;
        }
        respell_headers(sources, &headers)?;
        let mut flags: Vec<OsString> = leniency(&compiler).split(' ').map(OsString::from).collect();
        let homes: BTreeSet<&Path> = sources.libraries.iter().filter_map(|header| header.parent()).collect();
        for home in homes.into_iter().chain([&*sources.folder, &*headers]) {
            flags.extend(words(&[&"-idirafter", &home]));
        }
        Ok(Self { sources, folder, compiler, flags })
    }

    /// Compiles the `number`th file, and reports the errors of the usual dialect if none fits.
    fn compile(&self, file: &Path, number: usize) -> Result<PathBuf, DriverError> {
        let (language, dialects) = match Compiled::of(file) {
            Some(Compiled::Cpp) => ("c++", CPP_DIALECTS),
            _ => ("c", C_DIALECTS),
        };
        let (copy, object) =
            (self.folder.join(format!("{number}/source")), self.folder.join(format!("{number}.o")));
        write(&copy, &mended(file))?;
        let home = file.parent().unwrap_or(Path::new("."));
        let mut first_messages = None;
        for dialect in dialects {
            let mut arguments = self.flags.clone();
            arguments.extend(dialect.split(' ').map(OsString::from));
            arguments.extend(words(&[&"-iquote", &home, &"-c", &"-x", &language, &copy, &"-o", &object]));
            match self.compiler.run(&arguments) {
                Ok(_) => return Ok(object),
                Err(messages) => first_messages.get_or_insert(messages),
            };
        }
        Err(build_error(&first_messages.unwrap_or_default()))
    }

    fn compile_ours(&self, name: &str, text: &str) -> Result<PathBuf, DriverError> {
        let (source, object) = (self.folder.join(format!("{name}.c")), self.folder.join(format!("{name}.o")));
        write(&source, text)?;
        let arguments = words(&[&"-w", &"-c", &"-x", &"c", &source, &"-o", &object]);
        self.compiler.run(&arguments).map(|_| object).map_err(|messages| build_error(&messages))
    }

    fn link(&self, objects: &[PathBuf], language: Compiled) -> Result<PathBuf, DriverError> {
        let program = self.folder.join("game");
        let mut arguments: Vec<OsString> = objects.iter().map(OsString::from).collect();
        arguments.extend(words(&[&"-o", &program, &"-lm", &"-ldl", &"-pthread"]));
        let text: String = self.sources.files().map(|file| read_source(file)).collect();
        let needed = LIBRARIES.iter().filter(|(header, _)| text.contains(header));
        let with_libraries = [arguments.clone(), needed.map(|(_, flag)| flag.into()).collect()].concat();
        let linker = compiler(language)?;
        let linked = linker.run(&with_libraries).or_else(|messages| {
            if with_libraries == arguments { Err(messages) } else { linker.run(&arguments).or(Err(messages)) }
        });
        linked.map(|_| program).map_err(|messages| build_error(&messages))
    }
}

/// For each header that is named as only Windows would find it, writes one in `folder` that leads to it.
fn respell_headers(sources: &Sources, folder: &Path) -> Result<(), DriverError> {
    let include = Regex::new(r#"(?m)^\s*#\s*include\s*["<]([^">\n]+)"#).expect("the pattern is valid");
    let homes: BTreeSet<&Path> = sources.files().filter_map(|file| file.parent()).collect();
    for file in sources.files() {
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

/// The flags with which a compiler accepts what its forerunners did.
fn leniency(compiler: &Tool) -> String {
    let macros = compiler.run(&words(&[&"-dM", &"-E", &"-x", &"c", &"/dev/null"])).unwrap_or_default();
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

/// The text of a file in UTF-8 and with a `main` of the standard type, under its own name.
fn mended(file: &Path) -> String {
    let void_main = Regex::new(r"\bvoid(\s+main\s*\()").expect("the pattern is valid");
    let text = read_source(file);
    let text = if Compiled::of(file) == Some(Compiled::Cpp) {
        void_main.replace_all(&text, "int$1")
    } else {
        text.as_str().into()
    };
    let name = file.to_string_lossy().replace('\\', r"\\").replace('"', "\\\"").replace('\n', " ");
    format!("#line 1 \"{name}\"\n{text}\n")
}
