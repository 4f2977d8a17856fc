//! The forms that a board takes in a program, and the code that builds each.

use super::shown::{Scalar, Shown};
use super::spelling::Spelling;
use crate::game::Mark;
use crate::game::encoding::{self, Numbering};

/// A board without its marks.
#[derive(Clone, PartialEq)]
pub(super) struct Form {
    pub(super) layout: Layout,
    pub(super) blank: Blank,
    pub(super) is_numpy: bool,
}

#[derive(Clone, PartialEq)]
pub(super) enum Layout {
    Flat,
    Rows,
    Text,
    /// Nine cells after an unused item.
    Ten(Scalar),
    /// A dictionary, with each key as it is written.
    Keyed(Vec<String>),
}

#[derive(Clone, PartialEq)]
pub(super) enum Blank {
    Same(Scalar),
    /// A cell's own number, counted from `base`.
    Numbered {
        base: i64,
        is_text: bool,
    },
}

/// What stands for X and for O.
#[derive(Clone, PartialEq)]
pub(super) struct Marks(pub(super) [Scalar; 2]);

impl Marks {
    pub(super) fn new(one: Scalar, other: Scalar) -> Self {
        let mut pair = [one, other];
        pair.sort_by_key(|mark| encoding::likeness_to_a_nought(&mark.word()));
        Self(pair)
    }

    pub(super) fn of(&self, mark: Mark) -> &Scalar {
        &self.0[usize::from(mark == Mark::O)]
    }

    pub(super) fn mark(&self, value: &Scalar) -> Option<Mark> {
        [Mark::X, Mark::O].into_iter().find(|&mark| self.of(mark) == value)
    }

    pub(super) fn are_letters(&self) -> bool {
        self.0 == ["X", "O"].map(Scalar::text)
    }
}

pub(super) fn is_blank(value: &Scalar) -> bool {
    encoding::is_blank(&value.word()) || value.whole() == Some(0)
}

impl Blank {
    fn of(cells: &[Scalar]) -> Option<Self> {
        let is_numbered = |numbering: &Numbering| {
            (0..9).all(|at| cells[at].whole() == Some(numbering.number(at, 3, 3) as i64))
        };
        if let Some(numbering) = [Numbering::FromZero, Numbering::FromOne].into_iter().find(is_numbered) {
            let is_text = matches!(cells[0], Scalar::Text(_));
            return Some(Self::Numbered { base: numbering.number(0, 3, 3) as i64, is_text });
        }
        // An example in the middle of a game has letters on it too.
        let mut unmarked = cells.iter().filter(|cell| !matches!(&*cell.word(), "X" | "O" | "x" | "o"));
        let blank = unmarked.next()?;
        unmarked.all(|cell| cell == blank).then(|| Self::Same(blank.clone()))
    }

    fn code(&self, spelling: Spelling) -> String {
        let (base, is_text) = match *self {
            Self::Same(ref blank) => return spelling.literal(blank),
            Self::Numbered { base, is_text } => (base, is_text),
        };
        let number = if base == 0 { "i".to_owned() } else { format!("i + {base}") };
        let value = if is_text { format!("{}({number})", spelling.either("str", "String")) } else { number };
        format!("{} {value}", spelling.either("lambda i:", "(i) =>"))
    }
}

impl Form {
    /// That of a value which looks like a board.
    pub(super) fn of(value: &Shown) -> Option<Self> {
        let cells = value.cells().filter(|cells| matches!(cells.len(), 9 | 10))?;
        let is_row = |row: &Shown| row.items().is_some_and(|row| row.len() == 3);
        let layout = match (value, value.items(), cells.len()) {
            (Shown::Plain(_), _, 9) => Layout::Text,
            (Shown::Entries(entries), _, 9) if entries.len() == 9 => {
                Layout::Keyed(entries.iter().map(|(key, _)| key.clone()).collect())
            }
            (Shown::Object(fields), _, 9) if fields.len() == 9 => Layout::Keyed(
                fields
                    .iter()
                    .map(|(key, _)| key.parse::<u8>().map_or_else(|_| format!("{key:?}"), |_| key.clone()))
                    .collect(),
            ),
            (_, Some(items), 9) if items.len() == 9 => Layout::Flat,
            (_, Some(items), 10) if items.len() == 10 => Layout::Ten(cells[0].clone()),
            (_, Some(rows), 9) if rows.iter().all(is_row) => Layout::Rows,
            _ => return None,
        };
        Some(Self {
            layout,
            blank: Blank::of(&cells[cells.len() - 9..])?,
            is_numpy: matches!(value, Shown::Array(_)),
        })
    }

    /// The usual forms with this blank.
    pub(super) fn usual(blank: &Blank) -> Vec<Self> {
        let mut layouts = vec![Layout::Flat, Layout::Rows];
        if let Blank::Same(blank) = blank {
            layouts.push(Layout::Ten(blank.clone()));
            layouts.extend(matches!(blank, Scalar::Text(text) if text.len() == 1).then_some(Layout::Text));
        }
        layouts.into_iter().map(|layout| Self { layout, blank: blank.clone(), is_numpy: false }).collect()
    }

    /// The index of the first cell.
    pub(super) fn base(&self) -> i64 {
        match &self.layout {
            Layout::Ten(_) => 1,
            Layout::Keyed(keys) => keys[0].trim_matches(['"', '\'']).parse().unwrap_or(0),
            _ => 0,
        }
    }

    /// The names `cells` and `grid`, for the two forms that have one.
    pub(super) fn given_name(&self, marks: &Marks) -> Option<&'static str> {
        match (&self.layout, &self.blank) {
            _ if !marks.are_letters() || self.is_numpy => None,
            (Layout::Flat, Blank::Same(Scalar::Text(blank))) if blank == " " => Some("cells"),
            (Layout::Rows, Blank::Same(Scalar::Null)) => Some("grid"),
            _ => None,
        }
    }

    pub(super) fn code(&self, marks: &Marks, spelling: Spelling) -> String {
        let [x, o] = marks.0.each_ref().map(|mark| spelling.literal(mark));
        let values = format!("{x}, {o}, {}", self.blank.code(spelling));
        let cells = format!("cells_as({values})");
        let code = match &self.layout {
            Layout::Flat => cells,
            Layout::Rows => format!("grid_as({values})"),
            Layout::Text => spelling.either(format!("\"\".join({cells})"), format!("{cells}.join(\"\")")),
            Layout::Ten(first) => {
                format!("[{}, {}{cells}]", spelling.literal(first), spelling.either("*", "..."))
            }
            Layout::Keyed(keys) => {
                let is_counted = keys.iter().zip(1..).all(|(key, number)| key.parse() == Ok(number));
                let keys = format!("[{}]", keys.join(", "));
                spelling.either(
                    format!("dict(zip({}, {cells}))", if is_counted { "range(1, 10)" } else { &keys }),
                    format!("Object.fromEntries({cells}.map((c, i) => [{keys}[i], c]))"),
                )
            }
        };
        if self.is_numpy { format!("__import__(\"numpy\").array({code})") } else { code }
    }
}
