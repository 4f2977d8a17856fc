//! Running a console program: under its language's agent, or as it is on a pseudo-terminal.

mod agent;
mod contract;
#[cfg(unix)]
mod pty;
mod screen;

use crate::driver::app::End;
pub(in crate::driver) use agent::under_an_agent;
pub(super) use contract::{Exchange, Nature, Patience, Session, Terminal};
#[cfg(unix)]
pub(in crate::driver) use pty::on_a_terminal;

#[cfg(not(unix))]
pub(in crate::driver) fn on_a_terminal(
    _: crate::lang::Runnable,
    _: Vec<String>,
) -> Result<std::sync::Arc<dyn Terminal>, crate::refusal::Refusal> {
    Err(crate::refusal::Refusal::NoProgram("this game needs a Unix terminal; on Windows, use WSL".to_owned()))
}
