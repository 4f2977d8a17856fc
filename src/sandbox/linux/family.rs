//! The processes that a child has started, and what they use.

use std::time::Duration;

use procfs::process::Process;
use procfs::{Current, Meminfo, WithCurrentSystemInfo};

use crate::sandbox::deadline::ThreadTimes;

pub(in crate::sandbox) struct Family(Vec<i32>);

impl Family {
    /// The process `head` and its descendants.
    pub(in crate::sandbox) fn of(head: u32) -> Self {
        let (mut members, mut next) = (vec![head.cast_signed()], 0);
        while let Some(&member) = members.get(next) {
            let threads = Process::new(member).and_then(|member| member.tasks()).into_iter().flatten();
            let children = threads.flatten().flat_map(|thread| thread.children().unwrap_or_default());
            members.extend(children.map(u32::cast_signed));
            next += 1;
        }
        Self(members)
    }

    /// The family of each of `heads`, with the orphans that are left in its session. That takes a look
    /// at every process of the machine.
    pub(in crate::sandbox) fn with_orphans(heads: &[u32]) -> Vec<Self> {
        let all = procfs::process::all_processes().into_iter().flatten().flatten();
        let sessions = Vec::from_iter(all.filter_map(|it| Some((it.pid, it.stat().ok()?.session))));
        let family = |head: &u32| {
            let own = sessions.iter().filter(|(_, session)| *session == head.cast_signed());
            Self(own.map(|&(id, _)| id).collect())
        };
        heads.iter().map(family).collect()
    }

    pub(in crate::sandbox) fn len(&self) -> usize {
        self.0.len()
    }

    /// No less than [`Self::bytes`], and much cheaper to find.
    pub(in crate::sandbox) fn resident_bytes(&self) -> u64 {
        self.members().filter_map(|member| Some(member.stat().ok()?.rss_bytes().get())).sum()
    }

    /// Memory that is shared counts once.
    pub(in crate::sandbox) fn bytes(&self) -> u64 {
        let share = |member: Process| {
            let rollup = member.smaps_rollup().ok()?.memory_map_rollup;
            rollup.iter().next()?.extension.map.get("Pss").copied()
        };
        self.members().filter_map(share).sum()
    }

    pub(in crate::sandbox) fn threads(&self) -> Vec<(i32, ThreadTimes)> {
        let threads = self.members().filter_map(|member| member.tasks().ok()).flatten().flatten();
        let timed = threads.filter_map(|thread| {
            let times = thread.schedstat().ok()?;
            let [run, queued] = [times.sum_exec_runtime, times.run_delay].map(Duration::from_nanos);
            Some((thread.tid, ThreadTimes { run, queued }))
        });
        timed.collect()
    }

    fn members(&self) -> impl Iterator<Item = Process> {
        self.0.iter().filter_map(|&id| Process::new(id).ok())
    }
}

pub(in crate::sandbox) fn half_the_memory() -> u64 {
    Meminfo::current().map_or(u64::MAX, |memory| memory.mem_total / 2)
}
