//! Rows that wait to be judged. Their numbers stay text until then, which is smaller and leaves
//! the parsing to whichever thread judges them.

use std::sync::Arc;

use knight_board::Case;
use knight_machine::Cost;

use super::row::{Numbers, Row};
use crate::Error;
use crate::counting::Tally;
use crate::judge::Judge;
use crate::parallel::Progress;
use crate::reference::Schedule;

/// A batch of up to 2^this rows is small enough to copy into order.
const INDEX_BITS: u32 = 20;

#[derive(Clone, Copy)]
struct Held {
    case: Case,
    at: u64,
    file: u32,
    stored: Stored,
}

#[derive(Clone, Copy)]
enum Stored {
    /// Where the two numbers start in the text of the batch, and how long each is.
    Written(usize, [u32; 2]),
    Binary(f64, Option<f64>),
}

#[derive(Default)]
pub(super) struct Batch {
    rows: Vec<Held>,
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
        self.rows.len() * size_of::<Held>() + self.text.len()
    }

    pub(super) fn cases(&self) -> impl Iterator<Item = Case> {
        self.rows.iter().map(|row| row.case)
    }

    #[inline]
    pub(super) fn push(&mut self, file: &str, Row { case, at, numbers }: Row<'_>) {
        if self.files.last().is_none_or(|last| **last != *file) {
            self.files.push(file.into());
        }
        let (file, start) = (self.files.len() as u32 - 1, self.text.len());
        let stored = match numbers {
            Numbers::Written(value, fraction) => {
                let texts = [value, fraction.unwrap_or("")];
                self.text.extend(texts);
                Stored::Written(start, texts.map(|text| text.len() as u32))
            }
            Numbers::Binary(value, fraction) => Stored::Binary(value, fraction),
        };
        self.rows.push(Held { case, at, file, stored });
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
        let parts = |Held { case, .. }: &Held| {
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
        let key = |(index, row): (u64, &Held)| {
            let parts = parts(row).into_iter().zip(widths);
            parts.fold(0, |key, (part, width)| key << width | part) << INDEX_BITS | index
        };
        let mut keys: Vec<u64> = (0..).zip(&self.rows).map(key).collect();
        keys.sort_unstable();
        self.rows = keys.iter().map(|key| self.rows[*key as usize % (1 << INDEX_BITS)]).collect();
        let mut text = String::with_capacity(self.text.len());
        for row in &mut self.rows {
            if let Stored::Written(start, lengths) = &mut row.stored {
                let from = std::mem::replace(start, text.len());
                text.push_str(&self.text[from..from + (lengths[0] + lengths[1]) as usize]);
            }
        }
        self.text = text;
    }

    pub(super) fn judge(mut self, judge: &Judge<'_>, progress: &Progress) -> Result<Tally, Error> {
        self.presort();
        let Self { mut rows, text, files, .. } = self;
        let claims = |&Held { case, at, file, stored }: &Held| {
            let numbers = match stored {
                Stored::Written(start, [first, second]) => {
                    let (value, rest) = text[start..].split_at(first as usize);
                    Numbers::Written(value, (second > 0).then(|| &rest[..second as usize]))
                }
                Stored::Binary(value, fraction) => Numbers::Binary(value, fraction),
            };
            Row { case, at, numbers }.claims(&files[file as usize])
        };
        Judge { rule: judge.rule.clone(), progress, ..*judge }.judge_list(
            &mut rows,
            |row| row.case,
            claims,
        )
    }
}
