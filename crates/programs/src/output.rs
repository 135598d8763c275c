//! Reading a program's standard output as it arrives, in bounded memory.

use knight_judge::claim::{LONGEST_NUMBER, Number};

use super::reply::{Printed, Reply};
use super::sentence;

/// This many bytes with no new answer in them are a flood.
const FLOOD: usize = 10 * LONGEST_NUMBER;

/// A message quotes up to this many bytes of output.
const QUOTED: usize = 120;

/// The longest text in which an answer is looked for.
const LONGEST_TEXT: usize = 4096;

/// Once this many answers have arrived one at a time, we assume that the program flushes each one.
const SURE_OF_FLUSHING: usize = 3;

/// The output of one run: the numbers at its start, and whether anything else followed them.
#[derive(Default)]
pub(super) struct Output {
    expected: usize,
    /// The number of squares in each answer, if the answers are boards.
    pub(super) areas: Option<Vec<u128>>,
    /// Whether a number may be `#` and the 16 hex digits of an f64's bits, as from our drivers.
    pub(super) reads_bits: bool,
    /// At most `expected` of [`Reply::Answer`] or [`Reply::Board`].
    pub(super) answers: Vec<Reply>,
    /// The first word that was no number, or one too many.
    pub(super) surplus: Option<Surplus>,
    /// Whether its one answer was picked out of other text.
    pub(super) had_text: bool,
    /// The numbers of a board that is not complete yet.
    pub(super) cells: Vec<Printed>,
    /// The start of the output from the `surplus` on.
    stray: Vec<u8>,
    word: Vec<u8>,
    /// The start of the whole output.
    opening: Vec<u8>,
    since_answer: usize,
    lone_answers: usize,
}

/// Why a word is no answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Surplus {
    NotANumber,
    OneTooMany,
}

impl Output {
    pub(super) fn expecting(expected: usize) -> Self {
        Self { expected, ..Self::default() }
    }

    pub(super) fn push(&mut self, bytes: &[u8]) {
        let before = self.answers.len();
        for &byte in bytes {
            self.since_answer += 1;
            let blank = byte.is_ascii_whitespace();
            if self.opening.len() <= LONGEST_TEXT && !(blank && self.opening.is_empty()) {
                self.opening.push(byte);
            }
            if blank {
                self.end_word();
            } else if self.surplus.is_none() && self.word.len() < 2 * LONGEST_NUMBER {
                self.word.push(byte);
            }
            if self.surplus.is_some() && self.stray.len() < QUOTED {
                self.stray.push(byte);
            }
        }
        self.lone_answers += usize::from(self.answers.len() == before + 1);
    }

    /// Takes the last word as complete. That is not safe after a crash, which may cut a number.
    pub(super) fn end_word(&mut self) {
        if self.word.is_empty() {
            return;
        }
        if let Some(float) = self.reads_bits.then(|| from_bits(&self.word)).flatten() {
            self.take(Number::Float(float), None);
        } else {
            let word = String::from_utf8_lossy(&self.word);
            // Some Windows runtimes open their output with a byte order mark.
            let text = word.trim_start_matches('\u{feff}');
            match Number::parse(text) {
                _ if text.is_empty() => {}
                Ok(value) => self.take(value, Some(text.into())),
                Err(_) => self.surplus = Some(Surplus::NotANumber),
            }
        }
        if self.surplus.is_some() {
            self.stray.extend(self.word.iter().take(QUOTED));
        }
        self.word.clear();
    }

    fn take(&mut self, value: Number, text: Option<Box<str>>) {
        if self.answers.len() == self.expected {
            self.surplus = Some(Surplus::OneTooMany);
            return;
        }
        self.since_answer = 0;
        let Some(areas) = &self.areas else {
            let text = text.unwrap_or_default().into();
            return self.answers.push(Reply::Answer { text, value });
        };
        self.cells.push(Printed { value, text });
        if self.cells.len() as u128 == areas[self.answers.len()] {
            // The copy has no spare capacity, and the buffer serves the next board.
            self.answers.push(Reply::Board(Vec::from_iter(self.cells.drain(..))));
        }
    }

    /// Takes the answer to a lone case out of the prompts and words around it, if that is safe.
    pub(super) fn look_in_text(&mut self) {
        if self.surplus.is_none() || self.opening.len() > LONGEST_TEXT {
            return;
        }
        let printed = String::from_utf8_lossy(&self.opening);
        if let Some(text) = sentence::answer_in(&printed)
            && let Ok(value) = Number::parse(text)
        {
            self.answers = vec![Reply::Answer { text: text.to_owned(), value }];
            (self.surplus, self.had_text) = (None, true);
        }
    }

    /// Whether there is one answer for each case, and nothing else.
    pub(super) fn is_complete(&self) -> bool {
        self.answers.len() == self.expected && self.surplus.is_none()
    }

    pub(super) fn is_flood(&self) -> bool {
        self.since_answer > FLOOD
    }

    pub(super) fn is_blank(&self) -> bool {
        self.opening.is_empty()
    }

    /// Whether answers came singly, so that a hang can be blamed on the first unanswered case.
    pub(super) fn is_flushed(&self) -> bool {
        self.lone_answers >= SURE_OF_FLUSHING
    }

    /// The rest of the line from the `surplus` on, in quotes, with control characters escaped.
    pub(super) fn quote_surplus(&self) -> String {
        format!("{:?}", String::from_utf8_lossy(&self.stray).lines().next().unwrap_or_default())
    }

    /// The start of the output, in quotes, with control characters escaped.
    pub(super) fn quote(&self) -> String {
        let shown = String::from_utf8_lossy(&self.opening[..self.opening.len().min(QUOTED)]);
        let more = if self.opening.len() > QUOTED { "..." } else { "" };
        format!("{:?}{more}", shown.trim_end())
    }
}

/// The f64 whose bits `word` gives, as in `#3ff0000000000000`.
fn from_bits(word: &[u8]) -> Option<f64> {
    let digits = word.strip_prefix(b"#").filter(|digits| digits.len() == 16)?;
    u64::from_str_radix(str::from_utf8(digits).ok()?, 16).ok().map(f64::from_bits)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(expected: usize, text: &str) -> Output {
        let mut output = Output::expecting(expected);
        text.as_bytes().chunks(3).for_each(|chunk| output.push(chunk));
        output.end_word();
        output
    }

    #[test]
    fn any_white_space_separates_answers() {
        let output = read(4, "\u{feff}0.0625\r\n\r\n 1/16\tnan 1e-400");
        assert!(output.is_complete());
        let first = Reply::Answer { text: "0.0625".into(), value: Number::parse(".0625").unwrap() };
        assert_eq!(output.answers[0], first);
    }

    #[test]
    fn nothing_after_a_stray_word_is_an_answer() {
        let output = read(3, "\n1\n\x1b[0mdebug 2\n3\n");
        assert_eq!((output.answers.len(), output.surplus), (1, Some(Surplus::NotANumber)));
        assert_eq!(output.quote(), r#""1\n\u{1b}[0mdebug 2\n3""#);
        assert_eq!(read(1, "1 2").surplus, Some(Surplus::OneTooMany));
    }

    #[test]
    fn a_flood_is_noticed_and_not_kept() {
        for filler in ["1", "\n", "1\n", "x "] {
            let output = read(1, &filler.repeat(FLOOD + 1));
            assert!(output.is_flood(), "{filler:?}");
            assert!(output.word.capacity() < FLOOD && output.quote().len() < 2 * QUOTED);
        }
    }
}
