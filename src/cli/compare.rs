//! `compare`: revisions of a strategy side by side.

use std::path::Path;

use anyhow::{Result, ensure};

use super::Status;
use super::console::{self, Console};
use super::entrant::{Contestant, Entrant};
use super::folder::Folder;
use super::options::{BotFlags, GameFlags, NotationFlag, ReportFlags};
use crate::analysis::{Comparison, Study};
use crate::report::{data, html, terminal};

const HELP: &str = "\
Examples:
  ttt-analyze compare smart-v2 smart         find a regression
  ttt-analyze compare old.csv bot.py:move    hold a bot against its exported self

Exit status: 1 if the last robot is likelier to lose than the first, to a random user or
to the most dangerous one; otherwise 0; 2 for an error.";

/// Put robots side by side, and show where they play differently
#[derive(clap::Args)]
#[command(after_help = HELP)]
#[group(skip)]
pub(super) struct Args {
    /// Two to sixteen robots of any kind, the oldest first
    #[arg(required = true, num_args = 2..=16, value_name = "ROBOT")]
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
    let (shape, firsts) = (args.game.shape()?, args.game.firsts());
    let specs: Vec<&str> = args.robots.iter().map(String::as_str).collect();
    let entrants = Entrant::load_all(&specs, shape, &args.bots.settings())?;
    let out = args.reports.out.as_deref().unwrap_or(Path::new("reports/compare"));
    let folder = Folder::check(out, &data::COMPARISON_TABLES)?;

    let comparisons: Vec<Comparison> = console.watching(|progress| {
        let contestants: Vec<Contestant> =
            entrants.into_iter().map(|entrant| entrant.examine(firsts, progress)).collect::<Result<_>>()?;
        contestants.iter().try_for_each(|contestant| contestant.ensure_whole(firsts))?;
        let firsts = contestants.iter().fold(firsts.to_vec(), |shared, contestant| contestant.sides(&shared));
        ensure!(!firsts.is_empty(), "these games have no first mover in common, so they cannot be compared");
        let compare = |&first| {
            let studies: Vec<Study> =
                contestants.iter().map(|robot| robot.study(shape, first, progress)).collect();
            Ok(Comparison::of(&studies, args.reports.max_rows)?)
        };
        firsts.iter().map(compare).collect::<Result<_>>()
    })?;
    folder.write(data::comparison_tables(&comparisons), || html::comparison(&comparisons))?;

    if args.reports.json {
        console::print(&data::comparison_json(&comparisons))?;
    } else {
        console.summarize(
            &(terminal::comparison(&comparisons, args.notation.names(shape)) + &folder.signpost()),
        )?;
    }
    Ok(if comparisons.iter().any(Comparison::is_regression) { Status::Failed } else { Status::Passed })
}
