//! What passes between us and any loader.

use std::time::Instant;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::explore::{Dice, DriverError};
use crate::sandbox::{Process, Silence};

/// Starts each line that is a message, in JSON.
const MARKER: &str = "@ttt-analyze ";

#[derive(Serialize, Deserialize)]
#[serde(untagged)]
pub(crate) enum WireDice {
    Script { script: Vec<u64> },
    Roll { seed: u64, lean: bool },
}

impl From<&Dice> for WireDice {
    fn from(dice: &Dice) -> Self {
        match *dice {
            Dice::Script(ref script) => Self::Script { script: script.clone() },
            Dice::Fair { seed } => Self::Roll { seed, lean: false },
            Dice::Leaning { seed } => Self::Roll { seed, lean: true },
        }
    }
}

impl From<WireDice> for Dice {
    fn from(dice: WireDice) -> Self {
        match dice {
            WireDice::Script { script } => Self::Script(script),
            WireDice::Roll { seed, lean: false } => Self::Fair { seed },
            WireDice::Roll { seed, lean: true } => Self::Leaning { seed },
        }
    }
}

pub(crate) fn next_message<M: DeserializeOwned>(
    process: &mut Process,
    until: Instant,
) -> Result<Result<M, Silence>, DriverError> {
    loop {
        let line = match process.next_line(until) {
            Ok(line) => line,
            Err(silence) => return Ok(Err(silence)),
        };
        if let Some(message) = line.strip_prefix(MARKER) {
            let unreadable = |cause| DriverError(format!("the loader's message could not be read: {cause}"));
            return serde_json::from_str(message).map(Ok).map_err(unreadable);
        }
    }
}
