//! The cause of a bot's losses and their cure, in words.

use super::Names;
use crate::analysis::{Cure, Diagnosis, Flaw, Lead, Remedy};
use crate::game::{Line, Mark};
use crate::robot::{Misruling, Oversight, Rule, RuleRobot};
use crate::text::{grouped, listed};

/// More leads than this, of those that are told from its moves, would only distract.
const MOST_LEADS: usize = 2;

/// What its game was seen to misjudge.
pub(super) fn misrulings(diagnosis: &Diagnosis, names: Names) -> Vec<String> {
    let seen = diagnosis.leads.iter().filter(|lead| is_seen(lead));
    seen.map(|lead| self::lead(lead, diagnosis, names)).collect()
}

/// A sentence or three for each other lead.
pub(super) fn causes(diagnosis: &Diagnosis, names: Names) -> Vec<String> {
    let told = diagnosis.leads.iter().filter(|lead| !is_seen(lead)).take(MOST_LEADS);
    told.map(|lead| self::lead(lead, diagnosis, names)).collect()
}

/// The list of rules that it plays like, and the cure.
pub(super) fn likeness(diagnosis: &Diagnosis) -> Option<String> {
    let (model, hedge) = (steps(diagnosis.likeness.as_ref()?), hedge(diagnosis.is_sampled));
    let cure = diagnosis.cure.as_ref().map(|cure| format!(" {} {CAVEAT}", self::cure(cure)));
    Some(format!("{hedge}It plays like: {model}.{}", cure.unwrap_or_default()))
}

fn is_seen(lead: &Lead) -> bool {
    matches!(lead.flaw, Flaw::Misruled(_))
}

pub(super) const CAVEAT: &str =
    "That is advice about a model of the bot, so check it again once it is changed.";

pub(super) fn steps(model: &RuleRobot) -> String {
    Vec::from_iter(model.steps.iter().map(|step| step.name())).join(", ")
}

fn hedge(is_sampled: bool) -> &'static str {
    if is_sampled { "This goes by a sample of its moves. " } else { "" }
}

pub(super) fn lead(lead: &Lead, diagnosis: &Diagnosis, names: Names) -> String {
    let [explained, mistakes] = [lead.explained, lead.mistakes].map(|count| grouped(count as u64));
    let seen = if diagnosis.is_sampled { " that were seen" } else { "" };
    let share = match lead.explained {
        0 => String::new(),
        all if all == lead.mistakes => format!(" That explains all {mistakes} of its mistakes{seen}."),
        _ => format!(" That explains {explained} of its {mistakes} mistakes{seen}."),
    };
    let advice = match &lead.twin {
        Some(twin) => format!(
            "Two faults play alike: its search may {}, or it may {}. Look at how it scores each end of a game",
            in_a_search(&lead.flaw),
            in_a_search(twin)
        ),
        None => where_to_look(&lead.flaw, diagnosis.likeness.is_some()).to_owned(),
    };
    let hedge = hedge(diagnosis.is_sampled && !is_seen(lead));
    format!("{hedge}{}.{share} {advice}.", symptom(&lead.flaw, names))
}

fn misruling(Misruling { oversight, lines, game, recipe, .. }: &Misruling, names: Names) -> String {
    let lines = listed(lines.iter().map(|line| names.spaced(line.0)), "or");
    let (fault, effect) = match *oversight {
        Oversight::MissedLine { only_for, is_constant } => {
            let always = if is_constant { "" } else { "always " };
            let owner = only_for.map(|side| format!(" for the {}", side.noun())).unwrap_or_default();
            (format!("does not {always}see {lines} as a win{owner}"), "play goes on")
        }
        Oversight::FalseLine => (format!("takes {lines} for a line"), "it stops"),
    };
    format!("The game {fault}. To see it, {recipe}: after the moves {}, {effect}", names.spaced(game.cells()))
}

fn symptom(flaw: &Flaw, names: Names) -> String {
    match flaw {
        Flaw::Misruled(seen) => misruling(seen, names),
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
            "It picks its cells at random, and wins or blocks only by luck".to_owned()
        }
        Flaw::IgnoresBoard { is_random: false } => {
            "It takes the first free cell of a fixed order, whatever is on the board".to_owned()
        }
        Flaw::DrawBeforeWin => {
            "It cannot tell a draw from a line that is made with the ninth move".to_owned()
        }
        Flaw::DrawAsLoss => {
            "It finds every win that it can force, but is as content to lose as to draw".to_owned()
        }
        Flaw::RandomSlips => {
            "It mostly plays well, but by chance may play a bad cell on the same board".to_owned()
        }
    }
}

/// One that `is_rule_like` is told of no search. Of any other we do not know whether it has one.
fn where_to_look(flaw: &Flaw, is_rule_like: bool) -> &'static str {
    match flaw {
        Flaw::Misruled(Misruling { oversight: Oversight::MissedLine { only_for: Some(_), .. }, .. }) => {
            "Look at its test for a win, and at whose mark that tests"
        }
        Flaw::Misruled(Misruling { oversight: Oversight::MissedLine { is_constant: false, .. }, .. }) => {
            "Look at its test for a win, which may return too early, as at an empty row"
        }
        Flaw::Misruled(_) | Flaw::BlindLine { .. } => "Look at the list of lines in its test for a win",
        Flaw::WrongSide(_) => "Look at the signs of its scores, and at where it takes min and where max",
        Flaw::ShortSight(_) if is_rule_like => "It lacks a rule against forks",
        Flaw::ShortSight(_) => "If it searches, look at the depth; if not, it lacks a rule against forks",
        Flaw::NeverBlocks if is_rule_like => "Look at whose mark its blocking step tests, if it has one",
        Flaw::NeverBlocks => {
            "Look at whose mark its blocking step tests or, if it searches, at how it scores a lost game"
        }
        Flaw::NeverWins => "Look at whose mark its winning step tests, if it has one",
        Flaw::BlocksBeforeWinning => {
            "Look at the order of its rules: every line must be tried for a win before any for a block"
        }
        Flaw::SwappedAxes => "Look at how its move is returned",
        Flaw::IgnoresBoard { .. } => {
            "Give it a step that completes its own line, and then one that blocks the user's. If it is meant to have \
             those or a search already, see whether its test for a win ever finds one, and whether the result is used"
        }
        Flaw::DrawBeforeWin | Flaw::DrawAsLoss => "Look at how its search scores each end of a game",
        Flaw::RandomSlips => "Look for a random move that it makes on purpose, as for an easier level",
    }
}

/// What a search with `flaw` does wrong.
fn in_a_search(flaw: &Flaw) -> &'static str {
    match flaw {
        Flaw::DrawBeforeWin => "test for a full board before it tests for a line",
        Flaw::NeverBlocks => "score the user's win as a draw",
        _ => "score a draw as a loss",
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
