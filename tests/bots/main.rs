//! Runs each row of `tests/bots/*/cases.toml` as a test of its own. `README.md` describes the rows.

mod case;
#[expect(dead_code, reason = "the tests in `cli` use the rest")]
#[path = "../cli/harness.rs"]
mod harness;

use std::collections::BTreeMap;
use std::process::ExitCode;
use std::time::Instant;
use std::{fs, panic};

use libtest_mimic::{Arguments, Trial};

use crate::case::Case;
use crate::harness::project;

fn main() -> ExitCode {
    let entries = fs::read_dir(project("tests/bots")).unwrap().map(Result::unwrap);
    let folders = entries.filter(|entry| entry.path().join("cases.toml").is_file());
    let mut kinds = Vec::from_iter(folders.map(|kind| kind.file_name().into_string().unwrap()));
    kinds.sort();
    let arguments = Arguments::from_args();
    if arguments.bench {
        time(&kinds, arguments.filter.as_deref().unwrap_or_default());
        return ExitCode::SUCCESS;
    }
    // The runner prints each failure under its test's name, so the default hook would print it twice.
    panic::set_hook(Box::new(|_| {}));
    libtest_mimic::run(&arguments, kinds.iter().flat_map(|kind| trials_of(kind)).collect()).exit_code()
}

fn cases_of(kind: &str) -> BTreeMap<String, Case> {
    let table = project(&format!("tests/bots/{kind}/cases.toml"));
    toml::from_str(&fs::read_to_string(&table).unwrap())
        .unwrap_or_else(|error| panic!("{}: {error}", table.display()))
}

/// Checks the timed rows one by one, and prints how long each takes beside the first.
fn time(kinds: &[String], filter: &str) {
    let mut first = None;
    for kind in kinds {
        for case in cases_of(kind).values() {
            let Some(name) = case.timed.as_ref().filter(|name| name.contains(filter)) else { continue };
            let since = Instant::now();
            case.variants()[0].check(kind);
            let seconds = since.elapsed().as_secs_f64();
            println!("{seconds:6.1} s {:5.1} times  {name}", seconds / *first.get_or_insert(seconds));
        }
    }
}

fn trials_of(kind: &str) -> Vec<Trial> {
    let mut trials = Vec::new();
    for (sentence, case) in cases_of(kind) {
        let variants = case.variants();
        let is_alone = variants.len() == 1;
        for (number, variant) in (1..).zip(variants) {
            let suffix = if is_alone { String::new() } else { format!(" #{number:02}") };
            let (name, kind) = (format!("{kind}::{sentence}{suffix}"), kind.to_owned());
            let trial = Trial::test(name, move || {
                variant.check(&kind);
                Ok(())
            });
            trials.push(trial.with_kind(case.needs.join(", ")).with_ignored_flag(case.is_ignored()));
        }
    }
    trials
}
