//! Opens and names the user's files.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use knight_judge::Error;

use super::decode;

/// The name of a file in reports.
pub fn name(path: &Path) -> String {
    path.to_string_lossy().into_owned()
}

/// Opens a file, or standard input for `-`.
pub(super) fn open(path: &Path) -> Result<Box<dyn Read>, Error> {
    if path == Path::new("-") {
        return Ok(Box::new(io::stdin()));
    }
    let file = File::open(path)
        .map_err(|error| Error::Io(format!("cannot read {}: {error}", name(path))))?;
    Ok(Box::new(file))
}

/// The text of a whole file, unless it has more than `most_bytes`.
pub fn read_text(path: &Path, most_bytes: usize) -> io::Result<String> {
    let mut bytes = Vec::new();
    if File::open(path)?.take(most_bytes as u64 + 1).read_to_end(&mut bytes)? > most_bytes {
        return Err(io::Error::other(format!("it is longer than the limit of {most_bytes} bytes")));
    }
    Ok(decode::text(&bytes).into_owned())
}
