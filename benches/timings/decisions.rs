//! The cost of one rule, one decision and one test for a win, on 3x3.

use std::collections::{BTreeSet, HashSet};

use ttt_analyze::{CellSet, Mark, Memory, Position, Robot, Rule, RuleRobot, Shape};

use crate::plain_rules::{Game, Step};
use crate::plain_smart;
use crate::suite::Suite;

/// Any figure that tells sets apart, and is cheap beside what is being timed.
fn checksum(cells: CellSet) -> usize {
    cells.iter().next().map_or(0, |lowest| lowest.number())
}

fn legal_positions() -> Vec<Position> {
    let next = |layer: &BTreeSet<Position>| {
        let moves = layer
            .iter()
            .flat_map(|&position| position.free_cells().iter().filter_map(move |cell| position.play(cell)));
        Some(moves.collect::<BTreeSet<_>>()).filter(|layer| !layer.is_empty())
    };
    std::iter::successors(Some(BTreeSet::from([Position::start(Shape::classic())])), next).flatten().collect()
}

/// Every state in which `robot` is asked to move, as first mover and as second.
fn states(robot: &RuleRobot) -> Vec<(Position, Memory)> {
    let mut asked = Vec::new();
    for mark in [Mark::X, Mark::O] {
        let mut seen = HashSet::new();
        let mut pending = vec![(Position::start(Shape::classic()), Memory::default())];
        while let Some((position, memory)) = pending.pop() {
            if position.is_over() || !seen.insert((position, memory)) {
                continue;
            }
            let decision = (position.turn() == mark).then(|| robot.decide(position, memory));
            asked.extend(decision.map(|_| (position, memory)));
            let (cells, memory) =
                decision.map_or((position.free_cells(), memory), |made| (made.cells(), made.memory()));
            pending.extend(cells.iter().filter_map(|cell| Some((position.play(cell)?, memory))));
        }
    }
    asked
}

pub fn rules(suite: &mut Suite) {
    let positions: Vec<Position> =
        legal_positions().into_iter().filter(|position| !position.is_over()).collect();
    let plain = Game::new(3, 3, 3);
    for &rule in Rule::ALL {
        let step = [Step { rules: vec![rule.to_string()], tries: None, diagonals: true, random: false }];
        let lowest = |position: &Position| {
            plain.decide(&step, &Vec::from_iter(position.to_string().chars()), &mut [0])
        };
        let total = positions.iter().filter_map(lowest).map(|(_, cells)| cells[0] + 1).sum();
        suite.each(&format!("rule/{rule}"), "position", &positions, total, |&position| {
            checksum(rule.cells(position))
        });
    }
}

pub fn robots(suite: &mut Suite) {
    for robot in RuleRobot::builtins() {
        let states = states(&robot);
        let moves = |&(position, memory): &(Position, Memory)| {
            usize::from(!robot.decide(position, memory).cells().is_empty())
        };
        suite.each(&format!("robot/{}", robot.name()), "decision", &states, states.len(), moves);
    }
}

/// Both over the 398 recorded states of the original.
pub fn smart_beside_its_plain_twin(suite: &mut Suite) {
    let rows = include_str!("../../tests/data/original-decisions.csv").lines().skip(1);
    let rows: Vec<Vec<&str>> = rows.map(|row| row.split(',').collect()).collect();
    let total = rows.iter().map(|row| row[2][..1].parse::<usize>().unwrap()).sum();

    let smart = RuleRobot::builtin("smart").unwrap();
    let decide = |&(position, memory): &(Position, Memory)| checksum(smart.decide(position, memory).cells());
    suite.each("smart/rule-file", "decision", &states(&smart), total, decide);

    let state = |row: &Vec<&str>| {
        let mark = if row[0].matches('.').count() % 2 == 1 { 'X' } else { 'O' };
        (plain_smart::grid(row[0]), mark, row[1].parse::<u8>().unwrap())
    };
    suite.each(
        "smart/plain-array",
        "decision",
        &Vec::from_iter(rows.iter().map(state)),
        total,
        |&(grid, mark, mut tries)| {
            plain_smart::choose(&grid, mark, &mut tries)
                .iter()
                .position(|&chosen| chosen)
                .map_or(0, |index| index + 1)
        },
    );
}

pub fn win_detection(suite: &mut Suite) {
    // The 958 final boards, less the 16 drawn ones.
    const WON: usize = 942;
    let positions = legal_positions();
    suite.each("win-detection/bit-set", "position", &positions, WON, |position| {
        position.winner().is_some().into()
    });
    let grids: Vec<_> = positions.iter().map(|position| plain_smart::grid(&position.to_string())).collect();
    suite.each("win-detection/plain-array", "position", &grids, WON, |grid| {
        (plain_smart::has_won(grid, 'X') || plain_smart::has_won(grid, 'O')).into()
    });
}
