//! What `repair` changed, and what came of it.

use super::figures::{Line, figures};
use super::{GOOD, Screen, paint};
use crate::analysis::{Cure, Edit, SummaryRow};
use crate::report::diagnosis;
use crate::robot::RuleRobot;
use crate::text::counted;

/// `outcomes` has the figures before and after, for each first mover.
pub(crate) fn repair(
    label: &str,
    original: &RuleRobot,
    edits: &[Edit],
    outcomes: &[[SummaryRow; 2]],
) -> String {
    let mut steps: Vec<String> = original.steps.iter().map(|step| step.name()).collect();
    let describe = |&edit: &Edit| {
        let step = |at: u8| format!("step {} ({})", at + 1, steps[usize::from(at)]);
        let sentence = match edit {
            Edit::Insert { rule, at: 0 } => format!("Insert {rule} as step 1."),
            Edit::Insert { rule, at } => format!("Insert {rule} after {}.", step(at - 1)),
            Edit::Remove { at } => format!("Remove {}.", step(at)),
            Edit::Move { from, to } => format!("Move {} so that it is step {}.", step(from), to + 1),
        };
        edit.apply(&mut steps, |rule| rule.to_string());
        format!("  {sentence}")
    };
    let headline = paint(GOOD, format!("With {}, {label} never loses", counted(edits.len() as u64, "edit")));
    let order = if edits.len() > 1 { ". In this order:" } else { ":" };
    let lines: Vec<Line> =
        outcomes.iter().flat_map(|[before, after]| Line::with_changes(&[before, after])).collect();

    let mut screen = Screen::default();
    screen.prose([headline + order].into_iter().chain(edits.iter().map(describe)));
    screen.verbatim(figures(&lines, Vec::new()));
    screen.0
}

pub(crate) fn likeness(label: &str, model: &RuleRobot) -> String {
    format!("{label} plays like: {}.", diagnosis::steps(model))
}

/// The edits to a model, for whoever has to make them in the bot's own code.
pub(crate) fn advice(cure: &Cure) -> String {
    let mut screen = Screen::default();
    screen.prose([diagnosis::cure(cure), diagnosis::CAVEAT.to_owned()]);
    screen.0
}
