//! Building a program with the user's own tools, and running it on a pseudo-terminal.

#[cfg(unix)]
mod activity;
#[cfg(unix)]
mod c;
#[cfg(unix)]
mod ending;
#[cfg(unix)]
mod java;
#[cfg(unix)]
mod node;
#[cfg(unix)]
mod pty;
#[cfg(unix)]
mod recipe;
#[cfg(unix)]
mod run;
#[cfg(unix)]
mod session;
#[cfg(unix)]
mod silences;
#[cfg(all(test, unix))]
mod tests;
#[cfg(unix)]
mod tool;
#[cfg(unix)]
mod workspace;

use super::Terminal;
use crate::driver::protocol::program::Program;
use crate::driver::settings::Settings;
use crate::explore::DriverError;
use crate::lang::Project;

/// What the user named.
#[derive(Clone)]
pub(crate) enum Launch {
    Project(Project),
    Command(Program),
}

/// Builds the program, if it needs that.
#[cfg(unix)]
pub(crate) fn open(what: Launch, settings: &Settings) -> Result<Box<dyn Terminal>, DriverError> {
    let is_forced = std::env::var_os("TTT_PORTABLE_WAIT").is_some_and(|value| value == "1");
    Ok(Box::new(session::Native::new(recipe::Recipe::new(what, settings)?, is_forced || !shows_threads())))
}

/// Whether this system says what each thread of a program is doing.
#[cfg(unix)]
fn shows_threads() -> bool {
    ["syscall", "children"].iter().all(|name| std::fs::read(format!("/proc/thread-self/{name}")).is_ok())
}

#[cfg(not(unix))]
pub(crate) fn open(_: Launch, _: &Settings) -> Result<Box<dyn Terminal>, DriverError> {
    Err(DriverError("this game needs a Unix terminal; on Windows, run ttt-analyze under WSL".to_owned()))
}
