//! The command line: one file a command, and the only code that prints.

mod analyze;
mod checks;
mod compare;
mod console;
mod explain;
mod export;
mod folder;
mod grade;
mod meter;
mod named_robot;
mod options;
mod play;
mod prompt;
mod ready_robot;
mod repair;
mod robots;
mod signals;

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result};
use clap::error::ErrorKind;
use clap::{CommandFactory, Parser, Subcommand};

use crate::robot::RuleRobot;
use crate::sandbox;
use crate::text::{nearest, printable};
use crate::trace::{self, Event};
use console::Console;

const PROGRAM: &str = "ttt-analyze";

const HELP: &str = "\
A BOT is one of:
  game.py, Game.java     a console game or a window in any common language, or a move function
  index.html             a web page
  project, hw.zip        a folder or an archive that holds any of those
  bot.py:minimax         one function of a Python or JavaScript file
  'game:runghc Main.hs'  any other console game
  'cmd:./bot --level 9'  a program that answers line by line
  once:./bot             a program that is started for each move
  mine.toml, moves.csv   a rule file, or a move table
  smart                  a built-in bot; `ttt-analyze robots` lists them
Flags, columns and JSON keys call the bot `robot`.

Examples:
  ttt-analyze game.py                  check your own game, unedited
  ttt-analyze grade submissions.zip    check a whole class
  ttt-analyze --first robot            prove that smart never loses when it starts
  ttt-analyze --first user             see the game that beats it
  ttt-analyze --size 4x4               count trillions of games

Exit status: 0 it never loses, 1 it can lose, 2 error, 3 no loss found in a sample.";

/// Plays every possible game against a tic-tac-toe bot, and either proves that it never loses
/// or shows the game that beats it
#[derive(Parser)]
#[command(name = PROGRAM, version, after_help = HELP, args_conflicts_with_subcommands = true, max_term_width = 100)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    analyze: analyze::Args,
    /// How many threads, and copies of a bot, to run [default: one for each core]
    #[arg(long, global = true, value_name = "N", help_heading = "Running")]
    #[arg(value_parser = clap::value_parser!(u16).range(1..=256))]
    threads: Option<u16>,
    /// Print no progress and no summary
    #[arg(long, short, global = true, help_heading = "Running")]
    quiet: bool,
    /// Record what was launched, typed, seen and concluded, to understand a refusal or report a bug
    #[arg(long, global = true, value_name = "FILE", help_heading = "Running")]
    trace: Option<PathBuf>,
}

#[derive(Subcommand)]
enum Command {
    Compare(compare::Args),
    Grade(grade::Args),
    Explain(explain::Args),
    Repair(repair::Args),
    Export(export::Args),
    Robots(robots::Args),
    Play(play::Args),
    /// Print a script that completes commands and flags in a shell
    #[command(after_help = "Example:\n  source <(ttt-analyze completions bash)")]
    Completions {
        /// The shell to complete in
        #[arg(ignore_case = true)]
        shell: clap_complete::Shell,
    },
}

/// The exit statuses.
#[derive(Clone, Copy)]
enum Status {
    Passed = 0,
    /// It can lose, it is too slow, it has regressed, or it has no repair.
    Failed = 1,
    Error = 2,
    Unproved = 3,
    Interrupted = 130,
}

/// Runs the `ttt-analyze` command with this process's arguments. It is the whole of the
/// binary's `main`, and takes over Ctrl-C and rayon's global thread pool.
#[doc(hidden)]
pub fn run_cli() -> ExitCode {
    if sandbox::stand_guard_if_asked() {
        return ExitCode::SUCCESS;
    }
    let arguments = Vec::from_iter(arguments());
    let cli = misplaced_command(&arguments)
        .map_or_else(|| Cli::try_parse_from(&arguments), Err)
        .unwrap_or_else(|error| error.exit());
    let status = run(cli).unwrap_or_else(|error| {
        trace::trace(Event::Concluded, format_args!("error: {error:#}"));
        console::complain(&error);
        Status::Error
    });
    trace::trace(Event::Concluded, format_args!("exit status {}", status as u8));
    sandbox::clean_up();
    ExitCode::from(status as u8)
}

fn run(cli: Cli) -> Result<Status> {
    signals::stop_cleanly()?;
    if let Some(file) = &cli.trace {
        trace::start(file)
            .with_context(|| format!("cannot write {}; give --trace another file", file.display()))?;
    }
    let threads = cli.threads.map_or(0, usize::from);
    rayon::ThreadPoolBuilder::new().num_threads(threads).use_current_thread().build_global()?;

    let console = Console { quiet: cli.quiet };
    match cli.command {
        None => analyze::run(&cli.analyze, console),
        Some(Command::Compare(args)) => compare::run(&args, console),
        Some(Command::Grade(args)) => grade::run(&args, console),
        Some(Command::Explain(args)) => explain::run(&args, console),
        Some(Command::Repair(args)) => repair::run(&args, console),
        Some(Command::Export(args)) => export::run(&args, console),
        Some(Command::Robots(args)) => robots::run(&args),
        Some(Command::Play(args)) => play::run(&args),
        Some(Command::Completions { shell }) => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), PROGRAM, &mut script);
            console::print(&String::from_utf8(script)?)?;
            Ok(Status::Passed)
        }
    }
}

/// The arguments, with a board such as `----X----` kept from passing for a flag.
fn arguments() -> impl Iterator<Item = OsString> {
    let is_board = |text: &&str| {
        text.len() > 2 && text.starts_with('-') && text.chars().all(|c| "-xXoO/|,; \n".contains(c))
    };
    std::env::args_os().map(move |argument| match argument.to_str().filter(is_board) {
        Some(board) => board.replacen('-', ".", 1).into(),
        None => argument,
    })
}

/// The two mistakes that everyone makes at first: a command after its flags, and a mistyped one,
/// which would otherwise pass for a path.
fn misplaced_command(arguments: &[OsString]) -> Option<clap::Error> {
    let mut cli = Cli::command();
    let words = Vec::from_iter(arguments.iter().skip(1).map(|argument| argument.to_string_lossy()));
    let commands = Vec::from_iter(cli.get_subcommands().map(|command| command.get_name().to_owned()));
    let first = words.first().filter(|&first| !commands.iter().any(|command| command == first))?;
    let message = if first.starts_with('-') {
        let later = words.iter().find(|&word| commands.iter().any(|command| command == word))?;
        let is_misplaced = !matches!(Cli::try_parse_from(arguments), Ok(cli) if !cli.analyze.has_path(later));
        is_misplaced.then(|| format!("put the command before its flags: {PROGRAM} {later} ..."))?
    } else {
        let is_a_robot = Path::new(&**first).exists() || RuleRobot::builtin(first).is_some();
        let nearest = nearest(first, &Vec::from_iter(commands.iter().map(String::as_str)))
            .filter(|_| !is_a_robot && !first.contains(['.', ':', '/']))?;
        format!("there is no command or file `{}`; did you mean `{nearest}`?", printable(first))
    };
    Some(cli.error(ErrorKind::InvalidSubcommand, message))
}
