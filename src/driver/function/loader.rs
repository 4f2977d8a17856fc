//! A running loader, and the messages that pass between it and us.
//!
//! The loader gets its configuration as an argument, and each request as a line, both in JSON.
//! It answers with [`Message`]s.
//!
//! It keeps a stack of *moments*, of which the first is the freshly loaded file. A request names
//! the moment in which to call the bot, and drops those above it. If the last call changes the
//! bot's state, that state becomes the next moment. A request that is `afresh` gets a new copy of
//! the first moment, even if no change was seen.

use std::time::{Duration, Instant};

use serde::Deserialize;
use serde_json::Value;

use crate::driver::settings::Wait;
use crate::explore::DriverError;
use crate::lang::agent::{Interpreter, WireDice, next_message};
use crate::sandbox::{Process, Silence};
use crate::text::{printable, printable_lines, suggestion};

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
    /// One call has returned, and more are to come.
    Busy(()),
    Reply(Reply),
}

/// What the loader saw while it ran the file's top level.
#[derive(Clone, Deserialize)]
pub(crate) struct Loading {
    interpreter: String,
    pub(crate) chance: Option<String>,
    /// The parts of the top level that could not run, and why.
    pub(crate) skipped: Vec<String>,
    /// A digest of all that the bot could remember, unless that cannot be seen.
    pub(crate) state: Option<String>,
    pub(crate) returns_to: Returns,
}

/// The earlier moments that a request may name.
#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Returns {
    Any,
    Start,
    None,
}

/// What came of up to `most` calls, which go on for as long as they leave the state unchanged.
#[derive(Deserialize)]
pub(crate) struct Reply {
    pub(crate) branches: Vec<Called>,
    pub(crate) next: Option<WireDice>,
    pub(crate) calls: u32,
    pub(crate) drew: bool,
    pub(crate) chance: Option<String>,
    /// Whether the choice could hang on the order of a set, which differs between processes.
    pub(crate) hash_order: bool,
    pub(crate) seconds: f64,
}

/// The calls that had one value and left one state.
#[derive(Deserialize)]
pub(crate) struct Called {
    #[serde(default)]
    pub(crate) value: Value,
    /// The value, as the bot's own language prints it.
    #[serde(default)]
    pub(crate) text: Option<String>,
    pub(crate) crash: Option<String>,
    pub(crate) state: Option<String>,
    pub(crate) dice: WireDice,
    /// A numerator and a denominator.
    pub(crate) weight: (u64, u64),
}

/// A running interpreter, with the file loaded.
pub(crate) struct Loader {
    pub(crate) process: Process,
    pub(crate) loading: Loading,
}

impl Loader {
    /// `None` if `deadline` comes first.
    pub(crate) fn start(
        interpreter: &Interpreter,
        config: &Value,
        hash_seed: u32,
        timeout: Duration,
        deadline: Option<Instant>,
    ) -> Result<Option<Self>, DriverError> {
        let mut process = interpreter.spawn(config, hash_seed)?;
        let wait = Wait::new(timeout + LOADING_TIME, deadline);
        let trouble = match receive(&mut process, wait)? {
            Ok(Message::Loaded(mut loading)) => {
                interpreter.is_at(&loading.interpreter);
                loading.skipped.iter_mut().for_each(|part| *part = printable(part));
                return Ok(Some(Self { process, loading }));
            }
            Err(Silence::TimedOut) if wait.is_cut_short => return Ok(None),
            Err(Silence::TimedOut) => format!(
                "it was still loading after {} s; raise --timeout, or keep its main loop from starting on import",
                wait.timeout.as_secs_f64()
            ),
            Err(Silence::Exited(status)) => format!("the interpreter ended ({status}) while loading it"),
            Ok(_) => "the loader answered out of turn".to_owned(),
        };
        Err(DriverError(format!("{trouble}\n{}", process.errors())))
    }

    /// The reply to `request`, or why none came and the wait for it. Each call gets a wait of its own.
    pub(crate) fn ask(
        &mut self,
        request: &Value,
        wait: impl Fn() -> Wait,
    ) -> Result<Result<Reply, (Silence, Wait)>, DriverError> {
        self.process.forget_errors();
        self.process.send(&format!("{request}\n"));
        loop {
            let wait = wait();
            match receive(&mut self.process, wait)? {
                Ok(Message::Reply(reply)) => return Ok(Ok(reply)),
                Ok(_) => {}
                Err(silence) => return Ok(Err((silence, wait))),
            }
        }
    }
}

/// The next message, unless it is one that ends the run.
fn receive(process: &mut Process, wait: Wait) -> Result<Result<Message, Silence>, DriverError> {
    match next_message(process, wait.until)? {
        Ok(Message::Fatal(cause)) => Err(DriverError(printable_lines(&cause))),
        Ok(Message::Unknown { name, functions }) => Err(DriverError(unknown(&name, &functions))),
        other => Ok(other),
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
