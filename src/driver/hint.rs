//! What may cure a bot's faults, and how that is said.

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

impl Hint {
    /// What its author should look at.
    pub(super) fn fix(self) -> Option<String> {
        let fix = match self {
            Self::EndlessLoop => "look for a loop that never ends.".to_owned(),
            Self::WrongBase { shift, counting } => {
                let (direction, fix) = if shift > 0 { ("higher", "add 1") } else { ("lower", "subtract 1") };
                format!("every move would be legal one {direction}, so it seems to count from the wrong base. Here {counting}: {fix}.")
            }
            Self::OneSided { failing, .. } => format!("it fails at once when the {} starts.", failing.noun()),
            Self::UnflushedReply => format!("flush the output after each reply, and check its form. {LINE_FORM}"),
            Self::LineProtocol => format!("a cmd: program must speak the protocol. {LINE_FORM}"),
            Self::OnceProtocol => {
                "a once: program gets its mark and then the rows, and its last line is a row and a column from 0.".to_owned()
            }
            Self::OtherKeys => "play that game yourself.".to_owned(),
            Self::MoveInsideValue | Self::OtherBoard => return None,
        };
        Some(format!("Hint: {fix}"))
    }

    /// How it might be checked otherwise.
    pub(super) fn advice(self) -> Option<String> {
        Some(match self {
            Self::EndlessLoop | Self::UnflushedReply => "If it is only slow, raise --timeout.".to_owned(),
            Self::OneSided { failing, fixed_mark } => {
                let place = if failing == Side::Robot { "second" } else { "first" };
                let relabel = fixed_mark
                    .map(|mark| format!("; if it always takes itself to be {mark}, pass --mark {mark}"));
                format!(
                    "If it only ever moves {place}, pass --first {}{}.",
                    failing.other(),
                    relabel.unwrap_or_default()
                )
            }
            Self::MoveInsideValue => format!(
                "If the move is a part of that value, pick it out, as in `best(cells)[1]`. If not, check the kind of board: {BOARDS}."
            ),
            Self::OtherBoard => format!("It may want another kind of board: {BOARDS}."),
            Self::OtherKeys => "If it needs other opening answers, give them with --keys.".to_owned(),
            Self::WrongBase { .. } | Self::LineProtocol | Self::OnceProtocol => return None,
        })
    }
}
