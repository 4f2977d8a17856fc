//! The value that an analysis makes, and that every report is drawn from.

use std::fmt;

use rustc_hash::{FxHashMap, FxHashSet};

use super::census::Count;
use super::mistake::{Mistake, MistakeKind};
use super::playable::Playable;
use super::reach::Reach;
use super::totals::{Chance, Odds, Tally, Totals};
use super::tree::Ending;
use super::{Margins, Probability};
use crate::game::{Cell, CellSet, Fraction, Position, Route, Shape, Side};
use crate::robot::{Account, Evidence, Fault};

/// Whether a robot can be beaten. It prints as in the reports, such as `never-loses`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Verdict {
    /// Proved: no game ends in a loss or a forfeit.
    NeverLoses,
    /// No loss was found, but the robot's answers could only be sampled.
    NoLossFound,
    /// Some game ends in a loss or a forfeit.
    CanLose,
    /// Its only failures are moves past their time limit. Only an outside bot has such a limit.
    TooSlow,
}

impl Verdict {
    /// The verdict on several sets of games together.
    pub(crate) fn overall(verdicts: impl IntoIterator<Item = Self>) -> Self {
        verdicts.into_iter().max_by_key(|verdict| verdict.gravity()).unwrap_or(Self::NoLossFound)
    }

    /// The worse the news, the greater.
    pub(crate) fn gravity(self) -> u8 {
        match self {
            Self::NeverLoses => 0,
            Self::NoLossFound => 1,
            Self::TooSlow => 2,
            Self::CanLose => 3,
        }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::NeverLoses => "never-loses",
            Self::NoLossFound => "no-loss-found",
            Self::CanLose => "can-lose",
            Self::TooSlow => "too-slow",
        })
    }
}

/// The figures of one robot with one first mover.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct SummaryRow {
    pub(crate) robot: String,
    pub(crate) shape: Shape,
    pub(crate) first: Side,
    pub(crate) totals: Totals,
    /// Those of the forfeited games that end in a time-out.
    pub(crate) time_outs: u64,
    pub(crate) account: Account,
    /// How far the odds may be off, if they come from a sample that we drew.
    pub(crate) margins: Option<Margins>,
}

impl SummaryRow {
    pub(crate) fn verdict(&self) -> Verdict {
        match self.account.evidence {
            _ if self.lost_games() > 0 => Verdict::CanLose,
            _ if self.time_outs > 0 => Verdict::TooSlow,
            Evidence::Sampled(_) => Verdict::NoLossFound,
            Evidence::Complete | Evidence::Assumed(_) => Verdict::NeverLoses,
        }
    }

    /// Whether any game came to its end. Without one, the verdict is not to be shown.
    pub(crate) fn is_checked(&self) -> bool {
        self.totals.tally.games() > 0
    }

    /// Losses and forfeits, but for time-outs.
    pub(crate) fn lost_games(&self) -> u64 {
        self.totals.tally.defeats() - self.time_outs
    }

    /// `None` while a position has no answer of its own, since anything may follow it.
    pub(crate) fn odds(&self) -> Option<Odds> {
        self.account.has_odds().then_some(self.totals.odds)
    }

    /// One of the odds, if it is known.
    pub(crate) fn chance(&self, of: Chance) -> Option<Probability> {
        // The greatest of many estimates is mostly their noise, and a move that was not seen may be the worst.
        let is_known = of != Chance::WorstLoss || !self.is_sampled();
        self.odds().filter(|_| is_known).map(|odds| odds.of_kind(of))
    }

    /// Whether it may play games that are not counted, so that each count is only the least it can be.
    pub(crate) fn is_sampled(&self) -> bool {
        self.account.is_sampled()
    }

    /// The 95% intervals of the odds to win and to lose, if those are estimates.
    pub(crate) fn intervals(&self) -> Option<[(f64, f64); 2]> {
        let (odds, margins) = self.odds().zip(self.margins)?;
        Some([margins.win.interval(odds.win), margins.loss.interval(odds.loss)])
    }

    /// Whether a perfect user beats every robot on this side.
    pub(crate) fn is_hopeless(&self) -> bool {
        self.shape.solver().is_lost_for(self.first.robot_mark())
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Game {
    pub(crate) route: Route,
    pub(crate) ending: Ending,
}

/// A game that the robot does not survive, and the move that threw it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Defeat {
    pub(crate) route: Route,
    /// `None` if its side was lost from the start.
    pub(crate) blunder: Option<Mistake>,
    /// Whether the robot had no other option at any of its moves.
    pub(crate) forced: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Forfeit {
    pub(crate) position: Position,
    pub(crate) fault: Fault,
    pub(crate) reached_by: Route,
}

/// What the page draws.
#[derive(Debug, Default, PartialEq)]
pub(crate) struct Exhibits {
    /// The first few losing positions.
    pub(crate) losing: Vec<MirrorGroup>,
    /// Every cause of a forfeit, the earliest first.
    pub(crate) failures: Vec<Failure>,
    /// On 3x3, unless the robot has too many states.
    pub(crate) playable: Option<Playable>,
}

/// Losing positions that are turned or mirrored images of each other.
#[derive(Debug, PartialEq)]
pub(crate) struct MirrorGroup {
    /// Never empty.
    pub(crate) drawn: Vec<LosingPosition>,
    /// How many there are, drawn or not.
    pub(crate) count: u64,
}

/// A position in which the robot may throw the game.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct LosingPosition {
    /// Its first losing move there.
    pub(crate) mistake: Mistake,
    /// Every losing move that the same step may make there.
    pub(crate) cells: CellSet,
    /// A whole game in which the user punishes the mistake.
    pub(crate) game: Route,
}

/// The forfeits of one cause.
#[derive(Debug, PartialEq)]
pub(crate) struct Failure {
    pub(crate) positions: u64,
    /// The earliest forfeit with each of a few error texts; never empty.
    pub(crate) examples: Vec<Forfeit>,
}

/// The mistakes of one kind: all are counted, and the first are listed.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Mistakes {
    pub(crate) kind: MistakeKind,
    pub(crate) count: Count,
    pub(crate) first: Vec<Mistake>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct StepUse {
    pub(crate) name: String,
    pub(crate) count: Count,
}

/// Everything found about one robot, with one first mover.
#[derive(Debug, PartialEq)]
pub struct Analysis {
    pub(crate) summary: SummaryRow,
    pub(crate) steps: Vec<StepUse>,
    /// Worst kind first.
    pub(crate) mistakes: Vec<Mistakes>,
    pub(crate) forfeit_positions: u64,
    pub(crate) shortest_loss: Option<Defeat>,
    /// Empty unless the analysis was made for a page.
    pub(crate) exhibits: Exhibits,
    /// This list and the others may run past `max_rows`, so that there are always examples.
    pub(crate) forfeits: Vec<Forfeit>,
    pub(super) games: Vec<Game>,
    pub(super) max_rows: usize,
    pub(super) reach: Reach,
    /// On each board where its moves are known not to be equally likely.
    pub(super) chances: FxHashMap<Position, Vec<Fraction>>,
    /// The boards on which it may run past its time limit.
    pub(super) timed_out: FxHashSet<Position>,
}

impl Analysis {
    /// Whether the robot can be beaten.
    pub fn verdict(&self) -> Verdict {
        self.summary.verdict()
    }

    /// The games, by result.
    pub fn tally(&self) -> Tally {
        self.summary.totals.tally
    }

    /// The exact odds.
    pub fn odds(&self) -> Odds {
        self.summary.totals.odds
    }

    /// The moves of both players in a shortest game that the robot loses; if it
    /// only ever forfeits, those up to its earliest forfeit.
    pub fn shortest_loss(&self) -> Option<Vec<Cell>> {
        self.games.first().filter(|game| game.ending.is_defeat()).map(|game| game.route.cells().collect())
    }

    pub(crate) fn step_name(&self, step: Option<u8>) -> Option<&str> {
        self.steps.get(usize::from(step?)).map(|step| step.name.as_str())
    }

    /// The step that made `mistake`, as in `step 4 (open-row)`.
    pub(crate) fn blame(&self, mistake: &Mistake) -> Option<String> {
        Some(format!("step {} ({})", mistake.step? + 1, self.step_name(mistake.step)?))
    }

    /// Whether the robot has no other option at any of its turns on the way to `forfeit`, nor there.
    pub(crate) fn must_forfeit(&self, forfeit: &Forfeit) -> bool {
        let mut turns = forfeit.reached_by.moves(self.summary.shape).map(|(position, _)| position);
        let is_forced = |position: Position| {
            position.turn() != forfeit.position.turn() || !self.reach.moves_in(position).has_several()
        };
        turns.all(is_forced) && self.reach.moves_in(forfeit.position).is_empty()
    }

    pub(crate) fn mistakes_of(&self, kind: MistakeKind) -> &Mistakes {
        &self.mistakes[kind as usize]
    }

    pub(crate) fn mistake_count(&self) -> u64 {
        self.mistakes.iter().map(|mistakes| mistakes.count.mistakes).sum()
    }

    pub(crate) fn listed_games(&self) -> impl Iterator<Item = &Game> {
        self.games.iter().take(self.max_rows)
    }

    pub(crate) fn listed_mistakes(&self) -> impl Iterator<Item = &Mistake> {
        self.mistakes.iter().flat_map(|mistakes| &mistakes.first).take(self.max_rows)
    }

    pub(crate) fn listed_forfeits(&self) -> impl Iterator<Item = &Forfeit> {
        self.forfeits.iter().take(self.max_rows)
    }

    /// How many games, mistakes and forfeits the lists leave out.
    pub(crate) fn left_out(&self) -> [u64; 3] {
        [self.tally().games(), self.mistake_count(), self.forfeit_positions]
            .map(|all| all.saturating_sub(self.max_rows as u64))
    }
}
