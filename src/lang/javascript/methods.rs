//! A source does not show which method a name stands for. So a call that was judged by its name is checked as it runs:
//! the method must be the language's or the browser's own, jQuery's, or one of those in the source that were read.

use std::collections::BTreeSet;
use std::hash::BuildHasher;

use oxc_ast::ast::{Expression, MemberExpression};
use oxc_semantic::NodeId;
use oxc_span::{GetSpan, Span};
use rustc_hash::FxBuildHasher;
use serde_json::json;

use super::edits::Edits;
use super::source::Source;

/// Whether the object of `method` can be handed to a function first. In `a?.b.c()` that would undo the `?.`.
pub(super) fn can_be_checked(method: &MemberExpression) -> bool {
    let mut link = method.object();
    loop {
        link = match (link, link.as_member_expression()) {
            (Expression::CallExpression(call), _) if call.optional => return false,
            (Expression::CallExpression(call), _) => &call.callee,
            (_, Some(member)) if member.optional() => return false,
            (_, Some(member)) => member.object(),
            _ => return !method.object().is_super(),
        };
    }
}

/// Hands the object of each of the `calls` to `tttDice.via`. The source's own methods get a seal in their text.
pub(super) fn check(source: &Source, calls: &BTreeSet<NodeId>, edits: &mut Edits) {
    let Some(whole) = source.nodes().next().filter(|_| !calls.is_empty()) else { return };
    let file = FxBuildHasher.hash_one(source.text(whole.span()));
    let seal_of = |name: &str| FxBuildHasher.hash_one((file, name)) as u32;
    let mut names = BTreeSet::new();
    for call in calls.iter().filter_map(|&call| source.node(call).kind().as_call_expression()) {
        let Some(method) = call.callee.as_member_expression() else { continue };
        let name = method.static_property_name().unwrap_or_default();
        edits.wrap(method.object().span(), " tttDice.via(", format!(", {}, {})", json!(name), seal_of(name)));
        names.insert(name);
    }
    for (name, function) in source.methods().filter(|(name, _)| names.contains(&**name)) {
        let parameters =
            source.within(function, function.span()).find_map(|it| it.kind().as_formal_parameters());
        let after = Span::empty(parameters.map_or(function.span().start, |it| it.span.end));
        edits.wrap(after, format!("/*ttt{}*/", seal_of(&name)), "");
    }
}
