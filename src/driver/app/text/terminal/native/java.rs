//! Building Java, and starting its machine quickly.

use std::ffi::OsString;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use regex_lite::Regex;

use super::tool::{Tool, build_error, scratch_error, words, write};
use crate::explore::DriverError;
use crate::lang::{JavaFile, Sources, read_source};

const KIT: &str = include_str!("kit/Kit.java");

/// For a short run. The first makes an older machine pass over any that it lacks.
const QUICK: [&str; 5] = [
    "-XX:+IgnoreUnrecognizedVMOptions",
    "-XX:+UseSerialGC",
    "-XX:TieredStopAtLevel=1",
    "-XX:-UsePerfData",
    "-XX:-UseContainerSupport",
];

const ENCODINGS: [&str; 6] = ["file", "stdin", "stdout", "stderr", "sun.stdout", "sun.stderr"];

/// Words that show a program to have threads, which may depend on each other's sleeps.
const THREADS: [&str; 6] = ["new Thread", "extends Thread", "Runnable", "Executor", "Timer", "Future"];

fn tool(name: &str) -> Result<Tool, DriverError> {
    let at_home = std::env::var_os("JAVA_HOME").map(|home| Path::new(&home).join("bin").join(name));
    let names: Vec<PathBuf> = [name.into()].into_iter().chain(at_home).collect();
    Tool::find(&names, "install a Java Development Kit, and put it on the PATH or in JAVA_HOME")
}

fn start(java: &Tool) -> Vec<OsString> {
    let mut command = words(&[&java.path, &"-Xmx1g", &"-Xms32m"]);
    command.extend(QUICK.map(OsString::from));
    command.extend(ENCODINGS.map(|stream| format!("-D{stream}.encoding=UTF-8").into()));
    command
}

/// The command that runs a jar.
pub(super) fn run_jar(jar: &Path) -> Result<Vec<OsString>, DriverError> {
    Ok([start(&tool("java")?), words(&[&"-jar", &jar])].concat())
}

/// Builds in `folder`, and gives the command that runs the result.
pub(super) fn build(sources: &Sources, folder: &Path) -> Result<Vec<OsString>, DriverError> {
    let (javac, java) = (tool("javac")?, tool("java")?);
    let (classes, kit) = (folder.join("classes"), folder.join("Kit.java"));
    std::fs::create_dir(&classes).map_err(scratch_error)?;
    write(&kit, KIT)?;
    let jars = sources.libraries.iter().filter_map(|jar| std::path::absolute(jar).ok());
    let mut class_path: Vec<PathBuf> = [classes.clone()].into_iter().chain(jars).collect();

    let copies = copy_sources(sources, folder)?;
    let mut arguments: Vec<OsString> = QUICK.iter().map(|flag| format!("-J{flag}").into()).collect();
    arguments.extend(words(&[&"-encoding", &"UTF-8", &"-nowarn", &"-proc:none", &"-XDstringConcat=inline"]));
    arguments.extend(words(&[&"-cp", &joined(&class_path)?, &"-d", &classes, &kit]));
    arguments.extend(copies.iter().map(|(copy, _)| copy.into()));
    arguments.extend(write_annotations(folder)?.into_iter().map(OsString::from));
    javac.run(&arguments).map_err(|messages| {
        let rename = |text: String, (copy, file): &(PathBuf, &PathBuf)| {
            text.replace(&*copy.to_string_lossy(), &file.to_string_lossy())
        };
        build_error(&copies.iter().fold(messages, rename))
    })?;

    // Its resources are found in the copy of its folder.
    class_path.extend([".", "src", "src/main/resources"].map(PathBuf::from));
    let main_class = JavaFile::read(&sources.main).main_class.unwrap_or_default();
    let sharing = share_classes(&java, &classes, folder).unwrap_or_default();
    Ok([
        with_cls(sources, folder)?,
        start(&java),
        sharing,
        words(&[&"-cp", &joined(&class_path)?, &main_class]),
    ]
    .concat())
}

/// For a game that clears the screen as on Windows, the start of a command under which it can.
fn with_cls(sources: &Sources, folder: &Path) -> Result<Vec<OsString>, DriverError> {
    if !sources.others.iter().chain([&sources.main]).any(|file| read_source(file).contains("cls\"")) {
        return Ok(Vec::new());
    }
    for name in ["cmd", "cmd.exe", "cls"] {
        let script = folder.join("bin").join(name);
        write(&script, "#!/bin/sh\nprintf '\\033[H\\033[2J'\n")?;
        std::fs::set_permissions(script, PermissionsExt::from_mode(0o755)).map_err(scratch_error)?;
    }
    let path = [
        OsString::from("PATH="),
        std::env::var_os("PATH").unwrap_or_default(),
        ":".into(),
        folder.join("bin").into(),
    ];
    Ok(vec!["env".into(), path.into_iter().collect()])
}

fn joined(class_path: &[PathBuf]) -> Result<OsString, DriverError> {
    std::env::join_paths(class_path)
        .map_err(|cause| DriverError(format!("Java's class path cannot be made: {cause}")))
}

/// Copies each file in UTF-8, under the name that the compiler wants, and without needless sleeps.
fn copy_sources<'a>(sources: &'a Sources, folder: &Path) -> Result<Vec<(PathBuf, &'a PathBuf)>, DriverError> {
    let sleep =
        Regex::new(r"\b(java\.[a-z.]+)?(Thread|TimeUnit\.[A-Z]+)\.sleep\b").expect("the pattern is valid");
    let files = [&sources.main].into_iter().chain(&sources.others);
    let files: Vec<(&PathBuf, String)> = files.map(|file| (file, read_source(file))).collect();
    let has_threads = files.iter().any(|(_, text)| THREADS.iter().any(|word| text.contains(word)));
    let mut copies = Vec::new();
    for (number, (file, text)) in files.into_iter().enumerate() {
        let copy = folder.join(format!("{number}/{}.java", JavaFile::read(file).proper_stem));
        write(&copy, &sleep.replace_all(&text, if has_threads { "$0" } else { "ttt_analyze.Kit.sleep" }))?;
        copies.push((copy, file));
    }
    Ok(copies)
}

/// Writes stand-ins for the annotations that IntelliJ supplies unasked. They do nothing at run time.
fn write_annotations(folder: &Path) -> Result<Vec<PathBuf>, DriverError> {
    let stand_in = |name: &str| {
        let file = folder.join(format!("annotations/{name}.java"));
        let text = format!(
            "package org.jetbrains.annotations; import static java.lang.annotation.ElementType.*;
            @java.lang.annotation.Target({{CONSTRUCTOR, FIELD, LOCAL_VARIABLE, METHOD, PARAMETER, TYPE_USE}})
            public @interface {name} {{ String value() default \"\"; boolean pure() default false; }}"
        );
        write(&file, &text).map(|()| file)
    };
    ["NotNull", "Nullable", "Contract"].into_iter().map(stand_in).collect()
}

/// Archives the library's usual classes, and gives the flags that use the archive. An old machine cannot.
fn share_classes(java: &Tool, classes: &Path, folder: &Path) -> Option<Vec<OsString>> {
    let flag = |name: &str, file: &str| format!("-XX:{name}={}", folder.join(file).display());
    let run = |arguments: Vec<OsString>| java.run(&[&start(java)[1..], &arguments].concat()).ok();
    let archive = flag("SharedArchiveFile", "classes.jsa");
    run(words(&[&flag("DumpLoadedClassList", "classes.txt"), &"-cp", &classes, &"ttt_analyze.Kit"]))?;
    let list = flag("SharedClassListFile", "classes.txt");
    // Only this collector archives objects too.
    run(words(&[&"-XX:-UseSerialGC", &"-XX:+UseG1GC", &"-Xlog:disable", &"-Xshare:dump", &list, &archive]))?;
    Some(words(&[&"-Xlog:disable", &"-Xshare:auto", &archive]))
}
