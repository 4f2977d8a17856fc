//! A game of clicks, as far as it has been learnt.

use std::collections::{HashMap, HashSet};
use std::sync::{Arc, Mutex};

use super::board::Board;
use super::reading::Reading;
use super::surface::Gui;
use crate::driver::app::Choice;
use crate::explore::StateId;
use crate::sync::lock;

pub(super) struct GuiGame {
    pub(super) gui: Arc<dyn Gui>,
    /// By the choices that lead to each, since a menu may open another window or give other marks.
    boards: Mutex<HashMap<Vec<Choice>, Arc<Board>>>,
    /// How the board stood in each state that a surface may go back to.
    readings: Mutex<HashMap<StateId, Reading>>,
    /// The errors after which it was seen to play on.
    harmless: Mutex<HashSet<String>>,
}

impl GuiGame {
    pub(super) fn new(gui: Arc<dyn Gui>) -> Self {
        Self { gui, boards: Mutex::default(), readings: Mutex::default(), harmless: Mutex::default() }
    }

    pub(super) fn board(&self, choices: &[Choice]) -> Option<Arc<Board>> {
        lock(&self.boards).get(choices).cloned()
    }

    pub(super) fn set_board(&self, choices: &[Choice], board: &Arc<Board>) {
        lock(&self.boards).insert(choices.to_vec(), Arc::clone(board));
    }

    pub(super) fn reading(&self, state: StateId) -> Option<Reading> {
        lock(&self.readings).get(&state).cloned()
    }

    pub(super) fn set_reading(&self, state: StateId, reading: &Reading) {
        lock(&self.readings).insert(state, reading.clone());
    }

    pub(super) fn is_harmless(&self, error: &str) -> bool {
        lock(&self.harmless).contains(error)
    }

    pub(super) fn forgive(&self, errors: impl IntoIterator<Item = String>) {
        lock(&self.harmless).extend(errors);
    }
}
