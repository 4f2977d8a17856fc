//! Exploring a bot, and telling our own failures from its faults.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Instant;

use anyhow::{Result, anyhow, bail};

use super::Bot;
use super::adapter::Adapter;
use super::hint::Hint;
use super::symptoms;
use crate::explore::{Driver, Terms, Trouble, explore};
use crate::game::{Position, Route, Side};
use crate::progress::Progress;
use crate::robot::{Cause, MoveTable};

impl Bot {
    /// Its answers in every position that it can reach.
    pub(crate) fn examine(&self, firsts: &[Side], progress: &dyn Progress) -> Result<MoveTable> {
        let started = Instant::now();
        progress.begin("Starting the bot", 0);
        let adapter = self.adapter(firsts, progress)?;
        let tour = adapter.tour();
        let controls = |first| {
            tour.as_ref()?.controls.iter().find(|(side, _)| *side == first).map(|(_, controls)| controls)
        };
        let firsts = offered(&*adapter, firsts);
        let has_lost = AtomicBool::new(false);
        let announce = |first: Side, route: Route| {
            has_lost.store(true, Relaxed);
            if tour.as_ref().is_some_and(|tour| tour.is_tentative) {
                return;
            }
            let how = controls(first)
                .map_or_else(|| format!("the moves are {route}"), |controls| controls.steps(route, first));
            progress
                .announce(&format!("It can be beaten when the {first} starts: {how}. The check goes on."));
        };
        let terms = Terms { on_defeat: &announce, started, ..self.terms(&*adapter, &firsts, progress) };
        let mut table = self.explore(&*adapter, terms)?;
        ensure_it_plays(&*adapter, &table)?;
        adapter.vouch(has_lost.load(Relaxed), terms)?;

        for first in Side::BOTH {
            let mut hints = adapter.hints(&symptoms::causes(&table, first));
            hints.extend(symptoms::side_hint(self, &table, first, &firsts).filter(|_| tour.is_none()));
            let account = &mut table.accounts[first as usize];
            account.remarks.extend(adapter.remarks(first));
            account.remarks.extend(hints.iter().map(Hint::to_string));
            account.findings = tour.iter().flat_map(|tour| tour.findings.clone()).collect();
            (account.controls, account.is_absent) = (controls(first).cloned(), !firsts.contains(&first));
        }
        Ok(table)
    }

    /// Its answers in the games that may lead to `position`.
    pub(crate) fn examine_towards(
        &self,
        position: Position,
        firsts: &[Side],
        progress: &dyn Progress,
    ) -> Result<MoveTable> {
        let adapter = self.adapter(firsts, progress)?;
        let firsts = offered(&*adapter, firsts);
        self.explore(&*adapter, Terms { focus: Some(position), ..self.terms(&*adapter, &firsts, progress) })
    }

    /// For games that `first` starts.
    pub(crate) fn driver_for(&self, first: Side, progress: &dyn Progress) -> Result<Box<dyn Driver>> {
        Ok(self.adapter(&[first], progress)?)
    }

    fn terms<'a>(&self, adapter: &dyn Adapter, firsts: &'a [Side], progress: &'a dyn Progress) -> Terms<'a> {
        let is_limited = adapter.tour().is_some_and(|tour| tour.needs_time_limit)
            || self.settings.time_limit.or(self.settings.usual_time_limit).is_some();
        Terms {
            samples: self.settings.samples,
            time_limit: is_limited.then(|| self.settings.longest_check()),
            uses_all_the_time: self.settings.time_limit.is_some(),
            ..Terms::new(self.shape, firsts, progress)
        }
    }

    fn explore(&self, adapter: &dyn Adapter, terms: Terms) -> Result<MoveTable> {
        explore(adapter, terms).map_err(|trouble| match &trouble {
            Trouble::TimeOuts(found) => {
                let line = |(route, detail): &(Route, String)| {
                    let moves = if route.len() > 0 { format!(" (moves {route})") } else { String::new() };
                    format!("  {}{moves}: {}\n", route.end(self.shape), detail.replace('\n', "\n      "))
                };
                anyhow!(
                    "{trouble}. Those found:\n{}{}",
                    found.iter().map(line).collect::<String>(),
                    adapter.advice(Cause::TimeOut)
                )
            }
            _ => trouble.into(),
        })
    }
}

/// Those of `firsts` that can start a game against it.
fn offered(adapter: &dyn Adapter, firsts: &[Side]) -> Vec<Side> {
    let tour = adapter.tour();
    firsts
        .iter()
        .copied()
        .filter(|first| tour.as_ref().is_none_or(|tour| tour.firsts.contains(first)))
        .collect()
}

/// A bot that never gives a legal move has not been checked: most likely it was asked in the wrong way.
fn ensure_it_plays(adapter: &dyn Adapter, table: &MoveTable) -> Result<()> {
    if table.answers.values().any(|answer| !answer.cells.is_empty()) {
        return Ok(());
    }
    let faults = table
        .answers
        .iter()
        .filter_map(|(question, answer)| Some((question.position, answer.fault.as_ref()?)));
    let Some((position, fault)) = faults.min() else { return Ok(()) };
    bail!(
        "it never gives a legal move, so it has not been checked.\nWe sent {}, and got:\n    {}\n{}",
        adapter.request(position),
        fault.detail.trim_end().replace('\n', "\n    "),
        adapter.advice(fault.cause),
    )
}
