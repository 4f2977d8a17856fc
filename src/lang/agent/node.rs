//! The loader for JavaScript and TypeScript files.

/// The first file is the one to start.
pub(super) const FILES: &[(&str, &str)] = &[
    ("start.cjs", include_str!("../node/agent/start.cjs")),
    ("boards.cjs", include_str!("../node/agent/boards.cjs")),
    ("chance.cjs", include_str!("../node/agent/chance.cjs")),
    ("companions.cjs", include_str!("../node/agent/companions.cjs")),
    ("dice.cjs", include_str!("../node/agent/dice.cjs")),
    ("expression.cjs", include_str!("../node/agent/expression.cjs")),
    ("fixtures.cjs", include_str!("../node/agent/fixtures.cjs")),
    ("game.cjs", include_str!("../node/agent/game.cjs")),
    ("hidden.cjs", include_str!("../node/agent/hidden.cjs")),
    ("host.cjs", include_str!("../node/agent/host.cjs")),
    ("inventory.cjs", include_str!("../node/agent/inventory.cjs")),
    ("messages.cjs", include_str!("../node/agent/messages.cjs")),
    ("modules.cjs", include_str!("../node/agent/modules.cjs")),
    ("page.cjs", include_str!("../node/agent/page.cjs")),
    ("player.cjs", include_str!("../node/agent/player.cjs")),
    ("resolve.mjs", include_str!("../node/agent/resolve.mjs")),
    ("serve.cjs", include_str!("../node/agent/serve.cjs")),
    ("slots.cjs", include_str!("../node/agent/slots.cjs")),
    ("sources.cjs", include_str!("../node/agent/sources.cjs")),
    ("state.cjs", include_str!("../node/agent/state.cjs")),
    ("timers.cjs", include_str!("../node/agent/timers.cjs")),
    ("trials.cjs", include_str!("../node/agent/trials.cjs")),
    ("values.cjs", include_str!("../node/agent/values.cjs")),
    ("variants.cjs", include_str!("../node/agent/variants.cjs")),
];

/// ES modules are loaded afresh through `vm`, and their packages found from the importing file.
pub(super) const FLAGS: &[&str] =
    &["--experimental-vm-modules", "--experimental-import-meta-resolve", "--no-warnings"];
