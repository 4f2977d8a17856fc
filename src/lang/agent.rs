//! An agent is our code in a bot's own process. It is compiled in, and run by the user's interpreter.

use std::path::{Path, PathBuf};

use super::files::{ending, write};
use crate::refusal::Refusal;
use crate::sandbox::scratch_folder;

/// The grammar in which the calls of an agent's functions are written.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Grammar {
    Python,
    JavaScript,
}

pub(crate) struct Agent {
    pub(crate) grammar: Grammar,
    /// Those of the files whose functions it can call.
    pub(crate) endings: &'static [&'static str],
    /// Whether it runs any console game. Otherwise some get a real terminal.
    pub(crate) plays_every_console: bool,
    /// Each a name and its text.
    pub(super) files: &'static [(&'static str, &'static str)],
}

impl Agent {
    /// Writes its files to a new folder, and gives that.
    pub(super) fn unpack(&self) -> Result<PathBuf, Refusal> {
        let folder = scratch_folder()?.keep();
        self.files.iter().try_for_each(|(name, text)| write(&folder.join(name), text))?;
        Ok(folder)
    }

    pub(super) fn claims(&self, file: &Path) -> bool {
        self.endings.contains(&&*ending(file))
    }
}

/// The files of these names in the folder `agent` beside the caller.
macro_rules! agent_files {
    ($($name:literal),* $(,)?) => { &[$(($name, include_str!(concat!("agent/", $name)))),*] };
}
pub(super) use agent_files;
