//! What a control seems to be for. Words only steer the search: play decides.

use crate::driver::app::level_rank;

/// The likeliest way into a game first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Purpose {
    StrongLevel,
    Opponent,
    Start,
    Mark,
    Unknown,
    WeakLevel,
    Restart,
    TwoPlayers,
    /// Nothing to do with the game.
    Aside,
}

const PHRASES: [(Purpose, &[&str]); 6] = [
    (
        Purpose::Aside,
        &[
            "sound", "music", "mute", "volume", "theme", "dark", "share", "undo", "redo", "github", "score",
            "scores", "online", "save", "load", "website",
        ],
    ),
    (
        Purpose::TwoPlayers,
        &[
            "two players",
            "two player",
            "2 players",
            "2 player",
            "2p",
            "pvp",
            "friend",
            "multiplayer",
            "player vs player",
            "human vs human",
        ],
    ),
    (Purpose::Restart, &["restart", "reset", "replay", "again", "new game", "clear", "back", "quit"]),
    (
        Purpose::Opponent,
        &[
            "computer",
            "cpu",
            "ai",
            "bot",
            "robot",
            "machine",
            "one player",
            "1 player",
            "single",
            "solo",
            "human",
        ],
    ),
    (Purpose::Start, &["start", "play", "begin", "go"]),
    (Purpose::Mark, &["x", "o"]),
];

pub(super) fn purpose(label: &str) -> Purpose {
    let label = label.to_lowercase();
    let words =
        Vec::from_iter(label.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty()));
    let text = format!(" {} ", words.join(" "));
    let is_in = |phrase: &&str| text.contains(&format!(" {phrase} "));
    match level_rank(&label) {
        Some(2..) => Purpose::StrongLevel,
        Some(_) => Purpose::WeakLevel,
        None => PHRASES
            .iter()
            .find(|(_, phrases)| phrases.iter().any(is_in))
            .map_or(Purpose::Unknown, |&(purpose, _)| purpose),
    }
}
