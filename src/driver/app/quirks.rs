//! What a game's own loop was seen to do, apart from the bot's moves.

use std::collections::BTreeMap;
use std::sync::{Mutex, MutexGuard};

use crate::game::{Mark, Route, Side};
use crate::sync::lock;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Quirk {
    /// The user has the symbol of this index.
    GivesTheUser(usize),
    /// That symbol is this letter.
    CallsTheUser(char),
    /// It can be seen to ask for a move.
    Prompts,
    DrawsItsWin,
    HidesItsWin,
    CallsDrawsEarly,
    CrashesOnAFullBoard,
    CrashesAfterALine,
    HangsAtTheEnd,
    AsksOnAFullBoard,
    PlaysOnAfterALine,
}

/// For each quirk and first mover, the game that sorts first of those that showed it, with a detail.
#[derive(Default)]
pub(super) struct Quirks(Mutex<Examples>);

type Examples = BTreeMap<(Quirk, usize), (Route, String)>;

impl Quirks {
    fn seen(&self) -> MutexGuard<'_, Examples> {
        lock(&self.0)
    }

    pub(super) fn note(&self, quirk: Quirk, first: Side, route: Route, detail: &str) {
        let mut seen = self.seen();
        let known = seen.entry((quirk, first as usize)).or_insert_with(|| (route, detail.to_owned()));
        if route < known.0 {
            *known = (route, detail.to_owned());
        }
    }

    /// Whether `route` would be the example of `quirk`.
    pub(super) fn is_news(&self, quirk: Quirk, first: Side, route: Route) -> bool {
        self.seen().get(&(quirk, first as usize)).is_none_or(|(known, _)| route < *known)
    }

    pub(super) fn has(&self, quirk: Quirk) -> bool {
        self.seen().keys().any(|&(known, _)| known == quirk)
    }

    /// The bot's own mark in the games that `first` starts, if that is always the same letter.
    pub(super) fn robot_mark(&self, first: Side) -> Option<Mark> {
        let is_the_users =
            |mark: Mark| self.seen().contains_key(&(Quirk::CallsTheUser(mark.letter()), first as usize));
        [Mark::X, Mark::O].into_iter().find(|&mark| is_the_users(mark.other()) && !is_the_users(mark))
    }

    /// A sentence for each quirk that a reader should know of, but for one that `is_told` elsewhere.
    /// `recipe` says how to see a game.
    pub(super) fn remarks(
        &self,
        first: Side,
        is_told: Option<Quirk>,
        recipe: impl Fn(Route) -> String,
    ) -> Vec<String> {
        let remark = |(&(quirk, _), (route, detail)): (&(Quirk, usize), &(Route, String))| {
            let bug = |what: &str| {
                let detail = detail.lines().map(str::trim).collect::<Vec<_>>().join("; ");
                let detail = if detail.is_empty() { detail } else { format!(" ({detail})") };
                let steps = recipe(*route);
                Some(format!(
                    "A bug in its game loop, which changes no tally: {what}{detail}. To see it, {steps}."
                ))
            };
            match quirk {
                _ if Some(quirk) == is_told => None,
                Quirk::GivesTheUser(_) | Quirk::CallsTheUser(_) | Quirk::Prompts | Quirk::DrawsItsWin => None,
                Quirk::HidesItsWin => Some(
                    "It does not draw its last move. Where it had a win in one and ended the game, it is taken to have won.".to_owned(),
                ),
                Quirk::CallsDrawsEarly => Some("Where it ends a game that nobody could win any more, that counts as a draw.".to_owned()),
                Quirk::CrashesOnAFullBoard => bug("it crashes on a full board"),
                Quirk::CrashesAfterALine => bug("it crashes after three in a row"),
                Quirk::HangsAtTheEnd => bug("it hangs once the game is over"),
                Quirk::AsksOnAFullBoard => bug("it asks for a move on a full board"),
                Quirk::PlaysOnAfterALine => bug("play goes on after three in a row"),
            }
        };
        self.seen().iter().filter(|((_, side), _)| *side == first as usize).filter_map(remark).collect()
    }
}
