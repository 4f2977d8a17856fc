//! One act on a page, as the orders that it takes.

use std::time::Duration;

use super::pool::Tab;
use super::wire::{Order, Report, Withheld};
use crate::driver::app::gui::{Act, Aftermath, Deed, Progress, Reaction};
use crate::driver::app::{End, Start};
use crate::explore::{Dice, Draws};
use crate::game::Cell;
use crate::refusal::Refusal;
use crate::sandbox::Wait;

/// In milliseconds on the page's clock: how long a bot may put its move off, and the waits after each click that
/// does nothing, since a page may lock its board for a while.
const PATIENCE: u32 = 60_000;
const RETRIES: [u32; 3] = [1500, 3000, 8000];

/// Why an act was not done to its end.
pub(super) enum Halt {
    /// The page was still busy when the wait ended.
    Busy,
    Unrestored,
    Refused(Refusal),
}

pub(super) struct Performance<'a, 'b> {
    tab: &'a mut Tab<'b>,
    act: &'a Act<'a>,
    wait: Wait,
    /// The saved state that the first order starts from.
    from: Option<String>,
    /// Those that were obeyed.
    pub(super) orders: Vec<Order>,
    pub(super) reaction: Reaction,
    latest: Report,
    /// For each frame: the draws until then, and whether the page had asked its server.
    moments: Vec<(Draws, bool)>,
}

impl<'a, 'b> Performance<'a, 'b> {
    pub(super) fn new(tab: &'a mut Tab<'b>, act: &'a Act, from: Option<String>, wait: Wait) -> Self {
        let (reaction, latest) = (Reaction::new(End::Waiting), Report::default());
        Self { tab, act, wait, from, orders: Vec::new(), reaction, latest, moments: Vec::new() }
    }

    pub(super) fn perform(&mut self, may_save: bool) -> Result<(), Halt> {
        let Act { start, choices, watch, deed, dice, .. } = *self.act;
        let steps = Vec::from_iter(choices.iter().map(|choice| choice.key.clone()));
        let opening = match start {
            Start::Afresh => Some(Order::Open { page: self.tab.page(), steps, cast: dice.clone(), may_save }),
            Start::Here if steps.is_empty() => None,
            Start::Here => Some(Order::Take { steps, cast: dice.clone() }),
        };
        let watch = watch.map(|(grid, layer)| Order::Watch { grid: Box::new(grid.clone()), layer });
        let survey = (deed == Deed::Survey).then_some(Order::Survey {});
        let has_cast = opening.is_some();
        let orders = Vec::from_iter([opening, watch, survey].into_iter().flatten());
        if !orders.is_empty() {
            self.send(&orders)?;
        }
        match deed {
            Deed::Click(cell) => {
                self.click(cell, (!has_cast || self.latest.draws.is_steady()).then_some(dice))
            }
            // A click is waited for to the end of our patience.
            Deed::None | Deed::Survey | Deed::Wait => Ok(()),
        }
    }

    fn click(&mut self, cell: Cell, cast: Option<&Dice>) -> Result<(), Halt> {
        let [patience, later @ ..] = RETRIES;
        self.reaction.has_moved = true;
        self.send(&[Order::Play { cell: cell.index(), cast: cast.cloned(), patience }])?;
        let retries =
            [Order::Wait { patience }].into_iter().chain(later.map(|patience| Order::Repeat { patience }));
        for order in retries {
            if !self.progress().is_noticed {
                self.send(&[order])?;
            }
        }
        while self.progress().is_noticed && !self.progress().is_settled() {
            self.send(&[Order::Wait { patience: PATIENCE }])?;
            if !self.latest.has_time_left {
                break;
            }
        }
        let Progress { answered_after, ended_after, .. } = self.progress();
        if ended_after.is_none() {
            self.send(&[Order::Finish { has_answer: answered_after.is_some() }])?;
        }
        Ok(())
    }

    fn progress(&self) -> Progress {
        (self.act.progress)(&self.reaction)
    }

    fn send(&mut self, orders: &[Order]) -> Result<(), Halt> {
        let report = self.tab.ask(self.from.take().as_deref(), orders, self.wait).map_err(Halt::Refused)?;
        let mut report = report.ok_or(Halt::Busy)?;
        if report.unrestored.is_some() {
            return Err(Halt::Unrestored);
        }
        self.orders.extend_from_slice(orders);
        self.reaction.opening = report.opening.take().or(self.reaction.opening.take());
        self.reaction.aftermath.error.clone_from(&report.error);
        self.reaction.survey = report.survey.take();
        for glimpse in report.frames.drain(..) {
            self.reaction.frames.push(glimpse.looks);
            self.moments.push((glimpse.draws, glimpse.asks_its_server));
        }
        self.latest = report;
        Ok(())
    }

    /// Whether it owes a move, and has given no reason.
    pub(super) fn is_silent(&self) -> bool {
        self.reaction.has_moved && !self.progress().is_settled() && !self.latest.has_ended
    }

    pub(super) fn withheld(&self) -> &[Withheld] {
        &self.latest.withheld
    }

    /// The name under which it is saved now, if it is.
    pub(super) fn state(&self) -> Option<&str> {
        self.latest.state.as_deref()
    }

    /// All but its memory. What a page does once the game is over does not count.
    pub(super) fn conclude(self) -> Reaction {
        let Progress { answered_after, ended_after, .. } = self.progress();
        let Self { mut reaction, latest, moments, .. } = self;
        let at = |frames: usize| moments[..frames].last().cloned().unwrap_or_default();
        let draws = ended_after.map_or(latest.draws, |frames| at(frames).0);
        let settled_after = answered_after.into_iter().chain(ended_after).min();
        let asks_its_server = settled_after.map_or(latest.asks_its_server, |frames| at(frames).1);
        // What it plays without its server is not its bot.
        if asks_its_server {
            reaction.frames.clear();
        }
        let lacks_code = latest.withheld.iter().any(|file| file.is_code);
        let aftermath = Aftermath {
            words: latest.error.clone().unwrap_or(latest.words),
            error: latest.error,
            has_spoken: latest.has_ended,
            has_turned_away: latest.has_ended || latest.is_board_lost,
            is_hampered: asks_its_server || lacks_code,
            asks_its_server,
        };
        let thinking = Duration::try_from_secs_f64(latest.milliseconds / 1000.0).ok();
        Reaction {
            aftermath,
            draws: Some(draws),
            thinking: thinking.filter(|_| reaction.has_moved),
            ..reaction
        }
    }
}
