//! Whether a bot plays in the stop that some choices lead to.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::play::PageGame;
use super::pool::{BrowserPool, Tab};
use super::wire::{Layer, Order, Purpose, Report, Withheld};
use crate::driver::app::{Choice, Frame, Setup, Trial};
use crate::driver::check::Check;
use crate::explore::Dice;
use crate::game::{Cell, Side};
use crate::refusal::Refusal;

/// How long a probe waits for the bot, in milliseconds on the page's clock.
const PATIENCE: u32 = 15_000;

/// The cells to try, of which a bot's opening takes one at most.
const CELLS: [usize; 3] = [4, 0, 8];

/// How near a stop came to being a game, the least first.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Reach {
    #[default]
    NoBoard,
    /// A click on it changed nothing that we can read.
    Board,
    NoAnswer,
    NoWholeGame,
    NeedsItsServer,
    /// It was still busy at the time-out.
    Busy,
}

/// What all probes so far have found.
#[derive(Default)]
pub(super) struct Findings {
    /// That in which a whole game has been read.
    pub(super) layer: Option<Layer>,
    /// The stop that came nearest, with its choices and the first error that was thrown there.
    pub(super) nearest: Option<(Reach, Vec<Choice>, Option<String>)>,
    pub(super) withheld: BTreeSet<Withheld>,
}

pub(super) struct Probe<'a> {
    pub(super) pool: &'a Arc<BrowserPool>,
    pub(super) tab: Tab<'a>,
    pub(super) check: Check<'a>,
    pub(super) choices: &'a [Choice],
    pub(super) findings: &'a mut Findings,
}

impl Probe<'_> {
    pub(super) fn survey(&mut self) -> Result<Option<Report>, Refusal> {
        let opened = self.open(self.findings.layer.unwrap_or(Layer::Content), 0, Purpose::Survey)?;
        self.note(opened.as_ref().map_or(Reach::Busy, |_| Reach::NoBoard), opened.as_ref());
        Ok(opened)
    }

    /// The way in, if a bot plays in the stop that the survey has just `opened`.
    pub(super) fn game(mut self, opened: Report) -> Result<Option<Setup>, Refusal> {
        let (first, is_inert) = self.click(&opened, 0)?;
        // Once the page is known to have a bot, one click tells where it plays.
        if self.findings.layer.is_some() || is_inert {
            return Ok(first.map(|first| Setup::new(self.choices.to_vec(), first)));
        }
        for (layer, attempt) in
            [(Layer::Content, 0), (Layer::Paint, 0), (Layer::Content, 1), (Layer::Paint, 1)]
        {
            let first = if (layer, attempt) == (Layer::Content, 0) {
                first
            } else {
                let opened = self.open(layer, attempt as u64, Purpose::Game)?.unwrap_or_default();
                self.click(&opened, attempt)?.0
            };
            if let Some(first) = first
                && let Some(setup) = self.confirm(layer, first)?
            {
                self.findings.layer = Some(layer);
                return Ok(Some(setup));
            }
        }
        Ok(None)
    }

    fn open(&mut self, layer: Layer, seed: u64, purpose: Purpose) -> Result<Option<Report>, Refusal> {
        self.tab.open(self.choices, &Dice::Fair { seed }, layer, purpose, self.check.wait())
    }

    /// Who has started if our move is answered, and whether the page took no notice of it at all.
    fn click(&mut self, opened: &Report, attempt: usize) -> Result<(Option<Side>, bool), Refusal> {
        let frames = opened.frames();
        let is_free = |&cell: &usize| frames.iter().all(|frame| !frame.marks().contains(Cell::at(cell)));
        let cell = CELLS.into_iter().filter(is_free).nth(attempt).unwrap_or_default();
        let played = self
            .tab
            .ask(&Order::Play { from: None, cell, cast: None, patience: PATIENCE }, self.check.wait())?;
        let reach = match &played {
            Some(report) if report.asks_its_server => Reach::NeedsItsServer,
            Some(report) if report.has_registered && report.has_answer => {
                return Ok((Frame::starter(&frames), false));
            }
            Some(report) if report.has_registered => Reach::NoAnswer,
            Some(_) => Reach::Board,
            None => Reach::Busy,
        };
        self.note(reach, played.as_ref());
        Ok((None, played.is_some_and(|report| report.is_inert)))
    }

    fn confirm(&mut self, layer: Layer, first: Side) -> Result<Option<Setup>, Refusal> {
        self.tab = self.pool.tab();
        let game = PageGame::new(Arc::clone(self.pool), layer, Vec::new(), self.check);
        let setup = Setup::new(self.choices.to_vec(), first);
        self.note(Reach::NoWholeGame, None);
        Trial::new(game, setup, self.check).confirmed(2)
    }

    fn note(&mut self, reach: Reach, report: Option<&Report>) {
        self.findings.withheld.extend(report.iter().flat_map(|report| report.withheld.clone()));
        let error = report.and_then(|report| report.error.clone());
        let known = self.findings.nearest.as_ref().map(|(reach, _, error)| (*reach, error.is_some()));
        if Some((reach, error.is_some())) > known {
            self.findings.nearest = Some((reach, self.choices.to_vec(), error));
        }
    }
}
