//! A few quick games: enough to tell whether a game is read aright, and how strong its bot is.

use std::ops::{Add, Range};
use std::sync::Arc;

use super::game::GameDriver;
use super::quirks::Quirk;
use super::{App, Setup, in_parallel};
use crate::driver::check::Check;
use crate::explore::{Ask, Dice, Driver, Instance, KnownDefeat, Outcome};
use crate::game::{Cell, Position, Route, Shape, Side};
use crate::refusal::Refusal;
use crate::robot::{Cause, Fault, Rule};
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

#[derive(Clone, PartialEq, Eq)]
enum Finish {
    /// Played to the end, and not lost.
    Held,
    Lost,
    Forfeited(Fault),
    Unread,
    OtherSideStarted,
}

impl Finish {
    /// A slow move is no defeat.
    fn is_defeat(&self) -> bool {
        *self == Self::Lost || matches!(self, Self::Forfeited(fault) if !fault.is_time_out())
    }
}

/// How some trial games went.
#[derive(Clone, Copy, Default)]
pub(super) struct Record {
    /// Those that were read to their end.
    pub(super) games: usize,
    pub(super) defeats: usize,
    /// For each of the game's two symbols, whether the user has had it.
    pub(super) marks: [bool; 2],
}

impl Record {
    pub(super) fn loss_rate(self) -> f64 {
        self.defeats as f64 / self.games.max(1) as f64
    }
}

impl Add for Record {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self {
            games: self.games + other.games,
            defeats: self.defeats + other.defeats,
            marks: [0, 1].map(|symbol| self.marks[symbol] || other.marks[symbol]),
        }
    }
}

/// The games that one setup has had.
pub(crate) struct Trial {
    driver: GameDriver,
    played: Vec<(Finish, Route)>,
    has_sparred: bool,
    deadline: Deadline,
    threads: usize,
}

impl Trial {
    pub(crate) fn new(app: Arc<dyn App>, setup: Setup, check: Check) -> Self {
        let driver = GameDriver::new(app, vec![setup], check.settings.timeout);
        let (deadline, threads) = (check.deadline, check.settings.threads());
        Self { driver, played: Vec::new(), has_sparred: false, deadline, threads }
    }

    /// Its setup, if the bot plays whole games that can be read. `games` are played at first, and more if those leave a doubt.
    pub(crate) fn confirmed(mut self, games: u64) -> Result<Option<Setup>, Refusal> {
        const MAX_GAMES: u64 = 10;
        let is_finished = |finish: &Finish| matches!(finish, Finish::Held | Finish::Lost);
        self.play(0..games, Style::Careless)?;
        let is_clean = self.count(is_finished) == self.played.len();
        let has_a_hope =
            self.played.iter().any(|(finish, route)| route.len() > 2 || *finish == Finish::OtherSideStarted);
        if !is_clean && (has_a_hope || games == 1) {
            self.play(games..MAX_GAMES, Style::Careless)?;
        }
        let finished = self.count(is_finished);
        let holds_up = finished > 2 * self.count(|finish| *finish == Finish::Unread)
            && 3 * finished > self.count(|finish| matches!(finish, Finish::Forfeited(_)));
        Ok((holds_up || self.plays_on_taken_cells()?).then(|| self.setup().clone()))
    }

    /// Whether the bot is seen, again and again, to answer as it should and then to put a mark where it may not.
    /// Few of its games come to an end, but only a board that is read aright can show that.
    fn plays_on_taken_cells(&mut self) -> Result<bool, Refusal> {
        const GAMES: u64 = 30;
        const SIGHTINGS: usize = 2;
        let late_faults = |trial: &Self| {
            Vec::from_iter(trial.played.iter().filter_map(|(finish, route)| match finish {
                Finish::Forfeited(fault) if route.len() > 2 => Some(fault.cause),
                _ => None,
            }))
        };
        let is_seen = |trial: &Self| {
            late_faults(trial).iter().filter(|&&it| it == Cause::IllegalCell).count() >= SIGHTINGS
        };
        if !is_seen(self)
            && late_faults(self).iter().any(|it| matches!(it, Cause::IllegalCell | Cause::NoMove))
        {
            self.play(self.played.len() as u64..GAMES, Style::Careless)?;
        }
        Ok(is_seen(self))
    }

    /// Its setup, if most of its games end in a crash.
    pub(crate) fn crashing(mut self) -> Result<Option<Setup>, Refusal> {
        self.play(0..3, Style::Careless)?;
        let crashes =
            self.count(|finish| matches!(finish, Finish::Forfeited(fault) if fault.cause == Cause::Crash));
        Ok((2 * crashes > self.played.len()).then(|| self.setup().clone()))
    }

    /// Plays on against a sharp user, up to `games` in all or until the `deadline`.
    pub(super) fn spar(&mut self, games: u64, deadline: Deadline) -> Result<(), Refusal> {
        (self.has_sparred, self.deadline) = (true, deadline);
        in_time(self.play(self.played.len() as u64..games, Style::Sharp))
    }

    /// Whether the bot is seen to draw a winning move before the `deadline`, and never to hide one.
    pub(super) fn draws_its_wins(&mut self, deadline: Deadline) -> Result<bool, Refusal> {
        self.deadline = deadline;
        for games in [100..102, 102..110] {
            if !self.driver.quirks.has(Quirk::DrawsItsWin) && !self.driver.quirks.has(Quirk::HidesItsWin) {
                in_time(self.play(games, Style::Careless))?;
            }
        }
        Ok(self.driver.quirks.has(Quirk::DrawsItsWin) && !self.driver.quirks.has(Quirk::HidesItsWin))
    }

    pub(super) fn setup(&self) -> &Setup {
        &self.driver.setups[0]
    }

    pub(super) fn has_sparred(&self) -> bool {
        self.has_sparred
    }

    /// Whether it has had games, and none could be read.
    pub(super) fn is_unreadable(&self) -> bool {
        self.record().games == 0 && self.count(|finish| *finish == Finish::Unread) > 0
    }

    /// Unless the other side has started every game.
    pub(super) fn may_start(&self) -> bool {
        self.played.is_empty() || self.count(|finish| *finish != Finish::OtherSideStarted) > 0
    }

    pub(super) fn record(&self) -> Record {
        let defeats = self.count(Finish::is_defeat);
        Record {
            games: defeats + self.count(|finish| *finish == Finish::Held),
            defeats,
            marks: [0, 1].map(|symbol| self.driver.quirks.has(Quirk::GivesTheUser(symbol))),
        }
    }

    /// Whether the two have played the same games, move for move and with the same marks.
    pub(super) fn plays_like(&self, other: &Self) -> bool {
        self.setup().first == other.setup().first
            && self.record().marks == other.record().marks
            && self.record().games.min(other.record().games) > 0
            && self.played.iter().zip(&other.played).all(|(own, other)| own == other)
    }

    fn count(&self, is_counted: impl Fn(&Finish) -> bool) -> usize {
        self.played.iter().filter(|(finish, _)| is_counted(finish)).count()
    }

    /// The games that were finished count, even if others were cut off.
    fn play(&mut self, seeds: Range<u64>, style: Style) -> Result<(), Refusal> {
        let (driver, first) = (&self.driver, self.setup().first);
        let width = driver.capabilities().instances(self.threads);
        let played = in_parallel(
            &Vec::from_iter(seeds),
            width,
            || driver.instance(0),
            |instance, &seed| trial_game(&mut **instance, first, seed, style, self.deadline),
        );
        for (finish, route) in played.iter().flatten() {
            self.note_defeat(finish, *route);
            self.played.push((finish.clone(), *route));
        }
        played.into_iter().try_for_each(|game| game.map(drop))
    }

    fn note_defeat(&mut self, finish: &Finish, route: Route) {
        let forfeit = match finish {
            _ if !finish.is_defeat() => return,
            Finish::Forfeited(fault) => Some(fault.clone()),
            _ => None,
        };
        let setup = &mut self.driver.setups[0];
        let defeats =
            setup.defeat.take().into_iter().chain([KnownDefeat { first: setup.first, route, forfeit }]);
        setup.defeat = defeats.min_by_key(|defeat| (defeat.forfeit.is_some(), defeat.route));
    }
}

/// For work that we can do without, if the time runs out.
pub(super) fn in_time<T: Default>(result: Result<T, Refusal>) -> Result<T, Refusal> {
    match result {
        Err(Refusal::OutOfTime { .. }) => Ok(T::default()),
        result => result,
    }
}

fn trial_game(
    instance: &mut dyn Instance,
    first: Side,
    seed: u64,
    style: Style,
    deadline: Deadline,
) -> Result<(Finish, Route), Refusal> {
    deadline.check()?;
    let mut dice = fastrand::Rng::with_seed(seed);
    let mut users_dice = dice.fork();
    let (mut position, mut route) = (Position::start(Shape::classic()), Route::default());
    let mut tosses = 0;
    instance.restart();
    while !position.is_over() {
        let cell = if position.turn() == first.robot_mark() {
            let dice = Dice::Fair { seed: dice.u32(..).into() };
            let mut turn = instance.turn(&Ask { route, position, dice: &dice, most: 1, deadline })?;
            match turn.branches.swap_remove(0).outcome {
                Outcome::Move(cell) => cell,
                Outcome::Forfeit(fault) => return Ok((Finish::Forfeited(fault), route)),
                Outcome::OtherSideStarts if turn.drew && tosses < MAX_TOSSES => {
                    tosses += 1;
                    continue;
                }
                Outcome::OtherSideStarts => return Ok((Finish::OtherSideStarted, route)),
                Outcome::GameOver | Outcome::Unread(_) => {
                    return Ok((Finish::Unread, route));
                }
            }
        } else {
            user_move(position, seed, style, &mut users_dice)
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
