//! Reads the input a chunk at a time, whatever its line ends, and counts its lines.

use std::borrow::Cow;
use std::io::Read;

use memchr::{memchr, memchr_iter, memrchr};

use super::decode;
use super::error::{Error, LONGEST_LINE};

/// How much is read at a time, and how much is looked at to tell JSON from other text.
const CHUNK: u64 = 64 << 10;

/// The input as bytes that are ASCII-compatible and end every line with `\n`.
pub(super) struct ByteReader<'a> {
    input: Box<dyn Read + 'a>,
    chunk: Vec<u8>,
    at: usize,
    after_return: bool,
    line: u64,
    /// An error that was met in reading ahead. It is returned once the text before it is consumed.
    fault: Option<Error>,
}

impl<'a> ByteReader<'a> {
    pub(super) fn open(input: &'a mut dyn Read) -> Result<Self, Error> {
        let input = Box::new(decode::stream(input)?);
        let mut source =
            Self { input, chunk: Vec::new(), at: 0, after_return: false, line: 1, fault: None };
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
        Ok(lines.filter(move |line| !is_cut || line.ends_with(b"\n")).map(line_text))
    }

    /// The whole lines among about the next `bytes`, none of which is consumed.
    pub(super) fn whole_lines(&mut self, bytes: usize) -> &[u8] {
        while self.fault.is_none() && self.buffered().len() < bytes {
            match self.refill() {
                Ok(true) => {}
                Ok(false) => break,
                Err(error) => self.fault = Some(error),
            }
        }
        let ahead = &self.buffered()[..bytes.min(self.buffered().len())];
        &ahead[..memrchr(b'\n', ahead).map_or(0, |last| last + 1)]
    }

    /// Consumes `bytes` of [`whole_lines`](Self::whole_lines), after which `line` begins.
    pub(super) fn skip(&mut self, bytes: usize, line: u64) {
        (self.at, self.line) = (self.at + bytes, line);
    }

    /// The line of the next byte, from 1.
    pub(super) fn line(&self) -> u64 {
        self.line
    }

    /// The bytes that come next. There are none only at the end of the input.
    #[inline]
    pub(super) fn ahead(&mut self) -> Result<&[u8], Error> {
        if self.at == self.chunk.len() && (!self.chunk.is_empty() || self.fault.is_some()) {
            self.refill()?;
        }
        Ok(self.buffered())
    }

    /// The bytes that come next and are already read, which may be none.
    #[inline]
    pub(super) fn buffered(&self) -> &[u8] {
        &self.chunk[self.at..]
    }

    /// Consumes the next `count` bytes. Only the last of them may be a line end.
    #[inline]
    pub(super) fn consume(&mut self, count: usize) {
        self.at += count;
        self.line += u64::from(count > 0 && self.chunk[self.at - 1] == b'\n');
    }

    /// Consumes the rest of the line, and returns its number and its text. There is none at the end.
    pub(super) fn read_line(&mut self) -> Result<Option<(u64, String)>, Error> {
        let (line, mut bytes) = (self.line, Vec::new());
        while !bytes.ends_with(b"\n") && !self.ahead()?.is_empty() {
            let ahead = self.buffered();
            let end = memchr(b'\n', ahead);
            if bytes.len() + end.unwrap_or(ahead.len()) > LONGEST_LINE {
                return Err(Error::LongLine(line));
            }
            let length = end.map_or(ahead.len(), |end| end + 1);
            bytes.extend_from_slice(&ahead[..length]);
            self.consume(length);
        }
        Ok((!bytes.is_empty()).then(|| (line, line_text(&bytes).into_owned())))
    }

    /// Reads a further chunk, and tells whether there may be more.
    #[cold]
    fn refill(&mut self) -> Result<bool, Error> {
        self.fault.take().map_or(Ok(()), Err)?;
        self.chunk.drain(..std::mem::take(&mut self.at));
        let old = self.chunk.len();
        self.chunk.reserve(CHUNK as usize);
        let length = match self.input.by_ref().take(CHUNK).read_to_end(&mut self.chunk) {
            Ok(_) if memchr(0, &self.chunk[old..]).is_some() => {
                let cause = "this is not text, since it holds zero bytes";
                Err(Error::File(format!("{cause}; save it as CSV or JSON in UTF-8")))
            }
            read => read.map_err(Error::Io),
        };
        let length = length.inspect_err(|_| self.chunk.truncate(old))?;
        if self.after_return || memchr(b'\r', &self.chunk[old..]).is_some() {
            let fresh = self.chunk.split_off(old);
            self.push_with_line_feeds(&fresh);
        }
        Ok(length == CHUNK as usize)
    }

    /// Appends `fresh` to the chunk, with `\n` in place of each `\r\n` and `\r`.
    fn push_with_line_feeds(&mut self, fresh: &[u8]) {
        let mut start = usize::from(self.after_return && fresh.starts_with(b"\n"));
        for end in memchr_iter(b'\r', fresh) {
            self.chunk.extend_from_slice(&fresh[start..end]);
            self.chunk.push(b'\n');
            start = end + 1 + usize::from(fresh.get(end + 1) == Some(&b'\n'));
        }
        self.chunk.extend_from_slice(&fresh[start..]);
        self.after_return = fresh.ends_with(b"\r");
    }
}

fn line_text(line: &[u8]) -> Cow<'_, str> {
    decode::text(line.strip_suffix(b"\n").unwrap_or(line))
}

#[cfg(test)]
mod tests {
    use std::io;

    use super::*;

    fn lines(mut input: impl Read) -> Result<Vec<String>, Error> {
        let mut source = ByteReader::open(&mut input)?;
        let mut lines = Vec::new();
        while let Some((line, text)) = source.read_line()? {
            lines.push(text);
            assert_eq!(line, lines.len() as u64);
        }
        Ok(lines)
    }

    #[test]
    fn every_encoding_and_line_end_gives_the_same_lines() {
        let text = "\u{feff}5×9\r\n\rb\nc\r\n";
        let little: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
        let big: Vec<u8> = text.encode_utf16().flat_map(u16::to_be_bytes).collect();
        for bytes in [text.as_bytes(), &little, &big, "5×9\n\nb\nc".as_bytes()] {
            assert_eq!(lines(bytes).unwrap(), ["5×9", "", "b", "c"], "{bytes:?}");
        }
        assert!(lines(&little[2..]).unwrap_err().to_string().contains("in UTF-8"));
    }

    #[test]
    fn a_line_end_may_straddle_two_chunks() {
        let long = "a".repeat(CHUNK as usize - 1);
        assert_eq!(lines(format!("{long}\r\nb").as_bytes()).unwrap(), [&long, "b"]);
    }

    #[test]
    fn endless_and_binary_input_is_refused() {
        assert!(matches!(lines(io::repeat(b'1')), Err(Error::LongLine(1))));
        assert!(lines(io::repeat(0)).unwrap_err().to_string().contains("not text"));
        assert!(lines(&b"PK\x03\x04"[..]).unwrap_err().to_string().contains("xlsx"));
        assert!(lines(&b"\x1f\x8b\x08"[..]).unwrap_err().to_string().contains("gzip"));
    }
}
