//! The changes that are made to a page's code. None changes what it does, or the number of a line.

use std::borrow::Cow;
use std::sync::LazyLock;

use regex_lite::{Captures, Regex};

use super::variables;
use crate::lang::{follow_dice, pattern};

/// A call of `import`, or with the group `method`, a method of that name.
static LATE_IMPORT: LazyLock<Regex> =
    LazyLock::new(|| pattern(r#"(^|[^.\w$#])import\s*\((?<method>[^()"'`]*\)\s*\{)?"#));

/// `name` tells the script from the page's others.
pub(super) fn script(code: &str, name: &str) -> String {
    variables::shown(&follow_dice(&with_imports_seen(code)), name).into_owned()
}

/// `import` is no function that a script could wrap.
fn with_imports_seen(code: &str) -> Cow<'_, str> {
    if !code.contains("import(") {
        return code.into();
    }
    LATE_IMPORT.replace_all(code, |found: &Captures| match found.name("method") {
        Some(_) => found[0].to_owned(),
        None => format!("{}tttAwaited((name,how)=>import(name,how))(", &found[1]),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_call_of_import_is_wrapped_and_no_method() {
        for (code, is_wrapped) in [
            ("import('./a.js')", true),
            ("await import(levels[name])", true),
            ("if (await import(name)) {", true),
            ("class Save { import(data) { } }", false),
            ("save.import(data)", false),
            ("reimport(data)", false),
        ] {
            assert_eq!(with_imports_seen(code) != code, is_wrapped, "{code}");
        }
    }
}
