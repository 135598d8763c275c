//! Finding the solutions under a folder.

use std::io;
use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use super::language::Language;
use knight_files::name;

/// How many of the skipped files are named.
const NAMED: usize = 10;

/// These files mark a folder that a tool has made: a Python environment, or Cargo's `target`.
const TOOL_MARKERS: [&str; 2] = ["pyvenv.cfg", "CACHEDIR.TAG"];

/// What lies under a folder, in the order of the names. Hidden files and folders are left out.
#[derive(Debug, Default)]
pub struct Folder {
    /// The files in a language that we know.
    pub solutions: Vec<PathBuf>,
    /// The other files, and the folders of packages and build output.
    skipped: Vec<PathBuf>,
    /// What could not be looked at, and why.
    pub unreadable: Vec<(PathBuf, io::Error)>,
}

impl Folder {
    /// Whether `path` is named like a file in a language that we know.
    pub fn is_solution(path: &Path) -> bool {
        Language::of(path).is_ok()
    }

    /// Looks through `root` at every depth, and follows links.
    pub fn read(root: &Path) -> Self {
        let mut folder = Self::default();
        let walk = WalkDir::new(root).min_depth(1).follow_links(true).sort_by_file_name();
        let mut walk = walk.into_iter().filter_entry(|entry| !is_hidden(entry.path()));
        while let Some(entry) = walk.next() {
            match entry {
                Ok(entry) if belongs_to_a_tool(&entry) => {
                    walk.skip_current_dir();
                    folder.skipped.push(entry.into_path());
                }
                Ok(entry) if entry.file_type().is_dir() => {}
                Ok(entry) if entry.file_type().is_file() && Self::is_solution(entry.path()) => {
                    folder.solutions.push(entry.into_path());
                }
                Ok(entry) => folder.skipped.push(entry.into_path()),
                // Editors' lock files are hidden, dangling links. A link loop leads to no new file.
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

    /// Names the skipped files, since one may be a solution in a language that we do not know.
    pub fn note(&self) -> Option<String> {
        let mut names: Vec<String> = self.skipped.iter().map(|path| name(path)).collect();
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
