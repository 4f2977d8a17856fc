//! Writing rule files, with comments that teach the format.

use std::fmt;

use super::rule_file::FORMAT;
use super::rule_robot::Pick;
use super::{Rule, RuleRobot, Step};

const GUIDE: &str = r#"# A rule file for ttt-analyze. Check it with: ttt-analyze --robot FILE.toml
#
# The bot tries its steps from the top, and the first that finds a cell decides.
# If none does, it forfeits. A step has a rule, and may have three options:
#
#   rule = "win"       one rule, or the cells of any in a list: ["win", "block"]
#   pick = "random"    any of the cells found; the default, "first", is the lowest
#   tries = 2          at most twice a game; reaching the step spends a try
#   diagonals = false  see rows and columns only (win, block and the fork rules)
#
# The rules:
#
"#;

/// Prints the robot as a rule file. The file has no `name`, so a robot saved
/// from it takes the name of its own file.
impl fmt::Display for RuleRobot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(GUIDE)?;
        for rule in Rule::ALL {
            writeln!(f, "#   {rule:<16} {}", rule.summary())?;
        }
        writeln!(f, "\nformat = {FORMAT}")?;
        writeln!(f, "# name = \"mine\"  # without it, the file's name is used")?;
        if let Some(description) = &self.description {
            writeln!(f, "description = {}", quoted(description))?;
        }
        self.steps.iter().try_for_each(|&step| write_step(f, step))
    }
}

fn write_step(f: &mut fmt::Formatter<'_>, step: Step) -> fmt::Result {
    let rules: Vec<String> = step.rules().map(|rule| quoted(rule.name())).collect();
    match &rules[..] {
        [rule] => writeln!(f, "\n[[step]]\nrule = {rule}")?,
        _ => writeln!(f, "\n[[step]]\nrule = [{}]", rules.join(", "))?,
    }
    if let Some(tries) = step.tries {
        writeln!(f, "tries = {tries}")?;
    }
    if !step.diagonals {
        writeln!(f, "diagonals = false")?;
    }
    if step.pick == Pick::Random {
        writeln!(f, "pick = \"random\"")?;
    }
    Ok(())
}

/// A TOML string. Without control characters, JSON's quoting is TOML's too.
fn quoted(text: &str) -> String {
    serde_json::Value::from(crate::text::printable(text)).to_string()
}
