//! One row of a file, as a reader hands it over.

use std::sync::Arc;

use knight_board::Case;

use crate::claim::{Answer, Claim, Number, Origin, Place};

#[derive(Clone, Copy, Debug)]
pub struct Row<'a> {
    pub case: Case,
    /// The line in a text, or the index in an array.
    pub at: u64,
    pub numbers: Numbers<'a>,
}

/// The value of a row, and the fraction beside it if there is one.
#[derive(Clone, Copy, Debug)]
pub enum Numbers<'a> {
    /// Texts that [`Number::check`] accepts.
    Written(&'a str, Option<&'a str>),
    Binary(f64, Option<f64>),
}

impl Row<'_> {
    /// The claim of the value, and then that of the fraction.
    #[inline]
    pub fn claims(self, file: &Arc<str>) -> impl Iterator<Item = Claim> {
        [false, true].into_iter().map_while(move |is_fraction| {
            let (value, text, place) = match self.numbers {
                Numbers::Written(value, fraction) => {
                    let text = if is_fraction { fraction? } else { value };
                    let value = Number::parse(text).expect("the text of a row is checked");
                    (value, Some(text.into()), Place::Line(self.at))
                }
                Numbers::Binary(value, fraction) => {
                    let float = if is_fraction { fraction? } else { value };
                    (Number::Float(float), None, Place::index(&[self.at]))
                }
            };
            let origin = Some(Origin { file: file.clone(), place });
            Some(Claim { case: self.case, answer: Answer::Number { value, text }, origin })
        })
    }
}
