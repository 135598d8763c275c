//! Layers that are counted in vectors, against the same results as a list of claims.

use std::collections::BTreeSet;
use std::sync::{Arc, Mutex};

use approx::assert_relative_eq;
use core_f64::Scaled;
use knight_board::{Board, Case, Square};
use knight_machine::Backend;

use super::tally::Span;
use super::{ErrorMap, ErrorSums, Floats, Largest, Layers, Tally};
use crate::claim::{Claim, Number};
use crate::judge::Judge;
use crate::reference::{Reference, ReferenceKind};
use crate::verdict::tests::rule;
use crate::{Error, digest};

/// A result for every start after each of `moves`.
struct Table {
    board: Board,
    moves: Vec<u64>,
    layers: Vec<Vec<Number>>,
    at: usize,
    floats: (Vec<f64>, Option<i64>),
    /// The cases that claims have been made for. The vectors need none.
    claimed: Mutex<BTreeSet<Case>>,
}

impl Table {
    /// Each result is what `spoil` makes of the correctly rounded one and a random number.
    fn new(board: &str, moves: impl IntoIterator<Item = u64>, spoil: Spoil) -> Self {
        let (board, moves): (Board, Vec<u64>) = (board.parse().unwrap(), Vec::from_iter(moves));
        let mut exact = core_exact::AllStarts::new(board, moves[moves.len() - 1]).unwrap();
        let layer = |&moves: &u64| {
            exact.advance_to(moves).unwrap();
            let result = |start: Square| {
                let bounds = knight_interval::Interval::from(exact.get(start).unwrap());
                let twos = bounds.lower().floor_log2().unwrap_or(0);
                let in_binade = bounds.lower().exponent() - twos;
                let mantissa =
                    knight_interval::Dyadic::new(bounds.lower().mantissa().clone(), in_binade);
                let nearest = Scaled::from_parts(mantissa.to_f64(), twos as i64).unwrap();
                // In every second layer mirror images are alike, so that no other cell in its vector
                // keeps a cell from being counted there.
                let place = if moves % 2 == 0 {
                    exact.class(start).unwrap() as u64
                } else {
                    digest::of_start(start)
                };
                spoil(nearest, digest::of_words([moves, place]))
            };
            board.squares().map(result).collect()
        };
        let layers = moves.iter().map(layer).collect();
        Self { board, moves, layers, at: 0, floats: Default::default(), claimed: Mutex::default() }
    }

    fn list(&self) -> Vec<Claim> {
        let case = |moves| move |start| Case::new(self.board, moves, start).unwrap();
        let cases = self.moves.iter().flat_map(|&moves| self.board.squares().map(case(moves)));
        let values = self.layers.iter().flatten().cloned();
        cases.zip(values).map(|(case, value)| Claim::computed(case, value)).collect()
    }
}

impl Layers for Table {
    /// The place of a result in its layer.
    type Value = usize;

    fn advance_to(&mut self, moves: u64) -> Result<(), Error> {
        self.at = self.moves.binary_search(&moves).unwrap();
        let results = &self.layers[self.at];
        let twos = if let Number::Wide(first) = results[0] { Some(first.parts().1) } else { None };
        let float = |result: &Number| match result {
            Number::Wide(wide) => {
                wide.parts().0 * 2f64.powi((wide.parts().1 - twos.unwrap()) as i32)
            }
            _ => result.as_f64().unwrap(),
        };
        self.floats = (results.iter().map(float).collect(), twos);
        Ok(())
    }

    fn value(&self, start: Square) -> Option<usize> {
        Some((start.row() * self.board.cols() + start.col()) as usize)
    }

    fn floats(&self) -> Option<Floats<'_>> {
        Some(Floats { values: &self.floats.0, twos: self.floats.1 })
    }

    fn claim(&self, case: Case, place: usize, _: &Arc<str>) -> Claim {
        self.claimed.lock().unwrap().insert(case);
        Claim::computed(case, self.layers[self.at][place].clone())
    }
}

type Spoil = fn(Scaled, u64) -> Number;

/// `float`, moved by up to `most` steps of its bits either way.
fn nudge(float: f64, most: u64, lot: u64) -> f64 {
    if float == 0.0 {
        0.0
    } else {
        f64::from_bits((float.to_bits() + lot % (2 * most + 1)).saturating_sub(most))
    }
}

const ROUNDED: Spoil = |nearest, _| Number::Float(nearest.to_f64());
const NUDGED: Spoil = |nearest, lot| Number::Float(nudge(nearest.to_f64(), 3, lot));
/// Errors too large to be computed exactly, many of which are powers of two.
const COARSE: Spoil = |nearest, lot| {
    let (bits, step) = (nearest.to_f64().to_bits(), 1 << (10 + lot % 40));
    Number::Float(f64::from_bits(if lot >> 63 == 0 {
        bits + step
    } else {
        bits.saturating_sub(step)
    }))
};
const SINGLE: Spoil = |nearest, lot| {
    let bits = (nearest.to_f64() as f32).to_bits();
    Number::Float(f32::from_bits(if bits < 2 { bits } else { bits + lot as u32 % 5 - 2 }).into())
};
const WIDE: Spoil = |nearest, lot| {
    let (mantissa, twos) = nearest.parts();
    Number::Wide(Scaled::from_parts(nudge(mantissa, 1, lot), twos).unwrap())
};
const PLANTED: Spoil = |nearest, lot| {
    let float = nearest.to_f64();
    let wrong = [0.0, -0.0, -float, 2.0 * float, float / 2.0, float * (1.0 + 1e-11), 1e300, 5e-324];
    let wrong = wrong.into_iter().chain([f64::NAN, f64::INFINITY]).nth((lot >> 32) as usize % 4000);
    Number::Float(wrong.unwrap_or(nudge(float, 2, lot)))
};

/// Tables that are wrong nearly everywhere. In the first three, all relative errors nearly tie.
const FAILING: [Spoil; 8] = [
    |_, _| Number::Float(0.0),
    |nearest, lot| Number::Float(nudge(nearest.to_f64(), 1, lot) / 2.0),
    |nearest, _| Number::Float(-nearest.to_f64()),
    |nearest, _| Number::Float((nearest.to_f64() as f32).into()),
    |nearest, _| Number::Float((nearest.to_f64() * 1e6).round() / 1e6),
    // These errors lie on both sides of what an online judge accepts.
    |nearest, lot| Number::Float(nudge(nearest.to_f64() + 1e-5, 2, lot)),
    |nearest, lot| Number::Float(nudge(nearest.to_f64(), 9, lot) * 1e-25),
    SCATTERED,
];
/// Results of every size and sign, between right ones. Each has the 24 bits of an f32.
const SCATTERED: Spoil = |nearest, lot| {
    let factor = [1.0, 1.0, 0.7, -1.3][lot as usize % 4] * 2f64.powi((lot >> 8) as i32 % 70);
    let float = nearest.to_f64() * if lot >> 63 == 0 { factor } else { 1.0 };
    Number::Float((float as f32).into())
};

/// All of a tally that has to be the same in every bit.
pub(crate) fn certain_part(tally: &Tally) -> String {
    let case = |largest: &Largest| largest.0.as_ref().map(|(_, example)| example.claim.case);
    let boards = tally.boards.values().map(|board| {
        let cases = [&board.worst_finite, board.worst(), &board.first_failure].map(case);
        (board.counts, board.digests, &board.errors, &board.unmeasured, cases)
    });
    let curve = tally.curve.iter().map(|point| (point.moves, point.bound));
    let largest = [&tally.largest_abs, &tally.largest_rel].map(case);
    let failures = (Vec::from_iter(tally.failures.keys()), Vec::from_iter(tally.sample.keys()));
    let (boards, curve) = (Vec::from_iter(boards), Vec::from_iter(curve));
    let (inexact, spans) = (tally.first_inexact, [tally.passing, tally.failing]);
    format!("{:#?}", (boards, tally.histogram, largest, inexact, curve, failures, spans))
}

fn sums(tally: &Tally) -> Vec<ErrorSums> {
    let by_moves = tally.curve.iter().map(|point| point.errors);
    tally.boards.values().map(|board| board.sums).chain(by_moves).collect()
}

/// Asserts that the vectors find what the list does on every back end, and gives the share of the
/// cells that they counted.
fn share_in_vectors(table: &mut Table, options: &str, kind: ReferenceKind) -> f64 {
    let usual = Judge::new(rule(options), Reference { kind: Some(kind), ..Reference::default() });
    let judge = Judge { listed: 5, needs_fingerprints: true, ..usual };
    let (board, moves) = (table.board, table.moves.clone());
    let ends = [moves[0], moves[moves.len() - 1]];
    let plain = judge.judge_all(&mut table.list()).unwrap();
    let plan = judge.reference.plan_pass(board, ends, moves.len() as u64, 1.0, 1);
    let mut found = Vec::new();
    for (backend, threads) in Backend::available().zip(1..) {
        table.claimed = Mutex::default();
        let count =
            || judge.judge_layers_on(backend, table, board, moves.iter().copied(), ends[1], &plan);
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        let tally = pool.install(count).unwrap();
        assert_eq!(certain_part(&tally), certain_part(&plain), "{board} {options} {backend}");
        assert_relative_eq!(
            tally.bound_used,
            plain.bound_used,
            epsilon = 0.0,
            max_relative = 1e-12
        );
        found.push(sums(&tally));
    }
    assert!(found.iter().all(|sums| *sums == found[0]), "{board} {options}");
    for (found, plain) in found[0].iter().zip(sums(&plain)) {
        assert_eq!((found.finite, found.infinite), (plain.finite, plain.infinite));
        let figures = |sums: &ErrorSums| {
            let [rms, worst] =
                [sums.rms(), sums.worst()].map(|size| size.map_or(0.0, |size| size.to_f64()));
            [rms, worst, sums.mean().unwrap_or(0.0)]
        };
        for (found, expected) in figures(found).into_iter().zip(figures(&plain)) {
            let epsilon = 1e-11 * figures(&plain)[0].clamp(1.0, 1e300);
            assert_relative_eq!(found, expected, epsilon = epsilon, max_relative = 1e-9);
        }
    }
    1.0 - table.claimed.get_mut().unwrap().len() as f64 / plain.boards[&board].counts.cases() as f64
}

#[test]
fn sound_results_are_counted_in_vectors_as_in_a_list() {
    for board in ["5", "8", "13", "4x9", "10x3", "2x7"] {
        for (spoil, options) in [(ROUNDED, ""), (NUDGED, ""), (WIDE, "fast"), (SINGLE, "f32")] {
            let mut table = Table::new(board, 0..if options == "f32" { 60 } else { 150 }, spoil);
            for kind in [ReferenceKind::Exact, ReferenceKind::Enclosure] {
                let share = share_in_vectors(&mut table, options, kind);
                assert!(share > 0.5 || board == "2x7", "{board} {options}: {share}");
            }
        }
    }
}

#[test]
fn every_kind_of_tolerance_is_met_and_missed_as_in_a_list() {
    let close = ["ulps 2", "ulps 2.5", "rel 5e-16", "abs 1e-17", "digits 15", "decimals 16"];
    let far = ["rel 1e-3", "abs 1e-5", "abs 0.9", "decimals 3", "digits 4", "ulps 1e9 abs 1e-9"];
    let single = ["rel 1e-6", "f32 ulps 2", "f32 abs 1e-7"];
    for (spoil, rules) in [(NUDGED, &close[..]), (COARSE, &far), (SINGLE, &single)] {
        let mut table = Table::new("7x10", 0..90, spoil);
        for options in rules {
            assert!(share_in_vectors(&mut table, options, ReferenceKind::Exact) > 0.1, "{options}");
        }
    }
    // These are no numbers of the type that they are judged as.
    share_in_vectors(&mut Table::new("9", 0..40, NUDGED), "f32", ReferenceKind::Exact);
    share_in_vectors(&mut Table::new("9", 0..40, NUDGED), "ulps 0", ReferenceKind::Exact);
}

#[test]
fn failing_tables_are_counted_in_vectors_as_in_a_list() {
    for (at, spoil) in FAILING.into_iter().enumerate() {
        // The second board has several parts, and in its middle the truth is 1 or nearly so.
        for (board, moves, kind) in [
            ("13x10", Vec::from_iter(0..70), ReferenceKind::Exact),
            ("131", vec![9, 30], ReferenceKind::Enclosure),
        ] {
            let share = share_in_vectors(&mut Table::new(board, moves, spoil), "", kind);
            assert!(share > 0.3, "table {at} on {board}: {share}");
        }
    }
    let mut table = Table::new("9x12", 0..70, SCATTERED);
    for options in ["f32", "f32 abs 0.9", "rel 0.5", "ulps 1e20", "decimals 1"] {
        assert!(share_in_vectors(&mut table, options, ReferenceKind::Exact) > 0.3, "{options}");
    }
    for (spoil, options) in [(ROUNDED, "ulps 0"), (WIDE, "fast ulps 0.7")] {
        let mut table = Table::new("9x12", 0..120, spoil);
        assert!(share_in_vectors(&mut table, options, ReferenceKind::Exact) > 0.3, "{options}");
    }
    // Underflow excuses some of these results, and not others.
    for spoil in [FAILING[0], FAILING[1], COARSE] {
        share_in_vectors(&mut Table::new("4", 500..800, spoil), "", ReferenceKind::Exact);
    }
}

/// A corner of 3×3 has the chance 4⁻ᵏ, and the centre has 0 from the first move on.
#[test]
fn the_spans_tell_where_the_failures_and_the_passes_lie() {
    let mut table = Table::new("3", 0..10, |nearest, _| {
        let float = nearest.to_f64();
        Number::Float(if (1e-4..0.1).contains(&float) { 0.9 } else { float })
    });
    share_in_vectors(&mut table, "", ReferenceKind::Exact);
    let tally = Judge::new(rule(""), Reference::default()).judge_all(&mut table.list()).unwrap();
    let ends = |span: Span| (span.moves, span.answers.map(|answer| answer.to_f64()));
    assert_eq!(tally.failing.map(ends), Some(([2, 6], [1.0 / 4096.0, 1.0 / 16.0])));
    assert_eq!(tally.passing.map(ends), Some(([0, 9], [0.25f64.powi(9), 1.0])));
}

#[test]
fn the_map_of_a_board_is_that_of_its_list() {
    let failing = FAILING.map(|spoil| ("50x61", 40, spoil));
    let others = [("13", 60, NUDGED), ("70x91", 30, PLANTED), ("3", 530, NUDGED)];
    for (board, moves, spoil) in failing.into_iter().chain(others) {
        let (mut table, maps) = (Table::new(board, [moves], spoil), <[ErrorMap; 2]>::default());
        let [vectors, plain] = maps.each_ref().map(|map| Judge {
            error_map: Some(map),
            ..Judge::new(rule(""), Reference::default())
        });
        let board = table.board;
        let plan = vectors.reference.plan_pass(board, [moves; 2], 1, 1.0, 1);
        vectors.judge_layers(&mut table, board, [moves].into_iter(), moves, &plan).unwrap();
        plain.judge_all(&mut table.list()).unwrap();
        let [found, plain] = maps.map(|map| map.finish(board.area() as u64).unwrap().ulps);
        for (found, plain) in found.into_iter().zip(plain) {
            // An error over 2¹³ ULPs is rounded as the plain judge rounds it.
            let is_near = (found - plain).abs() <= 1e-12;
            let is_same = is_near && found.signum() == plain.signum();
            assert!(is_same || found.is_nan() && plain.is_nan(), "{board}: {found} {plain}");
        }
    }
}

/// The fraction of a ULP is up to 10⁻⁷ of a truth in f32, which is far more than the margin of a limit.
#[test]
fn a_tolerance_just_under_a_truth_is_not_vacuous_for_it() {
    let mut table = Table::new("7x10", 0..40, SINGLE);
    for moves in 30..40 {
        let case = Case::new(table.board, moves, Square::new(2, 3)).unwrap();
        let truth = core_exact::probability(case).unwrap().to_f64();
        let options = format!("f32 abs {:e}", truth * (1.0 - 1e-10));
        assert!(share_in_vectors(&mut table, &options, ReferenceKind::Exact) > 0.1, "{options}");
    }
}

#[test]
fn wrong_cells_zeros_and_underflow_are_counted_as_in_a_list() {
    for (board, moves, spoil, options) in [
        ("12", 0..80, PLANTED, ""),
        ("9x14", 0..80, PLANTED, "abs 2"),
        ("1x6", 0..4, PLANTED, ""),
        ("3", 0..600, NUDGED, ""),
        ("4", 500..800, NUDGED, ""),
        ("4", 500..800, NUDGED, "rel 1e-9"),
        ("4", 500..900, WIDE, "fast"),
        ("4x5", 0..150, SINGLE, "f32"),
    ] {
        share_in_vectors(&mut Table::new(board, moves, spoil), options, ReferenceKind::Exact);
    }
}

/// Far from the edges the truth is 1 or just under it, and one board is cut into many parts.
#[test]
fn a_large_board_is_counted_in_vectors_up_to_its_middle() {
    for (board, moves, spoil) in [("190", [27, 45], ROUNDED), ("250x261", [19, 62], PLANTED)] {
        let mut table = Table::new(board, moves, spoil);
        let share = share_in_vectors(&mut table, "", ReferenceKind::Enclosure);
        assert!(share > 0.5, "{board}: {share}");
    }
}

#[test]
fn a_long_walk_is_counted_in_vectors_after_a_shortcut() {
    let mut table = Table::new("14", [3000, 3001, 5000], NUDGED);
    assert!(share_in_vectors(&mut table, "", ReferenceKind::Enclosure) > 0.5);
    for (board, moves) in [("200", 300), ("41x60", 2000)] {
        let mut table = Table::new(board, [moves], PLANTED);
        assert!(share_in_vectors(&mut table, "", ReferenceKind::Enclosure) > 0.5, "{board}");
    }
}
