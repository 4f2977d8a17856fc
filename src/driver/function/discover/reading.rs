//! A reading: one way to call a function with a board. The file's own use narrows them down before any is tried.

use super::boards::{Form, Marks};
use super::file::File;
use super::homes::{Home, board_parameter};
use super::inputs::{Inputs, Options, Variable, combinations};
use super::marks::{distinct, named_for_bot, pairs};
use super::names;
use super::outline::Site;
use super::routine::{Owner, Routine};
use super::shown::Scalar;
use super::spelling::Spelling;
use super::tokens::Parameter;
use super::usage::{self, Indexing, Scope};
use crate::game::{Mark, Side};

/// For one board and one role.
const MOST_COMBINATIONS: usize = 12;
/// Where the board itself is a guess.
const MOST_WITH_A_GUESS: usize = 3;

/// Stands for the board in `Reading::call`, until we know whether it needs a name.
pub(super) const BOARD: &str = "\u{1}";

#[derive(Clone)]
pub(super) struct Reading {
    pub(super) form: Form,
    pub(super) marks: Marks,
    /// The variable or attribute that is set to the board.
    pub(super) home: Option<String>,
    /// The statements before the board is set, and after.
    pub(super) before: Vec<String>,
    pub(super) after: Vec<String>,
    pub(super) call: String,
    /// Variables in which the function may leave its choice.
    pub(super) outlets: Vec<String>,
    /// The mark that the bot always has, unless it plays either.
    pub(super) fixed: Option<Mark>,
    pub(super) firsts: &'static [Side],
    pub(super) grounds: Grounds,
}

/// What speaks for a reading, other than how it plays.
#[derive(Clone, Default)]
pub(super) struct Grounds {
    /// A convention, or the file's own call, gives all of it.
    pub(super) is_attested: bool,
    /// The file shows a board of this form, and no argument was guessed.
    pub(super) is_unguessed: bool,
    /// The file names the bot's mark.
    pub(super) knows_mark: bool,
    /// Both marks are letters or named constants, and not just two of the numbers in its code.
    pub(super) knows_pair: bool,
    /// The function is told which mark it plays, or works it out.
    pub(super) learns_mark: bool,
    pub(super) indexing: Option<Indexing>,
    /// A variable that the function reads, and whose value in a real game we do not know.
    pub(super) unknown: Option<String>,
}

/// One call of the function in one encoding, with the rest still open.
struct Draft<'a> {
    file: &'a File,
    routine: &'a Routine,
    home: &'a Home,
    form: &'a Form,
    marks: &'a Marks,
    site: Option<&'a Site>,
}

impl Reading {
    /// Those that follow `site`, or that guess every argument.
    pub(super) fn all(file: &File, routine: &Routine, home: &Home, site: Option<&Site>) -> Vec<Self> {
        let mut readings = Vec::new();
        for form in &home.forms {
            for marks in &pairs(file, routine, &home.places, &form.blank) {
                let draft = Draft { file, routine, home, form, marks, site };
                let (roles, knows_mark) = draft.roles();
                readings.extend(roles.into_iter().flat_map(|fixed| draft.readings(fixed, knows_mark)));
            }
        }
        readings
    }
}

impl Draft<'_> {
    /// The marks that the bot may have, with `None` for either, and whether the file says so.
    fn roles(&self) -> (Vec<Option<Mark>>, bool) {
        let placed = self.site.and_then(|site| usage::placed_mark(self.file, site, self.marks));
        let passed =
            self.routine.parameters.iter().zip(self.written(&self.routine.parameters, self.site)).find_map(
                |(parameter, code)| {
                    let value =
                        code.and_then(|code| Scalar::parse(&code).or_else(|| self.file.constant(&code)))?;
                    let is_own = (names::MARK.fits(&parameter.name) || names::BOT.fits(&parameter.name))
                        && !names::HUMAN.fits(&parameter.name);
                    self.marks.mark(&value).filter(|_| is_own)
                },
            );
        match (
            placed,
            named_for_bot(&self.home.places, self.marks).or(named_for_bot(&self.file.places, self.marks)),
            passed,
        ) {
            (Some(mark), ..) | (None, Some(mark), Some(_)) | (None, None, Some(mark)) => {
                (vec![Some(mark)], true)
            }
            (None, Some(mark), None) if !self.routine.sites.is_empty() => (vec![Some(mark)], true),
            (None, Some(mark), None) => (vec![None, Some(mark)], true),
            (None, None, None) => (vec![None, Some(Mark::O), Some(Mark::X)], false),
        }
    }

    fn receiver(&self) -> String {
        match &self.routine.owner {
            Owner::Existing(prefix) => prefix.clone(),
            Owner::Class { .. } => format!("{}.", self.file.spare_name("bot")),
        }
    }

    /// What `site` passes for each parameter, where that can be used. An empty text leaves it out.
    fn written(&self, parameters: &[Parameter], site: Option<&Site>) -> Vec<Option<String>> {
        let outline = &self.file.outline;
        let span = |index: usize| {
            let arguments = &site?.arguments;
            let is_keyword = |at: usize| outline.is(at + 1, &["="]);
            let named = arguments
                .iter()
                .find(|it| is_keyword(it.start) && outline.is(it.start, &[&parameters[index].name]));
            named
                .map(|it| it.start + 2..it.end)
                .or(arguments.get(index).filter(|it| !is_keyword(it.start)).cloned())
        };
        let (receiver, is_constructor) =
            (self.receiver(), !std::ptr::eq(parameters, &self.routine.parameters[..]));
        let board = board_parameter(parameters).and_then(span).filter(|span| !span.is_empty());
        let scope = Scope {
            board: board.map(|span| (&outline.tokens[span], BOARD)),
            receiver: if is_constructor { "" } else { &receiver },
        };
        let code = |index: usize| match span(index) {
            Some(span) => usage::argument(self.file, span, &scope, 0),
            None => site.map(|_| String::new()),
        };
        (0..parameters.len()).map(code).collect()
    }

    /// The options for each parameter, and whether the file has given them all.
    fn arguments(
        &self,
        inputs: &Inputs,
        parameters: &[Parameter],
        site: Option<&Site>,
        board: Option<usize>,
    ) -> (Vec<Options>, bool) {
        let (mut slots, mut is_given) = (Vec::new(), true);
        for (index, code) in self.written(parameters, site).into_iter().enumerate() {
            slots.push(match code {
                _ if board == Some(index) => vec![Some(BOARD.to_owned())],
                Some(code) => vec![Some(code).filter(|code| !code.is_empty())],
                None => inputs.parameter(&parameters[index]),
            });
            is_given &= slots[index].len() == 1;
        }
        (slots, is_given)
    }

    /// Python names an argument that follows one left out.
    fn listed(&self, parameters: &[Parameter], values: &[Option<String>]) -> Vec<String> {
        let used = values.iter().rposition(Option::is_some).map_or(0, |last| last + 1);
        let argument = |(index, value): (usize, &Option<String>)| match value {
            Some(code) if values[..index].contains(&None) => {
                Some(self.file.spelling.either(format!("{}={code}", parameters[index].name), code.clone()))
            }
            None => self.file.spelling.either(None, Some("undefined".to_owned())),
            given => given.clone(),
        };
        values[..used].iter().enumerate().filter_map(argument).collect()
    }

    fn readings(&self, fixed: Option<Mark>, knows_mark: bool) -> Vec<Reading> {
        let Self { file, routine, home, site, .. } = *self;
        let inputs = Inputs { file, routine, marks: self.marks, fixed };
        let (mut slots, is_given) =
            self.arguments(&inputs, &routine.parameters, site, board_parameter(&routine.parameters));
        if let Owner::Class { name, parameters, .. } = &routine.owner
            && !home.instance.is_bare
        {
            let sites = file.outline.sites(name, &routine.reach.functions);
            let board = parameters.iter().position(|it| names::BOARD.fits(&it.name));
            slots.extend(self.arguments(&inputs, parameters, sites.first(), board).0);
        }
        let (variables, unknown) = self.variables(&inputs);
        slots.extend(variables.iter().map(|(_, options)| options.clone()));
        let is_unguessed = home.is_shown && is_given;
        let is_named = |mark: &Scalar| {
            let is_for_a_player =
                |name: &str| [names::BOT, names::HUMAN, names::MARK].iter().any(|it| it.fits(name));
            let holders = home.places.iter().chain(&file.places).filter(|it| is_for_a_player(&it.name));
            !matches!(mark, Scalar::Number(_))
                || holders.into_iter().any(|it| it.value.scalar().as_ref() == Some(mark))
        };
        let knows_pair = self.marks.0.iter().all(is_named);
        let grounds = Grounds {
            knows_pair,
            is_attested: is_unguessed && knows_mark && site.is_some() && unknown.is_none(),
            indexing: site.and_then(|site| usage::indexing(file, site)),
            learns_mark: usage::counts_turns(routine),
            is_unguessed,
            knows_mark,
            unknown,
        };
        let paths = Vec::from_iter(variables.into_iter().map(|(path, _)| path));
        let combinations =
            combinations(&slots, if home.is_shown { MOST_COMBINATIONS } else { MOST_WITH_A_GUESS })
                .into_iter();
        combinations.map(|values| self.reading(&values, &paths, fixed, grounds.clone())).collect()
    }

    /// The variables to set with their options, and one whose value we cannot be sure of.
    fn variables(&self, inputs: &Inputs) -> (Vec<(String, Options)>, Option<String>) {
        let (mut variables, mut unknown) = (Vec::new(), None);
        let is_local = |path: &str| self.routine.parameters.iter().any(|it| it.name == path);
        let others = self
            .home
            .places
            .iter()
            .filter(|it| self.home.path.as_ref() != Some(&it.path) && !is_local(&it.path));
        for place in others.filter(|place| self.routine.reach.mentions(&place.name)) {
            let is_fresh = self.file.places.iter().all(|known| known.path != place.path);
            match inputs.variable(place, is_fresh) {
                Variable::Leave => {}
                Variable::Try(options) => variables.push((place.path.clone(), options)),
                Variable::Unsure(options) => {
                    unknown = Some(place.name.clone());
                    variables.push((place.path.clone(), options));
                }
            }
        }
        (variables, unknown)
    }

    /// `values` are for the function's parameters, then for its constructor's, and then for the variables at `paths`.
    fn reading(
        &self,
        values: &[Option<String>],
        paths: &[String],
        fixed: Option<Mark>,
        mut grounds: Grounds,
    ) -> Reading {
        let Self { file, routine, home, .. } = *self;
        let (arguments, rest) = values.split_at(routine.parameters.len());
        let (for_constructor, settings) = rest.split_at(rest.len() - paths.len());
        let (mut before, mut after, receiver) = (Vec::new(), Vec::new(), self.receiver());
        let holds_board = home.path.as_ref().is_some_and(|path| path.starts_with(&receiver));
        let is_made_with_board = for_constructor.iter().flatten().any(|code| code.contains(BOARD));
        if let Some((name, Some(instance))) = &home.holder {
            let spell = if is_made_with_board { Spelling::kept } else { Spelling::local };
            before.push(spell(file.spelling, name, instance));
        }
        if let Owner::Class { path, name, parameters } = &routine.owner {
            let instance = if home.instance.is_bare {
                file.spelling.bare_instance(path)
            } else {
                file.spelling.instance(path, &self.listed(parameters, for_constructor))
            };
            // One object plays a whole game, unless it can be given each board in no other way than by being made.
            let is_bound = is_made_with_board && !holds_board && home.holder.is_none();
            let spell = if is_bound || usage::is_made_for_each_move(file, name, routine) {
                Spelling::local
            } else {
                Spelling::kept
            };
            let statements = if holds_board { &mut before } else { &mut after };
            statements.push(spell(file.spelling, receiver.trim_end_matches('.'), &instance));
            statements.extend_from_slice(&home.instance.constants);
        }
        after.extend(
            paths
                .iter()
                .zip(settings)
                .filter_map(|(path, code)| Some(format!("{path} = {}", code.as_ref()?))),
        );
        let mut call =
            format!("{receiver}{}({})", routine.name, self.listed(&routine.parameters, arguments).join(", "));
        if let Some((name, _)) = &home.holder {
            after.iter_mut().chain([&mut call]).for_each(|code| *code = code.replace(BOARD, name));
        }
        let is_written_inside = |name: &str| {
            file.outline.changes(name).any(|at| file.outline.is_within(at, &routine.reach.functions))
        };
        let outlets =
            home.places.iter().filter(|it| names::RESULT.fits(&it.name) && is_written_inside(&it.name));
        let is_told_its_mark =
            values.iter().flatten().any(|code| file.tokens(code).iter().any(|token| token.is("mark")));
        grounds.learns_mark |= is_told_its_mark;
        Reading {
            form: self.form.clone(),
            marks: self.marks.clone(),
            home: home.path.clone(),
            outlets: distinct(outlets.map(|place| place.path.clone())),
            firsts: if is_told_its_mark { &Side::BOTH } else { usage::firsts(file, routine, fixed) },
            before,
            after,
            call,
            fixed,
            grounds,
        }
    }
}
