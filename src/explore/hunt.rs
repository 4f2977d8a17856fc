//! Playing whole games for any loss at all, against a bot whose dice cannot be steered.
//!
//! One game on record may need several rare slips, and never come again. A user who goes where a
//! slip is likeliest, and punishes whichever comes, needs only one.

use std::time::{Duration, Instant};

use rustc_hash::FxHashMap;

use super::job::{BotMove, Job, Spot};
use super::player::Player;
use super::record::{Defeat, Record};
use super::scheduler::{Scheduler, replies};
use super::{Dice, Outcome, Scope, seed_of};
use crate::game::{Cell, Route, Side};
use crate::refusal::Refusal;

/// The hunt ends once the record leads one to expect this many defeats. That is generous, because the
/// record overrates a rare slip that it happened to see, and the hunt goes just there.
const DEFEATS_EXPECTED: f64 = 1000.0;
const TIME_TO_HUNT: Duration = Duration::from_secs(30);

/// A game that a fresh bot has just lost or forfeited, by moves that are all on record.
pub(super) fn hunt(
    scheduler: &mut Scheduler,
    record: &Record,
    first: Side,
) -> Result<Option<Route>, Refusal> {
    let scope = scheduler.scope;
    let mut hunter = Hunter { scope, record, dangers: FxHashMap::default() };
    let openings = Job::openings_of(&scope, first);
    let Some((opening, danger)) = most_dangerous(openings, |job| hunter.danger(job.spot())) else {
        return Ok(None);
    };

    let (since, editions) = (Instant::now(), scheduler.capabilities.editions);
    let mut players: Vec<Player> = (0..editions).map(|edition| scheduler.newcomer(edition)).collect();
    for game in 0..(DEFEATS_EXPECTED / danger) as u32 {
        let defeat = hunter.play(&mut players[(game % editions) as usize], &opening, game)?;
        if defeat.is_some() || since.elapsed() > TIME_TO_HUNT {
            return Ok(defeat);
        }
    }
    Ok(None)
}

/// The option with the most danger, and that danger, unless none has any.
fn most_dangerous<T>(
    options: impl Iterator<Item = T>,
    mut danger: impl FnMut(&T) -> f64,
) -> Option<(T, f64)> {
    let weighed = options.map(|option| (danger(&option), option)).filter(|(danger, _)| *danger > 0.0);
    weighed.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(danger, option)| (option, danger))
}

struct Hunter<'a> {
    scope: Scope<'a>,
    record: &'a Record,
    dangers: FxHashMap<Spot, f64>,
}

impl Hunter<'_> {
    /// One game, which is left as soon as the bot is safe or off the record.
    fn play(&mut self, player: &mut Player, opening: &Job, game: u32) -> Result<Option<Route>, Refusal> {
        let dice = |spot: Spot| Dice::Fair { seed: seed_of((spot, game)) };
        // The player trusts no digests, so its job has other spots than the record.
        let (mut job, mut spot) = (opening.with(dice(opening.spot()), 1), opening.spot());
        loop {
            let turn = player.attempt(&job, self.scope.deadline.with_grace())?.turn;
            let (Some(seen), Some(branch)) = (self.record.spots.get(&spot), turn.branches.last()) else {
                return Ok(None);
            };
            if !seen.branches.keys().any(|(outcome, _)| *outcome == branch.outcome) {
                return Ok(None);
            }
            if let Some(defeat) = Defeat::by(&branch.outcome, spot.position, || job.clone()) {
                return Ok(Some(defeat.route));
            }
            let played = replies(&job, &turn, false).pop().filter(|_| branch.outcome.cell().is_some());
            let Some(played) = played else { return Ok(None) };
            let on_record = seen.replies().map(|(reply, _)| reply).filter(|reply| reply.cell == played.cell);
            let ways = Vec::from_iter(on_record.flat_map(|reply| self.ways_on(spot, &reply)));
            let Some(((cell, next), _)) = most_dangerous(ways.into_iter(), |&(_, next)| self.danger(next))
            else {
                return Ok(None);
            };
            (job, spot) = (job.then(&played, cell, dice(next)), next);
        }
    }

    /// Each move of the user's after `reply`, and the spot that it leads to.
    fn ways_on(&self, spot: Spot, reply: &BotMove) -> Vec<(Cell, Spot)> {
        let moves = self.scope.user_moves(spot.position.after(reply.cell));
        moves.iter().map(|cell| (cell, reply.spot_after(spot, cell))).collect()
    }

    /// The odds, by the record, that the bot is defeated from `spot` by the user who is best at it.
    fn danger(&mut self, spot: Spot) -> f64 {
        if let Some(&danger) = self.dangers.get(&spot) {
            return danger;
        }
        let Some(seen) = self.record.played(spot) else { return 0.0 };
        let forfeits = seen
            .branches
            .iter()
            .filter(|((outcome, _), _)| matches!(outcome, Outcome::Forfeit(fault) if !fault.is_time_out()));
        let mut defeats: f64 = forfeits.map(|(_, branch)| branch.weight.to_f64()).sum();
        for (reply, weight) in seen.replies() {
            defeats += weight.to_f64() * self.danger_after(spot, &reply);
        }
        let danger = defeats / seen.weight().to_f64().max(f64::MIN_POSITIVE);
        self.dangers.insert(spot, danger);
        danger
    }

    fn danger_after(&mut self, spot: Spot, reply: &BotMove) -> f64 {
        let position = spot.position.after(reply.cell);
        if position.is_over() {
            0.0
        } else if position.winning_cells().is_empty() {
            self.ways_on(spot, reply).into_iter().map(|(_, next)| self.danger(next)).fold(0.0, f64::max)
        } else {
            1.0
        }
    }
}
