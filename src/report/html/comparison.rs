//! The page of `compare`.

use maud::{Markup, html};

use super::board::Board;
use super::{Header, Tone, bars, curve, cut, matches, page_of_games};
use crate::analysis::{Boards, Chance, Change, Comparison, Difference, Revision, SummaryRow};
use crate::report::wording;
use crate::report::{ComparisonReport, Names};
use crate::text::{capitalized, grouped};

/// How many boards of each kind the whole page draws, shared among the revisions.
const BOARDS_DRAWN: usize = 96;

pub(crate) fn comparison(report: &ComparisonReport, names: Names) -> String {
    let comparisons = &report.comparisons;
    let (old, new) = comparisons[0].ends();
    let (span, setbacks) = (
        format!("from {} to {}", old.summary.robot, new.summary.robot),
        comparisons.iter().flat_map(Comparison::setbacks),
    );
    let finding =
        |(is_bad, headline, figures)| (if is_bad { Tone::Bad } else { Tone::Good }, (headline, figures));
    let header = Header {
        title: match setbacks.count() {
            _ if report.is_regression() => format!("A regression {span}"),
            0 => format!("No regression {span}"),
            _ => format!("A setback on the way, but no regression {span}"),
        },
        shape: old.summary.shape,
        findings: wording::trends(comparisons).into_iter().map(finding).collect(),
        causes: Vec::new(),
        notes: [wording::comparison_notes(comparisons), wording::paces(&report.paces)].concat(),
    };
    let summaries: Vec<&SummaryRow> = comparisons
        .iter()
        .flat_map(|comparison| &comparison.analyses)
        .map(|analysis| &analysis.summary)
        .collect();
    let revisions = report.telling_steps();
    let drawn = (BOARDS_DRAWN / revisions.len().max(1)).min(24);
    let body = html! {
        @if comparisons[0].analyses.len() > 3 { (curve::section(comparisons)) }
        section {
            h2 { "Side by side" }
            p {
                "Odds are against a random user, with the change from the bot before in percentage points. "
                "The loss at worst is against the user who does most to beat it. “Win vs optimal” is how far its odds to win "
                "lie from those of optimal, the bot that beats a random user most often without ever throwing a game."
            }
            @for comparison in Comparison::worst_first(comparisons) { (table(comparison)) }
        }
        (matches::section(&report.matches))
        @if !report.is_long() { (bars::section(&summaries, None)) }
        @for &(old, new, revision) in &revisions { (changes(old, new, revision, drawn, names)) }
    };
    page_of_games(&header, names, &html! {}, &body)
}

fn table(comparison: &Comparison) -> Markup {
    let summaries: Vec<&SummaryRow> = comparison.analyses.iter().map(|analysis| &analysis.summary).collect();
    let lost =
        capitalized(wording::defeated(summaries.iter().map(|summary| summary.totals.tally))) + " games";
    let headings = ["Verdict", &lost, "Win", "Draw", "Loss", "Loss at worst", "Win vs optimal"];
    html! {
        div.scroll tabindex="0" { table {
            thead { tr {
                th scope="col" { (capitalized(wording::role(comparison.first))) }
                @for heading in headings { th.number scope="col" { (heading) } }
            } }
            tbody { @for (index, summary) in summaries.iter().enumerate() {
                @let previous = summaries[index.saturating_sub(1)];
                tr {
                    th scope="row" { (summary.robot) @if summary.is_worse_than(previous) { " " small.alarm { "worse" } } }
                    td.alarm[summary.lost_games() > 0] { (summary.verdict()) }
                    td { (wording::count(summary.lost_games(), summary.is_sampled())) }
                    @for of in [Chance::Win, Chance::Draw, Chance::Loss, Chance::WorstLoss] {
                        td { (wording::odds(summary, of)) " " small.faint { (wording::odds_change(previous, summary, of)) } }
                    }
                    td { (wording::against_optimal(comparison, summary)) }
                }
            } }
        } }
    }
}

fn changes(old: &SummaryRow, new: &SummaryRow, revision: &Revision, drawn: usize, names: Names) -> Markup {
    let differences: Vec<&Difference> = revision.telling(drawn).collect();
    let [brought, removed] = wording::losing_headings(old, new);
    html! {
        section.differences {
            h2 { "From " (old.robot) " to " (new.robot) ", " (wording::role(old.first)) }
            p { (wording::difference_counts(old, new, revision)) }
            div.panels { @for difference in &differences { (card(difference, old, new, names)) } }
            @if revision.count() > differences.len() as u64 {
                p.aside { (differences.len()) " are shown; differences.csv has more." }
            }
            (losing(&brought, &revision.new_losing, drawn, names))
            (losing(&removed, &revision.gone_losing, drawn, names))
        }
    }
}

fn card(difference: &Difference, old: &SummaryRow, new: &SummaryRow, names: Names) -> Markup {
    html! {
        article.card.beside {
            (Board { compared: [difference.old.cells, difference.new.cells], ..Board::of(difference.position, names) })
            div {
                h3.alarm[difference.change == Change::Worse] { (capitalized(difference.change.name())) ": " (wording::stake(old, new, difference)) }
                p { strong { (old.robot) } " (old) plays " (names.options(difference.old)) "." }
                p { strong { (new.robot) } " (new) plays " (names.options(difference.new)) "." }
            }
        }
    }
}

fn losing(heading: &str, boards: &Boards, drawn: usize, names: Names) -> Markup {
    let shown = &boards.first[..boards.first.len().min(drawn)];
    html! { @if boards.count > 0 {
        h3 { (heading) ": " (grouped(boards.count)) }
        ul.strip { @for &position in shown { li { (Board::of(position, names)) } } }
        (cut(shown.len(), boards.count))
    } }
}
