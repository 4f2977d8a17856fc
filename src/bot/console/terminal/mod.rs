//! Running a console program.

mod contract;
pub(in crate::bot) mod native;
mod screen;

pub(in crate::bot) use contract::{Draws, End, Exchange, Nature, Patience, Session, Terminal};
