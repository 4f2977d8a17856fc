//! Which of a folder's programs is its bot.

use std::path::Path;

use super::adapter::Opened;
use super::settings::TIME_LIMIT;
use crate::lang::Project;
use crate::refusal::Refusal;
use crate::sandbox::Deadline;
use crate::text::{listed, shown};
use crate::trace::{Event, trace};

const MOST_TRIED: usize = 8;

/// The one among the `projects` of `folder` that can be played. Between several that are alike, the choice is
/// the user's.
pub(super) fn only_bot(
    folder: &Path,
    projects: &[Project],
    deadline: Deadline,
    open: impl Fn(&Project, Deadline) -> Result<Opened, Refusal>,
) -> Result<Opened, Refusal> {
    let (mut bots, mut refusals) = (Vec::new(), Vec::new());
    let tiers = Vec::from_iter(projects.iter().take(MOST_TRIED).map(|it| it.likelihood(folder).tier));
    for (index, (project, tier)) in projects.iter().zip(&tiers).enumerate() {
        let has_a_peer = tiers.get(index + 1) == Some(tier);
        let share = deadline.or(TIME_LIMIT).share(if has_a_peer { 0.5 } else { 0.8 });
        let file = shown(project.main_file());
        match open(project, share) {
            Ok(opened) => bots.push((file, opened)),
            Err(refusal) => {
                trace(Event::Concluded, format_args!("{file} is dropped: {refusal}"));
                refusals.push((file, refusal));
            }
        }
        if !has_a_peer && !bots.is_empty() {
            break;
        }
    }

    let untried = names(&projects[bots.len() + refusals.len()..]);
    // A file with only a move function is most often a part of the game beside it.
    let is_a_game = |(_, opened): &(String, Opened)| !opened.playable.controls.is_empty();
    if bots.iter().any(is_a_game) {
        bots.retain(is_a_game);
    }
    if bots.len() > 1 {
        let files = listed(bots.iter().map(|(file, _)| file.clone()), "or");
        return Err(Refusal::NoProgram(format!("it holds {} bots; name one: {files}", bots.len())));
    }
    let Some((file, mut opened)) = bots.pop() else { return Err(Refusal::NoneOf { refusals, untried }) };
    let count = projects.len();
    let finding = match untried {
        None => {
            format!("Of the folder's {count} programs we could play only {file}, so that is checked.")
        }
        Some(untried) => format!(
            "Of the folder's {count} programs, {file} is the likeliest that plays, so that is checked. We did not try {untried}."
        ),
    };
    opened.playable.findings.insert(0, finding);
    Ok(opened)
}

/// The first few, if there are any.
fn names(projects: &[Project]) -> Option<String> {
    const LISTED: usize = 3;
    let names = projects.iter().take(LISTED).map(|project| shown(project.main_file()));
    let rest = (projects.len() > LISTED).then(|| format!("{} more", projects.len() - LISTED));
    (!projects.is_empty()).then(|| listed(names.chain(rest), "or"))
}
