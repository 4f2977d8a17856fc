//! The driver of a call that we found, which says what it settled on and stands by a verdict only where it can.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use crate::driver::adapter::{Adapter, Discovery};
use crate::driver::function::{Call, FunctionDriver};
use crate::driver::hint::Hint;
use crate::driver::scratch::Scratch;
use crate::driver::settings::Settings;
use crate::explore::{Capabilities, Driver, DriverError, Instance, Scope, explore};
use crate::game::{Position, Shape, Side};
use crate::robot::Cause;
use crate::text::printable;

/// A call with the flags that it needs.
pub(super) struct Candidate {
    pub(super) driver: FunctionDriver,
    pub(super) firsts: Vec<Side>,
    /// As it would be typed.
    pub(super) robot: String,
}

impl Candidate {
    pub(super) fn new(call: Call, firsts: Vec<Side>, settings: Settings) -> Self {
        let mut words = vec![format!("{}:{}", call.path.display(), call.expression)];
        if let [first] = firsts[..] {
            words.extend(["--first".to_owned(), first.to_string()]);
        }
        let relabels = |mark: &_| firsts.iter().any(|first| first.robot_mark() != *mark);
        words.extend(
            settings
                .mark
                .filter(relabels)
                .into_iter()
                .flat_map(|mark| ["--mark".to_owned(), mark.to_string()]),
        );
        words.extend(settings.setup.iter().flat_map(|code| ["--setup".to_owned(), code.clone()]));
        let robot = printable(&shell_words::join(words));
        Self { driver: FunctionDriver::new(call, Shape::classic(), settings), firsts, robot }
    }

    fn can_lose(&self, scope: Scope) -> bool {
        let has_lost = AtomicBool::new(false);
        let on_defeat = |_, _| has_lost.store(true, Relaxed);
        let scope = Scope {
            firsts: &self.firsts,
            on_defeat: &on_defeat,
            started: std::time::Instant::now(),
            uses_all_the_time: false,
            ..scope
        };
        explore(&self.driver, scope).is_err() || has_lost.into_inner()
    }
}

pub(super) struct Found {
    pub(super) chosen: Candidate,
    /// Readings that are as likely.
    pub(super) rivals: Vec<Candidate>,
    /// Why a loss would not be the bot's for sure.
    pub(super) doubt: Option<String>,
    pub(super) findings: Vec<String>,
    pub(super) _scratch: Scratch,
}

impl Driver for Found {
    fn instance(&self, edition: u32) -> Box<dyn Instance + '_> {
        self.chosen.driver.instance(edition)
    }

    fn capabilities(&self) -> Capabilities {
        self.chosen.driver.capabilities()
    }
}

impl Adapter for Found {
    fn request(&self, position: Position) -> String {
        self.chosen.driver.request(position)
    }

    fn advice(&self, cause: Cause) -> Hint {
        self.chosen.driver.advice(cause)
    }

    fn hints(&self, causes: &[Cause]) -> Vec<Hint> {
        self.chosen.driver.hints(causes)
    }

    fn remarks(&self, first: Side) -> Vec<String> {
        self.chosen.driver.remarks(first)
    }

    fn discovery(&self) -> Option<Discovery> {
        Some(Discovery {
            findings: self.findings.clone(),
            firsts: self.chosen.firsts.clone(),
            is_tentative: self.doubt.is_some() || !self.rivals.is_empty(),
            ..Discovery::default()
        })
    }

    fn vouch(&self, has_lost: bool, scope: Scope) -> Result<(), DriverError> {
        let robot = &self.chosen.robot;
        if let Some(rival) = self.rivals.iter().find(|rival| rival.can_lose(scope) != has_lost) {
            let [losing, other] = if has_lost { [robot, &rival.robot] } else { [&rival.robot, robot] };
            return Err(DriverError(format!(
                "it can be called in two ways, and the file does not say which is meant. Check the right one.\n\
                 This can lose:\n    {losing}\nThis was not beaten:\n    {other}"
            )));
        }
        match &self.doubt {
            Some(doubt) if has_lost => Err(DriverError(format!(
                "it loses as we called it, but that may be our fault: {doubt}.\nCorrect this call if need be, and check it:\n    {robot}"
            ))),
            _ => Ok(()),
        }
    }
}
