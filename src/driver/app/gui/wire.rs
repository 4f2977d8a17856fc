//! The orders that `scripts/tab.js` takes, and its answers.

use serde::{Deserialize, Deserializer, Serialize};

use crate::driver::app::{Choice, Frame, level_rank};
use crate::explore::{Dice, Draws};
use crate::game::Cell;
use crate::text::printable;

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Order<'a> {
    /// Loads the page afresh, and takes the steps that are the keys of some choices.
    Open { page: &'a str, steps: Vec<&'a str>, cast: &'a Dice, layer: Layer, purpose: Purpose },
    /// Goes back to any saved state `from`, and clicks a cell. Without a `cast` the dice roll on. `patience` is in
    /// milliseconds on the page's clock.
    Play { from: Option<&'a str>, cell: usize, cast: Option<&'a Dice>, patience: u32 },
}

/// What a page is opened for.
#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Purpose {
    /// A look at its controls, and a game.
    Survey,
    Game,
    /// A game that is saved after each turn, as far as it can be.
    SavedGame,
}

/// How much of a cell's look is read.
#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Layer {
    /// Text, pictures, shapes and pixels.
    Content,
    /// Those, and what CSS paints, which also changes for other reasons than a move.
    Paint,
}

#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub(super) struct Report {
    /// An error of our own script.
    pub(super) failure: Option<String>,
    /// The first that the page threw, with its file and line.
    pub(super) error: Option<String>,
    pub(super) withheld: Vec<Withheld>,
    /// Since the last cast, and up to the end of the game.
    pub(super) draws: Draws,
    /// A digest of all that it remembers, if this moment was saved.
    pub(super) state: Option<String>,
    /// Why it could not go back. It has then played nothing.
    pub(super) unrestored: Option<String>,
    frames: Vec<[Vec<u8>; 2]>,
    pub(super) survey: Option<Inspection>,
    /// Whether the cell that was clicked took a mark.
    pub(super) has_registered: bool,
    pub(super) has_answer: bool,
    /// The text of the user's marks, if they have one.
    pub(super) users_text: String,
    /// Whether the click was the last move of the game.
    ends_the_game: bool,
    /// Whether it wanted more than files of its server before it answered.
    pub(super) asks_its_server: bool,
    /// Of the page's own work.
    pub(super) milliseconds: f64,
    /// Without an answer: what it said, whether it plainly ended the game, and whether every cell was read.
    pub(super) words: String,
    pub(super) has_ended: bool,
    pub(super) is_legible: bool,
    /// Whether the click left no trace in the document.
    pub(super) is_inert: bool,
}

impl Report {
    /// Whether it owes a move, and has given no reason.
    pub(super) fn is_silent(&self) -> bool {
        !(self.has_answer || self.ends_the_game || self.has_ended || self.unrestored.is_some())
    }

    pub(super) fn frames(&self) -> Vec<Frame> {
        let cells = |indices: &Vec<u8>| {
            indices.iter().filter(|&&index| index < 9).map(|&index| Cell::at(index.into())).collect()
        };
        self.frames.iter().map(|symbols| Frame(symbols.each_ref().map(cells))).collect()
    }
}

/// A file that the page asked for, and did not get.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
pub(super) struct Withheld {
    /// A script or data, without which a bot may not be itself.
    pub(super) is_code: bool,
    /// An address, or a path in the page's folder.
    pub(super) name: String,
}

impl Withheld {
    pub(super) fn is_elsewhere(&self) -> bool {
        self.name.contains("://")
    }
}

/// The page after some choices.
#[derive(Clone, Default, Deserialize)]
pub(crate) struct Inspection {
    #[serde(deserialize_with = "without_mere_captions")]
    pub(crate) controls: Vec<Control>,
    /// Those that the user's names stood for.
    pub(crate) named: Vec<Control>,
    /// How many of the choices could not be made.
    pub(crate) steps_left: usize,
    /// Whether a dialog is open, whose answers are then the controls.
    pub(crate) is_asking: bool,
    /// Whether it has timers still to run.
    pub(crate) is_busy: bool,
    pub(crate) is_board_open: bool,
    /// The same for pages that look the same.
    pub(crate) appearance: String,
}

/// Words that are drawn on a canvas, or that name a key, count if they name a level. Any other may well make a move.
fn without_mere_captions<'de, D: Deserializer<'de>>(source: D) -> Result<Vec<Control>, D::Error> {
    #[derive(Deserialize)]
    struct Found {
        #[serde(flatten)]
        control: Control,
        #[serde(default)]
        is_caption: bool,
    }
    let found = Vec::<Found>::deserialize(source)?.into_iter();
    let wanted = found.filter(|found| !found.is_caption || level_rank(&found.control.label).is_some());
    Ok(wanted.map(|found| found.control).collect())
}

#[derive(Clone, Deserialize)]
pub(crate) struct Control {
    pub(crate) key: String,
    pub(crate) label: String,
    /// Shared by those that stand side by side.
    pub(crate) group: String,
    /// Whether picking it undoes any other of its group.
    pub(crate) is_exclusive: bool,
    /// Whether it leads to another document.
    #[serde(default)]
    pub(crate) is_link: bool,
}

impl Control {
    pub(super) fn choice(&self) -> Choice {
        Choice { key: self.key.clone(), label: printable(&self.label) }
    }
}

/// The button or the answer that the user calls `name`.
pub(crate) fn named(name: &str) -> Choice {
    Choice { key: serde_json::json!({ "named": name }).to_string(), label: printable(name) }
}

pub(super) fn is_an_answer(choice: &Choice) -> bool {
    choice.key.starts_with(r#"{"answer""#)
}

/// Doing nothing for a good while.
pub(super) fn waiting() -> Choice {
    Choice { key: r#"{"wait":true}"#.to_owned(), label: "(wait)".to_owned() }
}
