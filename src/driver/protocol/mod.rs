//! Programs that speak our protocol: `cmd:` and `once:`.

pub(crate) mod line;
pub(crate) mod once;
pub(crate) mod program;
