//! The yardstick against the judge, the rate of false drifts that `docs/measuring.md` states, and
//! loops with other errors for the tests of the gate.

use knight_board::{Board, Square};
use knight_judge::cases::{Range, Sample, Selection, Size};
use knight_judge::claim::{Claim, Number};
use knight_judge::judge::Judge;
use knight_judge::reference::Reference;
use knight_judge::verdict::{Amount, Rule, Tolerances};
use num_traits::Float;

use super::drift::Line;
use super::loops::in_parallel;
use super::plain_loop::Layout;
use super::*;

/// The orders from here on are not the yardstick's own.
const OTHER_ORDERS: u64 = 1 << 32;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Way {
    Plain,
    Compensated,
    Forward,
    /// Takes the matrix of one move to the powers 1, 2, 4 and so on.
    Powers,
    LastBitCleared,
    Tenths,
    Digits15,
    /// Like `Tenths` on the board with this side, and plain on the others.
    TenthsOn(u64),
}

/// The results for every start of a board, by k and then by place.
fn table(way: Way, order: u64, board: Board) -> Vec<Vec<f64>> {
    let way = if way == Way::TenthsOn(board.rows()) { Way::Tenths } else { way };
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
        _ => {}
    }
    table
}

/// The k, the weight and the signed error of each case, board by board.
pub(crate) type Run = Vec<(Board, Vec<[f64; 3]>)>;

/// Some cases of the classic range, with their weights and truths.
pub(crate) struct Scope {
    pub(crate) cases: Vec<(Case, f64)>,
    plain: PlainLoops,
}

impl Scope {
    pub(crate) fn new(boards: &str, sample: Option<Sample>) -> Self {
        let range = Range { boards: boards.parse().unwrap(), ..Range::default() };
        let selection = Selection { range, sample, min_answer: None };
        let (cases, weights) = selection.cases(&Reference::default()).unwrap();
        let weights = weights.into_iter().chain(std::iter::repeat(1.0));
        let cases = Vec::from_iter(cases.into_iter().zip(weights));
        Self { plain: PlainLoops::new(cases.iter().copied(), Precision::F64, usize::MAX), cases }
    }

    pub(crate) fn default_sample() -> Self {
        Self::new("1-25", Some(Sample { size: Size::Default, seed: 0 }))
    }

    /// What `sum_up` makes of each of `orders` programs.
    pub(crate) fn runs<T: Send>(
        &self,
        way: Way,
        orders: u64,
        sum_up: impl Fn(Run) -> T + Sync,
    ) -> Vec<T> {
        in_parallel((0..orders).collect(), usize::MAX, |order| {
            let boards = self.plain.boards.iter().map(|cases| {
                let (table, mut errors) = (table(way, OTHER_ORDERS + order, cases.board), vec![]);
                for &loops::Starts { moves, ref starts } in &cases.by_moves {
                    let row = &table[moves as usize];
                    errors.extend(
                        starts.iter().map(|it| [moves as f64, it.1, it.2.error(row[it.0])]),
                    );
                }
                (cases.board, errors)
            });
            sum_up(boards.collect())
        })
    }

    /// For each of `ways`, how many of its orders are said to drift.
    fn drifts<const N: usize>(&self, ways: [(Way, u64); N]) -> [usize; N] {
        let yardstick = Yardstick::new(self.cases.iter().copied(), Precision::F64, Effort::Full);
        let yardstick = yardstick.unwrap();
        let drifts = |run: Run| {
            let mut points =
                Vec::from_iter(yardstick.points.iter().map(|it| [it.0 as f64, 0.0, it.1]));
            for &[moves, weight, error] in run.iter().flat_map(|(_, errors)| errors) {
                let at = points.partition_point(|point| point[0] < moves);
                points[at][1] += weight * error / points[at][2];
            }
            usize::from(Line::through(&points).drift(Some(&yardstick)).is_some())
        };
        ways.map(|(way, orders)| self.runs(way, orders, drifts).into_iter().sum())
    }
}

#[test]
fn truncation_and_an_inexact_constant_drift_and_plain_loops_do_not() {
    let single = (4..=25).map(|side: u64| Scope::new(&side.to_string(), None));
    for scope in single.chain([Scope::default_sample(), Scope::new("1-25", None)]) {
        let ways =
            [(Way::Plain, 100), (Way::Digits15, 1), (Way::LastBitCleared, 8), (Way::Tenths, 8)];
        assert_eq!(scope.drifts(ways), [0, 0, 8, 8]);
    }
}

#[test]
fn other_sound_methods_have_no_drift() {
    let sampled = (0..4).map(|seed| Scope::new("1-12", Some(Sample { size: Size::Default, seed })));
    for scope in sampled.chain((4..=12).map(|side: u64| Scope::new(&side.to_string(), None))) {
        let ways = [(Way::Forward, 3), (Way::Compensated, 1), (Way::Powers, 1), (Way::Digits15, 3)];
        assert_eq!(scope.drifts(ways), [0; 4]);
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
                Yardstick::new([(case, 1.0)].into_iter(), precision, Effort::Full).unwrap();
            let judge = Judge::new(
                Rule { precision, tolerances: any(), ..Rule::default() },
                Reference::default(),
            );
            for (order, sums) in (0..4).zip(&yardstick.loops) {
                let result = if precision == Precision::F64 {
                    results::<f64>(case, order)
                } else {
                    results::<f32>(case, order)
                };
                let tally = judge.judge_all(&mut [Claim::computed(case, Number::Float(result))]);
                let error = tally.unwrap().curve[0].errors.mean().unwrap();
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
