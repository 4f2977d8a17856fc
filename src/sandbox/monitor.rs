//! The sandbox of one check: its policy, its limits, and what its bot was denied.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::{Arc, Mutex, OnceLock};

use walkdir::WalkDir;

use super::fence::Fence;
use super::system::{Family, half_the_memory};
use crate::refusal::{Excess, Refusal};
use crate::sync::lock;

/// For one copy of a bot, which may also have four for each core.
const MAX_PROCESSES: usize = 128;

/// For one workspace, its copy of the project included.
const MAX_DISK_BYTES: u64 = 1 << 30;

const DENIALS_KEPT: usize = 4;

#[derive(Clone, Debug, Default)]
pub(crate) struct Policy {
    /// Whether bots keep the user's rights and environment. They still run in a copy.
    pub(crate) is_lifted: bool,
    pub(crate) fence: Fence,
    /// For all of a check's processes. Half of the machine's unless it is set.
    pub(crate) memory_bytes: Option<u64>,
}

#[derive(Clone)]
pub(crate) struct Sandbox(Arc<Shared>);

struct Shared {
    policy: Policy,
    denials: Mutex<BTreeSet<String>>,
    excess: OnceLock<Excess>,
}

impl Sandbox {
    pub(crate) fn new(policy: Policy) -> Self {
        Self(Arc::new(Shared { policy, denials: Mutex::default(), excess: OnceLock::new() }))
    }

    pub(crate) fn policy(&self) -> &Policy {
        &self.0.policy
    }

    /// The first few things that the bot has asked for in vain since the last taking, as in `the network`.
    pub(crate) fn take_denials(&self) -> Vec<String> {
        std::mem::take(&mut *lock(&self.0.denials)).into_iter().collect()
    }

    /// With what the bot was denied, if that may be the cause.
    pub(crate) fn explain(&self, refusal: Refusal) -> Refusal {
        let wanted = self.take_denials();
        let has_its_cause = matches!(refusal, Refusal::Excess(_) | Refusal::MissingTool { .. });
        if wanted.is_empty() || has_its_cause {
            refusal
        } else {
            Refusal::Denied { refusal: refusal.into(), wanted }
        }
    }

    pub(crate) fn has_denied(&self) -> bool {
        !lock(&self.0.denials).is_empty()
    }

    #[cfg_attr(not(target_os = "linux"), expect(dead_code))]
    pub(super) fn deny(&self, wanted: String) {
        let mut denials = lock(&self.0.denials);
        if denials.len() < DENIALS_KEPT {
            denials.insert(wanted);
        }
    }

    /// An error once a limit has been passed. All of the check's processes are then being killed.
    pub(super) fn check(&self) -> Result<(), Refusal> {
        self.0.excess.get().map_or(Ok(()), |&excess| Err(Refusal::Excess(excess)))
    }

    pub(super) fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }

    /// Holds all of the check's processes, and some of its workspaces, against the limits.
    pub(super) fn inspect(&self, families: &[&Family], workspaces: &[&Path]) {
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        let (processes, memory) = (MAX_PROCESSES + 4 * cores, self.policy().memory_bytes);
        let memory = memory.unwrap_or_else(half_the_memory);
        let total = |bytes: fn(&Family) -> u64| families.iter().map(|family| bytes(family)).sum::<u64>();

        let excess = if families.iter().any(|family| family.len() > processes) {
            Excess::Processes(processes)
        } else if total(Family::resident_bytes) > memory && total(Family::bytes) > memory {
            Excess::Memory(memory)
        } else if workspaces.iter().any(|folder| bytes_in(folder) > MAX_DISK_BYTES) {
            Excess::Disk(MAX_DISK_BYTES)
        } else {
            return;
        };
        self.0.excess.get_or_init(|| excess);
    }
}

/// A file counts for the blocks that it fills, since a runtime may map one that is vast and empty.
fn bytes_in(folder: &Path) -> u64 {
    let bytes = |about: std::fs::Metadata| 512 * std::os::unix::fs::MetadataExt::blocks(&about);
    WalkDir::new(folder).into_iter().flatten().filter_map(|entry| entry.metadata().ok()).map(bytes).sum()
}
