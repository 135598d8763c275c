//! Turns bytes into text.

use std::borrow::Cow;
use std::io::{Cursor, Read};

use encoding_rs::UTF_8;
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

/// Decodes a whole file or one line. It is UTF-8 unless a byte-order mark says otherwise. A byte that
/// is not valid, such as an accent of Windows-1252, becomes U+FFFD.
#[inline]
pub(crate) fn text(bytes: &[u8]) -> Cow<'_, str> {
    UTF_8.decode(bytes).0
}

/// Whether `character` is a letter, or stands for an accented one that [`text`] could not read.
pub(super) fn is_letter(character: char) -> bool {
    character.is_alphabetic() || character == char::REPLACEMENT_CHARACTER
}

/// `text` without what may be space at its ends. A byte that [`text`] could not read may be a no-break
/// space, so a number beside one must not be taken for a title or a label.
pub(super) fn trimmed(text: &str) -> &str {
    text.trim_matches(|it: char| it.is_whitespace() || it == char::REPLACEMENT_CHARACTER)
}

/// `input` with UTF-16 turned into UTF-8, so that it can be cut into lines for [`text`].
pub(super) fn stream<'a>(input: &'a mut dyn Read) -> Result<impl Read + 'a, Error> {
    let mut start = Vec::new();
    input.take(8).read_to_end(&mut start)?;
    if let Some(&(_, kind, fix)) = SIGNATURES.iter().find(|(mark, ..)| start.starts_with(mark)) {
        return Err(Error::File(format!("this is {kind}; {fix}")));
    }
    Ok(DecodeReaderBytesBuilder::new()
        .utf8_passthru(true)
        .strip_bom(true)
        .build(Cursor::new(start).chain(input)))
}
