//! The entry points among a folder's Python and JavaScript files.

use std::collections::BTreeSet;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use super::Project;
use super::code::{pattern, read_source};
use super::files::{ending, is_test, preferring, stem};
use super::imports::imported_by;
use crate::lang::agent::Language;

/// The names of scripts that build or describe a project.
const CHORES: [&str; 8] =
    ["setup", "__init__", "conf", "noxfile", "gulpfile", "Gruntfile", "manage", "fabfile"];

pub(super) fn language(path: &Path) -> Option<Language> {
    let ending = ending(path);
    if ending.is_empty() && asks_for_python(path) {
        return Some(Language::Python);
    }
    Language::EXTENSIONS.iter().find(|(known, _)| *known == ending).map(|&(_, language)| language)
}

/// Whether a file's first line hands it to the system's Python.
fn asks_for_python(path: &Path) -> bool {
    let mut start = [0; 32];
    let _ = path.is_file().then(|| File::open(path)?.read(&mut start));
    pattern(r"^#! ?/usr/bin/(env +)?python3?\s").is_match(&String::from_utf8_lossy(&start))
}

/// Beside a page, JavaScript is taken to belong to it.
pub(super) fn entries(folder: &Path, files: &[PathBuf], has_page: bool) -> Vec<Project> {
    let mut entries = Vec::new();
    for wanted in [Language::Python, Language::JavaScript] {
        let scripts = files.iter().filter(|file| language(file) == Some(wanted));
        let scripts: Vec<&PathBuf> =
            scripts.filter(|file| !is_chore(file) && !is_test(folder, file)).collect();
        let paths = match wanted {
            Language::JavaScript if has_page => Vec::new(),
            Language::JavaScript => {
                declared_entry(folder).map_or_else(|| without_companions(roots(scripts)), |path| vec![path])
            }
            Language::Python => roots(preferring(scripts, |file| stem(file) == "__main__")),
        };
        entries.extend(paths.into_iter().map(|path| Project::Script { language: wanted, path }));
    }
    let all: Vec<_> = files.iter().filter_map(|path| Some((language(path)?, path.clone()))).collect();
    if let ([(language, path)], true) = (&all[..], entries.is_empty() && !has_page) {
        entries.push(Project::Script { language: *language, path: path.clone() });
    }
    entries
}

fn is_chore(file: &Path) -> bool {
    let stem = stem(file);
    CHORES.contains(&&*stem) || [".config", ".d", ".min"].iter().any(|kind| stem.ends_with(kind))
}

/// The file that `package.json` starts.
fn declared_entry(folder: &Path) -> Option<PathBuf> {
    let package: serde_json::Value = serde_json::from_str(&read_source(&folder.join("package.json"))).ok()?;
    let fields = [&package["scripts"]["start"], &package["bin"], &package["main"]];
    let words = fields.into_iter().filter_map(serde_json::Value::as_str).flat_map(str::split_whitespace);
    let mut files = words.flat_map(|word| [folder.join(word), folder.join(format!("{word}.js"))]);
    files.find(|file| language(file).is_some() && file.is_file())
}

/// A script, and those beside it that it imports, directly or not.
pub(crate) fn with_its_imports(script: &Path) -> Vec<PathBuf> {
    let mut found = vec![script.to_owned()];
    let mut next = 0;
    while let Some(importer) = found.get(next).cloned() {
        let files = imports(&importer)
            .into_iter()
            .map(|name| script.with_file_name(name).with_extension(ending(script)));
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
fn roots(scripts: Vec<&PathBuf>) -> Vec<PathBuf> {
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

/// Plain scripts that share globals are one program, and the loader finds the others from the one that is left.
fn without_companions(mut scripts: Vec<PathBuf>) -> Vec<PathBuf> {
    let declaration = pattern(r"(?m)^(?:(?:async\s+)?function|class|const|let|var)\s+([\w$]+)");
    let declared =
        |text: &str| BTreeSet::from_iter(declaration.captures_iter(text).map(|found| found[1].to_owned()));
    let needs = |user: &Path, source: &Path| {
        let (text, offered) = (read_source(user), declared(&read_source(source)));
        let mut words = text.split(|letter: char| !letter.is_alphanumeric() && !"_$".contains(letter));
        imported_by(&text).is_empty()
            && declared(&text).is_disjoint(&offered)
            && words.any(|word| offered.contains(word))
    };
    let all = scripts.clone();
    // The script that needs the fewest others goes first, so that the last of a cycle is its main one.
    scripts.sort_by_cached_key(|user| all.iter().filter(|source| needs(user, source)).count());
    for script in scripts.clone() {
        if scripts.iter().any(|user| needs(user, &script)) {
            scripts.retain(|kept| *kept != script);
        }
    }
    scripts.sort();
    scripts
}
