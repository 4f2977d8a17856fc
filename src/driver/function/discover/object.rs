//! An instance of the class whose method we call.

use super::boards::Marks;
use super::evaluator::Evaluator;
use super::file::{File, Place};
use super::inputs::{Inputs, combinations};
use super::marks::distinct;
use super::names;
use super::routine::{Owner, Routine};
use super::shown::{Scalar, Shown};
use super::tokens::{Parameter, Token};
use crate::game::Mark;
use crate::refusal::Refusal;

#[derive(Clone, Default)]
pub(super) struct Object {
    /// Its attributes. Those that only a game would create are empty.
    pub(super) places: Vec<Place>,
    /// Whether it is made without its constructor, which needs a window or the like.
    pub(super) is_bare: bool,
    /// Statements that give it the first values which its game would.
    pub(super) constants: Vec<String>,
}

impl Object {
    pub(super) fn of(file: &File, routine: &Routine, evaluator: &mut Evaluator) -> Result<Self, Refusal> {
        let Owner::Class { path, parameters, .. } = &routine.owner else { return Ok(Self::default()) };
        let arguments = plausible_arguments(file, routine, parameters);
        let made = evaluator.look_at(&file.spelling.instance(path, &arguments))?;
        let prefix = format!("{}.", file.spare_name("bot"));
        // One that takes the board may only have missed that.
        let takes_board = parameters.iter().any(|it| names::BOARD.fits(&it.name));
        let mut instance = Self { is_bare: made.is_none() && !takes_board, ..Self::default() };
        let made = match made {
            None if instance.is_bare => evaluator.look_at(&file.spelling.bare_instance(path))?,
            made => made,
        };
        instance.places = made.map(|made| Place::all(&prefix, made.fields())).unwrap_or_default();
        if !instance.places.is_empty() {
            instance.supply_missing(file, routine, &prefix);
        }
        // What we passed for want of better says nothing about the file.
        let passed = Vec::from_iter(arguments.iter().filter_map(|code| Scalar::parse(code)));
        instance
            .places
            .retain(|it| it.value.scalar().is_none_or(|value| value.is_unset() || !passed.contains(&value)));
        Ok(instance)
    }

    fn supply_missing(&mut self, file: &File, routine: &Routine, prefix: &str) {
        let is_attribute = |it: &&[Token]| it[0].is_any(&["self", "this"]) && it[1].is(".") && !it[3].is("(");
        let read =
            distinct(routine.reach.tokens.windows(4).filter(is_attribute).map(|it| it[2].text.clone()));
        for name in read {
            if self.places.iter().any(|place| place.name == name)
                || file.outline.bodies(&name).next().is_some()
                || file.holders.iter().any(|holder| holder.fields.iter().any(|(field, _)| *field == name))
            {
                continue;
            }
            let path = format!("{prefix}{name}");
            let mut values = file.outline.assignments(&name).map(|span| &file.outline.tokens[span]);
            let is_literal =
                |value: &&[Token]| value.iter().all(|it| !it.is_name() || Scalar::parse(&it.text).is_some());
            match values.next().filter(|_| values.next().is_none()).filter(is_literal) {
                Some(value) if !names::BOARD.fits(&name) => {
                    let code = String::from_iter(value.iter().map(|token| token.text.replace('\'', "\"")));
                    self.constants.push(file.spelling.kept_in(prefix.trim_end_matches('.'), &name, &code));
                }
                _ => self.places.push(Place { path, name: name.clone(), value: Shown::Plain(Scalar::Null) }),
            }
        }
    }
}

fn plausible_arguments(file: &File, routine: &Routine, parameters: &[Parameter]) -> Vec<String> {
    let marks = Marks(["X", "O"].map(Scalar::text));
    let inputs = Inputs { file, routine, marks: &marks, fixed: Some(Mark::O) };
    let options = |parameter: &Parameter| {
        let nothing = vec![Some(file.spelling.literal(&Scalar::Null))];
        if names::BOARD.fits(&parameter.name) { nothing } else { inputs.parameter(parameter) }
    };
    let slots = Vec::from_iter(parameters.iter().filter(|it| !it.has_default).map(options));
    combinations(&slots, 1).into_iter().flatten().flatten().collect()
}
