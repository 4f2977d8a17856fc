//! The last lines of a screen, and their words.

/// Worded lines are looked for among this many.
pub(super) const MENU_LINES: usize = 20;

pub(super) fn last_lines(screen: &str, count: usize) -> Vec<&str> {
    let mut lines =
        Vec::from_iter(screen.lines().rev().map(str::trim).filter(|line| !line.is_empty()).take(count));
    lines.reverse();
    lines
}

/// Rules and frames are left out, since they are the same on every screen.
pub(super) fn last_worded_lines(screen: &str, count: usize) -> Vec<&str> {
    let mut lines = last_lines(screen, MENU_LINES);
    lines.retain(|line| line.contains(char::is_alphanumeric));
    lines.split_off(lines.len().saturating_sub(count))
}

pub(super) fn last_line(screen: &str) -> &str {
    last_lines(screen, 1).pop().unwrap_or_default()
}

/// Whether two screens end in the same prompt. A complaint without a line break may have run into either.
pub(super) fn end_alike(one: &str, other: &str) -> bool {
    let (one, other) = (last_line(one), last_line(other));
    let runs_into = |line: &str, prompt: &str| has_words(prompt) && line.ends_with(prompt);
    one == other || runs_into(one, other) || runs_into(other, one)
}

/// Whether a program that reads only numbers can read all of `line`.
pub(super) fn is_numeric(line: &str) -> bool {
    line.chars().all(|c| c.is_ascii_digit() || c == ' ')
}

pub(super) fn has_words(line: &str) -> bool {
    line.chars().any(char::is_alphabetic)
}

pub(super) fn words(line: &str) -> impl Iterator<Item = &str> {
    // Scripts that use no spaces run straight on from a key, so a word also ends where ASCII meets them.
    let is_unspaced = |c: char| c >= '\u{2E80}';
    let runs = line.split(|c: char| !c.is_alphanumeric()).filter(|run| !run.is_empty());
    runs.flat_map(move |run| {
        let mut rest = run;
        std::iter::from_fn(move || {
            let kind = is_unspaced(rest.chars().next()?);
            let word;
            (word, rest) = rest.split_at(rest.find(|c| is_unspaced(c) != kind).unwrap_or(rest.len()));
            Some(word)
        })
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_complaint_may_run_into_the_prompt() {
        assert!(end_alike("Welcome\nCommand: ", "Bad input!Command: "));
        assert!(!end_alike("Welcome\n> ", "Your move > "));
    }
}
