//! Finding the solutions under a folder.

use std::io;
use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use super::language::Language;
use crate::files::name;

/// How many of the files that were passed over are named.
const NAMED: usize = 10;

/// A folder that holds one of these belongs to a tool: a Python environment, or Cargo's `target`.
const TOOL_MARKERS: [&str; 2] = ["pyvenv.cfg", "CACHEDIR.TAG"];

/// What lies under a folder, in the order of the names. Hidden files and folders are left out.
#[derive(Debug, Default)]
pub struct Folder {
    /// The files in a language that we know.
    pub solutions: Vec<PathBuf>,
    /// The other files, and the folders of packages and build output.
    passed_over: Vec<PathBuf>,
    /// What could not be looked at, and why.
    pub unreadable: Vec<(PathBuf, io::Error)>,
}

impl Folder {
    /// Looks through `root` at every depth, and follows links.
    pub fn read(root: &Path) -> Self {
        let mut folder = Self::default();
        let walk = WalkDir::new(root).min_depth(1).follow_links(true).sort_by_file_name();
        let mut walk = walk.into_iter().filter_entry(|entry| !is_hidden(entry.path()));
        while let Some(entry) = walk.next() {
            match entry {
                Ok(entry) if belongs_to_a_tool(&entry) => {
                    walk.skip_current_dir();
                    folder.passed_over.push(entry.into_path());
                }
                Ok(entry) if entry.file_type().is_dir() => {}
                Ok(entry) if entry.file_type().is_file() && Language::of(entry.path()).is_ok() => {
                    folder.solutions.push(entry.into_path());
                }
                Ok(entry) => folder.passed_over.push(entry.into_path()),
                // An editor's lock file is a link to nothing, and what a loop leads to has been seen.
                Err(error) if error.depth() > 0 && error.path().is_some_and(is_hidden) => {}
                Err(error) if error.loop_ancestor().is_some() => {}
                Err(error) => {
                    let path = error.path().unwrap_or(root).to_owned();
                    let source = error.into_io_error().unwrap_or(io::ErrorKind::Other.into());
                    folder.unreadable.push((path, source));
                }
            }
        }
        folder
    }

    /// Names what was passed over, since it may hold a solution in a language that we do not know.
    pub fn note(&self) -> Option<String> {
        let mut names: Vec<String> = self.passed_over.iter().map(|path| name(path)).collect();
        if names.len() > NAMED {
            let rest = format!("and {} more", names.len() - NAMED);
            names.splice(NAMED.., [rest]);
        }
        (!names.is_empty()).then(|| format!("Not taken for solutions: {}.", names.join(", ")))
    }
}

fn is_hidden(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
}

fn belongs_to_a_tool(entry: &DirEntry) -> bool {
    let is_marked = || TOOL_MARKERS.iter().any(|marker| entry.path().join(marker).exists());
    entry.file_type().is_dir() && (entry.file_name() == "node_modules" || is_marked())
}
