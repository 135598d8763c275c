//! Replaces a file in one step, so that a reader, a full disk or a kill finds either the old
//! content or the new.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use knight_judge::Error;
use tempfile::NamedTempFile;

pub(crate) fn replace(path: &Path, mut content: impl Read) -> io::Result<()> {
    let target = resolve(path)?;
    let mut staged = stage(&target)?;
    io::copy(&mut content, staged.as_file_mut())?;
    staged.as_file().sync_all()?;
    staged.persist(target).map(drop).map_err(|failure| failure.error)
}

/// The absolute path of the file itself, behind any link, whether or not the file is there yet.
pub(crate) fn resolve(path: &Path) -> io::Result<PathBuf> {
    if path.is_dir() || path.to_string_lossy().ends_with('/') {
        return Err(io::ErrorKind::IsADirectory.into());
    }
    // Links that form a circle give another error, so the recursion ends.
    match path.canonicalize() {
        Err(error) if error.kind() == io::ErrorKind::NotFound => {}
        found => return found,
    }
    let path = std::path::absolute(path)?;
    let (folder, file) =
        path.parent().zip(path.file_name()).ok_or(io::ErrorKind::InvalidFilename)?;
    match path.read_link() {
        Ok(target) => resolve(&folder.join(target)),
        Err(_) => Ok(folder.canonicalize()?.join(file)),
    }
}

/// An empty file beside `target`, with the permissions that `target` has or would get.
pub(crate) fn stage(target: &Path) -> io::Result<NamedTempFile> {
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

pub(crate) fn unwritable(path: &Path, error: &io::Error) -> Error {
    let fix = match error.kind() {
        io::ErrorKind::NotFound => "create its folder first",
        io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded | io::ErrorKind::FileTooLarge => {
            "make room, or choose another place"
        }
        _ => "choose a file that can be written",
    };
    Error::Io(format!("cannot write {}: {error}; {fix}", path.display()))
}
