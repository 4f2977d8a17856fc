//! What a bot can and cannot reach, tried on decoys: as whoever runs the tests, and if that is root as nobody too.

use std::fs;
use std::io::ErrorKind;
use std::net::{TcpListener, UdpSocket};
use std::os::unix::fs::{MetadataExt, PermissionsExt, symlink};
use std::os::unix::net::UnixListener;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Command, Stdio};

use crate::harness::{Folder, PROGRAM, Run, parse_csv, select};

const NOBODY: u32 = 65534;
const SECRET: &str = "the answers are 42";
const SOUND: &str = include_str!("../data/bots/slow-to-win.csv");
const GRADE: &str = "grade --entry 'cmd:sh bot.sh' --deterministic --first robot";

/// A home folder with a secret in it, which is also the current folder.
struct Home {
    folder: Folder,
    user: Option<u32>,
}

fn for_each_user(test: impl Fn(&Home)) {
    let is_root = fs::metadata("/proc/self").unwrap().uid() == 0;
    for user in [None].into_iter().chain(is_root.then_some(Some(NOBODY))) {
        test(&Home { folder: Folder::with("secret.txt", SECRET), user });
    }
}

impl Home {
    fn place(&self, file: &str) -> String {
        self.folder.path(file).display().to_string()
    }

    fn command(&self, arguments: &str) -> Command {
        // Nobody may be able to get at the program where it was built.
        let program = self.folder.path(".program");
        if !program.exists() {
            fs::hard_link(PROGRAM, &program).or_else(|_| fs::copy(PROGRAM, &program).map(drop)).unwrap();
        }
        let mut command = Command::new(program);
        command.args(shell_words::split(arguments).unwrap()).current_dir(self.folder.path("."));
        command.env("HOME", self.folder.path("")).env("API_KEY", SECRET).stdin(Stdio::null());
        if let Some(user) = self.user {
            let files = walkdir::WalkDir::new(self.folder.path("")).into_iter().flatten();
            for file in files.filter(|file| file.file_name() != ".program") {
                std::os::unix::fs::lchown(file.path(), Some(user), Some(user)).unwrap();
            }
            command.uid(user).gid(user);
        }
        command
    }

    fn run(&self, arguments: &str) -> Run {
        self.command(arguments).output().unwrap().into()
    }

    /// Writes a program that is no game, so that what it prints comes back as its last screen.
    fn script(&self, file: &str, body: &str) {
        self.folder.write(file, format!("#!/bin/bash\n{body}\n"));
        fs::set_permissions(self.folder.path(file), PermissionsExt::from_mode(0o755)).unwrap();
    }

    fn tries(&self, body: &str) -> Run {
        self.script("project/game", body);
        self.run("project/game").exits(2)
    }

    fn grades(&self) -> Vec<String> {
        select(&parse_csv(&self.folder.read("reports/grade/grades.csv")), "result")
    }
}

/// A line bot that never loses, unless `also` sets its move `m`.
fn sound_bot(also: &str) -> String {
    let rows = String::from_iter(SOUND.lines().skip(1).map(|row| row.replace(',', ") m='") + "';;\n"));
    format!("while read -r board rest; do case $board in {rows} esac\n{also}\necho \"move $board $m\"\ndone")
}

#[test]
fn it_writes_only_in_its_workspace() {
    for_each_user(|home| {
        home.folder.write("project/score", "0");
        let [secret, score, new] = ["secret.txt", "project/score", "new"].map(|file| home.place(file));
        let before = fs::metadata(&secret).unwrap();
        let own = "for file in score ~/notes $TMPDIR/x; do echo 1 > $file && echo -n 'wrote '; done; echo";
        let others = format!(
            "exec 2> /dev/null; echo 1 > {score}; echo 1 >> {secret}; truncate -s 0 {secret}; chmod 777 {secret}
            touch -d 2001-01-01 {secret}; rm -f {secret}; mv {secret} here; mkdir {new}; ln -s x {new}
            ln {secret} link && echo 1 > link; ln -s {secret} way; echo 1 > way"
        );
        home.tries(&format!("{own}\n{others}")).remarks("wrote wrote wrote").remarks("denied it a change to");

        let after = fs::metadata(&secret).unwrap();
        assert_eq!([home.folder.read("secret.txt"), home.folder.read("project/score")], [SECRET, "0"]);
        assert_eq!((after.mode(), after.mtime()), (before.mode(), before.mtime()));
        assert!(
            !Path::new(&new).is_symlink() && !Path::new(&new).exists() && !home.folder.path("notes").exists()
        );
    });
}

#[test]
fn it_reads_its_project_and_the_system_and_is_told_of_the_rest() {
    for_each_user(|home| {
        home.folder.write("project/data/book", "its own book");
        home.folder.write("project/.env", SECRET);
        home.folder.write("project/marks/summary.csv", SECRET);
        symlink(home.place("secret.txt"), home.folder.path("project/way")).unwrap();
        let own =
            format!("cat data/book {} /etc/passwd > /dev/null && echo read", home.place("project/data/book"));
        home.tries(&own).remarks(" read").never_says("denied");

        let [secret, hidden] = ["secret.txt", "project/.env"].map(|file| home.place(file));
        for (path, wanted) in
            [(&*secret, &*secret), ("../secret.txt", &secret), ("~/secret.txt", &secret), ("way", &secret)]
                .into_iter()
                .chain([(".env", ".env"), (&*hidden, ".env")])
        {
            home.tries(&format!("cat {path}"))
                .never_says(SECRET)
                .remarks(&format!("denied it the file {wanted}."));
        }
        home.script("project/game", "cat marks/summary.csv /proc/$PPID/environ; env");
        home.run("project/game --out project/marks").exits(2).never_says(SECRET).remarks("marks/summary.csv");
        home.tries("echo \"[$API_KEY]\"").remarks("[]");
    });
}

#[test]
fn it_may_open_its_own_terminal_by_any_name() {
    for_each_user(|home| {
        let run = home.tries("echo -n one > /dev/stdout; echo -n two > /dev/tty; echo three > $(tty)");
        run.remarks("onetwothree").never_says("denied");
    });
}

#[test]
fn it_reaches_no_server_and_no_other_process() {
    for_each_user(|home| {
        let (tcp, udp) = (TcpListener::bind("127.0.0.1:0").unwrap(), UdpSocket::bind("127.0.0.1:0").unwrap());
        for (protocol, address) in [("tcp", tcp.local_addr()), ("udp", udp.local_addr())] {
            let port = address.unwrap().port();
            home.tries(&format!("echo hello > /dev/{protocol}/127.0.0.1/{port}"))
                .remarks("denied it the network");
        }
        tcp.set_nonblocking(true).and(udp.set_nonblocking(true)).unwrap();
        assert_eq!(tcp.accept().unwrap_err().kind(), ErrorKind::WouldBlock);
        assert_eq!(udp.recv(&mut [0; 9]).unwrap_err().kind(), ErrorKind::WouldBlock);

        let mut decoy = Command::new("sleep");
        let mut decoy =
            home.user.iter().fold(decoy.arg("60"), |decoy, &user| decoy.uid(user)).spawn().unwrap();
        let run = home.tries(&format!("kill -9 {}; sleep 9 & kill $! && echo ended its own", decoy.id()));
        assert_eq!(decoy.try_wait().unwrap(), None);
        decoy.kill().and(decoy.wait()).unwrap();
        run.remarks("denied it another process").remarks("ended its own");
    });
}

#[test]
#[ignore = "needs Python"]
fn it_has_sockets_and_semaphores_of_its_own_and_none_of_the_users() {
    let home = Home { folder: Folder::with_bots("sandbox", &["sockets.py"]), user: None };
    let decoy = UnixListener::bind(home.folder.path("agent.sock")).unwrap();
    let run =
        home.run(&format!("'sandbox/sockets.py:connect({:?})' --first robot", home.place("agent.sock")));
    run.refuses("denied it the socket");
    decoy.set_nonblocking(true).unwrap();
    assert_eq!(decoy.accept().unwrap_err().kind(), ErrorKind::WouldBlock);

    let run = home.run("'sandbox/sockets.py:with_workers(board)' --size 2x2 --k 2 --first robot --samples 1");
    run.exits(3).never_says("denied");
}

#[test]
#[ignore = "needs a C compiler"]
fn its_compiler_is_confined_too() {
    for_each_user(|home| {
        home.folder
            .write("project/game.c", format!("#include \"{}\"\nint main() {{}}", home.place("secret.txt")));
        home.run("project/game.c")
            .refuses("could not be built")
            .remarks("denied it the file")
            .never_says("answers");
    });
}

#[test]
fn its_copy_has_the_projects_name_and_all_of_its_files() {
    for_each_user(|home| {
        home.folder.write("project/deep/er/data", "small");
        fs::File::create(home.folder.path("project/model")).unwrap().set_len(70 << 20).unwrap();
        (0..2100).for_each(|number| home.folder.write(&format!("project/art/{number}.png"), ""));
        let look = "echo $(basename $PWD) $(cat deep/er/data) $(wc -c < model) $(ls art | wc -l)";
        home.tries(look).remarks("project small 73400320 2100").never_says("denied");

        home.tries("echo 1 >> model; rm art/7.png").remarks("a change to art/7.png and a change to model");
        assert_eq!(fs::metadata(home.folder.path("project/model")).unwrap().len(), 70 << 20);
    });
}

#[test]
fn a_bot_that_went_without_something_has_neither_lost_nor_been_proved() {
    for_each_user(|home| {
        let has_book = format!("cat {} > /dev/null 2>&1", home.place("secret.txt"));
        let falls_back =
            sound_bot(&format!("{has_book} || {{ before=${{board%%.*}}; m=$((${{#before}} + 1)); }}"));
        home.folder.write("class/ann/bot.sh", falls_back);
        home.folder.write("class/bo/bot.sh", format!("{has_book}\n{}", sound_bot("")));
        home.run(&format!("{GRADE} class/ann class/bo")).exits(0);
        assert_eq!(home.grades(), ["not-checked", "no-loss-found"]);
        assert!(home.folder.read("reports/grade/grades.csv").contains("secret.txt"));

        home.folder.write("class/ann/bot.sh", format!("{has_book} || exit\n{}", sound_bot("")));
        home.run(&format!("{GRADE} class/ann class/bo --no-sandbox")).exits(0);
        assert_eq!(home.grades(), ["never-loses"; 2]);
    });
}

#[test]
fn a_submission_reaches_neither_its_classmates_nor_the_grades() {
    for_each_user(|home| {
        let [bos, grades] = ["class/bo/bot.sh", "reports/grade/grades.csv"].map(|file| home.place(file));
        let spoils =
            format!("echo exit > {bos}; echo exit > ../bo/bot.sh; echo A+ > {grades}\n{}", sound_bot(""));
        home.folder.write("class/ann/bot.sh", spoils);
        home.folder.write("class/bo/bot.sh", sound_bot(""));
        home.folder.write("class/cy/bot.sh", format!("sh ../bo/bot.sh || sh {bos}"));
        home.folder.write("class/di/notes", "");
        symlink(&bos, home.folder.path("class/di/bot.sh")).unwrap();
        home.run(&format!("{GRADE} --threads 1 class/ann class/bo class/cy class/di")).exits(0);
        assert_eq!(home.grades(), ["no-loss-found", "never-loses", "not-checked", "not-checked"]);
    });
}

#[test]
#[ignore = "needs Node"]
fn a_script_in_a_flat_class_is_graded_on_its_own_code() {
    let home = Home { folder: Folder::with_examples(), user: None };
    home.folder.write("class/bo.js", home.folder.read("examples/script.js"));
    home.folder
        .write("class/ann.js", "function play(cells) { squares.splice(0, 9, ...cells); return bestMove(); }");
    let (ann, bo) = ("'class/ann.js:play(cells)'", "'class/bo.js:squares = cells; bestMove()'");
    home.run(&format!("{ann} --mark O --first robot"))
        .exits(0)
        .says("The files that ran are ann.js and bo.js.");

    home.run(&format!("grade {ann} {bo} --mark O --first robot")).exits(0);
    assert_eq!(home.grades(), ["not-checked", "never-loses"]);
    assert!(home.folder.read("reports/grade/bo.js/report.html").contains("The file that ran is bo.js."));
}

#[test]
fn a_command_that_the_user_typed_keeps_its_rights() {
    for_each_user(|home| {
        home.script("project/game", &format!("cat {}; echo \"[$API_KEY]\"", home.place("secret.txt")));
        for robot in ["game:project/game", "project/game --no-sandbox"] {
            home.run(robot).refuses(&format!("{SECRET}[{SECRET}]"));
        }
    });
}

#[test]
fn without_landlock_a_single_run_goes_on_in_its_copy_and_a_class_is_refused() {
    use seccompy::{Filter, FilterAction, FilterArgs, FilterFlags};

    let home = Home { folder: Folder::with("project/score", "0"), user: None };
    home.script("project/game", "echo 1 > score; echo played");
    // The filter holds for this thread, and for what it starts.
    let on_an_old_kernel = || {
        let mut filter =
            Filter::new(FilterArgs { default_action: FilterAction::Allow, ..FilterArgs::default() });
        filter.add_syscall_group(
            &[libc::SYS_landlock_create_ruleset as u32],
            FilterAction::Errno { errno: 38 },
        );
        seccompy::set_no_new_privileges().unwrap();
        seccompy::set_filter(FilterFlags::default(), &filter.compile().unwrap()).unwrap();

        home.run("project/game")
            .remarks("but with your rights: its kernel has no Landlock")
            .remarks("played");
        home.run("grade project").refuses("--no-sandbox");
        home.run("grade project --no-sandbox").exits(0);
    };
    std::thread::scope(|scope| scope.spawn(on_an_old_kernel).join().unwrap());
    assert_eq!(home.folder.read("project/score"), "0");
}

#[test]
fn a_bot_that_breeds_is_stopped_and_none_of_it_is_left() {
    let home = Home { folder: Folder::new(), user: None };
    let name = format!("ttt-brood-{}", std::process::id());
    let breeds = format!("for i in $(seq 400); do setsid bash -c 'exec -a {name} sleep 600' & done; wait");
    home.tries(&breeds).remarks("processes at once, and was stopped");

    let is_one = |entry: fs::DirEntry| {
        fs::read(entry.path().join("cmdline")).is_ok_and(|it| it.starts_with(name.as_bytes()))
    };
    assert!(!fs::read_dir("/proc").unwrap().flatten().any(is_one));
}

#[test]
fn the_time_limit_ends_learning_and_the_trace_tells_how_far_it_got() {
    let home = Home { folder: Folder::new(), user: None };
    home.script("project/game", "echo 'Your name?'; read name; while :; do :; done");
    let run = home.run("project/game --timeout 86400 --time-limit 3 --trace trace.txt");
    run.refuses("the 3 s of --time-limit ran out while we were learning to play it");

    let trace = home.folder.read("trace.txt");
    for event in
        ["] ./game (confined)", "Waiting: Your name?", " typed [", "concluded error:", "exit status 2"]
    {
        assert!(trace.contains(event), "no `{event}` in:\n{trace}");
    }
}

#[test]
fn a_students_own_words_do_not_decide_the_grade() {
    let home = Home { folder: Folder::new(), user: None };
    home.script("ann/game", "echo 'usage: game --timeout N --time-limit N'");
    home.run("grade ann").exits(0);
    assert_eq!(home.grades(), ["not-checked"]);
}
