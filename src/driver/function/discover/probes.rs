//! The mid-game positions in which readings are tried. Search is cheap there, and a good move is rare.

use std::sync::LazyLock;

use crate::game::{Cell, Mark, Position, Shape, Side};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Task {
    Win,
    Block,
    /// Both sides are one move from a line, so it shows which side the bot takes itself to be.
    Race,
    /// Nobody is, and yet most moves are mistakes.
    Foresee,
    /// One cell is left, after which a game may clear its board.
    Finish,
}

/// Each with the number of marks on the board where the user has started. The cheapest come first.
const TASKS: [(Task, usize); 10] = [
    (Task::Win, 5),
    (Task::Block, 5),
    (Task::Race, 5),
    (Task::Race, 5),
    (Task::Win, 5),
    (Task::Block, 5),
    (Task::Finish, 7),
    (Task::Block, 3),
    (Task::Foresee, 3),
    (Task::Foresee, 3),
];

#[derive(Clone, Copy)]
pub(super) struct Probe {
    pub(super) position: Position,
    pub(super) task: Task,
}

impl Probe {
    /// Those of the games that `firsts` start, in turns.
    pub(super) fn all(firsts: &[Side]) -> Vec<Self> {
        static PROBES: LazyLock<Vec<Probe>> = LazyLock::new(|| {
            let mut dice = fastrand::Rng::with_seed(1);
            let both = TASKS.iter().flat_map(|&(task, marks)| [(task, marks), (task, marks + 1)]);
            both.map(|(task, marks)| Probe::draw(task, marks, &mut dice)).collect()
        });
        let is_wanted = |probe: &&Self| firsts.contains(&Side::first_when_robot_is(probe.position.turn()));
        PROBES.iter().filter(is_wanted).copied().collect()
    }

    fn draw(task: Task, marks: usize, dice: &mut fastrand::Rng) -> Self {
        let mut step =
            |position: Position, _| position.play(dice.choice(Vec::from_iter(position.free_cells().iter()))?);
        loop {
            let reached = (0..marks).try_fold(Position::start(Shape::classic()), &mut step);
            let probe =
                reached.filter(|position| !position.is_over()).map(|position| Self { position, task });
            if let Some(probe) = probe.filter(|probe| probe.sets_its_task()) {
                return probe;
            }
        }
    }

    fn sets_its_task(self) -> bool {
        let Self { position, task } = self;
        let can_win = !position.winning_cells().is_empty();
        let mut moves = position.free_cells().iter().map(|cell| position.after(cell));
        let is_threatened = moves.any(|next| !next.winning_cells().is_empty());
        let good = position.free_cells().filter(|cell| self.is_right(cell)).len();
        match task {
            Task::Win => can_win && !is_threatened && good == 1,
            Task::Block => !can_win && is_threatened && good == 1,
            Task::Race => {
                can_win
                    && is_threatened
                    && good == 1
                    && !position.winning_cells().iter().any(|cell| self.blocks(cell))
            }
            Task::Foresee => !can_win && !is_threatened && good <= 2,
            Task::Finish => !can_win,
        }
    }

    fn blocks(self, cell: Cell) -> bool {
        let mut others = self.position.free_cells().iter().filter(|&other| other != cell);
        others.any(|other| self.position.after(other).winning_cells().contains(cell))
    }

    /// Whether a move keeps the position's value.
    pub(super) fn is_right(self, cell: Cell) -> bool {
        let prospects = Shape::classic().solver().prospects(self.position);
        prospects.best(self.position.free_cells()).contains(cell)
    }

    /// The board and the bot's mark, for a bot that is always `fixed`, or else plays either.
    pub(super) fn view(self, fixed: Option<Mark>) -> (String, Mark) {
        crate::driver::Settings { mark: fixed, ..Default::default() }.view(self.position)
    }
}
