//! Running a console program: under its language's agent, or as it is on a pseudo-terminal.

mod agent;
mod contract;
mod pty;
mod screen;

use crate::driver::app::End;
pub(in crate::driver) use agent::under_an_agent;
pub(crate) use contract::{Exchange, Nature, Patience, Session, Terminal};
pub(in crate::driver) use pty::on_a_terminal;
