//! Web pages as a surface for the learner, in the user's own browser.
//!
//! We serve the page's folder on loopback, with the code in `scripts` put ahead of the page's own. That code
//! owns time and chance, clicks, and tells what is shown. It takes its orders from the same server.

mod browser;
mod folder;
mod http;
mod markup;
mod performance;
mod pool;
mod refusal;
mod rewrite;
mod scripts;
mod server;
mod site;
mod surface;
mod variables;

mod wire;

pub(crate) use site::learn;
