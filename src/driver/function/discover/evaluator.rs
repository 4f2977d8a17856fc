//! An agent that shows what a file holds, and evaluates trial expressions, each in the freshly loaded file.

use std::sync::Arc;
use std::time::Duration;

use serde::Deserialize;
use serde_json::json;

use super::shown::{Fields, Shown};
use crate::driver::agent::{Agent, Agents, End, Message, out_of_turn};
use crate::driver::check::Check;
use crate::explore::Dice;
use crate::game::Mark;
use crate::refusal::Refusal;
use crate::sandbox::{Silence, Wait};

/// An agent that has not broken off a trial this long after its time is replaced.
const GRACE: Duration = Duration::from_secs(3);

#[derive(Deserialize)]
pub(super) struct Inventory {
    /// The file's top-level names and exports.
    pub(super) names: Fields,
    /// The text of the file, and of the user's files that it loads.
    pub(super) sources: Vec<String>,
}

pub(super) enum Evaluation {
    Value(Shown),
    Crash(String),
    Slow,
}

pub(super) struct Evaluator {
    agents: Arc<Agents>,
    setup: String,
    agent: Option<Agent>,
    wait: Wait,
}

impl Evaluator {
    pub(super) fn open(agents: &Arc<Agents>, check: Check) -> Result<(Self, Inventory), Refusal> {
        let setup = check.settings.setup.clone().unwrap_or_default();
        let mut evaluator = Self { agents: Arc::clone(agents), setup, agent: None, wait: check.wait() };
        let (agent, inventory) = evaluator.start()?;
        evaluator.agent = Some(agent);
        Ok((evaluator, inventory))
    }

    fn start(&self) -> Result<(Agent, Inventory), Refusal> {
        let mut agent =
            self.agents.start(json!({"expression": "", "setup": self.setup, "trials": true}), 0)?;
        let Message::Inventory(inventory) = agent.await_loading(self.wait)? else {
            return Err(out_of_turn());
        };
        Ok((agent, read(inventory)?))
    }

    /// The value of `expression`, where the bot is `mark` on `board`. `seed` decides its dice.
    pub(super) fn attempt(
        &mut self,
        expression: &str,
        (board, mark): (&str, Mark),
        seed: usize,
        patience: Duration,
    ) -> Result<Evaluation, Refusal> {
        let mut agent = self.agent.take().map_or_else(|| self.start().map(|(agent, _)| agent), Ok)?;
        agent.request(&json!({
            "expression": expression,
            "board": board,
            "mark": mark.to_string(),
            "dice": [Dice::Fair { seed: seed as u64 }],
            "seconds": patience.as_secs_f64(),
        }));

        let end = match agent.await_turns(self.wait.deadline.wait(patience + GRACE)) {
            Ok(Ok(mut turns)) => turns.swap_remove(0).end,
            Ok(Err(Silence::TimedOut)) => return Ok(Evaluation::Slow),
            Ok(Err(Silence::Exited(status))) => {
                return Ok(Evaluation::Crash(format!("the interpreter ended ({status})")));
            }
            Err(Refusal::Unloaded(cause)) => return Ok(Evaluation::Crash(cause)),
            Err(refusal) => return Err(refusal),
        };
        let agent = self.agent.insert(agent);
        Ok(match end {
            End::Returned { value, .. } => Evaluation::Value(read(value)?),
            End::Crashed(trace) => Evaluation::Crash(agent.shown(&trace)),
            _ => Evaluation::Slow,
        })
    }

    /// The value of an expression that should take no time, if it has one.
    pub(super) fn look_at(&mut self, expression: &str) -> Result<Option<Shown>, Refusal> {
        let trial = self.attempt(expression, (".........", Mark::X), 0, Duration::from_secs(1))?;
        Ok(if let Evaluation::Value(value) = trial { Some(value) } else { None })
    }
}

fn read<T: serde::de::DeserializeOwned>(value: serde_json::Value) -> Result<T, Refusal> {
    serde_json::from_value(value)
        .map_err(|cause| Refusal::Agent(format!("a value could not be read: {cause}")))
}
