//! What the drivers of the two protocols share.

use std::sync::Arc;
use std::time::Duration;

use crate::driver::check::Check;
use crate::driver::reply::{failure, quoted};
use crate::driver::settings::Settings;
use crate::explore::{Capabilities, Effort, Outcome, Randomness};
use crate::game::Shape;
use crate::lang::Runnable;
use crate::refusal::Refusal;
use crate::robot::Cause;
use crate::sandbox::{Launch, Process, Workspace};

/// A program, with what it is started with.
pub(super) struct Launcher(Runnable);

impl Launcher {
    pub(super) fn new(runnable: Runnable, check: Check) -> Self {
        Self(Runnable { launch: with_shape(runnable.launch, check.shape), ..runnable })
    }

    /// Starts it in `workspace`, which is made if need be and keeps what earlier runs have left there.
    pub(super) fn start(&self, workspace: &mut Option<Arc<Workspace>>) -> Result<Process, Refusal> {
        let ready = workspace.take().map_or_else(|| self.0.blueprint.workspace().map(Arc::new), Ok)?;
        Process::start(Arc::clone(workspace.insert(ready)), &self.0.launch)
    }
}

/// With the variables that tell a bot its board.
pub(in crate::driver) fn with_shape(launch: Launch, shape: Shape) -> Launch {
    launch
        .env("TTT_SIZE", shape.size().to_string())
        .env("TTT_K", shape.k().to_string())
        .env("PYTHONUNBUFFERED", "1")
}

/// The capabilities of a program that speaks a protocol.
pub(super) fn capabilities(settings: &Settings) -> Capabilities {
    const UNSEEN: &str = "a program's chance cannot be seen";
    Capabilities {
        randomness: if settings.deterministic {
            Randomness::Vouched
        } else {
            Randomness::Unseen(UNSEEN.to_owned())
        },
        assumption: "the bot's possible answers depend on the request alone",
        editions: 2,
        has_twin: false,
        rewinds: true,
        sees_endings: false,
        takes_any_board: true,
        instances_per_thread: 1,
        effort: Effort {
            samples: if settings.deterministic { 2 } else { 20 },
            batch: 20,
            spare_games: usize::MAX,
            spare_time: Some(if settings.samples.is_some() {
                Duration::from_secs(60)
            } else {
                Duration::from_secs(10)
            }),
            least_time: Duration::ZERO,
            patience: Duration::MAX,
        },
    }
}

/// The words of a reply, whatever separators and brackets stand between them.
pub(super) fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| c.is_whitespace() || ",()[]".contains(c)).filter(|word| !word.is_empty())
}

pub(super) fn unreadable(line: &str, expected: &str, process: &Process) -> Outcome {
    failure(Cause::UnreadableReply, &format!("it answered {}; expected {expected}", quoted(line)), process)
}
