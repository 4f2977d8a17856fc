//! What a function remembers between its moves, and a call of ours must neither overwrite nor lose.

use super::file::File;
use super::names;
use super::routine::{Owner, Routine};
use super::tokens::line_of;

const COUNTING: [&str; 4] = ["+=", "++", "-=", "--"];
const TRUTHS: [&str; 4] = ["True", "False", "true", "false"];
const CONDITIONS: [&str; 5] = ["if", "elif", "?", "switch", "match"];

/// Whether `name` is a count or a flag that the function keeps for itself and acts on. Others may only reset it.
pub(super) fn is_own(file: &File, routine: &Routine, name: &str) -> bool {
    let outline = &file.outline;
    let (inside, outside): (Vec<usize>, Vec<usize>) =
        outline.uses(name).partition(|&at| outline.is_within(at, &routine.reach.functions));
    let line_has = |at: usize, words: &[&str]| line_of(&outline.tokens, at).any(|at| outline.is(at, words));
    let is_in_body = |at: usize| outline.around(at).is_some_and(|function| function.name == routine.name);
    let is_counted = |at: usize| outline.is(at + 1, &COUNTING);
    let is_flagged = |at: usize| outline.is(at + 1, &["="]) && outline.is(at + 2, &TRUTHS);

    let is_kept = inside.iter().any(|&at| is_in_body(at) && (is_counted(at) || is_flagged(at)));
    let is_acted_on = inside.iter().any(|&at| line_has(at, &CONDITIONS));
    // A helper that counts may count the user's moves too.
    let is_shared = inside.iter().any(|&at| is_counted(at) && !is_in_body(at))
        || outside.iter().any(|&at| !outline.is(at + 1, &["="]) && !line_has(at, &["global"]));
    // A search counts the moves that it only tries.
    is_kept && is_acted_on && !is_shared && !outline.is_recursive(&routine.name)
}

/// Why a check of `chosen` would leave out something that the bot remembers, if it would.
pub(super) fn loss(file: &File, chosen: &Routine, routines: &[Routine]) -> Option<String> {
    let is_made_anew = matches!(chosen.owner, Owner::Class { .. });
    if is_made_anew && let Some(name) = attributes(chosen).find(|name| is_own(file, chosen, name)) {
        return Some(format!(
            "`{}` keeps `{name}` between its moves, and the file makes no instance to keep it in. \
             Make one with --setup",
            chosen.title
        ));
    }
    let may_be_the_bot = |other: &&Routine| {
        other.title != chosen.title && !chosen.calls(other) && !names::WEAK.fits(&other.title)
    };
    routines.iter().filter(may_be_the_bot).find_map(|other| {
        let globals = file.places.iter().map(|place| &*place.name);
        let name = globals.chain(attributes(other)).find(|name| is_own(file, other, name))?;
        Some(format!(
            "`{}` keeps `{name}` between its moves, so trials in single positions do not show how it plays",
            other.title
        ))
    })
}

/// Those of its own object that the function names.
fn attributes(routine: &Routine) -> impl Iterator<Item = &str> {
    let accesses = routine.reach.tokens.windows(3);
    accesses.filter(|it| it[0].is_any(&["self", "this"]) && it[1].is(".")).map(|it| &*it[2].text)
}
