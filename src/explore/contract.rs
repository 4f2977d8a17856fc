//! The contract between the explorer and whatever can play.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::time::Duration;

use super::dice::Dice;
use super::draws::Draws;
use crate::game::{Cell, Fraction, Position, Route};
use crate::refusal::Refusal;
use crate::robot::Fault;
use crate::sandbox::Deadline;

/// A bot that can be started afresh and played move by move.
pub(crate) trait Driver: Sync {
    /// A copy of the bot, which starts when it is first asked. Copies of one `edition` start
    /// alike, and those of different editions differ as two runs of the bot would.
    fn instance(&self, edition: u32) -> Box<dyn Instance + '_>;

    /// What is known of the bot so far.
    fn capabilities(&self) -> Capabilities;
}

/// One copy of a bot, in one game at a time.
pub(crate) trait Instance: Send {
    /// Forgets everything: the next turn is the first of a new game.
    fn restart(&mut self);

    /// Whether a restart leaves nothing of the games before, not even what no digest shows.
    fn restarts_as_new(&self) -> bool {
        false
    }

    /// Goes back or forth to a moment at which the bot's memory was `memory`, if that takes no replay.
    fn resume(&mut self, _memory: StateId) -> bool {
        false
    }

    /// Makes the user's latest move, if there is one, and lets the bot answer.
    fn turn(&mut self, ask: &Ask) -> Result<Turn, Refusal>;
}

/// All that a bot remembers, in short. With equal digests it goes on alike from equal positions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct StateId(u64);

impl StateId {
    /// That of a bot that has just been started.
    pub(crate) const FRESH: Self = Self(0);

    pub(crate) fn of(value: impl Hash) -> Self {
        let mut hasher = DefaultHasher::new();
        value.hash(&mut hasher);
        Self(hasher.finish())
    }
}

/// A seed that depends on `value` alone, and is small enough for every language to count on from.
pub(crate) fn seed_of(value: impl Hash) -> u64 {
    StateId::of(value).0 >> 17
}

/// One turn that the explorer wants played.
pub(crate) struct Ask<'a> {
    /// The moves of both players so far.
    pub(crate) route: Route,
    /// Where they lead.
    pub(crate) position: Position,
    pub(crate) dice: &'a Dice,
    /// An instance that loses nothing by it may answer this many times, with the next dice each time.
    pub(crate) most: u32,
    /// A turn that is still going then is given up with [`Refusal::OutOfTime`].
    pub(crate) deadline: Deadline,
}

/// What came of an [`Ask`].
#[derive(Clone, Debug, Default)]
pub(crate) struct Turn {
    /// Never empty. The instance is left as the last one leaves it.
    pub(crate) branches: Vec<Branch>,
    /// How many times the bot answered.
    pub(crate) answers: u32,
    /// The dice of the first answer that is still to come.
    pub(crate) next: Option<Dice>,
    /// How they fell in the last answer. If that [may loop](Draws::may_loop), its branches are merged with no others.
    pub(crate) last_draws: Draws,
    /// Whether it drew from our dice.
    pub(crate) drew: bool,
    /// The chance that it used and that could not be followed, as in `it reads the clock`.
    pub(crate) chance: Option<String>,
    /// The bot's own time for one answer, where that is known.
    pub(crate) thinking: Option<Duration>,
}

impl Turn {
    /// One answer, to dice that were not used.
    pub(crate) fn certain(outcome: Outcome, memory: Option<StateId>, dice: &Dice) -> Self {
        let branch = Branch { outcome, memory, dice: dice.clone(), weight: Fraction::ONE };
        Self { branches: vec![branch], answers: 1, ..Self::default() }
    }

    /// One answer, in which `dice` fell as `draws` tell.
    pub(crate) fn drawn(outcome: Outcome, memory: Option<StateId>, dice: &Dice, draws: Draws) -> Self {
        Self {
            branches: vec![Branch { outcome, memory, dice: dice.repeating(&draws), weight: draws.weight() }],
            answers: 1,
            next: dice.after(&draws),
            drew: draws.count > 0,
            chance: draws.unfollowed.clone(),
            last_draws: draws,
            thinking: None,
        }
    }
}

/// One thing that the bot may do at its turn.
#[derive(Clone, Debug)]
pub(crate) struct Branch {
    pub(crate) outcome: Outcome,
    /// What it remembers afterwards, if that can be seen.
    pub(crate) memory: Option<StateId>,
    /// Dice with which it does the same again.
    pub(crate) dice: Dice,
    /// Under a script, its chance. Otherwise the number of answers that it stands for.
    pub(crate) weight: Fraction,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Outcome {
    /// It took this free cell.
    Move(Cell),
    Forfeit(Fault),
    /// The user's move ended the game. Only a driver that [`Capabilities::sees_endings`] is asked for this.
    GameOver,
    /// A toss of the bot's gave the first move to the other side, so this is none of the games asked for.
    OtherSideStarts,
    /// We could not tell what it did, for this reason.
    Unread(String),
}

/// What a driver can see of a bot's chance.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Randomness {
    /// Every [`Turn`] says what it used.
    Seen,
    /// Nothing, and the user vouches that there is none.
    Vouched,
    /// Nothing, for this reason.
    Unseen(String),
}

#[derive(Clone, Debug)]
pub(crate) struct Capabilities {
    pub(crate) randomness: Randomness,
    /// What a proof takes for granted, to follow the word "that".
    pub(crate) assumption: &'static str,
    /// How many editions a proof must agree on.
    pub(crate) editions: u32,
    /// Whether edition 1 differs in nothing but what a sound program never reads, so that a proof must hold for it too.
    pub(crate) has_twin: bool,
    /// Whether a game costs less after one that began alike.
    pub(crate) rewinds: bool,
    /// Whether a move of the user's that ends the game is to be made too.
    pub(crate) sees_endings: bool,
    /// Whether it can be handed a board that it did not play its way to.
    pub(crate) takes_any_board: bool,
    /// How many instances to keep for each thread: more than one for a bot that mostly sleeps, and 0 for one whose
    /// start is too slow to pay twice.
    pub(crate) instances_per_thread: usize,
    pub(crate) effort: Effort,
}

impl Capabilities {
    pub(crate) fn instances(&self, threads: usize) -> usize {
        (threads * self.instances_per_thread).max(1)
    }
}

/// How much sampling a bot is worth.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Effort {
    /// Answers in each position, where chance cannot be ruled out.
    pub(crate) samples: u32,
    /// The most answers to ask for at once.
    pub(crate) batch: u32,
    /// Once every position is played, sampling goes on for this many games,
    pub(crate) spare_games: usize,
    /// or about this long. Without a time, the same run gives the same report.
    pub(crate) spare_time: Option<Duration>,
    /// It goes on for this long in any case: a bot that is seeded by the clock needs the clock to move.
    pub(crate) least_time: Duration,
    /// Once a loss is known, paths are played singly for this long, and then merged.
    pub(crate) patience: Duration,
}
