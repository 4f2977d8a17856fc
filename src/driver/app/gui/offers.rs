//! Which of a page's controls are worth a click, and in what order. Words only steer the search: play decides.

use super::wire::Control;
use crate::driver::app::{Place, level_rank};
use crate::explore::StateId;

/// What a control seems to be for, the likeliest way into a game first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Purpose {
    StrongLevel,
    Opponent,
    Start,
    Mark,
    Unknown,
    WeakLevel,
    Restart,
    TwoPlayers,
    /// Nothing to do with the game.
    Aside,
}

const PHRASES: [(Purpose, &[&str]); 6] = [
    (
        Purpose::Aside,
        &[
            "sound", "music", "mute", "volume", "theme", "dark", "share", "undo", "redo", "github", "score",
            "scores",
        ],
    ),
    (
        Purpose::TwoPlayers,
        &[
            "two players",
            "two player",
            "2 players",
            "2 player",
            "2p",
            "pvp",
            "friend",
            "multiplayer",
            "player vs player",
            "human vs human",
        ],
    ),
    (Purpose::Restart, &["restart", "reset", "replay", "again", "new game", "clear", "back", "quit"]),
    (
        Purpose::Opponent,
        &[
            "computer",
            "cpu",
            "ai",
            "bot",
            "robot",
            "machine",
            "one player",
            "1 player",
            "single",
            "solo",
            "human",
        ],
    ),
    (Purpose::Start, &["start", "play", "begin", "go"]),
    (Purpose::Mark, &["x", "o"]),
];

pub(super) fn purpose(label: &str) -> Purpose {
    let label = label.to_lowercase();
    let words =
        Vec::from_iter(label.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty()));
    let text = format!(" {} ", words.join(" "));
    let is_in = |phrase: &&str| text.contains(&format!(" {phrase} "));
    match level_rank(&label) {
        Some(2..) => Purpose::StrongLevel,
        Some(_) => Purpose::WeakLevel,
        None => PHRASES
            .iter()
            .find(|(_, phrases)| phrases.iter().any(is_in))
            .map_or(Purpose::Unknown, |&(purpose, _)| purpose),
    }
}

/// The menu of `control` is made of those beside it that may be for the same thing.
pub(super) fn place(control: &Control, controls: &[Control]) -> Place {
    let kind = |control: &Control| match purpose(&control.label) {
        _ if control.is_exclusive => Purpose::Unknown,
        Purpose::StrongLevel | Purpose::WeakLevel => Purpose::Unknown,
        other => other,
    };
    let menu = controls.iter().filter(|other| other.group == control.group && kind(other) == kind(control));
    let keys = Vec::from_iter(menu.map(|other| (&other.key, &other.label)));
    let index = keys.iter().position(|&(key, _)| *key == control.key).unwrap_or_default();
    Place { menu: StateId::of(keys), index }
}

/// Whether a click on `later` would only take back the click on `earlier`.
fn replaces(later: &Control, earlier: &Control) -> bool {
    let kinds = [later, earlier].map(|control| match purpose(&control.label) {
        Purpose::WeakLevel => Purpose::StrongLevel,
        Purpose::TwoPlayers => Purpose::Opponent,
        other => other,
    });
    let are_alternatives =
        kinds[0] == kinds[1] && matches!(kinds[0], Purpose::StrongLevel | Purpose::Opponent | Purpose::Mark);
    !later.group.is_empty() && later.group == earlier.group && (later.is_exclusive || are_alternatives)
}

/// The page after some clicks, as far as it bears on the next.
pub(super) struct Situation<'a> {
    /// The controls that were clicked, each with all that were on offer beside it.
    pub(super) clicked: &'a [(&'a Control, &'a [Control])],
    /// Whether the last click changed what is shown.
    pub(super) has_changed: bool,
    pub(super) is_a_game: bool,
}

impl Situation<'_> {
    pub(super) fn worth_a_click(&self, controls: &[Control]) -> Vec<Control> {
        let mut worthy = Vec::from_iter(controls.iter().filter(|control| self.is_worth_it(control)).cloned());
        worthy.sort_by_key(|control| purpose(&control.label));
        worthy
    }

    fn is_worth_it(&self, control: &Control) -> bool {
        let is_same = |other: &Control| other.key == control.key && other.label == control.label;
        let purposes = Vec::from_iter(self.clicked.iter().map(|(earlier, _)| purpose(&earlier.label)));
        // An arrow or a switch goes on to its next setting.
        let goes_on =
            self.has_changed && self.clicked.last().is_some_and(|(last, _)| last.key == control.key);
        // A new screen may have new buttons in the old places.
        let is_spent = self.clicked.iter().any(|(earlier, beside)| {
            is_same(earlier) || (replaces(control, earlier) && beside.iter().any(is_same))
        });
        let is_of_use = match purpose(&control.label) {
            Purpose::Aside => false,
            Purpose::StrongLevel | Purpose::WeakLevel => true,
            // The page that was named has a game, so a game on another page is another bot.
            _ if control.is_link && self.is_a_game => false,
            Purpose::TwoPlayers => goes_on || !self.is_a_game,
            // A setting may hold only from the next game on.
            Purpose::Restart => {
                !self.is_a_game
                    || purposes.last().is_some_and(|last| !matches!(last, Purpose::Start | Purpose::Restart))
            }
            _ => true,
        };
        is_of_use
            && (!is_spent || (goes_on && !control.is_exclusive))
            && !(self.is_a_game && self.has_passed_over_a_stronger_level())
    }

    fn has_passed_over_a_stronger_level(&self) -> bool {
        self.clicked.iter().any(|(earlier, beside)| {
            let is_stronger =
                |other: &Control| purpose(&other.label) == Purpose::StrongLevel && replaces(other, earlier);
            purpose(&earlier.label) == Purpose::WeakLevel && beside.iter().any(is_stronger)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn buttons(labels: &[&str]) -> Vec<Control> {
        let button = |label: &&str| Control {
            key: label.to_string(),
            label: label.to_string(),
            group: "menu".into(),
            is_exclusive: false,
            is_link: false,
        };
        labels.iter().map(button).collect()
    }

    fn after(clicked: &str, is_a_game: bool) -> Vec<String> {
        let menu = buttons(&["Music", "Reset", "Easy", "Hard", "Start"]);
        let clicked = [(&buttons(&[clicked])[0], &menu[..])];
        let worthy = Situation { clicked: &clicked, has_changed: false, is_a_game }.worth_a_click(&menu);
        worthy.into_iter().map(|control| control.label).collect()
    }

    #[test]
    fn a_level_is_picked_once_and_only_a_strong_one_is_followed_past_a_game() {
        assert_eq!(after("Easy", false), ["Start", "Reset"]);
        assert_eq!(after("Hard", true), ["Start", "Reset"]);
        assert_eq!(after("Start", true), ["Hard", "Easy"]);
        assert!(after("Easy", true).is_empty());
    }
}
