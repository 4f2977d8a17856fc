//! From a page or a window to a driver of its game, or to the reason why there is none.

use std::sync::{Arc, Mutex, PoisonError};

use super::game::GuiGame;
use super::menus::{Menus, Notes};
use super::miss::{BY_HAND, Miss};
use super::offers::{Screen, named};
use super::surface::Gui;
use crate::driver::adapter::Playable;
use crate::driver::app::{Choice, names_a_strong_level, search, settle_on};
use crate::driver::check::Check;
use crate::refusal::Refusal;
use crate::text::listed;

/// How many buttons an error names.
const LISTED: usize = 16;

/// `refuse` puts it in words if no game is found.
pub(in crate::driver::app) fn learn(
    gui: Arc<dyn Gui>,
    check: Check,
    refuse: impl FnOnce(&Miss) -> Refusal,
) -> Result<Playable, Refusal> {
    let given = Vec::from_iter(check.settings.keys.iter().flatten().map(|name| named(name)));
    let menus = Menus { game: Arc::new(GuiGame::new(gui)), check, notes: Mutex::default() };
    let setups = search(&menus, &given).map_err(|refusal| match refusal {
        Refusal::OutOfTime { .. } => refusal.during("while its buttons were tried").advising(BY_HAND),
        _ => refusal,
    })?;
    let Notes { nearest, entrance, strong_level, .. } =
        menus.notes.into_inner().unwrap_or_else(PoisonError::into_inner);
    if !setups.is_empty() {
        let is_reached =
            !given.is_empty() || setups.iter().flat_map(|setup| &setup.choices).any(names_a_strong_level);
        let playable = settle_on(menus.game, setups, check)
            .map_err(|refusal| refusal.during("while its levels were tried"))?;
        let missed_level = strong_level.filter(|_| !is_reached).map(|level| level.label);
        return Ok(Playable { missed_level, ..playable });
    }
    let wrong_key = entrance.and_then(|screen| wrong_key(&screen, &given, menus.game.gui.noun()));
    Err(wrong_key.unwrap_or_else(|| refuse(&nearest)))
}

fn wrong_key(entrance: &Screen, given: &[Choice], noun: &str) -> Option<Refusal> {
    let key = given.get(given.len().checked_sub(entrance.steps_left)?)?;
    let labels = entrance.offers.iter().take(LISTED).map(|offer| format!("`{}`", offer.choice.label));
    let offered = if entrance.offers.is_empty() { "none".to_owned() } else { listed(labels, "and") };
    Some(Refusal::NoGame(format!(
        "--keys names `{}`, but the {noun} shows no such button at that point. It has {offered}",
        key.label
    )))
}
