//! One line of questioning: a process that is started when needed, and again after a fault.

use std::time::{Duration, Instant};

use super::function::{Loader, Loading};
use super::program::{self, LineBot};
use super::reply::Reply;
use super::spec::{Function, Kind};
use super::{Bot, BotError};
use crate::robot::{Answer, Cause, Question};

pub(crate) struct Session<'a> {
    bot: &'a Bot,
    hash_seed: u64,
    program: Option<LineBot>,
    loader: Option<Loader>,
    /// Set by each start of a process, for the caller to take.
    pub(super) started: Option<Start>,
}

pub(super) struct Start {
    pub(super) took: Duration,
    pub(super) loading: Loading,
}

impl<'a> Session<'a> {
    pub(crate) fn new(bot: &'a Bot) -> Self {
        Self::with_hash_seed(bot, 1)
    }

    pub(super) fn with_hash_seed(bot: &'a Bot, hash_seed: u64) -> Self {
        Self { bot, hash_seed, program: None, loader: None, started: None }
    }

    /// Asks once, as in a real game.
    pub(crate) fn answer(&mut self, question: Question) -> Result<Answer, BotError> {
        Ok(self.ask(question)?.answer(question.position))
    }

    pub(super) fn ask(&mut self, question: Question) -> Result<Reply, BotError> {
        let bot = self.bot;
        let mut since = Instant::now();
        let reply = match &bot.kind {
            Kind::Once(words) => program::ask_once(bot, words, question)?,
            Kind::Line(words) => self.ask_program(words, question)?,
            Kind::Function(function) => {
                let mut loader = self.loader.take().map_or_else(|| self.load(function), Ok)?;
                let asked = Instant::now();
                let (reply, is_sound) = loader.ask(bot, question.position)?;
                if is_sound {
                    // Loading is a cost of the move only where the move makes it necessary.
                    (self.loader, since) = (Some(loader), asked);
                }
                reply
            }
        };
        Ok(Reply { took: since.elapsed(), ..reply })
    }

    fn load(&mut self, function: &Function) -> Result<Loader, BotError> {
        let since = Instant::now();
        let loader = Loader::start(self.bot, function, self.hash_seed)?;
        self.started = Some(Start { took: since.elapsed(), loading: loader.loading.clone() });
        Ok(loader)
    }

    fn ask_program(&mut self, words: &[String], question: Question) -> Result<Reply, BotError> {
        loop {
            let since = self.program.is_none().then(Instant::now);
            let mut program = self.program.take().map_or_else(|| LineBot::start(self.bot, words), Ok)?;
            let Some(reply) = program.ask(self.bot, question)? else { continue };
            if !matches!(reply.cause(), Some(Cause::Crash | Cause::TimeOut)) {
                self.program = Some(program);
            }
            self.started = since.map(|since| Start { took: since.elapsed(), loading: Loading::default() });
            return Ok(reply);
        }
    }
}
