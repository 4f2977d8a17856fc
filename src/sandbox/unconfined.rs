//! A system that has no way to confine a process, and does not show what it uses.

use std::io;
use std::path::Path;

use super::deadline::ThreadTimes;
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

pub(super) struct Family;

impl Family {
    pub(super) fn of(_head: u32) -> Self {
        Self
    }

    pub(super) fn with_orphans(heads: &[u32]) -> Vec<Self> {
        heads.iter().map(|_| Self).collect()
    }

    pub(super) fn len(&self) -> usize {
        0
    }

    pub(super) fn resident_bytes(&self) -> u64 {
        0
    }

    pub(super) fn bytes(&self) -> u64 {
        0
    }

    pub(super) fn threads(&self) -> Vec<(i32, ThreadTimes)> {
        Vec::new()
    }
}

pub(super) fn half_the_memory() -> u64 {
    u64::MAX
}
