//! Shows the state of a loop that draws, by which one that draws until a cell is free is seen to be finite.
//!
//! Each lap starts by handing over the variables that a lap may change, a count of tries among them. Each statement
//! that may change anything else says so as it runs. A function that ends by calling itself is such a loop too.

use std::collections::BTreeSet;

use oxc_ast::AstKind;
use oxc_ast::ast::{AssignmentTarget, Expression, FormalParameters, FunctionBody, Statement};
use oxc_semantic::{AstNode, NodeId, ScopeId};
use oxc_span::{GetSpan, Span};

use super::edits::Edits;
use super::footprint::{Footprint, Footprints, Region};
use super::methods;
use super::source::{Source, Variable, is_plain};

pub(super) fn watch(source: &Source, edits: &mut Edits) {
    let mut loops = Loops { source, edits, footprints: Footprints::new(source), trusted: BTreeSet::new() };
    // The inner ones first, since a later edit goes round an earlier one.
    for node in Vec::from_iter(source.nodes()).into_iter().rev() {
        match node.kind() {
            AstKind::WhileStatement(it) => loops.watch_loop(node, &it.body, [Some(&it.test), None]),
            AstKind::DoWhileStatement(it) => loops.watch_loop(node, &it.body, [Some(&it.test), None]),
            AstKind::ForStatement(it) => {
                loops.watch_loop(node, &it.body, [it.test.as_ref(), it.update.as_ref()])
            }
            AstKind::Function(it) => {
                it.body.iter().for_each(|body| loops.watch_function(node, &it.params, body))
            }
            AstKind::ArrowFunctionExpression(it) if !it.expression => {
                loops.watch_function(node, &it.params, &it.body)
            }
            _ => {}
        }
    }
    methods::check(source, &loops.trusted, loops.edits);
}

struct Loops<'s, 'a> {
    source: &'s Source<'a>,
    edits: &'s mut Edits,
    footprints: Footprints<'s, 'a>,
    /// Those of all the laps that are shown.
    trusted: BTreeSet<NodeId>,
}

/// What has been found in one lap.
struct Lap<'s, 'a> {
    node: &'s AstNode<'a>,
    region: Region<'s>,
    /// Where its variables are read.
    scope: ScopeId,
    /// Of all but the statements in `effects`.
    footprint: Footprint<'a>,
    effects: Vec<&'s Statement<'a>>,
}

impl<'s, 'a> Loops<'s, 'a> {
    fn watch_loop(&mut self, node: &AstNode<'a>, body: &Statement<'a>, head: [Option<&Expression<'a>>; 2]) {
        let scope = node.kind().as_for_statement().map_or(node.scope_id(), |it| it.scope_id());
        let region = Region { span: body.span(), repeats: &[] };
        let mut lap = Lap { node, region, scope, footprint: Footprint::default(), effects: Vec::new() };
        if !head.into_iter().flatten().all(|part| self.take_in(&mut lap, part.span())) {
            return;
        }
        self.read(&mut lap, body);
        if !lap.footprint.draws {
            return;
        }
        let statements = if let Statement::BlockStatement(block) = body {
            &block.body
        } else {
            std::slice::from_ref(body)
        };
        let (site, start) = (node.span().start, self.start_of(&lap, statements));
        self.mark(&lap.effects);
        self.edits.wrap(body.span(), format!("{{ {start} "), " }");
        let labels =
            self.source.ancestors(node).take_while(|it| matches!(it.kind(), AstKind::LabeledStatement(_)));
        let whole = labels.last().unwrap_or(node).span();
        self.edits.wrap(whole, format!("{{ const tttLoop{site} = tttDice.enter({site}); "), " }");
    }

    fn watch_function(
        &mut self,
        node: &AstNode<'a>,
        parameters: &FormalParameters<'a>,
        body: &FunctionBody<'a>,
    ) {
        let source = self.source;
        let names: Option<Vec<_>> =
            parameters.items.iter().map(|it| it.pattern.get_binding_identifier()).collect();
        let (Some(names), Some(first)) = (names, body.statements.first()) else { return };
        let (repeats, discards): (Vec<NodeId>, Vec<bool>) = self.last_calls(node).into_iter().unzip();
        let has_unnamed = || {
            parameters.rest.is_some()
                || source.within(node, body.span).any(|it| it.kind().is_specific_id_reference("arguments"))
        };
        // A call by its name hands on no `this`.
        let loses_this = || {
            source.name_of(node).is_some()
                && source.within(node, body.span).any(|it| matches!(it.kind(), AstKind::ThisExpression(_)))
        };
        if repeats.is_empty() || !is_plain(node) || has_unnamed() || loses_this() {
            return;
        }
        let scope = source.within(node, body.span).next().map_or(node.scope_id(), AstNode::scope_id);
        let region = Region { span: node.span(), repeats: &repeats };
        let mut lap = Lap { node, region, scope, footprint: Footprint::default(), effects: Vec::new() };
        body.statements.iter().for_each(|statement| self.read(&mut lap, statement));
        if !lap.footprint.draws {
            return;
        }
        lap.footprint.writes.extend(names.iter().map(|name| Variable::Declared(name.symbol_id())));
        let (site, start) = (node.span().start, self.start_of(&lap, &body.statements));
        for (&call, discards) in repeats.iter().zip(discards) {
            let recur = format!(" tttDice.recur({site}, tttLoop{site}, {discards}) || ");
            self.edits.wrap(source.node(call).span(), recur, "");
        }
        self.mark(&lap.effects);
        let all = Span::new(first.span().start, body.span.end - 1);
        self.edits.wrap(all, format!("const tttLoop{site} = tttDice.enter({site}); {start} "), "");
    }

    /// Adds the code in `span` to the lap's footprint, unless it changes what the lap cannot show.
    fn take_in(&mut self, lap: &mut Lap<'_, 'a>, span: Span) -> bool {
        let (source, footprint) = (self.source, self.footprints.of(lap.node, span, lap.region));
        let is_in_sight = |&variable: &Variable<'a>| {
            let found = source.scoping().find_binding(lap.scope, source.name(variable));
            found.map_or(matches!(variable, Variable::Global(_)), |symbol| {
                variable == Variable::Declared(symbol)
            })
        };
        let is_shown = !footprint.has_effects && footprint.writes.iter().all(is_in_sight);
        if is_shown {
            lap.footprint.add(footprint);
        }
        is_shown
    }

    fn read<'l>(&mut self, lap: &mut Lap<'l, 'a>, statement: &'l Statement<'a>) {
        match statement {
            Statement::BlockStatement(block) => block.body.iter().for_each(|inner| self.read(lap, inner)),
            Statement::IfStatement(choice) if self.take_in(lap, choice.test.span()) => {
                [&choice.consequent]
                    .into_iter()
                    .chain(&choice.alternate)
                    .for_each(|branch| self.read(lap, branch));
            }
            Statement::FunctionDeclaration(_) => {}
            _ if self.take_in(lap, statement.span()) => {}
            _ => lap.effects.push(statement),
        }
    }

    fn mark(&mut self, effects: &[&Statement]) {
        for statement in effects {
            let is_var = matches!(statement, Statement::VariableDeclaration(it) if it.kind.is_var());
            let (open, close) = if statement.is_declaration() && !is_var { ("", "") } else { ("{ ", " }") };
            self.edits.wrap(statement.span(), format!("{open}tttDice.touch(); "), close);
        }
    }

    /// The statement that starts a lap.
    fn start_of(&mut self, lap: &Lap<'_, 'a>, statements: &[Statement<'a>]) -> String {
        self.trusted.extend(&lap.footprint.trusted);
        let overwritten = self.overwritten(lap, statements);
        let names =
            Vec::from_iter(lap.footprint.writes.difference(&overwritten).map(|&it| self.source.name(it)));
        format!("tttDice.lap(tttLoop{}, () => [{}]);", lap.node.span().start, names.join(", "))
    }

    /// The variables that a lap sets before anything can read them, such as the last cell that was drawn.
    fn overwritten(&mut self, lap: &Lap<'_, 'a>, statements: &[Statement<'a>]) -> BTreeSet<Variable<'a>> {
        let steps = statements.iter().map_while(|statement| match statement {
            Statement::VariableDeclaration(declaration) => {
                let steps = declaration.declarations.iter().map(|it| {
                    let name = it.id.get_binding_identifier().filter(|_| it.init.is_some());
                    (it.span, name.map(|name| Variable::Declared(name.symbol_id())))
                });
                Some(steps.collect())
            }
            Statement::ExpressionStatement(it) => Some(vec![(it.span, self.set_by(&it.expression))]),
            _ => None,
        });
        let (mut read, mut overwritten) = (BTreeSet::new(), BTreeSet::new());
        for (span, target) in Vec::from_iter(steps.flatten()) {
            let footprint = self.footprints.of(lap.node, span, Region { repeats: &[], ..lap.region });
            if footprint.has_effects {
                break;
            }
            read.extend(footprint.reads);
            overwritten.extend(target.filter(|target| !read.contains(target)));
        }
        overwritten
    }

    fn set_by(&self, expression: &Expression<'a>) -> Option<Variable<'a>> {
        let Expression::AssignmentExpression(assignment) = expression else { return None };
        let AssignmentTarget::AssignmentTargetIdentifier(name) = &assignment.left else { return None };
        assignment.operator.is_assign().then(|| self.source.variable(name))
    }

    /// The calls of itself with which `function` ends, and whether each drops the result.
    fn last_calls(&self, function: &AstNode<'a>) -> Vec<(NodeId, bool)> {
        let source = self.source;
        let name = source.name_of(function);
        let method = source.method_name(function).filter(|name| self.footprints.methods(name).len() == 1);
        let is_itself = |callee: &Expression<'a>| match callee {
            Expression::Identifier(it) => name == Some(source.variable(it)),
            Expression::StaticMemberExpression(it) => {
                matches!(it.object, Expression::ThisExpression(_))
                    && method.as_deref() == Some(&it.property.name)
            }
            _ => false,
        };
        let is_repeat = |node: &&AstNode<'a>| {
            node.kind().as_call_expression().is_some_and(|call| is_itself(&call.callee))
                && source.function_around(node).map(AstNode::id) == Some(function.id())
                && !source
                    .within(node, node.span())
                    .skip(1)
                    .any(|it| matches!(it.kind(), AstKind::CallExpression(_)))
        };
        let calls = source.within(function, function.span()).filter(is_repeat);
        calls.filter_map(|call| Some((call.id(), self.discards(call)?))).collect()
    }

    /// Whether the result of `call` is dropped or returned, if nothing else is done after it.
    fn discards(&self, call: &AstNode<'a>) -> Option<bool> {
        let (mut inner, mut discards, mut has_returned) = (call.span(), false, false);
        for outer in self.source.ancestors(call) {
            let next =
                |statements: &'a [Statement<'a>]| statements.iter().find(|it| it.span().start >= inner.end);
            let following = match outer.kind() {
                AstKind::ParenthesizedExpression(_) => None,
                AstKind::ConditionalExpression(it) if it.test.span() != inner => None,
                AstKind::IfStatement(it) if it.test.span() != inner => None,
                AstKind::ReturnStatement(_) | AstKind::ExpressionStatement(_) => {
                    has_returned = matches!(outer.kind(), AstKind::ReturnStatement(_));
                    discards = !has_returned;
                    None
                }
                AstKind::BlockStatement(it) => next(&it.body),
                AstKind::FunctionBody(it) => next(&it.statements),
                kind => return kind.is_function_like().then_some(discards),
            };
            match following.filter(|_| !has_returned) {
                Some(Statement::ReturnStatement(it)) if it.argument.is_none() => has_returned = true,
                Some(_) => return None,
                None => {}
            }
            inner = outer.span();
        }
        None
    }
}
