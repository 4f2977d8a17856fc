//! The obvious way to count `greedy`'s games on a large board: one thread, recursion and a table.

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
    /// For each set of cells, its bits read in base 3.
    ternary: Vec<usize>,
    /// For each board in base 3, its place in `known`, or 0.
    places: Vec<u32>,
    known: Vec<Figures>,
}

/// The wins, draws and losses of `greedy` as first mover.
pub fn greedy_first(width: usize, height: usize, k: usize) -> [u64; 3] {
    let game = crate::plain_rules::Game::new(width, height, k);
    let lines: Vec<u32> = game.lines(true).map(|line| line.iter().map(|cell| 1 << cell).sum()).collect();
    let cells = width * height;
    let has_line = (0..1 << cells).map(|marks: u32| lines.iter().any(|line| line & !marks == 0)).collect();
    let ternary = (0..1 << cells).map(|marks| (0..cells).rfold(0, |sum, cell| 3 * sum + (marks >> cell & 1)));
    let (places, known) = (vec![0; 3_usize.pow(cells as u32)], vec![Figures::default()]);
    let figures = Search { cells, has_line, ternary: ternary.collect(), places, known }.from(0, 0, true);
    std::hint::black_box(figures).games
}

impl Search {
    fn has_line(&self, marks: u16) -> bool {
        self.has_line[usize::from(marks)]
    }

    fn from(&mut self, robot: u16, user: u16, robot_moves: bool) -> Figures {
        let free = (0..self.cells).map(|cell| 1 << cell).filter(|cell| (robot | user) & cell == 0);
        let board = self.ternary[usize::from(robot)] + 2 * self.ternary[usize::from(user)];
        if self.has_line(robot) {
            return Figures { games: [1, 0, 0], odds: [1.0, 0.0, 0.0] };
        } else if self.has_line(user) {
            return Figures { games: [0, 0, 1], odds: [0.0, 1.0, 1.0] };
        } else if free.clone().next().is_none() {
            return Figures { games: [0, 1, 0], odds: [0.0; 3] };
        } else if self.places[board] > 0 {
            return self.known[self.places[board] as usize];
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
        self.places[board] = self.known.len() as u32;
        self.known.push(sum);
        sum
    }
}
