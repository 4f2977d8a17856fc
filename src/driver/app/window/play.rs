//! Playing a window whose board can be read.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use super::board::Board;
use super::surface::{Order, Outcome, Reaction, Sight, Surface, lines_of};
use crate::driver::app::text::Terminal;
use crate::driver::app::{App, AppInstance, Choice, End, Frame, Observation, Setup, judge};
use crate::explore::{Capabilities, Dice, Draws, Effort, Randomness, StateId};
use crate::game::{Cell, Mark, Position, Shape, Side};
use crate::refusal::Refusal;
use crate::robot::{Controls, Picture};
use crate::sandbox::Wait;
use crate::sync::lock;
use crate::text::printable_lines;

const RESTLESS: &str = "it goes on changing while it waits, so its move may depend on when the user clicks";

pub(super) const ANY_DICE: Dice = Dice::Fair { seed: 0 };

pub(super) struct WindowGame {
    pub(super) terminal: Arc<dyn Terminal>,
    /// By the choices that lead to each, since a menu may open another window or give other marks.
    pub(super) boards: Mutex<HashMap<Vec<Choice>, Arc<Board>>>,
}

impl App for WindowGame {
    fn instance(&self, edition: u32) -> Box<dyn AppInstance + '_> {
        let surface = Surface::new(&*self.terminal, edition);
        Box::new(WindowInstance {
            game: self,
            surface,
            board: None,
            opened: None,
            first: Side::User,
            latest: Latest::default(),
        })
    }

    fn capabilities(&self) -> Capabilities {
        let nature = self.terminal.nature();
        Capabilities {
            randomness: Randomness::Seen,
            assumption: "each run of the program starts afresh, and the user clicks the middle of a cell",
            editions: if nature.has_editions { 4 } else { 1 },
            rewinds: nature.rewinds,
            sees_endings: true,
            takes_any_board: false,
            has_twin: false,
            instances_per_thread: nature.copies_per_core,
            effort: Effort {
                samples: 1,
                batch: 1,
                spare_games: 600,
                spare_time: Some(Duration::from_secs(3)),
                least_time: Duration::ZERO,
                patience: Duration::from_secs(60),
            },
        }
    }

    fn controls(&self, setup: &Setup) -> Controls {
        setup.clicks()
    }

    fn manner(&self) -> String {
        "a move is a click on a cell of its window, counted from 1 at the top left to 9 at the bottom right"
            .to_owned()
    }

    fn has_pictures(&self) -> bool {
        true
    }

    fn files(&self) -> Vec<String> {
        self.terminal.files()
    }
}

struct WindowInstance<'a> {
    game: &'a WindowGame,
    surface: Surface<'a>,
    board: Option<Arc<Board>>,
    /// The latest opening, and what it showed if it draws no dice. One run of it then serves every game.
    opened: Option<(Vec<Choice>, Option<Observation>)>,
    /// Who has started the game that is open.
    first: Side,
    latest: Latest,
}

/// How the last click left things.
#[derive(Default)]
struct Latest {
    outcome: Outcome,
    is_legible: bool,
}

impl AppInstance for WindowInstance<'_> {
    fn resume(&mut self, memory: StateId) -> bool {
        self.surface.resume(memory)
    }

    fn play(
        &mut self,
        opening: Option<&[Choice]>,
        cell: Option<Cell>,
        dice: &Dice,
        wait: Wait,
    ) -> Result<Observation, Refusal> {
        let click = cell.map(|cell| Order::Cell(cell.index()));
        let Some(choices) = opening else { return self.observe(None, click, dice, wait) };
        self.board = lock(&self.game.boards).get(choices).cloned();
        match self.steady_opening(choices, wait)? {
            None => self.observe(opening, click, dice, wait),
            Some(opened) if click.is_none() => Ok(opened),
            Some(opened) => {
                Ok(Observation { opening: opened.opening, ..self.observe(None, click, dice, wait)? })
            }
        }
    }

    fn picture(&mut self, wait: Wait) -> Result<Option<Picture>, Refusal> {
        let sights = self.surface.act(&[Order::Picture(()).line()], &ANY_DICE, wait)?.sights;
        Ok(sights.into_iter().find_map(|sight| sight.picture))
    }

    fn users_mark(&self, symbol: usize) -> Option<Mark> {
        self.board.as_ref()?.letter(symbol)
    }

    /// Where it could have ended the game without drawing its move, it must also take the user's next.
    fn has_passed(&mut self, position: Position, _: &Observation, wait: Wait) -> Result<bool, Refusal> {
        let Latest { outcome, is_legible } = &self.latest;
        if !is_legible || outcome.is_asking || outcome.has_threads {
            return Ok(false);
        }
        let later = self.observe(None, Some(Order::Wait(())), &ANY_DICE, wait)?;
        let may_be_over = !position.winning_cells().is_empty() || judge::is_dead(position);
        let is_late = later.frames.iter().any(|frame| frame.marks() != position.occupied());
        Ok(!is_late && later.end == End::Waiting && (!may_be_over || self.plays_on(position, wait)?))
    }

    /// It has said so, and takes no more moves.
    fn is_over(&mut self, observation: &Observation, wait: Wait) -> Result<bool, Refusal> {
        let Latest { outcome, is_legible } = &self.latest;
        let has_spoken = outcome.is_asking || !outcome.words.is_empty() || !is_legible;
        let marks = observation.frames.last().map(|frame| frame.marks()).unwrap_or_default();
        let free = (0..9).map(Cell::at).find(|&cell| !marks.contains(cell));
        let Some(cell) = free.filter(|_| has_spoken && !outcome.has_threads) else { return Ok(false) };
        let after = self.observe(None, Some(Order::Cell(cell.index())), &ANY_DICE, wait)?;
        Ok(!after.frames.iter().any(|frame| ((marks | cell) - frame.marks()).is_empty()))
    }
}

impl WindowInstance<'_> {
    /// Brings the game to the end of an opening that is the same every time, by going back if it can.
    fn steady_opening(&mut self, choices: &[Choice], wait: Wait) -> Result<Option<Observation>, Refusal> {
        match self.opened.as_ref().filter(|(known, _)| known == choices) {
            _ if !self.game.terminal.nature().rewinds => return Ok(None),
            Some((_, None)) => return Ok(None),
            Some((_, Some(opened))) if opened.memory.is_some_and(|memory| self.surface.resume(memory)) => {
                return Ok(Some(opened.clone()));
            }
            _ => {}
        }
        let opened = self.observe(Some(choices), None, &ANY_DICE, wait)?;
        let is_steady = opened.end == End::Waiting && opened.draws.as_ref().is_some_and(|it| it.count == 0);
        let opened = is_steady.then_some(opened);
        self.opened = Some((choices.to_vec(), opened.clone()));
        Ok(opened)
    }

    /// With an `opening`, starts afresh.
    fn observe(
        &mut self,
        opening: Option<&[Choice]>,
        order: Option<Order>,
        dice: &Dice,
        wait: Wait,
    ) -> Result<Observation, Refusal> {
        let board =
            self.board.clone().expect("a game is opened before it is played, and only if it has a board");
        let mut lines = Vec::new();
        if let Some(choices) = opening {
            self.surface.restart();
            lines = [lines_of(choices), vec![Order::Watch(&board.grid).line()]].concat();
        }
        let steps_to_open = lines.len();
        lines.extend(order.as_ref().map(Order::line));
        let Reaction { start, mut sights, end, memory, draws, thinking } =
            self.surface.act(&lines, dice, wait)?;

        let played = sights.split_off(steps_to_open.min(sights.len())).pop();
        let read = |sight: &Sight| Vec::from_iter(sight.frames.iter().map(|looks| board.read(looks).frame));
        let opening = sights.pop_if(|watched| !watched.frames.is_empty()).as_ref().map_or(Vec::new(), read);
        let frames = played.as_ref().map_or(Vec::new(), read);
        let was_restless = start.iter().chain(&sights).any(|sight| sight.outcome.is_restless);

        let has_moved = played.is_some();
        let Sight { outcome, frames: looks, .. } = played.or(sights.pop()).or(start).unwrap_or_default();
        let is_legible = looks.last().is_none_or(|looks| board.read(looks).is_legible);
        // A toolkit plays on after an exception, which then costs nothing if the bot has moved.
        self.first = Frame::starter(&opening).filter(|_| steps_to_open > 0).unwrap_or(self.first);
        let is_an_answer = |frame: &Frame| {
            matches!(order, Some(Order::Cell(cell)) if frame.marks().contains(Cell::at(cell)))
                && (frame.marks().len() % 2 == 1) == (self.first == Side::Robot)
        };
        let has_answered =
            if has_moved { frames.iter().any(is_an_answer) } else { self.first == Side::Robot };
        let is_fatal = is_legible && !has_answered;
        let error = outcome.error.as_deref().filter(|_| is_fatal && end == End::Waiting);
        let is_restless = was_restless || outcome.is_restless && !frames.iter().any(ends_the_game);
        let doubted = |draws: Draws| Draws {
            unfollowed: draws.unfollowed.or(is_restless.then(|| RESTLESS.to_owned())),
            ..draws
        };
        let observation = Observation {
            opening,
            frames,
            has_moved,
            end: error.map_or(end, |error| End::Crashed(printable_lines(error))),
            asks_for_a_move: false,
            last_words: printable_lines(&outcome.words),
            memory,
            draws: draws.map(doubted),
            thinking,
        };
        self.latest = Latest { outcome, is_legible };
        Ok(observation)
    }
}

fn ends_the_game(frame: &Frame) -> bool {
    frame.marks().len() == 9 || frame.0.iter().any(|&cells| Shape::classic().lines().has_line(cells))
}
