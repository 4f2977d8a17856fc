//! Whether a bot plays in the window that some choices lead to.

use std::sync::Arc;

use super::board::{Board, Layer, inked};
use super::place::Grid;
use super::play::{ANY_DICE, WindowGame};
use super::surface::{Looks, Order, Reaction, Sight, Surface, Survey, lines_of};
use crate::driver::app::{Choice, End, Frame, Setup, Trial};
use crate::driver::check::Check;
use crate::explore::StateId;
use crate::game::{Cell, Side};
use crate::refusal::Refusal;
use crate::sync::lock;

/// The cells to try, of which a bot's opening takes one at most.
const CELLS: [usize; 3] = [4, 0, 8];

const GAMES_TO_CONFIRM: u64 = 2;

/// How near a window came to being a game, the least first.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Reach {
    /// It ended without waiting for the user.
    #[default]
    NoWindow,
    NoBoard,
    LargerBoard,
    /// It ended so before we could see a move.
    Failure(String),
    NoAnswer,
    NoWholeGame,
    /// It was still busy at the time-out.
    Busy,
}

/// What a board that is known made of a window.
pub(super) enum Verdict {
    Game(Setup),
    /// It has moves on it already, so one of the choices was none of a menu.
    Underway,
    /// It takes our moves, and nobody answers.
    NoBot,
    Unreadable,
}

/// The cells before the user's first click, and what came of that.
struct FirstMove {
    before: Looks,
    cell: Cell,
    sight: Sight,
    end: End,
}

pub(super) struct Probe<'a> {
    game: &'a Arc<WindowGame>,
    surface: Surface<'a>,
    check: Check<'a>,
    choices: &'a [Choice],
    /// The state after the choices.
    pub(super) opened: Option<StateId>,
    pub(super) reach: Reach,
}

impl<'a> Probe<'a> {
    pub(super) fn new(game: &'a Arc<WindowGame>, choices: &'a [Choice], check: Check<'a>) -> Self {
        let surface = Surface::new(&*game.terminal, 0);
        Self { game, surface, check, choices, opened: None, reach: Reach::default() }
    }

    pub(super) fn survey(&mut self) -> Result<Option<Survey>, Refusal> {
        let Reaction { mut sights, memory, .. } = self.after_choices(&[Order::Survey(())])?;
        let survey = sights.pop().and_then(|sight| sight.survey);
        if survey.is_some() {
            self.opened = memory;
            self.note(Reach::NoBoard);
        }
        Ok(survey)
    }

    /// Once a board has been read through whole games, one click tells whether a bot plays on it here.
    pub(super) fn try_known(&mut self, board: &Arc<Board>) -> Result<Verdict, Refusal> {
        let mut verdict = Verdict::Unreadable;
        for attempt in 0..2 {
            let Some(FirstMove { before, cell, sight, end }) = self.first_move(&board.grid, attempt)? else {
                break;
            };
            let before = board.read(&before).frame;
            let Some(first) = Frame::starter(&[before]) else { return Ok(Verdict::Underway) };
            let frames = sight.frames.iter().map(|looks| board.read(looks).frame);
            let ours = frames.filter(|frame| frame.follows(before) && frame.marks().contains(cell));
            let Some(added) = ours.map(|frame| (frame.marks() - before.marks()).len()).max() else { break };
            // A level that fails or hangs must not hide behind another.
            let has_failed = sight.outcome.error.is_some() || matches!(end, End::Crashed(_) | End::TimedOut);
            if added > 1 || has_failed {
                return Ok(Verdict::Game(self.setup(board, first)));
            }
            verdict = Verdict::NoBot;
        }
        Ok(verdict)
    }

    /// The way in and the board, if a bot plays whole games on `grid`.
    pub(super) fn learn(&mut self, grid: &Grid) -> Result<Option<(Setup, Arc<Board>)>, Refusal> {
        for attempt in 0..2 {
            let Some(FirstMove { before, cell, sight, end }) = self.first_move(grid, attempt)? else { break };
            let Some(after) = sight.frames.last() else { break };
            let has_registered = inked(&before, after, Layer::Paint).contains(cell);
            if !has_registered {
                break;
            }
            if end == End::Waiting
                && sight.outcome.error.is_none()
                && inked(&before, after, Layer::Shape).len() == 1
            {
                self.note(Reach::NoAnswer);
            }
            let guesses =
                [Layer::Shape, Layer::Paint].map(|layer| Board::guess(grid, layer, &before, cell, after));
            if guesses.iter().all(Option::is_none) || end != End::Waiting {
                continue;
            }
            let later = self.second_move(&before, after)?;
            for board in guesses.into_iter().flatten().filter_map(|it| it.refined(after, later.as_ref())) {
                let Some(first) = Frame::starter(&[board.read(&before).frame]) else { continue };
                self.note(Reach::NoWholeGame);
                let board = Arc::new(board);
                let trial = Trial::new(self.game.clone(), self.setup(&board, first), self.check);
                if let Some(setup) = trial.confirmed(GAMES_TO_CONFIRM)? {
                    return Ok(Some((setup, board)));
                }
            }
        }
        Ok(None)
    }

    fn setup(&self, board: &Arc<Board>, first: Side) -> Setup {
        lock(&self.game.boards).insert(self.choices.to_vec(), Arc::clone(board));
        Setup::new(self.choices.to_vec(), first)
    }

    fn first_move(&mut self, grid: &Grid, attempt: usize) -> Result<Option<FirstMove>, Refusal> {
        let watched = self.after_choices(&[Order::Watch(grid)])?.sights.pop();
        let Some(before) = watched.and_then(|mut sight| sight.frames.pop()) else { return Ok(None) };
        let Some(cell) = blank_cells(&before).nth(attempt) else { return Ok(None) };
        let Reaction { mut sights, end, .. } = self.act(&[Order::Cell(cell.index()).line()])?;
        Ok(sights.pop().map(|sight| FirstMove { before, cell, sight, end }))
    }

    /// How the cells look after another move, while they still show the first.
    fn second_move(&mut self, before: &Looks, after: &Looks) -> Result<Option<Looks>, Refusal> {
        let taken = inked(before, after, Layer::Paint);
        let Some(cell) = blank_cells(before).find(|&cell| !taken.contains(cell)) else { return Ok(None) };
        let sight = self.act(&[Order::Cell(cell.index()).line()])?.sights.pop().unwrap_or_default();
        Ok(sight.frames.into_iter().rfind(|looks| inked(before, looks, Layer::Paint).contains(cell)))
    }

    fn after_choices(&mut self, orders: &[Order]) -> Result<Reaction, Refusal> {
        let mut lines = Vec::new();
        if !self.opened.is_some_and(|memory| self.surface.resume(memory)) {
            self.surface.restart();
            lines = lines_of(self.choices);
        }
        lines.extend(orders.iter().map(Order::line));
        self.act(&lines)
    }

    fn act(&mut self, lines: &[String]) -> Result<Reaction, Refusal> {
        let reaction = self.surface.act(lines, &ANY_DICE, self.check.wait())?;
        let error =
            reaction.start.iter().chain(&reaction.sights).find_map(|sight| sight.outcome.error.clone());
        match (&reaction.end, error) {
            (End::TimedOut, _) => self.note(Reach::Busy),
            (End::Crashed(error), _) => self.note(Reach::Failure(error.clone())),
            (_, Some(error)) => self.note(Reach::Failure(error)),
            _ => {}
        }
        Ok(reaction)
    }

    pub(super) fn note(&mut self, reach: Reach) {
        self.reach = reach.max(self.reach.clone());
    }
}

/// Each but the one that looks unlike all the others, where a bot may have started.
fn blank_cells(looks: &Looks) -> impl Iterator<Item = Cell> + use<> {
    let peers = |index: usize| looks.iter().filter(|look| **look == looks[index]).count();
    let mut cells = Vec::from_iter(CELLS.into_iter().chain((0..9).filter(|index| !CELLS.contains(index))));
    cells.sort_by_key(|&index| peers(index) == 1);
    cells.into_iter().map(Cell::at)
}
