//! Questions to a player at the console, or to a pipe that stands in for one.

use std::collections::VecDeque;
use std::io::{self, BufRead, ErrorKind, IsTerminal, Read};

use super::console::try_print;
use crate::text::excerpt;

const MAX_LINE_BYTES: u64 = 4096;

/// Answers may be typed ahead, several to a line.
#[derive(Default)]
pub(super) struct Prompt {
    typed: VecDeque<String>,
}

impl Prompt {
    /// Asks until `read` accepts an answer of `words` words. At the end of input the error
    /// is [`ErrorKind::UnexpectedEof`].
    pub(super) fn ask<T>(
        &mut self,
        question: &str,
        words: usize,
        read: impl Fn(&[&str]) -> Result<T, String>,
    ) -> io::Result<T> {
        loop {
            try_print(&format!("{question} "))?;
            let is_seen = self.typed.len() < words && io::stdin().is_terminal();
            while self.typed.len() < words {
                self.read_line()?;
            }
            let answer: Vec<String> = self.typed.drain(..words).collect();
            if !is_seen {
                try_print(&format!("{}\n", excerpt(&answer.join(","), 40)))?;
            }
            match read(&Vec::from_iter(answer.iter().map(String::as_str))) {
                Ok(value) => return Ok(value),
                Err(complaint) => try_print(&format!("{complaint}\n"))?,
            }
            if io::stdin().is_terminal() {
                self.typed.clear();
            }
        }
    }

    /// Asks for 1 or 2.
    pub(super) fn choose<T: Copy>(&mut self, question: &str, options: [T; 2]) -> io::Result<T> {
        self.ask(question, 1, |answer| match answer {
            ["1"] => Ok(options[0]),
            ["2"] => Ok(options[1]),
            _ => Err("Please type 1 or 2.".to_owned()),
        })
    }

    fn read_line(&mut self) -> io::Result<()> {
        let mut line = Vec::new();
        if io::stdin().lock().take(MAX_LINE_BYTES).read_until(b'\n', &mut line)? == 0 {
            return Err(ErrorKind::UnexpectedEof.into());
        }
        let line = encoding_rs::UTF_8.decode(&line).0;
        let words =
            line.split(|c: char| c.is_whitespace() || ",()".contains(c)).filter(|word| !word.is_empty());
        self.typed.extend(words.map(str::to_owned));
        Ok(())
    }
}
