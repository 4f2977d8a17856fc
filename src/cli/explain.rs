//! `explain`: one position, or one game, in detail.

use std::io::{self, IsTerminal};

use anyhow::{Context, Result, anyhow, ensure};

use super::Status;
use super::console::{self, Console};
use super::named_robot::{NamedRobot, default_robot};
use super::options::{self, BotFlags, GameFlags, NotationFlag};
use crate::analysis::{Explanation, Reading, against};
use crate::game::{Mark, Shape, Side};
use crate::paste::Paste;
use crate::progress::Progress;
use crate::report::{Names, data, terminal};
use crate::text::{excerpt, read_text};

const MAX_PASTE_BYTES: u64 = 16 * 1024;

const HELP: &str = "\
With --first, the bot plays one side only.

Examples:
  ttt-analyze explain X...O...X                         a board, row by row
  ttt-analyze explain '[1, 0, 0, 0, -1, 0, 0, 0, 1]'    as a program printed it
  ttt-analyze explain --robot mine.toml < board.txt
  ttt-analyze explain 1 5 9 3                           the moves of both players
  ttt-analyze explain --user-moves 1 6 3 9              your moves against the bot
  ttt-analyze explain --notation row-col-0 0,0 1,1";

/// Show what each move leads to in a position, and what the bot plays there
#[derive(clap::Args)]
#[command(after_help = HELP)]
#[group(skip)]
pub(super) struct Args {
    /// A board, or the moves so far [default: standard input]
    position: Vec<String>,
    /// The bot to ask [default: smart, or greedy off 3x3]
    #[arg(long, value_name = "BOT")]
    robot: Option<String>,
    /// The list holds the user's moves alone; the bot makes the others
    #[arg(long, conflicts_with = "turn")]
    user_moves: bool,
    /// Whose turn it is, where both have as many marks [default: X]
    #[arg(long, value_name = "X|O", value_parser = options::mark)]
    turn: Option<Mark>,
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
    let (shape, text) = (args.game.shape()?, args.text()?);
    let names = args.notation.names(shape);
    let spec = args.robot.as_deref().unwrap_or(default_robot(shape));
    let named = NamedRobot::load_one(spec, shape, &args.bots.settings())?;
    let explain = if args.user_moves { explain_user_moves } else { explain_paste };
    let explanation = console.watching(|progress| explain(args, named, &text, shape, names, progress))?;
    console::print(&if args.json {
        data::explanation_json(&explanation)
    } else {
        terminal::explanation(&explanation, names)
    })?;
    Ok(Status::Passed)
}

impl Args {
    fn text(&self) -> Result<String> {
        let text = if self.position.is_empty() || self.position == ["-"] {
            if io::stdin().is_terminal() {
                eprintln!("Paste a board or a list of moves, and then press Ctrl-D.");
            }
            let text = read_text(io::stdin(), MAX_PASTE_BYTES).context("cannot read standard input")?;
            ensure!(
                !text.trim().is_empty(),
                "no position was given; write a board such as X...O...X, or moves such as 1 5 9"
            );
            text
        } else {
            self.position.join(" ")
        };
        ensure!(
            text.len() as u64 <= MAX_PASTE_BYTES,
            "the position is longer than the limit of {MAX_PASTE_BYTES} bytes; paste one board"
        );
        Ok(text)
    }
}

fn explain_paste(
    args: &Args,
    named: NamedRobot,
    text: &str,
    shape: Shape,
    names: Names,
    progress: &dyn Progress,
) -> Result<Explanation> {
    let firsts = args.game.firsts();
    let paste = Paste::read(shape, names.notation, text, args.turn)
        .map_err(|reason| anyhow!("`{}` {reason}", excerpt(text, 60)))?;
    let ready = named.examine_with(|bot| bot.examine_towards(paste.position, firsts, progress))?;
    let robot = &*ready.robot;
    let reading = match paste.route {
        Some(route) => {
            let cells = Vec::from_iter(route.cells());
            let fits = |&first: &Side| robot.is_played() || against(robot, shape, first, &cells).is_ok();
            let may_be_the_users =
                (2..=shape.cell_count().div_ceil(2)).contains(&cells.len()) && firsts.iter().any(fits);
            Reading::BothPlayers { may_be_the_users }
        }
        None => Reading::Board { is_turn_assumed: paste.is_turn_assumed },
    };
    let explanation = Explanation::of(&ready.label, robot, paste.position, paste.route, firsts);
    Ok(Explanation { reading, symbols: paste.symbols, ..explanation })
}

fn explain_user_moves(
    args: &Args,
    named: NamedRobot,
    text: &str,
    shape: Shape,
    names: Names,
    progress: &dyn Progress,
) -> Result<Explanation> {
    let shown = excerpt(text, 60);
    let cells = Paste::one_players_moves(shape, names.notation, text)
        .map_err(|reason| anyhow!("`{shown}` is not a list of moves: {reason}"))?;
    let first = if args.game.firsts() == [Side::Robot] { Side::Robot } else { Side::User };
    let ready = named.examine(&[first], progress)?;
    let route = against(&*ready.robot, shape, first, &cells).map_err(|made| {
        let (label, starter, cell) = (&ready.label, first.noun(), names.of(cells[made]));
        anyhow!("`{shown}` cannot be played against {label} when the {starter} starts: by move {} ({cell}), that cell is taken or the game is over; check --first", made + 1)
    })?;
    let explanation = Explanation::of(&ready.label, &*ready.robot, route.end(shape), Some(route), &[first]);
    Ok(Explanation { reading: Reading::UserMoves { first }, ..explanation })
}
