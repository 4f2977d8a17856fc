//! Sampling a bot in rounds.
//!
//! A round is planned from the record as it stands, and its games go by that plan and by their
//! own seeds alone. So a bot whose dice are in our hands gives the same record on any number of threads.

use std::time::{Duration, Instant};

use rustc_hash::{FxHashMap, FxHashSet};

use super::job::{BotMove, Job, Spot};
use super::plan::{self, Need, Want};
use super::record::Record;
use super::scheduler::{Method, Scheduler, replies};
use super::{Abort, Dice, Randomness, Scope, Turn, seed_of};
use crate::game::{Cell, Outcome, Position, Side};

/// The games in a round, for a bot that starts each from the beginning, and for one that rewinds.
const ROUND: usize = 64;
const ROUND_WITH_REWINDS: usize = 2048;

/// Once the bot has lost on every side, the odds get this share of the spare time.
const SHARE_FOR_ODDS: f64 = 0.7;

/// A round for the odds takes the boards that are at most this many times as well sampled as the thinnest.
const THINNESS_SPAN: f64 = 4.0;

/// The share of a time limit that we chose ourselves which goes to a side that has its loss.
const SHARE_AFTER_A_LOSS: f64 = 0.4;

/// How long to watch the pace before concluding that a check cannot finish.
const TIME_TO_JUDGE: Duration = Duration::from_secs(10);

/// The record, and the sides that were left early because they had their loss and could not have been finished.
pub(super) fn sample(scheduler: &mut Scheduler, editions: u32) -> Result<(Record, Vec<Side>), Abort> {
    let (scope, mut record) = (scheduler.scope, Record::with_quotas(plan::quotas(scheduler)));
    let (mut spent, mut left_early) = (Spent::new(), Vec::new());
    scope.progress.begin("Sampling its games", 0);
    for round in 0.. {
        // Planning counts as part of its round, or a spare round would earn more spare time than it takes.
        let since = Instant::now();
        scheduler.renew(round % editions);
        let mut wants = plan::wants(scheduler, &record);
        if !record.has_moved && round > 1 {
            // It fails at once, and asking more often would only delay the news.
            wants.retain(|want| want.need == Need::Unplayed);
        }
        if !spent.has_effort_to_spare(scheduler) {
            wants.retain(|want| !want.need.can_wait());
        }
        if let Some(time_left) = time_left_after_a_loss(&scope) {
            hurry_lost_sides(&mut wants, &mut left_early, &record, &spent, time_left);
        }
        if wants.is_empty()
            && (round < editions || scope.deadline.elapsed() < scheduler.capabilities.effort.least_time)
        {
            wants = openings_again(&scope, round);
            wants.retain(|want| !left_early.contains(&want.first()) && !record.has_timed_out(want.first()));
        }
        if wants.is_empty() || scope.is_out_of_time() {
            break;
        }
        let is_spare = wants.iter().all(|want| want.need.can_wait());
        let has_odds_to_narrow = wants.iter().any(|want| want.need == Need::Odds);
        let is_for_odds = is_spare && has_odds_to_narrow && spent.owes_the_odds(scheduler, &record);
        if is_for_odds {
            keep_thinnest(&mut wants);
        }
        let jobs = choose(scheduler, &wants);
        let games = jobs.len();
        let method = Round::new(
            scheduler,
            &record,
            &wants,
            spent.spare_time_left(scheduler).filter(|_| is_spare).map(|left| since + left),
        );
        scheduler.work(&mut record, jobs, &method)?;
        spent.add(games, since.elapsed(), is_spare);
        if is_for_odds {
            spent.odds_time += since.elapsed();
        }
    }
    Ok((record, left_early))
}

/// Drops what the sides that have lost have no time for. A side that has not lost keeps all its wants.
fn hurry_lost_sides(
    wants: &mut Vec<Want>,
    left_early: &mut Vec<Side>,
    record: &Record,
    spent: &Spent,
    time_left: Duration,
) {
    for first in Side::BOTH.into_iter().filter(|&first| record.has_lost(first)) {
        let unplayed =
            wants.iter().filter(|want| want.first() == first && want.need == Need::Unplayed).count();
        if !left_early.contains(&first) && spent.cannot_finish_in(time_left, unplayed) {
            left_early.push(first);
        }
        let has_time_for =
            |need: Need| !(left_early.contains(&first) || need.can_wait() && time_left.is_zero());
        wants.retain(|want| want.first() != first || has_time_for(want.need));
    }
}

fn time_left_after_a_loss(scope: &Scope) -> Option<Duration> {
    let limit = scope.deadline.limit().filter(|_| !scope.uses_all_the_time)?;
    Some(limit.mul_f64(SHARE_AFTER_A_LOSS).saturating_sub(scope.deadline.elapsed()))
}

fn openings_again(scope: &Scope, round: u32) -> Vec<Want> {
    let want = |job: Job| {
        let seed = seed_of((job.spot(), round));
        Want::new(Need::Early, job.with(Dice::Fair { seed }, 1).measured(true))
    };
    Job::openings(scope).map(want).collect()
}

/// Keeps only the wants that narrow the odds most.
fn keep_thinnest(wants: &mut Vec<Want>) {
    let thinnest = wants.iter().map(|want| want.thinness).fold(0.0, f64::max);
    wants.retain(|want| want.thinness * THINNESS_SPAN >= thinnest);
}

/// The jobs of one round: the most pressing kind of need, with the two least pressing kinds sharing alike.
fn choose(scheduler: &Scheduler, wants: &[Want]) -> Vec<Job> {
    let size = if scheduler.capabilities.rewinds { ROUND_WITH_REWINDS } else { ROUND };
    let batch = scheduler.capabilities.effort.batch;
    let jobs_for = |need: Need| {
        wants.iter().filter(move |want| want.need == need).flat_map(move |want| split(&want.job, batch))
    };
    let pressing = Need::ALL.into_iter().find(|&need| jobs_for(need).next().is_some());
    let mut jobs: Vec<Job> = match pressing {
        Some(Need::Path) => {
            jobs_for(Need::Path).take(size / 2).chain(jobs_for(Need::Odds).take(size / 2)).collect()
        }
        Some(Need::Punish) => jobs_for(Need::Punish)
            .take(scheduler.scope.firsts.len())
            .chain(jobs_for(Need::Unplayed))
            .take(size)
            .collect(),
        Some(Need::Unplayed) if !scheduler.capabilities.rewinds => with_retries(wants).take(size).collect(),
        need => need.into_iter().flat_map(jobs_for).take(size).collect(),
    };
    if scheduler.capabilities.rewinds {
        jobs.sort_by_cached_key(|job| Vec::from_iter(job.last().route.cells()));
    }
    jobs
}

/// A game for each unplayed spot, and then more for those that games seldom reach, lest each try take a round.
fn with_retries(wants: &[Want]) -> impl Iterator<Item = Job> {
    /// Of the tries that a spot is expected to need. More would often come after one has arrived.
    const SHARE_IN_A_ROUND: f64 = 0.2;
    let unplayed = wants.iter().filter(|want| want.need == Need::Unplayed);
    let pass =
        move |done: usize| unplayed.clone().filter(move |want| SHARE_IN_A_ROUND * want.tries > done as f64);
    (0..ROUND).flat_map(pass).map(|want| want.job.clone())
}

/// The same answers, in jobs of at most `batch`, and few enough to leave room for others.
fn split(job: &Job, batch: u32) -> impl Iterator<Item = Job> {
    const MAX_JOBS: usize = 8;
    let starts = (0..job.most).step_by(batch as usize).take(MAX_JOBS);
    starts
        .filter_map(move |done| Some(job.with(job.last().dice.rolled_on(done)?, batch.min(job.most - done))))
}

/// The effort so far. Spare effort is that of rounds in which nothing was pressing.
struct Spent {
    since: Instant,
    games: usize,
    spare_games: usize,
    spare_time: Duration,
    /// The part of `spare_time` that went on the odds alone.
    odds_time: Duration,
}

impl Spent {
    fn new() -> Self {
        let (spare_time, odds_time) = (Duration::ZERO, Duration::ZERO);
        Self { since: Instant::now(), games: 0, spare_games: 0, spare_time, odds_time }
    }

    /// Until a side has lost, its share goes on looking for rare moves. So does all of an effort that is not timed.
    fn owes_the_odds(&self, scheduler: &Scheduler, record: &Record) -> bool {
        let share = SHARE_FOR_ODDS * record.sides_lost() as f64 / scheduler.scope.firsts.len() as f64;
        scheduler.capabilities.effort.spare_time.is_some_and(|time| self.odds_time < time.mul_f64(share))
    }

    fn add(&mut self, games: usize, time: Duration, is_spare: bool) {
        self.games += games;
        if is_spare {
            self.spare_games += games;
            self.spare_time += time;
        }
    }

    fn has_effort_to_spare(&self, scheduler: &Scheduler) -> bool {
        self.spare_games < scheduler.capabilities.effort.spare_games
            && self.spare_time_left(scheduler).is_none_or(|left| !left.is_zero())
    }

    /// A bot whose games are slow gets more, so that it gets some games.
    fn spare_time_left(&self, scheduler: &Scheduler) -> Option<Duration> {
        let pressing = self.since.elapsed().saturating_sub(self.spare_time);
        scheduler
            .capabilities
            .effort
            .spare_time
            .map(|time| (time + pressing / 4).saturating_sub(self.spare_time))
    }

    /// Whether the games that are still unplayed would take longer, at the pace so far.
    fn cannot_finish_in(&self, time: Duration, unplayed: usize) -> bool {
        let elapsed = self.since.elapsed();
        let still_to_go = elapsed.mul_f64(unplayed as f64 / self.games.max(1) as f64);
        elapsed > TIME_TO_JUDGE && still_to_go > time
    }
}

/// How the games of one round go on, once each has reached what it was sent to.
struct Round<'a> {
    scope: Scope<'a>,
    merges: bool,
    rewinds: bool,
    sees_endings: bool,
    counts_replays: bool,
    stop_at: Option<Instant>,
    demand: FxHashMap<Spot, f64>,
    played: FxHashSet<Spot>,
    boards: FxHashSet<Position>,
}

impl<'a> Round<'a> {
    fn new(scheduler: &Scheduler<'a>, record: &Record, wants: &[Want], stop_at: Option<Instant>) -> Self {
        let played: FxHashSet<Spot> =
            record.spots.iter().filter(|(_, seen)| seen.is_played).map(|(&spot, _)| spot).collect();
        Self {
            scope: scheduler.scope,
            merges: scheduler.merges,
            rewinds: scheduler.capabilities.rewinds,
            sees_endings: scheduler.capabilities.sees_endings,
            counts_replays: scheduler.capabilities.randomness != Randomness::Seen,
            stop_at,
            demand: plan::demand(wants),
            boards: played.iter().map(|spot| spot.position).collect(),
            played,
        }
    }

    /// A bot that rewinds and remembers nothing of this turn can be sent to any later one at no cost.
    fn is_worth_going_on(&self, spot: Spot, reply: &BotMove) -> bool {
        let is_cheap_to_resume = self.rewinds && reply.state == spot.state;
        !(is_cheap_to_resume && self.played.contains(&spot))
    }

    /// Games that hidden dice turn aside at one spot all arrive with the same job, and must not all go on alike.
    fn seed_after(&self, record: &Record, job: &Job) -> u64 {
        let may_be_astray = self.counts_replays || record.varies;
        let arrivals = if may_be_astray { record.spots[&job.spot()].answers } else { 0 };
        seed_of((job.spot(), &job.last().dice, arrivals))
    }

    /// The user's next move: the way to the win in a game that the bot has thrown, or else towards what is wanted.
    fn user_move(&self, spot: Spot, reply: &BotMove, dice: &mut fastrand::Rng) -> Option<Cell> {
        let (position, solver) = (spot.position.after(reply.cell), self.scope.shape.solver());
        let appeal = |cell: Cell| {
            let next = reply.spot_after(spot, cell);
            let is_won = solver.prospect_of(position, cell).outcome == Outcome::Win;
            match self.demand.get(&next) {
                _ if next.position.is_over() && !self.sees_endings => 0.0,
                _ if self.played.contains(&next) => self.demand.get(&next).copied().unwrap_or(0.0),
                _ if is_won => 1e6,
                Some(&demand) => demand,
                None if self.boards.contains(&next.position) => 1e-3,
                None => 1.0,
            }
        };
        // The earliest of exponential clocks is a draw in proportion to their rates.
        let clocks = self
            .scope
            .user_moves(position)
            .iter()
            .map(|cell| (cell, -(1.0 - dice.f64()).ln() / appeal(cell)));
        clocks.filter(|(_, time)| time.is_finite()).min_by(|a, b| a.1.total_cmp(&b.1)).map(|(cell, _)| cell)
    }
}

impl Method for Round<'_> {
    fn wants(&self, _: &Record, job: &Job) -> bool {
        let is_thrown = || self.scope.shape.solver().prospect(job.spot().position).outcome == Outcome::Loss;
        self.stop_at.is_none_or(|end| Instant::now() < end)
            || (!self.played.contains(&job.spot()) && is_thrown())
    }

    fn follow_ups(&self, record: &mut Record, job: &Job, turn: &Turn) -> Vec<Job> {
        let left = job.most.saturating_sub(turn.answers);
        let rest = turn.next.clone().filter(|_| left > 0).map(|dice| job.with(dice, left));
        let ends_with_a_move = turn.branches.last().is_some_and(|branch| branch.outcome.cell().is_some());
        let latest = replies(job, turn, self.merges).pop().filter(|_| ends_with_a_move);
        let onward = latest.filter(|reply| self.is_worth_going_on(job.spot(), reply)).and_then(|reply| {
            let seed = self.seed_after(record, job);
            let cell = self.user_move(job.spot(), &reply, &mut fastrand::Rng::with_seed(seed))?;
            let next = job.then(&reply, cell, Dice::Fair { seed });
            let is_new = !self.played.contains(&next.spot());
            Some(next.measured(is_new))
        });
        rest.into_iter().chain(onward).collect()
    }

    fn counts_replays(&self) -> bool {
        self.counts_replays
    }
}

#[cfg(test)]
mod tests {
    use super::super::record::Defeat;
    use super::*;
    use crate::game::{Route, Shape};
    use crate::progress::Unwatched;

    #[test]
    fn a_loss_on_one_side_takes_nothing_from_the_other() {
        let scope = Scope::new(Shape::classic(), &Side::BOTH, &Unwatched);
        let spent = Spent { since: Instant::now() - 2 * TIME_TO_JUDGE, games: 1, ..Spent::new() };
        for lost in Side::BOTH {
            let mut record = Record::default();
            let job = Job::openings_of(&scope, lost).next().unwrap();
            record.note_defeat(Defeat { route: Route::default(), job });
            let wants_of = |first| {
                let jobs = Job::openings_of(&scope, first);
                Vec::from_iter(jobs.flat_map(|job| Need::ALL.map(|need| Want::new(need, job.clone()))))
            };
            let (mut wants, mut left_early) =
                (Vec::from_iter(Side::BOTH.into_iter().flat_map(wants_of)), Vec::new());

            hurry_lost_sides(&mut wants, &mut left_early, &record, &spent, Duration::ZERO);
            assert_eq!(left_early, [lost]);
            assert_eq!(
                Vec::from_iter(wants.iter().map(Want::first)),
                vec![lost.other(); wants_of(lost.other()).len()]
            );
        }
    }
}
