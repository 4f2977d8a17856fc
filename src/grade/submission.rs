//! What a student handed in, and the robot in it.

use std::path::{Path, PathBuf};

use crate::lang::Contents;
use crate::text::printable;

const COMMANDS: [&str; 3] = ["game:", "cmd:", "once:"];

pub(crate) struct Submission {
    /// As the teacher typed it.
    given: PathBuf,
    /// The file or the folder, without any `:FUNCTION`.
    pub(crate) path: PathBuf,
    /// As a ROBOT argument, or why there is none.
    pub(crate) robot: Result<String, String>,
    pub(crate) files: Vec<PathBuf>,
    pub(crate) is_page: bool,
}

impl Submission {
    pub(crate) fn read(given: &Path, entry: Option<&str>) -> Self {
        let (path, own_function) = split_function(given);
        let contents = Contents::of(&path);
        let mut is_page = contents.is_page;
        let robot = match (entry, own_function) {
            _ if !path.exists() => Err("there is no such file or folder".to_owned()),
            _ if !path.is_dir() && !path.is_file() => Err("it is neither a file nor a folder".to_owned()),
            (None, function) | (_, function @ Some(_)) => spec(&path, function),
            (Some(command), None) if COMMANDS.iter().any(|prefix| command.starts_with(prefix)) => {
                let needs_a_folder = || "--entry is a command, and that needs a folder to run in".to_owned();
                path.is_dir().then(|| command.to_owned()).ok_or_else(needs_a_folder)
            }
            (Some(entry), None) => {
                let (file, function) =
                    entry.split_once(':').map_or((entry, None), |(file, rest)| (file, Some(rest)));
                find(&path, &contents, Path::new(file)).and_then(|file| {
                    is_page = Contents::of(&file).is_page;
                    spec(&file, function)
                })
            }
        };
        Self { given: given.to_owned(), path, robot, files: contents.files, is_page }
    }

    pub(crate) fn name(&self) -> String {
        printable(&self.given.to_string_lossy())
    }

    /// Without the folders above it, which may bear anyone's name.
    pub(crate) fn own_name(&self) -> String {
        let path = self.path.canonicalize().ok().filter(|_| self.path.file_name().is_none());
        printable(&path.as_ref().unwrap_or(&self.path).file_name().unwrap_or_default().to_string_lossy())
    }
}

/// `bot.py:minimax` as its two parts, unless something has that very name.
pub(crate) fn split_function(given: &Path) -> (PathBuf, Option<&str>) {
    let text = given.to_str().filter(|_| given.symlink_metadata().is_err()).unwrap_or_default();
    let mut splits =
        text.match_indices(':').map(|(at, _)| (PathBuf::from(&text[..at]), Some(&text[at + 1..])));
    splits.find(|(file, _)| file.is_file()).unwrap_or((given.to_owned(), None))
}

/// The file that `--entry` means. A lone file is taken for it, since course sites rename what is handed in.
fn find(submission: &Path, contents: &Contents, wanted: &Path) -> Result<PathBuf, String> {
    let shown = printable(&wanted.to_string_lossy());
    if submission.is_file() {
        let fits = wanted.extension().is_none_or(|ending| submission.extension() == Some(ending));
        return fits
            .then(|| submission.to_owned())
            .ok_or(format!("it is not the kind of file that {shown} is"));
    }
    if wanted.as_os_str().is_empty() {
        return contents
            .main
            .clone()
            .ok_or("it holds no program, or several, and --entry names no file".to_owned());
    }
    let folded = |path: &Path| PathBuf::from(path.to_string_lossy().to_lowercase());
    let deeper = Vec::from_iter(contents.files.iter().filter(|file| folded(file).ends_with(folded(wanted))));
    match deeper[..] {
        _ if submission.join(wanted).exists() => Ok(submission.join(wanted)),
        [file] => Ok(file.clone()),
        [] => Err(format!("it holds no {shown}")),
        _ => Err(format!("it holds {} files called {shown}, and none at its top", deeper.len())),
    }
}

/// With `./` in front, no name can pass for a command or for a built-in robot.
fn spec(path: &Path, function: Option<&str>) -> Result<String, String> {
    let path = Path::new(".").join(path);
    let path = path.to_str().ok_or("its name is not Unicode; rename it")?;
    Ok(function.map_or(path.to_owned(), |function| format!("{path}:{function}")))
}
