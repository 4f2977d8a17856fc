//! What only a page shows of an analysis, and so only a page pays for.

use std::collections::BTreeMap;

use rustc_hash::{FxHashMap, FxHashSet};

use super::findings::{Analysis, Exhibits, Failure, Forfeit, LosingPosition, MirrorGroup};
use super::mistake::{Judgement, Mistake, MistakeKind};
use super::playable::Playable;
use super::tree::{Ending, Next, State, Tree};
use crate::game::{Position, Route, Shape};
use crate::robot::{Cause, Described};

/// How many losing positions are drawn.
pub(super) const DRAWN: usize = 96;

/// How many different error texts are shown for one cause.
const EXAMPLES: usize = 4;

impl Exhibits {
    pub(super) fn of(analysis: &Analysis, tree: Tree, robot: &dyn Described) -> Self {
        Self {
            losing: mirror_groups(analysis, tree),
            failures: failures(analysis, tree, robot),
            playable: if tree.shape == Shape::classic() { Playable::of(tree, robot) } else { None },
        }
    }

    /// Every text in which a bot is quoted.
    pub(crate) fn error_texts(&mut self) -> impl Iterator<Item = &mut String> {
        let examples = self.failures.iter_mut().flat_map(|failure| &mut failure.examples);
        let played = self.playable.iter_mut().flat_map(|playable| &mut playable.faults);
        examples.map(|forfeit| &mut forfeit.fault).chain(played).map(|fault| &mut fault.detail)
    }
}

fn mirror_groups(analysis: &Analysis, tree: Tree) -> Vec<MirrorGroup> {
    let mistakes = analysis.mistakes_of(MistakeKind::Loses);
    let mut groups: Vec<MirrorGroup> = Vec::new();
    let mut index_of = FxHashMap::default();
    for losing in losing_positions(tree, &mistakes.first) {
        let position = losing.mistake.position;
        let index = *index_of.entry(position.canonical()).or_insert(groups.len());
        if index == groups.len() {
            groups.push(MirrorGroup { drawn: Vec::new(), count: losing_images(analysis, position) });
        }
        groups[index].drawn.push(losing);
    }

    groups
}

/// In how many of a position's images the robot may throw the game.
fn losing_images(analysis: &Analysis, position: Position) -> u64 {
    let throws = |&image: &Position| {
        Judgement::of(image).worst_of(analysis.reach.moves_in(image)) == Some(MistakeKind::Loses)
    };
    position.images().filter(throws).collect::<FxHashSet<_>>().len() as u64
}

/// The first boards among losing `mistakes`, each played out.
fn losing_positions(tree: Tree, mistakes: &[Mistake]) -> Vec<LosingPosition> {
    let mut listed = FxHashSet::default();
    let boards =
        mistakes.chunk_by(|a, b| a.reached_by == b.reached_by).filter(|same| listed.insert(same[0].position));
    let played_out = |same: &[Mistake]| LosingPosition {
        mistake: same[0],
        cells: same.iter().map(|mistake| mistake.cell).collect(),
        game: punish(tree, same[0].reached_by.then(same[0].cell)),
    };
    boards.take(DRAWN).map(played_out).collect()
}

/// Finishes a game: the user wins as fast as can be forced, and the robot resists as
/// long as its moves allow.
fn punish(tree: Tree, mut route: Route) -> Route {
    let mut state = route.cells().fold(tree.root(), |state, cell| tree.branches(state).follow(state, cell));
    loop {
        let branches = tree.branches(state);
        let regret = |&cell: &_| tree.shape.solver().prospect_of(state.position, cell).regret();
        let Some(cell) = branches.cells.iter().min_by_key(regret) else { return route };
        (state, route) = (branches.follow(state, cell), route.then(cell));
    }
}

fn failures(analysis: &Analysis, tree: Tree, robot: &dyn Described) -> Vec<Failure> {
    let Some(earliest) = analysis.forfeits.first() else { return Vec::new() };
    // Only a table fails in more than one way, and its size bounds the search for them all.
    if robot.table().is_none() {
        return vec![Failure { positions: analysis.forfeit_positions, examples: vec![earliest.clone()] }];
    }
    let mut by_cause: BTreeMap<Cause, Failure> = BTreeMap::new();
    for forfeit in all_forfeits(tree, robot) {
        let Failure { positions, examples } =
            by_cause.entry(forfeit.fault.cause).or_insert(Failure { positions: 0, examples: Vec::new() });
        *positions += 1;
        if examples.len() < EXAMPLES && examples.iter().all(|example| example.fault != forfeit.fault) {
            examples.push(forfeit);
        }
    }
    let mut failures = Vec::from_iter(by_cause.into_values());
    failures.sort_by_key(|failure| failure.examples[0].reached_by.len());
    failures
}

/// One for each board and cause, the shortest games first.
fn all_forfeits(tree: Tree, robot: &dyn Described) -> Vec<Forfeit> {
    let (mut forfeits, mut listed) = (Vec::new(), FxHashSet::default());
    tree.visit(|State { position, memory }, reached_by, branches| {
        if branches.ending == Some(Ending::Forfeit) {
            let fault = robot.fault(position, memory);
            if listed.insert((position, fault.cause)) {
                forfeits.push(Forfeit { position, fault, reached_by });
            }
        }
        Next::Descend
    });
    forfeits.sort_by_key(|forfeit| forfeit.reached_by.len());
    forfeits
}
