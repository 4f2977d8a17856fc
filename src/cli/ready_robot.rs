//! A robot of the command line, once it can be analysed.

use anyhow::{Result, bail};

use crate::analysis::{Matchup, Pace, Study};
use crate::game::{Shape, Side};
use crate::progress::{Progress, Unwatched};
use crate::robot::{Described, Evidence};

/// A robot whose answers are all at hand.
pub(super) struct ReadyRobot {
    pub(super) label: String,
    pub(super) robot: Box<dyn Described>,
}

impl ReadyRobot {
    /// Its odds against `opponent`, for each of `firsts` that both can play.
    pub(super) fn matches(&self, opponent: &Self, shape: Shape, firsts: &[Side]) -> Result<Vec<Matchup>> {
        let matchup = |&first| {
            Matchup::of(self.study(shape, first, &Unwatched), &opponent.label, &*opponent.robot).transpose()
        };
        Ok(firsts.iter().filter_map(matchup).collect::<Result<_, _>>()?)
    }

    pub(super) fn pace(&self) -> Pace {
        Pace(self.robot.table().map(|table| table.thinking.clone()).unwrap_or_default())
    }

    /// Those of `firsts` that can start a game against it.
    pub(super) fn sides(&self, firsts: &[Side]) -> Vec<Side> {
        firsts.iter().copied().filter(|&first| !self.robot.account(first).is_absent).collect()
    }

    /// For the commands that need every position. A bot that is too slow for that has its verdict.
    pub(super) fn ensure_whole(&self, firsts: &[Side]) -> Result<()> {
        for account in firsts.iter().map(|&first| self.robot.account(first)).filter(|it| !it.has_time_outs) {
            if let (1.., Evidence::Sampled(reason)) = (account.unplayed, account.evidence) {
                bail!(
                    "{} was not played to the end, and this command needs all its answers: {reason}. {}",
                    self.label,
                    account.advice.join(" ")
                );
            }
        }
        Ok(())
    }

    pub(super) fn study<'a>(&'a self, shape: Shape, first: Side, progress: &'a dyn Progress) -> Study<'a> {
        Study { label: &self.label, robot: &*self.robot, shape, first, progress }
    }
}
