//! Which answers take a program on from one of its opening questions.

use std::cell::OnceCell;
use std::time::Duration;

use super::lines::{end_alike, is_numeric, last_line, last_worded_lines, words};
use super::offers::{self, ANYTHING, plain};
use super::probe::{Prober, Scene};
use crate::driver::app::{Choice, End};
use crate::refusal::Refusal;

/// A screen that is longer than its question by more lines than this is no complaint.
const COMPLAINT_LINES: usize = 3;

/// An answer, and the screen at which the program waits after it.
#[derive(Clone)]
struct Answered {
    choice: Choice,
    screen: String,
}

pub(super) struct Question<'a, 't> {
    pub(super) prober: &'a Prober<'t>,
    pub(super) scene: &'a Scene,
    /// For one line.
    pub(super) timeout: Duration,
    /// What nonsense brings, and how the program is left.
    nonsense: OnceCell<(String, End)>,
}

impl<'a, 't> Question<'a, 't> {
    pub(super) fn new(prober: &'a Prober<'t>, scene: &'a Scene, timeout: Duration) -> Self {
        Self { prober, scene, timeout, nonsense: OnceCell::new() }
    }

    pub(super) fn answers(&self) -> Result<Vec<Choice>, Refusal> {
        let to_nonsense = self.reply_to_nonsense()?;
        let is_open = self.takes(to_nonsense.as_ref())?;
        let complaint = to_nonsense.as_ref().filter(|_| !is_open);
        let [offered, mut usual, mut words] = offers::tiers(self.scene.screen());
        if self.spins()? {
            [&mut usual, &mut words]
                .into_iter()
                .for_each(|guesses| guesses.retain(|guess| is_numeric(&guess.key)));
        }
        // Several offers are not all refused, even where nonsense brings the same screen.
        let is_a_menu = offered.len() > 1;
        let mut answers = without_other_spellings(&self.taken(offered, complaint.filter(|_| !is_a_menu))?);
        // A lone offer may be no more than a word in brackets.
        if answers.len() < 2 {
            let mut others = worth_following(&self.taken(usual, complaint)?, self.scene);
            others.retain(|other| !is_open || answers.iter().all(|offer| offer.screen != other.screen));
            answers = without_other_spellings(&[answers, others].concat());
        }
        if answers.len() < 2 && !is_open {
            answers = without_other_spellings(&[answers, self.taken(words, complaint)?].concat());
        }
        // What passed for a complaint may be the next question, which repeats itself until it is answered.
        if answers.is_empty() {
            answers.extend(to_nonsense.filter(|reply| self.is_new(reply) && !self.ends_as_before(reply)));
        }
        Ok(answers.into_iter().map(|reply| reply.choice).collect())
    }

    /// Whether nonsense leads on to another question, as a name does.
    pub(super) fn takes_anything(&self) -> Result<bool, Refusal> {
        self.takes(self.reply_to_nonsense()?.as_ref().filter(|reply| !self.ends_as_before(reply)))
    }

    /// Whether nonsense keeps it busy for good, as it does a loop that waits for a number and never skips a word.
    pub(super) fn spins(&self) -> Result<bool, Refusal> {
        Ok(self.nonsense()?.1 == End::TimedOut)
    }

    fn nonsense(&self) -> Result<&(String, End), Refusal> {
        if let Some(known) = self.nonsense.get() {
            return Ok(known);
        }
        let exchange = self.prober.each(self.scene, &[vec![ANYTHING.to_owned()]], self.timeout)?.remove(0);
        Ok(self.nonsense.get_or_init(|| (exchange.outputs.concat(), exchange.end)))
    }

    fn reply_to_nonsense(&self) -> Result<Option<Answered>, Refusal> {
        let (screen, end) = self.nonsense()?;
        Ok((*end == End::Waiting).then(|| Answered { choice: plain(ANYTHING), screen: screen.clone() }))
    }

    fn takes(&self, reply: Option<&Answered>) -> Result<bool, Refusal> {
        reply.filter(|reply| self.is_new(reply)).map_or(Ok(false), |reply| Ok(!self.complains(reply)?))
    }

    /// Those of `choices` after which the program waits again.
    fn replies(&self, choices: Vec<Choice>) -> Result<Vec<Answered>, Refusal> {
        let attempts = Vec::from_iter(choices.iter().map(|choice| vec![choice.key.clone()]));
        let exchanges = self.prober.each(self.scene, &attempts, self.timeout)?;
        let waiting = choices.into_iter().zip(exchanges).filter(|(_, exchange)| exchange.end == End::Waiting);
        Ok(waiting.map(|(choice, exchange)| Answered { choice, screen: exchange.outputs.concat() }).collect())
    }

    /// Those of `choices` that lead to a new question, and not back to this one or an earlier one.
    fn taken(&self, choices: Vec<Choice>, complaint: Option<&Answered>) -> Result<Vec<Answered>, Refusal> {
        let mut taken = Vec::new();
        for reply in self.replies(choices)? {
            let is_refused = !self.is_new(&reply)
                || complaint.is_some_and(|complaint| complaint.says_the_same_as(&reply))
                || (self.ends_as_before(&reply) && self.complains(&reply)?);
            taken.extend((!is_refused).then_some(reply));
        }
        Ok(taken)
    }

    /// A complaint is short, and comes again, word for word, for the same answer.
    fn complains(&self, reply: &Answered) -> Result<bool, Refusal> {
        if reply.screen.lines().count() > self.scene.screen().lines().count() + COMPLAINT_LINES {
            return Ok(false);
        }
        let twice = &self.prober.each(self.scene, &[vec![reply.choice.key.clone(); 2]], self.timeout)?[0];
        Ok(twice.end == End::Waiting && matches!(&twice.outputs[..], [first, second] if first == second))
    }

    fn is_new(&self, reply: &Answered) -> bool {
        let is_known =
            |earlier: &String| last_worded_lines(earlier, 3) == last_worded_lines(&reply.screen, 3);
        !reply.screen.trim().is_empty() && !self.scene.outputs.iter().any(is_known)
    }

    fn ends_as_before(&self, reply: &Answered) -> bool {
        end_alike(&reply.screen, self.scene.screen())
    }
}

impl Answered {
    /// Whether the two screens have the same words, but for the answers themselves.
    fn says_the_same_as(&self, other: &Self) -> bool {
        let is_an_echo =
            |word: &str| [self, other].iter().any(|reply| word.eq_ignore_ascii_case(&reply.choice.key));
        let [own, others] = [self, other].map(|reply| words(&reply.screen).filter(|word| !is_an_echo(word)));
        own.eq(others)
    }
}

/// `y`, `Y` and `yes` are one answer, if they bring the same screen.
fn without_other_spellings(taken: &[Answered]) -> Vec<Answered> {
    let mut kept: Vec<Answered> = Vec::new();
    for reply in taken {
        let is_its_spelling = |known: &&mut Answered| {
            let [own, other] = [reply, known].map(|reply| reply.choice.key.to_lowercase());
            let abbreviates = |short: &str, long: &str| {
                short.len() == 1 && short.contains(char::is_alphabetic) && long.starts_with(short)
            };
            known.screen == reply.screen
                && (own == other || abbreviates(&own, &other) || abbreviates(&other, &own))
        };
        match kept.iter_mut().find(is_its_spelling) {
            Some(known) if known.choice.label.len() < reply.choice.label.len() => *known = reply.clone(),
            Some(_) => {}
            None => kept.push(reply.clone()),
        }
    }
    kept
}

/// Where a question takes anything, only the answers that make a difference, and a yes in case that does later.
fn worth_following(taken: &[Answered], scene: &Scene) -> Vec<Answered> {
    let by_key = |key: &str| taken.iter().find(|reply| reply.choice.key == key);
    // A program that reads one character leaves the rest of a word to trouble its next question.
    let any_key = by_key("").filter(|enter| {
        ["y", "n", "1", "2"]
            .into_iter()
            .all(|key| by_key(key).is_some_and(|reply| reply.screen == enter.screen))
    });
    let Some(anything) = by_key(ANYTHING).or(any_key) else { return without_other_spellings(taken) };
    let is_asked = last_line(scene.screen()).contains(['?', '？']);
    let enter = by_key("").filter(|enter| enter.screen == anything.screen);
    let mut kept = vec![enter.filter(|_| !is_asked).unwrap_or(anything).clone()];
    let is_a_name = anything.screen.to_lowercase().contains(&ANYTHING.to_lowercase());
    for reply in taken.iter().filter(|_| !is_a_name) {
        if (reply.choice.key == "y" && is_asked) || !kept.iter().any(|known| known.says_the_same_as(reply)) {
            kept.push(reply.clone());
        }
    }
    kept
}
