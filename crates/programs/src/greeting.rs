//! The known value that each of our drivers prints before its answers.
//!
//! A compiler flag or a broken runtime can make a driver print another number than it was given.
//! Its answers would then say nothing about the solution, and could even pass a wrong one.

use knight_judge::claim::Number;

use super::error::Error;

/// It needs every bit of an f64.
const KNOWN: f64 = 1.0 / 3.0;

/// A first line that is longer than this is not the known value.
const LONGEST_LINE: usize = 100;

/// The first line of a driver's output, as far as it has come.
#[derive(Default)]
pub(super) struct Greeting(Vec<u8>);

impl Greeting {
    /// Keeps the start of `bytes` that belongs to the first line, and returns the rest.
    pub(super) fn strip<'a>(&mut self, mut bytes: &'a [u8]) -> &'a [u8] {
        while !self.is_complete()
            && let Some((&byte, rest)) = bytes.split_first()
        {
            self.0.push(byte);
            bytes = rest;
        }
        bytes
    }

    fn is_complete(&self) -> bool {
        self.0.ends_with(b"\n") || self.0.len() >= LONGEST_LINE
    }

    /// Fails if the line has come and is not the known value. Without it, no answer has come either.
    pub(super) fn check(&self) -> Result<(), Error> {
        let line = String::from_utf8_lossy(&self.0);
        if !self.is_complete() || Number::parse(line.trim()) == Ok(Number::Float(KNOWN)) {
            return Ok(());
        }
        Err(Error::Distorted(line.trim().to_owned()))
    }
}
