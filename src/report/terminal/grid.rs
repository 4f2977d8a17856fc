//! Aligned columns of text.

use textwrap::core::display_width;

use super::{FAINT, padding, paint};

/// Columns that belong together, under one title.
#[derive(Clone)]
pub(super) struct Group {
    pub(super) title: &'static str,
    pub(super) columns: Vec<Column>,
}

#[derive(Clone)]
pub(super) struct Column {
    heading: &'static str,
    entries: Vec<String>,
    flush_right: bool,
}

impl Column {
    pub(super) fn of_words(heading: &'static str, entries: impl IntoIterator<Item = String>) -> Self {
        Self { heading, entries: entries.into_iter().collect(), flush_right: false }
    }

    pub(super) fn of_numbers(heading: &'static str, entries: impl IntoIterator<Item = String>) -> Self {
        Self { flush_right: true, ..Self::of_words(heading, entries) }
    }

    fn lines(&self) -> Vec<String> {
        let lines: Vec<String> =
            [paint(FAINT, self.heading)].into_iter().chain(self.entries.clone()).collect();
        let width = widest(&lines);
        lines
            .into_iter()
            .map(|line| if self.flush_right { padding(&line, width) + &line } else { line })
            .collect()
    }
}

/// The groups side by side, indented.
pub(super) fn grid(groups: &[Group]) -> Vec<String> {
    let block = |group: &Group| {
        let columns: Vec<Vec<String>> = group.columns.iter().map(Column::lines).collect();
        let title = groups.iter().any(|group| !group.title.is_empty()).then(|| paint(FAINT, group.title));
        title.into_iter().chain(beside(&columns, 2)).collect()
    };
    let blocks: Vec<Vec<String>> = groups.iter().map(block).collect();
    beside(&blocks, 3).into_iter().map(|line| format!("  {line}")).collect()
}

/// Blocks of lines side by side, with `gap` columns between.
pub(super) fn beside(blocks: &[Vec<String>], gap: usize) -> Vec<String> {
    let mut lines = vec![String::new(); blocks.iter().map(Vec::len).max().unwrap_or(0)];
    let mut start = 0;
    for block in blocks {
        for (line, part) in lines.iter_mut().zip(block) {
            *line += &(padding(line, start) + part);
        }
        start += widest(block) + gap;
    }
    lines
}

pub(super) fn widest(lines: &[String]) -> usize {
    lines.iter().map(|line| display_width(line)).max().unwrap_or(0)
}
