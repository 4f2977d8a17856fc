//! `explain`.

use serde_json::json;

use crate::sandbox::Sandbox;

#[test]
fn a_board_gets_each_cells_outcome_and_the_robots_step() {
    let run = Sandbox::new().run("explain X...O...X").exits(0);
    run.says("8 draw in 6 moves 3 loss in 4 moves 7 loss in 4 moves")
        .says("smart plays 3, by step 4 (open-row)");
}

#[test]
fn every_way_to_give_a_position_finds_the_same_one() {
    for position in [
        "x../.o./..x",
        "X . . / . O . / . . X",
        "1 5 9",
        "1,5,9",
        "--notation 0-8 0 4 8",
        "--notation numpad 753",
    ] {
        let json = Sandbox::new().run(&format!("explain --json {position}")).exits(0).json();
        assert_eq!((&json["board"], &json["replies"][0]["moves"]), (&json!("X...O...X"), &json!([3])));
    }
    Sandbox::new().run("explain ----X----").exits(0).says("....X....: O to move");
}

#[test]
fn the_mistakes_of_a_game_are_marked() {
    let json = Sandbox::new().run("explain --json 1 5 9 3 7 4 8").exits(0).json();
    let moves = json["moves"].as_array().unwrap();
    let mistakes: Vec<_> = moves.iter().filter(|made| !made["mistake"].is_null()).collect();
    assert_eq!((moves.len(), mistakes.len(), &json["winner"]), (7, 1, &json!("X")));
    assert_eq!((&mistakes[0]["move"], &mistakes[0]["best_moves"]), (&json!(3), &json!([2, 4, 6, 8])));
}

#[test]
fn a_robot_with_memory_answers_in_each_state_that_reaches_the_board() {
    let recorded = include_str!("../data/original-decisions.csv").lines();
    let rows: Vec<Vec<&str>> = recorded.map(|row| row.split(',').collect()).collect();
    let sandbox = Sandbox::new();
    for row in rows[1..].iter().step_by(20) {
        let replies = sandbox.run(&format!("explain --json {}", row[0])).json()["replies"].clone();
        let moves = json!(Vec::from_iter(row[2].split(' ').map(|cell| cell.parse::<u8>().unwrap())));
        assert!(replies.as_array().unwrap().iter().any(|reply| reply["moves"] == moves), "{row:?}");
    }
    sandbox.run("explain XO.......").exits(0).says("never reaches");
}

#[test]
fn an_impossible_position_is_refused_with_the_reason() {
    for (position, reason) in [
        ("XXX......", "3 X and 0 O"),
        ("XXXOOO...", "both X and O have a line"),
        ("X...O", "it has 5 cells"),
        ("1 5 5", "move 3 (5) is on a taken cell"),
        ("0 4", "--notation"),
    ] {
        Sandbox::new().run(&format!("explain {position}")).refuses(reason);
    }
}
