//! `play`.

use std::collections::HashSet;

use crate::harness::Folder;

#[test]
fn the_originals_keystrokes_beat_smart() {
    let folder = Folder::new();
    let run = folder.feed("play", "1\n1\n1\n9\n7\n8\n").exits(0).says("You win!").says("step 4 (open-row)");
    let (_, command) = run.stdout.rsplit_once("ttt-analyze ").unwrap();
    folder.run(command).exits(0).says("1 5 9 3 7 4 8 hold 1 mistake");
}

#[test]
fn a_bad_answer_is_asked_for_again() {
    let run = Folder::new().feed("play", "me\n1\n3\n1\none\n0\n1\n5\n9\n7\n8\n").exits(0);
    run.says("Please type 1 or 2.")
        .says("Please type a cell from 1 to 9.")
        .says("That cell is taken.")
        .says("You win!");
}

#[test]
fn the_end_of_input_quits_cleanly() {
    for input in ["", "1\n", "2\n1\n1"] {
        assert_eq!(Folder::new().feed("play", input).exits(0).says("Goodbye").stderr, "");
    }
}

#[test]
fn a_seed_repeats_a_game() {
    let game = |seed| {
        Folder::new()
            .feed(&format!("play --robot silly --first robot --seed {seed}"), "1 2 3 4 5 6 7 8 9")
            .stdout
    };
    assert_eq!(game(7), game(7));
    assert!((0..5).map(game).collect::<HashSet<_>>().len() > 1);
}

#[test]
fn any_robot_plays_in_any_notation() {
    let folder = Folder::with_recordings();
    folder.run("play --robot crashes.csv --first robot").exits(0).says("the bot forfeits");
    folder.feed("play --robot smart --first user --notation row-col", "1,1\n3 3\n3,1\n3,2").says("You win!");
}
