//! Lets the Python half of the package do its work in the default floating-point mode.

use knight_machine::FloatMode;
use pyo3::prelude::*;
use pyo3::types::PyTuple;

/// `with DefaultMode():` puts the thread in the default mode, and then gives it its own back.
///
/// Every call of this module is made in such a block, and so is every conversion of a number. The
/// threads that we start there inherit the mode. Only the user's function runs outside.
#[pyclass(frozen, module = "knight_verify._native")]
pub(crate) struct DefaultMode {
    before: FloatMode,
}

#[pymethods]
impl DefaultMode {
    #[new]
    fn new() -> Self {
        Self { before: FloatMode::current() }
    }

    fn __enter__(&self) {
        FloatMode::DEFAULT.set();
    }

    #[pyo3(signature = (*_exception))]
    fn __exit__(&self, _exception: &Bound<'_, PyTuple>) {
        self.before.set();
    }
}
