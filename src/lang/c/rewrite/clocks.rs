//! Finding the readings of a clock that can only end in a seed or a pause. Any other costs the proof once it is made.

use super::generators::Generators;
use super::tokens::{Edits, Span, Tokens, is_literal, is_name};

const CLOCKS: [&str; 4] = ["time", "clock", "now", "GetTickCount"];

/// What else may be called on the way. After `>` and `)` come the casts, and a device that has just been made.
const HARMLESS_CALLS: [&str; 9] =
    ["getpid", "time_since_epoch", "count", "to_time_t", "difftime", "unsigned", "int", "long", "uint32_t"];

/// These keep all the chance of a seed.
const SEED_SIGNS: [&str; 12] = ["+", "-", "*", "^", "::", ".", "<", ">", "(", ")", "{", "}"];

/// These make a fine clock one that a loop can read twice alike.
const COARSENINGS: [&str; 3] = ["seconds", "milliseconds", "to_time_t"];

#[derive(Clone, Copy, PartialEq)]
enum Sink {
    Seed,
    /// The condition of a loop that only waits.
    Pause,
}

struct Clocks<'a> {
    tokens: &'a Tokens<'a>,
    generators: &'a Generators<'a>,
}

pub(super) fn announce(tokens: &Tokens, generators: &Generators, edits: &mut Edits) {
    let clocks = Clocks { tokens, generators };
    let sinks = Vec::from_iter(tokens.all().flat_map(|index| clocks.sinks_at(index)));
    let direct = sinks.iter().filter(|(span, sink)| clocks.only_reads(span, *sink, &sinks)).cloned();
    let by_a_variable = tokens.all().filter_map(|index| clocks.held_at(index, &sinks));
    for (span, sink, is_direct) in direct.map(|(span, sink)| (span, sink, true)).chain(by_a_variable) {
        let place = tokens.place(span.start);
        match sink {
            Sink::Pause if is_direct => edits.wrap(span, "0 && (", ")"),
            Sink::Pause => edits.wrap(span, &format!("(ttt_open({place}, TTT_NOTHING), ttt_closed("), "))"),
            Sink::Seed => {
                let kind = if clocks.is_coarse(&span) { "TTT_COARSE_SEED" } else { "TTT_FINE_SEED" };
                edits.wrap(span, &format!("(ttt_open({place}, {kind}), ttt_closed("), "))");
            }
        }
    }

    for name in tokens.all().filter(|&name| CLOCKS.contains(&tokens.at(name)) && tokens.at(name + 1) == "(") {
        let (start, place) = (tokens.path_to(name), tokens.place(name));
        if let Some(close) = tokens.partner(name + 1).filter(|_| tokens.starts_a_call(start)) {
            edits.announce(tokens, start..close + 1, &format!("ttt_at({place})"));
        }
    }
}

impl Clocks<'_> {
    /// The seeds in the brackets after `index`, or the condition of a pause.
    fn sinks_at(&self, index: usize) -> Vec<(Span, Sink)> {
        let (Self { tokens, generators }, word) = (self, self.tokens.at(index));
        let Some(inside) = tokens.inside(index + 1).filter(|inside| !inside.is_empty()) else {
            return Vec::new();
        };
        let is_method = word == "seed" && index > 1 && generators.engines.contains(tokens.at(index - 2));
        let is_named = generators.engines.contains(word) || generators.sequences.contains(word);
        if word == "while" && self.is_pause(index, &inside) {
            vec![(inside, Sink::Pause)]
        } else if matches!(word, "srand" | "srandom") || is_method || is_named {
            let commas = Vec::from_iter(tokens.outermost(inside.clone()).filter(|&at| tokens.at(at) == ","));
            let starts = [inside.start].into_iter().chain(commas.iter().map(|comma| comma + 1));
            starts
                .zip(commas.iter().chain([&inside.end]))
                .map(|(start, &end)| (start..end, Sink::Seed))
                .collect()
        } else {
            Vec::new()
        }
    }

    fn is_pause(&self, word: usize, condition: &Span) -> bool {
        let tokens = self.tokens;
        let is_empty = tokens.at(condition.end + 1) == ";"
            || matches!(&*tokens.spelt(condition.end + 1..condition.end + 3), "{ }");
        let ends_a_do = match tokens.before(word) {
            "}" => tokens.partner(word - 1).is_some_and(|open| tokens.before(open) == "do"),
            ";" => (0..word - 1)
                .rev()
                .map(|at| tokens.at(at))
                .take_while(|it| !matches!(*it, ";" | "{" | "}"))
                .any(|it| it == "do"),
            _ => false,
        };
        is_empty && !ends_a_do
    }

    fn is_clock(&self, index: usize) -> bool {
        let word = self.tokens.at(index);
        (CLOCKS.contains(&word) || self.generators.devices.contains(word))
            && matches!(self.tokens.at(index + 1), "(" | "{")
    }

    /// Whether `span` reads a clock and does nothing else, and is fit for its `sink`.
    fn only_reads(&self, span: &Span, sink: Sink, sinks: &[(Span, Sink)]) -> bool {
        let tokens = self.tokens;
        let is_fit = |index: usize| match tokens.at(index) {
            word if is_name(word) => {
                !matches!(tokens.at(index + 1), "(" | "{")
                    || self.is_clock(index)
                    || HARMLESS_CALLS.contains(&word)
            }
            "&" => tokens.spelt(index - 2..index) == "time (" && self.goes_only_to(index + 1, sink, sinks),
            "/" | "<=" | ">=" | "!=" => sink == Sink::Pause,
            word => is_literal(word) || SEED_SIGNS.contains(&word),
        };
        span.clone().any(|index| self.is_clock(index)) && span.clone().all(is_fit)
    }

    /// Whether the local variable that gets a reading at `name` has no use but in one sink of its own block.
    fn goes_only_to(&self, name: usize, sink: Sink, sinks: &[(Span, Sink)]) -> bool {
        let tokens = self.tokens;
        let block = tokens.block_around(name);
        let declared = tokens.mentions(tokens.at(name), block.unwrap_or(name)..name + 1).next();
        let Some(mut uses) = declared.and_then(|declared| tokens.uses_of_local(declared)) else {
            return false;
        };
        uses.retain(|&mention| mention != name);
        let is_sunk = |&mention: &usize| {
            let is_plain = |span: &Span| match sink {
                Sink::Seed => span
                    .clone()
                    .all(|at| at == mention || !matches!(tokens.at(at), "%" | "/" | "&" | "?" | ">>")),
                Sink::Pause => self.only_reads(span, sink, &[]),
            };
            sinks.iter().any(|(span, kind)| *kind == sink && span.contains(&mention) && is_plain(span))
        };
        uses.iter().all(is_sunk) && (uses.len() < 2 || sink == Sink::Pause)
    }

    /// The reading that the variable at `name` holds for a sink.
    fn held_at(&self, name: usize, sinks: &[(Span, Sink)]) -> Option<(Span, Sink, bool)> {
        let tokens = self.tokens;
        let start = match (tokens.before(name), tokens.at(name + 1)) {
            (_, "=") => name + 2,
            ("&", ")")
                if name > 3
                    && tokens.at(name - 3) == "time"
                    && matches!(tokens.before(name - 3), ";" | "{") =>
            {
                name - 3
            }
            _ => return None,
        };
        let span = start
            ..tokens
                .outermost(start..tokens.all().end)
                .find(|&at| matches!(tokens.at(at), ";" | "," | ")"))?;
        let is_statement = start < name || tokens.assigned(&span).is_some();
        let is_used = |sink: Sink| {
            let later = Vec::from_iter(tokens.mentions(tokens.at(name), span.end..tokens.all().end).take(1));
            sinks
                .iter()
                .any(|(span, kind)| *kind == sink && later.iter().any(|mention| span.contains(mention)))
        };
        let fits = |&sink: &Sink| {
            is_statement
                && self.only_reads(&span, sink, sinks)
                && self.goes_only_to(name, sink, sinks)
                && is_used(sink)
        };
        let sink = [Sink::Seed, Sink::Pause].into_iter().find(fits)?;
        Some((span, sink, false))
    }

    fn is_coarse(&self, span: &Span) -> bool {
        let is_fine =
            |index| self.is_clock(index) && !matches!(self.tokens.at(index), "time" | "GetTickCount");
        !span.clone().any(is_fine) || span.clone().any(|index| COARSENINGS.contains(&self.tokens.at(index)))
    }
}
