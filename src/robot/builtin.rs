//! The rule files that are compiled into the program.

use super::RuleRobot;

#[derive(Clone, Copy)]
pub(crate) struct Builtin {
    pub(crate) name: &'static str,
    rule_file: &'static str,
}

macro_rules! builtins {
    ($($name:literal),*) => {
        [$(Builtin { name: $name, rule_file: include_str!(concat!("builtin/", $name, ".toml")) }),*]
    };
}

impl Builtin {
    pub(crate) const ALL: &[Self] = &builtins![
        "silly",
        "smart",
        "smart-v1",
        "smart-v2",
        "smart-fixed",
        "greedy",
        "textbook",
        "perfect",
        "optimal"
    ];

    pub(crate) fn robot(self) -> RuleRobot {
        RuleRobot::parse(self.name, self.rule_file).expect("the tests read every built-in rule file")
    }
}

impl RuleRobot {
    /// The built-in robot of this name, such as `smart` or `perfect`.
    pub fn builtin(name: &str) -> Option<Self> {
        Builtin::ALL
            .iter()
            .find(|builtin| builtin.name.eq_ignore_ascii_case(name))
            .map(|builtin| builtin.robot())
    }

    /// Every built-in robot.
    pub fn builtins() -> impl Iterator<Item = Self> {
        Builtin::ALL.iter().map(|builtin| builtin.robot())
    }
}
