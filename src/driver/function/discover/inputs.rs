//! Values for what a function reads besides its board: its other parameters, and the variables that its game sets.

use super::boards::{Blank, Form, Marks};
use super::file::{File, Place};
use super::marks::distinct;
use super::names;
use super::routine::Routine;
use super::shown::Scalar;
use super::tokens::{Parameter, Token};
use crate::game::Mark;

/// The values to try, as code, with the likeliest first. `None` leaves it as the file has it.
pub(super) type Options = Vec<Option<String>>;

pub(super) struct Inputs<'a> {
    pub(super) file: &'a File,
    pub(super) routine: &'a Routine,
    pub(super) marks: &'a Marks,
    /// The mark that the bot always has, unless it plays either.
    pub(super) fixed: Option<Mark>,
}

/// What to do about a variable that the function reads.
pub(super) enum Variable {
    Leave,
    Try(Options),
    /// The game keeps it up to date, and we may not be doing the same.
    Unsure(Options),
}

impl Inputs<'_> {
    /// The code for the bot's mark, or for the user's.
    fn mark(&self, is_own: bool) -> String {
        let code =
            |mark: Mark| self.file.spelling.literal(self.marks.of(if is_own { mark } else { mark.other() }));
        match self.fixed {
            Some(mark) => code(mark),
            None if is_own && self.marks.are_letters() => "mark".to_owned(),
            None => self.file.spelling.by_mark(&code(Mark::X), &code(Mark::O)),
        }
    }

    fn truths(&self) -> Vec<String> {
        let [yes, no] = [true, false].map(|truth| self.file.spelling.literal(&Scalar::Truth(truth)));
        let by_mark = ["X", "O"].map(|letter| format!("mark == \"{letter}\""));
        [yes, no].into_iter().chain(by_mark.into_iter().filter(|_| self.fixed.is_none())).collect()
    }

    /// Whether the function has `name` followed by one of `signs`.
    fn writes(&self, name: &str, signs: &[&str]) -> bool {
        self.routine.reach.tokens.windows(2).any(|pair| pair[0].is(name) && pair[1].is_any(signs))
    }

    /// Whether `name` is used as a truth value.
    fn is_negated(&self, name: &str) -> bool {
        let is_test = |it: &[Token]| {
            it[1].is(name)
                && (it[0].is_any(&["not", "!"]) || it[0].is_any(&["if", "("]) && it[2].is_any(&[":", "else"]))
        };
        self.routine.reach.tokens.windows(3).any(is_test) || self.writes(name, &["?"])
    }

    /// The values that `name` is compared with.
    fn compared(&self, name: &str) -> Vec<Scalar> {
        let tokens = &self.routine.reach.tokens;
        let is_comparison = |&at: &usize| {
            tokens[at - 2].is(name)
                && tokens[at - 1].is_any(&["==", "===", "!=", "!==", "<", ">", "<=", ">="])
                || tokens[at - 1].is("case") && names::LEVEL.fits(name)
        };
        distinct((2..tokens.len()).filter(is_comparison).filter_map(|at| self.file.value_at(tokens, at)))
    }

    /// Those that a level is compared with, and one that passes every such test.
    fn levels(&self, name: &str) -> Vec<String> {
        let mut levels = self.compared(name);
        levels.sort_by_key(|level| -level.whole().unwrap_or(0));
        let assigned = self
            .file
            .outline
            .assignments(name)
            .filter_map(|value| self.file.value_at(&self.file.outline.tokens, value.start));
        levels.extend(assigned.filter(|level| !level.is_unset()));
        let is_text = levels.iter().any(|level| matches!(level, Scalar::Text(_)));
        levels.push(if is_text { Scalar::text("hard") } else { Scalar::Number(9.0) });
        // The top level is often the one that no test names, and a weaker one may pass the probes by randomness.
        levels.sort_by_key(|level| !names::STRONG.fits(&level.word()));
        distinct(levels.iter().map(|level| self.file.spelling.literal(level)))
    }

    /// The names that are read from `name`, as in `name.one` or `{ one, other } = name`.
    fn fields(&self, name: &str) -> Vec<&str> {
        let tokens = &self.routine.reach.tokens;
        let mut fields = Vec::new();
        for at in (0..tokens.len()).filter(|&at| tokens[at].is(name)) {
            match (&tokens[..at], &tokens[at + 1..]) {
                (_, [dot, field, ..]) if dot.is(".") => fields.push(field),
                ([pattern @ .., end, equals], _) if end.is("}") && equals.is("=") => {
                    fields
                        .extend(pattern.iter().rev().take_while(|it| !it.is("{")).filter(|it| it.is_name()));
                }
                _ => {}
            }
        }
        distinct(fields.into_iter().map(|field| &*field.text))
    }

    /// An object for a parameter that only bundles the marks, and perhaps a level.
    fn record(&self, name: &str) -> Option<String> {
        let value = |field: &str| match field {
            _ if names::LEVEL.fits(field) => self.levels(field).into_iter().next(),
            _ if names::HUMAN.fits(field) => Some(self.mark(false)),
            _ => (names::BOT.fits(field) || names::MARK.fits(field)).then(|| self.mark(true)),
        };
        let entries = self.fields(name).into_iter().map(|field| Some((field, value(field)?)));
        let entries: Vec<(&str, String)> = entries.collect::<Option<_>>()?;
        (!entries.is_empty()).then(|| self.file.spelling.record(&entries))
    }

    /// For a parameter whose value the file's own calls do not show.
    pub(super) fn parameter(&self, Parameter { name, has_default }: &Parameter) -> Options {
        if let Some(record) = self.record(name) {
            return vec![Some(record)];
        }
        let spelling = self.file.spelling;
        let (zero, free) = ("0".to_owned(), spelling.free_count().to_owned());
        let is_mark = names::MARK.fits(name) || names::BOT.fits(name);
        let is_switch = names::SWITCH.fits(name);
        let codes = match &*name.to_lowercase() {
            _ if names::LEVEL.fits(name) && !self.writes(name, &["+", "-"]) => self.levels(name),
            _ if is_switch && is_mark && !names::DEPTH.fits(name) => {
                [vec![self.mark(true)], self.truths()].concat()
            }
            _ if names::HUMAN.fits(name) => vec![self.mark(false)],
            _ if is_mark && self.is_negated(name) => [vec![self.mark(true)], self.truths()].concat(),
            _ if is_mark => vec![self.mark(true)],
            _ if *has_default && (!is_switch || names::DEPTH.fits(name)) => return vec![None],
            _ if names::SIZE.fits(name) => vec!["3".to_owned()],
            "alpha" | "a" => vec![format!("-{}", spelling.infinity())],
            "beta" | "b" => vec![spelling.infinity().to_owned()],
            _ if self.writes(name, &["+", "+="]) => vec![zero],
            _ if self.writes(name, &["-", "-="]) => vec![free],
            _ if names::DEPTH.fits(name) => vec![free, zero],
            _ if is_switch => self.truths(),
            _ if names::WINDOW.fits(name) => vec![spelling.either("None", "document").to_owned()],
            _ => [vec![self.mark(true)], self.truths(), vec![zero, free, spelling.literal(&Scalar::Null)]]
                .concat(),
        };
        codes.into_iter().map(Some).chain(has_default.then_some(None)).collect()
    }

    /// `is_fresh` says that the variable's object is of our making.
    pub(super) fn variable(&self, Place { name, value, .. }: &Place, is_fresh: bool) -> Variable {
        let (outline, spelling) = (&self.file.outline, self.file.spelling);
        let changes = Vec::from_iter(outline.changes(name));
        let is_set_outside = changes.iter().any(|&at| !outline.is_within(at, &self.routine.reach.functions));
        let is_counted = |signs: &[&str]| changes.iter().any(|&at| outline.is(at + 1, signs));
        let or_left = |codes: Vec<String>| Vec::from_iter(codes.into_iter().map(Some).chain([None]));
        if self.file.set_up.iter().any(|token| token.is(name))
            || changes.is_empty() && !names::LEVEL.fits(name)
        {
            return Variable::Leave;
        }
        let Some(value) = value.scalar() else {
            return match Form::of(value) {
                Some(Form { blank: Blank::Numbered { base, .. }, .. }) if !names::BOARD.fits(name) => {
                    Variable::Try(or_left(vec![spelling.free_list(base)]))
                }
                _ if value.items().is_some() && (is_set_outside || is_fresh) && self.is_game_record(name) => {
                    Variable::Unsure(vec![None])
                }
                _ => Variable::Leave,
            };
        };
        let is_a_players = names::MARK.fits(name) || names::BOT.fits(name) || names::HUMAN.fits(name);
        let is_tested = !self.compared(name).is_empty() || self.writes(name, &["%"]);
        match value {
            _ if names::LEVEL.fits(name) && is_set_outside => Variable::Try(or_left(self.levels(name))),
            Scalar::Number(_) if self.counts_for_itself(name) => Variable::Leave,
            Scalar::Number(start)
                if is_tested && (is_counted(&["+=", "++"]) || is_counted(&["-=", "--"])) =>
            {
                let free = spelling.free_count();
                let count = if start < 8.0 { format!("{} - {free}", start + 9.0) } else { free.to_owned() };
                let only_ends = self.compared(name).iter().all(|it| matches!(it.whole(), Some(0 | 8..=10)));
                if only_ends {
                    Variable::Try(or_left(vec![count]))
                } else {
                    Variable::Unsure(or_left(vec![count]))
                }
            }
            Scalar::Truth(truth) if is_set_outside => {
                Variable::Try(vec![None, Some(spelling.literal(&Scalar::Truth(!truth)))])
            }
            _ if is_a_players
                && !names::TALLY.fits(name)
                && (value.is_unset() || self.marks.mark(&value).is_some()) =>
            {
                let is_own = !names::HUMAN.fits(name);
                Variable::Try(distinct([None, Some(self.mark(is_own)), Some(self.mark(!is_own))]))
            }
            _ if is_set_outside && is_tested && !names::TALLY.fits(name) && !value.is_unset() => {
                Variable::Unsure(vec![None])
            }
            _ => Variable::Leave,
        }
    }

    /// Whether only the function counts on `name`. A helper that counts may count the user's moves too, and a
    /// search that counts up and down counts the moves that it only tries.
    fn counts_for_itself(&self, name: &str) -> bool {
        let outline = &self.file.outline;
        let counts = |signs: &'static [&str]| outline.uses(name).filter(move |&at| outline.is(at + 1, signs));
        let is_own =
            |at: usize| outline.around(at).is_some_and(|function| function.name == self.routine.name);
        let (ups, downs) = (Vec::from_iter(counts(&["+=", "++"])), Vec::from_iter(counts(&["-=", "--"])));
        ups.is_empty() != downs.is_empty() && ups.into_iter().chain(downs).all(is_own)
    }

    /// Whether a list may record the moves so far, as one of widgets does not.
    fn is_game_record(&self, name: &str) -> bool {
        names::RECORD.fits(name) || names::FREE.fits(name) || names::HUMAN.fits(name) || names::BOT.fits(name)
    }
}

/// Up to `most` ways to take one option from each, with those nearest to the likeliest first.
pub(super) fn combinations(slots: &[Options], most: usize) -> Vec<Options> {
    let mut found: Vec<(usize, Options)> = vec![(0, Vec::new())];
    for options in slots {
        let extended = found.iter().flat_map(|(rank, chosen)| {
            options.iter().enumerate().map(move |(place, option)| {
                (rank + place, [&chosen[..], std::slice::from_ref(option)].concat())
            })
        });
        found = extended.collect();
        found.sort_by_key(|&(rank, _)| rank);
        found.truncate(most);
    }
    found.into_iter().map(|(_, chosen)| chosen).collect()
}
