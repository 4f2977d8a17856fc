//! The seam between the learner and a toolkit.
//!
//! The agent passes for a console game. Each line that it is given is an [`Order`] or the key of a choice, and each
//! line that it prints is a [`Note`], all in JSON. So dice, moments and time-outs are those of any console game.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use serde_json::json;

use super::place::{Area, Grid, Rect};
use crate::driver::app::text::{Exchange, Patience, Session, Terminal};
use crate::driver::app::{Choice, End};
use crate::explore::{Dice, Draws, StateId};
use crate::refusal::Refusal;
use crate::robot::Picture;
use crate::sandbox::Wait;

/// Of notes, after one order.
const MAX_BYTES: usize = 8 << 20;

/// After each, the game runs until it has nothing more to do.
#[derive(Serialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Order<'a> {
    /// From now on, note each change in the look of these cells.
    Watch(&'a Grid),
    /// Click the watched cell of this index.
    Cell(usize),
    Survey(()),
    Picture(()),
    Wait(()),
}

impl Order<'_> {
    pub(super) fn line(&self) -> String {
        json!(self).to_string()
    }
}

pub(super) fn lines_of(choices: &[Choice]) -> Vec<String> {
    choices.iter().map(|choice| choice.key.clone()).collect()
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Note {
    Looks(Looks),
    Survey(Survey),
    /// Its subtype of `image/`, and the file in Base64.
    Picture(String, String),
    Outcome(Outcome),
}

/// The shape and the colour of a text, a picture or a stroke. Equal shapes have equal names wherever they stand.
#[derive(Clone, PartialEq, Eq, Deserialize)]
pub(super) struct Figure(pub(super) String, pub(super) String);

/// What each cell shows at one moment, from the bottom up.
pub(super) type Looks = [Vec<Figure>; 9];

/// How things stood when the game next waited.
#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub(super) struct Outcome {
    /// An exception that the toolkit caught, with its place.
    pub(super) error: Option<String>,
    /// The last that it printed, or said in a dialog.
    pub(super) words: String,
    /// Whether a dialog waits for an answer.
    pub(super) is_asking: bool,
    /// Whether it was still changing by itself.
    pub(super) is_restless: bool,
    pub(super) has_threads: bool,
}

/// All that the user could work, and wherever a board could be.
#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub(super) struct Survey {
    pub(super) tiles: Vec<Tile>,
    pub(super) sheets: Vec<Sheet>,
    pub(super) controls: Vec<Control>,
    /// Those that the user's `--keys` stood for.
    pub(super) named: Vec<Control>,
    /// How many of the choices could not be made.
    pub(super) steps_left: usize,
    pub(super) is_asking: bool,
    pub(super) is_busy: bool,
    /// The same for windows that look the same, but for what moves by itself.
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
    pub(super) name: String,
    /// For a field, the words that ask for it.
    pub(super) label: String,
    pub(super) group: String,
    pub(super) is_exclusive: bool,
    pub(super) area: Option<Area>,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Kind {
    Widget,
    /// It only looks like a button.
    Drawn,
    Key,
    Field,
    Answer,
}

/// What was seen after one order.
#[derive(Default)]
pub(super) struct Sight {
    pub(super) frames: Vec<Looks>,
    pub(super) survey: Option<Survey>,
    pub(super) picture: Option<Picture>,
    pub(super) outcome: Outcome,
}

impl Sight {
    fn of(output: &str) -> Self {
        let mut sight = Self::default();
        // The first line of a long output may be cut.
        for note in output.lines().filter_map(|line| serde_json::from_str(line).ok()) {
            match note {
                Note::Looks(looks) => sight.frames.push(looks),
                Note::Survey(survey) => sight.survey = Some(survey),
                Note::Picture(kind, file) => sight.picture = Picture::new(&kind, &file),
                Note::Outcome(outcome) => sight.outcome = outcome,
            }
        }
        sight
    }
}

/// What came of some orders.
pub(super) struct Reaction {
    /// That of its start, if it was started.
    pub(super) start: Option<Sight>,
    /// One for each order that it lived to get.
    pub(super) sights: Vec<Sight>,
    pub(super) end: End,
    pub(super) memory: Option<StateId>,
    pub(super) draws: Option<Draws>,
    pub(super) thinking: Option<Duration>,
}

/// One copy of a game's windows.
pub(super) struct Surface<'a> {
    session: Box<dyn Session + 'a>,
    is_running: bool,
}

impl<'a> Surface<'a> {
    pub(super) fn new(terminal: &'a dyn Terminal, edition: u32) -> Self {
        Self { session: terminal.session(edition), is_running: false }
    }

    pub(super) fn restart(&mut self) {
        self.session.restart();
        self.is_running = false;
    }

    pub(super) fn resume(&mut self, memory: StateId) -> bool {
        let has_resumed = self.session.resume(memory);
        self.is_running |= has_resumed;
        has_resumed
    }

    /// Starts the game unless it is running.
    pub(super) fn act(&mut self, lines: &[String], dice: &Dice, wait: Wait) -> Result<Reaction, Refusal> {
        let Exchange { outputs, end, memory, draws, thinking } =
            self.session.type_lines(lines, dice, Patience { wait, max_bytes: MAX_BYTES })?;
        let mut sights = outputs.iter().map(|output| Sight::of(output));
        let start = if self.is_running { None } else { sights.next() };
        self.is_running = end == End::Waiting;
        Ok(Reaction { start, sights: sights.collect(), end, memory, draws, thinking })
    }
}
