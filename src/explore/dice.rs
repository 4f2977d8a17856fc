//! The dice that we hand a bot. Its agent only says how they fell: which come next is decided here.

use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};

use super::draws::{Draw, Draws};

/// How a bot's dice are to fall, as far as they are in our hands.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Dice {
    /// Its draws take these options in turn, and then the first. One that shows a state takes the option after
    /// that of its last visit to the state, round and round, which leads out of any loop that has a way out.
    Script(Vec<u64>),
    /// They fall fairly.
    Fair { seed: u64 },
    /// They lean to the extremes, behind which rare moves hide.
    Leaning { seed: u64 },
}

impl Dice {
    pub(crate) const FIRST_BRANCH: Self = Self::Script(Vec::new());

    /// The dice of the next sample, unless these are a script.
    pub(crate) fn next_roll(&self) -> Option<Self> {
        self.rolled_on(1)
    }

    pub(super) fn rolled_on(&self, rolls: u32) -> Option<Self> {
        match *self {
            Self::Script(_) => None,
            Self::Fair { seed } => Some(Self::Fair { seed: seed + u64::from(rolls) }),
            Self::Leaning { seed } => Some(Self::Leaning { seed: seed + u64::from(rolls) }),
        }
    }

    /// The dice with which a turn that went as `draws` tell goes the same again.
    pub(crate) fn repeating(&self, draws: &Draws) -> Self {
        match self {
            Self::Script(_) => Self::Script(draws.followed.iter().map(|draw| draw.taken).collect()),
            roll => roll.clone(),
        }
    }

    /// The next roll, or the next branch, depth first, after the one that `draws` took.
    pub(crate) fn after(&self, draws: &Draws) -> Option<Self> {
        self.next_roll().or_else(|| {
            let depth = draws.followed.iter().rposition(|draw| draw.taken + 1 < draw.options)?;
            let earlier = draws.followed[..depth].iter().map(|draw| draw.taken);
            Some(Self::Script(earlier.chain([draws.followed[depth].taken + 1]).collect()))
        })
    }

    /// These dice and those after them, supposing that each turn makes draws with so many `options`.
    pub(crate) fn onward<'a>(&self, options: &'a [u64]) -> impl Iterator<Item = Self> + use<'a> {
        std::iter::successors(Some(self.clone()), move |dice| {
            let script = if let Self::Script(script) = dice { &script[..] } else { &[] };
            let taken = script.iter().copied().chain(std::iter::repeat(0));
            let followed = taken.zip(options).map(|(taken, &options)| Draw::even(taken, options)).collect();
            dice.after(&Draws { followed, ..Draws::default() })
        })
    }
}

impl Serialize for Dice {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_map(None)?;
        match self {
            Self::Script(script) => fields.serialize_entry("script", script)?,
            Self::Fair { seed } | Self::Leaning { seed } => {
                fields.serialize_entry("seed", seed)?;
                fields.serialize_entry("lean", &matches!(self, Self::Leaning { .. }))?;
            }
        }
        fields.end()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn scripts(scripts: &[&[u64]]) -> Vec<Dice> {
        scripts.iter().map(|script| Dice::Script(script.to_vec())).collect()
    }

    #[test]
    fn every_branch_of_an_uneven_tree_comes_once() {
        // A coin, and after tails a die of three.
        let play = |dice: &Dice| {
            let Dice::Script(script) = dice else { panic!("{dice:?} is no script") };
            let option = |depth: usize| script.get(depth).copied().unwrap_or(0);
            let die = (option(0) == 1).then(|| Draw::even(option(1), 3));
            Draws {
                followed: [Draw::even(option(0), 2)].into_iter().chain(die).collect(),
                ..Draws::default()
            }
        };
        let all = std::iter::successors(Some(Dice::FIRST_BRANCH), |dice| dice.after(&play(dice)));
        let played = Vec::from_iter(all.map(|dice| dice.repeating(&play(&dice))));
        assert_eq!(played, scripts(&[&[0], &[1, 0], &[1, 1], &[1, 2]]));
    }

    #[test]
    fn a_run_of_dice_counts_like_an_odometer() {
        let run = Vec::from_iter(Dice::Script(vec![0, 2]).onward(&[2, 3]));
        assert_eq!(run, scripts(&[&[0, 2], &[1], &[1, 1], &[1, 2]]));
        assert_eq!(Dice::Fair { seed: 7 }.onward(&[]).nth(2), Some(Dice::Fair { seed: 9 }));
    }
}
