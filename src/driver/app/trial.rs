//! A few quick games: enough to tell whether a game is read aright, and how strong its bot is.

use std::ops::Range;
use std::sync::Arc;

use super::game::GameDriver;
use super::quirks::Quirk;
use super::{App, Setup, in_parallel};
use crate::driver::check::Check;
use crate::explore::{Ask, Dice, Driver, Instance, Outcome};
use crate::game::{self, Cell, Position, Route, Shape, Side};
use crate::refusal::Refusal;
use crate::robot::Rule;
use crate::sandbox::Deadline;

/// How often to throw our dice again for a toss that went to the other side.
const MAX_TOSSES: usize = 8;

/// How the user plays.
#[derive(Clone, Copy)]
enum Style {
    /// At random, which lets a bot win and so shows how it ends a game.
    Careless,
    /// At random among the best moves, so that any slip is punished.
    Sharp,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Finish {
    /// Played to the end, and not lost.
    Held,
    Lost,
    Forfeited,
    Unread,
    OtherSideStarted,
}

/// The games that one setup has had.
pub(crate) struct Trial {
    driver: GameDriver,
    played: Vec<(Finish, Route)>,
    deadline: Deadline,
    threads: usize,
}

impl Trial {
    pub(crate) fn new(app: Arc<dyn App>, setup: Setup, check: Check) -> Self {
        let driver = GameDriver::new(app, vec![setup], check.settings.timeout);
        Self { driver, played: Vec::new(), deadline: check.deadline, threads: check.settings.threads() }
    }

    /// Whether the bot plays whole games that can be read. `games` are played at first, and more if those leave a doubt.
    pub(crate) fn holds_up(&mut self, games: u64) -> Result<bool, Refusal> {
        const MAX_GAMES: u64 = 10;
        self.play(0..games, Style::Careless)?;
        let is_clean = self.count(Finish::Held) + self.count(Finish::Lost) == self.played.len();
        let has_a_hope =
            self.played.iter().any(|&(result, route)| route.len() > 2 || result == Finish::OtherSideStarted);
        if !is_clean && (has_a_hope || games == 1) {
            self.play(games..MAX_GAMES, Style::Careless)?;
        }
        let finished = self.count(Finish::Held) + self.count(Finish::Lost);
        Ok(finished > 0
            && finished > 2 * self.count(Finish::Unread)
            && 3 * finished > self.count(Finish::Forfeited))
    }

    /// Plays on against a sharp user, up to `games` in all.
    pub(super) fn spar(&mut self, games: u64) -> Result<(), Refusal> {
        self.play(self.played.len() as u64..games, Style::Sharp)
    }

    /// Whether the bot is seen to draw a winning move, and never to hide one.
    pub(super) fn draws_its_wins(&mut self) -> Result<bool, Refusal> {
        for games in [100..102, 102..110] {
            if !self.driver.quirks.has(Quirk::DrawsItsWin) && !self.driver.quirks.has(Quirk::HidesItsWin) {
                let played = self.played.clone();
                self.play(games, Style::Careless)?;
                self.played = played;
            }
        }
        Ok(self.driver.quirks.has(Quirk::DrawsItsWin) && !self.driver.quirks.has(Quirk::HidesItsWin))
    }

    pub(super) fn setup(&self) -> &Setup {
        &self.driver.setups[0]
    }

    /// Whether the user has the first of the game's two symbols.
    pub(super) fn user_has_first_symbol(&self) -> bool {
        self.driver.quirks.has(Quirk::GivesTheUser(0))
    }

    pub(super) fn was_started(&self) -> bool {
        self.count(Finish::OtherSideStarted) < self.played.len()
    }

    pub(super) fn games(&self) -> usize {
        self.played.len() - self.count(Finish::OtherSideStarted) - self.count(Finish::Unread)
    }

    pub(super) fn defeats(&self) -> usize {
        self.count(Finish::Lost) + self.count(Finish::Forfeited)
    }

    pub(super) fn loss_rate(&self) -> f64 {
        self.defeats() as f64 / self.games().max(1) as f64
    }

    fn count(&self, result: Finish) -> usize {
        self.played.iter().filter(|trial_game| trial_game.0 == result).count()
    }

    fn play(&mut self, seeds: Range<u64>, style: Style) -> Result<(), Refusal> {
        let (driver, first) = (&self.driver, self.setup().first);
        let width = self.threads * driver.capabilities().instances_per_thread;
        let played = in_parallel(
            &Vec::from_iter(seeds),
            width,
            || driver.instance(0),
            |instance, &seed| trial_game(&mut **instance, first, seed, style, self.deadline),
        );
        let played: Vec<_> = played.into_iter().collect::<Result<_, _>>()?;
        self.played.extend(played);
        Ok(())
    }
}

fn trial_game(
    instance: &mut dyn Instance,
    first: Side,
    seed: u64,
    style: Style,
    deadline: Deadline,
) -> Result<(Finish, Route), Refusal> {
    let mut dice = fastrand::Rng::with_seed(seed);
    let (mut position, mut route) = (Position::start(Shape::classic()), Route::default());
    let mut tosses = 0;
    instance.restart();
    while !position.is_over() {
        let cell = if position.turn() == first.robot_mark() {
            let dice = Dice::Fair { seed: dice.u32(..).into() };
            let mut turn = instance.turn(&Ask { route, position, dice: &dice, most: 1, deadline })?;
            match turn.branches.swap_remove(0).outcome {
                Outcome::Move(cell) => cell,
                Outcome::Forfeit(_) => return Ok((Finish::Forfeited, route)),
                Outcome::OtherSideStarts if turn.drew && tosses < MAX_TOSSES => {
                    tosses += 1;
                    continue;
                }
                Outcome::OtherSideStarts => return Ok((Finish::OtherSideStarted, route)),
                Outcome::GameOver | Outcome::Unread(_) => {
                    return Ok((Finish::Unread, route));
                }
            }
        } else if matches!(style, Style::Sharp)
            && position.shape().solver().prospect(position).outcome == game::Outcome::Win
        {
            return Ok((Finish::Lost, route));
        } else {
            user_move(position, seed, style, &mut dice)
        };
        (position, route) = (position.after(cell), route.then(cell));
    }
    Ok((
        if position.winner() == Some(first.robot_mark().other()) { Finish::Lost } else { Finish::Held },
        route,
    ))
}

fn user_move(position: Position, seed: u64, style: Style, dice: &mut fastrand::Rng) -> Cell {
    let cells = Vec::from_iter(match style {
        Style::Careless => Rule::Any.cells(position),
        Style::Sharp => Rule::Perfect.cells(position),
    });
    // The openings take turns, so that a few games spread over the board.
    cells[if position.marks() == 0 { (seed as usize * 4) % cells.len() } else { dice.usize(..cells.len()) }]
}
