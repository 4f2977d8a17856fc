//! The blanks and the pairs of marks that a file mentions.

use super::boards::{Blank, Marks, is_blank};
use super::file::{File, Place};
use super::names;
use super::routine::Routine;
use super::shown::{Scalar, Shown};
use super::tokens::Token;
use crate::game::Mark;
use crate::game::encoding::PAIRS;

/// The values that some code names, with the comparisons left out if `only_stored`.
fn values(file: &File, tokens: &[Token], only_stored: bool) -> Vec<Scalar> {
    let is_compared = |at: usize| at > 0 && tokens[at - 1].is_any(&["==", "===", "!=", "!=="]);
    let mut seen = std::collections::BTreeSet::new();
    let places = (0..tokens.len()).filter(|&at| !(only_stored && is_compared(at)));
    let fresh = places.filter(|&at| seen.insert((at > 0 && tokens[at - 1].is("-"), &tokens[at].text)));
    fresh.filter_map(|at| file.value_at(tokens, at)).collect()
}

/// For a file that shows no board of its own.
pub(super) fn blanks(file: &File, routine: &Routine) -> Vec<Blank> {
    let tokens = &routine.reach.tokens;
    let is_a_cell = |at: usize| {
        tokens[at].is("]") || names::CELL.fits(&tokens[at].text) || tokens[at].is_any(&["el", "v", "value"])
    };
    let is_compared =
        |&at: &usize| tokens[at - 1].is_any(&["==", "===", "!=", "!==", "is"]) && is_a_cell(at - 2);
    let sides = (2..tokens.len().saturating_sub(1))
        .filter(is_compared)
        .map(|at| at + usize::from(tokens[at].is("-")));
    let compared = sides.filter_map(|at| file.value_at(tokens, at));
    let is_unusual = |value: &Scalar| {
        value.whole() == Some(-1)
            || matches!(value, Scalar::Text(text) if text.len() == 1 && !"XOxo".contains(text))
    };
    let mut found = Vec::from_iter(compared.filter(|value| is_blank(value) || is_unusual(value)));
    found.extend(
        values(file, tokens, false).into_iter().filter(|value| is_blank(value) && value.whole().is_none()),
    );
    let blanks =
        found.into_iter().chain([Scalar::Null, Scalar::text(""), Scalar::Number(0.0)]).map(Blank::Same);
    let numbers =
        [(0, false), (1, false), (1, true)].map(|(base, is_text)| Blank::Numbered { base, is_text });
    // A search that takes a move back with `board[move] = move` numbers its free cells.
    let restores_a_number = |it: &[Token]| {
        it[0].is("[") && it[1].is_name() && it[2].is("]") && it[3].is("=") && it[4].is(&it[1].text)
    };
    let likeliest = numbers.iter().take(usize::from(tokens.windows(5).any(restores_a_number))).cloned();
    distinct(likeliest.chain(blanks).chain(numbers.clone()))
}

/// The likeliest first. `places` are the variables and attributes within the function's sight.
pub(super) fn pairs(file: &File, routine: &Routine, places: &[Place], blank: &Blank) -> Vec<Marks> {
    let is_usable = |marks: &Marks| {
        let is_free = |mark: &Scalar| match blank {
            Blank::Same(blank) => mark != blank,
            Blank::Numbered { .. } => mark.whole().is_none_or(|number| number < 0),
        };
        marks.0[0] != marks.0[1] && marks.0.iter().all(is_free)
    };
    let known = |tokens: &[Token], only_stored: bool, is_text: bool| {
        let values = values(file, tokens, only_stored);
        let find = |word: &str| {
            values
                .iter()
                .find(|it| it.word() == word && matches!(it, Scalar::Text(_) | Scalar::Member(_)) == is_text)
        };
        let pairs = PAIRS.iter().filter_map(|[x, o]| Some(Marks([find(x)?.clone(), find(o)?.clone()])));
        Vec::from_iter(pairs.filter(is_usable))
    };
    let (reach, all) = (&routine.reach.tokens[..], &file.outline.tokens[..]);
    let mut letters = [(reach, true), (reach, false), (all, true)]
        .into_iter()
        .map(|(tokens, stored)| known(tokens, stored, true));
    let letters = letters.find(|pairs| !pairs.is_empty()).unwrap_or_default();
    // Any code is full of small numbers, so they count as marks only where the blank is no text.
    let is_numeric = !matches!(blank, Blank::Same(Scalar::Text(_))) || letters.is_empty();
    let numbers = if is_numeric { known(all, false, false) } else { Vec::new() };
    let named = named_pairs(places).into_iter().filter(is_usable);
    let found = distinct(fellow_members(file, blank).into_iter().chain(named).chain(letters).chain(numbers));
    if found.is_empty() { vec![Marks(["X", "O"].map(Scalar::text))] } else { found }
}

/// The other two members of an enumeration that has the blank.
fn fellow_members(file: &File, blank: &Blank) -> Option<Marks> {
    let Blank::Same(blank @ Scalar::Member(path)) = blank else { return None };
    let (enumeration, _) = path.rsplit_once('.')?;
    let members = file.global(enumeration)?.fields().iter().filter_map(|(_, value)| value.scalar());
    let fellows = distinct(members.filter(|member| matches!(member, Scalar::Member(_)) && member != blank));
    let mut marks: [Scalar; 2] = fellows.try_into().ok()?;
    marks.sort_by_key(|mark| PAIRS.iter().any(|[_, second]| *second == mark.word()));
    Some(Marks(marks))
}

/// As in `CPU = 2` beside `HUMAN = 1`.
fn named_pairs(places: &[Place]) -> Vec<Marks> {
    let held = |is_meant: fn(&str) -> bool| {
        places.iter().filter(move |place| is_meant(&place.name)).filter_map(|place| mark_in(&place.value))
    };
    let users = || {
        held(|name| {
            !is_bots(name) && !names::TALLY.fits(name) && (names::HUMAN.fits(name) || names::MARK.fits(name))
        })
    };
    held(is_bots).flat_map(|bot| users().map(move |user| Marks::new(bot.clone(), user))).collect()
}

fn is_bots(name: &str) -> bool {
    names::BOT.fits(name) && !names::TALLY.fits(name)
}

fn mark_in(value: &Shown) -> Option<Scalar> {
    value.scalar().filter(|value| {
        !value.is_unset() && !matches!(value, Scalar::Truth(_)) && value.whole().is_none_or(|it| it.abs() < 6)
    })
}

/// The mark that a variable such as `aiPlayer` holds.
pub(super) fn named_for_bot(places: &[Place], marks: &Marks) -> Option<Mark> {
    let named = places.iter().filter(|place| is_bots(&place.name));
    let held = distinct(named.filter_map(|place| marks.mark(&place.value.scalar()?)));
    held.first().copied().filter(|_| held.len() == 1)
}

pub(super) fn distinct<T: PartialEq>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut kept = Vec::new();
    for item in items {
        if !kept.contains(&item) {
            kept.push(item);
        }
    }
    kept
}
