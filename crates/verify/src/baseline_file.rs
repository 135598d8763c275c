//! A baseline on disk: saving one, and telling the user how to replace one.

use std::fs;
use std::path::Path;

use knight_judge::Error;
use knight_judge::baseline::Baseline;
use knight_judge::report::{Outcome, RunReport};

/// Whether both paths name one file that exists.
pub(crate) fn is_same_file(one: &Path, other: &Path) -> bool {
    one.canonicalize().is_ok_and(|one| other.canonicalize().is_ok_and(|other| one == other))
}

/// Has `write` save the baseline `text` in `path`, and notes in `report` what that replaced.
///
/// If the run was `gated_on` the same file, the file is replaced only by a run that passed.
pub(crate) fn save(
    (path, text): (&Path, &str),
    gated_on: Option<&Path>,
    report: &mut RunReport,
    write: impl FnOnce(&Path, &str) -> Result<(), Error>,
) -> Result<(), Error> {
    let (name, has_failed) = (path.display(), report.outcome() != Outcome::Pass);
    let is_ratchet = gated_on.is_some_and(|gate| is_same_file(gate, path));
    if is_ratchet && has_failed {
        report.saved =
            Some(format!("The baseline {name} is left as it was, because this run failed."));
        return Ok(());
    }
    let old = path.is_file().then(|| fs::read_to_string(path).ok()?.parse::<Baseline>().ok());
    write(path, text)?;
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

/// Tells the user to `accept` a change that only the gate fails, or to `ratchet` a clear improvement.
pub(crate) fn advise(report: &mut RunReport, accept: String, ratchet: Option<String>) {
    let counts = report.summary.counts;
    let is_within_tolerance = counts.passed == counts.cases() && report.errors.is_empty();
    let Some(comparison) = report.comparison.as_mut().filter(|_| is_within_tolerance) else {
        return;
    };
    if !comparison.passes() {
        comparison.remarks.push(format!("To accept this change: {accept}"));
    } else if let Some(ratchet) = ratchet.filter(|_| comparison.is_clear_improvement) {
        comparison.remarks.push(format!("This run is clearly more accurate than the baseline. To hold later runs to it: {ratchet}"));
    }
}
