//! A page that is served, and open in a browser.

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use super::pool::BrowserPool;
use super::refusal::{NOUN, refusal};
use super::surface::{Experience, PageSurface};
use crate::driver::adapter::Playable;
use crate::driver::app::gui::{self, Gui, Surface};
use crate::driver::check::Check;
use crate::explore::{Capabilities, Effort, Randomness};
use crate::lang::Site;
use crate::refusal::Refusal;
use crate::sync::lock;

/// For sampling on once every position is played, unless the user has said how much.
const SPARE_TIME: Duration = Duration::from_secs(4);

pub(crate) fn learn(folder: &Path, file: &Path, check: Check) -> Result<Playable, Refusal> {
    check.progress.begin("Learning the page", 0);
    let site = Site::open(folder, file, &check.context())?;
    // A bundler looks for settings in many places.
    check.sandbox.take_denials();
    let file = site.page.clone();
    let page = Arc::new(Page {
        pool: BrowserPool::open(site, check)?,
        experience: Experience::default(),
        spare_time: check.settings.samples.is_none().then_some(SPARE_TIME),
    });
    gui::learn(page.clone(), check, |miss| refusal(miss, &file, &lock(&page.experience.withheld), check))
}

struct Page {
    pool: BrowserPool,
    experience: Experience,
    spare_time: Option<Duration>,
}

impl Gui for Page {
    fn surface(&self, _: u32) -> Box<dyn Surface + '_> {
        Box::new(PageSurface::new(self.pool.tab(), &self.experience))
    }

    fn capabilities(&self) -> Capabilities {
        Capabilities {
            randomness: Randomness::Seen,
            assumption: "each game starts from a fresh page with empty storage, and the user moves within seconds: what it learns between games is not seen",
            editions: 1,
            has_twin: false,
            rewinds: self.experience.has_saved.load(Relaxed),
            sees_endings: true,
            takes_any_board: false,
            instances_per_thread: 1,
            effort: Effort {
                samples: 1,
                batch: 1,
                spare_games: 600,
                spare_time: self.spare_time,
                least_time: Duration::ZERO,
                patience: Duration::from_secs(150),
            },
        }
    }

    fn goes_back_exactly(&self) -> bool {
        false
    }

    fn noun(&self) -> &'static str {
        NOUN
    }

    fn files(&self) -> Vec<String> {
        self.pool.scripts()
    }

    fn lacks(&self) -> Vec<String> {
        lock(&self.experience.withheld)
            .iter()
            .filter(|file| file.is_code)
            .map(|file| file.name.clone())
            .collect()
    }
}
