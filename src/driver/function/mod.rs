//! Functions in Python and JavaScript files, played through a loader.

mod call;
pub(super) mod discover;
mod driver;
mod loader;
mod value;

pub(super) use call::Call;
pub(super) use driver::FunctionDriver;
