//! The limits on the size and shape of a file.

/// The longest line of delimited text, in bytes.
pub(super) const LONGEST_LINE: usize = 16 << 20;

/// The most lines above a table, not counting comments and empty ones.
pub(super) const MOST_LINES_ABOVE: usize = 100;

/// The most arrays and objects inside one another.
pub(super) const DEEPEST_NESTING: usize = 32;

/// The most memory, in bytes, for one value that is held whole. An array of rows is read
/// row by row, so this does not limit it.
pub(super) const LARGEST_OBJECT: usize = 128 << 20;
