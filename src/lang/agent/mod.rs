//! The Python and JavaScript that is compiled in, and starting it in the user's own interpreter.

mod node;
mod python;
mod wire;

use std::ffi::OsString;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::{Mutex, OnceLock, PoisonError};

use crate::driver::protocol::program;
use crate::driver::settings::Settings;
use crate::explore::DriverError;
use crate::game::Shape;
use crate::sandbox::{Process, scratch_folder};
pub(crate) use wire::{WireDice, next_message};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Language {
    Python,
    JavaScript,
}

impl Language {
    pub(crate) const EXTENSIONS: [(&str, Self); 7] = [
        ("py", Self::Python),
        ("js", Self::JavaScript),
        ("mjs", Self::JavaScript),
        ("cjs", Self::JavaScript),
        ("ts", Self::JavaScript),
        ("mts", Self::JavaScript),
        ("cts", Self::JavaScript),
    ];

    /// Each a name and its text. The first is the one to start.
    fn files(self) -> &'static [(&'static str, &'static str)] {
        match self {
            Self::Python => python::FILES,
            Self::JavaScript => node::FILES,
        }
    }

    fn flags(self) -> &'static [&'static str] {
        match self {
            Self::Python => &[],
            Self::JavaScript => node::FLAGS,
        }
    }

    pub(crate) fn usual_names(self) -> &'static [&'static str] {
        match self {
            Self::Python if cfg!(windows) => &["python", "py"],
            Self::Python => &["python3", "python"],
            Self::JavaScript => &["node", "nodejs"],
        }
    }

    pub(crate) fn advice(self) -> &'static str {
        match self {
            Self::Python => "install Python, or give its path with --python or TTT_PYTHON",
            Self::JavaScript => "install Node.js, or give its path with --node or TTT_NODE",
        }
    }
}

/// The user's interpreter for one language.
pub(crate) struct Interpreter {
    language: Language,
    shape: Shape,
    chosen: Option<OsString>,
    /// Its own path, once known. A version manager's shim can take ten times as long to start.
    path: OnceLock<OsString>,
    /// The loader's first file, once it is written.
    entry: Mutex<Option<PathBuf>>,
}

impl Interpreter {
    pub(crate) fn new(language: Language, shape: Shape, settings: &Settings) -> Self {
        let chosen = match language {
            Language::Python => settings.python.clone(),
            Language::JavaScript => settings.node.clone(),
        };
        Self { language, shape, chosen, path: OnceLock::new(), entry: Mutex::default() }
    }

    pub(crate) fn is_at(&self, path: &str) {
        if !path.is_empty() {
            self.path.get_or_init(|| path.into());
        }
    }

    /// Starts the loader, which reads `config`.
    pub(crate) fn spawn(&self, config: &serde_json::Value, hash_seed: u32) -> Result<Process, DriverError> {
        let entry = self
            .entry()
            .map_err(|cause| DriverError(format!("cannot write to the temporary folder: {cause}")))?;
        let names: Vec<OsString> = match self.path.get().or(self.chosen.as_ref()) {
            Some(name) => vec![name.clone()],
            None => self.language.usual_names().iter().map(OsString::from).collect(),
        };
        let attempts = names.iter().map(|name| Process::spawn(self.command(name, &entry, config, hash_seed)));
        let mut found =
            attempts.filter(|started| !matches!(started, Err(cause) if cause.kind() == ErrorKind::NotFound));
        found.next().unwrap_or(Err(ErrorKind::NotFound.into())).map_err(|cause| {
            DriverError(format!(
                "`{}` could not be started: {cause}; {}",
                names[0].display(),
                self.language.advice()
            ))
        })
    }

    fn command(&self, name: &OsString, entry: &Path, config: &serde_json::Value, hash_seed: u32) -> Command {
        let mut command = program::command(name, self.shape);
        command.args(self.language.flags()).arg(entry).arg(config.to_string());
        command.env("PYTHONHASHSEED", hash_seed.to_string()).env("PYTHONIOENCODING", "utf-8:replace");
        command
    }

    fn entry(&self) -> io::Result<PathBuf> {
        let mut entry = self.entry.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(written) = &*entry {
            return Ok(written.clone());
        }
        let (folder, files) = (scratch_folder()?.keep(), self.language.files());
        files.iter().try_for_each(|(name, text)| std::fs::write(folder.join(name), text))?;
        Ok(entry.insert(folder.join(files[0].0)).clone())
    }
}
