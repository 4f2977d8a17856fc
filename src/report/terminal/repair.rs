//! What `repair` changed, and what came of it.

use super::figures::{Line, figures};
use super::{GOOD, Names, Screen, paint};
use crate::analysis::{Cure, Diagnosis, Edit, Patch, SummaryRow};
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

/// Why it loses, where that is known.
pub(crate) fn causes(diagnosis: &Diagnosis, names: Names) -> String {
    let mut screen = Screen::default();
    screen.prose([diagnosis::misrulings(diagnosis, names), diagnosis::causes(diagnosis, names)].concat());
    screen.0
}

/// What the list of a patch is, and how far it can be trusted.
pub(crate) fn patch(label: &str, patch: &Patch, is_sampled: bool) -> String {
    let positions = counted(patch.changes.len() as u64, "position");
    let fewest = if patch.is_fewest {
        "No other choice of right moves needs fewer."
    } else {
        "Other right moves may need a few less."
    };
    let outcome = match patch.unknown {
        0 if is_sampled => {
            "With those changes, no answer that we saw loses. They are only a sample".to_owned()
        }
        0 => "With those changes, and no others, it never loses".to_owned(),
        unknown => format!(
            "More may have to change, since we do not know its answers on {} that it could then reach",
            counted(unknown as u64, "board")
        ),
    };
    let mut screen = Screen::default();
    screen.prose([
        format!("{label} must change its answer in {positions}, listed with a right move for each. {fewest}"),
        format!("{outcome}. Check it again once it is changed."),
    ]);
    screen.0
}

/// The edits to a model, for whoever has to make them in the bot's own code.
pub(crate) fn advice(cure: &Cure) -> String {
    let mut screen = Screen::default();
    screen.prose([diagnosis::cure(cure), diagnosis::CAVEAT.to_owned()]);
    screen.0
}
