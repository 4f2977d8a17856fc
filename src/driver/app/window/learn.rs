//! From a program with a window to a driver of its game, or to the reason why there is none.

use std::sync::{Arc, Mutex, PoisonError};

use super::menus::{Menus, Notes};
use super::play::WindowGame;
use super::probe::Reach;
use crate::driver::adapter::Playable;
use crate::driver::app::gui::{Inspection, named};
use crate::driver::app::text::Terminal;
use crate::driver::app::{Choice, search, settle_on};
use crate::driver::check::Check;
use crate::refusal::Refusal;
use crate::text::{listed, printable, printable_lines};

/// How many buttons an error names.
const LISTED: usize = 16;

const BY_HAND: &str =
    "If some buttons start a game against the computer, name them, as in --keys \"One player,Hard\".";

/// `terminal` runs it under an agent that plays windows.
pub(in crate::driver) fn learn(terminal: Arc<dyn Terminal>, check: Check) -> Result<Playable, Refusal> {
    check.progress.begin("Learning the window", 0);
    let given = Vec::from_iter(check.settings.keys.iter().flatten().map(|name| named(name)));
    let game = Arc::new(WindowGame { terminal, boards: Mutex::default() });
    let menus = Menus { game, check, notes: Mutex::default() };
    let setups = search(&menus, &given)
        .map_err(|refusal| refusal.during(format!("while its buttons were tried.\n{BY_HAND}")))?;
    if !setups.is_empty() {
        return settle_on(menus.game, setups, check)
            .map_err(|refusal| refusal.during("while its levels were tried"));
    }
    let Notes { nearest: (reach, choices), entrance, .. } =
        menus.notes.into_inner().unwrap_or_else(PoisonError::into_inner);
    Err(entrance.and_then(|it| wrong_key(&it, &given)).unwrap_or_else(|| refusal(reach, &choices, check)))
}

fn wrong_key(entrance: &Inspection, given: &[Choice]) -> Option<Refusal> {
    let key = given.get(given.len().checked_sub(entrance.steps_left)?)?;
    let labels =
        entrance.controls.iter().take(LISTED).map(|control| format!("`{}`", printable(&control.label)));
    let offered = if entrance.controls.is_empty() { "none".to_owned() } else { listed(labels, "and") };
    Some(Refusal::NoGame(format!(
        "--keys names `{}`, but the window shows no such button at that point. It has {offered}",
        key.label
    )))
}

fn refusal(reach: Reach, choices: &[Choice], check: Check) -> Refusal {
    let labels = Vec::from_iter(choices.iter().map(|choice| &*choice.label));
    let after =
        if labels.is_empty() { String::new() } else { format!("after we clicked {}, ", labels.join(", ")) };
    let no_game = |finding: &str| Refusal::NoGame(format!("{after}{finding}.\n{BY_HAND}"));
    match reach {
        Reach::NoWindow => Refusal::NeverAsks("it ends without waiting for a click in a window.".to_owned()),
        Reach::NoBoard => {
            no_game("we found no board of 3 by 3 in its window that shows a mark where it is clicked")
        }
        Reach::LargerBoard => no_game("its board has more than 3 by 3 cells"),
        Reach::Failure(error) => Refusal::Unloaded(format!(
            "{after}it fails before a game is played:\n{}",
            printable_lines(&error)
        )),
        Reach::NoAnswer => {
            no_game("it draws our move, but we saw no computer answer it, so it may be a game for two people")
        }
        Reach::NoWholeGame => {
            no_game("a computer answers our first move, but we could not follow it through a whole game")
        }
        Reach::Busy => Refusal::TooSlow(format!(
            "{after}its window was still busy after {} s; if it is only slow, raise --timeout",
            check.wait().seconds()
        )),
    }
}
