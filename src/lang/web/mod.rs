//! Web pages: which of a folder's may be games, and the files that each is served with.

mod app;
mod libraries;
mod site;

use std::path::{Path, PathBuf};

use super::files::{ending, folder_of, is_test, preferring, stem};
use super::likelihood::is_incidental;
use app::{App, BUILT};
pub(crate) use site::Site;

/// Where tools put pages about a program, and where libraries keep their demonstrations.
const ABOUT: [&str; 8] = ["doc", "javadoc", "apidocs", "coverage", "htmlcov", "reports", "lib", "libs"];

pub(super) fn is_page(path: &Path) -> bool {
    matches!(&*ending(path), "html" | "htm")
}

/// The pages to start from, each after the folder to serve.
pub(super) fn entries(folder: &Path, files: &[PathBuf]) -> Vec<(PathBuf, PathBuf)> {
    let is_within = |file: &Path, names: &[&str]| {
        let mut steps = file.strip_prefix(folder).unwrap_or(file).iter();
        steps.any(|step| names.iter().any(|&name| step.eq_ignore_ascii_case(name)))
    };
    let is_own =
        |file: &&PathBuf| !is_test(folder, file) && !is_incidental(folder, file) && !is_within(file, &ABOUT);
    let own = files.iter().filter(is_own);
    let mut pages = Vec::from_iter(own.clone().filter(|file| is_page(file)));

    let mut entries = Vec::new();
    for app in own.filter(|file| file.ends_with("package.json")).filter_map(|file| App::at(folder_of(file))) {
        let is_built = |page: &Path| page.starts_with(&app.root) && is_within(page, &BUILT);
        // What was built earlier may be out of date.
        let is_replaced = app.is_installed() || !pages.iter().any(|page| is_built(page));
        pages.retain(|page| !page.starts_with(&app.root) || !is_replaced && is_built(page));
        entries.extend(is_replaced.then(|| (app.root.clone(), app.main_file())));
    }

    pages = preferring(pages, |page| !is_within(page, &BUILT));
    pages = preferring(pages, |page| folder_of(page) == folder);
    entries.extend(preferring(pages, |page| is_index(page)).into_iter().map(|page| {
        let root = if is_within(page, &BUILT) { folder_of(page) } else { folder };
        (root.to_owned(), page.clone())
    }));
    entries
}

fn is_index(page: &Path) -> bool {
    stem(page).eq_ignore_ascii_case("index")
}

#[cfg(test)]
mod tests {
    use super::super::files::{under, write};
    use super::*;

    const GAME: &str = "<script src=game.js></script>";
    const VITE: [(&str, &str); 2] = [
        ("package.json", r#"{"devDependencies": {"vite": "7"}}"#),
        ("index.html", r#"<script type="module" src="/src/main.jsx"></script>"#),
    ];

    fn found(files: &[(&str, &str)]) -> Vec<PathBuf> {
        let folder = tempfile::tempdir().unwrap();
        files.iter().for_each(|(name, text)| write(&folder.path().join(name), text).unwrap());
        let pages = entries(folder.path(), &under(folder.path())).into_iter();
        pages.map(|(_, page)| page.strip_prefix(folder.path()).unwrap().to_owned()).collect()
    }

    #[test]
    fn generated_and_vendored_pages_are_no_games() {
        let others = [("javadoc/index.html", GAME), ("Vendor/ui/index.html", GAME)];
        assert!(found(&others).is_empty());
        let site = [&others[..], &[("docs/index.html", GAME)]].concat();
        assert_eq!(found(&site), [Path::new("docs/index.html")]);
    }

    #[test]
    fn an_app_is_built_if_it_can_be_and_else_taken_as_it_was_built() {
        let (built, packages) = (("dist/index.html", GAME), ("node_modules/vite/package.json", "{}"));
        assert_eq!(found(&[&VITE[..], &[built]].concat()), [Path::new("dist/index.html")]);
        assert_eq!(found(&[&VITE[..], &[built, packages]].concat()), [Path::new("index.html")]);
    }
}
