//! A system that has no way to confine a process.

use std::io;
use std::path::Path;

use super::launch::Grants;
use super::monitor::Sandbox;
use super::original::Original;

pub(crate) fn why_unconfinable() -> Option<&'static str> {
    Some("only Linux can confine a bot")
}

/// No `/proc` leads to our open files here.
pub(crate) fn seal() -> io::Result<()> {
    Ok(())
}

pub(super) fn supervises(_call: i64) -> bool {
    false
}

pub(super) enum Confinement {}

impl Confinement {
    pub(super) fn new(_: &Sandbox, _: &Original, _: &Grants, _: &Path) -> Self {
        unreachable!("the policy is lifted on such a system")
    }

    pub(super) fn spawn<T>(&self, _: Option<&Path>, _: impl FnOnce() -> io::Result<T>) -> io::Result<T> {
        match *self {}
    }

    pub(super) fn take_changes(&self) -> bool {
        match *self {}
    }
}
