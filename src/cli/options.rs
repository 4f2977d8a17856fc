//! The flags that several commands share.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Result, anyhow};
use clap::builder::PossibleValue;
use clap::{Args, ValueEnum, value_parser};

use crate::driver::Settings;
use crate::game::{Mark, Notation, Shape, Side, Size};
use crate::lang::Interpreters;
use crate::report::terminal::Names;
use crate::sandbox::{Policy, resolved};

pub(super) const DEFAULT_ROWS: usize = 10_000;

#[derive(Args, Debug)]
#[command(next_help_heading = "The game")]
pub(super) struct GameFlags {
    /// Who moves first
    #[arg(long, value_enum, default_value_t, ignore_case = true, value_name = "WHO")]
    first: First,
    /// The board's width and height, of up to 16 cells in all
    #[arg(long, default_value = "3x3", value_name = "WxH", value_parser = size)]
    size: Size,
    /// How many in a row win [default: the shorter side, and at least 3]
    #[arg(long, value_name = "N")]
    k: Option<usize>,
}

#[derive(Clone, Copy, Debug, Default, ValueEnum)]
enum First {
    Robot,
    User,
    #[default]
    Both,
}

impl GameFlags {
    pub(super) fn shape(&self) -> Result<Shape> {
        let k = self.k.unwrap_or(self.size.default_k());
        Shape::new(self.size.width, self.size.height, k).map_err(|error| anyhow!("{error}; set it with --k"))
    }

    pub(super) fn firsts(&self) -> &'static [Side] {
        match self.first {
            First::Robot => &[Side::Robot],
            First::User => &[Side::User],
            First::Both => &Side::BOTH,
        }
    }
}

impl ValueEnum for Notation {
    fn value_variants<'a>() -> &'a [Self] {
        &Self::ALL
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(self.title().into())
    }
}

#[derive(Args)]
#[command(next_help_heading = "The game")]
pub(super) struct NotationFlag {
    /// How to name cells on the screen, on the page and in what you type; CSV and JSON always count from 1
    #[arg(long, value_enum, default_value_t, ignore_case = true, value_name = "STYLE")]
    notation: Notation,
}

impl NotationFlag {
    pub(super) fn names(&self, shape: Shape) -> Names {
        Names::new(self.notation, shape.size())
    }
}

#[derive(Args)]
#[command(next_help_heading = "Reports")]
pub(super) struct ReportFlags {
    /// The folder for the reports [default: reports/analyze, or reports/compare]
    #[arg(long, value_name = "DIR")]
    pub(super) out: Option<PathBuf>,
    /// The most rows in a list, for each bot and first mover
    #[arg(long, default_value_t = DEFAULT_ROWS, value_name = "N|all", value_parser = row_limit)]
    pub(super) max_rows: usize,
    /// Also give the odds of a match with this bot; may be repeated
    #[arg(long, value_name = "BOT")]
    pub(super) against: Vec<String>,
    /// Also write timings.csv: a bot's own time for each move
    #[arg(long)]
    pub(super) timings: bool,
    /// Print everything as one JSON object, in place of the summary
    #[arg(long)]
    pub(super) json: bool,
}

fn size(text: &str) -> Result<Size, String> {
    text.parse().map_err(|reason| format!("{reason}; try `{} --size 4x4`", super::PROGRAM))
}

fn row_limit(text: &str) -> Result<usize, &'static str> {
    if text.eq_ignore_ascii_case("all") {
        Ok(usize::MAX)
    } else {
        text.parse().or(Err("write a whole number, or `all`"))
    }
}

#[derive(Args, Debug)]
#[command(next_help_heading = "Outside bots")]
pub(super) struct BotFlags {
    /// Relabel the boards so that the bot always sees itself as this mark
    #[arg(long, value_name = "X|O", value_parser = mark)]
    mark: Option<Mark>,
    /// Promise that a program uses no chance, or lists all it may play, which allows a proof
    #[arg(long)]
    deterministic: bool,
    /// Send a cmd: program the moves so far, and ask each path to a board separately
    #[arg(long)]
    history: bool,
    /// How often to sample each position; more where answers vary [default: by its speed]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1000))]
    samples: Option<u16>,
    /// How long one move may take
    #[arg(long, default_value = "30", value_name = "SECONDS", value_parser = seconds)]
    timeout: Duration,
    /// Stop after this long, and report what was played [default: 300 for a whole game]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    time_limit: Option<Duration>,
    /// The answers or buttons that start a game, with commas between; `enter` is an empty line
    #[arg(long, value_name = "A,B", allow_hyphen_values = true)]
    keys: Option<String>,
    /// Code to run once after a function's file has loaded, to read a saved model or set a level
    #[arg(long, value_name = "CODE")]
    setup: Option<String>,
    /// The Python interpreter [default: python3 on the PATH]
    #[arg(long, env = "TTT_PYTHON", hide_env_values = true, value_name = "PATH")]
    python: Option<OsString>,
    /// The JavaScript interpreter [default: node on the PATH]
    #[arg(long, env = "TTT_NODE", hide_env_values = true, value_name = "PATH")]
    node: Option<OsString>,
    /// The Chrome, Chromium or Edge that plays a page [default: the first that is found]
    #[arg(long, env = "TTT_BROWSER", hide_env_values = true, value_name = "PATH")]
    browser: Option<OsString>,
    /// Let a page fetch scripts, styles, fonts and images from elsewhere
    #[arg(long)]
    online: bool,

    /// Let the bot keep your rights, your environment and the network; it still runs in a copy of its folder
    #[arg(long)]
    no_sandbox: bool,
}

impl BotFlags {
    pub(super) fn settings(&self) -> Settings {
        let Self { mark, deterministic, history, timeout, time_limit, online, .. } = *self;
        let [python, node, browser] = [&self.python, &self.node, &self.browser]
            .map(|path| path.clone().filter(|path| !path.is_empty()));
        Settings {
            mark,
            history,
            deterministic,
            samples: self.samples.map(u32::from),
            timeout,
            time_limit,
            threads: None,
            keys: self.keys.as_deref().map(keys),
            setup: self.setup.clone(),
            interpreters: Interpreters { python, node },
            browser,
            online,
            policy: Policy { is_lifted: self.no_sandbox, ..Policy::default() },
        }
    }

    /// With the bot kept from these reports.
    pub(super) fn settings_apart_from<'a>(&self, reports: impl IntoIterator<Item = &'a Path>) -> Settings {
        let mut settings = self.settings();
        settings.policy.fence.barred.extend(reports.into_iter().map(resolved));
        settings
    }
}

/// Blanks separate too, where there is no comma and every answer is short.
fn keys(text: &str) -> Vec<String> {
    let is_spaced = !text.contains(',')
        && text.split_whitespace().all(|key| key.len() == 1 || key.parse::<u32>().is_ok());
    let keys = if is_spaced {
        Vec::from_iter(text.split_whitespace())
    } else {
        text.split(',').map(str::trim).collect()
    };
    keys.into_iter()
        .map(|key| if key.eq_ignore_ascii_case("enter") { String::new() } else { key.to_owned() })
        .collect()
}

pub(super) fn mark(text: &str) -> Result<Mark, &'static str> {
    match text {
        "X" | "x" => Ok(Mark::X),
        "O" | "o" => Ok(Mark::O),
        _ => Err("write the letter X or O"),
    }
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds =
        text.trim_end_matches('s').parse().ok().filter(|seconds| (0.001..=86_400.0).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or("write a number of seconds from 0.001 to 86400")
}

/// The command that runs `subcommand` with the same robot, board and notation.
pub(super) fn follow_up(subcommand: &str, spec: &str, shape: Shape, names: Names, bots: &BotFlags) -> String {
    let (size, k) = (shape.size(), shape.k());
    let notation = names.notation.to_possible_value().filter(|_| names.notation != Notation::default());
    let path = |path: &Option<OsString>| path.as_ref().map(|path| path.to_string_lossy().into_owned());
    let flags = [
        ("robot", Some(spec.to_owned())),
        ("size", (size != Shape::classic().size()).then(|| size.to_string())),
        ("k", (k != size.default_k()).then(|| k.to_string())),
        ("notation", notation.map(|value| value.get_name().to_owned())),
        ("mark", bots.mark.map(|mark| mark.to_string())),
        ("keys", bots.keys.clone()),
        ("setup", bots.setup.clone()),
        ("python", path(&bots.python)),
        ("node", path(&bots.node)),
        ("browser", path(&bots.browser)),
    ];
    let flag = |(name, value): (&str, Option<String>)| {
        let value = value?;
        let joint = if value.starts_with('-') { '=' } else { ' ' };
        Some(format!(" --{name}{joint}{}", crate::text::printable(&shell_words::quote(&value))))
    };
    let flags: String = flags.into_iter().filter_map(flag).collect();
    let switches =
        [(" --history", bots.history), (" --online", bots.online), (" --no-sandbox", bots.no_sandbox)];
    let switches: String = switches.into_iter().filter_map(|(name, is_on)| is_on.then_some(name)).collect();
    format!("{} {subcommand}{flags}{switches}", super::PROGRAM)
}
