//! What a game does once it is over by the rules. None of it changes a tally.

use super::game::GameDriver;
use super::quirks::Quirk;
use super::rulings::Ruling;
use super::{AppInstance, End, Observation, judge};
use crate::game::{Cell, Position, Route, Shape, Side};
use crate::refusal::Refusal;
use crate::sandbox::Wait;

/// The last move of a game, and all that followed it.
pub(super) struct Ending<'a> {
    pub(super) driver: &'a GameDriver,
    pub(super) first: Side,
    pub(super) game: Route,
    /// The move that the bot made all the same.
    pub(super) reply: Option<Cell>,
    pub(super) observation: &'a Observation,
    pub(super) wait: Wait,
}

impl Ending<'_> {
    /// Notes what went wrong. That may spoil the instance.
    pub(super) fn note(&self, instance: &mut dyn AppInstance) -> Result<(), Refusal> {
        let end = self.game.end(Shape::classic());
        let has_line = end.winner().is_some();
        match (&self.observation.end, self.reply) {
            (_, Some(reply)) if has_line => self.after_a_reply(end.after(reply), instance)?,
            (End::Crashed(trace), _) if has_line => self.quirk(Quirk::CrashesAfterALine, trace),
            (End::Crashed(trace), _) => self.quirk(Quirk::CrashesOnAFullBoard, trace),
            (End::TimedOut | End::Flooded, _) => self.quirk(Quirk::HangsAtTheEnd, ""),
            _ if end.free_cells().is_empty() => self.on_a_full_board(end, instance)?,
            _ => self.after_a_line(end, instance)?,
        }
        Ok(())
    }

    /// A loop that tests for a win once a round replies too. Only one that goes on further has missed the line.
    fn after_a_reply(&self, position: Position, instance: &mut dyn AppInstance) -> Result<(), Refusal> {
        self.quirk(Quirk::PlaysOnAfterALine, "");
        if !position.is_over() && self.plays_on(position, instance)? == Some(true) {
            self.rule(false);
        }
        Ok(())
    }

    fn after_a_line(&self, end: Position, instance: &mut dyn AppInstance) -> Result<(), Refusal> {
        let is_the_users = end.turn() == self.first.robot_mark();
        // Where nothing asks for a move, a bot that stays still is sign enough.
        let plays_on =
            if is_the_users && !self.prompts() { Some(false) } else { self.plays_on(end, instance)? };
        if plays_on == Some(true) {
            self.quirk(Quirk::PlaysOnAfterALine, "");
        }
        plays_on.into_iter().for_each(|plays_on| self.rule(!plays_on));
        Ok(())
    }

    fn on_a_full_board(&self, end: Position, instance: &mut dyn AppInstance) -> Result<(), Refusal> {
        let is_news = self.driver.quirks.is_news(Quirk::AsksOnAFullBoard, self.first, self.game);
        let asks_on = self.observation.asks_for_a_move && self.still_shows(end);
        if asks_on && is_news && instance.keeps_asking(self.wait)? {
            self.quirk(Quirk::AsksOnAFullBoard, "");
        }
        Ok(())
    }

    /// A menu may have the prompt of a move, and a page has no prompt, so we see what it does with a move.
    /// `None` where that is not worth its time.
    fn plays_on(&self, position: Position, instance: &mut dyn AppInstance) -> Result<Option<bool>, Refusal> {
        let Self { driver, first, game, observation, wait, .. } = *self;
        if !self.still_shows(position) || (self.prompts() && !observation.asks_for_a_move) {
            return Ok(Some(false));
        }
        let is_worth_it = self.prompts() || (driver.draws_its_wins && driver.rulings.is_news(first, game));
        is_worth_it.then(|| instance.plays_on(position.occupied(), wait)).transpose()
    }

    fn still_shows(&self, position: Position) -> bool {
        self.observation.end == End::Waiting && !judge::shows_a_new_game(position, &self.observation.frames)
    }

    fn prompts(&self) -> bool {
        self.driver.quirks.has(Quirk::Prompts)
    }

    fn quirk(&self, quirk: Quirk, detail: &str) {
        self.driver.quirks.note(quirk, self.first, self.game, detail);
    }

    fn rule(&self, has_ended: bool) {
        self.driver.rulings.note(Ruling { first: self.first, game: self.game, has_ended });
    }
}
