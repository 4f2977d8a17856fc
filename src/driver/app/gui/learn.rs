//! From a page to a driver of its game, or to the reason why there is none.

use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};

use super::menus::{Menus, Notes};
use super::play::PageGame;
use super::pool::BrowserPool;
use super::probe::{Findings, Reach};
use super::wire::{self, Inspection, Withheld};
use crate::driver::adapter::Playable;
use crate::driver::app::{Choice, search, settle_on};
use crate::driver::check::Check;
use crate::driver::settings::Settings;
use crate::lang::{Site, read_source};
use crate::refusal::Refusal;
use crate::text::{excerpt, listed, printable};

/// How many files or buttons an error names.
const LISTED: usize = 8;

const BY_HAND: &str =
    "If some buttons start a game against the computer, name them, as in --keys \"One player,Hard\".";

pub(crate) fn learn(folder: &Path, file: &Path, check: Check) -> Result<Playable, Refusal> {
    let settings = check.settings;
    check.progress.begin("Learning the page", 0);
    let site = Site::open(folder, file, &check.context())?;
    // A bundler looks for settings in many places.
    check.sandbox.take_denials();
    let page = site.page.clone();
    let pool = Arc::new(BrowserPool::open(site, check)?);

    let given = Vec::from_iter(settings.keys.iter().flatten().map(|name| wire::named(name)));
    let menus = Menus { pool, check, notes: Mutex::default() };
    let setups = search(&menus, &given)
        .map_err(|refusal| refusal.during(format!("while its buttons were tried.\n{BY_HAND}")))?;

    let (pool, Notes { findings, entrance, .. }) =
        (menus.pool, menus.notes.into_inner().unwrap_or_else(PoisonError::into_inner));
    let Some(layer) = findings.layer.filter(|_| !setups.is_empty()) else {
        let wrong_key = entrance.as_ref().and_then(|entrance| wrong_key(entrance, &given));
        let reason = wrong_key.or_else(|| unbuilt(&page, &findings));
        return Err(match (reason, &findings.nearest) {
            (Some(reason), _) => Refusal::NoGame(reason),
            (None, Some((Reach::Busy, ..))) => Refusal::TooSlow(refusal(&findings, settings)),
            (None, _) => Refusal::NoGame(refusal(&findings, settings)),
        });
    };
    let withheld = findings.withheld.into_iter().filter(|file| file.is_code).map(|file| file.name).collect();
    settle_on(PageGame::new(pool, layer, withheld, check), setups, check)
}

fn wrong_key(entrance: &Inspection, given: &[Choice]) -> Option<String> {
    let key = given.get(given.len().checked_sub(entrance.steps_left)?)?;
    let labels =
        entrance.controls.iter().take(2 * LISTED).map(|control| format!("`{}`", printable(&control.label)));
    let offered = if entrance.controls.is_empty() { "none".to_owned() } else { listed(labels, "and") };
    Some(format!(
        "--keys names `{}`, but the page shows no such button at that point. It has {offered}",
        key.label
    ))
}

/// A bundler's page has no script until it is built, or one that no browser can run.
fn unbuilt(file: &Path, findings: &Findings) -> Option<String> {
    let is_source = |file: &Withheld| {
        !file.is_elsewhere() && [".jsx", ".tsx", ".ts"].iter().any(|ending| file.name.ends_with(ending))
    };
    let has_bare_import = findings
        .nearest
        .iter()
        .flat_map(|(_, _, error)| error)
        .any(|error| error.contains("module specifier"));
    (findings.withheld.iter().any(is_source) || has_bare_import || read_source(file).contains("%PUBLIC_URL%")).then(|| {
        "it is an app that must be built first: run `npm install` where its package.json is, and name that folder"
            .to_owned()
    })
}

fn refusal(findings: &Findings, settings: &Settings) -> String {
    let (reach, choices, error) = findings.nearest.clone().unwrap_or_default();
    let labels = Vec::from_iter(choices.iter().map(|choice| &*choice.label));
    let after =
        if labels.is_empty() { String::new() } else { format!("after we clicked {}, ", labels.join(", ")) };
    let finding = match reach {
        Reach::NoBoard => "we found no board of 3 by 3 on the page".to_owned(),
        Reach::Board => "it shows a board, but we could read no mark after a click on it".to_owned(),
        Reach::NoAnswer => {
            "it draws our move, but we saw no computer answer it, so it may be a game for two people"
                .to_owned()
        }
        Reach::NoWholeGame => {
            "a computer answers our first move, but we could not follow it through a whole game".to_owned()
        }
        Reach::NeedsItsServer => {
            "it asks its server for a move, and only a page's files are served. Check the server's own move function"
                .to_owned()
        }
        Reach::Busy => format!(
            "it was still busy after {} s; if it is only slow, raise --timeout",
            settings.timeout.as_secs_f64()
        ),
    };
    let names = |is_elsewhere: bool| {
        let files = findings.withheld.iter().rev().filter(|file| file.is_elsewhere() == is_elsewhere);
        Some(String::from_iter(files.take(LISTED).map(|file| format!("\n    {}", excerpt(&file.name, 200)))))
            .filter(|names| !names.is_empty())
    };
    let remedy = if settings.online {
        "It asks for these from elsewhere, which failed or are no scripts, styles, fonts or images:"
    } else {
        "We blocked these, which it asks for from elsewhere. If it needs them, pass --online, or install them there with npm:"
    };
    let blocked =
        findings.withheld.iter().find(|file| file.is_code && file.is_elsewhere() && !settings.online);
    let lead = blocked.map_or(String::new(), |file| {
        format!(
            "pass --online, since it asks for {} from elsewhere.\nWithout that, ",
            excerpt(&file.name, 200)
        )
    });
    let lines = [
        Some(format!("{lead}{after}{finding}.")),
        error.map(|error| format!("It threw an error: {}", printable(&error))),
        names(true).map(|names| format!("{remedy}{names}")),
        names(false).map(|names| {
            format!(
                "It could not load these, and is given nothing that is hidden or outside its folder:{names}"
            )
        }),
        Some(BY_HAND.to_owned()),
    ];
    Vec::from_iter(lines.into_iter().flatten()).join("\n")
}
