//! Reads a `.npy` file of floats.

use std::io::{self, Read};

use knight_judge::Error;
use knight_judge::claim::Precision;
use knight_judge::wording::count;
use memmap2::MmapMut;
use npyz::{DType, Endianness, NpyHeader, TypeChar};

/// How every `.npy` file begins.
pub(crate) const MAGIC: &[u8] = b"\x93NUMPY";

/// The longest header, in bytes. NumPy itself loads no longer one.
const LONGEST_HEADER: u64 = 10_000;

/// Why a file cannot be read as an array of floats.
#[derive(Debug, thiserror::Error)]
pub(crate) enum NpyError {
    #[error("{0}")]
    Io(#[from] io::Error),
    #[error("the header of the array is damaged or cut off; save it again with numpy.save")]
    Damaged,
    #[error("the array holds {0}; save the chances as float64 or float32")]
    Type(String),
    #[error(
        "the header promises {} bytes of numbers, but the file holds {}; save it again in full",
        count(*promised), count(*found)
    )]
    CutOff { promised: u64, found: u64 },
    #[error("more data follows the array; save each array in a file of its own")]
    Surplus,
    #[error("the array is empty; check that it was filled before it was saved")]
    Empty,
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
    pub(crate) fn read(input: &mut dyn Read, length: Option<u64>) -> Result<Self, NpyError> {
        let raw = raw_header(input)?;
        let header = NpyHeader::from_reader(&raw[..]).map_err(|_| NpyError::Damaged)?;
        let DType::Plain(kind) = header.dtype() else { return Err(records()) };
        let precision = match (kind.type_char(), kind.size_field()) {
            (TypeChar::Float, 8) => Precision::F64,
            (TypeChar::Float, 4) => Precision::F32,
            (other, size) => return Err(NpyError::Type(type_name(other, size))),
        };
        let promised = header.len() * kind.size_field();
        match length.map(|length| length.saturating_sub(raw.len() as u64)) {
            _ if promised == 0 => Err(NpyError::Empty),
            Some(found) if found < promised => Err(NpyError::CutOff { promised, found }),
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
fn raw_header(input: &mut dyn Read) -> Result<Vec<u8>, NpyError> {
    let mut raw = Vec::new();
    let mut more = |count: u64| {
        let start = raw.len();
        match input.take(count).read_to_end(&mut raw)? as u64 {
            found if found < count => Err(NpyError::Damaged),
            _ => Ok(raw[start..].to_vec()),
        }
    };
    let version = more(MAGIC.len() as u64 + 2)?[MAGIC.len()];
    let length = more(if version == 1 { 2 } else { 4 })?;
    let length = length.iter().rev().fold(0, |length, &byte| length << 8 | u64::from(byte));
    if length > LONGEST_HEADER {
        return Err(NpyError::Damaged);
    }
    let text = String::from_utf8_lossy(&more(length)?).into_owned();
    if text.contains("'descr': [") {
        return Err(records());
    }
    let shape = text.split_once('(').and_then(|(_, rest)| rest.split_once(')'));
    let sides = shape.ok_or(NpyError::Damaged)?.0.split(',').map(str::trim);
    let bytes = sides
        .filter(|side| !side.is_empty())
        .try_fold(8u64, |bytes, side| bytes.checked_mul(side.parse::<u64>().ok()?.max(1)));
    let is_flat = text.matches(['{', '[', '(']).count() == 2;
    if bytes.is_some() && is_flat { Ok(raw) } else { Err(NpyError::Damaged) }
}

fn records() -> NpyError {
    NpyError::Type("records with named fields".to_owned())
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
    /// Reads a whole `.npy` file. The caller has checked that it fits in memory.
    pub fn from_npy(input: &mut dyn Read) -> Result<Self, Error> {
        let array = Header::read(input, None).and_then(|header| Self::read(header, input));
        array.map_err(|error| Error::Input(error.to_string()))
    }

    /// Reads the numbers after `header`. The caller has checked that they fit in memory.
    pub(crate) fn read(header: Header, input: &mut dyn Read) -> Result<Self, NpyError> {
        let (promised, mut bytes) = (header.bytes, zeroed(header.bytes as usize)?);
        let mut found = 0;
        loop {
            let room = if found < bytes.len() { &mut bytes[found..] } else { &mut [0] };
            match input.read(room) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => return Err(error.into()),
                Ok(0) if found == bytes.len() => return Ok(Self { header, bytes }),
                Ok(0) => return Err(NpyError::CutOff { promised, found: found as u64 }),
                Ok(_) if found == bytes.len() => return Err(NpyError::Surplus),
                Ok(more) => found += more,
            }
        }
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
