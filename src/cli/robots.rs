//! `robots`: the built-in robots, and their rule files.

use anyhow::Result;

use super::named_robot::builtin;
use super::{PROGRAM, Status, console};
use crate::robot::RuleRobot;

/// List the built-in bots, or print one's rule file
#[derive(clap::Args)]
#[command(after_help = "Example:\n  ttt-analyze robots smart > mine.toml    start a bot of your own")]
#[group(skip)]
pub(super) struct Args {
    /// The bot whose rule file to print
    name: Option<String>,
}

pub(super) fn run(args: &Args) -> Result<Status> {
    let text = match &args.name {
        Some(name) => builtin(name)?.to_string(),
        None => {
            let line =
                |robot: RuleRobot| format!("{:<12} {}\n", robot.name, robot.description.unwrap_or_default());
            let list: String = RuleRobot::builtins().map(line).collect();
            format!("{list}\nTo start a bot of your own from one: {PROGRAM} robots smart > mine.toml\n")
        }
    };
    console::print(&text)?;
    Ok(Status::Passed)
}
