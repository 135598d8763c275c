"""Judges arrays, and finds the errors of their cells."""

import math
import mmap
import sys
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any, Literal, Optional, SupportsIndex

from . import _native
from ._arguments import ARRAY, ArrayOptions, Unpack, option_words
from ._reports import Report


def judge_array(array: Any, /, **options: Unpack[ArrayOptions]) -> Report:
    """Judges every cell of `array[k, row, col]`, as `verify check` judges it in a .npy file.

    The array holds float64 or float32, in any layout. It is anything with the buffer protocol or with
    `__array__`, such as a NumPy array, a DataFrame or a PyTorch tensor. A float32 array is judged in
    single precision. A masked cell holds no result, so it raises `ValueError`.

    With `grid=K`, a 3D array starts with the board after K moves, and a 2D array is that one board.
    Without it, a 2D array holds rows of n, k, row, col and value, or of the `columns` that you list, such
    as "n,row,col,k,value". The columns of a DataFrame are known by their names.
    The keywords for tolerances, `float`, baselines, `csv` and `max_failures` are those of `judge`.
    """
    words = option_words(options, ARRAY)
    names = list(getattr(array, "columns", ()))
    if "grid" not in words and any(isinstance(name, str) for name in names):
        words.setdefault("columns", ",".join(map(str, names)))
    with _cells(array) as (view, dtype):
        return Report(_native.judge_array(view, dtype, words))


def errors(
    array: Any, /, *, grid: Optional[SupportsIndex] = None, float: Optional[Literal["f64", "f32"]] = None
) -> Any:
    """The signed error in ULPs of every cell of `array[k, row, col]`. One that is too high is positive.

    The result is a `memoryview` of float64 in the shape of the array, which `numpy.asarray` takes without
    a copy. A cell with no finite error has NaN: it is a NaN, an infinity, or not 0 where the answer is 0.
    The array, `grid` and `float` are as for `judge_array`, except that it cannot hold rows of results.
    """
    words = option_words({"grid": grid, "float": float}, ARRAY)
    with _cells(array) as (view, dtype):
        (found, note), shape = _native.errors(view, dtype, words), view.shape or ()
    if note:
        warnings.warn(note, stacklevel=2)
    memory = _memory(8 * math.prod(shape))
    found.write_to(memory)
    return memoryview(memory).cast("d", shape)


def _memory(size: int) -> mmap.mmap:
    """Memory in huge pages where there are any. Faulting in small ones takes as long as finding the errors."""
    if sys.platform == "win32":
        return mmap.mmap(-1, size)
    memory = mmap.mmap(-1, size, mmap.MAP_PRIVATE)
    with suppress(AttributeError, OSError):
        memory.madvise(mmap.MADV_HUGEPAGE)
    return memory


@contextmanager
def _cells(array: Any) -> Iterator[tuple[memoryview, str]]:
    """A view of the cells and their type as NumPy writes it, in the default floating-point mode."""
    try:
        view = memoryview(array)
    except TypeError:
        if not hasattr(array, "__array__"):
            raise TypeError(f"give an array such as NumPy's, not {type(array).__name__}") from None
        array = array.__array__()
        view = memoryview(array)
    with view, _native.DefaultMode():
        order, kind = view.format[:-1], view.format[-1:]
        if kind not in ("d", "f") or order not in ("", "@", "=", "<", ">", "!"):
            held = getattr(array, "dtype", f"the format {view.format!r}")
            raise TypeError(f"the array holds {held}; give the chances as float64 or float32")
        _refuse_masked_cells(array)
        is_big_endian = order in (">", "!") or (order != "<" and sys.byteorder == "big")
        yield view, f"{'>' if is_big_endian else '<'}f{view.itemsize}"


def _refuse_masked_cells(array: Any) -> None:
    """The buffer of a masked array shows whatever lies under the mask, as if it were a result."""
    mask: Any = getattr(array, "mask", None)
    if getattr(mask, "ndim", 0) > 0 and mask.any():
        first = ", ".join(str(indices[0]) for indices in mask.nonzero())
        raise ValueError(
            f"array[{first}] is masked, so it holds no result ({mask.sum():,} of {mask.size:,} cells are masked); "
            "give a part that has no masked cell, or array.filled(numpy.nan), in which those cells fail"
        )
