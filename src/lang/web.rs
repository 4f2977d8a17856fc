//! The pages of a folder.

use std::path::{Path, PathBuf};

use super::code::{pattern, read_source};
use super::files::{ending, folder_of, is_test, preferring, stem};
use crate::refusal::Refusal;
use crate::text::shown;

/// Where tools put a built app, whose addresses start from there.
const BUILT: [&str; 3] = ["dist", "build", "out"];

/// Where tools put pages about a program.
const ABOUT: [&str; 5] = ["doc", "javadoc", "apidocs", "coverage", "htmlcov"];

pub(super) fn is_page(path: &Path) -> bool {
    matches!(&*ending(path), "html" | "htm")
}

/// The pages to start from, each after the folder to serve. An app that has yet to be built is an error.
pub(super) fn entries(folder: &Path, files: &[PathBuf]) -> Result<Vec<(PathBuf, PathBuf)>, Refusal> {
    let is_within = |file: &Path, names: &[&str]| {
        let mut steps = file.strip_prefix(folder).unwrap_or(file).iter();
        steps.any(|step| names.iter().any(|&name| step == name))
    };
    let is_candidate = |file: &&PathBuf| is_page(file) && !is_test(folder, file) && !is_within(file, &ABOUT);
    let mut pages: Vec<&PathBuf> = files.iter().filter(is_candidate).collect();
    if needs_building(folder, &pages) {
        pages.retain(|page| is_within(page, &BUILT));
        if pages.is_empty() {
            return Err(Refusal::NoProgram(format!(
                "{} is an app that must be built first: run `npm install` and `npm run build` there, and try again",
                shown(folder)
            )));
        }
    }
    pages = preferring(pages, |page| !is_within(page, &BUILT));
    pages = preferring(pages, |page| folder_of(page) == folder);
    pages = preferring(pages, |page| stem(page).eq_ignore_ascii_case("index"));
    let project = |file: &PathBuf| {
        let root = if is_within(file, &BUILT) { folder_of(file) } else { folder };
        (root.to_owned(), file.clone())
    };
    Ok(pages.into_iter().map(project).collect())
}

/// Whether there is a bundler's project here, whose pages do not work as they stand.
fn needs_building(folder: &Path, pages: &[&PathBuf]) -> bool {
    let bundler = pattern(r#""(react-scripts|vite|next|parcel|webpack|@angular/cli|@vue/cli-service)"\s*:"#);
    let unbuilt = pattern(r#"%PUBLIC_URL%|src=["'][^"']*(\.(jsx|tsx?)|/src/main\.js)["']"#);
    let is_template = |page: &&PathBuf| {
        let text = read_source(page);
        !text.contains("<script") || unbuilt.is_match(&text)
    };
    bundler.is_match(&read_source(&folder.join("package.json")))
        && (pages.is_empty() || pages.iter().any(is_template))
}
