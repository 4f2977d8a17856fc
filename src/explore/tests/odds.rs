//! The odds of a sample against those of a plain recursion.

use super::*;

/// The odds that a mind without memory loses to a random user, by plain recursion.
fn true_loss_odds(mind: &Mind, first: Side, position: Position) -> f64 {
    if position.is_over() {
        return f64::from(position.winner() == Some(first.robot_mark().other()));
    }
    let cells: Vec<Cell> = if position.turn() == first.robot_mark() {
        mind(position, 0).iter().filter_map(|(outcome, _)| outcome.cell()).collect()
    } else {
        position.free_cells().iter().collect()
    };
    let total: f64 = cells.iter().map(|&cell| true_loss_odds(mind, first, position.after(cell))).sum();
    total / cells.len() as f64
}

#[test]
fn slips_that_most_boards_have_not_shown_yet_keep_their_weight_in_the_odds() {
    let slips_once_in_ten = |position: Position, _| {
        let slip = position.free_cells().iter().last().map(|cell| (Outcome::Move(cell), 0));
        (0..9).flat_map(|_| honest(position, 0)).chain(slip).collect()
    };
    let fake = Fake { spare_games: 40_000, ..Fake::new(Sight::Memory, slips_once_in_ten) };
    let table = explore(&fake, Scope { threads: 1, ..scope(&[Side::User]) }).unwrap();
    let (shape, first) = (Shape::classic(), Side::User);
    let study = Study { label: "fake", robot: &table, shape, first, progress: &Unwatched };
    let sampled = study.summarize().unwrap().totals.odds.loss.to_f64();
    let truth = true_loss_odds(&slips_once_in_ten, first, Position::start(shape));
    assert!((sampled / truth - 1.0).abs() < 0.1, "{sampled} for {truth}");
}

/// Sound, but for taking the last free cell once in five.
fn slipping(position: Position, _: u64) -> Vec<(Outcome, u64)> {
    let slip = position.free_cells().iter().last().map(|cell| (Outcome::Move(cell), 0));
    (0..4).flat_map(|_| honest(position, 0)).chain(slip).collect()
}

/// Samples [`slipping`] many times over, on a board small enough for that. The odds of a loss must be
/// right on average, and their interval must hold the truth. This gives its mean width, in standard deviations.
fn assert_odds_are_sound(sight: Sight, samples: u32) -> f64 {
    const RUNS: u32 = 100;
    let (shape, first) = (Shape::new(5, 1, 3).unwrap(), Side::User);
    let truth = true_loss_odds(&slipping, first, Position::start(shape));
    let run = |seed: u32| {
        let fake = Fake { seed: seed.into(), ..Fake::new(sight, slipping) };
        let table =
            explore(&fake, Scope { shape, samples: Some(samples), threads: 1, ..scope(&[first]) }).unwrap();
        let study = Study { label: "fake", robot: &table, shape, first, progress: &Unwatched };
        let summary = study.summarize().unwrap();
        (summary.odds().unwrap().loss.to_f64(), summary.intervals().unwrap()[1])
    };
    type Estimate = (f64, (f64, f64));
    let runs = Vec::from_iter((0..RUNS).map(run));
    let mean = |of: &dyn Fn(&Estimate) -> f64| runs.iter().map(of).sum::<f64>() / f64::from(RUNS);

    let (bias, deviation) =
        (mean(&|(odds, _)| odds - truth), mean(&|(odds, _)| (odds - truth).powi(2)).sqrt());
    assert!(bias.abs() < 3.0 * deviation / f64::from(RUNS).sqrt(), "{bias} off {truth}");
    let coverage = mean(&|(_, (low, high))| f64::from((low..=high).contains(&&truth)));
    assert!(coverage >= 0.93, "{coverage}");
    mean(&|(_, (low, high))| high - low) / deviation
}

#[test]
fn a_few_draws_give_odds_without_bias_and_an_interval_that_holds() {
    assert_odds_are_sound(Sight::Memory, 2);
}

#[test]
fn whole_games_that_chase_each_slip_give_odds_without_bias() {
    assert_odds_are_sound(Sight::Nothing, 2);
}

#[test]
fn the_interval_of_more_draws_holds_without_being_much_too_wide() {
    // With a known spread, it would be 3.9.
    assert!(assert_odds_are_sound(Sight::Memory, 40) < 7.0);
}
