//! A whole class: each submission is checked in a process of its own, so that none can stop the rest.

mod attempt;
mod ledger;
mod privacy;
mod roster;
mod schedule;
mod submission;
mod worker;

use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};

use anyhow::Result;
use clap::value_parser;

use super::Status;
use super::checks::CheckFlags;
use super::console::Console;
use super::folder::Folder;
use super::options::{BotFlags, GameFlags};
use crate::report::{Class, Entry, Grade, Standing, data, html, terminal};
use attempt::Attempt;
use ledger::Ledger;
use roster::Student;

const HELP: &str = "\
Examples:
  ttt-analyze grade class/*
  ttt-analyze grade class/* --entry tictactoe.py:minimax

Exit status: 0 the sheet was written, whatever is on it; 2 error.";

const PENDING: &str = "its check has not finished; run the same command again to go on";

/// Check a whole class: a sheet for the teacher, and a page for each student
#[derive(clap::Args)]
#[command(after_help = HELP)]
pub(super) struct Args {
    /// A file or a folder for each student, in any mix of languages
    #[arg(value_name = "SUBMISSION", required = true)]
    submissions: Vec<PathBuf>,
    /// The bot in every submission, as FILE, FILE:FUNCTION, :FUNCTION or game:COMMAND [default: it is found]
    #[arg(long, value_name = "ROBOT")]
    entry: Option<String>,
    /// The memory that one submission may use, on Linux
    #[arg(long, default_value = "2048", value_name = "MB", value_parser = value_parser!(u32).range(64..))]
    memory: u32,
    /// Also check those that have not changed since the last run
    #[arg(long)]
    fresh: bool,
    #[command(flatten)]
    game: GameFlags,
    /// The folder for the reports
    #[arg(long, default_value = "reports/grade", value_name = "DIR", help_heading = "Reports")]
    out: PathBuf,
    #[command(flatten)]
    checks: CheckFlags,
    #[command(flatten)]
    bots: BotFlags,
    #[command(flatten)]
    worker: worker::Flags,
}

impl Args {
    /// If this process checks one submission for another.
    pub(super) fn share_of_threads(&self) -> Option<u16> {
        self.worker.threads()
    }
}

pub(super) fn run(args: &Args, console: Console) -> Result<Status> {
    let (shape, firsts) = (args.game.shape()?, args.game.firsts());
    if let Some(task) = args.worker.task() {
        return worker::run(args, &task);
    }
    let folder = Folder::check(&args.out, &[data::GRADES])?;
    let students = roster::enrol(args)?;
    let ledgers = Vec::from_iter(students.iter().map(|student| Ledger::of(student, args)));
    let recalled = Vec::from_iter(ledgers.iter().map(|ledger| ledger.recall().filter(|_| !args.fresh)));
    let due = Vec::from_iter((0..students.len()).filter(|&index| recalled[index].is_none()));

    let entries = students.iter().zip(recalled).map(|(student, grade)| entry(student, grade)).collect();
    let class = Class { shape, firsts, entries };
    let publish = |class: &Class| {
        folder.save(vec![data::grades(class)], || html::class(class))?;
        args.checks.write(class)
    };
    publish(&class)?;

    let class = Mutex::new(class);
    let check = |index: usize, attempt: Attempt| {
        ledgers[index].forget();
        attempt.run(&students[index], args)
    };
    let record = |index: usize, grade: Grade| {
        ledgers[index].record(&grade, shape)?;
        let mut class = class.lock().unwrap_or_else(PoisonError::into_inner);
        class.entries[index] = entry(&students[index], Some(grade));
        publish(&class)
    };
    let (pages, others) = due.iter().partition(|&&index| students[index].submission.is_page);
    console.watching(|progress| schedule::work_through(pages, others, &check, &record, progress))?;

    let class = class.into_inner().unwrap_or_else(PoisonError::into_inner);
    console.summarize(&(terminal::class(&class, students.len() - due.len()) + &folder.signpost()))?;
    Ok(Status::Passed)
}

fn entry(student: &Student, grade: Option<Grade>) -> Entry {
    Entry {
        name: student.submission.name(),
        folder: grade.is_some().then(|| student.folder.clone()),
        grade: grade.unwrap_or_else(|| Grade::without_verdict(Standing::NotChecked, PENDING)),
    }
}
