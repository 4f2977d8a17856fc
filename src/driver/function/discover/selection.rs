//! Which of the readings that play is the bot, and what could still make that a wrong guess.
//!
//! The file's own use decides first, and only then play: a stronger reading may be one that repairs the bot.

use super::file::File;
use super::marks::distinct;
use super::names;
use super::probes::Task;
use super::routine::Routine;
use super::search::Player;
use super::usage;

/// More would cost a whole check each.
const MOST_RIVALS: usize = 2;

pub(super) struct Selection<'a> {
    pub(super) player: Player<'a>,
    /// Readings that are as likely, and may come to another verdict.
    pub(super) rivals: Vec<Player<'a>>,
    /// Why a loss would not be the bot's for sure.
    pub(super) doubt: Option<String>,
    /// The other functions that play.
    pub(super) others: Vec<String>,
}

/// `heard` has the players of each function in `routines` that has any.
pub(super) fn choose<'a>(
    file: &File,
    routines: &'a [Routine],
    heard: &[Vec<Player<'a>>],
) -> Option<Selection<'a>> {
    let mut finalists = Vec::from_iter(heard.iter().filter_map(|players| best_reading(players)));
    let all = Vec::from_iter(finalists.iter().map(|(player, _)| player.clone()));
    keep_if_any(&mut finalists, |(player, _)| player.faults() == 0 || player.reading.grounds.is_attested);
    let sound = Vec::from_iter(finalists.iter().map(|(player, _)| player.clone()));
    keep_if_any(&mut finalists, |(player, _)| !is_only_a_helper(file, player, &sound));
    let entries = Vec::from_iter(finalists.iter().map(|(player, _)| player.routine.title.clone()));
    finalists.sort_by_key(|(player, _)| {
        let title = &player.routine.title;
        (
            player.mistakes(),
            names::WEAK.fits(title),
            !player.reading.grounds.is_attested,
            !names::STRONG.fits(title),
        )
    });

    let mut finalists = finalists.into_iter();
    let (player, mut rivals) = finalists.next()?;
    for (other, _) in finalists {
        // The file's game may never call the stronger function.
        let is_in_use = |player: &Player| !player.routine.sites.is_empty();
        let is_a_level = names::WEAK.fits(&other.routine.title) || player.routine.calls(other.routine);
        let is_as_good = other.mistakes() == player.mistakes()
            && !plays_alike(&other, &player)
            && !names::STRONG.fits(&player.routine.title);
        if !is_a_level
            && (is_as_good
                || other.remembers
                || is_in_use(&other) && !is_in_use(&player) && other.sees_lines())
        {
            rivals.push(other);
        }
    }
    rivals.extend(
        player
            .answer
            .unreversed()
            .filter(|_| !names_column_first(&player))
            .map(|answer| Player { answer, ..player.clone() }),
    );
    rivals.truncate(MOST_RIVALS);
    let others = all.iter().map(|other| &other.routine.title).filter(|&title| *title != player.routine.title);
    let is_notable = |title: &&String| entries.contains(title) || names::WEAK.fits(title);
    Some(Selection {
        doubt: doubt(file, &player, routines, &all),
        others: distinct(others.filter(is_notable).cloned()),
        rivals,
        player,
    })
}

fn keep_if_any<T>(items: &mut Vec<T>, test: impl Fn(&T) -> bool) {
    if items.iter().any(&test) {
        items.retain(test);
    }
}

/// The likeliest reading of one function, and its rivals.
fn best_reading<'a>(players: &[Player<'a>]) -> Option<(Player<'a>, Vec<Player<'a>>)> {
    let mut players = players.to_vec();
    keep_if_any(&mut players, |player| player.faults() == 0);
    let (mut either, mut fixed): (Vec<_>, Vec<_>) =
        players.into_iter().partition(|player| player.reading.fixed.is_none());
    either.sort_by_key(|player| (player.mistakes(), !player.reading.grounds.learns_mark));
    fixed.sort_by_key(Player::mistakes);
    let plays_either = match (either.first(), fixed.first()) {
        (Some(player), Some(other)) => may_play_either(player, other),
        (player, _) => player.is_some(),
    };
    let (mut same, others) = if plays_either { (either, fixed) } else { (fixed, Vec::new()) };
    let best = (!same.is_empty()).then(|| same.remove(0))?;
    // Flawless readings cannot be told apart by play, and one with a fixed mark may be all that its author meant.
    let is_tied = |other: &Player| {
        best.mistakes() == 0
            && other.mistakes() == 0
            && other.reading.marks != best.reading.marks
            && !plays_alike(other, &best)
    };
    let is_better = |other: &Player| other.mistakes() == 0 && best.fails_at(Task::Race);
    let rivals =
        same.into_iter().find(is_tied).into_iter().chain(others.into_iter().find(is_better)).collect();
    Some((best, rivals))
}

/// Whether a function plays either mark, rather than the one of `fixed`.
fn may_play_either(player: &Player, fixed: &Player) -> bool {
    let grounds = &player.reading.grounds;
    match (grounds.knows_mark, grounds.learns_mark) {
        (true, learns_mark) => learns_mark && player.mistakes() == 0 && player.routine.searches,
        // A parameter that is no mark may take one without complaint.
        (false, true) => player.reading.marks == fixed.reading.marks || player.mistakes() <= fixed.mistakes(),
        (false, false) => !player.fails_at(Task::Race) && player.mistakes() <= fixed.mistakes(),
    }
}

fn plays_alike(one: &Player, other: &Player) -> bool {
    let agrees = |(probe, cell): &(super::probes::Probe, _)| {
        other.moves.iter().all(|(known, answer)| known.position != probe.position || answer == cell)
    };
    one.moves.iter().all(agrees)
}

/// Whether the file reaches it only through another function that plays, and is no easier level.
fn is_only_a_helper(file: &File, player: &Player, players: &[Player]) -> bool {
    let is_caller = |other: &&Player| {
        let is_mutual = player.routine.calls(other.routine);
        other.routine.calls(player.routine)
            && !is_mutual
            && !names::WEAK.fits(&other.routine.title)
            && is_sure_enough(other, player)
    };
    let callers = Vec::from_iter(players.iter().filter(is_caller));
    let is_inside =
        |at: usize| callers.iter().any(|caller| file.outline.is_within(at, &caller.routine.reach.functions));
    !callers.is_empty() && player.routine.sites.iter().all(|site| is_inside(site.span.start))
}

/// A caller that plays worse than its helper shows a fault of the file's, unless we had to guess how to call it.
fn is_sure_enough(caller: &Player, helper: &Player) -> bool {
    let grounds = &caller.reading.grounds;
    caller.mistakes() <= helper.mistakes()
        || grounds.unknown.is_none() && (grounds.is_unguessed || caller.routine.parameters.len() < 2)
}

/// As in `return x, y` or `return (col, row)`.
fn names_column_first(player: &Player) -> bool {
    let is_pair = |column: &str, row: &str| matches!((column, row), ("x", "y") | ("col" | "column", "row"));
    player.routine.reach.tokens.windows(3).any(|it| it[1].is(",") && is_pair(&it[0].text, &it[2].text))
}

fn doubt(file: &File, player: &Player, routines: &[Routine], all: &[Player]) -> Option<String> {
    let (grounds, routine) = (&player.reading.grounds, player.routine);
    let plays_soundly =
        |other: &Routine| all.iter().any(|it| it.routine.title == other.title && it.faults() == 0);
    let is_passed_over = |other: &&Routine| {
        let is_apart = other.title != routine.title && !routine.calls(other);
        let is_bots = other.seems_strong() || other.calls(routine) && !player.sees_lines();
        let is_helper = all.iter().any(|it| it.routine.calls(other));
        let is_left_over =
            usage::is_unused(file, other) && !other.calls(routine) && usage::is_in_a_game(file, routine);
        let only_wraps_search = other.calls(routine) && routine.searches;
        let is_accounted_for = is_left_over || is_helper || only_wraps_search || plays_soundly(other);
        is_apart && is_bots && !is_accounted_for
    };
    let ignores_marks = !routine.searches
        && grounds.knows_pair
        && player.reading.marks.0.iter().all(|mark| {
            !routine
                .reach
                .tokens
                .iter()
                .any(|it| it.text.trim_matches(['"', '\'']) == mark.word() && mark.whole().is_none())
        });
    let is_settled = grounds.is_attested && (routine.searches || routine.title == "minimax");
    let has_shown_mark = grounds.is_unguessed && player.answer.is_a_board();
    if let Some(name) = &grounds.unknown {
        Some(format!("it also reads `{name}`, and we cannot tell what its game keeps there"))
    } else if let Some(other) = routines.iter().find(is_passed_over).filter(|_| !is_settled) {
        Some(format!("`{}` may be the real bot, and we found no way to call it", other.title))
    } else if (grounds.is_attested || has_shown_mark && player.faults() == 0)
        && (grounds.knows_pair || player.faults() > 0)
    {
        None
    } else if player.faults() > 0 {
        Some("it often gives no legal move, so it may want another board or other arguments".to_owned())
    } else {
        (!player.sees_lines() && !ignores_marks)
            .then(|| "it misses plain wins and blocks, so it may want other marks or arguments".to_owned())
    }
}
