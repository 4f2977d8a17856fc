//! One turn of a whole game: what is played, and what the program's reaction counts as.

use std::time::Duration;

use super::driver::GameDriver;
use super::habits::Habit;
use super::judge::{self, Shown};
use super::{Draws, End, Frame, Sighting, Sitting};
use crate::bot::settings::Wait;
use crate::explore::{Ask, Branch, Digest, DriverError, Outcome, Seat, Turn};
use crate::game::{Cell, Position, Route, Side};
use crate::robot::Cause;

/// How long a game that is over gets to say so.
const TIME_TO_END: Duration = Duration::from_secs(5);

/// How often to start again for a toss that we cannot steer.
const MAX_TOSSES: usize = 12;

pub(super) struct GameSeat<'a> {
    driver: &'a GameDriver,
    sitting: Box<dyn Sitting + 'a>,
    /// Whether the program has ended a game that nobody could win, whose other moves are then ours to fill in.
    is_called_off: bool,
}

fn called_off() -> Digest {
    Digest::of("called off")
}

impl Seat for GameSeat<'_> {
    /// The first turn of a game starts its sitting afresh.
    fn restart(&mut self) {}

    fn resume(&mut self, memory: Digest) -> bool {
        let has_resumed = memory == called_off() || (memory != Digest::FRESH && self.sitting.resume(memory));
        if has_resumed {
            self.is_called_off = memory == called_off();
        }
        has_resumed
    }

    fn turn(&mut self, ask: &Ask) -> Result<Turn, DriverError> {
        let (position, is_opening) = (ask.position, ask.route.len() < 2);
        self.is_called_off &= !is_opening;
        if position.is_over() && (self.is_called_off || self.driver.habits.has(Habit::HangsAtTheEnd)) {
            return Ok(Turn::certain(Outcome::GameOver, None, ask.dice));
        }
        if let Some(cell) = position.free_cells().iter().next().filter(|_| self.is_called_off) {
            return Ok(Turn::certain(Outcome::Move(cell), Some(called_off()), ask.dice));
        }

        let timeout =
            if position.is_over() { TIME_TO_END.min(self.driver.timeout) } else { self.driver.timeout };
        let wait = Wait::new(timeout, ask.deadline);
        let sighting = if is_opening {
            self.open(ask, wait)?
        } else {
            self.sitting.play(None, ask.route.cells().last(), ask.dice, wait)?
        };
        let outcome = match sighting.end {
            End::TimedOut if wait.is_cut_short => Outcome::Unplayed,
            _ if is_opening && starter(&sighting) != first_of(position) => Outcome::OtherSideStarts,
            _ => self.judge(ask, &sighting, wait)?,
        };
        let memory = if self.is_called_off { Some(called_off()) } else { sighting.memory };
        // A move that our own time limit cut short says nothing about the bot's dice.
        let turn = match sighting.draws.filter(|_| !matches!(outcome, Outcome::Unplayed)) {
            Some(Draws { dice, weight, next, drew, chance }) => Turn {
                branches: vec![Branch { outcome, memory, dice, weight }],
                answers: 1,
                next,
                drew,
                chance,
                thinking: None,
            },
            None => Turn { next: ask.dice.next_roll(), ..Turn::certain(outcome, memory, ask.dice) },
        };
        Ok(Turn { thinking: sighting.thinking.filter(|_| !position.is_over()), ..turn })
    }
}

fn first_of(position: Position) -> Side {
    Side::first_when_robot_is(position.turn())
}

/// A game that fails before the user can move has failed at the bot's turn.
fn starter(sighting: &Sighting) -> Side {
    let has_failed = !sighting.has_moved && sighting.end != End::Waiting;
    if has_failed { Side::Robot } else { Frame::starter(&sighting.opening).unwrap_or(Side::Robot) }
}

impl<'a> GameSeat<'a> {
    pub(super) fn new(driver: &'a GameDriver, edition: u32) -> Self {
        Self { driver, sitting: driver.medium.sitting(edition), is_called_off: false }
    }

    fn open(&mut self, ask: &Ask, wait: Wait) -> Result<Sighting, DriverError> {
        let first = first_of(ask.position);
        let setup = self
            .driver
            .setup(first)
            .ok_or_else(|| DriverError(format!("it has no game that the {first} starts")))?;
        let mut play =
            || self.sitting.play(Some(&setup.choices), ask.route.cells().last(), ask.dice, wait.renewed());
        let mut sighting = play()?;
        for _ in 1..MAX_TOSSES {
            if sighting.draws.is_some() || starter(&sighting) == first || sighting.end == End::TimedOut {
                break;
            }
            sighting = play()?;
        }
        Ok(sighting)
    }

    fn judge(&mut self, ask: &Ask, sighting: &Sighting, wait: Wait) -> Result<Outcome, DriverError> {
        let position = ask.position;
        let frames = if position.marks() == 0 {
            &sighting.opening[sighting.opening.len().saturating_sub(1)..]
        } else {
            &sighting.frames
        };
        let (shown, user_symbol) = judge::shown(position, frames);
        if let Some(symbol) = user_symbol.filter(|_| position.marks() > 0) {
            self.note(Habit::GivesTheUser(symbol), ask, None, "");
        }
        if position.is_over() {
            self.note_ending(ask, None, sighting, matches!(shown, Shown::Move(_)));
            return Ok(Outcome::GameOver);
        }
        let names = || self.driver.controls(first_of(position));
        Ok(match shown {
            Shown::Move(cell) => self.after_a_move(ask, cell, sighting),
            Shown::Overwrite(cell) => {
                forfeit(Cause::IllegalCell, &format!("it played {}, which is taken", names().name(cell)), "")
            }
            Shown::SeveralMoves(cells) => {
                forfeit(Cause::IllegalCell, &format!("it made {} moves at once", cells.len()), "")
            }
            Shown::NoMove | Shown::Nothing => self.without_a_move(ask, shown, sighting, wait)?,
        })
    }

    fn after_a_move(&mut self, ask: &Ask, cell: Cell, sighting: &Sighting) -> Outcome {
        let next = ask.position.after(cell);
        if next.is_over() {
            if next.winner().is_some() {
                self.note(Habit::DrawsItsWin, ask, Some(cell), "");
            }
            self.note_ending(ask, Some(cell), sighting, false);
            return Outcome::Move(cell);
        }
        let has_stopped = sighting.end == End::Exited || judge::shows_a_new_game(next, &sighting.frames);
        if has_stopped && judge::is_dead(next) {
            self.call_off(ask);
        } else if has_stopped {
            return forfeit(Cause::NoMove, "it stopped in mid-game, after its move", &sighting.last_words);
        }
        failure(sighting, self.driver.timeout).unwrap_or(Outcome::Move(cell))
    }

    fn without_a_move(
        &mut self,
        ask: &Ask,
        shown: Shown,
        sighting: &Sighting,
        wait: Wait,
    ) -> Result<Outcome, DriverError> {
        let position = ask.position;
        let (win, is_dead) = (position.winning_cells().iter().next(), judge::is_dead(position));
        let unread = |reason: &str| Outcome::Unread(format!("after the moves {}, {reason}", ask.route));
        if let Some(failure) = failure(sighting, self.driver.timeout) {
            // It may have made a winning move that it never draws.
            let is_in_doubt = win.is_some() && !self.driver.draws_its_wins;
            return Ok(if is_in_doubt {
                unread("it failed, perhaps after a winning move that it did not draw")
            } else {
                failure
            });
        }
        let has_stopped = sighting.end == End::Exited || judge::shows_a_new_game(position, &sighting.frames);
        let may_be_over = (win.is_some() || is_dead) && !sighting.asks_for_a_move;
        if has_stopped || (may_be_over && self.sitting.is_over(sighting, wait.renewed())?) {
            return Ok(match (win, position.free_cells().iter().next()) {
                (Some(_), _) if self.driver.draws_its_wins => {
                    unread("it ended the game without showing its move")
                }
                (Some(cell), _) => {
                    self.note(Habit::HidesItsWin, ask, Some(cell), "");
                    Outcome::Move(cell)
                }
                (None, Some(cell)) if is_dead => {
                    self.call_off(ask);
                    Outcome::Move(cell)
                }
                _ => forfeit(Cause::NoMove, "it stopped in mid-game", &sighting.last_words),
            });
        }
        Ok(if shown == Shown::NoMove && self.sitting.has_passed(position, sighting, wait.renewed())? {
            forfeit(Cause::NoMove, "it made no move", &sighting.last_words)
        } else {
            unread("it showed no board with a move of its own")
        })
    }

    /// Notes what went wrong after the last move of a game: the bot's `cell`, or else the user's.
    fn note_ending(&self, ask: &Ask, cell: Option<Cell>, sighting: &Sighting, has_moved_on: bool) {
        let end = cell.map_or(ask.position, |cell| ask.position.after(cell));
        let has_line = end.winner().is_some();
        let asks_on = sighting.asks_for_a_move && !judge::shows_a_new_game(end, &sighting.frames);
        match &sighting.end {
            _ if has_line && (has_moved_on || asks_on) => self.note(Habit::PlaysOnAfterALine, ask, cell, ""),
            End::Crashed(trace) if has_line => self.note(Habit::CrashesAfterALine, ask, cell, trace),
            End::Crashed(trace) => self.note(Habit::CrashesOnAFullBoard, ask, cell, trace),
            End::TimedOut | End::Flooded => self.note(Habit::HangsAtTheEnd, ask, cell, ""),
            End::Waiting if asks_on => self.note(Habit::AsksOnAFullBoard, ask, cell, ""),
            End::Waiting | End::Exited => {}
        }
    }

    fn call_off(&mut self, ask: &Ask) {
        self.is_called_off = true;
        self.note(Habit::CallsDrawsEarly, ask, None, "");
    }

    fn note(&self, habit: Habit, ask: &Ask, cell: Option<Cell>, detail: &str) {
        self.driver.habits.note(
            habit,
            first_of(ask.position),
            cell.into_iter().fold(ask.route, Route::then),
            detail,
        );
    }
}

/// The forfeit of a game that crashed or hung.
fn failure(sighting: &Sighting, timeout: Duration) -> Option<Outcome> {
    match &sighting.end {
        End::Crashed(trace) => Some(forfeit(Cause::Crash, trace, "")),
        End::TimedOut => {
            Some(forfeit(Cause::TimeOut, &format!("it was still busy after {} s", timeout.as_secs_f64()), ""))
        }
        End::Flooded => Some(forfeit(Cause::NoMove, "it printed without end", &sighting.last_words)),
        End::Waiting | End::Exited => None,
    }
}

fn forfeit(cause: Cause, what: &str, last_words: &str) -> Outcome {
    let words =
        if last_words.is_empty() { String::new() } else { format!("; its last words were:\n{last_words}") };
    Outcome::Forfeit(cause.with(format!("{what}{words}")))
}
