//! Judges an array, or finds its errors. Each function takes a `memoryview`, and the type of its
//! cells as NumPy writes it, such as `<f8`.

use std::iter;
use std::path::Path;
use std::sync::Arc;

use knight_accuracy::yardstick::Effort;
use knight_board::parse_whole;
use knight_files::{Array, CheckOptions, Input, Layout};
use knight_judge::claim::Precision;
use knight_machine::Cost;
use knight_verify::run::Run;
use knight_verify::source::Files;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use pyo3::types::{PyBytes, PySlice};

use crate::answers::limits;
use crate::judging::{Rendered, render};
use crate::options::Options;
use crate::{exception, worker};

/// What reports call an array, as in `array[30, 6, 4]`.
const ARRAY: &str = "array";
/// About this much of an array is copied at a time, so that the copy stays in the cache.
const SLICE_BYTES: usize = 1 << 17;

/// Judges the array as `verify check` judges it in a `.npy` file.
#[pyfunction]
pub(crate) fn judge_array(
    view: &Bound<'_, PyAny>,
    dtype: &str,
    options: Options,
) -> PyResult<Rendered> {
    let check = CheckOptions {
        layout: Layout { columns: options.get("columns", str::parse)?, ..Layout::default() },
        grid: options.get("grid", parse_whole)?,
        ..CheckOptions::default()
    };
    let (run, array) = (Arc::new(start(dtype, &options)?), copy(view, dtype, 0)?);
    let judging = Arc::clone(&run);
    let judged = worker::run(view.py(), move |_| {
        let inputs = iter::once(Input::of_array(Path::new(ARRAY), array));
        let list = judging.admit(Arc::default())?;
        judging.judge_source(&list, &mut Files { inputs, options: &check, list: list.clone() })
    })?;
    Ok(render(&run.finish(judged).map_err(exception)?))
}

/// Signed errors as f64 in C order.
#[pyclass(frozen, module = "knight_verify._native")]
pub struct Errors(Box<dyn AsRef<[u8]> + Send + Sync>);

#[pymethods]
impl Errors {
    fn write_to(&self, memory: &Bound<'_, PyAny>) -> PyResult<()> {
        let write = |slice| memory.call_method1("write", (PyBytes::new(memory.py(), slice),));
        (*self.0).as_ref().chunks(SLICE_BYTES).try_for_each(|slice| write(slice).map(drop))
    }
}

/// The errors, and a note if the array does not begin as expected.
#[pyfunction]
pub(crate) fn errors(
    view: &Bound<'_, PyAny>,
    dtype: &str,
    options: Options,
) -> PyResult<(Errors, Option<String>)> {
    let (grid, run) = (options.get("grid", parse_whole)?, start(dtype, &options)?);
    let array = copy(view, dtype, size_of::<f64>())?;
    let (errors, note) =
        worker::run(view.py(), move |_| knight_files::signed_errors(array, grid, &run.judge()))?;
    Ok((Errors(Box::new(errors)), note))
}

fn start(dtype: &str, options: &Options) -> PyResult<Run> {
    let mut settings = options.settings("the array".to_owned())?;
    settings.effort = Effort::Quick;
    if !options.has("float") {
        settings.subject.rule.precision = precision(dtype);
    }
    Run::new(settings).map_err(exception)
}

fn precision(dtype: &str) -> Precision {
    if dtype.ends_with("f4") { Precision::F32 } else { Precision::F64 }
}

/// Our own copy of the array, in C order. The work on it needs `more` bytes for each cell.
fn copy(view: &Bound<'_, PyAny>, dtype: &str, more: usize) -> PyResult<Array> {
    let shape: Vec<u64> = view.getattr("shape")?.extract()?;
    let bytes: usize = view.getattr("nbytes")?.extract()?;
    let cells: f64 = shape.iter().map(|&side| side as f64).product();
    let size = Cost::new(0.0, bytes as f64 + cells * more as f64);
    limits().admit("the array", size, "give a part of it").map_err(exception)?;
    if shape.is_empty() || bytes == 0 {
        let what = if bytes == 0 { "empty" } else { "0D" };
        let message = format!("the array is {what}; give a table of boards, or one board");
        return Err(PyValueError::new_err(message));
    }
    // Python's stable ABI has no direct access to a buffer before 3.11, and a second copy of the whole
    // would take as long as the judging. So we copy slices along the first axis, of `step` indices each.
    let index_bytes = bytes / shape[0] as usize;
    let step = SLICE_BYTES.div_ceil(index_bytes);
    let mut array = Array::zeroed(shape, precision(dtype), dtype.starts_with('>'))?;
    for (first, part) in (0..).step_by(step).zip(array.bytes_mut().chunks_mut(step * index_bytes)) {
        let slice = view.get_item(PySlice::new(view.py(), first, first + step as isize, 1))?;
        part.copy_from_slice(&slice.call_method0("tobytes")?.extract::<PyBackedBytes>()?);
    }
    Ok(array)
}
