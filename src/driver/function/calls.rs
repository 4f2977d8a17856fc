//! A run of calls on one board: which dice to send next, and what has come of those so far.

use crate::driver::agent::{End, Played};
use crate::explore::{Dice, Draws};
use crate::game::Fraction;

/// The answer to a request with so many dice fits on a line.
const MAX_DICE: u32 = 256;

pub(super) struct Calls {
    /// In the order in which they first came.
    pub(super) endings: Vec<Ending>,
    pub(super) count: u32,
    /// The dice of the first call that is still to come.
    pub(super) next: Option<Dice>,
    /// Those of the latest call. The next ones are supposed to have as many options.
    pub(super) last_draws: Draws,
    pub(super) drew: bool,
    pub(super) chance: Option<String>,
    pub(super) seconds: f64,
    most: u32,
    /// How many dice are worth sending.
    batch: u32,
}

/// The calls that ended alike.
pub(super) struct Ending {
    pub(super) end: End,
    pub(super) state: Option<String>,
    pub(super) dice: Dice,
    pub(super) weight: Fraction,
}

impl Calls {
    pub(super) fn new(first: &Dice, most: u32) -> Self {
        Self {
            endings: Vec::new(),
            count: 0,
            next: Some(first.clone()),
            last_draws: Draws::default(),
            drew: false,
            chance: None,
            seconds: 0.0,
            most,
            batch: MAX_DICE,
        }
    }

    /// Those for the next request, if another is of use.
    pub(super) fn next_dice(&self) -> Option<Vec<Dice>> {
        let count = self.batch.min(self.most - self.count) as usize;
        let dice = Vec::from_iter(self.next.as_ref()?.onward(&self.last_draws.options()).take(count));
        Some(dice).filter(|dice| !dice.is_empty())
    }

    /// `turns` were played with the first few of `sent`.
    pub(super) fn add(&mut self, sent: Vec<Dice>, turns: Vec<Played>) {
        self.batch = MAX_DICE.min(4 * turns.len() as u32);
        for (dice, Played { end, state, draws, seconds, .. }) in sent.into_iter().zip(turns) {
            let alike =
                self.endings.iter_mut().find(|known| known.state == state && is_alike(&known.end, &end));
            match alike.filter(|_| !draws.may_loop()) {
                Some(known) => known.weight += draws.weight(),
                None => self.endings.push(Ending {
                    end,
                    state,
                    dice: dice.repeating(&draws),
                    weight: draws.weight(),
                }),
            }
            let is_done = if matches!(dice, Dice::Script(_)) {
                draws.unfollowed.is_some() || draws.may_loop()
            } else {
                draws.is_steady()
            };
            if is_done {
                self.batch = 0;
            }
            self.next = dice.after(&draws);
            self.count += 1;
            self.seconds += seconds.unwrap_or(0.0);
            self.drew |= draws.count > 0;
            self.chance = self.chance.take().or_else(|| draws.unfollowed.clone());
            self.last_draws = draws;
        }
    }
}

/// Values may print differently, as with an address, and so may errors.
fn is_alike(one: &End, other: &End) -> bool {
    match (one, other) {
        (End::Returned { value: one, .. }, End::Returned { value: other, .. }) => one == other,
        _ => std::mem::discriminant(one) == std::mem::discriminant(other),
    }
}
