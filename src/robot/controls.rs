//! How a person plays a whole game: what to type or click, and what the game calls its cells.

use crate::game::{Cell, Route, Side};
use crate::text::printable;

/// The warning that goes with a game that the bot need not repeat.
pub(crate) const BY_CHANCE: &str = "it may answer otherwise, by chance";

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Controls {
    /// `type` or `click`.
    pub(crate) verb: &'static str,
    /// The answers or buttons that start the game. An empty one is the Enter key.
    pub(crate) opening: Vec<String>,
    /// Whether chance decides who starts.
    pub(crate) is_tossed: bool,
    /// For each cell, the lines that play it.
    pub(crate) moves: Vec<Vec<String>>,
}

impl Controls {
    /// A short name in the game's own notation, such as `5` or `2,3`.
    pub(crate) fn name(&self, cell: Cell) -> String {
        let words = self.moves[cell.index()].iter().flat_map(|line| line.split([' ', ',', '(', ')']));
        printable(&words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(","))
    }

    /// `1, y`, unless the game starts at once.
    pub(crate) fn opening_text(&self) -> Option<String> {
        (!self.opening.is_empty())
            .then(|| self.opening.iter().map(|line| shown(line)).collect::<Vec<_>>().join(", "))
    }

    /// The keys of one move, as in `2 3`, or `2 ⏎ 3` on two lines.
    pub(crate) fn move_text(&self, cell: Cell) -> String {
        self.moves[cell.index()].iter().map(|line| shown(line)).collect::<Vec<_>>().join(" ⏎ ")
    }

    /// Everything that the user enters in the game `route`, which `first` starts.
    pub(crate) fn lines(&self, route: Route, first: Side) -> Vec<String> {
        let moves = user_moves(route, first).flat_map(|cell| &self.moves[cell.index()]);
        self.opening.iter().chain(moves).cloned().collect()
    }

    /// The same for a reader: `type 1, 1, then 1 6 3 9`.
    pub(crate) fn steps(&self, route: Route, first: Side) -> String {
        let moves = Vec::from_iter(user_moves(route, first).map(|cell| self.move_text(cell)));
        let joint = if moves.iter().any(|text| text.contains([' ', ','])) { "; " } else { " " };
        let noun = if self.verb == "click" { "the cells " } else { "" };
        match (self.opening_text(), moves.join(joint)) {
            (None, moves) if moves.is_empty() => "start it".to_owned(),
            (None, moves) => format!("{} {noun}{moves}", self.verb),
            (Some(opening), moves) if moves.is_empty() => format!("{} {opening}", self.verb),
            (Some(opening), moves) => format!("{} {opening}, then {noun}{moves}", self.verb),
        }
    }

    /// What follows the steps of a game that takes some luck: with the toss, or with answers that are not forced.
    pub(crate) fn luck(&self, first: Side, is_forced: bool) -> String {
        let starter = if first == Side::User { "you start" } else { "it starts" };
        let toss = format!("a toss decides who starts, so try until {starter}");
        match (self.is_tossed, is_forced) {
            (false, true) => String::new(),
            (false, false) => format!(" ({BY_CHANCE})"),
            (true, true) => format!(" ({toss})"),
            (true, false) => format!(" ({toss}; {BY_CHANCE})"),
        }
    }
}

fn user_moves(route: Route, first: Side) -> impl Iterator<Item = Cell> {
    route.cells().skip(usize::from(first == Side::Robot)).step_by(2)
}

fn shown(line: &str) -> String {
    if line.is_empty() { "Enter".to_owned() } else { printable(line) }
}
