//! The published counts of tic-tac-toe, and the edge of what is a legal board.

use std::collections::HashSet;

use ttt_analyze::{Cell, CellSet, Decision, Mark, Memory, Position, Robot, Shape, Side, Verdict, analyze};

use crate::plain_smart;

fn play_all(position: Position, moves: usize, visit: &mut impl FnMut(Position, usize)) {
    visit(position, moves);
    for next in position.free_cells().iter().filter_map(|cell| position.play(cell)) {
        play_all(next, moves + 1, visit);
    }
}

fn legal_positions(shape: Shape) -> HashSet<Position> {
    let mut positions = HashSet::from([Position::start(shape)]);
    let mut pending = vec![Position::start(shape)];
    while let Some(position) = pending.pop() {
        let next = position.free_cells().iter().filter_map(|cell| position.play(cell));
        pending.extend(next.filter(|&next| positions.insert(next)));
    }
    positions
}

#[test]
fn there_are_5478_positions_and_958_final_boards() {
    let positions = legal_positions(Shape::classic());
    assert_eq!(positions.len(), 5478);
    assert_eq!(positions.iter().filter(|position| position.is_over()).count(), 958);
    assert_eq!(positions.iter().filter(|position| position.winner() == Some(Mark::X)).count(), 626);
}

#[test]
fn games_have_the_published_lengths() {
    let mut games = [0; 10];
    play_all(Position::start(Shape::classic()), 0, &mut |position, moves| {
        games[moves] += u32::from(position.is_over())
    });
    assert_eq!(games, [0, 0, 0, 0, 0, 1440, 5328, 47_952, 72_576, 127_872]);
}

#[test]
fn win_detection_agrees_with_the_plain_version() {
    for position in legal_positions(Shape::classic()) {
        let grid = plain_smart::grid(&position.to_string());
        let winner =
            [(Mark::X, 'X'), (Mark::O, 'O')].into_iter().find(|&(_, mark)| plain_smart::has_won(&grid, mark));
        assert_eq!(position.winner(), winner.map(|(mark, _)| mark), "{position}");
    }
}

#[test]
fn exactly_the_boards_that_play_reaches_can_be_parsed() {
    for (width, height, k) in [(3, 3, 3), (3, 3, 2), (5, 2, 2)] {
        let (shape, cells) = (Shape::new(width, height, k).unwrap(), (width * height) as u32);
        let board = |code: usize| {
            (0..cells).map(|cell| ['.', 'X', 'O'][code / 3_usize.pow(cell) % 3]).collect::<String>()
        };
        let parsed: HashSet<Position> =
            (0..3_usize.pow(cells)).filter_map(|code| Position::parse(shape, &board(code)).ok()).collect();
        assert_eq!(parsed, legal_positions(shape), "{shape}");
    }
}

#[test]
fn shapes_outside_the_limits_are_refused() {
    for (width, height, k) in [(5, 4, 4), (17, 1, 3), (0, 3, 3), (usize::MAX, 2, 3), (3, 3, 4), (3, 3, 0)] {
        assert!(Shape::new(width, height, k).is_err(), "{width}x{height}, {k}");
    }
}

struct Stubborn(CellSet);

impl Robot for Stubborn {
    fn decide(&self, _: Position, _: Memory) -> Decision {
        Decision::any_of(self.0)
    }
}

#[test]
fn a_robot_that_names_no_free_cell_forfeits() {
    let only = |number| Stubborn(Cell::new(number).into_iter().collect());
    for (robot, forfeits) in [(only(5), 8), (only(16), 1), (Stubborn(CellSet::EMPTY), 1)] {
        let analysis = analyze(&robot, Shape::classic(), Side::Robot).unwrap();
        assert_eq!(
            (analysis.verdict(), analysis.tally().forfeits, analysis.tally().games()),
            (Verdict::CanLose, forfeits, forfeits)
        );
        assert_eq!(analysis.odds().loss.fraction(), (1, 1));
    }
}
