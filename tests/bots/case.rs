//! One row of a table: what to run, and what must come of it.

use std::collections::BTreeMap;
use std::fs;
use std::ops::Deref;
use std::path::PathBuf;

use serde::Deserialize;
use serde_json::Value;
use walkdir::WalkDir;

use crate::harness::{Folder, Run, turn_at_the_browser};

#[derive(Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Case {
    pub needs: List<String>,
    /// What the benchmark calls it, if it is timed.
    pub timed: Option<String>,
    files: List<String>,
    replace: List<String>,
    by: List<List<String>>,
    args: String,

    exit: List<i32>,
    refuses: Option<String>,
    verdicts: Option<List<String>>,
    tallies: Option<List<String>>,
    odds: Option<List<String>>,
    report: BTreeMap<String, BTreeMap<String, List<String>>>,
    json: BTreeMap<String, Value>,
    says: List<String>,
    remarks: List<String>,
    never_says: List<String>,
    paste_call: bool,
}

impl Case {
    /// Whether it needs more than plain `cargo test` can count on.
    pub fn is_ignored(&self) -> bool {
        self.needs.iter().any(|need| need != "sh")
    }

    /// The case once for each entry of `by`.
    pub fn variants(&self) -> Vec<Self> {
        if self.by.is_empty() {
            return vec![self.clone()];
        }
        self.by.iter().map(|texts| Self { by: List::One(texts.clone()), ..self.clone() }).collect()
    }

    /// Runs one of the variants, and panics at the first thing that is not as expected.
    pub fn check(&self, kind: &str) {
        let folder = Folder::with_bots(kind, &self.files);
        let texts = self.by.first().map_or(&[][..], |texts| texts);
        assert_eq!(self.replace.len(), texts.len(), "`by` needs a text for each in `replace`");
        for (old, new) in self.replace.iter().zip(texts) {
            folder.edit(&format!("{kind}/{}", self.files[0]), old, new);
        }
        let _turn = self.needs.iter().any(|need| need == "browser").then(turn_at_the_browser);

        let mut run = self.check_result(&folder, &self.args);
        run = self.says.iter().fold(run, |run, text| run.says(text));
        run = self.remarks.iter().fold(run, |run, text| run.remarks(text));
        run = self.never_says.iter().fold(run, |run, text| run.never_says(text));
        for (pointer, expected) in &self.json {
            assert_eq!(run.json().pointer(pointer), Some(expected), "{pointer}");
        }
        if self.paste_call {
            let call = run.stdout.lines().skip_while(|line| *line != "Found the call:").nth(1);
            let call = call.unwrap_or_else(|| panic!("no call in:\n{}", run.stdout));
            fs::remove_dir_all(folder.path("reports")).unwrap();
            self.check_result(&folder, &format!("--robot {call} --baseline none --threads 2"));
        }
    }

    /// Checks the exit status and the reports, and that nothing else was written.
    fn check_result(&self, folder: &Folder, args: &str) -> Run {
        let before = contents(folder);
        let mut run = folder.run(args);
        let transcript = format!("$ ttt-analyze {args}\n{}{}", run.stdout, run.stderr);
        if let Some(reason) = &self.refuses {
            assert!(self.exit.is_empty(), "`refuses` stands in place of `exit`");
            run = run.refuses(reason);
        } else {
            let is_expected = run.status.is_some_and(|status| self.exit.contains(&status));
            assert!(is_expected, "exit status {:?}, not one of {:?}\n{transcript}", run.status, &*self.exit);
        }
        for (table, columns, expected) in self.expected_columns() {
            assert_eq!(folder.columns(table, columns), expected, "{columns} of {table}.csv\n{transcript}");
        }
        let after = contents(folder);
        let mut paths = before.keys().chain(after.keys());
        if let Some(changed) = paths.find(|path| before.get(*path) != after.get(*path)) {
            panic!("the run changed {}\n{transcript}", changed.display());
        }
        run
    }

    /// A report's name, some of its columns, and the rows that they must hold.
    fn expected_columns(&self) -> Vec<(&str, &str, &[String])> {
        let summary = [
            ("verdict", &self.verdicts),
            ("wins,draws,losses,forfeits", &self.tallies),
            ("p_win,p_draw,p_loss", &self.odds),
        ];
        let summary =
            summary.into_iter().filter_map(|(columns, rows)| Some(("summary", columns, rows.as_deref()?)));
        let others = self.report.iter().flat_map(|(table, expected)| {
            expected.iter().map(move |(columns, rows)| (&**table, &**columns, &**rows))
        });
        summary.chain(others).collect()
    }
}

/// Every path in a folder, apart from the reports, with its bytes if it is a file.
fn contents(folder: &Folder) -> BTreeMap<PathBuf, Option<Vec<u8>>> {
    let reports = folder.path("reports");
    let entries = WalkDir::new(folder.path("")).into_iter().filter_entry(|entry| entry.path() != reports);
    entries.map(Result::unwrap).map(|entry| (entry.path().to_owned(), fs::read(entry.path()).ok())).collect()
}

/// A list, whose brackets may be left off around a single item.
#[derive(Clone, Deserialize)]
#[serde(untagged, expecting = "a value of this key's type, or a list of them")]
pub enum List<T> {
    Many(Vec<T>),
    One(T),
}

impl<T> Default for List<T> {
    fn default() -> Self {
        Self::Many(Vec::new())
    }
}

impl<T> Deref for List<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        match self {
            Self::Many(items) => items,
            Self::One(item) => std::slice::from_ref(item),
        }
    }
}
