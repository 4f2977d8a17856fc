//! Playing a page whose board can be read.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use super::instance::{PageInstance, Saving};
use super::pool::BrowserPool;
use super::wire::Layer;
use crate::driver::app::{App, AppInstance, Setup};
use crate::driver::check::Check;
use crate::explore::{Capabilities, Effort, Randomness};
use crate::robot::Controls;
use crate::text::{excerpt, listed};

/// For sampling on once every position is played, unless the user has said how much.
const SPARE_TIME: Duration = Duration::from_secs(4);

pub(super) struct PageGame {
    pool: Arc<BrowserPool>,
    layer: Layer,
    /// The scripts that it is played without.
    withheld: Vec<String>,
    saving: Saving,
    spare_time: Option<Duration>,
}

impl PageGame {
    pub(super) fn new(
        pool: Arc<BrowserPool>,
        layer: Layer,
        withheld: Vec<String>,
        check: Check,
    ) -> Arc<Self> {
        let spare_time = check.settings.samples.is_none().then_some(SPARE_TIME);
        Arc::new(Self { pool, layer, withheld, saving: Saving::default(), spare_time })
    }
}

impl App for PageGame {
    fn instance(&self, _: u32) -> Box<dyn AppInstance + '_> {
        Box::new(PageInstance::new(self.pool.tab(), self.layer, &self.saving))
    }

    fn capabilities(&self) -> Capabilities {
        Capabilities {
            randomness: Randomness::Seen,
            assumption: "each game starts from a fresh page with empty storage, and the user moves within seconds: what it learns between games is not seen",
            editions: 1,
            has_twin: false,
            rewinds: self.saving.has_worked.load(Relaxed),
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

    fn controls(&self, setup: &Setup) -> Controls {
        setup.clicks()
    }

    fn files(&self) -> Vec<String> {
        self.pool.scripts()
    }

    fn manner(&self) -> String {
        let manner = "a move is a click on a cell, counted from 1 at the top left to 9 at the bottom right";
        let names = self.withheld.iter().take(3).map(|name| excerpt(name, 100));
        if self.withheld.is_empty() {
            manner.to_owned()
        } else {
            format!(
                "{manner}. It is played without {}, which it asks for and did not get",
                listed(names, "and")
            )
        }
    }
}
