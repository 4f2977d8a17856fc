//! Playing a console game that is learnt.

use std::time::Duration;

use super::game::{ConsoleGame, keys};
use super::lines::{last_line, last_lines, words};
use super::offers;
use super::terminal::{Exchange, Patience, Session};
use crate::driver::app::{
    App, AppInstance, Choice, End, Frame, LastOpening, Observation, Opening, Setup, Start,
};
use crate::explore::{Capabilities, Dice, Draws, Effort, Randomness, StateId};
use crate::game::{Cell, Mark, Position};
use crate::refusal::Refusal;
use crate::robot::Controls;
use crate::sandbox::Wait;
use crate::text::excerpt;

/// A bot may print this much while it thinks.
const MAX_BYTES: usize = 64 << 20;

const UNSEEN: &str = "a program's chance cannot be seen";

const AFRESH: &str = "each run of the program starts afresh: what it learns between games is not seen";

impl App for ConsoleGame {
    fn instance(&self, edition: u32) -> Box<dyn AppInstance + '_> {
        Box::new(ConsoleInstance {
            game: self,
            session: self.terminal.session(edition),
            opening: LastOpening::default(),
            prompt: None,
            stray_marks: 0,
        })
    }

    fn capabilities(&self) -> Capabilities {
        let (nature, caveats) = (self.terminal.nature(), self.terminal.caveats());
        let reason =
            caveats.unseen.as_ref().map_or(UNSEEN.to_owned(), |cause| format!("{cause}, and such {UNSEEN}"));
        let unseen = if self.is_vouched_for { Randomness::Vouched } else { Randomness::Unseen(reason) };
        Capabilities {
            randomness: if nature.shows_its_chance { Randomness::Seen } else { unseen },
            assumption: if nature.shows_its_chance {
                caveats.assumption.unwrap_or(AFRESH)
            } else {
                "the program uses no chance, as we were told, and that each run starts afresh"
            },
            editions: if nature.has_editions { 4 } else { 1 },
            has_twin: caveats.has_twin,
            rewinds: nature.rewinds,
            sees_endings: true,
            takes_any_board: false,
            instances_per_thread: nature.copies_per_core,
            effort: Effort {
                samples: 1,
                batch: 1,
                spare_games: 1_500,
                spare_time: Some(Duration::from_secs(3)),
                least_time: Duration::from_secs(if nature.shares_the_clock && !self.is_vouched_for {
                    30
                } else {
                    0
                }),
                patience: Duration::from_secs(60),
            },
        }
    }

    fn controls(&self, setup: &Setup) -> Controls {
        let earlier = setup.earlier.iter().flat_map(|game| {
            keys(&game.choices)
                .into_iter()
                .chain(game.moves.iter().flat_map(|cell| self.moves[cell.index()].clone()))
        });
        let opening = earlier.chain(keys(&setup.choices)).collect();
        Controls { verb: "type", opening, is_tossed: false, moves: self.moves.clone() }
    }

    fn files(&self) -> Vec<String> {
        self.terminal.files()
    }

    fn manner(&self) -> String {
        let controls =
            Controls { verb: "type", opening: Vec::new(), is_tossed: false, moves: self.moves.clone() };
        let [top_left, top_right, bottom_right] = [0, 2, 8].map(|index| controls.move_text(Cell::at(index)));
        format!(
            "the top left cell is `{top_left}`, the top right `{top_right}` and the bottom right `{bottom_right}`"
        )
    }
}

struct ConsoleInstance<'a> {
    game: &'a ConsoleGame,
    session: Box<dyn Session + 'a>,
    opening: LastOpening,
    /// The last line before our latest move, without its digits.
    prompt: Option<String>,
    /// How many marks it printed after our latest move, outside the boards that we read.
    stray_marks: usize,
}

impl AppInstance for ConsoleInstance<'_> {
    fn resume(&mut self, memory: StateId) -> bool {
        self.session.resume(memory)
    }

    fn play(
        &mut self,
        opening: Option<&[Choice]>,
        cell: Option<Cell>,
        dice: &Dice,
        wait: Wait,
    ) -> Result<Observation, Refusal> {
        let Some(choices) = opening else { return self.exchange(Start::Here, &[], cell, dice, wait) };
        match (self.steady_opening(choices, wait)?, cell) {
            (Some(opened), None) => Ok(opened),
            (Some(opened), Some(_)) => Ok(self.exchange(Start::Here, &[], cell, dice, wait)?.after(opened)),
            (None, _) => self.exchange(Start::Afresh, choices, cell, dice, wait),
        }
    }

    fn ways_on(&mut self, ended: &Observation, _: Wait) -> Result<Vec<Choice>, Refusal> {
        let [mut answers, ..] = offers::tiers(&ended.last_words);
        answers.truncate(3);
        for usual in ["y", "", "1"].map(offers::plain) {
            answers.extend(answers.iter().all(|answer| answer.key != usual.key).then_some(usual));
        }
        Ok(answers)
    }

    fn go_on(
        &mut self,
        choices: &[Choice],
        cell: Option<Cell>,
        dice: &Dice,
        wait: Wait,
    ) -> Result<Observation, Refusal> {
        self.exchange(Start::Here, choices, cell, dice, wait)
    }

    fn users_mark(&self, symbol: usize) -> Option<Mark> {
        Mark::written_as(&self.game.reader.symbols[symbol])
    }

    /// A prompt without words is no sign of what is asked.
    fn keeps_asking(&mut self, wait: Wait) -> Result<bool, Refusal> {
        for cell in (0..9).map(Cell::at) {
            let reply = self.try_move(cell, wait)?;
            if !reply.asks_for_a_move || reply.frames.iter().any(|frame| frame.marks().len() < 9) {
                return Ok(false);
            }
        }
        Ok(self.prompt.as_ref().is_some_and(|prompt| !prompt.is_empty()))
    }

    /// It has if it takes another move of the user's, and the board then lacks an answer to the first.
    fn has_passed(
        &mut self,
        position: Position,
        observation: &Observation,
        _: bool,
        wait: Wait,
    ) -> Result<bool, Refusal> {
        let Some(cell) = position.free_cells().iter().next().filter(|_| observation.asks_for_a_move) else {
            return Ok(false);
        };
        let marks = position.own() | position.other();
        let was_all_read = self.stray_marks <= marks.len()
            && observation.frames.iter().all(|frame| (frame.marks() - marks).is_empty());
        let frames = self.try_move(cell, wait)?.frames;
        let answers = |frame: &Frame| (frame.marks() - marks - cell).len();
        let took_it = frames.iter().find(|Frame(symbols)| symbols.contains(&(position.other() | cell)));
        // One answer may be to either move. It is to the second only if no board of the first went unread.
        let is_answered = |frame: &Frame| answers(frame) > usize::from(was_all_read);
        Ok(took_it.is_some_and(|frame| !is_answered(frame)) && frames.iter().all(|frame| answers(frame) < 2))
    }

    /// Answers whatever it asks, such as "play again?", and sees whether it exits or starts another game.
    fn is_over(&mut self, observation: &Observation, wait: Wait) -> Result<bool, Refusal> {
        let mut screen = observation.last_words.clone();
        for fallback in ["n", "", "y", "1"] {
            let [offered, ..] = offers::tiers(&screen);
            let key =
                offered.last().filter(|_| fallback != "y").map_or(fallback, |choice| &choice.key).to_owned();
            let exchange = self.session.type_lines(
                &[key],
                &Dice::Fair { seed: 0 },
                Patience { wait, max_bytes: MAX_BYTES },
            )?;
            screen = exchange.outputs.concat();
            let starts_anew =
                self.game.reader.frames(&screen).last().is_some_and(|frame| frame.marks().len() <= 1);
            if exchange.end != End::Waiting || starts_anew {
                return Ok(exchange.end == End::Exited || starts_anew);
            }
        }
        Ok(false)
    }
}

impl ConsoleInstance<'_> {
    /// Makes a move only to see what comes of it.
    fn try_move(&mut self, cell: Cell, wait: Wait) -> Result<Observation, Refusal> {
        self.exchange(Start::Here, &[], Some(cell), &Dice::Fair { seed: 0 }, wait)
    }

    /// Brings the session to the end of an opening that is the same every time, by going back if it can.
    fn steady_opening(&mut self, choices: &[Choice], wait: Wait) -> Result<Option<Observation>, Refusal> {
        match self.opening.recall(choices) {
            _ if !self.game.terminal.nature().rewinds => Ok(None),
            Opening::Chancy => Ok(None),
            Opening::Steady(opened) if opened.memory.is_some_and(|memory| self.session.resume(memory)) => {
                Ok(Some(*opened))
            }
            _ => {
                let opened = self.exchange(Start::Afresh, choices, None, &Dice::Fair { seed: 0 }, wait)?;
                Ok(self.opening.note(choices, opened, Draws::is_steady))
            }
        }
    }

    fn exchange(
        &mut self,
        start: Start,
        choices: &[Choice],
        cell: Option<Cell>,
        dice: &Dice,
        wait: Wait,
    ) -> Result<Observation, Refusal> {
        let mut lines = keys(choices);
        let before_the_move = choices.len() + usize::from(start == Start::Afresh);
        lines.extend(cell.iter().flat_map(|cell| self.game.moves[cell.index()].clone()));
        if start == Start::Afresh {
            self.session.restart();
        }
        let Exchange { outputs, end, memory, draws, thinking } =
            self.session.type_lines(&lines, dice, Patience { wait, max_bytes: MAX_BYTES })?;

        let (before, after) = outputs.split_at(before_the_move.min(outputs.len()));
        if let Some(last) = before.last().filter(|_| start == Start::Afresh) {
            self.prompt = Some(prompt_in(last));
        }
        self.stray_marks = after.iter().map(|output| self.game.reader.stray_marks(output)).sum();
        let last = outputs.iter().rfind(|output| !output.trim().is_empty()).map_or("", String::as_str);
        Ok(Observation {
            opening: self.game.opening_frames(before),
            frames: self.game.frames(after),
            has_moved: !after.is_empty(),
            asks_for_a_move: end == End::Waiting
                && self.prompt.as_ref().is_some_and(|prompt| *prompt == prompt_in(last)),
            last_words: last_lines(last, 2)
                .into_iter()
                .map(|line| excerpt(line, 120))
                .collect::<Vec<_>>()
                .join("\n"),
            end,
            memory,
            draws,
            thinking,
        })
    }
}

/// The words of the last line. A board's bottom row, in a game without a prompt, has none.
fn prompt_in(output: &str) -> String {
    words(last_line(output))
        .filter(|word| word.chars().count() > 1 && word.contains(char::is_alphabetic))
        .collect()
}
