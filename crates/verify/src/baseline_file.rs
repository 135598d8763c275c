//! The baseline of a [`Validator`](crate::Validator), on disk.

use std::fs;
use std::path::{Path, PathBuf};

use knight_judge::Error;
use knight_judge::baseline::{LoadedBaseline, Slack};
use knight_judge::report::RunReport;
use knight_judge::wording::Interface;

#[derive(Clone, Debug, Default)]
pub(crate) enum BaselineUse {
    #[default]
    None,
    Gate(PathBuf),
    Save(PathBuf),
}

pub(crate) fn load(path: &Path, slack: Option<Slack>) -> Result<LoadedBaseline, Error> {
    let name = path.display().to_string();
    LoadedBaseline::new(name, fs::read_to_string(path), slack, Interface::Library)
}

/// Replaces the file in one step, so that a write that fails leaves the old one whole.
pub(crate) fn save(path: &Path, text: &str, report: &mut RunReport) -> Result<(), Error> {
    let old = path.canonicalize().ok();
    let target = old.as_deref().unwrap_or(path);
    let staged = target.with_added_extension(format!("{}.new", std::process::id()));
    if let Err(error) = fs::write(&staged, text).and_then(|()| fs::rename(&staged, target)) {
        _ = fs::remove_file(staged);
        return Err(Error::Io(format!(
            "cannot write {}: {error}; choose a file in a folder that exists and can be written",
            path.display()
        )));
    }
    let warning = old.and_then(|_| report.overwrite_warning(&path.display().to_string()));
    report.notes.extend(warning);
    Ok(())
}
