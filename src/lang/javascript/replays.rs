//! Lets a game be dropped wherever it stands, and replayed without its thinking. Both go through the global `tttCalls`.

use std::hash::BuildHasher;

use oxc_ast::AstKind;
use oxc_ast::ast::{FormalParameters, FunctionBody, MethodDefinitionKind, PropertyKind};
use oxc_semantic::AstNode;
use oxc_span::{GetSpan, Span};
use rustc_hash::FxBuildHasher;

use super::edits::Edits;
use super::source::{Source, is_plain};

pub(super) fn prepare(source: &Source, edits: &mut Edits) {
    for node in source.nodes() {
        match node.kind() {
            AstKind::CatchClause(clause) => edits.wrap(clause.body.span, "{ tttCalls.check(); ", " }"),
            AstKind::Function(function) => {
                function.body.iter().for_each(|body| offer(source, edits, node, &function.params, body));
            }
            AstKind::ArrowFunctionExpression(arrow) => offer(source, edits, node, &arrow.params, &arrow.body),
            _ => {}
        }
    }
}

/// Makes a function start by offering its call to the agent, if the agent could make the same call.
fn offer(
    source: &Source,
    edits: &mut Edits,
    node: &AstNode,
    parameters: &FormalParameters,
    body: &FunctionBody,
) {
    let (Some(call), Some(first)) =
        (call_of(source, source.node(node.id()), parameters), body.statements.first())
    else {
        return;
    };
    let site = FxBuildHasher.hash_one((node.span().start, source.text(node.span()))) as u32;
    let is_taken = format!("tttCalls.takes({site}, {call})");
    let start = Span::new(first.span().start, body.span.end);
    match node.kind() {
        AstKind::ArrowFunctionExpression(arrow) if arrow.expression => {
            edits.wrap(body.span, format!(" tttCalls.isOutside && {is_taken} ? tttCalls.result : ("), ")");
        }
        AstKind::ArrowFunctionExpression(_) => {
            edits.wrap(start, format!("if (tttCalls.isOutside && {is_taken}) return tttCalls.result; "), "");
        }
        _ => {
            let offer =
                format!("if (tttCalls.isOutside && !new.target && {is_taken}) return tttCalls.result; ");
            edits.wrap(start, offer, "");
        }
    }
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
