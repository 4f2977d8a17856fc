//! Reading and writing rule files.

use ttt_analyze::RuleRobot;

fn parse(text: &str) -> Result<RuleRobot, String> {
    RuleRobot::parse("mine", text).map_err(|error| error.to_string())
}

#[test]
fn a_printed_robot_reads_back_the_same() {
    assert_eq!(RuleRobot::builtins().count(), 9);
    for robot in RuleRobot::builtins() {
        assert_eq!(RuleRobot::parse(robot.name(), &robot.to_string()), Ok(robot));
    }
}

/// Users keep their rule files, so this text must open in every release.
#[test]
fn format_1_opens_whole() {
    let text = r#"
        format = 1
        name = "kept"
        description = "Every key of \"format 1\"."

        [[step]]
        rule = ["win", "block"]
        tries = 2
        diagonals = false
        pick = "random"
    "#;
    let robot = parse(text).unwrap();
    assert_eq!(robot.name(), "kept");
    let printed = robot.to_string();
    for line in
        text.lines().map(str::trim).filter(|line| !line.starts_with("name") && !line.starts_with("format"))
    {
        assert!(printed.lines().any(|other| other == line), "{line}");
    }
}

#[test]
fn letter_case_and_word_joints_do_not_matter() {
    let clean = parse("[[step]]\nrule = 'block-fork'\npick = 'random'").unwrap();
    assert_eq!(parse("[[Step]]\r\nRule = 'Block_Fork'\r\nPICK = 'Random'\r\n"), Ok(clean.clone()));
    assert_eq!(parse("step = [{ rule = ['block fork'], pick = 'random' }]"), Ok(clean));
}

#[test]
fn a_fault_gets_its_place_and_its_fix() {
    let many = |step: &str, count| step.repeat(count);
    for (text, message) in [
        ("[[step]]\nrule = 'blok'", "line 2, column 8: unknown rule `blok`; did you mean `block`?"),
        (
            "[[step]]\nrule = ['win', 'centre']",
            "line 2, column 16: unknown rule `centre`; did you mean `center`?",
        ),
        ("[[step]]\nrule = 'minimax'", "the choices are win, block,"),
        ("[[step]]\nrule = 'win'\ntrys = 2", "line 3, column 1: unknown key `trys`; did you mean `tries`?"),
        ("[[steps]]\nrule = 'win'", "unknown key `steps`; did you mean `step`?"),
        ("[[step]]\nrule = 'any'\npick = 'randon'", "did you mean `random`?"),
        ("format = 2\nnovelty = true", "line 1, column 10: format 2 is newer than format 1"),
        ("[[step]]\nrule = 'win'\ntries = 0", "line 3, column 9: `tries` must be a whole number from 1"),
        ("[[step]]\nrule = 'win'\ntries = '2'", "without quotes"),
        ("[[step]]\nrule = 'corner'\ndiagonals = false", "applies only to win, block"),
        ("[[step]]\nrule = []", "names no rule"),
        ("[[step]]\ntries = 1", "this step has no rule"),
        ("[[step]]\nrule = 'win'\nRULE = 'any'", "spelt in two ways"),
        ("[[step]]\nrule = 'win'\nname = 'x'", "belongs above the first [[step]]"),
        ("rule = 'win'", "belongs under a line [[step]]"),
        ("[step]\nrule = 'win'", "each step is a line [[step]]"),
        ("[[step]]\nrule = “win”", "straight quotes"),
        ("[[step]]\nrule = 'win'\nrule = 'any'", "start each step with a line [[step]]"),
        ("", "there are no steps"),
        (&many("[[step]]\nrule = 'win'\n", 33), "line 65, column 1: a bot can have at most 32 steps"),
        (&many("[[step]]\nrule = 'win'\ntries = 1\n", 17), "at most 16 steps can have `tries`"),
    ] {
        assert!(parse(text).is_err_and(|error| error.contains(message)), "{text}: {:?}", parse(text));
    }
}
