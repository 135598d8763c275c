//! A baseline on disk: reading one and saving one.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use knight_judge::Error;
use knight_judge::baseline::Baseline;
use knight_judge::report::{Outcome, RunReport};

use crate::output_file::{Writer, is_same_file};

const LARGEST_BASELINE: u64 = 256 << 20;

/// The text of a baseline. A byte-order mark decides its encoding, which is otherwise UTF-8.
pub(crate) fn read(path: &Path) -> io::Result<String> {
    let mut bytes = Vec::new();
    if File::open(path)?.take(LARGEST_BASELINE + 1).read_to_end(&mut bytes)? as u64
        > LARGEST_BASELINE
    {
        return Err(io::Error::other(format!(
            "it is longer than the limit of {LARGEST_BASELINE} bytes"
        )));
    }
    Ok(encoding_rs::UTF_8.decode(&bytes).0.into_owned())
}

/// Saves the baseline `text` in `path`, and notes in `report` what that replaced.
///
/// If the run was `gated_on` the same file, the file is replaced only by a run that passed.
pub(crate) fn save(
    path: &Path,
    text: &str,
    gated_on: Option<&Path>,
    report: &mut RunReport,
    writer: &Writer,
) -> Result<(), Error> {
    let (name, has_failed) = (path.display(), report.outcome() != Outcome::Pass);
    let is_ratchet = gated_on.is_some_and(|gate| is_same_file(gate, path));
    if is_ratchet && has_failed {
        report.saved =
            Some(format!("The baseline {name} is left as it was, because this run failed."));
        return Ok(());
    }
    let old = path.is_file().then(|| read(path).ok()?.parse::<Baseline>().ok());
    writer.write(path, text)?;
    if let Some((old, new)) = old.flatten().zip(text.parse::<Baseline>().ok()) {
        let figures = old.beside(&new);
        report.saved = Some(match has_failed {
            true => format!(
                "Warning: this run failed, and it has replaced the baseline {name}. {figures} If that was not meant, restore the file from version control."
            ),
            false => format!("This run has replaced the baseline {name}. {figures}"),
        });
    }
    Ok(())
}
