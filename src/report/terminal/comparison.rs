//! The screen of `compare`.

use super::board::{board, captioned, gallery};
use super::figures::{Line, figures};
use super::grid::{Column, Group};
use super::matches::matches;
use super::{BAD, GOOD, Names, STRONG, Screen, paint, verdict_style};
use crate::analysis::{Boards, Change, Comparison, Difference, Revision, SummaryRow};
use crate::game::CellSet;
use crate::report::{ComparisonReport, wording};
use crate::text::{capitalized, counted, grouped};

const DIFFERENCES_DRAWN: usize = 3;
const BOARDS_DRAWN: usize = 7;

/// The most matches to print; the rest are in the file and on the page.
const MATCHES_SHOWN: usize = 24;

pub(crate) fn comparison(report: &ComparisonReport, names: Names) -> String {
    let comparisons = &report.comparisons;
    let trend = |(is_bad, headline, figures)| {
        format!("{}: {figures}.", paint(if is_bad { BAD } else { GOOD }, headline))
    };
    let mut screen = Screen::default();
    screen.prose(
        wording::trends(comparisons).into_iter().map(trend).chain(wording::comparison_notes(comparisons)),
    );
    screen.verbatim(table(comparisons));
    screen.verbatim(matches(&report.matches[report.matches.len().saturating_sub(MATCHES_SHOWN)..]));
    screen.prose(wording::paces(&report.paces));
    for (old, new, revision) in report.telling_steps() {
        changes(&mut screen, old, new, revision, names);
    }
    let left_out: u64 =
        comparisons.iter().flat_map(Comparison::steps).map(|(.., revision)| revision.left_out()).sum();
    screen.prose(
        (left_out > 0)
            .then(|| format!("The list leaves out {} (see --max-rows).", counted(left_out, "difference"))),
    );
    screen.0
}

fn table(comparisons: &[Comparison]) -> Vec<String> {
    let (mut lines, mut gaps, mut verdicts) = (Vec::new(), Vec::new(), Vec::new());
    for comparison in comparisons {
        let summaries: Vec<&SummaryRow> =
            comparison.analyses.iter().map(|analysis| &analysis.summary).collect();
        for line in Line::with_changes(&summaries) {
            let verdict = line.summary().map(SummaryRow::verdict);
            lines.push(line);
            gaps.push(
                line.summary()
                    .map(|summary| wording::against_optimal(comparison, summary))
                    .unwrap_or_default(),
            );
            verdicts.push(verdict.map(|verdict| paint(verdict_style(verdict), verdict)).unwrap_or_default());
        }
    }
    let extra = vec![
        Group { title: "win odds", columns: vec![Column::of_numbers("vs optimal", gaps)] },
        Group { title: "", columns: vec![Column::of_words("verdict", verdicts)] },
    ];
    figures(&lines, extra)
}

fn changes(screen: &mut Screen, old: &SummaryRow, new: &SummaryRow, revision: &Revision, names: Names) {
    let heading = format!("{}, from {} to {}", capitalized(wording::role(old.first)), old.robot, new.robot);
    screen.prose([paint(STRONG, heading), wording::difference_counts(old, new, revision)]);
    for difference in revision.telling(DIFFERENCES_DRAWN) {
        screen.verbatim(captioned(difference.position, caption(difference, old, new, names), names));
    }
    let [brought, removed] = wording::losing_headings(old, new);
    losing(screen, &brought, &revision.new_losing);
    losing(screen, &removed, &revision.gone_losing);
}

fn caption(difference: &Difference, old: &SummaryRow, new: &SummaryRow, names: Names) -> Vec<String> {
    let style = match difference.change {
        Change::Worse => BAD,
        Change::Equal => STRONG,
        Change::Better => GOOD,
    };
    vec![
        format!("{}: {}", paint(style, difference.change.name()), wording::stake(old, new, difference)),
        format!("{} plays {}", old.robot, names.options(difference.old)),
        format!("{} plays {}", new.robot, names.options(difference.new)),
    ]
}

fn losing(screen: &mut Screen, heading: &str, boards: &Boards) {
    if boards.count == 0 {
        return;
    }
    let drawings: Vec<_> =
        boards.first.iter().take(BOARDS_DRAWN).map(|&position| board(position, CellSet::EMPTY)).collect();
    let cut = if boards.count > drawings.len() as u64 {
        format!(", the first {BOARDS_DRAWN} drawn")
    } else {
        String::new()
    };
    screen.prose([format!("{heading}: {}{cut}", grouped(boards.count))]);
    screen.verbatim(gallery(&drawings));
}
