//! Settling on the games to check, and saying what was found.

use std::sync::Arc;

use super::contest::Contest;
use super::game::GameDriver;
use super::trial::in_time;
use super::{App, AppInstance, End, Frame, Setup, Trial, in_parallel, rematch};
use crate::driver::adapter::Playable;
use crate::driver::check::Check;
use crate::driver::settings::TIME_LIMIT;
use crate::explore::Dice;
use crate::game::Side;
use crate::refusal::Refusal;
use crate::robot::Controls;
use crate::text::{capitalized, listed};

/// A toss for who starts is missed once in two to the power of this.
const TOSSES: u64 = 12;

/// Of the time that is left, the trials of levels may take this much, and each later step the second share.
const SHARE_FOR_LEVELS: f64 = 0.35;
const SHARE_FOR_A_STEP: f64 = 0.2;

const GAMES_TO_CONFIRM: u64 = 2;

/// The ways into the top level, for each side that is asked for and that the game offers. `setups` is not empty.
pub(crate) fn settle_on(
    app: Arc<dyn App>,
    mut setups: Vec<Setup>,
    check: Check,
) -> Result<Playable, Refusal> {
    let within = |share: f64| Check { deadline: check.deadline.share(share), ..check };
    let is_tossed = in_time(add_tossed(&*app, &mut setups, within(SHARE_FOR_A_STEP)))?;
    let offered = setups[0].first;
    let seeks_a_second_game =
        check.firsts.contains(&offered.other()) && setups.iter().all(|it| it.first == offered);

    let firsts = if seeks_a_second_game { &[offered] } else { check.firsts };
    let (mut ways, levels) = Contest::hold(&app, setups, firsts, within(SHARE_FOR_LEVELS))?.conclude(firsts);
    if seeks_a_second_game {
        ways.extend(second_games(&app, &ways, within(SHARE_FOR_A_STEP))?);
    }
    let mut sides = Vec::new();
    let (mut draws_its_wins, deadline) = (true, check.deadline.share(SHARE_FOR_A_STEP));
    for &first in check.firsts {
        let mut own = Vec::from_iter(ways.extract_if(.., |way| way.setup().first == first));
        let Some(main) = own.first_mut() else { continue };
        draws_its_wins &= main.draws_its_wins(deadline)?;
        sides.push(Vec::from_iter(own.iter().map(|way| way.setup().clone())));
    }
    if sides.is_empty() {
        return Err(Refusal::NoGame(format!("in this game the {} always starts", offered.noun()))
            .advising(format!("Pass --first {offered}, or leave the flag out.")));
    }

    let playable = |setups: Vec<Setup>| {
        let controls = |setup: &Setup| (setup.first, Controls { is_tossed, ..app.controls(setup) });
        let driver = GameDriver::new(Arc::clone(&app), setups.clone(), check.settings.timeout);
        Playable {
            firsts: setups.iter().map(|setup| setup.first).collect(),
            controls: setups.iter().map(controls).collect(),
            defeats: setups.into_iter().filter_map(|setup| setup.defeat).collect(),
            usual_limit: Some(TIME_LIMIT),
            ..Playable::new(GameDriver { draws_its_wins, ..driver })
        }
    };
    let way_in = format!("{}{}.", openings(&*app, &sides), capitalized(&app.manner()));
    Ok(Playable {
        findings: [way_in].into_iter().chain(levels).chain(starts(&sides, is_tossed, check)).collect(),
        further: sides.iter().flat_map(|ways| &ways[1..]).map(|way| playable(vec![way.clone()])).collect(),
        ..playable(sides.iter().map(|ways| ways[0].clone()).collect())
    })
}

/// The games that the other side starts after those of `ways`.
fn second_games(app: &Arc<dyn App>, ways: &[Trial], check: Check) -> Result<Vec<Trial>, Refusal> {
    let trial = |setup: Setup| Trial::new(Arc::clone(app), setup, check);
    let mut found = Vec::new();
    for way in ways {
        let Some(setup) = in_time(rematch::find(app, way.setup(), check.wait()))? else { break };
        found.extend(in_time(trial(setup).confirmed(GAMES_TO_CONFIRM))?.map(trial));
    }
    found.sort_by_key(|way| way.setup().defeat.is_none());
    Ok(found)
}

/// What is unusual about who starts. `sides` has the ways in of each side.
fn starts(sides: &[Vec<Setup>], is_tossed: bool, check: Check) -> Option<String> {
    let second_game = sides.iter().flatten().find(|way| way.earlier.is_some());
    match (sides, second_game) {
        _ if is_tossed => Some("Who starts is left to chance.".to_owned()),
        (_, Some(way)) => Some(format!(
            "The {} starts only a second game, so that way in plays out the first. Later games are left unchecked.",
            way.first.noun()
        )),
        ([only], _) if check.firsts.len() > 1 => Some(format!(
            "Only the {} was found to start, so only those games are checked.",
            only[0].first.noun()
        )),
        _ => None,
    }
}

/// If one setup can be started by either side, takes all to be so.
fn add_tossed(app: &dyn App, setups: &mut Vec<Setup>, check: Check) -> Result<bool, Refusal> {
    let Setup { choices, first, .. } = setups[setups.len() - 1].clone();
    let open = |instance: &mut Box<dyn AppInstance + '_>, &seed: &u64| {
        let observation = instance.play(Some(&choices), None, &Dice::Fair { seed }, check.wait())?;
        let is_steady = observation.draws.is_some_and(|draws| draws.is_steady());
        Ok((Frame::starter(&observation.opening).filter(|_| observation.end == End::Waiting), is_steady))
    };
    if open(&mut app.instance(0), &0)?.1 {
        return Ok(false);
    }
    let width = app.capabilities().instances(check.settings.threads());
    let tosses = in_parallel(&Vec::from_iter(1..=TOSSES), width, || app.instance(0), open);
    let tosses: Vec<_> = tosses.into_iter().collect::<Result<_, Refusal>>()?;
    let is_tossed = tosses.iter().any(|&(starter, _)| starter == Some(first.other()));
    if is_tossed {
        let for_side = |setup: &Setup, first: Side| Setup {
            first,
            defeat: setup.defeat.clone().filter(|it| it.first == first),
            ..setup.clone()
        };
        *setups = setups.iter().flat_map(|setup| Side::BOTH.map(|first| for_side(setup, first))).collect();
    }
    Ok(is_tossed)
}

/// What is done before each side's games, as the start of a paragraph.
fn openings(app: &dyn App, sides: &[Vec<Setup>]) -> String {
    let verb = app.controls(&sides[0][0]).verb;
    let text =
        |way: &Setup| app.controls(way).opening_text().map_or("nothing".to_owned(), |it| format!("`{it}`"));
    let texts = Vec::from_iter(sides.iter().map(|ways| listed(ways.iter().map(text), "or")));
    if sides.iter().flatten().all(|way| app.controls(way).opening.is_empty()) {
        return "The game starts at once. ".to_owned();
    }
    if texts.iter().all(|text| *text == texts[0]) {
        return format!("To start a game we {verb} {}. ", texts[0]);
    }
    let for_one_side =
        |(text, ways): (&String, &Vec<Setup>)| format!("{text} for the {} to start", ways[0].first.noun());
    format!("We {verb} {}. ", Vec::from_iter(texts.iter().zip(sides).map(for_one_side)).join(", and "))
}
