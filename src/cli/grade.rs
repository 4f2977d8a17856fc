//! A whole class: a sheet for the teacher, and a page for each student.

use std::fs;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::PathBuf;
use std::sync::Mutex;
use std::time::Instant;

use anyhow::{Context, Result, anyhow, bail};
use clap::value_parser;

use super::checks::CheckFlags;
use super::console::Console;
use super::folder::{Folder, hold_writes};
use super::named_robot::{NamedRobot, grade_of_error, is_data};
use super::options::{BotFlags, DEFAULT_ROWS, GameFlags};
use super::{Status, analyze};
use crate::driver::Settings;
use crate::game::Notation;
use crate::grade::{Censor, Intake, Ledger, Outcome, Roster, Shortage, Student, work_through};
use crate::progress::Unwatched;
use crate::refusal::{Refusal, Remedy};
use crate::report::{Class, Entry, Grade, Names, Standing, data, html, terminal};
use crate::sandbox::{seal, why_unconfinable};
use crate::sync::lock;
use crate::text::{counted, shown};

const HELP: &str = "\
Examples:
  ttt-analyze grade submissions.zip
  ttt-analyze grade class/* --entry tictactoe.py:minimax

Exit status: 0 the sheet was written, whatever is on it; 2 error.";

const PENDING: &str = "its check has not finished; run the same command again to go on";

/// Check a whole class: a sheet for the teacher, and a page for each student
#[derive(clap::Args)]
#[command(after_help = HELP)]
pub(super) struct Args {
    /// A download from Canvas or Moodle, a folder of submissions, or a file, folder or archive for each student
    #[arg(value_name = "SUBMISSION", required = true)]
    submissions: Vec<PathBuf>,
    /// The bot in every submission, as FILE, FILE:FUNCTION, :FUNCTION or game:COMMAND [default: it is found]
    #[arg(long, value_name = "BOT")]
    entry: Option<String>,
    /// Take each SUBMISSION for one student's, even if it seems to hold a class
    #[arg(long)]
    single: bool,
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
}

pub(super) fn run(args: &Args, console: Console) -> Result<Status> {
    let (shape, firsts) = (args.game.shape()?, args.game.firsts());
    let folder = Folder::check(&args.out, &[data::GRADES])?;
    let students = enrol(args, console)?;
    let flags = format!("{:?} {:?} {}", args.game, args.bots, args.memory);
    let ledgers = Vec::from_iter(students.iter().map(|student| Ledger::of(student, &args.out, &flags)));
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
    let check = |index: usize, threads: usize| {
        ledgers[index].forget();
        attempt(&students[index], threads, args)
    };
    let record = |index: usize, outcome: Outcome| {
        file(&students[index], &outcome, &ledgers[index], args)?;
        let mut class = lock(&class);
        class.entries[index] = entry(&students[index], Some(outcome.grade));
        publish(&class)
    };
    let (pages, others) = due.iter().partition(|&&index| students[index].submission.is_page);
    console.watching(|progress| work_through(pages, others, &check, &record, progress))?;

    let class = lock(&class);
    args.checks.print(&class)?;
    if !args.checks.are_printed() {
        console.summarize(&(terminal::class(&class, students.len() - due.len()) + &folder.signpost()))?;
    }
    Ok(Status::Passed)
}

fn enrol(args: &Args, console: Console) -> Result<Vec<Student>> {
    let reports = Vec::from_iter([&args.out].into_iter().chain(args.checks.files()).cloned());
    // Gradescope's results are one student's.
    let is_single = args.single || args.checks.is_for_gradescope() && args.submissions.len() == 1;
    let intake = Intake { given: &args.submissions, entry: args.entry.as_deref(), is_single };
    let Roster { students, left_out, is_split } = Roster::of(intake, &reports)?;
    if let ([given], true) = (&args.submissions[..], is_split) {
        let (given, count) = (shown(given), counted(students.len() as u64, "submission"));
        console.remark(&format!("{given} holds {count}; --single takes it for one student's."));
    }
    left_out.iter().for_each(|name| Console::warn(&format!("{name} holds the reports, and is left out")));

    let is_run = |student: &Student| student.submission.robot.as_deref().is_ok_and(|robot| !is_data(robot));
    if args.bots.settings().policy.is_lifted {
        seal().context("cannot close this process to the submissions")?;
    } else if students.iter().any(is_run)
        && let Some(obstacle) = why_unconfinable()
    {
        bail!(
            "submissions cannot be confined on this system: {obstacle}. Each could read and change your files, the \
             others' work and the grades. Grade on a newer Linux, or pass --no-sandbox if you accept that"
        );
    }
    Ok(students)
}

/// One check of one submission. Whatever goes wrong in it stops no other.
fn attempt(student: &Student, threads: usize, args: &Args) -> Outcome {
    let mut settings = Settings { threads: Some(threads), ..args.bots.settings() };
    (settings.policy.fence, settings.policy.memory_bytes) =
        (student.fence.clone(), Some(u64::from(args.memory) << 20));
    let (censor, started) = (student.censor(), Instant::now());

    let checked = |spec: &String| {
        let caught = catch_unwind(AssertUnwindSafe(|| check(student, spec, &settings, &censor, args)));
        caught.unwrap_or_else(|_| Err(anyhow!("ttt-analyze itself failed on it")))
    };
    let (grade, remedy) = match student.submission.robot.as_ref().map(checked) {
        Ok(Ok(grade)) => (grade, Remedy::None),
        Ok(Err(error)) => {
            let remedy = error.downcast_ref().map_or(Remedy::None, Refusal::remedy);
            (grade_of_error(&error, |text| censor.text(text)), remedy)
        }
        Err(refusal) => (Grade::of_refusal(refusal, |text| censor.text(text)), Remedy::None),
    };
    let is_cut_short =
        grade.standing == Standing::NoLossFound && started.elapsed() > settings.longest_check();
    let shortage = match remedy {
        Remedy::Room => Some(Shortage::Room),
        Remedy::Supplies => Some(Shortage::Supplies),
        Remedy::Time | Remedy::None => (grade.lacked_time() || is_cut_short).then_some(Shortage::Time),
    };
    Outcome { grade, shortage }
}

/// Writes its page too, if it gets a verdict.
fn check(student: &Student, spec: &str, settings: &Settings, censor: &Censor, args: &Args) -> Result<Grade> {
    let (shape, started) = (args.game.shape()?, Instant::now());
    let folder = Folder::check(&args.out.join(&student.folder), &data::ANALYSIS_TABLES)?;
    let mut named = NamedRobot::load(spec, shape, settings)?;
    named.check_size(shape)?;
    named.label = censor.text(&named.label);

    let mut report = analyze::assess(vec![named], Vec::new(), &args.game, DEFAULT_ROWS, &Unwatched)?;
    censor.report(&mut report);
    report.drop_advice();
    let grade = Grade::of(&report, started.elapsed() >= settings.longest_check());
    if grade.has_verdict() {
        let names = Names::new(Notation::default(), shape.size()).or_those_of(report.controls());
        folder.save(data::analysis_tables(&report), || html::analysis(&report, names))?;
    }
    Ok(grade)
}

/// Gives a grade without a verdict its page, and keeps any that will still hold on the next run.
fn file(
    student: &Student,
    Outcome { grade, shortage }: &Outcome,
    ledger: &Ledger,
    args: &Args,
) -> Result<()> {
    let (folder, shape) = (args.out.join(&student.folder), args.game.shape()?);
    if !grade.has_verdict() {
        Folder::check(&folder, &[])?
            .save(Vec::new(), || html::no_verdict(&student.submission.own_name(), grade, shape))?;
        for table in data::ANALYSIS_TABLES {
            let _ = fs::remove_file(folder.join(format!("{table}.csv")));
        }
    }
    if *shortage == Some(Shortage::Supplies) {
        return Ok(());
    }
    let _no_interruption = hold_writes();
    ledger.keep(grade).with_context(|| format!("cannot write to {}", folder.display()))
}

fn entry(student: &Student, grade: Option<Grade>) -> Entry {
    Entry {
        name: student.submission.name(),
        folder: grade.is_some().then(|| student.folder.clone()),
        grade: grade.unwrap_or_else(|| Grade::without_verdict(Standing::NotChecked, PENDING)),
    }
}
