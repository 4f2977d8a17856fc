//! The code that runs in the browser.

use crate::lang::DICE;

macro_rules! modules {
    ($($name:literal),*) => { &[$((concat!($name, ".js"), include_str!(concat!("scripts/", $name, ".js")))),*] };
}

const MODULES: &[(&str, &str)] = modules!(
    "captions",
    "chance",
    "clock",
    "controls",
    "digest",
    "drawings",
    "effects",
    "grid",
    "internals",
    "keys",
    "late",
    "line",
    "listeners",
    "lookout",
    "looks",
    "memory",
    "mouse",
    "nodes",
    "objects",
    "opening",
    "paths",
    "pending",
    "picture",
    "pixels",
    "places",
    "plan",
    "pool",
    "saves",
    "snapshot",
    "stage",
    "storage",
    "survey",
    "tab",
    "turn",
    "variables",
    "workers"
);

pub(super) fn module(name: &str) -> Option<&'static str> {
    MODULES.iter().chain(&[("dice.js", DICE)]).find(|(known, _)| *known == name).map(|(_, code)| *code)
}

/// A page of ours that only runs the module `name`.
pub(super) fn page_for(name: &str) -> String {
    let shared = r#"<script type=importmap>{"imports": {"/lang/javascript/dice.js": "./dice.js"}}</script>"#;
    format!(
        "<!doctype html><link rel=icon href=data:,>{shared}<body><script type=module src={name}.js></script>"
    )
}
