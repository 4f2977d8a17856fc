//! The only code that starts a process or copies a user's file.
//!
//! A check has one [`Sandbox`] and one [`Deadline`]. It takes an [`Original`] of the user's folder, and
//! makes a [`Workspace`] from that for each copy of the bot. A [`Launch`] in a workspace is confined to it,
//! and cannot outlive us, stall us or fill our memory.

mod activity;
mod archive;
mod batch;
mod child;
mod deadline;
mod fence;
mod guard;
mod launch;
mod monitor;
mod original;
mod output;
mod piped;
mod pty;
mod stopwatch;
mod workspace;

#[cfg_attr(target_os = "linux", path = "linux/mod.rs")]
#[cfg_attr(not(target_os = "linux"), path = "unconfined.rs")]
mod system;

pub(crate) use activity::Activity;
pub(crate) use archive::{gather, is_archive, unpack};
pub(crate) use child::{clean_up, kill_all_and_exit};
pub(crate) use deadline::{Deadline, Wait};
pub(crate) use fence::{Fence, is_common, resolved};
pub(crate) use guard::stand_guard_if_asked;
pub(crate) use launch::{Folder, Grants, Launch, NO_SHELL, Network, words};
pub(crate) use monitor::{Policy, Sandbox};
pub(crate) use original::{Original, is_packages};
pub(crate) use piped::{Process, Silence};
pub(crate) use pty::Pty;
pub(crate) use stopwatch::Stopwatch;
pub(crate) use system::{seal, why_unconfinable};
pub(crate) use workspace::{Blueprint, Workspace, scratch_folder};
