//! How the dice fell in one turn, and whether that can be part of a proof.

use rustc_hash::{FxHashMap, FxHashSet};
use serde::Deserialize;

use crate::game::Fraction;

/// No run of draws is followed that has more combinations than this, unless a state is shown on the way.
const MAX_BRANCHES: u64 = 50_000;

pub(super) const CONTRADICTION: &str = "the same draws led to different ones";

/// One draw that followed a script. An agent writes it as a list, and may leave off the last two.
#[derive(Clone, Debug, Deserialize)]
pub(crate) struct Draw {
    pub(super) taken: u64,
    pub(super) options: u64,
    /// The chance of the option that was taken, as two terms, where the options are not equally likely.
    #[serde(default)]
    pub(super) uneven: Option<(u64, u64)>,
    /// A digest of all that the rest of the game depends on, locals included. Any draw may go without.
    #[serde(default)]
    pub(super) state: Option<String>,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(from = "Report")]
pub(crate) struct Draws {
    pub(crate) followed: Vec<Draw>,
    /// How often the bot drew.
    pub(crate) count: u64,
    /// The chance that it used and that could not be followed, as in `it reads the clock`.
    pub(crate) unfollowed: Option<String>,
    /// That of the last draw that was followed, as in `game.c, line 7`.
    pub(crate) place: String,
}

/// [`Draws`] as an agent reports them.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Report {
    followed: Vec<Draw>,
    count: u64,
    unfollowed: Option<String>,
    place: String,
    /// Whether it gave up the script, and let the dice fall freely: after 500 draws, or at one of over 2^32 options.
    overran: bool,
}

impl From<Report> for Draws {
    fn from(Report { mut followed, count, unfollowed, place, mut overran }: Report) -> Self {
        // A loop with no way out hangs whatever the dice.
        if let Some(entry) = overran.then(|| start_of_endless_loop(&followed)).flatten() {
            followed.truncate(entry);
            overran = false;
        }
        let runs = followed.chunk_by(|_, next| next.state.is_none());
        let widest = runs.map(|run| run.iter().map(|draw| draw.options).fold(1, u64::saturating_mul)).max();
        let excess = (overran || widest > Some(MAX_BRANCHES))
            .then(|| placed("its random choices have more than 50,000 branches in one position", &place));
        let is_at_odds = followed.iter().any(|draw| draw.taken >= draw.options);
        let unfollowed = unfollowed.or(excess).or(is_at_odds.then(|| CONTRADICTION.to_owned()));
        Self { followed, count, unfollowed, place }
    }
}

/// A `doubt` about the draw at `place`, which may not be known.
pub(super) fn placed(doubt: &str, place: &str) -> String {
    if place.is_empty() { doubt.to_owned() } else { format!("{doubt} ({place})") }
}

/// The first draw from which on each option of each state was seen to lead back among them.
fn start_of_endless_loop(walk: &[Draw]) -> Option<usize> {
    // A draw without a state is known by the latest one, and the options since.
    let (mut nodes, mut node) = (Vec::new(), (None, Vec::new()));
    for draw in walk {
        if draw.state.is_some() {
            node = (draw.state.as_ref(), Vec::new());
        }
        nodes.push(node.clone());
        node.1.push(draw.taken);
    }
    let mut untaken: FxHashMap<_, FxHashSet<u64>> = FxHashMap::default();
    for (node, draw) in nodes.iter().zip(walk).rev().skip(1) {
        untaken
            .entry(node)
            .or_insert_with(|| (0..draw.options.min(walk.len() as u64)).collect())
            .remove(&draw.taken);
    }
    let is_spent = |node| untaken.get(node).is_some_and(FxHashSet::is_empty);
    let entry = nodes.iter().rposition(|node| !is_spent(node)).map_or(0, |last_open| last_open + 1);
    let (before, within) = nodes.split_at(entry);
    (!within.is_empty() && within.iter().all(|node| !before.contains(node))).then_some(entry)
}

impl Draw {
    pub(super) fn even(taken: u64, options: u64) -> Self {
        Self { taken, options, uneven: None, state: None }
    }

    /// That of the option that was taken.
    pub(super) fn chance(&self) -> Fraction {
        let (part, whole) = self.uneven.unwrap_or((1, self.options));
        Fraction::new(part.into(), whole.max(1).into())
    }
}

impl Draws {
    /// Whether the turn goes the same whatever the dice.
    pub(crate) fn is_steady(&self) -> bool {
        self.count == 0 && self.unfollowed.is_none()
    }

    /// Whether the bot showed its state at a draw, as it does in a loop.
    pub(crate) fn may_loop(&self) -> bool {
        self.followed.iter().any(|draw| draw.state.is_some())
    }

    pub(crate) fn options(&self) -> Vec<u64> {
        self.followed.iter().map(|draw| draw.options).collect()
    }

    pub(crate) fn weight(&self) -> Fraction {
        self.followed.iter().map(Draw::chance).fold(Fraction::ONE, |weight, chance| weight * chance)
    }
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use super::*;

    fn overran(followed: Value) -> Draws {
        serde_json::from_value(json!({"followed": followed, "overran": true, "place": "a.c, line 7"}))
            .unwrap()
    }

    #[test]
    fn a_loop_with_no_way_out_is_one_branch() {
        let draws =
            overran(json!([[1, 2, [1, 10]], [0, 2, null, "a"], [1, 2, null, "a"], [0, 2, null, "a"]]));
        assert_eq!((draws.weight(), draws.unfollowed), (Fraction::one_in(10), None));
    }

    #[test]
    fn a_loop_that_counts_or_has_an_untried_option_is_not_endless() {
        let counts = json!([[0, 2, null, "a"], [0, 2, null, "b"], [0, 2, null, "c"]]);
        let untried = json!([[0, 3, null, "a"], [1, 3, null, "a"], [2, 3, null, "a"]]);
        for followed in [counts, untried] {
            assert!(overran(followed).unfollowed.unwrap().ends_with("(a.c, line 7)"));
        }
    }
}
