//! The answers that a screen seems to offer. These are guesses: the program's reaction decides.

use crate::bot::game::Choice;

/// A menu is looked for in this many lines, and other offers in the last few.
const MENU_LINES: usize = 20;
const QUESTION_LINES: usize = 2;

const MAX_OFFERS: usize = 10;

/// For a question that takes anything, such as a name.
pub(super) const ANYTHING: &str = "Sam";

/// For a question that offers nothing, or none of whose offers is taken.
const USUAL: [&str; 11] = [ANYTHING, "", "y", "n", "yes", "no", "1", "2", "3", "X", "O"];

/// Guesses in tiers: a later tier is tried only if nothing of the earlier ones is taken.
pub(super) fn tiers(screen: &str) -> [Vec<Choice>; 3] {
    let lines = last_lines(screen, MENU_LINES);
    let question = &lines[lines.len().saturating_sub(QUESTION_LINES)..];
    let words = last_lines(screen, 6)
        .into_iter()
        .rev()
        .flat_map(words)
        .filter(|word| word.chars().all(char::is_alphanumeric));
    let offered = offered(&lines, question);
    let other_case = offered.iter().map(|choice| Choice { key: flip_case(&choice.key), ..choice.clone() });
    let usual = other_case.chain(USUAL.map(plain)).collect();
    let words = words.flat_map(|word| [plain(word), plain(&word.to_lowercase())]).take(40).collect();
    [offered, usual, words].map(distinct)
}

/// Whether the screen ends in what is plainly a menu or a question of yes and no, and no call for a move.
pub(super) fn is_a_menu(screen: &str) -> bool {
    let lines = last_lines(screen, 4);
    let in_words = lines.last().map_or(0, |line| {
        inline(line).iter().filter(|choice| !choice.key.starts_with(|c: char| c.is_ascii_digit())).count()
    });
    lines.iter().filter_map(|line| menu_entry(line)).count() >= 2 || in_words >= 2
}

pub(super) fn last_lines(screen: &str, count: usize) -> Vec<&str> {
    let mut lines =
        Vec::from_iter(screen.lines().rev().map(str::trim).filter(|line| !line.is_empty()).take(count));
    lines.reverse();
    lines
}

fn offered(lines: &[&str], question: &[&str]) -> Vec<Choice> {
    // The menu is the last run of entries, if little follows it.
    let after_menu = lines.iter().rev().take_while(|line| menu_entry(line).is_none()).count();
    let entries =
        lines.iter().rev().skip(after_menu).take_while(|line| menu_entry(line).is_some() || !has_words(line));
    let mut menu = Vec::from_iter(entries.filter(|_| after_menu <= 4).copied());
    menu.reverse();
    let from_menu = menu.iter().flat_map(|line| {
        menu_entry(line).into_iter().chain(
            inline(line)
                .into_iter()
                .filter(|choice| choice.key.len() == 1 && choice.key.parse::<u8>().is_ok()),
        )
    });
    let in_last_line = question.last().map(|line| inline(line)).unwrap_or_default();
    // A last line that is a sentence of its own does not go with the one before.
    let stands_alone =
        question.len() < 2 || (question[0].ends_with(['.', '!']) && words(question[1]).count() > 3);
    let in_question = if in_last_line.len() >= 2 || stands_alone {
        in_last_line
    } else {
        question.iter().flat_map(|line| inline(line)).collect()
    };
    from_menu.chain(in_question).take(2 * MAX_OFFERS).collect()
}

fn has_words(line: &str) -> bool {
    line.chars().any(char::is_alphabetic)
}

/// `2) Hard`, `[h] hard`, `Hard - 2` or `Press 2 for hard`.
fn menu_entry(line: &str) -> Option<Choice> {
    let tokens = Vec::from_iter(words(line));
    let is_number = |token: &&&str| token.len() == 1 && token.parse::<u8>().is_ok();
    let first = *tokens.first()?;
    let after_first = line.split_once(first)?.1.trim_start();
    let is_lettered =
        first.chars().count() == 1 && after_first.starts_with([')', ']', '.', ':', '-', '=', '>']);
    let numbers = Vec::from_iter(tokens.iter().filter(is_number));
    let key = if is_number(&&first) || is_lettered {
        first
    } else {
        *numbers.first().filter(|_| numbers.len() == 1)?
    };
    let is_worded = tokens.iter().any(|token| token.chars().count() > 1 || !token.is_ascii())
        || (tokens.len() == 2 && after_first.starts_with([')', '.']));
    (is_worded && tokens.len() > 1).then(|| Choice { key: key.to_owned(), label: label(line, key) })
}

/// The offers within a line: its digits and their ranges, single letters, and words that are quoted, bracketed or alternatives.
fn inline(line: &str) -> Vec<Choice> {
    let tokens =
        Vec::from_iter(words(line).map(|word| (word.as_ptr() as usize - line.as_ptr() as usize, word)));
    let is_or = |index: Option<usize>| {
        index
            .and_then(|index| tokens.get(index))
            .is_some_and(|(_, word)| ["or", "ou", "oder", "или"].contains(&&*word.to_lowercase()))
    };
    let mut choices: Vec<Choice> = Vec::new();
    for (index, &(start, word)) in tokens.iter().enumerate() {
        let (before, after) = (line[..start].trim_end(), line[start + word.len()..].trim_start());
        let is_set_off = (before.ends_with(['(', '[', '\'', '"', '/', '<', '|', ','])
            && after.starts_with([')', ']', '\'', '"', '/', '>', '|', ',']))
            || before.ends_with('/')
            || after.starts_with('/');
        let is_single = word.len() == 1
            && !(["a", "I"].contains(&word) && !is_set_off)
            && !line[..start].ends_with(['\'', '’']);
        if is_single || is_set_off || is_or(index.checked_sub(1)) || is_or(Some(index + 1)) {
            let range_start = choices
                .last()
                .and_then(|last| last.key.parse::<u8>().ok())
                .filter(|_| before.ends_with(['-', '~', '–']) || before.ends_with(" to"));
            let between =
                range_start.zip(word.parse::<u8>().ok()).into_iter().flat_map(|(low, high)| low + 1..high);
            choices.extend(between.map(|number| plain(&number.to_string())));
            choices.push(Choice {
                key: word.to_owned(),
                label: if word.len() == 1 { label(line, word) } else { word.to_owned() },
            });
        }
    }
    choices
}

/// The words that go with `key` on its line: those up to the next key, or else those before it.
fn label(line: &str, key: &str) -> String {
    let tokens = Vec::from_iter(words(line));
    let is_word = |token: &&&str| token.len() > 1;
    let place = tokens.iter().position(|token| *token == key).unwrap_or(0);
    let after = Vec::from_iter(tokens[place + 1..].iter().take_while(is_word).copied());
    let before = Vec::from_iter(tokens[..place].iter().rev().take_while(is_word).take(1).copied());
    // In `Easy (1), Hard (2)` each key follows its name.
    let names_come_first = tokens.last().is_some_and(|last| last.len() == 1)
        && tokens.iter().filter(|token| token.len() == 1).count() < tokens.len();
    let words = if names_come_first { before } else { after };
    [key].into_iter().chain(words.into_iter().take(4)).collect::<Vec<_>>().join(" ")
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

pub(super) fn plain(key: &str) -> Choice {
    Choice { key: key.to_owned(), label: if key.is_empty() { "Enter".to_owned() } else { key.to_owned() } }
}

fn flip_case(key: &str) -> String {
    if key == key.to_lowercase() { key.to_uppercase() } else { key.to_lowercase() }
}

fn distinct(choices: Vec<Choice>) -> Vec<Choice> {
    let mut kept: Vec<Choice> = Vec::new();
    for choice in choices {
        if kept.iter().all(|known| known.key != choice.key) {
            kept.push(choice);
        }
    }
    kept
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_offers_of_a_question_are_found_in_any_language() {
        for (screen, labels) in [
            ("Welcome\n1) Easy\n2) Hard\nSelect: ", &["1 Easy", "2 Hard"][..]),
            ("Niveau: 1) Facile  2) Moyen: ", &["1 Facile", "2 Moyen"]),
            ("选择：\n\t1.用户\n\t2.机器人\nInput: ", &["1 用户", "2 机器人"]),
            ("Wer beginnt (ich/du)? ", &["ich", "du"]),
            ("Do you want to go first, yes or no? ", &["yes", "no"]),
            ("What is your name? ", &[]),
        ] {
            assert_eq!(
                Vec::from_iter(tiers(screen)[0].iter().map(|choice| &*choice.label)),
                labels,
                "{screen}"
            );
        }
        assert_eq!(
            Vec::from_iter(tiers("Level (1-4): ")[0].iter().map(|choice| &*choice.key)),
            ["1", "2", "3", "4"]
        );
    }
}
