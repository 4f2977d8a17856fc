//! One copy of a page's game, which goes back to a saved moment where it can.

use std::collections::HashMap;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use super::pool::Tab;
use super::wire::{Layer, Order, Purpose, Report};
use crate::driver::app::{AppInstance, Choice, End, Frame, Observation};
use crate::explore::{Dice, Draws, StateId};
use crate::game::{Cell, Mark, Position};
use crate::refusal::Refusal;
use crate::sandbox::Wait;
use crate::text::printable_lines;

/// How long a bot may put its move off, in milliseconds on the page's clock.
const PATIENCE: u32 = 60_000;

const UNFAITHFUL: &str = "it remembers something that we did not see";

/// What all copies have found out about saving this page.
#[derive(Default)]
pub(super) struct Saving {
    pub(super) has_worked: AtomicBool,
    /// Whether it has played otherwise after going back than after a fresh start.
    has_misled: AtomicBool,
}

pub(super) struct PageInstance<'a> {
    layer: Layer,
    saving: &'a Saving,
    tab: Tab<'a>,
    /// That of the last click.
    latest: Report,
    here: Way,
    /// The moments of this visit to the page that were saved, each with its name there.
    saved: HashMap<StateId, (String, Way)>,
    /// How this visit was opened, if that left nothing to chance.
    opening: Option<(Vec<Choice>, Report)>,
    /// The name of the moment that the page must go back to, before it is `here`.
    owed: Option<String>,
    /// Whether this visit has gone back.
    is_restored: bool,
    /// Until it is first asked to, every game has a fresh page.
    may_go_back: bool,
}

/// How a moment comes about on a fresh page.
#[derive(Clone, Default)]
struct Way {
    choices: Vec<Choice>,
    /// Each with the board that it left.
    turns: Vec<(Option<Cell>, Dice, Option<Frame>)>,
    state: Option<StateId>,
}

/// The reports of the opening, if there was one, and of the turn as a whole. `None` where it was still busy.
type Reports = (Option<Report>, Option<Report>);

impl AppInstance for PageInstance<'_> {
    fn resume(&mut self, memory: StateId) -> bool {
        self.may_go_back = true;
        self.here.state == Some(memory) || self.restore(memory)
    }

    fn play(
        &mut self,
        opening: Option<&[Choice]>,
        cell: Option<Cell>,
        dice: &Dice,
        wait: Wait,
    ) -> Result<Observation, Refusal> {
        let (mut opened, mut played) = self.turn(opening, cell, dice, wait)?;
        // A silence is what a wrong restore would most likely lead to, and it would count against the bot.
        let is_in_doubt =
            self.is_restored && cell.is_some() && played.as_ref().is_some_and(Report::is_silent);
        if is_in_doubt || played.as_ref().is_some_and(|report| report.unrestored.is_some()) {
            (opened, played) = self.replay(wait)?;
        }
        let has_misled = is_in_doubt && played.as_ref().is_some_and(|report| report.has_answer);
        self.saving.has_misled.fetch_or(has_misled, Relaxed);

        let (has_moved, is_busy) = (opened.is_some() && cell.is_some(), played.is_none());
        self.latest = played.unwrap_or_default();
        let error = self.latest.error.as_deref();
        let crash = error.filter(|_| has_moved && self.is_at_fault() && !self.latest.has_ended);
        Ok(Observation {
            opening: opened.unwrap_or_default().frames(),
            frames: if has_moved { self.latest.frames() } else { Vec::new() },
            has_moved,
            end: if is_busy {
                End::TimedOut
            } else {
                crash.map_or(End::Waiting, |error| End::Crashed(printable_lines(error)))
            },
            asks_for_a_move: false,
            last_words: printable_lines(error.unwrap_or(&self.latest.words)),
            memory: self.here.state.filter(|_| !self.saving.has_misled.load(Relaxed)),
            draws: Some(self.draws(dice, has_misled)),
            thinking: Duration::try_from_secs_f64(self.latest.milliseconds / 1000.0)
                .ok()
                .filter(|_| has_moved && !is_busy),
        })
    }

    fn users_mark(&self, _: usize) -> Option<Mark> {
        Mark::written_as(&self.latest.users_text)
    }

    /// Nothing was left to run, so only a doubt of ours can speak for it.
    fn has_passed(&mut self, _: Position, _: &Observation, _: Wait) -> Result<bool, Refusal> {
        Ok(self.latest.has_registered && self.is_at_fault())
    }

    fn is_over(&mut self, _: &Observation, _: Wait) -> Result<bool, Refusal> {
        Ok(self.latest.has_registered && self.latest.has_ended)
    }
}

impl<'a> PageInstance<'a> {
    pub(super) fn new(tab: Tab<'a>, layer: Layer, saving: &'a Saving) -> Self {
        Self {
            layer,
            saving,
            tab,
            latest: Report::default(),
            here: Way::default(),
            saved: HashMap::new(),
            opening: None,
            is_restored: false,
            may_go_back: false,
            owed: None,
        }
    }

    fn turn(
        &mut self,
        opening: Option<&[Choice]>,
        cell: Option<Cell>,
        dice: &Dice,
        wait: Wait,
    ) -> Result<Reports, Refusal> {
        let opened = match opening {
            Some(choices) => self.open(choices, dice, wait)?,
            None => Some(Report::default()),
        };
        let played = match (&opened, cell) {
            (Some(opened), Some(cell)) => {
                let cast = opened.draws.is_steady().then_some(dice);
                let from = self.owed.take();
                self.is_restored |= from.is_some();
                self.tab.ask(
                    &Order::Play { from: from.as_deref(), cell: cell.index(), cast, patience: PATIENCE },
                    wait,
                )?
            }
            _ => opened.clone(),
        };
        self.here.turns.push((cell, dice.clone(), played.as_ref().and_then(|report| report.frames().pop())));
        self.arrive(played.as_ref());
        if played.is_none() {
            // Its tab was given up.
            self.saved.clear();
        }
        Ok((opened, played))
    }

    fn open(&mut self, choices: &[Choice], dice: &Dice, wait: Wait) -> Result<Option<Report>, Refusal> {
        let known = self.opening.clone().filter(|(known, _)| self.may_go_back && known == choices);
        if let Some((_, opened)) = known
            && opened.state.as_ref().is_some_and(|name| self.restore(StateId::of(name)))
        {
            return Ok(Some(opened));
        }
        self.saved.clear();
        self.here = Way { choices: choices.to_vec(), ..Way::default() };
        (self.owed, self.is_restored) = (None, false);
        let purpose = if self.saving.has_misled.load(Relaxed) { Purpose::Game } else { Purpose::SavedGame };
        let opened = self.tab.open(choices, dice, self.layer, purpose, wait)?;
        self.opening = opened.clone().filter(|it| it.draws.is_steady()).map(|it| (choices.to_vec(), it));
        if self.opening.is_some() {
            self.arrive(opened.as_ref());
        }
        Ok(opened)
    }

    fn arrive(&mut self, report: Option<&Report>) {
        let name = report.and_then(|report| report.state.as_ref());
        self.here.state = name.map(StateId::of);
        if let Some(name) = name {
            self.saving.has_worked.store(true, Relaxed);
            self.saved.entry(StateId::of(name)).or_insert_with(|| (name.clone(), self.here.clone()));
        }
    }

    fn restore(&mut self, state: StateId) -> bool {
        let Some((name, way)) = self.saved.get(&state) else { return false };
        (self.here, self.owed) = (way.clone(), Some(name.clone()));
        true
    }

    /// Plays the game so far on a fresh page. One that turns aside shows nothing.
    fn replay(&mut self, wait: Wait) -> Result<Reports, Refusal> {
        let (Way { choices, turns, .. }, mut reports) = (std::mem::take(&mut self.here), (None, None));
        self.opening = None;
        for (index, (cell, dice, board)) in turns.iter().enumerate() {
            reports = self.turn((index == 0).then_some(&choices), *cell, dice, wait)?;
            if index + 1 < turns.len() && self.here.turns[index].2 != *board {
                self.here.state = None;
                return Ok((Some(Report::default()), Some(Report::default())));
            }
        }
        Ok(reports)
    }

    /// The page's clock is ours as much as its dice are, so under a seed nothing is out of our hands.
    fn draws(&self, dice: &Dice, has_misled: bool) -> Draws {
        let Draws { count, unfollowed, .. } = &self.latest.draws;
        let unfollowed = unfollowed.clone().or(has_misled.then(|| UNFAITHFUL.to_owned()));
        Draws {
            count: (*count).max(unfollowed.is_some().into()),
            unfollowed: unfollowed.filter(|_| matches!(dice, Dice::Script(_))),
            ..self.latest.draws.clone()
        }
    }

    /// Whether it showed no move, though it had all its code and we could read its board.
    fn is_at_fault(&self) -> bool {
        let Report { has_answer, is_legible, withheld, .. } = &self.latest;
        !has_answer && *is_legible && !withheld.iter().any(|file| file.is_code)
    }
}
