//! A Jupyter notebook as the script that "Restart and run all" would run.

use std::path::Path;
use std::sync::LazyLock;

use regex_lite::Regex;
use serde::Deserialize;
use serde_json::Value;

use super::files::ending;
use crate::refusal::Refusal;
use crate::text::{excerpt, read_file, shown};

/// Its pictures and outputs count.
const MAX_BYTES: u64 = 64 << 20;
const WORD_CHARS: usize = 40;

/// Magics that set up the notebook or show something, and change nothing that its code computes.
const IDLE_MAGICS: [&str; 11] = [
    "autoreload",
    "capture",
    "clear",
    "conda",
    "config",
    "load_ext",
    "matplotlib",
    "pip",
    "reload_ext",
    "who",
    "whos",
];

/// Cells of these magics hold no Python.
const TEXT_MAGICS: [&str; 3] = ["html", "latex", "markdown"];

/// What a game takes from `IPython.display`, as it would be in a terminal.
const CLEAR_OUTPUT: &str = "def clear_output(wait=False): pass";
const DISPLAY: &str = "display = print";

#[derive(Deserialize)]
struct Notebook {
    cells: Vec<Cell>,
    #[serde(default)]
    metadata: Value,
}

#[derive(Deserialize)]
struct Cell {
    cell_type: String,
    source: Source,
}

#[derive(Deserialize)]
#[serde(untagged)]
enum Source {
    Whole(String),
    Lines(Vec<String>),
}

#[derive(Debug, thiserror::Error)]
enum Flaw {
    #[error("is no notebook that we can read ({0}); save it again from Jupyter")]
    Malformed(#[from] serde_json::Error),
    #[error("is a notebook in {0}, and only those in Python are read")]
    Language(String),
    #[error("uses `{magic}` in code cell {cell}, which only Jupyter can run; write that in plain Python")]
    Magic { magic: String, cell: usize },
}

pub(super) fn is_notebook(file: &Path) -> bool {
    ending(file) == "ipynb"
}

pub(super) fn read(file: &Path) -> Result<String, Refusal> {
    let json = read_file(file, MAX_BYTES).map_err(Refusal::unreadable(file))?;
    let name = Path::new(file.file_name().unwrap_or_default());
    script(&json).map_err(|flaw| Refusal::NoProgram(format!("{} {flaw}", shown(name))))
}

fn script(json: &str) -> Result<String, Flaw> {
    let Notebook { cells, metadata } = serde_json::from_str(json)?;
    let language = metadata["kernelspec"]["language"].as_str().or(metadata["language_info"]["name"].as_str());
    if let Some(other) = language.filter(|name| !name.to_lowercase().starts_with("python")) {
        return Err(Flaw::Language(excerpt(other, WORD_CHARS)));
    }

    let mut script = String::new();
    for (cell, Cell { source, .. }) in (1..).zip(cells.into_iter().filter(|it| it.cell_type == "code")) {
        let text = match source {
            Source::Whole(text) => text,
            Source::Lines(lines) => lines.concat(),
        };
        script += &python(&text).map_err(|magic| Flaw::Magic { magic: excerpt(magic, WORD_CHARS), cell })?;
    }
    // Jupyter has it without an import.
    let displays = script.lines().any(|line| line.trim_start().starts_with("display("));
    if displays && !script.contains("def display(") {
        script.insert_str(0, &format!("{DISPLAY}\n"));
    }
    Ok(script)
}

/// A cell in plain Python, or else the magic that stands in the way.
fn python(cell: &str) -> Result<String, &str> {
    let (mut code, mut rest) = (String::new(), cell);
    while let Some(line) = rest.split_inclusive('\n').next() {
        let (indent, start) = line.split_at(line.len() - line.trim_start_matches([' ', '\t']).len());
        let (word, argument) = start.split_once(char::is_whitespace).unwrap_or((start, ""));
        let statement = if word.starts_with(['%', '!']) { line } else { first_statement(rest) };
        let plain = match word.strip_prefix('%').map(|magic| magic.trim_start_matches('%')) {
            Some(magic) if TEXT_MAGICS.contains(&magic) => break,
            Some("time") => vec![argument.trim()],
            Some(magic) if IDLE_MAGICS.contains(&magic) => vec!["pass"],
            Some(_) => return Err(word),
            None if word.starts_with('!') => vec!["pass"],
            None => stand_ins(start).unwrap_or(vec![statement[indent.len()..].trim_end()]),
        };
        code.extend(plain.iter().map(|statement| format!("{indent}{statement}\n")));
        rest = &rest[statement.len()..];
    }
    Ok(code)
}

/// Up to the first end of a line that is outside all brackets and strings.
fn first_statement(code: &str) -> &str {
    static TOKEN: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(
            r#"(?s)"""(?:\\.|[^\\])*?"""|'''(?:\\.|[^\\])*?'''|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|#[^\n]*|\\\r?\n|[()\[\]{}\n]"#,
        )
        .expect("the pattern is valid")
    });
    let mut depth = 0;
    for token in TOKEN.find_iter(code) {
        match token.as_str() {
            "(" | "[" | "{" => depth += 1,
            ")" | "]" | "}" => depth -= 1,
            "\n" if depth <= 0 => return &code[..token.end()],
            _ => {}
        }
    }
    code
}

/// For an import from `IPython.display`, if we have all that it names.
fn stand_ins(line: &str) -> Option<Vec<&'static str>> {
    let names = line.split('#').next()?.strip_prefix("from IPython.display import ")?.split(',');
    let stand_in = |name: &str| match name.trim() {
        "clear_output" => Some(CLEAR_OUTPUT),
        "display" => Some(DISPLAY),
        _ => None,
    };
    names.map(stand_in).collect()
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn of_cells(cells: &[&str]) -> Result<String, String> {
        let cells = Vec::from_iter(cells.iter().map(|text| json!({"cell_type": "code", "source": text})));
        script(&json!({"cells": cells}).to_string()).map_err(|flaw| flaw.to_string())
    }

    #[test]
    fn magics_become_plain_python() {
        let cells =
            ["%matplotlib inline\nif a:\n  !echo it's\n  %time b = 1", "%%html\n<b>", "%%time\nc = 2"];
        assert_eq!(of_cells(&cells).unwrap(), "pass\nif a:\n  pass\n  b = 1\n\nc = 2\n");
    }

    #[test]
    fn what_only_looks_like_a_magic_is_kept() {
        let code = "a = (b  # it's (\n  %time)\nc = '''\n!win (\n'''\nd = e \\\n  != f\n";
        assert_eq!(of_cells(&[code]).unwrap(), code);
    }

    #[test]
    fn what_would_change_its_play_is_refused() {
        assert!(of_cells(&["a = 1", "%run rules.py"]).unwrap_err().contains("`%run` in code cell 2"));
        let julia = r#"{"cells": [], "metadata": {"kernelspec": {"language": "julia"}}}"#;
        assert!(script(julia).unwrap_err().to_string().contains("in julia"));
    }
}
