//! Chooses the cases that a program or a function is asked, for the command and both libraries.

use std::collections::BTreeMap;

use knight_board::{Board, Case};

use crate::Error;
use crate::cases::{Boards, CaseSet, Coverage, Selection, Shard, whole_boards};
use crate::judge::Judge;

/// What the user says about the cases.
#[derive(Clone, Debug, Default)]
pub struct Request {
    pub selection: Selection,
    /// Whether the user gave no option that chooses cases. A baseline's own cases are then asked.
    pub is_default: bool,
    /// The user's own cases, which take the place of the selection's range and sample.
    pub listed: Option<Vec<Case>>,
    /// Whether every start of each board and k among the cases is asked.
    pub grid: bool,
    pub shard: Option<Shard>,
    /// For a source that plans its own reference: tells whether that plan stays within the limits.
    /// If so, the cost of the cases is not checked here.
    pub is_planned: Option<fn(&[Case], &Judge<'_>) -> bool>,
}

#[derive(Clone, Debug, Default)]
pub struct CaseList {
    /// Smallest first, if we chose them.
    pub cases: Vec<Case>,
    /// Where to look for a smaller failure.
    pub searchable: Option<Selection>,
    /// How a baseline records the cases. For a shard, these are the cases of all shards.
    pub coverage: Coverage,
    pub notes: Vec<String>,
}

impl CaseList {
    /// Refuses cases that cannot be judged, or that the baseline does not cover.
    pub fn choose(mut request: Request, judge: &Judge<'_>) -> Result<Self, Error> {
        let mut list = match request.listed.take() {
            Some(cases) => Self::listed(cases, &request.selection, judge)?,
            None => Self::selected(&request, judge)?,
        };
        if request.grid {
            list.widen_to_boards(judge)?;
        }
        // The baseline is compared before the shard is cut out, so that no board can drop out unnoticed.
        if let Some(recorded) = judge.recorded {
            recorded.expect(&CaseSet::default().with_cases(list.cases.iter().copied()), false)?;
        }
        request.shard.map_or(Ok(()), |shard| list.keep(shard))?;
        if !request.is_planned.is_some_and(|is_planned| is_planned(&list.cases, judge)) {
            judge.check_cost(&mut list.cases)?;
        }
        Ok(list)
    }

    /// Each case with its weight.
    pub fn weighted(&self) -> impl Iterator<Item = (Case, f64)> + Clone {
        self.cases.iter().map(|&case| (case, self.coverage.weight(case)))
    }

    fn listed(mut cases: Vec<Case>, asked: &Selection, judge: &Judge<'_>) -> Result<Self, Error> {
        let given = cases.len();
        cases.sort_unstable();
        cases.dedup();
        let note = "A case that is listed more than once is asked once.";
        let notes = Vec::from_iter((cases.len() < given).then(|| note.to_owned()));
        let cases = asked.large_enough(cases, &judge.reference)?;
        if cases.is_empty() {
            return Err(asked.nothing_left(judge.rule.interface));
        }
        let coverage = Coverage { cases: cases.clone(), ..Coverage::default() };
        Ok(Self { cases, searchable: None, coverage, notes })
    }

    /// The cases of a range. A baseline gives its own cases again if the options are those that it
    /// was saved with, or if there are none. A release that samples differently thus breaks no gate.
    fn selected(request: &Request, judge: &Judge<'_>) -> Result<Self, Error> {
        let Request { selection: asked, is_default, grid, .. } = request;
        let is_replayed = |recorded: &&Coverage| match &recorded.selection {
            Some(recorded) => *is_default || asked.asks_for(recorded, judge.rule.interface),
            None => *is_default && !recorded.cases.is_empty(),
        };
        let recorded = judge.recorded.map(|it| &it.coverage).filter(is_replayed);
        let (cases, coverage) = match recorded {
            Some(recorded) if !recorded.cases.is_empty() => {
                (recorded.cases.clone(), recorded.clone())
            }
            _ => {
                let selection = recorded.and_then(|it| it.selection.as_ref()).unwrap_or(asked);
                let (cases, weights) = selection.choose(*grid, &judge.reference)?;
                let listed = if selection.is_whole() { Vec::new() } else { cases.clone() };
                let selection = Some(selection.clone());
                (cases, Coverage { selection, cases: listed, weights, grid: false })
            }
        };
        Ok(Self { cases, searchable: coverage.selection.clone(), coverage, ..Self::default() })
    }

    /// Adds every start of each board and k among cases that were listed, by the user or a baseline.
    fn widen_to_boards(&mut self, judge: &Judge<'_>) -> Result<(), Error> {
        self.coverage.grid = true;
        let count = self.cases.len();
        self.cases =
            whole_boards::all_starts(std::mem::take(&mut self.cases), judge.reference.limits)?;
        if self.cases.len() == count {
            return Ok(());
        }
        if judge.recorded.is_some_and(|recorded| recorded.coverage.cases.len() == count) {
            let interface = judge.rule.interface;
            let (grid, save) = (interface.flag("grid"), interface.option("save-baseline", "FILE"));
            return Err(Error::Input(format!(
                "the baseline covers only some squares of its boards, and {grid} judges them all; \
                 leave out {grid}, or record a new baseline with {grid} and {save}"
            )));
        }
        self.coverage.cases.clone_from(&self.cases);
        Ok(())
    }

    /// Keeps the cases of the boards that belong to `shard`.
    fn keep(&mut self, shard: Shard) -> Result<(), Error> {
        let mut costs: BTreeMap<Board, u128> = BTreeMap::new();
        for case in &self.cases {
            let steps = case.board().area().saturating_mul(u128::from(case.moves()) + 1);
            let cost = costs.entry(case.board()).or_default();
            *cost = cost.saturating_add(steps);
        }
        let ours = shard.boards(costs.into_iter().map(|(board, cost)| (cost, board)).collect())?;
        self.cases.retain(|case| ours.contains(&case.board()));
        if let Some(selection) = &mut self.searchable {
            selection.range.boards = Boards::new(ours).map_err(Error::Input)?;
        }
        Ok(())
    }
}
