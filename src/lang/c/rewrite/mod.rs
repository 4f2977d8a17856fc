//! Rewriting a preprocessed file so that it tells the agent what its chance is used for.
//!
//! Macros are gone by then. Whatever is not recognised is left as it is, and costs the proof if it ever draws.

mod clocks;
mod draws;
mod generators;
mod retries;
mod seeds;
mod syntax;
mod tokens;

use generators::Generators;
use tokens::{Edits, Tokens};

/// The draw in libstdc++'s `random_shuffle`, and the same announced.
const LIBRARY_DRAW: [&str; 2] = [
    "std::rand() % ((__i - __first) + 1)",
    r#"(ttt_modulo("", (__i - __first) + 1) ? std::rand() % ttt_divisor : 0)"#,
];

/// With these a program reaches past every library, and so past the list of what is safe.
const MACHINE_WORDS: [&str; 6] = ["asm", "__asm", "__asm__", "__rdtsc", "__builtin_ia32_", "_rdrand"];

/// The commands that only clear, colour or hold the screen, each alone.
const COSMETIC_COMMAND: &str = concat!(
    r#"(?i)^"[ @]*((cls|clear|pause|color|title|chcp|mode|sleep|timeout /t)( [^;&|`$]*)?|timeout \d+)"#,
    r#"( *\|\|? *@?(cls|clear))?( *> *nul)?"$"#,
);

/// The new text, or what the game does that no agent can see. `own` gives the user's name for a file of theirs.
pub(super) fn rewritten<'a>(
    text: &'a str,
    own: impl Fn(&'a str) -> Option<&'a str>,
) -> Result<String, String> {
    let tokens = Tokens::of(text, own);
    if let Some((index, deed)) = tokens.all().find_map(|index| Some((index, unseen_deed(&tokens, index)?))) {
        return Err(format!("{deed} ({})", tokens.place(index).trim_matches('"')));
    }

    let (generators, mut edits) = (Generators::of(&tokens), Edits::of(&tokens));
    retries::make_loops(&tokens, &mut edits);
    seeds::announce(&tokens, &generators, &mut edits);
    clocks::announce(&tokens, &mut edits);
    draws::announce(&tokens, &generators, &mut edits);
    generators::stand_in(&tokens, &mut edits);
    Ok(tokens.edited(&edits).replace(LIBRARY_DRAW[0], LIBRARY_DRAW[1]))
}

fn unseen_deed(tokens: &Tokens, index: usize) -> Option<&'static str> {
    let word = tokens.at(index);
    if word == "system" && tokens.at(index + 1) == "(" {
        let is_cosmetic = crate::lang::pattern(COSMETIC_COMMAND).is_match(tokens.at(index + 2));
        return (!is_cosmetic || tokens.at(index + 3) != ")").then_some("it runs a command");
    }
    let is_machine = |start: &&str| word == *start || start.starts_with('_') && word.starts_with(start);
    MACHINE_WORDS.iter().any(is_machine).then_some("it uses the processor's own instructions")
}
