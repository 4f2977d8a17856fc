//! The register of live children. Each leads a session of its own, which is watched and killed as one.

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};
use std::process::{ChildStderr, ChildStdin, ChildStdout, Command, ExitStatus};
use std::sync::Mutex;
use std::thread;
use std::time::Duration;

use process_wrap::std::{ChildWrapper, CommandWrap};
use rustix::process::Signal;

use super::guard::{Guard, signal_group};
use super::monitor::Sandbox;
use super::system::Family;
use crate::refusal::Refusal;
use crate::sync::lock;

const BETWEEN_INSPECTIONS: Duration = Duration::from_millis(100);

/// Orphans and files are dear to count, so only one inspection in so many does.
const THOROUGH_EVERY: u32 = 10;

struct Register {
    children: BTreeMap<u32, Entry>,
    guard: Option<Guard>,
}

struct Entry {
    child: Box<dyn ChildWrapper>,
    sandbox: Sandbox,
    workspace: PathBuf,
}

static REGISTER: Mutex<Register> = Mutex::new(Register { children: BTreeMap::new(), guard: None });

impl Register {
    fn guard(&mut self) -> io::Result<&mut Guard> {
        let guard = match self.guard.take() {
            Some(guard) => guard,
            None => Guard::start().inspect(|_| drop(thread::spawn(inspect_for_ever)))?,
        };
        Ok(self.guard.insert(guard))
    }
}

impl Entry {
    fn kill(&mut self) {
        signal_group(self.child.id(), Signal::KILL);
    }
}

/// For a signal handler. The lock is kept, so no new child can start, and no thread
/// can go on to report a killed bot as a crash.
pub(crate) fn kill_all_and_exit(status: i32) -> ! {
    let mut register = lock(&REGISTER);
    register.children.values_mut().for_each(Entry::kill);
    register.guard = None;
    std::process::exit(status)
}

/// Ends whatever the bots left running, and removes their scratch folders.
pub(crate) fn clean_up() {
    lock(&REGISTER).guard = None;
}

/// The folder that is removed when we end, even if we are killed.
pub(super) fn scratch_root() -> io::Result<PathBuf> {
    Ok(lock(&REGISTER).guard()?.folder().to_owned())
}

/// For opening a descriptor that is inherited for a moment, which no other bot may get.
pub(super) fn between_spawns<T>(open: impl FnOnce() -> T) -> T {
    let _register = lock(&REGISTER);
    open()
}

fn inspect_for_ever() {
    for round in 1_u32.. {
        thread::sleep(BETWEEN_INSPECTIONS);
        let is_thorough = round % THOROUGH_EVERY == 0;
        let (heads, owners): (Vec<u32>, Vec<(Sandbox, PathBuf)>) = {
            let register = lock(&REGISTER);
            let children = register.children.iter();
            children.map(|(&id, entry)| (id, (entry.sandbox.clone(), entry.workspace.clone()))).unzip()
        };
        let families = if is_thorough && !heads.is_empty() {
            Family::with_orphans(&heads)
        } else {
            heads.iter().map(|&head| Family::of(head)).collect()
        };

        let mut left = Vec::from_iter(owners.iter().zip(&families));
        while let Some(&((sandbox, _), _)) = left.first() {
            let own = left.extract_if(.., |((other, _), _)| other.is(sandbox));
            let (workspaces, families): (Vec<&Path>, Vec<&Family>) =
                own.map(|((_, workspace), family)| (&**workspace, family)).unzip();
            sandbox.inspect(&families, if is_thorough { &workspaces } else { &[] });
        }
        let mut register = lock(&REGISTER);
        register.children.values_mut().filter(|entry| entry.sandbox.check().is_err()).for_each(Entry::kill);
    }
}

pub(super) fn in_a_session(command: Command) -> CommandWrap {
    let mut command = CommandWrap::from(command);
    command.wrap(process_wrap::std::ProcessSession);
    command
}

/// The ends of whichever pipes a command asked for.
pub(super) type Pipes = (Option<ChildStdin>, Option<ChildStdout>, Option<ChildStderr>);

/// Dropping it kills the process and all that it started.
pub(super) struct Child {
    id: u32,
    sandbox: Sandbox,
}

impl Child {
    /// `start` must give the command a session of its own. No other child starts meanwhile.
    pub(super) fn spawn(
        mut command: Command,
        sandbox: &Sandbox,
        workspace: &Path,
        start: impl FnOnce(Command) -> io::Result<Box<dyn ChildWrapper>>,
    ) -> io::Result<(Self, Pipes)> {
        let mut register = lock(&REGISTER);
        register.guard()?.mark(&mut command);
        let mut child = start(command)?;

        let (id, pipes) = (child.id(), (child.stdin().take(), child.stdout().take(), child.stderr().take()));
        register
            .children
            .insert(id, Entry { child, sandbox: sandbox.clone(), workspace: workspace.to_owned() });
        register.guard()?.watch(id);
        Ok((Self { id, sandbox: sandbox.clone() }, pipes))
    }

    /// Also that of its group and its session.
    pub(super) fn id(&self) -> u32 {
        self.id
    }

    /// If the process has exited, this also kills what it left running. An error if we killed it for an excess.
    pub(super) fn exit_status(&self) -> Result<Option<ExitStatus>, Refusal> {
        let mut register = lock(&REGISTER);
        let entry = register.children.get_mut(&self.id);
        let status = entry.and_then(|entry| entry.child.try_wait().ok()?.inspect(|_| entry.kill()));
        self.sandbox.check().map(|()| status)
    }
}

impl Drop for Child {
    fn drop(&mut self) {
        let mut register = lock(&REGISTER);
        let Some(mut entry) = register.children.remove(&self.id) else { return };
        entry.kill();
        if let Some(guard) = &mut register.guard {
            guard.forget(self.id);
        }
        drop(register);
        let _ = entry.child.wait();
    }
}
