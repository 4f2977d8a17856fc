//! The register of live children. Each leads a group of its own, which is killed as one.

use std::collections::BTreeMap;
use std::io;
use std::path::PathBuf;
use std::process::{ChildStderr, ChildStdin, ChildStdout, Command, ExitStatus};
use std::sync::{Mutex, MutexGuard, PoisonError};

use process_wrap::std::{ChildWrapper, CommandWrap};
use tempfile::TempDir;

use super::guard::Guard;

struct Register {
    children: BTreeMap<u32, Box<dyn ChildWrapper>>,
    guard: Option<Guard>,
}

static REGISTER: Mutex<Register> = Mutex::new(Register { children: BTreeMap::new(), guard: None });

fn register() -> MutexGuard<'static, Register> {
    REGISTER.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Register {
    fn guard(&mut self) -> io::Result<&mut Guard> {
        let guard = self.guard.take().map_or_else(Guard::start, Ok)?;
        Ok(self.guard.insert(guard))
    }
}

/// For a signal handler. The lock is kept, so no new child can start, and no thread
/// can go on to report a killed bot as a crash.
pub(crate) fn kill_all_and_exit(status: i32) -> ! {
    let mut register = register();
    register.children.values_mut().for_each(|child| drop(child.start_kill()));
    register.guard = None;
    std::process::exit(status)
}

/// Ends whatever the bots left running, and removes their scratch folders.
pub(crate) fn clean_up() {
    register().guard = None;
}

/// A new, empty folder, which is removed even if we are killed.
pub(crate) fn scratch_folder() -> io::Result<TempDir> {
    let parent: PathBuf = register().guard()?.folder().to_owned();
    tempfile::Builder::new().prefix("").tempdir_in(parent)
}

/// The ends of whichever pipes a command asked for.
pub(crate) type Pipes = (Option<ChildStdin>, Option<ChildStdout>, Option<ChildStderr>);

/// Dropping it kills the process and all that it started.
pub(crate) struct Child {
    id: u32,
}

impl Child {
    pub(crate) fn spawn(mut command: Command) -> io::Result<(Self, Pipes)> {
        let mut register = register();
        register.guard()?.mark(&mut command);
        let mut command = CommandWrap::from(command);
        #[cfg(unix)]
        command.wrap(process_wrap::std::ProcessSession);
        #[cfg(windows)]
        command.wrap(process_wrap::std::JobObject);

        let mut child = command.spawn()?;
        let (id, pipes) = (child.id(), (child.stdin().take(), child.stdout().take(), child.stderr().take()));
        register.children.insert(id, child);
        register.guard()?.watch(id);
        Ok((Self { id }, pipes))
    }

    /// Also that of its group.
    pub(crate) fn id(&self) -> u32 {
        self.id
    }

    /// On Linux, bounds the files that it writes, and its memory if it is one that reserves only what it uses.
    #[cfg(unix)]
    pub(crate) fn limit(&self, bound_memory: bool) {
        #[cfg(target_os = "linux")]
        {
            use rustix::process::{Pid, Resource, Rlimit, prlimit};

            let memory = bound_memory.then_some((Resource::Data, 2 << 30));
            for (resource, bytes) in
                [(Resource::Fsize, 256 << 20), (Resource::Core, 0)].into_iter().chain(memory)
            {
                let limit = Rlimit { current: Some(bytes), maximum: Some(bytes) };
                let _ = Pid::from_raw(self.id.cast_signed()).map(|id| prlimit(Some(id), resource, limit));
            }
        }
        #[cfg(not(target_os = "linux"))]
        let _ = bound_memory;
    }

    /// If the process has exited, this also kills what it left running.
    pub(crate) fn exit_status(&self) -> Option<ExitStatus> {
        let mut register = register();
        let child = register.children.get_mut(&self.id)?;
        child.try_wait().ok()?.inspect(|_| drop(child.start_kill()))
    }
}

impl Drop for Child {
    fn drop(&mut self) {
        let mut register = register();
        let Some(mut child) = register.children.remove(&self.id) else { return };
        let _ = child.start_kill();
        if let Some(guard) = &mut register.guard {
            guard.forget(self.id);
        }
        drop(register);
        let _ = child.wait();
    }
}
