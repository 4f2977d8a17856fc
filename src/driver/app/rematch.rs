//! Second games, where that is how the other side gets to start.

use std::sync::Arc;

use super::contract::EarlierGame;
use super::judge::{self, Shown};
use super::{App, AppInstance, Choice, End, Frame, Observation, Setup};
use crate::explore::{Dice, Draws};
use crate::game::{Cell, Position, Shape, Side};
use crate::refusal::Refusal;
use crate::robot::Rule;
use crate::sandbox::Wait;

/// The user's ways to play the first game. Who starts the next may hang on who won.
const RULES: [Rule; 2] = [Rule::Any, Rule::Perfect];

/// Each try at the questions between two games costs a game.
const MAX_TRIES: usize = 20;

const DICE: Dice = Dice::Fair { seed: 0 };

/// A game that has been played to its end.
struct Ended {
    /// The user's.
    moves: Vec<Cell>,
    last: Observation,
    /// Whether it was seen to use chance.
    is_chancy: bool,
}

/// A game that seems to follow that of `setup`, and that the other side starts.
pub(super) fn find(app: &Arc<dyn App>, setup: &Setup, wait: Wait) -> Result<Option<Setup>, Refusal> {
    let (mut instance, mut known_path) = (app.instance(0), None);
    for rule in RULES {
        let earlier = EarlierGame {
            choices: setup.choices.clone(),
            first: setup.first,
            rule,
            moves: Vec::new(),
            is_chancy: false,
        };
        let Some(ended) = play_out(&mut *instance, &earlier, &DICE, wait)? else { break };
        let paths = match known_path {
            Some(path) => vec![path],
            None => paths_on(&instance.ways_on(&ended.last, wait)?, &setup.choices),
        };
        let earlier = EarlierGame { moves: ended.moves.clone(), is_chancy: ended.is_chancy, ..earlier };
        let Some((path, first)) = next_game(&mut *instance, &earlier, ended, paths, wait)? else { break };
        if first != setup.first {
            return Ok(Some(Setup { earlier: Some(earlier), ..Setup::new(path, first) }));
        }
        known_path = Some(path);
    }
    Ok(None)
}

/// The first of `paths` that leads from the game that has `ended` to another, and who starts that.
fn next_game(
    instance: &mut dyn AppInstance,
    earlier: &EarlierGame,
    mut ended: Ended,
    paths: Vec<Vec<Choice>>,
    wait: Wait,
) -> Result<Option<(Vec<Choice>, Side)>, Refusal> {
    let (mut exits, mut has_left) = (Vec::<Vec<Choice>>::new(), false);
    for path in paths {
        if exits.iter().any(|exit| path.starts_with(exit)) {
            continue;
        }
        if has_left && !ended.last.memory.is_some_and(|memory| instance.resume(memory)) {
            let Some(again) = play_out(instance, earlier, &DICE, wait)? else { break };
            ended = again;
        }
        has_left = !path.is_empty();
        let opened = go_on(instance, &ended, &path, None, &DICE, wait)?;
        // Without a board, a prompt may be that of a menu. Trial games will tell.
        let may_be_a_game =
            |&first: &Side| !opened.opening.is_empty() || (first != earlier.first && has_left);
        match Frame::starter(&opened.opening).filter(may_be_a_game) {
            Some(first) if instance.awaits_a_move(&opened, wait)? => return Ok(Some((path, first))),
            first => {
                has_left |= first.is_some();
                exits.extend((opened.end != End::Waiting).then_some(path));
            }
        }
    }
    Ok(None)
}

/// Nothing, one of `answers`, or a pause and then one; each followed by as much of the `opening` as is asked again.
fn paths_on(answers: &[Choice], opening: &[Choice]) -> Vec<Vec<Choice>> {
    let pause = answers.iter().find(|answer| answer.key.is_empty());
    let after_a_pause = answers.iter().filter_map(|answer| Some(vec![pause?.clone(), answer.clone()]));
    let heads = [Vec::new()]
        .into_iter()
        .chain(answers.iter().map(|answer| vec![answer.clone()]))
        .chain(after_a_pause);
    let with_tails =
        |head: Vec<Choice>| (0..=opening.len()).rev().map(move |from| [&head[..], &opening[from..]].concat());
    heads.flat_map(with_tails).take(MAX_TRIES).collect()
}

/// Like [`AppInstance::play`] with an opening, but `earlier` is played first. `None` if that does not go as it did.
pub(super) fn open(
    instance: &mut dyn AppInstance,
    earlier: &EarlierGame,
    choices: &[Choice],
    cell: Option<Cell>,
    dice: &Dice,
    wait: Wait,
) -> Result<Option<Observation>, Refusal> {
    let ended =
        play_out(instance, earlier, if matches!(dice, Dice::Script(_)) { &DICE } else { dice }, wait)?;
    ended.map(|ended| go_on(instance, &ended, choices, cell, dice, wait)).transpose()
}

/// Makes `choices` after a game, and then the user's move if there is one.
fn go_on(
    instance: &mut dyn AppInstance,
    Ended { last, is_chancy, .. }: &Ended,
    choices: &[Choice],
    cell: Option<Cell>,
    dice: &Dice,
    wait: Wait,
) -> Result<Observation, Refusal> {
    let mut observation = if choices.is_empty() && cell.is_none() {
        let draws = last.draws.as_ref().map(|_| Draws::default());
        Observation { opening: Vec::new(), frames: Vec::new(), has_moved: false, draws, ..last.clone() }
    } else {
        instance.go_on(choices, cell, dice, wait)?
    };
    let latest = observation.opening.last().or(last.frames.last());
    observation.opening = Vec::from_iter(latest.copied().filter(|frame| frame.marks().len() <= 1));
    // Other dice may lead here in another way. A script follows only those of this game.
    if let Some(draws) = observation.draws.as_mut().filter(|_| *is_chancy && !matches!(dice, Dice::Script(_)))
    {
        draws.count += 1;
    }
    Ok(observation)
}

/// `None` if the game cannot be followed, or the program does not wait after it.
fn play_out(
    instance: &mut dyn AppInstance,
    game: &EarlierGame,
    dice: &Dice,
    wait: Wait,
) -> Result<Option<Ended>, Refusal> {
    let mut last = instance.play(Some(&game.choices), None, dice, wait)?;
    if Frame::starter(&last.opening) != Some(game.first) {
        return Ok(None);
    }
    let mut frames = Vec::from_iter(last.opening.last().copied());
    let (mut position, mut moves, mut is_chancy) = (Position::start(Shape::classic()), Vec::new(), false);
    while last.end == End::Waiting {
        is_chancy |= last.draws.as_ref().is_some_and(|draws| !draws.is_steady());
        let mut is_over = position.is_over();
        if !is_over && position.turn() == game.first.robot_mark() {
            match judge::shown(position, &frames).0 {
                Shown::Move(cell) => position = position.after(cell),
                // It may not draw its last move.
                _ if !position.winning_cells().is_empty() || judge::is_dead(position) => is_over = true,
                _ => return Ok(None),
            }
        }
        if is_over || position.is_over() {
            return Ok(Some(Ended { moves, last, is_chancy }));
        }
        let Some(cell) = game.rule.cells(position).iter().next() else { break };
        position = position.after(cell);
        moves.push(cell);
        last = instance.play(None, Some(cell), dice, wait)?;
        frames.clone_from(&last.frames);
    }
    Ok(None)
}
