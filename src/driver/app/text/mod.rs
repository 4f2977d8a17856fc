//! Console games, learnt by experiment.

mod answers;
mod commands;
mod experiment;
mod game;
mod hypotheses;
mod learn;
mod lines;
mod offers;
mod play;
mod probe;
mod questions;
mod reader;
mod syntax;
mod terminal;

pub(in crate::driver) use learn::learn;
pub(super) use offers::answers_to;
pub(super) use terminal::{Exchange, Patience, Session, Terminal};
pub(in crate::driver) use terminal::{on_a_terminal, under_an_agent};
