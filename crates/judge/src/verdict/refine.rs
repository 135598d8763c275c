//! Repeats a comparison at growing precision.

/// Calls `ask` with more and more bits. It stops when there is an answer, or when the bits are
/// enough to hold numbers of `length` bits and their products exactly.
pub(super) fn refine<T>(length: u64, mut ask: impl FnMut(u64) -> Option<T>) -> Option<T> {
    const FIRST: u64 = 192;
    /// Enough for any f64, and any power of ten within its range.
    const ALWAYS: u64 = 8192;
    let mut precisions = std::iter::successors(Some(FIRST), |&bits| {
        (bits < ALWAYS + 8 * length).then_some(2 * bits)
    });
    precisions.find_map(&mut ask)
}
