//! Turning the bytes of a file into text. Every file that a user may have saved comes through here.

use std::fmt::Display;
use std::io::{self, Cursor, Read};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8};
use encoding_rs_io::DecodeReaderBytesBuilder;
use unicode_normalization::UnicodeNormalization;

/// How much of a stream decides its encoding.
const STREAM_SAMPLE: u64 = 16 << 20;

/// How far past the first byte that is not UTF-8 the detector reads. It is slow.
const DETECTOR_SAMPLE: usize = 64 << 10;

/// The text of a file, with `\n` line ends and no byte-order mark.
#[derive(Debug)]
pub struct Text {
    pub text: String,
    pub guessed_encoding: Option<GuessedEncoding>,
}

/// The likeliest encoding of a file that is not Unicode. It may be wrong.
#[derive(Clone, Copy, Debug)]
pub struct GuessedEncoding(&'static Encoding);

impl GuessedEncoding {
    pub fn warning(self, file: impl Display) -> String {
        let name = self.0.name().replace("windows", "Windows");
        format!("{file} is not UTF-8 and was read as {name}; if names look wrong, save it as UTF-8")
    }
}

/// A file has a zero byte, or bytes that make no character in its encoding.
#[derive(Debug, thiserror::Error)]
#[error("line {line} has bytes that are not text; save the file as UTF-8")]
pub struct NotText {
    /// What could be made of the file, with U+FFFD for each such byte.
    pub(crate) text: String,
    /// Where the first is in `text`.
    pub(crate) offset: usize,
    pub(crate) line: usize,
}

/// Reads UTF-8, UTF-16 with a byte-order mark, or an older encoding that has to be guessed.
pub fn from_bytes(bytes: &[u8]) -> Result<Text, NotText> {
    let guessed_encoding = guess_encoding(bytes, true);
    let encoding = guessed_encoding.map_or(UTF_8, |guess| guess.0);
    let (text, _, is_damaged) = encoding.decode(bytes);
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    match text.find(|c| c == '\0' || is_damaged && c == char::REPLACEMENT_CHARACTER) {
        None => Ok(Text {
            text,
            guessed_encoding,
        }),
        Some(offset) => Err(NotText {
            line: 1 + text[..offset].matches('\n').count(),
            text: text.replace('\0', "\u{FFFD}"),
            offset,
        }),
    }
}

/// [`from_bytes`] for a file of any size. Line ends stay as they are. So do faults in UTF-8, for
/// the reader to report with their place.
pub(crate) fn decode_stream(
    mut input: Box<dyn Read>,
) -> io::Result<(Box<dyn Read>, Option<GuessedEncoding>)> {
    let mut start = Vec::new();
    input.by_ref().take(STREAM_SAMPLE).read_to_end(&mut start)?;
    let guessed_encoding = guess_encoding(&start, false);
    let decoded = DecodeReaderBytesBuilder::new()
        .encoding(guessed_encoding.map(|guess| guess.0))
        .utf8_passthru(true)
        .strip_bom(true)
        .build(Cursor::new(start).chain(input));
    Ok((Box::new(decoded), guessed_encoding))
}

/// With each accent joined to its letter, as all but a Mac's file names have them.
pub(crate) fn composed(text: &str) -> String {
    text.nfc().collect()
}

/// `None` for Unicode. Unless `bytes` are the whole file, they may end within a character.
fn guess_encoding(bytes: &[u8], is_whole: bool) -> Option<GuessedEncoding> {
    let valid = Encoding::utf8_valid_up_to(bytes);
    if valid == bytes.len() || Encoding::for_bom(bytes).is_some() {
        return None;
    }
    let sample = &bytes[..bytes.len().min(valid + DETECTOR_SAMPLE)];
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(sample, is_whole && sample.len() == bytes.len());
    // A few names are too little to tell the Latin code pages apart: with no hint, "Anaïs" is read
    // as the Baltic "Anaļs". The domain of any Western country makes Windows-1252 the favourite.
    let encoding = detector.guess(Some(b"fr"), Utf8Detection::Allow);
    (encoding != UTF_8).then_some(GuessedEncoding(encoding))
}

#[cfg(test)]
mod tests {
    use encoding_rs::{SHIFT_JIS, WINDOWS_1251, WINDOWS_1252};

    use super::from_bytes;

    #[test]
    fn a_few_western_names_are_read_as_windows_1252() {
        let names = "Zoë José Müller Anaïs Éloïse Guðrún Þóra Søren Hélène Peña O’Brien Çelik";
        for first in names.split(' ') {
            for second in names.split(' ').chain(["Li"]) {
                let roster = format!("name,path\n{first},a\n{second},b\n");
                let read = from_bytes(&WINDOWS_1252.encode(&roster).0).unwrap();
                assert_eq!(read.text, roster);
            }
        }
    }

    #[test]
    fn a_guess_comes_with_a_warning_that_names_the_encoding() {
        for (text, encoding, name) in [
            ("name\nJosé", WINDOWS_1252, "Windows-1252"),
            (
                "name\nИван Петров\nМария Иванова\n",
                WINDOWS_1251,
                "Windows-1251",
            ),
            (
                "name\n山田太郎\n佐藤花子\n鈴木一郎\n",
                SHIFT_JIS,
                "Shift_JIS",
            ),
        ] {
            let read = from_bytes(&encoding.encode(text).0).unwrap();
            assert_eq!(read.text, text);
            let warning = read.guessed_encoding.unwrap().warning("a.csv");
            assert!(warning.starts_with(&format!("a.csv is not UTF-8 and was read as {name};")));
            let as_utf8 = from_bytes(text.as_bytes()).unwrap();
            assert!(as_utf8.guessed_encoding.is_none());
        }
    }

    #[test]
    fn bytes_that_are_not_text_are_refused_with_their_line() {
        for bytes in [
            &b"a\r\nb\0"[..],
            b"\xEF\xBB\xBFa\rb\xEB!",
            b"\xFF\xFEa\0\n\0b\0\0\xD8",
        ] {
            let error = from_bytes(bytes).unwrap_err();
            assert_eq!((error.line, &error.text[..error.offset]), (2, "a\nb"));
        }
        assert!(from_bytes("\u{FFFD}".as_bytes()).is_ok());
    }
}
