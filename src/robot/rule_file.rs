//! Reading rule files.

use std::ops::Range;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::rule_robot::{MAX_LIMITED_STEPS, Pick};
use super::{MAX_STEPS, Rule, RuleRobot, Step};
use crate::text::{excerpt, printable, suggestion};

/// The newest version of the format that this release reads.
pub(super) const FORMAT: u32 = 1;

const FILE_KEYS: [&str; 4] = ["format", "name", "description", "step"];
const STEP_KEYS: [&str; 4] = ["rule", "tries", "diagonals", "pick"];
const STEP_EXAMPLE: &str = "each step is a line [[step]], then a line such as rule = \"win\"";

/// What is wrong with a rule file. It prints the line, the column and the fix.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}, column {column}: {message}")]
pub struct RuleFileError {
    line: usize,
    column: usize,
    message: String,
}

/// A complaint about the text at a byte offset.
struct Complaint(usize, String);

type Value<'a> = Spanned<DeValue<'a>>;

impl RuleRobot {
    /// The largest rule file that the commands read.
    pub(crate) const MAX_FILE_BYTES: u64 = 64 * 1024;

    /// Reads the text of a rule file. `name` names the robot unless the file does.
    ///
    /// # Errors
    /// If the text is not a rule file, or is in a later format than this release reads.
    pub fn parse(name: &str, text: &str) -> Result<Self, RuleFileError> {
        read_robot(name, text).map_err(|Complaint(offset, message)| {
            let before = text.get(..offset).unwrap_or(text);
            let line_start = before.rfind('\n').map_or(0, |newline| newline + 1);
            let (line, column) = (before.matches('\n').count() + 1, before[line_start..].chars().count() + 1);
            RuleFileError { line, column, message: printable(&message) }
        })
    }
}

fn read_robot(name: &str, text: &str) -> Result<RuleRobot, Complaint> {
    let file = DeTable::parse(text).map_err(|error| syntax_error(text, &error))?.into_inner();
    // A later format may have keys unknown here, so its number comes first.
    if let Some((_, format)) = file.iter().find(|(key, _)| key.get_ref().eq_ignore_ascii_case("format")) {
        check_format(format)?;
    }
    let [_, own_name, description, steps] = fields(&file, FILE_KEYS)?;
    let own_name = own_name.map(|value| string(value, "name")).transpose()?.map(str::trim);
    Ok(RuleRobot {
        name: own_name.filter(|name| !name.is_empty()).unwrap_or(name).to_owned(),
        description: description.map(|value| string(value, "description")).transpose()?.map(str::to_owned),
        steps: read_steps(steps.ok_or_else(|| Complaint(0, format!("there are no steps: {STEP_EXAMPLE}")))?)?,
    })
}

fn syntax_error(text: &str, error: &toml::de::Error) -> Complaint {
    let offset = error.span().map_or(0, |span| span.start);
    let hint = match text.get(offset..).and_then(|rest| rest.lines().next()) {
        Some(rest) if rest.contains(['“', '”', '‘', '’']) => {
            "; type straight quotes (\") in place of curly ones"
        }
        _ if error.message().contains("duplicate") => "; start each step with a line [[step]]",
        _ => "; a rule file is TOML, and `ttt-analyze robots smart` prints an example",
    };
    Complaint(offset, format!("{}{hint}", error.message()))
}

fn check_format(value: &Value) -> Result<(), Complaint> {
    match positive(value) {
        Some(..=FORMAT) => Ok(()),
        Some(later) => Err(at(
            value.span(),
            format!(
                "format {later} is newer than format {FORMAT}, which this release reads; upgrade ttt-analyze"
            ),
        )),
        None => Err(at(value.span(), format!("write format = {FORMAT}, or leave it out"))),
    }
}

fn read_steps(value: &Value) -> Result<Vec<Step>, Complaint> {
    let tables = value.get_ref().as_array().filter(|tables| !tables.is_empty());
    let mut steps: Vec<Step> = Vec::new();
    for table in tables.ok_or_else(|| at(value.span(), STEP_EXAMPLE))?.iter() {
        steps.push(read_step(table)?);
        if steps.len() > MAX_STEPS {
            return Err(at(table.span(), format!("a bot can have at most {MAX_STEPS} steps")));
        }
        if steps.iter().filter(|step| step.tries.is_some()).count() > MAX_LIMITED_STEPS {
            return Err(at(table.span(), format!("at most {MAX_LIMITED_STEPS} steps can have `tries`")));
        }
    }
    Ok(steps)
}

fn read_step(value: &Value) -> Result<Step, Complaint> {
    let table = value.get_ref().as_table().ok_or_else(|| at(value.span(), STEP_EXAMPLE))?;
    let [rules, tries, diagonals, pick] = fields(table, STEP_KEYS)?;
    let rules =
        rules.ok_or_else(|| at(value.span(), "this step has no rule; add a line such as rule = \"win\""))?;
    let mut step = Step::of(read_rules(rules)?);
    if let Some(value) = tries {
        step.tries = Some(
            positive(value)
                .ok_or_else(|| at(value.span(), "`tries` must be a whole number from 1, without quotes"))?,
        );
    }
    if let Some(value) = diagonals {
        let flag = value.get_ref().as_bool();
        step.diagonals =
            flag.ok_or_else(|| at(value.span(), "`diagonals` must be true or false, without quotes"))?;
        if !step.diagonals && !step.rules().any(Rule::looks_at_lines) {
            return Err(at(
                value.span(),
                "`diagonals` applies only to win, block and the three fork rules; remove it here",
            ));
        }
    }
    if let Some(value) = pick {
        step.pick = [Pick::First, Pick::Random]
            [choose(string(value, "pick")?, value.span(), "pick", &["first", "random"])?];
    }
    Ok(step)
}

fn read_rules(value: &Value) -> Result<Vec<Rule>, Complaint> {
    let names: Vec<&str> = Rule::ALL.iter().map(|rule| rule.name()).collect();
    let read = |value: &Value| Ok(Rule::ALL[choose(string(value, "rule")?, value.span(), "rule", &names)?]);
    match value.get_ref().as_array() {
        Some(list) if list.is_empty() => {
            Err(at(value.span(), "this list names no rule; write one such as [\"win\", \"block\"]"))
        }
        Some(list) => list.iter().map(read).collect(),
        None => Ok(vec![read(value)?]),
    }
}

/// The values of `keys`, in their order. Any other key is a complaint.
fn fields<'t, 'a, const N: usize>(
    table: &'t DeTable<'a>,
    keys: [&str; N],
) -> Result<[Option<&'t Value<'a>>; N], Complaint> {
    let mut values = [None; N];
    for (key, value) in table {
        let place =
            choose(key.get_ref(), key.span(), "key", &keys).map_err(|unknown| match &**key.get_ref() {
                word if STEP_KEYS.contains(&word) => {
                    at(key.span(), format!("`{word}` belongs under a line [[step]]"))
                }
                word @ ("format" | "name" | "description") => {
                    at(key.span(), format!("`{word}` belongs above the first [[step]]"))
                }
                _ => unknown,
            })?;
        if values[place].replace(value).is_some() {
            return Err(at(
                key.span(),
                format!("`{}` is spelt in two ways; keep to lower case", keys[place]),
            ));
        }
    }
    Ok(values)
}

/// The place of `word` among `known`, whatever its letter case or the joint between its words.
fn choose(word: &str, span: Range<usize>, what: &str, known: &[&str]) -> Result<usize, Complaint> {
    let plain = word.trim().to_lowercase().replace(['_', ' '], "-");
    let unknown =
        || at(span, format!("unknown {what} `{}`; {}", excerpt(word, 40), suggestion(&plain, known)));
    known.iter().position(|candidate| *candidate == plain).ok_or_else(unknown)
}

fn string<'t>(value: &'t Value, key: &str) -> Result<&'t str, Complaint> {
    value.get_ref().as_str().ok_or_else(|| at(value.span(), format!("`{key}` must be text in quotes")))
}

fn positive(value: &Value) -> Option<u32> {
    let integer = value.get_ref().as_integer()?;
    u32::from_str_radix(integer.as_str(), integer.radix()).ok().filter(|&number| number > 0)
}

fn at(span: Range<usize>, message: impl Into<String>) -> Complaint {
    Complaint(span.start, message.into())
}
