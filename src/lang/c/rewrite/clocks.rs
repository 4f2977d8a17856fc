//! The readings of a clock that decide nothing: they are only printed, or only waited on.

use std::collections::BTreeSet;

use super::tokens::{Edits, Span, Tokens, is_literal, is_name};

/// What else may be called on the way of a reading.
pub(super) const HARMLESS_CALLS: [&str; 15] = [
    "getpid",
    "time_since_epoch",
    "count",
    "to_time_t",
    "difftime",
    "ctime",
    "setprecision",
    "setw",
    "unsigned",
    "int",
    "long",
    "float",
    "double",
    "uint32_t",
    "uint64_t",
];

const HARMLESS_TEMPLATES: [&str; 3] = ["static_cast", "duration_cast", "duration"];

const HARMLESS_SIGNS: [&str; 15] =
    ["+", "-", "*", "/", "%", "::", ".", ",", "(", ")", "<<", "<=", ">=", "==", "!="];

/// Any other reading gets its place, and costs the proof once it is made, unless that is within a seed.
pub(super) fn announce(tokens: &Tokens, edits: &mut Edits) {
    for condition in tokens.all().filter_map(|word| pause_at(tokens, word)) {
        edits.wrap(condition, "ttt_pause() && (", ")");
    }
    for name in tokens.all().filter(|&name| is_reading(tokens, name)) {
        let (start, place) = (tokens.path_to(name), tokens.place(name));
        let Some(call) = tokens.partner(name + 1).map(|close| start..close + 1) else { continue };
        if !tokens.starts_a_call(start) && tokens.before(start) != "," {
            continue;
        }
        if is_idle(tokens, name, &mut BTreeSet::new()) {
            edits.wrap(call, &format!("(ttt_open({place}, TTT_NOTHING), ttt_closed("), "))");
        } else if tokens.starts_a_call(start) {
            edits.announce(tokens, call, &format!("ttt_at({place})"));
        }
    }
}

pub(super) fn is_reading(tokens: &Tokens, name: usize) -> bool {
    let is_clock = matches!(
        (tokens.before(name), tokens.at(name)),
        ("::", "now") | (_, "time" | "clock" | "GetTickCount")
    );
    is_clock && tokens.at(name + 1) == "("
}

/// The condition of a loop at `word` that does nothing but watch the clock.
fn pause_at(tokens: &Tokens, word: usize) -> Option<Span> {
    let condition = tokens.inside(word + 1).filter(|_| tokens.at(word) == "while")?;
    let is_empty =
        tokens.at(condition.end + 1) == ";" || tokens.spelt(condition.end + 1..condition.end + 3) == "{ }";
    let ends_a_do = match tokens.before(word) {
        "}" => tokens.before(tokens.partner(word - 1)?) == "do",
        ";" => tokens.mentions("do", statement_around(tokens, word - 1)).next().is_some(),
        _ => false,
    };
    let watches = condition.clone().any(|index| is_reading(tokens, index));
    (is_empty && !ends_a_do && watches && is_harmless(tokens, condition.clone())).then_some(condition)
}

fn statement_around(tokens: &Tokens, index: usize) -> Span {
    let is_edge = |&index: &usize| matches!(tokens.at(index), ";" | "{" | "}" | "");
    (0..index).rfind(is_edge).map_or(0, |edge| edge + 1)..(index..).find(is_edge).unwrap_or(index)
}

/// Whether it only works out a value.
fn is_harmless(tokens: &Tokens, mut span: Span) -> bool {
    span.all(|index| match (tokens.at(index), tokens.at(index + 1)) {
        (word, "(") if is_name(word) => is_reading(tokens, index) || HARMLESS_CALLS.contains(&word),
        (">", "(") => (0..index)
            .rfind(|&open| tokens.at(open) == "<")
            .is_some_and(|open| HARMLESS_TEMPLATES.contains(&tokens.before(open))),
        ("&", _) => tokens.spelt(index - 2..index) == "ctime (",
        (word, _) => {
            is_name(word) || is_literal(word) || HARMLESS_SIGNS.contains(&word) || matches!(word, "<" | ">")
        }
    })
}

/// Whether the value at `index` goes only to the screen, to a pause, or to local variables of which the same holds.
/// That is taken for granted of those that are `seen`.
fn is_idle<'a>(tokens: &Tokens<'a>, index: usize, seen: &mut BTreeSet<&'a str>) -> bool {
    let Span { start, end } = statement_around(tokens, index);
    let first = if tokens.spelt(start..start + 2) == "std ::" { start + 2 } else { start };
    match (tokens.at(first), tokens.at(first + 1)) {
        ("while", _) => return pause_at(tokens, first).is_some(),
        _ if tokens.at(end) != ";" => return false,
        ("printf", "(") | ("cout" | "cerr", "<<") => return is_harmless(tokens, first + 1..end),
        _ => {}
    }
    let Some(sign) = tokens.mentions("=", start..index).next() else { return false };
    let is_plain = (start..sign)
        .all(|index| is_name(tokens.at(index)) || matches!(tokens.at(index), "::" | "<" | ">" | ","));
    let name = tokens.before(sign);
    if !is_plain || !is_harmless(tokens, sign + 1..end) {
        return false;
    }
    let is_idle_at = |mention| {
        tokens.at(mention + 1) == "=" && is_set_at(tokens, mention) || is_declared_at(tokens, mention)
    };
    !seen.insert(name)
        || mentions_of_local(tokens, sign - 1).is_some_and(|mentions| {
            mentions.into_iter().all(|mention| is_idle_at(mention) || is_idle(tokens, mention, seen))
        })
}

/// Whether a statement of its own gives the variable at `name` a value.
fn is_set_at(tokens: &Tokens, name: usize) -> bool {
    statement_around(tokens, name).start == name
}

/// Whether only a type and other names come before it in its statement.
fn is_declared_at(tokens: &Tokens, name: usize) -> bool {
    let mut lead = statement_around(tokens, name).start..name;
    let count = |sign| tokens.mentions(sign, lead.clone()).count();
    let is_alone = matches!(tokens.at(name + 1), "=" | "," | ";")
        && tokens.before(name) != "::"
        && count("<") == count(">");
    let is_part = |index| {
        is_name(tokens.at(index)) && tokens.at(index) != "extern"
            || matches!(tokens.at(index), "::" | "<" | ">" | ",")
    };
    is_alone && !lead.is_empty() && lead.all(is_part)
}

/// All those of the variable at `name`, in the innermost block of a function that declares it.
fn mentions_of_local(tokens: &Tokens, name: usize) -> Option<Vec<usize>> {
    let blocks = std::iter::successors(tokens.block_around(name), |&block| tokens.block_around(block));
    let mentions = |block| {
        let all = tokens.mentions(tokens.at(name), tokens.inside(block).unwrap_or_default());
        Vec::from_iter(all.filter(|&mention| !matches!(tokens.before(mention), "." | "->")))
    };
    let mut candidates = blocks.take_while(|&block| tokens.holds_statements(block)).map(mentions);
    candidates.find(|mentions| mentions.first().is_some_and(|&first| is_declared_at(tokens, first)))
}
