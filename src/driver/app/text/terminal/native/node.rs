//! Starting a JavaScript game so that its runs are short.

use std::ffi::OsString;
use std::path::Path;

use super::tool::{scratch_error, words, write};
use crate::explore::DriverError;
use crate::lang::{Loaded, read_source};
use crate::sandbox::scratch_folder;

const PAUSES: &str = include_str!("kit/pauses.cjs");

/// Words that show a script to use the network.
const NETWORK: [&str; 4] = ["http", "fetch", "tls", "WebSocket"];

/// The command that runs `script`, which lies in `root`.
pub(super) fn command(
    node: &Path,
    root: &Path,
    script: &Path,
    loaded: &Loaded,
) -> Result<Vec<OsString>, DriverError> {
    let pauses = scratch_folder().map_err(scratch_error)?.keep().join("pauses.cjs");
    write(&pauses, PAUSES)?;
    let command = words(&[&node, &"--require", &pauses, &script]);
    if may_connect(root, loaded) {
        return Ok(command);
    }
    // Node.js reads these at every start, which can take longer than all the rest of it.
    Ok([words(&[&"env", &"-u", &"NODE_EXTRA_CA_CERTS"]), command].concat())
}

fn may_connect(root: &Path, loaded: &Loaded) -> bool {
    let mut texts = loaded.files.iter().map(|file| read_source(file));
    root.join("node_modules").exists() || texts.any(|text| NETWORK.iter().any(|word| text.contains(word)))
}
