//! Games that are played by clicks: pages and windows.
//!
//! Each stands behind a [`Surface`], which takes clicks and tells what is drawn. Nothing here knows a toolkit: the
//! cells, the marks and the menus are all found by trying.

mod board;
mod game;
mod grids;
mod instance;
mod learn;
mod looks;
mod menus;
mod miss;
mod offers;
mod place;
mod probe;
mod purposes;
mod reading;
mod situation;
mod surface;
mod survey;
mod visited;

pub(super) use learn::learn;
pub(super) use looks::{Layer, Looks};
pub(super) use miss::Miss;
pub(super) use place::Grid;
pub(super) use surface::{Act, Deed, Gui, Outcome, Progress, Reaction, Surface};
pub(super) use survey::Survey;
