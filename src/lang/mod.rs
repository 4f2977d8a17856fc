//! What a path holds, and how each language's programs are built and launched.
//!
//! A language is a row of `table/` or a folder with a [`Toolchain`], and a line in `LANGUAGES`.

mod agent;
mod build;
mod c;
mod code;
mod command;
mod contents;
mod executable;
mod files;
mod java;
mod javascript;
mod likelihood;
mod node;
mod notebook;
mod obstacle;
mod project;
mod python;
mod scripts;
mod shim;
mod spelling;
mod table;
#[cfg(test)]
mod tests;
mod tool;
mod toolchain;
mod unpacked;
mod web;
mod windows;

pub(crate) use agent::Grammar;
pub(crate) use code::{pattern, read_source};
pub(crate) use command::UserCommand;
pub(crate) use contents::Contents;
pub(crate) use files::{is_test, listing};
pub(crate) use javascript::{DICE, follow_dice};
pub(crate) use obstacle::steers_a_cursor;
pub(crate) use project::Project;
pub(crate) use scripts::{Manner, importers};
pub(crate) use spelling::entry_named;
pub(crate) use toolchain::{Caveats, Context, Interpreters, Program, Runnable};
pub(crate) use unpacked::Unpacked;
pub(crate) use web::Site;
pub(crate) use windows::Toolkit;
