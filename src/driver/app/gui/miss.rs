//! Why no game was found.

use crate::driver::app::Choice;
use crate::refusal::Refusal;
use crate::text::printable_lines;

pub(super) const BY_HAND: &str =
    "If some buttons start a game against the computer, name them, as in --keys \"One player,Hard\".";

/// How near a screen came to being a game, the least first.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Reach {
    /// It ended without waiting for the user.
    #[default]
    NoScreen,
    NoBoard,
    LargerBoard,
    /// There was an error before we could see a move.
    Failure,
    NoAnswer,
    NoWholeGame,
    NeedsItsServer,
    /// It was still busy at the time-out.
    Busy,
}

/// A screen without a game.
#[derive(Default)]
pub(crate) struct Miss {
    pub(super) choices: Vec<Choice>,
    pub(super) reach: Reach,
    /// The first that was thrown there.
    pub(crate) error: Option<String>,
}

impl Miss {
    pub(super) fn note(&mut self, reach: Reach) {
        self.reach = self.reach.max(reach);
    }

    pub(super) fn is_nearer_than(&self, other: &Self) -> bool {
        (self.reach, self.error.is_some()) > (other.reach, other.error.is_some())
    }

    /// `notes` are what its kind of surface has to add to our finding.
    pub(crate) fn refusal(&self, noun: &str, timeout: f64, notes: &[String]) -> Refusal {
        let labels = Vec::from_iter(self.choices.iter().map(|choice| &*choice.label));
        let after = if labels.is_empty() {
            String::new()
        } else {
            format!("after we clicked {}, ", labels.join(", "))
        };
        let error = self.error.as_deref().map(printable_lines);
        let text = |finding: &str, error: Option<String>| {
            let lines = [format!("{after}{finding}")].into_iter().chain(error).chain(notes.iter().cloned());
            Vec::from_iter(lines).join("\n")
        };
        let no_game = |finding: &str| {
            let error = error.as_ref().map(|error| format!("It threw an error: {error}"));
            Refusal::NoGame(text(finding, error)).advising(BY_HAND)
        };
        match self.reach {
            Reach::NoScreen => {
                Refusal::NeverAsks(format!("it ends without waiting for a click in a {noun}."))
            }
            Reach::NoBoard => no_game(&format!(
                "we found no board of 3 by 3 in its {noun} that shows a mark where it is clicked."
            )),
            Reach::LargerBoard => no_game("its board has more than 3 by 3 cells."),
            Reach::Failure => Refusal::Unloaded(text("it fails before a game is played:", error.clone())),
            Reach::NoAnswer => no_game(
                "it draws our move, but we saw no computer answer it, so it may be a game for two people.",
            ),
            Reach::NoWholeGame => {
                no_game("a computer answers our first move, but we could not follow it through a whole game.")
            }
            Reach::NeedsItsServer => no_game(
                "it asks its server for a move, and only a page's files are served. Check the server's own move \
                 function.",
            ),
            Reach::Busy => {
                Refusal::TooSlow(text(&format!("its {noun} was still busy after {timeout} s"), None))
            }
        }
    }
}
