//! `smart` against the recording of the original Java program.

use std::collections::BTreeSet;

use ttt_analyze::{Cell, Mark, Memory, Position, Robot, RuleRobot, Shape};

use crate::plain_smart;

/// Follows `smart` and its plain twin through every game, and writes down each state as the recording does.
fn record(
    smart: &RuleRobot,
    mark: Mark,
    position: Position,
    (memory, tries): (Memory, u8),
    rows: &mut BTreeSet<String>,
) {
    if position.is_over() {
        return;
    }
    let (mut cells, mut next) = (position.free_cells(), (memory, tries));
    if position.turn() == mark {
        let decision = smart.decide(position, memory);
        (cells, next.0) = (decision.cells(), decision.memory());
        let letter = if mark == Mark::X { 'X' } else { 'O' };
        let plain = plain_smart::choose(&plain_smart::grid(&position.to_string()), letter, &mut next.1);
        assert_eq!(
            plain,
            std::array::from_fn(|index| cells.contains(Cell::new(index + 1).unwrap())),
            "{position}"
        );
        rows.insert(format!("{position},{tries},{cells},{}", next.1));
    }
    for cell in cells {
        record(smart, mark, position.play(cell).unwrap(), next, rows);
    }
}

#[test]
fn smart_makes_the_originals_choices_in_all_its_states() {
    let smart = RuleRobot::builtin("smart").unwrap();
    let mut rows = BTreeSet::new();
    for mark in [Mark::X, Mark::O] {
        record(&smart, mark, Position::start(Shape::classic()), (Memory::default(), 2), &mut rows);
    }
    let recorded = include_str!("../data/original-decisions.csv").lines().skip(1).map(str::to_owned);
    assert_eq!(rows, recorded.collect());
    assert_eq!(rows.len(), 398);
}
