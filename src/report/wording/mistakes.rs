//! Where a robot goes wrong, and which of its steps is to blame.

use super::figures::at_least;
use super::games::{after, role};
use crate::analysis::{Analysis, Mistake, MistakeKind};
use crate::report::Names;
use crate::text::{capitalized, counted, grouped, listed};

/// `Step 4 (open-row) threw the game by playing 3. It was safe to play 2 or 4.`
pub(crate) fn blunder(analysis: &Analysis, mistake: &Mistake, names: Names) -> String {
    let culprit = capitalized(&analysis.blame(mistake).unwrap_or_else(|| "the bot".to_owned()));
    let (cell, safe) = (names.any_of(mistake.cell), names.any_of(mistake.judgement.safe));
    format!("{culprit} threw the game by playing {cell}. It was safe to play {safe}.")
}

/// `The 17 losses come from 9 positions, where step 4 (open-row) throws the game.`
pub(crate) fn sources(analysis: &Analysis) -> Option<String> {
    let mistakes = analysis.mistakes_of(MistakeKind::Loses);
    let positions = counted(Some(mistakes.count.positions).filter(|&count| count > 0)?, "position");
    let mut by_step: Vec<&Mistake> = mistakes.first.iter().collect();
    by_step.sort_by_key(|mistake| mistake.step);
    by_step.dedup_by_key(|mistake| mistake.step);
    let steps: Vec<String> = by_step.into_iter().filter_map(|mistake| analysis.blame(mistake)).collect();
    let all_known = !steps.is_empty() && mistakes.first.len() as u64 == mistakes.count.mistakes;
    let culprit = if all_known { listed(steps, "or") } else { "it".to_owned() };
    Some(match analysis.tally().losses {
        _ if analysis.summary.is_sampled() => format!("In at least {positions}, {culprit} throws the game."),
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
pub(crate) fn lesser_mistakes(analysis: &Analysis, names: Names) -> impl Iterator<Item = String> {
    analysis.mistakes.iter().filter(|mistakes| mistakes.kind != MistakeKind::Loses).filter_map(
        move |mistakes| {
            let (example, positions) = (mistakes.first.first()?, mistakes.count.positions);
            Some(format!(
                "{} it {} in {}{}{} {}, {} plays {} instead of {}.",
                capitalized(role(analysis.summary.first)),
                mistakes.kind.effect(),
                at_least(&analysis.summary),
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
pub(crate) fn idle_steps(analyses: &[Analysis]) -> Option<String> {
    let is_idle = |index: usize| analyses.iter().all(|analysis| analysis.steps[index].count.positions == 0);
    let steps = analyses.first()?.steps.iter().enumerate().filter(|&(index, _)| is_idle(index));
    let idle: Vec<String> = steps.map(|(index, step)| format!("{} ({})", index + 1, step.name)).collect();
    match &idle[..] {
        [] => None,
        [step] => Some(format!("Step {step} never decides a move.")),
        _ => Some(format!("Steps {} never decide a move.", listed(idle, "and"))),
    }
}
