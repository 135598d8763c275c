//! Arrays and boards of every layout, each written once right and once with one wrong cell.

use std::path::Path;

use core_exact::AllStarts;
use knight_accuracy::baseline::Baseline;
use knight_accuracy::summary::Summary;
use knight_board::{Board, Case};
use knight_judge::Error;
use knight_judge::claim::{Claim, Number, Precision};
use knight_judge::counting::Tally;
use knight_judge::judge::Judge;
use knight_judge::verdict::Rule;
use knight_report::{Outcome, RunReport, Subject};

use super::choices::Choices;
use super::planted::UNREADABLE;
use crate::{CheckOptions, Input};

const WRONG: [f64; 6] = [0.9, 1e-30, -0.25, 1.5, f64::NAN, f64::INFINITY];

/// How a file lays out its cells.
#[derive(Clone, Copy, PartialEq)]
enum Form {
    /// With k on this axis.
    Layers(usize),
    Board,
    TextBoard,
    Rows,
}

/// Checks that a right file passes, and that a planted wrong cell is the only failure. In both, the
/// figures must equal those of the same cells judged as a list of claims.
pub(super) fn check(bytes: &[u8]) {
    let choose = &mut Choices(bytes.iter());
    let forms = [0, 1, 2].map(Form::Layers);
    let form = choose.one_of(&[&forms[..], &[Form::Board, Form::TextBoard, Form::Rows]].concat());
    let [rows, cols] = [0; 2].map(|_| choose.one_of(&[2, 3, 4, 5, 8, 9, 33]));
    let cols = if form == Form::Rows { rows } else { cols };
    let board = Board::new(rows, cols).expect("the sides are small");
    let last = 2 + choose.below(if board.area() > 100 { 3 } else { 30 }) as u64;
    let last = if choose.one_in(4) { 0 } else { last };
    let grid = match form {
        Form::Board | Form::TextBoard => Some(last),
        // Zeros, which are all that a 2×2 board holds after a move, do not show the axis of k.
        Form::Layers(_) if board.area() > 4 && choose.one_in(2) => Some(last - last.min(2)),
        _ => None,
    };
    let is_f32 = form != Form::TextBoard && choose.one_in(2);
    let precision = if is_f32 { Precision::F32 } else { Precision::F64 };
    let narrow = |value: f64| if is_f32 { f64::from(value as f32) } else { value };
    let (is_big_endian, is_fortran) = (choose.one_in(2), choose.one_in(2));

    let mut pass = AllStarts::new(board, last).expect("the board is small");
    let mut cells = Vec::new();
    for moves in grid.unwrap_or(0)..=last {
        pass.advance_to(moves).expect("the moves are in order");
        for start in board.squares() {
            let case = Case::new(board, moves, start).expect("the start is on the board");
            let value = pass.get(start).expect("the start is on the board").to_f64();
            // Mirror images differ in their last bits, as they do in most programs.
            let is_nudged = moves > 0 && value > 0.0 && value < 1.0 && start.row() % 3 == 1;
            cells.push((case, narrow(if is_nudged { value.next_up() } else { value })));
        }
    }
    let wrong = (choose.below(256) * 256 + choose.below(256)) % cells.len();
    if form == Form::TextBoard {
        check_unreadable_line(&cells, choose);
    }
    // With k = 0 alone, a wrong cell on a board of 2×2 leaves it open which axis is k.
    let can_plant = cells.len() > 4 || !matches!(form, Form::Layers(_));
    for is_planted in [false, can_plant] {
        if is_planted {
            cells[wrong].1 = narrow(choose.one_of(&WRONG));
        }
        let file = match form {
            Form::TextBoard => text(&cells, " ", |_| None).into_bytes(),
            _ => npy(entries(&cells, form), is_f32, is_big_endian, is_fortran),
        };
        let found = report(file, grid);
        let plain = run(precision, |judge| {
            let claim = |&(case, value): &_| Claim::computed(case, Number::Float(value));
            let tally = judge.judge_all(&mut cells.iter().map(claim).collect::<Vec<_>>())?;
            Ok((tally, Vec::new()))
        });
        assert_eq!(found.0.outcome(), if is_planted { Outcome::Fail } else { Outcome::Pass });
        assert_eq!((found.0.summary.counts, &found.1), (plain.0.summary.counts, &plain.1));
        assert_eq!(found.0.summary.histogram, plain.0.summary.histogram);
        let failures: Vec<Case> = found.0.summary.failures.iter().map(|one| one.case).collect();
        assert_eq!(failures, if is_planted { vec![cells[wrong].0] } else { Vec::new() });
        if let (Some(failure), false) = (found.0.summary.failures.first(), form == Form::TextBoard)
        {
            let index = failure.origin.as_ref().and_then(|origin| origin.index());
            assert_eq!(index, Some(&index_of(&cells, wrong, form)[..]));
        }
    }
}

/// A text board with a whole row or column of unreadable or empty cells does not pass.
fn check_unreadable_line(cells: &[(Case, f64)], choose: &mut Choices<'_>) {
    let (last, _) = cells[cells.len() - 1];
    let (separator, unreadable) = (choose.one_of(&[",", ";", "\t"]), choose.one_of(&UNREADABLE));
    let (is_row, is_first, has_header) = (choose.one_in(2), choose.one_in(2), choose.one_in(2));
    let index = |case: Case| if is_row { case.start().row() } else { case.start().col() };
    let spoilt = if is_first { 0 } else { index(last) };
    let names: Vec<String> = (0..last.board().cols()).map(|col| col.to_string()).collect();
    let header = if has_header { names.join(separator) + "\n" } else { String::new() };
    let file =
        header + &text(cells, separator, |case| (index(case) == spoilt).then_some(unreadable));
    let (report, _) = report(file.clone().into_bytes(), Some(last.moves()));
    assert_ne!(report.outcome(), Outcome::Pass, "{file}");
}

/// The report and the baseline of `check` on a file with these `bytes`.
pub(super) fn report(bytes: Vec<u8>, grid: Option<u64>) -> (RunReport, Option<String>) {
    let length = bytes.len() as u64;
    let input = Input::new(Path::new("file"), &bytes[..], Some(length));
    let options = CheckOptions { grid, ..CheckOptions::default() };
    run(input.precision(), |judge| {
        crate::check([input].into_iter(), &options, judge).map(|it| (it.tally, it.errors))
    })
}

fn run(
    precision: Precision,
    source: impl FnOnce(&Judge<'_>) -> Result<(Tally, Vec<String>), Error>,
) -> (RunReport, Option<String>) {
    let usual = Judge::new(Rule { precision, ..Rule::default() }, Default::default());
    let judge = Judge { needs_fingerprints: true, ..usual };
    let report = source(&judge).and_then(|(tally, errors)| {
        let summary = Summary::new(&judge, &tally, &Default::default(), None, None)?;
        Ok(RunReport { summary, errors, ..RunReport::default() })
    });
    let report = report.unwrap_or_else(|error| RunReport::of_error(Subject::default(), &error));
    let baseline = || Baseline::new(&report.summary, Default::default(), precision, &report.build);
    let baseline = (report.outcome() == Outcome::Pass).then(|| baseline().to_string());
    (report, baseline)
}

/// The index of cell number `at`, or of its row.
fn index_of(cells: &[(Case, f64)], at: usize, form: Form) -> Vec<u64> {
    let case = cells[at].0;
    let mut index = vec![case.start().row(), case.start().col()];
    match form {
        Form::Layers(axis) => index.insert(axis, case.moves() - cells[0].0.moves()),
        Form::Rows => index = vec![at as u64],
        Form::Board | Form::TextBoard => {}
    }
    index
}

/// Each number of the array, with its index.
fn entries(cells: &[(Case, f64)], form: Form) -> Vec<(Vec<u64>, f64)> {
    let mut entries = Vec::new();
    for (at, &(case, value)) in cells.iter().enumerate() {
        if form == Form::Rows {
            let parts = [case.board().rows(), case.moves(), case.start().row(), case.start().col()];
            let numbers = parts.map(|part| part as f64).into_iter().chain([value]);
            entries.extend((0..).zip(numbers).map(|(col, number)| (vec![at as u64, col], number)));
        } else {
            entries.push((index_of(cells, at, form), value));
        }
    }
    entries
}

fn npy(mut entries: Vec<(Vec<u64>, f64)>, is_f32: bool, is_big: bool, is_fortran: bool) -> Vec<u8> {
    let last = &entries[entries.len() - 1].0;
    let shape: String = last.iter().map(|index| format!("{}, ", index + 1)).collect();
    let header = format!(
        "{{'descr': '{}f{}', 'fortran_order': {}, 'shape': ({shape})}}\n",
        if is_big { '>' } else { '<' },
        if is_f32 { 4 } else { 8 },
        if is_fortran { "True" } else { "False" },
    );
    if is_fortran {
        entries.iter_mut().for_each(|(index, _)| index.reverse());
    }
    entries.sort_by(|a, b| a.0.cmp(&b.0));
    let mut file = [b"\x93NUMPY\x01\x00", &[header.len() as u8, 0][..], header.as_bytes()].concat();
    for (_, value) in entries {
        let mut bytes =
            if is_f32 { (value as f32).to_le_bytes().to_vec() } else { value.to_le_bytes().into() };
        if is_big {
            bytes.reverse();
        }
        file.extend(bytes);
    }
    file
}

/// The board as text, with the cells that `replace` gives another text for.
fn text(
    cells: &[(Case, f64)],
    separator: &str,
    replace: impl Fn(Case) -> Option<&'static str>,
) -> String {
    let cell =
        |&(case, value): &(Case, f64)| replace(case).map_or(format!("{value:e}"), str::to_owned);
    let line =
        |row: &[(Case, f64)]| row.iter().map(cell).collect::<Vec<_>>().join(separator) + "\n";
    cells.chunks(cells[0].0.board().cols() as usize).map(line).collect()
}
