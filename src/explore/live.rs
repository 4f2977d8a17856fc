//! One game, played as it comes.

use super::{Ask, Dice, Driver, DriverError, Instance, Outcome};
use crate::game::{Position, Route};
use crate::robot::Answer;

/// How often a bot may toss the first move to the other side before we give up.
const MAX_TOSSES: usize = 40;

pub(crate) struct LiveGame<'a> {
    instance: Box<dyn Instance + 'a>,
    seeds: fastrand::Rng,
}

impl<'a> LiveGame<'a> {
    /// The same `seed` makes the same draws, where the bot's dice are in our hands.
    pub(crate) fn new(driver: &'a dyn Driver, seed: u64) -> Self {
        Self { instance: driver.instance(0), seeds: fastrand::Rng::with_seed(seed) }
    }

    /// The bot's answer to `route`, which goes on from that of the call before.
    pub(crate) fn answer(&mut self, position: Position, route: Route) -> Result<Answer, DriverError> {
        for _ in 0..MAX_TOSSES {
            let dice = Dice::Fair { seed: self.seeds.u32(..).into() };
            let turn = self.instance.turn(&Ask { route, position, dice: &dice, most: 1, deadline: None })?;
            let (mut weights, mut forfeit) = (Vec::new(), None);
            for branch in turn.branches {
                match branch.outcome {
                    Outcome::Move(cell) => weights.push((cell, branch.weight)),
                    Outcome::Forfeit(fault) => forfeit = Some((fault, branch.weight)),
                    Outcome::Unread(reason) => {
                        return Err(DriverError(format!("its answer could not be read: {reason}")));
                    }
                    Outcome::GameOver | Outcome::OtherSideStarts | Outcome::Unplayed => {}
                }
            }
            if !weights.is_empty() || forfeit.is_some() {
                return Ok(Answer::weighed(weights, forfeit));
            }
            self.instance.restart();
        }
        Err(DriverError("it keeps giving the first move to the other side; try the other --first".to_owned()))
    }
}
