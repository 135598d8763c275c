//! The yardstick against the judge, and the rates that `docs/baselines.md` and `docs/measuring.md` state.

use knight_board::Square;

use super::drift::Line;
use super::*;
use crate::baseline::{Allowance, Growth, Totals};
use crate::cases::{Range, Sample, Selection, Size};
use crate::claim::{Claim, Number};
use crate::counting::Distribution;
use crate::parallel::Progress;
use crate::pipeline::{Pipeline, SourceOutput};
use crate::reference::Reference;
use crate::report::Subject;
use crate::verdict::{Amount, Magnitude, Rule, Tolerances};

/// The orders from here on are not the yardstick's own.
const OTHER_ORDERS: u64 = 1 << 32;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Way {
    Plain,
    Compensated,
    Forward,
    /// Takes the matrix of one move to the powers 1, 2, 4 and so on.
    Powers,
    LastBitCleared,
    Tenths,
    Digits15,
    OneBoard,
}

/// The results for every start of a board, by k and then by place.
fn table(way: Way, order: u64, board: Board) -> Vec<Vec<f64>> {
    let layout = Layout::new(board);
    let (offsets, ones) = (layout.offsets(order), layout.first_layer(0.0, 1.0));
    let places: Vec<usize> = board.squares().map(|start| layout.place(start)).collect();
    let step = |now: &Vec<f64>| {
        let mut next = vec![0.0; now.len()];
        layout.step(&offsets, now, &mut next);
        match way {
            Way::LastBitCleared => {
                next.iter_mut().for_each(|it| *it = f64::from_bits(it.to_bits() & !1))
            }
            Way::Tenths => next.iter_mut().for_each(|it| *it = *it * 8.0 * 0.1 * 1.25),
            Way::Compensated => layout.wide_step(&offsets, now, &mut next),
            _ => {}
        }
        Some(next)
    };
    let from = |place: usize| Vec::from_iter((0..ones.len()).map(|at| f64::from(at == place)));
    let mut table: Vec<Vec<f64>> =
        std::iter::successors(Some(ones.clone()), step).take(101).collect();
    match way {
        Way::Forward => {
            for &place in &places {
                let layers = std::iter::successors(Some(from(place)), step);
                table
                    .iter_mut()
                    .zip(layers)
                    .for_each(|(row, layer)| row[place] = layer.iter().sum());
            }
        }
        Way::Powers => {
            let times = |columns: &[Vec<f64>], vector: &Vec<f64>| {
                let mut sum = vec![0.0; vector.len()];
                for (column, &place) in columns.iter().zip(&places) {
                    sum.iter_mut()
                        .zip(column)
                        .for_each(|(sum, entry)| *sum += entry * vector[place]);
                }
                sum
            };
            let mut power: Vec<Vec<f64>> =
                places.iter().flat_map(|&place| step(&from(place))).collect();
            table.fill(ones.clone());
            for bit in 0..7 {
                (0..=100)
                    .filter(|k| k >> bit & 1 == 1)
                    .for_each(|k| table[k] = times(&power, &table[k]));
                power = power.iter().map(|column| times(&power, column)).collect();
            }
        }
        Way::Digits15 => {
            table.iter_mut().flatten().for_each(|it| *it = format!("{it:.14e}").parse().unwrap())
        }
        Way::OneBoard if board.rows() == 17 => {
            table[31..].iter_mut().flatten().for_each(|it| *it *= 1.0 + 2f64.powi(-45))
        }
        _ => {}
    }
    table
}

/// Some cases of the classic range, with their truths and the allowance of a gate on them.
struct Scope {
    boards: Vec<(Board, BoardCases)>,
    yardstick: Yardstick,
    floor: f64,
}

impl Scope {
    fn new(boards: &str, sample: Option<Sample>) -> Self {
        let range = Range { boards: boards.parse().unwrap(), ..Range::default() };
        let (cases, weights) = Selection { range: range.clone(), sample, min_answer: None }
            .cases(&Reference::default())
            .unwrap();
        let cases = cases.into_iter().zip(weights.into_iter().chain(std::iter::repeat(1.0)));
        let yardstick = Yardstick::new(cases.clone(), Precision::F64, Effort::Gate).unwrap();
        let on = |&board: &Board| {
            let cases = cases.clone().filter(|it| it.0.board() == board).collect();
            (board, BoardCases::new(cases, &yardstick.groups, Precision::F64))
        };
        let boards = range.boards.as_slice().iter().map(on).collect();
        let (heaviest, all) =
            cases.fold((1f64, 0.0), |(most, sum), (_, weight)| (most.max(weight), sum + weight));
        Self { boards, yardstick, floor: (heaviest / all).sqrt() }
    }

    fn default_sample() -> Self {
        Self::new("1-25", Some(Sample { size: Size::Default, seed: 0 }))
    }

    /// The totals and the drift of each of `orders` programs.
    fn runs(&self, way: Way, orders: u64) -> Vec<(Totals, Option<f64>)> {
        in_parallel((0..orders).collect(), |order| {
            let (mut errors, mut worst, mut squares) = (Distribution::default(), 0f64, 0.0);
            let mut points =
                Vec::from_iter(self.yardstick.groups.iter().map(|it| [it.0 as f64, 0.0, it.1]));
            for (board, cases) in &self.boards {
                let table = table(way, OTHER_ORDERS + order, *board);
                for layer in &cases.layers {
                    for &(place, weight, chance) in &layer.starts {
                        let (error, point) = (
                            chance.error(table[layer.moves as usize][place]),
                            &mut points[layer.group],
                        );
                        errors.record(Magnitude::new(error.abs(), 0), 1);
                        (worst, squares) =
                            (worst.max(error.abs()), squares + weight * error * error);
                        point[1] += weight * error / point[2];
                    }
                }
            }
            let rms =
                Magnitude::new((squares / points.iter().map(|it| it[2]).sum::<f64>()).sqrt(), 0);
            let totals =
                Totals { rms: [rms; 2], worst: Magnitude::new(worst, 0), errors: Some(errors) };
            (totals, Line::through(&points).drift(Some(&self.yardstick)))
        })
    }

    fn allowance(&self) -> f64 {
        Allowance::measured(Some(&self.yardstick), self.floor).slack().unwrap().factor()
    }

    /// The share of the changes from one of `olds` to one of `news` that fail with `allowance`.
    fn failing(
        &self,
        olds: &[(Totals, Option<f64>)],
        news: &[(Totals, Option<f64>)],
        allowance: f64,
    ) -> f64 {
        let pairs = olds.iter().flat_map(|old| news.iter().map(move |new| (old, new)));
        let failed =
            pairs.filter(|(old, new)| Growth::of(&old.0, &new.0, self.floor).counted() > allowance);
        failed.count() as f64 / (olds.len() * news.len()) as f64
    }

    /// Asserts the rates that hold on any of the scopes, and gives the runs of plain loops.
    fn assert_rates(&self, name: &str, orders: u64) -> Vec<(Totals, Option<f64>)> {
        let (plain, allowance) = (self.runs(Way::Plain, orders), self.allowance());
        let false_failures = self.failing(&plain, &plain, allowance);
        println!("{name}: allowance {allowance}, reorderings that fail {false_failures}");
        assert!(
            false_failures <= 1.0 / 500.0 && self.failing(&plain, &plain, 5.0) == 0.0,
            "{name}"
        );
        assert!(plain.iter().all(|run| run.1.is_none()), "{name}");
        let compensated = self.runs(Way::Compensated, 1);
        assert!(self.failing(&plain, &compensated, allowance) <= 0.01, "{name}");
        for (way, orders) in [(Way::LastBitCleared, 8), (Way::Tenths, 8), (Way::Digits15, 1)] {
            let lossy = self.runs(way, orders);
            assert_eq!(self.failing(&plain, &lossy, allowance), 1.0, "{name}: {way:?}");
            assert!(
                lossy.iter().all(|run| run.1.is_some() == (way != Way::Digits15)),
                "{name}: {way:?}"
            );
        }
        plain
    }
}

#[test]
fn on_the_default_sample_and_the_whole_range_the_gate_tells_luck_from_loss() {
    for (name, scope) in [("sample", Scope::default_sample()), ("range", Scope::new("1-25", None))]
    {
        let (plain, allowance) = (scope.assert_rates(name, 1000), scope.allowance());
        let compensated = scope.runs(Way::Compensated, 2);
        let lost = scope.failing(&compensated, &plain, allowance);
        println!("{name}: lost compensations that fail {lost}");
        assert!(
            allowance < 2.0 && lost >= 0.9 && scope.failing(&plain, &compensated, allowance) == 0.0,
            "{name}"
        );
        assert!(compensated.iter().all(|run| run.1.is_none()));
        for way in [Way::OneBoard, Way::Forward] {
            assert_eq!(
                scope.failing(&plain, &scope.runs(way, 1), allowance),
                1.0,
                "{name}: {way:?}"
            );
        }
    }
}

#[test]
fn on_each_single_board_the_gate_tells_luck_from_loss() {
    for side in (4..=25).map(|side: u64| side.to_string()) {
        Scope::new(&side, None).assert_rates(&side, 1000);
    }
}

#[test]
fn other_sound_methods_have_no_drift() {
    let sampled = (0..4).map(|seed| Scope::new("1-12", Some(Sample { size: Size::Default, seed })));
    for scope in sampled.chain((4..=12).map(|side: u64| Scope::new(&side.to_string(), None))) {
        for (way, orders) in
            [(Way::Forward, 3), (Way::Compensated, 1), (Way::Powers, 1), (Way::Digits15, 3)]
        {
            assert!(scope.runs(way, orders).iter().all(|run| run.1.is_none()), "{way:?}");
        }
    }
}

#[test]
fn the_loops_have_the_errors_that_the_judge_finds_in_them() {
    fn results<T: Float + From<f32> + Into<f64>>(case: Case, order: u64) -> f64 {
        let layout = Layout::new(case.board());
        let (mut now, offsets) = (layout.first_layer(T::zero(), T::one()), layout.offsets(order));
        for _ in 0..case.moves() {
            let before = now.clone();
            layout.step(&offsets, &before, &mut now);
        }
        now[layout.place(case.start())].into()
    }

    // Among them are chances that underflow, chances of 0, and chances just under 1.
    let cases = [
        ("3", 535, 0, 1),
        ("3", 9, 1, 1),
        ("4x7", 300, 2, 3),
        ("8", 30, 6, 4),
        ("5", 190, 0, 0),
        ("90", 25, 45, 45),
        ("90", 23, 45, 45),
    ];
    for precision in Precision::ALL {
        for (board, moves, row, col) in cases {
            let case = Case::new(board.parse().unwrap(), moves, Square::new(row, col)).unwrap();
            let yardstick =
                Yardstick::new([(case, 1.0)].into_iter(), precision, Effort::Gate).unwrap();
            let subject =
                Subject { rule: Rule { precision, ..Rule::default() }, ..Subject::default() };
            for (order, sums) in (0..4).zip(&yardstick.loops) {
                let result = if precision == Precision::F64 {
                    results::<f64>(case, order)
                } else {
                    results::<f32>(case, order)
                };
                let judged = Pipeline {
                    subject: Subject {
                        rule: Rule { tolerances: any(), ..subject.rule.clone() },
                        ..subject.clone()
                    },
                    ..Pipeline::default()
                }
                .run(&Progress::default(), |judge| {
                    let tally =
                        judge.judge_all(&mut [Claim::computed(case, Number::Float(result))])?;
                    Ok(SourceOutput { tally, ..SourceOutput::default() })
                });
                let error = judged.unwrap().0.summary.average.unwrap().mean;
                assert!(
                    (sums[0][0] - error).abs() < 1e-9,
                    "{case} {precision:?}: {sums:?} {error}"
                );
            }
        }
    }
}

/// Tolerances under which any case can be judged.
fn any() -> Tolerances {
    Tolerances { rel: Amount::parse("0.5").ok(), ..Tolerances::default() }
}
