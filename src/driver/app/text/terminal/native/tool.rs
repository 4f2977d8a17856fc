//! The user's own compilers and interpreters.

use std::ffi::{OsStr, OsString};
use std::io;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Duration, Instant};

use crate::explore::DriverError;
use crate::lang::read_source;
use crate::sandbox::{Child, scratch_folder};
use crate::text::{excerpt, printable};

const PATIENCE: Duration = Duration::from_secs(120);
const SHOWN_LINES: usize = 20;
const SHOWN_COLUMNS: usize = 200;

/// A program that is installed, with the arguments that always follow its name.
#[derive(Clone)]
pub(super) struct Tool {
    pub(super) path: PathBuf,
    arguments: Vec<String>,
}

impl Tool {
    /// The first of `names` that is installed. `advice` says how to get one.
    pub(super) fn find(names: &[impl AsRef<OsStr>], advice: &str) -> Result<Self, DriverError> {
        let path = names.iter().find_map(|name| std::path::absolute(which::which(name).ok()?).ok());
        let name = || printable(&names[0].as_ref().to_string_lossy());
        let path = path.ok_or_else(|| DriverError(format!("`{}` was not found; {advice}", name())))?;
        Ok(Self { path, arguments: Vec::new() })
    }

    /// The command in an environment variable such as `CC`, or else the first of `names`.
    pub(super) fn chosen_by(variable: &str, names: &[&str], what: &str) -> Result<Self, DriverError> {
        let advice = format!("install {what}, or name yours in {variable}");
        let words = std::env::var(variable).ok().and_then(|text| shell_words::split(&text).ok());
        match words.unwrap_or_default().split_first() {
            Some((name, arguments)) => {
                Ok(Self { arguments: arguments.to_vec(), ..Self::find(&[name], &advice)? })
            }
            None => Self::find(names, &advice),
        }
    }

    /// What it prints: an error if it fails.
    pub(super) fn run(&self, arguments: &[OsString]) -> Result<String, String> {
        self.try_to_run(arguments).unwrap_or_else(|cause| Err(format!("{}: {cause}", self.path.display())))
    }

    fn try_to_run(&self, arguments: &[OsString]) -> io::Result<Result<String, String>> {
        let folder = scratch_folder()?;
        let log = folder.path().join("log");
        let output = std::fs::File::create(&log)?;
        let mut command = Command::new(&self.path);
        command.args(&self.arguments).args(arguments).env("TMPDIR", folder.path());
        command.stdin(std::process::Stdio::null()).stdout(output.try_clone()?).stderr(output);
        let (child, _) = Child::spawn(command)?;
        let started = Instant::now();
        while started.elapsed() < PATIENCE {
            match child.exit_status() {
                Some(status) if status.success() => return Ok(Ok(read_source(&log))),
                Some(_) => return Ok(Err(read_source(&log))),
                None => std::thread::sleep(Duration::from_millis(3)),
            }
        }
        Err(io::Error::other(format!("it was still at work after {} s", PATIENCE.as_secs())))
    }
}

/// A command's arguments, from words and paths alike.
pub(super) fn words(items: &[&dyn AsRef<OsStr>]) -> Vec<OsString> {
    items.iter().map(|item| item.as_ref().to_owned()).collect()
}

pub(super) fn build_error(messages: &str) -> DriverError {
    let lines: Vec<String> = messages
        .lines()
        .take(SHOWN_LINES)
        .map(|line| excerpt(&line.replace('\t', " "), SHOWN_COLUMNS))
        .collect();
    DriverError(format!("it could not be built:\n{}", lines.join("\n")))
}

pub(super) fn scratch_error(cause: io::Error) -> DriverError {
    DriverError(format!("cannot write to the temporary folder: {cause}"))
}

/// Writes a file in a scratch folder, with the folders that lead to it.
pub(super) fn write(path: &Path, text: &str) -> Result<(), DriverError> {
    path.parent().map_or(Ok(()), std::fs::create_dir_all).map_err(scratch_error)?;
    std::fs::write(path, text).map_err(scratch_error)
}
