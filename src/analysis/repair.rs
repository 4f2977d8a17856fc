//! The search for the fewest edits that make a rule robot unbeatable.

use std::cmp::Reverse;

use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::mistake::{Judgement, MistakeKind};
use super::tree::{Branches, Ending, Next, State, Tree};
use super::{Study, TooLarge};
use crate::game::{Fraction, Route, Shape, Side};
use crate::progress::Progress;
use crate::robot::{MAX_STEPS, Rule, RuleRobot, Step};
use crate::text::{counted, grouped};

pub(crate) const MAX_EDITS: usize = 3;

/// The largest board, in positions; every board of up to 12 cells is within it.
const MAX_POSITIONS: usize = 150_000;

/// The most lists of steps to try for one number of edits.
const MAX_CANDIDATES: usize = 12_000_000;

/// How many refutations of earlier candidates each thread tries first on the next.
const TRAPS_KEPT: usize = 12;

#[derive(Debug, thiserror::Error)]
pub(crate) enum RepairError {
    #[error(
        "`repair` takes boards of up to {} positions, which is 12 cells, and {} has {} cells; try --size 4x3 --first robot",
        grouped(MAX_POSITIONS as u64), .0.size(), .0.cell_count()
    )]
    Board(Shape),
    #[error(
        "no repair takes fewer than {0} edits, and there are more than the limit of {limit} ways to make {0}; \
         remove the steps that never decide, and try again",
        limit = grouped(MAX_CANDIDATES as u64)
    )]
    Candidates(usize),
    #[error(transparent)]
    Engine(#[from] TooLarge),
}

/// One change to a list of steps. Places count from 0, in the list as it is at the time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Edit {
    Insert { rule: Rule, at: u8 },
    Remove { at: u8 },
    Move { from: u8, to: u8 },
}

impl Edit {
    /// Every edit of a list of `len` steps, the earliest place first.
    fn all(len: usize) -> impl Iterator<Item = Self> {
        let insertable = || Rule::ALL.iter().filter(|rule| !matches!(rule, Rule::Perfect | Rule::Optimal));
        let last = len as u8;
        (0..=last).flat_map(move |at| {
            let inserts =
                insertable().filter(move |_| len < MAX_STEPS).map(move |&rule| Self::Insert { rule, at });
            let removal = (at < last && len > 1).then_some(Self::Remove { at });
            let moves = (at + 1..last).flat_map(move |later| {
                [Self::Move { from: later, to: at }, Self::Move { from: at, to: later }]
            });
            inserts.chain(removal).chain(moves)
        })
    }

    /// Edits a list of steps, or of anything that stands for them.
    pub(crate) fn apply<T>(self, steps: &mut Vec<T>, new: impl FnOnce(Rule) -> T) {
        match self {
            Self::Insert { rule, at } => steps.insert(at.into(), new(rule)),
            Self::Remove { at } => drop(steps.remove(at.into())),
            Self::Move { from, to } => {
                let step = steps.remove(from.into());
                steps.insert(to.into(), step);
            }
        }
    }
}

pub(crate) struct Repair {
    /// Empty if the robot never lost.
    pub(crate) edits: Vec<Edit>,
    pub(crate) robot: RuleRobot,
}

/// Among the robots that never lose and take the fewest edits, the one with the best
/// chance to beat a random user, added up over `firsts`.
pub(crate) fn repair(
    robot: &RuleRobot,
    shape: Shape,
    firsts: &[Side],
    max_edits: usize,
    progress: &dyn Progress,
) -> Result<Option<Repair>, RepairError> {
    if shape.layout().len() > MAX_POSITIONS {
        return Err(RepairError::Board(shape));
    }
    if firsts.iter().any(|&first| shape.solver().is_lost_for(first.robot_mark())) {
        return Ok(None);
    }
    let mut candidates = Candidates::new(robot);
    for count in 0..=max_edits {
        if count > 0 {
            candidates.edit_again().ok_or(RepairError::Candidates(count))?;
        }
        progress.begin(&format!("Trying {}", counted(count as u64, "edit")), candidates.latest.len());
        let try_one = |traps: &mut Traps, edits: &Vec<Edit>| {
            let robot = candidates.robot(edits);
            progress.advance(1);
            (!traps.beat(&robot)).then(|| Repair { edits: edits.clone(), robot })
        };
        let traps = || Traps { shape, firsts, known: Vec::new() };
        let repairs: Vec<Repair> = candidates.latest.par_iter().map_init(traps, try_one).flatten().collect();
        let chances: Vec<_> = repairs
            .par_iter()
            .map(|repair| chance_to_win(&repair.robot, shape, firsts))
            .collect::<Result<_, _>>()?;
        // Of equals, `min_by_key` keeps the earliest.
        if let Some((best, _)) = repairs.into_iter().zip(chances).min_by_key(|&(_, chance)| Reverse(chance)) {
            return Ok(Some(best));
        }
    }
    Ok(None)
}

fn chance_to_win(robot: &RuleRobot, shape: Shape, firsts: &[Side]) -> Result<Fraction, TooLarge> {
    firsts.iter().map(|&first| Ok(Study::unwatched(robot, shape, first).totals()?.odds.win.ratio())).sum()
}

/// The distinct robots that some number of edits make, each by its earliest edits.
struct Candidates<'a> {
    original: &'a RuleRobot,
    latest: Vec<Vec<Edit>>,
    /// The distinct steps that can occur; a list of steps is remembered by their places here.
    palette: Vec<Step>,
    seen: FxHashSet<Box<[u8]>>,
}

impl<'a> Candidates<'a> {
    fn new(original: &'a RuleRobot) -> Self {
        // The rules come first, so that each has its place in `Rule::ALL`.
        let palette =
            Rule::ALL.iter().map(|&rule| Step::of([rule])).chain(original.steps.iter().copied()).collect();
        let mut candidates = Self { original, latest: vec![Vec::new()], palette, seen: FxHashSet::default() };
        candidates.seen.insert(candidates.code(&original.steps).into());
        candidates
    }

    fn code(&self, steps: &[Step]) -> Vec<u8> {
        steps
            .iter()
            .filter_map(|step| self.palette.iter().position(|known| known == step))
            .map(|place| place as u8)
            .collect()
    }

    fn robot(&self, edits: &[Edit]) -> RuleRobot {
        let mut steps = self.original.steps.clone();
        edits.iter().for_each(|edit| edit.apply(&mut steps, |rule| Step::of([rule])));
        RuleRobot::unnamed(steps)
    }

    /// Moves on to one more edit, unless there are too many ways to make it.
    fn edit_again(&mut self) -> Option<()> {
        if self.latest.len() * Edit::all(self.original.steps.len()).count() > MAX_CANDIDATES {
            return None;
        }
        for earlier in std::mem::take(&mut self.latest) {
            let before = self.code(&self.robot(&earlier).steps);
            let mut after = Vec::new();
            for edit in Edit::all(before.len()) {
                after.clone_from(&before);
                edit.apply(&mut after, |rule| rule.place() as u8);
                if !self.seen.contains(&after[..]) {
                    self.seen.insert(after[..].into());
                    self.latest.push([&earlier[..], &[edit]].concat());
                }
            }
        }
        Some(())
    }
}

/// Decides whether robots can lose. Similar robots fall for the same moves, so the
/// routes that beat the last few are tried before any search.
struct Traps<'a> {
    shape: Shape,
    firsts: &'a [Side],
    known: Vec<(Side, Route)>,
}

impl Traps<'_> {
    fn beat(&mut self, robot: &RuleRobot) -> bool {
        let tree = |first| Tree::new(robot, self.shape, first);
        if let Some(sprung) = self.known.iter().position(|&(first, route)| falls_on(tree(first), route)) {
            self.known[..=sprung].rotate_right(1);
            return true;
        }
        let found = self.firsts.iter().find_map(|&first| Some((first, route_to_blunder(tree(first))?)));
        self.known.truncate(TRAPS_KEPT);
        self.known.splice(..0, found);
        found.is_some()
    }
}

/// Whether the robot may forfeit or throw the game here.
fn blunders(tree: Tree, state: State, branches: Branches) -> bool {
    let may_throw = || Judgement::of(state.position).worst_of(branches.cells) == Some(MistakeKind::Loses);
    branches.ending == Some(Ending::Forfeit) || (tree.asks_robot(state.position) && may_throw())
}

/// Whether the robot may follow `route`, and then blunder.
fn falls_on(tree: Tree, route: Route) -> bool {
    let follow = |state, cell| {
        Some(tree.branches(state))
            .filter(|branches| branches.cells.contains(cell))
            .map(|branches| branches.follow(state, cell))
    };
    route
        .cells()
        .try_fold(tree.root(), follow)
        .is_some_and(|state| blunders(tree, state, tree.branches(state)))
}

fn route_to_blunder(tree: Tree) -> Option<Route> {
    let mut found = None;
    tree.visit(|state, route, branches| {
        found = blunders(tree, state, branches).then_some(route);
        if found.is_some() { Next::Stop } else { Next::Descend }
    });
    found
}
