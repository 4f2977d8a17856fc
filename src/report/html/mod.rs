//! Self-contained pages. They are read by people, so cells are named as on the screen.

mod analysis;
mod bars;
mod board;
mod class;
mod comparison;
mod curve;
mod failures;
mod losses;
mod matches;
mod openings;
mod playground;
mod prose;
mod steps;

use maud::{DOCTYPE, Markup, PreEscaped, html};

pub(crate) use analysis::analysis;
pub(crate) use class::{class, no_verdict};
pub(crate) use comparison::comparison;

use prose::prose;

use super::Names;
use crate::analysis::Verdict;
use crate::game::{Notation, Shape};

/// The page may use what it holds, and nothing else.
const POLICY: &str =
    "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'; img-src data:";

/// Whether news is good, for a style and a symbol.
#[derive(Clone, Copy)]
enum Tone {
    Good,
    Unsure,
    Bad,
}

impl Tone {
    fn class(self) -> &'static str {
        match self {
            Self::Good => "good",
            Self::Unsure => "unsure",
            Self::Bad => "bad",
        }
    }
}

impl From<Verdict> for Tone {
    fn from(verdict: Verdict) -> Self {
        match verdict {
            Verdict::NeverLoses => Self::Good,
            Verdict::NoLossFound | Verdict::TooSlow => Self::Unsure,
            Verdict::CanLose => Self::Bad,
        }
    }
}

/// The top of a page.
struct Header {
    title: String,
    shape: Shape,
    /// Each a headline, with the figures that bear it out.
    findings: Vec<(Tone, (String, String))>,
    /// Why it loses, and what would cure it.
    causes: Vec<String>,
    /// What a reader must know to weigh the findings.
    notes: Vec<String>,
}

/// A page that names no cells.
fn page(header: &Header, body: &Markup) -> String {
    page_of_games(header, Names::new(Notation::default(), header.shape.size()), &html! {}, body)
}

/// `lead` is the evidence that follows the findings at once, before their causes and the notes.
fn page_of_games(header: &Header, names: Names, lead: &Markup, body: &Markup) -> String {
    let shape = header.shape;
    let each_name = serde_json::Value::from_iter(shape.size().cells().iter().map(|cell| names.of(cell)));
    let rows = Vec::from_iter(shape.size().rows().map(|row| names.spaced(row)));
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta http-equiv="Content-Security-Policy" content=(POLICY);
                title { (header.title) }
                link rel="icon" href="data:,";
                style { (PreEscaped(include_str!("page.css"))) }
            }
            body data-names=(each_name) {
                header {
                    p.eyebrow { "Tic-tac-toe on " (shape) }
                    h1 { (header.title) }
                    ul.findings {
                        @for (tone, (headline, figures)) in &header.findings {
                            li class=(tone.class()) { strong { (headline) } ": " (figures) "." }
                        }
                    }
                }
                main {
                    (lead)
                    @for cause in &header.causes { div.cause { (prose(cause)) } }
                    div.notes { @for note in &header.notes { div.note { (prose(note)) } } }
                    (body)
                }
                footer {
                    "Made by ttt-analyze. Row by row, the cells are " (rows.join(" / ")) ". "
                    "The CSV files always count them from 1, and call the first mover X."
                }
                script type="module" { (PreEscaped(include_str!("page.js"))) }
            }
        }
    };
    page.into_string() + "\n"
}

/// Says so if only some of a list are drawn.
fn cut(drawn: usize, all: u64) -> Markup {
    html! { @if all > drawn as u64 { p.aside { "The first " (drawn) " of " (crate::text::grouped(all)) " are shown." } } }
}
