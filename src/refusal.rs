//! Why a bot gets no verdict. Its own faults are never among these: they are findings.

use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use crate::text::{grouped, listed, shown};

#[derive(Debug, thiserror::Error)]
pub(crate) enum Refusal {
    #[error("cannot read {}: {cause}", shown(path))]
    Unreadable { path: PathBuf, cause: io::Error },
    #[error("cannot unpack {}: {cause}; unpack it yourself, and name the folder", shown(archive))]
    Packed { archive: PathBuf, cause: io::Error },
    /// Another refusal, with the paths as the user knows them.
    #[error("{text}")]
    Reworded { text: String, remedy: Remedy },
    #[error("cannot write to the temporary folder: {0}")]
    Scratch(io::Error),
    /// What was named is no program that we can check, or is several.
    #[error("{0}")]
    NoProgram(String),
    #[error("`{program}` could not be started: {cause}; {advice}")]
    Unstartable { program: String, cause: io::Error, advice: &'static str },
    #[error("`{tool}` was not found; {advice}")]
    MissingTool { tool: String, advice: String },
    /// With the compiler's messages.
    #[error("it could not be built:\n{0}")]
    Unbuilt(String),
    /// It fails before it can be played.
    #[error("{0}")]
    Unloaded(String),
    /// It is no console game.
    #[error("{0}")]
    NeverAsks(String),
    /// It asks for input or shows a page, but we could not play it.
    #[error("{0}")]
    NoGame(String),
    /// Its agent cannot play it. A game that shows this while it is learnt gets a terminal instead.
    #[error(
        "{0}, and so needs a real terminal; give the command that starts it, as in \"game:node game.js\""
    )]
    NeedsTerminal(String),
    #[error("we found no move function in it: {0}")]
    NoFunction(String),
    /// It does not answer in the way that it was said to.
    #[error("{0}")]
    Unanswered(String),
    /// A verdict would rest on a guess of ours.
    #[error("{0}")]
    Unsure(String),
    /// Our own code in its process, or in its browser, has failed.
    #[error("{0}")]
    Agent(String),
    /// It needs more than `--timeout`.
    #[error("{0}")]
    TooSlow(String),
    #[error("the {} s of --time-limit ran out {during}", limit.as_secs_f64())]
    OutOfTime { limit: Duration, during: String },
    #[error("{0}, and was stopped")]
    Excess(Excess),
    #[error(
        "{failure}\nThat may be our doing, since we denied it {}. Put what it needs in its own folder, or \
         pass --no-sandbox if you trust it.",
        listed(wanted.iter().cloned(), "and")
    )]
    Denied { failure: String, wanted: Vec<String> },
    /// A file whose game we could not play, and the call of its move function.
    #[error("{}\nTo check only its move function, and not its game, run:\n    ttt-analyze {call}", no_game.to_string().trim_end())]
    OnlyAFunction { no_game: Box<Self>, call: String },
    /// A file that is neither a game nor a function.
    #[error("{}\nBesides, {no_function}", no_game.to_string().trim_end())]
    Neither { no_game: Box<Self>, no_function: Box<Self> },
    /// Each program of a folder that was tried, the likeliest first, and the names of the rest.
    #[error("{}", each(refusals, untried.as_deref()))]
    NoneOf { refusals: Vec<(String, Self)>, untried: Option<String> },
}

/// A limit that a bot's processes have passed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Excess {
    #[error("it used more than {} MB of memory", grouped(.0 >> 20))]
    Memory(u64),
    #[error("it ran more than {0} processes at once")]
    Processes(usize),
    #[error("it wrote more than {} MB of files", grouped(.0 >> 20))]
    Disk(u64),
}

/// What might get a verdict for a bot that was refused, with no change to the bot.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Remedy {
    None,
    /// Installing a tool or a package, or giving it a file.
    Supplies,
    /// Fewer copies of it at once.
    Room,
    Time,
}

impl Refusal {
    /// For `map_err`.
    pub(crate) fn unreadable(path: &Path) -> impl FnOnce(io::Error) -> Self {
        |cause| Self::Unreadable { path: path.to_owned(), cause }
    }

    /// Says what was going on, if this is for want of time.
    pub(crate) fn during(self, stage: impl Into<String>) -> Self {
        match self {
            Self::OutOfTime { limit, .. } => Self::OutOfTime { limit, during: stage.into() },
            other => other,
        }
    }

    pub(crate) fn remedy(&self) -> Remedy {
        match self {
            Self::TooSlow(_) | Self::OutOfTime { .. } => Remedy::Time,
            Self::Excess(_) => Remedy::Room,
            Self::Reworded { remedy, .. } => *remedy,
            Self::Unreadable { .. }
            | Self::Packed { .. }
            | Self::Scratch(_)
            | Self::Unstartable { .. }
            | Self::MissingTool { .. }
            | Self::Unbuilt(_)
            | Self::Unloaded(_)
            | Self::Agent(_)
            | Self::Denied { .. } => Remedy::Supplies,
            Self::NoProgram(_)
            | Self::NeverAsks(_)
            | Self::NoGame(_)
            | Self::NeedsTerminal(_)
            | Self::NoFunction(_)
            | Self::Unanswered(_)
            | Self::Unsure(_) => Remedy::None,
            Self::OnlyAFunction { no_game, .. } => no_game.remedy(),
            Self::Neither { no_game, no_function } => no_game.remedy().max(no_function.remedy()),
            Self::NoneOf { refusals, .. } => {
                refusals.iter().map(|(_, refusal)| refusal.remedy()).max().unwrap_or(Remedy::None)
            }
        }
    }
}

/// The first refusal in full, and a line of each other.
fn each(refusals: &[(String, Refusal)], untried: Option<&str>) -> String {
    let mut told =
        refusals.iter().map(|(file, refusal)| format!("{file}: {}", refusal.to_string().trim_end()));
    let mut lines = Vec::from_iter(told.next());
    lines.push("Nor could we play another of the folder's programs.".to_owned());
    lines.extend(told.filter_map(|text| Some(text.lines().next()?.trim_end_matches(':').to_owned())));
    lines.extend(untried.map(|names| format!("We did not try {names}; name one to check it.")));
    lines.join("\n")
}
