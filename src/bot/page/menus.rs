//! The buttons and dialogs of a page, as a lobby to be searched.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::sync::{Arc, Mutex, PoisonError};

use super::hall::Hall;
use super::offers::{Purpose, Situation, purpose};
use super::play::PageGame;
use super::wire::{self, Control, Layer, Order, Report, Survey, Withheld};
use crate::bot::game::{Choice, Frame, Lobby, Room, Setup, Trial};
use crate::bot::settings::Settings;
use crate::explore::{Dice, Digest, DriverError};
use crate::game::{Cell, Side};
use crate::progress::Progress;

/// How long a probe waits for the bot, in milliseconds on the page's clock.
const PROBE_PATIENCE: u32 = 15_000;

/// The cells to probe, of which a bot's opening takes one at most.
const PROBES: [usize; 3] = [4, 0, 8];

/// The most clicks in a row that may change nothing to the eye.
const MAX_SILENT: usize = 2;

pub(super) struct Menus<'a> {
    pub(super) hall: Arc<Hall>,
    pub(super) settings: &'a Settings,
    pub(super) progress: &'a dyn Progress,
    pub(super) notes: Mutex<Notes>,
}

/// How near a room came to being a game, the least first.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Reach {
    #[default]
    NoBoard,
    /// A click on it changed nothing that we can read.
    Board,
    NoAnswer,
    NoWholeGame,
    /// It was still busy at the time-out.
    Busy,
}

#[derive(Default)]
pub(super) struct Notes {
    pub(super) layer: Option<Layer>,
    /// The room that came nearest, with its choices and the first error that was thrown there.
    pub(super) nearest: Option<(Reach, Vec<Choice>, Option<String>)>,
    pub(super) withheld: BTreeSet<Withheld>,
    /// The room where the user's `--keys` lead, or stop.
    pub(super) entrance: Option<Survey>,
    visited: HashMap<Vec<Choice>, Visited>,
    /// Each look of the page with the clicks that brought it, whatever their order.
    states: HashSet<(Digest, Vec<String>)>,
}

struct Visited {
    appearance: Digest,
    controls: Vec<Control>,
}

impl Lobby for Menus<'_> {
    fn visit(&self, choices: &[Choice]) -> Result<Room, DriverError> {
        let mut notes = self.notes.lock().unwrap_or_else(PoisonError::into_inner);
        self.progress.extend(1);
        let room = Visit { menus: self, notes: &mut notes, choices }.room();
        self.progress.advance(1);
        room
    }

    /// What is worth a visit hangs on those before it, and the same run must give the same report.
    fn width(&self) -> usize {
        1
    }
}

struct Visit<'a> {
    menus: &'a Menus<'a>,
    notes: &'a mut Notes,
    choices: &'a [Choice],
}

impl Visit<'_> {
    fn room(&mut self) -> Result<Room, DriverError> {
        let (layer, wait) = (self.notes.layer.unwrap_or(Layer::Content), self.menus.settings.wait(None));
        let opened =
            self.menus.hall.seat().open(self.choices, (&Dice::FIRST_BRANCH).into(), layer, true, wait)?;
        self.note(opened.as_ref().map_or(Reach::Busy, |_| Reach::NoBoard), opened.as_ref());
        let Some(survey) = opened.and_then(|report| report.survey) else { return Ok(Room::default()) };
        self.notes.entrance.get_or_insert_with(|| survey.clone());
        if survey.steps_left > 0 || !self.is_new(&survey) {
            return Ok(Room::default());
        }
        let game = if survey.is_board_open && !survey.is_asking { self.game()? } else { None };
        Ok(Room { game, choices: self.ways_on(&survey, game.is_some()) })
    }

    /// The rooms on the way here, the latest first.
    fn earlier(&self) -> impl Iterator<Item = &Visited> {
        (0..self.choices.len()).rev().map_while(|depth| self.notes.visited.get(&self.choices[..depth]))
    }

    /// A level may leave the page as it looked, so a room is known by its clicks too.
    fn is_new(&mut self, survey: &Survey) -> bool {
        let appearance = Digest::of((&survey.appearance, survey.is_asking));
        let is_same = Vec::from_iter(self.earlier().map(|room| room.appearance == appearance));
        let silent = is_same.iter().take_while(|&&is_same| is_same).count();
        let labels = self.choices.iter().rev().map(|choice| purpose(&choice.label));
        let has_level = labels.take(2).any(|purpose| purpose == Purpose::StrongLevel);
        let has_come_back = is_same.starts_with(&[false, true]) && !has_level;
        let has_waited_in_vain = silent > 0 && self.choices.last() == Some(&wire::waiting());
        if !survey.is_asking && (silent > MAX_SILENT || has_come_back || has_waited_in_vain) {
            return false;
        }
        let mut clicks = Vec::from_iter(self.choices.iter().map(|choice| choice.key.clone()));
        // The order counts for answers, and for the click that sets a game going.
        let starts = self
            .choices
            .last()
            .is_some_and(|last| matches!(purpose(&last.label), Purpose::Start | Purpose::Restart));
        if !clicks.iter().any(|key| key.starts_with(r#"{"answer""#)) {
            clicks[..self.choices.len() - usize::from(starts)].sort();
        }
        self.notes
            .visited
            .insert(self.choices.to_vec(), Visited { appearance, controls: survey.controls.clone() });
        self.notes.states.insert((appearance, clicks))
    }

    fn ways_on(&self, survey: &Survey, is_a_game: bool) -> Vec<Choice> {
        if survey.is_asking {
            return survey.controls.iter().map(Control::choice).collect();
        }
        if is_a_game && self.menus.settings.keys.is_some() {
            return Vec::new();
        }
        let found = self.choices.iter().rev().zip(self.earlier()).filter_map(|(choice, room)| {
            Some((
                room.controls.iter().find(|control| control.key == choice.key)?.clone(),
                room.controls.clone(),
            ))
        });
        let named = survey.named.iter().rev().map(|control| (control.clone(), survey.controls.clone()));
        let mut clicked = Vec::from_iter(found.chain(named));
        clicked.reverse();
        let here = self.notes.visited[self.choices].appearance;
        let has_changed =
            self.earlier().next().is_some() && self.earlier().all(|room| room.appearance != here);
        let controls =
            Situation { clicked: &clicked, has_changed, is_a_game }.worth_a_click(&survey.controls);
        let may_wait = survey.is_busy && !is_a_game && !self.choices.contains(&wire::waiting());
        controls.iter().map(Control::choice).chain(may_wait.then(wire::waiting)).collect()
    }

    /// Who starts, if a bot plays whole games here.
    fn game(&mut self) -> Result<Option<Side>, DriverError> {
        let layers = self.notes.layer.map_or(vec![Layer::Content, Layer::Paint], |layer| vec![layer]);
        for layer in layers {
            let Some(first) = self.probe(layer)? else { continue };
            let game = Arc::new(PageGame { hall: Arc::clone(&self.menus.hall), layer, withheld: Vec::new() });
            let setup = Setup { choices: self.choices.to_vec(), first };
            if Trial::new(game, setup, self.menus.settings.timeout).holds_up(1)? {
                self.notes.layer = Some(layer);
                return Ok(Some(first));
            }
            self.note(Reach::NoWholeGame, None);
        }
        Ok(None)
    }

    /// Who starts, if a click on a cell is answered.
    fn probe(&mut self, layer: Layer) -> Result<Option<Side>, DriverError> {
        let (mut seat, wait) = (self.menus.hall.seat(), self.menus.settings.wait(None));
        for seed in 0..2 {
            let opened = seat.open(self.choices, (&Dice::Fair { seed }).into(), layer, false, wait)?;
            let frames = opened.unwrap_or_default().frames();
            let is_free = |&cell: &usize| frames.iter().all(|frame| !frame.marks().contains(Cell::at(cell)));
            let Some(cell) = PROBES.into_iter().filter(is_free).nth(seed as usize) else { break };
            let played = seat.ask(&Order::Play { cell, cast: None, patience: PROBE_PATIENCE }, wait)?;
            let reach = match &played {
                Some(report) if report.has_registered && report.has_answer => {
                    return Ok(Frame::starter(&frames));
                }
                Some(report) if report.has_registered => Reach::NoAnswer,
                Some(_) => Reach::Board,
                None => Reach::Busy,
            };
            self.note(reach.clone(), played.as_ref());
            if reach == Reach::Board && played.is_some_and(|report| report.error.is_none()) {
                break;
            }
        }
        Ok(None)
    }

    fn note(&mut self, reach: Reach, report: Option<&Report>) {
        self.notes.withheld.extend(report.iter().flat_map(|report| report.withheld.clone()));
        let error = report.and_then(|report| report.error.clone());
        let is_nearer = |(known, _, known_error): &(Reach, _, Option<String>)| {
            (&reach, error.is_some()) > (known, known_error.is_some())
        };
        if self.notes.nearest.as_ref().is_none_or(is_nearer) {
            self.notes.nearest = Some((reach, self.choices.to_vec(), error));
        }
    }
}
