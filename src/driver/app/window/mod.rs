//! Games in desktop windows, played as their users play them.
//!
//! An agent puts the toolkit behind a [`surface`], which takes clicks and tells what is drawn. Nothing here knows a
//! toolkit: the cells, the marks and the menus are all found by trying.

mod board;
mod grids;
mod learn;
mod menus;
mod offers;
mod place;
mod play;
mod probe;
mod surface;

pub(in crate::driver) use learn::learn;
