//! Move tables, and `export`.

use crate::harness::{Folder, parse_csv, select};

const NO_FORK_DEFENCE: &str = include_str!("../data/bots/no-fork-defence.csv");

#[test]
fn the_recorded_bots_give_their_figures() {
    let (folder, rows) = (Folder::with_recordings(), parse_csv(include_str!("../data/bots.csv")));
    assert_eq!(rows.len(), 8);
    for (row, tally) in rows.iter().zip(select(&rows, "wins,draws,losses,forfeits")) {
        let status = i32::from(!tally.ends_with(",0,0"));
        folder.run(&format!("--robot {}.csv --first {}", row["table"], row["first"])).exits(status);
        assert_eq!(folder.tallies(), [tally]);
    }
}

#[test]
fn the_recorded_bots_err_in_their_known_positions() {
    let folder = Folder::with_recordings();
    folder.run("--robot no-fork-defence.csv").says("come from 6 positions");
    folder.run("--robot crashes.csv --first user").says("forfeits in 4 positions");
    for (first, positions) in [("robot", 128), ("user", 33)] {
        folder.run(&format!("--robot slow-to-win.csv --first {first}")).exits(0);
        let mut boards = select(&folder.report("mistakes"), "board");
        boards.dedup();
        assert_eq!(boards.len(), positions);
    }
}

#[test]
fn a_table_reads_the_same_however_it_was_saved() {
    let each_line = |change: &dyn Fn(&str) -> String| NO_FORK_DEFENCE.lines().map(change).collect();
    let variants: [String; 10] = [
        NO_FORK_DEFENCE.replace(',', ";"),
        NO_FORK_DEFENCE.replace(',', "\t"),
        format!("\u{feff}{}", NO_FORK_DEFENCE.replace('\n', "\r\n")),
        NO_FORK_DEFENCE.to_lowercase().replace('.', "-"),
        NO_FORK_DEFENCE.to_uppercase().replace('.', "_"),
        format!("My bot, second try\n\n{NO_FORK_DEFENCE}"),
        NO_FORK_DEFENCE.replace('\n', "\n,\n\n"),
        each_line(&|line| format!("note,{line},\"a, b\"\n")),
        each_line(&|line| format!("\"{}\"\n", line.replace(',', "\",\""))),
        each_line(&|line| format!(" {} \n", line.replace(',', " , "))),
    ];
    for text in variants {
        let folder = Folder::with("moves.csv", &text);
        folder.run("--robot moves.csv --baseline none").exits(1);
        assert_eq!(folder.tallies(), ["80,14,0,0", "350,127,12,0"], "{}", &text[..80]);
    }
}

#[test]
fn a_doubtful_table_is_refused_at_its_line() {
    for (text, reason) in [
        ("board,moves\n.........,5\n\n.........,1", "line 4: board ......... has other moves on line 2"),
        ("board,moves\nXX.......,5", "line 2: `XX.......` is not a possible board"),
        ("board,moves\n.........,0", "line 2: there is no cell 0"),
        (
            "board,moves\n.........,4\n....X....,5",
            "line 3: cell 5 is taken, and the table seems to count from 0",
        ),
        ("board,moves\n.........,10", "line 2: `10` is not a move"),
        ("board,moves\n.........,1,3", "line 2: `3` is in a column with no name"),
        ("board,moves\n.........,\"5\nX........,5", "line 2: a quote that opens here is not closed"),
        ("board,moves,size\n............,5,4x3", "pass --size 4x3"),
        ("board,moves,k\n.........,5,2", "pass --k 2"),
        (".........,5", "no header was found"),
        ("board,moves", "no positions"),
    ] {
        Folder::with("moves.csv", text).run("--robot moves.csv").refuses(reason).remarks("moves.csv");
    }
}

#[test]
fn an_export_reads_back_to_the_same_analysis() {
    for (robot, flags) in [("greedy", ""), ("optimal", ""), ("crashes.csv", ""), ("textbook", "--size 4x3")] {
        let folder = Folder::with_recordings();
        let findings = |robot: &str| {
            let status = folder.run(&format!("--robot {robot} {flags} --baseline none")).status;
            let columns = [
                ("summary", "first,wins,draws,losses,forfeits,p_win,p_loss,p_loss_worst,verdict"),
                ("games", "moves,result"),
                ("mistakes", "board,move,kind,best_moves,reached_by"),
            ];
            (status, columns.map(|(table, columns)| select(&folder.report(table), columns)))
        };
        folder.write("copy.csv", folder.run(&format!("export {robot} {flags}")).exits(0).stdout);
        assert!(findings(robot) == findings("copy.csv"), "{robot}");
    }
}

/// Users keep their tables, so these columns must open in every release.
#[test]
fn a_table_with_every_column_opens_whole() {
    let table =
        |sampled| format!("board,moves,size,k,sampled\n..,1 2,2x1,2,{sampled}\nX.,2 forfeit,2x1,2,{sampled}");
    for (sampled, status) in [(false, 0), (true, 3)] {
        let folder = Folder::with("kept.csv", table(sampled));
        folder.run("--robot kept.csv --size 2x1 --k 2 --first robot").exits(status);
        folder.run("--robot kept.csv --size 2x1 --k 2").exits(1);
        assert_eq!(folder.tallies(), ["0,2,0,0", "0,1,0,2"]);
    }
}

#[test]
fn export_refuses_what_no_table_can_hold() {
    let folder = Folder::with(
        "mine.toml",
        "[[step]]\nrule = 'corner'\ntries = 1\n[[step]]\nrule = 'any'\npick = 'random'",
    );
    folder.run("export mine.toml").exits(0);
    let steps = "[[step]]\nrule = 'block'\n[[step]]\nrule = 'edge'\ntries = 2\npick = 'random'\n[[step]]\nrule = 'any'";
    folder.write("mine.toml", steps);
    folder.run("export mine.toml").refuses("its memory changes its answers");
    folder.run("export greedy --size 4x4").refuses("limit of 100,000 positions");
}
