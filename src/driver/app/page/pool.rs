//! One browser, with a tab for each game that is going on.

use std::path::PathBuf;
use std::sync::mpsc::RecvTimeoutError;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use serde::Serialize;
use serde_json::json;

use super::browser::{self, Browser};
use super::folder::Folder;
use super::server::{Line, Server};
use super::wire::{Batch, Order, Report};
use crate::driver::check::Check;
use crate::lang::Site;
use crate::refusal::Refusal;
use crate::sandbox::{Deadline, Stopwatch, Wait};
use crate::sync::lock;
use crate::text::printable;
use crate::trace::{Event, trace};

/// For the browser to start, or to set up a tab.
const TIME_TO_START: Duration = Duration::from_secs(60);

/// How often to see that the browser still runs.
const POLL: Duration = Duration::from_millis(100);

/// A tab is replaced after this many games, since a process gives back their memory only in part.
const GAMES_PER_TAB: u32 = 400;

pub(super) struct BrowserPool {
    browser: Mutex<Browser>,
    server: Arc<Server>,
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

impl BrowserPool {
    /// In the first browser that starts.
    pub(super) fn open(site: Site, check: Check) -> Result<Self, Refusal> {
        let folder = Folder::of(site);
        let page = folder.address().ok_or_else(|| {
            Refusal::NoProgram(
                "it is hidden, or a link that leaves its folder; name the page by a path that is neither"
                    .to_owned(),
            )
        })?;
        let server = Server::start(folder, check.settings.online)
            .map_err(|cause| Refusal::Agent(format!("cannot serve the page on loopback: {cause}")))?;
        let (server, mut failures) = (Arc::new(server), Vec::new());
        for program in browser::find(check.settings.browser.as_deref())? {
            match Self::open_in(program, Arc::clone(&server), page.clone(), check) {
                Err(failure @ (Refusal::Agent(_) | Refusal::Unstartable { .. })) => {
                    trace(Event::Concluded, format_args!("a browser is passed over: {failure}"));
                    failures.push(failure.to_string());
                }
                opened => {
                    // What the others were denied says nothing of the page.
                    check.sandbox.take_denials();
                    return opened;
                }
            }
        }
        Err(Refusal::Agent(failures.join("\nBesides, ")).advising(browser::ANOTHER))
    }

    fn open_in(program: PathBuf, server: Arc<Server>, page: String, check: Check) -> Result<Self, Refusal> {
        let line = server.line();
        let browser = Browser::start(program, &server.door_to(line.address("pool")), server.port(), check)?;
        let pool =
            Self { browser: browser.into(), server, line: line.into(), vacant: Mutex::default(), page };
        pool.greet(&lock(&pool.line), check.deadline)?;
        Ok(pool)
    }

    pub(super) fn tab(&self) -> Tab<'_> {
        Tab { pool: self, place: None }
    }

    fn place(&self, deadline: Deadline) -> Result<Place, Refusal> {
        if let Some(place) = lock(&self.vacant).pop() {
            return Ok(place);
        }
        let line = self.server.line();
        self.arrange(&line, true, deadline)?;
        self.greet(&line, deadline)?;
        Ok(Place { line, games: 0 })
    }

    /// Puts the frame of a tab in, or takes it out, which ends its process.
    fn arrange(&self, tab: &Line, is_wanted: bool, deadline: Deadline) -> Result<(), Refusal> {
        let line = lock(&self.line);
        self.send(&line, &json!({ "address": tab.address("tab"), "is_wanted": is_wanted }));
        self.greet(&line, deadline)
    }

    /// Waits for an answer that no page can hold up.
    fn greet(&self, line: &Line, deadline: Deadline) -> Result<(), Refusal> {
        let answer = self.answer(line, deadline.wait(TIME_TO_START))?;
        let silence = format!("did not answer in {} s", TIME_TO_START.as_secs());
        answer.map(drop).ok_or_else(|| lock(&self.browser).failure(&silence))
    }

    fn answer(&self, line: &Line, wait: Wait) -> Result<Option<Vec<u8>>, Refusal> {
        let mut stopwatch = Stopwatch::start(wait);
        loop {
            match line.answers.recv_timeout(POLL) {
                Ok(answer) => {
                    lock(&self.browser).process.trace(Event::Seen, &answer);
                    return Ok(Some(answer));
                }
                Err(RecvTimeoutError::Disconnected) => return Ok(None),
                Err(RecvTimeoutError::Timeout) => lock(&self.browser).ensure_it_runs()?,
            }
            if lock(&self.browser).process.has_run_out(&mut stopwatch)? {
                return Ok(None);
            }
        }
    }

    fn send(&self, line: &Line, order: &impl Serialize) {
        let order = serde_json::to_vec(order).unwrap_or_default();
        lock(&self.browser).process.trace(Event::Typed, &order);
        let _ = line.orders.send(order);
    }

    pub(super) fn scripts(&self) -> Vec<String> {
        self.server.folder().scripts()
    }
}

/// Where one game after another is played. It gives no report if the page is still busy when the wait ends.
pub(super) struct Tab<'a> {
    pool: &'a BrowserPool,
    place: Option<Place>,
}

impl Tab<'_> {
    /// The path in the page's address.
    pub(super) fn page(&self) -> String {
        self.pool.page.clone()
    }

    /// Goes back to any saved state `from` first.
    pub(super) fn ask(
        &mut self,
        from: Option<&str>,
        orders: &[Order],
        wait: Wait,
    ) -> Result<Option<Report>, Refusal> {
        wait.deadline.check()?;
        if matches!(orders.first(), Some(Order::Open { .. })) {
            self.begin_a_game(wait.deadline)?;
        }
        let Some(Place { line, .. }) = &self.place else { return Ok(None) };
        self.pool.send(line, &Batch { from, orders });
        let Ok(Some(answer)) = self.pool.answer(line, wait) else {
            // Its answer may still come, so the tab is of no further use. Only the browser is waited for.
            self.give_up(wait.deadline.with_grace())?;
            return wait.deadline.check().map(|()| None);
        };
        let unworked =
            |cause: &str| Refusal::Agent(format!("our script failed in this page: {}", printable(cause)));
        let report: Report = serde_json::from_slice(&answer).map_err(|cause| unworked(&cause.to_string()))?;
        report.failure.as_deref().map_or(Ok(()), |failure| Err(unworked(failure)))?;
        Ok(Some(report))
    }

    fn begin_a_game(&mut self, deadline: Deadline) -> Result<(), Refusal> {
        if self.place.as_ref().is_some_and(|place| place.games >= GAMES_PER_TAB) {
            self.give_up(deadline)?;
        }
        let place = self.place.take().map_or_else(|| self.pool.place(deadline), Ok)?;
        self.place = Some(Place { games: place.games + 1, ..place });
        Ok(())
    }

    fn give_up(&mut self, deadline: Deadline) -> Result<(), Refusal> {
        self.place.take().map_or(Ok(()), |place| self.pool.arrange(&place.line, false, deadline))
    }
}

impl Drop for Tab<'_> {
    fn drop(&mut self) {
        lock(&self.pool.vacant).extend(self.place.take());
    }
}
