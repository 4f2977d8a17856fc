//! The shim gives each run of a program a clock of its own, and makes its sleeps cost nothing.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use super::files::write;
use super::tool::c_compiler;
use super::toolchain::Context;
use crate::sandbox::{Original, words};

pub(super) const SOURCE: &str = include_str!("shim.c");

/// An executable names its loader within so many bytes.
const HEADER_BYTES: u64 = 4096;

/// The shim as a library to preload into `executable`, if that is a script or is loaded by the GNU C library, and there
/// is a compiler. Whatever the program starts keeps the true clock.
pub(super) fn library_for(executable: &Path, context: &Context) -> Option<PathBuf> {
    let mut bytes = Vec::new();
    File::open(executable).ok()?.take(HEADER_BYTES).read_to_end(&mut bytes).ok()?;
    let is_dynamic =
        bytes.starts_with(b"\x7fELF\x02") && String::from_utf8_lossy(&bytes).contains("/ld-linux");
    (cfg!(target_os = "linux") && (is_dynamic || bytes.starts_with(b"#!"))).then_some(())?;

    let compiler = c_compiler().ok()?;
    let workspace = context.confined(Original::default(), compiler.grants()).workspace().ok()?;
    let [source, library] = ["shim.c", "shim.so"].map(|name| workspace.output().join(name));
    write(&source, SOURCE).ok()?;
    let arguments = words(&[&"-shared", &"-fPIC", &source, &"-o", &library, &"-ldl"]);
    workspace.run(&compiler.launch().args(arguments), context.wait()).ok()?.ok()?;
    workspace.keep();
    Some(library)
}
