//! Playing real games against a bot until what happened makes a move table.
//!
//! Nothing here knows what a bot is made of: it is reached through the two capabilities of
//! `contract.rs`. A bot whose chance can be followed is *surveyed*, which plays every branch
//! once and can prove. Any other is *sampled*, in rounds that go where the need is greatest.

mod chain;
mod contract;
mod dice;
mod draws;
#[cfg(test)]
mod fakes;
mod hunt;
mod job;
mod known;
mod live;
mod plan;
mod player;
mod record;
mod sample;
mod scheduler;
mod scope;
mod search;
mod survey;
mod table;
#[cfg(test)]
mod tests;
mod witness;

pub(crate) use contract::{
    Ask, Branch, Capabilities, Driver, Effort, Instance, Outcome, Randomness, StateId, Turn, seed_of,
};
pub(crate) use dice::Dice;
pub(crate) use draws::Draws;
pub(crate) use live::LiveGame;
pub(crate) use scope::{Abort, KnownDefeat, Scope};
pub(crate) use search::explore;
