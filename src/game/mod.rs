//! The game itself: shapes, cells, positions, notation and perfect play.

pub(crate) mod board_text;
mod buffer;
mod cell;
mod chances;
pub(crate) mod encoding;
mod fraction;
mod layout;
mod lines;
mod notation;
mod position;
mod route;
mod shape;
mod side;
mod solver;

pub use cell::{Cell, CellSet, Cells};
pub use position::{Position, PositionError};
pub use shape::{Shape, ShapeError};
pub use side::{Mark, Side};

pub(crate) use buffer::Buffer;
pub(crate) use fraction::Fraction;
pub(crate) use layout::{Block, Layer, Layout};
pub(crate) use lines::{Line, Lines};
pub(crate) use notation::Notation;
pub(crate) use route::Route;
pub(crate) use shape::{MAX_CELLS, Size};
pub(crate) use solver::{Outcome, Prospect, Prospects, Solver};
