//! A window's controls as choices, for the search that pages have too.

use serde_json::json;

use super::grids::Guesses;
use super::place::Grid;
use super::surface::{Control, Kind, Survey};
use crate::driver::app::gui::{self, Inspection};
use crate::driver::app::text::answers_to;
use crate::driver::app::{Choice, level_rank};
use crate::text::excerpt;

const LONGEST_LABEL: usize = 80;

/// `board` is that of the game that can be played here.
pub(super) fn inspection(survey: &Survey, guesses: &Guesses, board: Option<&Grid>) -> Inspection {
    let is_a_cell = |control: &Control| {
        let is_in =
            |grid: &Grid| control.area.as_ref().is_some_and(|area| grid.iter().any(|it| it.holds(area)));
        let has_words = control.label.chars().filter(|letter| letter.is_alphabetic()).count() > 1;
        board.is_some_and(is_in) || !has_words && guesses.shown.iter().any(is_in)
    };
    let offers = |controls: &[Control]| {
        let wanted = controls.iter().filter(|control| !is_a_cell(control));
        wanted.flat_map(|control| offers(control, &survey.appearance)).collect()
    };
    Inspection {
        controls: offers(&survey.controls),
        named: offers(&survey.named),
        steps_left: survey.steps_left,
        is_asking: survey.is_asking,
        is_busy: survey.is_busy,
        appearance: survey.appearance.clone(),
        ..Inspection::default()
    }
}

/// What a choice has left as it was.
#[derive(Clone, Copy)]
pub(super) struct Unchanged {
    pub(super) appearance: bool,
    pub(super) state: bool,
}

/// Whether it turned out to be no control here. Keys and what only looks like a button are guesses.
pub(super) fn is_dead(choice: &Choice, unchanged: Unchanged) -> bool {
    let is_of = |kind: &str| choice.key.starts_with(&format!(r#"{{"{kind}""#));
    let is_idle = is_of("key") && unchanged.state || is_of("drawn") && unchanged.appearance;
    is_idle && level_rank(&choice.label).is_none()
}

fn offers(control: &Control, screen: &str) -> Vec<gui::Control> {
    let Control { kind, name, label, group, is_exclusive, area } = control;
    let offer = |key: serde_json::Value, label: &str| gui::Control {
        key: key.to_string(),
        label: excerpt(label, LONGEST_LABEL),
        // The same keys do other things on another screen.
        group: if *kind == Kind::Key { format!("{group} {screen}") } else { format!("{group}/") },
        is_exclusive: *is_exclusive,
        is_link: false,
    };
    let key = json!({ json!(kind).as_str().unwrap_or_default(): name });
    match (kind, area.as_ref().and_then(|area| area.1)) {
        (Kind::Field, _) => {
            let typing = |Choice { key: text, label }| {
                offer(json!({"field": name, "text": text}), &format!("the field and type {label}"))
            };
            answers_to(label).into_iter().map(typing).collect()
        }
        (Kind::Key, _) => vec![offer(key, &format!("the key {label}"))],
        _ if !label.is_empty() => vec![offer(key, label)],
        (_, Some(place)) => vec![offer(key, &format!("the picture at {:.0},{:.0}", place.0[0], place.0[1]))],
        (_, None) => vec![offer(key, &format!("the picture in slot {name}"))],
    }
}
