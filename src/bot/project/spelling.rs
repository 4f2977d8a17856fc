//! File names as Windows and macOS take them, where most games are written: in any case of letters.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use super::code::{pattern, read_source};
use super::files::{self, ending, folder_of};

/// The entry of `folder` that has this name, or else that has it in another case.
pub(in crate::bot) fn entry_named(folder: &Path, name: &str) -> Option<PathBuf> {
    Some(folder.join(name)).filter(|path| path.exists()).or_else(|| {
        let entries = folder.read_dir().ok()?.flatten();
        entries.filter(|entry| entry.file_name().eq_ignore_ascii_case(name)).map(|entry| entry.path()).min()
    })
}

/// What a path that may have backslashes leads to from `folder`.
pub(in crate::bot) fn file_written(folder: &Path, written: &str) -> Option<PathBuf> {
    written.split(['/', '\\']).try_fold(folder.to_owned(), |folder, name| entry_named(&folder, name))
}

/// Each path that the JavaScript under `root` imports in the wrong case, with the name that it has.
pub(in crate::bot) fn misspelt_imports(root: &Path) -> BTreeMap<PathBuf, OsString> {
    let relative_import = pattern(r#"\b(?:require|import|from)\s*\(?\s*['"](\.\.?/[^'"]+)['"]"#);
    let is_script = |file: &PathBuf| matches!(&*ending(file), "js" | "cjs" | "mjs");
    let mut misspelt = BTreeMap::new();
    for script in files::under(root).into_iter().filter(is_script) {
        for import in relative_import.captures_iter(&read_source(&script)) {
            note_misspellings(folder_of(&script), &import[1], &mut misspelt);
        }
    }
    misspelt
}

/// Follows an import step by step, as far as it leads.
fn note_misspellings(
    home: &Path,
    import: &str,
    misspelt: &mut BTreeMap<PathBuf, OsString>,
) -> Option<PathBuf> {
    import.split('/').try_fold(home.to_owned(), |folder, step| {
        let names = ["", ".js", ".json"].map(|ending| format!("{step}{ending}"));
        let (written, found) =
            names.iter().find_map(|name| Some((folder.join(name), entry_named(&folder, name)?)))?;
        if written != found {
            misspelt.insert(written, found.file_name()?.to_owned());
        }
        found.canonicalize().ok()
    })
}
