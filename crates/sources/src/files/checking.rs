//! Reads all the files that `check` is given, and has their rows and boards judged.

use std::io::Read;
use std::path::Path;
use std::sync::Arc;

use knight_board::Case;
use knight_judge::Error;
use knight_judge::claim::{Answer, Claim};
use knight_judge::counting::Tally;
use knight_judge::judge::Judge;
use knight_judge::limits::Budget;
use knight_judge::rows::{Numbers, Row, Rows};
use knight_judge::wording::count;

use super::arrays::{Array, BoardStack, Header, Plan, read_rows};
use super::columns::Wanted;
use super::grid;
use super::input::{Content, Input};
use super::notes;
use super::open::name;
use super::rows::{self, Layout};
use super::sink::Item;
use super::test_folder::{self, CaseParser, usual_case};

/// The rows that cannot be judged are all counted, and this many are listed.
const LISTED_ERRORS: u64 = 100;

/// What the user says about the inputs.
#[derive(Default)]
pub struct CheckOptions {
    pub layout: Layout,
    /// With `--grid K`, this is K: each file holds one whole board after K moves.
    pub grid: Option<u64>,
    /// Reads the cases of a folder of tests. Without it, each is `n k row col`.
    pub parse_case: Option<Box<CaseParser<'static>>>,
    /// Whether the precision of the rule comes from the first input, and not from the user.
    pub precision_is_implied: bool,
}

/// What [`check`] found.
pub struct Checked {
    pub tally: Tally,
    /// The cases in any order, if they are few enough to name.
    pub cases: Vec<Case>,
    /// What the user should know, such as a line that was passed over.
    pub notes: Vec<String>,
    /// What could not be judged, and why.
    pub errors: Vec<String>,
}

/// Judges every result in `inputs`. It returns an error only if a limit is passed or the baseline
/// covers other cases. Any other fault is listed in the output, and the rest is still judged.
pub fn check<'a, Output: From<Checked>>(
    inputs: impl Iterator<Item = Input<'a>>,
    options: &CheckOptions,
    judge: &Judge<'_>,
) -> Result<Output, Error> {
    let mut reader = Reader { options, judge, rows: Rows::new(judge), found: Found::default() };
    for input in inputs {
        match reader.read(input) {
            Err(Error::Input(cause) | Error::Io(cause)) => reader.found.errors.push(cause),
            other => other?,
        }
    }
    let Reader { mut found, rows, .. } = reader;
    if found.errors.is_empty() {
        let tables =
            found.tables.iter().map(|Plan { table, .. }| (table.board, table.moves.clone()));
        rows.check_baseline(&Vec::from_iter(tables))?;
    }
    if let Some(more @ 1..) = found.unreadable.checked_sub(LISTED_ERRORS) {
        found.errors.push(format!("{} more rows cannot be judged", count(more)));
    }
    let cells = found.tables.iter().map(Plan::cells).sum();
    let cases = rows.cases(found.tables.iter().flat_map(|plan| plan.table.cases()), cells);
    let mut tally = rows.finish()?;
    for plan in &found.tables {
        tally.merge(plan.run(judge)?, judge.listed);
    }
    tally.unreadable = found.unreadable;
    Ok(Checked { tally, cases, notes: found.notes, errors: found.errors }.into())
}

/// What the reading collects, apart from the rows, which go straight to the judge.
#[derive(Default)]
struct Found {
    tables: Vec<Plan>,
    unreadable: u64,
    notes: Vec<String>,
    errors: Vec<String>,
    /// The memory for whole boards.
    budget: Budget,
}

struct Reader<'a> {
    options: &'a CheckOptions,
    judge: &'a Judge<'a>,
    rows: Rows<'a>,
    found: Found,
}

impl Reader<'_> {
    fn read(&mut self, input: Input<'_>) -> Result<(), Error> {
        let (file, precision): (Arc<str>, _) = (name(input.path).into(), input.precision());
        let content = input.content.map_err(Error::Input)?;
        if self.options.precision_is_implied && precision != self.judge.rule.precision {
            let cause = "f32 arrays and other results need different bounds";
            return Err(refusal(&file, format!("{cause}; check them apart, or give --float")));
        }
        self.rows.begin_file(&file);
        match (content, self.options.grid) {
            (Content::Folder, _) => self.read_folder(input.path),
            (Content::Text(mut input), None) => self.read_rows(&file, &mut input),
            (Content::Text(mut input), Some(moves)) => self.read_grid(&file, &mut input, moves),
            (Content::Npy(header, mut input), _) => {
                self.admit_array(&file, &header)?;
                let array = Array::read(header, &mut input);
                self.add_array(&file, array.map_err(|error| refusal(&file, error))?)
            }
            (Content::Array(array), _) => {
                self.admit_array(&file, &array.header)?;
                self.add_array(&file, array)
            }
        }
    }

    /// Reads a folder that `cases --out` wrote.
    fn read_folder(&mut self, folder: &Path) -> Result<(), Error> {
        let indexing = self.options.layout.indexing;
        let usual = move |text: &str| usual_case(text, indexing);
        let parse = self.options.parse_case.as_deref().unwrap_or(&usual);
        for test in test_folder::tests(folder)? {
            match test.case(parse).and_then(|case| Ok((case, test.answer_text()?))) {
                Ok((case, text)) => {
                    let row = Row { case, at: 1, numbers: Numbers::Written(&text, None) };
                    let file = name(&test.answer).into();
                    self.rows.begin_file(&file);
                    self.add(&file, row)?;
                }
                Err(error) => self.skip(error.to_string())?,
            }
        }
        Ok(())
    }

    fn read_rows(&mut self, file: &Arc<str>, input: &mut dyn Read) -> Result<(), Error> {
        let (layout, rule) = (&self.options.layout, Some(&self.judge.rule));
        let notes = rows::read_rows(input, layout, Wanted::Results, rule, &mut |item| match item {
            Item::Row(row) => self.add(file, row),
            Item::Batch(rows) => self.rows.append(*rows),
            Item::Unreadable { line, cause } => self.skip(format!("{file}:{line}: {cause}")),
        });
        self.found.notes.extend(notes::on(file, notes.map_err(|error| error.in_file(file))?));
        Ok(())
    }

    fn read_grid(&mut self, file: &Arc<str>, input: &mut dyn Read, k: u64) -> Result<(), Error> {
        let grid = grid::read(input, k, &mut self.found.budget, self.judge.reference.limits);
        let (grid, notes) = grid.map_err(|error| error.in_file(file))?;
        self.note(file, notes);
        self.add_table(BoardStack::of_text(file.clone(), grid, k))
    }

    /// Refuses an array that the options do not suit, or that is too large.
    fn admit_array(&mut self, file: &str, header: &Header) -> Result<(), Error> {
        let (axes, grid) = (header.shape.len(), self.options.grid);
        let has_options = grid.is_some() || self.options.layout.columns.is_some();
        let interface = self.judge.rule.interface;
        let [as_board, as_rows] =
            [interface.option("grid", "K"), interface.option("columns", "LIST")];
        if axes == 3 && has_options {
            let cause = format!("a 3D array holds every k, and takes no {as_board} or {as_rows}");
            return Err(refusal(file, cause));
        }
        if !matches!(axes, 2 | 3) {
            let fix = format!("save a 3D array of k, row and column, or a 2D board for {as_board}");
            return Err(refusal(file, format!("the array is {axes}D; {fix}")));
        }
        self.found.budget.spend(header.bytes as f64, self.judge.reference.limits)
    }

    fn add_array(&mut self, file: &Arc<str>, array: Array) -> Result<(), Error> {
        let table = match self.options.grid {
            Some(moves) => BoardStack::of_board(file.clone(), array, moves),
            None if array.header.shape.len() == 2 => return self.read_array_rows(file, &array),
            None => {
                let layers = BoardStack::of_layers(file.clone(), array);
                let (table, note) = layers.map_err(|cause| refusal(file, cause))?;
                self.note(file, note);
                table
            }
        };
        self.add_table(table)
    }

    fn add_table(&mut self, table: BoardStack) -> Result<(), Error> {
        let file = table.file.clone();
        self.found
            .tables
            .push(Plan::new(table, self.judge).map_err(|error| refusal(&file, error))?);
        Ok(())
    }

    fn read_array_rows(&mut self, file: &Arc<str>, array: &Array) -> Result<(), Error> {
        let rows = read_rows(array, &self.options.layout, self.judge.rule.interface);
        let rows = rows.map_err(|cause| refusal(file, cause))?;
        for (index, row) in (0..).zip(rows) {
            match row {
                Ok(row) => self.add(file, row)?,
                Err(cause) => self.skip(format!("{file}[{index}]: {cause}"))?,
            }
        }
        Ok(())
    }

    fn add(&mut self, file: &Arc<str>, row: Row<'_>) -> Result<(), Error> {
        if self.judge.rule.is_too_loose(row.case)
            && let Some(Claim {
                answer: Answer::Number { value, .. }, origin: Some(origin), ..
            }) = row.claims(file).next()
            && let Err(error) = self.judge.rule.admit_claim(row.case, &value)
        {
            return self.skip(format!("{origin}: {error}"));
        }
        self.rows.push(row)
    }

    fn note(&mut self, file: &str, notes: impl IntoIterator<Item = String>) {
        self.found.notes.extend(notes::on(file, Vec::from_iter(notes)));
    }

    /// Counts a row that cannot be judged. The reading goes on.
    fn skip(&mut self, why: String) -> Result<(), Error> {
        self.found.unreadable += 1;
        self.found.errors.extend((self.found.unreadable <= LISTED_ERRORS).then_some(why));
        Ok(())
    }
}

/// The error that leaves the rest of one file unjudged.
fn refusal(file: &str, cause: impl std::fmt::Display) -> Error {
    Error::Input(format!("{file}: {cause}"))
}
