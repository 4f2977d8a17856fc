//! The fewest wrong answers to put right, so that a bot with no steps to edit never loses.

use std::collections::BTreeSet;

use rustc_hash::{FxHashMap, FxHashSet};

use super::mistake::{Judgement, MistakeKind};
use crate::game::{Cell, Position, Shape, Side};
use crate::robot::{MoveTable, Moves};

/// After this many changes have been tried, the best patch so far has to do.
const MAX_CHANGES_TRIED: usize = 200_000;

pub(crate) struct Patch {
    /// The earliest boards first.
    pub(crate) changes: Vec<Correction>,
    /// Whether it is known that no other choice of right moves needs fewer.
    pub(crate) is_fewest: bool,
    /// How many boards the patched bot can reach on which its answer is not known.
    pub(crate) unknown: usize,
}

/// A board on which the bot may throw the game or forfeit, and what to play there.
#[derive(Clone, Copy)]
pub(crate) struct Correction {
    pub(crate) position: Position,
    pub(crate) plays: Moves,
    pub(crate) right: Cell,
}

impl Patch {
    /// A right move may lead off the table, and `ask` has the bot's answers there. No side may be lost from the start.
    pub(crate) fn of(
        table: &MoveTable,
        shape: Shape,
        firsts: &[Side],
        ask: &mut dyn FnMut(Position) -> Option<Moves>,
    ) -> Self {
        let mut patch = Self { changes: Vec::new(), is_fewest: true, unknown: 0 };
        let mut search = Search { answers: answers(table), ask, sequels: FxHashMap::default(), tried: 0 };
        for &first in firsts {
            let start = Position::start(shape);
            let own = search.best(if first == Side::Robot { vec![start] } else { replies(start).collect() });
            patch.changes.extend(own.changes);
            patch.is_fewest &= own.is_fewest;
            patch.unknown += own.unknown;
        }
        patch.changes.sort_by_key(|change| (change.position.marks(), change.position));
        patch
    }
}

/// All that it may do on each board, whatever it remembers. A time-out says nothing of that.
fn answers(table: &MoveTable) -> FxHashMap<Position, Option<Moves>> {
    let mut answers = FxHashMap::default();
    for (question, answer) in &table.answers {
        let moves = Moves { cells: answer.cells, may_forfeit: answer.fault.is_some() && !answer.times_out() };
        if moves.count() > 0 {
            let known: &mut Option<Moves> = answers.entry(question.position).or_default();
            *known = Some(known.map_or(moves, |known| known | moves));
        }
    }
    answers
}

/// The boards on which the bot is asked after the user's move in `position`.
fn replies(position: Position) -> impl Iterator<Item = Position> {
    position.free_cells().iter().filter_map(move |cell| position.play(cell)).filter(|next| !next.is_over())
}

/// Where games can get to while the bot plays soundly.
#[derive(Clone, Default)]
struct Frontier {
    /// With the bot's answer on each.
    wrong: Vec<(Position, Moves)>,
    unknown: Vec<Position>,
}

/// Which of how many options was taken.
type Choice = (usize, usize);

struct Search<'a> {
    answers: FxHashMap<Position, Option<Moves>>,
    ask: &'a mut dyn FnMut(Position) -> Option<Moves>,
    /// The frontier after each move that has been thought of.
    sequels: FxHashMap<(Position, Cell), Frontier>,
    tried: usize,
}

impl Search<'_> {
    /// Tries the choices of right moves depth first, and gives up on any that is no better than the best so far.
    fn best(&mut self, openings: Vec<Position>) -> Patch {
        let start = self.frontier(openings);
        let mut choices = Vec::new();
        let mut best = self.follow(&start, &mut choices, usize::MAX).expect("any patch is within that bound");
        self.tried = 0;
        while let Some(depth) = choices.iter().rposition(|&(taken, options)| taken + 1 < options) {
            if self.tried > MAX_CHANGES_TRIED {
                return Patch { is_fewest: false, ..best };
            }
            choices.truncate(depth + 1);
            choices[depth].0 += 1;
            best = self.follow(&start, &mut choices, best.changes.len()).unwrap_or(best);
        }
        best
    }

    /// The patch that `choices` make, if it has fewer changes than `bound`. They are extended by first options.
    fn follow(&mut self, start: &Frontier, choices: &mut Vec<Choice>, bound: usize) -> Option<Patch> {
        let mut wrong = start.wrong.clone();
        let mut listed = FxHashSet::from_iter(wrong.iter().map(|&(position, _)| position));
        let mut unknown = FxHashSet::from_iter(start.unknown.iter().copied());
        let mut changes = Vec::new();
        while let Some(&(position, plays)) = wrong.get(changes.len()) {
            self.tried += 1;
            let options = self.options(position, &listed);
            if choices.len() == changes.len() {
                choices.push((0, options.len()));
            }
            let right = options[choices[changes.len()].0];
            let sequel = self.sequel(position, right);
            wrong.extend(sequel.wrong.iter().filter(|&&(next, _)| listed.insert(next)));
            unknown.extend(&sequel.unknown);
            changes.push(Correction { position, plays, right });
            if wrong.len() >= bound {
                return None;
            }
        }
        Some(Patch { changes, is_fewest: true, unknown: unknown.len() })
    }

    /// The right moves, less any that brings on all the new wrong answers that an earlier one does.
    fn options(&mut self, position: Position, listed: &FxHashSet<Position>) -> Vec<Cell> {
        let with_its_cost = |cell| {
            let Frontier { wrong, unknown } = self.sequel(position, cell);
            let added =
                BTreeSet::from_iter(wrong.iter().map(|&(next, _)| next).filter(|it| !listed.contains(it)));
            (cell, added, unknown.len())
        };
        let mut all = Vec::from_iter(Judgement::of(position).best.iter().map(with_its_cost));
        all.sort_by_key(|(_, added, unknown)| (added.len(), *unknown));
        let is_needed =
            |&index: &usize| all[..index].iter().all(|earlier| !earlier.1.is_subset(&all[index].1));
        (0..all.len()).filter(is_needed).map(|index| all[index].0).collect()
    }

    fn sequel(&mut self, position: Position, cell: Cell) -> &Frontier {
        if !self.sequels.contains_key(&(position, cell)) {
            let frontier = self.frontier(replies(position.after(cell)).collect());
            self.sequels.insert((position, cell), frontier);
        }
        &self.sequels[&(position, cell)]
    }

    fn frontier(&mut self, mut pending: Vec<Position>) -> Frontier {
        let (mut frontier, mut seen) = (Frontier::default(), FxHashSet::default());
        while let Some(position) = pending.pop() {
            let throws =
                |moves: Moves| Judgement::of(position).worst_of(moves.cells) == Some(MistakeKind::Loses);
            match *self.answers.entry(position).or_insert_with(|| (self.ask)(position)) {
                None => frontier.unknown.push(position),
                Some(moves) if moves.may_forfeit || throws(moves) => frontier.wrong.push((position, moves)),
                Some(moves) => {
                    let later = moves.cells.iter().flat_map(|cell| replies(position.after(cell)));
                    pending.extend(later.filter(|&next| seen.insert(next)));
                }
            }
        }
        frontier
    }
}
