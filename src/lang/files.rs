//! The files of a folder that its author wrote, and what can be told from their names and first bytes.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use crate::refusal::Refusal;
use crate::sandbox::is_packages;

const MAX_DEPTH: usize = 10;
const MAX_ENTRIES: usize = 5000;

/// In order of their names, with a folder's own files ahead of those of its subfolders.
pub(super) fn under(folder: &Path) -> Vec<PathBuf> {
    let order = |entry: &DirEntry| (entry.file_type().is_dir(), entry.file_name().to_owned());
    let walk = WalkDir::new(folder).max_depth(MAX_DEPTH).sort_by_key(order).into_iter();
    let entries = walk.filter_entry(|entry| entry.depth() == 0 || !is_skipped(entry)).take(MAX_ENTRIES);
    entries.flatten().map(DirEntry::into_path).filter(|path| path.is_file()).collect()
}

/// The files and folders directly in `folder`, in order of their names.
pub(crate) fn listing(folder: &Path) -> Vec<PathBuf> {
    let entries = WalkDir::new(folder).min_depth(1).max_depth(1).sort_by_file_name().into_iter().flatten();
    entries.filter(|entry| !is_skipped(entry)).map(DirEntry::into_path).collect()
}

fn is_skipped(entry: &DirEntry) -> bool {
    let (name, path) = (entry.file_name().to_string_lossy(), entry.path());
    let is_generated =
        || matches!(&*name, "__pycache__" | "__MACOSX" | "CMakeFiles") || is_reports(path) || is_built(path);
    name.starts_with('.') || entry.file_type().is_dir() && (is_generated() || is_packages(path))
}

/// Whether Cargo, .NET or Unity has filled `folder`.
fn is_built(folder: &Path) -> bool {
    ["CACHEDIR.TAG", "project.assets.json", "PackageCache"].iter().any(|sign| folder.join(sign).exists())
}

fn is_reports(folder: &Path) -> bool {
    let has_table =
        || folder.read_dir().into_iter().flatten().flatten().any(|file| ending(&file.path()) == "csv");
    folder.join("report.html").is_file() && has_table()
}

/// In lower case, without the dot.
pub(super) fn ending(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

pub(super) fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

pub(super) fn folder_of(file: &Path) -> &Path {
    file.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Whether a file's name, or that of a folder between it and `folder`, has the word "test" or "spec".
pub(crate) fn is_test(folder: &Path, file: &Path) -> bool {
    let path = file.strip_prefix(folder).unwrap_or(file).with_extension("");
    let is_telling = |word: &str| {
        matches!(&*word.to_lowercase(), "test" | "tests" | "spec" | "conftest")
            || word.ends_with("Test")
            || word.ends_with("Tests")
    };
    path.to_string_lossy().split(|letter: char| !letter.is_alphanumeric()).any(is_telling)
}

/// `main`, and those of the `unused` files that it leads to, directly or not. `uses` gives, for one file, the test
/// of whether it uses another.
pub(super) fn reached<Test: Fn(&Path) -> bool>(
    main: &Path,
    mut unused: Vec<PathBuf>,
    uses: impl Fn(&Path) -> Test,
) -> Vec<PathBuf> {
    let (mut used, mut read) = (vec![main.to_owned()], 0);
    while let Some(is_used) = used.get(read).map(|file| uses(file)) {
        used.extend(unused.extract_if(.., |file| is_used(file)));
        read += 1;
    }
    used
}

/// Those that pass `test`, unless none does.
pub(super) fn preferring<T>(items: Vec<T>, test: impl Fn(&T) -> bool) -> Vec<T> {
    if items.iter().any(&test) { items.into_iter().filter(test).collect() } else { items }
}

/// The first bytes of a file, as text.
pub(super) fn head(path: &Path) -> String {
    let mut start = [0; 32];
    let _ = path.is_file().then(|| File::open(path)?.read(&mut start));
    start.iter().map(|&byte| char::from(byte)).collect()
}

/// Whether it is a program in this system's own format.
pub(super) fn is_binary(path: &Path) -> bool {
    let magic = ["\x7fELF", "\u{cf}\u{fa}", "\u{ca}\u{fe}"];
    let head = head(path);
    magic.iter().any(|magic| head.starts_with(magic))
}

/// Writes a file in a scratch folder, with the folders that lead to it.
pub(super) fn write(path: &Path, text: &str) -> Result<(), Refusal> {
    path.parent().map_or(Ok(()), std::fs::create_dir_all).map_err(Refusal::Scratch)?;
    std::fs::write(path, text).map_err(Refusal::Scratch)
}
