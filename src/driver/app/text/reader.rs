//! Finding boards in what a program prints.

use crate::driver::app::Frame;
use crate::game::Cell;
use crate::game::encoding::BARS;

/// Boards are looked for in this many of the last lines, and in this much of each.
const MAX_LINES: usize = 400;
const MAX_LINE_CHARS: usize = 240;

const SHORTEST_GAME: usize = 5;

/// A way to cut a line into fields, of which some are cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Split {
    Bars,
    Commas,
    Words,
    Characters,
}

impl Split {
    pub(super) const ALL: [Self; 4] = [Self::Bars, Self::Commas, Self::Words, Self::Characters];

    fn fields(self, line: &str) -> Vec<&str> {
        let line = &line[..line.char_indices().nth(MAX_LINE_CHARS).map_or(line.len(), |(end, _)| end)];
        let is_wrapping = |c: char| c.is_whitespace() || "[](){}'\"".contains(c);
        match self {
            Self::Bars => line.split(BARS).map(str::trim).collect(),
            Self::Commas => line.split(',').map(|field| field.trim_matches(is_wrapping)).collect(),
            Self::Words => {
                line.split(|c| is_wrapping(c) || ",|".contains(c)).filter(|word| !word.is_empty()).collect()
            }
            Self::Characters => {
                line.char_indices().map(|(start, c)| line[start..start + c.len_utf8()].trim()).collect()
            }
        }
    }
}

/// A line, and a field in it.
pub(super) type Place = (usize, usize);

/// Output, cut into fields.
pub(super) struct Sheet<'a> {
    pub(super) lines: Vec<Vec<&'a str>>,
}

impl<'a> Sheet<'a> {
    pub(super) fn new(output: &'a str, split: Split) -> Self {
        let mut lines =
            Vec::from_iter(output.split('\n').rev().take(MAX_LINES).map(|line| split.fields(line)));
        lines.reverse();
        Self { lines }
    }

    /// What is past the end of a line is blank.
    pub(super) fn at(&self, (line, field): Place) -> &'a str {
        self.lines.get(line).and_then(|fields| fields.get(field)).copied().unwrap_or_default()
    }
}

/// Where a board's nine cells lie, from the line of its top row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Lattice {
    pub(super) first_field: usize,
    /// From one column to the next, in fields.
    pub(super) stride: usize,
    /// From one row to the next: in lines, or in fields for a board on one line.
    pub(super) row_step: Place,
}

impl Lattice {
    pub(super) fn place(self, top: usize, cell: usize) -> Place {
        let (row, column) = (cell / 3, cell % 3);
        (top + row * self.row_step.0, self.first_field + row * self.row_step.1 + column * self.stride)
    }
}

/// A hypothesis about how a program draws its board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Reader {
    pub(super) split: Split,
    pub(super) lattice: Lattice,
    pub(super) symbols: [String; 2],
    /// For each cell, what it shows when it is free; `None` if that was never seen.
    pub(super) blanks: [Option<String>; 9],
    /// The rules, bars and gaps between the cells, placed from the line of the top row.
    pub(super) frame: Vec<(Place, String)>,
}

impl Reader {
    /// Every board in `output`, in order.
    pub(super) fn frames(&self, output: &str) -> Vec<Frame> {
        let sheet = Sheet::new(output, self.split);
        let height = self.lattice.place(0, 8).0 + 1;
        let (mut frames, mut top) = (Vec::new(), 0);
        while top + height <= sheet.lines.len() {
            let frame = self.frame_at(&sheet, top);
            frames.extend(frame);
            top += if frame.is_some() { height } else { 1 };
        }
        frames
    }

    /// How many marks `output` has outside its boards. Many are the sign of a board that was missed.
    pub(super) fn stray_marks(&self, output: &str) -> usize {
        let fields = Sheet::new(output, self.split).lines.concat();
        let marks =
            fields.into_iter().filter(|field| self.symbols.iter().any(|symbol| symbol == field)).count();
        marks.saturating_sub(self.frames(output).iter().map(|frame| frame.marks().len()).sum())
    }

    fn frame_at(&self, sheet: &Sheet, top: usize) -> Option<Frame> {
        if self.frame.iter().any(|((line, field), text)| sheet.at((top + line, *field)) != text) {
            return None;
        }
        let (mut frame, mut is_wiped) = (Frame::default(), false);
        for (index, blank) in self.blanks.iter().enumerate() {
            let place = self.lattice.place(top, index);
            let text = sheet.at(place);
            // Only trailing blanks can go missing from a row.
            let is_there = self.split == Split::Characters || place.1 < sheet.lines[place.0].len();
            match self.symbols.iter().position(|symbol| symbol == text) {
                Some(symbol) => frame.0[symbol] |= Cell::at(index),
                None if is_there && blank.as_ref().is_none_or(|blank| blank == text) => {}
                None if is_there && text.is_empty() => is_wiped = true,
                None => return None,
            }
        }
        // The last board of a game may leave out the names of its free cells.
        (!is_wiped || frame.marks().len() >= SHORTEST_GAME).then_some(frame)
    }
}
