//! The search through the choices that come before a game.

use super::{Choice, Place, Setup, in_parallel, names_a_strong_level};
use crate::refusal::Refusal;

/// The most choices before a game, and the most ways to go on at each.
const MAX_DEPTH: usize = 10;
const MAX_WIDTH: usize = 48;

/// Once a game is found, the search goes on for this many choices more, and to this many visits.
const DEPTH_PAST_A_GAME: usize = 3;
const VISITS_WITH_A_GAME: usize = 120;

/// The part of a program that comes before its game.
pub(crate) trait MenuSearch: Sync {
    /// Where `choices` lead from a fresh start.
    fn visit(&self, choices: &[Choice]) -> Result<Stop, Refusal>;

    /// How many visits can go on at once.
    fn width(&self) -> usize;
}

#[derive(Default)]
pub(crate) struct Stop {
    /// The game against the bot that can be played here.
    pub(crate) game: Option<Setup>,
    /// The ways on from here, the likeliest first.
    pub(crate) choices: Vec<(Choice, Place)>,
}

/// Some choices, and the places of those that we made.
type Path = (Vec<Choice>, Vec<Place>);

/// The ways into a game that begin with `given`, the shortest first. It goes on past the first,
/// since the hard level or the other side is often one choice further.
pub(crate) fn search(menu: &dyn MenuSearch, given: &[Choice]) -> Result<Vec<Setup>, Refusal> {
    let (mut paths, mut setups, mut visits) = (vec![(given.to_vec(), Vec::new())], Vec::<Setup>::new(), 0);
    for depth in given.len()..=given.len() + MAX_DEPTH {
        let stops = in_parallel(&paths, menu.width(), || (), |(), (path, _)| menu.visit(path));
        let stops: Vec<Stop> = stops.into_iter().collect::<Result<_, _>>()?;
        visits += stops.len();

        let mut onward = Vec::new();
        for ((path, places), Stop { game, choices }) in paths.into_iter().zip(stops) {
            let longer =
                |(choice, place)| ([&path[..], &[choice]].concat(), [&places[..], &[place]].concat());
            onward.extend(choices.into_iter().map(longer).enumerate());
            setups.extend(game.map(|setup| Setup { places, ..setup }));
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

/// Cuts the paths to the most that can be visited, and keeps their order. Those stay that leave the first entry of the
/// fewest menus, so that the last of many questions still gets each of its answers. A strong level counts as a first entry.
fn likeliest(ranked: Vec<(usize, Path)>) -> Vec<Path> {
    let mut ranked = Vec::from_iter(ranked.into_iter().enumerate());
    let departures = |(choices, places): &Path| {
        let picks = places.iter().rev().zip(choices.iter().rev());
        picks.filter(|(place, choice)| place.index > 0 && !names_a_strong_level(choice)).count()
    };
    let is_weak = |(choices, _): &Path| !choices.iter().any(names_a_strong_level);
    ranked.sort_by_key(|(place, (rank, path))| (departures(path), is_weak(path), *rank, *place));
    ranked.truncate(MAX_WIDTH);
    ranked.sort_by_key(|&(place, _)| place);
    ranked.into_iter().map(|(_, (_, path))| path).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::explore::StateId;
    use crate::game::Side;

    /// Twenty settings, of which the last is a level, and a start.
    struct Crowded;

    impl MenuSearch for Crowded {
        fn visit(&self, choices: &[Choice]) -> Result<Stop, Refusal> {
            if choices.last().is_some_and(|last| last.label == "Start") {
                return Ok(Stop {
                    game: Some(Setup::new(choices.to_vec(), Side::User)),
                    choices: Vec::new(),
                });
            }
            let entry = |label: String, menu: usize, index| {
                (Choice { key: label.clone(), label }, Place { menu: StateId::of(menu), index })
            };
            let switches = (0..19).map(|menu| entry(format!("Switch {menu}"), menu, 0));
            let others = [entry("Hard".into(), 19, 2), entry("Start".into(), 20, 0)];
            Ok(Stop { game: None, choices: switches.chain(others).collect() })
        }

        fn width(&self) -> usize {
            1
        }
    }

    #[test]
    fn a_strong_level_is_followed_through_a_crowded_menu() {
        let labels = |setup: &Setup| Vec::from_iter(setup.choices.iter().map(|it| it.label.clone()));
        assert!(search(&Crowded, &[]).unwrap().iter().any(|setup| labels(setup) == ["Hard", "Start"]));
    }
}
