//! Playing every game against a robot, and drawing conclusions.

mod census;
mod compare;
mod diagnosis;
mod exhibits;
mod explain;
mod export;
mod findings;
mod listing;
mod margin;
mod matchup;
mod mistake;
mod pace;
mod patch;
mod playable;
mod probability;
mod reach;
mod repair;
mod score;
mod study;
mod sweep;
mod totals;
mod tree;
mod walk;
mod weighted;

pub use findings::{Analysis, Verdict};
pub use probability::Probability;
pub use study::{TooLarge, analyze, enumerate};
pub use totals::{Odds, Tally, Totals};

pub(crate) use compare::{Boards, Change, Comparison, Difference, Revision};
pub(crate) use diagnosis::{Cure, Diagnosis, Flaw, Lead, Remedy, likeness};
pub(crate) use explain::{Explanation, Reading, Response, Review, against};
pub(crate) use export::Export;
pub(crate) use findings::{Defeat, Forfeit, SummaryRow};
pub(crate) use findings::{Failure, LosingPosition, MirrorGroup};
pub(crate) use margin::Margins;
pub(crate) use matchup::Matchup;
pub(crate) use mistake::{Mistake, MistakeKind};
pub(crate) use pace::Pace;
pub(crate) use patch::Patch;
pub(crate) use playable::{Playable, winning_line};
pub(crate) use repair::{Edit, MAX_EDITS, Repair, repair};
pub(crate) use study::Study;
pub(crate) use totals::{Chance, Opening};
