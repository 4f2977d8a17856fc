//! The smart robot on a 3x3 array of characters, written the obvious way. It shares no
//! code with the library: the tests check one against the other, and the benchmarks time both.

pub type Grid = [[char; 3]; 3];

type Spot = (usize, usize);

const STRAIGHT: usize = 6;
const LINES: [[Spot; 3]; 8] = [
    [(0, 0), (0, 1), (0, 2)],
    [(1, 0), (1, 1), (1, 2)],
    [(2, 0), (2, 1), (2, 2)],
    [(0, 0), (1, 0), (2, 0)],
    [(0, 1), (1, 1), (2, 1)],
    [(0, 2), (1, 2), (2, 2)],
    [(0, 0), (1, 1), (2, 2)],
    [(0, 2), (1, 1), (2, 0)],
];

pub fn grid(board: &str) -> Grid {
    let cells: Vec<char> = board.chars().collect();
    std::array::from_fn(|row| std::array::from_fn(|column| cells[row * 3 + column]))
}

pub fn has_won(grid: &Grid, mark: char) -> bool {
    LINES.iter().any(|line| line.iter().all(|&(row, column)| grid[row][column] == mark))
}

/// Marks each cell that the robot may play, row by row.
pub fn choose(grid: &Grid, robot: char, tries_left: &mut u8) -> [bool; 9] {
    let user = if robot == 'X' { 'O' } else { 'X' };
    let chosen = (grid[1][1] == '.')
        .then_some((1, 1))
        .or_else(|| completing(grid, robot, &LINES).next())
        .or_else(|| completing(grid, user, &LINES).next())
        .or_else(|| {
            *tries_left = tries_left.checked_sub(1)?;
            open_row(grid, user)
        })
        .or_else(|| fork(grid, robot))
        .or_else(|| fork(grid, user));
    std::array::from_fn(|cell| {
        chosen.map_or(grid[cell / 3][cell % 3] == '.', |spot| spot == (cell / 3, cell % 3))
    })
}

fn free(grid: &Grid) -> impl Iterator<Item = Spot> {
    (0..9).map(|cell| (cell / 3, cell % 3)).filter(|&(row, column)| grid[row][column] == '.')
}

fn completing(grid: &Grid, mark: char, lines: &[[Spot; 3]]) -> impl Iterator<Item = Spot> {
    free(grid).filter(move |spot| {
        let held = |line: &[Spot; 3]| line.iter().filter(|&&(row, column)| grid[row][column] == mark).count();
        lines.iter().any(|line| line.contains(spot) && held(line) == 2)
    })
}

fn open_row(grid: &Grid, user: char) -> Option<Spot> {
    let in_open_row = free(grid).find(|&(row, _)| row != 1 && !grid[row].contains(&user));
    in_open_row.or_else(|| free(grid).find(|&(row, column)| row != 1 && column != 1))
}

fn fork(grid: &Grid, mark: char) -> Option<Spot> {
    free(grid).find(|&(row, column)| {
        let mut after = *grid;
        after[row][column] = mark;
        completing(&after, mark, &LINES[..STRAIGHT]).count() >= 2
    })
}
