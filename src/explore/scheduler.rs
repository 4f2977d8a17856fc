//! Several players at work on one record.

use std::collections::VecDeque;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::thread;

use super::job::{BotMove, Job, share_out};
use super::player::{Attempt, Player};
use super::record::{Defeat, Record};
use super::{Abort, Capabilities, Dice, Driver, Randomness, Scope, Turn};
use crate::game::Side;
use crate::refusal::Refusal;
use crate::robot::MAX_POSITIONS;

/// One side may have so many jobs more than twice the other's. The time may run out at any moment, and both need games.
const HEAD_START: usize = 16;

/// What is done with each turn, and which are played at all.
pub(super) trait Method: Sync {
    /// Whether `job`, whose time has come, is still worth playing.
    fn wants(&self, record: &Record, job: &Job) -> bool;

    /// The jobs that `turn` brings, the most urgent last. The turn is on record already.
    fn follow_ups(&self, record: &mut Record, job: &Job, turn: &Turn) -> Vec<Job>;

    /// Whether turns that are replayed on the way to a job are samples too.
    fn counts_replays(&self) -> bool;
}

pub(super) struct Scheduler<'a> {
    pub(super) scope: Scope<'a>,
    pub(super) capabilities: Capabilities,
    pub(super) merges: bool,
    driver: &'a dyn Driver,
    edition: u32,
    players: Vec<Player<'a>>,
}

/// What the players share while they work.
struct Queues<'r> {
    record: &'r mut Record,
    /// For anyone to take, from the front.
    common: VecDeque<Job>,
    /// Each player's own follow-ups, which it takes from the back, and others from the front.
    own: Vec<VecDeque<Job>>,
    /// Indexed by who moves first: how many jobs were taken.
    taken: [usize; 2],
    /// How many players are at a job, and how many wait for one.
    busy: usize,
    waiting: usize,
    abort: Option<Abort>,
}

impl<'a> Scheduler<'a> {
    pub(super) fn new(driver: &'a dyn Driver, scope: Scope<'a>, merges: bool) -> Self {
        Self { scope, capabilities: driver.capabilities(), merges, driver, edition: 0, players: Vec::new() }
    }

    /// Catches up with what the driver has learnt, and goes on with copies of `edition`.
    pub(super) fn renew(&mut self, edition: u32) {
        self.capabilities = self.driver.capabilities();
        if edition != self.edition {
            self.edition = edition;
            self.players.clear();
        }
    }

    /// Whether all the chance that the bot has shown is in our hands.
    pub(super) fn holds_the_dice(&self, record: &Record) -> bool {
        self.capabilities.randomness == Randomness::Seen && !record.has_hidden_chance()
    }

    /// A player that shares nothing with the games so far, not even a digest.
    pub(super) fn newcomer(&mut self, edition: u32) -> Player<'a> {
        let veteran = self.players.pop_if(|_| edition == self.edition);
        veteran
            .and_then(Player::into_newcomer)
            .unwrap_or_else(|| Player::new(self.driver.instance(edition), false))
    }

    /// Plays `jobs` and all that follow from them.
    pub(super) fn work(
        &mut self,
        record: &mut Record,
        jobs: Vec<Job>,
        method: &dyn Method,
    ) -> Result<(), Abort> {
        let mut players = std::mem::take(&mut self.players);
        let instances = self.capabilities.instances(self.scope.threads);
        players.resize_with(instances, || Player::new(self.driver.instance(self.edition), self.merges));

        let own = vec![VecDeque::new(); instances];
        let queues = Mutex::new(Queues {
            record,
            common: jobs.into(),
            own,
            taken: [0; 2],
            busy: 0,
            waiting: 0,
            abort: None,
        });
        let batch = Batch {
            scope: &self.scope,
            capabilities: &self.capabilities,
            merges: self.merges,
            method,
            queues,
            wake: Condvar::new(),
        };
        thread::scope(|scope| {
            for (instance, player) in players.iter_mut().enumerate() {
                let batch = &batch;
                scope.spawn(move || batch.work(instance, player));
            }
        });
        let abort = batch.lock().abort.take();
        self.players = players;
        abort.map_or(Ok(()), Err)
    }
}

/// One call of [`Scheduler::work`].
struct Batch<'s> {
    scope: &'s Scope<'s>,
    capabilities: &'s Capabilities,
    merges: bool,
    method: &'s dyn Method,
    queues: Mutex<Queues<'s>>,
    /// Rung when there may be new work, or none left.
    wake: Condvar,
}

impl<'s> Batch<'s> {
    fn work(&self, instance: usize, player: &mut Player) {
        while let Some(job) = self.take(instance) {
            let (attempt, share) = (player.attempt(&job, self.scope.deadline), job.share);
            let mut queues = self.lock();
            match attempt.map_err(Abort::from).and_then(|attempt| self.settle(queues.record, job, &attempt)) {
                Ok(mut jobs) => {
                    self.scope.progress.advance(share_out(share, &mut jobs));
                    queues.file(instance, jobs, self.capabilities.rewinds);
                }
                Err(Abort::Refused(Refusal::OutOfTime { .. })) => {}
                Err(abort) => drop(queues.abort.get_or_insert(abort)),
            }
            queues.busy -= 1;
            if queues.waiting > 0 {
                self.wake.notify_all();
            }
        }
    }

    /// Waits for a job, until there can be no more.
    fn take(&self, instance: usize) -> Option<Job> {
        let mut queues = self.lock();
        while queues.abort.is_none() && !self.scope.is_out_of_time() {
            match queues.next(instance) {
                Some(job) => {
                    if !queues.record.has_given_up(job.spot().first())
                        && self.method.wants(queues.record, &job)
                    {
                        queues.busy += 1;
                        queues.taken[job.spot().first() as usize] += 1;
                        return Some(job);
                    }
                    self.scope.progress.advance(job.share);
                }
                None if queues.busy == 0 => break,
                None => {
                    queues.waiting += 1;
                    queues = self.wake.wait(queues).unwrap_or_else(PoisonError::into_inner);
                    queues.waiting -= 1;
                }
            }
        }
        None
    }

    /// Puts an attempt on record, and gives the jobs that follow.
    fn settle(&self, record: &mut Record, mut job: Job, attempt: &Attempt) -> Result<Vec<Job>, Abort> {
        let Attempt { replays, step, turn, took } = attempt;
        for (index, replay) in replays.iter().filter(|_| self.method.counts_replays()) {
            self.enter(record, &job.up_to(*index), replay)?;
        }
        if step + 1 < job.steps.len() {
            record.spots.entry(job.spot()).or_default().misses += 1;
            job = job.up_to(*step);

            record.varies |= self.capabilities.randomness == Randomness::Seen;
        }
        if let (Dice::Script(_), Some(chance)) = (&job.last().dice, &turn.chance) {
            // Dice that could not be followed to the end may have made it do what it never would.
            record.chance.get_or_insert_with(|| chance.clone());
            return Ok(Vec::new());
        }
        self.enter(record, &job, turn)?;
        record.spots.entry(job.spot()).or_default().took += *took;
        Ok(self.method.follow_ups(record, &job, turn))
    }

    fn enter(&self, record: &mut Record, job: &Job, turn: &Turn) -> Result<(), Abort> {
        let position = job.spot().position;
        if let Some(answers) = record.enter(job, turn, self.merges)
            && self.capabilities.randomness == Randomness::Vouched
            && answers.iter().all(|moves| !moves.may_forfeit)
        {
            return Err(Abort::Changed { position, answers });
        }
        if let Some(pool) = record.pools.get_mut(&position) {
            pool.is_watched = self.capabilities.randomness == Randomness::Seen;
        }
        if record.pools.len() > MAX_POSITIONS {
            return Err(Abort::TooManyPositions);
        }
        for branch in &turn.branches {
            let job = || job.with(branch.dice.clone(), 1);
            if let Some(defeat) = Defeat::by(&branch.outcome, position, job) {
                let (first, route) = (defeat.job.spot().first(), defeat.route);
                if record.note_defeat(defeat) && !self.merges_unseen() {
                    (self.scope.on_defeat)(first, route);
                }
            }
        }
        Ok(())
    }

    /// Whether games are put together on trust, with no sight of what the bot remembers.
    fn merges_unseen(&self) -> bool {
        self.merges && self.capabilities.rewinds && self.capabilities.randomness != Randomness::Seen
    }

    fn lock(&self) -> MutexGuard<'_, Queues<'s>> {
        self.queues.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Queues<'_> {
    /// A bot that rewinds is played depth first. For any other each game costs the same, so only
    /// the one at hand is finished, and the rest wait their turn: the earliest moves are tried first.
    fn file(&mut self, instance: usize, mut jobs: Vec<Job>, rewinds: bool) {
        if !rewinds {
            let at_hand = jobs.pop();
            self.common.extend(jobs.drain(..).rev());
            jobs.extend(at_hand);
        }
        self.own[instance].extend(jobs);
    }

    /// Its own latest follow-up, which is near at hand; a common job; or the oldest of another's.
    fn next(&mut self, instance: usize) -> Option<Job> {
        let overdue = self.overdue(instance);
        if let Some(job) =
            overdue.or_else(|| self.own[instance].pop_back()).or_else(|| self.common.pop_front())
        {
            return Some(job);
        }
        // A player's only job is the one that it is about to take.
        self.own.iter_mut().filter(|jobs| jobs.len() > 1).max_by_key(|jobs| jobs.len())?.pop_front()
    }

    /// A job of the side that has fallen behind, if one has.
    fn overdue(&mut self, instance: usize) -> Option<Job> {
        let taken = |first: Side| self.taken[first as usize];
        let first =
            Side::BOTH.into_iter().find(|&first| taken(first.other()) > 2 * taken(first) + HEAD_START)?;
        let is_its = |job: &Job| job.spot().first() == first;
        let own =
            self.own[instance].iter().rposition(is_its).and_then(|place| self.own[instance].remove(place));
        let job = own.or_else(|| self.common.remove(self.common.iter().position(is_its)?));
        if job.is_none() {
            // It is owed nothing, and need not be looked for at every job.
            self.taken[first as usize] = self.taken[first.other() as usize];
        }
        job
    }
}

/// The legal moves of `turn`, in its order.
pub(super) fn replies(job: &Job, turn: &Turn, merges: bool) -> Vec<BotMove> {
    let reply = |branch: &super::Branch| {
        let cell = branch.outcome.cell()?;
        Some(BotMove {
            cell,
            state: job.spot().state_after(Some(cell), branch, merges),
            dice: branch.dice.clone(),
        })
    };
    turn.branches.iter().filter_map(reply).collect()
}
