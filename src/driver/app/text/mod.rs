//! Console games, learnt by experiment.

mod answers;
mod commands;
mod dialect;
mod hypotheses;
mod learn;
mod offers;
mod play;
mod probe;
mod questions;
mod reader;
mod syntax;
mod terminal;

pub(crate) use learn::{Unlearnt, learn};
pub(crate) use terminal::native::{self, Launch};
pub(crate) use terminal::python;
