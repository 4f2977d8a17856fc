//! What Python and JavaScript share: which scripts import which, and whether one could ask its user for anything.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use regex_lite::Regex;

use super::code::{pattern, read_source};
use super::files::{ending, folder_of, is_test, preferring, reached, stem, under};
use super::notebook::is_notebook;
use super::toolchain::{Program, Toolchain};
use crate::sandbox::Fence;

/// How many folders above a script its callers are looked for.
const FOLDERS_UP: usize = 2;
const MOST_NEIGHBOURS: usize = 200;

/// The names of scripts that build or describe a project.
const CHORES: [&str; 8] =
    ["setup", "__init__", "conf", "noxfile", "gulpfile", "Gruntfile", "manage", "fabfile"];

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
fn neighbours(program: &Program, fence: &Fence) -> Vec<PathBuf> {
    let folder = std::path::absolute(folder_of(&program.main)).unwrap_or_default();
    let above =
        folder.ancestors().skip(1).take(FOLDERS_UP).flat_map(|above| above.read_dir().into_iter().flatten());
    let files = under(&folder).into_iter().chain(above.flatten().map(|entry| entry.path()));
    let is_alike =
        |file: &PathBuf| program.toolchain.claims(file) && file.is_file() && fence.admits_target(file);
    files.filter(is_alike).take(MOST_NEIGHBOURS).collect()
}

/// The text of each file that imports the main one, other than tests.
pub(crate) fn importers(program: &Program, fence: &Fence) -> Vec<String> {
    let others = neighbours(program, fence).into_iter().filter(|file| !is_test(folder_of(file), file));
    others
        .map(|file| read_source(&file))
        .filter(|text| imported_by(text).contains(&*stem(&program.main)))
        .collect()
}

/// The scripts in one language among `files` that may be a program's first, or else the only one that there is.
pub(super) fn candidates<'a>(
    language: &dyn Toolchain,
    folder: &Path,
    files: &'a [PathBuf],
) -> Vec<&'a PathBuf> {
    let mut scripts = Vec::from_iter(files.iter().filter(|file| language.claims(file)));
    // A notebook that has been exported is checked as its script.
    scripts.retain(|file| !is_notebook(file) || !files.contains(&file.with_extension("py")));
    if scripts.len() > 1 || scripts.iter().any(|script| is_chore(script)) {
        scripts.retain(|file| !is_chore(file) && !is_test(folder, file));
    }
    scripts
}

fn is_chore(file: &Path) -> bool {
    let stem = stem(file);
    CHORES.contains(&&*stem) || [".config", ".d", ".min"].iter().any(|kind| stem.ends_with(kind))
}

/// A script, and those beside it that it imports, directly or not.
pub(super) fn with_its_imports(script: &Path) -> Vec<PathBuf> {
    let kind = if is_notebook(script) { "py".to_owned() } else { ending(script) };
    let mut found = vec![script.to_owned()];
    let mut next = 0;
    while let Some(importer) = found.get(next).cloned() {
        let files =
            imports(&importer).into_iter().map(|name| script.with_file_name(name).with_extension(&kind));
        found.extend(Vec::from_iter(files.filter(|file| file.is_file() && !found.contains(file))));
        next += 1;
    }
    found
}

/// Every part of the names that a script imports, but for its own.
pub(super) fn imports(script: &Path) -> BTreeSet<String> {
    let (text, own_name) = (read_source(script), stem(script));
    imported_by(&text)
        .into_iter()
        .filter(|name| !name.eq_ignore_ascii_case(&own_name))
        .map(str::to_owned)
        .collect()
}

/// The scripts that no other imports.
pub(super) fn roots(scripts: Vec<&PathBuf>) -> Vec<PathBuf> {
    let imported: BTreeSet<String> = scripts.iter().flat_map(|script| imports(script)).collect();
    let is_named =
        |name: &str| !name.is_empty() && imported.iter().any(|known| known.eq_ignore_ascii_case(name));
    let is_imported = |script: &Path| {
        let as_folder = script.parent().filter(|_| stem(script) == "index").map(stem);
        is_named(&stem(script)) || as_folder.is_some_and(|name| is_named(&name))
    };
    let scripts = preferring(scripts, |script| !is_imported(script));
    preferring(scripts, |script| !read_source(script).trim().is_empty()).into_iter().cloned().collect()
}

/// Whether a script could be a console game, by the words in it and in the files that it imports.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Manner {
    NeverAsks,
    MayAsk,
    MayAskBesidePage,
}

impl Manner {
    pub(crate) fn of(program: &Program, fence: &Fence) -> Self {
        static ASKS: LazyLock<Regex> = LazyLock::new(|| {
            pattern(
                r"(?i)\binput\s*\(|=\s*input\b|_input\s*\(|stdin|readline|getw?ch|getkey|getpass|fileinput|curses|prompt|[ie]nquirer|questionary|readchar|inputplus|keypress|blessed|readSync|/dev/tty|\bopen\(0|readFileSync\(0|\bcmd\.Cmd|runpy|importlib|__import__|\bexec\(open|terminal-kit",
            )
        });
        static PAGE: LazyLock<Regex> = LazyLock::new(|| pattern(r"\bdocument\.\w+\("));
        let texts = texts_of(program, fence);
        match [&ASKS, &PAGE].map(|words| texts.iter().any(|text| words.is_match(text))) {
            [false, _] => Self::NeverAsks,
            [true, false] => Self::MayAsk,
            [true, true] => Self::MayAskBesidePage,
        }
    }
}

/// The text of a script, and of the files that it imports.
pub(super) fn texts_of(program: &Program, fence: &Fence) -> Vec<String> {
    let files = reached(&program.main, neighbours(program, fence), |script| {
        let names = Vec::from_iter(imported_by(&read_source(script)).into_iter().map(str::to_owned));
        move |file| {
            [file, folder_of(file)]
                .map(stem)
                .iter()
                .any(|own| names.iter().any(|name| name.eq_ignore_ascii_case(own)))
        }
    });
    files.iter().map(|file| read_source(file)).collect()
}
