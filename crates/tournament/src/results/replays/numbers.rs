//! The numbers that a Player reported, as bits.

use arena2048_game::agent::ReportedNumbers;

use super::bits::{BitReader, BitWriter};

/// A whole number below this is stored as its difference from the one before.
const LARGEST_WHOLE: f64 = 1e15;

pub(super) fn write(numbers: &ReportedNumbers, output: &mut Vec<u8>) {
    let mut bits = BitWriter::default();
    bits.put_number(numbers.series().len() as u64);
    for series in numbers.series() {
        bits.put_number(series.name.len() as u64);
        (series.name.bytes()).for_each(|byte| bits.put(byte.into(), 8));
        bits.put_number(series.reports.len() as u64);
        let (mut next_turn, mut last_whole) = (1, 0_i64);
        for &(turn, number) in &series.reports {
            bits.put_number(turn - next_turn);
            next_turn = turn + 1;
            if number.fract() == 0.0 && number.abs() < LARGEST_WHOLE {
                // Changes of 0, -1, 1, -2 and so on are numbered from 1.
                let whole = number as i64;
                bits.put_number(1 + 2 * whole.abs_diff(last_whole) - u64::from(whole < last_whole));
                last_whole = whole;
            } else {
                bits.put_number(0);
                bits.put_long(number.to_bits(), 64);
            }
        }
    }
    bits.write_to(output);
}

/// Also returns the bytes that follow. `None` if they are cut short.
pub(super) fn read(bytes: &[u8]) -> Option<(ReportedNumbers, &[u8])> {
    let (mut bits, mut numbers) = (BitReader::new(bytes), ReportedNumbers::default());
    for _ in 0..bits.take_number()? {
        let letters = (0..bits.take_number()?).map(|_| Some(char::from(bits.take(8)? as u8)));
        let name: String = letters.collect::<Option<_>>()?;
        let (mut turn, mut last_whole) = (0_u64, 0_i64);
        for _ in 0..bits.take_number()? {
            turn = turn.checked_add(bits.take_number()?)?.checked_add(1)?;
            let number = match bits.take_number()? {
                0 => f64::from_bits(bits.take(64)?),
                code => {
                    last_whole = match code % 2 {
                        1 => last_whole.checked_add_unsigned(code / 2)?,
                        _ => last_whole.checked_sub_unsigned(code / 2)?,
                    };
                    last_whole as f64
                }
            };
            numbers.set(turn, &name, number);
        }
    }
    Some((numbers, bits.rest()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_number_comes_back_exactly_and_no_part_of_the_bytes_will_do() {
        let mut numbers = ReportedNumbers::default();
        let all = [
            3.0,
            3.0,
            2.0,
            -7.0,
            0.1,
            1e15,
            1.0 - 1e15,
            f64::MAX,
            5e-324,
            9.0,
        ];
        for (index, number) in (1..).zip(all) {
            numbers.set(index, "nodes", number);
            numbers.set(index * index, "Tokens_2", -number);
        }
        let mut bytes = Vec::new();
        write(&numbers, &mut bytes);
        assert!((0..bytes.len()).all(|end| read(&bytes[..end]).is_none()));
        bytes.push(7);
        assert_eq!(read(&bytes), Some((numbers, &[7][..])));
    }
}
