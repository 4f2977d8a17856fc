//! What may cure a bot's faults, and how that is said.

use std::fmt;

use crate::game::{Mark, Side};

const LINE_FORM: &str = "To the line `X...O...X O`, a reply is the line `move X...O...X 2`.";
const BOARDS: &str = "`board` is the text \"X........\", `cells` a flat list with \" \" for an empty cell, and `grid` rows with None or null";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Hint {
    EndlessLoop,
    /// Every cell that it named would be legal with `shift` added. `counting` is how cells are counted here.
    WrongBase {
        shift: i64,
        counting: &'static str,
    },
    /// It fails at once when `failing` starts. With `fixed_mark` it would not.
    OneSided {
        failing: Side,
        fixed_mark: Option<Mark>,
    },
    MoveInsideValue,
    OtherBoard,
    UnflushedReply,
    LineProtocol,
    OnceProtocol,
    OtherKeys,
}

impl fmt::Display for Hint {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("Hint: ")?;
        match *self {
            Self::EndlessLoop => {
                f.write_str("look for a loop that never ends. If it is only slow, raise --timeout.")
            }
            Self::WrongBase { shift, counting } => {
                let (direction, fix) = if shift > 0 { ("higher", "add 1") } else { ("lower", "subtract 1") };
                write!(
                    f,
                    "every move would be legal one {direction}, so it seems to count from the wrong base. Here {counting}: {fix}."
                )
            }
            Self::OneSided { failing, fixed_mark } => {
                let place = if failing == Side::Robot { "second" } else { "first" };
                let (failing, other) = (failing.noun(), failing.other());
                write!(
                    f,
                    "it fails at once when the {failing} starts. If it only ever moves {place}, pass --first {other}"
                )?;
                match fixed_mark {
                    Some(mark) => write!(f, "; if it always takes itself to be {mark}, pass --mark {mark}."),
                    None => f.write_str("."),
                }
            }
            Self::MoveInsideValue => write!(
                f,
                "if the move is a part of that value, pick it out, as in `best(cells)[1]`. If not, check the kind of board: {BOARDS}."
            ),
            Self::OtherBoard => write!(f, "it may want another kind of board: {BOARDS}."),
            Self::UnflushedReply => write!(
                f,
                "flush the output after each reply, and check its form. {LINE_FORM} If it is only slow, raise --timeout."
            ),
            Self::LineProtocol => write!(f, "a cmd: program must speak the protocol. {LINE_FORM}"),
            Self::OnceProtocol => f.write_str(
                "a once: program gets its mark and then the rows, and its last line is a row and a column from 0.",
            ),
            Self::OtherKeys => {
                f.write_str("play that game yourself; if it needs other opening answers, give them with --keys.")
            }
        }
    }
}
