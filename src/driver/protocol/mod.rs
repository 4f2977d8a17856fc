//! Programs that speak our protocol: `cmd:` and `once:`.

mod line;
mod once;
mod shared;

pub(super) use line::LineDriver;
pub(super) use once::OnceDriver;
pub(super) use shared::with_shape;
