//! Measures how far harmless and harmful changes make errors grow, for the table of docs/baselines.md.

use knight_board::{Board, Case};

use super::record::Baseline;
use super::{Growth, Totals};
use crate::cases::{Range, Sample, Selection, Size};
use crate::claim::{Claim, Number};
use crate::digest;
use crate::parallel::Progress;
use crate::pipeline::{Pipeline, SourceOutput};

const ORDERS: u64 = 20;
const SLACKS: [f64; 4] = [2.0, 3.0, 4.0, 5.0];

#[derive(Clone, Copy, PartialEq)]
enum Way {
    Backward,
    Forward,
    Chopped,
    Tenths,
}

/// One move on a board of side `n` with a margin of two squares.
fn step(way: Way, moves: &[isize; 8], n: usize, now: &[f64]) -> Vec<f64> {
    let mut next = vec![0.0; now.len()];
    for at in (2..n + 2).flat_map(|row| (2..n + 2).map(move |col| row * (n + 4) + col)) {
        let sum = moves.iter().fold(0.0, |sum, &by| sum + now[at.wrapping_add_signed(by)]);
        next[at] = match way {
            Way::Chopped => f64::from_bits((sum / 8.0f64).to_bits() & !1),
            Way::Tenths => sum * 0.1 * 1.25,
            Way::Backward | Way::Forward => sum / 8.0,
        };
    }
    next
}

/// The chances on a board of side `n`, by k and then by start.
fn table(way: Way, seed: u64, n: usize) -> Vec<Vec<f64>> {
    let mut moves = [(1, 2), (2, 1), (-1, 2), (2, -1), (1, -2), (-2, 1), (-1, -2), (-2, -1)];
    moves.sort_by_key(|&(down, right)| digest::of_words([seed, down as u64, right as u64]));
    let moves = moves.map(|(down, right): (isize, isize)| down * (n as isize + 4) + right);
    let squares: Vec<usize> = (0..n * n).map(|at| (at / n + 2) * (n + 4) + at % n + 2).collect();
    let layers = |ones: &[usize]| {
        let mut first = vec![0.0; (n + 4) * (n + 4)];
        ones.iter().for_each(|&at| first[at] = 1.0);
        std::iter::successors(Some(first), move |now| Some(step(way, &moves, n, now))).take(101)
    };
    if way != Way::Forward {
        return layers(&squares)
            .map(|layer| squares.iter().map(|&at| layer[at]).collect())
            .collect();
    }
    let mut table = vec![Vec::new(); 101];
    for &start in &squares {
        table
            .iter_mut()
            .zip(layers(&[start]))
            .for_each(|(row, layer)| row.push(layer.iter().sum()));
    }
    table
}

/// The totals of the default sample, of the whole range, and of each board from 4×4 to 25×25.
fn totals(way: Way, seed: u64) -> Vec<Totals> {
    let tables: Vec<_> = (1..=25).map(|n| table(way, seed, n)).collect();
    let claim = |case: Case| {
        let (n, start) = (case.board().rows(), case.start());
        let layer = &tables[n as usize - 1][case.moves() as usize];
        Claim::computed(case, Number::Float(layer[(start.row() * n + start.col()) as usize]))
    };
    let [sample, whole] = [Some(Sample { size: Size::Default, seed: 0 }), None].map(|sample| {
        let pipeline = Pipeline { saves_baseline: true, ..Pipeline::default() };
        let run = pipeline.run(&Progress::default(), |judge| {
            let cases = Selection { range: Range::default(), sample, min_answer: None }
                .cases(&judge.reference)?;
            let mut claims: Vec<Claim> = cases.into_iter().map(claim).collect();
            Ok(SourceOutput { tally: judge.judge_all(&mut claims)?, ..SourceOutput::default() })
        });
        run.unwrap().1.unwrap().parse::<Baseline>().unwrap()
    });
    let board = |n| Totals::of(whole.record(Board::square(n).unwrap()).into_iter(), None);
    [sample.totals(), whole.totals()].into_iter().chain((4..=25).map(board)).collect()
}

#[test]
#[ignore = "takes some minutes"]
fn how_often_slack_fails() {
    let ways = [Way::Backward, Way::Forward, Way::Chopped, Way::Tenths];
    let [backward, forward, chopped, tenths] = ways.map(|way| {
        let orders = if matches!(way, Way::Backward | Way::Forward) { ORDERS } else { ORDERS / 2 };
        (0..orders).map(|order| totals(way, 4 * order + way as u64)).collect::<Vec<_>>()
    });
    let (sound, lossy) = ([&backward[..], &forward].concat(), [chopped, tenths].concat());
    let scopes = [
        ("sample", 0..1),
        ("range", 1..2),
        ("4 to 5", 2..4),
        ("6 to 16", 4..15),
        ("17 to 25", 15..24),
    ];
    for (scope, places) in scopes {
        for (change, olds, news) in [("order", &sound, &sound), ("loss", &backward, &lossy)] {
            let pairs = olds.iter().flat_map(|old| news.iter().map(move |new| (old, new)));
            let pairs = pairs.filter(|(old, new)| !std::ptr::eq(*old, *new));
            let growths: Vec<f64> = pairs
                .flat_map(|(old, new)| {
                    places.clone().map(|at| Growth::of(&old[at], &new[at]).largest())
                })
                .collect();
            let failed =
                SLACKS.map(|slack| growths.iter().filter(|&&growth| growth > slack).count());
            let [least, most] =
                [f64::min, f64::max].map(|pick| growths.iter().copied().reduce(pick).unwrap());
            println!(
                "{scope}, {change}: of {}, {failed:?} fail slack {SLACKS:?}; growth {least:.2} to {most:.2}",
                growths.len()
            );
            assert!(change == "order" || least > 1.0);
        }
    }
}
