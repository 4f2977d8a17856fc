//! A parsed source, and what its names stand for.

use std::borrow::Cow;

use oxc_allocator::Allocator;
use oxc_ast::AstKind;
use oxc_ast::ast::{BindingPatternKind, CallExpression, Expression, IdentifierReference};
use oxc_parser::{ParseOptions, Parser};
use oxc_semantic::{AstNode, NodeId, Reference, Scoping, Semantic, SemanticBuilder, SymbolId};
use oxc_span::{GetSpan, SourceType, Span};

use super::edits::Edits;

/// The parser takes a frame for each level of nesting, and a text may hold one in each byte.
const STACK_PER_BYTE: usize = 2048;
const LEAST_STACK: usize = 8 << 20;
const MOST_STACK: usize = 1 << 30;

#[derive(Debug, thiserror::Error)]
#[error("line {line}: {message}")]
pub(crate) struct SyntaxError {
    line: usize,
    message: String,
}

pub(super) struct Source<'a> {
    semantic: Semantic<'a>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Variable<'a> {
    Declared(SymbolId),
    Global(&'a str),
}

/// Parses `text`, and makes the edits that `edit` asks for.
pub(super) fn rewrite(
    text: &str,
    kind: SourceType,
    edit: impl Fn(&Source, &mut Edits) + Sync,
) -> Result<String, SyntaxError> {
    let work = || {
        let (allocator, mut edits) = (Allocator::default(), Edits::default());
        let options = ParseOptions { allow_return_outside_function: true, ..ParseOptions::default() };
        let parsed = Parser::new(&allocator, text, kind).with_options(options).parse();
        if let Some(error) = parsed.errors.first() {
            let offset = error.labels.iter().flatten().next().map_or(0, |label| label.offset());
            let line = 1 + text.bytes().take(offset).filter(|&byte| byte == b'\n').count();
            return Err(SyntaxError { line, message: error.message.to_string() });
        }
        edit(&Source { semantic: SemanticBuilder::new().build(&parsed.program).semantic }, &mut edits);
        Ok(edits.apply(text))
    };
    let stack = text.len().saturating_mul(STACK_PER_BYTE).clamp(LEAST_STACK, MOST_STACK);
    std::thread::scope(|scope| {
        let thread = std::thread::Builder::new().stack_size(stack).spawn_scoped(scope, work);
        let unread = || Err(SyntaxError { line: 1, message: "the parser failed".to_owned() });
        thread.ok().and_then(|thread| thread.join().ok()).unwrap_or_else(unread)
    })
}

impl<'a> Source<'a> {
    pub(super) fn text(&self, span: Span) -> &'a str {
        span.source_text(self.semantic.source_text())
    }

    pub(super) fn scoping(&self) -> &Scoping {
        self.semantic.scoping()
    }

    /// In the order of the text, each before those within it.
    pub(super) fn nodes(&self) -> impl Iterator<Item = &AstNode<'a>> {
        self.semantic.nodes().iter()
    }

    pub(super) fn node(&self, id: NodeId) -> &AstNode<'a> {
        self.semantic.nodes().get_node(id)
    }

    pub(super) fn parent(&self, node: &AstNode) -> &AstNode<'a> {
        self.semantic.nodes().parent_node(node.id())
    }

    /// From its parent outwards.
    pub(super) fn ancestors(&self, node: &AstNode) -> impl Iterator<Item = &AstNode<'a>> {
        self.semantic.nodes().ancestors(node.id())
    }

    /// The nodes in `span`, which is a part of `node`.
    pub(super) fn within(&self, node: &AstNode, span: Span) -> impl Iterator<Item = &AstNode<'a>> {
        let (nodes, end) = (self.semantic.nodes(), node.span().end);
        let later = (node.id().index()..nodes.len()).map(|index| nodes.get_node(NodeId::new(index)));
        later
            .take_while(move |inner| inner.span().start < end)
            .filter(move |inner| span.contains_inclusive(inner.span()))
    }

    pub(super) fn function_around(&self, node: &AstNode) -> Option<&AstNode<'a>> {
        self.ancestors(node).find(|outer| outer.kind().is_function_like())
    }

    /// Whether `eval` or `with` may reach variables in ways that the text does not show.
    pub(super) fn has_dynamic_scope(&self) -> bool {
        self.references(Variable::Global("eval")).next().is_some()
            || self.nodes().any(|node| matches!(node.kind(), AstKind::WithStatement(_)))
    }

    pub(super) fn reference(&self, name: &IdentifierReference) -> &Reference {
        self.scoping().get_reference(name.reference_id())
    }

    pub(super) fn variable(&self, name: &IdentifierReference<'a>) -> Variable<'a> {
        self.reference(name).symbol_id().map_or(Variable::Global(name.name.as_str()), Variable::Declared)
    }

    pub(super) fn name(&self, variable: Variable<'a>) -> &str {
        match variable {
            Variable::Declared(symbol) => self.scoping().symbol_name(symbol),
            Variable::Global(name) => name,
        }
    }

    pub(super) fn references(&self, variable: Variable) -> impl Iterator<Item = &Reference> {
        let scoping = self.scoping();
        let ids = match variable {
            Variable::Declared(symbol) => scoping.get_resolved_reference_ids(symbol),
            Variable::Global(name) => {
                scoping.root_unresolved_references().get(name).map_or(&[][..], |ids| ids)
            }
        };
        ids.iter().map(|&id| scoping.get_reference(id))
    }

    /// Whether `variable` is made anew each time that the code in `span` runs.
    pub(super) fn is_local_to(&self, variable: Variable, span: Span) -> bool {
        let Variable::Declared(symbol) = variable else { return false };
        let home = self.node(self.scoping().get_node_id(self.scoping().symbol_scope_id(symbol)));
        !matches!(home.kind(), AstKind::Program(_)) && span.contains_inclusive(home.span())
    }

    pub(super) fn is_exported(&self, variable: Variable) -> bool {
        let Variable::Declared(symbol) = variable else { return false };
        let around = self.ancestors(self.semantic.symbol_declaration(symbol));
        around
            .take_while(|outer| !outer.kind().is_function_like())
            .any(|outer| outer.kind().is_module_declaration())
    }

    /// The declaration of a variable that keeps its first value.
    pub(super) fn constant(&self, variable: Variable) -> Option<&AstNode<'a>> {
        let Variable::Declared(symbol) = variable else { return None };
        let is_constant = !self.scoping().symbol_is_mutated(symbol)
            && self.scoping().symbol_redeclarations(symbol).is_empty();
        is_constant.then(|| self.semantic.symbol_declaration(symbol))
    }

    /// The value of a variable that is declared by itself, and keeps it.
    pub(super) fn value(&self, variable: Variable) -> Option<&'a Expression<'a>> {
        let declarator = self.constant(variable)?.kind().as_variable_declarator()?;
        declarator
            .id
            .get_binding_identifier()
            .and(declarator.init.as_ref())
            .map(Expression::without_parentheses)
    }

    /// The function that `variable` always stands for.
    pub(super) fn function(&self, variable: Variable) -> Option<&AstNode<'a>> {
        let declaration = self.constant(variable)?;
        if matches!(declaration.kind(), AstKind::Function(_)) {
            return Some(declaration);
        }
        let value = self.value(variable).filter(|value| value.is_function())?;
        self.within(declaration, value.span()).find(|node| node.kind().is_function_like())
    }

    /// The variable that always stands for `function`.
    pub(super) fn name_of(&self, function: &AstNode<'a>) -> Option<Variable<'a>> {
        let name = match (function.kind(), self.parent(function).kind()) {
            (AstKind::Function(it), _) if it.id.is_some() => it.id.as_ref().filter(|_| it.is_declaration()),
            (_, AstKind::VariableDeclarator(declarator)) => declarator.id.get_binding_identifier(),
            _ => None,
        };
        Some(Variable::Declared(name?.symbol_id())).filter(|&name| self.constant(name).is_some())
    }

    /// The name under which `function` is a method, or any other property.
    pub(super) fn method_name(&self, function: &AstNode) -> Option<Cow<'a, str>> {
        match self.parent(function).kind() {
            AstKind::MethodDefinition(method) => method.key.name(),
            AstKind::PropertyDefinition(property) => property.key.name(),
            AstKind::ObjectProperty(property) => property.key.name(),
            AstKind::AssignmentExpression(assignment) => {
                assignment.left.as_member_expression()?.static_property_name().map(Cow::Borrowed)
            }
            _ => None,
        }
    }

    pub(super) fn methods(&self) -> impl Iterator<Item = (Cow<'a, str>, &AstNode<'a>)> {
        let functions = self.nodes().filter(|node| node.kind().is_function_like());
        functions.filter_map(|function| Some((self.method_name(function)?, function)))
    }

    /// The member of `Math` that `callee` seems to be, also by another name.
    pub(super) fn of_math(&self, callee: &Expression<'a>) -> Option<&'a str> {
        let member = |value: &Expression<'a>| {
            let member = value.as_member_expression()?;
            let owner = self.text(member.object().span());
            member.static_property_name().filter(|_| owner.rsplit('.').next() == Some("Math"))
        };
        let Expression::Identifier(name) = callee else { return member(callee) };
        let variable = self.variable(name);
        match self.constant(variable)?.kind() {
            AstKind::FormalParameter(parameter) => match &parameter.pattern.kind {
                BindingPatternKind::AssignmentPattern(default) => member(&default.right),
                _ => None,
            },
            AstKind::VariableDeclarator(declarator) => {
                let value = declarator.init.as_ref()?;
                if value.is_specific_id("Math") { Some(name.name.as_str()) } else { member(value) }
            }
            _ => None,
        }
    }

    pub(super) fn is_draw(&self, call: &CallExpression<'a>) -> bool {
        self.of_math(&call.callee) == Some("random") && !call.optional
    }
}

/// Whether a function runs to its end when it is called.
pub(super) fn is_plain(function: &AstNode) -> bool {
    match function.kind() {
        AstKind::Function(it) => !it.r#async && !it.generator,
        AstKind::ArrowFunctionExpression(it) => !it.r#async,
        _ => false,
    }
}
