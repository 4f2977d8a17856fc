//! `export`: any robot as a move table.

use anyhow::{Context, Result};

use super::Status;
use super::console::{self, Console};
use super::named_robot::NamedRobot;
use super::options::{BotFlags, GameFlags};
use crate::analysis::Export;
use crate::report::data;
use crate::robot::Evidence;

const HELP: &str = "\
Example:
  ttt-analyze export bot.py:minimax > v1.csv
  ttt-analyze compare v1.csv bot.py:minimax    after the next edit";

/// Print a bot's moves in every position that it can reach, as a move table
#[derive(clap::Args)]
#[command(after_help = HELP)]
#[group(skip)]
pub(super) struct Args {
    /// A bot of any kind
    #[arg(value_name = "BOT")]
    robot: String,
    #[command(flatten)]
    game: GameFlags,
    #[command(flatten)]
    bots: BotFlags,
}

pub(super) fn run(args: &Args, console: Console) -> Result<Status> {
    let (shape, firsts) = (args.game.shape()?, args.game.firsts());
    let named = NamedRobot::load_one(&args.robot, shape, &args.bots.settings())?;
    let ready = console.watching(|progress| named.examine(firsts, progress))?;
    ready.ensure_whole(firsts)?;
    let firsts = &ready.sides(firsts);
    let export =
        Export::of(&*ready.robot, shape, firsts).with_context(|| format!("cannot export {}", ready.label))?;
    console::print(&data::move_table(&export).into_csv())?;

    let mut evidence = firsts.iter().map(|&first| ready.robot.account(first).evidence);
    if let Some(Evidence::Sampled(reason)) =
        evidence.find(|evidence| matches!(evidence, Evidence::Sampled(_)))
    {
        console.remark(&format!("The table is marked as sampled, and will never give a proof: {reason}."));
    }
    Ok(Status::Passed)
}
