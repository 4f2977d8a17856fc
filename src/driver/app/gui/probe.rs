//! Whether a bot plays on the screen that some choices lead to.

use std::sync::Arc;

use super::board::{Board, Round};
use super::game::GuiGame;
use super::geometry::Grid;
use super::grids::Guesses;
use super::looks::{Ink, Layer, Looks, cells, inked, loners, odd_one};
use super::miss::{Miss, Reach};
use super::reading::{Click, Reading};
use super::surface::{Act, Deed, Progress, Reaction, Surface};
use super::survey::Survey;
use crate::driver::app::{Choice, End, Frame, Setup, Start, Trial};
use crate::driver::check::Check;
use crate::explore::StateId;
use crate::game::{Cell, CellSet, Side};
use crate::refusal::Refusal;
use crate::trace::{Event, trace};

/// The order in which cells are clicked.
const CELLS: [usize; 9] = [4, 0, 8, 2, 6, 1, 3, 5, 7];

/// A bot may fail to answer one first move, and still be a bot.
const ATTEMPTS: usize = 2;

/// The most places to try for a board on one screen.
const MAX_GRIDS: usize = 6;

const GAMES_TO_CONFIRM: u64 = 2;

pub(super) enum Finding {
    Game(Setup),
    /// The board has marks on it that are no opening of a bot's.
    Underway,
    NoGame,
    /// A board that is known shows other marks than it did.
    Unfamiliar,
}

pub(super) struct Probe<'a> {
    game: &'a Arc<GuiGame>,
    surface: Box<dyn Surface + 'a>,
    check: Check<'a>,
    choices: &'a [Choice],
    /// The state after the choices.
    opened: Option<StateId>,
    /// Whether nothing has been clicked since.
    is_untouched: bool,
    /// The error that the choices led to.
    opening_error: Option<String>,
    /// The grid on which a click has left a mark.
    pub(super) marked: Option<Grid>,
    /// Whether that grid had a mark before, though nobody answers on it.
    pub(super) is_begun: bool,
    pub(super) miss: Miss,
}

impl<'a> Probe<'a> {
    pub(super) fn new(game: &'a Arc<GuiGame>, choices: &'a [Choice], check: Check<'a>) -> Self {
        Self {
            game,
            surface: game.gui.surface(0),
            check,
            choices,
            opened: None,
            is_untouched: false,
            opening_error: None,
            marked: None,
            is_begun: false,
            miss: Miss { choices: choices.to_vec(), ..Miss::default() },
        }
    }

    /// What is on show, and the state of the game if that is known.
    pub(super) fn survey(&mut self) -> Result<Option<(Survey, Option<StateId>)>, Refusal> {
        let Reaction { survey, memory, aftermath, .. } =
            self.act(&Act { start: Start::Afresh, choices: self.choices, deed: Deed::Survey, ..Act::IDLE })?;
        let Some(survey) = survey else { return Ok(None) };
        (self.opened, self.is_untouched, self.opening_error) = (memory, true, aftermath.error);
        self.miss.note(Reach::NoBoard);
        Ok(Some((survey, memory)))
    }

    /// A board that is learnt is added to those that are `known`.
    pub(super) fn find_game(
        &mut self,
        guesses: &Guesses,
        known: &mut Vec<Arc<Board>>,
    ) -> Result<Finding, Refusal> {
        for board in known.iter().filter(|board| guesses.has(&board.grid)) {
            match self.try_known(board)? {
                Finding::Unfamiliar => {}
                finding => return Ok(finding),
            }
        }
        let mut tried = 0;
        for grid in guesses.all() {
            // A mark on a board that is plainly drawn leaves no call for blind guesses.
            let is_shown = |grid: &Grid| guesses.shown.contains(grid);
            if self.miss.reach == Reach::NoAnswer
                && self.marked.as_ref().is_some_and(is_shown)
                && !is_shown(grid)
            {
                break;
            }
            let Some(before) = self.watch(grid, Layer::Paint)? else { continue };
            if let Some((setup, board)) = self.learn(grid, before)? {
                known.push(board);
                return Ok(Finding::Game(setup));
            }
            trace(Event::Concluded, format_args!("no game is played on the grid around {:?}", grid[4]));
            tried += 1;
            if tried == MAX_GRIDS {
                break;
            }
        }
        Ok(Finding::NoGame)
    }

    /// Once a board has been read through whole games, one click tells whether a bot plays on it here.
    fn try_known(&mut self, board: &Arc<Board>) -> Result<Finding, Refusal> {
        for attempt in 0..ATTEMPTS {
            let Some(looks) = self.watch(&board.grid, board.layer)? else { break };
            let before = Reading::opening(board, &looks);
            let Some(first) = Frame::starter(&[before.frame()]) else { return Ok(Finding::Underway) };
            let cell = nth_free(before.marks(), attempt);
            let read = |reaction: &Reaction| Click::new(before.clone(), cell, &reaction.frames);
            let reaction = self.click(cell, &|reaction| read(reaction).progress)?;
            let Click { has_registered, progress, latest, .. } = read(&reaction);
            if has_registered && progress.answered_after.is_some() && (latest.is_legible || !board.is_exact) {
                self.game.forgive(reaction.aftermath.error);
                return Ok(Finding::Game(self.setup(board, first)));
            }
            // A level that fails or hangs must not hide behind another.
            let has_failed = reaction.aftermath.error.is_some_and(|error| !self.game.is_harmless(&error))
                || matches!(reaction.end, End::Crashed(_));
            match has_registered {
                _ if !latest.is_legible => return Ok(Finding::Unfamiliar),
                _ if reaction.end == End::TimedOut || has_registered && has_failed => {
                    return Ok(Finding::Game(self.setup(board, first)));
                }
                true if first == Side::Robot => return Ok(Finding::Underway),
                true => self.marked = Some(board.grid.clone()),
                false if reaction.frames.is_empty() && !before.has_strange_cells() => break,
                false => return Ok(Finding::Unfamiliar),
            }
        }
        Ok(Finding::NoGame)
    }

    /// The way in and the board, if a bot plays whole games on `grid`, which is watched and shows `before`.
    fn learn(&mut self, grid: &Grid, mut before: Looks) -> Result<Option<(Setup, Arc<Board>)>, Refusal> {
        for attempt in 0..ATTEMPTS {
            if attempt > 0 {
                let Some(looks) = self.watch(grid, Layer::Paint)? else { break };
                before = looks;
            }
            let cell = nth_free(suspects(&before), attempt);
            let Reaction { frames, end, aftermath, .. } = self.click_unread(&before, cell)?;
            if !frames.iter().any(|after| inked(&before, after, Layer::Paint).contains(cell)) {
                break;
            }
            let is_alone = |after: &Looks| inked(&before, after, Layer::Paint) == cell.into();
            // A click that takes shapes out of other cells has hit a button, and led to another screen.
            let stays = |after: &Looks| (inked(after, &before, Layer::Shape) - cell).is_empty();
            let is_a_mark =
                |after: &Looks| is_alone(after) || inked(&before, after, Layer::Shape) == cell.into();
            if frames.last().is_some_and(|after| stays(after) && is_a_mark(after)) {
                if self.marked.is_none() {
                    self.marked = Some(grid.clone());
                    self.is_begun = odd_one(&Ink::of(&before, Layer::Shape), cells()).is_some();
                }
                if end == End::Waiting && (aftermath.error.is_none() || aftermath.error == self.opening_error)
                {
                    self.miss.note(Reach::NoAnswer);
                }
            }
            if end != End::Waiting {
                continue;
            }
            for board in self.boards(grid, &before, cell, &frames)? {
                let board = Arc::new(board);
                let Some(first) = Frame::starter(&[Reading::opening(&board, &before).frame()]) else {
                    continue;
                };
                self.marked = Some(grid.clone());
                self.miss.note(Reach::NoWholeGame);
                self.game.forgive(aftermath.error.clone());
                let trial = Trial::new(self.game.clone(), self.setup(&board, first), self.check);
                if let Some(setup) = trial.confirmed(GAMES_TO_CONFIRM)? {
                    return Ok(Some((setup, board)));
                }
            }
        }
        Ok(None)
    }

    /// The ways to read the `frames` that a first click on `cell` has just brought, the likeliest first.
    fn boards(
        &mut self,
        grid: &Grid,
        before: &Looks,
        cell: Cell,
        frames: &[Looks],
    ) -> Result<Vec<Board>, Refusal> {
        let round = |layer| {
            let mut rounds = frames.iter().map(|after| Round { before, cell, after });
            Some((layer, rounds.rfind(|round| round.is_whole(layer))?))
        };
        let rounds = Vec::from_iter([Layer::Shape, Layer::Paint].into_iter().filter_map(round));
        let Some(&(layer, Round { after, .. })) = rounds.first() else { return Ok(Vec::new()) };

        let next = nth_free(inked(before, after, layer) | suspects(before), 0);
        let frames = self.click_unread(after, next)?.frames;
        let later = frames
            .iter()
            .rfind(|looks| (CellSet::from(cell) | next) - inked(before, looks, layer) == CellSet::EMPTY);

        let mut boards = Vec::new();
        for mut board in
            rounds.into_iter().filter_map(|(layer, round)| Board::learn(grid, layer, round, later))
        {
            if let Some(cell) = board.suspect()
                && (board.is_exact || !self.is_free(grid, cell)?)
            {
                board.clear(cell);
            }
            boards.push(board);
        }
        boards.sort_by_key(Board::has_like_marks);
        Ok(boards)
    }

    /// Whether a first click on `cell` gets an answer.
    fn is_free(&mut self, grid: &Grid, cell: Cell) -> Result<bool, Refusal> {
        let Some(before) = self.watch(grid, Layer::Paint)? else { return Ok(false) };
        let frames = self.click_unread(&before, cell)?.frames;
        let is_whole = |after| {
            [Layer::Shape, Layer::Paint].iter().any(|&it| Round { before: &before, cell, after }.is_whole(it))
        };
        Ok(frames.iter().any(is_whole))
    }

    fn setup(&self, board: &Arc<Board>, first: Side) -> Setup {
        self.game.set_board(self.choices, board);
        self.game.forgive(self.opening_error.clone());
        Setup::new(self.choices.to_vec(), first)
    }

    /// How `grid` looks after the choices, if the user can get at it.
    fn watch(&mut self, grid: &Grid, layer: Layer) -> Result<Option<Looks>, Refusal> {
        let is_there = self.is_untouched
            || self.game.gui.goes_back_exactly()
                && self.opened.is_some_and(|state| self.surface.resume(state));
        let (start, choices) = if is_there { (Start::Here, &[][..]) } else { (Start::Afresh, self.choices) };
        let Reaction { opening, end, .. } =
            self.act(&Act { start, choices, watch: Some((grid, layer)), ..Act::IDLE })?;
        self.is_untouched = end == End::Waiting;
        Ok(opening)
    }

    /// On a board whose marks are not known, any shape in another cell is taken for the answer.
    fn click_unread(&mut self, before: &Looks, cell: Cell) -> Result<Reaction, Refusal> {
        let progress = |Reaction { frames, .. }: &Reaction| {
            let is_noticed = frames.iter().any(|after| inked(before, after, Layer::Paint).contains(cell));
            let is_answered =
                frames.last().is_some_and(|after| !(inked(before, after, Layer::Shape) - cell).is_empty());
            Progress { is_noticed, answered_after: is_answered.then_some(frames.len()), ended_after: None }
        };
        self.click(cell, &progress)
    }

    fn click(&mut self, cell: Cell, progress: &dyn Fn(&Reaction) -> Progress) -> Result<Reaction, Refusal> {
        let reaction = self.act(&Act { deed: Deed::Click(cell), progress, ..Act::IDLE })?;
        // Where going back is dear, a click that showed nothing is taken to have done nothing. Trial games will tell.
        self.is_untouched &=
            !self.game.gui.goes_back_exactly() && reaction.frames.is_empty() && reaction.end == End::Waiting;
        Ok(reaction)
    }

    fn act(&mut self, act: &Act) -> Result<Reaction, Refusal> {
        let reaction = self.surface.act(act, self.check.wait())?;
        let error = if let End::Crashed(error) = &reaction.end {
            Some(error)
        } else {
            reaction.aftermath.error.as_ref()
        };
        self.miss.error = self.miss.error.take().or(error.cloned());
        match reaction.end {
            End::TimedOut => self.miss.note(Reach::Busy),
            _ if reaction.aftermath.asks_its_server => self.miss.note(Reach::NeedsItsServer),
            _ if error.is_some() => self.miss.note(Reach::Failure),
            _ => {}
        }
        Ok(reaction)
    }
}

/// The cells where a bot may have started. Where most cells differ, none stands out.
fn suspects(looks: &Looks) -> CellSet {
    const MOST: usize = 3;
    let few = |layer| Some(loners(&Ink::of(looks, layer), cells())).filter(|it| it.len() <= MOST);
    [Layer::Shape, Layer::Paint].into_iter().filter_map(few).flatten().collect()
}

/// The cell to click at this `attempt`, which is none of the few that may be `taken`.
fn nth_free(taken: CellSet, attempt: usize) -> Cell {
    let mut free = CELLS.into_iter().map(Cell::at).filter(|&cell| !taken.contains(cell));
    free.nth(attempt).expect("a board has few marks in its first rounds")
}
