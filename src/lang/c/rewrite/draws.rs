//! Telling the agent how each draw is used, just before it is made.
//!
//! The game's own expression stays as it is, so the compiler decides what it means. The agent picks a value that stands
//! for all those with the same effect.

use super::generators::Generators;
use super::syntax::Role;
use super::tokens::{Edits, Span, Tokens, is_name};

/// What `__builtin_classify_type` says of a whole number, and of a real one.
const WHOLE: u8 = 1;
const REAL: u8 = 8;

/// A random value, before anything that the agent has to probe is done to it.
struct Draw {
    /// The call of the generator or the distribution.
    call: Span,
    /// The same with whatever leaves its value alone, and with the taking of a remainder.
    span: Span,
    kind: Kind,
}

enum Kind {
    /// Any value of `rand`.
    Raw,
    Remainder {
        dividend: Span,
        divisor: Span,
    },
    /// The low bits, which have so many values.
    Masked(u64),
    /// From the uniform distribution of this name.
    Uniform(Span),
    Other,
}

/// All that matters of a draw.
struct Key {
    span: Span,
    /// In C, with the probe in place of the draw.
    text: String,
    /// In C: whether no step to it can wrap round.
    is_monotone: String,
}

pub(super) fn announce(tokens: &Tokens, generators: &Generators, edits: &mut Edits) {
    for draw in tokens.all().filter_map(|name| Draw::at(tokens, generators, name)) {
        let place = tokens.place(draw.call.start);
        if let Some((range, key)) = draw.range(tokens).zip(draw.key(tokens)) {
            let Key { span, text, is_monotone } = key;
            let probing =
                format!("for (ttt_cut({place}, {range}, {is_monotone}); ttt_probing();) ttt_probed({text});");
            edits.announce(tokens, span, &format!("{{ {probing} 1; }}"));
            continue;
        }
        let forgetting = String::from_iter(draw.overwritten(tokens).into_iter().map(|name| {
            format!("ttt_forget(&{name}, __builtin_classify_type({name}) == {WHOLE} ? sizeof {name} : 0), ")
        }));
        match draw.kind {
            Kind::Remainder { dividend, divisor } => {
                let (own, by) = (tokens.spelt(dividend.clone()), tokens.spelt(divisor.clone()));
                let remainder = format!(") ? {own} % (__typeof__(+({by}))) ttt_divisor : 0)");
                edits.remove(dividend.start..divisor.start);
                edits.wrap(draw.span, &format!("({forgetting}ttt_modulo({place}, "), &remainder);
            }
            Kind::Masked(count) => {
                edits.announce(tokens, draw.span, &format!("{forgetting}ttt_modulo({place}, {count})"))
            }
            _ if tokens.starts_a_call(draw.call.start) || tokens.at(draw.call.start) == "rand" => {
                edits.announce(tokens, draw.call, &format!("{forgetting}ttt_at({place})"));
            }
            _ => {}
        }
    }
}

impl Draw {
    fn at(tokens: &Tokens, generators: &Generators, name: usize) -> Option<Self> {
        let (word, arguments) =
            (tokens.at(name), tokens.inside(name + 1).filter(|_| tokens.at(name + 1) == "(")?);
        let call = tokens.path_to(name)..arguments.end + 1;
        let is_rand = matches!(word, "rand" | "random")
            && matches!(&*tokens.spelt(call.start..name), "" | "::" | "std ::");
        let is_whole = is_name(tokens.at(call.start)) || is_rand;
        if !is_whole || is_name(tokens.before(call.start)) {
            return None;
        }
        let plain = |kind| Self { span: call.clone(), call: call.clone(), kind };
        if arguments.len() == 1
            && generators.distributions.contains(word)
            && generators.has(tokens.at(arguments.start))
        {
            let is_uniform = generators.uniform.contains(word);
            return Some(plain(if is_uniform { Kind::Uniform(call.start..name + 1) } else { Kind::Other }));
        }
        if !arguments.is_empty() || !(is_rand || generators.has(word)) {
            return None;
        }

        let mut dividend = call.clone();
        loop {
            let (span, kind) = match tokens.parent(&dividend) {
                // An engine's value may not fit in the type of a cast.
                Some((span, Role::Kept)) if is_rand => {
                    dividend = span;
                    continue;
                }
                Some((span, Role::Left("%", divisor))) => (span, Kind::Remainder { dividend, divisor }),
                Some((span, Role::Left("&", mask))) => match tokens.spelt(mask).parse::<u16>().map(u64::from)
                {
                    Ok(mask) if (mask + 1).is_power_of_two() && mask < 8 => (span, Kind::Masked(mask + 1)),
                    _ => return Some(plain(Kind::Other)),
                },
                _ => return Some(plain(if is_rand { Kind::Raw } else { Kind::Other })),
            };
            return Some(Self { call, span, kind });
        }
    }

    /// In C, as `ttt_cut` takes it. `None` if it cannot be probed.
    fn range(&self, tokens: &Tokens) -> Option<String> {
        match &self.kind {
            Kind::Raw => Some("0".to_owned()),
            Kind::Remainder { divisor, .. } => {
                tokens.is_pure(divisor.clone()).then(|| tokens.spelt(divisor.clone()))
            }
            Kind::Uniform(name) => Some(format!("{}.ttt_range()", tokens.spelt(name.clone()))),
            Kind::Masked(_) | Kind::Other => None,
        }
    }

    /// The text of `span` with the probe in place of the draw.
    fn probing(&self, tokens: &Tokens, span: &Span) -> String {
        let probe = match &self.kind {
            Kind::Uniform(name) => format!("{}.ttt_value(ttt_probe())", tokens.spelt(name.clone())),
            _ => format!("((__typeof__({})) ttt_probe())", tokens.spelt(self.call.clone())),
        };
        format!(
            "({} {probe} {})",
            tokens.spelt(span.start..self.call.start),
            tokens.spelt(self.call.end..span.end)
        )
    }

    /// It climbs through the steps that keep the order of values, up to a comparison.
    fn key(&self, tokens: &Tokens) -> Option<Key> {
        let (mut span, mut is_monotone) = (self.span.clone(), "1".to_owned());
        while let Some((parent, role)) = tokens.parent(&span) {
            match role {
                Role::Kept | Role::Converted => {}
                Role::Left(_, ref other) | Role::Right(_, ref other) if !tokens.is_pure(other.clone()) => {
                    break;
                }
                Role::Left("+" | "/" | ">>", _) | Role::Right("+", _) => {}
                Role::Left("-" | "*", _) | Role::Right("-" | "*", _) => {
                    is_monotone +=
                        &format!(" && __builtin_classify_type({}) == {REAL}", self.probing(tokens, &parent));
                }
                Role::Left(operator, other) | Role::Right(operator, other) => {
                    let text = match operator {
                        "<" | "<=" | ">" | ">=" => self.probing(tokens, &parent),
                        "==" | "!=" => order(&self.probing(tokens, &span), operator, &tokens.spelt(other))?,
                        _ => break,
                    };
                    return Some(Key { span: parent, text, is_monotone });
                }
            }
            span = parent;
        }

        let (value, variable) = (self.probing(tokens, &span), tokens.assigned(&span));
        let name = variable.filter(|&name| tokens.before(name) != "auto").map(|name| tokens.at(name));
        let value = name.map_or(value.clone(), |name| format!("((__typeof__({name})) {value})"));
        is_monotone.extend(name.map(|name| format!(" && sizeof {name} >= sizeof(int)")));
        match variable.and_then(|variable| comparisons(tokens, variable, span.end, &value)) {
            Some(text) => Some(Key { span, text, is_monotone }),
            // A die has as many options as values.
            None if matches!(self.kind, Kind::Remainder { .. }) || span == self.call => None,
            None => Some(Key { span, text: value, is_monotone }),
        }
    }

    /// The variables that get new values from here on, before anything reads them: in `row = rand() % 3; column =
    /// rand() % 3;` both. Without their old values a loop of draws has far fewer states.
    fn overwritten<'a>(&self, tokens: &Tokens<'a>) -> Vec<&'a str> {
        let (mut names, mut value) =
            (Vec::new(), self.span.start - usize::from(tokens.before(self.span.start) == "("));
        let call = tokens.spelt(self.call.clone());
        while let Some(end) =
            tokens.outermost(value..tokens.all().end).find(|&at| matches!(tokens.at(at), ";" | "," | ")"))
        {
            let is_constant =
                |at| !is_name(tokens.at(at)) || call.split(' ').any(|word| word == tokens.at(at));
            let Some(name) = tokens.assigned(&(value..end)).filter(|_| (value..end).all(is_constant)) else {
                break;
            };
            let lead = tokens.before(name);
            if matches!(lead, "auto" | ",") {
                break;
            }
            names.push(tokens.at(name));
            // The next statement may lie outside the branch or the loop that this one is the body of.
            if !matches!(lead, ";" | "{" | "}") || tokens.at(end) != ";" {
                break;
            }
            value = end + 3;
        }
        names
    }
}

/// A key that rises with `value`, and changes wherever this comparison does.
fn order(value: &str, operator: &str, other: &str) -> Option<String> {
    match operator {
        "<" | ">=" => Some(format!("({value} >= ({other}))")),
        "<=" | ">" => Some(format!("({value} > ({other}))")),
        "==" | "!=" => Some(format!("({value} >= ({other})) + ({value} > ({other}))")),
        _ => None,
    }
}

/// The key of a `value` that a new local variable gets by the statement that ends at `end`, if that is only compared:
/// with constants, or at once.
fn comparisons(tokens: &Tokens, variable: usize, end: usize, value: &str) -> Option<String> {
    let key = |&mention: &usize| {
        let (_, Role::Left(operator, other)) = tokens.parent(&(mention..mention + 1))? else { return None };
        let is_constant = other.clone().all(|at| !is_name(tokens.at(at)));
        let is_at_once = tokens.spelt(end..mention) == "; if (" && tokens.is_pure(other.clone());
        let is_known =
            (is_constant || is_at_once) && tokens.mentions(tokens.at(variable), other.clone()).count() == 0;
        order(value, operator, &tokens.spelt(other)).filter(|_| is_known)
    };
    let keys = tokens.uses_of_local(variable)?.iter().map(key).collect::<Option<Vec<_>>>()?;
    (!keys.is_empty()).then(|| keys.join(" + "))
}
