//! A layout of JSON that can be read and searched by the line.

use std::io::{Result, Write};

use serde_json::ser::Formatter;

/// Gives a line to each key of the outer object, and to each item of a list under one.
#[derive(Default)]
pub(super) struct RowALine {
    depth: usize,
    /// Whether the list that is open has had an item.
    has_items: bool,
}

impl RowALine {
    /// What comes before a key or an item: `line_break` at `depth`, and elsewhere only a comma.
    fn separate<W: ?Sized + Write>(
        &self,
        writer: &mut W,
        first: bool,
        depth: usize,
        line_break: &str,
    ) -> Result<()> {
        write!(
            writer,
            "{}{}",
            if first { "" } else { "," },
            if self.depth == depth { line_break } else { "" }
        )
    }
}

impl Formatter for RowALine {
    fn begin_object<W: ?Sized + Write>(&mut self, writer: &mut W) -> Result<()> {
        self.depth += 1;
        writer.write_all(b"{")
    }

    fn begin_object_key<W: ?Sized + Write>(&mut self, writer: &mut W, first: bool) -> Result<()> {
        self.separate(writer, first, 1, "\n  ")
    }

    fn begin_object_value<W: ?Sized + Write>(&mut self, writer: &mut W) -> Result<()> {
        writer.write_all(if self.depth == 1 { b": " } else { b":" })
    }

    fn end_object<W: ?Sized + Write>(&mut self, writer: &mut W) -> Result<()> {
        self.depth -= 1;
        writer.write_all(if self.depth == 0 { b"\n}" } else { b"}" })
    }

    fn begin_array<W: ?Sized + Write>(&mut self, writer: &mut W) -> Result<()> {
        (self.depth, self.has_items) = (self.depth + 1, false);
        writer.write_all(b"[")
    }

    fn begin_array_value<W: ?Sized + Write>(&mut self, writer: &mut W, first: bool) -> Result<()> {
        self.separate(writer, first, 2, "\n    ")
    }

    fn end_array_value<W: ?Sized + Write>(&mut self, _: &mut W) -> Result<()> {
        self.has_items = true;
        Ok(())
    }

    fn end_array<W: ?Sized + Write>(&mut self, writer: &mut W) -> Result<()> {
        self.depth -= 1;
        writer.write_all(if self.depth == 1 && self.has_items { b"\n  ]" } else { b"]" })
    }
}
