//! Playing a page whose board can be read.

use std::sync::Arc;
use std::time::Duration;

use super::pool::{BrowserPool, Tab};
use super::wire::{Layer, Order, Report};
use crate::driver::app::{App, AppInstance, Choice, End, Observation, Setup};
use crate::explore::{Capabilities, Dice, Draws, Effort, Randomness};
use crate::game::{Cell, Mark, Position};
use crate::refusal::Refusal;
use crate::robot::Controls;
use crate::sandbox::Wait;
use crate::text::{excerpt, listed, printable_lines};

/// How long a bot may put its move off, in milliseconds on the page's clock.
const PATIENCE: u32 = 60_000;

pub(super) struct PageGame {
    pub(super) pool: Arc<BrowserPool>,
    pub(super) layer: Layer,
    /// The scripts that it is played without.
    pub(super) withheld: Vec<String>,
}

impl App for PageGame {
    fn instance(&self, _: u32) -> Box<dyn AppInstance + '_> {
        Box::new(PageInstance { layer: self.layer, tab: self.pool.tab(), latest: Report::default() })
    }

    fn capabilities(&self) -> Capabilities {
        Capabilities {
            randomness: Randomness::Seen,
            assumption: "each game starts from a fresh page with empty storage, and the user moves within seconds: what it learns between games is not seen",
            editions: 1,
            has_twin: false,
            rewinds: false,
            sees_endings: true,
            takes_any_board: false,
            instances_per_thread: 1,
            effort: Effort {
                samples: 1,
                batch: 1,
                spare_games: 600,
                spare_time: None,
                least_time: Duration::ZERO,
                patience: Duration::from_secs(150),
            },
        }
    }

    fn controls(&self, setup: &Setup) -> Controls {
        Controls {
            verb: "click",
            opening: setup.choices.iter().map(|choice| choice.label.clone()).collect(),
            is_tossed: false,
            moves: (1..=9).map(|number| vec![number.to_string()]).collect(),
        }
    }

    fn files(&self) -> Vec<String> {
        self.pool.scripts()
    }

    fn manner(&self) -> String {
        let manner = "a move is a click on a cell, counted from 1 at the top left to 9 at the bottom right";
        let names = self.withheld.iter().take(3).map(|name| excerpt(name, 100));
        if self.withheld.is_empty() {
            manner.to_owned()
        } else {
            format!(
                "{manner}. It is played without {}, which it asks for and did not get",
                listed(names, "and")
            )
        }
    }
}

struct PageInstance<'a> {
    layer: Layer,
    tab: Tab<'a>,
    /// That of the last click.
    latest: Report,
}

impl AppInstance for PageInstance<'_> {
    fn play(
        &mut self,
        opening: Option<&[Choice]>,
        cell: Option<Cell>,
        dice: &Dice,
        wait: Wait,
    ) -> Result<Observation, Refusal> {
        let opened = match opening {
            Some(choices) => self.tab.open(choices, dice, self.layer, false, wait)?,
            None => Some(Report::default()),
        };
        let played = match (&opened, cell) {
            (Some(_), Some(cell)) => {
                let cast = opening.is_none().then_some(dice);
                self.tab.ask(&Order::Play { cell: cell.index(), cast, patience: PATIENCE }, wait)?
            }
            _ => opened.clone(),
        };
        let (has_moved, is_busy) = (opened.is_some() && cell.is_some(), played.is_none());
        let opened = opened.unwrap_or_default();
        self.latest = played.unwrap_or_default();

        let crash = self
            .latest
            .error
            .as_deref()
            .filter(|_| has_moved && self.is_at_fault() && !self.latest.has_ended);
        let used = self.latest.chance.clone().or(opened.chance.clone());
        Ok(Observation {
            opening: opened.frames(),
            frames: if has_moved { self.latest.frames() } else { Vec::new() },
            has_moved,
            end: if is_busy {
                End::TimedOut
            } else {
                crash.map_or(End::Waiting, |error| End::Crashed(printable_lines(error)))
            },
            asks_for_a_move: false,
            last_words: printable_lines(self.latest.error.as_ref().unwrap_or(&self.latest.words)),
            memory: None,
            draws: Some(Draws {
                count: used.is_some().into(),
                // No script is followed, so a page that draws under one is sampled.
                unfollowed: used.filter(|_| matches!(dice, Dice::Script(_))),
                ..Draws::default()
            }),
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

impl PageInstance<'_> {
    /// Whether it showed no move, though it had all its code and we could read its board.
    fn is_at_fault(&self) -> bool {
        let Report { has_answer, is_legible, withheld, .. } = &self.latest;
        !has_answer && *is_legible && !withheld.iter().any(|file| file.is_code)
    }
}
