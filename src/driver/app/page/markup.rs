//! A page as the browser gets it.

use std::sync::LazyLock;

use encoding_rs::Encoding;
use regex_lite::{Captures, Regex};

use super::rewrite;
use crate::lang::pattern;

/// It has no line end, so that the lines in a page's errors stay right.
const HOOK: &str = "<script>frameElement?.adopt?.(window)</script>";

/// Anything but a comment ahead of the doctype would change how a page is laid out.
static PROLOGUE: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"(?is)^(\s|<!--.*?-->|<\?.*?>)*<!doctype[^>]*>"));

/// A comment, a script with its code, or a link.
static ELEMENT: LazyLock<Regex> = LazyLock::new(|| {
    let attributes = r#"(?:"[^"]*"|'[^']*'|[^'">])*>"#;
    pattern(&format!(
        r"(?is)<!--.*?-->|(?<tag><script\b{attributes})(?<code>.*?)</script|(?<link><link\b{attributes})"
    ))
});

/// In the templates of Flask, Django, Laravel and Thymeleaf: a tag that only loads others, or one that names a file.
static TEMPLATE_TAG: LazyLock<Regex> = LazyLock::new(|| {
    pattern(concat!(
        r#"\{%\s*load\s[^%\n]*%\}|\{[{%]\s*(?:url_for\(\s*['"]static['"]\s*,\s*filename\s*=|static|asset\()"#,
        r#"\s*['"]/?(?<file>[^'"\n]+)['"]\s*\)?\s*[%}]\}|th:(?<attribute>src|href)="@\{(?<path>[^}\n]+)\}""#
    ))
});

static ELSEWHERE: LazyLock<Regex> = LazyLock::new(|| pattern(r#"(?i)(?:https?:)?//[^/\s"']+(/[^\s"'>?#]+)"#));

/// The page in `bytes`, as UTF-8, with our hook and with its scripts rewritten. `library` gives the address of what
/// stands in for a path at a CDN.
pub(super) fn prepared(bytes: &[u8], library: impl Fn(&str) -> Option<String>) -> String {
    let encoding = if str::from_utf8(bytes).is_ok() { encoding_rs::UTF_8 } else { declared(bytes) };
    let page = encoding.decode(bytes).0;
    let page = TEMPLATE_TAG.replace_all(&page, |tag: &Captures| match (tag.name("file"), tag.name("path")) {
        (Some(file), _) => format!("/static/{}", file.as_str()),
        (_, Some(path)) => format!("{}=\"{}\"", &tag["attribute"], path.as_str()),
        _ => String::new(),
    });
    let served = |tag: &str| {
        let tag = ELSEWHERE
            .replace_all(tag, |address: &Captures| library(&address[1]).unwrap_or(address[0].to_owned()));
        // What we serve is rewritten, and so has another hash.
        if ELSEWHERE.is_match(&tag) { tag.into_owned() } else { tag.replace("integrity=", "data-integrity=") }
    };
    let page =
        ELEMENT.replace_all(&page, |element: &Captures| match (element.name("code"), element.name("link")) {
            (Some(code), _) if is_javascript(&element["tag"]) && !code.as_str().trim().is_empty() => {
                let code = rewrite::script(code.as_str(), &code.start().to_string());
                format!("{}{code}</script", served(&element["tag"]))
            }
            (Some(code), _) => format!("{}{}</script", served(&element["tag"]), code.as_str()),
            (_, Some(link)) => served(link.as_str()),
            _ => element[0].to_owned(),
        });
    let mut page = page.into_owned();
    page.insert_str(PROLOGUE.find(&page).map_or(0, |prologue| prologue.end()), HOOK);
    page
}

fn is_javascript(tag: &str) -> bool {
    let kind =
        pattern(r#"(?i)\stype\s*=\s*["']?([^"'\s>]+)"#).captures(tag).map(|found| found[1].to_lowercase());
    kind.is_none_or(|kind| kind == "module" || kind.ends_with("javascript"))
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

    fn served(page: &[u8]) -> String {
        prepared(page, |path| (path == "/here.js").then(|| "/ours.js".to_owned())).replace(HOOK, "@")
    }

    #[test]
    fn the_hook_comes_first_but_for_the_doctype() {
        for (page, expected) in [
            (&b"<p>a"[..], "@<p>a"),
            (b"\xEF\xBB\xBF<!-- a -->\n<!DOCTYPE html>\n<p>", "<!-- a -->\n<!DOCTYPE html>@\n<p>"),
            (b"<meta charset='koi8-r'>\xC1", "@<meta charset='koi8-r'>\u{430}"),
            (b"\xFF\xFE<\0p\0>\0", "@<p>"),
        ] {
            assert_eq!(served(page), expected);
        }
    }

    #[test]
    fn templates_and_libraries_get_addresses_of_ours() {
        for (page, expected) in [
            (r#"<img src="{{ url_for('static', filename='x/o.png') }}">"#, r#"<img src="/static/x/o.png">"#),
            (r#"{% load static %}<link href="{% static "a.css" %}">"#, r#"<link href="/static/a.css">"#),
            (r#"<script th:src="@{/a.js}"></script>"#, r#"<script src="/a.js"></script>"#),
            (
                "<script src=//a.test/here.js integrity=1></script>",
                "<script src=/ours.js data-integrity=1></script>",
            ),
        ] {
            assert_eq!(served(page.as_bytes()), format!("@{expected}"));
        }
    }

    #[test]
    fn what_is_not_ours_to_serve_or_no_code_is_left_alone() {
        for page in [
            "<script src=https://a.test/there.js integrity=1></script>",
            "<script type=text/template>a</script>",
            "<!-- <script>a</script> -->",
            "<p>{{ cell }}</p>",
        ] {
            assert_eq!(served(page.as_bytes()), format!("@{page}"));
        }
    }
}
