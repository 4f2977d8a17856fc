//! The sentences that a terminal shows too, with their code set as code.

use maud::{Markup, html};

/// An indented line is code, and so is what stands between two backticks.
pub(super) fn prose(text: &str) -> Markup {
    let lines = Vec::from_iter(text.lines());
    let is_code = |line: &str| line.starts_with("    ");
    html! { @for block in lines.chunk_by(|a, b| is_code(a) && is_code(b)) {
        @if is_code(block[0]) {
            pre { @for line in block { (line[4..]) "\n" } }
        } @else {
            p { (inline(block[0])) }
        }
    } }
}

fn inline(line: &str) -> Markup {
    let parts = Vec::from_iter(line.split('`'));
    html! { @for (index, part) in parts.iter().enumerate() {
        @if index % 2 == 0 {
            (part)
        } @else if index + 1 < parts.len() {
            code { (part) }
        } @else {
            "`" (part)
        }
    } }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn code_is_set_as_code_and_stays_text() {
        assert_eq!(
            prose("Type `<b>` or ` alone:\n    a `b`\n     c").into_string(),
            "<p>Type <code>&lt;b&gt;</code> or ` alone:</p><pre>a `b`\n c\n</pre>"
        );
    }
}
