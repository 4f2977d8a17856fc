//! One position, or one game, in detail.

use super::mistake::{Judgement, MistakeKind};
use super::tree::{Branches, Next, State, Tree};
use crate::game::{Cell, Mark, Position, Prospect, Route, Shape, Side};
use crate::robot::{Described, Evidence, Fault, Moves};

pub(crate) struct Explanation {
    pub(crate) robot: String,
    pub(crate) position: Position,
    /// What the user's text was taken for.
    pub(crate) reading: Reading,
    /// What the user calls the first mover and the second.
    pub(crate) symbols: [String; 2],
    /// The moves that led here, if they were given.
    pub(crate) reviews: Vec<Review>,
    /// Where each free cell leads the player to move; empty once the game is over.
    pub(crate) prospects: Vec<(Cell, Prospect)>,
    /// Whether the game goes on, with the robot to move.
    pub(crate) robot_moves: bool,
    /// One for each different thing that the robot may do here.
    pub(crate) replies: Vec<Response>,
    pub(crate) evidence: Evidence,
    /// Whether the replies come from games against a bot, unless it never comes here.
    pub(crate) is_played: bool,
}

#[derive(Clone, Copy)]
pub(crate) enum Reading {
    Board { is_turn_assumed: bool },
    BothPlayers { may_be_the_users: bool },
    UserMoves { first: Side },
}

/// The game in which the user plays `cells`, up to the last of them. Where the robot has a choice,
/// it is a game that the robot loses if there is one. The error is how many of the cells can be played.
pub(crate) fn against(
    robot: &dyn Described,
    shape: Shape,
    first: Side,
    cells: &[Cell],
) -> Result<Route, usize> {
    fn play(tree: Tree, state: State, route: Route, cells: &[Cell], made: usize) -> Result<Route, usize> {
        let Some(&next) = cells.get(made) else { return Ok(route) };
        let branches = tree.branches(state);
        if !tree.asks_robot(state.position) {
            let is_legal = branches.cells.contains(next);
            return if is_legal {
                play(tree, branches.follow(state, next), route.then(next), cells, made + 1)
            } else {
                Err(made)
            };
        }
        let games = branches
            .cells
            .iter()
            .map(|cell| play(tree, branches.follow(state, cell), route.then(cell), cells, made));
        let regret = |route: &Route| tree.shape.solver().prospect(route.end(tree.shape)).outcome;
        let (found, failed): (Vec<_>, Vec<_>) = games.partition(Result::is_ok);
        let furthest = failed.into_iter().filter_map(Result::err).max().unwrap_or(made);
        found.into_iter().flatten().min_by_key(regret).ok_or(furthest)
    }
    let tree = Tree::new(robot, shape, first);
    play(tree, tree.root(), Route::default(), cells, 0)
}

/// The solver's opinion of a move that was made.
pub(crate) struct Review {
    pub(crate) position: Position,
    pub(crate) cell: Cell,
    pub(crate) judgement: Judgement,
    /// Whether the robot may have made this move, and all of this player's before it.
    pub(crate) by_robot: bool,
    /// The number and name of the step with which it did.
    pub(crate) step: Option<(usize, String)>,
}

impl Review {
    /// Reviews each move of a game, in which the robot started or not as `firsts` allow.
    pub(crate) fn of_game(
        robot: &dyn Described,
        start: Position,
        route: Route,
        firsts: &[Side],
    ) -> Vec<Self> {
        let review = |(position, cell)| Self {
            position,
            cell,
            judgement: Judgement::of(position),
            by_robot: false,
            step: None,
        };
        let mut reviews: Vec<Self> = route.moves(start.shape()).map(review).collect();
        for &first in firsts {
            let tree = Tree::new(robot, start.shape(), first);
            let mut state = tree.root();
            for review in &mut reviews {
                let branches = tree.branches(state);
                if !branches.cells.contains(review.cell) {
                    break;
                }
                if tree.asks_robot(state.position) {
                    (review.by_robot, review.step) = (true, named_step(robot, branches));
                }
                state = branches.follow(state, review.cell);
            }
        }
        reviews
    }

    pub(crate) fn mistake(&self) -> Option<MistakeKind> {
        self.judgement.worst_of(self.cell)
    }
}

/// What the robot does on the board, in one state.
pub(crate) struct Response {
    pub(crate) moves: Moves,
    pub(crate) fault: Option<Fault>,
    pub(crate) step: Option<(usize, String)>,
    pub(crate) judgement: Judgement,
    /// For a bot or a robot with memory, the first moves that bring it into this state.
    pub(crate) reached_by: Option<Route>,
}

impl Explanation {
    /// What the user calls `mark`.
    pub(crate) fn symbol(&self, mark: Mark) -> &str {
        &self.symbols[mark as usize]
    }

    pub(crate) fn of(
        label: &str,
        robot: &dyn Described,
        position: Position,
        route: Option<Route>,
        firsts: &[Side],
    ) -> Self {
        let (shape, first) = (position.shape(), Side::first_when_robot_is(position.turn()));
        let cells = position.free_cells().iter().filter(|_| !position.is_over());
        let robot_moves = !position.is_over() && firsts.contains(&first);
        Self {
            robot: label.to_owned(),
            position,
            reading: Reading::Board { is_turn_assumed: false },
            symbols: [Mark::X, Mark::O].map(|mark| mark.to_string()),
            reviews: Review::of_game(robot, Position::start(shape), route.unwrap_or_default(), firsts),
            prospects: cells.map(|cell| (cell, shape.solver().prospect_of(position, cell))).collect(),
            robot_moves,
            replies: if robot_moves {
                replies(robot, Tree::new(robot, shape, first), position)
            } else {
                Vec::new()
            },
            is_played: robot.is_played(),
            evidence: robot.account(first).evidence,
        }
    }
}

fn replies(robot: &dyn Described, tree: Tree, position: Position) -> Vec<Response> {
    let reply = |state: State, branches: Branches, reached_by| Response {
        moves: branches.moves(),
        fault: branches.ending.map(|_| robot.fault(position, state.memory)),
        step: named_step(robot, branches),
        judgement: Judgement::of(position),
        reached_by,
    };
    let out_of_the_blue = || reply(position.into(), tree.branches(position.into()), None);
    if !robot.has_memory() && !robot.is_played() {
        return vec![out_of_the_blue()];
    }
    let mut replies: Vec<Response> = Vec::new();
    tree.visit(|state, route, branches| {
        if state.position == position {
            let new = reply(state, branches, Some(route));
            if !replies.iter().any(|known| (known.moves, &known.step) == (new.moves, &new.step)) {
                replies.push(new);
            }
        }
        if state.position.leads_to(position) { Next::Descend } else { Next::Skip }
    });
    if replies.is_empty() && robot.is_played() {
        replies.push(out_of_the_blue());
    }
    replies.retain(|reply| reply.moves.count() > 0);
    replies
}

fn named_step(robot: &dyn Described, branches: Branches) -> Option<(usize, String)> {
    let index = usize::from(branches.step?);
    Some((index + 1, robot.step_names().into_iter().nth(index)?))
}
