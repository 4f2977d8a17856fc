//! `explain`.

use serde_json::json;

use crate::harness::{Folder, parse_csv};

#[test]
fn a_board_gets_each_cells_outcome_and_the_robots_step() {
    let run = Folder::new().run("explain X...O...X").exits(0);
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
        let json = Folder::new().run(&format!("explain --json {position}")).exits(0).json();
        assert_eq!((&json["board"], &json["replies"][0]["moves"]), (&json!("X...O...X"), &json!([3])));
    }
    Folder::new().run("explain ----X----").exits(0).says("....X....: O to move");
}

#[test]
fn the_mistakes_of_a_game_are_marked() {
    let json = Folder::new().run("explain --json 1 5 9 3 7 4 8").exits(0).json();
    let moves = json["moves"].as_array().unwrap();
    let mistakes: Vec<_> = moves.iter().filter(|made| !made["mistake"].is_null()).collect();
    assert_eq!((moves.len(), mistakes.len(), &json["winner"]), (7, 1, &json!("X")));
    assert_eq!((&mistakes[0]["move"], &mistakes[0]["best_moves"]), (&json!(3), &json!([2, 4, 6, 8])));
}

#[test]
fn a_robot_with_memory_answers_in_each_state_that_reaches_the_board() {
    let recorded = include_str!("../data/original-decisions.csv").lines();
    let rows: Vec<Vec<&str>> = recorded.map(|row| row.split(',').collect()).collect();
    let folder = Folder::new();
    for row in rows[1..].iter().step_by(20) {
        let replies = folder.run(&format!("explain --json {}", row[0])).json()["replies"].clone();
        let moves = json!(Vec::from_iter(row[2].split(' ').map(|cell| cell.parse::<u8>().unwrap())));
        assert!(replies.as_array().unwrap().iter().any(|reply| reply["moves"] == moves), "{row:?}");
    }
    folder.run("explain XO.......").exits(0).says("never reaches");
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
        Folder::new().run(&format!("explain {position}")).refuses(reason);
    }
}

#[test]
fn real_pastes_are_read_or_refused_from_standard_input() {
    let folder = Folder::new();
    let known = parse_csv(include_str!("../data/pastes.csv"));
    let known = known.iter().map(|row| (&*row["text"], &*row["board"]));
    for (text, board) in known.chain([
        ("['#', 'X', ' ', ' ', ' ', 'O', ' ', ' ', ' ', 'X']", "X...O...X"),
        ("['X', 'X', ' ', ' ', ' ', 'O', ' ', ' ', ' ', 'O']", "error"),
        ("char[][] b = {{'X', '-', '-'}, {'-', 'O', '-'}, {'-', '-', 'X'}};", "X...O...X"),
        ("[[X,  ,  ], [ , O,  ], [ ,  , X]]", "X...O...X"),
        ("[['X' ' ' ' ']\n [' ' 'O' ' ']\n [' ' ' ' 'X']]", "X...O...X"),
        ("[ 'X', <3 empty items>, 'O', <3 empty items>, 'X' ]", "X...O...X"),
        ("1 0 0\n0 2 0\n0 0 1", "X...O...X"),
        ("X 2 3\n4 O 6\n7 8 X", "X...O...X"),
        ("X 8 9\n4 O 6\n1 2 X", "X...O...X"),
        ("[X][ ][ ]\n[ ][O][ ]\n[ ][ ][X]", "X...O...X"),
        ("❌⬜⬜\n⬜⭕⬜\n⬜⬜❌", "X...O...X"),
        ("Board now:\n    1   2   3\n1   X |   |  \n   ---+---+---\n2     | O |  \n   ---+---+---\n3     |   | X", "X...O...X"),
        ("   |   |\n X |   |\n   |   |\n-----------\n   |   |\n   | O |\n   |   |\n-----------\n   |   |\n   |   | X\n   |   |", "X...O...X"),
        ("X: 1, O: 5, X: 9", "X...O...X"),
        ("1. O 1\n2. X 5\n3. O 9", "X...O...X"),
        ("user 1     bot 5      user 9", "X...O...X"),
        ("moves = [1, 5, 9]", "X...O...X"),
        ("X 1, X 5", "error"),
        ("a1 b2 c3", "error"),
    ]) {
        let run = folder.feed("explain --json", text);
        let read = if run.status == Some(2) { "error".into() } else { run.json()["board"].clone() };
        assert_eq!(read, board, "{text}\n{}", run.stderr);
    }
}

#[test]
fn rows_of_unequal_length_are_refused_by_their_number() {
    let folder = Folder::new();
    for text in [
        "[['X','O',None],[None,'X'],[None,None,'O',None]]",
        "[['X','O',None],\n [None,'X'],\n [None,None,'O']]",
        "['X', 'O', ' ']\n[' ', 'X']\n[' ', ' ', 'O', ' ']",
        "(('X','O',''),('','X'),('','','O',''))",
        "char b[3][3] = {{'X','O','-'},{'-','X'},{'-','-','O','-'}};",
        "[[1, 2, 0], [0, 1], [0, 0, 2, 0]]",
        "[[1 2 0]\n [0 1]\n [0 0 2 0]]",
        "['XO.', '.X', '..O.']",
        "XO./.X/..O.",
        "XO.|.X|..O.",
        "XO. .X ..O.",
        "[1 2 0; 0 1; 0 0 2 0]",
        "X O .\n. X\n. . O .",
    ] {
        folder.feed("explain", text).refuses("row 2 has 2 cells");
    }
    folder.feed("explain --size 4x3", "[[1,0,0],[0,2,0],[0,0,0],[0,0,0]]").refuses("row 1 has 3 cells");
    for text in [
        "['XO.', '.X.', '.O.']",
        "[XO ]\n[ X ]\n[ O ]",
        "X,O,. .,X,. .,O,.",
        "['X','O',0,0,\n'X',0,0,\n'O',0]",
    ] {
        assert_eq!(folder.feed("explain --json", text).exits(0).json()["board"], "XO..X..O.", "{text}");
    }
}

#[test]
fn a_list_says_how_it_was_read_and_can_be_the_users_alone() {
    let folder = Folder::new();
    folder.run("explain 1 6 3 9").exits(0).says("moves of both players").says("pass --user-moves");
    folder.run("explain 1 5 9").exits(0).never_says("--user-moves");
    folder
        .run("explain --user-moves 1 6 3 9")
        .exits(0)
        .says("X has won")
        .says("The moves 1 5 6 7 3 2 9 hold 1 mistake");
    folder.run("explain --user-moves 1 5").refuses("move 2 (5)");
}

#[test]
fn a_board_is_answered_in_its_own_marks_for_the_side_to_move() {
    let folder = Folder::new();
    folder.run("explain XX.OO....").says("X to move").says("--turn O").says("3 win in 1 move");
    folder.run("explain XX.OO.... --turn O").says("XX.OO....: O to move").says("6 win in 1 move");
    assert_eq!(folder.run("explain XX.OO.... --turn O --json").json()["board"], "OO.XX....");
    folder.run("explain '[0, -1, 0, 0, 1, 0, 0, 0, -1]'").says(": 1 to move").never_says("--turn");
    folder.run("explain X........ --turn X").refuses("cannot be X's turn");
}
