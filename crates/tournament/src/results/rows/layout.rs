//! Which columns one `games.csv` or `moves.csv` has, and copying rows to a file that has more.

use std::io::{self, Write};

use super::number_columns::NumberColumns;
use super::{games, moves};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum FixedColumns {
    /// Without `tile_sum` and `second_tile`.
    GamesInFormat1,
    Games,
    Moves,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Layout {
    fixed: FixedColumns,
    pub numbers: NumberColumns,
}

impl Layout {
    pub fn of_games(numbers: NumberColumns) -> Self {
        let fixed = FixedColumns::Games;
        Self { fixed, numbers }
    }

    pub fn of_moves(numbers: NumberColumns) -> Self {
        let fixed = FixedColumns::Moves;
        Self { fixed, numbers }
    }

    /// The layout of a file of this kind whose header has `titles`, if a run could have written it.
    pub fn parse(&self, titles: &[&str]) -> Option<Self> {
        let fixed_header = self.fixed_header();
        let fixed_titles = Vec::from_iter(fixed_header.split(','));
        let (fixed, rest) = match titles.strip_prefix(fixed_titles.as_slice()) {
            Some(rest) => (self.fixed, rest),
            None if self.fixed == FixedColumns::Games
                && titles == &fixed_titles[..games::COLUMNS_IN_FORMAT_1] =>
            {
                (FixedColumns::GamesInFormat1, &[][..])
            }
            None => return None,
        };
        let numbers = NumberColumns::parse(rest, self.prefix())?;
        Some(Self { fixed, numbers })
    }

    pub fn is_format_1(&self) -> bool {
        self.fixed == FixedColumns::GamesInFormat1
    }

    /// Without its line end.
    pub fn header(&self) -> String {
        self.fixed_header() + &self.numbers.titles(self.prefix())
    }

    fn fixed_header(&self) -> String {
        match self.fixed {
            FixedColumns::Games => games::header(),
            FixedColumns::Moves => moves::header(),
            FixedColumns::GamesInFormat1 => {
                let header = games::header();
                Vec::from_iter(header.split(',').take(games::COLUMNS_IN_FORMAT_1)).join(",")
            }
        }
    }

    /// A total is named apart from the option `depth`, since people join this file to `entrants.csv`.
    fn prefix(&self) -> &'static str {
        if self.fixed == FixedColumns::Moves {
            ""
        } else {
            games::TOTAL_PREFIX
        }
    }
}

/// Takes valid rows in one layout, and writes them in another.
pub(crate) struct RowConverter<'a, W> {
    from: &'a Layout,
    to: &'a Layout,
    output: W,
    /// The start of a row whose end has not come yet.
    pending: Vec<u8>,
}

impl<'a, W: Write> RowConverter<'a, W> {
    pub fn new(from: &'a Layout, to: &'a Layout, output: W) -> Self {
        Self {
            from,
            to,
            output,
            pending: Vec::new(),
        }
    }

    fn convert(&self, line: &[u8], text: &mut Vec<u8>) {
        let row = line.trim_ascii_end();
        if row.is_empty() {
            return;
        }
        let (start, cells) = self.from.numbers.split(row);
        text.extend_from_slice(start);
        if self.from.fixed != self.to.fixed {
            text.extend(games::cells_after_format_1(start).bytes());
        }
        self.to.numbers.append(&self.from.numbers, &cells, text);
    }
}

impl<W: Write> Write for RowConverter<'_, W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.from == self.to {
            return self.output.write(bytes);
        }
        self.pending.extend_from_slice(bytes);
        let last_end = self.pending.iter().rposition(|&byte| byte == b'\n');
        let whole = last_end.map_or(0, |index| index + 1);
        let mut text = Vec::with_capacity(whole + 64);
        for line in self.pending[..whole].split(|&byte| byte == b'\n') {
            self.convert(line, &mut text);
        }
        self.pending.drain(..whole);
        self.output.write_all(&text).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.output.flush()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rows_that_come_in_any_pieces_get_their_numbers_in_the_new_places() {
        let layout = |names: &[&str]| Layout::of_moves(NumberColumns::parse(names, "").unwrap());
        let (from, to) = (layout(&["b", "d"]), layout(&["a", "b", "c", "d"]));
        let rows = b"\"x,y\",1,2.5\r\n\nz,,4\n";
        for size in 1..=rows.len() {
            let mut converter = RowConverter::new(&from, &to, Vec::new());
            (rows.chunks(size)).for_each(|piece| converter.write_all(piece).unwrap());
            assert_eq!(converter.output, b"\"x,y\",,1,,2.5\nz,,,,4\n");
        }
    }
}
