//! Random rule files, against the plain evaluator.

use std::collections::{BTreeMap, BTreeSet};

use proptest::prelude::*;

use crate::harness::{Folder, Row, cells, select};
use crate::plain_rules::{Board, Game, Step, put, turn};
use crate::random;

fn number(row: &Row, column: &str) -> f64 {
    row[column].parse().unwrap()
}

/// The board after `moves`, if the robot may make its share of them.
fn replay(game: &Game, steps: &[Step], robot: char, moves: &[usize]) -> Option<String> {
    let mut spent = vec![0; steps.len()];
    let play = |board: Board, &cell: &usize| {
        let allowed = turn(&board) != robot || game.decide(steps, &board, &mut spent)?.1.contains(&cell);
        (allowed && board[cell] == '.').then(|| put(&board, cell, turn(&board)))
    };
    moves.iter().try_fold(game.start(), play).map(String::from_iter)
}

proptest! {
    #![proptest_config(random::config(150))]

    #[test]
    fn the_reports_agree_with_the_plain_evaluator(
        steps in random::steps(),
        (width, height, k) in random::shape(),
        (first, robot) in prop::sample::select(&[("robot", 'X'), ("user", 'O')][..]),
    ) {
        let game = Game::new(width, height, k);
        let (mut mistakes, mut decided) = (BTreeSet::new(), BTreeMap::<usize, BTreeSet<Board>>::new());
        let expected = game.figures(&steps, robot, &mut |board, step, cells| {
            decided.entry(step).or_default().insert(board.to_vec());
            let mistake = |&cell: &usize| Some(format!("{},{},{}", String::from_iter(board), cell + 1, game.mistake(board, cell)?));
            mistakes.extend(cells.iter().filter_map(mistake));
        });
        let [wins, draws, losses, forfeits] = expected.games;

        let folder = Folder::with("mine.toml", random::rule_file(&steps));
        let flags = format!("--size {width}x{height} --k {k} --first {first} --baseline none --max-rows 20000");
        folder.run(&format!("--robot mine.toml {flags}")).exits(i32::from(losses + forfeits > 0));

        prop_assert_eq!(folder.tallies(), [format!("{wins},{draws},{losses},{forfeits}")]);
        for (column, odds) in [("p_win", expected.win), ("p_loss", expected.loss), ("p_loss_worst", expected.worst)] {
            prop_assert!((number(&folder.report("summary")[0], column) - odds).abs() < 1e-9, "{}", column);
        }

        let positions = (0..steps.len()).map(|step| decided.get(&step).map_or(0, BTreeSet::len).to_string());
        prop_assert_eq!(select(&folder.report("rules"), "positions"), Vec::from_iter(positions));

        let listed = folder.report("mistakes");
        prop_assert_eq!(BTreeSet::from_iter(select(&listed, "board,move,kind")), mistakes);
        for row in listed.iter().take(50) {
            prop_assert_eq!(replay(&game, &steps, robot, &cells(&row["reached_by"])), Some(row["board"].clone()));
        }

        let games = folder.report("games");
        let order = |row: &Row| ("loss forfeit draw win".find(&row["result"]), cells(&row["moves"]).len(), cells(&row["moves"]));
        prop_assert_eq!(games.len() as u64, (wins + draws + losses + forfeits).min(20_000));
        prop_assert!(games.iter().map(order).is_sorted_by(|a, b| a < b));
        for row in games.iter().step_by(games.len() / 50 + 1) {
            prop_assert_eq!(replay(&game, &steps, robot, &cells(&row["moves"])), Some(row["board"].clone()));
        }

        let openings = folder.report("openings");
        prop_assert_eq!(openings.iter().map(|row| number(row, "losses")).sum::<f64>(), losses as f64);
        if first == "user" {
            let mean = openings.iter().map(|row| number(row, "p_win")).sum::<f64>() / (width * height) as f64;
            prop_assert!((mean - expected.win).abs() < 1e-9);
        }
    }
}
