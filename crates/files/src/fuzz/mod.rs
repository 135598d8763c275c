//! What must hold of each parser on any bytes at all. `crates/files/fuzz` searches for exceptions,
//! and the tests below try a few thousand seeded inputs.

mod choices;
mod planted;
mod planted_arrays;
pub(crate) mod reading;

use std::fmt::{Debug, Display};
use std::str::FromStr;

use knight_accuracy::baseline::Baseline;
use knight_board::{Board, Case, Square, parse_whole};
use knight_interval::{Dyadic, Interval};
use knight_judge::cases::Indexing;
use knight_judge::cases::{Boards, Moves};
use knight_judge::claim::Number;
use knight_judge::verdict::{self, Figures, Rule, Verdict};
use knight_programs::Template;

use crate::Layout;

/// Whatever is read is written so that it reads back the same.
fn round_trip<T: FromStr + Display + PartialEq + Debug>(bytes: &[u8]) -> Option<T> {
    let read: T = String::from_utf8_lossy(bytes).parse().ok()?;
    assert_eq!(read.to_string().parse::<T>().ok().as_ref(), Some(&read));
    Some(read)
}

fn corner(board: Board) -> Case {
    Case::new(board, 3, Square::new(0, 0)).expect("every board has a corner")
}

/// Any number can be judged against 1/64, and passes only if it is that.
pub fn number(bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes);
    if let Ok(whole) = parse_whole(&text) {
        assert_eq!(text.trim().replace('_', "").parse(), Ok(whole as f64));
    }
    let Ok(value) = Number::parse(&text) else { return };
    let rule = Rule::default();
    let (case, truth) = (
        corner(Board::square(3).expect("3 is a side")),
        Interval::from(Dyadic::new(1u8, -6)).into(),
    );
    let measurement = verdict::judge(&rule, case, &value, &truth).expect("an exact truth decides");
    assert_eq!(
        measurement.verdict == Verdict::Pass,
        measurement.rel.to_f64() < 33.000001 * f64::EPSILON / 2.0
    );
    assert!(Figures::of(Some(&value), &truth, rule.precision).is_some());
}

/// Boards, and lists of boards and of moves.
pub fn range(bytes: &[u8]) {
    round_trip::<Board>(bytes);
    round_trip::<Boards>(bytes);
    if let Some(moves) = round_trip::<Moves>(bytes) {
        assert_eq!(moves.iter().next(), Some(moves.ends()[0]));
    }
}

/// A template describes any square board.
pub fn template(bytes: &[u8]) {
    if let Some(template) = round_trip::<Template>(bytes) {
        assert!(
            template.render(corner(Board::square(8).expect("8 is a side")), Indexing::One).is_ok()
        );
    }
}

/// Reading `bytes` gives a row, an unreadable row or an error. The bytes also choose the layout of a
/// generated file, in which a planted wrong value must be found.
pub fn results(bytes: &[u8]) {
    planted::check(bytes);
    let reading = reading::read(bytes, &Layout::default());
    assert!(reading.end.is_err() || !reading.rows.is_empty());
}

/// `bytes` as an array or a board give an error, or some judged cell. They also choose the layout of
/// a generated array, in which a planted wrong cell must be found.
pub fn arrays(bytes: &[u8]) {
    planted_arrays::check(bytes);
    array_file(bytes);
}

fn array_file(bytes: &[u8]) {
    for (start, grid) in [(&b"\x93NUMPY\x01\x00"[..], None), (b"", Some(1))] {
        let (report, _) = planted_arrays::report([start, bytes].concat(), grid);
        assert!(!report.errors.is_empty() || report.summary.counts.cases() > 0);
    }
}

/// A baseline of today's format survives being rewritten. One of an old format is only ever read.
pub fn baseline(bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes);
    let Ok(written) = text.parse::<Baseline>().map(|read| read.to_string()) else { return };
    if text.lines().next() == written.lines().next() {
        round_trip::<Baseline>(written.as_bytes()).expect("what we write is a baseline");
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::sample::Index;
    use proptest::test_runner::RngSeed;

    const SAMPLES: [&str; 12] = [
        "7\0{'descr':'<f4','fortran_order':False,'shape':(1,1,2)}  abcdefgh",
        "[[0.125, 0, 0.125],\n[0.125, 0, 0.125]]",
        "1.5625e-2",
        "0x1.0p-6",
        "1_000/64",
        "1-25,5x9,1e3",
        "{n} {k}\\n{row},{col}",
        "n;k;row;col;value\r\n3;3;0;0;\"0,015625\"\r\n",
        "[{\"n\":3,\"k\":3,\"row\":0,\"col\":0,\"value\":0.015625}]",
        "3 3 0 0 1/64\n3 2 0 0 6.25%",
        "knight-verify baseline 1\nrange 3 3\npicked-by --sample 1 --seed 0\nboard 3 cases 1 correctly-rounded 1 worst-ulps 0 at 3,0,0 \
         covers 0123456789abcdef reference 0123456789abcdef results 0123456789abcdef\ncase 3 3 0 0\nend 2\n",
        "knight-verify baseline 3\nfloat f64\nmoves 3 3\nboard 3 cases 2 correctly-rounded 1 worst-ulps 0.25 at 3,0,0 \
         covers 0123456789abcdef reference 0123456789abcdef results 0123456789abcdef errors 0.5:1 rms-ulps 0.25 weight 2.5\n\
         unmeasured 3 3 1 1\ncase 3 3 0 0 weight 2.5\ncase 3 3 1 1 weight 1\nend 3\n",
    ];

    #[test]
    fn planted_values_reach_the_fast_path() {
        let recipe = |seed: u64| {
            (0..64).map(|at| knight_judge::digest::of_words([seed, at]) as u8).collect::<Vec<u8>>()
        };
        assert!((0..1000).filter(|&seed| super::planted::check(&recipe(seed)) > 0).count() > 100);
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 3000, ..ProptestConfig::default() })]

        #[test]
        fn a_wrong_value_anywhere_in_a_file_never_passes(recipe in prop::collection::vec(any::<u8>(), 64)) {
            super::planted::check(&recipe);
        }

        #[test]
        fn parsers_hold_on_damaged_samples(sample in prop::sample::select(&SAMPLES[..]), edits in prop::collection::vec((any::<Index>(), 0..3usize, "[-0-9ex.,;/{}\"\\\\ \n\u{feff}é]{0,3}"), 0..4)) {
            let mut bytes = sample.as_bytes().to_vec();
            for (at, removed, inserted) in edits {
                let at = at.index(bytes.len() + 1);
                bytes.splice(at..(at + removed).min(bytes.len()), inserted.bytes());
            }
            [super::number, super::range, super::template, super::results, super::array_file, super::baseline].iter().for_each(|holds| holds(&bytes));
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 600, ..ProptestConfig::default() })]

        #[test]
        fn a_wrong_cell_anywhere_in_an_array_is_the_one_failure(recipe in prop::collection::vec(any::<u8>(), 24)) {
            super::arrays(&recipe);
        }
    }
}
