//! Why a page has no game, with the files that it did not get.

use std::collections::BTreeSet;
use std::path::Path;

use super::wire::Withheld;
use crate::driver::app::gui::Miss;
use crate::driver::check::Check;
use crate::lang::read_source;
use crate::refusal::Refusal;
use crate::text::excerpt;

pub(super) const NOUN: &str = "page";

/// How many files an error names.
const LISTED: usize = 8;

pub(super) fn refusal(miss: &Miss, page: &Path, withheld: &BTreeSet<Withheld>, check: Check) -> Refusal {
    if is_unbuilt(miss, page, withheld) {
        return Refusal::NoGame("it is an app that must be built first".to_owned())
            .advising("Run `npm install` where its package.json is, and name that folder.");
    }
    let is_online = check.settings.online;
    let note = |is_elsewhere: bool, heading: &str| {
        let files = withheld.iter().rev().filter(|file| file.is_elsewhere() == is_elsewhere);
        let names =
            String::from_iter(files.take(LISTED).map(|file| format!("\n    {}", excerpt(&file.name, 200))));
        (!names.is_empty()).then(|| format!("{heading}{names}"))
    };
    let heading = if is_online {
        "It asks for these from elsewhere, which failed or are no scripts, styles, fonts or images:"
    } else {
        "We blocked these, which it asks for from elsewhere:"
    };
    let notes = [
        note(true, heading),
        note(false, "It could not load these, and is given nothing that is hidden or outside its folder:"),
    ];
    let refusal = miss.refusal(NOUN, check.wait().seconds(), &Vec::from_iter(notes.into_iter().flatten()));
    let lacks = |is_elsewhere: bool| withheld.iter().any(|file| file.is_elsewhere() == is_elsewhere);
    let advice = [
        (lacks(true) && !is_online)
            .then_some("If it needs what we blocked, pass --online, or install that in its folder with npm."),
        lacks(false).then_some("If its files are in a folder above the page, name that folder."),
    ];
    advice.into_iter().flatten().fold(refusal, Refusal::advising)
}

/// A bundler's page has no script until it is built, or one that no browser can run.
fn is_unbuilt(miss: &Miss, page: &Path, withheld: &BTreeSet<Withheld>) -> bool {
    let is_source = |file: &Withheld| {
        !file.is_elsewhere() && [".jsx", ".tsx", ".ts"].iter().any(|ending| file.name.ends_with(ending))
    };
    let has_bare_import = miss.error.as_ref().is_some_and(|error| error.contains("module specifier"));
    withheld.iter().any(is_source) || has_bare_import || read_source(page).contains("%PUBLIC_URL%")
}
