//! A baseline on disk: reading one, and finding out what a new one would replace.

use std::io;
use std::path::Path;

use knight_accuracy::baseline::{Baseline, Extent, FormatError};
use knight_judge::Error;

use crate::output_file::read_start;

const LARGEST_BASELINE: usize = 256 << 20;

pub(crate) fn read(path: &Path) -> io::Result<String> {
    let text = read_start(path, LARGEST_BASELINE as u64 + 1)?;
    if text.len() > LARGEST_BASELINE {
        return Err(io::Error::other(format!(
            "it is longer than the limit of {LARGEST_BASELINE} bytes"
        )));
    }
    Ok(text)
}

/// The baseline that saving to `path` would replace, if a valid one is there. It refuses to replace
/// one of a newer format, or one that guards more than the `new` one would.
pub(crate) fn replaced(
    path: &Path,
    new: impl FnOnce() -> Extent,
) -> Result<Option<Baseline>, Error> {
    let text = Some(path).filter(|path| path.is_file()).and_then(|path| read(path).ok());
    let refusal = |why: String| {
        Error::Input(format!(
            "the baseline {} {why}; to replace it all the same, delete the file first",
            path.display()
        ))
    };
    match text.map(|text| text.parse::<Baseline>()) {
        Some(Ok(old)) => old.extent().loss(&new()).map_or(Ok(Some(old)), |loss| Err(refusal(loss))),
        Some(Err(newer @ FormatError::Newer(_))) => Err(refusal(newer.to_string())),
        _ => Ok(None),
    }
}
