//! Games that are played by clicks: pages and windows.
//!
//! Each stands behind a [`Surface`], which takes clicks and tells what is drawn. Nothing here knows a toolkit: the
//! cells, the marks and the menus are all found by trying.

mod board;
mod game;
mod geometry;
mod grids;
mod instance;
mod learn;
mod looks;
mod menus;
mod miss;
mod offers;

mod probe;
mod purposes;
mod reading;
mod sheets;
mod situation;
mod surface;
mod survey;
mod tiles;
mod visited;

pub(super) use geometry::Grid;
pub(super) use learn::learn;
pub(super) use looks::{Layer, Looks};
pub(super) use miss::Miss;
pub(super) use surface::{Act, Aftermath, Deed, Gui, Progress, Reaction, Surface};
pub(super) use survey::Survey;
