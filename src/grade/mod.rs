//! A class: who is in it, what each may see, in which order they are checked, and what is kept for the next run.

mod entry;
mod intake;
mod ledger;
mod privacy;
mod roster;
mod schedule;
mod site;
mod submission;

pub(crate) use ledger::Ledger;
pub(crate) use privacy::Censor;
pub(crate) use roster::{Intake, Roster, Student};
pub(crate) use schedule::{Outcome, Shortage, work_through};
