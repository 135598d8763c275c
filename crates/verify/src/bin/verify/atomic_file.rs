//! Writes our files so that nothing is lost.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use knight_judge::Error;
use knight_sources::files::name;
use knight_sources::program::process::uninterrupted;
use tempfile::NamedTempFile;

/// Refuses outputs that cannot be written, or that would overwrite an input or each other.
pub(super) fn check_outputs(outputs: &[&Path], inputs: &[&Path]) -> Result<(), Error> {
    let mut taken: Vec<PathBuf> =
        inputs.iter().filter_map(|input| input.canonicalize().ok()).collect();
    for &path in outputs {
        // Only an input is harmed by what is appended to it.
        if is_appended(path)
            && !path.canonicalize().is_ok_and(|file| file.is_file() && taken.contains(&file))
        {
            continue;
        }
        if path == Path::new("-") {
            return Err(Error::Input(
                "- is no file to write; name one, or use /dev/stdout".to_owned(),
            ));
        }
        let target = resolve(path)
            .and_then(|target| uninterrupted(|| stage(&target).map(|_| target)))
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
/// content or the new. What others write to as well is added to instead.
pub(super) fn write(path: &Path, content: &str) -> Result<(), Error> {
    let written = if is_appended(path) {
        append(path, content)
    } else {
        uninterrupted(|| replace(path, content))
    };
    match written {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(unwritable(path, &error)),
        _ => Ok(()),
    }
}

fn replace(path: &Path, content: &str) -> io::Result<()> {
    let target = resolve(path)?;
    let mut staged = stage(&target)?;
    staged.as_file_mut().write_all(content.as_bytes())?;
    staged.as_file().sync_all()?;
    staged.persist(target).map(drop).map_err(|failure| failure.error)
}

fn append(path: &Path, content: &str) -> io::Result<()> {
    let open = || File::options().append(true).create(true).open(path);
    own_stream(path).map_or_else(open, Ok)?.write_all(content.as_bytes())
}

/// Whether `path` is a device, a pipe, an open descriptor or GitHub's summary of this step.
fn is_appended(path: &Path) -> bool {
    let is_same = |one: &Path, other: &Path| {
        one == other || one.canonicalize().is_ok_and(|one| other.canonicalize().ok() == Some(one))
    };
    fs::metadata(path).is_ok_and(|found| !found.is_file() && !found.is_dir())
        || own_stream(path).is_some()
        || path.parent().is_some_and(|folder| is_same(folder, Path::new("/dev/fd")))
        || std::env::var_os("GITHUB_STEP_SUMMARY").is_some_and(|name| is_same(path, name.as_ref()))
}

/// Our standard output or error, if `path` names it. Opened anew, it would have a position of its
/// own, and the two would overwrite each other.
#[cfg(unix)]
fn own_stream(path: &Path) -> Option<File> {
    use std::os::fd::AsFd;
    use std::os::unix::fs::MetadataExt;

    let identity =
        |found: io::Result<fs::Metadata>| found.ok().map(|file| (file.dev(), file.ino()));
    let wanted = identity(fs::metadata(path))?;
    let streams = [io::stdout().as_fd(), io::stderr().as_fd()].map(|fd| fd.try_clone_to_owned());
    streams
        .into_iter()
        .flatten()
        .map(File::from)
        .find(|file| identity(file.metadata()) == Some(wanted))
}

#[cfg(not(unix))]
fn own_stream(_: &Path) -> Option<File> {
    None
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
