//! Settling on the games to check, and saying what was found.

use std::sync::Arc;
use std::time::Duration;

use super::bout::Trial;
use super::driver::GameDriver;
use super::levels::{self, Tried};
use super::{Frame, Medium, Setup, in_parallel};
use crate::bot::adapter::Adapter;
use crate::bot::settings::{Settings, Wait};
use crate::explore::{Dice, DriverError};
use crate::game::Side;
use crate::progress::Progress;
use crate::text::{capitalized, counted, excerpt, listed};

/// For the whole check of a game, unless the user says otherwise.
pub(in crate::bot) const TIME_LIMIT: Duration = Duration::from_secs(300);

/// Every setup gets the first number of games, and those that are still level get the second.
const TRIAL_GAMES: [u64; 2] = [6, 24];

/// The most setups to try for one side.
const MAX_SETUPS: usize = 16;

/// A toss for who starts is missed once in two to the power of this.
const TOSSES: u64 = 12;

/// The driver of the strongest level, for each of `firsts` that the game offers. `setups` is not empty.
pub(in crate::bot) fn settle_on(
    medium: Arc<dyn Medium>,
    mut setups: Vec<Setup>,
    firsts: &[Side],
    settings: &Settings,
    progress: &dyn Progress,
) -> Result<Box<dyn Adapter>, DriverError> {
    let is_tossed = add_tossed(&*medium, &mut setups, settings)?;
    let mut driver = GameDriver::new(Arc::clone(&medium), Vec::new(), settings.timeout);
    driver.is_tossed = is_tossed;
    let mut levels = Vec::new();
    for &first in firsts {
        let own = setups.iter().filter(|setup| setup.first == first).cloned();
        let mut trials = Vec::from_iter(
            shortlist(own.collect())
                .into_iter()
                .map(|setup| Trial::new(Arc::clone(&medium), setup, settings.timeout)),
        );
        if let Some(chosen) = choose(&mut trials, progress)? {
            levels.push(how_the_levels_did(&trials, chosen, &*medium));
            driver.draws_its_wins =
                trials[chosen].draws_its_wins()? && (driver.setups.is_empty() || driver.draws_its_wins);
            driver.setups.push(trials[chosen].setup().clone());
        }
    }
    let offered = setups[0].first;
    if driver.setups.is_empty() {
        return Err(DriverError(format!(
            "in this game the {offered} always starts; pass --first {offered}, or leave the flag out"
        )));
    }
    let starts = match &driver.setups[..] {
        _ if is_tossed => Some("Who starts is left to chance.".to_owned()),
        [only] if firsts.len() > 1 => Some(format!(
            "Only the {0} was found to start, so only games that the {0} starts are checked.",
            only.first
        )),
        _ => None,
    };
    let way_in = format!("{}{}.", openings(&driver), capitalized(&medium.manner()));
    driver.findings =
        [way_in].into_iter().chain(levels.into_iter().flatten().next_back()).chain(starts).collect();
    Ok(Box::new(driver))
}

/// If one setup can be started by either side, takes all to be so.
fn add_tossed(
    medium: &dyn Medium,
    setups: &mut Vec<Setup>,
    settings: &Settings,
) -> Result<bool, DriverError> {
    let Setup { choices, first } = setups[setups.len() - 1].clone();
    let open = |sitting: &mut Box<dyn super::Sitting + '_>, &seed: &u64| {
        let sighting =
            sitting.play(Some(&choices), None, &Dice::Fair { seed }, Wait::new(settings.timeout, None))?;
        let is_steady = sighting.draws.is_some_and(|draws| !draws.drew && draws.chance.is_none());
        Ok((Frame::starter(&sighting.opening).filter(|_| sighting.end == super::End::Waiting), is_steady))
    };
    if open(&mut medium.sitting(0), &0)?.1 {
        return Ok(false);
    }
    let width = rayon::current_num_threads() * medium.traits().seats_per_thread;
    let tosses = in_parallel(&Vec::from_iter(1..=TOSSES), width, || medium.sitting(0), open);
    let tosses: Vec<_> = tosses.into_iter().collect::<Result<_, DriverError>>()?;
    let is_tossed = tosses.iter().any(|&(starter, _)| starter == Some(first.other()));
    if is_tossed {
        *setups = setups
            .iter()
            .flat_map(|setup| Side::BOTH.map(|first| Setup { first, ..setup.clone() }))
            .collect();
    }
    Ok(is_tossed)
}

/// Where there are too many to try, those that are named as the strongest, and then the shortest.
fn shortlist(setups: Vec<Setup>) -> Vec<Setup> {
    let rank =
        |setup: &Setup| setup.choices.iter().filter_map(|choice| levels::rank(&choice.label)).next_back();
    let mut numbered = Vec::from_iter(setups.into_iter().enumerate());
    numbered.sort_by_key(|(place, setup)| (rank(setup).is_none_or(|rank| rank < 2), *place));
    numbered.truncate(MAX_SETUPS);
    numbered.sort_by_key(|&(place, _)| place);
    numbered.into_iter().map(|(_, setup)| setup).collect()
}

/// The index of the trial whose setup is to be checked.
fn choose(trials: &mut [Trial], progress: &dyn Progress) -> Result<Option<usize>, DriverError> {
    if trials.len() < 2 {
        return Ok(trials.first().map(|_| 0));
    }
    progress.begin("Trying its levels", 2 * trials.len());
    for games in TRIAL_GAMES {
        let least = trials.iter().map(Trial::loss_rate).fold(1.0, f64::min);
        for trial in trials.iter_mut() {
            if trial.loss_rate() <= least + 0.35 {
                trial.spar(games)?;
            }
            progress.advance(1);
        }
    }
    // A choice of marks is no level: a bot that is sound as one mark alone can still be beaten.
    let top_with = |has_first_symbol: bool| {
        let group = Vec::from_iter(
            (0..trials.len()).filter(|&index| trials[index].user_has_first_symbol() == has_first_symbol),
        );
        let tried: Vec<Tried> =
            group.iter().map(|&index| (trials[index].setup(), trials[index].loss_rate())).collect();
        group.get(levels::top(&tried)).copied()
    };
    let overall = levels::top(&tried(trials));
    let is_the_same_level = |other: &usize| {
        let [own, other] = [overall, *other].map(|index| &trials[index].setup().choices);
        own.iter()
            .filter(|choice| other.iter().all(|other| other.key != choice.key || other.label != choice.label))
            .count()
            <= 2
            && own
                .iter()
                .filter_map(|choice| levels::rank(&choice.label))
                .eq(other.iter().filter_map(|choice| levels::rank(&choice.label)))
    };
    let other_mark = top_with(!trials[overall].user_has_first_symbol()).filter(is_the_same_level);
    Ok(Some(
        other_mark
            .filter(|&other| trials[other].defeats() > 0 && trials[overall].defeats() == 0)
            .unwrap_or(overall),
    ))
}

fn tried(trials: &[Trial]) -> Vec<Tried<'_>> {
    trials.iter().map(|trial| (trial.setup(), trial.loss_rate())).collect()
}

/// The trial games of the chosen setup, beside those of the others that played differently.
fn how_the_levels_did(trials: &[Trial], chosen: usize, medium: &dyn Medium) -> Option<String> {
    let tried = tried(trials);
    let choices = &trials[chosen].setup().choices;
    let spread = |menu: &Vec<usize>| {
        let is_named = menu.iter().any(|&index| {
            trials[index]
                .setup()
                .choices
                .iter()
                .any(|choice| !choices.contains(choice) && levels::rank(&choice.label).is_some())
        });
        let gap = menu.iter().map(|&index| (tried[index].1 - tried[chosen].1).abs()).fold(0.0, f64::max);
        (is_named, (100.0 * gap) as u32)
    };
    let menus = (0..choices.len()).map(|question| (question, levels::menu(&tried, chosen, question)));
    let (question, menu) =
        menus.max_by_key(|(_, menu)| spread(menu)).filter(|(_, menu)| spread(menu) > (false, 20)).unzip();
    let menu = menu.or_else(|| {
        (trials.iter().any(|trial| trial.defeats() > 0) && trials.len() > 1)
            .then(|| (0..trials.len()).collect())
    })?;
    let name = |index: usize| match question {
        Some(question) => excerpt(&trials[index].setup().choices[question].label, 30),
        None => {
            medium.controls(trials[index].setup()).opening_text().unwrap_or_else(|| "no choice".to_owned())
        }
    };
    let record = |&index: &usize| {
        format!(
            "`{}` lost {} of {}",
            name(index),
            trials[index].defeats(),
            counted(trials[index].games() as u64, "game")
        )
    };
    Some(format!(
        "In trial games, {}. `{}` is checked in full.",
        listed(menu.iter().take(6).map(record), "and"),
        name(chosen)
    ))
}

/// What is done before each side's games, as the start of a paragraph.
fn openings(driver: &GameDriver) -> String {
    let texts =
        Vec::from_iter(driver.setups.iter().map(|setup| (driver.medium.controls(setup), setup.first)));
    let verb = texts[0].0.verb;
    let texts = Vec::from_iter(texts.iter().map(|(controls, first)| (controls.opening_text(), first)));
    match &texts[..] {
        _ if texts.iter().all(|(text, _)| text.is_none()) => "The game starts at once. ".to_owned(),
        [(Some(text), _), rest @ ..] if rest.iter().all(|(other, _)| other.as_ref() == Some(text)) => {
            format!("To start a game we {verb} {text}. ")
        }
        _ => {
            let each = texts.iter().map(|(text, first)| {
                format!("{} for the {first} to start", text.as_deref().unwrap_or("nothing"))
            });
            format!("We {verb} {}. ", each.collect::<Vec<_>>().join("; "))
        }
    }
}
