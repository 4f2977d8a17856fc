//! Lists of moves, bare as in `1 5 9` or labelled as in `O: 1, X: 5`.

use super::Paste;
use crate::game::encoding::{BARS, is_blank};
use crate::game::{Mark, Notation, Shape};

/// Numbers, and the words that come before them.
#[derive(Default)]
struct Entry {
    words: Vec<String>,
    numbers: String,
}

impl Entry {
    /// Who moves: a mark if one is named, or else the first word.
    fn player(&self) -> Option<&str> {
        self.words
            .iter()
            .rfind(|word| ["x", "o"].contains(&word.as_str()))
            .or(self.words.first())
            .map(String::as_str)
    }
}

/// `None` if the text does not look like a list of moves.
pub(super) fn read(
    shape: Shape,
    notation: Notation,
    text: &str,
    turn: Option<Mark>,
) -> Option<Result<Paste, String>> {
    let entries = entries(text);
    let is_a_mark = |word: &String| word == "x" || word == "o";
    let (numbers, first) = match &entries[..] {
        [] if text.trim().is_empty() => (String::new(), None),
        [only] if !only.words.iter().any(is_a_mark) => (only.numbers.clone(), None),
        labelled if is_labelled(labelled, text) => {
            let players = Vec::from_iter(labelled.iter().map(Entry::player));
            if players.windows(2).any(|pair| pair[0] == pair[1])
                || players.windows(3).any(|three| three[0] != three[2])
            {
                return Some(Err(
                    "its players do not take turns; for the user's moves alone, pass --user-moves".to_owned(),
                ));
            }
            let first = players[0].and_then(|player| {
                [Mark::X, Mark::O].into_iter().find(|mark| player.eq_ignore_ascii_case(&mark.to_string()))
            });
            (
                Vec::from_iter(labelled.iter().map(|entry| entry.numbers.trim_end_matches(['-', ' '])))
                    .join(" "),
                first,
            )
        }
        _ => return None,
    };
    Some(
        notation
            .read_moves(shape, &numbers)
            .map_err(|reason| with_a_hint(reason, shape, notation, &numbers))
            .and_then(|route| {
                if entries.len() > 1 && route.len() != entries.len() {
                    return Err(
                        "a player has more than one number a move; for rows and columns, pass --notation"
                            .to_owned(),
                    );
                }
                let by_turn =
                    turn.map(|turn| if route.len().is_multiple_of(2) { turn } else { turn.other() });
                match (first, by_turn) {
                    (Some(first), Some(other)) if first != other => {
                        Err("its labels give the turn to the other mark than --turn does".to_owned())
                    }
                    _ => Ok(Paste::of_route(shape, route, first.or(by_turn).unwrap_or(Mark::X))),
                }
            }),
    )
}

/// Points to any other notation in which `numbers` are a game.
fn with_a_hint(reason: String, shape: Shape, notation: Notation, numbers: &str) -> String {
    let is_off_the_board = notation.read_cells(shape.size(), numbers).is_err();
    match Notation::ALL.into_iter().find(|other| is_off_the_board && other.read_moves(shape, numbers).is_ok())
    {
        Some(other) => format!("{reason}; it is one with --notation {}", other.title()),
        None => reason,
    }
}

/// Every entry names a player, and nothing suggests a board whose empty cells show their numbers.
fn is_labelled(entries: &[Entry], text: &str) -> bool {
    let names_a_player = |entry: &Entry| {
        let marks = entry.words.iter().filter(|word| ["x", "o"].contains(&word.as_str())).count();
        marks <= 1
            && entry.player().is_some_and(|player| (player.len() > 1 || marks == 1) && !is_blank(player))
    };
    let ends_in_a_number =
        text.trim_end_matches(|c: char| !c.is_alphanumeric()).ends_with(|c: char| c.is_ascii_digit());
    !entries.is_empty()
        && entries.iter().all(names_a_player)
        && ends_in_a_number
        && !text.contains(BARS)
        && !text.contains(['\'', '{'])
}

fn entries(text: &str) -> Vec<Entry> {
    let mut entries = vec![Entry::default()];
    let runs = Vec::from_iter(
        text.char_indices()
            .collect::<Vec<_>>()
            .chunk_by(|a, b| a.1.is_alphabetic() == b.1.is_alphabetic())
            .map(|run| run.iter().map(|&(_, c)| c).collect::<String>()),
    );
    let mut counter = 1;
    for (index, run) in runs.iter().enumerate() {
        let last = entries.len() - 1;
        if run.starts_with(char::is_alphabetic) {
            entries[last].words.push(run.to_lowercase());
            continue;
        }
        // `1. X 5` and `Move 1: X 5` count the moves before they name the player.
        let counted =
            [".", ":", ")"].iter().find_map(|end| run.trim_end().strip_suffix(&format!("{counter}{end}")));
        let counted = counted.filter(|before| {
            index + 1 < runs.len()
                && !before.ends_with(|c: char| c.is_ascii_digit() || ",(".contains(c))
                && (counter > 1 || entries.len() == 1)
                && (counter > 1 || !before.contains(':'))
        });
        let is_counter =
            counted.is_some() && (counter > 1 || entries[last].words.iter().all(|word| word.len() > 1));
        let numbers = counted.filter(|_| is_counter).unwrap_or(run);
        counter += usize::from(is_counter);
        if numbers.contains(|c: char| c.is_ascii_digit()) {
            entries[last].numbers =
                numbers.replace([':', '='], " ").trim_end_matches(['.', ' ', '\n']).to_owned();
            entries.push(Entry::default());
        } else if is_counter {
            entries[last].words.clear();
        }
    }
    // Marks after the last number belong to a board.
    let after = entries.pop().unwrap_or_default();
    if let Some(last) = entries.last_mut() {
        last.words.extend(after.words.into_iter().filter(|word| word.len() == 1));
    }
    entries
}
