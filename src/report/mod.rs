//! Every way of showing what was found. Each gives a text, and none prints it.

pub(crate) mod checks;
mod class;
pub(crate) mod data;
mod diagnosis;
mod grade;
pub(crate) mod html;
mod names;
pub(crate) mod terminal;
mod wording;

pub(crate) use class::{Class, Entry};
pub(crate) use grade::{Grade, Standing};
pub(crate) use names::Names;

use std::cmp::Reverse;

use crate::analysis::{Analysis, Comparison, Diagnosis, Matchup, Pace, Revision, SummaryRow, Verdict};
use crate::robot::Controls;

/// One robot's analyses, one for each first mover, with the baseline's figures beside them.
pub(crate) struct AnalysisReport {
    /// Never empty.
    pub(crate) analyses: Vec<Analysis>,
    pub(crate) baseline: Vec<SummaryRow>,
    pub(crate) matches: Vec<Matchup>,
    pub(crate) diagnosis: Diagnosis,
    pub(crate) pace: Pace,
    /// Whether the files and the JSON hold the pace too, which differs from run to run.
    pub(crate) keeps_timings: bool,
}

/// Revisions of a strategy side by side.
pub(crate) struct ComparisonReport {
    /// One for each first mover; never empty.
    pub(crate) comparisons: Vec<Comparison>,
    pub(crate) matches: Vec<Matchup>,
    /// Each robot's, under its name; empty unless timings were asked for.
    pub(crate) paces: Vec<(String, Pace)>,
}

impl ComparisonReport {
    pub(crate) fn is_regression(&self) -> bool {
        self.comparisons.iter().any(Comparison::is_regression)
    }

    /// Whether there are too many revisions to show how each differs from the one before.
    fn is_long(&self) -> bool {
        self.comparisons[0].analyses.len() > 8
    }

    /// The steps to tell of, those that got worse first. Of a long line-up, only a few of those.
    fn telling_steps(&self) -> Vec<(&SummaryRow, &SummaryRow, &Revision)> {
        let mut steps = Vec::from_iter(
            Comparison::worst_first(&self.comparisons).into_iter().flat_map(Comparison::steps),
        );
        steps.sort_by_cached_key(|(old, new, _)| !new.is_worse_than(old));
        if self.is_long() {
            steps.retain(|(old, new, _)| new.is_worse_than(old));
            steps.truncate(4);
        }
        steps
    }
}

impl AnalysisReport {
    pub(crate) fn verdict(&self) -> Verdict {
        Verdict::overall(self.analyses.iter().map(Analysis::verdict))
    }

    /// Fits it for a student, who does not run our command.
    pub(crate) fn drop_advice(&mut self) {
        self.analyses.iter_mut().for_each(|analysis| analysis.summary.account.advice.clear());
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
    fn summaries(&self) -> impl Iterator<Item = &SummaryRow> {
        self.analyses.iter().map(|analysis| &analysis.summary).chain(&self.baseline)
    }

    /// The analyses in the order in which to tell of them: bad news first.
    fn worst_first(&self) -> Vec<&Analysis> {
        let mut analyses: Vec<&Analysis> = self.analyses.iter().collect();
        analyses.sort_by_key(|analysis| Reverse(analysis.verdict().gravity()));
        analyses
    }
}
