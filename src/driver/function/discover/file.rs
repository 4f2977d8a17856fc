//! All that is known of the user's file before any move is asked for.

use super::boards::{Form, Marks};
use super::evaluator::{Evaluator, Inventory};
use super::names;
use super::outline::Outline;
use super::shown::{Fields, Scalar, Shown};
use super::spelling::Spelling;
use super::tokens::{Token, parameters, tokens};
use crate::lang::Grammar;
use crate::refusal::Refusal;

/// A variable or an attribute, with its value in the freshly loaded file.
#[derive(Clone)]
pub(super) struct Place {
    /// As an expression names it.
    pub(super) path: String,
    pub(super) name: String,
    pub(super) value: Shown,
}

impl Place {
    /// Those in `fields`, and in the objects among them. `prefix` leads to them.
    pub(super) fn all(prefix: &str, fields: &[(String, Shown)]) -> Vec<Self> {
        let place = |(name, value): &(String, Shown)| Self {
            path: format!("{prefix}{name}"),
            name: name.rsplit('.').next().unwrap_or_default().to_owned(),
            value: value.clone(),
        };
        let is_name = |name: &str| !name.starts_with(|letter: char| letter.is_ascii_digit());
        let own = Vec::from_iter(fields.iter().filter(|(name, _)| is_name(name)).map(place));
        let inner = own.iter().flat_map(|place| Self::all(&format!("{}.", place.path), place.value.fields()));
        let inner = Vec::from_iter(inner);
        own.into_iter().chain(inner).collect()
    }
}

/// A class whose instances hold a board.
pub(super) struct Holder {
    /// The code that makes one.
    pub(super) instance: String,
    pub(super) fields: Fields,
}

pub(super) struct File {
    pub(super) spelling: Spelling,
    pub(super) outline: Outline,
    pub(super) places: Vec<Place>,
    /// The boards that it holds or makes.
    pub(super) forms: Vec<Form>,
    pub(super) holders: Vec<Holder>,
    /// The words of `--setup`, whose settings are left alone.
    pub(super) set_up: Vec<Token>,
}

impl File {
    /// `importers` are the texts of the files that use this one.
    pub(super) fn study(
        grammar: Grammar,
        inventory: Inventory,
        importers: Vec<String>,
        setup: &str,
        evaluator: &mut Evaluator,
    ) -> Result<Self, Refusal> {
        let Inventory { names, mut sources } = inventory;
        let users = Vec::from_iter(importers.into_iter().filter(|text| !sources.contains(text)));
        sources.extend(users);
        let mut file = Self {
            spelling: Spelling(grammar),
            outline: Outline::new(&sources, grammar),
            places: Place::all("", &names),
            forms: Vec::new(),
            holders: Vec::new(),
            set_up: tokens(setup, grammar, 0),
        };
        for place in file.places.clone() {
            file.look_for_board(&place, evaluator)?;
        }
        Ok(file)
    }

    /// In a variable, in what a function such as `new_board` returns, or in an instance of a class such as `Board`.
    fn look_for_board(&mut self, place: &Place, evaluator: &mut Evaluator) -> Result<(), Refusal> {
        let needs_nothing =
            |text: &str| parameters(&self.tokens(text)).iter().all(|parameter| parameter.has_default);
        let is_about_boards = names::BOARD.fits(&place.name);
        let value = match &place.value {
            Shown::Function(text)
                if is_about_boards && names::FRESH.fits(&place.name) && needs_nothing(text) =>
            {
                evaluator.look_at(&format!("{}()", place.path))?
            }
            Shown::Class { constructor, .. } if is_about_boards || names::GAME.fits(&place.name) => {
                if let Some(holder) = self.holder(&place.path, constructor, evaluator)? {
                    self.forms.extend(holder.fields.iter().filter_map(|(_, value)| Form::of(value)));
                    self.holders.push(holder);
                }
                None
            }
            value => Some(value.clone()).filter(|_| is_about_boards || names::FRESH.fits(&place.name)),
        };
        self.forms.extend(value.as_ref().and_then(Form::of));
        Ok(())
    }

    /// An instance of a class that needs no argument, or only the side of the board.
    fn holder(
        &self,
        class: &str,
        constructor: &str,
        evaluator: &mut Evaluator,
    ) -> Result<Option<Holder>, Refusal> {
        let mut required = parameters(&self.tokens(constructor));
        required.retain(|parameter| !parameter.has_default);
        // A generated constructor, as of a dataclass, has no text to show what it needs.
        let attempts: &[&[String]] = match &required[..] {
            [] => &[&[], &["3".to_owned()]],
            [only] if names::SIZE.fits(&only.name) || only.name == "n" => &[&["3".to_owned()]],
            _ => &[],
        };
        for arguments in attempts {
            let instance = self.spelling.instance(class, arguments);
            if let Some(made) = evaluator.look_at(&instance)? {
                return Ok(Some(Holder { instance, fields: made.fields().to_vec() }));
            }
        }
        Ok(None)
    }

    pub(super) fn tokens(&self, text: &str) -> Vec<Token> {
        tokens(text, self.spelling.0, 0)
    }

    pub(super) fn global(&self, name: &str) -> Option<&Shown> {
        self.places.iter().find(|place| place.path == name).map(|place| &place.value)
    }

    /// A name for a variable of ours that hides none of the file's.
    pub(super) fn spare_name(&self, wish: &str) -> String {
        let numbered = (2..).map(|number| format!("{wish}{number}"));
        let mut names = std::iter::once(wish.to_owned()).chain(numbered);
        names.find(|name| self.global(name).is_none()).unwrap_or_default()
    }

    /// The value of the literal or the constant at `at`.
    pub(super) fn value_at(&self, tokens: &[Token], at: usize) -> Option<Scalar> {
        let token = &tokens[at];
        let is_negated = at > 0 && tokens[at - 1].is("-");
        let sign = if is_negated && token.text.parse::<f64>().is_ok() { "-" } else { "" };
        Scalar::parse(&format!("{sign}{}", token.text))
            .or_else(|| self.constant(&token.text).filter(|_| token.is_name()))
    }

    /// The value of a name or an attribute that is set once.
    pub(super) fn constant(&self, name: &str) -> Option<Scalar> {
        let held = self.places.iter().find(|place| place.name == name).and_then(|place| place.value.scalar());
        let value = held.or_else(|| {
            let mut assigned = self.outline.assignments(name);
            let only = assigned.next().filter(|_| assigned.next().is_none())?;
            Scalar::parse(&String::from_iter(self.outline.tokens[only].iter().map(|token| &*token.text)))
        })?;
        self.outline.changes(name).next().is_none().then_some(value)
    }

    /// CS50's assignment fixes the board, the marks and the answer of `minimax`.
    pub(super) fn follows_cs50(&self) -> bool {
        let letters = ["X", "O"].map(|name| self.global(name).and_then(Shown::scalar));
        matches!(letters, [Some(x), Some(o)] if Marks([x.clone(), o.clone()]).are_letters())
            && matches!(self.global("EMPTY"), Some(Shown::Plain(Scalar::Null)))
    }
}
