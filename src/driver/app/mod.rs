//! Whole games, played as their users play them. This is what console games, pages and windows share.

mod contest;
mod contract;
mod driver;
mod ending;
mod game;
mod gui;
mod judge;
mod levels;
mod menus;
mod opening;
pub(super) mod page;
mod parallel;
mod picture;
mod quirks;
mod rematch;
mod roles;
mod rulings;
mod settle;
pub(super) mod text;
mod trial;
mod turn;
pub(super) mod window;

use contract::{App, AppInstance, Choice, End, Frame, Observation, Place, Setup, Start};
use levels::{names_a_strong_level, rank as level_rank};
use menus::{MenuSearch, Stop, search};
use opening::{LastOpening, Opening};
use parallel::in_parallel;
use settle::settle_on;
use trial::Trial;
