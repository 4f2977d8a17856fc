//! Which of a folder's programs is the game. These are guesses, which only order the programs that are tried.

use std::path::{Path, PathBuf};

use super::code::read_source;
use super::files::{ending, folder_of};

/// The folders in which a project keeps other people's code.
const VENDORED: [&str; 8] = [
    "vendor",
    "vendors",
    "third_party",
    "third-party",
    "thirdparty",
    "3rdparty",
    "external",
    "bower_components",
];

/// The files that build a project or hold its settings, in lower case.
const CHORES: [&str; 16] = [
    "build.pl",
    "build.rs",
    "conanfile.py",
    "config.py",
    "configure",
    "extconf.rb",
    "gradle-wrapper.jar",
    "gradlew",
    "makefile.pl",
    "maven-wrapper.jar",
    "mavenwrapperdownloader.java",
    "mvnw",
    "rake",
    "rspec",
    "settings.py",
    "setup",
];

/// Files that a generator of documentation leaves beside its pages.
const OF_GENERATED_DOCS: [&str; 8] = [
    "element-list",
    "package-list",
    "member-search-index.js",
    "doxygen.css",
    "searchindex.js",
    "search-index.js",
    "created.rid",
    "class_list.html",
];

const NAMES_OF_THE_GAME: [&str; 10] =
    ["tictac", "tic-tac", "tic_tac", "tic tac", "nought", "morpion", "velha", "en raya", "крестики", "井字"];
const READS: [&str; 13] = [
    "input(",
    "stdin",
    "scan",
    "cin ",
    "cin>",
    "system.in",
    "readl",
    "readkey",
    "gets",
    "getch",
    "io.read",
    "prompt",
    "<>",
];
const OPPONENTS: [&str; 7] = ["comput", "minimax", "minmax", "cpu", "bot", "machine", "rand"];

/// The greater is the likelier.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Likelihood {
    /// Programs of one tier are alike enough that none may be passed over for another.
    pub(crate) tier: Tier,
    has_an_opponent: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Tier {
    pub(super) is_about_the_game: bool,
    pub(super) takes_input: bool,
}

impl Likelihood {
    /// Of the program that `files` make up, within `folder`.
    pub(super) fn of<'a>(folder: &Path, files: impl IntoIterator<Item = &'a PathBuf>) -> Self {
        let (mut text, mut is_a_page) = (String::new(), false);
        for file in files {
            text += &file.strip_prefix(folder).unwrap_or(file).to_string_lossy();
            text += &read_source(file);
            is_a_page |= super::web::is_page(file);
        }
        let text = text.to_lowercase().replace('\'', "\"");
        let has = |words: &[&str]| words.iter().any(|word| text.contains(word));
        let tier = Tier {
            is_about_the_game: has(&NAMES_OF_THE_GAME) || has(&["\"x\""]) && has(&["\"o\"", "\"0\""]),
            takes_input: is_a_page || has(&READS),
        };
        Self { tier, has_an_opponent: has(&OPPONENTS) }
    }
}

/// Whether `file` comes with a project in `folder`, and is no program of its author's.
pub(super) fn is_incidental(folder: &Path, file: &Path) -> bool {
    let inner = file.strip_prefix(folder).unwrap_or(file).to_string_lossy().to_lowercase();
    let inner = Path::new(&inner);
    folder_of(inner).iter().any(|step| VENDORED.iter().any(|&name| step == name))
        || CHORES.iter().any(|name| inner.ends_with(name))
}

/// `files` without the pages and scripts of generated documentation.
pub(super) fn without_generated_docs(mut files: Vec<PathBuf>) -> Vec<PathBuf> {
    let signs = files.iter().filter(|file| OF_GENERATED_DOCS.iter().any(|name| file.ends_with(name)));
    let docs = Vec::from_iter(signs.map(|file| folder_of(file).to_owned()));
    files.retain(|file| {
        !matches!(&*ending(file), "html" | "js") || !docs.iter().any(|folder| file.starts_with(folder))
    });
    files
}
