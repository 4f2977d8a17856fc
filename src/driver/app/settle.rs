//! Settling on the games to check, and saying what was found.

use std::sync::Arc;

use super::contest::Contest;
use super::game::GameDriver;
use super::{App, AppInstance, End, Frame, Setup, in_parallel};
use crate::driver::adapter::Playable;
use crate::driver::check::Check;
use crate::driver::settings::TIME_LIMIT;
use crate::explore::Dice;
use crate::game::Side;
use crate::refusal::Refusal;
use crate::robot::Controls;
use crate::text::capitalized;

/// A toss for who starts is missed once in two to the power of this.
const TOSSES: u64 = 12;

/// The driver of the strongest level, for each side that is asked for and that the game offers. `setups` is not empty.
pub(crate) fn settle_on(
    app: Arc<dyn App>,
    mut setups: Vec<Setup>,
    check: Check,
) -> Result<Playable, Refusal> {
    let Check { firsts, settings, .. } = check;
    let is_tossed = add_tossed(&*app, &mut setups, check)?;
    let mut driver = GameDriver::new(Arc::clone(&app), Vec::new(), settings.timeout);

    driver.draws_its_wins = true;
    let mut levels = None;
    for &first in firsts {
        let own = setups.iter().filter(|setup| setup.first == first).cloned().collect();
        let Some(mut contest) = Contest::hold(&app, own, check)? else { continue };
        levels = contest.summary(&*app).or(levels);
        driver.draws_its_wins &= contest.winner().draws_its_wins()?;
        driver.setups.push(contest.winner().setup().clone());
    }
    let offered = setups[0].first;
    if driver.setups.is_empty() {
        return Err(Refusal::NoGame(format!(
            "in this game the {offered} always starts; pass --first {offered}, or leave the flag out"
        )));
    }
    let starts = match &driver.setups[..] {
        _ if is_tossed => Some("Who starts is left to chance.".to_owned()),
        [only] if firsts.len() > 1 => {
            Some(format!("Only the {} was found to start, so only those games are checked.", only.first))
        }
        _ => None,
    };
    let way_in = format!("{}{}.", openings(&driver), capitalized(&app.manner()));
    let controls = |setup: &Setup| (setup.first, Controls { is_tossed, ..app.controls(setup) });
    Ok(Playable {
        findings: [Some(way_in), levels, starts].into_iter().flatten().collect(),
        firsts: driver.setups.iter().map(|setup| setup.first).collect(),
        controls: driver.setups.iter().map(controls).collect(),
        usual_limit: Some(TIME_LIMIT),
        ..Playable::new(driver)
    })
}

/// If one setup can be started by either side, takes all to be so.
fn add_tossed(app: &dyn App, setups: &mut Vec<Setup>, check: Check) -> Result<bool, Refusal> {
    let Setup { choices, first } = setups[setups.len() - 1].clone();
    let open = |instance: &mut Box<dyn AppInstance + '_>, &seed: &u64| {
        let observation = instance.play(Some(&choices), None, &Dice::Fair { seed }, check.wait())?;
        let is_steady = observation.draws.is_some_and(|draws| draws.is_steady());
        Ok((Frame::starter(&observation.opening).filter(|_| observation.end == End::Waiting), is_steady))
    };
    if open(&mut app.instance(0), &0)?.1 {
        return Ok(false);
    }
    let width = check.settings.threads() * app.capabilities().instances_per_thread;
    let tosses = in_parallel(&Vec::from_iter(1..=TOSSES), width, || app.instance(0), open);
    let tosses: Vec<_> = tosses.into_iter().collect::<Result<_, Refusal>>()?;
    let is_tossed = tosses.iter().any(|&(starter, _)| starter == Some(first.other()));
    if is_tossed {
        *setups = setups
            .iter()
            .flat_map(|setup| Side::BOTH.map(|first| Setup { first, ..setup.clone() }))
            .collect();
    }
    Ok(is_tossed)
}

/// What is done before each side's games, as the start of a paragraph.
fn openings(driver: &GameDriver) -> String {
    let verb = driver.controls(driver.setups[0].first).verb;
    let texts = Vec::from_iter(driver.setups.iter().map(|setup| driver.controls(setup.first).opening_text()));
    if texts.iter().all(|text| *text == texts[0]) {
        return texts[0].as_ref().map_or("The game starts at once. ".to_owned(), |text| {
            format!("To start a game we {verb} `{text}`. ")
        });
    }
    let for_one_side = |(text, setup): (&Option<String>, &Setup)| {
        let text = text.as_ref().map_or("nothing".to_owned(), |text| format!("`{text}`"));
        format!("{text} for the {} to start", setup.first)
    };
    format!(
        "We {verb} {}. ",
        Vec::from_iter(texts.iter().zip(&driver.setups).map(for_one_side)).join(", and ")
    )
}
