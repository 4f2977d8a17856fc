//! The screens that choices have led to, and which of them are worth going on from.

use std::collections::{HashMap, HashSet};

use super::offers::{Offer, Screen, waiting};
use super::purposes::{Purpose, purpose};
use super::situation::{Situation, place};
use super::survey::Kind;
use crate::driver::app::{Choice, Place, level_rank};
use crate::explore::StateId;

/// The most clicks in a row that may change nothing to the eye.
const MAX_SILENT: usize = 2;

#[derive(Default)]
pub(super) struct Visits {
    /// By the choices that lead to each. A level may leave a screen as it looked, so its look alone does not tell.
    stops: HashMap<Vec<Choice>, Visited>,
    /// The guesses that did nothing, each with its group.
    dead: HashSet<(Choice, String)>,
}

struct Visited {
    appearance: StateId,
    state: Option<StateId>,
    offers: Vec<Offer>,
    is_asking: bool,
    /// Whether a click there leaves a mark on a board, and whether a bot answers it.
    has_a_board: bool,
    is_a_game: bool,
}

impl Visited {
    fn offer(&self, choice: &Choice) -> Option<&Offer> {
        self.offers.iter().find(|offer| offer.choice.key == choice.key)
    }
}

pub(super) enum Novelty {
    New,
    /// It is a game that is known, but its last click may show its effect after another.
    Latent,
    None,
}

impl Visits {
    /// `state` is that of the game, if it is known.
    pub(super) fn enter(&mut self, choices: &[Choice], screen: &Screen, state: Option<StateId>) -> Novelty {
        let &Screen { appearance, is_asking, .. } = screen;
        let visited = Visited {
            appearance,
            state,
            offers: screen.offers.clone(),
            is_asking,
            has_a_board: false,
            is_a_game: false,
        };
        let novelty = match screen.steps_left {
            0 if self.is_dead(choices, &visited) => {
                self.dead.extend(self.last_offer(choices).map(|it| (it.choice.clone(), it.group.clone())));
                Novelty::None
            }
            0 if is_asking => Novelty::New,
            0 => self.novelty(choices, appearance),
            _ => Novelty::None,
        };
        if !matches!(novelty, Novelty::None) {
            self.stops.insert(choices.to_vec(), visited);
        }
        novelty
    }

    pub(super) fn note_board(&mut self, choices: &[Choice], is_a_game: bool) {
        self.stops
            .entry(choices.to_vec())
            .and_modify(|it| (it.has_a_board, it.is_a_game) = (true, is_a_game));
    }

    /// Whether the last choice can have been a move.
    pub(super) fn follows_a_board(&self, choices: &[Choice]) -> bool {
        self.earlier(choices).next().is_some_and(|stop| stop.has_a_board)
    }

    /// The choices to try on a screen that has been entered.
    pub(super) fn ways_on(&self, choices: &[Choice], screen: &Screen) -> Vec<(Choice, Place)> {
        let placed = |offer: &Offer| (offer.choice.clone(), place(offer, &screen.offers));
        if screen.is_asking {
            return screen.offers.iter().map(placed).collect();
        }
        let found = choices.iter().rev().zip(self.earlier(choices));
        let found = found.filter_map(|(choice, stop)| Some((stop.offer(choice)?, &stop.offers[..])));
        let named = screen.named.iter().rev().map(|offer| (offer, &screen.offers[..]));
        let mut clicked = Vec::from_iter(found.chain(named));
        clicked.reverse();

        let Visited { appearance, is_a_game, .. } = self.stops[choices];
        let has_changed = self.earlier(choices).all(|stop| stop.appearance != appearance);
        let offers = Situation { clicked: &clicked, has_changed, is_a_game }.worth_a_click(&screen.offers);
        let may_wait = screen.is_busy && !is_a_game && !choices.contains(&waiting());
        let waiting = (waiting(), Place { menu: StateId::of(waiting()), index: 0 });
        offers.iter().map(placed).chain(may_wait.then_some(waiting)).collect()
    }

    fn last_offer(&self, choices: &[Choice]) -> Option<&Offer> {
        self.earlier(choices).next()?.offer(choices.last()?)
    }

    /// Whether the last choice may have been no control.
    pub(super) fn has_guessed(&self, choices: &[Choice]) -> bool {
        self.last_offer(choices).is_some_and(|offer| offer.kind.is_a_guess())
    }

    /// Whether the last choice has done nothing elsewhere. A start may have been waiting for a setting.
    pub(super) fn is_in_vain(&self, choices: &[Choice]) -> bool {
        self.last_offer(choices).is_some_and(|Offer { choice, group, .. }| {
            purpose(&choice.label) == Purpose::Unknown && self.dead.contains(&(choice.clone(), group.clone()))
        })
    }

    /// Whether the last choice, which has led to `stop`, was a guess that turned out to be no control.
    fn is_dead(&self, choices: &[Choice], stop: &Visited) -> bool {
        let Some((offer, before)) = self.last_offer(choices).zip(self.earlier(choices).next()) else {
            return false;
        };
        let has_no_effect =
            before.appearance == stop.appearance && (offer.kind != Kind::Key || before.state == stop.state);
        offer.kind.is_a_guess() && has_no_effect && level_rank(&offer.choice.label).is_none()
    }

    /// The visits on the way to `choices`, the latest first.
    fn earlier(&self, choices: &[Choice]) -> impl Iterator<Item = &Visited> {
        (0..choices.len()).rev().map_while(|depth| self.stops.get(&choices[..depth]))
    }

    fn novelty(&self, choices: &[Choice], appearance: StateId) -> Novelty {
        let is_same = Vec::from_iter(self.earlier(choices).map(|stop| stop.appearance == appearance));
        let silent = is_same.iter().take_while(|&&is_same| is_same).count();
        let has_set_a_level =
            choices.iter().rev().take(2).any(|choice| purpose(&choice.label) == Purpose::StrongLevel);
        let has_come_back = is_same.starts_with(&[false, true]) && !has_set_a_level;
        let has_waited_in_vain = silent > 0 && choices.last() == Some(&waiting());

        let mut alike = self.stops.iter().filter(|(_, stop)| stop.appearance == appearance);
        // The order of answers counts.
        let has_answered = self.earlier(choices).any(|stop| stop.is_asking);
        let is_reordered = !has_answered && alike.clone().any(|(path, _)| amounts_to(path, choices));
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

/// Whether two paths have the same clicks. Their order counts only for one that sets a game going.
fn amounts_to(one: &[Choice], other: &[Choice]) -> bool {
    let last_start = |path: &[Choice]| path.last().filter(|last| sets_going(last)).cloned();
    one.len() == other.len()
        && one.iter().all(|choice| other.contains(choice))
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
