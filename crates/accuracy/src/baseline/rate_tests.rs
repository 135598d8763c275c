//! The rates in the table of `docs/baselines.md`, from the gate itself.

use std::sync::OnceLock;

use knight_judge::cases::Coverage;
use knight_judge::counting::{Digests, Distribution};
use knight_judge::digest;
use knight_judge::limits::Limits;
use knight_judge::verdict::{Magnitude, Rule};
use knight_machine::in_default_mode;
use rayon::prelude::*;

use super::allowance::Allowances;
use super::record::{Baseline, FORMAT, Record};
use super::{Allowance, Gate, Slack};
use crate::yardstick::tests::{Run, Scope, Way};

/// The runs of some programs on the same cases, and the gate between any two of them.
struct Trial {
    scope: Scope,
    /// They depend on the cases alone.
    allowances: OnceLock<Allowances>,
}

fn records(run: Run) -> Vec<Record> {
    let record = |(board, cases): (_, Vec<[f64; 3]>)| {
        let (mut errors, mut worst, mut squares, mut all) =
            (Distribution::default(), 0f64, 0.0, 0.0);
        for &[_, weight, error] in &cases {
            errors.record(Magnitude::new(error.abs(), 0), 1);
            (worst, squares, all) =
                (worst.max(error.abs()), squares + weight * error * error, all + weight);
        }
        Record {
            board,
            cases: cases.len() as u64,
            correctly_rounded: cases.len() as u64 - errors.count_over(0.5),
            worst: Magnitude::new(worst, 0),
            worst_case: None,
            digests: Digests {
                results: digest::of_words([squares.to_bits()]),
                ..Digests::default()
            },
            errors: Some(errors),
            rms: [Magnitude::new((squares / all).sqrt(), 0); 2],
            weight: all,
            unmeasured: Vec::new(),
            is_guarded: true,
        }
    };
    run.into_iter().map(record).collect()
}

impl Trial {
    fn new(scope: Scope) -> Self {
        Self { scope, allowances: OnceLock::new() }
    }

    fn runs(&self, way: Way, orders: u64) -> Vec<Vec<Record>> {
        self.scope.runs(way, orders, records)
    }

    /// The share of failures among changes from each of `olds` to up to 4 of `news`.
    fn failing(&self, olds: &[Vec<Record>], news: &[Vec<Record>], given: Allowance) -> f64 {
        let heaviest = self.scope.cases.iter().map(|it| it.1).fold(1.0, f64::max);
        let each = news.len().min(4);
        let failures = |(index, old): (usize, &Vec<Record>)| {
            let baseline = Baseline {
                format: FORMAT,
                records: old.iter().map(Record::as_stored).collect(),
                coverage: Coverage { weights: vec![heaviest], ..Coverage::default() },
                ..Baseline::default()
            };
            let measure = |floor| {
                let cases = || self.scope.cases.clone();
                let find =
                    || Allowances::measure(cases(), floor, &Rule::default(), Limits::default());
                Ok(self.allowances.get_or_init(|| find().unwrap()).clone())
            };
            let fails = |new: &&Vec<Record>| {
                !Gate::new(&baseline, new, given, measure, None).unwrap().passes
            };
            in_default_mode(|| news.iter().cycle().skip(index + 1).take(each).filter(fails).count())
        };
        // The first change finds the allowances, which takes threads of its own.
        let mut all = olds.iter().enumerate();
        let mut failed = 0;
        while given == Allowance::Unmeasured
            && self.allowances.get().is_none()
            && let Some(old) = all.next()
        {
            failed += failures(old);
        }
        failed += all.par_bridge().map(failures).sum::<usize>();
        failed as f64 / (olds.len() * each) as f64
    }

    fn failing_by_default(&self, olds: &[Vec<Record>], way: Way, orders: u64) -> f64 {
        self.failing(olds, &self.runs(way, orders), Allowance::Unmeasured)
    }

    /// Asserts the rates that hold on any of the scopes, and gives the runs of plain loops.
    fn assert_rates(&self, name: &str) -> Vec<Vec<Record>> {
        let plain = self.runs(Way::Plain, 1000);
        let reordered = self.failing(&plain, &plain, Allowance::Unmeasured);
        let widened = self.failing_by_default(&plain, Way::Compensated, 1);
        let allowance = self.allowances.get().unwrap().whole;
        println!(
            "{name}: allowance {allowance}, failing reorderings {reordered}, failing wide sums {widened}"
        );
        assert!(reordered <= 1.0 / 500.0 && widened <= 0.01, "{name}");
        let slack = Allowance::Given(Slack::new(5.0).unwrap());
        assert_eq!(self.failing(&plain[..50], &plain, slack), 0.0, "{name}");
        for (way, orders) in [(Way::LastBitCleared, 4), (Way::Tenths, 4), (Way::Digits15, 1)] {
            assert_eq!(self.failing_by_default(&plain[..50], way, orders), 1.0, "{name}: {way:?}");
        }
        plain
    }
}

#[test]
fn on_the_default_sample_and_the_whole_range_the_gate_tells_luck_from_loss() {
    for (name, scope) in [("sample", Scope::default_sample()), ("range", Scope::new("1-25", None))]
    {
        let trial = Trial::new(scope);
        let (plain, compensated) = (trial.assert_rates(name), trial.runs(Way::Compensated, 1));
        assert_eq!(trial.failing(&plain, &compensated, Allowance::Unmeasured), 0.0, "{name}");
        let lost =
            plain.chunks(1).map(|new| trial.failing(&compensated, new, Allowance::Unmeasured));
        let lost = lost.sum::<f64>() / plain.len() as f64;
        let on_one =
            (4..=25).map(|side| trial.failing_by_default(&plain[..20], Way::TenthsOn(side), 2));
        let on_one = Vec::from_iter(on_one);
        let caught = on_one.iter().sum::<f64>() / on_one.len() as f64;
        println!("{name}: failing lost compensations {lost}, failing drifts on one board {caught}");
        assert!(lost >= 0.9 && caught >= 0.9 && on_one[8 - 4] == 1.0, "{name}");
        assert_eq!(trial.failing_by_default(&plain[..50], Way::Forward, 1), 1.0, "{name}");
    }
}

#[test]
fn on_each_single_board_the_gate_tells_luck_from_loss() {
    for side in (4..=25).map(|side: u64| side.to_string()) {
        Trial::new(Scope::new(&side, None)).assert_rates(&side);
    }
}
