//! The orders that `scripts/tab.js` takes, and its answers.

use serde::{Deserialize, Serialize};

use crate::driver::app::gui::{Grid, Layer, Looks, Survey};
use crate::explore::{Dice, Draws};

/// Times are in milliseconds on the page's clock.
#[derive(Clone, Serialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Order {
    /// Loads the page afresh, and takes the steps that are the keys of some choices.
    Open {
        page: String,
        steps: Vec<String>,
        cast: Dice,
        may_save: bool,
    },
    /// Takes them from where it is.
    Take {
        steps: Vec<String>,
        cast: Dice,
    },
    Survey {},
    /// Waits for any opening move, and then looks at these cells.
    Watch {
        grid: Box<Grid>,
        layer: Layer,
    },
    /// Begins a turn with a click on a watched cell, and then goes on as `Wait` does. Without a `cast` the dice roll on.
    Play {
        cell: usize,
        cast: Option<Dice>,
        patience: u32,
    },
    /// Clicks that cell again.
    Repeat {
        patience: u32,
    },
    /// Runs until another cell has changed and all are still again, or until so long after the click.
    Wait {
        patience: u32,
    },
    /// Ends a turn. Without an answer it tells what the page said, and with one it saves the page.
    Finish {
        has_answer: bool,
    },
    Picture {},
}

/// Orders that are obeyed in turn, and get one [`Report`].
#[derive(Serialize)]
pub(super) struct Batch<'a> {
    /// The saved state to go back to first.
    pub(super) from: Option<&'a str>,
    pub(super) orders: &'a [Order],
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Report {
    /// An error of our own script.
    pub(super) failure: Option<String>,
    /// Why it could not go back. It has then done nothing.
    pub(super) unrestored: Option<String>,
    /// The first that the page threw in this turn or opening, with its file and line.
    pub(super) error: Option<String>,
    pub(super) withheld: Vec<Withheld>,
    /// Since the last cast.
    pub(super) draws: Draws,
    /// A digest of all that it remembers, if this moment was saved.
    pub(super) state: Option<String>,
    pub(super) survey: Option<Survey>,
    /// The cells when the watch began, if the user could get at them.
    pub(super) opening: Option<Looks>,
    /// Those since the last report.
    pub(super) frames: Vec<Glimpse>,
    /// Whether a wait ended before its time.
    pub(super) has_time_left: bool,
    /// Whether it has wanted more than files of its server in this turn.
    pub(super) asks_its_server: bool,
    /// Of the page's own work in this turn.
    pub(super) milliseconds: f64,
    /// Without an answer: what it said, and whether that plainly ended the game.
    pub(super) words: String,
    pub(super) has_ended: bool,
    pub(super) is_board_lost: bool,
    /// A JPEG file in Base64.
    pub(super) picture: Option<String>,
}

/// The cells, and how things stood when they were seen.
#[derive(Deserialize)]
pub(super) struct Glimpse {
    pub(super) looks: Looks,
    pub(super) draws: Draws,
    pub(super) asks_its_server: bool,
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
