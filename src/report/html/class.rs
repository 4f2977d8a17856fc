//! The teacher's page, and the page of a submission that got no verdict.

use maud::{Markup, PreEscaped, html};

use super::{Header, Tone, page};
use crate::game::Shape;
use crate::refusal::Audience;
use crate::report::{Class, Entry, Grade, Standing, wording};
use crate::text::{counted, excerpt};

const REASON_CHARS: usize = 600;

pub(crate) fn class(class: &Class) -> String {
    let finding = |(standing, count): (Standing, usize)| {
        (tone(standing), (standing.said_of(count), meaning(standing).to_owned()))
    };
    let header = Header {
        title: format!("Grades for {}", counted(class.entries.len() as u64, "submission")),
        shape: class.shape,
        findings: class.counts().map(finding).collect(),
        causes: Vec::new(),
        notes: vec!["This page names everyone. Each submission's own page names nobody else.".to_owned()],
    };
    let body = html! {
        style { (PreEscaped(include_str!("class.css"))) }
        (ranking(class)) (causes(class)) (lookalikes(class)) (reasons(class))
    };
    page(&header, &body)
}

pub(crate) fn no_verdict(name: &str, grade: &Grade, shape: Shape) -> String {
    let (title, advice) = match grade.standing {
        Standing::TooSlow => (
            "was too slow to be checked",
            "Look for a loop that never ends, a wait for input, or a search that works out the same position many times.",
        ),
        _ => (
            "could not be checked",
            "If the fault is in your program, put it right and hand it in again. If not, tell your teacher.",
        ),
    };
    let header = Header {
        title: format!("{name} {title}"),
        shape,
        findings: vec![(
            Tone::Unsure,
            ("No verdict".to_owned(), "this does not say how well it plays".to_owned()),
        )],
        causes: Vec::new(),
        notes: Vec::new(),
    };
    page(
        &header,
        &html! { section { h2 { "What happened" } div.card { pre { (grade.detail_for(Audience::Student)) } } p { (advice) } } },
    )
}

fn tone(standing: Standing) -> Tone {
    match standing {
        Standing::NeverLoses => Tone::Good,
        Standing::CanLose => Tone::Bad,
        Standing::NoLossFound | Standing::TooSlow | Standing::NotChecked => Tone::Unsure,
    }
}

fn meaning(standing: Standing) -> &'static str {
    match standing {
        Standing::NeverLoses => "every game was played, and none was lost",
        Standing::NoLossFound => "no game was lost, but that is no proof",
        Standing::CanLose => "a game was lost, or ended in a crash or an illegal move",
        Standing::TooSlow => "a move or the whole check ran out of time",
        Standing::NotChecked => "it could not be run or read",
    }
}

fn link(entry: &Entry) -> Markup {
    let escaped = |folder: &str| {
        String::from_iter(folder.bytes().map(|byte| match byte {
            0..128 => char::from(byte).to_string(),
            _ => format!("%{byte:02X}"),
        }))
    };
    html! { @match &entry.folder {
        Some(folder) => a href=(format!("./{}/report.html", escaped(folder))) { (entry.name) },
        None => (entry.name),
    } }
}

fn links(entries: &[&Entry]) -> Markup {
    html! { @for (index, entry) in entries.iter().enumerate() { @if index > 0 { ", " } (link(entry)) } }
}

fn ranking(class: &Class) -> Markup {
    let dash = || "–".to_owned();
    html! { section #class {
        h2 { "The class, best first" }
        @if class.entries.iter().any(|entry| entry.grade.is_sampled()) {
            p.aside { "A count with ≥ comes from a sample. Such bots follow the others of their result, in no order." }
        }
        div.scroll tabindex="0" { table.roll {
            thead { tr {
                @for heading in ["Submission", "Result", "As first mover", "As second mover", "Cause"] {
                    th.words scope="col" { (heading) }
                }
                @for heading in ["Losses", "Forfeits", "Slowest move"] { th scope="col" { (heading) } }
            } }
            tbody { @for entry in class.ranked() {
                @let grade = &entry.grade;
                @let count = |number| wording::count(number, grade.is_sampled());
                tr {
                    th scope="row" { (link(entry)) }
                    td class=(format!("words {}", tone(grade.standing).class())) { (grade.standing.words()) }
                    @for side in &grade.sides {
                        td.words.faint { (side.as_ref().map_or_else(dash, |side| side.standing.words())) }
                    }
                    td.words { @if let Some((name, _)) = &grade.cause { (name) } }
                    td { (grade.total(|side| side.losses).map_or_else(dash, count)) }
                    td { (grade.total(|side| side.forfeits).map_or_else(dash, count)) }
                    td { (grade.slowest_move_s.map_or_else(dash, |seconds| format!("{seconds:.3} s"))) }
                }
            } }
        } }
    } }
}

fn causes(class: &Class) -> Markup {
    let causes = class.causes();
    let is_unexplained =
        |entry: &&Entry| entry.grade.standing == Standing::CanLose && entry.grade.cause.is_none();
    let unexplained = Vec::from_iter(class.entries.iter().filter(is_unexplained));
    html! { @if !causes.is_empty() { section #causes {
        h2 { "Common causes" }
        p { "A cause is told from a bot's moves, and not from its code." }
        div.panels { @for (name, entries) in &causes {
            article.card {
                h3 { (name) ": " (counted(entries.len() as u64, "submission")) }
                p { (links(entries)) }
                @if let Some((_, account)) = &entries[0].grade.cause { p.aside { (entries[0].name) ": " (account) } }
            }
        } }
        @if !unexplained.is_empty() { p { "No known cause fits " (links(&unexplained)) "." } }
    } } }
}

fn lookalikes(class: &Class) -> Markup {
    let groups = Vec::from_iter(class.lookalikes());
    html! { @if !groups.is_empty() { section #same-mistakes {
        h2 { "The same mistakes" }
        p {
            "The bots of a group make the same wrong moves in the same positions, and no others. That shows that they "
            "play alike, and one explanation may help them all. It does not show that anyone copied: the same starter "
            "code, the same tutorial or the same common slip gives the same mistakes, and a copy with one change can "
            "make different ones. Bots that never lose are not compared."
            @if groups.iter().flatten().any(|entry| entry.grade.is_sampled()) {
                " Of a bot that was sampled, only the mistakes that were seen are compared."
            }
        }
        div.panels { @for entries in &groups {
            article.card {
                h3 { (counted(entries.len() as u64, "submission")) }
                p { (links(entries)) }
            }
        } }
    } } }
}

fn reasons(class: &Class) -> Markup {
    let entries = Vec::from_iter(class.ranked().into_iter().filter(|entry| !entry.grade.is_finished()));
    html! { @if !entries.is_empty() { section #no-verdict {
        h2 { "Too slow, or not checked" }
        @for entry in entries {
            article.card {
                h3 { (link(entry)) ": " (entry.grade.standing.words()) }
                pre { @for line in entry.grade.detail.lines() { (excerpt(line, REASON_CHARS)) "\n" } }
            }
        }
    } } }
}
