//! Opening the user's files, and writing ours so that nothing is lost.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use crate::Error;

/// The name of a file in reports.
pub(super) fn name(path: &Path) -> String {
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

/// Refuses outputs that cannot be written, or that would overwrite an input or each other.
pub(super) fn check_outputs(outputs: &[&Path], inputs: &[&Path]) -> Result<(), Error> {
    let mut taken: Vec<PathBuf> =
        inputs.iter().filter_map(|input| input.canonicalize().ok()).collect();
    for &path in outputs.iter().filter(|path| !is_stream(path)) {
        if path == Path::new("-") {
            return Err(Error::Input(
                "- is no file to write; name one, or use /dev/stdout".to_owned(),
            ));
        }
        let target = resolve(path)
            .and_then(|target| stage(&target).map(|_| target))
            .map_err(|error| unwritable(path, &error))?;
        if taken.contains(&target) {
            return Err(Error::Input(format!(
                "{} is named twice, and writing it would destroy the other use; choose another name",
                name(path)
            )));
        }
        taken.push(target);
    }
    Ok(())
}

/// Replaces the file in one step, so that a reader, a full disk or a kill finds either the old
/// content or the new.
pub(super) fn write(path: &Path, content: &str) -> Result<(), Error> {
    let replace = || {
        if is_stream(path) {
            return File::options().append(true).open(path)?.write_all(content.as_bytes());
        }
        let target = resolve(path)?;
        let mut staged = stage(&target)?;
        staged.as_file_mut().write_all(content.as_bytes())?;
        staged.as_file().sync_all()?;
        staged.persist(target).map(drop).map_err(|failure| failure.error)
    };
    replace().map_err(|error| unwritable(path, &error))
}

/// A device, a pipe or an open descriptor, which can only be written in place.
fn is_stream(path: &Path) -> bool {
    let is_descriptor = ["/dev/stdout", "/dev/stderr", "/dev/fd", "/proc/self/fd"]
        .iter()
        .any(|known| path.starts_with(known));
    is_descriptor || fs::metadata(path).is_ok_and(|found| !found.is_file() && !found.is_dir())
}

/// The absolute path of the file itself, behind any link.
fn resolve(path: &Path) -> io::Result<PathBuf> {
    if path.is_dir() || name(path).ends_with('/') {
        return Err(io::ErrorKind::IsADirectory.into());
    }
    path.canonicalize().or_else(|_| {
        let path = std::path::absolute(path)?;
        let (folder, file) =
            path.parent().zip(path.file_name()).ok_or(io::ErrorKind::InvalidFilename)?;
        Ok(folder.canonicalize()?.join(file))
    })
}

/// An empty file beside `target`, with the permissions that `target` has or would get.
fn stage(target: &Path) -> io::Result<NamedTempFile> {
    let folder = target.parent().unwrap_or(target);
    let create = |path: &Path| File::create_new(path);
    let staged = tempfile::Builder::new().prefix(".verify-").make_in(folder, create)?;
    match fs::metadata(target) {
        Ok(old) => {
            // A rename would get past a file that its owner has made read-only.
            File::options().write(true).open(target)?;
            staged.as_file().set_permissions(old.permissions())?;
        }
        Err(error) if error.kind() == io::ErrorKind::NotFound => {}
        Err(error) => return Err(error),
    }
    Ok(staged)
}

fn unwritable(path: &Path, error: &io::Error) -> Error {
    let fix = match error.kind() {
        io::ErrorKind::NotFound => "create its folder first",
        io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded | io::ErrorKind::FileTooLarge => {
            "make room, or choose another place"
        }
        _ => "choose a file that can be written",
    };
    Error::Io(format!("cannot write {}: {error}; {fix}", name(path)))
}
