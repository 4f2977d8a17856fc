//! Outside bots: a driver for each kind, and the place that picks one.

mod adapter;
mod calls;
mod console;
mod examine;
mod folder;
mod function;
mod game;
mod hint;
mod line;
mod loaders;
mod once;
mod page;
mod process;
mod program;
mod project;
mod reply;
mod scratch;
mod script;
mod settings;
mod spec;
mod symptoms;

pub(crate) use process::{Ending, Limits, Run, clean_up, kill_all_and_exit, slowdown, stand_guard_if_asked};
pub(crate) use project::Contents;
pub(crate) use settings::Settings;
pub(crate) use spec::Bot;
