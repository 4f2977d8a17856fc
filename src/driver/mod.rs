//! Outside bots: a driver for each kind, and the place that picks one.

mod adapter;
mod agent;
mod app;
mod check;
mod examine;
mod folder;
mod function;
mod hint;
mod program;
mod protocol;
mod reply;
mod select;
mod settings;
mod symptoms;
#[cfg(test)]
mod testing;
mod vetting;
mod ways;

pub(crate) use select::Bot;
pub(crate) use settings::Settings;
