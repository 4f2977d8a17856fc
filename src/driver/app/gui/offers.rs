//! The controls of a screen, as choices that can be made.

use serde_json::{Value, json};

use super::geometry::Grid;
use super::grids::Guesses;
use super::purposes::{Purpose, purpose};
use super::survey::{Control, Kind, Survey};
use crate::driver::app::Choice;
use crate::driver::app::text::answers_to;
use crate::explore::StateId;
use crate::text::{excerpt, printable};

const LONGEST_LABEL: usize = 80;

/// How many buttons are tried as the way from one game to the next.
const WAYS_ON: usize = 3;

const KEY: &str = "the key ";

#[derive(Clone)]
pub(super) struct Offer {
    pub(super) choice: Choice,
    pub(super) kind: Kind,
    /// Shared by those that stand side by side.
    pub(super) group: String,
    /// Whether picking it undoes any other of its group.
    pub(super) is_exclusive: bool,
}

/// What is on offer after some choices.
#[derive(Clone)]
pub(super) struct Screen {
    pub(super) offers: Vec<Offer>,
    /// Those that the user's `--keys` stood for.
    pub(super) named: Vec<Offer>,
    pub(super) steps_left: usize,
    pub(super) is_asking: bool,
    pub(super) is_busy: bool,
    pub(super) appearance: StateId,
}

impl Screen {
    /// `board` is one on which a click is known to leave a mark.
    pub(super) fn of(survey: &Survey, guesses: &Guesses, board: Option<&Grid>) -> Self {
        let &Survey { steps_left, is_asking, is_busy, .. } = survey;
        let appearance = StateId::of((&survey.appearance, is_asking));
        let is_of_a_board = |Control { area, label, is_mute, .. }: &Control| {
            let Some(area) = area else { return false };
            let has_words = !is_mute && label.chars().filter(|letter| letter.is_alphabetic()).count() > 1;
            // The thirds of a menu can pass for a board.
            let is_a_cell = |grid: &Grid| {
                grid.iter().any(|cell| cell.holds(area)) && (!has_words || guesses.shown.contains(grid))
            };
            board.into_iter().chain(&guesses.shown).any(|grid| area.surrounds(&grid[0]))
                || board.is_some_and(is_a_cell)
                || !has_words && guesses.is_a_cell(area)
        };
        let offers = |controls: &[Control]| {
            let wanted = controls.iter().filter(|control| !is_of_a_board(control));
            wanted.flat_map(|control| offers(control, appearance)).collect()
        };
        Self {
            offers: offers(&survey.controls),
            named: offers(&survey.named),
            steps_left,
            is_asking,
            is_busy,
            appearance,
        }
    }
}

fn choice(key: &Value, label: &str) -> Choice {
    Choice { key: key.to_string(), label: printable(label) }
}

/// The button, the key or the answer that the user calls `name`.
pub(super) fn named(name: &str) -> Choice {
    choice(&json!({ "named": name.strip_prefix(KEY).unwrap_or(name) }), name)
}

/// Doing nothing for a good while.
pub(super) fn waiting() -> Choice {
    choice(&json!({ "wait": true }), "(wait)")
}

/// What may lead on from a `screen` whose game is over, the likeliest first.
pub(super) fn after_a_game(screen: &Screen) -> Vec<Choice> {
    let rank = |offer: &Offer| match purpose(&offer.choice.label) {
        Purpose::Restart => Some(0),
        Purpose::Start => Some(1),
        Purpose::Unknown => Some(2),
        _ => screen.is_asking.then_some(2),
    };
    let mut ranked = Vec::from_iter(screen.offers.iter().filter_map(|offer| Some((rank(offer)?, offer))));
    ranked.sort_by_key(|&(rank, offer)| (rank, offer.kind.is_a_guess()));
    let mut ways = Vec::from_iter(ranked.iter().take(WAYS_ON).map(|(_, offer)| offer.choice.clone()));
    if !screen.is_asking {
        let plain = ranked.iter().take(WAYS_ON).take_while(|&&(rank, _)| rank == 0).count();
        ways.splice(plain..plain, [waiting(), choice(&json!({ "cell": 4 }), "the board")]);
    }
    ways
}

fn offers(control: &Control, screen: StateId) -> Vec<Offer> {
    let &Control { kind, ref name, ref label, ref group, is_exclusive, ref area, .. } = control;
    let offer = |key: &Value, label: &str| Offer {
        choice: choice(key, &excerpt(label, LONGEST_LABEL)),
        kind,
        // The same keys do other things on another screen.
        group: if kind == Kind::Key { format!("{group} {screen:?}") } else { group.clone() },
        is_exclusive,
    };
    let key = json!({ json!(kind).as_str().unwrap_or_default(): name });
    match (kind, area.as_ref().and_then(|area| area.1)) {
        (Kind::Field, _) => {
            let typing = |Choice { key: text, label }| {
                offer(&json!({"field": name, "text": text}), &format!("the field and type {label}"))
            };
            answers_to(label).into_iter().map(typing).collect()
        }
        (Kind::Key, _) => vec![offer(&key, &format!("{KEY}{label}"))],
        _ if !label.is_empty() => vec![offer(&key, label)],
        (_, Some(place)) => vec![offer(&key, &format!("the picture at {:.0},{:.0}", place.0[0], place.0[1]))],
        (_, None) => vec![offer(&key, &format!("the picture in slot {name}"))],
    }
}
