//! Web pages, where a row of `tests/bots/pages/cases.toml` is not enough.

use std::io::{BufRead, BufReader, Write};
use std::net::{TcpListener, UdpSocket};
use std::sync::{Arc, Mutex};
use std::thread;

use crate::harness::{Folder, Run, turn_at_the_browser};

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
        play(&folder, "--samples 2").exits(1).says("it draws random numbers");
        folder.read("reports/analyze/summary.csv")
    });
    assert_eq!(reports[0], reports[1]);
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
