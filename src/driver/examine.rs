//! Exploring a bot, and telling our own failures from its faults.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Instant;

use anyhow::{Result, anyhow, bail};

use crate::driver::Bot;
use crate::driver::adapter::Adapter;
use crate::driver::hint::Hint;
use crate::driver::symptoms;
use crate::explore::{Abort, Driver, Scope, explore};
use crate::game::{Position, Route, Side};
use crate::progress::Progress;
use crate::robot::{Cause, MoveTable};

impl Bot {
    /// Its answers in every position that it can reach.
    pub(crate) fn examine(&self, firsts: &[Side], progress: &dyn Progress) -> Result<MoveTable> {
        let started = Instant::now();
        progress.begin("Starting the bot", 0);
        let adapter = self.adapter(firsts, progress)?;
        let discovery = adapter.discovery();
        let controls = |first| {
            discovery.as_ref()?.controls.iter().find(|(side, _)| *side == first).map(|(_, controls)| controls)
        };
        let firsts = offered(&*adapter, firsts);
        let has_lost = AtomicBool::new(false);
        let announce = |first: Side, route: Route| {
            has_lost.store(true, Relaxed);
            if discovery.as_ref().is_some_and(|discovery| discovery.is_tentative) {
                return;
            }
            let how = controls(first)
                .map_or_else(|| format!("the moves are {route}"), |controls| controls.steps(route, first));
            progress
                .announce(&format!("It can be beaten when the {first} starts: {how}. The check goes on."));
        };
        let scope = Scope { on_defeat: &announce, started, ..self.scope(&*adapter, &firsts, progress) };
        let mut table = self.explore(&*adapter, scope)?;
        ensure_it_plays(&*adapter, &table)?;
        adapter.vouch(has_lost.load(Relaxed), scope)?;

        for first in Side::BOTH {
            let mut hints = adapter.hints(&symptoms::causes(&table, first));
            hints.extend(symptoms::side_hint(self, &table, first, &firsts).filter(|_| discovery.is_none()));
            let account = &mut table.accounts[first as usize];
            account.remarks.extend(adapter.remarks(first));
            account.remarks.extend(hints.iter().map(Hint::to_string));
            account.findings = discovery.iter().flat_map(|discovery| discovery.findings.clone()).collect();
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
        self.explore(&*adapter, Scope { focus: Some(position), ..self.scope(&*adapter, &firsts, progress) })
    }

    /// For games that `first` starts.
    pub(crate) fn driver_for(&self, first: Side, progress: &dyn Progress) -> Result<Box<dyn Driver>> {
        Ok(self.adapter(&[first], progress)?)
    }

    fn scope<'a>(&self, adapter: &dyn Adapter, firsts: &'a [Side], progress: &'a dyn Progress) -> Scope<'a> {
        let is_limited = adapter.discovery().is_some_and(|discovery| discovery.needs_time_limit)
            || self.settings.time_limit.or(self.settings.usual_time_limit).is_some();
        Scope {
            samples: self.settings.samples,
            time_limit: is_limited.then(|| self.settings.longest_check()),
            uses_all_the_time: self.settings.time_limit.is_some(),
            ..Scope::new(self.shape, firsts, progress)
        }
    }

    fn explore(&self, adapter: &dyn Adapter, scope: Scope) -> Result<MoveTable> {
        explore(adapter, scope).map_err(|abort| match &abort {
            Abort::TimeOuts(found) => {
                let line = |(route, detail): &(Route, String)| {
                    let moves = if route.len() > 0 { format!(" (moves {route})") } else { String::new() };
                    format!("  {}{moves}: {}\n", route.end(self.shape), detail.replace('\n', "\n      "))
                };
                anyhow!(
                    "{abort}. Those found:\n{}{}",
                    found.iter().map(line).collect::<String>(),
                    adapter.advice(Cause::TimeOut)
                )
            }
            _ => abort.into(),
        })
    }
}

/// Those of `firsts` that can start a game against it.
fn offered(adapter: &dyn Adapter, firsts: &[Side]) -> Vec<Side> {
    let discovery = adapter.discovery();
    firsts
        .iter()
        .copied()
        .filter(|first| discovery.as_ref().is_none_or(|discovery| discovery.firsts.contains(first)))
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
