//! File names as Windows and macOS take them, where most games are written: in any case of letters.

use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use super::code::{pattern, read_source};
use super::files::folder_of;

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

/// Each path that a script imports in the wrong case, directly or not, with the name that it has.
pub(in crate::bot) fn misspelt_imports(script: &Path) -> BTreeMap<PathBuf, OsString> {
    let relative_import = pattern(r#"\b(?:require|import|from)\s*\(?\s*['"](\.\.?/[^'"]+)['"]"#);
    let (mut misspelt, mut read, mut unread) = (BTreeMap::new(), BTreeSet::new(), vec![script.to_owned()]);
    while let Some(script) = unread.pop() {
        for import in relative_import.captures_iter(&read_source(&script)) {
            let found = follow(folder_of(&script), &import[1], &mut misspelt);
            let file = found.map(|path| if path.is_dir() { path.join("index.js") } else { path });
            unread.extend(file.filter(|file| read.insert(file.clone())));
        }
    }
    misspelt
}

/// Where an import leads. Each step of it that is in the wrong case is noted.
fn follow(home: &Path, import: &str, misspelt: &mut BTreeMap<PathBuf, OsString>) -> Option<PathBuf> {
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
