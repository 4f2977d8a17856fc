//! `repair`.

use proptest::prelude::*;

use crate::harness::{Folder, parse_csv, select};
use crate::plain_rules::{Game, Step};
use crate::random;

#[test]
fn one_edit_repairs_smart() {
    let folder = Folder::new();
    let run = folder
        .run("repair smart")
        .exits(0)
        .remarks("With 1 edit")
        .remarks("Insert prevent-fork after step 3");
    folder.write("fixed.toml", run.stdout);
    folder.run("--robot fixed.toml").exits(0);
    assert_eq!(folder.tallies(), ["95,14,0,0", "372,123,0,0"]);
}

#[test]
fn greedy_is_repaired_without_the_solver() {
    let folder = Folder::new();
    let rules = folder.run("repair greedy").exits(0).stdout;
    assert!(!rules.contains("\"perfect\"") && !rules.contains("\"optimal\""));
    folder.write("fixed.toml", rules);
    folder.run("--robot fixed.toml").exits(0);
}

#[test]
fn a_search_says_when_it_has_nothing_to_do_or_finds_nothing() {
    let folder = Folder::with_recordings();
    folder.run("repair textbook").exits(0).remarks("needs no repair").says("[[step]]");
    assert_eq!(folder.run("repair silly").exits(1).remarks("No repair was found").stdout, "");
    folder.run("repair greedy --size 4x3").exits(1).remarks("no bot can avoid losing");
    folder.run("repair greedy --size 4x4").refuses("12 cells");
    folder.run("repair slow-to-win.csv").exits(0).remarks("no loss to repair");
}

#[test]
fn a_bot_that_plays_like_a_list_is_told_its_cause_and_its_cure() {
    let folder = Folder::with_recordings();
    folder
        .run("no-fork-defence.csv")
        .exits(1)
        .says("not the user's forks")
        .says("It plays like: win, block, center, corner, edge.");
    assert_eq!(folder.report("causes")[0]["cause"], "short-sight");
    let run = folder
        .run("repair no-fork-defence.csv")
        .exits(0)
        .remarks("add a step that stops forks")
        .remarks("a model of the bot");
    folder.write("cured.toml", run.stdout);
    folder.run("cured.toml").exits(0);
    folder.run("slow-to-win.csv").exits(0);
    assert_eq!(folder.report("causes"), []);
}

#[test]
fn a_table_with_two_slips_is_told_those_two() {
    let folder = Folder::with_recordings();
    // On each board two cells are left, and one of them blocks a line.
    let slips = [(".O.XXOOXX", 1, 3), ("XXOOXX.O.", 9, 7)];
    for (board, right, wrong) in slips {
        folder.edit("slow-to-win.csv", &format!("{board},{right}"), &format!("{board},{wrong}"));
    }
    let run =
        folder.run("repair slow-to-win.csv").exits(0).remarks("in 2 positions").remarks("it never loses");
    let mut changes = select(&parse_csv(&run.stdout), "board,right_move,moves");
    changes.sort();
    assert_eq!(changes, slips.map(|(board, right, wrong)| format!("{board},{right},{wrong}")));
}

#[test]
#[ignore = "needs Python"]
fn a_search_is_told_its_cause_and_answers_that_make_it_unbeatable() {
    let folder = Folder::with_bots("causes", &["draw_as_loss.py"]);
    // Scored with no care for when it loses, it goes wrong early, and the right moves lead to new boards.
    folder.edit("causes/draw_as_loss.py", "-1 - board.count(\".\")", "-1");
    let run = folder.run("repair 'causes/draw_as_loss.py:move(board)' --first user").exits(0);
    let changes = parse_csv(&run.remarks("score a draw as a loss").remarks("it never loses").stdout);
    let book = String::from_iter(
        changes.iter().map(|row| format!("'{}': {} - 1, ", row["board"], row["right_move"])),
    );
    let patched =
        format!("\nBOOK = {{{book}}}\ndef patched(board):\n    return BOOK.get(board, move(board))\n");
    folder.write("patched.py", folder.read("causes/draw_as_loss.py") + &patched);
    folder.run("'patched.py:patched(board)' --first user --baseline none").exits(0);
}

fn step(rule: &str) -> Step {
    Step { rules: vec![rule.to_owned()], tries: None, diagonals: true, random: false }
}

/// Every list of steps that one edit makes.
fn edited(steps: &[Step]) -> Vec<Vec<Step>> {
    let with = |steps: &[Step], at: usize, step: &Step| {
        [&steps[..at], std::slice::from_ref(step), &steps[at..]].concat()
    };
    let mut all = Vec::new();
    for rule in random::rules().filter(|rule| !["perfect", "optimal"].contains(rule)) {
        all.extend((0..=steps.len()).map(|at| with(steps, at, &step(rule))));
    }
    for from in 0..steps.len() {
        let rest = [&steps[..from], &steps[from + 1..]].concat();
        all.extend((0..steps.len()).map(|at| with(&rest, at, &steps[from])));
        all.push(rest);
    }
    all
}

proptest! {
    #![proptest_config(random::config(12))]

    #[test]
    fn a_single_edit_is_found_where_there_is_one_and_is_the_best(
        middle in Just(vec!["center", "corner", "edge", "fork", "prevent-fork"]).prop_shuffle(),
        kept in 2..5_usize,
    ) {
        let steps: Vec<Step> = [&["win", "block"], &middle[..kept], &["any"]].concat().into_iter().map(step).collect();
        let game = Game::new(3, 3, 3);
        let chance_if_sound = |steps: &[Step]| {
            let figures = game.figures(steps, 'O', &mut |_, _, _| {});
            (figures.games[2..] == [0, 0]).then_some(figures.win)
        };
        let folder = Folder::with("mine.toml", random::rule_file(&steps));
        let run = folder.run("repair mine.toml --first user").exits(0);
        if chance_if_sound(&steps).is_some() {
            run.remarks("needs no repair");
        } else if let Some(best) = edited(&steps).iter().filter_map(|steps| chance_if_sound(steps)).reduce(f64::max) {
            folder.write("fixed.toml", run.remarks("With 1 edit").stdout);
            let json = folder.run("--robot fixed.toml --first user --json").exits(0).json();
            prop_assert!((json["summary"][0]["p_win"].as_f64().unwrap() - best).abs() < 1e-9);
        } else {
            run.remarks("edits, mine never loses");
        }
    }
}
