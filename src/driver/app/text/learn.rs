//! From a program that can be run to a driver of its game.

use std::sync::{Arc, Mutex};
use std::time::Instant;

use super::offers::{last_lines, plain};
use super::probe::{Prober, Scene};
use super::questions::Questions;
use super::terminal::Terminal;
use crate::driver::adapter::Adapter;
use crate::driver::app::{End, search, settle_on};
use crate::driver::settings::Settings;
use crate::explore::DriverError;
use crate::game::Side;
use crate::progress::Progress;
use crate::text::excerpt;

const BY_HAND: &str = "give the answers that start a game against the computer, as in --keys 1,y";

/// Why a program gave no driver.
pub(crate) enum Unlearnt {
    /// It ended before it asked for anything, as this says.
    NeverAsks(String),
    /// It asks, but we could not play it.
    NoGame(String),
    Error(DriverError),
}

impl From<DriverError> for Unlearnt {
    fn from(error: DriverError) -> Self {
        Self::Error(error)
    }
}

impl From<Unlearnt> for DriverError {
    fn from(unlearnt: Unlearnt) -> Self {
        match unlearnt {
            Unlearnt::NeverAsks(reason) | Unlearnt::NoGame(reason) => Self(reason),
            Unlearnt::Error(error) => error,
        }
    }
}

pub(crate) fn learn(
    terminal: Box<dyn Terminal>,
    firsts: &[Side],
    settings: &Settings,
    progress: &dyn Progress,
) -> Result<Box<dyn Adapter>, Unlearnt> {
    let terminal: Arc<dyn Terminal> = terminal.into();
    let given = Vec::from_iter(settings.keys.iter().flatten().map(|key| plain(key)));
    let (started, time_limit) = (Instant::now(), settings.longest_check());
    let deadline = started + time_limit / 2;
    progress.begin("Learning the game", 0);
    let mut questions = Questions {
        terminal: &terminal,
        prober: Prober::new(&*terminal),
        settings,
        progress,
        is_thorough: false,
        notes: Mutex::default(),
    };
    let mut setups = search(&questions, &given, deadline)?;
    let mut furthest = questions.notes().furthest.clone();
    let asks =
        furthest.as_ref().is_some_and(|(scene, _)| scene.end == End::Waiting || !scene.keys.is_empty());
    if setups.is_empty() && asks {
        (questions.is_thorough, questions.notes) = (true, Mutex::default());
        setups = search(&questions, &given, deadline)?;
        furthest = questions.notes().furthest.take().filter(|&(_, has_board)| has_board).or(furthest);
    }
    if questions.notes().has_passed_over_a_board(&setups) {
        setups = search(&questions, &given, started + time_limit)?;
    }
    let game = questions.notes().game.clone().filter(|_| !setups.is_empty());
    drop(questions);
    match (game, furthest) {
        (Some(game), _) => {
            let adapter = settle_on(game, setups, firsts, settings, progress)?;
            if started.elapsed() < time_limit { Ok(adapter) } else { Err(no_time_left(&*adapter)) }
        }
        (None, Some((scene, _))) if asks && Instant::now() >= deadline => Err(Unlearnt::NoGame(format!(
            "we had not learnt to play it when half of the time limit was up.\n{}Raise --time-limit, or {BY_HAND}.",
            last_screen(&scene)
        ))),
        (None, Some((scene, has_board))) => Err(refusal(&scene, has_board, settings)),
        (None, None) => {
            Err(Unlearnt::NoGame("the time ran out before it was started; raise --time-limit".to_owned()))
        }
    }
}

fn no_time_left(adapter: &dyn Adapter) -> Unlearnt {
    let findings = adapter.discovery().map(|discovery| discovery.findings).unwrap_or_default().join("\n");
    Unlearnt::NoGame(format!("learning to play it left no time to check it; raise --time-limit.\n{findings}"))
}

fn last_screen(scene: &Scene) -> String {
    let output = scene.outputs.join("\n");
    let lines = Vec::from_iter(
        last_lines(&output, 14).into_iter().map(|line| format!("    {}\n", excerpt(line, 100))),
    );
    let typed = Vec::from_iter(scene.keys.iter().map(|key| plain(key).label));
    match (lines.concat(), typed.join(", ")) {
        (screen, _) if screen.is_empty() => "It printed nothing.\n".to_owned(),
        (screen, typed) if typed.is_empty() => format!("Its last screen:\n{screen}"),
        (screen, typed) => format!("Its last screen, after we typed `{typed}`:\n{screen}"),
    }
}

fn refusal(scene: &Scene, has_board: bool, settings: &Settings) -> Unlearnt {
    let (screen, typed) = (last_screen(scene), &scene.keys);
    match &scene.end {
        End::Crashed(trace) if typed.is_empty() => {
            Unlearnt::NeverAsks(format!("it crashes before it asks for anything:\n{trace}"))
        }
        End::Exited if typed.is_empty() => Unlearnt::NeverAsks(format!(
            "it ends without asking for anything, so it is no console game.\n{screen}"
        )),
        End::TimedOut if typed.is_empty() => Unlearnt::NeverAsks(format!(
            "it asked for nothing in {} s. If it is only slow to start, raise --timeout.\n{screen}",
            settings.timeout.as_secs_f64()
        )),
        End::Flooded if typed.is_empty() => {
            Unlearnt::NeverAsks(format!("it prints without end, and asks for nothing.\n{screen}"))
        }
        _ if has_board => Unlearnt::NoGame(format!(
            "it draws our moves, but we saw no computer answer them through a whole game, so it may be a game for two people.\n{screen}If it has a computer player, {BY_HAND}."
        )),
        _ => Unlearnt::NoGame(format!(
            "we found no game of tic-tac-toe in it: no way to type a move changed a board of 3 by 3.\n{screen}If it is one, {BY_HAND}."
        )),
    }
}
