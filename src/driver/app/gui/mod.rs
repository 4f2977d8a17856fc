//! Web pages, played in the user's own browser.
//!
//! We serve the page's folder on loopback, with the code in `scripts` put ahead of the page's own. That code
//! owns time and chance, clicks, and reads the board. It takes its orders from the same server.

mod browser;
mod folder;
mod http;
mod instance;
mod learn;
mod markup;
mod menus;
mod offers;
mod play;
mod pool;
mod probe;
mod rewrite;
mod scripts;
mod server;
mod variables;
mod visited;
mod wire;

pub(crate) use learn::learn;
pub(super) use visited::{Novelty, Visits};
pub(super) use wire::{Control, Inspection, named};
