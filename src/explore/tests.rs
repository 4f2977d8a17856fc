//! The explorer against fakes, and against a plain recursion over their minds.

mod odds;

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::fakes::{Fake, Mind, Sight};
use super::{Outcome, Scope, explore, seed_of};
use crate::analysis::{Study, Verdict};
use crate::game::{Cell, Position, Route, Shape, Side};
use crate::progress::Unwatched;
use crate::robot::{Cause, Evidence, Memory, MoveTable, Robot, Rule};

/// Each game, and whether it ends in a forfeit.
type Games = BTreeMap<Route, bool>;

fn scope(firsts: &[Side]) -> Scope<'_> {
    Scope { threads: 3, ..Scope::new(Shape::classic(), firsts, &Unwatched) }
}

/// Every game that the mind can play, by plain recursion.
fn true_games(mind: &Mind, first: Side) -> Games {
    fn play(mind: &Mind, first: Side, position: Position, route: Route, memory: u64, games: &mut Games) {
        if position.is_over() {
            games.insert(route, false);
            return;
        }
        let user_moves = || position.free_cells().iter().map(|cell| (Outcome::Move(cell), memory)).collect();
        for (outcome, memory) in
            if position.turn() == first.robot_mark() { mind(position, memory) } else { user_moves() }
        {
            match outcome {
                Outcome::Move(cell) => {
                    play(mind, first, position.after(cell), route.then(cell), memory, games)
                }
                _ => drop(games.insert(route, true)),
            }
        }
    }
    let mut games = Games::new();
    play(mind, first, Position::start(Shape::classic()), Route::default(), 0, &mut games);
    games
}

/// Every game that the table allows.
fn table_games(table: MoveTable, first: Side) -> Games {
    let mind = move |position, memory: u64| {
        let decision = table.decide(position, Memory::numbered(memory as usize));
        let number = (0..).find(|&number| Memory::numbered(number) == decision.memory).unwrap() as u64;
        let forfeit = decision.may_forfeit.then(crash);
        decision.cells.iter().map(Outcome::Move).chain(forfeit).map(|outcome| (outcome, number)).collect()
    };
    true_games(&mind, first)
}

fn crash() -> Outcome {
    Outcome::Forfeit(Cause::Crash.with("it fell over"))
}

fn best(position: Position) -> impl Iterator<Item = Outcome> {
    Rule::Perfect.cells(position).iter().map(Outcome::Move)
}

fn honest(position: Position, _: u64) -> Vec<(Outcome, u64)> {
    best(position).take(1).map(|outcome| (outcome, 0)).collect()
}

/// Counts its turns, and blunders on the second against opposite corners.
fn counting(position: Position, turns: u64) -> Vec<(Outcome, u64)> {
    let blunders = turns == 1 && position.to_string() == "X...O...X";
    let outcome = if blunders { Outcome::Move(Cell::at(2)) } else { best(position).next().unwrap() };
    vec![(outcome, turns + 1)]
}

fn is_lost(route: Route, first: Side) -> bool {
    route.end(Shape::classic()).winner() == Some(first.robot_mark().other())
}

#[test]
fn an_honest_bot_is_proved_with_one_turn_in_each_position() {
    let fake = Fake::new(Sight::All, honest);
    let table = explore(&fake, scope(&Side::BOTH)).unwrap();
    assert!(table.accounts.iter().all(|account| matches!(account.evidence, Evidence::Assumed(_))));
    assert_eq!((fake.turns.load(Ordering::Relaxed) as usize, table.has_memory), (table.answers.len(), false));
}

#[test]
fn neither_side_waits_for_all_the_games_of_the_other() {
    let sides = Arc::new(Mutex::new(Vec::new()));
    let log = Arc::clone(&sides);
    let fake = Fake::new(Sight::All, move |position, memory| {
        log.lock().unwrap().push(Side::first_when_robot_is(position.turn()));
        honest(position, memory)
    });
    explore(&fake, Scope { threads: 1, ..scope(&Side::BOTH) }).unwrap();
    let sides = sides.lock().unwrap();
    for first in Side::BOTH {
        // A whole game takes five turns at most.
        assert!(sides[..30].iter().filter(|&&side| side == first).count() >= 5, "{first}");
    }
}

#[test]
fn a_bot_that_remembers_loses_the_games_that_it_really_loses() {
    for sight in [Sight::All, Sight::Dice, Sight::Nothing] {
        let table = explore(&Fake::new(sight, counting), scope(&[Side::User])).unwrap();
        let games = true_games(&counting, Side::User);
        let first_loss = games.keys().copied().find(|&route| is_lost(route, Side::User));
        assert_eq!(table.accounts[Side::User as usize].seen_defeat, Some(first_loss.unwrap()), "{sight:?}");
        assert_eq!(table_games(table, Side::User), games, "{sight:?}");
    }
}

#[test]
fn a_loss_that_only_merging_made_up_is_not_reported() {
    // It is sound in a real game, and plays the last free cell when its count of turns is off.
    let mind = |position: Position, turns: u64| {
        let is_in_step = position.marks() as u64 / 2 == turns;
        let last = position.free_cells().iter().last().map(Outcome::Move);
        vec![(if is_in_step { best(position).next() } else { last }.unwrap(), turns + 1)]
    };
    let table = explore(&Fake::new(Sight::FalseDigest, mind), scope(&[Side::Robot])).unwrap();
    assert_eq!(table.accounts[Side::Robot as usize].seen_defeat, None);
    assert_eq!(table_games(table, Side::Robot), true_games(&mind, Side::Robot));
}

#[test]
fn a_survey_that_is_cut_short_gives_no_odds() {
    // It opens in the middle, and one time in four it then plays the last free cell for the rest of the game.
    let mind = |position: Position, mood: u64| match (position.marks(), mood) {
        (0, _) => [1, 2, 2, 2].map(|mood| (Outcome::Move(Cell::at(4)), mood)).into(),
        (_, 1) => vec![(Outcome::Move(position.free_cells().iter().last().unwrap()), mood)],
        _ => vec![(best(position).next().unwrap(), mood)],
    };
    let account = |patience| {
        let fake = Fake { patience, ..Fake::new(Sight::All, mind) };
        let table = explore(&fake, Scope { threads: 1, ..scope(&[Side::Robot]) }).unwrap();
        table.accounts[Side::Robot as usize].clone()
    };
    let (whole, hurried) = (account(Duration::MAX), account(Duration::ZERO));
    assert!(whole.seen_defeat.is_some() && whole.has_odds());
    // Every board has an answer, but some have only that of the other mood.
    assert!(hurried.seen_defeat.is_some() && hurried.is_whole());
    assert!(!hurried.has_odds());
}

#[test]
fn hidden_dice_give_no_proof_but_show_their_loss() {
    let mind = |position: Position, _| match &*position.to_string() {
        "....X...." => [0, 2, 7, 8].map(|index| (Outcome::Move(Cell::at(index)), 0)).into(),
        _ => honest(position, 0),
    };
    let table = explore(&Fake::new(Sight::Nothing, mind), scope(&Side::BOTH)).unwrap();
    let [as_first, as_second] = table.accounts.clone();
    assert_eq!(
        (as_first.evidence, as_first.seen_defeat),
        (Evidence::Sampled("its dice are hidden".to_owned()), None)
    );
    let (games, seen) = (true_games(&mind, Side::User), as_second.seen_defeat.unwrap());
    assert!(games.contains_key(&seen) && is_lost(seen, Side::User));
    assert_eq!(table_games(table, Side::User), games);
}

#[test]
fn games_that_hidden_dice_turn_aside_are_not_wasted() {
    let games = Arc::new(AtomicUsize::new(0));
    let any_opening = |position: Position, _| match position.marks() {
        0 => position.free_cells().iter().map(|cell| (Outcome::Move(cell), 0)).collect(),
        _ => honest(position, 0),
    };
    let counter = Arc::clone(&games);
    let mind = move |position: Position, _| {
        counter.fetch_add(usize::from(position.marks() == 0), Ordering::Relaxed);
        any_opening(position, 0)
    };
    let fake = Fake { spare_games: 0, ..Fake::new(Sight::Nothing, mind) };
    let table = explore(&fake, Scope { threads: 1, ..scope(&[Side::Robot]) }).unwrap();
    let (played, possible) = (games.load(Ordering::Relaxed), true_games(&any_opening, Side::Robot));
    assert!(played < 3 * possible.len() / 2, "{played} games for {}", possible.len());
    assert_eq!(table_games(table, Side::Robot), possible);
}

#[test]
fn a_slip_too_rare_to_repeat_is_counted_and_a_likelier_loss_is_shown() {
    let usual = |position: Position, _| match &*position.to_string() {
        "X...O...X" => [1, 2].map(|index| (Outcome::Move(Cell::at(index)), 0)).into(),
        _ => honest(position, 0),
    };
    let has_slipped = AtomicBool::new(false);
    let mind = move |position: Position, _| {
        let slips = position.to_string() == "XX..O...." && !has_slipped.swap(true, Ordering::Relaxed);
        if slips { vec![(Outcome::Move(Cell::at(8)), 0)] } else { usual(position, 0) }
    };
    let table = explore(&Fake::new(Sight::Memory, mind), scope(&[Side::User])).unwrap();
    let seen = table.accounts[Side::User as usize].seen_defeat.unwrap();
    assert!(true_games(&usual, Side::User).contains_key(&seen) && is_lost(seen, Side::User), "{seen}");
    assert!(table_games(table, Side::User).keys().any(|route| route.to_string() == "1 5 2 9 3"));
}

#[test]
fn a_loss_of_any_one_edition_is_reported() {
    const EDITIONS: usize = 8;
    let rash = |position: Position, _| match &*position.to_string() {
        "X...O...X" => vec![(Outcome::Move(Cell::at(2)), 0)],
        _ => honest(position, 0),
    };
    // It is sound too, but tells the editions apart before the rash one is met.
    let contrary = |position: Position, _| Vec::from_iter(best(position).last().map(|outcome| (outcome, 0)));
    for rash_edition in 0..EDITIONS {
        let mind = |edition| -> Box<Mind> {
            match edition {
                _ if edition == rash_edition => Box::new(rash),
                1 => Box::new(contrary),
                _ => Box::new(honest),
            }
        };
        let fake = Fake { minds: (0..EDITIONS).map(mind).collect(), ..Fake::new(Sight::All, honest) };
        let table = explore(&fake, scope(&[Side::User])).unwrap();
        let seen = table.accounts[Side::User as usize].seen_defeat;
        let games = true_games(&rash, Side::User);
        let is_real = |route| games.contains_key(&route) && is_lost(route, Side::User);
        assert!(seen.is_some_and(is_real), "edition {rash_edition}");
    }
}

#[test]
fn a_crash_is_a_forfeit_and_the_rest_is_played() {
    let mind = |position: Position, _| {
        if position.to_string() == "X........" { vec![(crash(), 0)] } else { honest(position, 0) }
    };
    let table = explore(&Fake::new(Sight::All, mind), scope(&[Side::User])).unwrap();
    assert_eq!(
        table.accounts[Side::User as usize].seen_defeat.map(|route| route.to_string()).as_deref(),
        Some("1")
    );
    assert_eq!(table_games(table, Side::User), true_games(&mind, Side::User));
}

fn hang() -> Outcome {
    Outcome::Forfeit(Cause::TimeOut.with("no reply"))
}

fn verdict(table: &MoveTable, first: Side) -> Verdict {
    let study = Study { label: "fake", robot: table, shape: Shape::classic(), first, progress: &Unwatched };
    let summary = study.summarize().unwrap();
    assert_eq!(summary.odds().is_none(), table.accounts[first as usize].has_time_outs);
    summary.verdict()
}

#[test]
fn a_side_that_keeps_hanging_is_too_slow_and_the_other_is_still_checked() {
    for (sight, sound) in [(Sight::All, Verdict::NeverLoses), (Sight::Memory, Verdict::NoLossFound)] {
        let waits = Arc::new(AtomicUsize::new(0));
        let counter = Arc::clone(&waits);
        let mind = move |position: Position, _| {
            let hangs = position.marks() == 3;
            counter.fetch_add(usize::from(hangs), Ordering::Relaxed);
            if hangs { vec![(hang(), 0)] } else { honest(position, 0) }
        };
        let on_defeat = &|_, route| panic!("{route} is no defeat");
        let table =
            explore(&Fake::new(sight, mind), Scope { threads: 1, on_defeat, ..scope(&Side::BOTH) }).unwrap();
        assert_eq!(Side::BOTH.map(|first| verdict(&table, first)), [sound, Verdict::TooSlow]);
        assert_eq!(
            (waits.load(Ordering::Relaxed), table.accounts[Side::User as usize].seen_defeat),
            (8, None)
        );
    }
}

#[test]
fn a_time_out_hides_no_real_failure() {
    let illegal = Outcome::Forfeit(Cause::IllegalCell.with("a taken cell"));
    for (board, failure) in
        [("X........", illegal), (".X.......", crash()), (".X.......", Outcome::Move(Cell::at(3)))]
    {
        let mind = move |position: Position, _| {
            let hangs = (position.to_string() == "X........").then(hang);
            let fails = (position.to_string() == board).then(|| failure.clone());
            let faults = Vec::from_iter(hangs.into_iter().chain(fails).map(|outcome| (outcome, 0)));
            if faults.is_empty() { honest(position, 0) } else { faults }
        };
        let table = explore(&Fake::new(Sight::All, mind), scope(&[Side::User])).unwrap();
        assert_eq!(verdict(&table, Side::User), Verdict::CanLose, "{board}");
    }
}

#[test]
fn what_is_unread_or_unplayed_is_neither_a_forfeit_nor_a_proof() {
    let unread = || vec![(Outcome::Unread("a smudge".to_owned()), 0)];
    let mind = move |position: Position, _| {
        if position.to_string() == "X........" { unread() } else { honest(position, 0) }
    };
    let out_of_time =
        Scope { deadline: crate::sandbox::Deadline::after(Some(Duration::ZERO)), ..scope(&[Side::User]) };
    for (scope, unplayed, reason) in [(scope(&[Side::User]), 1, "a smudge"), (out_of_time, 9, "time limit")] {
        let table = explore(&Fake::new(Sight::All, mind), scope).unwrap();
        let account = table.accounts[Side::User as usize].clone();
        assert!(matches!(account.evidence, Evidence::Sampled(text) if text.contains(reason)));
        assert_eq!(account.unplayed, unplayed);
        assert!(table_games(table, Side::User).values().all(|is_forfeit| !is_forfeit));
    }
}

/// A mind of a few states, with some chance and some crashes, all drawn from `seed`.
fn random_mind(seed: u64, states: u64) -> impl Fn(Position, u64) -> Vec<(Outcome, u64)> + Sync + Copy {
    move |position, memory| {
        let mut dice = fastrand::Rng::with_seed(seed_of((seed, position, memory)));
        let options = if dice.u8(..4) == 0 { 2 } else { 1 };
        let free = Vec::from_iter(position.free_cells());
        let mut option = |_| {
            let outcome =
                if dice.u8(..30) == 0 { crash() } else { Outcome::Move(free[dice.usize(..free.len())]) };
            (outcome, dice.u64(..states))
        };
        (0..options).map(&mut option).collect()
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 24, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn the_table_holds_the_games_of_a_plain_recursion(
        seed in any::<u64>(),
        states in 1..4_u64,
        sight in prop::sample::select(&[Sight::All, Sight::Dice][..]),
        first in prop::sample::select(&Side::BOTH[..]),
    ) {
        let mind = random_mind(seed, states);
        let table = explore(&Fake::new(sight, mind), scope(&[first])).unwrap();
        let (games, seen) = (true_games(&mind, first), table.accounts[first as usize].seen_defeat);
        let defeats = games.iter().filter(|&(&route, &is_forfeit)| is_forfeit || is_lost(route, first));
        prop_assert_eq!(seen, defeats.min_by_key(|&(route, is_forfeit)| (is_forfeit, route)).map(|(&route, _)| route));
        prop_assert_eq!(table_games(table, first), games);
    }
}
