//! The grades of a class.

use super::grid::{Column, Group, grid};
use super::{BAD, GOOD, STRONG, Screen, UNSURE, indented, paint};
use crate::report::{Class, Entry, Standing};
use crate::text::{counted, excerpt, listed};

const NAME_CHARS: usize = 60;

/// `kept` of the grades come from an earlier run.
pub(crate) fn class(class: &Class, kept: usize) -> String {
    let column = |heading, of: fn(&Entry) -> String| Column::of_words(heading, class.entries.iter().map(of));
    let columns = vec![
        column("submission", |entry| excerpt(&entry.name, NAME_CHARS)),
        column("result", result),
        column("why", reason),
    ];
    let counts = class.counts().map(|(standing, count)| standing.said_of(count));
    let all = counted(class.entries.len() as u64, "submission");
    let kept = (kept > 0).then(|| {
        let checked = class.entries.len() - kept;
        format!("Checked {checked}, and kept {kept} that had not changed; --fresh checks them all.")
    });

    let mut screen = Screen::default();
    screen.verbatim(grid(&[Group { title: "", columns }]));
    for Entry { name, grade, .. } in class.entries.iter().filter(|entry| !entry.grade.is_finished()) {
        let (first, rest) = grade.detail.split_once('\n').unwrap_or((&grade.detail, ""));
        screen.prose([format!("{} {first}", paint(STRONG, format!("{name}:")))]);
        screen.append(indented(rest));
    }
    screen.prose([paint(STRONG, format!("{all}: {}.", listed(counts, "and")))].into_iter().chain(kept));
    screen.0
}

fn result(Entry { grade, .. }: &Entry) -> String {
    let style = match grade.standing {
        Standing::NeverLoses => GOOD,
        Standing::CanLose => BAD,
        Standing::NoLossFound | Standing::TooSlow | Standing::NotChecked => UNSURE,
    };
    paint(style, grade.standing.words())
}

fn reason(Entry { grade, .. }: &Entry) -> String {
    match grade.total(|side| side.lost_games) {
        None => "see below".to_owned(),
        Some(0) => String::new(),
        Some(lost) => {
            let cause = grade.cause.as_ref().map(|(name, _)| format!(": {name}"));
            let least = if grade.is_sampled() { "at least " } else { "" };
            format!("{least}{}{}", counted(lost, "lost game"), cause.unwrap_or_default())
        }
    }
}
