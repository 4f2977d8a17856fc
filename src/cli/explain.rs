//! `explain`: one position, or one game, in detail.

use anyhow::{Result, anyhow};

use super::Status;
use super::console::{self, Console};
use super::entrant::{Entrant, default_robot};
use super::options::{BotFlags, GameFlags, NotationFlag};
use crate::analysis::Explanation;
use crate::game::{Notation, Position, Route, Shape};
use crate::report::{data, terminal};
use crate::text::excerpt;

const HELP: &str = "\
X is whoever moves first. With --first, the robot plays one side only.

Examples:
  ttt-analyze explain X...O...X                         a board, row by row
  ttt-analyze explain 'x__/_o_/__x' --robot mine.toml
  ttt-analyze explain 1 5 9 3                           the moves so far
  ttt-analyze explain --notation row-col-0 0,0 1,1";

/// Show what each move leads to in a position, and what the robot plays there
#[derive(clap::Args)]
#[command(after_help = HELP)]
#[group(skip)]
pub(super) struct Args {
    /// A board, or the moves so far
    #[arg(required = true)]
    position: Vec<String>,
    /// The robot to ask [default: smart, or greedy off 3x3]
    #[arg(long)]
    robot: Option<String>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    game: GameFlags,
    #[command(flatten)]
    notation: NotationFlag,
    #[command(flatten)]
    bots: BotFlags,
}

pub(super) fn run(args: &Args, console: Console) -> Result<Status> {
    let (shape, firsts) = (args.game.shape()?, args.game.firsts());
    let names = args.notation.names(shape);
    let (position, route) = read(&args.position.join(" "), shape, names.notation)?;
    let entrant = Entrant::load_one(
        args.robot.as_deref().unwrap_or(default_robot(shape)),
        shape,
        &args.bots.settings(),
    )?;

    let explanation = console.watching(|progress| {
        let contestant = entrant.examine_with(|bot| bot.examine_towards(position, firsts, progress))?;
        anyhow::Ok(Explanation::of(&contestant.label, &*contestant.robot, position, route, firsts))
    })?;
    let text = if args.json {
        data::explanation_json(&explanation)
    } else {
        terminal::explanation(&explanation, names)
    };
    console::print(&text)?;
    Ok(Status::Passed)
}

/// Numbers without marks are moves, and anything else is a board.
fn read(text: &str, shape: Shape, notation: Notation) -> Result<(Position, Option<Route>)> {
    let shown = excerpt(text, 60);
    if text.is_empty()
        || (text.contains(|c: char| c.is_ascii_digit()) && !text.contains(['X', 'x', 'O', 'o']))
    {
        let route = notation
            .read_moves(shape, text)
            .map_err(|reason| anyhow!("`{shown}` is not a possible game: {reason}"))?;
        return Ok((route.end(shape), Some(route)));
    }
    let position = Position::parse(shape, text)
        .map_err(|reason| anyhow!("`{shown}` is not a possible board: {reason}"))?;
    Ok((position, None))
}
