//! Changes to a text that keep each line at its number.

use oxc_span::Span;

#[derive(Default)]
pub(super) struct Edits(Vec<Edit>);

struct Edit {
    /// What is taken out.
    span: Span,
    order: Order,
    text: String,
}

/// Among the edits at one place. Of two wrappings of one span, the later is the outer.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Order {
    Close(u32, usize),
    Open(std::cmp::Reverse<(u32, usize)>),
    Replace(std::cmp::Reverse<u32>),
}

impl Edits {
    pub(super) fn wrap(&mut self, span: Span, before: impl Into<String>, after: impl Into<String>) {
        let (size, age) = (span.size(), self.0.len());
        self.push(Span::empty(span.start), Order::Open(std::cmp::Reverse((size, age))), before.into());
        self.push(Span::empty(span.end), Order::Close(size, age), after.into());
    }

    /// The line breaks in `span` follow `text`, and any other edit within it is dropped.
    pub(super) fn replace(&mut self, span: Span, text: impl Into<String>) {
        self.push(span, Order::Replace(std::cmp::Reverse(span.size())), text.into());
    }

    fn push(&mut self, span: Span, order: Order, text: String) {
        self.0.push(Edit { span, order, text });
    }

    pub(super) fn apply(mut self, original: &str) -> String {
        self.0.sort_by(|one, other| (one.span.start, &one.order).cmp(&(other.span.start, &other.order)));
        let (mut edited, mut done) = (String::new(), 0);
        for Edit { span, text, .. } in self.0 {
            if span.start >= done {
                edited.extend([Span::new(done, span.start).source_text(original), &text]);
                edited.extend(span.source_text(original).matches('\n'));
                done = span.end;
            }
        }
        edited + &original[done as usize..]
    }
}
