//! Finds the rows in JSON and JSON Lines. Arrays of rows are read one row at a time.

mod nested;
mod records;
mod syntax;

use std::ops::Range;

use crate::files::columns::ColumnMap;
use crate::files::comments::{comment, is_decoration, note_commented_row};
use crate::files::error::{Error, excerpt};
use crate::files::limits::DEEPEST_NESTING;
use crate::files::sink::{Sink, Stop};
use crate::files::source::Source;
use records::Records;
use syntax::{Kind, Parser, Tree};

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

pub(super) fn read(
    source: Source<'_>,
    framing: Framing,
    given: Option<ColumnMap>,
    sink: &mut Sink<'_>,
) -> Result<(), Stop> {
    let (parser, records) = (Parser::new(source), Records::new(given));
    let mut reader = Reader { parser, framing, records, row: Tree::default(), found_list: false };
    let mut tree = Tree::default();
    while let Some(byte) = reader.parser.peek()? {
        let line = reader.parser.line();
        if !matches!(byte, b'[' | b'{') {
            reader.between_values(line, sink)?;
            continue;
        }
        reader.parser.within_line = reader.framing == Framing::Lines;
        match reader.top_value(&mut tree, sink) {
            Err(Stop::Failed(Error::Json { cause, .. })) if reader.parser.within_line => {
                sink.unreadable(line, cause)?;
                reader.parser.rest_of_line()?;
            }
            outcome => outcome?,
        }
        reader.parser.within_line = false;
        if reader.parser.line() == line && !reader.found_list {
            reader.framing = Framing::Lines;
        }
    }
    Ok(())
}

struct Reader<'a> {
    parser: Parser<'a>,
    framing: Framing,
    records: Records,
    /// The current row of an array of rows.
    row: Tree,
    /// Whether the current value at the top is or holds an array of rows.
    found_list: bool,
}

impl Reader<'_> {
    /// Deals with text at the top that starts no array or object.
    fn between_values(&mut self, line: u64, sink: &mut Sink<'_>) -> Result<(), Stop> {
        if self.parser.eat(b',')? || self.parser.eat_all("\u{feff}".as_bytes())? {
            return Ok(());
        }
        let text = self.parser.rest_of_line()?;
        if let Some(comment) = comment(&text) {
            note_commented_row(line, &comment.replace([':', '[', ']', '}'], " "), &mut sink.notes);
        } else if !is_decoration(&text) {
            let cause = format!("{:?} is not a JSON object or array; remove it", excerpt(&text));
            sink.unreadable(line, cause)?;
        }
        Ok(())
    }

    fn top_value(&mut self, tree: &mut Tree, sink: &mut Sink<'_>) -> Result<(), Stop> {
        tree.clear();
        self.found_list = false;
        self.search(tree, 0..0, 0, sink)?;
        if self.found_list {
            self.records.wrapper(tree.node(0), sink)
        } else {
            self.records.whole(tree.node(0), sink)
        }
    }

    /// Reads a value into `tree`, except that the rows of arrays go to the sink at once.
    fn search(
        &mut self,
        tree: &mut Tree,
        key: Range<u32>,
        depth: usize,
        sink: &mut Sink<'_>,
    ) -> Result<(), Stop> {
        let Some(opener @ (b'[' | b'{')) = self.parser.peek()? else {
            return Ok(self.parser.value(tree, key, depth)?);
        };
        let name = tree.text(&key);
        let may_hold_rows = match self.framing {
            _ if depth == 0 => true,
            Framing::Lines => LIST_KEYS.contains(&name),
            // pandas lists the types of its columns under this key.
            Framing::Free => name != "schema",
        };
        if !may_hold_rows || depth >= DEEPEST_NESTING {
            return Ok(self.parser.value(tree, key, depth)?);
        }
        let kind = if opener == b'[' { Kind::Array } else { Kind::Object };
        let index = tree.open(kind, key, self.parser.line())?;
        self.parser.eat(opener)?;
        if kind == Kind::Object {
            return self.members(tree, index, depth + 1, sink);
        }
        let next = self.parser.peek()?;
        if matches!((next, depth), (Some(b'[' | b'{'), _) | (Some(b']'), 0)) {
            return self.list(depth + 1, sink);
        }
        self.parser.items(tree, index, depth + 1)?;
        if tree.node(index).key() == "columns" {
            self.records.columns(tree.node(index), sink)?;
        }
        Ok(())
    }

    fn members(
        &mut self,
        tree: &mut Tree,
        index: usize,
        depth: usize,
        sink: &mut Sink<'_>,
    ) -> Result<(), Stop> {
        let mut first = true;
        while self.parser.more(std::mem::take(&mut first), b'}')? {
            let key = self.parser.key(tree)?;
            self.search(tree, key, depth, sink)?;
        }
        tree.close(index);
        Ok(())
    }

    fn list(&mut self, depth: usize, sink: &mut Sink<'_>) -> Result<(), Stop> {
        self.found_list = true;
        let mut first = true;
        while self.parser.more(std::mem::take(&mut first), b']')? {
            self.row.clear();
            self.parser.value(&mut self.row, 0..0, depth)?;
            self.records.row(self.row.node(0), sink)?;
        }
        Ok(())
    }
}
