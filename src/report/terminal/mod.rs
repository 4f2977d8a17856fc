//! Screens of text. They hold colour codes, which the printer strips where they do not belong.

mod analysis;
mod board;
mod class;
mod comparison;
mod explanation;
mod figures;
mod game;
mod grid;
mod matches;
mod repair;

use std::fmt::Display;

use anstyle::{AnsiColor, Style};

pub(crate) use super::Names;
pub(crate) use analysis::analysis;
pub(crate) use class::class;
pub(crate) use comparison::comparison;
pub(crate) use explanation::explanation;
pub(crate) use game::{framed_board, post_mortem};
pub(crate) use repair::{advice, causes, likeness, patch, repair};

use crate::analysis::Verdict;

/// The columns that a screen keeps within, where it can.
const WIDTH: usize = 88;

const STRONG: Style = Style::new().bold();
const FAINT: Style = Style::new().dimmed();
const GOOD: Style = AnsiColor::Green.on_default().bold();
const BAD: Style = AnsiColor::Red.on_default().bold();
const UNSURE: Style = AnsiColor::Yellow.on_default().bold();

fn paint(style: Style, text: impl Display) -> String {
    // Blanks stay outside the codes, so that they can be trimmed from the end of a line.
    let text = text.to_string();
    let (ink, blanks) = text.split_at(text.trim_end().len());
    if ink.is_empty() { text } else { format!("{style}{ink}{style:#}{blanks}") }
}

fn verdict_style(verdict: Verdict) -> Style {
    match verdict {
        Verdict::NeverLoses => GOOD,
        Verdict::NoLossFound | Verdict::TooSlow => UNSURE,
        Verdict::CanLose => BAD,
    }
}

/// Paragraphs, with an empty line between them.
#[derive(Default)]
struct Screen(String);

impl Screen {
    /// Adds sentences, each on a new line and wrapped. An empty paragraph adds nothing.
    fn prose(&mut self, sentences: impl IntoIterator<Item = String>) {
        let options = textwrap::Options::new(WIDTH)
            .subsequent_indent("  ")
            .break_words(false)
            .wrap_algorithm(textwrap::WrapAlgorithm::FirstFit)
            .word_separator(textwrap::WordSeparator::AsciiSpace)
            .word_splitter(textwrap::WordSplitter::NoHyphenation);
        // An indented line is code, to be copied as it is.
        let fill = |line: &str| {
            if line.starts_with("    ") { line.to_owned() } else { textwrap::fill(line, &options) }
        };
        self.verbatim(
            sentences.into_iter().map(|sentence| Vec::from_iter(sentence.split('\n').map(fill)).join("\n")),
        );
    }

    /// Adds lines that must not be wrapped, such as drawings and commands.
    fn verbatim(&mut self, lines: impl IntoIterator<Item = String>) {
        let mut lines = lines.into_iter().peekable();
        if !self.0.is_empty() && lines.peek().is_some() {
            self.0.push('\n');
        }
        self.append(lines);
    }

    /// Adds lines to the last paragraph, as they are.
    fn append(&mut self, lines: impl IntoIterator<Item = String>) {
        self.0.extend(lines.into_iter().map(|line| line.trim_end().to_owned() + "\n"));
    }
}

fn indented(text: &str) -> impl Iterator<Item = String> {
    text.lines().map(|line| format!("    {line}"))
}

/// Pads to `width` columns, whatever colour codes the text holds.
fn padding(text: &str, width: usize) -> String {
    " ".repeat(width.saturating_sub(textwrap::core::display_width(text)))
}
