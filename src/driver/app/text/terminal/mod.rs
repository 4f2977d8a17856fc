//! Running a console program.

mod contract;
pub(crate) mod native;
pub(crate) mod python;
mod screen;

pub(crate) use contract::{Draws, End, Exchange, Nature, Patience, Session, Terminal};
