//! Starting the user's own interpreter. The loaders travel as its arguments, so no file is written.

use std::ffi::OsString;
use std::io::ErrorKind;

use super::process::Process;
use super::spec::{Function, Language};
use super::{Bot, BotError, program};

/// Each module comes after those that it imports.
#[rustfmt::skip]
const PYTHON: &[&str] = &[
    "-c", include_str!("python/start.py"),
    "ttt_messages", include_str!("python/ttt_messages.py"),
    "ttt_dice", include_str!("python/ttt_dice.py"),
    "ttt_numpy", include_str!("python/ttt_numpy.py"),
    "ttt_source", include_str!("python/ttt_source.py"),
    "ttt_expression", include_str!("python/ttt_expression.py"),
    "ttt_serve", include_str!("python/ttt_serve.py"),
    "--",
];

const NODE: &[&str] = &["-e", include_str!("node.cjs"), "--"];

pub(super) fn spawn(bot: &Bot, function: &Function, hash_seed: u64) -> Result<Process, BotError> {
    let (setting, usual, loader, advice) = match function.language {
        Language::Python => (
            &bot.settings.python,
            if cfg!(windows) { &["python", "py"][..] } else { &["python3", "python"] },
            PYTHON,
            "install Python, or give its path with --python or TTT_PYTHON",
        ),
        Language::JavaScript => (
            &bot.settings.node,
            &["node", "nodejs"][..],
            NODE,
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
