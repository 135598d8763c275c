//! The fields of one row, and how a line of text is cut into them.
//!
//! The `csv` crate does not serve here: it lets a stray quote swallow the rows below it
//! unreported, and it knows neither runs of spaces nor a space before an opening quote.

use std::ops::Range;

use knight_board::Board;
use knight_judge::claim::Number;

/// The most fields in a row of delimited text, which is as many as a spreadsheet has columns.
const MOST_FIELDS: usize = 16_384;

/// A case is four numbers. A line with this many is taken for a row, which may be damaged.
const FEWEST_NUMBERS: usize = 3;

/// What stands between two fields.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Separator {
    /// One ASCII character.
    Byte(u8),
    /// Any run of spaces and tabs.
    Blanks,
}

impl Separator {
    pub(super) const COMMA: Self = Self::Byte(b',');

    /// The separators that are recognised without a `sep=` line. The earlier one wins a tie.
    pub(super) const USUAL: [Self; 5] =
        [Self::Byte(b'\t'), Self::Byte(b';'), Self::COMMA, Self::Byte(b'|'), Self::Blanks];

    fn matches(self, byte: u8) -> bool {
        match self {
            Self::Byte(separator) => byte == separator,
            Self::Blanks => byte == b' ' || byte == b'\t',
        }
    }
}

/// Why a line is not a whole row.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(super) enum SplitError {
    #[error(
        "a quote is not closed before the next row, or what looks like one; close it on its own line, or remove it"
    )]
    OpenQuote,
    #[error("text follows a closing quote; write a quote inside a field as \"\"")]
    AfterQuote,
    #[error(
        "the row has more than the limit of {MOST_FIELDS} fields; put each row on its own line"
    )]
    TooMany,
}

/// A list of trimmed texts in one buffer, which is reused from row to row.
#[derive(Clone, Debug, Default)]
pub(crate) struct Fields {
    text: String,
    ranges: Vec<Range<usize>>,
}

impl PartialEq for Fields {
    fn eq(&self, other: &Self) -> bool {
        self.ranges == other.ranges && self.text == other.text || self.iter().eq(other.iter())
    }
}

impl Fields {
    /// The fields of `line`, up to any fault in its quotes.
    pub(super) fn of(line: &str, separator: Separator) -> Self {
        let mut fields = Self::default();
        // The fields before a fault are enough to tell what kind of line this is.
        let _ = fields.split(line, separator);
        fields
    }

    pub(super) fn clear(&mut self) {
        self.text.clear();
        self.ranges.clear();
    }

    pub(super) fn push(&mut self, field: &str) {
        // Most fields need no trimming, and a look at their first and last byte is quicker than `trim`.
        let tight = matches!(field.as_bytes(), [b'!'..=b'~'] | [b'!'..=b'~', .., b'!'..=b'~']);
        let start = self.text.len();
        self.text.push_str(if tight { field } else { field.trim() });
        self.ranges.push(start..self.text.len());
    }

    pub(super) fn len(&self) -> usize {
        self.ranges.len()
    }

    /// The number of fields up to the last that is not empty.
    pub(super) fn filled(&self) -> usize {
        self.ranges.iter().rposition(|range| !range.is_empty()).map_or(0, |last| last + 1)
    }

    /// The number of empty fields at the start.
    pub(super) fn margin(&self) -> usize {
        self.ranges.iter().take_while(|range| range.is_empty()).count()
    }

    /// The fields that are not empty.
    pub(super) fn texts(&self) -> impl Iterator<Item = &str> {
        self.iter().filter(|field| !field.is_empty())
    }

    /// The field at `index`, which is empty past the end.
    #[inline]
    pub(super) fn get(&self, index: usize) -> &str {
        self.ranges.get(index).map_or("", |range| &self.text[range.clone()])
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = &str> {
        (0..self.len()).map(|index| self.get(index))
    }

    /// How many fields are numbers or boards.
    pub(super) fn numbers(&self) -> usize {
        self.iter().filter(|field| is_number(field)).count()
    }

    /// Whether the fields hold enough numbers to be a row, whole or damaged.
    pub(super) fn may_be_row(&self) -> bool {
        self.numbers() >= FEWEST_NUMBERS
    }

    /// Replaces the fields by those of `line`.
    pub(super) fn split(&mut self, line: &str, separator: Separator) -> Result<(), SplitError> {
        self.clear();
        let blanks = separator == Separator::Blanks;
        let mut rest = if blanks { line.trim() } else { line };
        while self.len() < MOST_FIELDS {
            let padding = |&byte: &u8| byte == b' ' || (blanks && byte == b'\t');
            rest = &rest[rest.bytes().take_while(padding).count()..];
            let (quoted, tail) = match rest.strip_prefix('"') {
                Some(inside) => closing_quote(inside).map(|(field, tail)| (Some(field), tail))?,
                None => (None, rest),
            };
            let end = tail.bytes().position(|byte| separator.matches(byte));
            let bare = &tail[..end.unwrap_or(tail.len())];
            match quoted {
                None => self.push(bare),
                Some(field) if bare.trim().is_empty() => self.push(&field.replace("\"\"", "\"")),
                Some(_) => return Err(SplitError::AfterQuote),
            }
            let Some(end) = end else { return Ok(()) };
            rest = &tail[end + 1..];
        }
        Err(SplitError::TooMany)
    }
}

/// What comes before and after the first quote that is not doubled.
fn closing_quote(text: &str) -> Result<(&str, &str), SplitError> {
    let mut at = 0;
    loop {
        at += text[at..].find('"').ok_or(SplitError::OpenQuote)?;
        if !text[at + 1..].starts_with('"') {
            return Ok((&text[..at], &text[at + 1..]));
        }
        at += 2;
    }
}

/// What kind of number a field holds, as far as that tells results from other columns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum NumberKind {
    ZeroOrOne,
    /// Above 0 and below 1.
    Chance,
    /// Any other whole number.
    Whole,
    Other,
}

impl NumberKind {
    /// As [`Self::of`], but also for a number in a wrapper that we do not read, such as
    /// `tensor(0.5, grad_fn=...)` or `[0.5]`. Such a cell may well be a result.
    pub(super) fn inside(text: &str) -> Option<Self> {
        Self::of(text).or_else(|| {
            let mut parts = text.split(['(', '[', '{', ',', ']', ')', '}']);
            let is_wrapper = !parts.next()?.contains(' ');
            parts.find_map(Self::of).filter(|_| is_wrapper)
        })
    }

    pub(super) fn of(text: &str) -> Option<Self> {
        let float = rough_f64(super::decode::trimmed(text))?;
        Some(match float {
            0.0 | 1.0 => Self::ZeroOrOne,
            0.0..1.0 => Self::Chance,
            _ if float.fract() == 0.0 => Self::Whole,
            _ => Self::Other,
        })
    }
}

/// The value of `text`, roughly. A chance that is too small for an f64 still comes out above 0.
pub(super) fn rough_f64(text: &str) -> Option<f64> {
    let value = Number::parse(text).ok()?;
    value.as_f64().or_else(|| {
        let size = value.written(64).enclosure(64)?.lower().to_f64().max(f64::MIN_POSITIVE);
        Some(if value.is_negative() { -size } else { size })
    })
}

pub(super) fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// Whether `texts` are the whole numbers from `first` on.
pub(super) fn count_from<'a>(first: u64, texts: impl Iterator<Item = &'a str>) -> bool {
    texts.zip(first..).all(|(text, number)| text.parse() == Ok(number))
}

/// Whether two fields could be one number with a decimal comma.
pub(super) fn may_be_one_number(first: &str, second: &str) -> bool {
    is_digits(first) && Number::parse(&format!("{first},{second}")).is_ok()
}

/// Whether `text` is a value or a board.
pub(super) fn is_number(text: &str) -> bool {
    let text = super::decode::trimmed(text);
    Number::check(text).is_ok() || text.parse::<Board>().is_ok()
}

/// The parts of `text` between separators of any kind.
pub(super) fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split([',', ';', '|', '"', ' ', '\t', '\n']).filter(|word| !word.is_empty())
}

pub(super) fn is_mostly_numbers(text: &str) -> bool {
    let numbers = words(text).filter(|word| is_number(word)).count();
    numbers >= 4 || (numbers >= 2 && 2 * numbers > words(text).count())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn split(line: &str, separator: Separator) -> Result<Vec<String>, SplitError> {
        let mut fields = Fields::default();
        fields.split(line, separator)?;
        Ok(fields.iter().map(str::to_owned).collect())
    }

    #[test]
    fn quotes_protect_separators_and_quotes() {
        let fields = split(r#"a , "b,""c""" ,5" nail,"#, Separator::COMMA).unwrap();
        assert_eq!(fields, ["a", r#"b,"c""#, "5\" nail", ""]);
        assert_eq!(split(" a \t \"b c\"  d ", Separator::Blanks).unwrap(), ["a", "b c", "d"]);
        assert_eq!(split("\ta\t\tb", Separator::Byte(b'\t')).unwrap(), ["", "a", "", "b"]);
    }

    #[test]
    fn faults_are_told_apart() {
        assert_eq!(split("a,\"b\"\"", Separator::COMMA), Err(SplitError::OpenQuote));
        assert_eq!(split("\"0\".5", Separator::COMMA), Err(SplitError::AfterQuote));
        assert_eq!(split(&",".repeat(MOST_FIELDS), Separator::COMMA), Err(SplitError::TooMany));
    }
}
