//! Child processes that cannot outlive us, stall us or fill our memory.

mod bounded;
mod children;
mod family;
mod guard;
mod output;
mod piped;

pub(crate) use bounded::{Ending, Limits, Run, slowdown};
pub(crate) use children::{Child, scratch_folder};
pub(crate) use children::{clean_up, kill_all_and_exit};
pub(crate) use guard::stand_guard_if_asked;
pub(crate) use piped::{Process, Silence};
