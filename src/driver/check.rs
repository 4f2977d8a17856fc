//! One check of one bot: what every stage of it works with.

use std::time::Duration;

use super::settings::Settings;
use crate::game::{Shape, Side};
use crate::lang::Context;
use crate::progress::Progress;
use crate::sandbox::{Deadline, Sandbox, Wait};

#[derive(Clone, Copy)]
pub(super) struct Check<'a> {
    pub(super) settings: &'a Settings,
    pub(super) shape: Shape,
    /// The sides whose games are asked for.
    pub(super) firsts: &'a [Side],
    pub(super) sandbox: &'a Sandbox,
    pub(super) deadline: Deadline,
    pub(super) progress: &'a dyn Progress,
}

impl<'a> Check<'a> {
    /// With `limit` on its time, unless it has one.
    pub(super) fn bounded(self, limit: Duration) -> Self {
        Self { deadline: self.deadline.or(limit), ..self }
    }

    /// For one move.
    pub(super) fn wait(self) -> Wait {
        self.deadline.wait(self.settings.timeout)
    }

    pub(super) fn context(self) -> Context<'a> {
        Context { sandbox: self.sandbox, deadline: self.deadline, interpreters: &self.settings.interpreters }
    }
}
