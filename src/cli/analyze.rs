//! The main job: one robot, every game.

use std::path::Path;
use std::time::Instant;

use anyhow::{Result, ensure};

use super::Status;
use super::checks::CheckFlags;
use super::console::{self, Console};
use super::entrant::{Entrant, default_robot, examine_all, examine_opponents, load_opponents};
use super::folder::Folder;
use super::options::{BotFlags, GameFlags, NotationFlag, ReportFlags, follow_up};
use crate::analysis::{Analysis, Diagnosis, Study, Verdict};
use crate::progress::Progress;
use crate::report::{Assessment, Class, Entry, Grade, data, html, terminal};
use crate::text::{grouped, printable};

const DEFAULT_BASELINE: &str = "silly";

/// The most games to list, which make a file of about 300 MB.
const MAX_LISTED_GAMES: u64 = 5_000_000;

#[derive(clap::Args)]
pub(super) struct Args {
    /// A game, a page, a folder or any other robot; the same as --robot
    #[arg(value_name = "PATH", conflicts_with = "robot")]
    path: Option<String>,
    /// The robot to check [default: smart, or greedy off 3x3]
    #[arg(long)]
    robot: Option<String>,
    /// A robot whose figures stand beside it, or `none` [default: silly]
    #[arg(long, value_name = "ROBOT")]
    baseline: Option<String>,
    #[command(flatten)]
    game: GameFlags,
    #[command(flatten)]
    notation: NotationFlag,
    #[command(flatten)]
    reports: ReportFlags,
    #[command(flatten)]
    checks: CheckFlags,
    #[command(flatten)]
    bots: BotFlags,
}

impl Args {
    pub(super) fn has_path(&self, path: &str) -> bool {
        self.path.as_deref() == Some(path)
    }
}

pub(super) fn run(args: &Args, console: Console) -> Result<Status> {
    let shape = args.game.shape()?;
    let spec = args.path.as_deref().or(args.robot.as_deref()).unwrap_or(default_robot(shape));
    let started = Instant::now();
    let found = check(spec, args, console);
    if args.checks.files().next().is_some() {
        let grade = match &found {
            Ok((assessment, _)) => {
                Grade::of(assessment, started.elapsed() >= args.bots.settings().longest_check())
            }
            Err(error) => Grade::of_error(&format!("{error:#}")),
        };
        let entries = vec![Entry { name: printable(spec), folder: None, grade }];
        args.checks.write(&Class { shape, firsts: args.game.firsts(), entries })?;
    }
    let (assessment, folder) = found?;
    let names = args.notation.names(shape).or_those_of(assessment.controls());
    let print = |signpost: String| {
        if args.reports.json {
            return console::print(&data::assessment_json(&assessment));
        }
        let play = follow_up("play", spec, shape, names, &args.bots);
        console.summarize(&(terminal::assessment(&assessment, names, &play) + &signpost))
    };
    folder.publish(data::assessment_tables(&assessment), || html::assessment(&assessment, names), print)?;
    Ok(match assessment.verdict() {
        Verdict::NeverLoses => Status::Passed,
        Verdict::CanLose => Status::Failed,
        Verdict::NoLossFound => Status::Unproved,
    })
}

/// Assesses the robot, once the folder for its reports is known to be writable.
fn check(spec: &str, args: &Args, console: Console) -> Result<(Assessment, Folder)> {
    let shape = args.game.shape()?;
    let baseline = match args.baseline.as_deref() {
        Some(given) => Some(given).filter(|given| !given.eq_ignore_ascii_case("none")),
        None => Some(DEFAULT_BASELINE).filter(|default| !default.eq_ignore_ascii_case(spec)),
    };
    let entrants =
        Entrant::load_all(&Vec::from_iter([spec].into_iter().chain(baseline)), shape, &args.bots.settings())?;
    let opponents = load_opponents(&args.reports.against, shape, &args.bots.settings())?;
    let out = args.reports.out.as_deref().unwrap_or(Path::new("reports/analyze"));
    let folder = Folder::check(out, &data::ASSESSMENT_TABLES)?;

    let assessment = console
        .watching(|progress| assess(entrants, opponents, &args.game, args.reports.max_rows, progress))?;
    Ok((Assessment { keeps_timings: args.reports.timings, ..assessment }, folder))
}

/// The first entrant is the robot, and any other the baseline.
pub(super) fn assess(
    entrants: Vec<Entrant>,
    opponents: Vec<Entrant>,
    game: &GameFlags,
    max_rows: usize,
    progress: &dyn Progress,
) -> Result<Assessment> {
    let (shape, firsts) = (game.shape()?, game.firsts());
    let contestants = examine_all(entrants, firsts, progress)?;
    let firsts = &contestants[0].sides(firsts);
    let studies = |index: usize| {
        let contestant = contestants.get(index).into_iter();
        contestant.flat_map(|contestant| {
            contestant.sides(firsts).into_iter().map(move |first| contestant.study(shape, first, progress))
        })
    };
    let mut matches = Vec::new();
    for opponent in examine_opponents(opponents, firsts, progress)? {
        matches.extend(contestants[0].matches(&opponent, shape, firsts)?);
    }
    let analyses: Vec<Analysis> = studies(0).map(|study| analyze(study, max_rows)).collect::<Result<_>>()?;
    // A robot made of steps has the step to blame instead.
    let robot = &*contestants[0].robot;
    let needs_a_cause =
        robot.table().is_some() && analyses.iter().any(|analysis| analysis.verdict() == Verdict::CanLose);
    Ok(Assessment {
        diagnosis: if needs_a_cause { Diagnosis::of(robot, shape, firsts) } else { Diagnosis::default() },
        matches,
        pace: contestants[0].pace(),
        keeps_timings: false,
        analyses,
        baseline: studies(1).map(Study::summarize).collect::<Result<_, _>>()?,
    })
}

fn analyze(study: Study, max_rows: usize) -> Result<Analysis> {
    if max_rows as u64 > MAX_LISTED_GAMES {
        let games = study.summarize()?.totals.tally.games();
        ensure!(
            games <= MAX_LISTED_GAMES,
            "{} has {} games, and a list can hold {}; pass --max-rows {MAX_LISTED_GAMES} or fewer",
            study.label,
            grouped(games),
            grouped(MAX_LISTED_GAMES),
        );
    }
    Ok(study.analyze_for_page(max_rows)?)
}
