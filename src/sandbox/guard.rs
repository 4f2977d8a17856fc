//! A second copy of this program that clears up after the first, however that ends.
//!
//! The guard reads `+ID` and `-ID` as process groups come and go. Its input ends when we do,
//! even by SIGKILL. It then kills the groups that are left and removes the scratch folder.

use std::collections::BTreeSet;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::{env, fs};

use rustix::process::{Pid, Resource, Rlimit, Signal, kill_process, kill_process_group, setrlimit};

/// Set in the guard's environment, to the scratch folder.
const GUARD: &str = "TTT_ANALYZE_GUARD";

/// Set to the same in every bot's, which shows up those that have left their group.
const MARK: &str = "TTT_ANALYZE_RUN";

const FOLDER_PREFIX: &str = "ttt-analyze-";

/// Dropping it has the guard clear up, and waits for that.
pub(super) struct Guard {
    process: Child,
    folder: PathBuf,
}

impl Guard {
    pub(super) fn start() -> io::Result<Self> {
        let folder =
            tempfile::Builder::new().prefix(FOLDER_PREFIX).tempdir_in(env::temp_dir().canonicalize()?)?;
        let mut command = Command::new(env::current_exe()?);
        // In unit tests this program is the test harness, which must run no other test.
        #[cfg(test)]
        command.args(["--exact", "sandbox::guard::tests::stands_guard_only_if_asked"]);
        command.env(GUARD, folder.path()).env_remove(MARK);
        command.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
        // A bot that crashes inherits this, and leaves no core.
        setrlimit(Resource::Core, Rlimit { current: Some(0), maximum: Some(0) })?;
        // A signal to our own group must not reach it.
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        Ok(Self { process: command.spawn()?, folder: folder.keep() })
    }

    pub(super) fn folder(&self) -> &Path {
        &self.folder
    }

    pub(super) fn mark(&self, command: &mut Command) {
        command.env(MARK, &self.folder);
    }

    pub(super) fn watch(&mut self, group: u32) {
        self.tell(&format!("+{group}\n"));
    }

    pub(super) fn forget(&mut self, group: u32) {
        self.tell(&format!("-{group}\n"));
    }

    fn tell(&mut self, line: &str) {
        if let Some(input) = &mut self.process.stdin {
            let _ = input.write_all(line.as_bytes());
        }
    }
}

impl Drop for Guard {
    fn drop(&mut self) {
        let _ = self.process.wait();
    }
}

/// Whether this process was started as a guard. If so, its work is done.
pub(crate) fn stand_guard_if_asked() -> bool {
    let is_ours = |folder: &PathBuf| {
        folder.file_name().is_some_and(|name| name.to_string_lossy().starts_with(FOLDER_PREFIX))
    };
    let Some(folder) = env::var_os(GUARD).map(PathBuf::from).filter(is_ours) else { return false };
    let mut groups = BTreeSet::new();
    for change in io::stdin().lines().map_while(Result::ok).filter_map(|line| line.parse::<i32>().ok()) {
        if change > 0 {
            groups.insert(change)
        } else {
            groups.remove(&-change)
        };
    }
    kill_all(&groups, &folder);
    let _ = fs::remove_dir_all(folder);
    true
}

/// A group that has ended is no error.
pub(super) fn signal_group(group: u32, signal: Signal) {
    if let Some(group) = Pid::from_raw(group.cast_signed()) {
        let _ = kill_process_group(group, signal);
    }
}

fn kill_all(groups: &BTreeSet<i32>, folder: &Path) {
    /// A process may start another between being found and being killed.
    const SWEEPS: usize = 50;

    groups.iter().for_each(|group| signal_group(group.cast_unsigned(), Signal::KILL));
    for _ in 0..SWEEPS {
        let strays = marked_processes(folder);
        if strays.is_empty() {
            break;
        }
        for stray in strays.into_iter().filter_map(Pid::from_raw) {
            let _ = kill_process(stray, Signal::KILL);
        }
        std::thread::sleep(std::time::Duration::from_millis(2));
    }
}

/// The processes that carry our mark, on a system with `/proc`.
fn marked_processes(folder: &Path) -> Vec<i32> {
    let mark = [MARK.as_bytes(), b"=", folder.as_os_str().as_encoded_bytes()].concat();
    let marked = |entry: fs::DirEntry| {
        let id = entry.file_name().to_str()?.parse().ok()?;
        let environment = fs::read(entry.path().join("environ")).ok()?;
        environment.split(|&byte| byte == 0).any(|variable| variable == mark).then_some(id)
    };
    fs::read_dir("/proc").into_iter().flatten().flatten().filter_map(marked).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn stands_guard_only_if_asked() {
        assert_eq!(stand_guard_if_asked(), env::var_os(GUARD).is_some());
    }
}
