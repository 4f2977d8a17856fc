//! Outside programs, questioned into a move table.

mod conclusions;
mod error;
mod examine;
mod function;
mod ledger;
mod loaders;
mod process;
mod program;
mod reply;
mod sampling;
mod session;
mod spec;

pub(crate) use error::BotError;
pub(crate) use process::kill_all_and_exit;
pub(crate) use session::Session;
pub(crate) use spec::{Bot, Settings};
