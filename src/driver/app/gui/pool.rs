//! One browser, with a tab for each game that is going on.

use std::path::Path;
use std::sync::mpsc::RecvTimeoutError;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use serde::Serialize;
use serde_json::json;

use super::browser::Browser;
use super::folder::Folder;
use super::server::{Line, Server};
use super::wire::{Cast, Layer, Order, Report};
use crate::driver::app::Choice;
use crate::driver::settings::{Settings, Wait};
use crate::explore::DriverError;
use crate::text::printable;

/// For the browser to start, or to set up a tab.
const TIME_TO_START: Duration = Duration::from_secs(60);

/// How often to see that the browser still runs.
const POLL: Duration = Duration::from_millis(250);

/// A tab is replaced after this many games, since a process gives back their memory only in part.
const GAMES_PER_TAB: u32 = 400;

pub(super) struct BrowserPool {
    browser: Mutex<Browser>,
    server: Server,
    /// To the page that holds the tabs.
    line: Mutex<Line>,
    vacant: Mutex<Vec<Place>>,
    /// The path in the page's address.
    page: String,
}

struct Place {
    line: Line,
    games: u32,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl BrowserPool {
    pub(super) fn open(folder: &Path, file: &Path, settings: &Settings) -> Result<Self, DriverError> {
        let unserved = |cause| DriverError(format!("cannot serve the page on loopback: {cause}"));
        let folder = Folder::at(folder).map_err(unserved)?;
        let page = folder.address_of(file).ok_or_else(|| {
            DriverError(
                "it is hidden, or a link that leaves its folder; name the page by a path that is neither"
                    .to_owned(),
            )
        })?;
        let server = Server::start(folder, settings.online).map_err(unserved)?;
        let line = server.line();
        let browser = Browser::start(&server.door_to(line.address("pool")), server.port(), settings)?;
        let pool =
            Self { browser: browser.into(), server, line: line.into(), vacant: Mutex::default(), page };
        pool.greet(&lock(&pool.line))?;
        Ok(pool)
    }

    pub(super) fn tab(&self) -> Tab<'_> {
        Tab { pool: self, place: None }
    }

    fn place(&self) -> Result<Place, DriverError> {
        if let Some(place) = lock(&self.vacant).pop() {
            return Ok(place);
        }
        let line = self.server.line();
        self.arrange(&line, true)?;
        self.greet(&line)?;
        Ok(Place { line, games: 0 })
    }

    /// Puts the frame of a tab in, or takes it out, which ends its process.
    fn arrange(&self, tab: &Line, is_wanted: bool) -> Result<(), DriverError> {
        let line = lock(&self.line);
        send(&line, &json!({ "address": tab.address("tab"), "is_wanted": is_wanted }));
        self.greet(&line)
    }

    /// Waits for an answer that no page can hold up.
    fn greet(&self, line: &Line) -> Result<(), DriverError> {
        let answer = self.answer(line, Instant::now() + TIME_TO_START)?;
        let silence = format!("did not answer in {} s", TIME_TO_START.as_secs());
        answer.map(drop).ok_or_else(|| lock(&self.browser).failure(&silence))
    }

    fn answer(&self, line: &Line, until: Instant) -> Result<Option<Vec<u8>>, DriverError> {
        while let Some(left) = until.checked_duration_since(Instant::now()) {
            match line.answers.recv_timeout(left.min(POLL)) {
                Ok(answer) => return Ok(Some(answer)),
                Err(RecvTimeoutError::Timeout) => lock(&self.browser).ensure_it_runs()?,
                Err(RecvTimeoutError::Disconnected) => break,
            }
        }
        Ok(None)
    }
}

fn send(line: &Line, order: &impl Serialize) {
    let _ = line.orders.send(serde_json::to_vec(order).unwrap_or_default());
}

/// Where one game after another is played. Its methods give `None` if the page is still busy when the wait ends.
pub(super) struct Tab<'a> {
    pool: &'a BrowserPool,
    place: Option<Place>,
}

impl Tab<'_> {
    pub(super) fn open(
        &mut self,
        choices: &[Choice],
        cast: Cast,
        layer: Layer,
        surveys: bool,
        wait: Wait,
    ) -> Result<Option<Report>, DriverError> {
        if self.place.as_ref().is_some_and(|place| place.games >= GAMES_PER_TAB) {
            self.give_up()?;
        }
        let place = self.place.take().map_or_else(|| self.pool.place(), Ok)?;
        self.place = Some(Place { games: place.games + 1, ..place });
        let steps = choices.iter().map(|choice| &*choice.key).collect();
        self.ask(&Order::Open { page: &self.pool.page, steps, cast, layer, surveys }, wait)
    }

    pub(super) fn ask(&mut self, order: &Order, wait: Wait) -> Result<Option<Report>, DriverError> {
        let Some(Place { line, .. }) = &self.place else { return Ok(None) };
        send(line, order);
        let Some(answer) = self.pool.answer(line, wait.renewed().until)? else {
            return self.give_up().map(|()| None);
        };
        let unworked =
            |cause: &str| DriverError(format!("our script failed in this page: {}", printable(cause)));
        let report: Report = serde_json::from_slice(&answer).map_err(|cause| unworked(&cause.to_string()))?;
        report.failure.as_deref().map_or(Ok(()), |failure| Err(unworked(failure)))?;
        Ok(Some(report))
    }

    fn give_up(&mut self) -> Result<(), DriverError> {
        self.place.take().map_or(Ok(()), |place| self.pool.arrange(&place.line, false))
    }
}

impl Drop for Tab<'_> {
    fn drop(&mut self) {
        lock(&self.pool.vacant).extend(self.place.take());
    }
}
