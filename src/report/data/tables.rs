//! The columns of every table. Scripts rely on them: add, but never rename or reorder.

use super::{Row, Table, row};
use crate::analysis::{
    Analysis, Chance, Comparison, Explanation, Export, Matchup, MistakeKind, Odds, Pace, Patch, SummaryRow,
    Tally,
};
use crate::game::{Fraction, Notation, Side};
use crate::report::{AnalysisReport, ComparisonReport, Names, diagnosis};

pub(crate) const ANALYSIS_TABLES: [&str; 9] =
    ["summary", "openings", "games", "mistakes", "forfeits", "rules", "causes", "matches", "timings"];
pub(crate) const COMPARISON_TABLES: [&str; 4] = ["summary", "differences", "matches", "timings"];

pub(crate) fn analysis_tables(report: &AnalysisReport) -> Vec<Table<'_>> {
    let analyses = &report.analyses;
    let mut tables = vec![
        summary(report.summaries()),
        openings(report),
        per_analysis("games", "robot,first,moves,result,board", analyses, games),
        per_analysis(
            "mistakes",
            "robot,first,board,move,kind,rule,best_moves,reached_by",
            analyses,
            mistakes,
        ),
        per_analysis("forfeits", "robot,first,board,cause,detail,reached_by", analyses, forfeits),
        per_analysis("rules", "robot,first,step,rule,positions,mistakes", analyses, rules),
        causes(report),
    ];
    tables.extend((!report.matches.is_empty()).then(|| matches(&report.matches)));
    tables.extend(report.keeps_timings.then(|| timings(vec![(&analyses[0].summary.robot, &report.pace)])));
    tables
}

fn causes(report: &AnalysisReport) -> Table<'_> {
    let SummaryRow { robot, shape, .. } = &report.analyses[0].summary;
    let rows = report.diagnosis.leads.iter().flat_map(move |lead| {
        let detail = diagnosis::lead(lead, &report.diagnosis, Names::new(Notation::FromOne, shape.size()));
        [&lead.flaw].into_iter().chain(&lead.twin).map(move |flaw| {
            let lines = Vec::from_iter(flaw.lines().iter().map(|line| line.0.to_string())).join(";");
            let lines = Some(lines).filter(|lines| !lines.is_empty());
            row![&**robot, flaw.name(), lines, lead.explained, lead.mistakes, detail.clone()]
        })
    });
    Table::new("causes", "robot,cause,lines,explained,mistakes,detail", rows)
}

fn matches(matches: &[Matchup]) -> Table<'_> {
    let rows = matches.iter().map(|Matchup { robot, against, first, odds, .. }| {
        joined([row![&**robot, &**against, first.name()], chances(*odds)])
    });
    Table::new("matches", "robot,against,first,p_win,p_draw,p_loss", rows)
}

fn timings<'a>(paces: Vec<(&'a str, &'a Pace)>) -> Table<'a> {
    let sides = paces.into_iter().flat_map(|(robot, pace)| Side::BOTH.map(|first| (robot, first, pace)));
    let rows = sides.flat_map(|(robot, first, pace)| {
        pace.by_move(first).map(move |(number, times)| {
            let (slowest, board) = times.slowest;
            row![
                robot,
                first.name(),
                number,
                times.positions,
                times.median.as_secs_f64(),
                slowest.as_secs_f64(),
                board
            ]
        })
    });
    Table::new("timings", "robot,first,move,positions,median_s,slowest_s,slowest_board", rows)
}

pub(super) fn left_out(report: &AnalysisReport) -> Table<'_> {
    per_analysis("left_out", "robot,first,games,mistakes,forfeits", &report.analyses, |analysis| {
        std::iter::once(analysis.left_out().map(Into::into).into())
    })
}

fn summary<'a>(summaries: impl Iterator<Item = &'a SummaryRow> + Send + 'a) -> Table<'a> {
    let header = "robot,size,k,first,games,wins,draws,losses,forfeits,p_win,p_draw,p_loss,p_loss_worst,verdict,\
         p_win_low,p_win_high,p_loss_low,p_loss_high,sampled";
    let rows = summaries.map(|summary| {
        let (shape, odds) = (summary.shape, summary.odds());
        joined([
            row![&*summary.robot, shape.size().to_string(), shape.k(), summary.first.name()],
            tally(summary.totals.tally),
            chances(odds),
            row![
                summary.chance(Chance::WorstLoss),
                summary.is_checked().then(|| summary.verdict().to_string())
            ],
            summary
                .intervals()
                .map_or([None; 4], |[win, loss]| [win.0, win.1, loss.0, loss.1].map(Some))
                .map(Into::into)
                .into(),
            row![summary.is_sampled()],
        ])
    });
    Table::new("summary", header, rows)
}

fn openings(report: &AnalysisReport) -> Table<'_> {
    let header = "robot,first,opening,games,wins,draws,losses,forfeits,p_win,p_draw,p_loss,sampled";
    let rows = report.summaries().flat_map(|summary| {
        summary.totals.openings.iter().map(|opening| {
            joined([
                row![&*summary.robot, summary.first.name(), opening.cell],
                tally(opening.tally),
                chances(summary.odds().and(Some(opening.odds))),
                row![summary.is_sampled()],
            ])
        })
    });
    Table::new("openings", header, rows)
}

/// A table whose rows start with the robot and the first mover.
fn per_analysis<'a, Rows: Iterator<Item = Row<'a>> + Send + 'a>(
    name: &'static str,
    header: &'static str,
    analyses: &'a [Analysis],
    rows: fn(&'a Analysis) -> Rows,
) -> Table<'a> {
    let rows = analyses.iter().flat_map(move |analysis| {
        let SummaryRow { robot, first, .. } = &analysis.summary;
        rows(analysis).map(|row| joined([row![&**robot, first.name()], row]))
    });
    Table::new(name, header, rows)
}

fn games(analysis: &Analysis) -> impl Iterator<Item = Row<'_>> {
    let shape = analysis.summary.shape;
    analysis.listed_games().map(move |game| row![game.route, game.ending.name(), game.route.end(shape)])
}

fn mistakes(analysis: &Analysis) -> impl Iterator<Item = Row<'_>> {
    analysis.listed_mistakes().map(|mistake| {
        let (kind, rule) = (mistake.kind.name(), analysis.step_name(mistake.step));
        row![mistake.position, mistake.cell, kind, rule, mistake.judgement.best, mistake.reached_by]
    })
}

fn forfeits(analysis: &Analysis) -> impl Iterator<Item = Row<'_>> {
    analysis.listed_forfeits().map(|forfeit| {
        row![forfeit.position, forfeit.fault.cause.name(), &*forfeit.fault.detail, forfeit.reached_by]
    })
}

fn rules(analysis: &Analysis) -> impl Iterator<Item = Row<'_>> {
    let numbered = (1_usize..).zip(&analysis.steps);
    numbered.map(|(number, step)| row![number, &*step.name, step.count.positions, step.count.mistakes])
}

pub(crate) fn comparison_tables(report: &ComparisonReport) -> Vec<Table<'_>> {
    let comparisons = &report.comparisons;
    let robots = 0..comparisons[0].analyses.len();
    let summaries = robots
        .flat_map(|robot| comparisons.iter().map(move |comparison| &comparison.analyses[robot].summary));
    let differences = comparisons.iter().flat_map(Comparison::steps).flat_map(|(old, new, revision)| {
        revision.listed().map(|difference| {
            let (board, change) = (difference.position, difference.change.name());
            row![old.first.name(), board, &*old.robot, difference.old, &*new.robot, difference.new, change]
        })
    });
    let header = "first,board,robot_a,moves_a,robot_b,moves_b,change";
    let mut tables =
        vec![summary(summaries), Table::new("differences", header, differences), matches(&report.matches)];
    let paces = Vec::from_iter(report.paces.iter().map(|(robot, pace)| (&**robot, pace)));
    tables.extend((!paces.is_empty()).then(|| timings(paces)));
    tables
}

/// How many losing positions each revision brings and removes.
pub(super) fn losing_changes(comparisons: &[Comparison]) -> Table<'_> {
    let rows = comparisons.iter().flat_map(Comparison::steps).map(|(old, new, revision)| {
        row![
            old.first.name(),
            &*old.robot,
            &*new.robot,
            revision.new_losing.count,
            revision.gone_losing.count
        ]
    });
    Table::new("losing_positions", "first,robot_a,robot_b,new,gone", rows)
}

pub(super) fn explanation_tables(explanation: &Explanation) -> [Table<'_>; 3] {
    let rule = |step: &Option<(usize, String)>| step.clone().unzip();
    let moves = explanation.reviews.iter().map(move |review| {
        let (kind, (step, rule)) = (review.mistake().map(MistakeKind::name), rule(&review.step));
        row![review.position, review.cell, kind, review.judgement.best, review.by_robot, step, rule]
    });
    let cells = explanation
        .prospects
        .iter()
        .map(|&(cell, prospect)| row![cell, prospect.outcome.name(), prospect.moves]);
    let replies = explanation.replies.iter().map(move |reply| {
        let (cause, detail) = reply.fault.as_ref().map(|fault| (fault.cause.name(), &*fault.detail)).unzip();
        let kind = reply.judgement.worst_of(reply.moves.cells).map(MistakeKind::name);
        let (step, rule) = rule(&reply.step);
        row![reply.moves, step, rule, kind, cause, detail, reply.reached_by]
    });
    [
        Table::new("moves", "board,move,mistake,best_moves,by_robot,step,rule", moves),
        Table::new("cells", "cell,result,moves_to_end", cells),
        Table::new("replies", "moves,step,rule,mistake,cause,detail,reached_by", replies),
    ]
}

pub(crate) fn move_table(export: &Export) -> Table<'_> {
    let (size, k) = (export.shape.size(), export.shape.k());
    let rows = export.rows.iter().map(move |(&board, row)| {
        let chances = row
            .chances
            .as_ref()
            .map(|chances| Vec::from_iter(chances.iter().map(Fraction::to_string)).join(" "));
        row![board, row.moves, size.to_string(), k, row.sampled, chances, row.samples.map(u64::from)]
    });
    Table::new("moves", "board,moves,size,k,sampled,chances,samples", rows)
}

pub(crate) fn patch(patch: &Patch) -> Table<'_> {
    let rows = patch.changes.iter().map(|change| {
        let first = Side::first_when_robot_is(change.position.turn());
        row![first.name(), change.position, change.plays, change.right]
    });
    Table::new("patch", "first,board,moves,right_move", rows)
}

fn tally(tally: Tally) -> Row<'static> {
    row![tally.games(), tally.wins, tally.draws, tally.losses, tally.forfeits]
}

fn chances(odds: Option<Odds>) -> Row<'static> {
    row![odds.map(|odds| odds.win), odds.map(|odds| odds.draw), odds.map(|odds| odds.loss)]
}

fn joined<const PARTS: usize>(parts: [Row; PARTS]) -> Row {
    let mut row = Row::with_capacity(parts.iter().map(Vec::len).sum());
    parts.into_iter().for_each(|part| row.extend(part));
    row
}
