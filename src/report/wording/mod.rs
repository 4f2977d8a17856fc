//! The sentences that the terminal and the page share.

mod figures;
mod games;
mod mistakes;
mod revisions;
mod verdicts;

pub(super) use figures::*;
pub(super) use games::*;
pub(super) use mistakes::*;
pub(super) use revisions::*;
pub(super) use verdicts::*;
