//! Finds the rows in JSON and JSON Lines. Arrays of rows are read one row at a time.

mod nested;
mod records;
mod syntax;

use crate::comments::{comment, is_decoration, note_commented_row};
use crate::error::{Error, excerpt};
use crate::sink::Sink;
use crate::source::ByteReader;
use records::Records;
use syntax::{Kind, Parser};

/// In JSON Lines, only these keys hold rows. Any other array is an extra column.
const LIST_KEYS: [&str; 6] = ["results", "cases", "data", "rows", "records", "tests"];

/// How the values at the top of a file are laid out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Framing {
    /// One value on each line. A damaged line is one unreadable row, and the reading goes on.
    Lines,
    /// Over any number of lines.
    Free,
}

/// The framing of a file that starts with `head`, or `None` if it is not JSON.
pub(super) fn framing(head: &str) -> Option<Framing> {
    let mut lines = head.lines().filter(|line| !is_decoration(line) && comment(line).is_none());
    let first = lines.next()?.trim();
    let second = lines.next().unwrap_or("");
    let opener = first.chars().next().filter(|c| "[{".contains(*c))?;
    let inside = first[1..].trim_start();
    if opener == '[' && inside.starts_with(super::decode::is_letter) && !inside.contains('{') {
        // A title or a line of a log, like `[INFO] done`.
        return None;
    }
    let runs_on = first.ends_with(['[', '{', ',', ':']);
    Some(if second.starts_with(opener) && !runs_on { Framing::Lines } else { Framing::Free })
}

/// Reads all the rows, and returns notes on what was passed over.
pub(super) fn read(
    source: ByteReader<'_>,
    framing: Framing,
    sink: Sink<'_>,
) -> Result<Vec<String>, Error> {
    let mut reader = Reader { parser: Parser::new(source), framing, records: Records::new(sink) };
    while let Some(byte) = reader.parser.peek()? {
        let line = reader.parser.source.line();
        if !matches!(byte, b'[' | b'{') {
            reader.between_values(line)?;
            continue;
        }
        reader.parser.reset(reader.framing == Framing::Lines);
        match reader.top_value(line) {
            Err(Error::Syntax { cause, .. }) if reader.framing == Framing::Lines => {
                reader.records.sink.unreadable(line, cause)?;
                reader.parser.source.read_line()?;
            }
            outcome => outcome?,
        }
        reader.parser.reset(false);
    }
    reader.records.sink.finish()
}

struct Reader<'a, 'b> {
    parser: Parser<'a>,
    framing: Framing,
    records: Records<'b>,
}

impl Reader<'_, '_> {
    /// Deals with text at the top that starts no array or object.
    fn between_values(&mut self, line: u64) -> Result<(), Error> {
        if self.parser.eat(b',')? || self.parser.eat_all("\u{feff}".as_bytes())? {
            return Ok(());
        }
        let (_, text) = self.parser.source.read_line()?.unwrap_or_default();
        let sink = &mut self.records.sink;
        if let Some(comment) = comment(&text) {
            note_commented_row(line, &comment.replace([':', '[', ']', '}'], " "), &mut sink.notes);
        } else if !is_decoration(&text) {
            let cause = format!("{:?} is not a JSON object or array; remove it", excerpt(&text));
            sink.unreadable(line, cause)?;
        }
        Ok(())
    }

    /// Reads an array or an object that starts on `line`, and lies in no other.
    fn top_value(&mut self, line: u64) -> Result<(), Error> {
        let top = self.parser.begin(None)?;
        if self.search(top, true)? {
            return self.records.wrapper(self.parser.tree.node(top));
        }
        self.records.whole(self.parser.tree.node(top))?;
        // One row on a line of its own shows that the file is JSON Lines.
        if self.parser.source.line() == line {
            self.framing = Framing::Lines;
        }
        Ok(())
    }

    /// Reads the rest of the value at `index`, and tells whether it is or holds an array of rows.
    /// The rows of such an array are delivered one by one, and do not stay in the tree.
    fn search(&mut self, index: usize, is_top: bool) -> Result<bool, Error> {
        let next = self.parser.peek()?;
        let node = self.parser.tree.node(index);
        let may_hold_rows = match self.framing {
            Framing::Lines => is_top || LIST_KEYS.contains(&node.key()),
            // pandas lists the types of its columns under this key.
            Framing::Free => node.key() != "schema",
        };
        let is_list = matches!((next, is_top), (Some(b'[' | b'{'), _) | (Some(b']'), true));
        let mut has_rows = false;
        match node.kind() {
            Kind::Object if may_hold_rows => {
                while let Some(member) = self.parser.next_item(index)? {
                    has_rows |= self.search(member, false)?;
                }
            }
            Kind::Array if may_hold_rows && is_list => {
                has_rows = true;
                while let Some(row) = self.parser.next_item(index)? {
                    self.parser.finish(row)?;
                    self.records.row(self.parser.tree.node(row))?;
                    self.parser.tree.remove(row);
                }
            }
            Kind::Array if may_hold_rows && node.key() == "columns" => {
                self.parser.finish(index)?;
                self.records.columns(self.parser.tree.node(index))?;
            }
            _ => self.parser.finish(index)?,
        }
        Ok(has_rows)
    }
}
