//! The game's own tokens in a preprocessed file, and what is to be put around them.

use std::ops::Range;
use std::sync::LazyLock;

use regex_lite::Regex;

use crate::lang::code::pattern;

/// The indices of some tokens.
pub(super) type Span = Range<usize>;

/// The words after which an expression may start.
const LEADING_WORDS: [&str; 5] = ["return", "else", "do", "case", "throw"];

static TOKEN: LazyLock<Regex> = LazyLock::new(|| {
    pattern(concat!(
        r#"#.*|R"\w*\((?s:.*?)\)\w*"|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|\.?\d(?:[eEpP][-+]|[\w.'])*"#,
        r"|[\w$\x{80}-\x{10FFFF}]+|::|->|\+\+|--|&&|\|\||<=>|(?:<<|>>|[-+*/%&|^<>=!])=?|\S",
    ))
});

struct Token<'a> {
    text: &'a str,
    offset: usize,
    /// An index of [`Tokens::files`].
    file: usize,
    line: usize,
    /// For a bracket, the other one.
    partner: Option<usize>,
}

pub(super) struct Tokens<'a> {
    text: &'a str,
    tokens: Vec<Token<'a>>,
    /// As they are spelt in a string of C.
    files: Vec<&'a str>,
}

impl<'a> Tokens<'a> {
    /// `own` gives the name by which the user knows a file, if it is theirs.
    pub(super) fn of(text: &'a str, own: impl Fn(&'a str) -> Option<&'a str>) -> Self {
        let (mut tokens, mut files, mut offset) = (Vec::new(), Vec::new(), 0);
        for part in text.split("\n# ") {
            let (marker, body) = part.split_once('\n').unwrap_or((part, ""));
            let (start, mut words) = (offset + marker.len() + 1, marker.splitn(2, " \""));
            offset += part.len() + "\n# ".len();
            let Some(mut line) = words.next().and_then(|number| number.parse().ok()) else { continue };
            let Some(file) = words.next().and_then(|rest| own(rest.rsplit_once('"')?.0)) else { continue };
            let mut counted = 0;
            for found in TOKEN.find_iter(body).filter(|found| !found.as_str().starts_with('#')) {
                line += body[std::mem::replace(&mut counted, found.start())..counted].matches('\n').count();
                let (text, offset) = (found.as_str(), start + found.start());
                tokens.push(Token { text, offset, file: files.len(), line, partner: None });
            }
            files.push(file);
        }
        pair_brackets(&mut tokens);
        Self { text, tokens, files }
    }

    pub(super) fn all(&self) -> Span {
        0..self.tokens.len()
    }

    /// Empty past the end.
    pub(super) fn at(&self, index: usize) -> &'a str {
        self.tokens.get(index).map_or("", |token| token.text)
    }

    pub(super) fn before(&self, index: usize) -> &'a str {
        index.checked_sub(1).map_or("", |index| self.at(index))
    }

    pub(super) fn partner(&self, index: usize) -> Option<usize> {
        self.tokens.get(index)?.partner
    }

    /// What lies between the bracket that opens at `index` and its partner.
    pub(super) fn inside(&self, index: usize) -> Option<Span> {
        self.partner(index).filter(|&end| end > index).map(|end| index + 1..end)
    }

    pub(super) fn spelt(&self, span: Span) -> String {
        Vec::from_iter(span.map(|index| self.at(index))).join(" ")
    }

    /// As a string of C.
    pub(super) fn place(&self, index: usize) -> String {
        let Token { file, line, .. } = self.tokens[index];
        format!("\"{}, line {line}\"", self.files[file])
    }

    pub(super) fn mentions(&self, name: &'a str, span: Span) -> impl Iterator<Item = usize> {
        span.filter(move |&index| self.at(index) == name)
    }

    /// The tokens of `span` that lie in no bracket. A pair of brackets counts as its first.
    pub(super) fn outermost(&self, span: Span) -> impl Iterator<Item = usize> {
        let next = |&index: &usize| Some(self.inside(index).map_or(index, |inside| inside.end) + 1);
        std::iter::successors(Some(span.start), next).take_while(move |&index| index < span.end)
    }

    /// The brace that opens the innermost block around `index`.
    pub(super) fn block_around(&self, index: usize) -> Option<usize> {
        (0..index).rfind(|&open| self.at(open) == "{" && self.partner(open) > Some(index))
    }

    /// The text with `edits`, in as many lines.
    pub(super) fn edited(&self, edits: &Edits) -> String {
        let (mut text, mut copied) = (String::with_capacity(self.text.len()), 0);
        for (token, edit) in self.tokens.iter().zip(&edits.0) {
            let own = if edit.is_dropped { "" } else { token.text };
            text.extend([&self.text[copied..token.offset], &edit.before, own, &edit.after]);
            copied = token.offset + token.text.len();
        }
        text + &self.text[copied..]
    }
}

fn pair_brackets(tokens: &mut [Token]) {
    let mut open = Vec::new();
    for index in 0..tokens.len() {
        match tokens[index].text {
            "(" | "[" | "{" => open.push(index),
            ")" | "]" | "}" => {
                let Some(first) = open.pop() else { continue };
                (tokens[first].partner, tokens[index].partner) = (Some(index), Some(first));
            }
            _ => {}
        }
    }
}

/// Whether it is an identifier, or a keyword that may be part of a type.
pub(super) fn is_name(token: &str) -> bool {
    token.starts_with(|letter: char| letter.is_alphabetic() || letter == '_')
        && !token.ends_with('"')
        && !LEADING_WORDS.contains(&token)
}

pub(super) fn is_literal(token: &str) -> bool {
    token.trim_start_matches('.').starts_with(|letter: char| letter.is_ascii_digit())
        || token.ends_with(['"', '\''])
}

#[derive(Clone, Default, PartialEq)]
struct Edit {
    before: String,
    is_dropped: bool,
    after: String,
}

/// One for each token.
pub(super) struct Edits(Vec<Edit>);

impl Edits {
    pub(super) fn of(tokens: &Tokens) -> Self {
        Self(vec![Edit::default(); tokens.all().len()])
    }

    /// What is wrapped later lies further in.
    pub(super) fn wrap(&mut self, span: Span, before: &str, after: &str) {
        self.0[span.start].before += before;
        self.0[span.end - 1].after.insert_str(0, after);
    }

    /// Has `hook`, which is true, worked out just before `span`. After a comma, a compiler might put more between them.
    pub(super) fn announce(&mut self, tokens: &Tokens, span: Span, hook: &str) {
        self.wrap(span.clone(), &format!("(({hook}) ? ("), &format!(") : ({}))", tokens.spelt(span)));
    }

    pub(super) fn remove(&mut self, span: Span) {
        self.0[span].iter_mut().for_each(|edit| edit.is_dropped = true);
    }
}
