//! A class: who is in it, what each may see, in which order they are checked, and what is kept for the next run.

mod ledger;
mod privacy;
mod roster;
mod schedule;
mod submission;

pub(crate) use ledger::Ledger;
pub(crate) use privacy::Censor;
pub(crate) use roster::{Roster, Student};
pub(crate) use schedule::{Outcome, Shortage, work_through};
