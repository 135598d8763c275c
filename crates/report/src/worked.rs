//! The smallest failure worked through, in at most 14 lines.

use knight_diagnosis::{Branch, Cause, Diagnosis, Given, Worked};
use knight_judge::cases::Indexing;

use super::escape::shortened;
use super::run_report::RunReport;

/// The board is drawn only if the section then has no more lines than this. The rest always fits.
const MOST_LINES: usize = 14;
/// The characters of an answer that are quoted.
const LONGEST_CLAIM: usize = 26;

/// A title, and lines that are indented by at least two spaces. Nothing is escaped yet.
pub fn section(report: &RunReport) -> Vec<String> {
    let Some(worked) = &report.summary.worked else { return Vec::new() };
    // One step explains no timeout, no lost digits, and no program that is right when asked differently.
    let cause = report.summary.failures.first().and_then(|first| first.cause);
    if cause.is_some_and(|cause| cause == Cause::Timeout || cause.is_of_precision())
        || report.summary.diagnosis.as_ref().is_some_and(Diagnosis::is_shown)
    {
        return Vec::new();
    }
    let indexing = report.subject.indexing;
    let title = format!("The smallest failure, worked through: {}", indexing.describe(worked.case));
    let (mut lines, drawing) = (arithmetic(worked, indexing), drawing(worked, indexing));
    let smaller = worked.smaller_failure.map(|case| indexing.describe(case));
    lines.extend(smaller.map(|case| format!("A smaller case is wrong too: {case}.")));
    if 1 + lines.len() + drawing.len() <= MOST_LINES {
        lines.extend(drawing);
    }
    let lines = lines.iter().map(|line| format!("  {line}").trim_end().to_owned());
    [title].into_iter().chain(lines).collect()
}

fn arithmetic(worked: &Worked, indexing: Indexing) -> Vec<String> {
    let (expected, staying) = (&worked.expected, worked.branches.len());
    let given = match &worked.given.claim {
        Some(claim) => format!("The answer given is {}.", shortened(claim, LONGEST_CLAIM)),
        None => "The program gave no usable answer.".to_owned(),
    };
    let Some(sum) = &worked.sum else {
        return vec![format!("The knight makes no move, so it stays: the chance is 1. {given}")];
    };
    let mut lines = vec![match staying {
        0 => return vec![format!("All 8 moves leave the board, so the chance is 0. {given}")],
        1 => "1 of the 8 moves stays on the board. The others add 0.".to_owned(),
        8 => "All 8 moves stay on the board.".to_owned(),
        _ => format!("{staying} of the 8 moves stay on the board. The others add 0."),
    }];
    lines.extend(table(worked, indexing));
    lines.push(format!("The chance is their sum over 8: {sum} / 8 = {expected}."));
    match lines.last_mut().filter(|last| last.len() + given.len() < 78) {
        Some(last) => *last += &format!(" {given}"),
        None => lines.push(given),
    }
    lines
}

fn table(worked: &Worked, indexing: Indexing) -> Vec<String> {
    let is_answered = worked.branches.iter().any(|branch| branch.given.is_some());
    let head = [
        "move".to_owned(),
        "lands on".to_owned(),
        format!("right chance from there, k = {}", worked.case.moves() - 1),
        if is_answered { "answer given" } else { "" }.to_owned(),
    ];
    let row = |branch: &Branch| {
        let (row, col) = indexing.show(branch.rest.start());
        let given = match &branch.given {
            None => if is_answered { "not known" } else { "" }.to_owned(),
            Some(Given { is_wrong: false, .. }) => "right".to_owned(),
            Some(Given { claim: None, .. }) => "none".to_owned(),
            Some(Given { claim: Some(claim), .. }) => {
                format!("wrong: {}", shortened(claim, LONGEST_CLAIM))
            }
        };
        let expected = branch.expected.as_deref().unwrap_or("too slow to work out here");
        [branch.step.to_string(), format!("({row}, {col})"), expected.to_owned(), given]
    };
    let rows: Vec<[String; 4]> =
        [head].into_iter().chain(worked.branches.iter().map(row)).collect();
    let [first, second, third] =
        [0, 1, 2].map(|column| rows.iter().map(|row| row[column].len()).max().unwrap_or(0));
    let line = |[step, square, expected, given]: &[String; 4]| {
        format!("  {step:first$}  {square:second$}  {expected:third$}  {given}")
    };
    rows.iter().map(line).collect()
}

fn drawing(worked: &Worked, indexing: Indexing) -> Vec<String> {
    let Some(first_row) = worked.squares.first() else { return Vec::new() };
    let has_gaps = worked.squares.iter().flatten().any(Option::is_none);
    let legend = format!(
        "Every start at k = {} (X wrong, . right, {}[ ] this one):",
        worked.case.moves(),
        if has_gaps { "? not known, " } else { "" }
    );
    let numbers = (indexing.first()..).take(first_row.len()).map(|col| format!(" {col} "));
    let mut lines = vec![legend, format!("    {}", numbers.collect::<String>())];
    for (row, marks) in (0..).zip(&worked.squares) {
        let square = |(col, mark): (u64, &Option<bool>)| match mark {
            _ if (row, col) == (worked.case.start().row(), worked.case.start().col()) => "[X]",
            Some(true) => " X ",
            Some(false) => " . ",
            None => " ? ",
        };
        let squares: String = (0..).zip(marks).map(square).collect();
        lines.push(format!("  {} {squares}", row + indexing.first()));
    }
    lines
}
