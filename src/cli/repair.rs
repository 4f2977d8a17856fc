//! `repair`: the fewest edits that make a rule robot unbeatable.

use anyhow::{Result, bail};

use super::Status;
use super::console::{self, Console};
use super::entrant::{Entrant, Source};
use super::options::GameFlags;
use crate::analysis::{MAX_EDITS, Repair, Study, repair};
use crate::bot::Settings;
use crate::game::{Shape, Side};
use crate::progress::Unwatched;
use crate::report::terminal;
use crate::robot::RuleRobot;

const HELP: &str = "\
An edit inserts, removes or moves a step. Of the repairs with the fewest edits, up to three,
it takes the one with the best chance to beat a random user.

Example:
  ttt-analyze repair smart > fixed.toml

Exit status: 0 if a repair was found or none is needed, 1 if none was found, 2 for an error.";

/// Find the fewest edits that make a rule robot unbeatable, and print the new rule file
#[derive(clap::Args)]
#[command(after_help = HELP)]
#[group(skip)]
pub(super) struct Args {
    /// A built-in robot or a rule file
    robot: String,
    #[command(flatten)]
    game: GameFlags,
}

pub(super) fn run(args: &Args, console: Console) -> Result<Status> {
    let (shape, firsts) = (args.game.shape()?, args.game.firsts());
    let Entrant { label, source, .. } = Entrant::load(&args.robot, shape, &Settings::default())?;
    let Source::Rules(original) = source else {
        bail!(
            "{label} has no steps to edit: `repair` takes a built-in robot or a rule file. For its mistakes, pass it to --robot"
        );
    };

    let Some(Repair { edits, robot }) =
        console.watching(|progress| repair(&original, shape, firsts, progress))?
    else {
        console.remark(&no_repair(&label, shape, firsts));
        return Ok(Status::Failed);
    };
    if edits.is_empty() {
        console::print(&original.to_string())?;
        console.remark(&format!("{label} never loses, so it needs no repair. Its steps are unchanged."));
        return Ok(Status::Passed);
    }

    let summary =
        |label, robot, first| Study { label, robot, shape, first, progress: &Unwatched }.summarize();
    let outcome = |&first| Ok([summary(&label, &original, first)?, summary("repaired", &robot, first)?]);
    let outcomes: Vec<_> = firsts.iter().map(outcome).collect::<Result<_>>()?;
    let described = RuleRobot { description: Some(format!("A repair of {label}.")), ..robot };
    console::print(&described.to_string())?;
    console.remark(&terminal::repair(&label, &original, &edits, &outcomes));
    Ok(Status::Passed)
}

fn no_repair(label: &str, shape: Shape, firsts: &[Side]) -> String {
    match firsts.iter().find(|first| shape.solver().is_lost_for(first.robot_mark())) {
        Some(first) => format!(
            "No repair exists: on {shape}, no robot can avoid losing when the {first} starts. Try --first {}.",
            first.other()
        ),
        None => format!("No repair was found: {label} can still lose after any {MAX_EDITS} edits or fewer."),
    }
}
