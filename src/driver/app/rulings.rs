//! Where a game ends and where it goes on, and what that says of its own test for a win.

use std::collections::BTreeMap;
use std::sync::Mutex;

use crate::game::{CellSet, Line, Position, Route, Shape, Side};
use crate::robot::{MoveTable, Oversight};
use crate::sync::lock;

/// A game that never stops for one player, and goes on after more lines than this, has no single line wrong.
const MOST_LINES: usize = 5;

/// Fewer early stops than this are no pattern.
const LEAST_STOPS: usize = 3;

/// What a game made of the last move of `game`.
#[derive(Clone, Copy)]
pub(super) struct Ruling {
    pub(super) first: Side,
    pub(super) game: Route,
    pub(super) has_ended: bool,
}

impl Ruling {
    fn end(self) -> Position {
        self.game.end(Shape::classic())
    }

    fn mover(self) -> Side {
        if self.game.len() % 2 == 1 { self.first } else { self.first.other() }
    }

    fn holds(self, line: Line) -> bool {
        line.is_within(self.end().other())
    }

    /// The lines that the move has made.
    fn lines(self) -> Vec<Line> {
        Vec::from_iter(Line::all().into_iter().filter(|&line| self.holds(line)))
    }
}

/// A fault of the test for a win, and the rulings that show it.
pub(super) struct Finding {
    pub(super) oversight: Oversight,
    pub(super) lines: Vec<Line>,
    pub(super) examples: Vec<Ruling>,
}

/// Those on a line, and the stops without one. Each board keeps the game that sorts first.
#[derive(Default)]
pub(super) struct Rulings(Mutex<BTreeMap<(Position, usize, bool), Ruling>>);

impl Rulings {
    pub(super) fn note(&self, ruling: Ruling) {
        let mut seen = lock(&self.0);
        let known = seen.entry((ruling.end(), ruling.first as usize, ruling.has_ended)).or_insert(ruling);
        known.game = known.game.min(ruling.game);
    }

    /// Whether it would add to what is known of the lines of `game`, if play went on after it.
    pub(super) fn is_news(&self, first: Side, game: Route) -> bool {
        let own = Ruling { first, game, has_ended: false };
        let is_alike =
            |it: &Ruling| it.first == first && it.mover() == own.mover() && it.lines() == own.lines();
        self.such(is_alike).iter().all(|known| !known.has_ended && game < known.game)
    }

    fn such(&self, is_wanted: impl Fn(&Ruling) -> bool) -> Vec<Ruling> {
        lock(&self.0).values().copied().filter(is_wanted).collect()
    }

    /// The lines after which play goes on, in a game that stops at others.
    pub(super) fn missed_lines(&self) -> Option<Finding> {
        let examples = self.such(|it| !it.has_ended);
        // With one cell left, a count of the moves may have stopped it.
        let stops =
            self.such(|it| it.has_ended && it.lines().len() == 1 && it.end().free_cells().has_several());
        let is_missed = |line: &Line| examples.iter().any(|example| example.holds(*line));
        let lines = Vec::from_iter(Line::all().into_iter().filter(is_missed));
        let wronged = |side: Side| examples.iter().any(|example| example.mover() == side);
        let stops_for = |side: Side, lines: &[Line]| {
            stops.iter().any(|stop| stop.mover() == side && lines.iter().any(|&line| stop.holds(line)))
        };

        let has_a_test = Side::BOTH.into_iter().all(|side| !wronged(side) || stops_for(side, &Line::all()));
        let is_telling = !lines.is_empty() && !stops.is_empty() && (has_a_test || lines.len() <= MOST_LINES);
        let is_one_sided = |side: &Side| !wronged(side.other()) && stops_for(side.other(), &lines);
        let oversight = Oversight::MissedLine {
            only_for: Side::BOTH.into_iter().find(is_one_sided),
            is_constant: !Side::BOTH.into_iter().any(|side| wronged(side) && stops_for(side, &lines)),
        };
        is_telling.then_some(Finding { oversight, lines, examples })
    }

    /// The three cells that a player has at every stop in mid-game, and on no board of `table` that was played on from.
    pub(super) fn false_line(&self, table: &MoveTable) -> Option<Finding> {
        let examples = self.such(|it| it.has_ended && it.lines().is_empty());
        let cells = (examples.len() >= LEAST_STOPS).then(|| {
            examples.iter().fold(Shape::classic().size().cells(), |cells, stop| cells & stop.end().other())
        })?;
        let played_on = table.answers.iter().filter(|(_, answer)| !answer.cells.is_empty());
        let mut holdings = played_on.flat_map(|(asked, _)| [asked.position.own(), asked.position.other()]);
        let is_its_line = cells.len() == 3 && !holdings.any(|marks: CellSet| Line(cells).is_within(marks));
        is_its_line.then(|| Finding { oversight: Oversight::FalseLine, lines: vec![Line(cells)], examples })
    }
}
