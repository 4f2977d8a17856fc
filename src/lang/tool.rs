//! The user's own compilers and interpreters.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use super::toolchain::Context;
use crate::refusal::Refusal;
use crate::sandbox::{Blueprint, Grants, Launch};
use crate::text::{excerpt, printable};

const SHOWN_LINES: usize = 20;
const SHOWN_COLUMNS: usize = 200;

/// A program that is installed, with the arguments that always follow its name.
#[derive(Clone)]
pub(super) struct Tool {
    pub(super) path: PathBuf,
    arguments: Vec<String>,
}

impl Tool {
    pub(super) fn at(path: PathBuf) -> Self {
        Self { path, arguments: Vec::new() }
    }

    /// The first of `names` that is installed. `advice` says how to get one.
    pub(super) fn find(names: &[impl AsRef<OsStr>], advice: &str) -> Result<Self, Refusal> {
        let path = names.iter().find_map(|name| std::path::absolute(which::which(name).ok()?).ok());
        path.map(Self::at).ok_or_else(|| Refusal::MissingTool {
            tool: printable(&names[0].as_ref().to_string_lossy()),
            advice: advice.to_owned(),
        })
    }

    /// The command in an environment variable such as `CC`, or else the first of `names`.
    pub(super) fn chosen_by(variable: &str, names: &[&str], what: &str) -> Result<Self, Refusal> {
        let advice = format!("install {what}, or name yours in {variable}");
        let words = std::env::var(variable).ok().and_then(|text| shell_words::split(&text).ok());
        match words.unwrap_or_default().split_first() {
            Some((name, arguments)) => {
                Ok(Self { arguments: arguments.to_vec(), ..Self::find(&[name], &advice)? })
            }
            None => Self::find(names, &advice),
        }
    }

    pub(super) fn launch(&self) -> Launch {
        Launch::of(&self.path).args(&self.arguments)
    }

    pub(super) fn grants(&self) -> Grants {
        Grants::default().tool(&self.path)
    }

    /// Whether it is the program `name` itself, and not a version manager's shim, which needs the user's files.
    pub(super) fn is_really(&self, name: &str) -> bool {
        let real = self.path.canonicalize().unwrap_or_default();
        real.file_stem().is_some_and(|stem| stem == name) && super::files::is_binary(&real)
    }

    /// What it prints about itself. It has the user's rights for that, and gets none of the bot's code.
    pub(super) fn ask(&self, arguments: &[&OsStr], context: &Context) -> Result<String, Refusal> {
        let workspace = Blueprint::trusted(context.sandbox, None).workspace()?;
        workspace.run(&self.launch().args(arguments), context.wait())?.map_err(|printed| {
            Refusal::Unloaded(format!(
                "{} does not work:\n{}",
                crate::text::shown(&self.path),
                start_of(&printed)
            ))
        })
    }
}

/// The names that a tool goes by, and a command that installs it.
#[derive(Clone, Copy)]
pub(super) struct Command {
    pub(super) names: &'static [&'static str],
    pub(super) get: &'static str,
}

impl Command {
    pub(super) fn find(self) -> Result<Tool, Refusal> {
        Tool::find(self.names, "").map_err(|_| self.missing())
    }

    /// The first tool of such a name that works, and what it prints about itself. See [`Tool::ask`].
    pub(super) fn ask(self, arguments: &[&str], context: &Context) -> Result<(Tool, String), Refusal> {
        let arguments = Vec::from_iter(arguments.iter().map(OsStr::new));
        let found = self.names.iter().filter_map(|name| Tool::find(&[name], "").ok());
        let mut failure = None;
        for tool in found.flat_map(|tool| [vec![tool.clone()], versions_behind(&tool.path)].concat()) {
            match tool.ask(&arguments, context) {
                Ok(printed) => return Ok((tool, printed)),
                // A version manager's shim stands for a tool that need not be installed.
                Err(Refusal::Unloaded(_)) if is_a_shim(&tool.path) => {}
                Err(refusal) => failure = failure.or(Some(refusal)),
            }
        }
        Err(failure.unwrap_or_else(|| self.missing()))
    }

    pub(super) fn missing(self) -> Refusal {
        let advice = format!("install it, as with `{}`", self.get);
        Refusal::MissingTool { tool: self.names[0].to_owned(), advice }
    }
}

pub(super) fn c_compiler() -> Result<Tool, Refusal> {
    Tool::chosen_by("CC", &["cc", "gcc", "clang"], "a C compiler")
}

fn is_a_shim(path: &Path) -> bool {
    super::files::folder_of(path).ends_with("shims")
}

/// What pyenv, rbenv or one of their kin has installed under a shim's name, though it is not switched on.
fn versions_behind(shim: &Path) -> Vec<Tool> {
    let versions =
        is_a_shim(shim).then(|| shim.with_file_name("../versions").canonicalize().ok()?.read_dir().ok());
    let name = shim.file_name().unwrap_or_default();
    let tools = versions.flatten().into_iter().flatten().flatten().map(|it| it.path().join("bin").join(name));
    tools.filter(|tool| tool.is_file()).max().map(Tool::at).into_iter().collect()
}

pub(super) fn unbuilt(messages: &str) -> Refusal {
    Refusal::Unbuilt(start_of(messages))
}

fn start_of(messages: &str) -> String {
    let lines =
        messages.lines().take(SHOWN_LINES).map(|line| excerpt(&line.replace('\t', " "), SHOWN_COLUMNS));
    Vec::from_iter(lines).join("\n")
}
