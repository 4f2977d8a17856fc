//! Which toolkit a program opens its window with, by the words in its files.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use zip::ZipArchive;

use super::code::{pattern, read_source};
use super::files::ending;
use super::scripts::texts_of;
use super::toolchain::Program;
use crate::refusal::Refusal;
use crate::sandbox::Fence;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Toolkit {
    pub(crate) name: &'static str,
    /// Whether an agent of ours can work its windows.
    pub(crate) is_played: bool,
}

/// Of a jar's classes, the first so many are read, and so many bytes of each.
const CLASSES_READ: usize = 200;
const BYTES_READ: u64 = 32 << 10;

/// A toolkit's name, whether it is played, and the sign that a window is opened with it.
type Row = (&'static str, bool, &'static str);

const PYTHON: &[Row] = &[
    ("Qt", false, r"\bQApplication\("),
    ("Kivy", false, r"(?m)^\s*from kivy(md)?\.app\b"),
    ("wxPython", false, r"\bwx\.App\b"),
    ("Arcade", false, r"\barcade\.run\("),
    ("pyglet", false, r"\bpyglet\.app\.run\("),
    ("Pygame Zero", false, r"\bpgzrun\.go\("),
    ("Flet", false, r"(?m)^\s*(import|from) flet\b"),
    ("Ursina", false, r"\bUrsina\("),
    ("Streamlit", false, r"(?m)^\s*(import|from) streamlit\b"),
    ("pygame", true, r"\bset_mode\("),
    ("turtle", true, r"(?m)^\s*(import|from) [\w, ]*\bturtle\b"),
    ("tkinter", true, r"\bmainloop\(|\bC?Tk\(\)|\bGraphWin\(|(?m)^\s*(import|from) (guizero|\w+SimpleGUI)\b"),
];

const JAVA: &[Row] =
    &[("Swing", true, r"\bJFrame\b"), ("AWT", false, r"\bextends (J?Applet|Frame)\b|\bnew Frame\(")];

impl Toolkit {
    pub(crate) fn of(program: &Program, fence: &Fence) -> Option<Self> {
        match &*ending(&program.main) {
            "java" => Self::of_java(program),
            "jar" => Self::among(JAVA, &classes_in(&program.main).unwrap_or_default()),
            "py" | "" => Self::among(PYTHON, &texts_of(program, fence)),
            _ => None,
        }
    }

    pub(super) fn of_java(program: &Program) -> Option<Self> {
        let files = [&program.main].into_iter().chain(&program.others);
        Self::among(JAVA, &Vec::from_iter(files.map(|file| read_source(file))))
    }

    /// `cause` is why a toolkit that is played cannot be this time.
    pub(crate) fn refusal(self, cause: Option<&str>) -> Refusal {
        let cause =
            cause.filter(|_| self.is_played).map_or(String::new(), |cause| format!(" here, since {cause}"));
        Refusal::NoGame(format!("its window is made with {}, which we cannot play{cause}", self.name))
    }

    fn among(rows: &[Row], texts: &[String]) -> Option<Self> {
        let text = pattern(r"[ \t]+\(").replace_all(&texts.join("\n"), "(").into_owned();
        let &(name, is_played, _) = rows.iter().find(|(.., sign)| pattern(sign).is_match(&text))?;
        Some(Self { name, is_played })
    }
}

/// A class begins with the names that it uses, as plain text.
fn classes_in(jar: &Path) -> Option<Vec<String>> {
    let mut archive = ZipArchive::new(File::open(jar).ok()?).ok()?;
    let classes = archive.file_names().filter(|name| name.ends_with(".class"));
    let names = Vec::from_iter(classes.take(CLASSES_READ).map(str::to_owned));
    let text_of = |name: &String| {
        let mut bytes = Vec::new();
        archive.by_name(name).ok()?.take(BYTES_READ).read_to_end(&mut bytes).ok()?;
        Some(String::from_utf8_lossy(&bytes).into_owned())
    };
    Some(names.iter().filter_map(text_of).collect())
}
