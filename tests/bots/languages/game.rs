fn is_over(cells: &[u8]) -> bool {
    let is_line = |(start, step): (usize, usize)| (0..3).all(|n| cells[start + n * step] == cells[start]) && cells[start] != b'.';
    [(0, 1), (3, 1), (6, 1), (0, 3), (1, 3), (2, 3), (0, 4), (2, 2)].into_iter().any(is_line) || !cells.contains(&b'.')
}

fn main() {
    let mut cells = [b'.'; 9];
    while !is_over(&cells) {
        *cells.iter_mut().find(|cell| **cell == b'.').unwrap() = b'O';
        cells.chunks(3).for_each(|row| println!("{}", row.escape_ascii()));
        if is_over(&cells) {
            return;
        }
        let mut typed = std::io::stdin().lines().filter_map(|line| line.ok()?.parse::<usize>().ok()?.checked_sub(1));
        let cell = typed.find(|&cell| cells.get(cell) == Some(&b'.')).unwrap();
        cells[cell] = b'X';
    }
}
