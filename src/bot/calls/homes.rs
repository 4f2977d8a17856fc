//! The ways to get a board to a function: as an argument, in a variable, or inside an object.

use super::boards::{Form, Layout, Marks};
use super::file::{File, Place};
use super::inputs::{Inputs, combinations};
use super::marks::{blanks, distinct};
use super::names;
use super::routine::{Owner, Routine};
use super::shown::{Scalar, Shown};
use super::survey::Survey;
use super::tokens::{Parameter, closing, parameters};
use crate::explore::DriverError;
use crate::game::Mark;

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
}

/// The parameter that takes the board. An only one does, whatever its name, unless that suggests something else.
pub(super) fn board_parameter(parameters: &[Parameter]) -> Option<usize> {
    let is_something_else = |name: &str| {
        [names::MARK, names::DEPTH, names::LEVEL, names::SWITCH, names::BOT, names::WINDOW]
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
    pub(super) fn all(file: &File, routine: &Routine, survey: &mut Survey) -> Result<Vec<Self>, DriverError> {
        let own = instance_places(file, routine, survey)?;
        let is_parameter = |place: &Place| routine.parameters.iter().any(|it| it.name == place.path);
        let mut places = Vec::from_iter(own.into_iter().chain(file.places.iter().cloned()));
        places.retain(|place| {
            routine.reach.mentions(&place.name)
                || names::BOT.fits(&place.name)
                || names::HUMAN.fits(&place.name)
        });
        let takes_board = board_parameter(&routine.parameters).is_some()
            || matches!(&routine.owner, Owner::Class { parameters, .. } if parameters.iter().any(|it| names::BOARD.fits(&it.name)));

        let home = |path: Option<&Place>, forms: Vec<Form>, is_shown| Self {
            path: path.map(|place| place.path.clone()),
            holder: None,
            forms,
            is_shown,
            places: places.clone(),
        };
        let guessed = || {
            Vec::from_iter(
                blanks(file, routine).iter().flat_map(Form::usual).filter(|form| may_be_used(form, routine)),
            )
        };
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
                _ => unshown.push(home(Some(place), Form::of_buttons(&place.value), false)),
            }
        }
        if takes_board {
            shown.push(home(None, distinct(file.forms.clone()), true));
            unshown.insert(0, home(None, guessed(), false));
            shown.extend(in_holders(file, routine, &places));
        }
        Ok(shown.into_iter().chain(unshown).collect())
    }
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
fn in_holders(file: &File, routine: &Routine, places: &[Place]) -> Vec<Home> {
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
            }));
        }
    }
    homes
}

/// The attributes of a new instance of the function's class.
fn instance_places(file: &File, routine: &Routine, survey: &mut Survey) -> Result<Vec<Place>, DriverError> {
    let Owner::Class { path, parameters, .. } = &routine.owner else { return Ok(Vec::new()) };
    let marks = Marks(["X", "O"].map(Scalar::text));
    let inputs = Inputs { file, routine, marks: &marks, fixed: Some(Mark::O) };
    let required = Vec::from_iter(parameters.iter().filter(|it| !it.has_default));
    let slots = Vec::from_iter(required.iter().map(|it| {
        if names::BOARD.fits(&it.name) {
            vec![Some(file.spelling.literal(&Scalar::Null))]
        } else {
            inputs.parameter(it)
        }
    }));
    let arguments = Vec::from_iter(combinations(&slots, 1).into_iter().flatten().flatten());
    let instance = survey.look_at(&file.spelling.instance(path, &arguments))?;
    let prefix = format!("{}.", file.spare_name("bot"));
    let mut places = instance.map(|instance| Place::all(&prefix, instance.fields())).unwrap_or_default();
    // What we passed for want of better says nothing about the file.
    let passed = Vec::from_iter(arguments.iter().filter_map(|code| Scalar::parse(code)));
    places.retain(|place| {
        place.value.scalar().is_none_or(|value| value.is_unset() || !passed.contains(&value))
    });
    Ok(places)
}
