//! The texts that are run in place of the bot's files.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use serde_json::{Map, Value, json};

use crate::lang::code::read_source;
use crate::lang::files::ending;
use crate::lang::follow_dice;
use crate::lang::javascript::{allow_replays, strip_types};
use crate::lang::toolchain::Program;
use crate::sandbox::Original;

/// Besides those that the program is known to load. The draws of any further file are sampled.
const MOST_FILES: usize = 200;
const MOST_BYTES: u64 = 256 << 10;

pub(super) fn is_typescript(file: &Path) -> bool {
    matches!(&*ending(file), "ts" | "mts" | "cts")
}

/// For each script, by its path from the root: the stages that `texts.cjs` tells of.
pub(super) fn table(program: &Program, original: &Original) -> Value {
    let is_script = |file: &&Path| program.toolchain.claims(file);
    let others = original.files(MOST_BYTES).filter(is_script).take(MOST_FILES);
    let scripts = BTreeSet::from_iter(program.files().map(PathBuf::as_path).filter(is_script).chain(others));
    let entry = |script| (program.inner(script).to_string_lossy().into_owned(), stages(script));
    Map::from_iter(scripts.into_iter().map(entry)).into()
}

fn stages(script: &Path) -> Value {
    let text = read_source(script);
    let plain = match is_typescript(script).then(|| strip_types(&text)).transpose() {
        Ok(stripped) => stripped.unwrap_or_else(|| text.clone()),
        Err(error) => return json!({"error": error.to_string()}),
    };
    let followed = follow_dice(&plain);
    let stages = [("plain", &*plain), ("followed", &followed), ("replayed", &allow_replays(&followed))];
    let new = stages.into_iter().filter(|&(_, staged)| staged != text || is_typescript(script));
    new.collect()
}
