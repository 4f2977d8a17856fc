//! From what the user named to a command that is ready to run.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use super::tool::{Tool, scratch_error, words};
use super::workspace::{Keep, Original};
use super::{Launch, c, java, node};
use crate::driver::settings::Settings;
use crate::explore::DriverError;
use crate::lang::agent::Language;
use crate::lang::{Compiled, Loaded, Project, Sources, ending, with_its_imports};
use crate::sandbox::scratch_folder;

#[derive(Clone, PartialEq, Eq)]
pub(super) enum Runtime {
    /// C or C++ that has our shim linked in.
    Built,
    /// An executable, and the shim to preload into it.
    Preloaded(PathBuf),
    Java,
    Interpreted,
    Unknown,
}

pub(super) struct Recipe {
    /// The program and its arguments. Relative paths start from the copy of `files`.
    pub(super) command: Vec<OsString>,
    pub(super) files: Original,
    pub(super) runtime: Runtime,
    /// The main one first; none for a program that comes ready to run.
    pub(super) sources: Vec<PathBuf>,
}

impl Recipe {
    pub(super) fn new(what: Launch, settings: &Settings) -> Result<Self, DriverError> {
        match what {
            Launch::Project(Project::Sources(sources)) => Self::of_sources(&sources),
            Launch::Project(Project::Script { language, path }) => {
                Self::of_script(language, &absolute(&path)?, settings)
            }
            Launch::Project(Project::Executable(path)) => Self::of_executable(&absolute(&path)?),
            Launch::Project(Project::Page { .. }) => {
                Err(DriverError("a page is not a console game".to_owned()))
            }
            Launch::Command(program) => Self::of_command(program.words()),
        }
    }

    fn of_sources(sources: &Sources) -> Result<Self, DriverError> {
        let folder = scratch_folder().map_err(scratch_error)?.keep();
        let (command, runtime) = match sources.language {
            Compiled::Java => (java::build(sources, &folder)?, Runtime::Java),
            Compiled::C | Compiled::Cpp => (vec![c::build(sources, &folder)?.into()], Runtime::Built),
        };
        let files = Original::new(&absolute(&sources.folder)?, Keep::Data, &[]);
        let sources = [&sources.main].into_iter().chain(&sources.others).cloned().collect();
        Ok(Self { command, files, runtime, sources })
    }

    fn of_script(language: Language, path: &Path, settings: &Settings) -> Result<Self, DriverError> {
        let (chosen, own_path) = match language {
            Language::Python => (&settings.python, ["-c", "import sys; print(sys.executable)"]),
            Language::JavaScript => (&settings.node, ["-p", "process.execPath"]),
        };
        let usual = || language.usual_names().iter().map(OsString::from).collect();
        let interpreter =
            Tool::find(&chosen.clone().map_or_else(usual, |name| vec![name]), language.advice())?;
        // A version manager's shim can take ten times as long to start.
        let printed = interpreter.run(&own_path.map(OsString::from)).unwrap_or_default();
        let interpreter =
            Some(PathBuf::from(printed.trim())).filter(|path| path.is_file()).unwrap_or(interpreter.path);

        let home = path.parent().unwrap_or(path);
        let is_root =
            |folder: &&Path| language == Language::JavaScript && folder.join("package.json").exists();
        let root = home.ancestors().take(3).find(is_root).unwrap_or(home);
        let script = Path::new(".").join(path.strip_prefix(root).unwrap_or(path));
        let files = Original::new(root, Keep::All, &[path.to_owned()]);
        let (command, files) = match language {
            Language::Python => (words(&[&interpreter, &script]), files),
            Language::JavaScript => {
                let loaded = Loaded::by(path);
                (node::command(&interpreter, root, &script, &loaded)?, files.with_aliases(loaded.misspelt))
            }
        };
        Ok(Self { command, files, runtime: Runtime::Interpreted, sources: with_its_imports(path) })
    }

    fn of_executable(path: &Path) -> Result<Self, DriverError> {
        let home = path.parent().unwrap_or(path);
        if ending(path) == "jar" {
            let files = Original::new(home, Keep::Data, &[]);
            return Ok(Self {
                command: java::run_jar(path)?,
                files,
                runtime: Runtime::Java,
                sources: Vec::new(),
            });
        }
        let copy = Path::new(".").join(path.file_name().unwrap_or_default());
        let files = Original::new(home, Keep::All, &[path.to_owned()]);
        Ok(Self { command: vec![copy.into()], files, runtime: runtime_of(path), sources: Vec::new() })
    }

    fn of_command(command: &[String]) -> Result<Self, DriverError> {
        let advice =
            "no shell is used: name a program on the PATH, or give the path of an executable, such as ./game";
        let program = Tool::find(&command[..1], advice)?;
        let here = absolute(Path::new("."))?;
        let (mut named, mut words) = (Vec::new(), Vec::new());
        for (index, word) in command.iter().enumerate() {
            let is_path = index > 0 || word.contains('/');
            let place = absolute(Path::new(word)).ok().filter(|_| is_path);
            words.push(match place.as_ref().map(|place| place.strip_prefix(&here)) {
                Some(Ok(inside)) if Path::new(word).is_absolute() => Path::new(".").join(inside).into(),
                Some(Err(_)) if word.starts_with("..") => here.join(word).into(),
                _ => OsString::from(word),
            });
            named.extend(place.filter(|place| place.starts_with(&here) && *place != here));
        }
        let runtime = if command[0].contains('/') { runtime_of(&program.path) } else { Runtime::Unknown };
        Ok(Self { command: words, files: Original::new(&here, Keep::All, &named), runtime, sources: named })
    }
}

/// The shim is preloaded only into a small program that is linked with the GNU C library.
/// Whatever that starts, and any tool on the PATH, keeps the true clock.
fn runtime_of(executable: &Path) -> Runtime {
    const MAX_BYTES: u64 = 2 * 1024 * 1024;

    let is_small = executable.metadata().is_ok_and(|about| about.len() < MAX_BYTES);
    let bytes = if is_small { std::fs::read(executable).unwrap_or_default() } else { Vec::new() };
    let has = |name: &[u8]| bytes.windows(name.len()).any(|window| window == name);
    let is_plain = cfg!(target_os = "linux")
        && bytes.starts_with(b"\x7fELF\x02")
        && has(b"libc.so.6")
        && !has(b"libasan");
    let shim = is_plain.then(|| c::build_shim(&scratch_folder().ok()?.keep())).flatten();
    shim.map_or(Runtime::Unknown, Runtime::Preloaded)
}

/// Links are followed as far as the folder, since a file's own name may matter.
fn absolute(path: &Path) -> Result<PathBuf, DriverError> {
    let resolved = match (path.parent(), path.file_name()) {
        (Some(folder), Some(name)) if path.is_file() => {
            Path::new(".").join(folder).canonicalize().map(|folder| folder.join(name))
        }
        _ => path.canonicalize(),
    };
    resolved.map_err(|cause| DriverError(format!("cannot read {}: {cause}", path.display())))
}
