//! A function that tries again by calling itself is a loop. It is made one, so that its stack stays the same.

use super::tokens::{Edits, Span, Tokens, is_name};

struct Function<'a> {
    tokens: &'a Tokens<'a>,
    name: &'a str,
    /// As a call would pass them on.
    arguments: String,
    body: Span,
}

pub(super) fn make_loops(tokens: &Tokens, edits: &mut Edits) {
    for function in tokens.all().filter_map(|name| Function::at(tokens, name)) {
        let calls = tokens.mentions(function.name, function.body.clone());
        let retries = Vec::from_iter(calls.filter_map(|call| function.retry_at(call)));
        if !retries.is_empty() {
            edits.wrap(function.body.start - 1..function.body.start, "", " ttt_again:;");
        }
        for statement in retries {
            edits.remove(statement.clone());
            edits.wrap(statement, "{ ttt_recur(); goto ttt_again; }", "");
        }
    }
}

impl<'a> Function<'a> {
    fn at(tokens: &'a Tokens<'a>, name: usize) -> Option<Self> {
        let parameters =
            tokens.inside(name + 1).filter(|_| is_name(tokens.at(name)) && tokens.at(name + 1) == "(")?;
        let body = tokens.inside(parameters.end + 1).filter(|_| tokens.at(parameters.end + 1) == "{")?;
        let is_named = |&index: &usize| {
            let word = tokens.at(index);
            is_name(word) && word != "void" && matches!(tokens.at(index + 1), "," | ")" | "[" | "=")
        };
        let names =
            Vec::from_iter(tokens.outermost(parameters).filter(is_named).map(|index| tokens.at(index)));
        let is_hidden = |name| tokens.mentions(name, body.clone()).any(|index| is_name(tokens.before(index)));
        let is_function = !matches!(tokens.at(name), "if" | "while" | "for" | "switch" | "catch");
        let is_plain = is_function && !names.iter().copied().any(is_hidden);
        is_plain.then(|| Self { tokens, name: tokens.at(name), arguments: names.join(" , "), body })
    }

    /// The statement that calls it at `name`, with its own arguments and as the last that it does.
    fn retry_at(&self, name: usize) -> Option<Span> {
        let tokens = self.tokens;
        let arguments =
            tokens.inside(name + 1).filter(|inside| tokens.spelt(inside.clone()) == self.arguments)?;
        let end = Some(arguments.end + 2).filter(|&end| tokens.before(end) == ";")?;
        if tokens.before(name) == "return" {
            return Some(name - 1..end);
        }
        let is_statement = matches!(tokens.before(name), "{" | "}" | ";") || self.is_branch(name);
        (is_statement && !self.has_bare_loop() && self.ends_at(end)?).then_some(name..end)
    }

    /// Whether the statement at `start` is one of those that an `if` chooses between.
    fn is_branch(&self, start: usize) -> bool {
        let head = self.tokens.partner(start - 1).map(|open| self.tokens.before(open));
        self.tokens.before(start) == "else" || head == Some("if")
    }

    /// Whether it has a loop without braces, whose end we would pass unawares.
    fn has_bare_loop(&self) -> bool {
        let tokens = self.tokens;
        self.body.clone().any(|index| match tokens.at(index) {
            "do" => tokens.at(index + 1) != "{",
            "for" | "while" => {
                !tokens.partner(index + 1).is_some_and(|close| matches!(tokens.at(close + 1), "{" | ";"))
            }
            _ => false,
        })
    }

    /// Whether it does nothing more after a statement that ends before `index`.
    fn ends_at(&self, index: usize) -> Option<bool> {
        match self.tokens.at(index) {
            "}" if index == self.body.end => Some(true),
            "}" if self.is_branch(self.tokens.partner(index)?) => self.ends_at(index + 1),
            "else" => self.ends_at(self.statement_end(index + 1)?),
            word => Some(word == "return" && self.tokens.at(index + 1) == ";"),
        }
    }

    fn statement_end(&self, start: usize) -> Option<usize> {
        let tokens = self.tokens;
        match tokens.at(start) {
            "{" => Some(tokens.partner(start)? + 1),
            "if" => {
                let end = self.statement_end(tokens.partner(start + 1)? + 1)?;
                if tokens.at(end) == "else" { self.statement_end(end + 1) } else { Some(end) }
            }
            "for" | "while" | "do" | "switch" | "try" => None,
            _ => tokens
                .outermost(start..self.body.end)
                .find(|&index| tokens.at(index) == ";")
                .map(|end| end + 1),
        }
    }
}
