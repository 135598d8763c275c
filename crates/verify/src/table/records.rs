//! Makes rows of JSON objects and arrays.

use super::Error;
use super::columns::Role;
use super::error::excerpt;
use super::fields::Fields;
use super::plan::{Plan, PlanError};
use super::sink::{Sink, Stop};
use super::syntax::{Kind, Node};

/// The members of objects under these keys count as members of the row.
const GROUP_KEYS: [&str; 7] = ["case", "input", "inputs", "args", "params", "start", "board"];

pub(super) struct Records {
    given: Option<Plan>,
    /// The plan for arrays, from their header or their first row.
    positional: Option<Plan>,
    /// The header of arrays that `--columns` replaces, which may come again.
    replaced: Option<Fields>,
    any_arrays: bool,
    /// The keys last seen and their plan. Under `--columns`, the keys of the first object.
    keyed: Option<(Fields, Result<Plan, PlanError>)>,
    keys: Fields,
    fields: Fields,
}

impl Records {
    pub(super) fn new(given: Option<Plan>) -> Self {
        Self {
            positional: given.clone(),
            given,
            replaced: None,
            any_arrays: false,
            keyed: None,
            keys: Fields::default(),
            fields: Fields::default(),
        }
    }

    /// Reads one item of an array of rows.
    pub(super) fn row(&mut self, node: Node<'_>, sink: &mut Sink<'_>) -> Result<(), Stop> {
        self.load(node);
        match node.kind() {
            Kind::Object => self.keyed_row(node.line(), sink),
            Kind::Array => self.positional_row(node.line(), sink),
            Kind::Scalar => {
                let text = excerpt(node.text());
                sink.unreadable(node.line(), format!("{text:?} is no object or array; remove it"))
            }
        }
    }

    /// Reads a value with no array of rows in it: a row, or a table by index or by column.
    pub(super) fn whole(&mut self, node: Node<'_>, sink: &mut Sink<'_>) -> Result<(), Stop> {
        let is_column = |member: &Node<'_>| Role::named(member.key()).is_some();
        let is_indexed = |member: Node<'_>| member.key().parse::<u64>().is_ok();
        let nested = node.children().all(|member| member.kind() != Kind::Scalar);
        if !nested || node.children().next().is_none() {
            self.row(node, sink)
        } else if node.children().all(is_indexed) {
            node.children().try_for_each(|row| self.row(row, sink))
        } else if node.children().filter(is_column).count() > 2 || self.given.is_some() {
            self.by_column(node, sink)
        } else {
            self.row(node, sink)
        }
    }

    /// Accounts for what lies beside arrays of rows, in case it is a row itself.
    pub(super) fn wrapper(&mut self, node: Node<'_>, sink: &mut Sink<'_>) -> Result<(), Stop> {
        self.load(node);
        if let Ok(plan) = Plan::new(self.keys.iter(), sink.wanted) {
            return sink.row(node.line(), &plan, &self.fields);
        }
        // The arrays whose rows were read are empty in the tree.
        let unread = |member: &Node<'_>| member.children().next().is_some();
        for member in node.children().filter(unread).filter(|member| member.key() != "columns") {
            let (line, key) = (member.line(), excerpt(member.key()));
            sink.note(format!("line {line}: all but arrays of rows in {key:?} is passed over"));
        }
        Ok(())
    }

    /// Takes the array under the key `columns` for the header of the arrays that follow.
    pub(super) fn columns(&mut self, node: Node<'_>, sink: &Sink<'_>) -> Result<(), Error> {
        self.load(node);
        if self.given.is_some() || self.fields.len() == 0 || self.fields.numbers() > 0 {
            return Ok(());
        }
        let line = node.line();
        let plan = Plan::new(self.fields.iter(), sink.wanted).map_err(|error| error.at(line))?;
        if self.any_arrays && self.positional.as_ref() != Some(&plan) {
            let cause = "the names of the columns come after their rows".to_owned();
            return Err(Error::Columns { line, cause });
        }
        self.positional = Some(plan);
        Ok(())
    }

    fn load(&mut self, node: Node<'_>) {
        self.keys.clear();
        self.fields.clear();
        self.append(node);
    }

    fn append(&mut self, node: Node<'_>) {
        for member in node.children() {
            if member.kind() == Kind::Object && GROUP_KEYS.contains(&member.key()) {
                self.append(member);
            } else {
                // A header's trailing empty name is no column, but an empty key is one.
                self.keys.push(if member.key().chars().all(char::is_whitespace) {
                    "_"
                } else {
                    member.key()
                });
                self.fields.push(member.text());
            }
        }
    }

    /// Reads an object with one array or object for each column, as pandas writes by default.
    fn by_column(&mut self, node: Node<'_>, sink: &mut Sink<'_>) -> Result<(), Stop> {
        self.load(node);
        let mut columns: Vec<_> = node.children().map(Node::children).collect();
        loop {
            let cells: Vec<Node<'_>> = columns.iter_mut().filter_map(Iterator::next).collect();
            let Some(first) = cells.first() else { return Ok(()) };
            if cells.len() != self.keys.len() || cells.iter().any(|cell| cell.key() != first.key())
            {
                let cause = "the columns differ in length or index; save an array of rows".into();
                return Err(Error::Json { line: first.line(), cause }.into());
            }
            self.fields.clear();
            cells.iter().for_each(|cell| self.fields.push(cell.text()));
            self.keyed_row(first.line(), sink)?;
        }
    }

    fn keyed_row(&mut self, line: u64, sink: &mut Sink<'_>) -> Result<(), Stop> {
        if self.given.is_none() {
            self.keyed.take_if(|(keys, _)| *keys != self.keys);
        }
        let (keys, plan) = self.keyed.get_or_insert_with(|| {
            let named = || Plan::new(self.keys.iter(), sink.wanted);
            (self.keys.clone(), self.given.clone().map_or_else(named, Ok))
        });
        match plan {
            _ if *keys != self.keys => sink.unreadable(
                line,
                "with --columns, every object needs the keys of the first, in the same order",
            ),
            Ok(plan) if plan.fits_exactly(&self.fields) => sink.row(line, plan, &self.fields),
            Ok(plan) => sink.unreadable(line, plan.misfit(&self.fields)),
            Err(PlanError::Missing(role)) => sink.unreadable(
                line,
                format!(
                    "no key is named {:?}; add it, or name the keys with --columns",
                    role.name()
                ),
            ),
            Err(error) => Err(error.clone().at(line).into()),
        }
    }

    fn positional_row(&mut self, line: u64, sink: &mut Sink<'_>) -> Result<(), Stop> {
        let fields = &self.fields;
        let first = !std::mem::replace(&mut self.any_arrays, true);
        let fitting = self.positional.as_ref().filter(|plan| plan.fits_exactly(fields));
        if let Some(row @ Ok(_)) = fitting.map(|plan| plan.read(fields, sink.base)) {
            fitting.into_iter().for_each(|plan| sink.note_choice(plan));
            return sink.deliver(line, row);
        }
        let is_name = |field| Role::named(field).is_some();
        if self.given.is_none() && fields.numbers() == 0 && fields.iter().any(is_name) {
            let plan = Plan::new(fields.iter(), sink.wanted).map_err(|error| error.at(line))?;
            self.positional = Some(plan);
            return Ok(());
        }
        if self.given.is_some() && first && fields.numbers() == 0 {
            sink.note(format!("line {line}: the first array is taken for a header"));
            self.replaced = Some(fields.clone());
        }
        if self.replaced.as_ref() == Some(fields) {
            return Ok(());
        }
        let plan = match &mut self.positional {
            Some(plan) => plan,
            None if fields.numbers() == 0 => {
                let cause = "the first array holds no numbers and no known names".to_owned();
                return Err(Error::Columns { line, cause }.into());
            }
            none => none.insert(Plan::bare(fields.len(), sink.wanted).map_err(|e| e.at(line))?),
        };
        if plan.fits_exactly(fields) {
            sink.row(line, plan, fields)
        } else {
            sink.unreadable(line, plan.misfit(fields))
        }
    }
}
