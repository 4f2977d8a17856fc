//! Where the value of each draw goes. It stays open through sums and products, variables and small helpers, until it
//! is compared or cut. Any other use is handed a plain number, which costs the proof.

use oxc_ast::AstKind;
use oxc_ast::ast::{AssignmentExpression, AssignmentTarget, CallExpression, Expression};
use oxc_semantic::{AstNode, NodeId};
use oxc_span::{GetSpan, Span};
use rustc_hash::FxHashSet;

use super::edits::Edits;
use super::source::{Source, Variable, is_plain};

const ARITHMETIC: [&str; 4] = ["+", "-", "*", "/"];
const COMPARISONS: [&str; 4] = ["<", ">", "<=", ">="];

pub(super) fn follow(source: &Source, edits: &mut Edits) {
    let mut flow = Flow {
        source,
        edits,
        reached: FxHashSet::default(),
        rewritten: FxHashSet::default(),
        queue: Vec::new(),
    };
    for node in source.nodes() {
        if let AstKind::CallExpression(call) = node.kind()
            && source.is_draw(call)
        {
            flow.edits.wrap(call.callee.span(), " tttDice.open(", ")");
            flow.reach(node);
        }
    }
    while let Some(id) = flow.queue.pop() {
        flow.pass_on(source.node(id));
    }
}

struct Flow<'s, 'a> {
    source: &'s Source<'a>,
    edits: &'s mut Edits,
    /// The expressions whose value may be open.
    reached: FxHashSet<NodeId>,
    /// The operations that have been turned into calls.
    rewritten: FxHashSet<NodeId>,
    queue: Vec<NodeId>,
}

impl<'s, 'a> Flow<'s, 'a> {
    fn reach(&mut self, node: &AstNode) {
        if self.reached.insert(node.id()) {
            self.queue.push(node.id());
        }
    }

    /// Deals with the use that is made of `node`.
    fn pass_on(&mut self, node: &AstNode<'a>) {
        let (source, span) = (self.source, node.span());
        let user = source.parent(node);
        match user.kind() {
            AstKind::ParenthesizedExpression(_) => self.reach(user),
            AstKind::ConditionalExpression(choice) if choice.test.span() != span => self.reach(user),
            AstKind::BinaryExpression(binary) => match binary.operator.as_str() {
                operator if ARITHMETIC.contains(&operator) || COMPARISONS.contains(&operator) => {
                    if self.rewritten.insert(user.id()) {
                        let gap = Span::new(binary.left.span().end, binary.right.span().start);
                        self.edits.replace(gap, format!(", '{operator}', "));
                        self.edits.wrap(binary.span, " tttDice.op(", ")");
                    }
                    if ARITHMETIC.contains(&operator) {
                        self.reach(user);
                    }
                }
                _ => self.hand_to(if binary.operator.is_bitwise() { "whole" } else { "value" }, span),
            },
            AstKind::UnaryExpression(unary) if unary.operator.is_bitwise() => self.hand_to("whole", span),
            AstKind::Argument(_) => match self.possible_cut(source.parent(user), span) {
                Some(callee) => self.edits.wrap(span, format!(" tttDice.cut({callee}, "), ")"),
                None => self.hand_to("value", span),
            },
            AstKind::VariableDeclarator(declarator) => {
                let variable =
                    declarator.id.get_binding_identifier().map(|name| Variable::Declared(name.symbol_id()));
                if !variable.is_some_and(|variable| self.hold_in(variable)) {
                    self.hand_to("value", span);
                }
            }
            AstKind::AssignmentExpression(assignment) => {
                if !self.assign(user, assignment) && assignment.right.span() == span {
                    self.hand_to("value", span);
                }
            }
            AstKind::ReturnStatement(_) => self.give_back(node),
            AstKind::ExpressionStatement(_) => {
                let function = source.function_around(user).map(AstNode::kind);
                if matches!(function, Some(AstKind::ArrowFunctionExpression(arrow)) if arrow.expression) {
                    self.give_back(node);
                }
            }
            AstKind::ObjectProperty(property) if property.shorthand => {
                self.edits.wrap(span, format!("{}: tttDice.value(", source.text(span)), ")");
            }
            // These take its value by themselves.
            AstKind::UpdateExpression(_) => {}
            _ => self.hand_to("value", span),
        }
    }

    fn hand_to(&mut self, hook: &str, span: Span) {
        self.edits.wrap(span, format!(" tttDice.{hook}("), ")");
    }

    /// The callee that is given `argument` alone, if that can be named once more. Whether it cuts is seen as it runs.
    fn possible_cut(&self, call: &AstNode<'a>, argument: Span) -> Option<&'a str> {
        let AstKind::CallExpression(CallExpression { callee, arguments, .. }) = call.kind() else {
            return None;
        };
        let is_alone = match &arguments[..] {
            [_] => true,
            [first, radix] => first.span() == argument && self.source.text(radix.span()) == "10",
            _ => false,
        };
        let name = self.source.text(callee.span());
        let is_named = matches!(callee, Expression::Identifier(_))
            || name == "Number.parseInt"
            || self.source.of_math(callee).is_some() && !name.contains(['\n', '(']);
        (is_alone && is_named).then_some(name)
    }

    /// Lets `variable` hold an open number, unless it is read where we could not step in.
    fn hold_in(&mut self, variable: Variable<'a>) -> bool {
        let source = self.source;
        let reads =
            || source.references(variable).filter(|it| it.is_read()).map(|it| source.node(it.node_id()));
        let is_out_of_reach = |read: &AstNode| match source.parent(read).kind() {
            AstKind::ExportSpecifier(_) | AstKind::NewExpression(_) => true,
            AstKind::UnaryExpression(unary) => unary.operator.is_keyword(),
            _ => false,
        };
        let can_hold = !source.is_exported(variable) && !reads().any(is_out_of_reach);
        if can_hold {
            reads().for_each(|read| self.reach(read));
        }
        can_hold
    }

    /// Whether the target of `=`, `+=` or the like can be left open.
    fn assign(&mut self, node: &AstNode, assignment: &AssignmentExpression<'a>) -> bool {
        let AssignmentTarget::AssignmentTargetIdentifier(name) = &assignment.left else { return false };
        let operator = assignment.operator.as_str().trim_end_matches('=');
        if !(operator.is_empty() || ARITHMETIC.contains(&operator))
            || !self.hold_in(self.source.variable(name))
        {
            return false;
        }
        if !operator.is_empty() && self.rewritten.insert(node.id()) {
            let gap = Span::new(name.span.end, assignment.right.span().start);
            self.edits.replace(gap, format!(" = tttDice.op({}, '{operator}', ", name.name));
            self.edits.wrap(assignment.span, "", ")");
        }
        self.reach(node);
        true
    }

    /// For the result of a function.
    fn give_back(&mut self, result: &AstNode<'a>) {
        let function = self.source.function_around(result).filter(|function| is_plain(function));
        if function.is_some_and(|function| self.is_comparator(function)) {
            self.hand_to("sign", result.span());
        } else if let Some(calls) = function.and_then(|function| self.calls_of(function)) {
            calls.into_iter().for_each(|call| self.reach(call));
        } else {
            self.hand_to("value", result.span());
        }
    }

    /// Whether it is handed straight to the built-in sort, which heeds only the sign of its result.
    fn is_comparator(&self, function: &AstNode<'a>) -> bool {
        let is_sort = |name: &str| ["sort", "toSorted"].contains(&name);
        let call = self.source.parent(self.source.parent(function)).kind().as_call_expression();
        let method = call.and_then(|call| call.callee.as_member_expression()?.static_property_name());
        method.is_some_and(is_sort) && !self.source.methods().any(|(name, _)| is_sort(&name))
    }

    /// All its calls, if it is used in no other way.
    fn calls_of(&self, function: &AstNode<'a>) -> Option<Vec<&'s AstNode<'a>>> {
        let source = self.source;
        let name = source.name_of(function).filter(|&name| !source.is_exported(name))?;
        let users = source.references(name).map(|reference| source.parent(source.node(reference.node_id())));
        let is_call =
            |user: &&AstNode| matches!(user.kind(), AstKind::CallExpression(call) if !call.optional);
        users
            .map(|user| Some(user).filter(is_call))
            .collect::<Option<Vec<_>>>()
            .filter(|calls| !calls.is_empty())
    }
}
