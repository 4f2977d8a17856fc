//! The ways in which people encode a board: in a paste, in a bot's source, and on a game's screen.

/// What stands for an empty cell, whatever the marks are. A 0, or a cell's own number, may too.
const BLANKS: [&str; 19] = [
    "",
    ".",
    "-",
    "_",
    "·",
    "•",
    "□",
    "⬜",
    "?",
    "--",
    "__",
    "none",
    "null",
    "nil",
    "undefined",
    "empty",
    "blank",
    "nan",
    "e",
];

/// What stands for the first mover's mark and for the second's, where nothing says otherwise.
const CROSSES: [&str; 7] = ["x", "✕", "✖", "✗", "×", "❌", "1"];
const NOUGHTS: [&str; 8] = ["o", "0", "◯", "○", "⭕", "〇", "-1", "2"];

/// The pairs of marks in programs, each with the first mover's first.
pub(crate) const PAIRS: [[&str; 2]; 16] = [
    ["X", "O"],
    ["x", "o"],
    ["X", "0"],
    ["x", "0"],
    ["❌", "⭕"],
    ["cross", "circle"],
    ["CROSS", "CIRCLE"],
    ["CROSS", "NOUGHT"],
    ["human", "ai"],
    ["human", "computer"],
    ["player", "computer"],
    ["player", "ai"],
    ["1", "-1"],
    ["1", "2"],
    ["1", "0"],
    ["true", "false"],
];

/// What is drawn between the cells of a row.
pub(crate) const BARS: [char; 7] = ['|', '│', '┃', '║', '¦', '‖', '｜'];

/// What is drawn between rows, and at the joints.
pub(crate) fn is_rule(c: char) -> bool {
    "-+=:".contains(c) || ('\u{2500}'..='\u{257F}').contains(&c) || BARS.contains(&c)
}

pub(crate) fn is_blank(text: &str) -> bool {
    BLANKS.contains(&&*text.trim().to_lowercase())
}

/// Orders marks from the most like an X to the most like an O.
pub(crate) fn likeness_to_a_nought(mark: &str) -> i32 {
    let place = |marks: &[&str]| marks.iter().position(|known| known.eq_ignore_ascii_case(mark));
    match (place(&CROSSES), place(&NOUGHTS)) {
        (Some(place), _) => place as i32 - CROSSES.len() as i32,
        (_, Some(place)) => (NOUGHTS.len() - place) as i32,
        (None, None) => 0,
    }
}

/// A way to number the cells, under which an empty one may show its own number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Numbering {
    FromZero,
    FromOne,
    /// From 1 at the bottom left.
    Keypad,
}

impl Numbering {
    pub(crate) const ALL: [Self; 3] = [Self::FromZero, Self::FromOne, Self::Keypad];

    /// The number of the cell that is `index` from the top left, row by row.
    pub(crate) fn number(self, index: usize, width: usize, height: usize) -> usize {
        match self {
            Self::FromZero => index,
            Self::FromOne => index + 1,
            Self::Keypad => (height - 1 - index / width) * width + index % width + 1,
        }
    }
}
