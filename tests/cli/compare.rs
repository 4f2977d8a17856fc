//! `compare`.

use std::collections::HashMap;

use crate::harness::{Folder, cells, parse_csv, select};
use crate::plain_rules::Game;

#[test]
fn the_last_revision_of_smart_is_a_regression() {
    let run = Folder::new().run("compare smart-v2 smart").exits(1);
    assert!(run.stdout.starts_with("Regression as second mover"));
    run.says("12 lost games become 17")
        .says("worse: it now throws the game")
        .says("Losing positions that are new: 3");
}

#[test]
fn a_repair_is_none() {
    let run = Folder::new().run("compare smart smart-fixed").exits(0);
    run.says("better: it no longer throws the game").says("Losing positions that are gone: 9");
}

#[test]
fn only_the_first_and_last_robots_decide_the_status() {
    let folder = Folder::new();
    assert_eq!(folder.run("compare smart silly textbook --json").exits(0).json()["regression"], false);
    folder.run("compare textbook perfect smart").exits(1);
    folder.run("compare textbook smart --first robot").exits(0);
}

#[test]
fn a_robot_named_twice_gets_two_labels() {
    let folder = Folder::new();
    folder.run("compare smart smart --first user --out .").exits(0).says("the same answers");
    assert_eq!(select(&parse_csv(&folder.read("summary.csv")), "robot"), ["smart", "smart #2"]);
}

#[test]
fn the_differences_of_two_tables_are_those_of_their_rows() {
    let folder = Folder::with_recordings();
    folder.run("compare no-fork-defence.csv random-corners.csv --out .").exits(1);
    let [old, new] = ["no-fork-defence.csv", "random-corners.csv"].map(|file| {
        let rows = parse_csv(&folder.read(file)).into_iter();
        rows.map(|row| (row["board"].clone(), row["moves"].clone())).collect::<HashMap<_, _>>()
    });

    let game = Game::new(3, 3, 3);
    let shares_of_mistakes = |board: &str, moves: &str| {
        let board = Vec::from_iter(board.chars());
        let cells = cells(moves);
        let count = |kind| cells.iter().filter(|&&cell| game.mistake(&board, cell) == Some(kind)).count();
        ["loses", "gives-up-win", "delays-win"].map(|kind| 2520 * count(kind) / cells.len())
    };
    let difference = |(board, before): (&String, &String)| {
        let after = new.get(board).filter(|&after| after != before)?;
        let order = shares_of_mistakes(board, after).cmp(&shares_of_mistakes(board, before));
        Some(format!("{board},{before},{after},{}", ["better", "equal", "worse"][(order as i8 + 1) as usize]))
    };
    let mut expected: Vec<String> = old.iter().filter_map(difference).collect();

    let rows = parse_csv(&folder.read("differences.csv"));
    let mut listed = select(&rows, "board,moves_a,moves_b,change");
    listed.sort();
    expected.sort();
    assert_eq!(listed, expected);
    assert!(rows.is_sorted_by_key(|row| (row["first"].clone(), "worse equal better".find(&row["change"]))));
}
