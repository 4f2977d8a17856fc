//! The rule language and the game on a list of characters, straight from their
//! definitions. It shares no code with the library, and takes no care to be fast.

use std::cell::RefCell;
use std::collections::HashMap;

pub type Board = Vec<char>;

#[derive(Clone, Debug)]
pub struct Step {
    pub rules: Vec<String>,
    pub tries: Option<u32>,
    pub diagonals: bool,
    pub random: bool,
}

/// From the robot's side: wins, draws, losses and forfeits; then the chances of a
/// win, of a loss, and of a loss to the worst user.
#[derive(Clone, Copy, Debug, Default)]
pub struct Figures {
    pub games: [u64; 4],
    pub win: f64,
    pub loss: f64,
    pub worst: f64,
}

/// Takes a board, the index of the step that decides there, and its cells.
pub type Listener<'a> = dyn FnMut(&[char], usize, &[usize]) + 'a;

pub struct Game {
    width: usize,
    height: usize,
    /// Each line, and whether it is a diagonal.
    lines: Vec<(Vec<usize>, bool)>,
    values: RefCell<HashMap<Board, i8>>,
    chances: RefCell<HashMap<(Board, char), u64>>,
}

pub fn turn(board: &[char]) -> char {
    ['X', 'O'][board.iter().filter(|&&cell| cell != '.').count() % 2]
}

fn opponent(mark: char) -> char {
    if mark == 'X' { 'O' } else { 'X' }
}

fn free(board: &[char]) -> Vec<usize> {
    (0..board.len()).filter(|&cell| board[cell] == '.').collect()
}

pub fn put(board: &[char], cell: usize, mark: char) -> Board {
    let mut after = board.to_vec();
    after[cell] = mark;
    after
}

impl Game {
    pub fn new(width: usize, height: usize, k: usize) -> Self {
        let mut lines = Vec::new();
        for start in 0..width * height {
            for (down, across) in [(0, 1), (1, 0), (1, 1), (1, -1)] {
                let spots = (0..k as i32)
                    .map(|i| ((start / width) as i32 + i * down, (start % width) as i32 + i * across));
                let inside =
                    spots.filter(|&(row, column)| row < height as i32 && (0..width as i32).contains(&column));
                let line: Vec<usize> =
                    inside.map(|(row, column)| row as usize * width + column as usize).collect();
                if line.len() == k {
                    lines.push((line, down != 0 && across != 0));
                }
            }
        }
        Self { width, height, lines, values: RefCell::default(), chances: RefCell::default() }
    }

    pub fn start(&self) -> Board {
        vec!['.'; self.width * self.height]
    }

    pub fn lines(&self, diagonals: bool) -> impl Iterator<Item = &Vec<usize>> {
        self.lines.iter().filter(move |(_, diagonal)| diagonals || !diagonal).map(|(line, _)| line)
    }

    fn has_won(&self, board: &[char], mark: char, diagonals: bool) -> bool {
        self.lines(diagonals).any(|line| line.iter().all(|&cell| board[cell] == mark))
    }

    fn threats(&self, board: &[char], mark: char, diagonals: bool) -> Vec<usize> {
        let completes = |line: &Vec<usize>, gap| {
            line.contains(&gap) && line.iter().all(|&cell| cell == gap || board[cell] == mark)
        };
        free(board)
            .into_iter()
            .filter(|&gap| self.lines(diagonals).any(|line| completes(line, gap)))
            .collect()
    }

    fn forks(&self, board: &[char], mark: char, diagonals: bool) -> Vec<usize> {
        free(board)
            .into_iter()
            .filter(|&cell| self.threats(&put(board, cell, mark), mark, diagonals).len() >= 2)
            .collect()
    }

    fn prevents_fork(&self, board: &[char], cell: usize, diagonals: bool) -> bool {
        let (robot, user) = (turn(board), opponent(turn(board)));
        let after = put(board, cell, robot);
        let blocks = self.threats(&after, robot, diagonals);
        let playable = |reply: &usize| blocks.is_empty() || blocks.contains(reply);
        !self.forks(board, user, diagonals).is_empty()
            && (self.has_won(&after, robot, diagonals)
                || !self.forks(&after, user, diagonals).iter().any(playable))
    }

    /// 1, 0 or -1 for the player to move, under perfect play.
    fn value(&self, board: &[char]) -> i8 {
        if let Some(&value) = self.values.borrow().get(board) {
            return value;
        }
        let value = match self.has_won(board, opponent(turn(board)), true) {
            true => -1,
            false => free(board).into_iter().map(|cell| self.value_of(board, cell)).max().unwrap_or(0),
        };
        self.values.borrow_mut().insert(board.to_vec(), value);
        value
    }

    fn value_of(&self, board: &[char], cell: usize) -> i8 {
        -self.value(&put(board, cell, turn(board)))
    }

    /// The kind of mistake that playing `cell` is, if any.
    pub fn mistake(&self, board: &[char], cell: usize) -> Option<&'static str> {
        let wins = self.threats(board, turn(board), true);
        match (self.value(board), self.value_of(board, cell)) {
            (0 | 1, -1) => Some("loses"),
            (1, 0) => Some("gives-up-win"),
            _ => (!wins.is_empty() && !wins.contains(&cell)).then_some("delays-win"),
        }
    }

    fn unthrown(&self, board: &[char]) -> Vec<usize> {
        free(board)
            .into_iter()
            .filter(|&cell| self.value(board) < 0 || self.value_of(board, cell) >= 0)
            .collect()
    }

    /// The chance of `optimal` to win, in units that every average divides: it is exact up to 10 cells.
    fn chance(&self, board: &[char], robot: char) -> u64 {
        if let Some(&chance) = self.chances.borrow().get(&(board.to_vec(), robot)) {
            return chance;
        }
        let after = |cell| self.chance(&put(board, cell, turn(board)), robot);
        let chance = if self.has_won(board, robot, true) {
            3_628_800
        } else if self.has_won(board, opponent(robot), true) || free(board).is_empty() {
            0
        } else if turn(board) == robot {
            self.unthrown(board).into_iter().map(after).max().unwrap()
        } else {
            free(board).into_iter().map(after).sum::<u64>() / free(board).len() as u64
        };
        self.chances.borrow_mut().insert((board.to_vec(), robot), chance);
        chance
    }

    fn finds(&self, rule: &str, diagonals: bool, board: &[char], cell: usize) -> bool {
        let (robot, user) = (turn(board), opponent(turn(board)));
        let (row, column) = (cell / self.width, cell % self.width);
        let on_border = [row == 0 || row == self.height - 1, column == 0 || column == self.width - 1];
        let corner = on_border == [true, true];
        let in_open_row = |cell: usize| {
            let row = cell / self.width;
            (row == 0 || row == self.height - 1) && !board[row * self.width..][..self.width].contains(&user)
        };
        let chance = |cell| self.chance(&put(board, cell, robot), robot);
        match rule {
            "win" => self.threats(board, robot, diagonals).contains(&cell),
            "block" => self.threats(board, user, diagonals).contains(&cell),
            "fork" => self.forks(board, robot, diagonals).contains(&cell),
            "block-fork" => self.forks(board, user, diagonals).contains(&cell),
            "prevent-fork" => self.prevents_fork(board, cell, diagonals),
            "center" => {
                (2 * row + 1).abs_diff(self.height) <= 1 && (2 * column + 1).abs_diff(self.width) <= 1
            }
            "corner" => corner,
            "opposite-corner" => {
                corner && board[(self.height - 1 - row) * self.width + self.width - 1 - column] == user
            }
            "edge" => on_border.contains(&true) && !corner,
            "open-row" => in_open_row(cell) || (corner && !free(board).into_iter().any(in_open_row)),
            "perfect" => self.value_of(board, cell) == self.value(board),
            "optimal" => {
                self.unthrown(board).contains(&cell)
                    && self.unthrown(board).into_iter().all(|other| chance(other) <= chance(cell))
            }
            "any" => true,
            _ => panic!("no rule is named {rule}"),
        }
    }

    /// The index of the step that decides, and its cells. `spent` counts the tries of each step.
    pub fn decide(&self, steps: &[Step], board: &[char], spent: &mut [u32]) -> Option<(usize, Vec<usize>)> {
        steps.iter().enumerate().find_map(|(index, step)| {
            if step.tries == Some(spent[index]) {
                return None;
            }
            spent[index] += u32::from(step.tries.is_some());
            let found =
                |&cell: &usize| step.rules.iter().any(|rule| self.finds(rule, step.diagonals, board, cell));
            let cells: Vec<usize> = free(board)
                .into_iter()
                .filter(found)
                .take(if step.random { usize::MAX } else { 1 })
                .collect();
            (!cells.is_empty()).then_some((index, cells))
        })
    }

    /// Plays every game. `decided` hears of each state in which the robot moves, once.
    pub fn figures(&self, steps: &[Step], robot: char, decided: &mut Listener) -> Figures {
        let mut search = Search { game: self, steps, robot, known: HashMap::new(), decided };
        search.from(self.start(), vec![0; steps.len()])
    }
}

struct Search<'a, 'b> {
    game: &'a Game,
    steps: &'a [Step],
    robot: char,
    known: HashMap<(Board, Vec<u32>), Figures>,
    decided: &'a mut Listener<'b>,
}

impl Search<'_, '_> {
    fn from(&mut self, board: Board, mut spent: Vec<u32>) -> Figures {
        let state = (board.clone(), spent.clone());
        if let Some(&figures) = self.known.get(&state) {
            return figures;
        }
        let ended = |result: usize| {
            let (win, loss) = (f64::from(result == 0), f64::from(result >= 2));
            Figures { games: std::array::from_fn(|other| u64::from(other == result)), win, loss, worst: loss }
        };
        let (mark, mut cells) = (turn(&board), free(&board));
        if self.game.has_won(&board, opponent(mark), true) {
            return ended(if mark == self.robot { 2 } else { 0 });
        } else if cells.is_empty() {
            return ended(1);
        } else if mark == self.robot {
            let Some((step, chosen)) = self.game.decide(self.steps, &board, &mut spent) else {
                return ended(3);
            };
            (self.decided)(&board, step, &chosen);
            cells = chosen;
        }
        let (mut sum, share) = (Figures::default(), 1.0 / cells.len() as f64);
        for cell in cells {
            let next = self.from(put(&board, cell, mark), spent.clone());
            sum.games = std::array::from_fn(|result| sum.games[result] + next.games[result]);
            sum.win += next.win * share;
            sum.loss += next.loss * share;
            sum.worst =
                if mark == self.robot { sum.worst + next.worst * share } else { sum.worst.max(next.worst) };
        }
        self.known.insert(state, sum);
        sum
    }
}
