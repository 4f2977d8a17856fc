//! Seeded random rule files.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::plain_rules::Step;

const LINE_RULES: [&str; 5] = ["win", "block", "fork", "block-fork", "prevent-fork"];
const OTHER_RULES: [&str; 8] =
    ["center", "corner", "opposite-corner", "edge", "open-row", "perfect", "optimal", "any"];

const SHAPES: [(usize, usize, usize); 11] = [
    (3, 3, 3),
    (3, 3, 3),
    (3, 3, 3),
    (3, 3, 2),
    (4, 2, 3),
    (2, 4, 2),
    (5, 2, 3),
    (1, 7, 3),
    (3, 2, 3),
    (2, 1, 2),
    (1, 1, 1),
];

pub fn config(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(2021),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

pub fn rules() -> impl Iterator<Item = &'static str> {
    LINE_RULES.into_iter().chain(OTHER_RULES)
}

/// A width, a height and k.
pub fn shape() -> impl Strategy<Value = (usize, usize, usize)> {
    prop::sample::select(&SHAPES[..])
}

pub fn steps() -> impl Strategy<Value = Vec<Step>> {
    let rules = prop::collection::vec(prop::sample::select(Vec::from_iter(rules())), 1..3);
    let step = (rules, prop::option::weighted(0.25, 1..4_u32), any::<[bool; 2]>()).prop_map(
        |(rules, tries, [diagonals, random])| Step {
            diagonals: diagonals || !rules.iter().any(|rule| LINE_RULES.contains(rule)),
            rules: rules.into_iter().map(str::to_owned).collect(),
            tries,
            random,
        },
    );
    prop::collection::vec(step, 1..7)
}

pub fn rule_file(steps: &[Step]) -> String {
    let text = |Step { rules, tries, diagonals, random }: &Step| {
        let tries = tries.map_or(String::new(), |tries| format!("tries = {tries}\n"));
        let pick = if *random { "random" } else { "first" };
        format!("[[step]]\nrule = {rules:?}\ndiagonals = {diagonals}\npick = {pick:?}\n{tries}")
    };
    steps.iter().map(text).collect()
}
