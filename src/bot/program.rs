//! The two protocols of programs: a line each way, or one run for each move.

use std::ffi::OsStr;
use std::io::ErrorKind;
use std::process::Command;
use std::time::Instant;

use super::process::{Process, Silence};
use super::reply::{Pick, Reply, quoted};
use super::{Bot, BotError};
use crate::robot::{Cause, Question};

/// What every bot is started with.
pub(super) fn command(bot: &Bot, program: impl AsRef<OsStr>) -> Command {
    let mut command = Command::new(program);
    command.env("TTT_SIZE", bot.shape.size().to_string()).env("TTT_K", bot.shape.k().to_string());
    command.env("PYTHONUNBUFFERED", "1");
    command
}

fn start(bot: &Bot, words: &[String]) -> Result<Process, BotError> {
    let mut command = command(bot, &words[0]);
    command.args(&words[1..]);
    Process::spawn(command).map_err(|cause| {
        let advice = match cause.kind() {
            ErrorKind::NotFound => {
                "no shell is used: name a program on the PATH, or give a path such as ./bot"
            }
            _ => "make it executable, or name its interpreter first, as in python3 bot.py",
        };
        BotError::Start { program: words[0].clone(), cause, advice }
    })
}

/// A running `cmd:` program.
pub(super) struct LineBot {
    process: Process,
    /// The board of the latest request that it answered, and the reply.
    latest: Option<(String, String)>,
    replies: usize,
}

impl LineBot {
    pub(super) fn start(bot: &Bot, words: &[String]) -> Result<Self, BotError> {
        Ok(Self { process: start(bot, words)?, latest: None, replies: 0 })
    }

    /// `None` if it turns out to have ended, in good order, after its only reply.
    pub(super) fn ask(&mut self, bot: &Bot, question: Question) -> Result<Option<Reply>, BotError> {
        let (board, mark) = bot.view(question.position);
        let history = question.history.filter(|route| route.len() > 0).map(|route| format!(" {route}"));
        self.process.forget_errors();
        self.process.send(&format!("{board} {mark}{}\n", history.unwrap_or_default()));

        let deadline = Instant::now() + bot.settings.timeout;
        let mut chatter = None;
        loop {
            let line = match self.process.next_line(deadline) {
                Ok(line) => line,
                Err(Silence::Exited(status)) if status.success() && self.replies == 1 => return Ok(None),
                Err(silence) => {
                    return Ok(Some(Reply::missing(
                        &silence,
                        bot.settings.timeout,
                        chatter.as_deref(),
                        &self.process,
                    )));
                }
            };
            if let Some(cells) = reply_to(&board, &line) {
                let reply = match numbers(cells) {
                    Some(cells) => {
                        Reply { picks: cells.into_iter().map(Pick::FromOne).collect(), ..Reply::default() }
                    }
                    None => unreadable(&line, "cell numbers after the board", &self.process),
                };
                (self.latest, self.replies) = (Some((board, line)), self.replies + 1);
                return Ok(Some(reply.checked(question.position, || self.process.errors())));
            }
            match &self.latest {
                Some((earlier, first))
                    if reply_to(earlier, &line).and_then(numbers).is_some() && line != *first =>
                {
                    return Err(BotError::TwoReplies([first.clone(), line]));
                }
                _ => chatter = Some(line).filter(|line| !line.is_empty()).or(chatter),
            }
        }
    }
}

/// What follows `move BOARD`, if the line starts so.
fn reply_to<'a>(board: &str, line: &'a str) -> Option<&'a str> {
    let after = |text: &'a str, word: &str| {
        let (start, rest) = text.split_at_checked(word.len())?;
        (start.eq_ignore_ascii_case(word) && rest.chars().next().is_none_or(char::is_whitespace))
            .then(|| rest.trim_start())
    };
    after(after(line, "move")?, board)
}

/// At least one whole number, and nothing else but separators and brackets.
fn numbers(text: &str) -> Option<Vec<i64>> {
    let words =
        text.split(|c: char| c.is_whitespace() || ",()[]".contains(c)).filter(|word| !word.is_empty());
    words.map(|word| word.parse().ok()).collect::<Option<Vec<_>>>().filter(|numbers| !numbers.is_empty())
}

fn unreadable(line: &str, expected: &str, process: &Process) -> Reply {
    let what = format!("it answered {}; expected {expected}", quoted(line));
    Reply::failed(Cause::UnreadableReply, &what, &process.errors())
}

/// Runs a `once:` program for one move.
pub(super) fn ask_once(bot: &Bot, words: &[String], question: Question) -> Result<Reply, BotError> {
    let (board, mark) = bot.view(question.position);
    let board = board.replace('.', "_");
    let width = bot.shape.width();
    let rows: Vec<&str> = (0..board.len()).step_by(width).map(|start| &board[start..start + width]).collect();
    let mut process = start(bot, words)?;
    process.send(&format!("{mark}\n{}\n", rows.join("\n")));
    process.close_input();

    let deadline = Instant::now() + bot.settings.timeout;
    let mut last_line = None;
    loop {
        match process.next_line(deadline) {
            Ok(line) => last_line = Some(line).filter(|line| !line.is_empty()).or(last_line),
            Err(Silence::Exited(status)) if status.success() => break,
            Err(silence) => {
                return Ok(Reply::missing(&silence, bot.settings.timeout, last_line.as_deref(), &process));
            }
        }
    }
    let line = last_line.unwrap_or_default();
    let reply = match numbers(&line).as_deref() {
        Some(&[row, column]) => Reply { picks: vec![Pick::RowColumn(row, column)], ..Reply::default() },
        _ => unreadable(&line, "a last line with the row and the column, such as `1 2`", &process),
    };
    Ok(reply.checked(question.position, || process.errors()))
}
