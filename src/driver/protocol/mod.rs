//! Programs that speak our protocol: `cmd:` and `once:`.

mod line;
mod once;
mod program;

pub(super) use line::LineDriver;
pub(super) use once::OnceDriver;
pub(super) use program::with_shape;
