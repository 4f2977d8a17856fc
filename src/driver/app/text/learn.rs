//! From a program that can be run to a driver of its game.

use std::sync::{Arc, Mutex};

use super::lines::{last_lines, words};
use super::offers::plain;
use super::probe::{Prober, Scene};
use super::questions::{Notes, Questions};
use super::terminal::Terminal;
use crate::driver::adapter::Playable;
use crate::driver::app::{End, Setup, search, settle_on};
use crate::driver::check::Check;
use crate::lang::steers_a_cursor;
use crate::refusal::Refusal;
use crate::text::excerpt;

const BY_HAND: &str =
    "If it has a computer player, give the answers that start a game against it, as in --keys 1,y.";

pub(in crate::driver) fn learn(terminal: Arc<dyn Terminal>, check: Check) -> Result<Playable, Refusal> {
    check.progress.begin("Learning the game", 0);
    let prober = Prober::new(&*terminal, check);
    let mut questions =
        Questions { terminal: &terminal, prober, check, is_thorough: false, notes: Mutex::default() };
    let setups = ways_in(&mut questions).map_err(|refusal| {
        let screen =
            questions.notes().furthest.as_ref().map(|(scene, _)| last_screen(scene)).unwrap_or_default();
        match refusal.during(format!("while we were learning to play it.\n{screen}")) {
            late @ Refusal::OutOfTime { .. } => late.advising(BY_HAND),
            refusal => refusal,
        }
    })?;

    let Notes { game, furthest, .. } = std::mem::take(&mut *questions.notes());
    drop(questions);
    match (game.filter(|_| !setups.is_empty()), furthest) {
        (Some(game), _) => {
            settle_on(game, setups, check).map_err(|refusal| refusal.during("while its levels were tried"))
        }
        (None, Some((scene, false))) if scene.end != End::Exited && steers_a_cursor(terminal.sources()) => {
            Err(Refusal::NoGame(format!(
                "it seems to pick a cell with a cursor that keys move, and we can only type moves.\n{}",
                last_screen(&scene)
            )))
        }
        (None, Some((scene, has_board))) => Err(refusal(&scene, has_board, check)),
        (None, None) => unreachable!("a search visits the first screen"),
    }
}

/// A quick search, and a thorough one if that finds nothing in a program that asks.
fn ways_in(questions: &mut Questions) -> Result<Vec<Setup>, Refusal> {
    let given = Vec::from_iter(questions.check.settings.keys.iter().flatten().map(|key| plain(key)));
    let mut setups = search(questions, &given)?;
    let furthest = questions.notes().furthest.clone();
    let asks =
        furthest.as_ref().is_some_and(|(scene, _)| scene.end == End::Waiting || !scene.keys.is_empty());
    if setups.is_empty() && asks && !steers_a_cursor(questions.terminal.sources()) {
        let notes = questions.notes().afresh();
        (questions.is_thorough, questions.notes) = (true, Mutex::new(notes));
        setups = search(questions, &given)?;
    }
    if questions.notes().has_passed_over_a_board(&setups) {
        setups = search(questions, &given)?;
    }
    Ok(setups)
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

/// Whether `output` has rows of boards, with more marks of both sides than a picture of one game would have.
fn shows_games(output: &str) -> bool {
    let rows = output.lines().filter(|line| {
        words(line)
            .all(|word| word.len() <= 3 && word.chars().all(|c| "XOxo".contains(c) || c.is_ascii_digit()))
    });
    let rows = String::from_iter(rows).to_uppercase();
    ['X', 'O'].into_iter().all(|mark| rows.matches(mark).count() > 5)
}

fn refusal(scene: &Scene, has_board: bool, check: Check) -> Refusal {
    let (screen, typed) = (last_screen(scene), &scene.keys);
    match &scene.end {
        End::Exited | End::Flooded | End::Waiting if !has_board && shows_games(&scene.outputs.concat()) => {
            let reason = format!(
                "it draws whole games with no move of ours, so it seems to play only itself or another bot.\n{screen}"
            );
            let refusal = if scene.end == End::Waiting { Refusal::NoGame(reason) } else { Refusal::NeverAsks(reason) };
refusal.advising("To check its bot, let it speak the protocol of cmd:.")
        }
        End::Crashed(trace) if typed.is_empty() => {
            Refusal::Unloaded(format!("it crashes before it asks for anything:\n{trace}"))
        }
        End::Exited if typed.is_empty() => Refusal::NeverAsks(format!(
            "it ends without asking for anything, so it is no console game.\n{screen}"
        )),
        End::TimedOut if typed.is_empty() => Refusal::TooSlow(format!(
            "it asked for nothing in {} s.\n{screen}",
            check.wait().seconds()
        )),
        End::Flooded if typed.is_empty() => {
            Refusal::NeverAsks(format!("it prints without end, and asks for nothing.\n{screen}"))
        }
        _ if has_board => Refusal::NoGame(format!(
            "it draws our moves, but we saw no computer answer them through a whole game, so it may be a game for two people.\n{screen}"
)).advising(BY_HAND),
        _ => Refusal::NoGame(format!(
            "we found no game of tic-tac-toe in it: no way to type a move changed a board of 3 by 3.\n{screen}"
)).advising(BY_HAND),
    }
}
