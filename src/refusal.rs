//! Why a bot gets no verdict. Its own faults are never among these: they are findings.

use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{fmt, io};

use crate::text::{grouped, listed, shown};

/// The text of each says what was seen, and names no flag. What to do about it goes in [`Refusal::advising`].
#[derive(Debug)]
pub(crate) enum Refusal {
    Unreadable {
        path: PathBuf,
        cause: io::Error,
    },
    Packed {
        archive: PathBuf,
        cause: io::Error,
    },
    Scratch(io::Error),
    /// What was named is no program that we can check, or is several.
    NoProgram(String),
    Unstartable {
        program: String,
        cause: io::Error,
        advice: &'static str,
    },
    MissingTool {
        tool: String,
        advice: String,
    },
    /// With the compiler's messages.
    Unbuilt(String),
    /// It fails before it can be played.
    Unloaded(String),
    /// It is no console game.
    NeverAsks(String),
    /// It asks for input or shows a page, but we could not play it.
    NoGame(String),
    /// Its agent cannot play it. A game that shows this while it is learnt gets a terminal instead.
    NeedsTerminal(String),
    NoFunction(String),
    /// It does not answer in the way that it was said to.
    Unanswered(String),
    /// A verdict would rest on a guess of ours.
    Unsure(String),
    /// Our own code in its process, or in its browser, has failed.
    Agent(String),
    /// It needs more than `--timeout`.
    TooSlow(String),
    OutOfTime {
        limit: Duration,
        during: String,
    },
    Excess(Excess),

    /// With what the operator might do about it.
    Advised {
        refusal: Box<Self>,
        advice: String,
    },
    /// With each of our folders in it called as the user knows it.
    Renamed {
        refusal: Box<Self>,
        names: Vec<[String; 2]>,
    },
    /// It came after the bot went without these.
    Denied {
        refusal: Box<Self>,
        wanted: Vec<String>,
    },
    /// A file that is neither a game nor a function.
    Neither {
        no_game: Box<Self>,
        no_function: Box<Self>,
    },
    /// Each program of a folder that was tried, the likeliest first, and the names of the rest.
    NoneOf {
        refusals: Vec<(String, Self)>,
        untried: Option<String>,
    },
}

/// Whom a message is for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Audience {
    /// Whoever runs our command, and so can pass a flag or install a tool.
    Operator,
    /// Someone who has handed in a program, and can change only that.
    Student,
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

    /// With sentences for the operator alone, which follow on a line of their own.
    pub(crate) fn advising(self, advice: impl Into<String>) -> Self {
        Self::Advised { refusal: self.into(), advice: advice.into() }
    }

    /// Without its advice, to match on.
    pub(crate) fn bare(&self) -> &Self {
        if let Self::Advised { refusal, .. } = self { refusal.bare() } else { self }
    }

    pub(crate) fn remedy(&self) -> Remedy {
        match self {
            Self::TooSlow(_) | Self::OutOfTime { .. } => Remedy::Time,
            Self::Excess(_) => Remedy::Room,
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
            Self::Advised { refusal, .. } | Self::Renamed { refusal, .. } => refusal.remedy(),
            Self::Neither { no_game, no_function } => no_game.remedy().max(no_function.remedy()),
            Self::NoneOf { refusals, .. } => {
                refusals.iter().map(|(_, refusal)| refusal.remedy()).max().unwrap_or(Remedy::None)
            }
        }
    }

    pub(crate) fn told_to(&self, audience: Audience) -> String {
        let finding = self.finding(audience);
        let advice = self.advice().filter(|_| audience == Audience::Operator);
        finding.trim_end().to_owned() + &advice.unwrap_or_default()
    }

    fn finding(&self, audience: Audience) -> String {
        match self {
            Self::Unreadable { path, cause } => format!("cannot read {}: {cause}", shown(path)),
            Self::Packed { archive, cause } => format!("cannot unpack {}: {cause}", shown(archive)),
            Self::Scratch(cause) => format!("cannot write to the temporary folder: {cause}"),
            Self::Unstartable { program, cause, .. } => format!("`{program}` could not be started: {cause}"),
            Self::MissingTool { tool, .. } => match audience {
                Audience::Operator => format!("`{tool}` was not found"),
                Audience::Student => {
                    format!("`{tool}` is not installed where it was checked; tell your teacher")
                }
            },
            Self::Unbuilt(messages) => format!("it could not be built:\n{messages}"),
            Self::NeedsTerminal(cause) => format!("{cause}, and so needs a real terminal"),
            Self::NoFunction(text) => format!("we found no move function in it: {text}"),
            Self::NoProgram(text)
            | Self::Unloaded(text)
            | Self::NeverAsks(text)
            | Self::NoGame(text)
            | Self::Unanswered(text)
            | Self::Unsure(text)
            | Self::Agent(text)
            | Self::TooSlow(text) => text.clone(),
            Self::OutOfTime { limit, during } => {
                let source = if audience == Audience::Operator { "of --time-limit" } else { "for its check" };
                format!("the {} s {source} ran out {during}", limit.as_secs_f64())
            }
            Self::Excess(excess) => format!("{excess}, and was stopped"),
            Self::Advised { refusal, .. } => refusal.told_to(audience),
            Self::Renamed { refusal, names } => names
                .iter()
                .fold(refusal.told_to(audience), |text, [ours, theirs]| text.replace(ours, theirs)),
            Self::Denied { refusal, wanted } => format!(
                "{}\nThat may be our doing, since we denied it {}. Put what it needs in its own folder.",
                refusal.told_to(audience),
                listed(wanted.iter().cloned(), "and")
            ),
            Self::Neither { no_game, no_function } => {
                format!("{}\nBesides, {}", no_game.told_to(audience), no_function.told_to(audience))
            }
            Self::NoneOf { refusals, untried } => each(refusals, untried.as_deref(), audience),
        }
    }

    /// With what joins it to the finding.
    fn advice(&self) -> Option<String> {
        Some(match self {
            Self::Packed { .. } => "; unpack it yourself, and name the folder".to_owned(),
            Self::Unstartable { advice, .. } => format!("; {advice}"),
            Self::MissingTool { advice, .. } => format!("; {advice}"),
            Self::NeedsTerminal(_) => {
                "; give the command that starts it, as in \"game:node game.js\"".to_owned()
            }
            Self::TooSlow(_) => "\nIf it is only slow, raise --timeout.".to_owned(),
            Self::Advised { advice, .. } => format!("\n{advice}"),
            Self::Denied { .. } => " Or pass --no-sandbox, if you trust it.".to_owned(),
            Self::NoneOf { untried: Some(_), .. } => " Name one to check it.".to_owned(),
            _ => return None,
        })
    }
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.told_to(Audience::Operator))
    }
}

impl std::error::Error for Refusal {}

/// The first refusal in full, and a line of each other.
fn each(refusals: &[(String, Refusal)], untried: Option<&str>, audience: Audience) -> String {
    let mut told = refusals.iter().map(|(file, refusal)| format!("{file}: {}", refusal.told_to(audience)));
    let mut lines = Vec::from_iter(told.next());
    lines.push("Nor could we play another of the folder's programs.".to_owned());
    lines.extend(told.filter_map(|text| Some(text.lines().next()?.trim_end_matches(':').to_owned())));
    lines.extend(untried.map(|names| format!("We did not try {names}.")));
    lines.join("\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_student_gets_each_finding_and_no_advice_however_deep_it_lies() {
        let no_game = Refusal::TooSlow("it printed `--timeout` in /ours/a.py.\n".to_owned()).into();
        let no_function = Refusal::NoFunction("it is empty.".to_owned()).advising("Name one.").into();
        let refusal = Refusal::Neither { no_game, no_function }.into();
        let refusal = Refusal::Renamed { refusal, names: vec![["/ours".to_owned(), "hw.zip".to_owned()]] };
        let [game, function] = [
            "it printed `--timeout` in hw.zip/a.py.",
            "Besides, we found no move function in it: it is empty.",
        ];
        assert_eq!(refusal.told_to(Audience::Student), format!("{game}\n{function}"));
        assert_eq!(
            refusal.to_string(),
            format!("{game}\nIf it is only slow, raise --timeout.\n{function}\nName one.")
        );
    }
}
