//! The flaws that can be named.

use crate::game::{Line, Mark};
use crate::robot::{Misruling, Oversight};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Flaw {
    /// Its game was seen to misjudge who has won. The others are told from its moves.
    Misruled(Misruling),
    /// It plays as if these lines did not count.
    BlindLine {
        lines: Vec<Line>,
        misses_wins: bool,
        misses_blocks: bool,
    },
    /// It plays to lose, with each of these marks.
    WrongSide(Vec<Mark>),
    /// It sees this many moves ahead, counting its own and the user's.
    ShortSight(u8),
    NeverBlocks,
    NeverWins,
    BlocksBeforeWinning,
    SwappedAxes,
    IgnoresBoard {
        is_random: bool,
    },
    /// It takes a full board for a draw, even with a line on it.
    DrawBeforeWin,
    /// A draw is worth no more to it than a loss.
    DrawAsLoss,
    /// It knows what to play, but now and then picks at random.
    RandomSlips,
}

impl Flaw {
    pub(crate) fn name(&self) -> &'static str {
        match self {
            Self::Misruled(Misruling { oversight: Oversight::FalseLine, .. }) => "false-line",
            Self::Misruled(_) | Self::BlindLine { .. } => "blind-line",
            Self::WrongSide(_) => "wrong-side",
            Self::ShortSight(_) => "short-sight",
            Self::NeverBlocks => "never-blocks",
            Self::NeverWins => "never-wins",
            Self::BlocksBeforeWinning => "blocks-before-winning",
            Self::SwappedAxes => "swapped-axes",
            Self::IgnoresBoard { .. } => "ignores-board",
            Self::DrawBeforeWin => "draw-before-win",
            Self::DrawAsLoss => "draw-as-loss",
            Self::RandomSlips => "random-slips",
        }
    }

    /// The lines that it is about.
    pub(crate) fn lines(&self) -> &[Line] {
        match self {
            Self::Misruled(Misruling { lines, .. }) | Self::BlindLine { lines, .. } => lines,
            _ => &[],
        }
    }
}

/// A flaw that fits, and how much it accounts for.
#[derive(Clone, Debug)]
pub(crate) struct Lead {
    pub(crate) flaw: Flaw,
    /// Another that would play just the same.
    pub(crate) twin: Option<Flaw>,
    pub(crate) explained: usize,
    pub(crate) mistakes: usize,
}
