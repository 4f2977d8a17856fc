//! The buttons, keys and dialogs of a window, as a menu to be searched.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use super::board::Board;
use super::grids::Guesses;
use super::offers::{Unchanged, inspection, is_dead};
use super::play::WindowGame;
use super::probe::{Probe, Reach, Verdict};
use crate::driver::app::gui::{Inspection, Novelty, Visits};
use crate::driver::app::{Choice, MenuSearch, Stop};
use crate::driver::check::Check;
use crate::explore::StateId;
use crate::refusal::Refusal;
use crate::sync::lock;

/// The most places to try for a board in one window.
const MAX_GRIDS: usize = 6;

pub(super) struct Menus<'a> {
    pub(super) game: Arc<WindowGame>,
    pub(super) check: Check<'a>,
    pub(super) notes: Mutex<Notes>,
}

#[derive(Default)]
pub(super) struct Notes {
    /// The window that came nearest to a game, with its choices.
    pub(super) nearest: (Reach, Vec<Choice>),
    /// The window where the user's `--keys` lead, or stop.
    pub(super) entrance: Option<Inspection>,
    /// Those that have been read through whole games.
    boards: Vec<Arc<Board>>,
    /// The appearance and the state that choices lead to.
    seen: HashMap<Vec<Choice>, (String, Option<StateId>)>,
    visits: Visits,
}

impl MenuSearch for Menus<'_> {
    fn visit(&self, choices: &[Choice]) -> Result<Stop, Refusal> {
        let (mut probe, mut notes) = (Probe::new(&self.game, choices, self.check), lock(&self.notes));
        let stop = self.stop(&mut probe, choices, &mut notes);
        if probe.reach > notes.nearest.0 {
            notes.nearest = (probe.reach, choices.to_vec());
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
        let Some(survey) = probe.survey()? else { return Ok(Stop::default()) };
        notes.seen.insert(choices.to_vec(), (survey.appearance.clone(), probe.opened));
        if let Some((last, earlier)) = choices.split_last()
            && let Some((appearance, state)) = notes.seen.get(earlier)
            && is_dead(
                last,
                Unchanged { appearance: *appearance == survey.appearance, state: *state == probe.opened },
            )
        {
            return Ok(Stop::default());
        }
        let guesses = Guesses::of(&survey);
        if guesses.has_a_larger_board {
            probe.note(Reach::LargerBoard);
        }
        let offered = inspection(&survey, &guesses, None);
        notes.entrance.get_or_insert_with(|| offered.clone());

        let (game, is_a_game) = match notes.visits.enter(choices, &offered) {
            Novelty::None => return Ok(Stop::default()),
            Novelty::Latent => (None, true),
            Novelty::New => match find_game(probe, &guesses, &mut notes.boards)? {
                Verdict::Underway => return Ok(Stop::default()),
                Verdict::Game(setup) => (Some(setup), true),
                Verdict::NoBot | Verdict::Unreadable => (None, false),
            },
        };
        if is_a_game {
            notes.visits.note_game(choices);
            if self.check.settings.keys.is_some() {
                return Ok(Stop { game, choices: Vec::new() });
            }
        }
        let board = game.as_ref().and_then(|_| lock(&self.game.boards).get(choices).cloned());
        let offered = inspection(&survey, &guesses, board.as_ref().map(|board| &board.grid));
        Ok(Stop { game, choices: notes.visits.ways_on(choices, &offered) })
    }
}

fn find_game(probe: &mut Probe, guesses: &Guesses, boards: &mut Vec<Arc<Board>>) -> Result<Verdict, Refusal> {
    let grids = guesses.all();
    for board in boards.iter().filter(|board| grids.contains(&&board.grid)) {
        match probe.try_known(board)? {
            Verdict::Unreadable => {}
            verdict => return Ok(verdict),
        }
    }
    for grid in grids.into_iter().take(MAX_GRIDS) {
        if let Some((setup, board)) = probe.learn(grid)? {
            boards.push(board);
            return Ok(Verdict::Game(setup));
        }
    }
    Ok(Verdict::Unreadable)
}
