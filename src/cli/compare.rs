//! `compare`: revisions of a strategy side by side.

use std::path::Path;

use anyhow::{Result, ensure};
use rayon::prelude::*;

use super::Status;
use super::console::{self, Console};
use super::folder::Folder;
use super::named_robot::{NamedRobot, examine_all, examine_opponents, load_opponents};
use super::options::{BotFlags, GameFlags, NotationFlag, ReportFlags};
use crate::analysis::{Comparison, Matchup};
use crate::progress::Progress;
use crate::report::{ComparisonReport, data, html, terminal};

/// On larger boards a match can take longer than the comparison, and is played only for --against.
const MAX_CELLS_HEAD_TO_HEAD: usize = 9;

const HELP: &str = "\
Examples:
  ttt-analyze compare smart-v2 smart         find a regression
  ttt-analyze compare old.csv bot.py:move    hold a bot against its exported self

Exit status: 1 if the last bot is likelier to lose than the first, to a random user or
to the most dangerous one, by more than the randomness of a sample; otherwise 0; 2 for an error.";

/// Put bots side by side, and show where they play differently
#[derive(clap::Args)]
#[command(after_help = HELP)]
#[group(skip)]
pub(super) struct Args {
    /// Two to 200 bots of any kind, the oldest first
    #[arg(required = true, num_args = 2..=200, value_name = "BOT")]
    robots: Vec<String>,
    #[command(flatten)]
    game: GameFlags,
    #[command(flatten)]
    notation: NotationFlag,
    #[command(flatten)]
    reports: ReportFlags,
    #[command(flatten)]
    bots: BotFlags,
}

pub(super) fn run(args: &Args, console: Console) -> Result<Status> {
    let (shape, settings) = (args.game.shape()?, args.bots.settings());
    let named_robots =
        NamedRobot::load_all(&Vec::from_iter(args.robots.iter().map(String::as_str)), shape, &settings)?;
    let opponents = load_opponents(&args.reports.against, shape, &settings)?;
    let out = args.reports.out.as_deref().unwrap_or(Path::new("reports/compare"));
    let folder = Folder::check(out, &data::COMPARISON_TABLES)?;

    let report = console.watching(|progress| line_up(named_robots, opponents, args, progress))?;
    let names = args.notation.names(shape);
    let print = |signpost: String| {
        if args.reports.json {
            return console::print(&data::comparison_json(&report));
        }
        console.summarize(&(terminal::comparison(&report, names) + &signpost))
    };
    folder.publish(data::comparison_tables(&report), || html::comparison(&report, names), print)?;
    Ok(if report.is_regression() { Status::Failed } else { Status::Passed })
}

fn line_up(
    named_robots: Vec<NamedRobot>,
    opponents: Vec<NamedRobot>,
    args: &Args,
    progress: &dyn Progress,
) -> Result<ComparisonReport> {
    let (shape, firsts) = (args.game.shape()?, args.game.firsts());
    let robots = examine_all(named_robots, firsts, progress)?;
    robots.iter().try_for_each(|robot| robot.ensure_whole(firsts))?;
    let firsts = robots.iter().fold(firsts.to_vec(), |shared, robot| robot.sides(&shared));
    ensure!(!firsts.is_empty(), "these games have no first mover in common, so they cannot be compared");

    let compare = |&first| {
        let studies = Vec::from_iter(robots.iter().map(|robot| robot.study(shape, first, progress)));
        Comparison::of(&studies, args.reports.max_rows)
    };
    let comparisons = firsts.iter().map(compare).collect::<Result<_, _>>()?;

    let opponents = examine_opponents(opponents, &firsts, progress)?;
    let with_opponents =
        robots.iter().flat_map(|robot| opponents.iter().map(move |opponent| (robot, opponent)));
    let with_each_other = head_to_head(robots.len()).filter(|_| shape.cell_count() <= MAX_CELLS_HEAD_TO_HEAD);
    let pairs =
        Vec::from_iter(with_each_other.map(|(new, old)| (&robots[new], &robots[old])).chain(with_opponents));
    let matches: Vec<Vec<Matchup>> = pairs
        .par_iter()
        .map(|(robot, opponent)| robot.matches(opponent, shape, &firsts))
        .collect::<Result<_>>()?;

    let paces =
        robots.iter().filter(|_| args.reports.timings).map(|robot| (robot.label.clone(), robot.pace()));
    Ok(ComparisonReport {
        comparisons,
        matches: matches.into_iter().flatten().collect(),
        paces: paces.collect(),
    })
}

/// Which of so many revisions meet, the later first: all pairs of a few, and else neighbours and the two ends.
fn head_to_head(count: usize) -> impl Iterator<Item = (usize, usize)> {
    let pairs = (1..count).flat_map(|new| (0..new).rev().map(move |old| (new, old)));
    pairs.filter(move |&(new, old)| count <= 4 || new == old + 1 || new - old == count - 1)
}
