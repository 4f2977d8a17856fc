//! One driver for every row of `expected.csv`.

use ttt_analyze::{Probability, RuleRobot, Shape, Side, Verdict, analyze, enumerate};

/// Spells `actual` in the way of `expected`: as a fraction, or with nine places.
fn spelt_like(expected: &str, actual: Probability) -> String {
    match actual.fraction() {
        _ if expected.contains('.') => actual.to_string(),
        (whole, 1) => whole.to_string(),
        (part, whole) => format!("{part}/{whole}"),
    }
}

#[test]
fn every_expected_row_is_reproduced() {
    let rows: Vec<&str> = include_str!("../data/expected.csv").lines().skip(1).collect();
    assert_eq!(rows.len(), 32);
    for row in rows {
        let fields: Vec<&str> = row.split(',').collect();
        let robot = RuleRobot::builtin(fields[0]).unwrap();
        let (width, height) = fields[1].split_once('x').unwrap();
        let shape =
            Shape::new(width.parse().unwrap(), height.parse().unwrap(), fields[2].parse().unwrap()).unwrap();
        let first = if fields[3] == "robot" { Side::Robot } else { Side::User };

        let analysis = analyze(&robot, shape, first).unwrap();
        let (tally, odds) = (analysis.tally(), analysis.odds());
        let counts = [tally.games(), tally.wins, tally.draws, tally.losses].map(|count| count.to_string());
        let chances = [odds.win, odds.draw, odds.loss, odds.worst_loss].into_iter().zip(&fields[8..]);
        let actual: Vec<String> =
            counts.into_iter().chain(chances.map(|(odds, expected)| spelt_like(expected, odds))).collect();
        assert_eq!(actual, fields[4..], "{row}");
        assert_eq!(analysis.verdict() == Verdict::NeverLoses, fields[7] == "0", "{row}");

        let totals = enumerate(&robot, shape, first).unwrap();
        assert_eq!((totals.tally, totals.odds), (tally, odds), "{row}");
    }
}

/// A rule file from words such as `fork:diagonals=false`.
fn tally(steps: &str, first: Side) -> [u64; 3] {
    let step = |words: &str| {
        let (rule, option) = words.split_once(':').unwrap_or((words, ""));
        format!("[[step]]\nrule = '{rule}'\n{option}\n")
    };
    let robot = RuleRobot::parse("test", &steps.split(' ').map(step).collect::<String>()).unwrap();
    let tally = enumerate(&robot, Shape::classic(), first).unwrap().tally;
    [tally.wins, tally.draws, tally.losses]
}

#[test]
fn tries_limit_a_step() {
    assert_eq!(
        tally("win block prevent-fork:tries=1 center corner any:pick='random'", Side::User),
        [350, 133, 12]
    );
    assert_eq!(tally("win block prevent-fork center corner any:pick='random'", Side::User), [372, 123, 0]);
}

#[test]
fn a_step_can_be_blind_to_diagonals() {
    assert_eq!(tally("win block fork:diagonals=false any:pick='random'", Side::Robot), [17024, 10752, 608]);
    assert_eq!(tally("win block fork any:pick='random'", Side::Robot), [12832, 6976, 384]);
}

#[test]
fn the_textbook_with_block_fork_loses_four_games() {
    let steps = "win block fork block-fork center opposite-corner corner edge";
    assert_eq!(tally(steps, Side::Robot)[2] + tally(steps, Side::User)[2], 4);
}

#[test]
fn a_robot_with_memory_is_walked_up_to_twelve_cells() {
    let smart = RuleRobot::builtin("smart").unwrap();
    assert!(enumerate(&smart, Shape::new(4, 3, 3).unwrap(), Side::User).is_ok());
    assert!(enumerate(&smart, Shape::new(13, 1, 3).unwrap(), Side::User).is_err());
}
