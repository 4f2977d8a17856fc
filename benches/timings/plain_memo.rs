//! The obvious way to count `greedy`'s games on a large board: one thread, recursion and a hash map.

use rustc_hash::FxHashMap;

#[derive(Clone, Copy, Default)]
struct Figures {
    /// The robot's wins, draws and losses.
    games: [u64; 3],
    /// The odds of a win, of a loss, and of a loss to the worst user.
    odds: [f64; 3],
}

struct Search {
    cells: usize,
    /// For each set of cells, whether it holds a line.
    has_line: Vec<bool>,
    known: FxHashMap<(u16, u16), Figures>,
}

/// The wins, draws and losses of `greedy` as first mover.
pub fn greedy_first(width: usize, height: usize, k: usize) -> [u64; 3] {
    let game = crate::plain_rules::Game::new(width, height, k);
    let lines: Vec<u32> = game.lines(true).map(|line| line.iter().map(|cell| 1 << cell).sum()).collect();
    let cells = width * height;
    let has_line = (0..1 << cells).map(|marks: u32| lines.iter().any(|line| line & !marks == 0)).collect();
    let figures = Search { cells, has_line, known: FxHashMap::default() }.from(0, 0, true);
    std::hint::black_box(figures).games
}

impl Search {
    fn has_line(&self, marks: u16) -> bool {
        self.has_line[usize::from(marks)]
    }

    fn from(&mut self, robot: u16, user: u16, robot_moves: bool) -> Figures {
        let free = (0..self.cells).map(|cell| 1 << cell).filter(|cell| (robot | user) & cell == 0);
        if self.has_line(robot) {
            return Figures { games: [1, 0, 0], odds: [1.0, 0.0, 0.0] };
        } else if self.has_line(user) {
            return Figures { games: [0, 0, 1], odds: [0.0, 1.0, 1.0] };
        } else if free.clone().next().is_none() {
            return Figures { games: [0, 1, 0], odds: [0.0; 3] };
        } else if let Some(&figures) = self.known.get(&(robot, user)) {
            return figures;
        }
        let completing = |marks: u16| free.clone().find(|cell| self.has_line(marks | cell));
        let forced = robot_moves.then(|| completing(robot).or_else(|| completing(user))).flatten();

        let (mut sum, mut options, mut worst) = (Figures::default(), 0.0, 0.0_f64);
        for cell in free.filter(|&cell| forced.is_none_or(|only| cell == only)) {
            let next = if robot_moves {
                self.from(robot | cell, user, false)
            } else {
                self.from(robot, user | cell, true)
            };
            for index in 0..3 {
                sum.games[index] += next.games[index];
                sum.odds[index] += next.odds[index];
            }
            (options, worst) = (options + 1.0, worst.max(next.odds[2]));
        }
        sum.odds = sum.odds.map(|odds| odds / options);
        if !robot_moves {
            sum.odds[2] = worst;
        }
        self.known.insert((robot, user), sum);
        sum
    }
}
