//! From a record to a move table.
//!
//! The engines count games by their moves, and a bot may be in several states after the same
//! moves. So each answer is that of a *blend*: the states that the bot may be in, with their odds.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::FxHashMap;

use super::job::{Job, Spot, State};
use super::record::Record;
use super::{Outcome, Scope};
use crate::game::{Cell, Fraction, Position, Side};
use crate::robot::{Answer, Fault, Memory, MoveTable, Question, Sample};

type Blend = Vec<(State, Fraction)>;

/// What a table lacks or assumes, in the games that one side starts.
#[derive(Default)]
pub(super) struct Gaps {
    /// Boards that were not played to the end of their branches, or not read.
    pub(super) unplayed: BTreeSet<Position>,
    /// The first reason why one could not be read.
    pub(super) unread: Option<String>,
    /// Whether an answer was taken from another path to the same board.
    pub(super) has_merged: bool,
    /// Whether that was on a board with no sample. The paths that a survey takes first are not the likely ones.
    has_merged_unsampled: bool,
    /// Whether it was on a board without chance, and whether the path has been seen to decide on any such board.
    has_merged_steady: bool,
    has_memory: bool,
}

impl Gaps {
    /// Whether merging may have bent the odds by any amount.
    pub(super) fn has_guesses(&self) -> bool {
        self.has_merged_unsampled || self.has_merged_steady && self.has_memory
    }
}

/// An answer, and the entries that it can lead to.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Entry {
    position: Position,
    answer: Answer,
    next: Vec<usize>,
}

/// With `borrows`, a path that was not played takes the answers of those that reach the same board.
/// The gaps are indexed by who moves first.
pub(super) fn table(record: &Record, scope: &Scope, borrows: [bool; 2]) -> (MoveTable, [Gaps; 2]) {
    let mut builder = Builder {
        record,
        scope,
        borrows,
        entries: Vec::new(),
        by_blend: FxHashMap::default(),
        by_future: FxHashMap::default(),
        gaps: Default::default(),
    };
    let openings = Job::openings(scope).map(|job| job.spot());
    let openings: Vec<usize> =
        openings.map(|spot| builder.entry(spot.position, vec![(spot.state, Fraction::ONE)])).collect();
    let table = by_board(&builder.entries).unwrap_or_else(|| by_memory(&builder.entries, &openings));
    (MoveTable { is_played: true, ..table }, builder.gaps)
}

/// A table of one row a board, if the way to a board never changes the answer.
fn by_board(entries: &[Entry]) -> Option<MoveTable> {
    let mut answers = FxHashMap::default();
    for Entry { position, answer, .. } in entries {
        let known: &Answer = answers.entry(Question::from(*position)).or_insert_with(|| answer.clone());
        if (known.moves(), known.times_out(), &known.chances)
            != (answer.moves(), answer.times_out(), &answer.chances)
        {
            return None;
        }
    }
    Some(MoveTable { answers, ..MoveTable::default() })
}

/// A table whose memory is the entry that answered last.
fn by_memory(entries: &[Entry], openings: &[usize]) -> MoveTable {
    let memory_of = |index: usize| Memory::numbered(index + 1);
    let row = |memory, index: usize| {
        let Entry { position, answer, .. } = &entries[index];
        (Question { position: *position, memory }, Answer { memory: memory_of(index), ..answer.clone() })
    };
    let first_turns = openings.iter().map(|&index| row(Memory::default(), index));
    let later_turns = entries
        .iter()
        .enumerate()
        .flat_map(|(index, entry)| entry.next.iter().map(move |&next| (index, next)));
    let answers = first_turns.chain(later_turns.map(|(index, next)| row(memory_of(index), next))).collect();
    MoveTable { answers, has_memory: true, ..MoveTable::default() }
}

struct Builder<'a> {
    record: &'a Record,
    scope: &'a Scope<'a>,
    borrows: [bool; 2],
    entries: Vec<Entry>,
    by_blend: FxHashMap<(Position, Blend), usize>,
    by_future: FxHashMap<Entry, usize>,
    gaps: [Gaps; 2],
}

/// What a blend does on a board, before the weights are scaled.
#[derive(Default)]
struct Mix {
    /// For each cell, the states that it leaves the bot in.
    moves: BTreeMap<Cell, BTreeMap<State, Fraction>>,
    forfeit: Option<(Fault, Fraction)>,
}

impl Builder<'_> {
    fn entry(&mut self, position: Position, blend: Blend) -> usize {
        let key = (position, blend);
        if let Some(&index) = self.by_blend.get(&key) {
            return index;
        }
        let sources = self.sources(position, &key.1);
        let own = self.mix(position, &key.1);
        let mix = if sources == key.1 { None } else { Some(self.mix(position, &sources)) };
        let Mix { moves, forfeit } = mix.as_ref().unwrap_or(&own);

        let mut next = Vec::new();
        for &cell in moves.keys() {
            // Only this path's own states go on: after a borrowed move, the next is borrowed too.
            let states = own.moves.get(&cell).cloned().unwrap_or_default();
            let blend: Blend =
                states.keys().copied().zip(Fraction::shares(states.values().copied())).collect();
            let replied = position.after(cell);
            let boards = self.scope.user_moves(replied).iter().map(|cell| replied.after(cell));
            next.extend(
                boards.filter(|board| !board.is_over()).map(|board| self.entry(board, blend.clone())),
            );
        }
        let weights = moves.iter().map(|(&cell, states)| (cell, states.values().copied().sum()));
        let pool = self
            .record
            .pools
            .get(&position)
            .filter(|pool| pool.fair > 0 && (pool.is_chancy || !pool.is_watched));
        let sample = pool.map(|pool| Sample {
            // Where all draws agree, it makes no odds which of them count.
            draws: if pool.is_chancy { pool.measured } else { pool.fair },
            has_varied: pool.is_chancy,
        });
        let answer = Answer { sample, ..Answer::weighed(weights, forfeit.clone()) };

        let index = *self.by_future.entry(Entry { position, answer, next }).or_insert_with_key(|entry| {
            self.entries.push(entry.clone());
            self.entries.len() - 1
        });
        self.by_blend.insert(key, index);
        index
    }

    /// The states whose answers stand for `blend`: its own, or all that were seen on the board.
    fn sources(&mut self, position: Position, blend: &Blend) -> Blend {
        let side = Spot::fresh(position).first() as usize;
        let is_played = !blend.is_empty()
            && blend.iter().all(|&(state, _)| self.record.played(Spot { position, state }).is_some());
        let pool = self.record.pools.get(&position);
        let is_chancy = pool.is_some_and(|pool| pool.is_chancy);
        let answers = || self.record.pooled(position).map(|(_, seen)| seen.moves());
        let gaps = &mut self.gaps[side];
        let is_steady = !is_chancy && !self.record.varies && pool.is_some_and(|pool| pool.is_watched);
        gaps.has_memory =
            gaps.has_memory || is_steady && answers().zip(answers().skip(1)).any(|(a, b)| a != b);
        if self.borrows[side] && self.record.knows(position) && (is_chancy || !is_played) {
            let pooled: Blend =
                self.record.pooled(position).map(|(spot, seen)| (spot.state, seen.measured())).collect();
            let is_its_own =
                matches!((&pooled[..], &blend[..]), ([(pooled, _)], [(own, _)]) if pooled == own);
            if !is_its_own {
                gaps.has_merged = true;
                gaps.has_merged_unsampled |= pool.is_some_and(|pool| pool.fair + pool.leaning == 0);
                gaps.has_merged_steady |= is_steady;
            }
            return pooled;
        }
        if !is_played {
            gaps.unplayed.insert(position);
        }
        blend.clone()
    }

    fn mix(&mut self, position: Position, blend: &Blend) -> Mix {
        let mut mix = Mix::default();
        let gaps = &mut self.gaps[Side::first_when_robot_is(position.turn()) as usize];
        for &(state, odds) in blend {
            let Some(seen) = self.record.spots.get(&Spot { position, state }) else { continue };
            let shares = Fraction::shares(seen.branches.values().map(|branch| branch.measured));
            for ((outcome, state), share) in seen.branches.keys().zip(shares) {
                match outcome {
                    Outcome::Move(cell) => {
                        *mix.moves.entry(*cell).or_default().entry(*state).or_default() += odds * share
                    }
                    Outcome::Forfeit(fault) => {
                        let (shown, chance) = mix.forfeit.get_or_insert((fault.clone(), Fraction::ZERO));
                        *chance += odds * share;
                        // An answer has room for one fault, and a time-out must not hide a real one.
                        if shown.is_time_out() && !fault.is_time_out() {
                            shown.clone_from(fault);
                        }
                    }
                    Outcome::Unread(reason) => {
                        gaps.unplayed.insert(position);
                        gaps.unread.get_or_insert_with(|| reason.clone());
                    }
                    Outcome::GameOver | Outcome::OtherSideStarts => {}
                }
            }
        }
        mix
    }
}
