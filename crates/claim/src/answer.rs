//! A claim: a case, the number or the fault that answered it, and its place in a file.

use std::f64::consts::LOG10_2;

use knight_board::Case;

use super::number::{Number, float_text, wide_text};
use super::origin::Origin;

/// The one thing that is judged, whether it comes from our own core, a file or a program.
#[derive(Clone, Debug)]
pub struct Claim {
    pub case: Case,
    pub answer: Answer,
    pub origin: Option<Origin>,
}

#[derive(Clone, Debug)]
pub enum Answer {
    /// `text` is the number as it was written, if it came as text.
    Number {
        value: Number,
        text: Option<Box<str>>,
    },
    Fault(Box<Fault>),
    /// The program was never asked, because it had failed on other cases.
    Missing,
}

/// How a program failed on a case.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    pub kind: FaultKind,
    /// One line that continues "the program …". Output in it is quoted and escaped.
    pub detail: String,
    /// The last lines of its standard error, not escaped.
    pub stderr: String,
}

/// The ways to give no usable answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum FaultKind {
    /// A signal, or an exit status other than 0.
    Crash,
    /// Out of time, with the case alone in its process.
    Timeout,
    /// Anything but one number for each case.
    BadOutput,
}

impl Claim {
    /// A result that was computed here, and never was text.
    pub fn computed(case: Case, value: Number) -> Self {
        Self { case, answer: Answer::Number { value, text: None }, origin: None }
    }

    pub fn value(&self) -> Option<&Number> {
        match &self.answer {
            Answer::Number { value, .. } => Some(value),
            Answer::Fault(_) | Answer::Missing => None,
        }
    }

    pub fn fault(&self) -> Option<&Fault> {
        match &self.answer {
            Answer::Fault(fault) => Some(fault),
            Answer::Number { .. } | Answer::Missing => None,
        }
    }

    /// The number as written or as we would write it; empty where there is none. A hex float from a
    /// program is shown as its decimal, because our drivers print those.
    pub fn text(&self) -> String {
        let is_hex = |text: &str| self.origin.is_none() && text.contains(['x', 'X']);
        match &self.answer {
            Answer::Number { value: Number::Float(float), text: Some(text) } if is_hex(text) => {
                float_text(*float)
            }
            Answer::Number { value: value @ Number::Long(long), text: Some(text) }
                if is_hex(text) =>
            {
                // A float with a significand of p bits needs p log₁₀ 2 + 1 digits.
                let count = (long.numerator.bits().max(64) as f64 * LOG10_2).ceil() as usize + 1;
                let digits = value.written(4 * value.length() + 256).digits(count);
                let sign = if long.negative { "-" } else { "" };
                digits.map_or(text.to_string(), |digits| format!("{sign}{:#}", digits.trimmed()))
            }
            Answer::Number { text: Some(text), .. } => text.to_string(),
            Answer::Number { value: Number::Wide(wide), .. } => wide_text(*wide),
            Answer::Number { value, .. } => value.as_f64().map(float_text).unwrap_or_default(),
            Answer::Fault(_) | Answer::Missing => String::new(),
        }
    }

    /// Claims are listed smallest case first, then in the order of their files and lines.
    pub fn rank(&self) -> (Case, Option<&Origin>) {
        (self.case, self.origin.as_ref())
    }
}
