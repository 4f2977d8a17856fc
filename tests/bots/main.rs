//! Runs each row of `tests/bots/*/cases.toml` as a test of its own. `README.md` describes the rows.

mod case;
#[expect(dead_code, reason = "the tests in `cli` use the rest")]
#[path = "../cli/harness.rs"]
mod harness;

use std::collections::BTreeMap;
use std::process::ExitCode;
use std::{fs, panic};

use libtest_mimic::{Arguments, Trial};

use crate::case::Case;
use crate::harness::project;

fn main() -> ExitCode {
    let entries = fs::read_dir(project("tests/bots")).unwrap().map(Result::unwrap);
    let folders = entries.filter(|entry| entry.path().join("cases.toml").is_file());
    let mut trials = Vec::from_iter(folders.flat_map(|kind| trials_of(kind.file_name().to_str().unwrap())));
    trials.sort_by(|one, other| one.name().cmp(other.name()));
    // The runner prints each failure under its test's name, so the default hook would print it twice.
    panic::set_hook(Box::new(|_| {}));
    libtest_mimic::run(&Arguments::from_args(), trials).exit_code()
}

fn trials_of(kind: &str) -> Vec<Trial> {
    let table = project(&format!("tests/bots/{kind}/cases.toml"));
    let cases: BTreeMap<String, Case> = toml::from_str(&fs::read_to_string(&table).unwrap())
        .unwrap_or_else(|error| panic!("{}: {error}", table.display()));
    let mut trials = Vec::new();
    for (sentence, case) in cases {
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
