//! Functions in Python and JavaScript files, called through a loader.
//!
//! The loader gets the path and the expression as arguments, and requests as in the line
//! protocol. It sends [`Message`]s as JSON, each on a line that starts with [`MARKER`].

use std::ffi::OsString;
use std::io::ErrorKind;
use std::time::{Duration, Instant};

use serde::Deserialize;
use serde_json::Value;

use super::process::{Process, Silence};
use super::reply::{Pick, Reply, quoted};
use super::spec::{Function, Language};
use super::{Bot, BotError, program};
use crate::game::Position;
use crate::robot::Cause;
use crate::text::{printable, printable_lines, suggestion};

const MARKER: &str = "@ttt-analyze ";

/// Loading may take this much longer than a move.
const LOADING_TIME: Duration = Duration::from_secs(5);

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Message {
    Loaded(Loading),
    /// The file or the expression is of no use.
    Fatal(String),
    /// The expression needs a name that the file lacks; an empty one if there is no expression.
    Unknown {
        name: String,
        functions: Vec<String>,
    },
    /// One call has returned, and more branches are to come.
    Busy(()),
    Reply {
        values: Vec<Returned>,
        crash: Option<String>,
        chance: Option<String>,
    },
}

#[derive(Deserialize)]
struct Returned {
    value: Value,
    /// As the bot's own language prints it.
    text: String,
}

/// What the loader saw while it ran the file's top level.
#[derive(Clone, Default, Deserialize)]
pub(super) struct Loading {
    pub(super) interpreter: String,
    pub(super) chance: Option<String>,
    /// Whether the source uses sets or hashes, whose order differs between processes.
    pub(super) uses_hashes: bool,
    /// The parts of the top level that could not run, and why.
    pub(super) skipped: Vec<String>,
}

/// A running interpreter, with the file loaded.
pub(super) struct Loader {
    process: Process,
    pub(super) loading: Loading,
}

impl Loader {
    pub(super) fn start(bot: &Bot, function: &Function, hash_seed: u64) -> Result<Self, BotError> {
        let mut process = spawn(bot, function, hash_seed)?;
        let patience = bot.settings.timeout + LOADING_TIME;
        let trouble = match receive(&mut process, patience)? {
            Ok(Message::Loaded(mut loading)) => {
                function.interpreter.get_or_init(|| loading.interpreter.clone().into());
                loading.skipped.iter_mut().for_each(|part| *part = printable(part));
                return Ok(Self { process, loading });
            }
            Err(Silence::TimedOut) => format!(
                "it was still loading after {} s; raise --timeout, or keep its main loop from starting on import",
                patience.as_secs_f64()
            ),
            Err(Silence::Exited(status)) => format!("the interpreter ended ({status}) while loading it"),
            Ok(_) => "the loader answered out of turn".to_owned(),
        };
        Err(BotError::Load(format!("{trouble}\n{}", process.errors())))
    }

    /// The reply, and whether the interpreter can be asked again.
    pub(super) fn ask(&mut self, bot: &Bot, position: Position) -> Result<(Reply, bool), BotError> {
        let (board, mark) = bot.view(position);
        self.process.forget_errors();
        self.process.send(&format!("{board} {mark}\n"));
        loop {
            match receive(&mut self.process, bot.settings.timeout)? {
                Ok(Message::Reply { values, crash, chance }) => {
                    // A crash may have left its globals half changed.
                    let is_sound = crash.is_none();
                    let mut reply = Reply {
                        fault: crash.map(|trace| Cause::Crash.with(trace)),
                        chance,
                        ..Reply::default()
                    };
                    for Returned { value, text } in values {
                        match pick(&value, &board, mark.letter()) {
                            Some(pick) => reply.picks.push(pick),
                            None => reply.fault = reply.fault.or(unreadable(&text, &self.process)),
                        }
                    }
                    return Ok((reply.checked(position, || self.process.errors()), is_sound));
                }
                Ok(_) => {}
                Err(silence) => {
                    return Ok((Reply::missing(&silence, bot.settings.timeout, None, &self.process), false));
                }
            }
        }
    }
}

fn spawn(bot: &Bot, function: &Function, hash_seed: u64) -> Result<Process, BotError> {
    let (setting, usual, loader, advice) = match function.language {
        Language::Python => (
            &bot.settings.python,
            if cfg!(windows) { &["python", "py"][..] } else { &["python3", "python"] },
            &["-c", include_str!("loaders/loader.py")][..],
            "install Python, or give its path with --python or TTT_PYTHON",
        ),
        Language::JavaScript => (
            &bot.settings.node,
            &["node", "nodejs"][..],
            &["-e", include_str!("loaders/loader.cjs"), "--"][..],
            "install Node.js, or give its path with --node or TTT_NODE",
        ),
    };
    let known = function.interpreter.get().filter(|path| !path.is_empty()).or(setting.as_ref());
    let names: Vec<OsString> =
        known.map_or_else(|| usual.iter().map(OsString::from).collect(), |name| vec![name.clone()]);
    let attempt = |name: &OsString| {
        let mut command = program::command(bot, name);
        command.args(loader).arg(&function.path).arg(&function.expression);
        command.env("PYTHONHASHSEED", hash_seed.to_string()).env("PYTHONIOENCODING", "utf-8:replace");
        Process::spawn(command)
    };
    let found = names
        .iter()
        .map(attempt)
        .find(|started| !matches!(started, Err(cause) if cause.kind() == ErrorKind::NotFound));
    let program = names[0].to_string_lossy().into_owned();
    found.unwrap_or(Err(ErrorKind::NotFound.into())).map_err(|cause| BotError::Start {
        program,
        cause,
        advice,
    })
}

/// The next message, unless it is one that ends the run.
fn receive(process: &mut Process, patience: Duration) -> Result<Result<Message, Silence>, BotError> {
    let deadline = Instant::now() + patience;
    loop {
        let line = match process.next_line(deadline) {
            Ok(line) => line,
            Err(silence) => return Ok(Err(silence)),
        };
        let trouble = match line.strip_prefix(MARKER).map(serde_json::from_str) {
            None => continue,
            Some(Ok(Message::Fatal(cause))) => printable_lines(&cause),
            Some(Ok(Message::Unknown { name, functions })) => unknown(&name, &functions),
            Some(Ok(message)) => return Ok(Ok(message)),
            Some(Err(cause)) => format!("the loader's message could not be read: {cause}"),
        };
        return Err(BotError::Load(trouble));
    }
}

fn unknown(name: &str, functions: &[String]) -> String {
    let functions: Vec<&str> = functions.iter().map(String::as_str).collect();
    match (name, &functions[..]) {
        ("", []) => "write the function that picks a move after a colon, as in FILE:best_move".to_owned(),
        ("", _) => format!(
            "write the function that picks a move after a colon; the file has {}",
            functions.join(", ")
        ),
        (_, []) => format!("the file has no top-level name `{name}`"),
        _ => format!("the file has no top-level name `{name}`; {}", suggestion(name, &functions)),
    }
}

/// Reads a cell, a row and a column, or `board` with one more of the bot's marks.
fn pick(value: &Value, board: &str, mark: char) -> Option<Pick> {
    let whole = |value: &Value| match value {
        Value::String(digits) => digits.trim().parse().ok(),
        _ => value.as_f64().filter(|number| number.fract() == 0.0).map(|number| number as i64),
    };
    let pair = || match &value.as_array()?[..] {
        [row, column] => Some(Pick::RowColumn(whole(row)?, whole(column)?)),
        _ => None,
    };
    let new_mark = || {
        let cells = marks(value);
        let mut changes =
            (0..).zip(board.chars().zip(&cells)).filter(|(_, (before, after))| before != *after);
        match (changes.next()?, changes.next()) {
            ((index, (_, &after)), None) if after == mark && cells.len() == board.len() => {
                Some(Pick::FromZero(index))
            }
            _ => None,
        }
    };
    whole(value).map(Pick::FromZero).or_else(pair).or_else(new_mark)
}

/// A board in any nesting, as `X`, `O` and `.` for anything else.
fn marks(value: &Value) -> Vec<char> {
    let symbol = |c: char| if matches!(c, 'X' | 'O') { c } else { '.' };
    match value {
        Value::Array(items) => items.iter().flat_map(marks).collect(),
        Value::String(text) if !text.is_empty() => text.chars().map(symbol).collect(),
        _ => vec!['.'],
    }
}

fn unreadable(text: &str, process: &Process) -> Option<crate::robot::Fault> {
    let what =
        format!("it returned {}; expected a cell, or a row and a column, counted from 0", quoted(text));
    Reply::failed(Cause::UnreadableReply, &what, &process.errors()).fault
}
