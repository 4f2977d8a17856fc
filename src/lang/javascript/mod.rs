//! What Node.js and pages share: the rewriting of a source, and the dice that rewritten code calls.
//!
//! Every rewriting keeps each line at its number, so errors and reports name the user's own lines.

mod edits;
mod footprint;
mod fractions;
mod imports;
mod loops;
mod methods;
mod replays;
mod source;
#[cfg(test)]
mod tests;
mod types;

use std::borrow::Cow;

use oxc_span::SourceType;

use edits::Edits;
use source::{Source, SyntaxError};

/// An ES module with the class `Dice`, which defines the global `tttDice`.
pub(crate) const DICE: &str = include_str!("dice.js");

/// Makes the draws of a script or a module such that [`DICE`] can follow them.
///
/// One that cannot be read stays as it is. Its draws are then seen all the same, and sampled.
pub(crate) fn follow_dice(text: &str) -> Cow<'_, str> {
    if !text.contains("random") {
        return text.into();
    }
    rewrite_if_plain(text, |source, edits| {
        fractions::follow(source, edits);
        loops::watch(source, edits);
    })
}

/// For the agent of Node.js, which then drops a console game where it stands and replays it at little cost.
pub(super) fn allow_replays(text: &str) -> Cow<'_, str> {
    rewrite_if_plain(text, replays::prepare)
}

/// TypeScript as JavaScript.
pub(super) fn strip_types(text: &str) -> Result<String, SyntaxError> {
    source::rewrite(text, SourceType::ts(), |source, edits| {
        types::strip(source, edits);
        imports::mend(source, edits);
    })
}

/// Leaves alone a text that cannot be parsed, or whose names cannot be told from it.
fn rewrite_if_plain(text: &str, edit: fn(&Source, &mut Edits)) -> Cow<'_, str> {
    let rewrite = |kind| {
        source::rewrite(text, kind, |source, edits| {
            if !source.has_dynamic_scope() {
                edit(source, edits);
            }
        })
    };
    rewrite(SourceType::cjs()).or_else(|_| rewrite(SourceType::mjs())).map_or(text.into(), Cow::Owned)
}
