//! The buttons and dialogs of a page, as a menu to be searched.

use std::sync::{Arc, Mutex};

use super::pool::BrowserPool;
use super::probe::{Findings, Probe};
use super::visited::{Novelty, Visits};
use super::wire::Inspection;
use crate::driver::app::{Choice, MenuSearch, Stop};
use crate::driver::check::Check;
use crate::refusal::Refusal;
use crate::sync::lock;

pub(super) struct Menus<'a> {
    pub(super) pool: Arc<BrowserPool>,
    pub(super) check: Check<'a>,

    pub(super) notes: Mutex<Notes>,
}

#[derive(Default)]
pub(super) struct Notes {
    pub(super) findings: Findings,
    /// The stop where the user's `--keys` lead, or stop.
    pub(super) entrance: Option<Inspection>,
    pub(super) visits: Visits,
}

impl MenuSearch for Menus<'_> {
    fn visit(&self, choices: &[Choice]) -> Result<Stop, Refusal> {
        self.stop(choices, &mut lock(&self.notes))
    }

    /// What is worth a visit hangs on those before it, and the same run must give the same report.
    fn width(&self) -> usize {
        1
    }
}

impl Menus<'_> {
    fn stop(&self, choices: &[Choice], notes: &mut Notes) -> Result<Stop, Refusal> {
        let Notes { findings, entrance, visits } = notes;
        let mut probe =
            Probe { pool: &self.pool, tab: self.pool.tab(), check: self.check, choices, findings };
        let Some(mut opened) = probe.survey()? else { return Ok(Stop::default()) };
        let survey = opened.survey.take().unwrap_or_default();
        entrance.get_or_insert_with(|| survey.clone());

        let (game, is_a_game) = match visits.enter(choices, &survey) {
            Novelty::None => return Ok(Stop::default()),
            Novelty::Latent => (None, true),
            Novelty::New if survey.is_board_open && !survey.is_asking => {
                let game = probe.game(opened)?;
                let is_a_game = game.is_some();
                (game, is_a_game)
            }
            Novelty::New => (None, false),
        };
        if is_a_game {
            visits.note_game(choices);
        }
        let is_settled = is_a_game && self.check.settings.keys.is_some();
        Ok(Stop { game, choices: if is_settled { Vec::new() } else { visits.ways_on(choices, &survey) } })
    }
}
