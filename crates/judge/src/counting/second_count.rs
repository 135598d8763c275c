//! Counts a run a second time, where its baseline cannot be compared with the first count.
//!
//! - A case that has no finite error in the baseline is left out.
//! - NumPy's `savetxt` prints an f64 with 19 digits. We read such a decimal as that f64, but a
//!   baseline of format 1 recorded the error of the decimal itself, so that error is counted.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Mutex, PoisonError};

use knight_board::{Board, Case};
use num_bigint::BigUint;

use super::count::Observer;
use super::entry::{Alike, TallyEntry};
use super::tally::BoardTally;
use crate::Error;
use crate::claim::{Claim, Number, Precision};
use crate::judge::Judge;

pub struct SecondCount<'a> {
    pub left_out: &'a BTreeSet<Case>,
    pub is_format_1: bool,
    pub boards: Mutex<BTreeMap<Board, BoardTally>>,
}

impl SecondCount<'_> {
    pub fn finish(self) -> BTreeMap<Board, BoardTally> {
        self.boards.into_inner().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Observer for SecondCount<'_> {
    fn observe(&self, judge: &Judge<'_>, claim: &Claim, entry: &TallyEntry) -> Result<(), Error> {
        let (case, starts) = (claim.case, Alike::of([claim.case.start()]));
        let mut boards = self.boards.lock().unwrap_or_else(PoisonError::into_inner);
        let board = boards.entry(case.board()).or_default();
        match claim.value().filter(|_| self.is_format_1).and_then(as_written) {
            _ if self.left_out.contains(&case) => board.add_digests(claim, starts, entry),
            Some(value) => {
                let claim = Claim::computed(case, value);
                board.record(&claim, starts, &judge.measure(&claim, entry.truth())?)
            }
            None => board.record(claim, starts, entry),
        };
        Ok(())
    }
}

/// The decimal itself, if `value` is one of over 17 digits that stands for an f64.
fn as_written(value: &Number) -> Option<Number> {
    let (digits, tens) = match value {
        Number::Short { digits, power, .. }
            if digits.ilog10() as usize >= Precision::F64.digits() =>
        {
            ((*digits).into(), (*power).into())
        }
        Number::Long(long) if long.float.is_some() => (long.numerator.clone(), long.tens),
        _ => return None,
    };
    let size = Number::long(digits, BigUint::from(1u8), 0, tens);
    Some(if value.is_negative() { size.negated() } else { size })
}
