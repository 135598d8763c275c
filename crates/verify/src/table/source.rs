//! Turns bytes in any usual encoding, with any line ends, into a stream of text.

use std::borrow::Cow;
use std::io::{Cursor, Read};

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE, WINDOWS_1252};
use encoding_rs_io::DecodeReaderBytesBuilder;
use memchr::memchr;

use super::Error;

/// The longest line of delimited text, in bytes.
pub(super) const LONGEST_LINE: usize = 16 << 20;

/// How much is read at a time, and how much is looked at to tell JSON from other text.
const CHUNK: u64 = 64 << 10;

const UNPACK: &str = "unpack it first";
const EXPORT: &str = "save the table as CSV";

/// How files that are not text begin, what they are, and what to do about it.
const SIGNATURES: [(&[u8], &str, &str); 8] = [
    (b"PK\x03\x04", "a zip archive or an xlsx or ods workbook", EXPORT),
    (b"\xd0\xcf\x11\xe0", "an xls workbook", EXPORT),
    (b"PAR1\x15", "a Parquet file", EXPORT),
    (b"\x93NUMPY", "a NumPy array", EXPORT),
    (b"%PDF-", "a PDF document", EXPORT),
    (b"\x1f\x8b", "a gzip archive", UNPACK),
    (b"\xfd7zXZ", "an xz archive", UNPACK),
    (b"\x28\xb5\x2f\xfd", "a zstd archive", UNPACK),
];

/// The input as bytes that are ASCII-compatible and end every line with `\n`.
pub(super) struct Source<'a> {
    input: Box<dyn Read + 'a>,
    chunk: Vec<u8>,
    at: usize,
    after_return: bool,
    line: u64,
}

impl<'a> Source<'a> {
    pub(super) fn open(input: &'a mut dyn Read) -> Result<Self, Error> {
        let mut start = Vec::new();
        input.take(8).read_to_end(&mut start)?;
        if let Some(&(_, kind, fix)) = SIGNATURES.iter().find(|(mark, ..)| start.starts_with(mark))
        {
            return Err(Error::NotText { kind, fix });
        }
        let decoder = DecodeReaderBytesBuilder::new()
            .encoding(unmarked_utf16(&start))
            .utf8_passthru(true)
            .strip_bom(true)
            .build(Cursor::new(start).chain(input));
        let input = Box::new(decoder);
        let mut source = Self { input, chunk: Vec::new(), at: 0, after_return: false, line: 1 };
        source.refill()?;
        Ok(source)
    }

    /// The start of the text, before any of it is consumed.
    pub(super) fn head(&self) -> Cow<'_, str> {
        String::from_utf8_lossy(&self.chunk)
    }

    /// The whole lines among the next bytes, none of which is consumed.
    pub(super) fn preview(&mut self) -> Result<impl Iterator<Item = Cow<'_, str>>, Error> {
        let is_cut = self.buffered().len() >= CHUNK as usize / 2 || self.refill()?;
        let lines = self.buffered().split_inclusive(|&byte| byte == b'\n');
        Ok(lines
            .filter(move |line| !is_cut || line.ends_with(b"\n"))
            .map(|line| decode(line.strip_suffix(b"\n").unwrap_or(line))))
    }

    /// The line of the next byte, from 1.
    pub(super) fn line(&self) -> u64 {
        self.line
    }

    /// The bytes that come next. There are none only at the end of the input.
    #[inline]
    pub(super) fn ahead(&mut self) -> Result<&[u8], Error> {
        if self.at == self.chunk.len() && !self.chunk.is_empty() {
            self.refill()?;
        }
        Ok(self.buffered())
    }

    /// The bytes that come next and are already read, which may be none.
    #[inline]
    pub(super) fn buffered(&self) -> &[u8] {
        &self.chunk[self.at..]
    }

    /// Consumes `count` of the bytes [`ahead`](Self::ahead), of which only the last may end a line.
    #[inline]
    pub(super) fn consume(&mut self, count: usize) {
        self.at += count;
        self.line += u64::from(count > 0 && self.chunk[self.at - 1] == b'\n');
    }

    /// Puts the rest of the line in `text` and returns its number, or `None` at the end.
    pub(super) fn read_line(&mut self, text: &mut Vec<u8>) -> Result<Option<u64>, Error> {
        let line = self.line;
        text.clear();
        loop {
            let ahead = self.ahead()?;
            if ahead.is_empty() {
                return Ok((!text.is_empty()).then_some(line));
            }
            let end = memchr(b'\n', ahead);
            let length = end.unwrap_or(ahead.len());
            if text.len() + length > LONGEST_LINE {
                return Err(Error::LongLine { line });
            }
            text.extend_from_slice(&ahead[..length]);
            self.consume(length + usize::from(end.is_some()));
            if end.is_some() {
                return Ok(Some(line));
            }
        }
    }

    /// Reads a further chunk, and tells whether there may be more.
    #[cold]
    fn refill(&mut self) -> Result<bool, Error> {
        self.chunk.drain(..std::mem::take(&mut self.at));
        let mut fresh = Vec::with_capacity(CHUNK as usize);
        let length = self.input.by_ref().take(CHUNK).read_to_end(&mut fresh)?;
        if memchr(0, &fresh).is_some() {
            let fix = "save it as CSV or JSON in UTF-8";
            return Err(Error::NotText { kind: "not text, since it holds zero bytes", fix });
        }
        if self.after_return || memchr(b'\r', &fresh).is_some() {
            fresh.retain_mut(|byte| {
                let second_half = self.after_return && *byte == b'\n';
                self.after_return = *byte == b'\r';
                if self.after_return {
                    *byte = b'\n';
                }
                !second_half
            });
        }
        self.chunk.append(&mut fresh);
        Ok(length == CHUNK as usize)
    }
}

/// UTF-16 with no byte-order mark shows in the zero halves of its first characters.
fn unmarked_utf16(start: &[u8]) -> Option<&'static Encoding> {
    match start {
        [1..=127, 0, 1..=255, 0, ..] => Some(UTF_16LE),
        [0, 1..=127, 0, 1..=255, ..] => Some(UTF_16BE),
        _ => None,
    }
}

/// `bytes` as UTF-8 where they are that, else as Windows-1252.
#[inline]
pub(super) fn decode(bytes: &[u8]) -> Cow<'_, str> {
    match str::from_utf8(bytes) {
        Ok(text) => Cow::Borrowed(text),
        Err(_) => WINDOWS_1252.decode_without_bom_handling(bytes).0,
    }
}

#[cfg(test)]
mod tests {
    use std::io;

    use super::*;

    fn lines(mut input: impl Read) -> Result<Vec<String>, Error> {
        let mut source = Source::open(&mut input)?;
        let (mut lines, mut text) = (Vec::new(), Vec::new());
        while let Some(line) = source.read_line(&mut text)? {
            lines.push(decode(&text).into_owned());
            assert_eq!(line, lines.len() as u64);
        }
        Ok(lines)
    }

    #[test]
    fn every_encoding_and_line_end_gives_the_same_lines() {
        for text in ["5×9\r\n\rb\nc", "\u{feff}5×9\r\n\rb\nc\r\n"] {
            let little: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
            let big: Vec<u8> = text.encode_utf16().flat_map(u16::to_be_bytes).collect();
            for bytes in [text.as_bytes(), &little, &big, b"5\xd79\n\nb\nc"] {
                assert_eq!(lines(bytes).unwrap(), ["5×9", "", "b", "c"], "{bytes:?}");
            }
        }
    }

    #[test]
    fn a_line_end_may_straddle_two_chunks() {
        let long = "a".repeat(CHUNK as usize - 1);
        assert_eq!(lines(format!("{long}\r\nb").as_bytes()).unwrap(), [&long, "b"]);
    }

    #[test]
    fn endless_and_binary_input_is_refused() {
        assert!(matches!(lines(io::repeat(b'1')), Err(Error::LongLine { line: 1 })));
        assert!(matches!(lines(io::repeat(0)), Err(Error::NotText { .. })));
        assert!(lines(&b"PK\x03\x04"[..]).unwrap_err().to_string().contains("xlsx"));
        assert!(lines(&b"\x1f\x8b\x08"[..]).unwrap_err().to_string().contains("gzip"));
    }
}
