//! What the agent of a window is told, and what it tells.
//!
//! It passes for a console game. Each line that it is given is an [`Order`] or the key of a choice, and each line that
//! it prints is a [`Note`], all in JSON. So dice, moments and time-outs are those of any console game.

use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::driver::app::gui::{Grid, Looks, Survey};
use crate::robot::Picture;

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

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Note {
    Looks(Looks),
    Survey(Survey),
    /// Its subtype of `image/`, and the file in Base64.
    Picture(String, String),
    Outcome(Rest),
}

/// How things stood when the game next waited.
#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub(super) struct Rest {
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

/// What was seen after one line.
#[derive(Default)]
pub(super) struct Notes {
    pub(super) frames: Vec<Looks>,
    pub(super) survey: Option<Survey>,
    pub(super) picture: Option<Picture>,
    /// If the game has run.
    pub(super) rest: Option<Rest>,
}

impl Notes {
    pub(super) fn of(output: &str) -> Self {
        let mut seen = Self::default();
        // The first line of a long output may be cut.
        for note in output.lines().filter_map(|line| serde_json::from_str(line).ok()) {
            match note {
                Note::Looks(looks) => seen.frames.push(looks),
                Note::Survey(survey) => seen.survey = Some(survey),
                Note::Picture(kind, file) => seen.picture = Picture::new(&kind, &file),
                Note::Outcome(rest) => seen.rest = Some(rest),
            }
        }
        seen
    }
}
