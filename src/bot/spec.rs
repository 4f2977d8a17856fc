//! Which bot is meant, and the driver that plays it. No other file asks what kind a bot is.

use super::adapter::Adapter;
use super::function::{Call, FunctionDriver};
use super::line::LineDriver;
use super::once::OnceDriver;
use super::program::Program;
use super::settings::{Flag, Settings};
use crate::game::Shape;

#[derive(Clone)]
pub(crate) struct Bot {
    kind: Kind,
    pub(super) shape: Shape,
    pub(super) settings: Settings,
}

#[derive(Clone)]
enum Kind {
    /// A program that is kept running.
    Line(Program),
    /// A program that is started for each move.
    Once(Program),
    Function(Call),
}

impl Bot {
    /// `None` if `spec` names some other kind of robot.
    pub(crate) fn parse(spec: &str, shape: Shape, settings: &Settings) -> Option<Result<Self, String>> {
        let kind = match spec.split_once(':') {
            Some((prefix, command)) if prefix.eq_ignore_ascii_case("cmd") => {
                Program::parse(command).map(Kind::Line)
            }
            Some((prefix, command)) if prefix.eq_ignore_ascii_case("once") => {
                Program::parse(command).map(Kind::Once)
            }
            _ => Call::parse(spec)?.map(Kind::Function),
        };
        Some(kind.map(|kind| Self { kind, shape, settings: settings.clone() }))
    }

    /// A short name, such as `tictactoe.py:minimax`.
    pub(crate) fn name(&self) -> String {
        match &self.kind {
            Kind::Line(program) | Kind::Once(program) => program.to_string(),
            Kind::Function(call) => call.name(),
        }
    }

    /// Whether `flag` makes a difference to this bot.
    pub(crate) fn heeds(&self, flag: Flag) -> bool {
        match flag {
            Flag::History => matches!(self.kind, Kind::Line(_)),
            Flag::Deterministic => matches!(self.kind, Kind::Line(_) | Kind::Once(_)),
            Flag::Mark | Flag::Samples | Flag::TimeLimit => true,
        }
    }

    /// Whether requests carry the moves so far.
    pub(crate) fn with_history(&self) -> bool {
        self.settings.history && self.heeds(Flag::History)
    }

    pub(super) fn adapter(&self) -> Box<dyn Adapter> {
        let (shape, settings) = (self.shape, self.settings.clone());
        match self.kind.clone() {
            Kind::Line(program) => Box::new(LineDriver::new(program, shape, settings)),
            Kind::Once(program) => Box::new(OnceDriver::new(program, shape, settings)),
            Kind::Function(call) => Box::new(FunctionDriver::new(call, shape, settings)),
        }
    }
}
