//! Lets a game be dropped wherever it stands, replayed without its thinking, and merged with those that only drew
//! otherwise. All goes through the global `tttCalls`.

use std::hash::BuildHasher;

use oxc_ast::AstKind;
use oxc_ast::ast::{FormalParameters, Function, MethodDefinitionKind, PropertyKind};
use oxc_semantic::{AstNode, NodeId};
use oxc_span::{GetSpan, Span};
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::edits::Edits;
use super::source::{Source, is_plain};

pub(super) fn prepare(source: &Source, edits: &mut Edits) {
    let drawing = drawing_functions(source);
    for node in source.nodes() {
        let (parameters, body, is_expression) = match node.kind() {
            AstKind::CatchClause(clause) => {
                edits.wrap(clause.body.span, "{ tttCalls.check(); ", " }");
                continue;
            }
            AstKind::Function(Function { params, body: Some(body), .. }) => (params, body, false),
            AstKind::ArrowFunctionExpression(arrow) => (&arrow.params, &arrow.body, arrow.expression),
            _ => continue,
        };
        let (Some(call), Some(first)) = (call_of(source, node, parameters), body.statements.first()) else {
            continue;
        };
        // The function starts by offering its call to the agent.
        let site = FxBuildHasher.hash_one((node.span().start, source.text(node.span()))) as u32;
        let hook = if drawing.contains(&node.id()) { "merges" } else { "isOutside && tttCalls.takes" };
        let guard = if matches!(node.kind(), AstKind::Function(_)) { "!new.target && " } else { "" };
        let is_made = format!("{guard}tttCalls.{hook}({site}, {call})");
        if is_expression {
            edits.wrap(body.span, format!(" {is_made} ? tttCalls.result : ("), ")");
        } else {
            let statements = Span::new(first.span().start, body.span.end);
            edits.wrap(statements, format!("if ({is_made}) return tttCalls.result; "), "");
        }
    }
}

/// Those that seem to draw, by the names that they use. A wrong guess only costs time.
fn drawing_functions(source: &Source) -> FxHashSet<NodeId> {
    let mut users: FxHashMap<&str, Vec<&AstNode>> = FxHashMap::default();
    for node in source.nodes().filter(|node| !matches!(node.kind(), AstKind::BindingIdentifier(_))) {
        if let Some(name) = node.kind().identifier_name() {
            let functions = source.ancestors(node).filter(|outer| outer.kind().is_function_like());
            users.entry(name.as_str()).or_default().extend(functions);
        }
    }
    let seeds = users.keys().filter(|name| name.to_lowercase().contains("random"));
    let (mut names, mut drawing) = (Vec::from_iter(seeds.map(ToString::to_string)), FxHashSet::default());
    while let Some(name) = names.pop() {
        for function in users.remove(&*name).into_iter().flatten().filter(|it| drawing.insert(it.id())) {
            names.extend(source.name_of(function).map(|name| source.name(name).to_owned()));
            names.extend(source.method_name(function).map(Into::into));
        }
    }
    drawing
}

/// The callee, `this` and the arguments, as they can be named at the start of `function`.
fn call_of<'a>(source: &Source<'a>, function: &AstNode<'a>, parameters: &FormalParameters) -> Option<String> {
    let inner = || source.within(function, function.span()).map(AstNode::kind);
    let is_arrow = matches!(function.kind(), AstKind::ArrowFunctionExpression(_));
    let borrows = |kind: AstKind| match kind {
        AstKind::ThisExpression(_) | AstKind::Super(_) => is_arrow,
        _ => kind.is_specific_id_reference("arguments"),
    };
    let is_method = match source.parent(function).kind() {
        AstKind::MethodDefinition(method) => method.kind == MethodDefinitionKind::Method,
        AstKind::ObjectProperty(property) => property.kind == PropertyKind::Init,
        _ => true,
    };
    let scope = inner().find_map(|kind| match kind {
        AstKind::Function(it) => Some(it.scope_id()),
        AstKind::ArrowFunctionExpression(it) => Some(it.scope_id()),
        _ => None,
    })?;
    let is_in_sight = |name: &&str| source.scoping().get_binding(scope, name).is_none();
    let callee = match source.name_of(function) {
        Some(name) => Some(source.name(name)).filter(is_in_sight)?.to_owned(),
        None if is_method && !is_arrow => {
            format!("this?.[{}]", serde_json::json!(source.method_name(function)?))
        }
        None => return None,
    };
    let names: Vec<_> = parameters
        .items
        .iter()
        .map(|it| Some(it.pattern.get_identifier_name()?.as_str()))
        .collect::<Option<_>>()?;
    let has_computed_default =
        source.within(function, parameters.span).any(|it| matches!(it.kind(), AstKind::CallExpression(_)));
    let is_offered =
        is_plain(function) && parameters.rest.is_none() && !has_computed_default && !inner().any(borrows);
    is_offered
        .then(|| format!("{callee}, {}, [{}]", if is_arrow { "undefined" } else { "this" }, names.join(", ")))
}
