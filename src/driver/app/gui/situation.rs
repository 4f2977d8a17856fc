//! Which offers are worth a click, and in what order.

use super::offers::Offer;
use super::purposes::{Purpose, purpose};
use super::survey::Kind;
use crate::driver::app::Place;
use crate::explore::StateId;

/// The menu of `offer` is made of those beside it that may be for the same thing.
pub(super) fn place(offer: &Offer, offers: &[Offer]) -> Place {
    let kind = |offer: &Offer| match purpose(&offer.choice.label) {
        _ if offer.is_exclusive => Purpose::Unknown,
        Purpose::StrongLevel | Purpose::WeakLevel => Purpose::Unknown,
        other => other,
    };
    let menu = offers.iter().filter(|other| other.group == offer.group && kind(other) == kind(offer));
    let keys = Vec::from_iter(menu.map(|other| (&other.choice.key, &other.choice.label)));
    let index = keys.iter().position(|&(key, _)| *key == offer.choice.key).unwrap_or_default();
    Place { menu: StateId::of(keys), index }
}

/// Whether a click on `later` would only take back the click on `earlier`.
fn replaces(later: &Offer, earlier: &Offer) -> bool {
    let kinds = [later, earlier].map(|offer| match purpose(&offer.choice.label) {
        Purpose::WeakLevel => Purpose::StrongLevel,
        Purpose::TwoPlayers => Purpose::Opponent,
        other => other,
    });
    let are_alternatives =
        kinds[0] == kinds[1] && matches!(kinds[0], Purpose::StrongLevel | Purpose::Opponent | Purpose::Mark);
    // One panel often has both the opponent and the mark.
    let are_two_menus = kinds.contains(&Purpose::Mark) && kinds.contains(&Purpose::Opponent);
    let is_exclusive = later.is_exclusive && !are_two_menus;
    later.kind != Kind::Answer && later.group == earlier.group && (is_exclusive || are_alternatives)
}

/// The screen after some clicks, as far as it bears on the next.
pub(super) struct Situation<'a> {
    /// The offers that were clicked, each with all that were on offer beside it.
    pub(super) clicked: &'a [(&'a Offer, &'a [Offer])],
    /// Whether the last click changed what is shown.
    pub(super) has_changed: bool,
    pub(super) is_a_game: bool,
}

impl Situation<'_> {
    pub(super) fn worth_a_click(&self, offers: &[Offer]) -> Vec<Offer> {
        let mut worthy = Vec::from_iter(offers.iter().filter(|offer| self.is_worth_it(offer)).cloned());
        worthy.sort_by_key(|offer| purpose(&offer.choice.label));
        worthy
    }

    fn is_worth_it(&self, offer: &Offer) -> bool {
        let is_same =
            |other: &Offer| other.choice.key == offer.choice.key && other.choice.label == offer.choice.label;
        let purposes = Vec::from_iter(self.clicked.iter().map(|(earlier, _)| purpose(&earlier.choice.label)));
        // An arrow or a switch goes on to its next setting.
        let goes_on = self.has_changed
            && self.clicked.last().is_some_and(|(last, _)| last.choice.key == offer.choice.key);
        // A new screen may have new buttons in the old places.
        let is_spent = self.clicked.iter().any(|(earlier, beside)| {
            is_same(earlier) || (replaces(offer, earlier) && beside.iter().any(is_same))
        });
        let is_of_use = match purpose(&offer.choice.label) {
            Purpose::Aside => false,
            Purpose::StrongLevel | Purpose::WeakLevel => true,
            // The page that was named has a game, so a game on another page is another bot.
            _ if offer.kind == Kind::Link && self.is_a_game => false,
            Purpose::TwoPlayers => goes_on || !self.is_a_game,
            // A setting may hold only from the next game on.
            Purpose::Restart => {
                !self.is_a_game
                    || purposes.last().is_some_and(|last| !matches!(last, Purpose::Start | Purpose::Restart))
            }
            _ => true,
        };
        is_of_use
            && (!is_spent || (goes_on && !offer.is_exclusive))
            && !(self.is_a_game && self.has_passed_over_a_stronger_level())
    }

    fn has_passed_over_a_stronger_level(&self) -> bool {
        self.clicked.iter().any(|(earlier, beside)| {
            let is_stronger = |other: &Offer| {
                purpose(&other.choice.label) == Purpose::StrongLevel && replaces(other, earlier)
            };
            purpose(&earlier.choice.label) == Purpose::WeakLevel && beside.iter().any(is_stronger)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::driver::app::Choice;

    fn buttons(labels: &[&str]) -> Vec<Offer> {
        let button = |label: &&str| Offer {
            choice: Choice { key: label.to_string(), label: label.to_string() },
            kind: Kind::Widget,
            group: "menu".into(),
            is_exclusive: false,
        };
        labels.iter().map(button).collect()
    }

    fn after(clicked: &str, is_a_game: bool) -> Vec<String> {
        let menu = buttons(&["Music", "Reset", "Easy", "Hard", "Start"]);
        let clicked = [(&buttons(&[clicked])[0], &menu[..])];
        let worthy = Situation { clicked: &clicked, has_changed: false, is_a_game }.worth_a_click(&menu);
        worthy.into_iter().map(|offer| offer.choice.label).collect()
    }

    #[test]
    fn a_level_is_picked_once_and_only_a_strong_one_is_followed_past_a_game() {
        assert_eq!(after("Easy", false), ["Start", "Reset"]);
        assert_eq!(after("Hard", true), ["Start", "Reset"]);
        assert_eq!(after("Start", true), ["Hard", "Easy"]);
        assert!(after("Easy", true).is_empty());
    }

    #[test]
    fn a_mark_is_picked_after_an_opponent_on_the_same_panel() {
        let radio = |offer: Offer| Offer { is_exclusive: true, ..offer };
        let menu = Vec::from_iter(buttons(&["Single", "Two players", "X", "O"]).into_iter().map(radio));
        let situation = Situation { clicked: &[(&menu[0], &menu)], has_changed: true, is_a_game: false };
        assert_eq!(
            Vec::from_iter(situation.worth_a_click(&menu).iter().map(|it| &*it.choice.label)),
            ["X", "O"]
        );
    }
}
