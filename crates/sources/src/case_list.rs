//! Which cases a program is asked: those of a file or folder, of its baseline, or of a range.

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::path::Path;

use knight_board::{Board, Case};
use knight_judge::Error;
use knight_judge::baseline::Coverage;
use knight_judge::cases::{Boards, Indexing, Selection, Shard, whole_boards};
use knight_judge::judge::Judge;
use knight_judge::limits::{Budget, CLAIM_BYTES};
use knight_judge::pipeline::{choose_cases, widen_to_boards};
use knight_judge::report::escape::shell;
use knight_judge::verdict::{Amount, Rule, Tolerances};

use crate::files::{Layout, name, open, read_cases, test_folder};
use crate::program::{InputFormat, grid};

/// Where the user takes the cases from.
pub enum CaseSource<'a> {
    One(Case),
    /// A file of cases, or a folder of tests in this format.
    Path(&'a Path, &'a InputFormat),
    /// The selection. `is_default` if no option made it, so that a baseline's cases come first.
    Range {
        is_default: bool,
    },
}

#[derive(Clone)]
pub struct CaseList {
    /// Smallest first, and each once.
    pub cases: Vec<Case>,
    /// Where to look for a smaller failure.
    pub searchable: Option<Selection>,
    pub coverage: Coverage,
    pub notes: Vec<String>,
}

impl CaseList {
    /// Refuses cases that cannot be judged or that the baseline does not cover.
    pub fn new(
        source: CaseSource<'_>,
        selection: Selection,
        shard: Option<Shard>,
        judge: &Judge<'_>,
    ) -> Result<Self, Error> {
        Self::choose(source, selection, judge)?.checked(shard, false, judge)
    }

    /// The same, with every start of each board and k among those cases.
    pub fn of_whole_boards(
        source: CaseSource<'_>,
        selection: Selection,
        shard: Option<Shard>,
        judge: &Judge<'_>,
    ) -> Result<Self, Error> {
        let mut list = Self::choose(source, selection, judge)?;
        list.cases = widen_to_boards(judge, list.cases, &mut list.coverage)?;
        list.checked(shard, true, judge)
    }

    fn choose(
        source: CaseSource<'_>,
        selection: Selection,
        judge: &Judge<'_>,
    ) -> Result<Self, Error> {
        Ok(match source {
            CaseSource::One(case) => Self::listed((vec![case], Vec::new()), &selection, judge)?,
            CaseSource::Path(folder, format) if folder.is_dir() => {
                Self::listed((read_folder(folder, format, judge)?, Vec::new()), &selection, judge)?
            }
            CaseSource::Path(path, format) => {
                Self::listed(read_file(path, format.indexing, judge)?, &selection, judge)?
            }
            CaseSource::Range { is_default } => {
                let (cases, coverage) = choose_cases(judge, selection, is_default)?;
                Self { cases, searchable: coverage.selection.clone(), coverage, notes: Vec::new() }
            }
        })
    }

    fn checked(
        mut self,
        shard: Option<Shard>,
        is_grid: bool,
        judge: &Judge<'_>,
    ) -> Result<Self, Error> {
        judge.check_baseline(self.cases.iter().copied())?;
        shard.map_or(Ok(()), |shard| self.keep(shard))?;
        // Passes are planned only within the limits, and without sorting every case.
        if !is_grid || grid::Passes::new(&whole_boards::questions(&self.cases), judge).is_none() {
            judge.check_cost(&mut self.cases)?;
        }
        Ok(self)
    }

    fn listed(
        (mut cases, mut notes): (Vec<Case>, Vec<String>),
        asked: &Selection,
        judge: &Judge<'_>,
    ) -> Result<Self, Error> {
        let given = cases.len();
        cases.sort_unstable();
        cases.dedup();
        notes.extend(
            (cases.len() < given)
                .then(|| "A case that is listed more than once is asked once.".to_owned()),
        );
        let cases = asked.large_enough(cases, &judge.reference)?;
        if cases.is_empty() {
            return Err(Error::Input("--min-answer leaves no cases; lower it".to_owned()));
        }
        let coverage = Coverage { selection: None, cases: cases.clone() };
        Ok(Self { cases, searchable: None, coverage, notes })
    }

    fn keep(&mut self, shard: Shard) -> Result<(), Error> {
        let mut weights: BTreeMap<Board, u128> = BTreeMap::new();
        for case in &self.cases {
            let weight = weights.entry(case.board()).or_default();
            *weight = weight
                .saturating_add(case.board().area().saturating_mul(u128::from(case.moves()) + 1));
        }
        let ours =
            shard.boards(weights.into_iter().map(|(board, weight)| (weight, board)).collect())?;
        self.cases.retain(|case| ours.contains(&case.board()));
        if let Some(selection) = &mut self.searchable {
            selection.range.boards = Boards::new(ours).map_err(Error::Input)?;
        }
        Ok(())
    }
}

/// The cases of a file, and notes on what was passed over. One unreadable row refuses them all.
fn read_file(
    path: &Path,
    indexing: Indexing,
    judge: &Judge<'_>,
) -> Result<(Vec<Case>, Vec<String>), Error> {
    let (file, mut cases, mut budget, mut trouble) =
        (name(path), Vec::new(), Budget::default(), Ok(()));
    let notes = read_cases(open(path)?, &Layout { columns: None, indexing }, |row| {
        trouble = row
            .map_err(|row| Error::Input(format!("{file}:{}: {}", row.line, row.cause)))
            .and_then(|case| {
                cases.push(case);
                budget.spend(CLAIM_BYTES, judge.reference.limits)
            });
        if trouble.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    trouble?;
    let notes = notes.map_err(|error| Error::Input(format!("{file}: {error}")))?;
    Ok((cases, notes.iter().map(|note| format!("Note on {file}: {note}")).collect()))
}

/// The cases of a folder of tests, whose `.ans` files have to be right.
fn read_folder(folder: &Path, format: &InputFormat, judge: &Judge<'_>) -> Result<Vec<Case>, Error> {
    let (mut cases, mut answers) = (Vec::new(), Vec::new());
    for test in test_folder::tests(folder)? {
        let case = test.case(format)?;
        answers.extend(test.answer.is_file().then(|| test.claim(case)).transpose()?);
        cases.push(case);
    }
    // An answer may be as rough as the tolerances allow, or as good as an f64 gets.
    let half_ulp = Amount::parse("0.5").map_err(Error::Input)?;
    let tolerances = Tolerances { ulps: Some(half_ulp), ..Tolerances::default() };
    let nearest = Judge { rule: Rule { tolerances, ..judge.rule }, ..*judge };
    let wrong = nearest.failing(judge.failing(answers)?)?;
    match wrong.iter().filter_map(|claim| claim.origin.as_ref()).min() {
        Some(first) => Err(Error::Input(format!(
            "{} holds a wrong answer; `verify check {}` lists all such files",
            first.file,
            shell(&name(folder))
        ))),
        None => Ok(cases),
    }
}
