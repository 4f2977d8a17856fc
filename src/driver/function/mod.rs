//! Functions in Python and JavaScript files, played through an agent.

mod call;
mod calls;
pub(super) mod discover;
mod driver;
mod value;

pub(super) use call::Call;
pub(super) use driver::FunctionDriver;
