//! Turns bytes into text.

use std::borrow::Cow;
use std::io::{Cursor, Read};

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE, WINDOWS_1252};
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::error::Error;

const UNPACK: &str = "unpack it first";
const EXPORT: &str = "save the table as CSV";

/// How files that are not text begin, what they are, and what to do about it.
const SIGNATURES: [(&[u8], &str, &str); 8] = [
    (
        b"PK\x03\x04",
        "a zip archive, an xlsx or ods workbook, or a NumPy .npz file",
        "save a table as CSV, or an array with numpy.save",
    ),
    (b"\xd0\xcf\x11\xe0", "an xls workbook", EXPORT),
    (b"PAR1\x15", "a Parquet file", EXPORT),
    (b"\x93NUMPY", "a NumPy array", EXPORT),
    (b"%PDF-", "a PDF document", EXPORT),
    (b"\x1f\x8b", "a gzip archive", UNPACK),
    (b"\xfd7zXZ", "an xz archive", UNPACK),
    (b"\x28\xb5\x2f\xfd", "a zstd archive", UNPACK),
];

/// Decodes a whole file or one line. A byte-order mark decides the encoding. With none, it is UTF-8
/// if the bytes are valid UTF-8, and else Windows-1252.
#[inline]
pub(crate) fn text(bytes: &[u8]) -> Cow<'_, str> {
    match str::from_utf8(bytes) {
        Ok(text) => text.trim_start_matches('\u{feff}').into(),
        Err(_) => WINDOWS_1252.decode(bytes).0,
    }
}

/// `input` with UTF-16 turned into UTF-8, so that it can be cut into lines for [`text`].
pub(super) fn stream<'a>(input: &'a mut dyn Read) -> Result<impl Read + 'a, Error> {
    let mut start = Vec::new();
    input.take(8).read_to_end(&mut start)?;
    if let Some(&(_, kind, fix)) = SIGNATURES.iter().find(|(mark, ..)| start.starts_with(mark)) {
        return Err(Error::NotText { kind, fix });
    }
    Ok(DecodeReaderBytesBuilder::new()
        .encoding(unmarked_utf16(&start))
        .utf8_passthru(true)
        .strip_bom(true)
        .build(Cursor::new(start).chain(input)))
}

/// Recognises UTF-16 with no byte-order mark: in ASCII text, every other byte is then zero.
fn unmarked_utf16(start: &[u8]) -> Option<&'static Encoding> {
    match start {
        [1..=127, 0, 1..=255, 0, ..] => Some(UTF_16LE),
        [0, 1..=127, 0, 1..=255, ..] => Some(UTF_16BE),
        _ => None,
    }
}
