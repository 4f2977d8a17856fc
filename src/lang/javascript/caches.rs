//! A map in which a function keeps its own results is no memory, if they hang on nothing but the key.
//!
//! That is only known in a file that stands alone, and in which nothing else is ever changed.

use oxc_ast::AstKind;
use oxc_ast::ast::Statement;
use oxc_semantic::{AstNode, NodeId};
use oxc_span::{GetSpan, Span};

use super::edits::Edits;
use super::footprint::{Footprints, Region};
use super::source::{Source, Variable, is_plain};

const GLOBALS: &str = "Array Boolean Infinity JSON Map Math NaN Number Object Set String console exports module parseInt undefined";

/// Hands each such map to the global `tttCache`.
pub(super) fn mark(source: &Source, edits: &mut Edits) {
    let mut globals = source.scoping().root_unresolved_references().keys();
    let stands_alone = globals.all(|name| GLOBALS.split_whitespace().any(|known| known == *name))
        && !source.nodes().any(|node| matches!(node.kind(), AstKind::ImportDeclaration(_)));
    let maps = source.scoping().iter_bindings_in(source.scoping().root_scope_id()).map(Variable::Declared);
    for map in maps.filter(|&map| stands_alone && !source.is_exported(map)) {
        if let Some(value) = source.value(map).filter(|value| source.text(value.span()) == "new Map()")
            && let Some((owner, calls)) = owner_of(source, map)
            && changes_nothing_else(source, owner, &calls)
        {
            edits.wrap(value.span(), " tttCache(", ")");
        }
    }
}

/// The function that alone uses `map`, to work out what is not in it yet. Also its three calls of the map.
fn owner_of<'s, 'a>(source: &'s Source<'a>, map: Variable<'a>) -> Option<(&'s AstNode<'a>, Vec<NodeId>)> {
    let uses = source.references(map).map(|reference| source.node(reference.node_id()));
    let calls = Vec::from_iter(uses.map(|name| source.parent(source.parent(name))));
    let owner = source.function_around(calls.first()?)?;
    let (parameters, body) = match owner.kind() {
        AstKind::Function(it) => (&it.params, it.body.as_ref()?),
        AstKind::ArrowFunctionExpression(it) => (&it.params, &it.body),
        _ => return None,
    };
    let [parameter] = &parameters.items[..] else { return None };
    let key = parameter.pattern.get_binding_identifier().filter(|_| parameters.rest.is_none())?;
    let inner = || source.within(owner, body.span).map(AstNode::kind);
    let hides_more = |kind: AstKind| match kind {
        AstKind::BindingIdentifier(name) => name.name == key.name,
        _ => matches!(kind, AstKind::ThisExpression(_)) || kind.is_specific_id_reference("arguments"),
    };
    source.constant(Variable::Declared(key.symbol_id()))?;
    source.name_of(owner).filter(|_| is_plain(owner) && source.function_around(owner).is_none())?;

    let words =
        |span: Span| source.text(span).replace(|it: char| it.is_whitespace() || ";{}".contains(it), "");
    let (map, key) = (source.name(map), key.name);
    let (has, get, set) =
        (format!("{map}.has({key})"), format!("return{map}.get({key})"), format!("{map}.set({key},"));
    let is_cache = match &body.statements[..] {
        [Statement::IfStatement(miss), hit] => {
            let last = match &miss.consequent {
                Statement::BlockStatement(block) => block.body.last()?,
                alone => alone,
            };
            let returns = |it: &AstNode| {
                it.kind().as_return_statement().is_some()
                    && source.function_around(it).map(AstNode::id) == Some(owner.id())
            };
            [words(miss.test.span()), words(hit.span())] == [format!("!{has}"), get]
                && miss.alternate.is_none()
                && words(last.span()).starts_with(&set)
                && !source.within(owner, miss.span).any(returns)
        }
        [hit, .., store, Statement::ReturnStatement(last)] => {
            let result = last.argument.as_ref()?.get_identifier_reference()?.name;
            [words(hit.span()), words(store.span())] == [format!("if({has}){get}"), format!("{set}{result})")]
        }
        _ => false,
    };
    let is_all = calls.len() == 3 && calls.iter().all(|call| body.span.contains_inclusive(call.span()));
    (is_cache && is_all && !inner().any(hides_more))
        .then(|| (owner, calls.iter().map(|call| call.id()).collect()))
}

fn changes_nothing_else<'a>(source: &Source<'a>, owner: &AstNode<'a>, calls: &[NodeId]) -> bool {
    let mut footprints = Footprints::new(source);
    footprints.assume_harmless(owner);
    let functions =
        source.nodes().filter(|it| it.kind().is_function_like() && source.function_around(it).is_none());
    Vec::from_iter(functions).into_iter().all(|function| {
        let mut footprint =
            footprints.of(function, function.span(), Region { span: function.span(), repeats: calls });
        footprint.writes.retain(|&variable| Some(variable) != source.name_of(function));
        !footprint.has_effects
            && footprint.writes.is_empty()
            && !(footprint.draws && function.id() == owner.id())
    })
}
