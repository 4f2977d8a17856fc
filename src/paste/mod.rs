//! A board or a list of moves, as it was copied from a program, a bug report or one of our own screens.

mod cells;
mod marks;
mod moves;
mod rows;

use crate::game::{Cell, Mark, Notation, Position, Route, Shape};

/// What a paste was taken to mean.
pub(crate) struct Paste {
    pub(crate) position: Position,
    /// The moves that led there, if those were given.
    pub(crate) route: Option<Route>,
    /// What the paste calls the first mover and the second.
    pub(crate) symbols: [String; 2],
    /// Whether the marks alone did not say whose turn it is.
    pub(crate) is_turn_assumed: bool,
}

impl Paste {
    /// `turn` says whose it is, by the marks of the paste.
    pub(crate) fn read(
        shape: Shape,
        notation: Notation,
        text: &str,
        turn: Option<Mark>,
    ) -> Result<Self, String> {
        let text = without_wrapping(text);
        let list_error = match moves::read(shape, notation, &text, turn) {
            Some(Ok(paste)) => return Ok(paste),
            Some(Err(reason)) => Some(format!("is not a possible game: {reason}")),
            None => None,
        };
        rows::ensure_even(shape.size(), &text)
            .map_err(|reason| format!("is not a possible board: {reason}"))?;
        let is_only_numbers = !text.contains(char::is_alphabetic);
        match (cells::read(shape.size(), &text), list_error) {
            (Ok(cells), Some(list_error)) if is_only_numbers && !text.trim().contains(['[', '\n']) => {
                marks::read(shape, &cells, turn).or(Err(list_error))
            }
            (Ok(cells), _) => marks::read(shape, &cells, turn)
                .map_err(|reason| format!("is not a possible board: {reason}")),
            (Err(_), Some(list_error)) if !text.contains(crate::game::encoding::BARS) => Err(list_error),
            (Err(reason), _) => Err(format!("is not a possible board: {reason}")),
        }
    }

    pub(crate) fn of_route(shape: Shape, route: Route, first: Mark) -> Self {
        let symbols = [first, first.other()].map(|mark| mark.to_string());
        Self { position: route.end(shape), route: Some(route), symbols, is_turn_assumed: false }
    }

    /// Reads a list of one player's moves.
    pub(crate) fn one_players_moves(
        shape: Shape,
        notation: Notation,
        text: &str,
    ) -> Result<Vec<Cell>, String> {
        notation.read_cells(
            shape.size(),
            &without_wrapping(text).replace(char::is_alphabetic, " ").replace([':', '.'], " "),
        )
    }
}

/// Without colour codes and code fences, and with plain blanks and line ends.
fn without_wrapping(text: &str) -> String {
    let text = anstream::adapter::strip_str(text)
        .to_string()
        .replace('\u{a0}', " ")
        .replace(['‘', '’', '“', '”'], "'");
    let is_fence = |line: &&str| {
        line.trim().strip_prefix("```").is_some_and(|language| language.chars().all(char::is_alphabetic))
    };
    Vec::from_iter(text.lines().filter(|line| !is_fence(line))).join("\n").replace('`', "")
}
