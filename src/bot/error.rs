//! What stops the questioning. A bot's own faults do not: they are findings.

use std::io;

use crate::game::Position;
use crate::robot::{MAX_POSITIONS, Moves};
use crate::text::grouped;

#[derive(Debug, thiserror::Error)]
pub(crate) enum BotError {
    #[error("`{program}` could not be started: {cause}; {advice}")]
    Start { program: String, cause: io::Error, advice: &'static str },
    #[error("{0}")]
    Load(String),
    #[error("time-outs keep coming, so the check stopped. Those found:\n{list}\n{hint}")]
    TimeOuts { list: String, hint: String },
    #[error(
        "--deterministic says that each reply lists everything it may play, but on {position} it \
         answered {} and then {}; list every cell in one reply, or leave the flag out",
        .answers[0], .answers[1]
    )]
    Changed { position: Position, answers: [Moves; 2] },
    #[error(
        "it replied twice to one request, with `{}` and `{}`; give one reply that lists every cell",
        .0[0], .0[1]
    )]
    TwoReplies([String; 2]),
    #[error(
        "it would have to be asked about more than the limit of {} positions; try one --first, \
         no --history, or a smaller board such as --size 4x3",
        grouped(MAX_POSITIONS as u64)
    )]
    TooManyPositions,
}
