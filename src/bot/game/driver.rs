//! The driver of a whole game.

use std::sync::Arc;
use std::time::Duration;

use super::habits::Habits;
use super::seat::GameSeat;
use super::{Medium, Setup};
use crate::bot::adapter::{Adapter, Tour};
use crate::bot::hint::Hint;
use crate::explore::{Driver, Seat, Traits};
use crate::game::{Position, Route, Side};
use crate::robot::{Cause, Controls};

pub(super) struct GameDriver {
    pub(super) medium: Arc<dyn Medium>,
    pub(super) setups: Vec<Setup>,
    /// For one move.
    pub(super) timeout: Duration,
    /// Whether it is known to draw the move with which it wins.
    pub(super) draws_its_wins: bool,
    /// Whether chance decides who starts.
    pub(super) is_tossed: bool,
    pub(super) habits: Habits,
    pub(super) findings: Vec<String>,
}

impl GameDriver {
    pub(super) fn new(medium: Arc<dyn Medium>, setups: Vec<Setup>, timeout: Duration) -> Self {
        Self {
            medium,
            setups,
            timeout,
            draws_its_wins: false,
            is_tossed: false,
            habits: Habits::default(),
            findings: Vec::new(),
        }
    }

    pub(super) fn setup(&self, first: Side) -> Option<&Setup> {
        self.setups.iter().find(|setup| setup.first == first)
    }

    pub(super) fn controls(&self, first: Side) -> Controls {
        self.medium.controls(self.setup(first).unwrap_or(&self.setups[0]))
    }
}

impl Driver for GameDriver {
    fn seat(&self, edition: u32) -> Box<dyn Seat + '_> {
        Box::new(GameSeat::new(self, edition))
    }

    fn traits(&self) -> Traits {
        self.medium.traits()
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
        self.habits.remarks(first, &self.controls(first))
    }

    fn tour(&self) -> Option<Tour> {
        let controls = self
            .setups
            .iter()
            .map(|setup| (setup.first, Controls { is_tossed: self.is_tossed, ..self.medium.controls(setup) }))
            .collect();
        let firsts = self.setups.iter().map(|setup| setup.first).collect();
        Some(Tour {
            findings: self.findings.clone(),
            firsts,
            controls,
            needs_time_limit: true,
            is_tentative: false,
        })
    }
}
