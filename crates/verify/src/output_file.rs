//! Writes our files so that nothing is lost.

use std::fs::{self, File};
use std::io::{self, BufWriter, Seek, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use knight_judge::Error;

use crate::atomic_file::{replace, resolve, stage, unwritable};

/// Does some work to its end before an interrupt takes effect.
type Shield = fn(&mut dyn FnMut());

/// Writes the files of one command, or of one call of a library.
#[derive(Clone, Debug, Default)]
pub struct Writer {
    /// The files that the run reads.
    pub inputs: Vec<PathBuf>,
    /// The command has one. A library leaves signals to the program that calls it.
    pub shield: Option<Shield>,
}

impl Writer {
    /// Refuses outputs that cannot be written, or that would overwrite an input or each other.
    pub(crate) fn check(&self, outputs: &[&Path]) -> Result<(), Error> {
        let mut taken: Vec<PathBuf> =
            self.inputs.iter().filter_map(|input| input.canonicalize().ok()).collect();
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
            let target = resolve(path).map_err(|error| unwritable(path, &error))?;
            explain(path, self.shielded(|| stage(&target).map(drop)))?;
            if taken.contains(&target) {
                return Err(Error::Input(format!(
                    "{} is named twice, and writing it would destroy the other use; choose another name",
                    path.display()
                )));
            }
            taken.push(target);
        }
        Ok(())
    }

    /// Replaces the file in one step. A file that others write to as well is added to instead.
    pub(crate) fn write(&self, path: &Path, content: &str) -> Result<(), Error> {
        let written = if is_appended(path) {
            open_to_append(path).and_then(|mut file| file.write_all(content.as_bytes()))
        } else {
            self.shielded(|| replace(path, content.as_bytes()))
        };
        explain(path, written)
    }

    /// Gives the file of `stream` its content.
    pub(crate) fn finish(&self, stream: Stream) -> Result<(), Error> {
        let buffered = stream.file.into_inner().unwrap_or_else(PoisonError::into_inner);
        let finished = buffered.into_inner().map_err(io::Error::from).and_then(|mut file| {
            if stream.is_appended {
                return Ok(());
            }
            file.rewind().and_then(|()| self.shielded(|| replace(&stream.path, &file)))
        });
        explain(&stream.path, finished)
    }

    fn shielded(&self, mut work: impl FnMut() -> io::Result<()>) -> io::Result<()> {
        let Some(shield) = self.shield else { return work() };
        let mut done = Ok(());
        shield(&mut || done = work());
        done
    }
}

/// Whether both paths name one file that exists.
pub(crate) fn is_same_file(one: &Path, other: &Path) -> bool {
    one.canonicalize().is_ok_and(|one| other.canonicalize().is_ok_and(|other| one == other))
}

/// A reader that has left is no error.
fn explain(path: &Path, written: io::Result<()>) -> Result<(), Error> {
    match written {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(unwritable(path, &error)),
        _ => Ok(()),
    }
}

fn open_to_append(path: &Path) -> io::Result<File> {
    own_stream(path).map_or_else(|| File::options().append(true).create(true).open(path), Ok)
}

/// Whether `path` is a device, a pipe, an open descriptor or GitHub's summary of this step.
fn is_appended(path: &Path) -> bool {
    let is_same = |one: &Path, other: &Path| one == other || is_same_file(one, other);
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

/// An output that is written line by line. A file gets its content only once that is complete.
pub(crate) struct Stream {
    path: PathBuf,
    is_appended: bool,
    /// The output itself if it is appended to, and else a nameless file beside it.
    file: Mutex<BufWriter<File>>,
}

impl Stream {
    pub(crate) fn open(path: &Path) -> Result<Self, Error> {
        let is_appended = is_appended(path);
        let nameless = || tempfile::tempfile_in(resolve(path)?.parent().unwrap_or(path));
        let file = if is_appended { open_to_append(path) } else { nameless() };
        let file = Mutex::new(BufWriter::new(file.map_err(|error| unwritable(path, &error))?));
        Ok(Self { path: path.to_owned(), is_appended, file })
    }

    pub(crate) fn write(&self, line: &str) -> Result<(), Error> {
        let mut file = self.file.lock().unwrap_or_else(PoisonError::into_inner);
        explain(&self.path, file.write_all(line.as_bytes()))
    }
}
