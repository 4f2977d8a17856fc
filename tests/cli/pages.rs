//! Web pages, where a row of `tests/bots/pages/cases.toml` is not enough.

use std::io::{BufRead, BufReader, Write};
use std::net::{TcpListener, UdpSocket};
use std::sync::{Arc, Mutex};
use std::thread;

use crate::harness::{Folder, Run, project, turn_at_the_browser};

const RULES: &str = include_str!("../bots/pages/shared/rules.js");

fn page(file: &str) -> Folder {
    Folder::with_bots("pages", &[file, "shared"])
}

fn play(folder: &Folder, flags: &str) -> Run {
    let _turn = turn_at_the_browser();
    folder.run(&format!("pages --baseline none {flags}"))
}

#[test]
#[ignore = "needs a browser"]
fn a_rare_slip_is_found_and_found_alike_every_time() {
    let folder = page("rare_slip.html");
    let reports = [(); 2].map(|()| {
        play(&folder, "--samples 2").exits(1).says("rare_slip.html, line 7");
        folder.read("reports/analyze/summary.csv")
    });
    assert_eq!(reports[0], reports[1]);
}

#[test]
#[ignore = "needs a browser"]
fn a_page_goes_back_with_all_that_it_remembers_and_no_new_load() {
    let folder = page("remembers.html");
    play(&folder, "--trace trace.log").exits(0);
    assert_eq!(folder.tallies(), ["80,14,0,0"]);
    // Learning takes a few loads, and each of the 94 games would take one.
    assert!(folder.read("trace.log").matches("/remembers.html").count() < 30);
}

/// The `project` among the pages, below the packages that `.ci/run` installs.
fn with_packages(name: &str) -> Folder {
    let folder = Folder::with_bots("pages", &[name, "shared"]);
    std::os::unix::fs::symlink(project(".ci/web/node_modules"), folder.path("node_modules")).unwrap();
    folder
}

#[test]
#[ignore = "needs a browser, and `npm ci --prefix .ci/web`"]
fn an_app_is_built_and_played() {
    for app in ["react", "vue"] {
        let folder = with_packages(app);
        folder.write(&format!("pages/{app}/src/rules.js"), format!("{RULES}export {{ isOver, rules }};"));
        // Both read the clock.
        play(&folder, "--samples 1").exits(3);
        assert_eq!(folder.tallies(), ["80,14,0,0"], "{app}");
        assert!(!folder.path(&format!("pages/{app}/dist")).exists());
    }
}

#[test]
#[ignore = "needs a browser, and `npm ci --prefix .ci/web`"]
fn jquery_comes_from_the_packages_and_a_menu_may_be_a_picture_in_a_dialog() {
    let folder = with_packages("jquery");
    play(&folder, "--samples 1").exits(3).says("we click `Hard`");
    assert_eq!(folder.tallies(), ["80,14,0,0"]);
    std::fs::remove_file(folder.path("node_modules")).unwrap();
    play(&folder, "").refuses("https://cdn.invalid/jquery-3.6.0.min.js").remarks("pass --online");
}

#[test]
#[ignore = "needs a browser"]
fn a_browser_that_cannot_start_leads_to_the_next() {
    use std::os::unix::fs::PermissionsExt;

    let folder = page("no_bot.html");
    folder.write("stubs/chromium", "#!/bin/sh\necho 'requires the chromium snap' >&2\nexit 1\n");
    std::fs::set_permissions(folder.path("stubs/chromium"), PermissionsExt::from_mode(0o755)).unwrap();
    let path = format!("{}:{}", folder.path("stubs").display(), std::env::var("PATH").unwrap());
    let _turn = turn_at_the_browser();
    let run = folder.command("pages").env("PATH", path).env_remove("TTT_BROWSER").output().unwrap();
    assert!(String::from_utf8_lossy(&run.stderr).contains("two people"), "{run:?}");
}

/// A server that answers everything with `RULES`, and the first line of each connection to it.
fn elsewhere() -> (u16, Arc<Mutex<Vec<String>>>) {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let (port, heard) = (listener.local_addr().unwrap().port(), Arc::<Mutex<Vec<String>>>::default());
    let log = Arc::clone(&heard);
    thread::spawn(move || {
        for mut stream in listener.incoming().flatten() {
            let log = Arc::clone(&log);
            thread::spawn(move || {
                let head =
                    BufReader::new(&stream).lines().map_while(Result::ok).take_while(|line| !line.is_empty());
                let first = Vec::from_iter(head).into_iter().next();
                log.lock().unwrap().push(first.unwrap_or_default());
                let _ = write!(stream, "HTTP/1.0 200 OK\r\nContent-Type: text/javascript\r\n\r\n{RULES}");
            });
        }
    });
    (port, heard)
}

#[test]
#[ignore = "needs a browser"]
fn a_page_reaches_nothing_else_and_online_only_its_files() {
    let ((port, heard), datagrams) = (elsewhere(), UdpSocket::bind("127.0.0.1:0").unwrap());
    let udp_port = datagrams.local_addr().unwrap().port();
    let (folder, file) = (page("reaches_out.html"), "pages/reaches_out.html");
    let text = folder.read(file).replace("TCP_PORT", &port.to_string());
    folder.write(file, text.replace("UDP_PORT", &udp_port.to_string()));

    play(&folder, "").refuses(&format!("http://127.0.0.1:{port}/rules.js")).remarks("--online");
    assert_eq!(*heard.lock().unwrap(), [""; 0]);
    // What it tries is not known to be safe, so it is only sampled.
    play(&folder, "--online --samples 1").exits(3);
    assert_eq!(folder.tallies(), ["80,14,0,0"]);
    assert!(heard.lock().unwrap().iter().all(|line| line.is_empty() || line.starts_with("GET /rules.js")));
    datagrams.set_nonblocking(true).unwrap();
    assert!(datagrams.recv(&mut [0]).is_err());
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "needs a browser"]
fn the_browser_and_its_profile_go_when_we_are_killed() {
    use std::time::Duration;

    let folder = page("never_loads.html");
    let scratch = folder.path("scratch");
    std::fs::create_dir(&scratch).unwrap();
    let is_there = |kind: &str| {
        let commands = std::fs::read_dir("/proc")
            .unwrap()
            .flatten()
            .filter_map(|entry| std::fs::read_to_string(entry.path().join("cmdline")).ok());
        commands
            .into_iter()
            .any(|command| command.contains(scratch.to_str().unwrap()) && command.contains(kind))
    };
    let comes_true = |condition: &dyn Fn() -> bool| {
        (0..600).any(|_| {
            thread::sleep(Duration::from_millis(100));
            condition()
        })
    };
    let _turn = turn_at_the_browser();
    let mut run = folder.command("pages").env("TMPDIR", &scratch).spawn().unwrap();
    assert!(comes_true(&|| is_there("--type=renderer")));
    run.kill().unwrap();
    run.wait().unwrap();
    assert!(comes_true(&|| !is_there("") && scratch.read_dir().unwrap().next().is_none()));
}

#[test]
#[ignore = "needs a browser"]
fn the_report_has_a_picture_of_the_page_before_the_losing_move() {
    let folder = page("order.html");
    play(&folder, "").exits(1);
    // Every JPEG file begins so.
    assert!(folder.read("reports/analyze/report.html").contains("src=\"data:image/jpeg;base64,/9j/"));
}
