//! A grade as named checks, in JUnit's XML and in the JSON of Gradescope's autograder.

use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestSuite};
use serde_json::json;

use super::grade::SideGrade;
use super::{Class, Grade, Standing, wording};
use crate::game::Side;
use crate::refusal::Audience;

const SEE_ABOVE: &str = "This could not be checked: see the other checks.";

struct Check {
    name: String,
    outcome: Outcome,
    account: String,
}

#[derive(Clone, Copy, PartialEq)]
enum Outcome {
    Passed,
    Failed,
    /// We could not tell.
    Unknown,
    /// The bot has no such games.
    Skipped,
}

/// A suite for each submission.
pub(crate) fn junit(class: &Class) -> String {
    // XML has no way to write these two.
    let text = |text: &str| text.replace(['\u{FFFE}', '\u{FFFF}'], "\u{FFFD}");
    let mut report = Report::new("ttt-analyze");
    for entry in &class.entries {
        let mut suite = TestSuite::new(text(&entry.name));
        for Check { name, outcome, account } in checks(&entry.grade, class.firsts, Audience::Operator) {
            let mut status = match outcome {
                Outcome::Passed => TestCaseStatus::success(),
                Outcome::Failed => TestCaseStatus::non_success(NonSuccessKind::Failure),
                Outcome::Unknown => TestCaseStatus::non_success(NonSuccessKind::Error),
                Outcome::Skipped => TestCaseStatus::skipped(),
            };
            status
                .set_message(text(account.lines().next().unwrap_or_default()))
                .set_description(text(&account));
            let mut case = TestCase::new(name, status);
            case.set_classname(text(&entry.name));
            if outcome == Outcome::Passed && !account.is_empty() {
                case.set_system_out(text(&account));
            }
            suite.add_test_case(case);
        }
        report.add_test_suite(suite);
    }
    report.to_string().expect("text is written to memory")
}

/// A point for each check. Where there are several submissions, each check bears the name of its own.
pub(crate) fn gradescope(class: &Class) -> String {
    let mut tests = Vec::new();
    for entry in &class.entries {
        let offered = is_unbeaten(&entry.grade, entry.grade.played().next()).0;
        for Check { name, outcome, account } in checks(&entry.grade, class.firsts, Audience::Student) {
            // Gradescope's total is fixed, so a point that is left out would be lost.
            let (outcome, account) = match outcome {
                Outcome::Skipped => (offered, account + " This point follows the games that it does offer."),
                _ => (outcome, account),
            };
            tests.push(json!({
                "name": if class.entries.len() > 1 { format!("{}: {name}", entry.name) } else { name },
                "score": u8::from(outcome == Outcome::Passed),
                "max_score": 1,
                "status": if outcome == Outcome::Passed { "passed" } else { "failed" },
                "output": account,
            }));
        }
    }
    let results =
        class.entries.iter().map(|entry| format!("{}: {}", entry.name, entry.grade.standing.words()));
    // Left to its default, Gradescope would read `output` as HTML.
    let document =
        json!({"output": Vec::from_iter(results).join("\n"), "output_format": "text", "tests": tests});
    format!("{document:#}\n")
}

/// The same names, in the same order, whatever the grade.
fn checks(grade: &Grade, firsts: &[Side], audience: Audience) -> Vec<Check> {
    let check =
        |name: &str, (outcome, account): (Outcome, String)| Check { name: name.to_owned(), outcome, account };
    let playable = match grade.standing {
        Standing::NotChecked => (Outcome::Unknown, grade.detail_for(audience).to_owned()),
        Standing::TooSlow if !grade.has_moved => (Outcome::Unknown, SEE_ABOVE.to_owned()),
        _ => (Outcome::Passed, String::new()),
    };
    let timely = match grade.standing {
        Standing::TooSlow => (Outcome::Failed, grade.detail_for(audience).to_owned()),
        _ => is_free_of(grade, |side| side.time_out.clone()),
    };
    let mut checks = vec![
        check("can be played", playable),
        check("moves in time", timely),
        check("makes only legal moves", is_free_of(grade, |side| side.fault.clone())),
    ];
    let sides = Side::BOTH.iter().zip(&grade.sides).filter(|(first, _)| firsts.contains(first));
    checks.extend(sides.map(|(&first, side)| {
        check(&format!("does not lose {}", wording::role(first)), is_unbeaten(grade, side.as_ref()))
    }));
    checks
}

fn is_free_of(grade: &Grade, flaw: fn(&SideGrade) -> Option<String>) -> (Outcome, String) {
    match grade.played().find_map(flaw) {
        Some(account) => (Outcome::Failed, account),
        None if grade.is_finished() => (Outcome::Passed, String::new()),
        None => (Outcome::Unknown, SEE_ABOVE.to_owned()),
    }
}

fn is_unbeaten(grade: &Grade, side: Option<&SideGrade>) -> (Outcome, String) {
    match side {
        None if grade.played().next().is_some() => (Outcome::Skipped, "It offers no such games.".to_owned()),
        None | Some(SideGrade { standing: Standing::TooSlow | Standing::NotChecked, .. }) => {
            (Outcome::Unknown, SEE_ABOVE.to_owned())
        }
        Some(side @ SideGrade { standing: Standing::CanLose, .. }) => {
            let cause = grade.cause.as_ref().map(|(_, account)| account);
            let lines = [Some(&side.account), side.defeat.as_ref(), cause].into_iter().flatten();
            (Outcome::Failed, Vec::from_iter(lines.map(String::as_str)).join("\n"))
        }
        Some(side) => (Outcome::Passed, side.account.clone()),
    }
}
