//! Whole games, played as their users play them. This is what console games and pages share.

mod contest;
mod contract;
mod driver;
pub(super) mod gui;
mod judge;
mod levels;
mod menus;
mod parallel;
mod quirks;
mod settle;
pub(super) mod text;
mod trial;
mod turn;

pub(crate) use contract::{App, AppInstance, Choice, Draws, End, Frame, Observation, Setup};
pub(crate) use levels::rank as level_rank;
pub(crate) use menus::{MenuSearch, Stop, search};
pub(crate) use parallel::in_parallel;
pub(crate) use settle::settle_on;
pub(crate) use trial::Trial;
