//! Rewrites a script so that its variables can be saved and put back. `scripts/variables.js` is the other half.
//!
//! The script hands over a getter and a setter for each of its top-level variables. A function hands over those of
//! the variables that it has captured, in place of running, if it is called while the global `tttPeek` is set. A
//! comment at its end says that it will.

use std::borrow::Cow;
use std::collections::BTreeMap;

use oxc_allocator::Allocator;
use oxc_ast::AstKind;
use oxc_ast::ast::{ClassElement, Directive, FunctionBody, MethodDefinitionKind, Program};
use oxc_parser::Parser;
use oxc_semantic::{AstNode, NodeId, ScopeId, Semantic, SemanticBuilder, SymbolFlags, SymbolId};
use oxc_span::{GetSpan, SourceType};

use crate::explore::seed_of;

/// Names, each with whether it may be assigned to.
type Variables<'a> = BTreeMap<&'a str, bool>;

/// These cannot be assigned to, or even named, everywhere.
const RESERVED: [&str; 5] = ["arguments", "await", "eval", "let", "yield"];

/// A script whose variables cannot all be told stays as it is, and its functions are then out of reach.
pub(super) fn shown<'a>(code: &'a str, name: &str) -> Cow<'a, str> {
    let allocator = Allocator::default();
    let kinds = [SourceType::cjs(), SourceType::mjs()].into_iter();
    let mut attempts = kinds.map(|kind| Parser::new(&allocator, code, kind).parse());
    let Some(parsed) = attempts.find(|parsed| parsed.errors.is_empty()) else { return code.into() };
    let semantic = SemanticBuilder::new().build(&parsed.program).semantic;
    let Some(mut insertions) = Script(&semantic).insertions(&parsed.program, seed_of(name)) else {
        return code.into();
    };

    insertions.sort_by_key(|insertion| (insertion.at, insertion.order));
    let (mut rewritten, mut done) = (String::new(), 0);
    for Insertion { at, text, .. } in insertions {
        rewritten.extend([&code[done..at as usize], &text]);
        done = at as usize;
    }
    (rewritten + &code[done..]).into()
}

struct Insertion {
    at: u32,
    /// Among those at one place: openings first, and then the ends, from the inside out.
    order: u32,
    text: String,
}

impl Insertion {
    fn opening(at: u32, text: String) -> Self {
        Self { at, order: 0, text }
    }

    /// A statement must come after any directives.
    fn statement(start: u32, directives: &[Directive], call: &str) -> Self {
        Self::opening(directives.last().map_or(start, |last| last.span.end), format!(";{call};"))
    }

    fn end_of(node: &AstNode, at: u32, text: String) -> Self {
        Self { at, order: u32::MAX - node.span().start, text }
    }
}

#[derive(Clone, Copy)]
struct Script<'s, 'a>(&'s Semantic<'a>);

impl<'s> Script<'s, '_> {
    fn insertions(self, program: &Program, seed: u64) -> Option<Vec<Insertion>> {
        let start = program.body.first()?.span().start;
        let mut insertions = vec![Insertion::statement(start, &program.directives, &self.top_level()?)];
        let mut captures = self.captures()?;
        for node in self.0.nodes().iter() {
            let variables = captures.remove(&node.id()).unwrap_or_default();
            let mark = format!(
                "/*ttt{seed:x}_{}{}*/",
                node.span().start,
                if variables.is_empty() { "" } else { "+" }
            );
            let peek = (!variables.is_empty()).then(|| format!("tttPeek({})", accessors(&variables)));
            let is_peeking = "typeof tttPeek=='function'";
            let in_block = |body: &FunctionBody| {
                let call = peek.as_ref().map(|peek| format!("if({is_peeking})return {peek}"));
                let first =
                    call.map(|call| Insertion::statement(body.span.start + 1, &body.directives, &call));
                first.into_iter().chain([Insertion::end_of(node, body.span.end - 1, mark.clone())])
            };
            match node.kind() {
                AstKind::ArrowFunctionExpression(arrow) if arrow.expression => {
                    let (body, call) = (arrow.body.span, peek.map(|peek| format!("{is_peeking}?{peek}:")));
                    insertions.push(Insertion::opening(body.start, format!("({}", call.unwrap_or_default())));
                    insertions.push(Insertion::end_of(node, body.end, format!("{mark})")));
                }
                AstKind::ArrowFunctionExpression(arrow) => insertions.extend(in_block(&arrow.body)),
                AstKind::Function(function) if !self.is_constructor(node) => {
                    insertions.extend(in_block(function.body.as_ref()?));
                }
                // Nothing outside a class can read its private fields.
                AstKind::Class(class) if !class.body.body.iter().any(is_private_field) => {
                    let method = peek.map(|peek| format!(";static tttClass(){{{peek}}}")).unwrap_or_default();
                    insertions.push(Insertion::end_of(node, class.body.span.end - 1, method + &mark));
                }
                AstKind::WithStatement(_) => return None,
                _ => {}
            }
        }
        Some(insertions)
    }

    /// The call that hands over the variables which it declares at its top, and the globals which it names.
    fn top_level(self) -> Option<String> {
        let scoping = self.0.scoping();
        let symbols = scoping.iter_bindings_in(scoping.root_scope_id());
        let declared =
            Variables::from_iter(symbols.map(|it| (scoping.symbol_name(it), !self.is_constant(it))));
        let mut named =
            Variables::from_iter(scoping.root_unresolved_references().keys().map(|name| (&**name, true)));
        named.remove("arguments");
        let is_plain = RESERVED.iter().all(|name| !declared.contains_key(name) && !named.contains_key(name));
        let (declared, named) = (accessors(&declared), accessors(&named));
        is_plain.then(|| format!("typeof tttScript=='function'&&tttScript({declared},{named})"))
    }

    /// What each function and class uses of the functions around it.
    fn captures(self) -> Option<BTreeMap<NodeId, Variables<'s>>> {
        let (scoping, mut captures) = (self.0.scoping(), BTreeMap::<NodeId, Variables>::new());
        for symbol in
            scoping.symbol_ids().filter(|&it| scoping.symbol_scope_id(it) != scoping.root_scope_id())
        {
            let name = scoping.symbol_name(symbol);
            let is_assigned = !self.is_constant(symbol) && scoping.symbol_is_mutated(symbol);
            let homes = Vec::from_iter(scoping.scope_ancestors(scoping.symbol_scope_id(symbol)));
            for reference in scoping.get_resolved_references(symbol) {
                let around = self.0.nodes().ancestors(reference.node_id());
                let around = around.filter_map(|node| Some((node, scope_of(node)?)));
                for (node, scope) in around.take_while(|(_, scope)| !homes.contains(scope)) {
                    // A parameter's default may use a name that the body hides.
                    if scoping.find_binding(scope, name) != Some(symbol) || RESERVED.contains(&name) {
                        return None;
                    }
                    captures.entry(node.id()).or_default().insert(name, is_assigned);
                }
            }
        }
        for node in self.0.nodes().iter() {
            let name = match node.kind() {
                AstKind::ThisExpression(_) | AstKind::Super(_) => "this",
                AstKind::IdentifierReference(identifier) if identifier.name == "arguments" => "arguments",
                _ => continue,
            };
            let around = self.0.nodes().ancestors(node.id()).filter(|node| scope_of(node).is_some());
            for arrow in around.take_while(|node| matches!(node.kind(), AstKind::ArrowFunctionExpression(_)))
            {
                captures.entry(arrow.id()).or_default().insert(name, false);
            }
        }
        Some(captures)
    }

    fn is_constant(self, symbol: SymbolId) -> bool {
        self.0.scoping().symbol_flags(symbol).intersects(SymbolFlags::ConstVariable | SymbolFlags::Import)
    }

    fn is_constructor(self, function: &AstNode) -> bool {
        let parent = self.0.nodes().parent_kind(function.id());
        matches!(parent, AstKind::MethodDefinition(method) if method.kind == MethodDefinitionKind::Constructor)
    }
}

/// That of a function or a class.
fn scope_of(node: &AstNode) -> Option<ScopeId> {
    match node.kind() {
        AstKind::Function(function) => Some(function.scope_id()),
        AstKind::ArrowFunctionExpression(arrow) => Some(arrow.scope_id()),
        AstKind::Class(class) => Some(class.scope_id()),
        _ => None,
    }
}

fn is_private_field(element: &ClassElement) -> bool {
    match element {
        ClassElement::PropertyDefinition(field) => field.key.is_private_identifier(),
        other => matches!(other, ClassElement::AccessorProperty(_)),
    }
}

fn accessors(variables: &Variables) -> String {
    let each = variables.iter().map(|(name, &is_assigned)| {
        let setter = if is_assigned { format!(",tttValue=>{name}=tttValue") } else { String::new() };
        format!("['{name}',()=>{name}{setter}]")
    });
    format!("[{}]", Vec::from_iter(each).join(","))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lang::pattern;

    /// The variables that each function shows, with a `=` after those that it can set.
    fn captured(code: &str) -> Vec<String> {
        let (rewritten, variable) = (shown(code, ""), pattern(r"\['(\w+)',\(\)=>\w+(,?)"));
        assert_eq!(rewritten.lines().count(), code.lines().count());
        assert!(Parser::new(&Allocator::default(), &rewritten, SourceType::mjs()).parse().errors.is_empty());
        let names = |list: &str| {
            String::from_iter(
                variable.captures_iter(list).map(|it| it[1].to_owned() + &it[2].replace(',', "=")),
            )
        };
        rewritten.split("tttPeek([").skip(1).map(|rest| names(rest.split("]])").next().unwrap())).collect()
    }

    #[test]
    fn a_function_shows_what_it_and_those_within_it_have_captured() {
        for (code, expected) in [
            ("let a; function f(b) { return a + b }", &[][..]),
            ("function f(a, b) {\n'use strict'\nreturn () => () => a++ }", &["a=", "a="]),
            ("for (const a of b) c(function () { return a })", &["a"]),
            ("({ f() { return () => [this, arguments] } })", &["argumentsthis"]),
            ("a => class { b = a; constructor() { a } }", &["a"]),
        ] {
            assert_eq!(captured(code), expected, "{code}");
        }
    }

    #[test]
    fn a_script_whose_variables_cannot_be_told_is_left_alone() {
        for code in ["a => eval(a)", "with (a) b = () => c", "let a = <b/>"] {
            assert_eq!(shown(code, ""), code);
        }
    }
}
