//! Reads a `.npy` file of floats.

use std::io::{self, Read};

use knight_judge::claim::Precision;
use knight_judge::wording::count;
use memmap2::MmapMut;
use npyz::{DType, Endianness, NpyHeader, TypeChar};

use crate::error::Error;

/// How every `.npy` file begins.
pub(crate) const MAGIC: &[u8] = b"\x93NUMPY";

/// The longest header, in bytes. NumPy itself loads no longer one.
const LONGEST_HEADER: u64 = 10_000;

const RECORDS: &str = "records with named fields";

fn damaged() -> Error {
    Error::file("the header of the array is damaged or cut off; save it again with numpy.save")
}

fn wrong_type(name: &str) -> Error {
    Error::file(format!("the array holds {name}; save the chances as float64 or float32"))
}

fn cut_off(promised: u64, found: &str) -> Error {
    let promise = format!("the header promises {} bytes of numbers", count(promised));
    Error::file(format!("{promise}, but the file holds {found}; save it again in full"))
}

/// What a file says of its array.
pub(crate) struct Header {
    pub(crate) precision: Precision,
    pub(crate) shape: Vec<u64>,
    /// For each axis, the cells between one index and the next.
    pub(super) strides: Vec<u64>,
    is_big_endian: bool,
    /// The size of the numbers that follow the header.
    pub(crate) bytes: u64,
}

impl Header {
    /// Reads the header of a file, whose `length` is known unless it is a pipe.
    pub(crate) fn read(input: &mut dyn Read, length: Option<u64>) -> Result<Self, Error> {
        let raw = raw_header(input)?;
        let header = NpyHeader::from_reader(&raw[..]).map_err(|_| damaged())?;
        let DType::Plain(kind) = header.dtype() else { return Err(wrong_type(RECORDS)) };
        let precision = match (kind.type_char(), kind.size_field()) {
            (TypeChar::Float, 8) => Precision::F64,
            (TypeChar::Float, 4) => Precision::F32,
            (other, size) => return Err(wrong_type(&type_name(other, size))),
        };
        let promised = header.len() * kind.size_field();
        match length.map(|length| length.saturating_sub(raw.len() as u64)) {
            _ if promised == 0 => {
                Err(Error::file("the array is empty; check that it was filled before it was saved"))
            }
            Some(found) if found < promised => Err(cut_off(promised, &count(found))),
            _ => Ok(Self {
                precision,
                shape: header.shape().to_vec(),
                strides: header.strides().to_vec(),
                is_big_endian: kind.endianness() == Endianness::Big,
                bytes: promised,
            }),
        }
    }
}

/// Reads the header and checks it for `npyz`, which would allocate any stated length, overflow on a
/// vast shape, and take exponential time on nested brackets.
fn raw_header(input: &mut dyn Read) -> Result<Vec<u8>, Error> {
    let mut raw = Vec::new();
    let mut more = |count: u64| {
        let start = raw.len();
        match input.take(count).read_to_end(&mut raw)? as u64 {
            found if found < count => Err(damaged()),
            _ => Ok(raw[start..].to_vec()),
        }
    };
    let version = more(MAGIC.len() as u64 + 2)?[MAGIC.len()];
    let length = more(if version == 1 { 2 } else { 4 })?;
    let length = length.iter().rev().fold(0, |length, &byte| length << 8 | u64::from(byte));
    if length > LONGEST_HEADER {
        return Err(damaged());
    }
    let text = String::from_utf8_lossy(&more(length)?).into_owned();
    if text.contains("'descr': [") {
        return Err(wrong_type(RECORDS));
    }
    let shape = text.split_once('(').and_then(|(_, rest)| rest.split_once(')'));
    let sides = shape.ok_or_else(damaged)?.0.split(',').map(str::trim);
    let bytes = sides
        .filter(|side| !side.is_empty())
        .try_fold(8u64, |bytes, side| bytes.checked_mul(side.parse::<u64>().ok()?.max(1)));
    let is_flat = text.matches(['{', '[', '(']).count() == 2;
    if bytes.is_some() && is_flat { Ok(raw) } else { Err(damaged()) }
}

fn type_name(kind: TypeChar, size: u64) -> String {
    let sized = |name| format!("{name}{}", size.saturating_mul(8));
    match kind {
        TypeChar::Float => sized("float"),
        TypeChar::Int => sized("int"),
        TypeChar::Uint => sized("uint"),
        TypeChar::Complex => sized("complex"),
        TypeChar::Bool => "booleans".to_owned(),
        TypeChar::Object => "Python objects, which are never loaded".to_owned(),
        _ => "something other than numbers".to_owned(),
    }
}

/// The numbers, kept as the file has them.
pub struct Array {
    pub(crate) header: Header,
    bytes: MmapMut,
}

/// Memory for a large array.
pub(super) fn zeroed(bytes: usize) -> io::Result<MmapMut> {
    let memory = MmapMut::map_anon(bytes)?;
    // Faulting in small pages takes longer than judging their cells.
    #[cfg(target_os = "linux")]
    let _ = memory.advise(memmap2::Advice::HugePage);
    Ok(memory)
}

impl Array {
    /// An array of zeros in C order, which the caller fills. The caller has checked that it fits in memory.
    pub fn zeroed(shape: Vec<u64>, precision: Precision, is_big_endian: bool) -> io::Result<Self> {
        let strides = (1..=shape.len()).map(|axis| shape[axis..].iter().product()).collect();
        let bytes = shape.iter().product::<u64>() * if precision == Precision::F32 { 4 } else { 8 };
        let header = Header { precision, shape, strides, is_big_endian, bytes };
        Ok(Self { header, bytes: zeroed(bytes as usize)? })
    }

    pub fn bytes_mut(&mut self) -> &mut [u8] {
        &mut self.bytes
    }

    /// Reads the numbers after `header`. The caller has checked that they fit in memory.
    pub(crate) fn read(header: Header, input: &mut dyn Read) -> Result<Self, Error> {
        let mut bytes = zeroed(header.bytes as usize)?;
        input.read_exact(&mut bytes).map_err(|error| match error.kind() {
            io::ErrorKind::UnexpectedEof => cut_off(header.bytes, "fewer"),
            _ => error.into(),
        })?;
        if io::copy(&mut input.take(1), &mut io::sink())? > 0 {
            let cause = "more data follows the array; save each array in a file of its own";
            return Err(Error::file(cause));
        }
        Ok(Self { header, bytes })
    }

    /// The cell with one `index` for each axis.
    #[inline]
    pub(crate) fn get(&self, index: &[u64]) -> f64 {
        self.cell(index.iter().zip(&self.header.strides).map(|(at, step)| at * step).sum())
    }

    /// The cell at this `place` in the file. An f32 becomes the f64 of the same value.
    #[inline(always)]
    pub(super) fn cell(&self, place: u64) -> f64 {
        let cell = place as usize;
        match (self.header.precision, self.header.is_big_endian) {
            (Precision::F64, false) => f64::from_le_bytes(self.bytes.as_chunks().0[cell]),
            (Precision::F64, true) => f64::from_be_bytes(self.bytes.as_chunks().0[cell]),
            (Precision::F32, false) => f32::from_le_bytes(self.bytes.as_chunks().0[cell]).into(),
            (Precision::F32, true) => f32::from_be_bytes(self.bytes.as_chunks().0[cell]).into(),
        }
    }

    /// All cells in the order of the file, if it holds them as this machine holds an f64.
    pub(super) fn native(&self) -> Option<&[f64]> {
        let is_native = self.header.is_big_endian == cfg!(target_endian = "big");
        let is_wanted = is_native && self.header.precision == Precision::F64;
        bytemuck::try_cast_slice(&self.bytes).ok().filter(|_| is_wanted)
    }
}
