use knight_machine::{BackendError, Cost};

/// Why a probability was not computed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The machine does not grant the memory.
    #[error(
        "the float method needs more memory than this machine grants; use a smaller board or fewer moves"
    )]
    OutOfMemory,
    /// `VERIFY_SIMD` cannot be honoured.
    #[error(transparent)]
    Backend(#[from] BackendError),
    /// A walk was asked to go back, or past the last move that it was set up for.
    #[error(
        "cannot advance to move {0}; go forward only, and no further than the last move given at the start"
    )]
    MoveOutOfRange(u64),
}

/// Refuses work whose memory would not be granted.
pub(crate) fn check_memory(cost: Cost) -> Result<(), Error> {
    if cost.can_allocate() { Ok(()) } else { Err(Error::OutOfMemory) }
}
