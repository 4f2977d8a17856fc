//! Making sure that the loss which is shown was played, from start to finish, against a fresh bot.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use super::hunt::hunt;
use super::job::{Job, Spot, State};
use super::player::Player;
use super::record::{Defeat, Record};
use super::scheduler::Scheduler;
use super::{Dice, Outcome};
use crate::game::{Route, Side};
use crate::refusal::Refusal;
use crate::sandbox::Deadline;

/// A bot with chance of its own is given this long to lose the same way again.
const TIME_TO_REPEAT: Duration = Duration::from_secs(1);

pub(super) enum Witness {
    /// It was not seen to lose.
    None,
    Seen(Route),
    /// Its losses came of merged games, and it would not repeat them.
    Refuted,
}

pub(super) fn witness(scheduler: &mut Scheduler, record: &Record, first: Side) -> Result<Witness, Refusal> {
    let Some(played) = &record.defeats[first as usize] else { return Ok(Witness::None) };
    let took_no_short_cut =
        played.job.steps[1..].iter().all(|step| matches!(step.spot.state, State::Unseen(_)));
    let was_fresh = !scheduler.merges || !scheduler.capabilities.rewinds;
    if took_no_short_cut && was_fresh {
        return Ok(Witness::Seen(played.route));
    }
    let stage = format!("while a game that it seems to lose, {}, was being played again", played.route);
    replayed(scheduler, record, first, played).map_err(|refusal| refusal.during(stage))
}

fn replayed(
    scheduler: &mut Scheduler,
    record: &Record,
    first: Side,
    played: &Defeat,
) -> Result<Witness, Refusal> {
    let shortest =
        shortest_defeat(scheduler, record, first).filter(|shortest| shortest.route != played.route);
    for defeat in shortest.iter().chain([played]) {
        if repeats(scheduler, record, defeat)? {
            return Ok(Witness::Seen(defeat.route));
        }
    }
    let other_defeat = if scheduler.holds_the_dice(record) { None } else { hunt(scheduler, record, first)? };
    Ok(other_defeat.map_or(Witness::Refuted, Witness::Seen))
}

/// The defeat that sorts first on record, whichever game happened to reach each spot on its way.
fn shortest_defeat(scheduler: &Scheduler, record: &Record, first: Side) -> Option<Defeat> {
    let openings = Job::openings_of(&scheduler.scope, first);
    let mut pending: BTreeMap<Spot, Job> = openings.map(|job| (job.spot(), job)).collect();
    let mut defeats = Vec::new();
    while let Some((spot, job)) = pending.pop_first() {
        let Some(seen) = record.spots.get(&spot) else { continue };
        let own = seen.branches.iter().filter_map(|((outcome, _), branch)| {
            Defeat::by(outcome, spot.position, || job.with(branch.dice.clone(), 1))
        });
        defeats.extend(own.min_by_key(Defeat::rank));
        if defeats
            .last()
            .is_some_and(|defeat| !defeat.is_forfeit() && defeat.route.len() < spot.position.marks())
        {
            break;
        }
        for (reply, _) in seen.replies() {
            for cell in scheduler.scope.user_moves(spot.position.after(reply.cell)) {
                let (next, route) =
                    (reply.spot_after(spot, cell), job.last().route.then(reply.cell).then(cell));
                if pending.get(&next).is_none_or(|known| route < known.last().route) {
                    pending.insert(next, job.then(&reply, cell, Dice::FIRST_BRANCH));
                }
            }
        }
    }
    defeats.into_iter().min_by_key(Defeat::rank)
}

/// The loss may belong to one edition alone, as when the order of a set decides.
fn repeats(scheduler: &mut Scheduler, record: &Record, defeat: &Defeat) -> Result<bool, Refusal> {
    let editions = scheduler.capabilities.editions;
    let patience = if scheduler.holds_the_dice(record) { Duration::ZERO } else { TIME_TO_REPEAT / editions };
    for edition in 0..editions {
        if repeats_against(
            scheduler.newcomer(edition),
            patience,
            defeat,
            scheduler.scope.deadline.with_grace(),
        )? {
            return Ok(true);
        }
    }
    Ok(false)
}

fn repeats_against(
    mut player: Player,
    patience: Duration,
    defeat: &Defeat,
    deadline: Deadline,
) -> Result<bool, Refusal> {
    let since = Instant::now();
    let last_move = defeat.route.cells().nth(defeat.job.last().route.len());
    loop {
        let attempt = player.attempt(&defeat.job, deadline)?;
        let is_the_same = |outcome: &Outcome| match last_move {
            Some(cell) => *outcome == Outcome::Move(cell),
            None => matches!(outcome, Outcome::Forfeit(fault) if !fault.is_time_out()),
        };
        let has_arrived = attempt.step + 1 == defeat.job.steps.len();
        if has_arrived && attempt.turn.branches.iter().any(|branch| is_the_same(&branch.outcome)) {
            return Ok(true);
        }
        if since.elapsed() >= patience {
            return Ok(false);
        }
    }
}
