//! Tables as CSV files that are safe to open in a spreadsheet.

use std::fmt::{self, Write};

use super::{Field, Table};

impl Table<'_> {
    pub(crate) fn into_csv(self) -> String {
        let write = || -> anyhow::Result<String> {
            let mut writer = csv::Writer::from_writer(Vec::new());
            writer.write_record(self.header.split(','))?;
            let mut text = String::new();
            for row in self.rows {
                for field in row {
                    text.clear();
                    write!(text, "{field}")?;
                    writer.write_field(&text)?;
                }
                writer.write_record(None::<&str>)?;
            }
            Ok(String::from_utf8(writer.into_inner()?)?)
        };
        let text = write().expect("text is written to memory, and each row is as long as the header");
        // Excel reads UTF-8 only after a byte order mark. Scripts are spared that where they can be.
        if self.is_a_sheet && !text.is_ascii() { format!("\u{FEFF}{text}") } else { text }
    }
}

impl fmt::Display for Field<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Empty | Self::Odds(None) => Ok(()),
            Self::Text(text) => f.write_str(&inert(text)),
            Self::Flag(flag) => flag.fmt(f),
            Self::Number(number) => number.fmt(f),
            Self::Decimal(number) => write!(f, "{number:.9}"),
            Self::Odds(Some(odds)) => odds.fmt(f),
            Self::Board(position) => position.fmt(f),
            Self::Route(route) => route.fmt(f),
            Self::Moves(moves) => moves.fmt(f),
        }
    }
}

/// Puts the text on one line, and an apostrophe before whatever a spreadsheet would run as a
/// formula. Where semicolons separate the columns, a cell can also start after one of those.
fn inert(text: &str) -> String {
    let guard = |part: &str| {
        let is_formula = part.trim_start_matches([' ', '"']).starts_with(['=', '+', '-', '@']);
        format!("{}{part}", if is_formula { "'" } else { "" })
    };
    text.replace('\n', " | ").split_inclusive(';').map(guard).collect()
}
