//! All that a piece of code may do, with the functions that it calls. What is not known to be harmless is an effect.

use std::borrow::Cow;
use std::collections::BTreeSet;

use oxc_ast::AstKind;
use oxc_ast::ast::{
    Argument, CallExpression, Expression, MemberExpression, MethodDefinitionKind, PropertyKind,
};
use oxc_semantic::{AstNode, NodeId};
use oxc_span::{GetSpan, Span};
use rustc_hash::FxHashMap;

use super::methods;
use super::source::{Source, Variable, is_plain};

/// Global functions and classes that only compute or look.
const FUNCTIONS: &str =
    "Array Boolean Error Map Number Set String isFinite isNaN parseFloat parseInt $ jQuery";
/// The same among the methods of the language, the DOM and jQuery.
const METHODS: &str = "at charAt charCodeAt concat endsWith entries flat get has hasOwnProperty includes indexOf isArray \
    isInteger isNaN join keys lastIndexOf localeCompare parseInt slice split startsWith stringify substr substring \
    toLowerCase toString toUpperCase trim values \
    closest contains getAttribute getElementById getElementsByClassName getElementsByName getElementsByTagName \
    hasAttribute hasChildNodes item matches querySelector querySelectorAll eq hasClass inArray is";
/// These also call their first argument.
const WITH_CALLBACK: &str =
    "every filter find findIndex findLast findLastIndex flatMap forEach map reduce some";
/// Those of jQuery that look when they are given no more arguments than this, and otherwise set.
const GETTERS: [(&str, usize); 7] =
    [("html", 0), ("text", 0), ("val", 0), ("attr", 1), ("css", 1), ("data", 1), ("prop", 1)];
/// Built-in methods that change their object, and nothing else. The bot's own may have the same names.
const CHANGES: &str = "add clear delete fill next pop push reverse set shift splice unshift";

/// Calls are followed to this depth.
const MAX_DEPTH: usize = 32;

fn lists(words: &str, word: &str) -> bool {
    words.split_whitespace().any(|listed| listed == word)
}

#[derive(Clone, Default)]
pub(super) struct Footprint<'a> {
    pub(super) reads: BTreeSet<Variable<'a>>,
    pub(super) writes: BTreeSet<Variable<'a>>,
    pub(super) draws: bool,
    /// The calls of methods that were judged by their names, which must be checked as they run.
    pub(super) trusted: BTreeSet<NodeId>,
    /// Whether it may change anything but those variables, and what it prints.
    pub(super) has_effects: bool,
}

impl Footprint<'_> {
    fn unknown() -> Self {
        Self { has_effects: true, ..Self::default() }
    }

    pub(super) fn add(&mut self, other: Self) {
        self.reads.extend(other.reads);
        self.writes.extend(other.writes);
        self.trusted.extend(other.trusted);
        self.draws |= other.draws;
        self.has_effects |= other.has_effects;
    }
}

/// The code that runs once for a lap or a call. What it makes and drops again is no part of its footprint.
#[derive(Clone, Copy)]
pub(super) struct Region<'r> {
    pub(super) span: Span,
    /// The calls that are left out, such as those that only start its next lap.
    pub(super) repeats: &'r [NodeId],
}

pub(super) struct Footprints<'s, 'a> {
    source: &'s Source<'a>,
    methods: FxHashMap<Cow<'a, str>, Vec<&'s AstNode<'a>>>,
    /// Merely to go through a generator's values changes it.
    has_generators: bool,
    functions: FxHashMap<NodeId, Footprint<'a>>,
    depth: usize,
}

impl<'s, 'a> Footprints<'s, 'a> {
    pub(super) fn new(source: &'s Source<'a>) -> Self {
        let mut methods: FxHashMap<_, Vec<_>> = FxHashMap::default();
        source.methods().for_each(|(name, function)| methods.entry(name).or_default().push(function));
        let has_generators = source.nodes().any(|node| matches!(node.kind(), AstKind::YieldExpression(_)));
        Self { source, methods, has_generators, functions: FxHashMap::default(), depth: 0 }
    }

    /// The source's own methods of this name.
    pub(super) fn methods(&self, name: &str) -> &[&'s AstNode<'a>] {
        self.methods.get(name).map_or(&[], Vec::as_slice)
    }

    /// Of the code in `span`, which is a part of `node`.
    pub(super) fn of(&mut self, node: &AstNode, span: Span, region: Region) -> Footprint<'a> {
        let (source, mut all) = (self.source, Footprint::default());
        for inner in source.within(node, span).filter(|inner| !region.repeats.contains(&inner.id())) {
            match inner.kind() {
                AstKind::IdentifierReference(name) => {
                    let reference = source.reference(name);
                    all.reads.extend(reference.is_read().then(|| source.variable(name)));
                    all.writes.extend(reference.is_write().then(|| source.variable(name)));
                }
                AstKind::BindingIdentifier(name) => all.writes.extend([Variable::Declared(name.symbol_id())]),
                AstKind::CallExpression(call) => all.add(self.of_call(inner.id(), call, region)),
                AstKind::NewExpression(new) => all.has_effects |= !self.is_harmless(&new.callee),
                AstKind::TaggedTemplateExpression(_)
                | AstKind::AwaitExpression(_)
                | AstKind::YieldExpression(_)
                | AstKind::ImportExpression(_) => all.has_effects = true,
                AstKind::ForOfStatement(it) if it.r#await => all.has_effects = true,
                AstKind::ForOfStatement(_)
                | AstKind::SpreadElement(_)
                | AstKind::ArrayPattern(_)
                | AstKind::ArrayAssignmentTarget(_) => all.has_effects |= self.has_generators,
                AstKind::IdentifierName(name) => all.add(self.of_getters(&name.name)),
                kind => {
                    if let Some(member) = kind.as_member_expression_kind() {
                        all.has_effects |= self.is_changed(inner) && !self.is_fresh(member.object(), region);
                    }
                }
            }
        }
        all.writes.retain(|&variable| !source.is_local_to(variable, region.span));
        all
    }

    fn of_function(&mut self, function: &AstNode<'a>) -> Footprint<'a> {
        if let Some(known) = self.functions.get(&function.id()) {
            return known.clone();
        }
        if !is_plain(function) || self.depth == MAX_DEPTH {
            return Footprint::unknown();
        }
        // This is what it finds if it calls itself.
        self.functions.insert(function.id(), Footprint::unknown());
        self.depth += 1;
        let mut footprint =
            self.of(function, function.span(), Region { span: function.span(), repeats: &[] });
        self.depth -= 1;
        footprint.writes.retain(|&variable| Some(variable) != self.source.name_of(function));
        self.functions.insert(function.id(), footprint.clone());
        footprint
    }

    /// Each object may have variables of its own, so to write one is an effect.
    fn of_methods(&mut self, methods: Vec<&AstNode<'a>>) -> Footprint<'a> {
        let mut all = Footprint::default();
        methods.into_iter().for_each(|method| all.add(self.of_function(method)));
        Footprint { has_effects: all.has_effects || !all.writes.is_empty(), ..all }
    }

    fn of_getters(&mut self, name: &str) -> Footprint<'a> {
        let is_getter = |function: &&AstNode| match self.source.parent(function).kind() {
            AstKind::MethodDefinition(method) => method.kind == MethodDefinitionKind::Get,
            AstKind::ObjectProperty(property) => property.kind == PropertyKind::Get,
            _ => false,
        };
        self.of_methods(self.methods(name).iter().copied().filter(is_getter).collect())
    }

    fn of_call(&mut self, node: NodeId, call: &CallExpression<'a>, region: Region) -> Footprint<'a> {
        let source = self.source;
        let is_assigned = |name| !self.methods(name).is_empty();
        if source.of_math(&call.callee).is_some_and(|name| !is_assigned(name) || name == "random") {
            return Footprint { draws: source.is_draw(call), ..Footprint::default() };
        }
        let Some(member) = call.callee.as_member_expression() else { return self.of_callee(&call.callee) };
        let name = match member {
            MemberExpression::PrivateFieldExpression(private) => private.field.name.as_str(),
            _ => member.static_property_name().unwrap_or_default(),
        };
        let own = self.methods(name).to_vec();
        let is_own = !own.is_empty();
        let mut footprint = self.of_methods(own);
        let prints = member.object().is_specific_id("console");
        if !prints && !matches!(member, MemberExpression::PrivateFieldExpression(_)) {
            footprint.has_effects |= !methods::can_be_checked(member);
            footprint.trusted.insert(node);
        }
        let first = call.arguments.first().and_then(Argument::as_expression);
        if lists(WITH_CALLBACK, name) {
            let callback = first.filter(|it| !it.is_string_literal());
            footprint.add(callback.map(|it| self.of_callee(it)).unwrap_or_default());
        } else if lists(CHANGES, name) {
            footprint.has_effects |= !self.is_fresh(member.object(), region);
        } else {
            let is_getter = GETTERS.contains(&(name, call.arguments.len()))
                && first.is_none_or(Expression::is_string_literal);
            footprint.has_effects |= !(is_own || is_getter || prints || lists(METHODS, name));
        }
        footprint
    }

    /// Of a call of `callee`, beyond what its own text shows.
    fn of_callee(&mut self, callee: &Expression<'a>) -> Footprint<'a> {
        let source = self.source;
        let function = match callee.without_parentheses() {
            Expression::Identifier(name) => source.function(source.variable(name)),
            inline if inline.is_function() => return Footprint::default(),
            _ => None,
        };
        match function {
            Some(function) => self.of_function(function),
            None => Footprint { has_effects: !self.is_harmless(callee), ..Footprint::default() },
        }
    }

    fn is_harmless(&self, callee: &Expression<'a>) -> bool {
        let variable = callee.get_identifier_reference().map(|name| self.source.variable(name));
        matches!(variable, Some(Variable::Global(name)) if lists(FUNCTIONS, name))
    }

    /// Whether a member is assigned to, or deleted.
    fn is_changed(&self, member: &AstNode) -> bool {
        let mut around = self.source.ancestors(member).map(AstNode::kind);
        let user = around
            .find(|kind| !matches!(kind, AstKind::ParenthesizedExpression(_) | AstKind::ChainExpression(_)));
        let target = match user {
            Some(AstKind::AssignmentExpression(it)) => it.left.span(),
            Some(AstKind::AssignmentTargetWithDefault(it)) => it.binding.span(),
            Some(AstKind::ForInStatement(it)) => it.left.span(),
            Some(AstKind::ForOfStatement(it)) => it.left.span(),
            Some(AstKind::UnaryExpression(it)) => return it.operator.is_delete(),
            Some(
                AstKind::UpdateExpression(_)
                | AstKind::ArrayAssignmentTarget(_)
                | AstKind::AssignmentTargetRest(_)
                | AstKind::AssignmentTargetPropertyProperty(_),
            ) => return true,
            _ => return false,
        };
        target.contains_inclusive(member.span())
    }

    /// Whether `object` was made in this run of `region`.
    fn is_fresh(&self, object: &Expression<'a>, region: Region) -> bool {
        let variable = object.get_identifier_reference().map(|name| self.source.variable(name));
        let value = variable
            .filter(|&it| self.source.is_local_to(it, region.span))
            .and_then(|it| self.source.value(it));
        matches!(value, Some(Expression::ArrayExpression(_) | Expression::ObjectExpression(_)))
    }
}
