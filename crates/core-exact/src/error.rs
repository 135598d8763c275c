use knight_machine::{BackendError, Cost};

/// Why an answer was not computed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The machine does not grant the memory.
    #[error(
        "the reference needs more memory than this machine grants; use a smaller board or fewer moves"
    )]
    OutOfMemory,
    /// More squares are in reach than the counting loop can number.
    #[error(
        "more than 4 billion different squares are in reach; use a smaller board or fewer moves"
    )]
    TooManySquares,
    /// The counts obey no recurrence, as they must. This is a fault of the library or the machine.
    #[error(
        "the walk counts contradict the theory, so no answer is given; please report this case"
    )]
    Unproven,
    /// `VERIFY_SIMD` cannot be honoured.
    #[error(transparent)]
    Backend(#[from] BackendError),
    /// A walk was asked to go back, or past the last move that it was set up for.
    #[error(
        "the counts cannot go to move {0}: they only go forward, up to the last move that they were set up for"
    )]
    MoveOutOfRange(u64),
}

/// Refuses work whose memory the machine does not grant.
pub(crate) fn check_memory(cost: Cost) -> Result<(), Error> {
    cost.can_allocate().then_some(()).ok_or(Error::OutOfMemory)
}
