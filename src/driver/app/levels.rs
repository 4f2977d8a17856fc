//! Which end of a menu of levels is its top.
//!
//! The top is not always the level that plays best: a faulty "hard" must not hide behind a sound "medium".

use super::{Choice, Setup};

/// Stems of words for levels, the weakest first. They only break ties.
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

/// The rank from which a level is meant to be strong.
pub(super) const HARD: usize = 2;

/// A level that loses this much more often than another is weaker for sure.
pub(super) const CLEAR_GAP: f64 = 0.25;

/// It takes this gap to go against the levels' names, since a faulty top level loses some games too.
const GAP_AGAINST_NAMES: f64 = 0.6;

/// One end of a menu.
#[derive(Clone, Copy)]
pub(super) struct Level {
    pub(super) rank: Option<usize>,
    /// The share of its trial games that the bot lost, unless the time allowed none.
    pub(super) loss_rate: Option<f64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Top {
    First,
    Last,
}

/// `None` if neither play nor words tell the two ends apart.
pub(super) fn top(first: Level, last: Level) -> Option<Top> {
    let by_name = match (first.rank, last.rank) {
        (Some(first), Some(last)) if first == last => None,
        (Some(first), Some(last)) => Some(if first > last { Top::First } else { Top::Last }),
        // A name that we do not know may stand above "hard" or below it.
        (Some(..HARD), None) => Some(Top::Last),
        (None, Some(..HARD)) => Some(Top::First),
        _ => None,
    };
    let gap = first.loss_rate.zip(last.loss_rate).map_or(0.0, |(first, last)| first - last);
    let is_clear = gap.abs() >= if by_name.is_some() { GAP_AGAINST_NAMES } else { CLEAR_GAP };
    is_clear.then_some(if gap > 0.0 { Top::Last } else { Top::First }).or(by_name)
}

/// The rank of the level that `setup` names.
pub(super) fn named(setup: &Setup) -> Option<usize> {
    setup.choices.iter().rev().find_map(|choice| rank(&choice.label))
}

pub(crate) fn names_a_strong_level(choice: &Choice) -> bool {
    rank(&choice.label) >= Some(HARD)
}

/// By the first word for a level in `label`. Later ones tell how it works, as in `Medium (shallow minimax)`.
pub(crate) fn rank(label: &str) -> Option<usize> {
    let label = label.to_lowercase();
    // "Difficulty" heads the menu, and names no level.
    let label = label.replace("difficulty", "");
    let place = |rank: usize| RANKS[rank].iter().filter_map(|stem| label.find(stem)).min();
    (0..RANKS.len()).filter_map(|rank| Some((place(rank)?, rank))).min().map(|(_, rank)| rank)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_level_without_games_has_shown_no_strength() {
        let [easy, hard] = [("Easy", None), ("Hard", Some(1.0))]
            .map(|(label, loss_rate)| Level { rank: rank(label), loss_rate });
        assert_eq!(top(easy, hard), Some(Top::Last));
    }

    #[test]
    fn play_tells_the_top_and_words_break_ties() {
        for (first, last, expected) in [
            (("1", 0.9), ("10", 0.1), Some(Top::Last)),
            (("1", 0.0), ("10", 0.4), Some(Top::First)),
            (("Easy", 1.0), ("Nightmare", 1.0), Some(Top::Last)),
            (("Hard", 0.3), ("Medium", 0.0), Some(Top::First)),
            (("Medium (shallow minimax)", 0.0), ("Hard (full search)", 0.0), Some(Top::Last)),
            (("No easy wins", 0.0), ("Hard to lose", 1.0), Some(Top::First)),
            (("Hard", 0.0), ("Nightmare", 0.1), None),
        ] {
            let [one, other] = [first, last]
                .map(|(label, loss_rate)| Level { rank: rank(label), loss_rate: Some(loss_rate) });
            assert_eq!(top(one, other), expected, "{first:?} {last:?}");
        }
    }
}
