//! compiler_flags.
