//! The seam between a language and all the rest.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use super::agent::Agent;
use super::code::pattern;
use crate::refusal::Refusal;
use crate::sandbox::{Blueprint, Deadline, Grants, Launch, Original, Sandbox, Wait};
use crate::text::shown;

/// For one run of a compiler.
const TIME_FOR_A_TOOL: Duration = Duration::from_secs(120);

pub(crate) trait Toolchain: Sync {
    /// Whether `file` is in this language.
    fn claims(&self, file: &Path) -> bool;

    /// The program that starts at `file`, which the user named.
    fn program_at(&'static self, file: &Path) -> Result<Program, Refusal>;

    /// Each program among the `files` of `folder`. Nothing is run to find out.
    fn programs_in(&'static self, folder: &Path, files: &[PathBuf]) -> Vec<Program>;

    /// Builds it once, to be launched as a console game any number of times.
    fn build(&self, program: &Program, context: &Context) -> Result<Runnable, Refusal>;

    /// How its tools say that a package is missing.
    fn missing_package(&self) -> Option<MissingPackage> {
        None
    }

    /// Our code for the bot's own process, if the language has any.
    fn agent(&self) -> Option<&'static Agent> {
        None
    }

    /// Makes ready to launch its agent, which then gets its orders as one more argument.
    fn with_agent(&self, program: &Program, context: &Context) -> Result<Runnable, Refusal> {
        self.build(program, context)
    }

    /// The real program behind `name`, such as `python3`, if that is one of its own.
    fn command(&self, _name: &str, _context: &Context) -> Option<Result<(Launch, Grants), Refusal>> {
        None
    }
}

/// How a language's tools say that a package is not installed.
#[derive(Clone, Copy)]
pub(crate) struct MissingPackage {
    /// A pattern, whose first group is the package.
    pub(super) sign: &'static str,
    /// The command that gets it, with `$1` for the package.
    pub(super) get: &'static str,
}

impl MissingPackage {
    /// The package that is missing, in place of a failure to build or to load that shows it.
    pub(crate) fn explain(self, refusal: Refusal) -> Refusal {
        let (Refusal::Unbuilt(messages) | Refusal::Unloaded(messages)) = &refusal else { return refusal };
        let Some(found) = pattern(self.sign).captures(messages) else { return refusal };
        let command = self.get.replace("$1", &found[1]);
        Refusal::MissingTool { tool: found[1].to_owned(), advice: format!("run `{command}` in its folder") }
    }
}

/// One program of the user's. Its paths start where the user's did.
#[derive(Clone)]
pub(crate) struct Program {
    pub(crate) toolchain: &'static dyn Toolchain,
    /// The folder that is copied, and in which it runs.
    pub(crate) root: PathBuf,
    pub(crate) main: PathBuf,
    /// The other source files that it needs, or may need.
    pub(super) others: Vec<PathBuf>,
    /// Headers, jars and the files that describe its project.
    pub(super) libraries: Vec<PathBuf>,
}

/// The interpreters that the user has chosen.
#[derive(Clone, Debug, Default)]
pub(crate) struct Interpreters {
    pub(crate) python: Option<OsString>,
    pub(crate) node: Option<OsString>,
}

/// What a build works with.
#[derive(Clone, Copy)]
pub(crate) struct Context<'a> {
    pub(crate) sandbox: &'a Sandbox,
    pub(crate) deadline: Deadline,
    pub(crate) interpreters: &'a Interpreters,
}

/// A program that is built.
#[derive(Clone)]
pub(crate) struct Runnable {
    pub(crate) blueprint: Blueprint,
    pub(crate) launch: Launch,
    /// The user's files that it is known to be made of, the main one first.
    pub(crate) sources: Vec<PathBuf>,
    /// Whether we know nothing of its runtime. It may then build itself as it starts, and seed its dice by the clock.
    pub(crate) is_foreign: bool,
    /// Whether an agent was built into it, which gets its orders as one more argument. Otherwise it needs a terminal.
    pub(crate) has_agent: bool,
    /// The most copies for each core, however much they sleep.
    pub(crate) copies_per_core: usize,
    pub(crate) caveats: Caveats,
}

/// What a build has found that bears on a proof.
#[derive(Clone, Default)]
pub(crate) struct Caveats {
    /// Why it has no agent, though its language has one, as in "it uses `getenv`".
    pub(crate) unseen: Option<String>,
    /// In place of the usual one, to follow the word "that".
    pub(crate) assumption: Option<&'static str>,
    /// Whether its edition 1 has other addresses, and other bytes in the memory that it leaves unset.
    pub(crate) has_twin: bool,
}

impl Program {
    /// With nothing else, in its own folder.
    pub(super) fn alone(toolchain: &'static dyn Toolchain, main: &Path) -> Self {
        let root = super::files::folder_of(main).to_owned();
        Self { toolchain, root, main: main.to_owned(), others: Vec::new(), libraries: Vec::new() }
    }

    /// The main one first.
    pub(super) fn sources(&self) -> impl Iterator<Item = &PathBuf> {
        [&self.main].into_iter().chain(&self.others)
    }

    pub(super) fn files(&self) -> impl Iterator<Item = &PathBuf> {
        self.sources().chain(&self.libraries)
    }

    /// With absolute paths, and without whatever the sandbox keeps from it.
    pub(crate) fn within(&self, sandbox: &Sandbox) -> Result<Self, Refusal> {
        let fence = &sandbox.policy().fence;
        let main = self.main.canonicalize().map_err(Refusal::unreadable(&self.main))?;
        if !fence.admits(&main) {
            return Err(Refusal::NoProgram("it is a link to a file that was not handed in".to_owned()));
        }
        let root = self.root.canonicalize().map_err(Refusal::unreadable(&self.root))?;
        let root = if main.starts_with(&root) && fence.admits(&root) {
            &root
        } else {
            super::files::folder_of(&main)
        };
        let admitted = |files: &[PathBuf]| {
            files
                .iter()
                .filter_map(|file| file.canonicalize().ok())
                .filter(|file| fence.admits(file))
                .collect()
        };
        let (others, libraries) = (admitted(&self.others), admitted(&self.libraries));
        Ok(Self { toolchain: self.toolchain, root: root.to_owned(), main, others, libraries })
    }

    pub(super) fn original(&self, context: &Context) -> Result<Original, Refusal> {
        Original::of(&self.root, &Vec::from_iter(self.files().cloned()), context.sandbox.policy())
    }

    /// The path of `file` from the root.
    pub(crate) fn inner<'a>(&self, file: &'a Path) -> &'a Path {
        file.strip_prefix(&self.root).unwrap_or(file)
    }
}

impl Context<'_> {
    pub(super) fn wait(&self) -> Wait {
        self.deadline.wait(TIME_FOR_A_TOOL)
    }

    pub(super) fn confined(&self, original: impl Into<Arc<Original>>, grants: Grants) -> Blueprint {
        Blueprint::confined(self.sandbox, original.into(), grants)
    }
}

impl Runnable {
    pub(super) fn new(blueprint: Blueprint, launch: Launch, sources: Vec<PathBuf>) -> Self {
        Self {
            blueprint,
            launch,
            sources,
            is_foreign: false,
            has_agent: false,
            copies_per_core: 16,
            caveats: Caveats::default(),
        }
    }

    /// For a program that we did not build. Without the `shim` it is foreign.
    pub(super) fn preloading(self, shim: Option<PathBuf>) -> Self {
        let is_foreign = shim.is_none();
        // The address sanitizer would refuse to run after another library.
        let preload = |launch: Launch, shim| {
            launch.env("LD_PRELOAD", shim).env("ASAN_OPTIONS", "verify_asan_link_order=0")
        };
        Self { launch: shim.into_iter().fold(self.launch, preload), is_foreign, ..self }
    }

    /// The shim leaves alone whatever the program starts, so it is foreign if the game may be such a process.
    pub(super) fn foreign_if(self, starts_the_game: bool) -> Self {
        Self { is_foreign: self.is_foreign || starts_the_game, ..self }
    }
}

pub(super) fn no_main(file: &Path) -> Refusal {
    Refusal::NoProgram(format!("{} has no `main`; name the file that has, or its folder", shown(file)))
}
