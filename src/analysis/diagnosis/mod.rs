//! Why a bot loses, from its behaviour alone, and what would cure it.
//!
//! Each flaw is a small model of a faulty player. It is named only if the bot seldom does what the
//! model never would, and has made several mistakes that the model accounts for and a sound player would not.

mod blindness;
mod case;
mod conduct;
mod cure;
mod flaw;
mod minds;
mod suspects;
#[cfg(test)]
mod tests;

pub(crate) use cure::{Cure, Remedy, likeness};
pub(crate) use flaw::{Flaw, Lead};

use super::repair::repair;
use crate::game::{Shape, Side};
use crate::progress::Unwatched;
use crate::robot::{Described, Misruling, Oversight, RuleRobot};
use conduct::Conduct;

/// More edits than this take too long to look for in passing.
const QUICK_EDITS: usize = 2;

#[derive(Default)]
pub(crate) struct Diagnosis {
    /// The best first.
    pub(crate) leads: Vec<Lead>,
    /// A list of rules that plays as the bot does.
    pub(crate) likeness: Option<RuleRobot>,
    /// The smallest change to that list that never loses.
    pub(crate) cure: Option<Cure>,
    /// Whether it goes by a sample of the bot's moves, with which the others may disagree.
    pub(crate) is_sampled: bool,
}

impl Diagnosis {
    /// For a robot that can lose. The models are of the usual game, so another board gets none.
    pub(crate) fn of(robot: &dyn Described, shape: Shape, firsts: &[Side]) -> Self {
        if shape != Shape::classic() {
            return Self::default();
        }
        let likeness = likeness(robot, shape, firsts);
        let repaired = likeness
            .as_ref()
            .and_then(|model| repair(model, shape, firsts, QUICK_EDITS, &Unwatched).ok().flatten());
        let cure = likeness.as_ref().zip(repaired).map(|(model, repair)| Cure::of(model, &repair.edits));
        let conduct = Conduct::of(robot, shape, firsts).on_its_faulty_sides();
        let mut told = suspects::leads(&conduct, likeness.is_some());
        let mut leads = Self::of_its_game(robot, firsts).leads;
        for lead in &mut leads {
            // A bot that shares the game's test for a win is blind to the same lines.
            let same = told.extract_if(.., |other| other.flaw.lines() == lead.flaw.lines()).next();
            (lead.explained, lead.mistakes) =
                (same.map_or(0, |same| same.explained), conduct.mistakes().count());
        }
        leads.extend(told);
        let is_sampled = firsts.iter().any(|&first| robot.account(first).is_sampled());
        Self { leads, likeness, cure: cure.filter(|cure| !cure.changes.is_empty()), is_sampled }
    }

    /// Only what its game was seen to misjudge, each by the surest and shortest example.
    pub(crate) fn of_its_game(robot: &dyn Described, firsts: &[Side]) -> Self {
        let is_false = |misruling: &Misruling| misruling.oversight == Oversight::FalseLine;
        let mut seen = Vec::from_iter(firsts.iter().flat_map(|&first| robot.account(first).misrulings));
        seen.sort_by_key(|misruling| (is_false(misruling), !misruling.is_forced, misruling.game));
        seen.dedup_by_key(|misruling| is_false(misruling));
        let lead =
            |misruling| Lead { flaw: Flaw::Misruled(misruling), twin: None, explained: 0, mistakes: 0 };
        Self { leads: seen.into_iter().map(lead).collect(), ..Self::default() }
    }
}
