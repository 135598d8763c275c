//! Where a claim is in its file.

use std::fmt;
use std::sync::Arc;

/// It is displayed as `results.csv:3` or `table.npy[30, 6, 4]`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Origin {
    pub file: Arc<str>,
    pub place: Place,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Place {
    /// A line of text, from 1.
    Line(u64),
    /// A row or cell of an array: the first `axes` of `index`.
    Index { index: [u64; 3], axes: u8 },
}

impl Place {
    /// The place with this index on up to three axes.
    #[inline]
    pub fn index(given: &[u64]) -> Self {
        let mut index = [0; 3];
        index[..given.len()].copy_from_slice(given);
        Self::Index { index, axes: given.len() as u8 }
    }
}

impl Origin {
    pub fn line(&self) -> Option<u64> {
        match self.place {
            Place::Line(line) => Some(line),
            Place::Index { .. } => None,
        }
    }

    pub fn index(&self) -> Option<&[u64]> {
        match &self.place {
            Place::Line(_) => None,
            Place::Index { index, axes } => Some(&index[..usize::from(*axes)]),
        }
    }
}

impl fmt::Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.place {
            Place::Line(line) => write!(f, "{}:{line}", self.file),
            Place::Index { index, axes } => write!(f, "{}{:?}", self.file, &index[..axes.into()]),
        }
    }
}
