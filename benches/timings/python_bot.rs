//! What a proof costs, beside the bot's own thinking: one call in each position that it reaches.

use std::env;
use std::process::Command;

use anyhow::{Context, ensure};

const NAME: &str = "bots/python-minimax";
const BOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/timings/minimax.py");
const TIMER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/timings/cpu_time.py");

/// Prints the ratio of the two CPU times. It runs once, since each side takes seconds.
pub fn proof_beside_thinking() -> anyhow::Result<()> {
    let arguments = Vec::from_iter(env::args().skip(1));
    let mut filters = arguments.iter().filter(|argument| !argument.starts_with('-')).peekable();
    let is_chosen = filters.peek().is_none() || filters.any(|filter| NAME.contains(filter.as_str()));
    let has_flag = |flag: &str| arguments.iter().any(|argument| argument == flag);
    if !is_chosen || has_flag("--list") {
        return Ok(());
    }
    let python = env::var("TTT_PYTHON").unwrap_or_else(|_| "python3".to_owned());
    if !cfg!(target_os = "linux") || Command::new(&python).arg("--version").output().is_err() {
        println!("{NAME} is skipped: it needs Python on Linux.");
        return Ok(());
    }

    // As a test it must be quick, so a bot that answers at once takes the place of the search.
    let is_measuring = has_flag("--bench") && !has_flag("--test");
    let marks: &[&str] = if is_measuring { &["X", "O"] } else { &[] };
    let (positions, thinking) = timed(&python, &[&[python.as_str(), BOT], marks].concat())?;
    let (robot, verdict) = match is_measuring {
        true => (format!("{BOT}:minimax"), "never loses"),
        false => (format!("{BOT}:min(actions(grid))"), "can lose"),
    };
    let (report, proving) = timed(&python, &[env!("CARGO_BIN_EXE_ttt-analyze"), "--robot", &robot])?;
    for mover in ["first", "second"] {
        ensure!(report.contains(&format!("{verdict} as {mover} mover")), "{NAME} gave:\n{report}");
    }
    if is_measuring {
        let ratio = proving / thinking;
        println!(
            "{NAME}: {proving:.2} s of CPU time to prove, {thinking:.2} s to think in {positions} positions: {ratio:.2} times"
        );
    }
    Ok(())
}

/// What a command printed, and the CPU seconds that it took.
fn timed(python: &str, command: &[&str]) -> anyhow::Result<(String, f64)> {
    let folder = tempfile::tempdir()?;
    let output = Command::new(python).arg(TIMER).args(command).current_dir(&folder).output()?;
    let printed = String::from_utf8(output.stdout)?;
    let failure = || format!("{command:?} failed:\n{}", String::from_utf8_lossy(&output.stderr));
    let (text, seconds) = printed.trim_end().rsplit_once('\n').with_context(failure)?;
    Ok((text.to_owned(), seconds.parse()?))
}
