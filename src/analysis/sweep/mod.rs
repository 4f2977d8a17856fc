//! The engine that merges games where they meet in a position, for robots without memory.
//!
//! [`forward`] asks the robot once in each position that it can reach, and
//! [`backward`] adds up the games from the full board back to the openings.

mod backward;
mod forward;

pub(super) use backward::backward;
pub(super) use forward::{HasMemory, forward};
