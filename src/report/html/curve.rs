//! The odds of many revisions, as curves.

use maud::{Markup, html};

use crate::analysis::{Chance, Comparison};
use crate::report::wording::{self, role};
use crate::text::{capitalized, excerpt};

/// The drawing, and the plot within it.
const SIZE: (f64, f64) = (420.0, 220.0);
const LEFT: f64 = 42.0;
const TOP: f64 = 10.0;
const PLOT: (f64, f64) = (368.0, 182.0);

type Curve = (&'static str, Chance);

const CURVES: [Curve; 3] = [("win", Chance::Win), ("draw", Chance::Draw), ("loss", Chance::Loss)];

pub(super) fn section(comparisons: &[Comparison]) -> Markup {
    html! {
        section #curves {
            h2 { "Odds against a random user, revision by revision" }
            div.panels { @for comparison in comparisons { (chart(comparison)) } }
        }
    }
}

fn chart(comparison: &Comparison) -> Markup {
    let (analyses, (old, new)) = (&comparison.analyses, comparison.ends());
    let x = |index: usize| format!("{:.1}", LEFT + PLOT.0 * index as f64 / (analyses.len() - 1) as f64);
    let y = |share: f64| format!("{:.1}", TOP + PLOT.1 * (1.0 - share));
    let points = |of: Chance| {
        let point = |(index, analysis): (usize, &crate::Analysis)| {
            Some(format!("{},{}", x(index), y(analysis.summary.chance(of)?.to_f64())))
        };
        Vec::from_iter(analyses.iter().enumerate().filter_map(point)).join(" ")
    };
    let change = |(name, of): Curve| {
        format!("{name} {} to {}", wording::odds(&old.summary, of), wording::odds(&new.summary, of))
    };
    let is_setback =
        |index: usize| index > 0 && analyses[index].summary.is_worse_than(&analyses[index - 1].summary);
    let setbacks = (0..analyses.len()).filter(|&index| is_setback(index));
    let setbacks = Vec::from_iter(
        setbacks.filter_map(|index| Some((index, analyses[index].summary.chance(Chance::Loss)?))),
    );
    html! {
        div.card {
            h3 { (capitalized(role(comparison.first))) }
            svg.curve viewBox={ "0 0 " (SIZE.0) " " (SIZE.1) } role="img" aria-label=(CURVES.map(change).join(", ")) {
                @for share in [0.0, 0.25, 0.5, 0.75, 1.0] {
                    line x1=(LEFT) x2=(LEFT + PLOT.0) y1=(y(share)) y2=(y(share)) {}
                    text x=(LEFT - 6.0) y=(y(share)) dy="4" text-anchor="end" { (100.0 * share) "%" }
                }
                @for (name, of) in CURVES { polyline class={ "of-" (name) } points=(points(of)) {} }
                @for &(index, loss) in &setbacks {
                    circle.setback cx=(x(index)) cy=(y(loss.to_f64())) r="4" {
                        title { (analyses[index].summary.robot) }
                    }
                }
                text x=(LEFT) y=(SIZE.1 - 8.0) { (excerpt(&old.summary.robot, 24)) }
                text x=(LEFT + PLOT.0) y=(SIZE.1 - 8.0) text-anchor="end" { (excerpt(&new.summary.robot, 24)) }
            }
            p.legend {
                @for curve in CURVES { span { i class=(curve.0) {} (change(curve)) } " " }
                @if !setbacks.is_empty() { span { i.setback {} "worse than the one before" } }
            }
        }
    }
}
