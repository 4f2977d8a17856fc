//! Cutting a pasted board into the text of each cell.

use crate::game::encoding::{BARS, is_blank, is_rule};
use crate::game::{Size, board_text};

/// Row by row, or why the text holds no board of this size.
pub(super) fn read(size: Size, text: &str) -> Result<Vec<String>, String> {
    let plain = board_text::read(size, text).map(|(x, o)| {
        let symbol = |cell| {
            if x.contains(cell) {
                "X"
            } else if o.contains(cell) {
                "O"
            } else {
                ""
            }
        };
        size.cells().iter().map(|cell| symbol(cell).to_owned()).collect()
    });
    let reason = match plain {
        Ok(cells) => return Ok(cells),
        Err(reason) => reason,
    };
    let found = [dictionary(text), list(size, text), drawing(size, text), one_line(size, text)];
    let counts = Vec::from_iter(found.iter().flatten().map(Vec::len));
    found.into_iter().flatten().find(|cells| cells.len() == size.cell_count()).ok_or_else(|| match counts.first() {
        Some(count) if text.contains(['[', '{']) => {
            format!("it has {count} cells, but a {size} board has {}; paste one board, or pass --size", size.cell_count())
        }
        _ if text.trim().contains('\n') => format!(
            "it does not show {} rows of {} cells; paste one board, with . for each empty cell, or pass --size",
            size.height, size.width
        ),
        _ => format!("{reason}; for another board, pass --size"),
    })
}

fn unquoted(text: &str) -> String {
    let text = text.trim_matches(|c: char| c.is_whitespace() || "'\"[]()".contains(c));
    // `Player.X` is X, and NumPy prints 1 as `1.`.
    let is_name = |(owner, _): &(&str, &str)| owner.starts_with(char::is_alphabetic);
    let text = text.rsplit_once('.').filter(is_name).map_or(text, |(_, name)| name);
    match text.parse::<f64>() {
        Ok(number) if number.fract() == 0.0 && text.contains(char::is_numeric) => (number as i64).to_string(),
        _ => text.to_owned(),
    }
}

/// The text between the first `open` and the last `close`.
pub(super) fn inside(text: &str, open: char, close: char) -> Option<&str> {
    text.get(text.find(open)? + 1..text.rfind(close)?)
}

/// `{1: 'X', 2: ' ', ...}`, in the order of its keys if those are numbers.
fn dictionary(text: &str) -> Option<Vec<String>> {
    let parts = Vec::from_iter(
        inside(text, '{', '}').filter(|inner| inner.contains(':') && !inner.contains('['))?.split(':'),
    );
    let mut entries = Vec::new();
    for pair in parts.windows(2) {
        let key = if entries.is_empty() { pair[0] } else { pair[0].split_once(',')?.1 };
        let digits: Option<u32> = key
            .replace(|c: char| !c.is_ascii_digit(), "")
            .parse()
            .ok()
            .filter(|_| !key.contains(char::is_alphabetic));
        entries.push((digits, unquoted(pair[1].split(',').next()?)));
    }
    entries.sort_by_key(|&(key, _)| key);
    Some(entries.into_iter().map(|(_, value)| value).collect())
}

/// What comes before an `=` is a name or a type, which may have brackets of its own.
pub(super) fn value(text: &str) -> &str {
    text.split_once('=')
        .filter(|(name, value)| !name.contains(',') && value.contains(['[', '{', '(']))
        .map_or(text, |(_, value)| value)
}

/// A list, flat or of rows, as any language prints it. One of ten has an unused first item.
fn list(size: Size, text: &str) -> Option<Vec<String>> {
    let inner = [('[', ']'), ('{', '}'), ('(', ')')]
        .into_iter()
        .find_map(|(open, close)| inside(value(text), open, close))?;
    let is_bracket = |c: char| "[]{}()".contains(c);
    let rows = inner
        .split(is_bracket)
        .filter(|row| row.contains(|c: char| !c.is_whitespace() && c != ',') || row.matches(',').count() > 1);
    let mut cells: Vec<String> = rows.flat_map(|row| items(row, size)).collect();
    if cells.len() == size.cell_count() + 1 && !inner.contains(is_bracket) {
        let first = cells.remove(0);
        // A mark there would be lost.
        if first.eq_ignore_ascii_case("x")
            || first.eq_ignore_ascii_case("o")
            || (cells.contains(&first) && first != "0" && !is_blank(&first))
        {
            cells.insert(0, first);
        }
    }
    Some(cells)
}

pub(super) fn items(row: &str, size: Size) -> Vec<String> {
    let holes = |item: &str| item.trim().strip_prefix('<')?.split_once(" empty item")?.0.parse().ok();
    if row.contains(',') {
        let mut items = Vec::from_iter(row.split(','));
        // A comma after the last item adds none.
        if items.len() % size.width != 0 && items.last().is_some_and(|last| last.trim().is_empty()) {
            items.pop();
        }
        let expanded = |item| {
            holes(item)
                .map_or_else(|| vec![unquoted(item)], |count: usize| vec![String::new(); count.min(100)])
        };
        return items.into_iter().flat_map(expanded).collect();
    }
    match row.trim().chars().next() {
        Some(quote @ ('\'' | '"')) => row.trim().split(quote).skip(1).step_by(2).map(unquoted).collect(),
        _ => holes(row).map_or_else(
            || row.split_whitespace().map(unquoted).collect(),
            |count| vec![String::new(); count.min(100)],
        ),
    }
}

/// Rows on lines of their own, with any rules, frame, headers and captions.
fn drawing(size: Size, text: &str) -> Option<Vec<String>> {
    let has_bars = text.lines().filter(|line| line.contains(BARS)).count() >= size.height;
    let is_drawn_rule = |line: &str| {
        line.chars().all(|c| is_rule(c) || "_ ".contains(c))
            && ["--", "==", "─", "═", "━", "___", "-+"].iter().any(|rule| line.contains(rule))
    };
    let is_caption = |line: &str| {
        line.split(|c: char| !c.is_alphabetic()).any(|word| word.len() > size.width && !is_blank(word))
    };
    let lines = text
        .lines()
        .filter(|line| !line.trim().is_empty() && !is_caption(line) && (line.contains(BARS) || !has_bars));
    let lines = Vec::from_iter(lines);
    let ruled = Vec::from_iter(lines.iter().copied().filter(|line| !is_drawn_rule(line)));
    // Dashes are empty cells after all, if the rows are too few without them.
    let lines = if ruled.len() < size.height { lines } else { ruled };
    let mut rows: Vec<Vec<String>> = lines.into_iter().map(|line| fields(line, size, has_bars)).collect();

    if rows.len() > size.height {
        let filled = |row: &[String]| Vec::from_iter(row.iter().filter(|field| !field.is_empty()).cloned());
        let header = [0, rows.len() - 1]
            .into_iter()
            .find(|&index| filled(&rows[index]).len() == size.width && counts_along(&filled(&rows[index])));
        header.map(|index| rows.remove(index));
    }
    if rows.len() > size.height {
        // Tall cells have lines of bars alone above and below their marks.
        let tall = rows.len() / size.height;
        let middles = rows.chunks(tall).map(|lines| lines[tall / 2].clone());
        let is_padding = |(index, row): (usize, &Vec<String>)| {
            index % tall == tall / 2 || row.iter().all(String::is_empty)
        };
        rows = Some(middles.collect())
            .filter(|_| rows.len().is_multiple_of(size.height) && rows.iter().enumerate().all(is_padding))?;
    }
    let labels: Vec<String> =
        rows.iter().filter(|row| row.len() > size.width).filter_map(|row| row.first().cloned()).collect();
    if labels.len() == rows.len() && counts_along(&labels) {
        rows.iter_mut().for_each(|row| drop(row.remove(0)));
    }
    let cells = |mut row: Vec<String>| {
        if row.len() == size.width + 2 && row[0].is_empty() {
            row.remove(0);
        }
        if row.len() == size.width + 1 && row[size.width].is_empty() {
            row.pop();
        }
        (row.len() == size.width).then_some(row)
    };
    let rows: Vec<Vec<String>> = rows.into_iter().map(cells).collect::<Option<_>>()?;
    (rows.len() == size.height).then(|| rows.concat())
}

fn fields(line: &str, size: Size, has_bars: bool) -> Vec<String> {
    let trimmed = line.trim();
    if has_bars {
        let mut fields = Vec::from_iter(line.split(BARS).map(unquoted));
        // A row's label may stand before its first cell, with no bar between.
        if let Some((label, cell)) = line
            .split(BARS)
            .next()
            .filter(|_| fields.len() == size.width)
            .and_then(|first| first.trim().split_once(' '))
        {
            fields.splice(..1, [label, cell].map(unquoted));
        } else if fields.len() == size.width
            && line.starts_with(|c: char| c.is_alphanumeric())
            && line[1..].starts_with("   ")
            && fields[0].len() == 1
            && !["X", "O"].contains(&&*fields[0].to_uppercase())
        {
            fields.insert(1, String::new());
        }
        fields
    } else if trimmed.matches('[').count() == size.width {
        trimmed.split(']').take(size.width).map(unquoted).collect()
    } else if trimmed.contains(',') {
        items(trimmed, size)
    } else if trimmed.contains(char::is_whitespace) {
        trimmed.split_whitespace().map(unquoted).collect()
    } else {
        symbols(trimmed)
    }
}

/// Whether single characters count up or down by one, as headers do.
fn counts_along(labels: &[String]) -> bool {
    let code = |label: &String| {
        label.chars().next().filter(|c| c.is_ascii_alphanumeric() && label.len() == 1).map(|c| c as i32)
    };
    let Some(codes) = labels.iter().map(code).collect::<Option<Vec<i32>>>() else { return false };
    [1, -1].iter().any(|step| codes.windows(2).all(|pair| pair[1] - pair[0] == *step))
}

/// All the cells on one line, with separators or without.
fn one_line(size: Size, text: &str) -> Option<Vec<String>> {
    let line = text.rsplit([':', '=']).next()?.trim();
    let is_separator = |c: char| c.is_whitespace() || ",;/'\"".contains(c) || BARS.contains(&c);
    let words = Vec::from_iter(line.split(is_separator).filter(|word| !word.is_empty()).map(unquoted));
    let cells =
        if words.len() == size.cell_count() { words } else { symbols(&line.replace(is_separator, "")) };
    Some(cells).filter(|_| !line.contains(['\n', '[', '{', '(']))
}

/// A cell for each character, less the selectors that follow an emoji.
pub(super) fn symbols(text: &str) -> Vec<String> {
    text.chars().filter(|&c| c != '\u{fe0f}').map(String::from).collect()
}
