//! Playing every branch of every game once, which is what a proof takes.

use std::cmp::Reverse;
use std::collections::hash_map::Entry;
use std::time::Duration;

use super::job::{BotMove, Job, share_out};
use super::player::{FEW_BRANCHES, TIME_FOR_BRANCHES, too_many_branches};
use super::record::{Record, Seen};
use super::scheduler::{Method, Scheduler, replies};
use super::{Abort, Dice, Scope, Turn};
use crate::game::Cell;

/// The units of progress in a survey. Each job passes its share on to those that follow from it.
const WHOLE: usize = 1 << 30;

/// Stops early, with the reason on record, if the bot shows chance that cannot be followed.
pub(super) fn survey(scheduler: &mut Scheduler) -> Result<Record, Abort> {
    let scope = scheduler.scope;
    let patience = match scope.deadline.limit() {
        Some(limit) if scope.uses_all_the_time => limit.mul_f64(0.8),
        _ => scope.deadline.elapsed().saturating_add(scheduler.capabilities.effort.patience),
    };
    let method = Survey {
        scope,
        merges: scheduler.merges,
        sees_endings: scheduler.capabilities.sees_endings,
        patience,
    };
    let mut openings = Vec::from_iter(Job::openings(&scope).map(|job| Job { most: u32::MAX, ..job }));
    let mut record = Record::default();
    scope.progress.begin("Playing every game", WHOLE);
    scope.progress.advance(share_out(WHOLE, &mut openings));
    scheduler.work(&mut record, openings, &method)?;
    Ok(record)
}

struct Survey<'a> {
    scope: Scope<'a>,
    merges: bool,
    sees_endings: bool,
    /// From the start of the check.
    patience: Duration,
}

impl Method for Survey<'_> {
    fn wants(&self, record: &Record, job: &Job) -> bool {
        let spot = job.spot();
        // With a loss in hand there is no proof to lose, and a board is enough to go by.
        let is_hurried =
            record.defeats[spot.first() as usize].is_some() && self.scope.deadline.elapsed() > self.patience;
        let is_followable = !record.has_hidden_chance();
        is_followable && !(is_hurried && record.knows(spot.position))
    }

    fn follow_ups(&self, record: &mut Record, job: &Job, turn: &Turn) -> Vec<Job> {
        if turn.next.is_some() && would_take_too_long(&record.spots[&job.spot()]) {
            record.chance.get_or_insert_with(|| too_many_branches(turn));
        }
        let mut jobs = Vec::from_iter(turn.next.clone().map(|dice| job.with(dice, u32::MAX)));
        for reply in replies(job, turn, self.merges) {
            for cell in self.user_moves(job, &reply) {
                if let Entry::Vacant(unvisited) = record.spots.entry(reply.spot_after(job.spot(), cell)) {
                    unvisited.insert(Default::default());
                    jobs.push(Job { most: u32::MAX, ..job.then(&reply, cell, Dice::FIRST_BRANCH) });
                }
            }
        }
        jobs
    }

    fn counts_replays(&self) -> bool {
        false
    }
}

/// Judges by the share of the chances that is covered so far.
fn would_take_too_long(seen: &Seen) -> bool {
    let (covered, took) = (seen.weight().to_f64(), seen.took.as_secs_f64());
    let is_hopeless = took > 1.0 && took > covered * 4.0 * TIME_FOR_BRANCHES.as_secs_f64();
    seen.answers >= FEW_BRANCHES
        && (is_hopeless || (seen.answers > 4 * FEW_BRANCHES && seen.took > TIME_FOR_BRANCHES))
}

impl Survey<'_> {
    /// The user's answers to `reply` that bring another turn, the strongest last.
    fn user_moves(&self, job: &Job, reply: &BotMove) -> Vec<Cell> {
        let position = job.spot().position.after(reply.cell);
        let brings_a_turn = |cell| self.sees_endings || !position.after(cell).is_over();
        let mut cells = Vec::from_iter(self.scope.user_moves(position).filter(brings_a_turn));
        let solver = self.scope.shape.solver();
        cells.sort_by_key(|&cell| Reverse((solver.prospect_of(position, cell).regret(), cell)));
        cells
    }
}
