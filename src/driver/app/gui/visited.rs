//! The states in which clicks have left the page, and which of them are worth going on from.

use std::collections::HashMap;

use super::offers::{Purpose, Situation, place, purpose};
use super::wire::{self, Control, Inspection};
use crate::driver::app::{Choice, Place};
use crate::explore::StateId;

/// The most clicks in a row that may change nothing to the eye.
const MAX_SILENT: usize = 2;

/// By the choices that lead to each. A level may leave a page as it looked, so its look alone does not tell.
#[derive(Default)]
pub(crate) struct Visits(HashMap<Vec<Choice>, Visited>);

struct Visited {
    appearance: StateId,
    controls: Vec<Control>,
    is_a_game: bool,
}

pub(crate) enum Novelty {
    New,
    /// It is a game that is known, but its last click may show its effect after another.
    Latent,
    None,
}

impl Visits {
    pub(crate) fn enter(&mut self, choices: &[Choice], survey: &Inspection) -> Novelty {
        let appearance = StateId::of((&survey.appearance, survey.is_asking));
        let novelty = match survey.steps_left {
            0 if survey.is_asking => Novelty::New,
            0 => self.novelty(choices, appearance),
            _ => Novelty::None,
        };
        if !matches!(novelty, Novelty::None) {
            self.0.insert(
                choices.to_vec(),
                Visited { appearance, controls: survey.controls.clone(), is_a_game: false },
            );
        }
        novelty
    }

    pub(crate) fn note_game(&mut self, choices: &[Choice]) {
        self.0.entry(choices.to_vec()).and_modify(|stop| stop.is_a_game = true);
    }

    /// The choices to try in a stop that has been entered.
    pub(crate) fn ways_on(&self, choices: &[Choice], survey: &Inspection) -> Vec<(Choice, Place)> {
        let placed = |control: &Control| (control.choice(), place(control, &survey.controls));
        if survey.is_asking {
            return survey.controls.iter().map(placed).collect();
        }
        let found = choices.iter().rev().zip(self.earlier(choices)).filter_map(|(choice, stop)| {
            Some((stop.controls.iter().find(|control| control.key == choice.key)?, &stop.controls[..]))
        });
        let named = survey.named.iter().rev().map(|control| (control, &survey.controls[..]));
        let mut clicked = Vec::from_iter(found.chain(named));
        clicked.reverse();

        let Visited { appearance, is_a_game, .. } = self.0[choices];
        let has_changed = self.earlier(choices).all(|stop| stop.appearance != appearance);
        let controls =
            Situation { clicked: &clicked, has_changed, is_a_game }.worth_a_click(&survey.controls);
        let may_wait = survey.is_busy && !is_a_game && !choices.contains(&wire::waiting());
        let waiting = (wire::waiting(), Place { menu: StateId::of(wire::waiting()), index: 0 });
        controls.iter().map(placed).chain(may_wait.then_some(waiting)).collect()
    }

    /// The visits on the way to `choices`, the latest first.
    fn earlier(&self, choices: &[Choice]) -> impl Iterator<Item = &Visited> {
        (0..choices.len()).rev().map_while(|depth| self.0.get(&choices[..depth]))
    }

    fn novelty(&self, choices: &[Choice], appearance: StateId) -> Novelty {
        let is_same = Vec::from_iter(self.earlier(choices).map(|stop| stop.appearance == appearance));
        let silent = is_same.iter().take_while(|&&is_same| is_same).count();
        let has_set_a_level =
            choices.iter().rev().take(2).any(|choice| purpose(&choice.label) == Purpose::StrongLevel);
        let has_come_back = is_same.starts_with(&[false, true]) && !has_set_a_level;
        let has_waited_in_vain = silent > 0 && choices.last() == Some(&wire::waiting());

        let mut alike = self.0.iter().filter(|(_, stop)| stop.appearance == appearance);
        let is_reordered = alike.clone().any(|(path, _)| amounts_to(path, choices));
        if silent > MAX_SILENT || has_come_back || has_waited_in_vain || is_reordered {
            Novelty::None
        } else if !alike.any(|(path, stop)| stop.is_a_game && is_a_detour(choices, path)) {
            Novelty::New
        } else if silent > 0 && choices.last().is_some_and(|last| !sets_going(last)) {
            Novelty::Latent
        } else {
            Novelty::None
        }
    }
}

fn sets_going(choice: &Choice) -> bool {
    matches!(purpose(&choice.label), Purpose::Start | Purpose::Restart)
}

/// Whether two paths have the same clicks. The order counts only for answers, and for a click that sets a game going.
fn amounts_to(one: &[Choice], other: &[Choice]) -> bool {
    let last_start = |path: &[Choice]| path.last().filter(|last| sets_going(last)).cloned();
    one.len() == other.len()
        && one.iter().all(|choice| other.contains(choice) && !wire::is_an_answer(choice))
        && last_start(one) == last_start(other)
}

/// Whether `path` is the `direct` one with more clicks, of which none can bear on how the bot plays.
fn is_a_detour(path: &[Choice], direct: &[Choice]) -> bool {
    let may_set_a_level = |choice: &Choice| {
        matches!(purpose(&choice.label), Purpose::StrongLevel | Purpose::WeakLevel | Purpose::Unknown)
    };
    // A level may hold only from the next game on.
    let puts_a_level_in_force =
        direct.iter().rev().take_while(|choice| !sets_going(choice)).any(may_set_a_level)
            && path.last().is_some_and(sets_going);
    let mut extra = path.iter().filter(|choice| !direct.contains(choice));
    direct.iter().all(|choice| path.contains(choice))
        && !extra.any(|choice| may_set_a_level(choice) || purpose(&choice.label) == Purpose::Mark)
        && !puts_a_level_in_force
}
