//! `repair`: the fewest edits that make a rule robot unbeatable.

use anyhow::{Result, bail};

use super::Status;
use super::console::{self, Console};
use super::named_robot::{NamedRobot, RobotKind};
use super::options::{BotFlags, GameFlags};
use crate::analysis::{Cure, MAX_EDITS, Repair, Study, likeness, repair};
use crate::game::{Shape, Side};
use crate::progress::Unwatched;
use crate::report::terminal;
use crate::robot::RuleRobot;

const HELP: &str = "\
An edit inserts, removes or moves a step. Of the repairs with the fewest edits, up to three,
it takes the one with the best chance to beat a random user.

Examples:
  ttt-analyze repair smart > fixed.toml
  ttt-analyze repair game.py

Exit status: 0 if a repair was found or none is needed, 1 if none was found, 2 for an error.";

/// Find the fewest edits that make a rule robot unbeatable, and print the new rule file
#[derive(clap::Args)]
#[command(after_help = HELP)]
#[group(skip)]
pub(super) struct Args {
    /// A built-in robot, a rule file, or a bot that plays like a list of rules
    robot: String,
    #[command(flatten)]
    game: GameFlags,
    #[command(flatten)]
    bots: BotFlags,
}

pub(super) fn run(args: &Args, console: Console) -> Result<Status> {
    let (shape, firsts) = (args.game.shape()?, args.game.firsts());
    let named = NamedRobot::load_one(&args.robot, shape, &args.bots.settings())?;
    let is_a_model = !matches!(named.kind, RobotKind::Rules(_));
    let (label, original, firsts) = match named.kind {
        RobotKind::Rules(robot) => (named.label, robot, firsts.to_vec()),
        _ => model_of(named, shape, firsts, console)?,
    };
    let firsts = &firsts[..];

    let Some(Repair { edits, robot }) =
        console.watching(|progress| repair(&original, shape, firsts, MAX_EDITS, progress))?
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
    let described = RuleRobot {
        description: Some(format!("A repair of {}.", if is_a_model { "a model of a bot" } else { &label })),
        ..robot
    };
    console::print(&described.to_string())?;
    console.remark(&terminal::repair(&label, &original, &edits, &outcomes));
    if is_a_model {
        console.remark(&format!("\n{}", terminal::advice(&Cure::of(&original, &edits))));
    }
    Ok(Status::Passed)
}

/// A name, a list of rules that plays as a bot does, and the sides that the bot plays.
fn model_of(
    named: NamedRobot,
    shape: Shape,
    firsts: &[Side],
    console: Console,
) -> Result<(String, RuleRobot, Vec<Side>)> {
    let ready = console.watching(|progress| named.examine(firsts, progress))?;
    let (label, firsts) = (&ready.label, ready.sides(firsts));
    let Some(model) = likeness(&*ready.robot, shape, &firsts) else {
        bail!(
            "{label} has no steps to edit, and plays like no list of rules. For its mistakes and their cause, check it without `repair`"
        );
    };
    console.remark(&terminal::likeness(label, &model));
    Ok(("that list".to_owned(), model, firsts))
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
