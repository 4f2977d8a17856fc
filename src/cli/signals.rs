//! Being interrupted.

use anyhow::Result;
use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};
use signal_hook::iterator::Signals;

use super::{Status, folder};
use crate::sandbox;

/// From now on, a request to stop kills the bots and leaves no report half written.
pub(super) fn stop_cleanly() -> Result<()> {
    let heeded = [SIGINT, SIGTERM].into_iter().chain(is_known_to_be_heeded(SIGHUP).then_some(SIGHUP));
    let mut signals = Signals::new(heeded)?;
    std::thread::spawn(move || {
        if signals.forever().next().is_some() {
            stop()
        }
    });
    Ok(())
}

fn stop() -> ! {
    let _no_report_is_half_written = folder::hold_writes();
    sandbox::kill_all_and_exit(Status::Interrupted as i32)
}

/// Under `nohup` a hang-up is ignored, and must stay so. Where the system does not say, the
/// signal is left alone, and the guard clears up.
fn is_known_to_be_heeded(signal: i32) -> bool {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let ignored =
        status.lines().find_map(|line| u64::from_str_radix(line.strip_prefix("SigIgn:")?.trim(), 16).ok());
    ignored.is_some_and(|ignored| ignored >> (signal - 1) & 1 == 0)
}
