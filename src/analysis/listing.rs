//! Finding the first games, mistakes and forfeits, for either engine.
//!
//! The census says which lengths are worth a search, and how much there is to find.
//! Each search goes in the order of the cells, and stops once its list is full.

use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::census::Census;
use super::findings::{Defeat, Forfeit, Game};
use super::mistake::{Judgement, Mistake, MistakeKind};
use super::reach::Reach;
use super::tree::{Branches, Ending, Next, State, Tree};
use crate::game::{Block, CellSet, Position, Route};
use crate::robot::{Described, Memory};

/// A layer is scanned if it holds at most this many times what is still wanted.
const SPARSE: usize = 4;

#[derive(Clone, Copy)]
pub(super) struct Lister<'a> {
    pub(super) tree: Tree<'a>,
    /// Indexed by the number of marks.
    pub(super) censuses: &'a [Census],
    /// What the sweep found, if the robot has no memory.
    pub(super) swept: Option<&'a Reach>,
}

impl Lister<'_> {
    /// The first `limit` games: by ending, then by length, then by their cells.
    pub(super) fn games(self, limit: usize) -> Vec<Game> {
        let mut games = Vec::new();
        for ending in Ending::ALL {
            for length in
                (0..self.censuses.len()).filter(|&marks| self.censuses[marks].endings[ending as usize] > 0)
            {
                let barren = FxHashSet::default();
                GameSearch { tree: self.tree, ending, length, limit, games: &mut games, barren }
                    .extend(self.tree.root(), Route::default());
            }
        }
        games
    }

    /// The first `limit` mistakes of a kind, by the moves that reach them.
    pub(super) fn mistakes(self, kind: MistakeKind, limit: usize) -> Vec<Mistake> {
        let mut listed = FxHashSet::default();
        let count = |census: &Census| census.kinds[kind as usize].mistakes;
        let holds_one =
            |judgement: Judgement, cells: CellSet, _| !(cells & judgement.mistakes(kind)).is_empty();
        self.first(
            limit,
            count,
            holds_one,
            |State { position, .. }, reached_by, Branches { cells, step, .. }, found| {
                if cells.is_empty() {
                    return;
                }
                let judgement = Judgement::of(position);
                let fresh = (cells & judgement.mistakes(kind))
                    .iter()
                    .filter(|&cell| listed.insert((position, cell, step)));
                found.extend(fresh.map(|cell| Mistake { position, cell, kind, step, judgement, reached_by }));
            },
        )
    }

    /// The first `limit` boards on which the robot may forfeit, by the moves that reach them.
    pub(super) fn forfeits(self, robot: &dyn Described, limit: usize) -> Vec<Forfeit> {
        let mut listed = FxHashSet::default();
        let count = |census: &Census| census.endings[Ending::Forfeit as usize];
        let holds_one = |_, _, ending| ending == Some(Ending::Forfeit);
        self.first(limit, count, holds_one, |State { position, memory }, reached_by, branches, found| {
            if branches.ending == Some(Ending::Forfeit) && listed.insert(position) {
                found.push(Forfeit { position, fault: robot.fault(position, memory), reached_by });
            }
        })
    }

    /// Lets `collect` see the states of each layer that has something to `count`.
    fn first<T>(
        self,
        limit: usize,
        count: impl Fn(&Census) -> u64,
        holds_one: impl Fn(Judgement, CellSet, Option<Ending>) -> bool + Sync,
        mut collect: impl FnMut(State, Route, Branches, &mut Vec<T>),
    ) -> Vec<T> {
        let mut found = Vec::new();
        for (marks, census) in self.censuses.iter().enumerate() {
            let goal = limit.min(found.len() + count(census) as usize);
            if goal <= found.len() {
                continue;
            }
            // A search would have to visit every earlier state to find a few, where a scan of the layer need not.
            let is_sparse = count(census) as usize <= SPARSE * (goal - found.len());
            if let Some(reach) = self.swept.filter(|_| is_sparse) {
                for (route, position) in self.scan(reach, marks, &holds_one) {
                    collect(position.into(), route, self.tree.branches(position.into()), &mut found);
                }
                found.truncate(limit);
                continue;
            }
            self.tree.visit(|state, route, branches| {
                if found.len() >= goal {
                    Next::Stop
                } else if route.len() < marks {
                    Next::Descend
                } else {
                    collect(state, route, branches, &mut found);
                    Next::Skip
                }
            });
        }
        found.truncate(limit);
        found
    }

    /// The positions of a layer that hold something, each with the first route to it, in the order of those routes.
    fn scan(
        self,
        reach: &Reach,
        marks: usize,
        holds_one: &(impl Fn(Judgement, CellSet, Option<Ending>) -> bool + Sync),
    ) -> Vec<(Route, Position)> {
        let (shape, layout) = (self.tree.shape, self.tree.shape.layout());
        let in_block = |block: Block| {
            let slots =
                block.positions().zip(shape.solver().block_prospects(block)).zip(reach.slots(block.range()));
            let held = slots.filter(|&((position, prospects), (cells, ending))| {
                holds_one(Judgement::new(position, prospects), cells, ending)
            });
            let routed = |((goal, _), _)| {
                Some((self.first_route(self.tree.root(), Route::default(), goal, &mut Vec::new())?, goal))
            };
            Vec::from_iter(held.filter_map(routed))
        };
        let mut found: Vec<(Route, Position)> =
            layout.blocks(&layout.layers()[marks]).flat_map_iter(in_block).collect();
        found.par_sort_unstable_by_key(|&(route, _)| route);
        found
    }

    /// The first way on from `state`, which `route` leads to, that reaches `goal`.
    fn first_route(
        self,
        state: State,
        route: Route,
        goal: Position,
        dead_ends: &mut Vec<Position>,
    ) -> Option<Route> {
        if state.position == goal {
            return Some(route);
        }
        if dead_ends.contains(&state.position) {
            return None;
        }
        let branches = self.tree.branches(state);
        let mut towards = (branches.cells & goal.cells_of(state.position.turn())).iter();
        let found = towards.find_map(|cell| {
            self.first_route(branches.follow(state, cell), route.then(cell), goal, dead_ends)
        });
        dead_ends.extend(found.is_none().then_some(state.position));
        found
    }
}

/// The search for the games of one ending and one length.
struct GameSearch<'a> {
    tree: Tree<'a>,
    ending: Ending,
    length: usize,
    limit: usize,
    games: &'a mut Vec<Game>,
    /// States from which no such game goes on.
    barren: FxHashSet<(CellSet, CellSet, Memory)>,
}

impl GameSearch<'_> {
    fn extend(&mut self, state: State, route: Route) {
        let known = self.games.len();
        if known == self.limit || self.barren.contains(&state.key()) {
            return;
        }
        let branches = self.tree.branches(state);
        if route.len() == self.length {
            self.games.extend(
                (branches.ending == Some(self.ending)).then_some(Game { route, ending: self.ending }),
            );
            return;
        }
        for cell in branches.cells {
            self.extend(branches.follow(state, cell), route.then(cell));
        }
        if self.games.len() == known {
            self.barren.insert(state.key());
        }
    }
}

/// Finds the last move in a lost game that turned it from a drawn or won one.
pub(super) fn defeat(tree: Tree, route: Route) -> Defeat {
    let (mut state, mut reached_by, mut blunder) = (tree.root(), Route::default(), None);
    let mut forced = true;
    for cell in route.cells() {
        let (position, branches) = (state.position, tree.branches(state));
        forced &= !tree.asks_robot(position) || branches.moves().count() == 1;
        let (judgement, kind) = (Judgement::of(position), MistakeKind::Loses);
        if tree.asks_robot(position) && judgement.mistakes(kind).contains(cell) {
            blunder = Some(Mistake { position, cell, kind, step: branches.step, judgement, reached_by });
        }
        (state, reached_by) = (branches.follow(state, cell), reached_by.then(cell));
    }
    Defeat { route, blunder, forced }
}
