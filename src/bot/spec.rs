//! Which bot is meant, and how to treat it.

use std::ffi::OsString;
use std::path::PathBuf;
use std::sync::OnceLock;
use std::time::Duration;

use crate::game::{Mark, Position, Route, Shape};
use crate::robot::Question;

/// The user's choices for every outside bot in a run.
#[derive(Clone, Default)]
pub(crate) struct Settings {
    /// The mark that the bot always takes itself to be.
    pub(crate) mark: Option<Mark>,
    pub(crate) history: bool,
    pub(crate) deterministic: bool,
    pub(crate) samples: Option<usize>,
    pub(crate) timeout: Duration,
    pub(crate) python: Option<OsString>,
    pub(crate) node: Option<OsString>,
}

pub(crate) struct Bot {
    pub(super) kind: Kind,
    pub(super) shape: Shape,
    pub(super) settings: Settings,
}

pub(super) enum Kind {
    /// A program and its arguments, kept running.
    Line(Vec<String>),
    /// A program and its arguments, started for each move.
    Once(Vec<String>),
    Function(Function),
}

pub(super) struct Function {
    pub(super) language: Language,
    pub(super) path: PathBuf,
    pub(super) expression: String,
    /// The interpreter's own path, once known. A version manager's shim can take
    /// ten times as long to start.
    pub(super) interpreter: OnceLock<OsString>,
}

#[derive(Clone, Copy)]
pub(super) enum Language {
    Python,
    JavaScript,
}

const EXTENSIONS: [(&str, Language); 4] = [
    (".py", Language::Python),
    (".js", Language::JavaScript),
    (".mjs", Language::JavaScript),
    (".cjs", Language::JavaScript),
];

impl Bot {
    /// `None` if `spec` names some other kind of robot.
    pub(crate) fn parse(spec: &str, shape: Shape, settings: &Settings) -> Option<Result<Self, String>> {
        let kind = match spec.split_once(':') {
            Some((prefix, command)) if prefix.eq_ignore_ascii_case("cmd") => words(command).map(Kind::Line),
            Some((prefix, command)) if prefix.eq_ignore_ascii_case("once") => words(command).map(Kind::Once),
            _ => Function::parse(spec)?.map(Kind::Function),
        };
        Some(kind.map(|kind| Self { kind, shape, settings: settings.clone() }))
    }

    /// A short name, such as `tictactoe.py:minimax`.
    pub(crate) fn name(&self) -> String {
        match &self.kind {
            Kind::Line(words) | Kind::Once(words) => words.join(" "),
            Kind::Function(Function { path, expression, .. }) => {
                let file = path.file_name().unwrap_or_default().to_string_lossy();
                let is_name = expression.chars().all(|c| c.is_alphanumeric() || c == '_');
                if is_name { format!("{file}:{expression}") } else { file.into_owned() }
            }
        }
    }

    /// Whether requests carry the moves so far.
    pub(crate) fn with_history(&self) -> bool {
        self.settings.history && matches!(self.kind, Kind::Line(_))
    }

    /// The request for the position that `route` leads to.
    pub(crate) fn question(&self, position: Position, route: Route) -> Question {
        Question { position, history: self.with_history().then_some(route) }
    }

    pub(super) fn is_function(&self) -> bool {
        matches!(self.kind, Kind::Function(_))
    }

    /// The board and the bot's own mark, as the bot is to see them.
    pub(super) fn view(&self, position: Position) -> (String, Mark) {
        let mark = self.settings.mark.unwrap_or(position.turn());
        let symbol = |cell| match position.mark_at(cell) {
            Some(owner) if owner == position.turn() => mark.letter(),
            Some(_) => mark.other().letter(),
            None => '.',
        };
        (self.shape.size().cells().iter().map(symbol).collect(), mark)
    }
}

impl Function {
    fn parse(spec: &str) -> Option<Result<Self, String>> {
        // The path may hold a colon, and so may the expression.
        let folded = spec.to_ascii_lowercase() + ":";
        let end_of = |(extension, language): (&str, Language)| {
            Some((folded.find(&format!("{extension}:"))? + extension.len(), language))
        };
        let (end, language) = EXTENSIONS.into_iter().filter_map(end_of).min_by_key(|&(end, _)| end)?;
        let path = PathBuf::from(&spec[..end]);
        let expression = spec.get(end + 1..).unwrap_or_default().trim().to_owned();
        Some(match path.metadata() {
            Ok(_) => Ok(Self { language, path, expression, interpreter: OnceLock::new() }),
            Err(cause) => Err(format!("cannot read {}: {cause}", path.display())),
        })
    }
}

/// Splits a command as a shell would, though none is run.
fn words(command: &str) -> Result<Vec<String>, String> {
    let command = if cfg!(windows) { command.replace('\\', r"\\") } else { command.to_owned() };
    match shell_words::split(&command) {
        Ok(words) if words.is_empty() => Err("the command is empty; write it after the colon".to_owned()),
        Ok(words) => Ok(words),
        Err(_) => Err("a quote in the command is not closed".to_owned()),
    }
}
