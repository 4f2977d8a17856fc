//! A whole game, with its ways in and all that is known of its own loop.

use std::sync::Arc;
use std::time::Duration;

use super::contract::{App, Setup};
use super::quirks::Quirks;
use super::rulings::Rulings;
use crate::game::Side;
use crate::robot::Controls;

pub(super) struct GameDriver {
    pub(super) app: Arc<dyn App>,
    pub(super) setups: Vec<Setup>,
    /// For one move.
    pub(super) timeout: Duration,
    /// Whether it is known to draw the move with which it wins.
    pub(super) draws_its_wins: bool,
    pub(super) quirks: Quirks,
    pub(super) rulings: Rulings,
}

impl GameDriver {
    pub(super) fn new(app: Arc<dyn App>, setups: Vec<Setup>, timeout: Duration) -> Self {
        Self {
            app,
            setups,
            timeout,
            draws_its_wins: false,
            quirks: Quirks::default(),
            rulings: Rulings::default(),
        }
    }

    pub(super) fn setup(&self, first: Side) -> Option<&Setup> {
        self.setups.iter().find(|setup| setup.first == first)
    }

    pub(super) fn controls(&self, first: Side) -> Controls {
        self.app.controls(self.setup(first).unwrap_or(&self.setups[0]))
    }
}
