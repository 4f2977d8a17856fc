//! What a program prints, as the text that its user sees.
//!
//! The output is cut into pages where it clears the screen. A page that is printed from top to bottom
//! is given as it comes. One that is drawn by moving the cursor about is given whole, whenever it changes.

use std::mem;
use std::num::NonZero;

pub(super) const ROWS: u16 = 60;
pub(super) const COLUMNS: u16 = 200;

/// Of a longer output only the end is kept.
pub(super) const KEPT_BYTES: usize = 256 * 1024;

/// The screen of one run of a program.
#[derive(Default)]
pub(super) struct Screen {
    parser: vte::Parser,
    page: Page,
    /// All that was sent since the screen was last cleared.
    history: Vec<u8>,
}

impl Screen {
    /// The text of all that the program printed between two waits for input.
    pub(super) fn show(&mut self, output: &[u8]) -> String {
        let output = &output[output.len().saturating_sub(KEPT_BYTES)..];
        let mut text = String::new();
        let may_end_a_clear = |byte: &u8| b"Jchl\x0c".contains(byte);
        for piece in output.split_inclusive(may_end_a_clear) {
            self.parser.advance(&mut self.page, piece);
            self.history.extend(piece);
            if self.page.is_cleared {
                self.history.pop();
                text += &self.take_text();
                text.push('\n');
                self.page = Page::default();
                self.history.clear();
            }
        }
        text += &self.take_text();
        self.history.drain(..self.history.len().saturating_sub(KEPT_BYTES));
        text
    }

    /// The user has pressed Enter, which moves the cursor down.
    pub(super) fn enter(&mut self) {
        self.history.push(b'\n');
    }

    fn take_text(&mut self) -> String {
        let (printed, has_changed) = (self.page.take_text(), mem::take(&mut self.page.has_changed));
        if self.page.is_addressed && has_changed { rendered(&self.history) } else { printed }
    }
}

fn rendered(history: &[u8]) -> String {
    let size = |cells| NonZero::new(cells).unwrap_or(NonZero::<u16>::MIN);
    let mut terminal = vt100::Parser::new(size(ROWS), size(COLUMNS), 0);
    for (index, line) in history.split(|&byte| byte == b'\n').enumerate() {
        if index > 0 {
            terminal.process(b"\r\n");
        }
        terminal.process(line);
    }
    terminal.screen().contents().trim_end().to_owned()
}

/// The text since the last clear, as far as it can be told line by line.
#[derive(Default)]
struct Page {
    lines: String,
    line: Vec<char>,
    column: usize,
    is_at_home: bool,
    has_changed: bool,
    is_addressed: bool,
    is_cleared: bool,
}

impl Page {
    fn take_text(&mut self) -> String {
        self.column = 0;
        self.lines.extend(self.line.drain(..));
        mem::take(&mut self.lines)
    }

    fn end_line(&mut self) {
        self.column = 0;
        self.lines.extend(self.line.drain(..));
        self.lines.push('\n');
    }

    fn go_home(&mut self) {
        if !self.line.is_empty() {
            self.end_line();
        }
        self.is_at_home = true;
    }

    fn go_to_column(&mut self, column: usize) {
        self.column = column.min(self.line.len().max(COLUMNS.into()));
    }
}

impl vte::Perform for Page {
    fn print(&mut self, letter: char) {
        if self.line.len() <= self.column {
            self.line.resize(self.column + 1, ' ');
        }
        self.line[self.column] = letter;
        self.column += 1;
        (self.has_changed, self.is_at_home) = (true, false);
    }

    fn execute(&mut self, control: u8) {
        match control {
            b'\n' => self.end_line(),
            b'\r' => self.column = 0,
            b'\t' => self.print('\t'),
            b'\x08' => self.column = self.column.saturating_sub(1),
            b'\x0c' => self.is_cleared = true,
            _ => {}
        }
    }

    fn esc_dispatch(&mut self, intermediates: &[u8], _ignore: bool, action: u8) {
        self.is_cleared |= intermediates.is_empty() && action == b'c';
    }

    fn csi_dispatch(&mut self, parameters: &vte::Params, _intermediates: &[u8], _ignore: bool, action: char) {
        /// The mode that swaps the screen for a second one.
        const OTHER_SCREEN: usize = 1049;

        let mut numbers = parameters.iter().flatten().map(|&number| usize::from(number));
        let (first, second) = (numbers.next().unwrap_or(0), numbers.next().unwrap_or(0));
        match (action, first) {
            ('J', 2 | 3) | ('h' | 'l', OTHER_SCREEN) => self.is_cleared = true,
            ('J', 0) if self.is_at_home => self.is_cleared = true,
            ('J' | 'K', 0) => self.line.truncate(self.column),
            ('K', _) => self.line.clear(),
            ('H' | 'f', 0 | 1) if second <= 1 => self.go_home(),
            ('H' | 'f' | 'A' | 'B' | 'E' | 'F' | 'd', _) => self.is_addressed = true,
            ('G', _) => self.go_to_column(first.saturating_sub(1)),
            ('C', _) => self.go_to_column(self.column + first.max(1)),
            ('D', _) => self.column = self.column.saturating_sub(first.max(1)),
            _ => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn gives_the_text_without_its_codes() {
        for (output, text) in [
            ("\x1b[1;31mX\x1b[0m|O\r\nmove: ", "X|O\nmove: "),
            ("one\x1b[H\x1b[2Jtwo\x1bcthree", "one\n\ntwo\nthree"),
            ("wait...\rdone\n", "done...\n"),
            ("\x1b[1G\x1b[0Jmove: \x1b[7G", "move: "),
            ("a\x08b\x07é", "bé"),
        ] {
            assert_eq!(Screen::default().show(output.as_bytes()), text);
        }
    }

    #[test]
    fn gives_the_whole_screen_when_a_cell_is_drawn_in_place() {
        let mut screen = Screen::default();
        assert_eq!(screen.show(b"\x1b[2J. .\n. .\n"), "\n. .\n. .\n");
        assert_eq!(screen.show(b"\x1b[2;3HX"), ". .\n. X");
        assert_eq!(screen.show(b"\x1b[1;1HO\x1b[2Jbye"), "O .\n. X\nbye");
    }
}
