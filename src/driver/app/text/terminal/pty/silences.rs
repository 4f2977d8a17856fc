//! What the runs so far have shown of a program's silences.
//!
//! Where the system cannot say that a program waits for input, only a long silence shows it. A line that
//! has always been followed by one is taken for a prompt, after which a short silence is enough.

use std::collections::HashMap;
use std::sync::{Mutex, MutexGuard};
use std::time::Duration;

use crate::sync::lock;

pub(super) const SHORT_SILENCE: Duration = Duration::from_millis(30);
pub(super) const LONG_SILENCE: Duration = Duration::from_millis(3200);

/// How many long silences make a prompt.
const PROOFS: u32 = 2;

#[derive(Default)]
pub(super) struct Silences(Mutex<Record>);

#[derive(Default)]
struct Record {
    /// By the words of a last line, how often it stayed silent; `None` once it has gone on by itself.
    silences: HashMap<String, Option<u32>>,
    idle: Duration,
    busy: Duration,
}

impl Silences {
    fn record(&self) -> MutexGuard<'_, Record> {
        lock(&self.0)
    }

    /// How long a silence after `output` shows that the program waits.
    pub(super) fn telling_silence(&self, output: &[u8]) -> Duration {
        let proofs = self.record().silences.get(&last_words(output)).copied().flatten();
        if proofs >= Some(PROOFS) { SHORT_SILENCE } else { LONG_SILENCE }
    }

    pub(super) fn stayed_silent_after(&self, output: &[u8]) {
        if let Some(proofs) = self.record().silences.entry(last_words(output)).or_insert(Some(0)) {
            *proofs = proofs.saturating_add(1);
        }
    }

    pub(super) fn went_on_after(&self, output: &[u8]) {
        self.record().silences.insert(last_words(output), None);
    }

    pub(super) fn spent(&self, idle: Duration, busy: Duration) {
        let mut record = self.record();
        record.idle += idle;
        record.busy += busy;
    }

    /// Whether enough of its time is idle for the rest to be worth measuring exactly.
    pub(super) fn sleeps(&self) -> bool {
        let record = self.record();
        record.idle * 10 > record.busy
    }

    pub(super) fn copies_per_core(&self, most: usize) -> usize {
        let record = self.record();
        let spare = record.idle.as_micros().checked_div(record.busy.as_micros()).unwrap_or(0);
        usize::try_from(spare + 1).map_or(most, |copies| copies.min(most))
    }
}

/// The words of the last line that is not blank, without the marks and numbers that vary from turn to turn.
fn last_words(output: &[u8]) -> String {
    let end = anstream::adapter::strip_bytes(&output[output.len().saturating_sub(512)..]).into_vec();
    let end = String::from_utf8_lossy(&end);
    let line = end.trim_end().lines().last().unwrap_or_default();
    let words = line.split(|letter: char| !letter.is_alphabetic()).filter(|word| word.len() > 1);
    // A program that has printed nothing may be at the start of anything.
    words.chain(line.is_empty().then_some("-")).collect::<Vec<_>>().join(" ")
}
