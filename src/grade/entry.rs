//! What `--entry` says of the bot in every submission.

use std::path::{Path, PathBuf};

use crate::lang::Contents;
use crate::text::shown;

const COMMANDS: [&str; 3] = ["game:", "cmd:", "once:"];

#[derive(Clone, Copy)]
pub(super) enum Entry<'a> {
    /// It is found as in a single run.
    Found,
    Command(&'a str),
    /// A file, which may be left empty, and perhaps a function in it.
    File(&'a Path, Option<&'a str>),
}

/// The bot of one submission.
pub(super) struct Robot {
    /// As a BOT argument.
    pub(super) spec: String,
    pub(super) is_page: bool,
}

impl<'a> Entry<'a> {
    pub(super) fn parse(flag: Option<&'a str>) -> Self {
        match flag {
            None => Self::Found,
            Some(command) if COMMANDS.iter().any(|prefix| command.starts_with(prefix)) => {
                Self::Command(command)
            }
            Some(text) => match text.split_once(':') {
                Some((file, function)) => Self::File(Path::new(file), Some(function)),
                None => Self::File(Path::new(text), None),
            },
        }
    }

    pub(super) fn names_a_file(self) -> bool {
        matches!(self, Self::File(file, _) if !file.as_os_str().is_empty())
    }

    /// The bot in the file or folder `submission`, or why there is none.
    pub(super) fn robot(self, submission: &Path, contents: &Contents) -> Result<Robot, String> {
        match self {
            _ if !submission.exists() => Err("there is no such file or folder".to_owned()),
            _ if !submission.is_dir() && !submission.is_file() => {
                Err("it is neither a file nor a folder".to_owned())
            }
            Self::Found => Ok(Robot { spec: spec(submission, None)?, is_page: contents.is_page }),
            Self::Command(_) if submission.is_file() => {
                Err("it is one file, and the command that starts it needs a folder to run in".to_owned())
            }
            Self::Command(command) => Ok(Robot { spec: command.to_owned(), is_page: contents.is_page }),
            Self::File(wanted, function) => {
                let file = find(submission, contents, wanted)?;
                Ok(Robot { spec: spec(&file, function)?, is_page: Contents::of(&file).is_page })
            }
        }
    }
}

/// A lone file is taken for the `wanted` one, since course sites rename what is handed in.
fn find(submission: &Path, contents: &Contents, wanted: &Path) -> Result<PathBuf, String> {
    let name = shown(wanted);
    if submission.is_file() {
        let fits =
            wanted.extension().is_none() || folded(wanted).extension() == folded(submission).extension();
        return fits
            .then(|| submission.to_owned())
            .ok_or(format!("it is not the kind of file that {name} is"));
    }
    if wanted.as_os_str().is_empty() {
        let main = contents.main.clone();
        return main.ok_or("it holds no program, or several".to_owned());
    }
    let deeper = Vec::from_iter(contents.files.iter().filter(|file| folded(file).ends_with(folded(wanted))));
    match deeper[..] {
        _ if submission.join(wanted).exists() => Ok(submission.join(wanted)),
        [file] => Ok(file.clone()),
        [] => Err(format!("it holds no {name}")),
        _ => Err(format!("it holds {} files called {name}, and none at its top", deeper.len())),
    }
}

/// In lower case, and with a notebook taken for a script.
fn folded(path: &Path) -> PathBuf {
    let path = PathBuf::from(path.to_string_lossy().to_lowercase());
    if path.extension().is_some_and(|ending| ending == "ipynb") { path.with_extension("py") } else { path }
}

/// With `./` in front, no name can pass for a command or for a built-in robot.
fn spec(path: &Path, function: Option<&str>) -> Result<String, String> {
    let path = Path::new(".").join(path);
    let path = path.to_str().ok_or("its name is not Unicode; rename it")?;
    Ok(function.map_or(path.to_owned(), |function| format!("{path}:{function}")))
}
