//! Confining a process on Linux, with no privileges.
//!
//! Landlock holds it to the files that it may reach, and seccomp keeps it from the calls that Landlock does
//! not cover. Neither says what it refused. So the filter also passes calls to a supervisor, which tells the
//! check what the bot wanted in vain.

mod calls;
mod family;
mod filter;
mod reach;
mod request;
mod supervisor;

use std::io;
use std::os::fd::OwnedFd;
use std::path::Path;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, OnceLock};
use std::thread;

use landlock::{RulesetCreated, RulesetStatus};
use rustix::process::{DumpableBehavior, set_dumpable_behavior};
use rustix::thread::{CapabilitySet, CapabilitySets};

use super::launch::{Grants, Network};
use super::monitor::Sandbox;
use super::original::Original;
use reach::Reach;
use supervisor::Supervisor;

pub(super) use calls::supervises;
pub(super) use family::{Family, half_the_memory};

/// Why this system cannot confine a bot, if it cannot.
pub(crate) fn why_unconfinable() -> Option<&'static str> {
    static REASON: OnceLock<Option<&str>> = OnceLock::new();
    let try_it = || {
        let reach = Reach::new(&Original::default(), &Grants::default(), Path::new("/dev/null"), &[]);
        if reach.ruleset(None).and_then(enter).is_err() {
            return Some("its kernel has no Landlock, which came with Linux 5.13");
        }
        filter::install(false).is_err().then_some("its kernel lets us install no seccomp listener")
    };
    *REASON.get_or_init(|| thread::spawn(try_it).join().ok()?)
}

/// Keeps unconfined bots, unless they run as root, from our memory and our open files, such as standard output.
/// No bot can be confined after it, since the supervisor could not read the calls that start one.
pub(crate) fn seal() -> io::Result<()> {
    Ok(set_dumpable_behavior(DumpableBehavior::NotDumpable)?)
}

/// The confinement of one workspace.
pub(super) struct Confinement {
    supervisor: Arc<Supervisor>,
    /// A browser reads and fails to read a great deal, none of which is the bot's doing.
    is_a_browser: bool,
}

impl Confinement {
    pub(super) fn new(sandbox: &Sandbox, original: &Original, grants: &Grants, workspace: &Path) -> Self {
        let reach = Reach::new(original, grants, workspace, &sandbox.policy().fence.barred);
        let is_a_browser = grants.network != Network::None;

        let supervisor = Supervisor::new(reach, Some(sandbox.clone()).filter(|_| !is_a_browser));
        Self { supervisor: Arc::new(supervisor), is_a_browser }
    }

    /// Calls `start` on a thread that has confined itself, and so hands that on to the process that it starts.
    /// That may also open its own `terminal`.
    pub(super) fn spawn<T: Send>(
        &self,
        terminal: Option<&Path>,
        start: impl FnOnce() -> io::Result<T> + Send,
    ) -> io::Result<T> {
        let (ruleset, supervisor) = (self.supervisor.reach.ruleset(terminal)?, Arc::clone(&self.supervisor));
        let (sender, listener) = std::sync::mpsc::channel::<OwnedFd>();
        thread::Builder::new().spawn(move || listener.recv().map(|listener| supervisor.serve(&listener)))?;

        let confined = || {
            enter(ruleset)?;
            sender.send(filter::install(self.is_a_browser)?).map_err(io::Error::other)?;
            start()
        };
        thread::scope(|scope| scope.spawn(confined).join())
            .unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    }

    /// Whether anything in the workspace may have changed since the last taking.
    pub(super) fn take_changes(&self) -> bool {
        self.supervisor.has_written.swap(false, Relaxed) || self.is_a_browser
    }
}

/// Restricts this thread, and takes from root the powers with which it could get out.
fn enter(ruleset: RulesetCreated) -> io::Result<()> {
    let status = ruleset.restrict_self().map_err(io::Error::other)?;
    if status.ruleset == RulesetStatus::NotEnforced {
        return Err(io::ErrorKind::Unsupported.into());
    }
    // Root may have been asked to check files that only their owner can read.
    let kept = rustix::thread::capabilities(None)?.permitted & CapabilitySet::DAC_READ_SEARCH;
    let sets = CapabilitySets { effective: kept, permitted: kept, inheritable: CapabilitySet::empty() };
    Ok(rustix::thread::set_capabilities(None, sets)?)
}
