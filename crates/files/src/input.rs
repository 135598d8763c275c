//! One argument of `check`, opened far enough to tell what it holds.

use std::fs;
use std::io::{Cursor, Read};
use std::path::Path;

use knight_judge::claim::Precision;

use super::arrays::{Array, Header, MAGIC};
use super::error::Error;
use super::open::open;

pub struct Input<'a> {
    pub(super) path: &'a Path,
    pub(super) content: Result<Content<'a>, Error>,
}

pub(super) enum Content<'a> {
    Folder,
    Text(Box<dyn Read + 'a>),
    /// An array whose numbers have yet to be read.
    Npy(Header, Box<dyn Read + 'a>),
    Array(Array),
}

impl<'a> Input<'a> {
    pub fn open(path: &'a Path) -> Self {
        let metadata = fs::metadata(path).ok().filter(|_| path != Path::new("-"));
        if metadata.as_ref().is_some_and(fs::Metadata::is_dir) {
            return Self { path, content: Ok(Content::Folder) };
        }
        let length = metadata.filter(fs::Metadata::is_file).map(|file| file.len());
        Self { path, content: open(path).map_err(Error::from).and_then(|it| content(it, length)) }
    }

    /// A text or a `.npy` array that is read from `input`, and is called `path` in reports.
    /// `length` is its size in bytes, if that is known.
    pub fn new(path: &'a Path, input: impl Read + 'a, length: Option<u64>) -> Self {
        Self { path, content: content(input, length) }
    }

    /// An array that is in memory, and is called `path` in reports.
    pub fn of_array(path: &'a Path, array: Array) -> Self {
        Self { path, content: Ok(Content::Array(array)) }
    }

    /// The type that its results are judged as, unless the user names one.
    pub fn precision(&self) -> Precision {
        match &self.content {
            Ok(Content::Npy(header, _) | Content::Array(Array { header, .. })) => header.precision,
            _ => Precision::default(),
        }
    }
}

fn content<'a>(mut input: impl Read + 'a, length: Option<u64>) -> Result<Content<'a>, Error> {
    let mut start = Vec::new();
    input.by_ref().take(MAGIC.len() as u64).read_to_end(&mut start)?;
    let is_array = start == MAGIC;
    let mut input = Box::new(Cursor::new(start).chain(input));
    if !is_array {
        return Ok(Content::Text(input));
    }
    Ok(Content::Npy(Header::read(&mut input, length)?, input))
}
