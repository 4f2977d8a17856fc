//! Trying lines on a program from a fresh start.

use std::sync::Mutex;
use std::time::Duration;

use super::terminal::{Exchange, Patience, Session, Terminal};
use crate::driver::app::{End, in_parallel};
use crate::driver::check::Check;
use crate::explore::Dice;
use crate::refusal::Refusal;
use crate::sandbox::{Deadline, Wait};
use crate::sync::lock;

/// Input that a program does not expect often sends it printing for ever.
const MAX_BYTES: usize = 100_000;

/// With a long wait goes much patience, for a bot that prints as it thinks.
const MAX_BYTES_IF_SLOW: usize = 8 << 20;
const SLOW: Duration = Duration::from_secs(20);

/// How often to start again for an opening that looks like the one that was seen first.
const RESTARTS: usize = 4;

const DICE: Dice = Dice::Fair { seed: 1 };

/// Where some keys have led.
#[derive(Clone)]
pub(super) struct Scene {
    pub(super) keys: Vec<String>,
    /// What it printed on starting, and after each key.
    pub(super) outputs: Vec<String>,
    pub(super) end: End,
}

impl Scene {
    /// What it printed last.
    pub(super) fn screen(&self) -> &str {
        self.outputs.last().map_or("", String::as_str)
    }

    /// Tells apart the two sides of a toss, but not one opening move from another.
    fn outline(&self) -> usize {
        self.screen().chars().count()
    }
}

pub(super) struct Prober<'a> {
    terminal: &'a dyn Terminal,
    idle: Mutex<Vec<Box<dyn Session + 'a>>>,
    deadline: Deadline,
    threads: usize,
}

impl<'a> Prober<'a> {
    pub(super) fn new(terminal: &'a dyn Terminal, check: Check) -> Self {
        Self { terminal, idle: Mutex::default(), deadline: check.deadline, threads: check.settings.threads() }
    }

    pub(super) fn width(&self) -> usize {
        (self.threads * self.terminal.nature().copies_per_core).max(1)
    }

    pub(super) fn scene(&self, keys: &[String], timeout: Duration) -> Result<Scene, Refusal> {
        self.with_a_session(|session| open(session, keys, self.deadline.wait(timeout)))
    }

    /// What each list of lines brings when it is typed in `scene`.
    pub(super) fn each(
        &self,
        scene: &Scene,
        attempts: &[Vec<String>],
        timeout: Duration,
    ) -> Result<Vec<Exchange>, Refusal> {
        let wait = self.deadline.wait(timeout);
        let attempt = |(): &mut (), lines: &Vec<String>| {
            self.with_a_session(|session| {
                let mut reached = open(session, &scene.keys, wait)?;
                for _ in 0..RESTARTS {
                    if reached.outline() != scene.outline() && !self.terminal.nature().shows_its_chance {
                        reached = open(session, &scene.keys, wait)?;
                    }
                }
                if reached.end != End::Waiting {
                    return Ok(Exchange::empty(reached.end));
                }
                session.type_lines(lines, &DICE, patience(wait))
            })
        };
        in_parallel(attempts, self.width(), || (), attempt).into_iter().collect()
    }

    pub(super) fn sieve(&self, scene: &Scene, timeout: Duration) -> Sieve<'a> {
        Sieve {
            session: self.terminal.session(0),
            keys: scene.keys.clone(),
            wait: self.deadline.wait(timeout),
            starts: 0,
            is_there: false,
        }
    }

    fn with_a_session<T>(&self, work: impl FnOnce(&mut dyn Session) -> T) -> T {
        let idle = lock(&self.idle).pop();
        let mut session = idle.unwrap_or_else(|| self.terminal.session(0));
        let result = work(&mut *session);
        session.restart();
        lock(&self.idle).push(session);
        result
    }
}

/// One run that stays at a prompt while lines are tried on it, for as long as it refuses them.
pub(super) struct Sieve<'a> {
    session: Box<dyn Session + 'a>,
    keys: Vec<String>,
    wait: Wait,
    starts: usize,
    is_there: bool,
}

impl Sieve<'_> {
    /// `None` once the program has been started too often.
    pub(super) fn type_line(&mut self, line: &str, timeout: Duration) -> Result<Option<Exchange>, Refusal> {
        const MAX_STARTS: usize = 80;
        if !self.is_there {
            self.starts += 1;
            if self.starts > MAX_STARTS
                || open(&mut *self.session, &self.keys, self.wait)?.end != End::Waiting
            {
                return Ok(None);
            }
            self.is_there = true;
        }
        self.session
            .type_lines(&[line.to_owned()], &DICE, patience(self.wait.deadline.wait(timeout)))
            .map(Some)
    }

    /// The last line took the program away from its prompt.
    pub(super) fn start_over(&mut self) {
        self.is_there = false;
    }
}

fn open(session: &mut dyn Session, keys: &[String], wait: Wait) -> Result<Scene, Refusal> {
    session.restart();
    let Exchange { outputs, end, .. } = session.type_lines(keys, &DICE, patience(wait))?;
    Ok(Scene { keys: keys.to_vec(), outputs, end })
}

fn patience(wait: Wait) -> Patience {
    Patience { wait, max_bytes: if wait.timeout < SLOW { MAX_BYTES } else { MAX_BYTES_IF_SLOW } }
}
