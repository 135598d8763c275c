//! From a path to a solution, or to advice if the file lacks the function.

use std::path::Path;

use super::builder::Builder;
use super::built::Solution;
use super::entry::Entry;
use super::error::Error;
use super::language::Language;
use super::suggestion;

impl Solution {
    /// Builds `entry` of the file at `path`, in the language that its extension names.
    pub fn build(path: &Path, entry: &Entry) -> Result<Self, Error> {
        // Checked first, so that a misspelt folder is reported as missing, not as an unknown language.
        path.metadata().map_err(|source| Error::Read { path: path.to_owned(), source })?;
        Self::build_with(&mut Builder::open(Language::of(path)?, path, entry.is_foreign)?, entry)
    }

    pub(super) fn build_with(builder: &mut Builder, entry: &Entry) -> Result<Self, Error> {
        match builder.build(entry) {
            Err(Error::NoFunction { path, problem, .. }) => {
                let (advice, hint) = suggestion::advice(builder);
                Err(Error::NoFunction { path, problem, advice, hint })
            }
            launch => Self::new(builder, launch?),
        }
    }
}
