//! Running a console program.

mod contract;
pub(in crate::bot) mod native;
pub(in crate::bot) mod python;
mod screen;

pub(in crate::bot) use contract::{Draws, End, Exchange, Nature, Patience, Session, Terminal};
