//! Which of a game's levels is meant to be the strongest.
//!
//! That is not always the one that plays best: a faulty "hard" must not hide behind a sound
//! "medium". So play finds the menu of levels, and the menu's order then names its top.

use super::Setup;

/// Stems of words for levels, the weakest first. They only put in order what play has found to be a game.
const RANKS: [&[&str]; 4] = [
    &[
        "easy", "beginner", "novice", "random", "dumb", "facil", "fácil", "leicht", "einfach", "легк",
        "简单", "簡単", "쉬",
    ],
    &[
        "medium",
        "normal",
        "intermediate",
        "moderate",
        "medi",
        "médio",
        "moyen",
        "mittel",
        "средн",
        "中等",
        "普通",
        "보통",
    ],
    &["hard", "difficult", "difficil", "dificil", "difícil", "schwer", "сложн", "困难", "難し", "어려"],
    &[
        "impossible",
        "imposible",
        "impossível",
        "unbeatable",
        "expert",
        "master",
        "insane",
        "perfect",
        "minimax",
        "invincible",
    ],
];

const HARD: usize = 2;

/// A level that loses this much more often than another is weaker for sure.
pub(super) const CLEAR_GAP: f64 = 0.25;

/// A setup, and the share of its trial games that the bot lost.
pub(super) type Tried<'a> = (&'a Setup, f64);

/// The index of the setup to check. There is at least one.
pub(super) fn top(tried: &[Tried]) -> usize {
    let highest = highest_named(tried.iter().map(|&(setup, _)| setup));
    let is_in_the_running = |&index: &usize| highest.is_none() || named(tried[index].0) == highest;
    // Of equals, the one with the fewest choices, and then the last on its menu.
    let order = |&index: &usize| (tried[index].1, tried[index].0.choices.len(), std::cmp::Reverse(index));
    let running = (0..tried.len()).filter(is_in_the_running);
    let best = running
        .min_by(|a, b| order(a).partial_cmp(&order(b)).unwrap_or(std::cmp::Ordering::Equal))
        .unwrap_or(0);
    if highest.is_some() { best } else { far_end(tried, best).unwrap_or(best) }
}

/// The rank of the level that `setup` names.
pub(super) fn named(setup: &Setup) -> Option<usize> {
    setup.choices.iter().rev().find_map(|choice| rank(&choice.label))
}

/// The highest rank that any of `setups` names, if that is "hard" or more.
pub(super) fn highest_named<'a>(setups: impl IntoIterator<Item = &'a Setup>) -> Option<usize> {
    setups.into_iter().filter_map(named).max().filter(|&rank| rank >= HARD)
}

/// On a menu of three or more that starts or ends with a clearly weak level, the other end.
fn far_end(tried: &[Tried], best: usize) -> Option<usize> {
    (0..tried[best].0.choices.len()).find_map(|question| {
        let menu = menu(tried, best, question);
        let [first, _, .., last] = menu[..] else { return None };
        let is_weak = |index: usize| tried[index].1 >= tried[best].1 + CLEAR_GAP;
        let (weakest, top) = if tried[first].1 > tried[last].1 { (first, last) } else { (last, first) };
        (is_weak(weakest) && tried[weakest].1 >= tried[top].1 + CLEAR_GAP).then_some(top)
    })
}

/// The setups that differ from that of index `own` in one question at most.
pub(super) fn menu(tried: &[Tried], own: usize, question: usize) -> Vec<usize> {
    let own = &tried[own].0.choices;
    let is_sibling = |index: &usize| {
        let other = &tried[*index].0.choices;
        other.len() == own.len()
            && (0..own.len()).all(|place| place == question || own[place].key == other[place].key)
    };
    (0..tried.len()).filter(is_sibling).collect()
}

pub(crate) fn rank(label: &str) -> Option<usize> {
    let label = label.to_lowercase();
    // "Difficulty" heads the menu, and names no level.
    let label = label.replace("difficulty", "");
    RANKS.iter().rposition(|stems| stems.iter().any(|stem| label.contains(stem)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::driver::app::Choice;
    use crate::game::Side;

    fn pick(levels: &[(&str, f64)]) -> usize {
        let setup = |&(label, _): &(&str, f64)| Setup {
            choices: vec![Choice { key: label.into(), label: label.into() }],
            first: Side::User,
        };
        let setups = Vec::from_iter(levels.iter().map(setup));
        top(&Vec::from_iter(setups.iter().zip(levels).map(|(setup, &(_, rate))| (setup, rate))))
    }

    #[test]
    fn the_top_level_is_checked_even_if_a_lower_one_plays_better() {
        assert_eq!(pick(&[("a", 0.9), ("b", 0.0), ("c", 0.1)]), 2);
        assert_eq!(pick(&[("a", 0.1), ("b", 0.0), ("c", 0.9)]), 0);
        assert_eq!(pick(&[("Hard", 0.1), ("Medium", 0.0)]), 0);
    }

    #[test]
    fn without_a_ladder_the_best_player_is_checked() {
        assert_eq!(pick(&[("999+", 0.1), ("250", 0.9)]), 0);
        assert_eq!(pick(&[("a", 0.9), ("b", 0.0), ("c", 0.8)]), 1);
        assert_eq!(pick(&[("Easy", 0.9), ("Impossible", 0.0), ("Hard", 0.1)]), 1);
    }
}
