//! The answers that a screen seems to offer. These are guesses: the program's reaction decides.

use std::collections::HashSet;
use std::sync::LazyLock;

use regex_lite::Regex;

use super::lines::{MENU_LINES, has_words, last_lines, last_worded_lines, words};
use crate::driver::app::Choice;
use crate::lang::pattern;

/// Offers other than a menu are looked for in this many of the last lines.
const WORD_LINES: usize = 10;
const QUESTION_LINES: usize = 2;

const LINES_AFTER_A_MENU: usize = 4;
const MAX_OFFERS: usize = 20;
const LONG_RANGE: u16 = 6;

/// What parts a letter that is a key from its label.
const AFTER_A_KEY: [char; 7] = [')', ']', '.', ':', '-', '=', '>'];

/// For a question that takes anything, such as a name.
pub(super) const ANYTHING: &str = "Sam";

/// For a question that offers nothing, or none of whose offers is taken.
const USUAL: [&str; 11] = [ANYTHING, "", "y", "n", "yes", "no", "1", "2", "3", "X", "O"];

/// Different guesses in three tiers: what the screen offers, the usual answers, and its other words.
pub(super) fn tiers(screen: &str) -> [Vec<Choice>; 3] {
    let lines = last_worded_lines(screen, MENU_LINES);
    let question = &lines[lines.len().saturating_sub(QUESTION_LINES)..];
    let offered = offered(&lines, question);
    let other_case = offered.iter().map(|choice| Choice { key: flip_case(&choice.key), ..choice.clone() });
    let usual = other_case.chain(USUAL.map(plain)).collect();
    let words = in_words(screen);
    let mut seen = HashSet::new();
    [offered, usual, words].map(|mut tier: Vec<Choice>| {
        tier.retain(|choice| seen.insert(choice.key.clone()));
        tier
    })
}

/// What to type where `question` is asked in a window: what it offers, or else anything.
pub(crate) fn answers_to(question: &str) -> Vec<Choice> {
    let [offered, ..] = tiers(question);
    if offered.is_empty() { vec![plain(ANYTHING)] } else { offered }
}

/// The words near the end of the screen, and the initials of its short lines, which may be a menu without keys.
fn in_words(screen: &str) -> Vec<Choice> {
    let lines = last_lines(screen, WORD_LINES);
    let short_lines = lines.iter().filter(|line| words(line).count() <= 2);
    let initials = short_lines.filter_map(|line| {
        let initial = words(line).next()?.chars().next()?;
        Some(Choice { key: initial.to_string(), label: format!("{initial} {line}") })
    });
    let whole = lines.iter().rev().flat_map(|line| words(line)).take(MAX_OFFERS).map(plain);
    let in_either_case =
        |choice: Choice| [Choice { key: choice.key.to_lowercase(), ..choice.clone() }, choice];
    initials.chain(whole).flat_map(in_either_case).collect()
}

/// Whether the screen ends in a choice of words, as a question of yes and no does. So may a call for a move.
pub(super) fn offers_words(screen: &str) -> bool {
    let offers = last_worded_lines(screen, 1).into_iter().flat_map(inline);
    offers.filter(|choice| !choice.key.starts_with(|c: char| c.is_ascii_digit())).count() >= 2
}

/// Whether the screen ends in what is plainly a menu, and no call for a move.
pub(super) fn is_a_menu(screen: &str) -> bool {
    let lines = last_worded_lines(screen, 4);
    let lists_entries = |line: &&str| {
        let digits = Vec::from_iter(words(line).enumerate().filter(|(_, word)| is_digit(word)));
        matches!(digits[..], [(first, "1"), (second, "2"), ..] if second > first + 1)
            && words(line).any(|word| word.len() > 2)
    };
    lines.iter().filter_map(|line| menu_entry(line)).count() >= 2 || lines.iter().any(lists_entries)
}

fn offered(lines: &[&str], question: &[&str]) -> Vec<Choice> {
    let entries_in = |line: &str| {
        let numbered = inline(line).into_iter().filter(|choice| is_digit(&choice.key));
        menu_entry(line).into_iter().chain(numbered)
    };
    menu(lines)
        .iter()
        .flat_map(|line| entries_in(line))
        .chain(in_question(question))
        .chain(question.iter().flat_map(|line| phrases(line)))
        .take(MAX_OFFERS)
        .collect()
}

/// The last run of entries, if little follows it.
fn menu<'a>(lines: &'a [&'a str]) -> &'a [&'a str] {
    let last = lines.iter().rposition(|line| menu_entry(line).is_some());
    let Some(last) = last.filter(|last| lines.len() - last - 1 <= LINES_AFTER_A_MENU) else { return &[] };
    let heading = lines[..last].iter().rposition(|line| menu_entry(line).is_none() && has_words(line));
    &lines[heading.map_or(0, |heading| heading + 1)..=last]
}

fn in_question(question: &[&str]) -> Vec<Choice> {
    let [before, last] = question else { return question.iter().flat_map(|line| inline(line)).collect() };
    // A last line that is a sentence of its own does not go with the one before.
    let stands_alone = inline(last).len() >= 2 || (before.ends_with(['.', '!']) && words(last).count() > 3);
    if stands_alone { inline(last) } else { [inline(before), inline(last)].concat() }
}

/// The answers of two or three words that a line quotes, as in `type 'new game'`.
fn phrases(line: &str) -> Vec<Choice> {
    static QUOTED: LazyLock<Regex> =
        LazyLock::new(|| pattern(r#"(?:^|\W)['"]([A-Za-z]+(?: [A-Za-z]+){1,2})['"](?:\W|$)"#));
    QUOTED.captures_iter(line).map(|found| plain(&found[1])).collect()
}

fn is_digit(word: &str) -> bool {
    matches!(word.as_bytes(), [b'0'..=b'9'])
}

fn is_number(word: &str) -> bool {
    word.len() <= 4 && word.parse::<u16>().is_ok()
}

/// `2) Hard`, `[h] hard`, `Hard - 2` or `Press 2 for hard`.
fn menu_entry(line: &str) -> Option<Choice> {
    let tokens = Vec::from_iter(words(line));
    let [first, _, ..] = tokens[..] else { return None };
    let after_first = line.split_once(first)?.1.trim_start();
    let is_short = first.chars().count() == 1 || (first.len() == 2 && is_number(first));
    let is_lettered = is_short && after_first.starts_with(AFTER_A_KEY);
    let key = match Vec::from_iter(tokens.iter().filter(|token| is_digit(token)))[..] {
        _ if is_digit(first) || is_lettered => first,
        [only] => only,
        _ => return None,
    };
    let is_worded = tokens.iter().any(|token| token.len() > 1);
    let is_terse = tokens.len() == 2 && after_first.starts_with([')', '.']);
    (is_worded || is_terse).then(|| Choice { key: key.to_owned(), label: label(line, key) })
}

/// The offers within a line, with the numbers that a range leaves out.
fn inline(line: &str) -> Vec<Choice> {
    let mut choices: Vec<Choice> = Vec::new();
    for word in words(line) {
        let start = word.as_ptr() as usize - line.as_ptr() as usize;
        let before = &line[..start];
        let follows_a_number = choices.iter().any(|choice| is_number(&choice.key));
        if !(is_offered(before, word, &line[start + word.len()..]) || follows_a_number && is_number(word)) {
            continue;
        }
        let ends_a_range = ["-", "~", "–", " to"].iter().any(|joint| before.trim_end().ends_with(joint));
        let low = choices.last().filter(|_| ends_a_range).and_then(|last| last.key.parse::<u16>().ok());
        if let (Some(low), Ok(high)) = (low, word.parse::<u16>()) {
            // What follows its low end is no name for it.
            choices.last_mut().into_iter().for_each(|last| last.label.clone_from(&last.key));
            // A long range is one of levels, whose top is at an end.
            let is_wanted =
                |&number: &u16| high - low < LONG_RANGE || number == low + 1 || number == high - 1;
            choices.extend((low..high).skip(1).filter(is_wanted).map(|number| plain(&number.to_string())));
        }
        let label = if word.len() == 1 { label(line, word) } else { word.to_owned() };
        choices.push(Choice { key: word.to_owned(), label });
    }
    choices
}

/// Whether `word` is a digit or a single letter, is quoted or bracketed, or is one of several alternatives.
fn is_offered(before: &str, word: &str, after: &str) -> bool {
    let (left, right) = (before.trim_end(), after.trim_start());
    let is_enclosed = left.ends_with(['(', '[', '\'', '"', '<', '|', ','])
        && right.starts_with([')', ']', '\'', '"', '>', '|', ',']);
    let is_or = |word: &str| ["or", "ou", "oder", "или"].contains(&&*word.to_lowercase());
    let is_an_alternative = left.ends_with('/')
        || right.starts_with('/')
        || words(before).last().is_some_and(is_or)
        || words(after).next().is_some_and(is_or);
    let is_article = word == "a" && !after.starts_with(AFTER_A_KEY);
    let is_prose =
        is_article || word == "I" || before.ends_with(['\'', '’']) || is_abbreviated(before, word, after);
    is_enclosed || is_an_alternative || (word.len() == 1 && !is_prose)
}

/// Whether `word` is part of a short form such as `e.g.` or `z. B.`, which often leads up to an example of a move.
fn is_abbreviated(before: &str, word: &str, after: &str) -> bool {
    let is_letter = |word: &str| word.len() == 1 && has_words(word);
    let next_part = after.strip_prefix('.').and_then(|rest| words(rest).next());
    let last_part = before.trim_end().strip_suffix('.').and_then(|rest| words(rest).last());
    is_letter(word) && next_part.into_iter().chain(last_part).any(is_letter)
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

pub(super) fn plain(key: &str) -> Choice {
    Choice { key: key.to_owned(), label: if key.is_empty() { "Enter".to_owned() } else { key.to_owned() } }
}

fn flip_case(key: &str) -> String {
    if key == key.to_lowercase() { key.to_uppercase() } else { key.to_lowercase() }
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
            ("Type 'new game' to start: ", &["new game"]),
            ("What is your name? ", &[]),
        ] {
            assert_eq!(
                Vec::from_iter(tiers(screen)[0].iter().map(|choice| &*choice.label)),
                labels,
                "{screen}"
            );
        }
        for (screen, keys) in [
            ("Level (1-4): ", &["1", "2", "3", "4"][..]),
            ("Skill, 0 to 100? ", &["0", "1", "99", "100"]),
            ("Pick between 1 and 10: ", &["1", "10"]),
        ] {
            assert_eq!(Vec::from_iter(tiers(screen)[0].iter().map(|choice| &*choice.key)), keys, "{screen}");
        }
    }

    #[test]
    fn a_call_for_a_move_with_an_example_is_no_menu() {
        for screen in ["Column and row (e.g. 3 1): ", "Dein Zug (z. B. 5): ", "Your cell, i.e 1-9: "] {
            assert!(!is_a_menu(screen) && !offers_words(screen), "{screen}");
        }
        for screen in ["a. Easy  b. Hard: ", "a: Easy  b: Hard", "a=Easy b=Hard? ", "Play first? y/n."] {
            assert!(is_a_menu(screen) || offers_words(screen), "{screen}");
        }
    }
}
