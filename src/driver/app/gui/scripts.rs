//! The code that runs in the browser, and the way it gets ahead of a page's own.

use std::borrow::Cow;
use std::sync::LazyLock;

use encoding_rs::Encoding;
use regex_lite::{Captures, Regex};

macro_rules! modules {
    ($($name:literal),*) => { &[$((concat!($name, ".js"), include_str!(concat!("scripts/", $name, ".js")))),*] };
}

const MODULES: &[(&str, &str)] = modules!(
    "captions", "clock", "controls", "dice", "effects", "pending", "grid", "pool", "late", "line", "lookout",
    "looks", "marks", "mouse", "opening", "pixels", "tab", "stage", "storage", "turn", "workers"
);

/// It has no line end, so that the lines in a page's errors stay right.
const HOOK: &str = "<script>frameElement?.adopt?.(window)</script>";

/// Anything but a comment ahead of the doctype would change how a page is laid out.
static PROLOGUE: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?is)^(\s|<!--.*?-->|<\?.*?>)*<!doctype[^>]*>").expect("the pattern is valid")
});

/// A call of `import`, or with the group `method`, a method of that name.
static LATE_IMPORT: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r#"(^|[^.\w$#])import\s*\((?<method>[^()"'`]*\)\s*\{)?"#).expect("the pattern is valid")
});

pub(super) fn module(name: &str) -> Option<&'static str> {
    MODULES.iter().find(|(known, _)| *known == name).map(|(_, code)| *code)
}

/// A page of ours that only runs the module `name`.
pub(super) fn page_for(name: &str) -> String {
    format!("<!doctype html><link rel=icon href=data:,><body><script type=module src={name}.js></script>")
}

/// The page in `bytes`, as UTF-8 and with our hook.
pub(super) fn hooked(bytes: &[u8]) -> String {
    let encoding = if str::from_utf8(bytes).is_ok() { encoding_rs::UTF_8 } else { declared(bytes) };
    let mut page = with_imports_seen(&encoding.decode(bytes).0).into_owned();
    page.insert_str(PROLOGUE.find(&page).map_or(0, |prologue| prologue.end()), HOOK);
    page
}

/// `import` is no function that a script could wrap, so this is the one change that is made to a page's code.
pub(super) fn with_imports_seen(code: &str) -> Cow<'_, str> {
    if !code.contains("import(") {
        return code.into();
    }
    LATE_IMPORT.replace_all(code, |found: &Captures| match found.name("method") {
        Some(_) => found[0].to_owned(),
        None => format!("{}tttAwaited((name,how)=>import(name,how))(", &found[1]),
    })
}

fn declared(bytes: &[u8]) -> &'static Encoding {
    let text = String::from_utf8_lossy(bytes).to_lowercase();
    let name = text.split_once("charset=").and_then(|(_, rest)| {
        rest.split(|letter: char| !letter.is_alphanumeric() && !"-_".contains(letter))
            .find(|word| !word.is_empty())
    });
    name.and_then(|name| Encoding::for_label(name.as_bytes())).unwrap_or(encoding_rs::WINDOWS_1252)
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

    #[test]
    fn the_hook_comes_first_but_for_the_doctype() {
        for (page, expected) in [
            (&b"<p>a"[..], "@<p>a"),
            (b"\xEF\xBB\xBF<!-- a -->\n<!DOCTYPE html>\n<p>", "<!-- a -->\n<!DOCTYPE html>@\n<p>"),
            (b"<meta charset='koi8-r'>\xC1", "@<meta charset='koi8-r'>\u{430}"),
            (b"\xFF\xFE<\0p\0>\0", "@<p>"),
        ] {
            assert_eq!(hooked(page).replace(HOOK, "@"), expected);
        }
    }
}
