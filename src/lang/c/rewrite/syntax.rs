//! The expression around an expression. Where the tokens could be read in two ways, there is none.

use super::tokens::{Span, Tokens, is_literal, is_name};

/// The binary operators, the tightest first. All group from the left.
const OPERATORS: [&[&str]; 9] = [
    &["*", "/", "%"],
    &["+", "-"],
    &["<<", ">>"],
    &["<=>"],
    &["<", "<=", ">", ">="],
    &["==", "!="],
    &["&"],
    &["^"],
    &["|"],
];

const PREFIXES: [&str; 9] = ["+", "-", "!", "~", "*", "&", "++", "--", "sizeof"];
const POSTFIXES: [&str; 7] = ["(", "[", ".", "->", "::", "++", "--"];

/// The words of the types that hold any value of `rand` as it is.
const WHOLE_TYPES: [&str; 6] = ["int", "long", "unsigned", "signed", "size_t", "uint32_t"];
const REAL_TYPES: [&str; 2] = ["double", "float"];

const ROUNDINGS: [&str; 7] = ["floor", "floorf", "ceil", "round", "roundf", "lround", "trunc"];

/// What may come before a bracket in an expression that changes nothing.
const PURE_CALLS: [&str; 4] = ["size", "length", "strlen", "sizeof"];

/// How an expression is part of a larger one.
pub(super) enum Role<'a> {
    /// In brackets, or cast to a wide whole number.
    Kept,
    /// Cast to a real number, or rounded.
    Converted,
    Left(&'a str, Span),
    Right(&'a str, Span),
}

fn rank(operator: &str) -> Option<usize> {
    OPERATORS.iter().position(|level| level.contains(&operator))
}

fn is_type(word: &str) -> bool {
    WHOLE_TYPES.contains(&word) || REAL_TYPES.contains(&word)
}

impl<'a> Tokens<'a> {
    /// The smallest expression that holds `span`, and its role there.
    pub(super) fn parent(&self, span: &Span) -> Option<(Span, Role<'a>)> {
        if POSTFIXES.contains(&self.at(span.end)) {
            return None;
        }
        let previous = span.start.checked_sub(1)?;
        match (self.at(previous), self.partner(previous)) {
            ("(", Some(close)) if close == span.end => self.bracketed(previous..close + 1),
            (")", Some(open)) if !is_name(self.before(open)) => {
                Some((open..span.end, self.cast_to(open + 1..previous)?))
            }
            _ => self.operation(span),
        }
    }

    fn bracketed(&self, brackets: Span) -> Option<(Span, Role<'a>)> {
        let word = self.before(brackets.start);
        if let Some(cast) = self.static_cast_before(brackets.start) {
            Some((cast..brackets.end, self.cast_to(cast + 2..brackets.start - 1)?))
        } else if is_type(word) {
            Some((brackets.start - 1..brackets.end, self.cast_to(brackets.start - 1..brackets.start)?))
        } else if ROUNDINGS.contains(&word) {
            let start = self.path_to(brackets.start - 1);
            let is_member = (start..brackets.start).any(|index| matches!(self.at(index), "." | "->"));
            (!is_member).then_some((start..brackets.end, Role::Converted))
        } else {
            (!is_name(word) && !matches!(word, "]" | "}")).then_some((brackets, Role::Kept))
        }
    }

    fn static_cast_before(&self, bracket: usize) -> Option<usize> {
        let close = bracket.checked_sub(1).filter(|&close| self.at(close) == ">")?;
        let open = (0..close).rfind(|&index| !is_name(self.at(index)) && self.at(index) != "::")?;
        (self.before(open) == "static_cast").then(|| open - 1)
    }

    fn cast_to(&self, words: Span) -> Option<Role<'a>> {
        let words = Vec::from_iter(words.map(|at| self.at(at)).filter(|word| !matches!(*word, "std" | "::")));
        let is_whole = words.iter().all(|word| WHOLE_TYPES.contains(word));
        let is_known = !words.is_empty() && words.iter().all(|word| is_type(word));
        is_known.then_some(if is_whole { Role::Kept } else { Role::Converted })
    }

    /// Where `a::b.c->name` starts.
    pub(super) fn path_to(&self, mut name: usize) -> usize {
        while matches!(self.before(name), "::" | "." | "->") {
            name -= 1;
            if !is_name(self.before(name)) {
                break;
            }
            name -= 1;
        }
        name
    }

    /// Whether a name and brackets from `start` on can only be a call, and not a declaration or an initialiser.
    pub(super) fn starts_a_call(&self, start: usize) -> bool {
        let lead = self.before(start);
        let is_whole = is_name(self.at(start));
        is_whole
            && !is_name(lead)
            && !matches!(lead, "" | ":" | "," | "*" | "&" | ">" | "~" | ";" | "{" | "}")
    }

    fn operation(&self, span: &Span) -> Option<(Span, Role<'a>)> {
        let operands = self.operands_from(self.clause_start(span.start));
        let first = operands.iter().position(|operand| operand.start == span.start)?;
        let last = operands.iter().position(|operand| operand.end == span.end)?;
        // That of the operator before an operand.
        let rank_before = |index: usize| {
            operands.get(index).filter(|_| index > 0).and_then(|it| rank(self.before(it.start)))
        };
        match (rank_before(first), rank_before(last + 1)) {
            (Some(left), right) if right.is_none_or(|right| left <= right) => {
                let from = (0..first).rfind(|&index| rank_before(index).is_none_or(|rank| rank > left))?;
                let other = operands[from].start..operands[first - 1].end;
                Some((other.start..span.end, Role::Right(self.before(span.start), other)))
            }
            (_, right) => {
                let right = right?;
                let to =
                    (last + 1..).find(|&index| rank_before(index + 1).is_none_or(|rank| rank >= right))?;
                let other = operands[last + 1].start..operands[to].end;
                Some((span.start..other.end, Role::Left(self.at(span.end), other)))
            }
        }
    }

    /// Where the run of operands and binary operators starts that reaches `index`.
    fn clause_start(&self, mut index: usize) -> usize {
        loop {
            index = match (self.before(index), self.partner(index.wrapping_sub(1))) {
                (")", Some(open)) if matches!(self.before(open), "if" | "while" | "for" | "switch") => {
                    break index;
                }
                (")" | "]", Some(open)) => open,
                (word, _) if is_name(word) || is_literal(word) || rank(word).is_some() => index - 1,
                ("." | "->" | "::" | "!" | "~" | "++" | "--", _) => index - 1,
                _ => break index,
            };
        }
    }

    /// Empty unless the whole run can be read.
    fn operands_from(&self, mut start: usize) -> Vec<Span> {
        let mut operands = Vec::new();
        while let Some(end) = self.operand_end(start) {
            operands.push(start..end);
            if rank(self.at(end)).is_none() {
                return operands;
            }
            start = end + 1;
        }
        Vec::new()
    }

    fn operand_end(&self, start: usize) -> Option<usize> {
        let mut end = match self.at(start) {
            word if PREFIXES.contains(&word) || word == "::" => return self.operand_end(start + 1),
            "(" => match self.partner(start)? + 1 {
                next if is_name(self.at(next)) || is_literal(self.at(next)) => return self.operand_end(next),
                next => next,
            },
            "static_cast" => (start..self.all().end).find(|&index| self.at(index) == "(")?,
            word if is_name(word) || is_literal(word) => start + 1,
            _ => return None,
        };
        loop {
            end = match self.at(end) {
                "(" | "[" => self.partner(end)? + 1,
                "." | "->" | "::" => end + 2,
                "++" | "--" => end + 1,
                _ => return Some(end),
            };
        }
    }

    /// Whether it can be worked out any number of times. It then also has no draw in it, and no part of a template.
    pub(super) fn is_pure(&self, span: Span) -> bool {
        span.into_iter().all(|index| match (self.before(index), self.at(index)) {
            (word, "(") if is_name(word) => is_type(word) || PURE_CALLS.contains(&word),
            (")", "(") => {
                self.partner(index - 1).is_some_and(|open| self.cast_to(open + 1..index - 1).is_some())
            }
            ("]", "(") => false,
            (word, "<") => word == "static_cast",
            (_, ">") => self.static_cast_before(index + 1).is_some(),
            (_, "++" | "--" | "{") => false,
            (_, word) => !word.ends_with('=') || rank(word).is_some(),
        })
    }

    /// The plain variable that is given the value of `span`, by a statement or a declaration that ends there.
    pub(super) fn assigned(&self, span: &Span) -> Option<usize> {
        let name =
            span.start.checked_sub(2).filter(|&name| is_name(self.at(name)) && self.at(name + 1) == "=")?;
        let lead = self.before(name);
        let starts = is_name(lead) || matches!(lead, ";" | "{" | "}" | "," | ")" | "do" | "else");
        (starts && matches!(self.at(span.end), ";" | ",")).then_some(name)
    }

    /// Whether the brace at `block` opens no class, namespace or list.
    pub(super) fn holds_statements(&self, block: usize) -> bool {
        matches!(self.before(block), ")" | "else" | "do" | ";" | "{" | "}" | ":" | "const" | "try")
    }

    /// The later mentions of the variable that is declared at `name`, if that is in a block of statements.
    pub(super) fn uses_of_local(&self, name: usize) -> Option<Vec<usize>> {
        let block = self.block_around(name)?;
        let is_declared = is_name(self.before(name)) && self.at(name + 1) != "(";
        (self.holds_statements(block) && is_declared)
            .then(|| self.mentions(self.at(name), name + 1..self.partner(block).unwrap_or(0)).collect())
    }
}
