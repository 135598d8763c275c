//! Rows that wait to be judged. Their numbers stay text until then, which is smaller and leaves
//! the parsing to whichever thread judges them.

use std::sync::Arc;

use knight_board::Case;
use knight_machine::Cost;

use crate::Error;
use crate::claim::{Answer, Claim, Number, Origin, Place};
use crate::counting::Tally;
use crate::judge::Judge;
use crate::parallel::Progress;
use crate::reference::Schedule;

/// A batch of up to 2^this rows is small enough to copy into order.
const INDEX_BITS: u32 = 20;

/// What a row claims, and where it stands.
#[derive(Clone, Copy)]
pub enum Value<'a> {
    /// A `text` that [`Number::check`] accepts. So is `second`, unless it is empty: another answer
    /// to the same case, which counts in place of the first if it alone fails.
    Written { line: u64, text: &'a str, second: &'a str },
    /// The numbers in one row of an array.
    Binary { index: u64, float: f64, second: Option<f64> },
}

#[derive(Clone, Copy)]
struct Row {
    case: Case,
    /// The line, or the index in an array.
    at: u64,
    stored: Stored,
}

#[derive(Clone, Copy)]
enum Stored {
    /// Where the two numbers start in the text of the batch, and how long each is.
    Written {
        file: u32,
        start: usize,
        lengths: [u32; 2],
    },
    Binary {
        file: u32,
        floats: [f64; 2],
    },
}

#[derive(Default)]
pub(super) struct Batch {
    rows: Vec<Row>,
    text: String,
    files: Vec<Arc<str>>,
    /// How many rows there were when they were last put in order.
    sorted: usize,
}

impl Batch {
    /// An empty batch that will hold about `bytes` of rows like these without growing.
    pub(super) fn with_room_for(&self, bytes: usize) -> Self {
        let share = |size: usize| (size as f64 * 1.1 * bytes as f64 / self.bytes() as f64) as usize;
        let rows = Vec::with_capacity(share(self.len()));
        Self { rows, text: String::with_capacity(share(self.text.len())), ..Self::default() }
    }

    pub(super) fn len(&self) -> usize {
        self.rows.len()
    }

    pub(super) fn bytes(&self) -> usize {
        self.rows.len() * size_of::<Row>() + self.text.len()
    }

    pub(super) fn cases(&self) -> impl Iterator<Item = Case> {
        self.rows.iter().map(|row| row.case)
    }

    #[inline]
    pub(super) fn push(&mut self, file: &str, case: Case, value: Value<'_>) {
        if self.files.last().is_none_or(|last| **last != *file) {
            self.files.push(file.into());
        }
        let (file, start) = (self.files.len() as u32 - 1, self.text.len());
        let (at, stored) = match value {
            Value::Written { line, text, second } => {
                self.text.extend([text, second]);
                let lengths = [text.len() as u32, second.len() as u32];
                (line, Stored::Written { file, start, lengths })
            }
            Value::Binary { index, float, second } => {
                (index, Stored::Binary { file, floats: [float, second.unwrap_or(float)] })
            }
        };
        self.rows.push(Row { case, at, stored });
    }

    /// The cost of the reference for these rows.
    pub(super) fn cost(&mut self, judge: &Judge<'_>) -> Cost {
        self.presort();
        Schedule::new(&judge.reference, &mut self.rows, |row| row.case).cost
    }

    /// Puts the rows and their text in the order of a [`Schedule`], if a case and the number of its
    /// row fit in one word. That only saves time: a schedule sorts whatever is out of order.
    fn presort(&mut self) {
        if std::mem::replace(&mut self.sorted, self.rows.len()) == self.rows.len() {
            return;
        }
        let parts = |Row { case, .. }: &Row| {
            let (board, start) = (case.board(), case.start());
            [board.rows(), board.cols(), case.moves(), start.row(), start.col()]
        };
        let either = |a: [u64; 5], b: [u64; 5]| std::array::from_fn(|part| a[part] | b[part]);
        let widths = self.rows.iter().map(parts).fold([1; 5], either).map(|all| all.ilog2() + 1);
        if self.len() > 1 << INDEX_BITS
            || widths.iter().sum::<u32>() + INDEX_BITS > u64::BITS
            || self.rows.is_sorted_by_key(parts)
        {
            return;
        }
        let key = |(index, row): (u64, &Row)| {
            let parts = parts(row).into_iter().zip(widths);
            parts.fold(0, |key, (part, width)| key << width | part) << INDEX_BITS | index
        };
        let mut keys: Vec<u64> = (0..).zip(&self.rows).map(key).collect();
        keys.sort_unstable();
        self.rows = keys.iter().map(|key| self.rows[*key as usize % (1 << INDEX_BITS)]).collect();
        let mut text = String::with_capacity(self.text.len());
        for row in &mut self.rows {
            if let Stored::Written { start, lengths, .. } = &mut row.stored {
                let from = std::mem::replace(start, text.len());
                text.push_str(&self.text[from..from + (lengths[0] + lengths[1]) as usize]);
            }
        }
        self.text = text;
    }

    pub(super) fn judge(mut self, judge: &Judge<'_>, progress: &Progress) -> Result<Tally, Error> {
        self.presort();
        let Self { mut rows, text, files, .. } = self;
        let claims = |row: &Row| {
            let (row, files, text) = (*row, &files, &text);
            (0..2).map_while(move |which| row.claim(files, text, which))
        };
        Judge { rule: judge.rule.clone(), progress, ..*judge }.judge_list(
            &mut rows,
            |row| row.case,
            claims,
        )
    }
}

impl Row {
    /// The first or second claim of the row, if it has one.
    #[inline(always)]
    fn claim(&self, files: &[Arc<str>], all_text: &str, which: usize) -> Option<Claim> {
        let (file, place, answer) = match self.stored {
            Stored::Written { file, start, lengths } if lengths[which] > 0 => {
                let start = start + which * lengths[0] as usize;
                let text = &all_text[start..start + lengths[which] as usize];
                let value = Number::parse(text).expect("the text of a row is checked");
                (file, Place::Line(self.at), Answer::Number { value, text: Some(text.into()) })
            }
            Stored::Binary { file, floats } if which == 0 || floats[0] != floats[1] => {
                let value = Number::Float(floats[which]);
                (file, Place::index(&[self.at]), Answer::Number { value, text: None })
            }
            _ => return None,
        };
        let origin = Some(Origin { file: files[file as usize].clone(), place });
        Some(Claim { case: self.case, answer, origin })
    }
}
