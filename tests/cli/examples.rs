//! The example bots. `docs.rs` runs their recipes; here they are held against rule robots.

use std::process::Command;

use crate::harness::Folder;

#[test]
#[ignore = "needs Python and Node.js"]
fn the_minimax_examples_play_alike_and_make_no_mistake() {
    let folder = Folder::with_examples();
    let tallies = [
        "tictactoe.py:minimax",
        "agent.py:agent.epsilon = 0; agent.act(board)",
        "script.js:squares = cells; bestMove()",
    ]
    .map(|robot| {
        let mark = if robot.contains(".js") { "--mark O" } else { "" };
        folder.run(&format!("--robot 'examples/{robot}' {mark}")).exits(0);
        assert_eq!(folder.report("mistakes"), []);
        folder.tallies()
    });
    assert!(tallies.iter().all(|other| *other == tallies[0]), "{tallies:?}");
}

#[test]
#[ignore = "needs Python"]
fn the_numpad_example_has_the_classic_bug() {
    let folder = Folder::with_examples();
    let steps = ["win", "block", "center", "corner", "any"]
        .map(|rule| format!("[[step]]\nrule = '{rule}'\npick = 'random'\n"));
    folder.write("twin.toml", steps.concat());
    let losing_boards = |robot: &str| {
        folder.run(&format!("--robot \"{robot}\" --first user")).exits(1);
        let mistakes = folder.report("mistakes").into_iter().filter(|row| row["kind"] == "loses");
        Vec::from_iter(mistakes.map(|row| row["board"].clone()))
    };
    let boards = losing_boards("examples/numpad.py:computer_move([' ', *cells], mark) - 1");
    assert!(boards.contains(&"X...O...X".to_owned()));
    assert_eq!(boards, losing_boards("twin.toml"));
}

#[test]
#[ignore = "needs a C compiler"]
fn the_c_example_is_greedy() {
    let folder = Folder::with_examples();
    let built =
        Command::new("cc").args(["examples/greedy.c", "-o", "bot"]).current_dir(folder.path(".")).status();
    assert!(built.unwrap().success());
    let export = |robot| folder.run(&format!("export {robot}")).exits(0).stdout;
    assert!(export("cmd:./bot --deterministic") == export("greedy"));
}
