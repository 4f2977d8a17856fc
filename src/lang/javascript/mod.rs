//! What Node.js and pages share: the rewriting of a source, and the dice that rewritten code calls.
//!
//! Every rewriting keeps each line at its number, so errors and reports name the user's own lines.

mod edits;
mod footprint;
mod fractions;
mod loops;
mod source;
#[cfg(test)]
mod tests;

use std::borrow::Cow;

use oxc_span::SourceType;

/// An ES module with the class `Dice`, which defines the global `tttDice`.
pub(crate) const DICE: &str = include_str!("dice.js");

/// Makes the draws of a script or a module such that [`DICE`] can follow them.
///
/// One that cannot be read stays as it is. Its draws are then seen all the same, and sampled.
pub(crate) fn follow_dice(text: &str) -> Cow<'_, str> {
    let rewrite = |kind| {
        source::rewrite(text, kind, |source, edits| {
            if !source.has_dynamic_scope() {
                fractions::follow(source, edits);
                loops::watch(source, edits);
            }
        })
    };
    if !text.contains("random") {
        return text.into();
    }
    rewrite(SourceType::cjs()).or_else(|_| rewrite(SourceType::mjs())).map_or(text.into(), Cow::Owned)
}
