//! The Python loader's files. The first is the one that is started.

pub(super) const FILES: &[(&str, &str)] = &[
    ("start.py", include_str!("start.py")),
    ("ttt_caches.py", include_str!("ttt_caches.py")),
    ("ttt_chance.py", include_str!("ttt_chance.py")),
    ("ttt_dice.py", include_str!("ttt_dice.py")),
    ("ttt_digest.py", include_str!("ttt_digest.py")),
    ("ttt_expression.py", include_str!("ttt_expression.py")),
    ("ttt_files.py", include_str!("ttt_files.py")),
    ("ttt_fraction.py", include_str!("ttt_fraction.py")),
    ("ttt_hashing.py", include_str!("ttt_hashing.py")),
    ("ttt_messages.py", include_str!("ttt_messages.py")),
    ("ttt_moments.py", include_str!("ttt_moments.py")),
    ("ttt_numpy.py", include_str!("ttt_numpy.py")),
    ("ttt_patches.py", include_str!("ttt_patches.py")),
    ("ttt_random.py", include_str!("ttt_random.py")),
    ("ttt_serve.py", include_str!("ttt_serve.py")),
    ("ttt_source.py", include_str!("ttt_source.py")),
    ("ttt_state.py", include_str!("ttt_state.py")),
    ("ttt_values.py", include_str!("ttt_values.py")),
    ("ttt_waiting.py", include_str!("ttt_waiting.py")),
    ("ttt_windows.py", include_str!("ttt_windows.py")),
];
