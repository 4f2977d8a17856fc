//! Where a sample is thinnest.
//!
//! Draws are of two kinds. Those that look for moves go where something was seen, and so are no fair
//! measure of it. Those for the odds are planned with no look at what their own board has shown. A game
//! passes each board once, so the odds that are built on their shares have no bias.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::job::{Job, Spot};
use super::record::{Pool, Record, Seen};
use super::scheduler::Scheduler;
use super::{Dice, Randomness, Scope, seed_of};
use crate::game::{self, Position, Side};

/// Answers to want at the bot's first and second turns, on which all later games hang.
const EARLY_SAMPLES: [u32; 2] = [24, 4];

/// Answers to want for each different one so far. A further, equally likely one is then seldom missed.
const SAMPLES_PER_OPTION: u32 = 6;

/// Answers to want where the bot has thrown a game, to tell a rare slip from a habit.
const SAMPLES_OF_A_BLUNDER: u32 = 8;

/// Answers to want on each of the paths to a board that disagree, to tell memory from chance.
const SAMPLES_PER_PATH: u32 = 3;

/// A spot is given up after this many times the misses that its odds lead one to expect.
const MISSES_ALLOWED: f64 = 10.0;
const MAX_MISSES: f64 = 400.0;

/// The odds are sampled as closely as this many whole games would: to half a point, 19 times in 20.
const GAMES_FOR_ODDS: f64 = 40_000.0;

/// A draw that takes a game of its own costs some hundred times one that can be repeated on the spot.
/// The odds narrow fastest when the draws are shared out by the root of that.
const WORTH_OF_A_CHEAP_DRAW: f64 = 10.0;

/// Why a spot is to be played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Need {
    /// The bot has thrown the game here, and has not yet been seen to lose.
    Punish,
    /// Nothing else can stand in for it.
    Unplayed,
    /// It comes so early that a missed answer would hide many games.
    Early,
    /// It may have answers that were not seen.
    Options,
    /// Its board is known, but not by this path.
    Path,
    /// The odds hang on it.
    Odds,
}

impl Need {
    /// The most pressing first.
    pub(super) const ALL: [Self; 6] =
        [Self::Punish, Self::Unplayed, Self::Early, Self::Options, Self::Path, Self::Odds];

    /// Whether it is met only while there is effort to spare.
    pub(super) fn can_wait(self) -> bool {
        matches!(self, Self::Options | Self::Path | Self::Odds)
    }
}

/// What a draw is for.
#[derive(Clone, Copy, PartialEq)]
enum Draw {
    /// The odds.
    Measure,
    /// Finding moves, with fair dice or with dice that lean.
    Search,
    Lean,
}

pub(super) struct Want {
    pub(super) need: Need,
    /// Its last step has the dice of the first answer, and `most` is how many are wanted.
    pub(super) job: Job,
    /// For the odds: how much of them hangs on each draw that the board has so far, for what a draw costs.
    pub(super) thinness: f64,
    /// How many games must be sent there for one to arrive, on average.
    pub(super) tries: f64,
}

impl Want {
    pub(super) fn first(&self) -> Side {
        self.job.spot().first()
    }

    pub(super) fn new(need: Need, job: Job) -> Self {
        Self { need, job, thinness: 0.0, tries: 1.0 }
    }
}

/// The best way to a spot.
struct Way {
    job: Job,
    /// The odds that a game which is headed here arrives.
    steering: f64,
    /// The odds that a game against a random user passes here.
    traffic: f64,
}

/// The answers that a board with so many marks gets whatever the effort.
fn early_samples(scope: &Scope, marks: usize) -> u32 {
    scope.samples.or(EARLY_SAMPLES.get(marks / 2).copied()).unwrap_or(0)
}

/// For [`Record::with_quotas`]. Most answers of a bot with hidden dice come on the way to some other board, and
/// those that the board would get anyway may as well be these. With dice of ours, they would hang on the threads.
pub(super) fn quotas(scheduler: &Scheduler) -> Vec<u32> {
    let (scope, has_hidden_dice) = (&scheduler.scope, scheduler.capabilities.randomness != Randomness::Seen);
    (0..scope.shape.cell_count())
        .filter(|_| has_hidden_dice)
        .map(|marks| early_samples(scope, marks))
        .collect()
}

/// Every spot that is wanted, the earliest in the game first.
pub(super) fn wants(scheduler: &Scheduler, record: &Record) -> Vec<Want> {
    let chancy = record.pools.iter().filter(|(_, pool)| pool.is_chancy);
    let mut has_chance = [false; 2];
    chancy.for_each(|(&position, _)| has_chance[Spot::fresh(position).first() as usize] = true);
    let planner = Planner { scheduler, record, has_chance };

    let mut boards: BTreeMap<Position, Vec<Way>> = BTreeMap::new();
    for (spot, way) in planner.ways() {
        boards.entry(spot.position).or_default().push(way);
    }
    boards.into_iter().flat_map(|(position, ways)| planner.wants_on(position, ways)).collect()
}

struct Planner<'a> {
    scheduler: &'a Scheduler<'a>,
    record: &'a Record,
    /// Indexed by who moves first.
    has_chance: [bool; 2],
}

impl Planner<'_> {
    /// Every spot that the bot's answers so far lead to.
    fn ways(&self) -> BTreeMap<Spot, Way> {
        let scope = &self.scheduler.scope;
        let opening = |job: Job| {
            let traffic =
                if job.spot().position.marks() == 0 { 1.0 } else { 1.0 / scope.shape.cell_count() as f64 };
            (job.spot(), Way { job, steering: 1.0, traffic })
        };
        let openings = Job::openings(scope).filter(|job| !self.record.has_given_up(job.spot().first()));
        let mut pending: BTreeMap<Spot, Way> = openings.map(opening).collect();
        let mut ways = BTreeMap::new();
        // Spots sort by their number of marks, so all ways to one are in before it is taken.
        while let Some((spot, way)) = pending.pop_first() {
            if let Some(seen) = self.record.played(spot) {
                self.extend(&way, seen, &mut pending);
            }
            ways.insert(spot, way);
        }
        ways
    }

    fn extend(&self, way: &Way, seen: &Seen, pending: &mut BTreeMap<Spot, Way>) {
        let (spot, total) = (way.job.spot(), seen.weight().to_f64().max(f64::MIN_POSITIVE));
        for (reply, weight) in seen.replies() {
            let (position, share) = (spot.position.after(reply.cell), weight.to_f64() / total);
            let steering = way.steering
                * if self.scheduler.capabilities.randomness == Randomness::Seen { 1.0 } else { share };
            let traffic = way.traffic * share / position.free_cells().len() as f64;
            for cell in self.scheduler.scope.user_moves(position) {
                let next = reply.spot_after(spot, cell);
                if next.position.is_over() && !self.scheduler.capabilities.sees_endings {
                    continue;
                }
                let job = || way.job.then(&reply, cell, Dice::FIRST_BRANCH);
                let known = pending.entry(next).or_insert_with(|| Way { job: job(), steering, traffic: 0.0 });
                known.traffic += traffic;
                if steering > known.steering {
                    (known.job, known.steering) = (job(), steering);
                }
            }
        }
    }

    fn wants_on(&self, position: Position, mut ways: Vec<Way>) -> Vec<Want> {
        let traffic = ways.iter().map(|way| way.traffic).sum();
        ways.retain(|way| self.is_within_reach(way));
        ways.sort_by(|a, b| b.steering.total_cmp(&a.steering));
        let (played, unplayed): (Vec<&Way>, Vec<&Way>) =
            ways.iter().partition(|way| self.record.played(way.job.spot()).is_some());

        let mut wants = Vec::new();
        for (index, way) in unplayed.into_iter().enumerate() {
            let has_stand_in = self.record.knows(position) || index > 0;
            wants.extend(
                self.first_need(position, has_stand_in).map(|need| self.want(need, way, 1, Draw::Measure)),
            );
        }
        if let Some(pool) = self.record.pools.get(&position).filter(|_| !position.is_over()) {
            wants.extend(self.repeats(position, pool, &played, traffic));
        }
        wants
    }

    fn is_within_reach(&self, way: &Way) -> bool {
        let Some(seen) = self.record.spots.get(&way.job.spot()) else { return true };
        // One time-out is finding enough, and each costs the whole wait.
        let has_timed_out = seen.branches.keys().any(|(outcome, _)| outcome.is_time_out());
        let tosses_lost = if seen.is_played { 0 } else { seen.answers };
        let allowed = (MISSES_ALLOWED / way.steering).min(MAX_MISSES) + f64::from(EARLY_SAMPLES[0]);
        f64::from(seen.misses + tosses_lost) < allowed && !has_timed_out
    }

    fn first_need(&self, position: Position, has_stand_in: bool) -> Option<Need> {
        let first = Spot::fresh(position).first();
        let is_thrown = position.shape().solver().prospect(position).outcome == game::Outcome::Loss;
        if position.is_over() {
            // The tallies do not hang on a last move, so only a win is worth a game of its own.
            (is_thrown && !has_stand_in).then_some(Need::Path)
        } else if is_thrown && !self.record.has_lost(first) {
            Some(Need::Punish)
        } else if has_stand_in && self.has_chance[first as usize] {
            Some(Need::Path)
        } else {
            Some(Need::Unplayed)
        }
    }

    /// Further answers on a board that is played.
    fn repeats(&self, position: Position, pool: &Pool, played: &[&Way], traffic: f64) -> Vec<Want> {
        let (capabilities, scope) = (&self.scheduler.capabilities, &self.scheduler.scope);
        let is_watched = self.scheduler.holds_the_dice(self.record);
        let seen = |way: &Way| &self.record.spots[&way.job.spot()];
        let Some(&thinnest) =
            played.iter().min_by_key(|way| (f64::from(seen(way).answers) / way.steering) as u64)
        else {
            return Vec::new();
        };
        if is_watched && !pool.is_chancy {
            return Vec::new();
        }

        let options = self.record.pooled(position).map(|(_, seen)| seen.moves()).reduce(|a, b| a | b);
        let safe = position.shape().solver().prospects(position).safe.or(position.free_cells());
        let may_throw = options.is_some_and(|moves| !(moves.cells - safe).is_empty());
        let options = if pool.is_chancy { options.map_or(0, |moves| moves.count() as u32) } else { 0 };
        let usual = scope.samples.unwrap_or(capabilities.effort.samples);
        let for_blunders = if may_throw && scope.samples.is_none() { SAMPLES_OF_A_BLUNDER } else { 0 };
        let for_options = usual.max(for_blunders).max(SAMPLES_PER_OPTION * options);
        let need = if position.marks() < 2 { Need::Early } else { Need::Options };
        let shortfalls = [
            (
                Need::Early,
                early_samples(scope, position.marks()).saturating_sub(pool.measured),
                Draw::Measure,
            ),
            (need, usual.saturating_sub(pool.measured), Draw::Measure),
            (need, for_options.saturating_sub(pool.fair), Draw::Search),
        ];

        let mut wants = Vec::new();
        if let Some((need, answers, draw)) = shortfalls.into_iter().find(|&(_, answers, _)| answers > 0) {
            wants.push(self.want(need, thinnest, answers, draw));
        }
        if pool.drew && for_options.div_ceil(2) > pool.leaning {
            wants.push(self.want(need, thinnest, for_options.div_ceil(2) - pool.leaning, Draw::Lean));
        }
        let paths_disagree = played.iter().any(|way| seen(way).moves() != seen(thinnest).moves());
        if wants.is_empty() && paths_disagree && !pool.is_chancy && seen(thinnest).answers < SAMPLES_PER_PATH
        {
            wants.push(self.want(Need::Options, thinnest, 1, Draw::Search));
        }
        if scope.samples.is_none() && scope.focus.is_none() && position.free_cells().len() > 1 {
            let stake = self.stake(pool, safe != position.free_cells());
            wants.extend(self.for_odds(pool, thinnest, traffic * stake));
        }
        wants
    }

    /// How much the draws on a board may differ in worth, from 0 to 1. It does not go by the board's own draws.
    fn stake(&self, pool: &Pool, has_losing_cell: bool) -> f64 {
        // Dice that have shown elsewhere may be at work here too, unseen and seldom.
        let may_hide_dice = !pool.is_watched || self.record.varies;
        let may_vary = pool.is_chancy || may_hide_dice && self.has_chance.contains(&true);
        match (may_vary, has_losing_cell) {
            (false, _) => 0.0,
            (true, false) => 0.25,
            (true, true) => 1.0,
        }
    }

    /// The draws are at most doubled at a time, so that a slow board cannot eat all the effort.
    fn for_odds(&self, pool: &Pool, way: &Way, weight: f64) -> Option<Want> {
        let goal = ((GAMES_FOR_ODDS * weight) as u32).min(2 * pool.measured.max(1));
        let spot = way.job.spot();
        let is_cheap = self.record.spots[&spot].replies().all(|(reply, _)| reply.state == spot.state);
        let worth = if is_cheap { WORTH_OF_A_CHEAP_DRAW } else { 1.0 };
        let thinness = worth * weight / f64::from(pool.measured.max(1));
        (goal > pool.measured)
            .then(|| Want { thinness, ..self.want(Need::Odds, way, goal - pool.measured, Draw::Measure) })
    }

    fn want(&self, need: Need, way: &Way, answers: u32, draw: Draw) -> Want {
        let (spot, leans) = (way.job.spot(), draw == Draw::Lean);
        let tried = self.record.spots.get(&spot).map(|seen| (seen.answers, seen.misses));
        let seed = seed_of((spot, tried, leans));
        let dice = if leans { Dice::Leaning { seed } } else { Dice::Fair { seed } };
        Want {
            tries: way.steering.recip(),
            ..Want::new(need, way.job.with(dice, answers).measured(draw == Draw::Measure))
        }
    }
}

/// For each spot, how much is wanted there and beyond it.
pub(super) fn demand<'a>(wants: impl IntoIterator<Item = &'a Want>) -> FxHashMap<Spot, f64> {
    let mut demand = FxHashMap::default();
    for want in wants {
        let urgency = match want.need {
            Need::Punish => 1e6,
            need if need.can_wait() => 1e-3,
            _ => 1.0,
        };
        want.job.steps.iter().for_each(|step| *demand.entry(step.spot).or_default() += urgency);
    }
    demand
}
