//! Which scripts import which, and whether a script could ask its user for anything.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use regex_lite::Regex;

use super::code::{pattern, read_source};
use super::files::{ending, folder_of, is_test, stem, under};
use super::scripts::language;

/// How many folders above a script its callers are looked for.
const FOLDERS_UP: usize = 2;
const MOST_NEIGHBOURS: usize = 200;

/// The names of the files, folders and packages that some code imports.
pub(super) fn imported_by(text: &str) -> BTreeSet<&str> {
    static IMPORT: LazyLock<Regex> = LazyLock::new(|| {
        pattern(
            r#"(?m)(?:\brequire\s*\(|\bimport\s*\(?|\bfrom)\s*['"]([^'"]+)['"]|^[ \t]*(?:from|import)[ \t]+([\w., \t]+)(?:\(|\*|#|;|\r?$)"#,
        )
    });
    let lists = IMPORT.captures_iter(text).filter_map(|found| found.get(1).or(found.get(2)));
    lists.flat_map(|names| names.as_str().split(['/', '.', ',', ' ', '\t'])).collect()
}

/// The scripts in a script's language beside it, below it and just above it.
fn neighbours(script: &Path) -> Vec<PathBuf> {
    let folder = std::path::absolute(folder_of(script)).unwrap_or_default();
    let above =
        folder.ancestors().skip(1).take(FOLDERS_UP).flat_map(|above| above.read_dir().into_iter().flatten());
    let files = under(&folder).into_iter().chain(above.flatten().map(|entry| entry.path()));
    files.filter(|file| language(file) == language(script) && file.is_file()).take(MOST_NEIGHBOURS).collect()
}

/// The text of each file that imports `script`, other than tests.
pub(crate) fn importers(script: &Path) -> Vec<String> {
    let others = neighbours(script).into_iter().filter(|file| !is_test(folder_of(file), file));
    others.map(|file| read_source(&file)).filter(|text| imported_by(text).contains(&*stem(script))).collect()
}

/// The folder that a Python script's imports start from: its own, its outermost package, or the project's root.
pub(crate) fn python_root(script: &Path) -> &Path {
    let (home, text) = (folder_of(script), read_source(script));
    let has_module = |folder: &Path, name: &str| {
        let is_package = || under(&folder.join(name)).iter().any(|file| ending(file) == "py");
        folder.join(name).with_extension("py").is_file() || is_package()
    };
    let imports = pattern(r"(?m)^[ \t]*(?:from|import)[ \t]+(\w+)");
    let roots = imports.captures_iter(&text).filter_map(|import| {
        home.ancestors().take(1 + FOLDERS_UP).find(|folder| has_module(folder, &import[1]))
    });
    let packages = home.ancestors().take_while(|folder| folder.join("__init__.py").is_file());
    roots.chain(packages).min_by_key(|folder| folder.components().count()).unwrap_or(home)
}

/// Whether a script could be a console game, by the words in it and in the files that it imports.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Manner {
    NeverAsks,
    MayAsk,
    MayAskBesideWindow,
}

impl Manner {
    pub(crate) fn of(script: &Path) -> Self {
        static ASKS: LazyLock<Regex> = LazyLock::new(|| {
            pattern(
                r"(?i)\binput\s*\(|=\s*input\b|_input\s*\(|stdin|readline|getw?ch|getkey|getpass|fileinput|curses|prompt|[ie]nquirer|questionary|readchar|inputplus|keypress|blessed|readSync|/dev/tty|\bopen\(0|readFileSync\(0|\bcmd\.Cmd|runpy|importlib|__import__|\bexec\(open|terminal-kit",
            )
        });
        static WINDOW: LazyLock<Regex> =
            LazyLock::new(|| pattern(r"\bset_mode\(|\bmainloop\(|\bdocument\.\w+\("));
        let (mut texts, mut unread) = (vec![read_source(script)], neighbours(script));
        let mut next = 0;
        while let Some(text) = texts.get(next).cloned() {
            let names = imported_by(&text);
            let is_named = |path: &Path| names.iter().any(|name| name.eq_ignore_ascii_case(&stem(path)));
            let is_imported = |file: &mut PathBuf| is_named(file) || is_named(folder_of(file));
            texts.extend(unread.extract_if(.., is_imported).map(|file| read_source(&file)));
            next += 1;
        }
        match [&ASKS, &WINDOW].map(|words| texts.iter().any(|text| words.is_match(text))) {
            [false, _] => Self::NeverAsks,
            [true, false] => Self::MayAsk,
            [true, true] => Self::MayAskBesideWindow,
        }
    }
}
