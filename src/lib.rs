//! Plays every possible game against a tic-tac-toe robot, and either proves that it
//! never loses or finds the game that beats it.
//!
//! Implement [`Robot`], or read a [`RuleRobot`] from a rule file, and pass it to
//! [`analyze`]. This test fails, and prints the losing moves, if the robot can be beaten:
//!
//! ```
//! use ttt_analyze::{Decision, Memory, Position, Robot, Rule, Shape, Side, Verdict, analyze};
//!
//! struct Careful;
//!
//! impl Robot for Careful {
//!     fn decide(&self, position: Position, _: Memory) -> Decision {
//!         let plan = [Rule::Win, Rule::Block, Rule::PreventFork, Rule::Center, Rule::Corner];
//!         let found = plan.iter().map(|rule| rule.cells(position)).find(|cells| !cells.is_empty());
//!         // It may play any of these cells, and the analysis follows every one.
//!         Decision::any_of(found.unwrap_or(position.free_cells()))
//!     }
//! }
//!
//! for first in [Side::Robot, Side::User] {
//!     let analysis = analyze(&Careful, Shape::classic(), first)?;
//!     assert_eq!(analysis.verdict(), Verdict::NeverLoses, "{:?}", analysis.shortest_loss());
//! }
//! # Ok::<(), ttt_analyze::TooLarge>(())
//! ```
//!
//! The default feature, `cli`, is the command line with its drivers of outside bots. A test that
//! only calls [`analyze`] builds faster with `default-features = false`.

#![cfg_attr(
    not(feature = "cli"),
    allow(dead_code, unused_imports, reason = "much of the analysis is only called by the command line")
)]

mod analysis;
#[cfg(all(feature = "cli", not(unix)))]
compile_error!(
    "the command needs Linux or macOS; on Windows use WSL, or `default-features = false` for the library"
);

#[cfg(feature = "cli")]
mod cli;
#[cfg(feature = "cli")]
mod driver;
#[cfg(feature = "cli")]
mod explore;
mod game;
#[cfg(feature = "cli")]
mod grade;
#[cfg(feature = "cli")]
mod lang;
#[cfg(feature = "cli")]
mod paste;
mod progress;
#[cfg(feature = "cli")]
mod refusal;
#[cfg(feature = "cli")]
mod report;
mod robot;
#[cfg(feature = "cli")]
mod sandbox;
#[cfg(feature = "cli")]
mod sync;
mod text;
#[cfg(feature = "cli")]
mod trace;

pub use analysis::{Analysis, Odds, Probability, Tally, TooLarge, Totals, Verdict, analyze, enumerate};
#[cfg(feature = "cli")]
pub use cli::run_cli;
pub use game::{Cell, CellSet, Cells, Mark, Position, PositionError, Shape, ShapeError, Side};
pub use robot::{Decision, Memory, Robot, Rule, RuleFileError, RuleRobot};
