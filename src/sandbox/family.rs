//! What a process and all its descendants use, as `/proc` shows it. Elsewhere nothing is seen.

use std::collections::BTreeSet;
use std::fs;
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

/// For so long one list of the machine's processes serves every family.
const CENSUS_LIFE: Duration = Duration::from_millis(80);

/// No system has larger pages, so this gives a bound that is cheap to come by.
const LARGEST_PAGE_BYTES: u64 = 64 * 1024;

pub(super) struct Family {
    head: u32,
    members: Vec<Member>,
    /// How often it was observed, and how often a descendant then wanted a core.
    looks: u32,
    busy_looks: u32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Member {
    id: u32,
    parent: u32,
    session: u32,
    is_runnable: bool,
    ticks: u64,
    resident_pages: u64,
}

impl Family {
    pub(super) fn of(head: u32) -> Self {
        // Should the machine run out of memory between two looks, the kernel is to end these first.
        let _ = fs::write(format!("/proc/{head}/oom_score_adj"), "1000");
        Self { head, members: Vec::new(), looks: 0, busy_looks: 0 }
    }

    pub(super) fn observe(&mut self) {
        let members = descendants(self.head, census());
        let has_run =
            |now: &Member| !self.members.iter().any(|old| (old.id, old.ticks) == (now.id, now.ticks));
        let mut others = members.iter().filter(|member| member.id != self.head);
        self.busy_looks += u32::from(others.any(|member| member.is_runnable || has_run(member)));
        self.looks += u32::from(members.len() > 1);
        self.members = members;
    }

    pub(super) fn len(&self) -> usize {
        self.members.len()
    }

    /// Memory that several members share counts once.
    pub(super) fn uses_more_than(&self, bytes: u64) -> bool {
        let total = |of: &dyn Fn(&Member) -> u64| self.members.iter().map(of).sum::<u64>();
        let resident = |member: &Member| bytes_in(member.id, "status", "VmRSS:").unwrap_or(0);
        let share =
            |member: &Member| bytes_in(member.id, "smaps_rollup", "Pss:").unwrap_or_else(|| resident(member));
        // Each measure is dearer than the one before, and no larger.
        total(&|member| member.resident_pages * LARGEST_PAGE_BYTES) > bytes
            && total(&resident) > bytes
            && total(&share) > bytes
    }

    pub(super) fn was_idle(&self) -> bool {
        2 * self.busy_looks < self.looks
    }
}

impl Member {
    /// Reads a line of `/proc/PID/stat`, in which the name may hold anything.
    fn parse(line: &str) -> Option<Self> {
        let fields = Vec::from_iter(line.rsplit_once(") ")?.1.split(' '));
        // As numbered in proc_pid_stat(5).
        let field = |number: usize| fields.get(number - 3).copied();
        Some(Self {
            id: line.split(' ').next()?.parse().ok()?,
            is_runnable: field(3)? == "R",
            parent: field(4)?.parse().ok()?,
            session: field(6)?.parse().ok()?,
            ticks: field(14)?.parse::<u64>().ok()? + field(15)?.parse::<u64>().ok()?,
            resident_pages: field(24)?.parse().ok()?,
        })
    }
}

fn census() -> Vec<Member> {
    static LATEST: Mutex<Option<(Instant, Vec<Member>)>> = Mutex::new(None);
    let read = |entry: fs::DirEntry| {
        entry.file_name().to_str()?.parse::<u32>().ok()?;
        Member::parse(&String::from_utf8_lossy(&fs::read(entry.path().join("stat")).ok()?))
    };
    let take = || Vec::from_iter(fs::read_dir("/proc").into_iter().flatten().flatten().filter_map(read));
    let mut latest = LATEST.lock().unwrap_or_else(PoisonError::into_inner);
    latest.take_if(|(taken, _)| taken.elapsed() > CENSUS_LIFE);
    latest.get_or_insert_with(|| (Instant::now(), take())).1.clone()
}

/// With `head` itself. An orphan is known by its session.
fn descendants(head: u32, mut others: Vec<Member>) -> Vec<Member> {
    let (mut ids, mut members) = (BTreeSet::from([head]), Vec::new());
    loop {
        let belongs =
            |other: &mut Member| [other.id, other.parent, other.session].iter().any(|id| ids.contains(id));
        let generation = Vec::from_iter(others.extract_if(.., belongs));
        if generation.is_empty() {
            return members;
        }
        ids.extend(generation.iter().map(|member| member.id));
        members.extend(generation);
    }
}

fn bytes_in(id: u32, file: &str, key: &str) -> Option<u64> {
    let text = fs::read(format!("/proc/{id}/{file}")).ok()?;
    let text = String::from_utf8_lossy(&text);
    let kilobytes = text.lines().find_map(|line| line.strip_prefix(key)?.strip_suffix("kB"))?;
    Some(1024 * kilobytes.trim().parse::<u64>().ok()?)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_may_look_like_fields() {
        let line = "71 (a) S 1 (b) R 70 71 69 0 -1 4194304 90 0 0 0 12 3 0 0 20 0 1 0 555 9000000 250 0";
        let member =
            Member { id: 71, parent: 70, session: 69, is_runnable: true, ticks: 15, resident_pages: 250 };
        assert_eq!(Member::parse(line), Some(member));
    }

    #[test]
    fn grandchildren_and_orphans_belong_and_strangers_do_not() {
        let member = |(id, parent, session)| Member {
            id,
            parent,
            session,
            is_runnable: false,
            ticks: 0,
            resident_pages: 0,
        };
        let all = [(3, 20, 20), (4, 1, 20), (5, 1, 5), (10, 5, 10), (11, 5, 11), (20, 10, 20)].map(member);
        let ids = BTreeSet::from_iter(descendants(10, all.into()).iter().map(|member| member.id));
        assert_eq!(ids, BTreeSet::from([3, 4, 10, 20]));
    }
}
