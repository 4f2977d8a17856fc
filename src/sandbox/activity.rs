//! What a program's threads are doing, as Linux shows it in `/proc`.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::Read;
use std::os::unix::fs::FileExt;
use std::path::{Path, PathBuf};
use std::time::Duration;

/// A timer that is set for longer is a runtime's housekeeping, or the user's time to answer.
const LONGEST_PAUSE_MS: i32 = 5000;

/// How the names of a Java machine's own threads begin.
const JAVA_THREADS: [&str; 14] = [
    "VM ",
    "C1 ",
    "C2 ",
    "GC ",
    "G1 ",
    "Reference Handl",
    "Finalizer",
    "Signal Dispatch",
    "Service Thread",
    "Monitor Deflati",
    "Sweeper thread",
    "Notification Th",
    "Common-Cleaner",
    "process reaper",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Activity {
    Working,
    /// It does not read the terminal, and uses no processor.
    Sleeping,
    /// It reads the terminal, and nothing else can wake it.
    Reading,
    /// It reads the terminal, but a timer is set.
    Restless,
    /// The system does not say.
    Unseen,
}

enum Call {
    Read,
    Poll,
    /// Its time-out is behind a pointer.
    Ppoll,
    Select,
    Epoll,
    Sleep,
    Futex,
    Other,
}

impl Call {
    fn numbered(number: u64) -> Option<Self> {
        Some(match (std::env::consts::ARCH, number) {
            ("x86_64", 0 | 19) | ("aarch64", 63 | 65) => Self::Read,
            ("x86_64", 7) => Self::Poll,
            ("x86_64", 271) | ("aarch64", 73) => Self::Ppoll,
            ("x86_64", 23 | 270) | ("aarch64", 72) => Self::Select,
            ("x86_64", 232 | 281) | ("aarch64", 22) => Self::Epoll,
            ("x86_64", 35 | 230) | ("aarch64", 101 | 115) => Self::Sleep,
            ("x86_64", 202) | ("aarch64", 98) => Self::Futex,
            ("x86_64" | "aarch64", _) => Self::Other,
            _ => return None,
        })
    }
}

/// Watches a process and its descendants.
pub(super) struct Watch {
    process: u32,
    terminal: PathBuf,
    java_threads: BTreeSet<PathBuf>,
}

impl Watch {
    pub(super) fn new(process: u32, terminal: &Path) -> Self {
        Self { process, terminal: terminal.to_owned(), java_threads: BTreeSet::new() }
    }

    pub(super) fn activity(&mut self) -> Activity {
        if is_running(Path::new(&format!("/proc/{}", self.process))) {
            return Activity::Working;
        }
        let threads = self.threads();
        match self.survey(&threads) {
            // One thread may have woken another that had been looked at already.
            Activity::Reading if threads.len() > 1 && self.threads() != threads => Activity::Working,
            // A Java game's own thread may be held up by the collector. The first two only launch and read.
            Activity::Reading
                if threads.len() > 2 && self.java_threads.iter().any(|thread| is_running(thread)) =>
            {
                Activity::Working
            }
            Activity::Reading if threads.len() > 1 => self.survey(&threads),
            activity => activity,
        }
    }

    /// The processor time of the threads that are alive.
    pub(super) fn time_used(&mut self) -> Option<Duration> {
        let used = |thread: &PathBuf| read(&thread.join("schedstat"))?.split(' ').next()?.parse::<u64>().ok();
        self.threads().iter().filter_map(used).reduce(|sum, more| sum + more).map(Duration::from_nanos)
    }

    /// The folder of each thread, but for those of a Java machine itself.
    fn threads(&mut self) -> Vec<PathBuf> {
        let (mut processes, mut threads) = (vec![self.process.to_string()], Vec::new());
        while let Some(process) = processes.pop() {
            let own = fs::read_dir(format!("/proc/{process}/task")).into_iter().flatten().flatten();
            let own: Vec<PathBuf> = own.map(|thread| thread.path()).collect();
            for thread in &own {
                if own.len() == 1 || !self.is_java_thread(thread) {
                    let children = read(&thread.join("children")).unwrap_or_default();
                    processes.extend(children.split_whitespace().map(str::to_owned));
                    threads.push(thread.clone());
                }
            }
        }
        threads
    }

    fn is_java_thread(&mut self, thread: &Path) -> bool {
        let is_named_so = |name: String| JAVA_THREADS.iter().any(|start| name.starts_with(start));
        self.java_threads.contains(thread)
            || read(&thread.join("comm")).is_some_and(is_named_so)
                && self.java_threads.insert(thread.to_owned())
    }

    fn survey(&self, threads: &[PathBuf]) -> Activity {
        let (mut reads, mut has_timer, mut is_unseen) = (false, false, threads.is_empty());
        for thread in threads {
            let call = read(&thread.join("syscall"));
            if call.as_ref().is_some_and(|call| {
                call.starts_with("running")
                    || is_supervised(call)
                    || call.starts_with('-') && !has_ended(thread)
            }) {
                return Activity::Working;
            }
            match call.and_then(|call| self.blocked(thread, &call)) {
                Some((on_terminal, is_timed)) => {
                    (reads, has_timer) = (reads || on_terminal, has_timer || is_timed)
                }
                None => is_unseen |= !has_ended(thread),
            }
        }
        match (reads, has_timer) {
            _ if is_unseen => Activity::Unseen,
            (true, false) => Activity::Reading,
            (true, true) => Activity::Restless,
            (false, _) => Activity::Sleeping,
        }
    }

    /// Whether the system call that a thread is in waits for the terminal, and whether it has a time-out.
    fn blocked(&self, thread: &Path, call: &str) -> Option<(bool, bool)> {
        let mut words = call.split(' ');
        let call = Call::numbered(words.next()?.parse().ok()?)?;
        let arguments: Vec<u64> =
            words.filter_map(|word| u64::from_str_radix(word.get(2..)?, 16).ok()).collect();
        let &[first, second, third, fourth, fifth, ..] = &arguments[..] else { return None };
        let is_terminal = |file: u64| {
            fs::read_link(thread.join(format!("fd/{file}")))
                .is_ok_and(|to| to == self.terminal || to == Path::new("/dev/tty"))
        };
        let is_soon = |milliseconds: u64| (0..=LONGEST_PAUSE_MS).contains(&(milliseconds as i32));
        let polls = || {
            (0..second.min(16))
                .filter_map(|index| word_at(thread, first + 8 * index))
                .any(|file| is_terminal(file.into()))
        };
        Some(match call {
            Call::Read => (is_terminal(first), false),
            Call::Poll => (polls(), is_soon(third)),
            Call::Ppoll => (polls(), third != 0),
            Call::Select => {
                let set = word_at(thread, second).unwrap_or(0);
                ((0..first.min(32)).any(|file| set >> file & 1 == 1 && is_terminal(file)), fifth != 0)
            }
            Call::Epoll => {
                let watched = fs::read_to_string(thread.join(format!("fdinfo/{first}"))).ok()?;
                let mut files = watched
                    .lines()
                    .filter_map(|line| line.strip_prefix("tfd:")?.split_whitespace().next()?.parse().ok());
                (files.any(is_terminal), is_soon(fourth))
            }
            Call::Sleep => (false, true),
            // Java sleeps so. In other runtimes it is how a pool of threads idles.
            Call::Futex => (false, fourth != 0 && !self.java_threads.is_empty()),
            Call::Other => (false, false),
        })
    }
}

/// A thread in such a call waits for our supervisor, which is no rest.
fn is_supervised(call: &str) -> bool {
    call.split(' ').next().and_then(|number| number.parse().ok()).is_some_and(super::system::supervises)
}

fn is_running(thread: &Path) -> bool {
    read(&thread.join("syscall")).is_some_and(|call| call.starts_with("running"))
}

fn has_ended(thread: &Path) -> bool {
    read(&thread.join("stat")).is_none_or(|stat| stat.contains(") Z ") || stat.contains(") X "))
}

fn word_at(thread: &Path, address: u64) -> Option<u32> {
    let mut word = [0; 4];
    File::open(thread.join("mem")).ok()?.read_exact_at(&mut word, address).ok()?;
    Some(u32::from_ne_bytes(word))
}

/// A short file, in one system call.
fn read(path: &Path) -> Option<String> {
    let mut bytes = [0; 512];
    let length = File::open(path).ok()?.read(&mut bytes).ok()?;
    Some(String::from_utf8_lossy(&bytes[..length]).into_owned())
}
