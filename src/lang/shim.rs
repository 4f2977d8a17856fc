//! The shim gives each run of a native program a clock of its own, and makes its sleeps cost nothing.

use std::path::{Path, PathBuf};

use super::files::write;
use super::tool::Tool;
use super::toolchain::Context;
use crate::refusal::Refusal;
use crate::sandbox::{Original, words};

pub(super) const SOURCE: &str = include_str!("shim.c");

const MAX_PROGRAM_BYTES: u64 = 2 << 20;

pub(super) fn c_compiler() -> Result<Tool, Refusal> {
    Tool::chosen_by("CC", &["cc", "gcc", "clang"], "a C compiler")
}

/// The shim as a library to preload into `executable`, if that is a small program which is linked with the GNU C
/// library, and there is a compiler. Whatever the program starts keeps the true clock.
pub(super) fn library_for(executable: &Path, context: &Context) -> Option<PathBuf> {
    let is_small = executable.metadata().ok()?.len() < MAX_PROGRAM_BYTES;
    let bytes = (cfg!(target_os = "linux") && is_small).then(|| std::fs::read(executable).ok())??;
    let has = |name: &[u8]| bytes.windows(name.len()).any(|window| window == name);
    (bytes.starts_with(b"\x7fELF\x02") && has(b"libc.so.6") && !has(b"libasan")).then_some(())?;

    let compiler = c_compiler().ok()?;
    let workspace = context.confined(Original::default(), compiler.grants()).workspace().ok()?;
    let [source, library] = ["shim.c", "shim.so"].map(|name| workspace.output().join(name));
    write(&source, SOURCE).ok()?;
    let arguments = words(&[&"-shared", &"-fPIC", &source, &"-o", &library, &"-ldl"]);
    workspace.run(&compiler.launch().args(arguments), context.wait()).ok()?.ok()?;
    workspace.keep();
    Some(library)
}
