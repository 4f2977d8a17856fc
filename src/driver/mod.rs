//! Outside bots: a driver for each kind, and the place that picks one.

mod adapter;
mod app;
mod examine;
mod folder;
mod function;
mod hint;
pub(crate) mod protocol;
mod reply;
mod scratch;
mod script;
mod select;
pub(crate) mod settings;
mod symptoms;

pub(crate) use select::Bot;
pub(crate) use settings::Settings;
