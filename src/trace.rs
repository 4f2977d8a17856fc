//! The record that `--trace` asks for: what was launched, typed, seen and concluded.

use std::fmt;
use std::fs::File;
use std::io::{self, Write};
use std::path::Path;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Instant;

use crate::text::excerpt;

const MAX_LINE_CHARS: usize = 4000;

/// Past this only conclusions are written, since a proof may take a million turns.
const MAX_BYTES: usize = 32 << 20;

struct Trace {
    file: File,
    started: Instant,
    bytes: AtomicUsize,
}

static TRACE: OnceLock<Trace> = OnceLock::new();

/// Each number is that of the process that is meant.
#[derive(Clone, Copy)]
pub(crate) enum Event {
    Launched(u32),
    Typed(u32),
    Seen(u32),
    #[cfg_attr(not(target_os = "linux"), expect(dead_code))]
    Denied(u32),
    Concluded,
}

/// From now on, every event is a line of the file at `path`.
pub(crate) fn start(path: &Path) -> io::Result<()> {
    let file = File::create(path)?;
    TRACE.get_or_init(|| Trace { file, started: Instant::now(), bytes: AtomicUsize::new(0) });
    Ok(())
}

pub(crate) fn trace(event: Event, text: fmt::Arguments) {
    let Some(Trace { file, started, bytes }) = TRACE.get() else { return };
    let what = match event {
        Event::Concluded => "concluded".to_owned(),
        _ if bytes.load(Relaxed) > MAX_BYTES => return,
        Event::Launched(id) => format!("launched [{id}]"),
        Event::Typed(id) => format!("typed [{id}]"),
        Event::Seen(id) => format!("seen [{id}]"),
        Event::Denied(id) => format!("denied [{id}]"),
    };
    let seconds = started.elapsed().as_secs_f64();
    let line = format!("{seconds:8.3} {what} {}\n", excerpt(&text.to_string(), MAX_LINE_CHARS));
    bytes.fetch_add(line.len(), Relaxed);
    let _ = { file }.write_all(line.as_bytes());
}
