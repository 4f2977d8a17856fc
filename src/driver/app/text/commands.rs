//! Commands that a program wants but never shows, such as `start user hard` or `place 23`.
//!
//! They are put together from the words that its source quotes. A refused line leaves the program at
//! its prompt, so hundreds can be tried in one run.

use std::sync::LazyLock;
use std::time::Duration;

use regex_lite::Regex;

use super::answers::Question;
use super::lines::end_alike;
use super::offers::plain;
use super::probe::Sieve;
use super::terminal::Exchange;
use crate::driver::app::{Choice, End};
use crate::lang::pattern;
use crate::refusal::Refusal;

const MAX_WORDS: usize = 24;
const MAX_COMMANDS: usize = 12;
const MAX_VERBS_TRIED: usize = 60;
const MAX_VERBS: usize = 5;

const NO_VERB: &str = "qq";
const NONSENSE: &str = "qq qq qq";

/// A line that keeps the program busy for this long has been taken.
const BUSY: Duration = Duration::from_secs(2);

/// One complaint may be this much longer than another.
const SPARE_LINES: usize = 1;

/// What a line did, other than being refused.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Effect {
    /// It led to another question.
    Asks,
    /// The program did something by itself, such as play both sides.
    Acts,
    Quits,
    Fails,
}

/// The lines of up to three words of `source` that may start a game.
pub(super) fn hidden_commands(question: &Question, source: &str) -> Result<Vec<Choice>, Refusal> {
    let words = vocabulary(source, MAX_WORDS);
    if words.is_empty() {
        return Ok(Vec::new());
    }
    let nonsense = [vec![NONSENSE.to_owned()]];
    let complaint = &question.prober.each(question.scene, &nonsense, question.timeout)?[0];
    if complaint.end != End::Waiting {
        return Ok(Vec::new());
    }
    let mut search = Search {
        sieve: question.prober.sieve(question.scene, question.timeout),
        complaint: complaint.outputs.concat(),
        words: &words,
    };
    let (mut commands, mut verbs) = (Vec::new(), Vec::new());
    for word in &words {
        match search.effect(word)? {
            Some(Effect::Asks) => commands.push(word.clone()),
            Some(Effect::Quits) => {}
            _ => verbs.push(word),
        }
    }
    for with_arguments in [Search::with_two_players, Search::with_one_word] {
        for verb in &verbs {
            if commands.is_empty() {
                commands = with_arguments(&mut search, verb)?;
            }
        }
    }
    Ok(commands.iter().take(MAX_COMMANDS).map(|command| plain(command)).collect())
}

/// The words of `source` that the program knows as the start of a move: with a cell after them, they bring
/// something else than nonsense does.
pub(super) fn verbs(question: &Question, source: &str) -> Result<Vec<String>, Refusal> {
    // An edge, which a bot that starts seldom takes.
    const CELLS: [&str; 5] = ["2", "1 2", "12", "1,2", "a2"];
    let lines = CELLS.map(|cell| vec![format!("{NO_VERB} {cell}")]);
    let complaints = question.prober.each(question.scene, &lines, question.timeout)?;
    let (mut sieve, mut verbs) = (question.prober.sieve(question.scene, question.timeout), Vec::new());
    for word in vocabulary(source, MAX_VERBS_TRIED) {
        for (cell, complaint) in CELLS.iter().zip(&complaints) {
            let Some(reply) = sieve.type_line(&format!("{word} {cell}"), question.timeout)? else {
                return Ok(verbs);
            };
            let echoed = complaint.outputs.concat().replace(NO_VERB, &word);
            if reply.end != End::Waiting {
                sieve.start_over();
            } else if reply.outputs.concat() != echoed {
                sieve.start_over();
                verbs.push(word);
                break;
            }
        }
        if verbs.len() == MAX_VERBS {
            break;
        }
    }
    Ok(verbs)
}

struct Search<'a> {
    sieve: Sieve<'a>,
    /// What it says to nonsense.
    complaint: String,
    words: &'a [String],
}

impl Search<'_> {
    fn with_one_word(&mut self, verb: &str) -> Result<Vec<String>, Refusal> {
        let mut asking = Vec::new();
        for line in self.words.iter().map(|word| format!("{verb} {word}")) {
            if self.effect(&line)? == Some(Effect::Asks) {
                asking.push(line);
            }
        }
        Ok(asking)
    }

    /// A player who is asked for a move against a copy of itself is a person, and one who just plays is a bot.
    fn with_two_players(&mut self, verb: &str) -> Result<Vec<String>, Refusal> {
        let (mut people, mut bots) = (Vec::new(), Vec::new());
        for player in self.words.iter().filter(|word| *word != verb) {
            match self.effect(&format!("{verb} {player} {player}"))? {
                Some(Effect::Asks) => people.push(player),
                Some(Effect::Acts) => bots.push(player),
                Some(Effect::Quits | Effect::Fails) | None => {}
            }
        }
        let both_ways = |person, bot| [format!("{verb} {person} {bot}"), format!("{verb} {bot} {person}")];
        Ok(people
            .first()
            .into_iter()
            .flat_map(|person| bots.iter().flat_map(move |bot| both_ways(person, bot)))
            .collect())
    }

    fn effect(&mut self, line: &str) -> Result<Option<Effect>, Refusal> {
        let Some(Exchange { outputs, end, .. }) = self.sieve.type_line(line, BUSY)? else { return Ok(None) };
        let screen = outputs.concat();
        let is_short = screen.lines().count() <= self.complaint.lines().count() + SPARE_LINES;
        let is_back =
            end == End::Waiting && (end_alike(&screen, &self.complaint) || self.complains_as_before()?);
        let effect = match end {
            End::Waiting if !is_back => Effect::Asks,
            End::Waiting if is_short => return Ok(None),
            End::Exited if is_short => Effect::Quits,
            End::Waiting | End::Exited | End::TimedOut => Effect::Acts,
            End::Crashed(_) | End::Flooded => Effect::Fails,
        };
        self.sieve.start_over();
        Ok(Some(effect))
    }

    /// Shows that it wants a command again, where it prints no prompt to say so.
    fn complains_as_before(&mut self) -> Result<bool, Refusal> {
        let exchange = self.sieve.type_line(NONSENSE, BUSY)?;
        Ok(exchange.is_some_and(|it| it.end == End::Waiting && it.outputs.concat() == self.complaint))
    }
}

/// The quoted words of `source`, then those of its patterns and short phrases, then its constants.
fn vocabulary(source: &str, most: usize) -> Vec<String> {
    static KINDS: LazyLock<[Regex; 3]> = LazyLock::new(|| {
        let phrase = r#"["']([a-z]+ [a-z]+ [a-z]+|[^"'\n]*\([a-z]+\|[^"'\n]*)["']"#;
        [r#"["'/^]([a-z]{2,12})(?: ?["']| %| \(|\\+s)"#, phrase, r"\b([A-Z]{3,12})\b"].map(pattern)
    });
    let texts = KINDS.iter().flat_map(|kind| kind.captures_iter(source)).map(|found| found[1].to_lowercase());
    let mut words: Vec<String> = Vec::new();
    for text in texts {
        for word in text.split(|c: char| !c.is_alphabetic()).filter(|word| word.len() > 1) {
            if words.len() < most && words.iter().all(|known| known != word) {
                words.push(word.to_owned());
            }
        }
    }
    words
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_vocabulary_leaves_out_what_is_said_to_the_user() {
        let source =
            r#"enum Kind { HUMAN } if (s.equals("go") || s.matches("(weak|strong)")) say("Bad input!");"#;
        assert_eq!(vocabulary(source, MAX_WORDS), ["go", "weak", "strong", "human"]);
    }
}
