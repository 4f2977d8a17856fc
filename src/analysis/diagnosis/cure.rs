//! A list of rules that plays as a bot does, and what to change in it.

use super::conduct::Conduct;
use crate::analysis::Edit;
use crate::game::{CellSet, Position, Shape, Side};
use crate::robot::{Described, Rule, RuleRobot, Step};

/// In the order in which people write them. Those that a list can do without are dropped from the end.
const STEPS: [&[Rule]; 10] = [
    &[Rule::Win],
    &[Rule::Block],
    &[Rule::Center],
    &[Rule::Corner],
    &[Rule::Edge],
    &[Rule::Win, Rule::Block],
    &[Rule::Fork],
    &[Rule::OppositeCorner],
    &[Rule::PreventFork],
    &[Rule::BlockFork],
];

/// A board, and all that the bot may play there.
type Board = (Position, CellSet);

fn cells(rules: &[Rule], position: Position) -> CellSet {
    rules.iter().fold(CellSet::EMPTY, |cells, rule| cells | rule.cells(position))
}

/// A list that allows every move of the bot's, and leaves nothing to a search. Where the bot does not
/// always take a step's first cell the step may take any, so a list that never loses vouches for any such choice.
pub(crate) fn likeness(robot: &dyn Described, shape: Shape, firsts: &[Side]) -> Option<RuleRobot> {
    let conduct = Conduct::of(robot, shape, firsts);
    let boards = Vec::from_iter(conduct.boards().filter(|(_, played)| !played.is_empty()));
    let mut list = longest_list(&boards);
    for rules in STEPS.into_iter().rev().take_while(|&rules| rules != [Rule::Edge]) {
        let shorter = Vec::from_iter(list.iter().copied().filter(|&other| other != rules));
        if steps(&shorter, &boards).is_some() {
            list = shorter;
        }
    }
    let knows_a_line = list.iter().any(|rules| rules.contains(&Rule::Win) || rules.contains(&Rule::Block));
    steps(&list, &boards).filter(|_| knows_a_line && !conduct.leans).map(RuleRobot::unnamed)
}

/// Adds, for as long as there is one, the first step that the bot obeys on all the boards that are left.
fn longest_list(boards: &[Board]) -> Vec<&'static [Rule]> {
    let (mut list, mut left) = (Vec::new(), boards.to_vec());
    loop {
        let is_obeyed = |rules: &&[Rule]| {
            let mut found = left
                .iter()
                .map(|&(position, played)| (cells(rules, position), played))
                .filter(|(cells, _)| !cells.is_empty())
                .peekable();
            found.peek().is_some() && found.all(|(cells, played)| (played - cells).is_empty())
        };
        let Some(rules) = STEPS.into_iter().find(is_obeyed) else { return list };
        left.retain(|&(position, _)| cells(rules, position).is_empty());
        list.push(rules);
    }
}

/// The steps of `list`, if the bot obeys them and takes the first free cell, or any, where none applies.
fn steps(list: &[&[Rule]], boards: &[Board]) -> Option<Vec<Step>> {
    let (mut steps, mut left) = (Vec::new(), boards.to_vec());
    for rules in list.iter().copied().chain([&[Rule::Any][..]]) {
        let decided: Vec<Board>;
        (decided, left) = left.into_iter().partition(|&(position, _)| !cells(rules, position).is_empty());
        let all = |holds: fn(CellSet, CellSet) -> bool| {
            decided.iter().all(|&(position, played)| holds(played, cells(rules, position)))
        };
        let takes_the_first = all(|played, found| played == found.lowest());
        let is_obeyed = match rules {
            [Rule::Any] => takes_the_first || all(|played, found| played == found) || is_scattered(&decided),
            _ => all(|played, found| (played - found).is_empty()),
        };
        if !is_obeyed {
            return None;
        }
        if !decided.is_empty() {
            steps.push(if takes_the_first {
                Step::of(rules.iter().copied())
            } else {
                Step::of(rules.iter().copied()).at_random()
            });
        }
    }
    let covers_the_board =
        [Rule::Center, Rule::Corner, Rule::Edge].iter().all(|rule| list.contains(&&[*rule][..]));
    let ends_with_any = steps.last().is_some_and(|step| step.name() == Rule::Any.to_string());
    // A repaired list reaches boards that the bot never did, and must find a cell there too.
    steps.extend((!covers_the_board && !ends_with_any).then(|| Step::of([Rule::Any]).at_random()));
    Some(steps)
}

/// Whether a sample has shown moves all over the board, good and bad alike.
fn is_scattered(boards: &[Board]) -> bool {
    let sum = |count: fn(&Board) -> usize| boards.iter().map(count).sum::<usize>();
    10 * sum(|(_, played)| played.len()) >= 9 * sum(|(position, _)| position.free_cells().len())
}

/// Edits to a list of steps, by name.
pub(crate) struct Cure {
    pub(crate) changes: Vec<Remedy>,
}

pub(crate) enum Remedy {
    /// The new step, and the one that it follows.
    Insert(Rule, Option<String>),
    Remove(String),
    Move(String, Option<String>),
}

impl Cure {
    pub(crate) fn of(model: &RuleRobot, edits: &[Edit]) -> Self {
        let mut steps = Vec::from_iter(model.steps.iter().map(|step| step.name()));
        let change = |&edit: &Edit| {
            let before = steps.clone();
            edit.apply(&mut steps, |rule| rule.to_string());
            let follows = |place: u8| place.checked_sub(1).map(|earlier| steps[usize::from(earlier)].clone());
            match edit {
                Edit::Insert { rule, at } => Remedy::Insert(rule, follows(at)),
                Edit::Remove { at } => Remedy::Remove(before[usize::from(at)].clone()),
                Edit::Move { from, to } => Remedy::Move(before[usize::from(from)].clone(), follows(to)),
            }
        };
        Self { changes: edits.iter().map(change).collect() }
    }
}
