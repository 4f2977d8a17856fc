//! Whole games, played as their users play them. This is what console games and pages share.

mod bout;
mod contest;
mod driver;
mod habits;
mod judge;
mod levels;
mod lobby;
mod medium;
mod parallel;
mod seat;
mod tour;

pub(super) use bout::Trial;
pub(super) use levels::rank as level_rank;
pub(super) use lobby::{Lobby, Room, search};
pub(super) use medium::{Choice, Draws, End, Frame, Medium, Setup, Sighting, Sitting};
pub(super) use parallel::in_parallel;
pub(super) use tour::settle_on;
