//! Rows in batches against the same claims in one list.

use knight_board::{Board, Case, Square};

use super::region::{FOLD_BITS, Region};
use super::{Batch, Numbers, Row, Rows};
use crate::Error;
use crate::baseline::{Baseline, LoadedBaseline};
use crate::claim::{Answer, Claim, Number, Origin, Place};
use crate::counting::Tally;
use crate::digest;
use crate::judge::Judge;
use crate::parallel::Progress;
use crate::pipeline::{Pipeline, SourceOutput};
use crate::report::text;
use crate::wording::Interface;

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

/// The report and the baseline.
fn report(
    baseline: Option<&str>,
    source: impl FnOnce(&Judge<'_>) -> Result<Tally, Error>,
) -> Result<(String, String), Error> {
    let load = |text: &str| {
        LoadedBaseline::new(
            "b".into(),
            Ok(text.into()),
            crate::baseline::Allowance::Strict,
            Interface::Command,
        )
    };
    let pipeline = Pipeline {
        subject: Default::default(),
        reference: Default::default(),
        listed: 50,
        baseline: baseline.map(load).transpose()?,
        saves_baseline: true,
        ..Pipeline::default()
    };
    let source =
        |judge: &Judge<'_>| Ok(SourceOutput { tally: source(judge)?, ..SourceOutput::default() });
    let (report, _) = pipeline.run(&Progress::default(), source)?;
    // The pipeline gives no baseline for a run that fails.
    let (coverage, precision) = (report.coverage.clone(), report.subject.rule.precision);
    let baseline = Baseline::new(&report.summary, coverage, precision, &report.build);
    Ok((text::render(&report, false), baseline.to_string()))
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
fn batches_and_threads_change_no_report() {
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
    let plain = report(None, |judge| judge.judge_all(&mut claims)).unwrap();
    assert_eq!(report(None, |judge| batched(judge, &rows, usize::MAX)).unwrap(), plain);
    // A failure is explained with the rows of its own batch only.
    let counted = |tally| Tally { witnesses: Default::default(), ..tally };
    let plain = report(None, |judge| judge.judge_all(&mut claims).map(counted)).unwrap();
    for (threads, bytes) in [(1, 300_000), (2, 100_000), (5, 200_000), (2, usize::MAX)] {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        let found =
            pool.install(|| report(None, |judge| batched(judge, &rows, bytes).map(counted)));
        assert_eq!(found.unwrap(), plain, "{threads} threads, {bytes} bytes");
    }
    assert!(report(Some(&plain.1), |judge| batched(judge, &rows, 200_000)).is_ok());
    let refusal = report(Some(&plain.1), |judge| batched(judge, &rows[1..], 200_000)).unwrap_err();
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
                let (region, code) = Region::of(case);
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
