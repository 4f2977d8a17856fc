//! The sentences that the terminal and the page share.

use super::Names;
use crate::analysis::{
    Analysis, Change, Comparison, Defeat, Difference, Explanation, Matchup, Mistake, MistakeKind, Odds, Pace,
    Probability, Reading, Revision, Summary, Verdict,
};
use crate::game::{Route, Shape, Side};
use crate::robot::Evidence;
use crate::text::{capitalized, counted, grouped, listed};

pub(super) fn role(first: Side) -> &'static str {
    match first {
        Side::Robot => "as first mover",
        Side::User => "as second mover",
    }
}

/// `after 1 5 9`.
pub(super) fn after(route: Route, names: Names) -> String {
    if route.len() == 0 {
        "at the start".to_owned()
    } else {
        format!("after {}", names.spaced(route.cells()))
    }
}

/// Two decimals, which never round to impossible or to certain.
pub(super) fn percent(odds: Probability) -> String {
    let (part, whole) = odds.fraction();
    share(part, whole)
}

pub(super) fn share(part: u128, whole: u128) -> String {
    match 100.0 * part as f64 / whole as f64 {
        _ if part == 0 => "0%".to_owned(),
        _ if part == whole => "100%".to_owned(),
        ..0.01 => "<0.01%".to_owned(),
        99.99.. => ">99.99%".to_owned(),
        percent => format!("{percent:.2}%"),
    }
}

/// From `old` to `new` in percentage points; empty if they are exactly equal.
pub(super) fn points(old: Probability, new: Probability) -> String {
    let sign = if new > old { '+' } else { '-' };
    match 100.0 * (new.to_f64() - old.to_f64()).abs() {
        _ if old == new => String::new(),
        ..0.01 => format!("{sign}<0.01"),
        points => format!("{sign}{points:.2}"),
    }
}

/// ` on 4x4 with 4 in a row`, or nothing for the usual game.
fn on_board(shape: Shape) -> String {
    if shape == Shape::classic() { String::new() } else { format!(" on {shape}") }
}

/// The verdict, and the figures that bear it out.
pub(super) fn verdict(summary: &Summary) -> (String, String) {
    let Summary { robot, shape, first, totals, .. } = summary;
    let (tally, setting) = (totals.tally, format!("{}{}", role(*first), on_board(*shape)));
    let games = counted(tally.games(), "game");
    let results = format!("{} and {}, of {games}", counted(tally.wins, "win"), counted(tally.draws, "draw"));
    match summary.verdict() {
        Verdict::NeverLoses => (format!("{robot} never loses {setting}"), results),
        Verdict::NoLossFound => (format!("No loss was found for {robot} {setting}"), results),
        Verdict::CanLose => {
            let defeats = [("loses", tally.losses), ("forfeits", tally.forfeits)];
            let defeats = defeats.into_iter().filter(|&(_, count)| count > 0);
            let defeats = listed(defeats.map(|(verb, count)| format!("{verb} {}", grouped(count))), "and");
            (format!("{robot} can lose {setting}"), format!("it {defeats} of {games}"))
        }
    }
}

/// What a reader must know to weigh the verdicts, and the hints that fit, each once.
pub(super) fn notes<'a>(analyses: impl IntoIterator<Item = &'a Analysis>) -> Vec<String> {
    let each = |analysis: &'a Analysis| {
        caveats(&analysis.summary).chain(analysis.summary.account.remarks.iter().cloned())
    };
    distinct(analyses.into_iter().flat_map(each))
}

fn caveats(summary: &Summary) -> impl Iterator<Item = String> {
    let hopeless = summary.is_hopeless().then(|| {
        let (role, shape) = (role(summary.first), summary.shape);
        format!("No robot can avoid losing {role} on {shape}: a perfect user always wins.")
    });
    let evidence = match (&summary.account.evidence, summary.verdict()) {
        (Evidence::Assumed(assumption), Verdict::NeverLoses) => {
            Some(format!("The proof assumes that {assumption}."))
        }
        (Evidence::Sampled(reason), _) if summary.odds().is_none() => Some(format!(
            "{} not all of its games were played, so this is not a proof, and the odds are left blank: {reason}.",
            capitalized(role(summary.first))
        )),
        (Evidence::Sampled(reason), _) => Some(sampled(reason)),
        _ => None,
    };
    hopeless.into_iter().chain(evidence).chain(estimate(summary))
}

fn estimate(summary: &Summary) -> Option<String> {
    let [win, loss] = summary.intervals()?.map(|(low, high)| {
        format!("{:.1}% to {:.1}%", (1e3 * low).floor() / 10.0, (1e3 * high).ceil() / 10.0)
    });
    let (role, draws) = (capitalized(role(summary.first)), counted(summary.margins?.draws, "fair draw"));
    Some(format!(
        "{role}, the odds are estimates from {draws}. With 95% confidence it wins {win}, and loses {loss}."
    ))
}

/// One of the odds of `summary`: with a `~` if it is an estimate, and `-` if it is not known.
pub(super) fn odds(summary: &Summary, of: impl Fn(Odds) -> Probability) -> String {
    let is_estimate = summary.margins.is_some();
    summary.odds().map_or_else(|| "-".to_owned(), |odds| about(of(odds), is_estimate))
}

fn about(odds: Probability, is_estimate: bool) -> String {
    if is_estimate { format!("~{:.1}%", 100.0 * odds.to_f64()) } else { percent(odds) }
}

/// The robot, its opponent, who starts, and the robot's odds to win, draw and lose.
pub(super) fn match_row(matchup: &Matchup) -> [String; 6] {
    let Matchup { robot, against, first, odds, is_estimate } = matchup;
    let starter = if *first == Side::Robot { robot } else { against };
    let [win, draw, loss] = match odds {
        Some(odds) => [odds.win, odds.draw, odds.loss].map(|odds| about(odds, *is_estimate)),
        None => ["-"; 3].map(str::to_owned),
    };
    [robot.clone(), against.clone(), starter.clone(), win, draw, loss]
}

/// The median and the slowest move of a bot.
pub(super) fn pace(pace: &Pace) -> Option<String> {
    let times = pace.overall()?;
    let (slowest, board) = times.slowest;
    Some(format!("Its median move takes {:.1?}, and its slowest {slowest:.1?}, on {board}.", times.median))
}

/// The pace of each revision, and its speed-up from the one before.
pub(super) fn paces(paces: &[(String, Pace)]) -> Vec<String> {
    let sentence = |(index, (robot, own)): (usize, &(String, Pace))| {
        let earlier = index.checked_sub(1).map(|earlier| &paces[earlier]);
        let speed_up = earlier.and_then(|(name, old)| {
            Some(format!(" That is {:.2} times as fast as {name}.", own.speed_up_from(old)?))
        });
        Some(format!("{robot}: {}{}", pace(own)?, speed_up.unwrap_or_default()))
    };
    paces.iter().enumerate().filter_map(sentence).collect()
}

/// What a person does to see `route` in the bot's own game, as in `type 1, then 5 9`.
pub(super) fn steps(summary: &Summary, route: Route) -> Option<String> {
    Some(summary.account.controls.as_ref()?.steps(route, summary.first))
}

/// A warning that the bot need not repeat a game, unless it must.
pub(super) fn luck(analysis: &Analysis, defeat: &Defeat) -> &'static str {
    let is_tossed = analysis.summary.account.controls.as_ref().is_some_and(|controls| controls.is_tossed);
    match (defeat.forced, is_tossed) {
        (true, false) => "",
        (true, true) => " (if the toss goes that way)",
        (false, _) => " (it may answer otherwise, by chance)",
    }
}

pub(super) fn sampled(reason: &str) -> String {
    format!("This is a sample of its answers, not a proof: {reason}.")
}

fn distinct(sentences: impl Iterator<Item = String>) -> Vec<String> {
    sentences.fold(Vec::new(), |mut kept, sentence| {
        if !kept.contains(&sentence) {
            kept.push(sentence);
        }
        kept
    })
}

/// `Step 4 (open-row) threw the game by playing 3. It was safe to play 2 or 4.`
pub(super) fn blunder(analysis: &Analysis, mistake: &Mistake, names: Names) -> String {
    let culprit = capitalized(&analysis.blame(mistake).unwrap_or_else(|| "the robot".to_owned()));
    let (cell, safe) = (names.any_of(mistake.cell), names.any_of(mistake.judgement.safe));
    format!("{culprit} threw the game by playing {cell}. It was safe to play {safe}.")
}

/// `The 17 losses come from 9 positions, where step 4 (open-row) throws the game.`
pub(super) fn sources(analysis: &Analysis) -> Option<String> {
    let mistakes = analysis.mistakes_of(MistakeKind::Loses);
    let positions = counted(Some(mistakes.count.positions).filter(|&count| count > 0)?, "position");
    let mut by_step: Vec<&Mistake> = mistakes.first.iter().collect();
    by_step.sort_by_key(|mistake| mistake.step);
    by_step.dedup_by_key(|mistake| mistake.step);
    let steps: Vec<String> = by_step.into_iter().filter_map(|mistake| analysis.blame(mistake)).collect();
    let all_known = !steps.is_empty() && mistakes.first.len() as u64 == mistakes.count.mistakes;
    let culprit = if all_known { listed(steps, "or") } else { "it".to_owned() };
    Some(match analysis.tally().losses {
        losses if losses == 0 || analysis.summary.is_hopeless() => {
            format!("In {positions} that could still be saved, {culprit} throws the game.")
        }
        1 => format!("The loss comes from {positions}, where {culprit} throws the game."),
        losses => {
            format!("The {} losses come from {positions}, where {culprit} throws the game.", grouped(losses))
        }
    })
}

/// A sentence for each kind of mistake that does not lose, with an example.
pub(super) fn lesser_mistakes(analysis: &Analysis, names: Names) -> impl Iterator<Item = String> {
    analysis.mistakes.iter().filter(|mistakes| mistakes.kind != MistakeKind::Loses).filter_map(
        move |mistakes| {
            let (example, positions) = (mistakes.first.first()?, mistakes.count.positions);
            Some(format!(
                "{} it {} in {}{} {}, {} plays {} instead of {}.",
                capitalized(role(analysis.summary.first)),
                mistakes.kind.effect(),
                counted(positions, "position"),
                if positions == 1 { ":" } else { ". For one:" },
                after(example.reached_by, names),
                analysis.blame(example).unwrap_or_else(|| "it".to_owned()),
                names.any_of(example.cell),
                names.any_of(example.judgement.best),
            ))
        },
    )
}

/// The steps that decide in none of the analyses.
pub(super) fn idle_steps(analyses: &[Analysis]) -> Option<String> {
    let is_idle = |index: usize| analyses.iter().all(|analysis| analysis.steps[index].count.positions == 0);
    let steps = analyses.first()?.steps.iter().enumerate().filter(|&(index, _)| is_idle(index));
    let idle: Vec<String> = steps.map(|(index, step)| format!("{} ({})", index + 1, step.name)).collect();
    match &idle[..] {
        [] => None,
        [step] => Some(format!("Step {step} never decides a move.")),
        _ => Some(format!("Steps {} never decide a move.", listed(idle, "and"))),
    }
}

/// The news of a line-up, bad news first: whether it is bad, a headline, and the figures that decide it.
pub(super) fn trends(comparisons: &[Comparison]) -> Vec<(bool, String, String)> {
    const MAX_SETBACKS: usize = 8;
    let trend = |news: &str, old: &Summary, new: &Summary| {
        let headline =
            format!("{news} {}{}, from {} to {}", role(new.first), on_board(new.shape), old.robot, new.robot);
        (new.is_worse_than(old), headline, change(old, new))
    };
    let ends = comparisons.iter().map(|comparison| {
        let (old, new) = comparison.ends();
        trend(
            if comparison.is_regression() { "Regression" } else { "No regression" },
            &old.summary,
            &new.summary,
        )
    });
    let setbacks = Vec::from_iter(comparisons.iter().flat_map(Comparison::setbacks));
    let (named, others) = setbacks.split_at(setbacks.len().min(MAX_SETBACKS));
    let others = (!others.is_empty()).then(|| {
        let steps = others.iter().map(|(_, new)| format!("{} ({})", new.robot, role(new.first)));
        (true, "Other steps got worse too".to_owned(), format!("those to {}", listed(steps, "and")))
    });
    let mut trends = Vec::from_iter(
        ends.chain(named.iter().map(|(old, new)| trend("A step got worse", old, new))).chain(others),
    );
    trends.sort_by_key(|&(is_bad, ..)| !is_bad);
    trends
}

fn change(old: &Summary, new: &Summary) -> String {
    let (before, after) = (old.totals.odds, new.totals.odds);
    let games = match (old.totals.tally.defeats(), new.totals.tally.defeats()) {
        (0, 0) => return "no lost game for either".to_owned(),
        (1, now) => format!("1 lost game becomes {}", grouped(now)),
        (was, now) => format!("{} lost games become {}", grouped(was), grouped(now)),
    };
    let is_at_worst =
        new.is_worse_than(old) && after.worst_loss > before.worst_loss && after.loss <= before.loss;
    let (user, of): (_, fn(Odds) -> Probability) = if is_at_worst {
        ("the most dangerous", |odds| odds.worst_loss)
    } else {
        ("a random", |odds| odds.loss)
    };
    let (from, to) = (odds(old, of), odds(new, of));
    let course =
        if of(before) == of(after) { format!("stay at {to}") } else { format!("go from {from} to {to}") };
    let luck = if of(after) > of(before) && !new.is_worse_than(old) {
        ", which is within the luck of a sample"
    } else {
        ""
    };
    format!("{games}, and the odds of losing to {user} user {course}{luck}")
}

/// [`notes`] for several robots, each under its name.
pub(super) fn comparison_notes(comparisons: &[Comparison]) -> Vec<String> {
    let mut notes_with_robots: Vec<(String, Vec<String>)> = Vec::new();
    for analysis in comparisons.iter().flat_map(|comparison| &comparison.analyses) {
        for note in notes([analysis]) {
            match notes_with_robots.iter_mut().find(|(known, _)| *known == note) {
                Some((_, robots)) => robots.push(analysis.summary.robot.clone()),
                None => notes_with_robots.push((note, vec![analysis.summary.robot.clone()])),
            }
        }
    }
    let named = |(note, robots): (String, Vec<String>)| match &distinct(robots.into_iter())[..] {
        [first, others @ ..] if others.len() > 2 => format!("{first} and {} more: {note}", others.len()),
        robots => format!("{}: {note}", robots.join(", ")),
    };
    notes_with_robots.into_iter().map(named).collect()
}

/// `They answer 12 positions differently: 3 worse, 8 equal and 1 better.`
pub(super) fn difference_counts(revision: &Revision) -> String {
    let count = |change: Change| {
        format!("{} {}", grouped(revision.differences[change as usize].count), change.name())
    };
    match revision.count() {
        0 => "They give the same answers wherever both are asked.".to_owned(),
        all => format!(
            "They answer {} differently: {}.",
            counted(all, "position"),
            listed(Change::ALL.map(count), "and")
        ),
    }
}

/// Why the solver judges a difference as it does.
pub(super) fn stake(difference: &Difference) -> String {
    let Some(kind) = difference.stake else { return "as good under perfect play".to_owned() };
    let effect = kind.effect();
    match (difference.change, difference.by_degree) {
        (Change::Worse, true) => format!("it {effect} more often"),
        (Change::Worse, false) => format!("it now {effect}"),
        (_, true) => format!("it {effect} less often"),
        (_, false) => format!("it no longer {effect}"),
    }
}

/// How far a robot's chance to win is from that of `optimal`.
pub(super) fn against_optimal(comparison: &Comparison, summary: &Summary) -> String {
    Some(points(comparison.optimal_win, summary.totals.odds.win))
        .filter(|points| !points.is_empty())
        .unwrap_or_else(|| "0".to_owned())
}

/// How the text that was given to `explain` was read, where it could have been read otherwise.
pub(super) fn reading(explanation: &Explanation) -> Option<String> {
    let Explanation { robot, symbols: [first, second], .. } = explanation;
    match explanation.reading {
        Reading::Board { is_turn_assumed: true } => Some(format!(
            "Both have as many marks, so it is taken to be the turn of {first}. If {second} moved first, pass --turn O."
        )),
        Reading::Board { .. } => None,
        Reading::BothPlayers { may_be_the_users } => {
            let other = if may_be_the_users {
                format!(" If they are your moves alone against {robot}, pass --user-moves.")
            } else {
                String::new()
            };
            Some(format!("The list was read as the moves of both players in turn, {first} first.{other}"))
        }
        Reading::UserMoves { first } => Some(format!(
            "The list was read as the user's moves against {robot}, with the {first} first. Where {robot} has a choice, the game that is worst for it is shown."
        )),
    }
}
