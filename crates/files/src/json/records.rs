//! Makes rows of JSON objects and arrays.

use super::nested::{for_each_member, has_parts_of_row, is_keyed_row, members};
use super::syntax::{Kind, Node};
use crate::columns::{ColumnError, ColumnMap, Hint, Role, Wanted, are_counted};
use crate::error::{Error, excerpt};
use crate::fields::{Fields, NumberKind, is_digits};
use crate::sink::Sink;

/// Where a nested value lies. That decides whether a chance in it is refused as a stray result.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Place {
    /// In a row, where any chance may be a second result.
    InRow,
    /// Beside the rows, where a chance counts as a result only if its key says so.
    BesideRows,
    /// Under a key like `timings`, or one that `--columns` skips. No chance here is a result.
    Excused,
}

pub(super) struct Records<'a> {
    pub(super) sink: Sink<'a>,
    /// The map for arrays, from their header or their first row.
    positional: Option<ColumnMap>,
    /// The header of arrays that `--columns` replaces, which may come again.
    replaced: Option<Fields>,
    any_arrays: bool,
    /// The keys last seen and their map. Under `--columns`, the keys of the first object.
    keyed: Option<(Fields, Result<ColumnMap, ColumnError>)>,
    keys: Fields,
    fields: Fields,
}

impl<'a> Records<'a> {
    pub(super) fn new(sink: Sink<'a>) -> Self {
        let (replaced, any_arrays, keyed, keys, fields) = Default::default();
        Self { positional: sink.given.clone(), sink, replaced, any_arrays, keyed, keys, fields }
    }

    /// Reads one item of an array of rows, and the rows inside it.
    pub(super) fn row(&mut self, node: Node<'_>) -> Result<(), Error> {
        let is_flat = node.children().all(|member| member.kind() == Kind::Scalar);
        if !is_flat && self.only_wraps_rows(node) {
            return node.children().try_for_each(|child| self.search(child, Place::BesideRows));
        }
        self.load(node);
        match node.kind() {
            Kind::Object => self.keyed_row(node.line())?,
            Kind::Array => self.positional_row(node.line())?,
            Kind::Scalar => {
                let cause = format!("{:?} is not an object or array", excerpt(node.text()));
                self.sink.unreadable(node.line(), format!("{cause}; remove it"))?;
            }
        }
        let cells = if is_flat { Vec::new() } else { members(node) };
        cells.into_iter().try_for_each(|cell| self.search_cell(cell.key(), cell))
    }

    /// Reads a value with no array of rows in it: a row, or a table by index or by column.
    pub(super) fn whole(&mut self, node: Node<'_>) -> Result<(), Error> {
        let is_column = |member: &Node<'_>| Role::named(member.key()).is_some();
        let is_indexed = |table: Node<'_>| table.children().all(|member| is_digits(member.key()));
        let nested = node.children().all(|member| member.kind() != Kind::Scalar);
        let Some(first) = node.children().next().filter(|_| nested) else {
            return self.row(node);
        };
        // With no names, pandas counts both the columns and the rows, and the columns come first.
        let is_wide_as_row = |table: Node<'_>| {
            table.children().count() == self.sink.given.as_ref().map_or(5, ColumnMap::width)
        };
        let has_counted_columns = are_counted(node.children().map(Node::key))
            && is_indexed(first)
            && is_wide_as_row(node)
            && !(self.sink.given.is_some() && is_wide_as_row(first));
        if is_indexed(node) && !has_counted_columns {
            node.children().try_for_each(|row| self.row(row))
        } else if has_counted_columns
            || node.children().filter(is_column).count() > 2
            || self.sink.given.is_some()
        {
            self.by_column(node)
        } else {
            self.row(node)
        }
    }

    /// Searches the rest of an object whose arrays of rows are already read, and so are empty in `node`.
    pub(super) fn wrapper(&mut self, node: Node<'_>) -> Result<(), Error> {
        self.search(node, Place::BesideRows)?;
        let unread = |member: &Node<'_>| member.children().next().is_some();
        for member in node.children().filter(unread).filter(|member| member.key() != "columns") {
            let (line, key) = (member.line(), excerpt(member.key()));
            self.sink.notes.add(format!("line {line}: all but the rows in {key:?} is passed over"));
        }
        Ok(())
    }

    /// Searches one `cell` of a row, in the `column` of that name, for more rows and results.
    fn search_cell(&mut self, column: &str, cell: Node<'_>) -> Result<(), Error> {
        if cell.kind() == Kind::Scalar {
            return Ok(());
        }
        let is_excused = self.sink.given.is_some() || Hint::of(column) == Hint::SomethingElse;
        self.search(cell, if is_excused { Place::Excused } else { Place::InRow })
    }

    /// Reads every row in `node`, at any depth, and refuses a result that belongs to no row.
    fn search(&mut self, node: Node<'_>, place: Place) -> Result<(), Error> {
        let place = match Hint::of(node.key()) {
            _ if place == Place::Excused || self.sink.wanted == Wanted::Cases => Place::Excused,
            Hint::SomethingElse => Place::Excused,
            _ if node.kind() != Kind::Object && Role::named(node.key()) == Some(Role::Value) => {
                Place::InRow
            }
            _ => place,
        };
        if node.kind() == Kind::Scalar {
            if place == Place::InRow && NumberKind::inside(node.text()) == Some(NumberKind::Chance)
            {
                let cause = format!(
                    "{} may be a result, but is not the value of a row; give it a row of its own, or remove it",
                    excerpt(node.text())
                );
                return Err(Error::at(node.line(), cause));
            }
            return Ok(());
        }
        if self.is_row(node)
            || (place != Place::Excused && node.kind() == Kind::Array && has_parts_of_row(node))
        {
            return self.whole(node);
        }
        node.children().try_for_each(|child| self.search(child, place))
    }

    /// Whether a value is plainly a row, or a table by column, wherever it lies.
    fn is_row(&mut self, node: Node<'_>) -> bool {
        self.load(node);
        match node.kind() {
            Kind::Scalar => false,
            Kind::Object => {
                self.keyed.as_ref().is_some_and(|(keys, map)| map.is_ok() && *keys == self.keys)
                    || is_keyed_row(node, self.sink.wanted == Wanted::Results)
            }
            // A list of indices, sizes or moves can read as a row by chance.
            Kind::Array if node.key() == "index" || self.sink.wanted == Wanted::Cases => false,
            Kind::Array => {
                let bare = ColumnMap::bare(self.fields.len(), self.sink.wanted).ok();
                let maps = self.positional.iter().chain(&bare);
                let mut rows =
                    maps.filter_map(|map| map.read(&self.fields, self.sink.indexing).ok());
                rows.any(|(_, value)| {
                    NumberKind::of(value).is_some_and(|value| value != NumberKind::Whole)
                })
            }
        }
    }

    /// Whether `node` names no part of a row, and holds a row.
    fn only_wraps_rows(&mut self, node: Node<'_>) -> bool {
        let members = members(node);
        let is_cell = |member: &Node<'_>| match node.kind() {
            Kind::Array => member.kind() == Kind::Scalar,
            _ => Role::named(member.key()).is_some(),
        };
        let is_or_wraps_row = |member| self.is_row(member) || self.only_wraps_rows(member);
        let holds_row = !members.iter().any(is_cell) && members.into_iter().any(is_or_wraps_row);
        holds_row && self.sink.given.is_none() && !self.is_row(node)
    }

    /// Takes the array under the key `columns` for the header of the arrays that follow.
    pub(super) fn columns(&mut self, node: Node<'_>) -> Result<(), Error> {
        self.load(node);
        if self.sink.given.is_some() || self.fields.len() == 0 || self.fields.numbers() > 0 {
            return Ok(());
        }
        let line = node.line();
        let map =
            ColumnMap::new(self.fields.iter(), self.sink.wanted).map_err(|error| error.at(line))?;
        if self.any_arrays && self.positional.as_ref() != Some(&map) {
            return Err(Error::of_columns(line, "the names of the columns come after their rows"));
        }
        self.positional = Some(map);
        Ok(())
    }

    fn load(&mut self, node: Node<'_>) {
        self.keys.clear();
        self.fields.clear();
        for_each_member(node, &mut |member| {
            self.keys.push(column_name(member));
            self.fields.push(member.text());
        });
    }

    /// Reads an object with one array or object for each column, as pandas writes by default.
    fn by_column(&mut self, node: Node<'_>) -> Result<(), Error> {
        let mut columns: Vec<_> = node.children().map(Node::children).collect();
        loop {
            let cells: Vec<Node<'_>> = columns.iter_mut().filter_map(Iterator::next).collect();
            let Some(first) = cells.first() else { return Ok(()) };
            if cells.len() != columns.len() || cells.iter().any(|cell| cell.key() != first.key()) {
                let cause = "the columns differ in length or index; save an array of rows".into();
                return Err(Error::Syntax { line: first.line(), cause });
            }
            self.keys.clear();
            node.children().for_each(|column| self.keys.push(column_name(column)));
            self.fields.clear();
            cells.iter().for_each(|cell| self.fields.push(cell.text()));
            self.keyed_row(first.line())?;
            for (column, &cell) in node.children().zip(&cells) {
                self.search_cell(column.key(), cell)?;
            }
        }
    }

    fn keyed_row(&mut self, line: u64) -> Result<(), Error> {
        if self.sink.given.is_none() {
            self.keyed.take_if(|(keys, _)| *keys != self.keys);
        }
        let (keys, map) = self.keyed.get_or_insert_with(|| {
            let named = || ColumnMap::new(self.keys.iter(), self.sink.wanted);
            (self.keys.clone(), self.sink.given.clone().map_or_else(named, Ok))
        });
        let cause = match map {
            _ if *keys != self.keys => {
                "with --columns, every object needs the keys of the first, in the same order".into()
            }
            Ok(map) => return self.sink.row(line, map, &self.fields),
            Err(ColumnError::Missing(role)) => {
                format!(
                    "no key is named {:?}; add it, or name the keys with --columns",
                    role.name()
                )
            }
            Err(error) => return Err(error.clone().at(line)),
        };
        self.sink.unreadable(line, cause)
    }

    fn positional_row(&mut self, line: u64) -> Result<(), Error> {
        let Self { fields, sink, positional, .. } = self;
        let is_first = !std::mem::replace(&mut self.any_arrays, true);
        if let Some(map) = positional
            && let Ok((case, text)) = map.read_full(fields, sink.indexing)
        {
            return sink.accept(line, map, fields, case, text);
        }
        let (is_counted, is_words) = (are_counted(fields.iter()), fields.numbers() == 0);
        let has_names =
            is_counted || (is_words && fields.iter().any(|it| Role::named(it).is_some()));
        if sink.given.is_none() && has_names {
            *positional = Some(ColumnMap::new(fields.iter(), sink.wanted).map_err(|e| e.at(line))?);
            return Ok(());
        }
        if sink.given.is_some() && is_first && (is_counted || is_words) {
            sink.notes.add(format!("line {line}: the first array is taken for a header"));
            self.replaced = Some(fields.clone());
        }
        let map = match positional {
            _ if self.replaced.as_ref() == Some(fields) => return Ok(()),
            Some(map) => map,
            None if is_words => {
                let cause = "the first array holds no numbers and no known names";
                return Err(Error::of_columns(line, cause));
            }
            none => {
                none.insert(ColumnMap::bare(fields.len(), sink.wanted).map_err(|e| e.at(line))?)
            }
        };
        sink.row(line, map, fields)
    }
}

/// The key of `member`. An empty key becomes `_`, since an empty last name would not count as a column.
fn column_name(member: Node<'_>) -> &str {
    if member.key().trim().is_empty() { "_" } else { member.key() }
}
