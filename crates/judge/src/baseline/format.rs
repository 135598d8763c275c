//! The text of a baseline. `docs/baselines.md` describes it, and every later release has to read it.

use std::fmt;
use std::str::FromStr;

use knight_board::{Board, Case, Square, parse_whole};

use super::compare::is_error;
use super::record::{Baseline, Record};
use crate::cases::{Range, Sample, Selection, Size};
use crate::claim::Precision;
use crate::counting::{Digests, Distribution};
use crate::verdict::Amount;

const HEADING: &str = "knight-verify baseline";
const FORMAT: u64 = 2;
/// The most words in any line that we write, except the `toolchain` line.
const MOST_WORDS: usize = 20;

/// Why a text is no baseline. The message continues "the baseline FILE".
#[derive(Debug, PartialEq, thiserror::Error)]
pub enum FormatError {
    #[error("has format {0}, and this release reads none past {FORMAT}")]
    Newer(u64),
    #[error("does not begin with \"{HEADING}\" and a format, so it is cut short or no baseline")]
    NoHeading,
    #[error("is damaged or truncated at line {0}")]
    Damaged(u64),
    #[error("is truncated: its last line, \"end\", is missing")]
    NoEnd,
}

impl fmt::Display for Baseline {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_format_1() {
            writeln!(f, "{HEADING} 1")?;
        } else {
            writeln!(f, "{HEADING} {FORMAT}")?;
            self.write_comments(f)?;
            writeln!(f, "float {}", self.precision.name())?;
        }
        self.build
            .toolchain
            .iter()
            .try_for_each(|toolchain| writeln!(f, "toolchain {toolchain}"))?;
        if let Some(selection) = &self.coverage.selection {
            writeln!(f, "range {} {}", selection.range.boards, selection.range.moves)?;
            selection
                .picked_by()
                .iter()
                .try_for_each(|options| writeln!(f, "picked-by {options}"))?;
        }
        for record @ Record { board, cases, correctly_rounded, worst, digests, errors, .. } in
            &self.records
        {
            let (ulps, at) = worst
                .as_ref()
                .map_or(("none", "none".to_owned()), |(case, ulps)| (ulps, start_of(*case)));
            write!(
                f,
                "board {board} cases {cases} correctly-rounded {correctly_rounded} worst-ulps {ulps} at {at}"
            )?;
            write!(
                f,
                " covers {:016x} reference {:016x} results {:016x}",
                digests.cases, digests.reference, digests.results
            )?;
            errors.iter().try_for_each(|errors| write!(f, " errors {errors}"))?;
            writeln!(f)?;
            record.write_comment(f)?;
        }
        for case in &self.coverage.cases {
            writeln!(f, "case {case}")?;
        }
        writeln!(f, "end {}", self.records.len() + self.coverage.cases.len())
    }
}

impl FromStr for Baseline {
    type Err = FormatError;

    fn from_str(text: &str) -> Result<Self, FormatError> {
        let text = text.trim_start_matches('\u{feff}');
        let lines =
            (1..).zip(text.split('\n').flat_map(|line| line.trim_end_matches('\r').split('\r')));
        let comments = lines.clone().filter_map(|(_, line)| line.trim().strip_prefix('#'));
        let mut lines = lines
            .map(|(number, line)| (number, line.trim()))
            .filter(|(_, line)| !line.is_empty() && !line.starts_with('#'))
            .peekable();
        let format = lines
            .next()
            .and_then(|(_, line)| line.strip_prefix(HEADING)?.trim().parse::<u64>().ok());
        let format = match format {
            Some(known @ 1..=FORMAT) => known,
            Some(newer @ 1..) => return Err(FormatError::Newer(newer)),
            _ => return Err(FormatError::NoHeading),
        };
        let mut baseline = Self::default();
        if format > 1 {
            let (number, line) = lines.next().ok_or(FormatError::NoEnd)?;
            let float = line.strip_prefix("float ").and_then(|name| Precision::named(name.trim()));
            baseline.precision = float.ok_or(FormatError::Damaged(number))?;
            baseline.build.toolchain = lines
                .next_if(|(_, line)| line.starts_with("toolchain "))
                .map(|(_, line)| line["toolchain ".len()..].trim().to_owned());
        }
        while let Some((number, line)) = lines.next() {
            let words: Vec<&str> = line.split_whitespace().take(MOST_WORDS).collect();
            let entries = baseline.records.len() + baseline.coverage.cases.len();
            if words == ["end", &entries.to_string()]
                && !baseline.records.is_empty()
                && lines.next().is_none()
            {
                comments.for_each(|comment| _ = baseline.read_comment(comment));
                return Ok(baseline);
            }
            baseline.read(&words, format).ok_or(FormatError::Damaged(number))?;
        }
        Err(FormatError::NoEnd)
    }
}

impl Baseline {
    /// Whether `text` begins as a baseline of any format does.
    pub fn begins(text: &str) -> bool {
        let mut lines = text.split(['\n', '\r']).map(str::trim);
        lines
            .find(|line| !line.is_empty() && !line.starts_with('#'))
            .is_some_and(|line| line.starts_with(HEADING))
    }

    fn read(&mut self, words: &[&str], format: u64) -> Option<()> {
        let coverage = &mut self.coverage;
        match *words {
            ["range", boards, moves] if coverage.selection.is_none() => {
                let range = Range { boards: boards.parse().ok()?, moves: moves.parse().ok()? };
                coverage.selection = Some(Selection { range, ..Selection::default() });
            }
            ["picked-by", _, ..] => read_picks(&words[1..], coverage.selection.as_mut()?)?,
            ["case", board, moves, row, col] => {
                let case = read_case(board.parse().ok()?, &[moves, row, col])?;
                coverage
                    .cases
                    .last()
                    .is_none_or(|&last| last < case)
                    .then(|| coverage.cases.push(case))?;
            }
            [
                "board",
                board,
                "cases",
                cases,
                "correctly-rounded",
                rounded,
                "worst-ulps",
                ulps,
                "at",
                at,
                "covers",
                covers,
                "reference",
                reference,
                "results",
                results,
                ref rest @ ..,
            ] => {
                let cases = cases.parse().ok()?;
                let errors = match (format, rest) {
                    (1, []) => None,
                    (2.., ["errors", bins]) => Some(bins.parse::<Distribution>().ok()?),
                    _ => return None,
                };
                if errors.as_ref().is_some_and(|errors| errors.count_over(0.0) != cases) {
                    return None;
                }
                let board: Board = board.parse().ok()?;
                let worst = match (ulps, at) {
                    ("none", "none") => None,
                    _ if ulps != "inf" && !is_error(ulps) => return None,
                    _ => Some((
                        read_case(board, &at.split(',').collect::<Vec<_>>())?,
                        ulps.to_owned(),
                    )),
                };
                let [covers, reference, results] = [covers, reference, results]
                    .map(|hex| u64::from_str_radix(hex, 16).ok().filter(|_| hex.len() == 16));
                let digests = Digests { cases: covers?, reference: reference?, results: results? };
                let record = Record {
                    board,
                    cases,
                    correctly_rounded: rounded.parse().ok()?,
                    worst,
                    digests,
                    errors,
                    unmeasured: None,
                };
                self.records
                    .last()
                    .is_none_or(|last| last.board < board)
                    .then(|| self.records.push(record))?;
            }
            _ => return None,
        }
        Some(())
    }
}

fn read_picks(words: &[&str], selection: &mut Selection) -> Option<()> {
    match words {
        [] => {}
        ["--sample", count, "--seed", seed, rest @ ..] => {
            read_sample(Size::Count(count.parse().ok()?), seed, rest, selection)?;
        }
        ["--each", "--seed", seed, rest @ ..] => read_sample(Size::Short, seed, rest, selection)?,
        ["--seed", seed, rest @ ..] => read_sample(Size::Default, seed, rest, selection)?,
        ["--min-answer", least @ ..] => {
            selection.min_answer = Some(Amount::parse(&least.join(" ")).ok()?)
        }
        _ => return None,
    }
    Some(())
}

fn read_sample(size: Size, seed: &str, rest: &[&str], selection: &mut Selection) -> Option<()> {
    selection.sample = Some(Sample { size, seed: seed.parse().ok()? });
    read_picks(rest, selection)
}

/// `K,ROW,COL`.
pub(super) fn start_of(case: Case) -> String {
    format!("{},{},{}", case.moves(), case.start().row(), case.start().col())
}

pub(super) fn read_case(board: Board, numbers: &[&str]) -> Option<Case> {
    let [moves, row, col] =
        <[&str; 3]>::try_from(numbers).ok()?.map(|number| parse_whole(number).ok());
    Case::new(board, moves?, Square::new(row?, col?)).ok()
}
