//! What is known of a console game once it is learnt: how a move is typed, and how the board is read.

use std::sync::Arc;

use super::reader::Reader;
use super::terminal::Terminal;
use crate::driver::app::{Choice, Frame};

pub(super) struct ConsoleGame {
    pub(super) terminal: Arc<dyn Terminal>,
    pub(super) reader: Reader,
    /// For each cell as it is drawn, the lines that play it.
    pub(super) moves: Vec<Vec<String>>,
    /// The boards with marks that it draws before a game, by way of instruction.
    pub(super) examples: Vec<Frame>,
    pub(super) is_vouched_for: bool,
}

impl ConsoleGame {
    pub(super) fn frames(&self, outputs: &[String]) -> Vec<Frame> {
        outputs.iter().flat_map(|output| self.reader.frames(output)).collect()
    }

    /// The boards of the game itself, in what was printed before the user's first move.
    pub(super) fn opening_frames(&self, outputs: &[String]) -> Vec<Frame> {
        let mut frames = self.frames(outputs);
        for example in &self.examples {
            if let Some(place) = frames.iter().position(|frame| frame == example) {
                frames.remove(place);
            }
        }
        frames
    }
}

pub(super) fn keys(choices: &[Choice]) -> Vec<String> {
    choices.iter().map(|choice| choice.key.clone()).collect()
}
