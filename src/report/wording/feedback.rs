//! Our messages for a student, who has handed in a program and does not run our command.

/// The flags that our messages advise. Any other may be a compiler's, and stays.
const FLAGS: [&str; 19] = [
    "--browser",
    "--deterministic",
    "--entry",
    "--first",
    "--history",
    "--k",
    "--keys",
    "--mark",
    "--max-rows",
    "--memory",
    "--no-sandbox",
    "--node",
    "--online",
    "--python",
    "--samples",
    "--setup",
    "--size",
    "--time-limit",
    "--timeout",
];

/// What leads up to a command of ours, which is on the indented lines below it.
const COMMANDS: [&str; 3] = ["the call", "this call", "its game, run:"];

/// Where a flag stands for a fact.
const PLAIN_WORDS: [(&str, &str); 3] = [
    ("past --timeout", "past the time for a move"),
    ("of --time-limit", "for its check"),
    (", as --deterministic says,", ""),
];

/// `message` without its advice on how to run the check. Indented lines quote the program, and stay as they are.
pub(crate) fn for_a_student(message: &str) -> String {
    let (mut kept, mut is_in_a_command) = (Vec::new(), false);
    for line in message.lines() {
        if line.starts_with(' ') {
            kept.extend((!is_in_a_command).then(|| line.to_owned()));
            continue;
        }
        let line = PLAIN_WORDS.iter().fold(line.to_owned(), |line, (ours, plain)| line.replace(ours, plain));
        is_in_a_command = line.ends_with(':') && COMMANDS.iter().any(|words| line.contains(words));
        let plain = Vec::from_iter(line.split_inclusive(". ").filter_map(up_to_its_advice)).concat();
        kept.extend((line.is_empty() || !plain.is_empty()).then(|| plain.trim_end().to_owned()));
    }
    kept.join("\n")
}

/// The clauses of `sentence` before the first that gives such advice, if there are any.
fn up_to_its_advice(sentence: &str) -> Option<String> {
    let is_whole = |&(start, words): &(usize, &str)| {
        !sentence[start + words.len()..].starts_with(|next: char| next.is_alphanumeric() || next == '-')
    };
    let mentions = FLAGS.iter().chain(&COMMANDS).flat_map(|words| sentence.match_indices(words));
    let Some((advice, _)) = mentions.filter(is_whole).min() else { return Some(sentence.to_owned()) };
    let before = &sentence[..advice];
    let end =
        before.rfind("; ").or_else(|| [", and ", ", or "].iter().filter_map(|it| before.rfind(it)).max());
    end.filter(|_| !sentence.ends_with(':')).map(|end| format!("{}. ", &sentence[..end]))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_facts_stay_and_the_advice_on_our_command_goes() {
        for (message, expected) in [
            ("Hint: look for a loop. If it is only slow, raise --timeout.", "Hint: look for a loop."),
            (
                "Its chance cannot be seen; if it uses none, pass --deterministic.",
                "Its chance cannot be seen.",
            ),
            ("Put it in its folder, or pass --no-sandbox. Then try.", "Put it in its folder. Then try."),
            ("the 5 s of --time-limit ran out", "the 5 s for its check ran out"),
            (
                "It fails.\nCorrect this call, and check it:\n    bot.py:move(cells)\nOr not.",
                "It fails.\nOr not.",
            ),
            ("It crashed:\n    run(\"--first\"); the call\n\nerror: use --keys-file", ""),
        ] {
            assert_eq!(for_a_student(message), if expected.is_empty() { message } else { expected });
        }
    }
}
