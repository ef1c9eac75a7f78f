//! Text files as editors on any system save them.

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

/// The text of a file, with `\n` line ends and no byte-order mark.
#[derive(Debug, PartialEq, Eq)]
pub struct Decoded {
    pub text: String,
    pub encoding: Detected,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Detected {
    Unicode,
    /// Not UTF-8, and so taken for the code page of Western Windows, which may be wrong.
    Windows1252,
    /// Unicode by its mark, but with bytes that make no character. Those became U+FFFD.
    Damaged,
}

pub fn decode(bytes: &[u8]) -> Decoded {
    let encoding = match shown_encoding(bytes) {
        Some((shown, _)) => shown,
        None if str::from_utf8(bytes).is_ok() => UTF_8,
        None => WINDOWS_1252,
    };
    let (text, damaged) = encoding.decode_with_bom_removal(bytes);
    Decoded {
        text: text.replace("\r\n", "\n").replace('\r', "\n"),
        encoding: match encoding {
            _ if damaged => Detected::Damaged,
            _ if encoding == WINDOWS_1252 => Detected::Windows1252,
            _ => Detected::Unicode,
        },
    }
}

/// The encoding that the first three bytes give away, and the length of its mark.
pub fn shown_encoding(start: &[u8]) -> Option<(&'static Encoding, usize)> {
    // Our files start with an ASCII character, which has a zero byte in UTF-16.
    Encoding::for_bom(start).or(match start {
        [1..=127, 0, ..] => Some((UTF_16LE, 0)),
        [0, 1..=127, ..] => Some((UTF_16BE, 0)),
        _ => None,
    })
}
