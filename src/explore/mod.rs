//! Playing real games against a bot until what happened makes a move table.
//!
//! Nothing here knows what a bot is made of: it is reached through the two traits of
//! `contract.rs`. A bot whose chance can be followed is *surveyed*, which plays every branch
//! once and can prove. Any other is *sampled*, in rounds that go where the need is greatest.

mod contract;
mod crew;
#[cfg(test)]
mod fakes;
mod hunt;
mod job;
mod live;
mod plan;
mod player;
mod record;
mod sample;
mod search;
mod survey;
mod table;
mod terms;
#[cfg(test)]
mod tests;
mod witness;

pub(crate) use contract::{
    Ask, Branch, Dice, Digest, Driver, DriverError, Effort, Luck, Outcome, Seat, Traits, Turn,
};
pub(crate) use live::LiveGame;
pub(crate) use search::explore;
pub(crate) use terms::{Terms, Trouble};
