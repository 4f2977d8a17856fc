//! The files that a JavaScript program loads by their paths.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use crate::lang::code::{pattern, read_source};
use crate::lang::files::folder_of;
use crate::lang::spelling::entry_named;

#[derive(Default)]
pub(super) struct Loaded {
    pub(super) files: BTreeSet<PathBuf>,
    /// Each file or folder that is imported in the wrong case, with the one that is meant.
    pub(super) misspelt: BTreeMap<PathBuf, PathBuf>,
}

impl Loaded {
    /// `script` itself, and all that it imports, directly or not.
    pub(super) fn by(script: &Path) -> Self {
        let relative_import = pattern(r#"\b(?:require|import|from)\s*\(?\s*['"](\.\.?/[^'"]+)['"]"#);
        let (mut loaded, mut unread) = (Self::default(), vec![script.to_owned()]);
        while let Some(file) = unread.pop() {
            if loaded.files.insert(file.clone()) {
                for import in relative_import.captures_iter(&read_source(&file)) {
                    unread.extend(loaded.follow(folder_of(&file), &import[1]));
                }
            }
        }
        loaded
    }

    /// The file that an import leads to.
    fn follow(&mut self, home: &Path, import: &str) -> Option<PathBuf> {
        let end = import.split('/').try_fold(home.to_owned(), |folder, name| self.step(&folder, name))?;
        if end.is_dir() { self.step(&end, "index") } else { Some(end) }
    }

    fn step(&mut self, folder: &Path, name: &str) -> Option<PathBuf> {
        // TypeScript may name the file that it would compile to.
        let compiled = name.strip_suffix("js").filter(|_| name.contains('.')).map(|stem| format!("{stem}ts"));
        let names = ["", ".js", ".json", ".ts"].map(|ending| format!("{name}{ending}"));
        let (written, found) = names
            .iter()
            .chain(&compiled)
            .find_map(|name| Some((folder.join(name), entry_named(folder, name)?)))?;
        if written != found {
            self.misspelt.insert(written, found.clone());
        }
        found.canonicalize().ok()
    }
}
