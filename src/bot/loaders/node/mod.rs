//! The loader for JavaScript and TypeScript files.

/// The first file is the one to start.
pub(super) const FILES: &[(&str, &str)] = &[
    ("start.cjs", include_str!("start.cjs")),
    ("boards.cjs", include_str!("boards.cjs")),
    ("chance.cjs", include_str!("chance.cjs")),
    ("companions.cjs", include_str!("companions.cjs")),
    ("dice.cjs", include_str!("dice.cjs")),
    ("expression.cjs", include_str!("expression.cjs")),
    ("fixtures.cjs", include_str!("fixtures.cjs")),
    ("game.cjs", include_str!("game.cjs")),
    ("hidden.cjs", include_str!("hidden.cjs")),
    ("host.cjs", include_str!("host.cjs")),
    ("inventory.cjs", include_str!("inventory.cjs")),
    ("messages.cjs", include_str!("messages.cjs")),
    ("modules.cjs", include_str!("modules.cjs")),
    ("page.cjs", include_str!("page.cjs")),
    ("player.cjs", include_str!("player.cjs")),
    ("resolve.mjs", include_str!("resolve.mjs")),
    ("serve.cjs", include_str!("serve.cjs")),
    ("slots.cjs", include_str!("slots.cjs")),
    ("sources.cjs", include_str!("sources.cjs")),
    ("state.cjs", include_str!("state.cjs")),
    ("timers.cjs", include_str!("timers.cjs")),
    ("trials.cjs", include_str!("trials.cjs")),
    ("values.cjs", include_str!("values.cjs")),
    ("variants.cjs", include_str!("variants.cjs")),
];

/// ES modules are loaded afresh through `vm`, and their packages found from the importing file.
pub(super) const FLAGS: &[&str] =
    &["--experimental-vm-modules", "--experimental-import-meta-resolve", "--no-warnings"];
