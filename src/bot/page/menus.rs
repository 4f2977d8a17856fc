//! The buttons and dialogs of a page, as a lobby to be searched.

use std::sync::{Arc, Mutex, PoisonError};

use super::hall::Hall;
use super::probe::{Findings, Probe};
use super::rooms::{Novelty, Rooms};
use super::wire::Survey;
use crate::bot::game::{Choice, Lobby, Room};
use crate::bot::settings::Settings;
use crate::explore::DriverError;
use crate::progress::Progress;

pub(super) struct Menus<'a> {
    pub(super) hall: Arc<Hall>,
    pub(super) settings: &'a Settings,
    pub(super) progress: &'a dyn Progress,
    pub(super) notes: Mutex<Notes>,
}

#[derive(Default)]
pub(super) struct Notes {
    pub(super) findings: Findings,
    /// The room where the user's `--keys` lead, or stop.
    pub(super) entrance: Option<Survey>,
    pub(super) rooms: Rooms,
}

impl Lobby for Menus<'_> {
    fn visit(&self, choices: &[Choice]) -> Result<Room, DriverError> {
        self.progress.extend(1);
        let room = self.room(choices, &mut self.notes.lock().unwrap_or_else(PoisonError::into_inner));
        self.progress.advance(1);
        room
    }

    /// What is worth a visit hangs on those before it, and the same run must give the same report.
    fn width(&self) -> usize {
        1
    }
}

impl Menus<'_> {
    fn room(&self, choices: &[Choice], notes: &mut Notes) -> Result<Room, DriverError> {
        let Notes { findings, entrance, rooms } = notes;
        let mut probe =
            Probe { hall: &self.hall, seat: self.hall.seat(), settings: self.settings, choices, findings };
        let Some(mut opened) = probe.survey()? else { return Ok(Room::default()) };
        let survey = opened.survey.take().unwrap_or_default();
        entrance.get_or_insert_with(|| survey.clone());

        let (game, is_a_game) = match rooms.enter(choices, &survey) {
            Novelty::None => return Ok(Room::default()),
            Novelty::Latent => (None, true),
            Novelty::New if survey.is_board_open && !survey.is_asking => {
                let first = probe.game(opened)?;
                (first, first.is_some())
            }
            Novelty::New => (None, false),
        };
        if is_a_game {
            rooms.note_game(choices);
        }
        let is_settled = is_a_game && self.settings.keys.is_some();
        Ok(Room { game, choices: if is_settled { Vec::new() } else { rooms.ways_on(choices, &survey) } })
    }
}
