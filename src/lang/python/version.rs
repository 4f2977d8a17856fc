//! Telling Python 2 from Python 3.

use std::sync::LazyLock;

use regex_lite::Regex;

use crate::lang::code::pattern;

/// Whether `text` has what only Python 2 can run.
pub(super) fn is_python_2(text: &str) -> bool {
    static PATTERNS: LazyLock<[Regex; 4]> = LazyLock::new(|| {
        [
            r#"#.*|(?s:""".*?"""|'''.*?''')|"(?:\\(?s:.)|[^"\\\n])*"|'(?:\\(?s:.)|[^'\\\n])*'"#,
            r#"(?m)(?:^|[:;])[ \t]*print(?:[ \t]*"|[ \t]+(?:\w+[ \t]*(?:[.,(\[+%]|\r?$)|>>))"#,
            r"(?:^|[^.\w])raw_input\(",
            // Code for both versions.
            r"\braw_input\s*=|\b(?:(?:def|import|as) raw_input|NameError|version_info|six|past|PY[23])\b|\binput\(",
        ]
        .map(pattern)
    });
    let [literal, statement, old_input, either] = &*PATTERNS;
    let code = literal.replace_all(
        text,
        |found: &regex_lite::Captures| if found[0].starts_with('#') { "" } else { "\"\"" },
    );
    statement.is_match(&code) || old_input.is_match(&code) && !either.is_match(&code)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_code_that_python_3_cannot_run_is_python_2() {
        for old in
            ["print 'hi'", "if a: print\"hi\"", "  print row[0], # top", "cell = int(raw_input('Cell? '))"]
        {
            assert!(is_python_2(old), "{old}");
        }
        for new in [
            "print ('hi')",
            "\"\"\"\nprint board\n\"\"\"",
            "# print board",
            "show = lambda: print if loud else len",
            "raw_input = input\nraw_input()",
            "try: ask = raw_input()\nexcept NameError: ask = input()",
        ] {
            assert!(!is_python_2(new), "{new}");
        }
    }
}
