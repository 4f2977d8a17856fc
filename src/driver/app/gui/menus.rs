//! Buttons, keys and dialogs, as a menu to be searched.

use std::sync::{Arc, Mutex};

use super::board::Board;
use super::game::GuiGame;
use super::grids::Guesses;
use super::miss::{Miss, Reach};
use super::offers::{Offer, Screen};
use super::probe::{Finding, Probe};
use super::survey::Kind;
use super::visited::{Novelty, Visits};
use crate::driver::app::{Choice, MenuSearch, Stop, names_a_strong_level};
use crate::driver::check::Check;
use crate::refusal::Refusal;
use crate::sync::lock;

pub(super) struct Menus<'a> {
    pub(super) game: Arc<GuiGame>,
    pub(super) check: Check<'a>,
    pub(super) notes: Mutex<Notes>,
}

#[derive(Default)]
pub(super) struct Notes {
    /// The screen that came nearest to a game.
    pub(super) nearest: Miss,
    /// The one where the user's `--keys` lead, or stop.
    pub(super) entrance: Option<Screen>,
    /// The first button that was on offer for a strong level.
    pub(super) strong_level: Option<Choice>,
    /// Those that have been read through whole games.
    boards: Vec<Arc<Board>>,
    visits: Visits,
}

impl MenuSearch for Menus<'_> {
    fn visit(&self, choices: &[Choice]) -> Result<Stop, Refusal> {
        let (mut probe, mut notes) = (Probe::new(&self.game, choices, self.check), lock(&self.notes));
        let stop = self.stop(&mut probe, choices, &mut notes);
        if probe.miss.is_nearer_than(&notes.nearest) {
            notes.nearest = probe.miss;
        }
        stop
    }

    /// What is worth a visit hangs on those before it, and the same run must give the same report.
    fn width(&self) -> usize {
        1
    }
}

impl Menus<'_> {
    fn stop(&self, probe: &mut Probe, choices: &[Choice], notes: &mut Notes) -> Result<Stop, Refusal> {
        if notes.visits.is_in_vain(choices) {
            return Ok(Stop::default());
        }
        let Some((survey, state)) = probe.survey()? else { return Ok(Stop::default()) };
        let guesses = Guesses::of(&survey);
        if guesses.has_a_larger_board {
            probe.miss.note(Reach::LargerBoard);
        }
        let screen = Screen::of(&survey, &guesses, None);
        notes.entrance.get_or_insert_with(|| screen.clone());

        let (game, is_a_game) = match notes.visits.enter(choices, &screen, state) {
            Novelty::None => return Ok(Stop::default()),
            Novelty::Latent => (None, true),
            Novelty::New if screen.is_asking => (None, false),
            Novelty::New => match probe.find_game(&guesses, &mut notes.boards)? {
                Finding::Game(setup) => (Some(setup), true),
                // The words of a menu that is drawn where the board will be can pass for marks.
                Finding::Underway if notes.visits.follows_a_board(choices) => return Ok(Stop::default()),
                _ if probe.is_begun && notes.visits.has_guessed(choices) => return Ok(Stop::default()),
                Finding::Underway | Finding::NoGame | Finding::Unfamiliar => (None, false),
            },
        };
        if is_a_game || probe.marked.is_some() {
            notes.visits.note_board(choices, is_a_game);
        }
        if is_a_game && self.check.settings.keys.is_some() {
            return Ok(Stop { game, choices: Vec::new() });
        }
        let known = notes.boards.iter().map(|board| &board.grid).find(|grid| is_a_game && guesses.has(grid));
        let screen = Screen::of(&survey, &guesses, probe.marked.as_ref().or(known));
        let is_strong = |offer: &&Offer| offer.kind == Kind::Widget && names_a_strong_level(&offer.choice);
        notes.strong_level =
            notes.strong_level.take().or_else(|| Some(screen.offers.iter().find(is_strong)?.choice.clone()));
        Ok(Stop { game, choices: notes.visits.ways_on(choices, &screen) })
    }
}
