//! One turn of a whole game: what is played, and what the program's reaction counts as.

use std::time::Duration;

use super::ending::Ending;
use super::game::GameDriver;
use super::judge::{self, Shown};
use super::quirks::Quirk;
use super::rulings::Ruling;
use super::{AppInstance, End, Frame, Observation, rematch};
use crate::explore::{Ask, Instance, Outcome, StateId, Turn};
use crate::game::{Cell, Position, Route, Side};
use crate::refusal::Refusal;
use crate::robot::{Cause, Picture};
use crate::sandbox::Wait;

/// How long a game that is over gets to say so.
const TIME_TO_END: Duration = Duration::from_secs(5);

/// How often to start again for a toss that we cannot steer.
const MAX_TOSSES: usize = 12;

const FALSE_START: &str = "it seemed to start a new game, and then went on with this one";

pub(super) struct GameInstance<'a> {
    driver: &'a GameDriver,
    instance: Box<dyn AppInstance + 'a>,
    /// Whether the program has ended a game that nobody could win, whose other moves are then ours to fill in.
    is_called_off: bool,
}

fn called_off() -> StateId {
    StateId::of("called off")
}

impl Instance for GameInstance<'_> {
    /// The first turn of a game starts its instance afresh.
    fn restart(&mut self) {}

    fn resume(&mut self, memory: StateId) -> bool {
        let has_resumed =
            memory == called_off() || (memory != StateId::FRESH && self.instance.resume(memory));
        if has_resumed {
            self.is_called_off = memory == called_off();
        }
        has_resumed
    }

    fn turn(&mut self, ask: &Ask) -> Result<Turn, Refusal> {
        let (position, is_opening) = (ask.position, ask.route.len() < 2);
        self.is_called_off &= !is_opening;
        if position.is_over() && (self.is_called_off || self.driver.quirks.has(Quirk::HangsAtTheEnd)) {
            return Ok(Turn::certain(Outcome::GameOver, None, ask.dice));
        }
        if let Some(cell) = position.free_cells().iter().next().filter(|_| self.is_called_off) {
            return Ok(Turn::certain(Outcome::Move(cell), Some(called_off()), ask.dice));
        }

        let timeout =
            if position.is_over() { TIME_TO_END.min(self.driver.timeout) } else { self.driver.timeout };
        let wait = ask.deadline.wait(timeout);
        let observation = if is_opening {
            let Some(observation) = self.open(ask, wait)? else {
                let outcome = Outcome::Unread("the game before did not end as it had".to_owned());
                return Ok(Turn { next: ask.dice.next_roll(), ..Turn::certain(outcome, None, ask.dice) });
            };
            observation
        } else {
            self.instance.play(None, ask.route.cells().last(), ask.dice, wait)?
        };
        let outcome = if is_opening && starter(&observation) != first_of(position) {
            Outcome::OtherSideStarts
        } else {
            self.judge(ask, &observation, wait)?
        };
        let memory = if self.is_called_off { Some(called_off()) } else { observation.memory };

        let turn = match observation.draws {
            Some(draws) => Turn::drawn(outcome, memory, ask.dice, draws),
            None => Turn { next: ask.dice.next_roll(), ..Turn::certain(outcome, memory, ask.dice) },
        };
        Ok(Turn { thinking: observation.thinking.filter(|_| !position.is_over()), ..turn })
    }
}

fn first_of(position: Position) -> Side {
    Side::first_when_robot_is(position.turn())
}

/// A game that fails before the user can move has failed at the bot's turn.
fn starter(observation: &Observation) -> Side {
    let has_failed = !observation.has_moved && observation.end != End::Waiting;
    if has_failed { Side::Robot } else { Frame::starter(&observation.opening).unwrap_or(Side::Robot) }
}

impl<'a> GameInstance<'a> {
    pub(super) fn new(driver: &'a GameDriver, edition: u32) -> Self {
        Self { driver, instance: driver.app.instance(edition), is_called_off: false }
    }

    pub(super) fn picture(&mut self, wait: Wait) -> Result<Option<Picture>, Refusal> {
        self.instance.picture(wait)
    }

    /// `None` if an earlier game could not be played out.
    fn open(&mut self, ask: &Ask, wait: Wait) -> Result<Option<Observation>, Refusal> {
        let first = first_of(ask.position);
        let setup = self
            .driver
            .setup(first)
            .ok_or_else(|| Refusal::NoGame(format!("it has no game that the {} starts", first.noun())))?;
        let cell = ask.route.cells().last();
        let mut play = || match &setup.earlier {
            Some(game) => rematch::open(&mut *self.instance, game, &setup.choices, cell, ask.dice, wait),
            None => self.instance.play(Some(&setup.choices), cell, ask.dice, wait).map(Some),
        };
        let stands = |observation: &Observation| {
            observation.draws.is_some() || starter(observation) == first || observation.end == End::TimedOut
        };
        let mut observation = play()?;
        for _ in 1..MAX_TOSSES {
            if observation.as_ref().is_none_or(stands) {
                break;
            }
            observation = play()?;
        }
        Ok(observation)
    }

    fn judge(&mut self, ask: &Ask, observation: &Observation, wait: Wait) -> Result<Outcome, Refusal> {
        let position = ask.position;
        let frames = if position.marks() == 0 {
            &observation.opening[observation.opening.len().saturating_sub(1)..]
        } else {
            &observation.frames
        };
        let (shown, user_symbol) = judge::shown(position, frames);
        if let Some(symbol) = user_symbol.filter(|_| position.marks() > 0) {
            self.note(Quirk::GivesTheUser(symbol), ask, None);
            if let Some(mark) = self.instance.users_mark(symbol) {
                self.note(Quirk::CallsTheUser(mark.letter()), ask, None);
            }
        }
        if observation.asks_for_a_move {
            self.note(Quirk::Prompts, ask, None);
        }
        if position.is_over() {
            let reply = if let Shown::Move(cell) = shown { Some(cell) } else { None };
            let (driver, first, game) = (self.driver, first_of(position), ask.route);
            Ending { driver, first, game, reply, observation, wait }.note(&mut *self.instance)?;
            return Ok(Outcome::GameOver);
        }
        let names = || self.driver.controls(first_of(position));
        Ok(match shown {
            Shown::Move(cell) => self.after_a_move(ask, cell, observation, wait)?,
            Shown::Overwrite(cell) => {
                forfeit(Cause::IllegalCell, &format!("it played {}, which is taken", names().name(cell)), "")
            }
            Shown::SeveralMoves(cells) => {
                forfeit(Cause::IllegalCell, &format!("it made {} moves at once", cells.len()), "")
            }
            Shown::NoMove | Shown::Nothing => self.without_a_move(ask, shown, observation, wait)?,
        })
    }

    fn after_a_move(
        &mut self,
        ask: &Ask,
        cell: Cell,
        observation: &Observation,
        wait: Wait,
    ) -> Result<Outcome, Refusal> {
        let next = ask.position.after(cell);
        if next.is_over() {
            if next.winner().is_some() {
                self.note(Quirk::DrawsItsWin, ask, Some(cell));
            }
            let (driver, first, game) = (self.driver, first_of(ask.position), ask.route.then(cell));
            Ending { driver, first, game, reply: None, observation, wait }.note(&mut *self.instance)?;
            return Ok(Outcome::Move(cell));
        }
        match self.has_stopped(next, observation, wait)? {
            None => return Ok(unread(ask, FALSE_START)),
            Some(true) if judge::is_dead(next) => self.call_off(ask),
            Some(true) => {
                self.note_a_stop(ask, Some(cell));
                return Ok(forfeit(
                    Cause::NoMove,
                    "it stopped in mid-game, after its move",
                    &observation.last_words,
                ));
            }
            Some(false) => {}
        }
        Ok(failure(observation, self.driver.timeout).unwrap_or(Outcome::Move(cell)))
    }

    /// Whether it has left the game in `position`. `None` if it has not, but finding that out has spoilt the game.
    fn has_stopped(
        &mut self,
        position: Position,
        observation: &Observation,
        wait: Wait,
    ) -> Result<Option<bool>, Refusal> {
        let looks_new = judge::shows_a_new_game(position, &observation.frames);
        if looks_new
            && observation.end == End::Waiting
            && self.instance.plays_on(position.occupied(), wait)?
        {
            let is_back = observation.memory.is_some_and(|memory| self.instance.resume(memory));
            return Ok(is_back.then_some(false));
        }
        Ok(Some(looks_new || observation.end == End::Exited))
    }

    fn without_a_move(
        &mut self,
        ask: &Ask,
        shown: Shown,
        observation: &Observation,
        wait: Wait,
    ) -> Result<Outcome, Refusal> {
        let position = ask.position;
        let (win, is_dead) = (position.winning_cells().iter().next(), judge::is_dead(position));
        let unread = |reason: &str| unread(ask, reason);
        if let Some(failure) = failure(observation, self.driver.timeout) {
            // It may have made a winning move that it never draws.
            let is_in_doubt = win.is_some() && !self.driver.draws_its_wins;
            return Ok(if is_in_doubt {
                unread("it failed, perhaps after a winning move that it did not draw")
            } else {
                failure
            });
        }
        let Some(has_stopped) = self.has_stopped(position, observation, wait)? else {
            return Ok(unread(FALSE_START));
        };
        if win.is_none() && !is_dead {
            self.note_a_stop(ask, None);
        }
        let may_be_over = (win.is_some() || is_dead) && !observation.asks_for_a_move;
        if has_stopped || (may_be_over && self.instance.is_over(observation, wait)?) {
            return Ok(match (win, position.free_cells().iter().next()) {
                (Some(_), _) if self.driver.draws_its_wins => {
                    unread("it ended the game without showing its move")
                }
                (Some(cell), _) => {
                    self.note(Quirk::HidesItsWin, ask, Some(cell));
                    Outcome::Move(cell)
                }
                (None, Some(cell)) if is_dead => {
                    self.call_off(ask);
                    Outcome::Move(cell)
                }
                _ => forfeit(Cause::NoMove, "it stopped in mid-game", &observation.last_words),
            });
        }
        let may_hide_a_win = win.is_some() && !self.driver.draws_its_wins;
        Ok(
            if shown == Shown::NoMove
                && self.instance.has_passed(position, observation, may_hide_a_win, wait)?
            {
                forfeit(Cause::NoMove, "it made no move", &observation.last_words)
            } else {
                unread("it showed no board with a move of its own")
            },
        )
    }

    /// The bot has left the game in mid-game, after its `cell` or else after the user's move.
    fn note_a_stop(&self, ask: &Ask, cell: Option<Cell>) {
        let game = cell.into_iter().fold(ask.route, Route::then);
        self.driver.rulings.note(Ruling { first: first_of(ask.position), game, has_ended: true });
    }

    fn call_off(&mut self, ask: &Ask) {
        self.is_called_off = true;
        self.note(Quirk::CallsDrawsEarly, ask, None);
    }

    fn note(&self, quirk: Quirk, ask: &Ask, cell: Option<Cell>) {
        self.driver.quirks.note(
            quirk,
            first_of(ask.position),
            cell.into_iter().fold(ask.route, Route::then),
            "",
        );
    }
}

fn unread(ask: &Ask, reason: &str) -> Outcome {
    Outcome::Unread(format!("after the moves {}, {reason}", ask.route))
}

/// The forfeit of a game that crashed or hung.
fn failure(observation: &Observation, timeout: Duration) -> Option<Outcome> {
    match &observation.end {
        End::Crashed(trace) => Some(forfeit(Cause::Crash, trace, "")),
        End::TimedOut => {
            Some(forfeit(Cause::TimeOut, &format!("it was still busy after {} s", timeout.as_secs_f64()), ""))
        }
        End::Flooded => Some(forfeit(Cause::NoMove, "it printed without end", &observation.last_words)),
        End::Waiting | End::Exited => None,
    }
}

fn forfeit(cause: Cause, what: &str, last_words: &str) -> Outcome {
    let words =
        if last_words.is_empty() { String::new() } else { format!("; its last words were:\n{last_words}") };
    Outcome::Forfeit(cause.with(format!("{what}{words}")))
}
