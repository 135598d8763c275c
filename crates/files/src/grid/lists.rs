//! A board as a list of lists: JSON, or a list or array as Python prints it.

use super::Builder;
use crate::error::{Error, LONGEST_LINE};
use crate::fields::words;

#[derive(Default)]
pub(super) struct Lists {
    /// How many brackets are open.
    depth: usize,
    /// Whether a list has held another, so that the rows are told apart.
    pub(super) is_nested: bool,
    /// The first line and the text so far of the innermost list.
    row: Option<(u64, String)>,
}

impl Lists {
    pub(super) fn is_open(&self) -> bool {
        self.depth > 0
    }

    pub(super) fn feed(
        &mut self,
        line: u64,
        text: &str,
        builder: &mut Builder<'_>,
    ) -> Result<(), Error> {
        for piece in text.split_inclusive(['[', ']']) {
            let inside = piece.trim_end_matches(['[', ']']);
            match &mut self.row {
                Some((line, row)) if row.len() > LONGEST_LINE => {
                    return Err(Error::LongLine(*line));
                }
                Some((_, row)) if !piece.ends_with('[') => row.extend([" ", inside]),
                row if words(inside).chain(row.iter().flat_map(|(_, row)| words(row))).count()
                    > 0 =>
                {
                    return Err(Error::at(
                        line,
                        "text stands outside the rows; save one list of rows",
                    ));
                }
                _ => {}
            }
            if piece.ends_with('[') {
                (self.depth, self.row) = (self.depth + 1, Some((line, String::new())));
            } else if piece.ends_with(']') {
                self.depth = self.depth.saturating_sub(1);
                if let Some((line, row)) = self.row.take() {
                    builder.add_row(line, cells(row.trim()))?;
                }
            }
            self.is_nested |= self.depth > 1;
            if self.depth > 2 {
                return Err(Error::at(
                    line,
                    "the lists hold more than one board; save them as .npy",
                ));
            }
        }
        Ok(())
    }
}

/// The items of one list. Commas separate them, or else spaces do.
fn cells(row: &str) -> impl Iterator<Item = &str> {
    let has_commas = row.contains(',');
    let items =
        row.split_terminator(move |c: char| if has_commas { c == ',' } else { c.is_whitespace() });
    items
        .filter(move |item| has_commas || !item.is_empty())
        .map(|item| item.trim().trim_matches('"'))
}
