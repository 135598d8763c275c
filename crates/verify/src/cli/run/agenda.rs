//! Which cases a run asks: those of a file, of its baseline, or of a range.

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::path::Path;

use knight_board::{Board, Case};

use crate::Error;
use crate::base::Base;
use crate::baseline::Coverage;
use crate::cli::gate::Standard;
use crate::cli::options::{InputArgs, read_case};
use crate::cli::{args, files, test_folder};
use crate::court::{CLAIM_BYTES, Court};
use crate::judge::Amount;
use crate::judge::{Rule, Tolerances};
use crate::limits::Budget;
use crate::range::Boards;
use crate::selection::Selection;
use crate::table::{self, Layout};

pub(super) struct Agenda {
    /// Smallest first, and each once.
    pub(super) cases: Vec<Case>,
    /// Where to look for a smaller failure.
    pub(super) searchable: Option<Selection>,
    pub(super) coverage: Coverage,
    pub(super) notes: Vec<String>,
}

impl Agenda {
    pub(super) fn new(
        args: &args::Run,
        base: Base,
        court: &Court<'_>,
        standard: &Standard<'_>,
    ) -> Result<Self, Error> {
        let asked = args.selection.get();
        // The same options replay the baseline too, so that a new way to sample breaks no gate.
        let is_replayed = |recorded: &&Coverage| {
            let same_options = recorded.range.as_ref() == Some(&asked.range)
                && recorded.picked_by == asked.picked_by();
            same_options
                || !args.selection.is_given()
                    && (recorded.range.is_some() || !recorded.cases.is_empty())
        };
        let mut agenda = if let Some(case) = &args.case {
            Self::listed(
                vec![read_case(&case.split(',').collect::<Vec<_>>(), base)?],
                Vec::new(),
                &asked,
                court,
            )?
        } else if let Some(folder) = args.cases.as_ref().filter(|path| path.is_dir()) {
            Self::listed(read_folder(folder, &args.input, base, court)?, Vec::new(), &asked, court)?
        } else if let Some(path) = &args.cases {
            let (cases, notes) = read_cases(path, base, court)?;
            Self::listed(cases, notes, &asked, court)?
        } else if let Some(recorded) = standard.coverage().filter(is_replayed) {
            Self::replayed(recorded, court)?
        } else {
            Self::selected(asked, court)?
        };

        let mut weights: BTreeMap<Board, u128> = BTreeMap::new();
        for case in &agenda.cases {
            let weight = weights.entry(case.board()).or_default();
            *weight = weight
                .saturating_add(case.board().area().saturating_mul(u128::from(case.moves()) + 1));
        }
        standard.expect(|baseline| baseline.expect_cases(agenda.cases.iter().copied()))?;
        if let Some(shard) = args.shard {
            let ours = shard
                .boards(weights.into_iter().map(|(board, weight)| (weight, board)).collect())?;
            agenda.cases.retain(|case| ours.contains(&case.board()));
            if let Some(selection) = &mut agenda.searchable {
                selection.range.boards = Boards::new(ours).map_err(Error::Input)?;
            }
        }
        Ok(agenda)
    }

    fn listed(
        mut cases: Vec<Case>,
        mut notes: Vec<String>,
        asked: &Selection,
        court: &Court<'_>,
    ) -> Result<Self, Error> {
        let given = cases.len();
        cases.sort_unstable();
        cases.dedup();
        notes.extend(
            (cases.len() < given)
                .then(|| "A case that is listed more than once is asked once.".to_owned()),
        );
        let cases = asked.large_enough(cases, &court.reference)?;
        if cases.is_empty() {
            return Err(Error::Input("--min-answer leaves no cases; lower it".to_owned()));
        }
        Ok(Self {
            coverage: Coverage { cases: cases.clone(), ..Coverage::default() },
            cases,
            searchable: None,
            notes,
        })
    }

    fn selected(selection: Selection, court: &Court<'_>) -> Result<Self, Error> {
        let (cases, picked_by) = (selection.cases(&court.reference)?, selection.picked_by());
        let recorded = if picked_by.is_some() { cases.clone() } else { Vec::new() };
        let coverage =
            Coverage { range: Some(selection.range.clone()), picked_by, cases: recorded };
        Ok(Self { cases, searchable: Some(selection), coverage, notes: Vec::new() })
    }

    fn replayed(recorded: &Coverage, court: &Court<'_>) -> Result<Self, Error> {
        let min_answer = recorded
            .picked_by
            .as_ref()
            .and_then(|options| Amount::parse(options.split_once("--min-answer")?.1).ok());
        match recorded.range.clone().map(|range| Selection { range, sample: None, min_answer }) {
            Some(whole) if recorded.cases.is_empty() => Self::selected(whole, court),
            searchable => Ok(Self {
                cases: recorded.cases.clone(),
                searchable,
                coverage: recorded.clone(),
                notes: Vec::new(),
            }),
        }
    }
}

/// The cases of a file, and notes on what was passed over. One unreadable row refuses them all.
fn read_cases(
    path: &Path,
    base: Base,
    court: &Court<'_>,
) -> Result<(Vec<Case>, Vec<String>), Error> {
    let (name, mut cases, mut budget, mut trouble) =
        (files::name(path), Vec::new(), Budget::default(), Ok(()));
    let notes = table::read_cases(files::open(path)?, &Layout { columns: None, base }, |row| {
        trouble = row
            .map_err(|row| Error::Input(format!("{name}:{}: {}", row.line, row.cause)))
            .and_then(|case| {
                cases.push(case);
                budget.spend(CLAIM_BYTES, court.reference.limits)
            });
        if trouble.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    trouble?;
    let notes = notes.map_err(|error| Error::Input(format!("{name}: {error}")))?;
    Ok((cases, notes.iter().map(|note| format!("Note on {name}: {note}")).collect()))
}

/// The cases of a folder of tests, whose `.ans` files have to be right.
fn read_folder(
    folder: &Path,
    shape: &InputArgs,
    base: Base,
    court: &Court<'_>,
) -> Result<Vec<Case>, Error> {
    let (mut cases, mut answers) = (Vec::new(), Vec::new());
    for test in test_folder::tests(folder)? {
        let case = test.case(shape, base)?;
        answers.extend(test.answer.is_file().then(|| test.claim(case)).transpose()?);
        cases.push(case);
    }
    // An answer may be as rough as the tolerances allow, or as good as an f64 gets.
    let half_ulp = Amount::parse("0.5").map_err(Error::Input)?;
    let tolerances = Tolerances { ulps: Some(half_ulp), ..Tolerances::default() };
    let nearest = Court { rule: Rule { tolerances, ..court.rule }, ..*court };
    let wrong = nearest.failing(court.failing(answers)?)?;
    match wrong.iter().filter_map(|claim| claim.origin.as_ref()).min() {
        Some(first) => Err(Error::Input(format!(
            "{} holds a wrong answer; `verify check {}` lists all such files",
            first.file,
            crate::report::escape::shell(&files::name(folder))
        ))),
        None => Ok(cases),
    }
}
