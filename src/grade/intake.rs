//! From what the teacher named to one piece of work for each student.

use std::path::{Path, PathBuf};

use super::entry::Entry;
use super::site::{Download, Uploads};
use crate::lang::{Contents, Project, Unpacked, is_test, listing};
use crate::refusal::Refusal;
use crate::sandbox::{gather, is_archive};

const A_LINK: &str = "it is a link, and is followed only if it is named by itself";
const NO_FILE: &str = "no file was handed in, only a link or a text";

/// Names, without their endings, that stand at the top of one project and not of a class.
const PARTS: [&str; 16] = [
    "__init__",
    "__main__",
    "app",
    "bin",
    "cargo",
    "cmakelists",
    "index",
    "js",
    "lib",
    "main",
    "package",
    "pom",
    "public",
    "pyproject",
    "src",
    "static",
];

/// What one student handed in.
pub(super) struct Work {
    /// That of its row.
    pub(super) name: PathBuf,
    /// Where it lies before it is unpacked, if anywhere. It may end in `:FUNCTION`.
    pub(super) source: Option<PathBuf>,
    /// Its files, or why there are none.
    pub(super) unpacked: Result<Unpacked, Refusal>,
}

impl Work {
    pub(super) fn at(source: &Path) -> Self {
        let unpacked = Unpacked::of(source);
        Self { name: source.to_owned(), source: Some(source.to_owned()), unpacked }
    }

    /// An entry of what was `given`. A student may have made it, so a link is not followed.
    fn within(given: &Path, source: &Path) -> Self {
        let name = given.join(source.file_name().unwrap_or_default());
        if source.is_symlink() {
            Self::refused(name, Refusal::NoProgram(A_LINK.to_owned()))
        } else {
            Self { name, ..Self::at(source) }
        }
    }

    fn refused(name: PathBuf, refusal: Refusal) -> Self {
        Self { source: None, name, unpacked: Err(refusal) }
    }

    fn uploaded(above: &Path, student: &str, uploads: Uploads) -> Self {
        let name = above.join(student);
        let source = match uploads {
            Uploads { folder: Some(folder), .. } => folder,
            Uploads { files, .. } if files.is_empty() => {
                return Self::refused(name, Refusal::NoProgram(NO_FILE.to_owned()));
            }
            Uploads { files, .. } => match gather(student, &files) {
                Ok(folder) => folder,
                Err(refusal) => return Self::refused(name, refusal),
            },
        };
        let unpacked = Unpacked::of_upload(&source);
        Self { name, source: Some(source), unpacked }
    }
}

/// A download from a course site is split by student, and so is a lone folder or archive that holds a class.
pub(super) fn split(given: &[PathBuf], entry: Entry) -> Vec<Work> {
    if let Some(download) = Download::of(given) {
        return by_student(download, Path::new(""), Work::at);
    }
    let is_alone = given.len() == 1;
    let split_one = |given: &PathBuf| {
        let whole = Work::at(given);
        let entries = match &whole.unpacked {
            // The download of a class of one.
            Ok(unpacked) if unpacked.was_packed() && unpacked.path.is_file() => vec![unpacked.path.clone()],
            Ok(unpacked) => listing(&unpacked.path),
            Err(_) => Vec::new(),
        };
        let member = |path: &Path| Work::within(given, path);
        match Download::of(&entries) {
            Some(download) => by_student(download, if is_alone { Path::new("") } else { given }, member),
            None if is_alone && is_a_class(&entries, entry) => entries.iter().map(|it| member(it)).collect(),
            None => vec![whole],
        }
    };
    given.iter().flat_map(split_one).collect()
}

fn by_student(download: Download, above: &Path, other: impl Fn(&Path) -> Work) -> Vec<Work> {
    let students = download.students.into_iter();
    let students = students.map(|(student, uploads)| Work::uploaded(above, &student, uploads));
    students.chain(download.others.iter().map(|path| other(path))).collect()
}

/// Whether a folder's `entries` are the work of several students, and not the parts of one project.
fn is_a_class(entries: &[PathBuf], entry: Entry) -> bool {
    let is_a_part = |path: &PathBuf| {
        let stem = path.file_stem().unwrap_or_default().to_string_lossy().to_lowercase();
        PARTS.contains(&&*stem)
            || match entry {
                Entry::Command(_) => path.is_file() && !is_archive(path),
                Entry::File(file, _) => file.iter().next() == path.file_name(),
                Entry::Found => false,
            }
    };
    !entries.iter().any(is_a_part)
        && programs(entries, entry) > 1
        && !entries.iter().any(|it| leads_the_rest(it))
}

/// Whether `folder` has the only program among its neighbours, and imports from them.
fn leads_the_rest(folder: &Path) -> bool {
    let only_root = |path: &Path| match &Project::find(path)?.ok()?[..] {
        [Project::Program(program)] => program.root.canonicalize().ok(),
        _ => None,
    };
    let is_above = |root: PathBuf| folder.canonicalize().is_ok_and(|own| !root.starts_with(own));
    folder.is_dir()
        && only_root(folder).is_some_and(is_above)
        && folder.parent().and_then(only_root).is_some()
}

/// How many of the `entries` have a program that is neither a test, nor a package, nor used by another.
fn programs(entries: &[PathBuf], entry: Entry) -> usize {
    let files = entries.iter().filter(|path| path.is_file() && Contents::is_code(path));
    let used = files.flat_map(|file| Contents::of(file).files.into_iter().filter(move |other| other != file));
    let used = Vec::from_iter(used);
    let has_program = |path: &PathBuf| {
        matches!(entry, Entry::Command(_))
            || entry.names_a_file() && entry.robot(path, &Contents::of(path)).is_ok()
            || is_archive(path)
            || listing(path).iter().any(|inner| is_archive(inner))
            || matches!(Project::find(path), Some(Ok(_))) && !path.join("__init__.py").exists()
    };
    let stands_alone = |path: &&PathBuf| {
        !is_test(path.parent().unwrap_or(path), path) && !used.iter().any(|file| file.starts_with(path))
    };
    entries.iter().filter(stands_alone).filter(|path| has_program(path)).count()
}
