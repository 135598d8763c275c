//! Writes our files so that nothing is lost. A file that holds anything is replaced only if it is our
//! own output of the same kind, and no input of the run.

use std::fs::{self, File};
use std::io::{self, BufWriter, Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use knight_judge::Error;
use knight_judge::wording::Interface;
use same_file::Handle;

use crate::atomic_file::{replace, resolve, stage, unwritable};
use crate::output_kind::Kind;

/// Does some work to its end before an interrupt takes effect.
type Shield = fn(&mut dyn FnMut());

/// Writes the files of one command, or of one call of a library.
#[derive(Clone, Debug, Default)]
pub struct Writer {
    /// The files that the run reads. `-` is standard input.
    pub inputs: Vec<PathBuf>,
    pub interface: Interface,
    /// The command has one. A library leaves signals to the program that calls it.
    pub shield: Option<Shield>,
}

impl Writer {
    /// Refuses outputs that cannot be written, or that would destroy a file or each other.
    pub(crate) fn check(&self, outputs: &[(Kind, &Path)]) -> Result<(), Error> {
        outputs.iter().try_for_each(|&(kind, path)| self.check_among(kind, path, outputs))
    }

    /// The same for one of `outputs`.
    pub(crate) fn check_among(
        &self,
        kind: Kind,
        path: &Path,
        outputs: &[(Kind, &Path)],
    ) -> Result<(), Error> {
        if path == Path::new("-") {
            return Err(Error::Input(
                "- is no file to write; name one, or use /dev/stdout".to_owned(),
            ));
        }
        let is_read = |input: &PathBuf| match input == Path::new("-") {
            true => identity(path).is_some_and(|file| Handle::stdin().is_ok_and(|it| it == file)),
            false => is_same_file(input, path),
        };
        if path.is_file() && self.inputs.iter().any(is_read) {
            return Err(self.refusal(kind, path, "is an input of this run"));
        }
        if is_appended(path) {
            return Ok(());
        }
        let target = resolve(path).map_err(|error| unwritable(path, &error))?;
        self.check_content(kind, path)?;
        explain(path, self.shielded(|| stage(&target).map(drop)))?;
        // A file that holds something is of one kind, and is refused for the other by its content.
        let is_empty = !fs::metadata(path).is_ok_and(|file| file.len() > 0);
        let is_same = |other: &&(Kind, &Path)| resolve(other.1).is_ok_and(|it| it == target);
        match is_empty && outputs.iter().filter(is_same).count() > 1 {
            true => Err(self.refusal(kind, path, "is named twice")),
            false => Ok(()),
        }
    }

    fn check_content(&self, kind: Kind, path: &Path) -> Result<(), Error> {
        match read_start(path, kind.telling_bytes()) {
            Ok(text) if text.is_empty() || kind.is_of(&text) => Ok(()),
            Ok(_) => Err(self.refusal(kind, path, "exists and holds something else")),
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(()),
            Err(error) => Err(unwritable(path, &error)),
        }
    }

    fn refusal(&self, kind: Kind, path: &Path, why: &str) -> Error {
        let ((option, content), name) = (kind.described(), path.display());
        let option = self.interface.option(option, "FILE");
        Error::Input(format!(
            "{name} {why}, and {option} would write {content} over it; give another name for that output"
        ))
    }

    /// Replaces the file in one step. A file that others write to as well is added to instead.
    pub(crate) fn write(&self, kind: Kind, path: &Path, content: &str) -> Result<(), Error> {
        if is_appended(path) {
            return explain(
                path,
                open_to_append(path).and_then(|mut it| it.write_all(content.as_bytes())),
            );
        }
        self.check_content(kind, path)?;
        explain(path, self.shielded(|| replace(path, content.as_bytes())))
    }

    /// Gives the file of `stream` its content.
    pub(crate) fn finish(&self, kind: Kind, stream: Stream) -> Result<(), Error> {
        let (path, buffered) = (&stream.path, stream.file.into_inner());
        let file =
            buffered.unwrap_or_else(PoisonError::into_inner).into_inner().map_err(io::Error::from);
        if stream.is_appended {
            return explain(path, file.map(drop));
        }
        self.check_content(kind, path)?;
        let persist =
            |mut file: File| file.rewind().and_then(|()| self.shielded(|| replace(path, &file)));
        explain(path, file.and_then(persist))
    }

    fn shielded(&self, mut work: impl FnMut() -> io::Result<()>) -> io::Result<()> {
        let Some(shield) = self.shield else { return work() };
        let mut done = Ok(());
        shield(&mut || done = work());
        done
    }
}

/// Finds out whether there is room for `content` in `path`, and leaves the file as it is.
pub(crate) fn check_room(path: &Path, content: &str) -> Result<(), Error> {
    if is_appended(path) {
        return Ok(());
    }
    explain(path, nameless_beside(path).and_then(|mut file| file.write_all(content.as_bytes())))
}

/// Up to `most` bytes of a file. A byte-order mark decides the encoding, which is otherwise UTF-8.
pub(crate) fn read_start(path: &Path, most: u64) -> io::Result<String> {
    let mut bytes = Vec::new();
    File::open(path)?.take(most).read_to_end(&mut bytes)?;
    Ok(encoding_rs::UTF_8.decode(&bytes).0.into_owned())
}

/// Whether both paths name one regular file.
pub(crate) fn is_same_file(one: &Path, other: &Path) -> bool {
    identity(one).is_some_and(|one| identity(other) == Some(one))
}

/// Only a regular file is opened for this, because opening a pipe would wait for its other end.
fn identity(path: &Path) -> Option<Handle> {
    Handle::from_path(Some(path).filter(|path| path.is_file())?).ok()
}

fn nameless_beside(path: &Path) -> io::Result<File> {
    tempfile::tempfile_in(resolve(path)?.parent().unwrap_or(path))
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
    let is_same = |one: &Path, other: &Path| {
        one == other
            || one.canonicalize().is_ok_and(|one| other.canonicalize().is_ok_and(|it| it == one))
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
    let streams = [(io::stdout().as_fd(), "/dev/stdout"), (io::stderr().as_fd(), "/dev/stderr")]
        .map(|(stream, name)| Some((File::from(stream.try_clone_to_owned().ok()?), name)));
    let wanted = identity(fs::metadata(path));
    // On macOS, the two names have a device number of their own, and not that of the stream's file.
    let is_named = |(file, name): &(File, &str)| {
        path == Path::new(name) || wanted.is_some() && identity(file.metadata()) == wanted
    };
    streams.into_iter().flatten().find(is_named).map(|(file, _)| file)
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
        let file = if is_appended { open_to_append(path) } else { nameless_beside(path) };
        let file = Mutex::new(BufWriter::new(file.map_err(|error| unwritable(path, &error))?));
        Ok(Self { path: path.to_owned(), is_appended, file })
    }

    pub(crate) fn write(&self, line: &str) -> Result<(), Error> {
        let mut file = self.file.lock().unwrap_or_else(PoisonError::into_inner);
        explain(&self.path, file.write_all(line.as_bytes()))
    }
}
