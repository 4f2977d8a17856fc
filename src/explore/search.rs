//! The course of an exploration, and what its evidence is worth.

use std::time::Duration;

use super::job::Job;
use super::record::Record;
use super::sample::sample;
use super::scheduler::Scheduler;
use super::survey::survey;
use super::table::{Gaps, table};
use super::witness::{Witness, witness};
use super::{Abort, Dice, Driver, Outcome, Randomness, Scope, Turn};
use crate::game::{Position, Route, Side};
use crate::refusal::Refusal;
use crate::robot::{Account, Answer, Evidence, MoveTable, Question};
use crate::text::{counted, printable};

/// Of a board that no game reaches.
const MAX_BRANCHES_ASKED: usize = 200;

/// Games that are not merged must wait for each rare move on their way, so such a sample has no natural end.
const TIME_TO_SAMPLE_SINGLY: Duration = Duration::from_secs(120);

const VARIES: &str = "it answers the same moves in different ways, with no random draw in sight";

const HASH_ORDER: &str =
    "the order of a set, a hash or an id may decide its moves, and those differ from one run to the next";

const TWIN_DIFFERS: &str =
    "its moves depend on an address, or on a variable or other memory that it reads before it has set it";

const TWIN_UNPLAYED: &str = "the time ran out before we had seen whether it reads memory that it has not set";

const MERGED: &str = "Games that meet on the same board were merged, so some that are counted were put together \
                      from separate games. The loss that is shown, if any, was played as it stands.";

/// Plays the games that `scope` ask for, and gives the bot's answers with their evidence.
pub(crate) fn explore(driver: &dyn Driver, scope: Scope) -> Result<MoveTable, Abort> {
    let mut merged = Exploration::run(driver, scope, true, None)?;
    if let Some(table) = merged.conclude()? {
        return Ok(table);
    }
    // It may remember more than its digests show. Without them, every loss is a game that was played.
    let doubt = merged.into_doubt();
    let usual_limit = Duration::from_secs(scope.deadline.elapsed().as_secs()) + TIME_TO_SAMPLE_SINGLY;
    let scope = Scope {
        deadline: if doubt.is_some() { scope.deadline.or(usual_limit) } else { scope.deadline },
        ..scope
    };
    Ok(Exploration::run(driver, scope, false, doubt)?.conclude()?.unwrap_or_default())
}

struct Exploration<'a> {
    scheduler: Scheduler<'a>,
    record: Record,
    /// Why the record may lack some of the bot's answers.
    doubt: Option<String>,
    /// The sides that were not played to the end, since they had lost.
    left_early: Vec<Side>,
}

impl<'a> Exploration<'a> {
    /// `doubt` is what an earlier exploration has already shown.
    fn run(
        driver: &'a dyn Driver,
        scope: Scope<'a>,
        merges: bool,
        doubt: Option<String>,
    ) -> Result<Self, Abort> {
        let scheduler = Scheduler::new(driver, scope, merges);
        let mut exploration = Self { scheduler, record: Record::default(), doubt, left_early: Vec::new() };
        match exploration.scheduler.capabilities.randomness.clone() {
            Randomness::Seen => exploration.survey()?,
            Randomness::Vouched => exploration.sample()?,
            Randomness::Unseen(reason) => {
                exploration.sample()?;
                exploration.doubt = Some(reason);
            }
        }
        Ok(exploration)
    }

    fn into_doubt(self) -> Option<String> {
        self.doubt
    }

    /// Surveys each edition, and falls back on sampling where there is a doubt.
    fn survey(&mut self) -> Result<(), Abort> {
        self.record = survey(&mut self.scheduler)?;
        self.doubt = self.doubt.take().or_else(|| doubt_in(&self.record));
        self.scheduler.renew(0);
        if self.doubt.is_none() {
            self.survey_other_editions()?;
        }
        if self.doubt.is_none() && self.scheduler.capabilities.has_twin {
            self.doubt = self.survey_twin()?;
            self.scheduler.renew(0);
            return Ok(());
        }
        if self.doubt.is_none() {
            // That a few editions agree says nothing of the rest.
            self.doubt = (self.scheduler.capabilities.editions > 1).then(|| HASH_ORDER.to_owned());
            self.scheduler.renew(0);
            return Ok(());
        }
        let surveyed = std::mem::take(&mut self.record);
        self.sample()?;
        // A rare loss that the survey came upon must not get lost, nor all its games if the time is up.
        if surveyed.gravity() > self.record.gravity() || self.record.spots.is_empty() {
            self.record = surveyed;
            self.scheduler.renew(0);
        }
        Ok(())
    }

    /// Editions that differ are still surveyed until each side fails, since a sample asks few of them about each board.
    fn survey_other_editions(&mut self) -> Result<(), Abort> {
        for edition in 1..self.scheduler.capabilities.editions {
            let is_settled = |&first: &Side| {
                self.record.has_timed_out(first) || self.doubt.is_some() && self.record.has_lost(first)
            };
            if self.scheduler.scope.firsts.iter().all(is_settled) || self.scheduler.scope.is_out_of_time() {
                break;
            }
            self.scheduler.renew(edition);
            let other = survey(&mut self.scheduler)?;
            let own_doubt = doubt_in(&other);
            let is_comparable = own_doubt.is_none() && !self.scheduler.scope.is_out_of_time();
            if is_comparable && !agrees(&self.record, &other, &self.scheduler.scope) {
                self.doubt = Some(VARIES.to_owned());
            }
            if other.gravity() > self.record.gravity() {
                self.record = other;
            }
            if own_doubt.is_some() {
                self.doubt = own_doubt;
                break;
            }
        }
        Ok(())
    }

    /// The doubt that the twin casts on the sides that have not lost.
    fn survey_twin(&mut self) -> Result<Option<String>, Abort> {
        let scope = self.scheduler.scope;
        let is_open = |first: &&Side| !self.record.has_lost(**first) && !self.record.has_timed_out(**first);
        for first in Vec::from_iter(scope.firsts.iter().filter(is_open)) {
            let side = Scope { firsts: std::slice::from_ref(first), ..scope };
            self.scheduler.scope = side;
            self.scheduler.renew(1);
            // Only its moves are compared.
            self.scheduler.capabilities.sees_endings = false;
            let twin = survey(&mut self.scheduler);
            self.scheduler.scope = scope;
            let twin = twin?;
            if scope.is_out_of_time() {
                return Ok(Some(TWIN_UNPLAYED.to_owned()));
            }
            if doubt_in(&twin).is_some() || !agrees(&self.record, &twin, &side) {
                return Ok(Some(TWIN_DIFFERS.to_owned()));
            }
        }
        Ok(None)
    }

    fn sample(&mut self) -> Result<(), Abort> {
        let editions = self.scheduler.capabilities.editions;
        (self.record, self.left_early) = sample(&mut self.scheduler, editions)?;
        self.doubt = self.doubt.take().or_else(|| doubt_in(&self.record));
        Ok(())
    }

    /// `None` if a loss turns out to have been made up by merging.
    fn conclude(&mut self) -> Result<Option<MoveTable>, Abort> {
        let (scope, mut defeats) = (self.scheduler.scope, [None; 2]);
        for &first in scope.firsts.iter().filter(|_| scope.focus.is_none()) {
            defeats[first as usize] = match self.witness(first)? {
                Witness::None => None,
                Witness::Seen(route) => Some(route),
                Witness::Refuted => return Ok(None),
            };
        }
        let record = &self.record;
        let borrows = Side::BOTH.map(|first| {
            self.doubt.is_some()
                || defeats[first as usize].is_some()
                || record.defeats[first as usize].is_some()
        });
        let (mut table, gaps) = table(record, &scope, borrows);
        for &first in scope.firsts {
            let seen_defeat = defeats[first as usize];
            table.accounts[first as usize] =
                Account { seen_defeat, ..self.account(first, &gaps[first as usize]) };
        }
        for first in Side::BOTH.into_iter().filter(|first| !scope.firsts.contains(first)) {
            table.accounts[first as usize].is_absent = true;
        }
        table.thinking =
            record.pools.iter().filter_map(|(&position, pool)| Some((position, pool.thinking?))).collect();
        if let Some(position) = scope.focus {
            self.ask_if_unreached(position, &mut table)?;
        }
        Ok(Some(table))
    }

    /// A defeat that was known before stands in for one that was not found, or not in time.
    fn witness(&mut self, first: Side) -> Result<Witness, Abort> {
        let scope = self.scheduler.scope;
        let known = scope.known_defeats.iter().find(|defeat| defeat.first == first);
        match (witness(&mut self.scheduler, &self.record, first), known) {
            (Ok(Witness::None) | Err(Refusal::OutOfTime { .. }), Some(known)) => {
                known.enter(&mut self.record, scope.shape);
                Ok(Witness::Seen(known.route))
            }
            (witness, _) => Ok(witness?),
        }
    }

    fn account(&self, first: Side, gaps: &Gaps) -> Account {
        let unplayed = gaps.unplayed.len() as u64;
        let shortfall = (unplayed > 0)
            .then(|| format!("{} {}", counted(unplayed, "position"), self.why_unplayed(first, gaps)));
        let hurry = gaps.has_merged.then(|| "once it had lost, not every path was played".to_owned());
        let scope = self.scheduler.scope;
        let lacked_time = unplayed > 0 && (self.left_early.contains(&first) || scope.is_out_of_time())
            || gaps.has_merged && self.doubt.is_none();
        let advice = lacked_time.then(|| match scope.deadline.limit() {
            Some(limit) => format!("To play on, pass --time-limit {}.", 2.0 * limit.as_secs_f64()),
            None => "To play on, pass a long --time-limit.".to_owned(),
        });
        let evidence = match (self.doubt.as_deref().map(printable), shortfall) {
            (Some(doubt), Some(shortfall)) => Evidence::Sampled(format!("{doubt}; and {shortfall}")),
            (Some(reason), None) | (None, Some(reason)) => Evidence::Sampled(reason),
            (None, None) => {
                hurry.map_or(Evidence::Assumed(self.scheduler.capabilities.assumption), Evidence::Sampled)
            }
        };
        let remarks = Vec::from_iter(gaps.has_merged.then(|| MERGED.to_owned()));
        Account {
            evidence,
            remarks,
            advice: Vec::from_iter(advice),
            unplayed,
            has_guesses: gaps.has_guesses(),
            has_moved: self.record.has_moved,
            has_time_outs: self.record.has_timed_out(first),
            ..Account::default()
        }
    }

    fn why_unplayed(&self, first: Side, gaps: &Gaps) -> String {
        let limit = self.scheduler.scope.deadline.limit().unwrap_or_default().as_secs_f64();
        match &gaps.unread {
            Some(reason) => format!("could not be read ({})", printable(reason)),
            None if self.record.has_given_up(first) => {
                "went unplayed, since time-outs keep coming".to_owned()
            }
            None if self.left_early.contains(&first) => {
                "went unplayed, since it had lost and the rest would take long".to_owned()
            }
            None if self.scheduler.scope.is_out_of_time() => {
                format!("went unplayed in the time limit of {limit} s")
            }
            None => "went unplayed, since the bot seldom goes there".to_owned(),
        }
    }

    /// Hands a fresh bot the board that it never plays its way to, if it takes one.
    fn ask_if_unreached(&mut self, position: Position, table: &mut MoveTable) -> Result<(), Abort> {
        let job = Job::opening(position, Route::to(position), Dice::FIRST_BRANCH);
        let is_its_turn = !position.is_over() && self.scheduler.scope.firsts.contains(&job.spot().first());
        if !is_its_turn || self.record.knows(position) || !self.scheduler.capabilities.takes_any_board {
            return Ok(());
        }
        let (mut player, mut turn) =
            (self.scheduler.newcomer(0), Turn { next: Some(Dice::FIRST_BRANCH), ..Turn::default() });
        while let Some(dice) =
            turn.next.clone().filter(|_| turn.chance.is_none() && turn.branches.len() < MAX_BRANCHES_ASKED)
        {
            let more =
                player.attempt(&job.with(dice, u32::MAX), self.scheduler.scope.deadline.with_grace())?.turn;
            turn = Turn { branches: [turn.branches, more.branches].concat(), ..more };
        }
        let weights = turn.branches.iter().filter_map(|branch| Some((branch.outcome.cell()?, branch.weight)));
        let forfeit = turn.branches.iter().find_map(|branch| match &branch.outcome {
            Outcome::Forfeit(fault) => Some((fault.clone(), branch.weight)),
            _ => None,
        });
        table.answers.insert(Question::from(position), Answer::weighed(weights, forfeit));
        let doubt =
            turn.chance.or_else(|| turn.next.map(|_| "not all of its branches were followed".to_owned()));
        if let Some(reason) = doubt {
            table.accounts[Side::first_when_robot_is(position.turn()) as usize].evidence =
                Evidence::Sampled(printable(&reason));
        }
        Ok(())
    }
}

fn agrees(own: &Record, other: &Record, scope: &Scope) -> bool {
    let [own, other] = [own, other].map(|record| table(record, scope, [true; 2]).0);
    let moves = |answer: &Answer| answer.moves();
    own.answers.iter().all(|(question, answer)| other.answers.get(question).map(moves) == Some(moves(answer)))
}

fn doubt_in(record: &Record) -> Option<String> {
    record.chance.clone().or_else(|| record.varies.then(|| VARIES.to_owned()))
}
