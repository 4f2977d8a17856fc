//! What the file's own calls of a function say: its arguments, the mark that it plays, and when it moves.

use std::ops::Range;

use super::boards::Marks;
use super::file::File;
use super::names;
use super::outline::{Names, Site};
use super::routine::Routine;
use super::shown::{Scalar, Shown};
use super::tokens::{Token, closing, line_of};
use crate::game::{Mark, Side};

/// How far below a call its result is followed.
const LINES_FOLLOWED: usize = 8;
const MAX_STEPS: usize = 3;
const BUILT_IN: [&str; 17] = [
    "True",
    "False",
    "None",
    "float",
    "int",
    "len",
    "list",
    "sum",
    "not",
    "true",
    "false",
    "null",
    "undefined",
    "Infinity",
    "Number",
    "Math",
    "math",
];

/// The other names in an argument: the board, and the object whose method makes the call.
pub(super) struct Scope<'a> {
    /// As the call writes it, and as we do.
    pub(super) board: Option<(&'a [Token], &'a str)>,
    pub(super) receiver: &'a str,
}

/// An argument as code that works outside its place, unless it depends on how a game has gone.
pub(super) fn argument(file: &File, span: Range<usize>, scope: &Scope, steps: usize) -> Option<String> {
    let (tokens, mut code, mut at) = (&file.outline.tokens, String::new(), span.start);
    while at < span.end {
        let token = &tokens[at];
        let is_spaced = at > span.start && token.column != tokens[at - 1].column + tokens[at - 1].text.len();
        code += if is_spaced { " " } else { "" };
        let is_board = |(written, _): &(&[Token], _)| {
            written.len() <= span.end - at
                && written.iter().zip(&tokens[at..]).all(|(one, other)| one.is(&other.text))
        };
        let is_attribute = at > span.start && tokens[at - 1].is(".");
        if let Some((written, ours)) = scope.board.filter(is_board) {
            code += ours;
            at += written.len();
        } else if token.is_any(&["self", "this"]) {
            let value = file.constant(&tokens.get(at + 2)?.text).filter(|value| !value.is_unset());
            code += &value.map(|value| file.spelling.literal(&value)).or_else(|| {
                let name = &tokens[at + 2].text;
                (!scope.receiver.is_empty() && file.outline.bodies(name).next().is_some())
                    .then(|| format!("{}{name}", scope.receiver))
            })?;
            at += 3;
        } else {
            let is_plain = !token.is_name()
                || token.is_any(&BUILT_IN) && (!token.is("math") || file.global("math").is_some());
            let is_steady = || file.outline.changes(&token.text).next().is_none();
            code += &if is_plain || is_attribute && is_steady() {
                Scalar::parse(&token.text)
                    .map_or_else(|| token.text.clone(), |value| file.spelling.literal(&value))
            } else {
                variable(file, at, scope, steps)?
            };
            at += 1;
        }
    }
    Some(code)
}

fn variable(file: &File, at: usize, scope: &Scope, steps: usize) -> Option<String> {
    let (outline, name) = (&file.outline, &file.outline.tokens[at].text);
    let around = outline.around(at).map_or(0..outline.tokens.len(), |function| function.span.clone());
    let mut assigned = outline.assignments(name).filter(|value| around.contains(&value.start));
    let only = assigned.next().filter(|_| assigned.next().is_none());
    match file.global(name) {
        Some(Shown::Plain(_) | Shown::Member(_))
            if file.constant(name).is_none_or(|value| value.is_unset()) =>
        {
            None
        }
        Some(Shown::List(_) | Shown::Entries(_) | Shown::Array(_))
            if outline.changes(name).next().is_some() =>
        {
            None
        }
        Some(_) => Some(name.clone()),
        None => {
            let is_counted = outline.uses(name).any(|at| outline.is(at + 1, &["+=", "-=", "++", "--"]));
            // An object may have been filled since it was assigned.
            let is_an_object = outline.is(at + 1, &["."]);
            let value = only.filter(|_| steps < MAX_STEPS && !is_counted && !is_an_object)?;
            argument(file, value, scope, steps + 1)
        }
    }
}

/// The variables that take the result of a call.
fn results<'a>(file: &'a File, site: &Site) -> Vec<&'a str> {
    let tokens = &file.outline.tokens;
    let before = &tokens[line_of(tokens, site.span.start).start..site.span.start];
    let targets = &before[..before.iter().position(|token| token.is("=")).unwrap_or(0)];
    let names = targets
        .iter()
        .filter(|token| token.is_name() && !token.is_any(&["const", "let", "var", "self", "this"]));
    names.map(|token| &*token.text).collect()
}

/// The tokens from the line of a call to a few lines below it.
fn aftermath(file: &File, site: &Site) -> Range<usize> {
    let tokens = &file.outline.tokens;
    let end = file.outline.around(site.span.start).map_or(tokens.len(), |function| function.span.end);
    let last_line = tokens[site.span.start].line + LINES_FOLLOWED;
    line_of(tokens, site.span.start).start..end.min(tokens.partition_point(|token| token.line <= last_line))
}

/// The mark that is put where the result says, as in `board[move] = "O"` or `place(best(board), CPU)`.
pub(super) fn placed_mark(file: &File, site: &Site, marks: &Marks) -> Option<Mark> {
    let (outline, results) = (&file.outline, results(file, site));
    let uses_result = |at: usize| {
        let line = line_of(&outline.tokens, at);
        let is_own_line = line.contains(&site.span.start);
        if is_own_line {
            results.is_empty()
        } else {
            outline.tokens[line].iter().any(|token| token.is_any(&results))
        }
    };
    let is_handed_over = |at: usize| {
        let before = at - 1 - usize::from(outline.is(at - 1, &["-"]));
        let before = if outline.is(before, &["."]) { before.saturating_sub(2) } else { before };
        let is_stored = outline.is(before, &["="]) && outline.is(before.wrapping_sub(1), &["]"]);
        let is_passed = outline.is(before, &["(", ","]) && outline.is(at + 1, &[")", ","]);
        is_stored || is_passed
    };
    let candidates = aftermath(file, site)
        .filter(|&at| at > 1 && !site.span.contains(&at) && is_handed_over(at) && uses_result(at));
    candidates.into_iter().find_map(|at| marks.mark(&file.value_at(&outline.tokens, at)?))
}

/// How the file indexes its board with a result.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Indexing {
    /// `board[move]`
    Direct,
    /// `board[first][second]`
    InOrder,
    /// `board[second][first]`
    Reversed,
}

pub(super) fn indexing(file: &File, site: &Site) -> Option<Indexing> {
    let (outline, results) = (&file.outline, results(file, site));
    // Which part of the result the brackets at `open` hold.
    let part = |open: usize| match &outline.tokens[open + 1..closing(&outline.tokens, open)] {
        [name] => results.iter().position(|result| name.is(result)),
        [name, bracket, index, _] if name.is_any(&results) && bracket.is("[") => index.text.parse().ok(),
        _ => None,
    };
    let on_board =
        |&at: &usize| at > 0 && outline.is(at, &["["]) && names::BOARD.fits(&outline.tokens[at - 1].text);
    aftermath(file, site).filter(on_board).find_map(|open| {
        let (first, next) = (part(open)?, closing(&outline.tokens, open) + 1);
        if !outline.is(next, &["["]) {
            return outline.is(next, &["="]).then_some(Indexing::Direct);
        }
        Some(if first < part(next)? { Indexing::InOrder } else { Indexing::Reversed })
    })
}

/// The sides that start in the file's own games, for a bot that is always `mark`, or is not told which it is.
pub(super) fn firsts(file: &File, routine: &Routine, mark: Option<Mark>) -> &'static [Side] {
    let [answers, opens] = occasions(file, &routine.sites, 0);
    let Some(mark) = mark else { return if answers && !opens { &[Side::User] } else { &Side::BOTH } };
    // Who started is nothing to a search, but a list of rules may count on it.
    match (mark, answers, opens) {
        (_, true, true) | (Mark::X, false, false) if routine.searches => &Side::BOTH,
        (Mark::O, ..) | (Mark::X, true, false) => &[Side::User],
        (Mark::X, true, true) => &Side::BOTH,
        (Mark::X, false, _) => &[Side::Robot],
    }
}

/// Whether each of the file's own calls is on an object of `class` that its function has just made.
pub(super) fn is_made_for_each_move(file: &File, class: &str, routine: &Routine) -> bool {
    let outline = &file.outline;
    let follows_making = |site: &Site| {
        let start = outline.around(site.span.start).map_or(site.span.start, |function| function.span.start);
        let earlier = outline.tokens[start..site.span.end].iter().rev();
        earlier.take_while(|token| !token.is_any(&["while", "for"])).any(|token| token.is(class))
    };
    !routine.sites.is_empty() && routine.sites.iter().all(follows_making)
}

/// Whether a game in the file asks the function for its moves.
pub(super) fn is_in_a_game(file: &File, routine: &Routine) -> bool {
    occasions(file, &routine.sites, 0).contains(&true)
}

/// Whether nothing but its own helpers and imports so much as names the function.
pub(super) fn is_unused(file: &File, routine: &Routine) -> bool {
    let outline = &file.outline;
    let is_imported = |at: usize| outline.is(line_of(&outline.tokens, at).start, &["import", "from"]);
    outline.uses(&routine.name).all(|at| is_imported(at) || outline.is_within(at, &routine.reach.functions))
}

/// Whether any of the calls follows the user's input, and whether any opens a game.
fn occasions(file: &File, sites: &[Site], steps: usize) -> [bool; 2] {
    let outline = &file.outline;
    let of = |site: &Site| {
        let (at, caller) = (site.span.start, outline.around(site.span.start));
        let is_statement = |&at: &usize| outline.tokens[at].column == 0;
        let start =
            caller.map_or_else(|| (0..=at).rfind(is_statement).unwrap_or(0), |caller| caller.span.start);
        let follows_input = outline.tokens[start..at].iter().any(|token| names::INPUT.fits(&token.text));
        match caller {
            _ if follows_input => [true, false],
            None => [false, start == at],
            Some(caller) if names::START.fits(&caller.name) => [false, true],
            Some(_) if steps == MAX_STEPS => [false, false],
            Some(caller) => {
                occasions(file, &outline.sites(&caller.name, &Names::from([caller.name.clone()])), steps + 1)
            }
        }
    };
    sites.iter().map(of).fold([false; 2], |[answers, opens], next| [answers || next[0], opens || next[1]])
}

/// Whether a function works out from the board whose turn it is.
pub(super) fn counts_turns(routine: &Routine) -> bool {
    let lines = routine.reach.tokens.chunk_by(|one, other| one.line == other.line);
    let compares_counts = |line: &[Token]| {
        line.iter().filter(|token| token.is("count")).count() == 2
            && line.iter().all(|token| !token.is_any(&["and", "or", "2", "3"]))
    };
    let asks = |name: &String| {
        matches!(
            &*name.to_lowercase().replace('_', ""),
            "player" | "turn" | "whoseturn" | "currentplayer" | "nextplayer"
        )
    };
    routine.reach.functions.iter().any(|name| asks(name) && *name != routine.name)
        || lines.into_iter().any(compares_counts)
}
