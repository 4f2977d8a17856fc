//! What a bot's answers prove, and the hints that fit its faults.

use super::ledger::Ledger;
use super::spec::Kind;
use crate::game::Side;
use crate::robot::{Answer, Cause, Evidence, MoveTable};
use crate::text::printable;

impl Ledger<'_> {
    /// Why the answers may not be all that the bot can play. Chance in any one call casts
    /// doubt on every position, since the bot may have kept what it drew.
    pub(super) fn doubt(&self) -> Option<Doubt<'_>> {
        match (&self.loading.chance, &self.chance) {
            (Some(chance), _) => Some(Doubt::ChanceOnLoading(chance)),
            (_, Some(chance)) => Some(Doubt::Chance(chance)),
            _ if self.varied => Some(Doubt::Varies),
            _ if self.bot.is_function() || self.bot.settings.deterministic => None,
            _ => Some(Doubt::Program),
        }
    }

    pub(super) fn into_table(self) -> MoveTable {
        let evidence = self.doubt().map_or(Evidence::Assumed, |doubt| Evidence::Sampled(doubt.reason()));
        MoveTable {
            with_history: self.bot.with_history(),
            evidence: [evidence.clone(), evidence],
            remarks: Side::BOTH.map(|first| self.remarks(first)),
            answers: self.records.into_iter().map(|(question, record)| (question, record.answer)).collect(),
        }
    }

    fn remarks(&self, first: Side) -> Vec<String> {
        let has = |cause| {
            self.answers(first)
                .any(|(_, answer)| answer.fault.as_ref().is_some_and(|fault| fault.cause == cause))
        };
        let state = matches!(self.doubt(), Some(Doubt::Varies)).then(|| self.state_remark().to_owned());
        let base =
            self.shifts.first().filter(|_| has(Cause::IllegalCell)).map(|&shift| self.base_hint(shift));
        let side = self.side_hint(first).filter(|_| base.is_none());
        let silence = has(Cause::TimeOut).then(|| self.time_out_hint());
        let skipped = self.loading.skipped.first().map(|part| format!("While loading the file, {part}."));
        [state, base, side, silence, skipped].into_iter().flatten().collect()
    }

    /// The answers in the games that `first` starts, each with the number of marks on its board.
    fn answers(&self, first: Side) -> impl Iterator<Item = (usize, &Answer)> {
        let own = self.records.iter().filter(move |(question, _)| question.first() == first);
        own.map(|(question, record)| (question.position.marks(), &record.answer))
    }

    fn state_remark(&self) -> &'static str {
        if self.bot.is_function() {
            "The bot seems to keep state, or to pick from a set: its answers change with no random draw in \
             sight. Any losing game was put together from separate answers, and may not occur in real play."
        } else {
            "If it is not chance that changes its answers, the bot seems to keep state. Any losing game was \
             then put together from separate answers; see --history."
        }
    }

    fn base_hint(&self, shift: i64) -> String {
        let (direction, fix) = if shift > 0 { ("higher", "add 1") } else { ("lower", "subtract 1") };
        let base = if matches!(self.bot.kind, Kind::Line(_)) {
            "cells count from 1"
        } else {
            "cells, rows and columns count from 0"
        };
        format!(
            "Hint: every move would be legal one {direction}, so it seems to count from the wrong base. Here {base}: {fix}."
        )
    }

    /// For a bot that fails on its very first move.
    fn side_hint(&self, first: Side) -> Option<String> {
        let fails_at_once = |first| {
            let mut openings = self.answers(first).filter(|&(marks, _)| marks < 2).peekable();
            openings.peek().is_some() && openings.all(|(_, answer)| answer.cells.is_empty())
        };
        if !fails_at_once(first) {
            return None;
        }
        if fails_at_once(first.other()) {
            return Some(format!("Hint: it gives no legal move at all. {}", self.protocol()));
        }
        let (place, other) = (if first == Side::Robot { "second" } else { "first" }, first.other());
        Some(format!(
            "Hint: it fails at once when the {first} starts. If it only ever moves {place}, pass --first {other}; \
             if it always takes itself to be {0}, pass --mark {0}.",
            other.robot_mark()
        ))
    }

    pub(super) fn time_out_hint(&self) -> String {
        let slow = "If it is only slow, raise --timeout.";
        match self.bot.kind {
            Kind::Line(_) if !self.has_picked => {
                format!(
                    "Hint: flush the output after each reply, and check its form. {} {slow}",
                    self.protocol()
                )
            }
            _ => format!("Hint: look for a loop that never ends. {slow}"),
        }
    }

    fn protocol(&self) -> &'static str {
        match self.bot.kind {
            Kind::Line(_) => "To the line `X...O...X O`, a reply is the line `move X...O...X 2`.",
            Kind::Once(_) => {
                "It gets its mark and then the rows, and its last line is a row and a column from 0."
            }
            Kind::Function(_) => {
                "A bare name is called with `grid`; for another layout write a call, such as `best_move(cells, mark)`."
            }
        }
    }
}

pub(super) enum Doubt<'a> {
    ChanceOnLoading(&'a str),
    Chance(&'a str),
    Varies,
    Program,
}

impl Doubt<'_> {
    fn reason(self) -> String {
        match self {
            Self::ChanceOnLoading(chance) => format!("while loading, {}", printable(chance)),
            Self::Chance(chance) => printable(chance),
            Self::Varies => "it answers the same request in different ways".to_owned(),
            Self::Program => {
                "a program's chance cannot be seen; if each reply lists everything it may play, pass --deterministic".to_owned()
            }
        }
    }
}
