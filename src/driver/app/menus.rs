//! The search through the choices that come before a game.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Instant;

use super::{Choice, Setup, in_parallel};
use crate::explore::DriverError;
use crate::game::Side;

/// The most choices before a game, and the most ways to go on at each.
const MAX_DEPTH: usize = 8;
const MAX_WIDTH: usize = 48;

/// Once a game is found, the search goes on for this many choices more, and to this many visits.
const DEPTH_PAST_A_GAME: usize = 3;
const VISITS_WITH_A_GAME: usize = 120;

const CUT_SHORT: &str =
    "the time ran out before all its levels were found; raise --time-limit, or name one level with --keys";

/// The part of a program that comes before its game.
pub(crate) trait MenuSearch: Sync {
    /// Where `choices` lead from a fresh start.
    fn visit(&self, choices: &[Choice]) -> Result<Stop, DriverError>;

    /// How many visits can go on at once.
    fn width(&self) -> usize;
}

#[derive(Default)]
pub(crate) struct Stop {
    /// Who starts, if a game against the bot can be played here.
    pub(crate) game: Option<Side>,
    /// The ways on from here, the likeliest first.
    pub(crate) choices: Vec<Choice>,
}

/// The ways into a game that begin with `given`, the shortest first. It goes on past the first,
/// since the hard level or the other side is often one choice further.
///
/// It gives up at `deadline`, or as late again once it has a game. A search that is cut short then
/// is an error, since the levels that it has found may be the weak ones.
pub(crate) fn search(
    menu: &dyn MenuSearch,
    given: &[Choice],
    deadline: Instant,
) -> Result<Vec<Setup>, DriverError> {
    let (mut paths, mut setups, mut visits) = (vec![given.to_vec()], Vec::<Setup>::new(), 0);
    let last_chance = deadline + deadline.saturating_duration_since(Instant::now());
    let has_a_game = AtomicBool::new(false);
    let visit = |(): &mut (), path: &Vec<Choice>| {
        if Instant::now() >= if has_a_game.load(Relaxed) { last_chance } else { deadline } {
            return Ok(None);
        }
        let stop = menu.visit(path)?;
        has_a_game.fetch_or(stop.game.is_some(), Relaxed);
        Ok(Some(stop))
    };
    for depth in given.len()..=given.len() + MAX_DEPTH {
        let stops = in_parallel(&paths, menu.width(), || (), visit);
        let stops: Option<Vec<Stop>> = stops.into_iter().collect::<Result<_, DriverError>>()?;
        let Some(stops) = stops else {
            return if has_a_game.into_inner() { Err(DriverError(CUT_SHORT.to_owned())) } else { Ok(setups) };
        };
        visits += stops.len();

        let mut onward = Vec::new();
        for (path, Stop { game, choices }) in paths.into_iter().zip(stops) {
            onward.extend(
                choices.into_iter().enumerate().map(|(rank, choice)| (rank, [&path[..], &[choice]].concat())),
            );
            setups.extend(game.map(|first| Setup { choices: path, first }));
        }
        let has_enough =
            |found: &Setup| depth >= found.choices.len() + DEPTH_PAST_A_GAME || visits >= VISITS_WITH_A_GAME;
        if setups.first().is_some_and(has_enough) {
            break;
        }
        paths = likeliest(onward);
    }
    Ok(setups)
}

/// Cuts the paths to the most that can be visited, and keeps their order.
fn likeliest(ranked: Vec<(usize, Vec<Choice>)>) -> Vec<Vec<Choice>> {
    let mut ranked = Vec::from_iter(ranked.into_iter().enumerate());
    ranked.sort_by_key(|&(place, (rank, _))| (rank, place));
    ranked.truncate(MAX_WIDTH);
    ranked.sort_by_key(|&(place, _)| place);
    ranked.into_iter().map(|(_, (_, path))| path).collect()
}
