//! A temporary folder in which to run the command, and assertions on what it does.

use std::collections::HashMap;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::{env, fs};

use serde_json::Value;
use tempfile::TempDir;
use walkdir::WalkDir;

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_ttt-analyze");

pub type Row = HashMap<String, String>;

pub fn project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

pub fn parse_csv(text: &str) -> Vec<Row> {
    csv::Reader::from_reader(text.as_bytes()).deserialize().map(Result::unwrap).collect()
}

/// Each row's values in `columns`, with commas between.
pub fn select(rows: &[Row], columns: &str) -> Vec<String> {
    rows.iter().map(|row| Vec::from_iter(columns.split(',').map(|name| &*row[name])).join(",")).collect()
}

/// A report's list of cells, counted from 0.
pub fn cells(moves: &str) -> Vec<usize> {
    moves.split_whitespace().map(|cell| cell.parse::<usize>().unwrap() - 1).collect()
}

pub struct Folder(TempDir);

impl Folder {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn with(file: &str, content: impl AsRef<[u8]>) -> Self {
        let folder = Self::new();
        folder.write(file, content);
        folder
    }

    /// With a copy of one of the project's folders, as `name`.
    pub fn with_copy(subfolder: &str, name: &str) -> Self {
        let folder = Self::new();
        let files = fs::read_dir(project(subfolder)).unwrap().map(|entry| entry.unwrap().path());
        for file in files.filter(|file| file.is_file()) {
            folder
                .write(&format!("{name}/{}", file.file_name().unwrap().display()), fs::read(&file).unwrap());
        }
        folder
    }

    /// With the move tables of the recorded bots.
    pub fn with_recordings() -> Self {
        Self::with_copy("tests/data/bots", ".")
    }

    pub fn with_examples() -> Self {
        Self::with_copy("examples", "examples")
    }

    /// With some files and folders of `tests/bots/KIND`, under `KIND`.
    pub fn with_bots(kind: &str, files: &[impl AsRef<Path>]) -> Self {
        let (folder, bots) = (Self::new(), project("tests/bots"));
        let entries = files.iter().flat_map(|file| WalkDir::new(bots.join(kind).join(file)));
        for file in entries.map(|entry| entry.unwrap().into_path()).filter(|path| path.is_file()) {
            let copy = folder.0.path().join(file.strip_prefix(&bots).unwrap());
            fs::create_dir_all(copy.parent().unwrap()).unwrap();
            fs::copy(file, copy).unwrap();
        }
        folder
    }

    pub fn path(&self, file: &str) -> PathBuf {
        self.0.path().join(file)
    }

    pub fn write(&self, file: &str, content: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(file).parent().unwrap()).unwrap();
        fs::write(self.path(file), content).unwrap();
    }

    pub fn read(&self, file: &str) -> String {
        fs::read_to_string(self.path(file)).unwrap_or_else(|error| panic!("{file}: {error}"))
    }

    /// Replaces a text that `file` holds just once.
    pub fn edit(&self, file: &str, old: &str, new: &str) {
        let text = self.read(file);
        assert_eq!(text.matches(old).count(), 1, "{file} must hold `{old}` once");
        self.write(file, text.replace(old, new));
    }

    /// The name and text of each file in `subfolder`.
    pub fn files(&self, subfolder: &str) -> Vec<(String, String)> {
        let names = fs::read_dir(self.path(subfolder)).unwrap().map(|entry| entry.unwrap().file_name());
        let mut names: Vec<String> = names.map(|name| name.into_string().unwrap()).collect();
        names.sort();
        names.into_iter().map(|name| (name.clone(), self.read(&format!("{subfolder}/{name}")))).collect()
    }

    /// A table of the latest analysis.
    pub fn report(&self, table: &str) -> Vec<Row> {
        parse_csv(&self.read(&format!("reports/analyze/{table}.csv")))
    }

    /// Some columns of a table of the latest analysis, without the baseline's rows.
    pub fn columns(&self, table: &str, columns: &str) -> Vec<String> {
        let mut rows = self.report(table);
        let robot = rows.first().and_then(|row| row.get("robot").cloned());
        rows.retain(|row| row.get("robot") == robot.as_ref());
        select(&rows, columns)
    }

    /// Wins, draws, losses and forfeits in the latest analysis, per first mover.
    pub fn tallies(&self) -> Vec<String> {
        self.columns("summary", "wins,draws,losses,forfeits")
    }

    /// `arguments` are split as a shell would. `TTT_TEST_BINARY` names another build to run.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env::var_os("TTT_TEST_BINARY").unwrap_or(PROGRAM.into()));
        command.args(shell_words::split(arguments).unwrap()).current_dir(&self.0);
        command
            .env_remove("CLICOLOR_FORCE")
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        command
    }

    pub fn run(&self, arguments: &str) -> Run {
        self.feed(arguments, "")
    }

    pub fn feed(&self, arguments: &str, input: &str) -> Run {
        let mut child = self.command(arguments).spawn().unwrap();
        child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
        child.wait_with_output().unwrap().into()
    }
}

pub struct Run {
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl From<Output> for Run {
    fn from(output: Output) -> Self {
        let [stdout, stderr] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Self { status: output.status.code(), stdout, stderr }
    }
}

impl Run {
    #[track_caller]
    pub fn exits(self, status: i32) -> Self {
        assert_eq!(self.status, Some(status), "{}{}", self.stdout, self.stderr);
        self
    }

    /// On standard output, however the lines are wrapped.
    #[track_caller]
    pub fn says(self, text: &str) -> Self {
        assert!(unwrapped(&self.stdout).contains(text), "no `{text}` in:\n{}{}", self.stdout, self.stderr);
        self
    }

    /// On standard error, however the lines are wrapped.
    #[track_caller]
    pub fn remarks(self, text: &str) -> Self {
        assert!(unwrapped(&self.stderr).contains(text), "no `{text}` in:\n{}{}", self.stdout, self.stderr);
        self
    }

    #[track_caller]
    pub fn never_says(self, text: &str) -> Self {
        let all = format!("{}{}", self.stdout, self.stderr);
        assert!(!unwrapped(&all).contains(text), "`{text}` is in:\n{all}");
        self
    }

    /// Exit status 2, no result, and this reason.
    #[track_caller]
    pub fn refuses(self, reason: &str) -> Self {
        assert_eq!(self.stdout, "");
        self.exits(2).remarks(reason)
    }

    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap()
    }
}

/// A browser takes every core, so tests hold this while they run one.
pub fn turn_at_the_browser() -> MutexGuard<'static, ()> {
    static BROWSER: Mutex<()> = Mutex::new(());
    BROWSER.lock().unwrap_or_else(PoisonError::into_inner)
}

fn unwrapped(text: &str) -> String {
    Vec::from_iter(text.split_whitespace()).join(" ")
}
