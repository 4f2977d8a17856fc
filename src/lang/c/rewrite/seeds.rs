//! The readings of a clock or a random device that can only end in a seed.

use super::clocks::{HARMLESS_CALLS, is_reading};
use super::generators::Generators;
use super::tokens::{Edits, Span, Tokens, is_literal, is_name};

/// These keep all the chance of a seed.
const SIGNS: [&str; 12] = ["+", "-", "*", "^", "::", ".", "<", ">", "(", ")", "{", "}"];

/// These make a fine clock one that a loop can read twice alike.
const COARSENINGS: [&str; 3] = ["seconds", "milliseconds", "to_time_t"];

struct Seeds<'a> {
    tokens: &'a Tokens<'a>,
    generators: &'a Generators<'a>,
    /// Each expression that a generator is seeded with.
    spans: Vec<Span>,
}

pub(super) fn announce(tokens: &Tokens, generators: &Generators, edits: &mut Edits) {
    let spans = tokens.all().flat_map(|name| seeds_after(tokens, generators, name)).collect();
    let seeds = Seeds { tokens, generators, spans };
    let direct = seeds.spans.iter().filter(|span| seeds.only_reads(span)).cloned();
    for span in direct.chain(tokens.all().filter_map(|name| seeds.held_at(name))) {
        let kind = if seeds.is_coarse(&span) { "TTT_COARSE_SEED" } else { "TTT_FINE_SEED" };
        edits.wrap(
            span.clone(),
            &format!("(ttt_open({}, {kind}), ttt_closed(", tokens.place(span.start)),
            "))",
        );
    }
}

fn seeds_after(tokens: &Tokens, generators: &Generators, name: usize) -> Vec<Span> {
    let word = tokens.at(name);
    let is_method = word == "seed" && name > 1 && generators.engines.contains(tokens.at(name - 2));
    let is_named = generators.engines.contains(word) || generators.sequences.contains(word);
    let seeds = matches!(word, "srand" | "srandom") || is_method || is_named;
    let Some(inside) = tokens.inside(name + 1).filter(|_| seeds) else { return Vec::new() };
    let commas = Vec::from_iter(tokens.outermost(inside.clone()).filter(|&index| tokens.at(index) == ","));
    let starts = [inside.start].into_iter().chain(commas.iter().map(|comma| comma + 1));
    starts.zip(commas.iter().chain([&inside.end])).map(|(start, &end)| start..end).collect()
}

impl Seeds<'_> {
    fn is_source(&self, index: usize) -> bool {
        let is_called = matches!(self.tokens.at(index + 1), "(" | "{");
        is_reading(self.tokens, index) || is_called && self.generators.devices.contains(self.tokens.at(index))
    }

    fn is_coarse(&self, span: &Span) -> bool {
        let is_fine =
            |index| self.is_source(index) && !matches!(self.tokens.at(index), "time" | "GetTickCount");
        !span.clone().any(is_fine) || span.clone().any(|index| COARSENINGS.contains(&self.tokens.at(index)))
    }

    fn only_reads(&self, span: &Span) -> bool {
        span.clone().any(|index| self.is_source(index)) && self.is_plain(span)
    }

    /// Whether it has no effect, and loses none of its chance.
    fn is_plain(&self, span: &Span) -> bool {
        let tokens = self.tokens;
        span.clone().all(|index| match tokens.at(index) {
            word if is_name(word) => {
                !matches!(tokens.at(index + 1), "(" | "{")
                    || self.is_source(index)
                    || HARMLESS_CALLS.contains(&word)
            }
            "&" => tokens.spelt(index - 2..index) == "time (" && self.other_uses(index + 1).is_some(),
            word => is_literal(word) || SIGNS.contains(&word),
        })
    }

    /// How often the variable at `name` is used elsewhere, if it is a local one and that is in a seed or not at all.
    fn other_uses(&self, name: usize) -> Option<usize> {
        let tokens = self.tokens;
        let declared = tokens.mentions(tokens.at(name), tokens.block_around(name)?..name + 1).next()?;
        let mut uses = tokens.uses_of_local(declared)?;
        uses.retain(|&mention| mention != name);
        let is_seed = |mention: &usize| {
            let has_no_address = |span: &Span| tokens.mentions("&", span.clone()).next().is_none();
            self.spans
                .iter()
                .any(|span| span.contains(mention) && has_no_address(span) && self.is_plain(span))
        };
        uses.iter().all(is_seed).then_some(uses.len())
    }

    /// The reading that the variable at `name` holds for one seed, by `name = reading;` or by `time(&name);`.
    fn held_at(&self, name: usize) -> Option<Span> {
        let tokens = self.tokens;
        let span = if tokens.at(name + 1) == "=" {
            let ends = |&index: &usize| matches!(tokens.at(index), ";" | "," | ")");
            let span = name + 2..tokens.outermost(name + 2..tokens.all().end).find(ends)?;
            tokens.assigned(&span).map(|_| span)?
        } else {
            let is_filled =
                name > 3 && tokens.before(name) == "&" && matches!(tokens.at(name - 4), ";" | "{");
            is_filled.then(|| name - 3..name + 2)?
        };
        (self.only_reads(&span) && self.other_uses(name) == Some(1)).then_some(span)
    }
}
