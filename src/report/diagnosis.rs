//! The cause of a bot's losses and their cure, in words.

use super::Names;
use crate::analysis::{Cure, Diagnosis, Flaw, Lead, Line, Remedy};
use crate::game::Mark;
use crate::robot::{Rule, RuleRobot};
use crate::text::{grouped, listed};

/// A sentence or three for each lead, and then for the cure.
pub(super) fn paragraphs(diagnosis: &Diagnosis, names: Names) -> Vec<String> {
    let cure = diagnosis.likeness.as_ref().map(|model| {
        let cure = diagnosis.cure.as_ref().map(|cure| format!(" {} {CAVEAT}", self::cure(cure)));
        format!("{}It plays like: {}.{}", hedge(diagnosis.is_sampled), steps(model), cure.unwrap_or_default())
    });
    diagnosis
        .leads
        .iter()
        .take(2)
        .map(|lead| self::lead(lead, diagnosis.is_sampled, names))
        .chain(cure)
        .collect()
}

pub(super) const CAVEAT: &str =
    "That is advice about a model of the bot, so check it again once it is changed.";

pub(super) fn steps(model: &RuleRobot) -> String {
    Vec::from_iter(model.steps.iter().map(|step| step.name())).join(", ")
}

fn hedge(is_sampled: bool) -> &'static str {
    if is_sampled { "Going by a sample of its moves: " } else { "" }
}

pub(super) fn lead(Lead { flaw, explained, mistakes }: &Lead, is_sampled: bool, names: Names) -> String {
    let [explained, mistakes] = [explained, mistakes].map(|&count| grouped(count as u64));
    let share = if explained == mistakes {
        format!("all {mistakes} of its mistakes")
    } else {
        format!("{explained} of its {mistakes} mistakes")
    };
    let seen = if is_sampled { " that were seen" } else { "" };
    format!(
        "{}{}. That explains {share}{seen}. {}.",
        hedge(is_sampled),
        symptom(flaw, names),
        where_to_look(flaw)
    )
}

fn symptom(flaw: &Flaw, names: Names) -> String {
    match flaw {
        Flaw::BlindLine { lines, misses_wins, misses_blocks } => {
            let joint = if names.spaced(lines[0].0).contains(',') { " / " } else { "-" };
            let name = |line: &Line| Vec::from_iter(line.0.iter().map(|cell| names.of(cell))).join(joint);
            let (noun, it) = if lines.len() == 1 { ("line", "it") } else { ("lines", "them") };
            let misses = match (misses_wins, misses_blocks) {
                (true, true) => format!("neither completes {it} nor blocks {it}"),
                (true, false) => format!("fails to complete {it}"),
                (false, _) => format!("fails to block {it}"),
            };
            format!("It never sees the {noun} {}: it {misses}", listed(lines.iter().map(name), "and"))
        }
        Flaw::WrongSide(marks) => match marks[..] {
            [Mark::X] => "As first mover it plays as if it wanted the user to win".to_owned(),
            [Mark::O] => "As second mover it plays as if it wanted the user to win".to_owned(),
            _ => "It plays as if it wanted the user to win".to_owned(),
        },
        Flaw::ShortSight(depth) if *depth < 4 => {
            "It sees a win or a threat that is one move off, but not the user's forks".to_owned()
        }
        Flaw::ShortSight(depth) => {
            format!("It sees only about {depth} moves ahead, counting both players', and so walks into forks")
        }
        Flaw::NeverBlocks => "It takes its own wins, but plays as if the user had no threats".to_owned(),
        Flaw::NeverWins => "It blocks the user, but does not look for a win of its own".to_owned(),
        Flaw::BlocksBeforeWinning => "Where it could win at once, it blocks the user instead".to_owned(),
        Flaw::SwappedAxes => "Its moves would make sense if row and column changed places".to_owned(),
        Flaw::IgnoresBoard { is_random: true } => {
            "It plays any free cell, as if every move scored the same".to_owned()
        }
        Flaw::IgnoresBoard { is_random: false } => {
            "It takes the first free cell of a fixed order, as if every move scored the same".to_owned()
        }
        Flaw::DrawBeforeWin => {
            "It plays as if a line that is made with the ninth move were a draw".to_owned()
        }
    }
}

fn where_to_look(flaw: &Flaw) -> &'static str {
    match flaw {
        Flaw::BlindLine { .. } => "Look at the list of lines in its test for a win",
        Flaw::WrongSide(_) => "Look at the signs of its scores, and at where it takes min and where max",
        Flaw::ShortSight(_) => "Look at the depth of its search, or for a missing rule against forks",
        Flaw::NeverBlocks => "Look at whose mark its blocking step tests, or at how it scores a lost game",
        Flaw::NeverWins => "Look at whose mark its winning step tests, if it has one",
        Flaw::BlocksBeforeWinning => {
            "Look at the order of its rules: every line must be tried for a win before any for a block"
        }
        Flaw::SwappedAxes => "Look at how its move is returned",
        Flaw::IgnoresBoard { .. } => "Look at the score that it gives a finished game",
        Flaw::DrawBeforeWin => {
            "Look at the end of its search: it must test for a line before it tests for a full board"
        }
    }
}

pub(super) fn cure(cure: &Cure) -> String {
    let place =
        |after: &Option<String>| after.as_ref().map_or("first".to_owned(), |step| format!("after {step}"));
    let change = |change: &Remedy| match change {
        Remedy::Insert(rule, after) => format!("{}, add a step that {}", place(after), task(*rule)),
        Remedy::Remove(step) => format!("drop {step}"),
        Remedy::Move(step, after) => format!("put {step} {}", place(after)),
    };
    format!(
        "That list never loses if you do this: {}.",
        Vec::from_iter(cure.changes.iter().map(change)).join("; then ")
    )
}

/// What a step must do, for someone who has to write it.
fn task(rule: Rule) -> &'static str {
    match rule {
        Rule::Win => "completes a line of its own",
        Rule::Block => "takes the cell that would complete a line of the user's",
        Rule::Fork => "makes two threats at once, if it can",
        Rule::BlockFork => "takes a cell on which the user would make two threats at once",
        Rule::PreventFork => {
            "stops forks (if the user could make two threats at once, it tries each free cell, and plays one after \
             which the user either cannot, or must first block on a cell that makes no such fork)"
        }
        Rule::Center => "takes the centre",
        Rule::Corner => "takes a corner",
        Rule::OppositeCorner => "takes the corner opposite one of the user's",
        Rule::Edge => "takes the middle of a side",
        Rule::OpenRow => "plays in the top or bottom row if the user has no mark there, or else in a corner",
        Rule::Perfect | Rule::Optimal => "searches to the end of the game",
        Rule::Any => "takes any free cell",
    }
}
