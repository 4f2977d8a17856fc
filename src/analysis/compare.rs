//! What changes from one revision of a strategy to the next.

use std::cmp::Ordering;

use rayon::prelude::*;

use super::mistake::{Judgement, MistakeKind};
use super::tree::Ending;
use super::{Analysis, Chance, Probability, Study, SummaryRow, TooLarge, Verdict};
use crate::game::{Block, Fraction, Mark, Position, Side};
use crate::robot::{Moves, Rule, RuleRobot, Step};

/// How many of each list are kept for drawing, however small `max_rows` is.
const DRAWN: usize = 48;

/// A rise in sampled odds counts if it is this many standard deviations.
const DEVIATIONS: f64 = 3.3;

/// Two robots or more, with one first mover.
pub(crate) struct Comparison {
    pub(crate) first: Side,
    pub(crate) analyses: Vec<Analysis>,
    /// From each robot to the next.
    pub(crate) revisions: Vec<Revision>,
    /// The chance of `optimal` to beat a random user.
    pub(crate) optimal_win: Probability,
}

impl Comparison {
    /// `studies` share a shape and a first mover, and there is at least one.
    pub(crate) fn of(studies: &[Study], max_rows: usize) -> Result<Self, TooLarge> {
        let analyses: Vec<Analysis> =
            studies.iter().map(|study| study.analyze(0)).collect::<Result<_, _>>()?;
        let revisions =
            analyses.windows(2).map(|pair| Revision::between(&pair[0], &pair[1], max_rows)).collect();
        let optimal = RuleRobot::unnamed(vec![Step::of([Rule::Optimal])]);
        let optimal_win = Study { robot: &optimal, ..studies[0] }.totals()?.odds.win;
        Ok(Self { first: studies[0].first, analyses, revisions, optimal_win })
    }

    /// The first robot and the last.
    pub(crate) fn ends(&self) -> (&Analysis, &Analysis) {
        (&self.analyses[0], &self.analyses[self.analyses.len() - 1])
    }

    /// Each revision, with the robots before and after it.
    pub(crate) fn steps(&self) -> impl Iterator<Item = (&SummaryRow, &SummaryRow, &Revision)> {
        let pairs = self.analyses.windows(2).zip(&self.revisions);
        pairs.map(|(pair, revision)| (&pair[0].summary, &pair[1].summary, revision))
    }

    /// The comparisons, with any regression first.
    pub(crate) fn worst_first(comparisons: &[Self]) -> Vec<&Self> {
        let mut sorted = Vec::from_iter(comparisons);
        sorted.sort_by_key(|comparison| !comparison.is_regression());
        sorted
    }

    /// Whether the last robot is likelier to lose than the first.
    pub(crate) fn is_regression(&self) -> bool {
        let (old, new) = self.ends();
        new.summary.is_worse_than(&old.summary)
    }

    /// The neighbours of which the later is likelier to lose, unless they are the two ends.
    pub(crate) fn setbacks(&self) -> impl Iterator<Item = (&SummaryRow, &SummaryRow)> {
        let steps = self.steps().filter(|_| self.analyses.len() > 2);
        steps.map(|(old, new, _)| (old, new)).filter(|(old, new)| new.is_worse_than(old))
    }
}

impl SummaryRow {
    /// Whether it is likelier to lose than `old`, to a random user or to the worst, and by more than the luck of a sample.
    /// Time-outs leave no odds to go by: then it is worse if they are new, or if its lost games are.
    pub(crate) fn is_worse_than(&self, old: &Self) -> bool {
        if old.time_outs + self.time_outs > 0 {
            let is_new = |count: fn(&Self) -> u64| count(old) == 0 && count(self) > 0;
            return is_new(|summary| summary.time_outs) || is_new(Self::lost_games);
        }
        let margins = [old, self].into_iter().filter_map(|summary| summary.margins);
        let luck = DEVIATIONS * margins.map(|margins| margins.loss.variance).sum::<f64>().sqrt();
        let has_risen = |chance| {
            old.chance(chance).zip(self.chance(chance)).is_some_and(|(before, now)| {
                now > before && (luck == 0.0 || now.to_f64() - before.to_f64() > luck)
            })
        };
        (old.verdict(), self.verdict()) == (Verdict::NeverLoses, Verdict::CanLose)
            || has_risen(Chance::Loss)
            || has_risen(Chance::WorstLoss)
    }
}

/// The new robot's answer against the old one's, worst first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Change {
    Worse,
    Equal,
    Better,
}

impl Change {
    pub(crate) const ALL: [Self; 3] = [Self::Worse, Self::Equal, Self::Better];

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Worse => "worse",
            Self::Equal => "equal",
            Self::Better => "better",
        }
    }
}

/// What a robot may do on a board.
#[derive(Clone, Copy, PartialEq)]
struct Options<'a> {
    moves: Moves,
    /// Unless all are equally likely.
    chances: Option<&'a Vec<Fraction>>,
    /// Whether either robot is a sample, whose chances on one board are too rough to compare.
    is_sampled: bool,
}

impl Options<'_> {
    /// Whether each option, the forfeit last, is a mistake of this kind. A forfeit loses.
    fn are_mistakes(self, judgement: Judgement, kind: MistakeKind) -> impl Iterator<Item = bool> {
        let cells = self.moves.cells.iter().map(move |cell| judgement.mistakes(kind).contains(cell));
        cells.chain(self.moves.may_forfeit.then_some(kind == MistakeKind::Loses))
    }

    fn may_make(self, judgement: Judgement, kind: MistakeKind) -> bool {
        !(self.moves.cells & judgement.mistakes(kind)).is_empty()
            || (self.moves.may_forfeit && kind == MistakeKind::Loses)
    }

    /// How its chance of such a mistake compares with that of `old`.
    fn against(self, old: Self, judgement: Judgement, kind: MistakeKind) -> Ordering {
        let count = |options: Self| options.are_mistakes(judgement, kind).filter(|&is_one| is_one).count();
        let chance = |options: Self| match options.chances {
            Some(chances) => chances
                .iter()
                .zip(options.are_mistakes(judgement, kind))
                .filter(|pair| pair.1)
                .map(|pair| *pair.0)
                .sum(),
            None => Fraction::new(count(options) as u128, options.moves.count() as u128),
        };
        match self.chances.or(old.chances) {
            _ if self.is_sampled => self.may_make(judgement, kind).cmp(&old.may_make(judgement, kind)),
            Some(_) => chance(self).cmp(&chance(old)),
            None => (count(self) * old.moves.count()).cmp(&(count(old) * self.moves.count())),
        }
    }
}

/// A board that both robots reach and answer differently.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Difference {
    pub(crate) position: Position,
    pub(crate) old: Moves,
    pub(crate) new: Moves,
    pub(crate) change: Change,
    /// The kind of mistake that one answer is likelier to make.
    pub(crate) stake: Option<MistakeKind>,
    /// Whether the other answer may make it too.
    pub(crate) by_degree: bool,
}

impl Difference {
    /// The worse answer is the one likelier to lose; failing that, to give up a win; failing that, to delay one.
    fn judge(position: Position, old: Options, new: Options, judgement: Judgement) -> Self {
        let change_in = |kind| match new.against(old, judgement, kind) {
            Ordering::Greater => Some((Change::Worse, Some(kind))),
            Ordering::Less => Some((Change::Better, Some(kind))),
            Ordering::Equal => None,
        };
        let (change, stake) =
            MistakeKind::ALL.into_iter().find_map(change_in).unwrap_or((Change::Equal, None));
        let by_degree =
            stake.is_some_and(|kind| [old, new].iter().all(|options| options.may_make(judgement, kind)));
        Self { position, old: old.moves, new: new.moves, change, stake, by_degree }
    }
}

/// A list of which all are counted, and the first are kept.
pub(crate) struct Counted<T> {
    pub(crate) count: u64,
    pub(crate) first: Vec<T>,
}

pub(crate) type Boards = Counted<Position>;

impl<T> Default for Counted<T> {
    fn default() -> Self {
        Self { count: 0, first: Vec::new() }
    }
}

impl<T> Counted<T> {
    fn push(&mut self, item: T) {
        self.count += 1;
        self.first.push(item);
    }

    fn absorb<K: Ord>(&mut self, other: Self, limit: usize, key: impl Fn(&T) -> K) {
        self.count += other.count;
        self.first.extend(other.first);
        if self.first.len() > limit {
            self.first.select_nth_unstable_by_key(limit, key);
            self.first.truncate(limit);
        }
    }
}

/// From one robot to the next.
#[derive(Default)]
pub(crate) struct Revision {
    /// Indexed by [`Change`]; the highest stakes first.
    pub(crate) differences: [Counted<Difference>; 3],
    /// Boards on which only the new robot may throw the game or forfeit.
    pub(crate) new_losing: Boards,
    /// Boards on which only the old one may.
    pub(crate) gone_losing: Boards,
    max_rows: usize,
}

impl Revision {
    fn between(old: &Analysis, new: &Analysis, max_rows: usize) -> Self {
        let (layout, mark) = (old.summary.shape.layout(), old.summary.first.robot_mark());
        let limit = max_rows.max(DRAWN);
        let layers = layout.layers().par_iter().filter(|layer| Mark::after(layer.marks) == mark);
        let mut revision = layers
            .flat_map(|layer| layout.blocks(layer))
            .fold(Self::default, |revision, block| revision.with_block(block, old, new))
            .reduce(Self::default, |revision, other| revision.merge(other, limit))
            .merge(Self::default(), limit);
        revision.differences.iter_mut().for_each(|list| list.first.sort_unstable_by_key(order));
        revision.new_losing.first.sort_unstable();
        revision.gone_losing.first.sort_unstable();
        Self { max_rows, ..revision }
    }

    fn with_block(mut self, block: Block, old: &Analysis, new: &Analysis) -> Self {
        let moves = |(cells, ending)| {
            let may_forfeit = ending == Some(Ending::Forfeit);
            Some(Moves { cells, may_forfeit }).filter(|_| may_forfeit || !cells.is_empty())
        };
        let answers =
            old.reach.slots(block.range()).map(moves).zip(new.reach.slots(block.range()).map(moves));
        let is_sampled = old.summary.is_sampled() || new.summary.is_sampled();
        let prospects = old.summary.shape.solver().block_prospects(block);
        for ((position, prospects), (old_moves, new_moves)) in block.positions().zip(prospects).zip(answers) {
            if old.timed_out.contains(&position) || new.timed_out.contains(&position) {
                continue;
            }
            let [old, new] = [(old, old_moves), (new, new_moves)].map(|(analysis, moves)| {
                moves.map(|moves| Options {
                    moves,
                    chances: analysis.chances.get(&position).filter(|_| !is_sampled),
                    is_sampled,
                })
            });
            if old == new {
                continue;
            }
            let judgement = Judgement::new(position, prospects);
            let loses = |options: Option<Options>| {
                options.is_some_and(|options| options.may_make(judgement, MistakeKind::Loses))
            };
            match (loses(old), loses(new)) {
                (false, true) => self.new_losing.push(position),
                (true, false) => self.gone_losing.push(position),
                _ => {}
            }
            if let Some((old, new)) = old.zip(new) {
                let difference = Difference::judge(position, old, new, judgement);
                self.differences[difference.change as usize].push(difference);
            }
        }
        self
    }

    fn merge(mut self, other: Self, limit: usize) -> Self {
        for (own, other) in self.differences.iter_mut().zip(other.differences) {
            own.absorb(other, limit, order);
        }
        self.new_losing.absorb(other.new_losing, limit, |&position| position);
        self.gone_losing.absorb(other.gone_losing, limit, |&position| position);
        self
    }

    pub(crate) fn count(&self) -> u64 {
        self.differences.iter().map(|list| list.count).sum()
    }

    /// The first `max_rows` differences, worst first.
    pub(crate) fn listed(&self) -> impl Iterator<Item = &Difference> {
        self.differences.iter().flat_map(|list| &list.first).take(self.max_rows)
    }

    /// Up to `each` differences of each change, worst first, for drawing. Equal ones tell
    /// little, so they only fill what room the others leave.
    pub(crate) fn telling(&self, each: usize) -> impl Iterator<Item = &Difference> {
        let [worse, equal, better] = self.differences.each_ref().map(|list| &list.first);
        let room = each.saturating_sub(worse.len() + better.len());
        worse.iter().take(each).chain(equal.iter().take(room)).chain(better.iter().take(each))
    }

    pub(crate) fn left_out(&self) -> u64 {
        self.count().saturating_sub(self.max_rows as u64)
    }
}

fn order(difference: &Difference) -> (Option<MistakeKind>, Position) {
    (difference.stake, difference.position)
}
