//! The words and signs of Python and JavaScript, and the brackets that group them.

use std::ops::Range;
use std::sync::LazyLock;

use regex_lite::Regex;

use crate::lang::Grammar;
use crate::lang::pattern;

#[derive(Clone)]
pub(super) struct Token {
    pub(super) text: String,
    pub(super) line: usize,
    pub(super) column: usize,
}

impl Token {
    pub(super) fn is(&self, text: &str) -> bool {
        self.text == text
    }

    pub(super) fn is_any(&self, texts: &[&str]) -> bool {
        texts.contains(&&*self.text)
    }

    pub(super) fn is_name(&self) -> bool {
        self.text.starts_with(|letter: char| letter.is_alphabetic() || "_$".contains(letter))
    }

    /// How it changes the depth of brackets.
    pub(super) fn nesting(&self) -> i32 {
        i32::from(self.is_any(&["(", "[", "{"])) - i32::from(self.is_any(&[")", "]", "}"]))
    }
}

/// Without comments. Lines count on from `first_line`.
pub(super) fn tokens(text: &str, grammar: Grammar, first_line: usize) -> Vec<Token> {
    const COMMON: &str = r#""(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|\d[\w.]*|[\w$\x{80}-\x{10FFFF}]+|[=!]==?|=>|\+\+|--|[-+*<>]=|\S"#;
    static PYTHON: LazyLock<Regex> =
        LazyLock::new(|| pattern(&format!(r#"(#.*|(?s:""".*?"""|'''.*?'''))|{COMMON}"#)));
    static JAVASCRIPT: LazyLock<Regex> =
        LazyLock::new(|| pattern(&format!(r"(//.*|(?s:/\*.*?\*/))|`[^`]*`|{COMMON}")));
    let token = if grammar == Grammar::Python { &PYTHON } else { &JAVASCRIPT };
    let breaks = Vec::from_iter(text.match_indices('\n').map(|(at, _)| at));
    let code =
        token.captures_iter(text).filter(|found| found.get(1).is_none()).filter_map(|found| found.get(0));
    code.map(|found| {
        let line = breaks.partition_point(|&at| at < found.start());
        let line_start = line.checked_sub(1).map_or(0, |above| breaks[above] + 1);
        Token { text: found.as_str().to_owned(), line: first_line + line, column: found.start() - line_start }
    })
    .collect()
}

/// The place of the bracket that closes the one at `open`, or the end.
pub(super) fn closing(tokens: &[Token], open: usize) -> usize {
    let mut depth = 0;
    let closes = |at: &usize| {
        depth += tokens[*at].nesting();
        depth <= 0
    };
    (open..tokens.len()).find(closes).unwrap_or(tokens.len())
}

/// What stands between the commas in the brackets that open at `open`.
pub(super) fn items(tokens: &[Token], open: usize) -> Vec<Range<usize>> {
    let (mut items, mut start, mut depth) = (Vec::new(), open + 1, 0);
    let end = closing(tokens, open);
    for (at, token) in tokens.iter().enumerate().take(end).skip(start) {
        depth += token.nesting();
        if depth == 0 && token.is(",") {
            items.push(start..at);
            start = at + 1;
        }
    }
    items.extend((start < end).then_some(start..end));
    items
}

/// The expression from `start` to the end of its line, statement or brackets.
pub(super) fn expression(tokens: &[Token], start: usize) -> Range<usize> {
    let mut depth = 0;
    let ends = |&at: &usize| {
        let is_broken = at > start && tokens[at].line > tokens[at - 1].line;
        let is_over = depth == 0 && (is_broken || tokens[at].is_any(&[";", ","]));
        depth += tokens[at].nesting();
        is_over || depth < 0
    };
    start..(start..tokens.len()).find(ends).unwrap_or(tokens.len())
}

/// The tokens on the line of the one at `at`.
pub(super) fn line_of(tokens: &[Token], at: usize) -> Range<usize> {
    let line = tokens[at].line;
    tokens.partition_point(|token| token.line < line)..tokens.partition_point(|token| token.line <= line)
}

pub(super) struct Parameter {
    pub(super) name: String,
    pub(super) has_default: bool,
}

/// Those of the function whose text is `tokens`, without `self` and any that gather the rest.
pub(super) fn parameters(tokens: &[Token]) -> Vec<Parameter> {
    let start = tokens.iter().position(|token| token.is("def")).unwrap_or(0);
    let Some(open) = (start..tokens.len()).find(|&at| tokens[at].is_any(&["(", "=>"])) else {
        return Vec::new();
    };
    let listed = if tokens[open].is("(") {
        items(tokens, open)
    } else {
        Vec::from_iter(Some(open.saturating_sub(1)..open))
    };
    let written = listed.into_iter().map(|item| &tokens[item]).filter(|item| !item.is_empty());
    let named = written.filter(|item| !item[0].is_any(&["self", "cls", "*", "/", "."]));
    named
        .map(|item| Parameter {
            name: item[0].text.clone(),
            has_default: item.iter().any(|token| token.is("=")),
        })
        .collect()
}
