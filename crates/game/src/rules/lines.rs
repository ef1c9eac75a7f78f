//! What every line of four cells slides to, worked out by the compiler.
//!
//! A line is a `u16` of four ranks, four bits each, with the first cell in the lowest bits.

/// Both slides of one line. They score alike, since they merge the same runs of tiles.
#[derive(Clone, Copy)]
pub(super) struct LineSlides {
    pub toward_start: u16,
    pub toward_end: u16,
    pub points: u32,
}

/// A line that scores this much may have made a 65536, which four bits cannot hold. Its entry
/// then holds the wrong tiles, though it still differs from the line.
pub(super) const OVERFLOW_POINTS: u64 = 1 << 16;

#[inline]
pub(super) fn slides_of(line: u16) -> LineSlides {
    TABLE[usize::from(line)]
}

static TABLE: [LineSlides; 1 << 16] = build_table();

/// Each entry is its first tile or merge, followed by the entry for the rest of the line. The
/// rest is a smaller number and so is known already, which keeps compilation quick.
const fn build_table() -> [LineSlides; 1 << 16] {
    let mut table = [LineSlides {
        toward_start: 0,
        toward_end: 0,
        points: 0,
    }; 1 << 16];

    let mut line = 1;
    while line < 1 << 16 {
        let first = (line & 0xF) as u16;
        let mut rest = line >> 4;
        while rest != 0 && rest & 0xF == 0 {
            rest >>= 4;
        }
        if first == 0 {
            table[line] = table[rest];
        } else if first == (rest & 0xF) as u16 {
            table[line].toward_start = ((first + 1) & 0xF) | table[rest >> 4].toward_start << 4;
            table[line].points = (2 << first) + table[rest >> 4].points;
        } else {
            table[line].toward_start = first | table[rest].toward_start << 4;
            table[line].points = table[rest].points;
        }
        line += 1;
    }

    let mut line = 1;
    while line < 1 << 16 {
        table[line].toward_end = reversed(table[reversed(line as u16) as usize].toward_start);
        line += 1;
    }
    table
}

const fn reversed(line: u16) -> u16 {
    line << 12 | (line & 0xF0) << 4 | (line >> 4 & 0xF0) | line >> 12
}
