//! The second copy of this program: it checks one submission, writes its page, and prints its grade.

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Instant;

use anyhow::{Context, Result, anyhow};

use super::Args;
use super::privacy::Censor;
use super::submission::{Robot, Submission};
use crate::cli::folder::Folder;
use crate::cli::named_robot::NamedRobot;
use crate::cli::options::DEFAULT_ROWS;
use crate::cli::{Status, analyze, console};
use crate::driver::Settings;
use crate::game::Notation;
use crate::progress::Unwatched;
use crate::report::{Grade, Names, data, html};

/// How one copy of this program hands another a [`Task`].
#[derive(clap::Args)]
pub(super) struct Flags {
    #[arg(long, hide = true)]
    task_place: Option<usize>,
    #[arg(long, hide = true)]
    task_folder: Option<PathBuf>,
    #[arg(long, hide = true, value_parser = clap::value_parser!(u16).range(100..))]
    task_percent: Option<u16>,
    #[arg(long, hide = true)]
    task_threads: Option<u16>,
}

pub(super) struct Task {
    /// That of the submission on the command line.
    pub(super) place: usize,
    pub(super) folder: PathBuf,
    pub(super) stretch: f64,
}

impl Flags {
    pub(super) fn task(&self) -> Option<Task> {
        let stretch = f64::from(self.task_percent?) / 100.0;
        Some(Task { place: self.task_place?, folder: self.task_folder.clone()?, stretch })
    }

    pub(super) fn threads(&self) -> Option<u16> {
        self.task_threads
    }
}

impl Task {
    pub(super) fn flags(&self, threads: usize) -> [OsString; 4] {
        [
            format!("--task-place={}", self.place).into(),
            OsString::from_iter(["--task-folder=".as_ref(), self.folder.as_os_str()]),
            format!("--task-percent={:.0}", 100.0 * self.stretch).into(),
            format!("--task-threads={threads}").into(),
        ]
    }

    pub(super) fn settings(&self, args: &Args) -> Settings {
        args.bots.settings().bounded(self.stretch)
    }
}

pub(super) fn run(args: &Args, task: &Task) -> Result<Status> {
    let given = args.submissions.get(task.place).context("there is no such submission")?;
    let submission = Submission::read(given, args.entry.as_deref());
    let censor = Censor::new(&submission, &args.submissions);
    let grade = check(&submission, &censor, args, task)
        .unwrap_or_else(|error| Grade::of_error(&censor.text(&format!("{error:#}"))));
    console::print(&(serde_json::to_string(&grade)? + "\n"))?;
    Ok(Status::Passed)
}

fn check(submission: &Submission, censor: &Censor, args: &Args, task: &Task) -> Result<Grade> {
    let (shape, settings) = (args.game.shape()?, task.settings(args));
    let folder = Folder::check(&std::path::absolute(&task.folder)?, &data::ANALYSIS_TABLES)?;
    let spec = match submission.robot.as_ref().map_err(|reason| anyhow!("{reason}"))? {
        Robot::Spec(spec) => spec,
        Robot::Command(command) => {
            std::env::set_current_dir(&submission.path)?;
            command
        }
    };
    let started = Instant::now();
    let mut named_robots = NamedRobot::load_all(&[spec], shape, &settings)?;
    // The row and the page say whose error it is.
    let unsigned = |error: anyhow::Error| anyhow!(format!("{error:#}").replacen(&format!("{spec}: "), "", 1));
    named_robots.iter_mut().for_each(|named| named.label = censor.text(&named.label));
    let mut report =
        analyze::assess(named_robots, Vec::new(), &args.game, DEFAULT_ROWS, &Unwatched).map_err(unsigned)?;
    censor.report(&mut report);

    let grade = Grade::of(&report, started.elapsed() >= settings.longest_check());
    if grade.has_verdict() {
        let names = Names::new(Notation::default(), shape.size()).or_those_of(report.controls());
        folder.save(data::analysis_tables(&report), || html::analysis(&report, names))?;
    }
    Ok(grade)
}
