//! The texts that the agent runs in place of the bot's files.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use crate::lang::code::read_source;
use crate::lang::follow_dice;
use crate::lang::toolchain::Program;
use crate::sandbox::Original;

/// Besides those that the program is known to load. The draws of any further file are sampled.
const MOST_FILES: usize = 200;
const MOST_BYTES: u64 = 1 << 20;

/// For each script that has to change, by its path from the root: the text whose dice are followed.
pub(super) fn table(program: &Program, original: &Original) -> BTreeMap<String, String> {
    let is_script = |file: &&Path| program.toolchain.claims(file);
    let others = original.files(MOST_BYTES).filter(is_script).take(MOST_FILES);
    let scripts = program.files().map(PathBuf::as_path).filter(is_script).chain(others);
    let entry = |script: &Path| {
        let text = read_source(script);
        let followed = follow_dice(&text);
        (followed != text)
            .then(|| (program.inner(script).to_string_lossy().into_owned(), followed.into_owned()))
    };
    BTreeSet::from_iter(scripts).into_iter().filter_map(entry).collect()
}
