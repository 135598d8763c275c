//! Tells whether a column that is not judged holds results too.
//!
//! Judging the right answers in place of the results beside them would be a false pass.

use super::map::ColumnMap;
use super::names::Hint;
use crate::files::error::Error;
use crate::files::fields::{Fields, NumberKind, is_digits, rough_f64};

/// What the rows so far hold in the extra columns of one table.
pub(crate) struct Rivals {
    pub map: ColumnMap,
    first_line: u64,
    counts: Vec<Counts>,
    fraction_differs: bool,
}

#[derive(Clone, Copy, Default)]
struct Counts {
    numbers: u64,
    from_0_to_1: u64,
    any_chance: bool,
}

impl Counts {
    /// Half is enough, since wrong results may be NaN or above 1.
    fn are_chances(self) -> bool {
        self.any_chance && 2 * self.from_0_to_1 >= self.numbers
    }
}

impl Rivals {
    pub(crate) fn new(map: &ColumnMap, first_line: u64) -> Self {
        Self {
            map: map.clone(),
            first_line,
            counts: vec![Counts::default(); map.extras.len()],
            fraction_differs: false,
        }
    }

    /// Takes a row. Where the name of a column speaks of results, one number in it is too many.
    pub(crate) fn add(&mut self, line: u64, fields: &Fields) -> Result<(), Error> {
        for (&(place, hint), counts) in self.map.extras.iter().zip(&mut self.counts) {
            let Some(number) = NumberKind::of(fields.get(place)) else { continue };
            if hint == Hint::Results {
                return Err(self.map.ambiguity([place]).at(line));
            }
            counts.numbers += 1;
            counts.from_0_to_1 +=
                u64::from(matches!(number, NumberKind::ZeroOrOne | NumberKind::Chance));
            counts.any_chance |= number == NumberKind::Chance;
        }
        Ok(())
    }

    /// The note for the first row whose fraction is not its value, so that one of them is not ours.
    pub(crate) fn compare_fraction(
        &mut self,
        line: u64,
        fields: &Fields,
    ) -> Result<Option<String>, Error> {
        let Some((value, fraction)) = self.map.value.zip(self.map.fraction) else {
            return Ok(None);
        };
        let (value, text) = (fields.get(value), fields.get(fraction));
        if self.fraction_differs || text == value || !differ(value, text) {
            return Ok(None);
        }
        let ambiguity = self.map.ambiguity([fraction]);
        // We write no decimals there.
        if !text.split('/').all(is_digits) {
            return Err(ambiguity.at(line));
        }
        self.fraction_differs = true;
        Ok(Some(format!(
            "line {line}: the fraction differs from the value, and is not judged; {ambiguity}"
        )))
    }

    /// Refuses the table, now that it has ended, if it has a second column of chances.
    pub(crate) fn finish(self) -> Result<(), Error> {
        let columns = self.map.extras.iter().zip(&self.counts);
        let rivals: Vec<usize> =
            columns.filter(|(_, counts)| counts.are_chances()).map(|(extra, _)| extra.0).collect();
        if rivals.is_empty() { Ok(()) } else { Err(self.map.ambiguity(rivals).at(self.first_line)) }
    }
}

/// Whether two numbers differ within their first 9 digits or so. Those too small for an f64 do not.
fn differ(first: &str, second: &str) -> bool {
    let size = |text| Some(log10(text)?.clamp(-300.0, 300.0));
    let distance = size(first).zip(size(second)).map(|(first, second)| (first - second).abs());
    distance.is_some_and(|distance| distance.is_nan() || distance > 1e-9)
}

/// The logarithm of a number. Of a long fraction it reads only the leading digits, for speed.
fn log10(text: &str) -> Option<f64> {
    let of_whole = |digits: &str| {
        let (leading, rest) = digits.split_at(digits.len().min(17));
        Some(leading.parse::<f64>().ok()?.log10() + rest.len() as f64)
    };
    match text.split_once('/') {
        Some((above, below)) if is_digits(above) && is_digits(below) => {
            Some(of_whole(above)? - of_whole(below)?)
        }
        _ => rough_f64(text).map(f64::log10),
    }
}
