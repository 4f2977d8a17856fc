//! `play`: the tutorial's console game, against any robot.

use std::io::{self, ErrorKind};

use anyhow::{Context, Result};

use super::Status;
use super::console::{self, try_print};
use super::named_robot::{NamedRobot, RobotKind};
use super::options::{BotFlags, GameFlags, NotationFlag, follow_up};
use super::prompt::Prompt;
use crate::analysis::Review;
use crate::explore::LiveGame;
use crate::game::{Cell, Position, Route, Side};
use crate::progress::Unwatched;
use crate::report::terminal::{self, Names};
use crate::robot::{Decision, Described, Fault, Memory, MoveTable};
use crate::sandbox::Deadline;

const HELP: &str = "\
Without --first robot or --first user it asks who starts, and without --robot which robot.

Examples:
  ttt-analyze play
  echo 1 9 7 8 | ttt-analyze play --robot smart --first user";

/// Play a game against a bot
#[derive(clap::Args)]
#[command(after_help = HELP)]
#[group(skip)]
pub(super) struct Args {
    /// The bot to play against
    #[arg(long, value_name = "BOT")]
    robot: Option<String>,
    /// Repeat a game: the same seed makes the same random choices
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[command(flatten)]
    game: GameFlags,
    #[command(flatten)]
    notation: NotationFlag,
    #[command(flatten)]
    bots: BotFlags,
}

pub(super) fn run(args: &Args) -> Result<Status> {
    if let Err(error) = converse(args) {
        match error.downcast_ref().map(io::Error::kind) {
            Some(ErrorKind::UnexpectedEof | ErrorKind::BrokenPipe) => {
                console::print("\nThe input has ended. Goodbye.\n")?
            }
            _ => return Err(error),
        }
    }
    Ok(Status::Passed)
}

fn converse(args: &Args) -> Result<()> {
    let shape = args.game.shape()?;
    let load = |spec: &str| NamedRobot::load_one(spec, shape, &args.bots.settings());
    let named = args.robot.as_deref().map(load).transpose()?;
    let (names, mut prompt) = (args.notation.names(shape), Prompt::default());

    try_print("Tic-tac-toe: you are O, and the bot is *.\n")?;
    draw(Position::start(shape), Side::User, names)?;
    let first = match args.game.firsts() {
        &[first] => first,
        _ => prompt.choose("Who starts? 1 you, 2 the bot:", [Side::User, Side::Robot])?,
    };
    let named = match named {
        Some(named) => named,
        None => load(prompt.choose("Which bot? 1 smart, 2 silly:", ["smart", "silly"])?)?,
    };

    let dice = args.seed.map_or_else(fastrand::Rng::new, fastrand::Rng::with_seed);
    let driver;
    let answers = match &named.kind {
        RobotKind::Rules(robot) => Answers::Known(robot),
        RobotKind::Table(table) => Answers::Known(table),
        RobotKind::Bot(bot) => {
            let opened = bot.driver_for(first, &Unwatched).map_err(|refusal| named.unpacked.refusal(refusal));
            driver = opened.context(named.spec.clone())?;
            Answers::Live(LiveGame::new(&*driver, dice.get_seed(), Deadline::after(None)), Box::default())
        }
    };
    let mut game = Game {
        answers,
        first,
        position: Position::start(shape),
        route: Route::default(),
        memory: Memory::default(),
        dice,
        names,
    };
    let ending = game.play(&mut prompt, &named);
    if let Ok(result) = &ending {
        try_print(result)?;
    }
    if game.route.len() > 0 {
        let (moves, explain) =
            (names.spaced(game.route.cells()), follow_up("explain", &named.spec, shape, names, &args.bots));
        try_print(&format!(
            "\nThe moves were {moves}. To go over them:\n    {explain} --first {first} {moves}\n"
        ))?;
    }
    ending.map(drop)
}

enum Answers<'a> {
    Known(&'a dyn Described),
    /// An outside bot, and what it has answered in this game.
    Live(LiveGame<'a>, Box<MoveTable>),
}

impl Answers<'_> {
    /// Gets an outside bot's answer to the position that `route` leads to.
    fn consult(&mut self, position: Position, route: Route) -> Result<()> {
        if let Self::Live(game, table) = self {
            table.answers.insert(position.into(), game.answer(position, route)?);
        }
        Ok(())
    }

    fn robot(&self) -> &dyn Described {
        match self {
            Self::Known(robot) => *robot,
            Self::Live(_, table) => &**table,
        }
    }
}

struct Game<'a> {
    answers: Answers<'a>,
    first: Side,
    position: Position,
    route: Route,
    memory: Memory,
    dice: fastrand::Rng,
    names: Names,
}

impl Game<'_> {
    /// Plays to the end, and words the result.
    fn play(&mut self, prompt: &mut Prompt, named: &NamedRobot) -> Result<String> {
        let robot_mark = self.first.robot_mark();
        while !self.position.is_over() {
            let robot_moves = self.position.turn() == robot_mark;
            let cell = if robot_moves {
                self.answers.consult(self.position, self.route).context(named.spec.clone())?;
                match self.robot_move() {
                    Ok(cell) => cell,
                    Err(Fault { cause, detail }) => {
                        return Ok(format!("You win: the bot forfeits.\n{}: {detail}\n", cause.name()));
                    }
                }
            } else {
                self.user_move(prompt)?
            };
            (self.position, self.route) = (self.position.after(cell), self.route.then(cell));
            if robot_moves {
                try_print(&format!("The bot plays {}.\n", self.names.spaced([cell])))?;
            }
            if robot_moves || self.position.is_over() {
                draw(self.position, self.first, self.names)?;
            }
        }
        Ok(match self.position.winner() {
            None => "It is a draw.\n".to_owned(),
            Some(mark) if mark == robot_mark => "The bot wins.\n".to_owned(),
            Some(_) => {
                let start = Position::start(self.position.shape());
                let reviews = Review::of_game(self.answers.robot(), start, self.route, &[self.first]);
                format!("You win!\n{}", terminal::post_mortem(&reviews, &named.label, robot_mark, self.names))
            }
        })
    }

    fn robot_move(&mut self) -> Result<Cell, Fault> {
        let robot = self.answers.robot();
        let decision = Decision::legal(robot, self.position, self.memory);
        // A forfeit is the option after the last cell.
        let options = decision.cells.len() + usize::from(decision.may_forfeit);
        let cell = decision.cells.iter().nth(self.dice.u8(..options.max(1) as u8).into());
        let cell = cell.ok_or_else(|| robot.fault(self.position, self.memory))?;
        self.memory = decision.memory;
        Ok(cell)
    }

    fn user_move(&self, prompt: &mut Prompt) -> io::Result<Cell> {
        let Names { notation, size, .. } = self.names;
        let range = notation.range(size);
        prompt.ask(&format!("Your move ({range}):"), notation.numbers_per_cell(), |typed| {
            match notation.cell(size, typed) {
                Some(cell) if self.position.free_cells().contains(cell) => Ok(cell),
                Some(_) => Err("That cell is taken.".to_owned()),
                None => Err(format!("Please type a cell from {range}.")),
            }
        })
    }
}

fn draw(position: Position, first: Side, names: Names) -> io::Result<()> {
    let symbol = |mark| if mark == first.robot_mark() { "*" } else { "O" };
    try_print(&(terminal::framed_board(position, symbol, names).join("\n") + "\n"))
}
