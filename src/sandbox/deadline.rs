//! The time that a check has, from its build to its report.

use std::time::{Duration, Instant};

use crate::refusal::Refusal;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Deadline {
    started: Instant,
    /// As the user knows it.
    limit: Option<Duration>,
    /// How long after `started` it passes.
    span: Option<Duration>,
}

/// How long a bot may take over one thing, within the time of its whole check.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Wait {
    pub(crate) timeout: Duration,
    pub(crate) deadline: Deadline,
}

impl Deadline {
    /// From now on. Without a limit it never passes.
    pub(crate) fn after(limit: Option<Duration>) -> Self {
        Self { started: Instant::now(), limit, span: limit }
    }

    /// With `limit` from the same start, unless it has one.
    pub(crate) fn or(self, limit: Duration) -> Self {
        Self { limit: self.limit.or(Some(limit)), span: self.span.or(Some(limit)), ..self }
    }

    /// For a stage that may have this share of the time that is left.
    pub(crate) fn share(self, share: f64) -> Self {
        Self { span: self.left().map(|left| self.elapsed() + left.mul_f64(share)), ..self }
    }

    /// For what must still be done once the time is up. A limit holds to within a tenth and two seconds.
    pub(crate) fn with_grace(self) -> Self {
        Self { span: self.span.map(|span| span.mul_f64(1.08) + Duration::from_secs(1)), ..self }
    }

    pub(crate) fn limit(self) -> Option<Duration> {
        self.limit
    }

    pub(crate) fn elapsed(self) -> Duration {
        self.started.elapsed()
    }

    pub(crate) fn left(self) -> Option<Duration> {
        self.span.map(|span| span.saturating_sub(self.elapsed()))
    }

    pub(crate) fn has_passed(self) -> bool {
        self.left() == Some(Duration::ZERO)
    }

    /// An error once it has passed.
    pub(crate) fn check(self) -> Result<(), Refusal> {
        match self.limit {
            Some(limit) if self.has_passed() => {
                Err(Refusal::OutOfTime { limit, during: "before it could be checked".to_owned() })
            }
            _ => Ok(()),
        }
    }

    pub(crate) fn wait(self, timeout: Duration) -> Wait {
        Wait { timeout, deadline: self }
    }
}

impl Wait {
    pub(crate) fn longer(self, extra: Duration) -> Self {
        Self { timeout: self.timeout + extra, ..self }
    }

    pub(crate) fn seconds(self) -> f64 {
        self.timeout.as_secs_f64()
    }
}

/// What one thread has spent so far.
#[derive(Clone, Copy, Default)]
pub(super) struct ThreadTimes {
    pub(super) run: Duration,
    /// In line for a core.
    pub(super) queued: Duration,
}
