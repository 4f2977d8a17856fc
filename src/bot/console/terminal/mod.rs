//! Running a console program.

mod contract;
mod screen;

pub(in crate::bot) use contract::{Draws, End, Exchange, Nature, Patience, Session, Terminal};
