//! One game, played as it comes.

use super::{Ask, Dice, Driver, Instance, Outcome};
use crate::game::{Position, Route};
use crate::refusal::Refusal;
use crate::robot::Answer;
use crate::sandbox::Deadline;

/// How often a bot may toss the first move to the other side before we give up.
const MAX_TOSSES: usize = 40;

pub(crate) struct LiveGame<'a> {
    instance: Box<dyn Instance + 'a>,
    seeds: fastrand::Rng,
    deadline: Deadline,
}

impl<'a> LiveGame<'a> {
    /// The same `seed` makes the same draws, where the bot's dice are in our hands.
    pub(crate) fn new(driver: &'a dyn Driver, seed: u64, deadline: Deadline) -> Self {
        Self { instance: driver.instance(0), seeds: fastrand::Rng::with_seed(seed), deadline }
    }

    /// The bot's answer to `route`, which goes on from that of the call before.
    pub(crate) fn answer(&mut self, position: Position, route: Route) -> Result<Answer, Refusal> {
        for _ in 0..MAX_TOSSES {
            let dice = Dice::Fair { seed: self.seeds.u32(..).into() };
            let turn = self.instance.turn(&Ask {
                route,
                position,
                dice: &dice,
                most: 1,
                deadline: self.deadline,
            })?;
            let (mut weights, mut forfeit) = (Vec::new(), None);
            for branch in turn.branches {
                match branch.outcome {
                    Outcome::Move(cell) => weights.push((cell, branch.weight)),
                    Outcome::Forfeit(fault) => forfeit = Some((fault, branch.weight)),
                    Outcome::Unread(reason) => {
                        return Err(Refusal::NoGame(format!("its answer could not be read: {reason}")));
                    }
                    Outcome::GameOver | Outcome::OtherSideStarts => {}
                }
            }
            if !weights.is_empty() || forfeit.is_some() {
                return Ok(Answer::weighed(weights, forfeit));
            }
            self.instance.restart();
        }
        let finding = "it keeps giving the first move to the other side.";
        Err(Refusal::NoGame(finding.to_owned()).advising("Try the other --first."))
    }
}
