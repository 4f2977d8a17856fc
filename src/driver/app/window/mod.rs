//! Desktop windows as a surface for the learner. An agent stands in for the toolkit's screen, and for the user.

mod surface;
mod wire;

use std::sync::Arc;
use std::time::Duration;

use self::surface::WindowSurface;
use super::gui::{self, Gui, Surface};
use super::text::Terminal;
use crate::driver::adapter::Playable;
use crate::driver::check::Check;
use crate::explore::{Capabilities, Effort, Randomness};
use crate::refusal::Refusal;

const NOUN: &str = "window";

/// `terminal` runs it under an agent that plays windows.
pub(in crate::driver) fn learn(terminal: Arc<dyn Terminal>, check: Check) -> Result<Playable, Refusal> {
    check.progress.begin("Learning the window", 0);
    gui::learn(Arc::new(Windows(terminal)), check, |miss| miss.refusal(NOUN, check.wait().seconds(), &[]))
}

struct Windows(Arc<dyn Terminal>);

impl Gui for Windows {
    fn surface(&self, edition: u32) -> Box<dyn Surface + '_> {
        Box::new(WindowSurface::new(self.0.session(edition)))
    }

    fn capabilities(&self) -> Capabilities {
        let nature = self.0.nature();
        Capabilities {
            randomness: Randomness::Seen,
            assumption: "each run of the program starts afresh, and the user clicks the middle of a cell",
            editions: if nature.has_editions { 4 } else { 1 },
            rewinds: nature.rewinds,
            sees_endings: true,
            takes_any_board: false,
            has_twin: false,
            instances_per_thread: nature.copies_per_core,
            effort: Effort {
                samples: 1,
                batch: 1,
                spare_games: 600,
                spare_time: Some(Duration::from_secs(3)),
                least_time: Duration::ZERO,
                patience: Duration::from_secs(60),
            },
        }
    }

    fn goes_back_exactly(&self) -> bool {
        self.0.nature().rewinds
    }

    fn noun(&self) -> &'static str {
        NOUN
    }

    fn files(&self) -> Vec<String> {
        self.0.files()
    }
}
