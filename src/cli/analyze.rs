//! The main job: one robot, every game.

use std::path::Path;
use std::time::Instant;

use anyhow::{Result, ensure};

use super::Status;
use super::checks::CheckFlags;
use super::console::{self, Console};
use super::folder::Folder;
use super::named_robot::{
    NamedRobot, default_robot, examine_all, examine_opponents, grade_of_error, load_opponents,
};
use super::options::{BotFlags, GameFlags, NotationFlag, ReportFlags, follow_up};
use crate::analysis::{Analysis, Diagnosis, Study, Verdict};
use crate::progress::Progress;
use crate::report::{AnalysisReport, Class, Entry, Grade, data, html, terminal};
use crate::text::{grouped, printable};

const DEFAULT_BASELINE: &str = "silly";

/// The most games to list, which make a file of about 300 MB.
const MAX_LISTED_GAMES: u64 = 5_000_000;

#[derive(clap::Args)]
pub(super) struct Args {
    /// The bot to check [default: smart, or greedy off 3x3]
    #[arg(value_name = "BOT", conflicts_with = "robot")]
    path: Option<String>,
    /// The same as BOT
    #[arg(long, value_name = "BOT")]
    robot: Option<String>,
    /// A bot whose figures stand beside it, or `none` [default: silly]
    #[arg(long, value_name = "BOT")]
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
    ensure!(!(args.reports.json && args.checks.are_printed()), "pass --json or `--gradescope -`, not both");
    let started = Instant::now();
    let found = check(spec, args, console);
    if args.checks.are_wanted() {
        let grade = match &found {
            Ok((report, _)) => Grade::of(report, started.elapsed() >= args.bots.settings().longest_check()),
            Err(error) => grade_of_error(error, str::to_owned),
        };
        let entries = vec![Entry { name: printable(spec), folder: None, grade }];
        let class = Class { shape, firsts: args.game.firsts(), entries };
        args.checks.write(&class).and_then(|()| args.checks.print(&class))?;
    }
    let (report, folder) = found?;
    let names = args.notation.names(shape).or_those_of(report.controls());
    let print = |signpost: String| {
        if args.checks.are_printed() {
            return Ok(());
        } else if args.reports.json {
            return console::print(&data::analysis_json(&report));
        }
        let play = follow_up("play", spec, shape, names, &args.bots);
        console.summarize(&(terminal::analysis(&report, names, &play) + &signpost))
    };
    folder.publish(data::analysis_tables(&report), || html::analysis(&report, names), print)?;
    Ok(match report.verdict() {
        Verdict::NeverLoses => Status::Passed,
        Verdict::CanLose | Verdict::TooSlow => Status::Failed,
        Verdict::NoLossFound => Status::Unproved,
    })
}

/// Assesses the robot, once the folder for its reports is known to be writable.
fn check(spec: &str, args: &Args, console: Console) -> Result<(AnalysisReport, Folder)> {
    let shape = args.game.shape()?;
    let baseline = match args.baseline.as_deref() {
        Some(given) => Some(given).filter(|given| !given.eq_ignore_ascii_case("none")),
        None => Some(DEFAULT_BASELINE).filter(|default| !default.eq_ignore_ascii_case(spec)),
    };
    let out = args.reports.out.as_deref().unwrap_or(Path::new("reports/analyze"));
    let settings = args.bots.settings_apart_from(args.checks.files().map(AsRef::as_ref).chain([out]));
    let named_robots =
        NamedRobot::load_all(&Vec::from_iter([spec].into_iter().chain(baseline)), shape, &settings)?;
    let opponents = load_opponents(&args.reports.against, shape, &settings)?;

    let folder = Folder::check(out, &data::ANALYSIS_TABLES)?;

    let report = console
        .watching(|progress| assess(named_robots, opponents, &args.game, args.reports.max_rows, progress))?;
    Ok((AnalysisReport { keeps_timings: args.reports.timings, ..report }, folder))
}

/// The first is the robot to check, and any other the baseline.
pub(super) fn assess(
    named_robots: Vec<NamedRobot>,
    opponents: Vec<NamedRobot>,
    game: &GameFlags,
    max_rows: usize,
    progress: &dyn Progress,
) -> Result<AnalysisReport> {
    let (shape, firsts) = (game.shape()?, game.firsts());
    let ready_robots = examine_all(named_robots, firsts, progress)?;
    let firsts = &ready_robots[0].sides(firsts);
    let studies = |index: usize| {
        let ready = ready_robots.get(index).into_iter();
        ready.flat_map(|ready| {
            ready.sides(firsts).into_iter().map(move |first| ready.study(shape, first, progress))
        })
    };
    let mut matches = Vec::new();
    for opponent in examine_opponents(opponents, firsts, progress)? {
        matches.extend(ready_robots[0].matches(&opponent, shape, firsts)?);
    }
    let analyses: Vec<Analysis> = studies(0).map(|study| analyze(study, max_rows)).collect::<Result<_>>()?;
    // A robot made of steps has the step to blame instead.
    let robot = &*ready_robots[0].robot;
    let needs_a_cause =
        robot.table().is_some() && analyses.iter().any(|analysis| analysis.verdict() == Verdict::CanLose);
    Ok(AnalysisReport {
        diagnosis: if needs_a_cause {
            Diagnosis::of(robot, shape, firsts)
        } else {
            Diagnosis::of_its_game(robot, firsts)
        },
        matches,
        pace: ready_robots[0].pace(),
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
