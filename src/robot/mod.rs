//! What a robot is, and the two kinds that come from files: rule lists and move tables.

mod account;
mod builtin;
mod contract;
mod controls;
mod described;
mod picture;
mod rule;
mod rule_file;
mod rule_robot;
mod rule_text;
mod table;
mod table_file;

pub use contract::{Decision, Memory, Robot};
pub use rule::Rule;
pub use rule_file::RuleFileError;
pub use rule_robot::RuleRobot;

pub(crate) use account::{Account, Cause, Evidence, Fault, Misruling, Oversight};
pub(crate) use builtin::Builtin;
pub(crate) use controls::{BY_CHANCE, Controls};
pub(crate) use described::{Described, Undescribed};
pub(crate) use picture::Picture;
pub(crate) use rule_robot::{MAX_STEPS, Step};
pub(crate) use table::{Answer, MAX_POSITIONS, MoveTable, Moves, Question, Sample};
