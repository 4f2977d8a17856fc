//! Telling a crash from an exit.

use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;
use std::sync::LazyLock;

use regex_lite::Regex;

use crate::driver::app::text::terminal::End;
use crate::lang::pattern;
use crate::text::excerpt;

const SHOWN_COLUMNS: usize = 200;

/// How a program ended that printed `output` last.
pub(super) fn ending(status: ExitStatus, output: &str) -> End {
    let lines: Vec<&str> = output.lines().map(str::trim).filter(|line| !line.is_empty()).collect();
    let trace = [java, python, script, node, other]
        .iter()
        .find_map(|read| read(&lines))
        .filter(|_| !status.success());
    let trace = trace
        .map(|lines| lines.iter().map(|line| excerpt(line, SHOWN_COLUMNS)).collect::<Vec<_>>().join("\n"));
    match (trace, status.signal()) {
        (Some(trace), _) => End::Crashed(trace),
        (None, Some(signal)) => End::Crashed(match signal_hook::low_level::signal_name(signal) {
            Some("SIGSEGV") => "a segmentation fault (SIGSEGV)".to_owned(),
            Some("SIGFPE") => "a division by zero (SIGFPE)".to_owned(),
            Some(name) => format!("it was ended by {name}"),
            None => format!("it was ended by signal {signal}"),
        }),
        (None, None) => End::Exited,
    }
}

/// The exception, and the first place in the game's own code.
fn java<'a>(lines: &[&'a str]) -> Option<Vec<&'a str>> {
    let start = lines.iter().rposition(|line| line.contains("Exception in thread \""))?;
    let exception = lines[start].rsplit_once("Exception in thread \"")?.1.split_once("\" ")?.1;
    let is_own = |line: &&str| {
        line.starts_with("at ") && !line.starts_with("at java.") && !line.starts_with("at jdk.")
    };
    Some([exception].into_iter().chain(lines[start..].iter().copied().find(is_own)).collect())
}

fn python<'a>(lines: &[&'a str]) -> Option<Vec<&'a str>> {
    let start = lines.iter().rposition(|line| line.ends_with("Traceback (most recent call last):"))?;
    let place = lines[start..].iter().copied().rfind(|line| line.starts_with("File \""));
    Some(lines.last().copied().into_iter().chain(place).collect())
}

/// A line that names an error, and is followed by places. .NET prints the same.
fn node<'a>(lines: &[&'a str]) -> Option<Vec<&'a str>> {
    let is_place = |line: &str| line.starts_with("at ");
    let names_an_error =
        |line: &str| !is_place(line) && (line.contains("Error") || line.contains("Exception"));
    let last_place = lines.iter().rposition(|line| is_place(line)).unwrap_or(0);
    let Some(start) = lines[..last_place].iter().rposition(|line| names_an_error(line)) else {
        // What was thrown has no trace.
        let end = lines.iter().rposition(|line| line.starts_with("Node.js v"))?;
        return Some(lines[end.saturating_sub(2)..end].to_vec());
    };
    let place = lines[start..].iter().copied().find(|line| is_place(line) && !line.contains("node:"));
    Some([lines[start]].into_iter().chain(place).collect())
}

/// Ruby, Perl, PHP and Lua: the last line that names a place in a script, but for its callers.
fn script<'a>(lines: &[&'a str]) -> Option<Vec<&'a str>> {
    static PLACE: LazyLock<Regex> = LazyLock::new(|| {
        pattern(r":\d+:in [`']| at \S.* line \d+[.,]|(Fatal|Parse) error: |lua[\w.]*: .*:\d+: ")
    });
    Some(vec![lines.iter().copied().rfind(|line| PLACE.is_match(line) && !is_a_caller(line))?])
}

fn is_a_caller(line: &str) -> bool {
    line.starts_with("from ") || line.starts_with("BEGIN failed") || line.starts_with("Compilation failed")
}

/// C++, a failed assertion, Rust and Go: a telling line, and the next.
fn other<'a>(lines: &[&'a str]) -> Option<Vec<&'a str>> {
    const SIGNS: [&str; 6] =
        ["terminate called", "terminating due to", "Assertion `", "stack smashing", "panicked at", "panic: "];
    let start = lines.iter().rposition(|line| SIGNS.iter().any(|sign| line.contains(sign)))?;
    Some(lines[start..].iter().copied().take(2).collect())
}
