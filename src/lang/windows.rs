//! Which toolkit a program opens its window with, by the words in its files.

use std::sync::LazyLock;

use regex_lite::Regex;

use super::code::pattern;
use crate::refusal::Refusal;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Toolkit {
    pub(crate) name: &'static str,
    /// Whether an agent of ours can work its windows.
    pub(crate) is_played: bool,
}

/// Each with whether it is played, and the sign that a window is opened. An import alone is none.
const TOOLKITS: [(&str, bool, &str); 10] = [
    ("Qt", false, r"\bQApplication\("),
    ("Kivy", false, r"(?m)^\s*from kivy(md)?\.app\b"),
    ("wxPython", false, r"\bwx\.App\b"),
    ("Arcade", false, r"\barcade\.run\("),
    ("pyglet", false, r"\bpyglet\.app\.run\("),
    ("Pygame Zero", false, r"\bpgzrun\.go\("),
    ("Flet", false, r"(?m)^\s*(import|from) flet\b"),
    ("pygame", true, r"\bset_mode\("),
    ("turtle", true, r"(?m)^\s*(import|from) [\w, ]*\bturtle\b"),
    ("tkinter", true, r"\bmainloop\(|\bC?Tk\(\)|\bGraphWin\("),
];

impl Toolkit {
    pub(super) fn in_texts(texts: &[String]) -> Option<Self> {
        static SIGNS: LazyLock<[Regex; TOOLKITS.len()]> =
            LazyLock::new(|| TOOLKITS.map(|(.., sign)| pattern(sign)));
        let index = SIGNS.iter().position(|sign| texts.iter().any(|text| sign.is_match(text)))?;
        let (name, is_played, _) = TOOLKITS[index];
        Some(Self { name, is_played })
    }

    /// `cause` is why a toolkit that is played cannot be this time.
    pub(crate) fn refusal(self, cause: Option<&str>) -> Refusal {
        let cause =
            cause.filter(|_| self.is_played).map_or(String::new(), |cause| format!(" here, since {cause}"));
        Refusal::NoGame(format!("its window is made with {}, which we cannot play{cause}", self.name))
    }
}
