//! The ways in which a move may be typed.

use std::collections::BTreeSet;

use super::lines::{is_numeric, last_lines, words};

/// For each of nine names, the lines to type. The names run along rows, but which way round
/// those lie on the screen is left to experiment.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Syntax(pub(super) [Vec<String>; 9]);

type Axis = [&'static str; 3];

const FROM_ONE: Axis = ["1", "2", "3"];
const FROM_ZERO: Axis = ["0", "1", "2"];
const LETTERS: [Axis; 2] = [["a", "b", "c"], ["A", "B", "C"]];

impl Syntax {
    /// A line break in a name is a second line to type.
    fn named(name: impl Fn(usize) -> String) -> Self {
        Self(std::array::from_fn(|index| name(index).split('\n').map(str::to_owned).collect()))
    }

    fn numbers(base: usize) -> Self {
        Self::named(|index| (index + base).to_string())
    }

    fn pairs(first: Axis, joint: &str, second: Axis) -> Self {
        Self::named(|index| format!("{}{joint}{}", first[index / 3], second[index % 3]))
    }

    fn wrapped(&self, before: &str, after: &str) -> Self {
        Self::named(|index| format!("{before}{}{after}", self.0[index].join("\n")))
    }

    pub(super) fn is_numeric(&self) -> bool {
        self.0.iter().flatten().all(|line| is_numeric(line))
    }

    /// The usual ways to name a cell in one line, each after `verb`.
    pub(super) fn after(verb: &str) -> Vec<Self> {
        let arguments = Self::usual("").into_iter().filter(|syntax| syntax.0[0].len() == 1);
        arguments.map(|syntax| syntax.wrapped(&format!("{verb} "), "")).collect()
    }

    /// With Enter pressed after each move, for a game that pauses.
    pub(super) fn with_a_pause(&self) -> Self {
        self.wrapped("", "\n")
    }

    /// The usual ways, the likeliest for this screen first.
    pub(super) fn usual(screen: &str) -> Vec<Self> {
        let counts_from_zero = last_lines(screen, 12).into_iter().flat_map(words).any(|word| word == "0");
        let (bases, axes) =
            if counts_from_zero { ([0, 1], [FROM_ZERO, FROM_ONE]) } else { ([1, 0], [FROM_ONE, FROM_ZERO]) };
        let pairs = [" ", ",", "\n", ""]
            .into_iter()
            .flat_map(|joint| axes.map(|axis| Self::pairs(axis, joint, axis)));
        let squares = LETTERS.map(|letters| Self::pairs(letters, "", FROM_ONE));
        let mut all = Vec::from_iter(bases.map(Self::numbers).into_iter().chain(pairs).chain(squares));
        // A legend may be the board itself, with the bot's first mark over one of the names.
        let mended = |legend: Self| {
            let mut known = all.iter().cloned().chain(Self::letters());
            known
                .find(|known| known.0.iter().filter(|name| legend.0.contains(name)).count() >= 8)
                .unwrap_or(legend)
        };
        let legend =
            legend(screen).or_else(|| list(screen)).map(mended).filter(|legend| !all.contains(legend));
        all.extend(legend);
        all
    }

    fn letters() -> [Self; 3] {
        ["abcdefghi", "ABCDEFGHI", "qweasdzxc"]
            .map(|keys| Self::named(|index| keys[index..=index].to_owned()))
    }

    pub(super) fn rare(screen: &str) -> Vec<Self> {
        let mut all = Vec::new();
        for (letters, numbers) in
            LETTERS.into_iter().flat_map(|letters| [(letters, FROM_ONE), (letters, FROM_ZERO)])
        {
            let joints = ["", " ", "\n", ","].into_iter();
            all.extend(joints.flat_map(|joint| {
                [Self::pairs(letters, joint, numbers), Self::pairs(numbers, joint, letters)]
            }));
        }
        for axis in [FROM_ONE, FROM_ZERO] {
            all.extend([", ", "-", ";", ":", "."].map(|joint| Self::pairs(axis, joint, axis)));
            all.extend(
                [("(", ")"), ("[", "]")]
                    .map(|(open, close)| Self::pairs(axis, ",", axis).wrapped(open, close)),
            );
        }
        all.extend(Self::letters());
        let (rows, columns) = (["top", "middle", "bottom"], ["left", "middle", "right"]);
        all.extend([
            Self::pairs(["top", "mid", "low"], "-", ["L", "M", "R"]),
            Self::pairs(rows, " ", columns),
        ]);
        all.extend([
            Self::pairs(["t", "m", "b"], "", ["l", "m", "r"]),
            Self::pairs(["T", "M", "B"], "", ["L", "M", "R"]),
        ]);
        all.extend(commands(screen).iter().flat_map(|verb| Self::after(verb)));
        let usual = Self::usual(screen);
        all.retain(|syntax| !usual.contains(syntax));
        all
    }
}

/// Nine different names that the screen sets out in three rows.
fn legend(screen: &str) -> Option<Syntax> {
    let rows = Vec::from_iter(screen.lines().map(names_in).filter(|row| !row.is_empty()));
    let squares = rows.windows(3).filter(|rows| rows.iter().all(|row| row.len() == 3));
    let is_a_digit = |name: &&str| name.len() == 1 && name.parse::<u8>().is_ok();
    let is_a_legend =
        |names: &Vec<&str>| BTreeSet::from_iter(names).len() == 9 && !names.iter().all(is_a_digit);
    let names = squares.map(<[_]>::concat).rfind(is_a_legend)?;
    Some(Syntax::named(|index| names[index].to_owned()))
}

/// Nine different names that one line lists with commas.
pub(super) fn list(screen: &str) -> Option<Syntax> {
    last_lines(screen, 12).into_iter().rev().find_map(|line| {
        let items = Vec::from_iter(line.split(',').map(names_in));
        let [first, middle @ .., last] = &items[..] else { return None };
        let inner = middle.iter().map(|item| item.last());
        let names: Vec<&&str> =
            [first.last()].into_iter().chain(inner).chain([last.first()]).collect::<Option<_>>()?;
        let is_a_list = names.len() == 9 && BTreeSet::from_iter(&names).len() == 9;
        is_a_list.then(|| Syntax::named(|index| (*names[index]).to_owned()))
    })
}

fn names_in(text: &str) -> Vec<&str> {
    let parts = text.split(|c: char| !c.is_alphanumeric() && c != '-');
    parts.filter(|name| name.contains(char::is_alphanumeric)).collect()
}

/// Words that the screen shows with an argument after them, as in `move 1 2` or `put <row> <column>`.
fn commands(screen: &str) -> Vec<String> {
    let mut commands = Vec::new();
    for line in last_lines(screen, 20) {
        let tokens = Vec::from_iter(line.split_whitespace());
        for pair in tokens.windows(2) {
            let word = pair[0].trim_start_matches(['\'', '"', '`']);
            let takes_arguments = pair[1].starts_with(|c: char| c.is_ascii_digit() || "<[".contains(c))
                || ["x", "row", "r"].contains(&&*pair[1].to_lowercase());
            let command = word.to_owned();
            if takes_arguments
                && !word.is_empty()
                && word.chars().all(char::is_lowercase)
                && !commands.contains(&command)
            {
                commands.push(command);
            }
        }
    }
    commands.truncate(3);
    commands
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_mark_on_the_board_is_no_name_of_a_cell() {
        for screen in ["P 1 2\n3 4 5\n6 7 8", "a b c\nd P f\ng h i"] {
            let names =
                Vec::from_iter(Syntax::usual(screen).into_iter().flat_map(|syntax| syntax.0).flatten());
            assert!(!names.contains(&"P".to_owned()), "{screen}");
        }
        assert!(Syntax::usual("a b c\nd P f\ng h i").contains(&Syntax::letters()[0]));
    }
}
