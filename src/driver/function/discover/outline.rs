//! The user's source: where its functions are, who calls them, and who changes a variable.

use std::collections::{BTreeSet, HashMap};
use std::ops::Range;

use super::tokens::{Token, closing, expression, items, line_of, tokens};
use crate::lang::Grammar;

const KEYWORDS: [&str; 8] = ["if", "for", "while", "switch", "catch", "with", "function", "async"];
const MUTATORS: [&str; 9] =
    ["append", "remove", "pop", "add", "discard", "push", "splice", "insert", "shift"];

/// Names of functions.
pub(super) type Names = BTreeSet<String>;

pub(super) struct Outline {
    pub(super) tokens: Vec<Token>,
    definitions: Vec<Definition>,
    /// Where each name is used, other than to define a function.
    uses: HashMap<String, Vec<usize>>,
}

pub(super) struct Definition {
    pub(super) name: String,
    /// From its name to its end.
    pub(super) span: Range<usize>,
}

/// A call in the source.
pub(super) struct Site {
    /// From the function's name to the closing bracket.
    pub(super) span: Range<usize>,
    pub(super) arguments: Vec<Range<usize>>,
}

/// A function with all that it may call, as far as names tell.
pub(super) struct Reach {
    pub(super) functions: Names,
    pub(super) tokens: Vec<Token>,
}

impl Reach {
    pub(super) fn mentions(&self, word: &str) -> bool {
        self.tokens.iter().any(|token| token.is(word))
    }
}

impl Outline {
    pub(super) fn new(texts: &[String], grammar: Grammar) -> Self {
        let mut all: Vec<Token> = Vec::new();
        for text in texts {
            // Files are kept too far apart to be read as neighbours.
            all.extend(tokens(text, grammar, all.last().map_or(0, |last| last.line + 100)));
        }
        let end_of = if grammar == Grammar::Python { python_end } else { javascript_end };
        let definition =
            |at: usize| Some(Definition { span: at..end_of(&all, at)?, name: all[at].text.clone() });
        let definitions: Vec<Definition> =
            (0..all.len()).filter(|&at| all[at].is_name()).filter_map(definition).collect();
        let mut uses: HashMap<String, Vec<usize>> = HashMap::new();
        for (at, token) in all.iter().enumerate().filter(|(_, token)| token.is_name()) {
            if definitions.binary_search_by_key(&at, |definition| definition.span.start).is_err() {
                uses.entry(token.text.clone()).or_default().push(at);
            }
        }
        Self { tokens: all, definitions, uses }
    }

    /// The innermost named function around a token.
    pub(super) fn around(&self, at: usize) -> Option<&Definition> {
        self.definitions.iter().rfind(|definition| definition.span.contains(&at))
    }

    pub(super) fn is_within(&self, at: usize, functions: &Names) -> bool {
        self.definitions.iter().any(|known| known.span.contains(&at) && functions.contains(&known.name))
    }

    pub(super) fn bodies<'a>(&'a self, name: &'a str) -> impl Iterator<Item = &'a [Token]> {
        let named = self.definitions.iter().filter(move |definition| definition.name == name);
        named.map(|definition| &self.tokens[definition.span.start + 1..definition.span.end])
    }

    pub(super) fn reach(&self, name: &str, text: &[Token]) -> Reach {
        let mut reach = Reach { functions: Names::from([name.to_owned()]), tokens: text.to_vec() };
        let mut next = 0;
        while let Some(word) = reach.tokens.get(next).map(|token| token.text.clone()) {
            if self.bodies(&word).next().is_some() && reach.functions.insert(word.clone()) {
                reach.tokens.extend(self.bodies(&word).flatten().cloned());
            }
            next += 1;
        }
        reach
    }

    /// Whether a function calls itself, at once or through one other.
    pub(super) fn is_recursive(&self, name: &str) -> bool {
        let callers = |callee: &str| {
            let calls = Vec::from_iter(self.uses(callee).filter(|&at| self.is(at + 1, &["("])));
            self.definitions.iter().filter(move |known| calls.iter().any(|at| known.span.contains(at)))
        };
        callers(name).any(|caller| callers(&caller.name).any(|outer| outer.name == name))
    }

    /// Where a name is used, other than to define a function.
    pub(super) fn uses<'a>(&'a self, name: &'a str) -> impl Iterator<Item = usize> {
        self.uses.get(name).into_iter().flatten().copied()
    }

    /// The calls of a function from outside `inner`.
    pub(super) fn sites(&self, name: &str, inner: &Names) -> Vec<Site> {
        let is_call = |&at: &usize| self.is(at + 1, &["("]) && !self.is(at.wrapping_sub(1), &["class"]);
        let calls = self.uses(name).filter(is_call).filter(|&at| !self.is_within(at, inner));
        let end = |at: usize| self.tokens.len().min(closing(&self.tokens, at + 1) + 1);
        calls.map(|at| Site { span: at..end(at), arguments: items(&self.tokens, at + 1) }).collect()
    }

    pub(super) fn is(&self, at: usize, texts: &[&str]) -> bool {
        self.tokens.get(at).is_some_and(|token| token.is_any(texts))
    }

    /// What is plainly assigned to a name.
    pub(super) fn assignments<'a>(&'a self, name: &'a str) -> impl Iterator<Item = Range<usize>> {
        let is_plain = |&at: &usize| self.is(at + 1, &["="]) && !self.is(at.wrapping_sub(1), &["(", ","]);
        self.uses(name).filter(is_plain).map(|at| expression(&self.tokens, at + 2))
    }

    /// Where a variable or an attribute is changed, after it has first been set.
    pub(super) fn changes<'a>(&'a self, name: &'a str) -> impl Iterator<Item = usize> {
        self.uses(name).filter(|&at| {
            let mut next = at + 1;
            while self.is(next, &["["]) {
                next = closing(&self.tokens, next) + 1;
            }
            let is_mutated = self.is(next, &["."]) && self.is(next + 1, &MUTATORS);
            let is_assigned = self.is(next, &["="]) && (next > at + 1 || !self.is_first_setting(at));
            is_mutated || is_assigned || self.is(next, &["+=", "-=", "*=", "++", "--"])
        })
    }

    fn is_first_setting(&self, at: usize) -> bool {
        let is_declared = self.is(at.wrapping_sub(1), &["const", "let", "var", "(", ","]);
        let is_constructor = |name: &str| {
            matches!(name, "__init__" | "constructor")
                || name.starts_with(char::is_uppercase) && self.is(at.wrapping_sub(2), &["this"])
        };
        let is_unindented = self.tokens[line_of(&self.tokens, at).start].column == 0;
        is_declared || self.around(at).map_or(is_unindented, |function| is_constructor(&function.name))
    }
}

/// The end of the function whose name is at `at`, if one's is.
fn python_end(tokens: &[Token], at: usize) -> Option<usize> {
    tokens.get(at.checked_sub(1)?).filter(|token| token.is("def"))?;
    let column = tokens[line_of(tokens, at).start].column;
    let is_outside = |&next: &usize| {
        tokens[next].line > tokens[next - 1].line
            && tokens[next].column <= column
            && tokens[next].nesting() == 0
    };
    Some((closing(tokens, at + 1)..tokens.len()).find(is_outside).unwrap_or(tokens.len()))
}

/// As `python_end`, for `name(..) {`, `name = function`, `name: (..) =>` and their kin.
fn javascript_end(tokens: &[Token], at: usize) -> Option<usize> {
    let is = |at: usize, text: &str| tokens.get(at).is_some_and(|token| token.is(text));
    let mut next = at + 1;
    if is(next, "=") || is(next, ":") {
        next += 1 + usize::from(is(next + 1, "async"));
        next += usize::from(is(next, "function"));
    }
    let after_parameters = if is(next, "(") { closing(tokens, next) + 1 } else { next + 1 };
    let is_arrow = next > at + 1 && is(after_parameters, "=>");
    let body = after_parameters + usize::from(is_arrow);
    match (is(body, "{"), is_arrow) {
        _ if tokens[at].is_any(&KEYWORDS) => None,
        (true, _) if is_arrow || is(next, "(") => Some(closing(tokens, body)),
        (false, true) => Some(expression(tokens, body).end),
        _ => None,
    }
}
