//! Reading source files, just far enough to see what they declare and use.

use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::sync::LazyLock;

use regex_lite::Regex;

use super::notebook;

const MAX_BYTES: u64 = 4 * 1024 * 1024;

/// The text of a file in UTF-8, UTF-16 or a Windows code page, or the code of a notebook; empty if it cannot be read.
pub(crate) fn read_source(path: &Path) -> String {
    if notebook::is_notebook(path) {
        return notebook::read(path).unwrap_or_default();
    }
    let mut bytes = Vec::new();
    let _ = File::open(path).and_then(|file| file.take(MAX_BYTES).read_to_end(&mut bytes));
    let (text, _, is_malformed) = encoding_rs::UTF_8.decode(&bytes);
    if is_malformed { encoding_rs::WINDOWS_1252.decode(&bytes).0 } else { text }.into_owned()
}

pub(crate) fn pattern(text: &str) -> Regex {
    Regex::new(text).expect("our own patterns are valid")
}

/// The words and signs of Java, C or C++, without its comments and literals.
pub(super) fn tokens(text: &str) -> Vec<&str> {
    static TOKEN: LazyLock<Regex> = LazyLock::new(|| {
        pattern(
            r#"//.*|(?s:/\*.*?\*/|""".*?""")|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|[\w$\x{80}-\x{10FFFF}]+|\S"#,
        )
    });
    let tokens = TOKEN.find_iter(text).map(|token| token.as_str());
    tokens.filter(|token| !token.starts_with(['/', '"', '\''])).collect()
}
