//! Every way of showing what was found. Each gives a text, and none prints it.

pub(crate) mod data;
pub(crate) mod html;
mod names;
pub(crate) mod terminal;
mod wording;

pub(crate) use names::Names;

use crate::analysis::{Analysis, Summary, Verdict};
use crate::robot::Controls;

/// One robot's analyses, one for each first mover, with the baseline's figures beside them.
pub(crate) struct Assessment {
    /// Never empty.
    pub(crate) analyses: Vec<Analysis>,
    pub(crate) baseline: Vec<Summary>,
}

impl Assessment {
    pub(crate) fn verdict(&self) -> Verdict {
        Verdict::overall(self.analyses.iter().map(Analysis::verdict))
    }

    /// How a person plays the robot, if it is a whole game.
    pub(crate) fn controls(&self) -> Option<&Controls> {
        self.analyses[0].summary.account.controls.as_ref()
    }

    /// What had to be found out before the robot could be played.
    fn findings(&self) -> &[String] {
        &self.analyses[0].summary.account.findings
    }

    /// The robot's figures, and then the baseline's.
    fn summaries(&self) -> impl Iterator<Item = &Summary> {
        self.analyses.iter().map(|analysis| &analysis.summary).chain(&self.baseline)
    }

    /// The analyses in the order in which to tell of them: bad news first.
    fn worst_first(&self) -> Vec<&Analysis> {
        let mut analyses: Vec<&Analysis> = self.analyses.iter().collect();
        analyses.sort_by_key(|analysis| analysis.verdict() != Verdict::CanLose);
        analyses
    }
}
