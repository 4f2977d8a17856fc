//! What a surface tells of all that is on show.

use serde::{Deserialize, Serialize};

use super::geometry::{Area, Rect};

/// All that the user could work, and wherever a board could be.
#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub(crate) struct Survey {
    pub(super) tiles: Vec<Tile>,
    pub(super) sheets: Vec<Sheet>,
    pub(super) controls: Vec<Control>,
    /// Those that the user's `--keys` stood for.
    pub(super) named: Vec<Control>,
    /// How many of the choices could not be made.
    pub(super) steps_left: usize,
    /// Whether a dialog is open, whose answers are then the controls.
    pub(super) is_asking: bool,
    /// Whether it has timers still to run.
    pub(super) is_busy: bool,
    /// The same for screens that look the same, but for what moves by itself.
    pub(super) appearance: String,
}

/// A widget or a figure that could be a cell.
#[derive(Clone, Deserialize)]
pub(super) struct Tile {
    /// Shared by those that could be of one board.
    pub(super) kind: String,
    pub(super) area: Area,
    pub(super) place: Rect,
}

/// Something that a board could be drawn on.
#[derive(Clone, Deserialize)]
pub(super) struct Sheet {
    pub(super) pane: String,
    pub(super) bounds: Rect,
    /// Its level and upright strokes.
    pub(super) rules: Vec<Rect>,
}

#[derive(Clone, Deserialize)]
pub(super) struct Control {
    pub(super) kind: Kind,
    /// What its surface knows it by.
    pub(super) name: String,
    /// For a field, the words that ask for it.
    pub(super) label: String,
    /// Shared by those that stand side by side.
    pub(super) group: String,
    /// Whether picking it undoes any other of its group.
    pub(super) is_exclusive: bool,
    pub(super) area: Option<Area>,
    /// Whether its label is not what it shows, but its name in the source.
    #[serde(default)]
    pub(super) is_mute: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Kind {
    Widget,
    /// It leads to another document.
    Link,
    /// It only looks like a button.
    Drawn,
    Key,
    Field,
    Answer,
}

impl Kind {
    /// Whether such a control may turn out to be none.
    pub(super) fn is_a_guess(self) -> bool {
        matches!(self, Self::Drawn | Self::Key)
    }
}
