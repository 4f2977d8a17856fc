//! The driver of a whole game.

use std::sync::Arc;
use std::time::Duration;

use super::quirks::Quirks;
use super::turn::GameInstance;
use super::{App, Setup};
use crate::driver::adapter::{Adapter, Discovery};
use crate::driver::hint::Hint;
use crate::explore::{Capabilities, Driver, Instance};
use crate::game::{Position, Route, Side};
use crate::robot::{Cause, Controls};

pub(super) struct GameDriver {
    pub(super) app: Arc<dyn App>,
    pub(super) setups: Vec<Setup>,
    /// For one move.
    pub(super) timeout: Duration,
    /// Whether it is known to draw the move with which it wins.
    pub(super) draws_its_wins: bool,
    /// Whether chance decides who starts.
    pub(super) is_tossed: bool,
    pub(super) quirks: Quirks,
    pub(super) findings: Vec<String>,
}

impl GameDriver {
    pub(super) fn new(app: Arc<dyn App>, setups: Vec<Setup>, timeout: Duration) -> Self {
        Self {
            app,
            setups,
            timeout,
            draws_its_wins: false,
            is_tossed: false,
            quirks: Quirks::default(),
            findings: Vec::new(),
        }
    }

    pub(super) fn setup(&self, first: Side) -> Option<&Setup> {
        self.setups.iter().find(|setup| setup.first == first)
    }

    pub(super) fn controls(&self, first: Side) -> Controls {
        self.app.controls(self.setup(first).unwrap_or(&self.setups[0]))
    }
}

impl Driver for GameDriver {
    fn instance(&self, edition: u32) -> Box<dyn Instance + '_> {
        Box::new(GameInstance::new(self, edition))
    }

    fn capabilities(&self) -> Capabilities {
        self.app.capabilities()
    }
}

impl Adapter for GameDriver {
    fn request(&self, position: Position) -> String {
        let first = Side::first_when_robot_is(position.turn());
        format!("these keys: {}", self.controls(first).steps(Route::to(position), first))
    }

    fn advice(&self, _: Cause) -> Hint {
        Hint::OtherKeys
    }

    fn hints(&self, causes: &[Cause]) -> Vec<Hint> {
        Vec::from_iter(causes.contains(&Cause::TimeOut).then_some(Hint::EndlessLoop))
    }

    fn remarks(&self, first: Side) -> Vec<String> {
        self.quirks.remarks(first, &self.controls(first))
    }

    fn discovery(&self) -> Option<Discovery> {
        let controls = self
            .setups
            .iter()
            .map(|setup| (setup.first, Controls { is_tossed: self.is_tossed, ..self.app.controls(setup) }))
            .collect();
        let firsts = self.setups.iter().map(|setup| setup.first).collect();
        Some(Discovery {
            findings: self.findings.clone(),
            firsts,
            controls,
            needs_time_limit: true,
            is_tentative: false,
        })
    }
}
