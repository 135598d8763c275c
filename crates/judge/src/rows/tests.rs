//! Rows in batches against the same claims in one list.

use knight_board::{Board, Case, Square};

use super::region::{FOLD_BITS, RowRegion};
use super::{Batch, Numbers, Row, Rows};
use crate::Error;
use crate::cases::{CaseSet, Recorded};
use crate::claim::{Answer, Claim, Number, Origin, Place};
use crate::counting::Tally;
use crate::counting::tests::certain_part;
use crate::digest;
use crate::judge::Judge;
use crate::witnesses::questions;

/// Seeded rows in every spelling. Some are wrong, and a few need a reference that is not cheap.
fn rows() -> Vec<(Case, String)> {
    let row = |line: u64| {
        let draw = |which: u64, below: u64| digest::of_words([line, which]) % below;
        let (side, moves) = if line == 20_000 { (40, 900) } else { (3 + draw(0, 3), draw(1, 30)) };
        // Boards that are 16 columns wider share a region, and 1,024 wider only a lane.
        let wider = if moves < 3 { [0, 1, 16, 1024][draw(5, 4) as usize] } else { draw(5, 2) };
        let board = Board::new(side, side + wider).unwrap();
        let start = Square::new(draw(2, side), draw(3, board.cols()));
        let case = Case::new(board, moves, start).unwrap();
        let exact = core_exact::probability(case).unwrap();
        let text = match draw(4, 300) {
            0 => "0.77".to_owned(),
            1..100 => exact.to_string(),
            100..200 => format!("{:.18e}", exact.to_f64()),
            _ => exact.to_f64().to_string(),
        };
        (case, text)
    };
    (0..30_000).map(row).collect()
}

/// All that a report is made of, and the cases whose answers were kept to work a failure through.
fn found(tally: Tally) -> (String, Vec<Case>) {
    let sums = Vec::from_iter(tally.boards.values().map(|board| board.sums));
    let smallest = tally.failures.keys().next().unwrap().0;
    let wanted = [questions::smaller(smallest), questions::drawn(smallest)].concat();
    let witnesses = wanted.into_iter().filter(|&case| tally.witnesses.get(case).is_some());
    (
        format!("{} {sums:?} {:?} {}", certain_part(&tally), tally.curve, tally.bound_used),
        witnesses.collect(),
    )
}

fn batched(judge: &Judge<'_>, rows: &[(Case, String)], bytes: usize) -> Result<Tally, Error> {
    let mut stream = Rows::in_batches(judge, bytes);
    stream.begin_file(&"file".into());
    let mut rows = (0..).zip(rows).map(|(at, (case, text))| Row {
        case: *case,
        at,
        numbers: Numbers::Written(text, None),
    });
    // Rows come singly, in blocks that are copied, and in blocks that are kept as pieces.
    while let Some(row) = rows.next() {
        stream.push(row)?;
        for size in [10, if bytes == usize::MAX { 8000 } else { 300 }] {
            let mut block = Batch::default();
            rows.by_ref().take(size).for_each(|row| block.push(row));
            stream.append(block)?;
        }
    }
    stream.check_baseline(&[])?;
    stream.finish()
}

#[test]
fn batches_and_threads_change_no_tally() {
    let rows = rows();
    let claim = |(line, (case, text)): (u64, &(Case, String))| Claim {
        case: *case,
        answer: Answer::Number {
            value: Number::parse(text).unwrap(),
            text: Some((&**text).into()),
        },
        origin: Some(Origin { file: "file".into(), place: Place::Line(line) }),
    };
    let mut claims: Vec<Claim> = (0..).zip(&rows).map(claim).collect();
    let usual = Judge::new(Default::default(), Default::default());
    let judge = Judge { listed: 50, needs_fingerprints: true, ..usual };
    let plain = found(judge.judge_all(&mut claims).unwrap());
    assert_eq!(found(batched(&judge, &rows, usize::MAX).unwrap()), plain);
    for (threads, bytes) in [(1, 300_000), (2, 100_000), (5, 200_000), (2, usize::MAX)] {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        // A failure is explained with the rows of its own batch only, so the witnesses may differ.
        let counted = found(pool.install(|| batched(&judge, &rows, bytes)).unwrap()).0;
        assert_eq!(counted, plain.0, "{threads} threads, {bytes} bytes");
    }
    let recorded = Recorded {
        name: "b".to_owned(),
        coverage: Default::default(),
        cases: CaseSet::default().with_cases(rows.iter().map(|row| row.0)),
        may_run_loops: false,
        interface: Default::default(),
    };
    let judge = Judge { recorded: Some(&recorded), ..judge };
    assert!(batched(&judge, &rows, 200_000).is_ok());
    let refusal = batched(&judge, &rows[1..], 200_000).unwrap_err();
    assert!(refusal.to_string().contains("other cases"));
}

#[test]
fn a_case_is_read_back_from_its_code_and_only_mirror_images_share_a_truth() {
    for (rows, cols) in
        [(1, 1), (5, 5), (6, 6), (4, 7), (1023, 1024), (1 << 23, 1 << 23), (10u64.pow(18), 600)]
    {
        let places = |side: u64| {
            let near = [0, 1, 2, (1 << 14) - 1, 1 << 14, (1 << 21) + 2]
                .into_iter()
                .filter(move |&at| at < side);
            near.flat_map(move |at| [at, side - 1 - at])
        };
        let starts = || places(rows).flat_map(|row| places(cols).map(move |col| (row, col)));
        for moves in [0, (1 << 13) - 1, 1 << 13, 10u64.pow(18)] {
            for (row, col) in starts() {
                let case = Case::new(Board::new(rows, cols).unwrap(), moves, Square::new(row, col))
                    .unwrap();
                let (region, code) = RowRegion::of(case);
                assert_eq!(region.case(code), case);
                let mut folded = [row.min(rows - 1 - row), col.min(cols - 1 - col)];
                if rows == cols {
                    folded.sort_unstable();
                }
                assert_eq!(
                    region.case(code >> FOLD_BITS << FOLD_BITS).start(),
                    Square::new(folded[0], folded[1])
                );
            }
        }
    }
}
