//! The functions and methods that look as if they chose a move. No others are ever called.

use super::file::{File, Place};
use super::names;
use super::outline::{Names, Reach, Site};
use super::shown::Shown;
use super::tokens::{Parameter, line_of, parameters};

pub(super) struct Routine {
    /// As the user knows it, as in `Game.best_move`.
    pub(super) title: String,
    pub(super) name: String,
    pub(super) owner: Owner,
    pub(super) parameters: Vec<Parameter>,
    pub(super) is_async: bool,
    pub(super) reach: Reach,
    /// Whether it searches ahead.
    pub(super) searches: bool,
    /// The file's own calls of it.
    pub(super) sites: Vec<Site>,
}

pub(super) enum Owner {
    /// The path that leads to it, with its last dot. It is empty for a plain function.
    Existing(String),
    /// A class, of which we have to make an instance.
    Class { path: String, name: String, parameters: Vec<Parameter> },
}

impl Routine {
    pub(super) fn all(file: &File) -> Vec<Self> {
        let mut seen: Vec<&str> = Vec::new();
        let mut routines = Vec::new();
        // An instance that the file has made comes before its class, since it has the file's own settings.
        for place in &file.places {
            if let Shown::Function(text) = &place.value
                && !seen.contains(&&**text)
            {
                seen.push(text);
                let prefix = place.path.strip_suffix(&place.name).unwrap_or_default().to_owned();
                routines.push(Self::new(
                    file,
                    place.path.clone(),
                    &place.name,
                    text,
                    Owner::Existing(prefix),
                ));
            }
        }
        for Place { path, name: class, value } in &file.places {
            let Shown::Class { constructor, methods, .. } = value else { continue };
            for (name, method) in methods {
                if let Shown::Function(text) = method
                    && !seen.contains(&&**text)
                {
                    seen.push(text);
                    let parameters = parameters(&file.tokens(constructor));
                    let owner = Owner::Class { path: path.clone(), name: class.clone(), parameters };
                    routines.push(Self::new(file, format!("{path}.{name}"), name, text, owner));
                }
            }
        }
        routines.retain(Self::looks_like_a_move);
        // A caller comes before its helpers.
        routines.sort_by_key(|routine| std::cmp::Reverse(routine.reach.functions.len()));
        routines
    }

    fn new(file: &File, title: String, name: &str, text: &str, owner: Owner) -> Self {
        let tokens = file.tokens(text);
        let reach = file.outline.reach(name, &tokens);
        // A helper may call back, as a handler does that is set up again for each game.
        let is_search =
            |function: &&String| file.outline.is_recursive(function) && !names::NO_MOVE.fits(function);
        let mut inner: Names = reach.functions.iter().filter(is_search).cloned().collect();
        let searches = !inner.is_empty();
        inner.insert(name.to_owned());
        Self {
            parameters: parameters(&tokens),
            is_async: tokens.first().is_some_and(|token| token.is("async")),
            sites: file
                .outline
                .sites(name, &inner)
                .into_iter()
                .filter(|site| !is_example(file, site))
                .collect(),
            name: name.to_owned(),
            title,
            owner,
            reach,
            searches,
        }
    }

    fn looks_like_a_move(&self) -> bool {
        let is_named = names::MOVE.fits(&self.name) || names::BOT.fits(&self.name);
        let is_a_cell = |(index, Parameter { name, has_default }): (usize, &Parameter)| {
            let is_a_board = names::BOARD.fits(name) && (index == 0 || !name.starts_with("pos"));
            !has_default
                && !names::MARK.fits(name)
                && !is_a_board
                && (names::CELL.fits(name) || name.starts_with("pos"))
        };
        let is_told_where = self.parameters.iter().enumerate().any(is_a_cell);
        (is_named || self.searches) && !names::NO_MOVE.fits(&self.name) && !is_told_where
    }

    pub(super) fn calls(&self, other: &Self) -> bool {
        self.name != other.name && self.reach.functions.contains(&other.name)
    }

    /// Whether it may well be the file's best player.
    pub(super) fn seems_strong(&self) -> bool {
        self.searches || names::STRONG.fits(&self.title)
    }
}

/// A call whose result is only printed or tested shows nothing about a game.
fn is_example(file: &File, site: &Site) -> bool {
    let tokens = &file.outline.tokens;
    tokens[line_of(tokens, site.span.start).start].is_any(&["print", "console", "assert"])
}
