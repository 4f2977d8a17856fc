//! Building Java, and starting its machine quickly.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::packages::Packages;
use super::source::JavaFile;
use super::{agent, ide};
use crate::lang::code::{pattern, read_source};
use crate::lang::files::write;
use crate::lang::tool::{Tool, unbuilt};
use crate::lang::toolchain::{Caveats, Context, Program, Runnable};
use crate::lang::windows::Toolkit;
use crate::refusal::Refusal;
use crate::sandbox::{Folder, Launch, Wait, Workspace, words};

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

/// The real `java` or `javac`.
pub(super) fn tool(name: &str, context: &Context) -> Result<Tool, Refusal> {
    let at_home = std::env::var_os("JAVA_HOME").map(|home| Path::new(&home).join("bin").join(name));
    let names: Vec<PathBuf> = [name.into()].into_iter().chain(at_home).collect();
    let tool = Tool::find(&names, "install a Java Development Kit, and put it on the PATH or in JAVA_HOME")?;
    if tool.is_really(name) {
        return Ok(tool);
    }
    let flag = if name == "java" { "-XshowSettings:properties" } else { "-J-XshowSettings:properties" };
    let settings = tool.ask(&[flag.as_ref(), "-version".as_ref()], context)?;
    let home = settings.lines().find_map(|line| line.trim().strip_prefix("java.home = ")).map(Path::new);
    // Before Java 9 that is a folder within the kit.
    let mut places =
        home.into_iter().flat_map(|home| home.ancestors().take(2)).map(|home| home.join("bin").join(name));
    Ok(places.find(|path| path.is_file()).map_or(tool, Tool::at))
}

pub(super) fn start(java: &Tool) -> Launch {
    let encodings = ENCODINGS.map(|stream| format!("-D{stream}.encoding=UTF-8"));
    java.launch().args(["-Xms32m"]).args(QUICK).args(encodings)
}

/// Java takes its folders from the system's tables, and not from the environment.
pub(super) fn at_home(launch: Launch) -> Launch {
    launch.folder_flag("-Duser.home=", Folder::Home).folder_flag("-Djava.io.tmpdir=", Folder::Temporary)
}

pub(super) fn jar(program: &Program, context: &Context) -> Result<Runnable, Refusal> {
    let java = tool("java", context)?;
    let launch = at_home(start(&java)).args([Path::new("-jar"), program.inner(&program.main)]);
    let runnable =
        Runnable::new(context.confined(program.original(context)?, java.grants()), launch, Vec::new());
    let unseen = Some("it is a jar, and not its source".to_owned());
    Ok(Runnable { caveats: Caveats { unseen, ..Caveats::default() }, ..runnable })
}

pub(super) fn sources(program: &Program, context: &Context) -> Result<Runnable, Refusal> {
    let (javac, java) = (tool("javac", context)?, tool("java", context)?);
    let packages = Packages::of(program, context);
    let (original, grants) =
        (Arc::new(program.original(context)?), javac.grants().tool(&java.path).read(&packages.jars));
    let workspace = context.confined(Arc::clone(&original), grants.clone()).workspace()?;
    let folder = workspace.output();
    let classes = folder.join("classes");

    let jars = program.libraries.iter().map(|jar| program.inner(jar).to_owned());
    let mut class_path: Vec<PathBuf> =
        [classes.clone()].into_iter().chain(jars).chain(packages.jars.clone()).collect();
    let has_a_window = Toolkit::of_java(program).is_some_and(|it| it.is_played);
    let copies = copy_sources(program, &folder)?;
    let compiler = (javac.launch().args(QUICK.map(|flag| format!("-J{flag}"))))
        .args(["-encoding", "UTF-8", "-nowarn", "-proc:none", "-XDstringConcat=inline"])
        .args(words(&[&"-cp", &joined(&class_path)?, &"-d", &classes]))
        .args(copies.iter().map(|(copy, _)| copy))
        .args(agent::unpack(&folder, &classes, has_a_window)?)
        .args(ide::write_classes(program, &folder)?);
    let preview = compile(&javac, compiler, &workspace, context.wait())?.map_err(|messages| {
        let rename = |text: String, (copy, file): &(PathBuf, &PathBuf)| {
            text.replace(&*copy.to_string_lossy(), &program.inner(file).to_string_lossy())
        };
        packages.lack(&messages).unwrap_or_else(|| unbuilt(&copies.iter().fold(messages, rename)))
    })?;

    class_path.extend(ide::resource_folders(program));
    let machine = at_home(start(&java))
        .programs_in(write_cls(&folder)?)
        .args(preview)
        .args(words(&[&"-cp", &joined(&class_path)?]));
    let main_class = JavaFile::read(&program.main).main_class.unwrap_or_default();
    let (launch, unseen) =
        match agent::prepare(machine.clone(), &classes, has_a_window, &workspace, context.wait())? {
            Ok(agent) => (agent, None),
            Err(reason) => {
                let launch = machine.args(share_classes(&java, &workspace, context.wait())?);
                (launch.args(["ttt_analyze.Launcher"]), Some(reason))
            }
        };
    let sources = copies.into_iter().map(|(_, file)| file.clone()).collect();
    workspace.keep();
    let blueprint = context.confined(original, grants.read([folder]));
    let runnable = Runnable::new(blueprint, launch.args([main_class]), sources);
    Ok(Runnable {
        has_agent: unseen.is_none(),
        caveats: Caveats { unseen, ..Caveats::default() },
        ..runnable
    })
}

/// Gives the flag that its classes need to run, if any, or the compiler's messages. Java 21 to 24 take a file without a
/// class only as a preview.
fn compile(
    javac: &Tool,
    compiler: Launch,
    workspace: &Workspace,
    wait: Wait,
) -> Result<Result<Option<&'static str>, String>, Refusal> {
    const PREVIEW: &str = "--enable-preview";
    let messages = match workspace.run(&compiler, wait)? {
        Err(messages) if messages.contains(PREVIEW) => messages,
        outcome => return Ok(outcome.map(|_| None)),
    };
    let about = workspace.run(&javac.launch().args(["-version"]), wait)?.unwrap_or_default();
    let Some(version) = pattern(r"javac (\d+)").captures(&about) else { return Ok(Err(messages)) };
    Ok(workspace.run(&compiler.args([PREVIEW, "-source", &version[1]]), wait)?.map(|_| Some(PREVIEW)))
}

/// Writes the commands with which a game clears the screen on Windows, and gives their folder.
fn write_cls(folder: &Path) -> Result<PathBuf, Refusal> {
    for name in ["cmd", "cmd.exe", "cls"] {
        let script = folder.join("bin").join(name);
        write(&script, "#!/bin/sh\nprintf '\\033[H\\033[2J'\n")?;
        let runnable = std::os::unix::fs::PermissionsExt::from_mode(0o755);
        std::fs::set_permissions(script, runnable).map_err(Refusal::Scratch)?;
    }
    Ok(folder.join("bin"))
}

fn joined(class_path: &[PathBuf]) -> Result<OsString, Refusal> {
    std::env::join_paths(class_path)
        .map_err(|cause| Refusal::Unbuilt(format!("its class path cannot be made: {cause}")))
}

/// Copies each file in UTF-8, under the name that the compiler wants, and without needless sleeps.
fn copy_sources<'a>(program: &'a Program, folder: &Path) -> Result<Vec<(PathBuf, &'a PathBuf)>, Refusal> {
    let sleep = pattern(r"\b(java\.[a-z.]+)?(Thread|TimeUnit\.[A-Z]+)\.sleep\b");
    let files = [&program.main].into_iter().chain(&program.others);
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

/// Archives the library's usual classes, and gives the flags that use the archive. An old machine cannot.
fn share_classes(java: &Tool, workspace: &Workspace, wait: Wait) -> Result<Vec<String>, Refusal> {
    let folder = workspace.output();
    let flag = |name: &str, file: &str| format!("-XX:{name}={}", folder.join(file).display());
    // Java 8 would pass over the flag without this, and write to the archive in its own installation.
    let archive = ["-XX:+UnlockDiagnosticVMOptions".to_owned(), flag("SharedArchiveFile", "classes.jsa")];

    let list = words(&[
        &flag("DumpLoadedClassList", "classes.txt"),
        &"-cp",
        &folder.join("classes"),
        &"ttt_analyze.Kit",
    ]);
    // Only this collector archives objects too.
    let dump = start(java).args(["-XX:-UseSerialGC", "-XX:+UseG1GC", "-Xlog:disable", "-Xshare:dump"]);
    let dump = dump.args([flag("SharedClassListFile", "classes.txt")]).args(&archive);
    let is_archived =
        workspace.run(&start(java).args(list), wait)?.is_ok() && workspace.run(&dump, wait)?.is_ok();
    let flags = ["-Xlog:disable", "-Xshare:auto"].map(str::to_owned).into_iter().chain(archive);
    Ok(flags.filter(|_| is_archived).collect())
}
