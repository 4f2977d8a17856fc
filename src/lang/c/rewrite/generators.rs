//! The generators and distributions of `<random>` that a game has.

use std::collections::BTreeSet;

use super::tokens::{Edits, Tokens, is_name};

/// Each has a stand-in in `agent/include/random`, as these distributions have.
const ENGINES: [&str; 5] = ["default_random_engine", "minstd_rand0", "minstd_rand", "mt19937", "mt19937_64"];
const UNIFORM: [&str; 2] = ["uniform_int_distribution", "uniform_real_distribution"];
const WEIGHTED: [&str; 2] = ["bernoulli_distribution", "discrete_distribution"];

const DEVICE: &str = "random_device";

/// Types, with the names that are declared to be of them, in whatever scope.
pub(super) struct Generators<'a> {
    pub(super) engines: BTreeSet<&'a str>,
    pub(super) devices: BTreeSet<&'a str>,
    pub(super) sequences: BTreeSet<&'a str>,
    pub(super) uniform: BTreeSet<&'a str>,
    pub(super) distributions: BTreeSet<&'a str>,
}

impl<'a> Generators<'a> {
    pub(super) fn of(tokens: &Tokens<'a>) -> Self {
        let names = |is_wanted: fn(&str) -> bool| {
            let types = tokens.all().filter(|&index| is_wanted(tokens.at(index)));
            let declared = |index| declared_after(tokens, index).chain([index]);
            types.flat_map(declared).map(|index| tokens.at(index)).collect()
        };
        Self {
            engines: names(|word| ENGINES.contains(&word)),
            devices: names(|word| word == DEVICE),
            sequences: names(|word| word == "seed_seq"),
            uniform: names(|word| UNIFORM.contains(&word)),
            distributions: names(|word| word.ends_with("_distribution")),
        }
    }

    /// Whether `name` is that of a generator, and not of its type.
    pub(super) fn has(&self, name: &str) -> bool {
        let is_type = ENGINES.contains(&name) || name == DEVICE;
        !is_type && (self.engines.contains(name) || self.devices.contains(name))
    }
}

/// The names that a declaration gives after the type at `kind`.
fn declared_after(tokens: &Tokens, kind: usize) -> impl Iterator<Item = usize> {
    let mut rest = kind + 1..tokens.all().end;
    if tokens.at(kind + 1) == "<" {
        rest.find(|&index| tokens.at(index).starts_with('>'));
    }
    let first = rest.find(|&index| tokens.at(index) != "&").filter(|&index| is_name(tokens.at(index)));
    let declaration = first.into_iter().flat_map(|first| {
        tokens
            .outermost(first..tokens.all().end)
            .take_while(|&index| !matches!(tokens.at(index), ";" | ")" | "{"))
    });
    let is_further = |&index: &usize| {
        tokens.before(index) == ","
            && is_name(tokens.at(index))
            && matches!(tokens.at(index + 1), "(" | "{" | "," | ";")
    };
    first.into_iter().chain(declaration.filter(is_further))
}

pub(super) fn stand_in(tokens: &Tokens, edits: &mut Edits) {
    for index in tokens.all() {
        if ENGINES.iter().chain(&UNIFORM).chain(&WEIGHTED).any(|name| *name == tokens.at(index)) {
            edits.wrap(index..index + 1, "ttt_", "");
        }
    }
}
