//! The baseline that a run is held to.

use std::collections::BTreeSet;

use knight_board::Case;
use knight_judge::Error;
use knight_judge::cases::{CaseSet, Recorded};
use knight_judge::counting::SecondCount;
use knight_judge::judge::Judge;
use knight_judge::verdict::Rule;

use super::allowance::Allowances;
use super::format::FormatError;
use super::gate::Gate;
use super::record::{Baseline, Record};
use super::slack::Allowance;
use crate::summary::BoardSummary;
use crate::yardstick::Yardstick;

#[derive(Debug)]
pub struct LoadedBaseline {
    pub recorded: Recorded,
    baseline: Baseline,
    /// The cases that the baseline names as having no finite error.
    unmeasured: BTreeSet<Case>,
    allowance: Allowance,
}

impl LoadedBaseline {
    /// Parses the `text` of the file `name`, or explains why it cannot guard results that are judged by
    /// `rule`.
    pub fn new(
        name: String,
        text: std::io::Result<String>,
        allowance: Allowance,
        rule: &Rule,
    ) -> Result<Self, Error> {
        let (interface, save) = (rule.interface, rule.interface.option("save-baseline", "FILE"));
        let refusal = |problem: String| Error::Input(format!("the baseline {name} {problem}"));
        let text = text
            .map_err(|error| refusal(format!("cannot be read: {error}; record one with {save}")))?;
        let baseline: Baseline = text.parse().map_err(|error| match error {
            FormatError::Newer(_) => refusal(format!("{error}; upgrade knight-verify")),
            _ => refusal(format!(
                "{error}; restore it from version control, or record a new one with {save}"
            )),
        })?;
        if let Some(problem) = baseline.unfitness(rule) {
            return Err(refusal(format!("{problem}, or record a new one with {save}")));
        }
        let records = baseline.records.iter();
        let cases = CaseSet(
            records.clone().map(|it| (it.board, (it.cases, Some(it.digests.cases)))).collect(),
        );
        let (coverage, may_run_loops) =
            (baseline.coverage.clone(), allowance == Allowance::Unmeasured);
        Ok(Self {
            recorded: Recorded { name, coverage, cases, may_run_loops, interface },
            unmeasured: records.flat_map(|it| &it.unmeasured).copied().collect(),
            baseline,
            allowance,
        })
    }

    /// An observer, if a run has to be counted a second time to be compared with this baseline.
    pub fn second_count(&self) -> Option<SecondCount<'_>> {
        let (left_out, is_format_1) = (&self.unmeasured, self.baseline.format == 1);
        let count = SecondCount { left_out, is_format_1, boards: Default::default() };
        (is_format_1 || !left_out.is_empty()).then_some(count)
    }

    /// Holds the `boards` of a run to the baseline. Its `cases` are looked at only if a figure has grown.
    pub fn gate(
        &self,
        judge: &Judge<'_>,
        cases: impl Iterator<Item = Case>,
        boards: &[BoardSummary],
        second_count: Option<&[BoardSummary]>,
        yardstick: Option<&Yardstick>,
    ) -> Result<Gate, Error> {
        let Self { recorded, baseline, unmeasured, allowance } = self;
        recorded.expect(&BoardSummary::case_set(boards), true)?;
        let run = Vec::from_iter(second_count.unwrap_or(boards).iter().map(Record::of_run));
        let weigh = |case: Case| {
            let weight = recorded.weight_in_loops(case)? * recorded.coverage.weight(case);
            let is_guarded =
                baseline.record(case.board())?.is_guarded && !unmeasured.contains(&case);
            is_guarded.then_some((case, weight))
        };
        let measure = |floor| {
            Allowances::measure(
                cases.filter_map(weigh).collect(),
                floor,
                &judge.rule,
                judge.reference.limits,
            )
        };
        Gate::new(baseline, &run, *allowance, measure, yardstick)
    }
}

impl Baseline {
    /// Why it could not guard results that are judged by `rule`, and one thing to do about that.
    fn unfitness(&self, rule: &Rule) -> Option<String> {
        let [old, now] = [self.precision, rule.precision].map(|it| it.name());
        if old != now {
            return Some(format!(
                "is of {old} results, and this run judges {now}; judge the same type"
            ));
        }
        // The proven bound passes no result that has lost half of its digits.
        let half = 2f64.powi(rule.precision.bits() as i32 / 2 + 1);
        let problem = "was saved from a run that failed, and guards no case that rounds; restore a good one from version control";
        self.guards_no_rounding(if rule.tolerances.are_given() { f64::INFINITY } else { half })
            .then(|| problem.to_owned())
    }
}
