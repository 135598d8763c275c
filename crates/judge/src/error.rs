/// Why results could not be judged. The message names the cause and the fix.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A range, a tolerance or some other input makes no sense.
    #[error("{0}")]
    Input(String),
    /// The work would take too long or too much memory.
    #[error("{0}")]
    Limit(String),
    /// Reading or writing failed.
    #[error("{0}")]
    Io(String),
    /// Some numbers do not make a board or a case.
    #[error(transparent)]
    Case(#[from] knight_board::Error),
    /// The float core refused.
    #[error(transparent)]
    Float(#[from] core_f64::Error),
    /// The exact core refused.
    #[error(transparent)]
    Exact(#[from] core_exact::Error),
}
