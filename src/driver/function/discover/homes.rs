//! The ways to get a board to a function: as an argument, in a variable, or inside an object.

use super::boards::{Form, Layout};
use super::evaluator::Evaluator;
use super::file::{File, Place};
use super::marks::{blanks, distinct};
use super::names;
use super::object::Object;
use super::routine::{Owner, Routine};
use super::shown::Shown;
use super::tokens::{Parameter, closing, parameters};
use crate::refusal::Refusal;

#[derive(Clone)]
pub(super) struct Home {
    /// The variable or attribute that is set to the board. `None` if it is only an argument.
    pub(super) path: Option<String>,
    /// What is passed for the board parameter, if it is an object that holds the board, and the code that makes that.
    pub(super) holder: Option<(String, Option<String>)>,
    pub(super) forms: Vec<Form>,
    /// Whether the file has shown a board of this form.
    pub(super) is_shown: bool,
    /// The variables and attributes that the function mentions.
    pub(super) places: Vec<Place>,
    pub(super) instance: Object,
}

/// The parameter that takes the board. An only one does, whatever its name, unless that suggests something else.
pub(super) fn board_parameter(parameters: &[Parameter]) -> Option<usize> {
    let is_something_else = |name: &str| {
        [names::MARK, names::DEPTH, names::LEVEL, names::SIZE, names::SWITCH, names::BOT, names::WINDOW]
            .iter()
            .any(|it| it.fits(name))
    };
    let is_first_and_unknown =
        parameters.first().is_some_and(|first| !first.has_default && !is_something_else(&first.name));
    let named = parameters.iter().position(|it| names::BOARD.fits(&it.name) && !names::TALLY.fits(&it.name));
    named.or(is_first_and_unknown.then_some(0))
}

impl Home {
    /// Those whose form the file shows come first.
    pub(super) fn all(
        file: &File,
        routine: &Routine,
        evaluator: &mut Evaluator,
    ) -> Result<Vec<Self>, Refusal> {
        let instance = Object::of(file, routine, evaluator)?;
        let is_parameter = |place: &Place| routine.parameters.iter().any(|it| it.name == place.path);
        let mut places = Vec::from_iter(instance.places.iter().chain(&file.places).cloned());
        places.retain(|place| {
            routine.reach.mentions(&place.name)
                || names::BOT.fits(&place.name)
                || names::HUMAN.fits(&place.name)
        });
        let takes_board = board_parameter(&routine.parameters).is_some()
            || matches!(&routine.owner, Owner::Class { parameters, .. } if !instance.is_bare && parameters.iter().any(|it| names::BOARD.fits(&it.name)));

        let home = |path: Option<&Place>, forms: Vec<Form>, is_shown| Self {
            path: path.map(|place| place.path.clone()),
            holder: None,
            forms,
            is_shown,
            places: places.clone(),
            instance: instance.clone(),
        };
        let guessed = || guessed_forms(file, routine);
        let (mut shown, mut unshown) = (Vec::new(), Vec::new());
        let is_read = |place: &&Place| routine.reach.mentions(&place.name);
        for place in places.iter().filter(is_read) {
            let is_hidden = is_parameter(place) && !is_read_as_global(file, routine, &place.name);
            let is_unset = place.value.scalar().is_some_and(|it| it.is_unset())
                || place
                    .value
                    .items()
                    .is_some_and(|it| it.iter().all(|row| row.items().is_some_and(<[_]>::is_empty)));
            match Form::of(&place.value) {
                _ if is_hidden => {}
                Some(form) if !names::FREE.fits(&place.name) => {
                    shown.push(home(Some(place), vec![form], true))
                }
                None if is_unset && names::BOARD.fits(&place.name) => {
                    shown.push(home(Some(place), distinct(file.forms.clone()), true));
                    unshown.push(home(Some(place), guessed(), false));
                }
                _ => {}
            }
        }
        if takes_board {
            shown.push(home(None, distinct(file.forms.clone()), true));
            unshown.insert(0, home(None, guessed(), false));
            shown.extend(in_holders(file, routine, &places, &instance));
        }
        Ok(shown.into_iter().chain(unshown).collect())
    }
}

/// The forms to try where the file shows none.
fn guessed_forms(file: &File, routine: &Routine) -> Vec<Form> {
    let usual = blanks(file, routine).into_iter().flat_map(|blank| Form::usual(&blank));
    let uses_numpy = ["np", "numpy", "shape"].iter().any(|word| routine.reach.mentions(word));
    let (arrays, lists): (Vec<_>, Vec<_>) =
        usual.map(|form| (Form { is_numpy: true, ..form.clone() }, form)).unzip();
    let arrays =
        arrays.into_iter().filter(|form| uses_numpy && matches!(form.layout, Layout::Rows | Layout::Flat));
    arrays.chain(lists.into_iter().filter(|form| may_be_used(form, routine))).collect()
}

/// Whether the function's indexing allows a layout.
fn may_be_used(form: &Form, routine: &Routine) -> bool {
    let tokens = &routine.reach.tokens;
    let is_indexed_twice = |at: usize| {
        let is_open = |at: usize| tokens.get(at).is_some_and(|token| token.is("["));
        is_open(at + 1) && is_open(closing(tokens, at + 1) + 1) && names::BOARD.fits(&tokens[at].text)
    };
    let has_rows = (0..tokens.len()).any(is_indexed_twice);
    match form.layout {
        Layout::Rows => has_rows || routine.reach.mentions("row"),
        Layout::Ten(_) => !has_rows && routine.reach.mentions("9") && routine.reach.mentions("7"),
        _ => !has_rows || routine.reach.mentions("8"),
    }
}

/// Whether a helper uses the file's variable, where the function itself has a parameter of that name.
fn is_read_as_global(file: &File, routine: &Routine, name: &str) -> bool {
    let bodies = routine.reach.functions.iter().flat_map(|function| file.outline.bodies(function));
    bodies.into_iter().any(|body| {
        body.iter().any(|token| token.is(name)) && parameters(body).iter().all(|it| it.name != name)
    })
}

/// A new instance of a class such as `Board`, or an object of the file's own.
fn in_holders(file: &File, routine: &Routine, places: &[Place], receiver: &Object) -> Vec<Home> {
    let name = file.spare_name("b");
    let made = file.holders.iter().map(|it| (name.clone(), Some(it.instance.clone()), &it.fields[..]));
    let existing = file
        .places
        .iter()
        .filter(|it| matches!(it.value, Shown::Object(_)))
        .map(|it| (it.path.clone(), None, it.value.fields()));
    let mut homes = Vec::new();
    for (path, instance, fields) in made.chain(existing) {
        let own = Place::all(&format!("{path}."), fields);
        for place in own.iter().filter(|place| routine.reach.mentions(&place.name)) {
            let mentioned = own.iter().filter(|it| instance.is_some() && routine.reach.mentions(&it.name));
            homes.extend(Form::of(&place.value).map(|form| Home {
                path: Some(place.path.clone()),
                holder: Some((path.clone(), instance.clone())),
                forms: vec![form],
                is_shown: true,
                places: mentioned.chain(places).cloned().collect(),
                instance: receiver.clone(),
            }));
        }
    }
    homes
}
