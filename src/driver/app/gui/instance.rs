//! Playing a game whose board can be read.

use std::sync::Arc;

use super::board::Board;
use super::game::GuiGame;
use super::grids::Guesses;
use super::offers::{self, Screen};
use super::reading::{Click, Reading};
use super::surface::{Act, Aftermath, Deed, Progress, Reaction, Surface};
use crate::driver::app::{
    App, AppInstance, Choice, End, LastOpening, Observation, Opening, Setup, Start, judge,
};
use crate::explore::{Capabilities, Dice, StateId};
use crate::game::{Cell, Mark, Position};
use crate::refusal::Refusal;
use crate::robot::{Controls, Picture};
use crate::sandbox::Wait;
use crate::text::{excerpt, listed, printable_lines};

impl App for GuiGame {
    fn instance(&self, edition: u32) -> Box<dyn AppInstance + '_> {
        Box::new(GuiInstance {
            game: self,
            surface: self.gui.surface(edition),
            may_go_back: self.gui.goes_back_exactly(),
            opening: LastOpening::default(),
            board: None,
            reading: None,
            latest: Latest::default(),
        })
    }

    fn capabilities(&self) -> Capabilities {
        self.gui.capabilities()
    }

    fn controls(&self, setup: &Setup) -> Controls {
        let labels = |choices: &[Choice]| Vec::from_iter(choices.iter().map(|choice| choice.label.clone()));
        let earlier = setup.earlier.iter().flat_map(|game| {
            let cells = Vec::from_iter(game.moves.iter().map(Cell::to_string)).join(" ");
            [labels(&game.choices), vec![format!("through a game ({cells})")]].concat()
        });
        Controls {
            verb: "click",
            opening: earlier.chain(labels(&setup.choices)).collect(),
            is_tossed: false,
            moves: (1..=9).map(|number| vec![number.to_string()]).collect(),
        }
    }

    fn manner(&self) -> String {
        let manner = format!(
            "a move is a click on a cell of its {}, counted from 1 at the top left to 9 at the bottom right",
            self.gui.noun()
        );
        let lacks = Vec::from_iter(self.gui.lacks().iter().take(3).map(|name| excerpt(name, 100)));
        if lacks.is_empty() {
            manner
        } else {
            format!(
                "{manner}. It is played without {}, which it asks for and did not get",
                listed(lacks, "and")
            )
        }
    }

    fn files(&self) -> Vec<String> {
        self.gui.files()
    }

    fn has_pictures(&self) -> bool {
        true
    }
}

struct GuiInstance<'a> {
    game: &'a GuiGame,
    surface: Box<dyn Surface + 'a>,
    /// Until then, every game has a fresh start.
    may_go_back: bool,
    opening: LastOpening,
    board: Option<Arc<Board>>,
    reading: Option<Reading>,
    latest: Latest,
}

/// How the last click left things.
#[derive(Default)]
struct Latest {
    click: Option<Click>,
    aftermath: Aftermath,
    /// Whether the game was then seen to take another move of the user's.
    has_played_on: bool,
}

impl AppInstance for GuiInstance<'_> {
    fn resume(&mut self, memory: StateId) -> bool {
        self.may_go_back = true;
        let Some(reading) = self.game.reading(memory).filter(|_| self.surface.resume(memory)) else {
            return false;
        };
        (self.board, self.reading) = (Some(Arc::clone(&reading.board)), Some(reading));
        true
    }

    fn play(
        &mut self,
        opening: Option<&[Choice]>,
        cell: Option<Cell>,
        dice: &Dice,
        wait: Wait,
    ) -> Result<Observation, Refusal> {
        let Some(choices) = opening else { return self.observe(Start::Here, None, cell, dice, wait) };
        self.board = self.game.board(choices);
        match self.steady_opening(choices, wait)? {
            None => self.observe(Start::Afresh, opening, cell, dice, wait),
            Some(opened) if cell.is_none() => Ok(opened),
            Some(opened) => Ok(self.observe(Start::Here, None, cell, dice, wait)?.after(opened)),
        }
    }

    fn ways_on(&mut self, _: &Observation, wait: Wait) -> Result<Vec<Choice>, Refusal> {
        let survey =
            self.surface.act(&Act { deed: Deed::Survey, ..Act::IDLE }, wait)?.survey.unwrap_or_default();
        let grid = self.board.as_ref().map(|board| &board.grid);
        Ok(offers::after_a_game(&Screen::of(&survey, &Guesses::of(&survey), grid)))
    }

    fn go_on(
        &mut self,
        choices: &[Choice],
        cell: Option<Cell>,
        dice: &Dice,
        wait: Wait,
    ) -> Result<Observation, Refusal> {
        self.observe(Start::Here, Some(choices), cell, dice, wait)
    }

    fn awaits_a_move(&mut self, opened: &Observation, wait: Wait) -> Result<bool, Refusal> {
        let marks = opened.opening.last().map(|frame| frame.marks());
        marks.map_or(Ok(false), |marks| self.plays_on(marks, wait))
    }

    fn picture(&mut self, wait: Wait) -> Result<Option<Picture>, Refusal> {
        self.surface.picture(wait)
    }

    fn users_mark(&self, symbol: usize) -> Option<Mark> {
        self.board.as_ref()?.letter(symbol)
    }

    /// Where it could have ended the game without drawing its move, it must also take the user's next.
    fn has_passed(
        &mut self,
        position: Position,
        _: &Observation,
        may_hide_a_win: bool,
        wait: Wait,
    ) -> Result<bool, Refusal> {
        let Latest { click: Some(click), aftermath, has_played_on } = &self.latest else { return Ok(false) };
        if !click.latest.is_legible || aftermath.has_turned_away || aftermath.is_hampered {
            return Ok(false);
        } else if *has_played_on {
            return Ok(true);
        }
        let (mut click, later) =
            (click.clone(), self.surface.act(&Act { deed: Deed::Wait, ..Act::IDLE }, wait)?);
        click.see(&later.frames);
        let is_still =
            later.end == End::Waiting && click.latest.is_legible && click.progress.answered_after.is_none();
        let may_be_over = may_hide_a_win || judge::is_dead(position);
        Ok(is_still && (!may_be_over || self.plays_on(position.occupied(), wait)?))
    }

    /// It has said so, and takes no more moves.
    fn is_over(&mut self, _: &Observation, wait: Wait) -> Result<bool, Refusal> {
        let Latest { click: Some(click), aftermath, .. } = &self.latest else { return Ok(false) };
        let has_spoken = aftermath.has_spoken || !click.latest.is_legible;
        if !click.has_registered || !has_spoken || aftermath.is_hampered {
            return Ok(false);
        }
        let (marks, latest) = (click.latest.marks(), std::mem::take(&mut self.latest));
        self.latest = Latest { has_played_on: self.plays_on(marks, wait)?, ..latest };
        Ok(!self.latest.has_played_on)
    }
}

impl GuiInstance<'_> {
    /// Brings the game to the end of an opening that is the same every time, by going back if it can.
    fn steady_opening(&mut self, choices: &[Choice], wait: Wait) -> Result<Option<Observation>, Refusal> {
        match self.opening.recall(choices) {
            Opening::Chancy => Ok(None),
            Opening::Steady(opened)
                if self.may_go_back && opened.memory.is_some_and(|it| self.resume(it)) =>
            {
                Ok(Some(*opened))
            }
            _ => {
                let opened = self.observe(Start::Afresh, Some(choices), None, Act::IDLE.dice, wait)?;
                // Its clock is ours, so only dice can make it go otherwise.
                Ok(self.opening.note(choices, opened, |draws| draws.count == 0))
            }
        }
    }

    /// With an `opening`, those choices begin a game.
    fn observe(
        &mut self,
        start: Start,
        opening: Option<&[Choice]>,
        cell: Option<Cell>,
        dice: &Dice,
        wait: Wait,
    ) -> Result<Observation, Refusal> {
        let board =
            self.board.clone().expect("a game is opened before it is played, and only if it has a board");
        let known = self.reading.take().filter(|_| opening.is_none());
        let before = |reaction: &Reaction| {
            reaction.opening.as_ref().map(|looks| Reading::opening(&board, looks)).or_else(|| known.clone())
        };
        let click = |reaction: &Reaction| Some(Click::new(before(reaction)?, cell?, &reaction.frames));
        let progress = |reaction: &Reaction| {
            let progress = click(reaction).map_or(Progress::default(), |click| click.progress);
            let has_failed =
                reaction.aftermath.error.as_ref().is_some_and(|error| !self.game.is_harmless(error));
            Progress { is_noticed: progress.is_noticed || has_failed, ..progress }
        };
        let act = Act {
            start,
            choices: opening.unwrap_or_default(),
            watch: opening.map(|_| (&board.grid, board.layer)),
            deed: cell.map_or(Deed::None, Deed::Click),
            dice,
            progress: &progress,
        };
        let reaction = self.surface.act(&act, wait)?;
        let (before, click) = (before(&reaction), click(&reaction).filter(|_| reaction.has_moved));
        let Reaction { has_moved, end, aftermath, memory, draws, thinking, .. } = reaction;

        self.reading = click.as_ref().map(|click| click.latest.clone()).or(before.clone());
        // A game that is over may be in the state of another's opening.
        let goes_on = click.as_ref().is_none_or(|click| click.progress.ended_after.is_none());
        if let Some((memory, reading)) = memory.zip(self.reading.as_ref()).filter(|_| goes_on) {
            self.game.set_reading(memory, reading);
        }
        // A toolkit plays on after an exception, which then costs nothing if the bot has moved.
        let is_fatal = |error: &&String| match &click {
            _ if end != End::Waiting
                || self.game.is_harmless(error)
                || aftermath.is_hampered
                || aftermath.has_turned_away =>
            {
                false
            }
            Some(click) => click.latest.is_legible && click.progress.answered_after.is_none(),
            None => before.as_ref().is_some_and(|it| it.marks().is_empty()),
        };
        let crash =
            aftermath.error.as_ref().filter(is_fatal).map(|error| End::Crashed(printable_lines(error)));
        let observation = Observation {
            opening: Vec::from_iter(before.filter(|_| opening.is_some()).map(|reading| reading.frame())),
            frames: click.as_ref().map_or(Vec::new(), |click| click.frames.clone()),
            has_moved,
            end: crash.unwrap_or(end),
            asks_for_a_move: false,
            last_words: printable_lines(&aftermath.words),
            memory,
            draws,
            thinking,
        };
        self.latest = Latest { click, aftermath, has_played_on: false };
        Ok(observation)
    }
}
