//! Running an analysis: the choice of engine, and the assembly of what it finds.

use super::census::Census;
use super::exhibits::DRAWN;
use super::findings::Exhibits;
use super::findings::{Analysis, Mistakes, StepUse, SummaryRow};
use super::listing::{self, Lister};
use super::mistake::MistakeKind;
use super::reach::Reach;
use super::totals::Totals;
use super::tree::{Ending, Tree};
use super::weighted::Weigher;
use super::{Margins, sweep, walk};
use crate::game::{Position, Shape, Side, Solver};
use crate::progress::{Progress, Unwatched};
use crate::robot::{Answer, Decision, Described, Memory, Question, Robot, Undescribed};

/// A robot with memory met a board on which its games are too many to play one by one.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("a bot with memory is played game by game, which is limited to boards of {} cells; {} has {}", walk::MAX_CELLS, .0.size(), .0.cell_count())]
pub struct TooLarge(Shape);

impl TooLarge {
    /// Whether a robot with memory can be analysed on this board.
    pub(crate) fn check(shape: Shape) -> Result<(), Self> {
        if shape.cell_count() <= walk::MAX_CELLS { Ok(()) } else { Err(Self(shape)) }
    }
}

/// Plays every game against `robot` in which `first` moves first, and looks for its mistakes.
///
/// The work runs on the current [rayon] thread pool.
///
/// # Errors
/// If the robot uses its [`Memory`](crate::Memory) on a board of more than 12 cells.
pub fn analyze(robot: &dyn Robot, shape: Shape, first: Side) -> Result<Analysis, TooLarge> {
    Study::unwatched(&Undescribed(robot), shape, first).analyze(0)
}

/// The tallies and odds of [`analyze`] alone, which is faster.
///
/// # Errors
/// As for [`analyze`].
pub fn enumerate(robot: &dyn Robot, shape: Shape, first: Side) -> Result<Totals, TooLarge> {
    Study::unwatched(&Undescribed(robot), shape, first).totals()
}

/// One robot to be played against, with one first mover.
#[derive(Clone, Copy)]
pub(crate) struct Study<'a> {
    pub(crate) label: &'a str,
    pub(crate) robot: &'a dyn Described,
    pub(crate) shape: Shape,
    pub(crate) first: Side,
    pub(crate) progress: &'a dyn Progress,
}

/// The engine chosen; choosing the sweep has already taken its forward pass.
enum Engine {
    Walk,
    Sweep(Reach, Vec<Census>),
}

/// A robot without its time-outs: those games are left unfinished.
struct Unhurried<'a>(&'a dyn Described);

impl Robot for Unhurried<'_> {
    fn decide(&self, position: Position, memory: Memory) -> Decision {
        let decision = self.0.decide(position, memory);
        let times_out = self.0.answer(position, memory).is_some_and(Answer::times_out);
        Decision { may_forfeit: decision.may_forfeit && !times_out, ..decision }
    }
}

impl<'a> Study<'a> {
    pub(super) fn unwatched(robot: &'a dyn Described, shape: Shape, first: Side) -> Self {
        Self { label: "", robot, shape, first, progress: &Unwatched }
    }

    pub(crate) fn summarize(self) -> Result<SummaryRow, TooLarge> {
        self.totals().map(|totals| self.summary(totals))
    }

    /// The full analysis, with lists of up to `max_rows`.
    pub(crate) fn analyze(self, max_rows: usize) -> Result<Analysis, TooLarge> {
        Ok(self.analyze_with(self.engine(Some(self.shape.solver()))?, max_rows))
    }

    /// The same, with the exhibits that a page draws.
    pub(crate) fn analyze_for_page(self, max_rows: usize) -> Result<Analysis, TooLarge> {
        let analysis = self.analyze(max_rows)?;
        Ok(Analysis { exhibits: Exhibits::of(&analysis, self.tree(), self.robot), ..analysis })
    }

    pub(super) fn totals(self) -> Result<Totals, TooLarge> {
        Ok(match self.engine(None)? {
            Engine::Walk => walk::totals(self.tree(), self.progress),
            Engine::Sweep(reach, _) => sweep::backward(self.tree(), &reach, self.progress),
        })
    }

    fn tree(self) -> Tree<'a> {
        Tree::new(self.robot, self.shape, self.first)
    }

    fn summary(self, mut totals: Totals) -> SummaryRow {
        let Self { shape, first, robot, .. } = self;
        let account = robot.account(first);
        let mut weigher = Weigher::new(self.tree(), robot);
        if self.answers().any(|(_, answer)| answer.chances.is_some()) {
            weigher.correct(&mut totals);
        }
        let is_sampled = account.is_sampled() && self.answers().any(|(_, answer)| answer.sample.is_some());
        let margins = is_sampled.then(|| Margins::of(&mut weigher)).flatten();
        let time_outs = if account.has_time_outs { totals.tally.forfeits - self.other_forfeits() } else { 0 };
        SummaryRow { robot: self.label.to_owned(), shape, first, totals, time_outs, account, margins }
    }

    /// The games that it forfeits other than by a time-out.
    fn other_forfeits(self) -> u64 {
        let totals = enumerate(&Unhurried(self.robot), self.shape, self.first);
        totals.expect("it has the memory of a bot that was just played").tally.forfeits
    }

    /// The entries of the robot's table, if it is one.
    fn answers(self) -> impl Iterator<Item = (&'a Question, &'a Answer)> {
        self.robot.table().into_iter().flat_map(|table| &table.answers)
    }

    /// Walks up to 3x3, and above that sweeps unless the robot turns out to have memory.
    fn engine(self, judge: Option<&Solver>) -> Result<Engine, TooLarge> {
        let cells = self.shape.cell_count();
        if cells <= Shape::classic().cell_count() {
            return Ok(Engine::Walk);
        }
        match sweep::forward(self.tree(), judge, self.progress) {
            Ok((reach, censuses)) => Ok(Engine::Sweep(reach, censuses)),
            Err(sweep::HasMemory) => TooLarge::check(self.shape).map(|()| Engine::Walk),
        }
    }

    fn analyze_with(self, engine: Engine, max_rows: usize) -> Analysis {
        let tree = self.tree();
        let ((reach, censuses), walked) = match engine {
            Engine::Walk => (walk::survey(tree), Some(walk::totals(tree, self.progress))),
            Engine::Sweep(reach, censuses) => ((reach, censuses), None),
        };
        let census = censuses.iter().fold(Census::default(), Census::merge);
        let lister = Lister { tree, censuses: &censuses, swept: walked.is_none().then_some(&reach) };
        // The searches are serial, so they run beside the backward pass.
        let ((games, forfeits, mistakes), totals) = rayon::join(
            || {
                (
                    lister.games(max_rows.max(1)),
                    lister.forfeits(self.robot, max_rows.max(DRAWN)),
                    first_mistakes(lister, &census, max_rows),
                )
            },
            || walked.unwrap_or_else(|| sweep::backward(tree, &reach, self.progress)),
        );
        let summary = self.summary(totals);
        let first_loss = games.first().filter(|game| game.ending == Ending::Loss).map(|game| game.route);
        // Of a bot that was played, only a loss that was seen is shown.
        let seen_loss = summary.account.seen_defeat.filter(|route| route.end(self.shape).is_over());
        let lost = if self.robot.is_played() { seen_loss } else { first_loss };
        let is_exact = |(_, answer): &(_, &Answer)| answer.sample.is_none() && !self.robot.has_memory();
        let chances = self
            .answers()
            .filter(is_exact)
            .filter_map(|(question, answer)| Some((question.position, answer.chances.clone()?)));
        Analysis {
            summary,
            chances: chances.collect(),
            timed_out: self
                .answers()
                .filter(|(_, answer)| answer.times_out())
                .map(|(question, _)| question.position)
                .collect(),
            steps: self
                .robot
                .step_names()
                .into_iter()
                .zip(census.steps)
                .map(|(name, count)| StepUse { name, count })
                .collect(),
            forfeit_positions: census.endings[Ending::Forfeit as usize],
            shortest_loss: lost.map(|route| listing::defeat(tree, route)),
            exhibits: Exhibits::default(),
            mistakes,
            forfeits,
            games,
            max_rows,
            reach,
        }
    }
}

/// The kinds share `max_rows`, worst first, but each keeps enough to be shown.
fn first_mistakes(lister: Lister, census: &Census, max_rows: usize) -> Vec<Mistakes> {
    let mut rows = max_rows;
    let list = |kind| {
        let shown = if kind == MistakeKind::Loses { DRAWN * lister.tree.shape.cell_count() } else { 1 };
        let first = lister.mistakes(kind, rows.max(shown));
        rows = rows.saturating_sub(first.len());
        Mistakes { kind, count: census.kinds[kind as usize], first }
    };
    MistakeKind::ALL.map(list).into()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;
    use crate::game::CellSet;
    use crate::robot::{Rule, RuleRobot};

    const SHAPES: [(usize, usize, usize); 10] = [
        (3, 3, 3),
        (3, 3, 2),
        (4, 2, 3),
        (2, 4, 2),
        (5, 2, 3),
        (7, 1, 3),
        (3, 2, 3),
        (2, 1, 2),
        (1, 1, 1),
        (2, 2, 1),
    ];

    fn assert_engines_agree(robot: &dyn Described, shape: Shape, max_rows: usize) {
        for first in Side::BOTH {
            let study = Study::unwatched(robot, shape, first);
            let Ok((reach, censuses)) = sweep::forward(study.tree(), Some(shape.solver()), &Unwatched) else {
                panic!("the bot has no memory")
            };
            let swept = study.analyze_with(Engine::Sweep(reach, censuses), max_rows);
            assert_eq!(swept, study.analyze_with(Engine::Walk, max_rows), "{shape}, {first} first");
        }
    }

    fn step() -> impl Strategy<Value = String> {
        let rules = prop::collection::vec(prop::sample::select(Rule::ALL), 1..3);
        (rules, any::<bool>(), prop::sample::select(&["first", "random"][..])).prop_map(
            |(rules, diagonals, pick)| {
                let diagonals = diagonals || !rules.contains(&Rule::Fork);
                let names: Vec<String> = rules.iter().map(Rule::to_string).collect();
                format!("[[step]]\nrule = {names:?}\ndiagonals = {diagonals}\npick = {pick:?}\n")
            },
        )
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 120, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn the_engines_agree_on_random_rule_files(
            steps in prop::collection::vec(step(), 1..6),
            (width, height, k) in prop::sample::select(&SHAPES[..]),
            max_rows in 0..400_usize,
        ) {
            let robot = RuleRobot::parse("random", &steps.concat()).unwrap();
            assert_engines_agree(&robot, Shape::new(width, height, k).unwrap(), max_rows);
        }
    }

    #[test]
    fn the_engines_agree_on_the_builtin_robots() {
        for robot in RuleRobot::builtins().filter(|robot| !robot.has_memory()) {
            assert_engines_agree(&robot, Shape::classic(), 10_000);
        }
        assert_engines_agree(&RuleRobot::builtin("greedy").unwrap(), Shape::new(4, 3, 3).unwrap(), 10_000);
    }

    /// Names every cell, so that a forfeit stands beside its moves once a cell is taken.
    struct Careless;

    impl Robot for Careless {
        fn decide(&self, position: Position, _: Memory) -> Decision {
            Decision::any_of(CellSet::from_iter(position.shape().regions().all))
        }
    }

    #[test]
    fn the_engines_agree_on_forfeits_beside_moves() {
        assert_engines_agree(&Undescribed(&Careless), Shape::new(5, 2, 3).unwrap(), 100);
    }
}
