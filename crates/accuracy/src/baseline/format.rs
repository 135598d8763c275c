//! The text of a baseline. `docs/internals/gate.md` describes it, and every later release has to
//! read it.

use std::collections::BTreeMap;
use std::fmt;
use std::str::FromStr;

use knight_board::{Board, Case, Square, parse_whole};
use knight_judge::cases::whole_boards::question;
use knight_judge::cases::{Coverage, Range, Sample, Selection, Size};
use knight_judge::claim::{Precision, float_text};
use knight_judge::counting::{Digests, Distribution, SMALLEST_END};
use knight_judge::limits::{CLAIM_BYTES, GIB};
use knight_judge::verdict::{Amount, Magnitude};

use super::record::{Baseline, Build, FORMAT, RMS_DIGITS, Record};
use super::totals::Totals;
use crate::summary::BASELINE_DIGITS;

const HEADING: &str = "knight-verify baseline";
/// More words than any line has, apart from those that end in a free text.
const MOST_WORDS: usize = 24;
/// No run asks for whole boards that would take more memory than this.
const MOST_BYTES: f64 = 16.0 * GIB;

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
    #[error("is damaged: the RMS error of {0} is impossible beside the other figures")]
    ImpossibleRms(String),
}

impl fmt::Display for Baseline {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let totals = self.totals();
        writeln!(f, "{HEADING} {FORMAT}")?;
        writeln!(f, "# cases {}", self.records.iter().map(|record| record.cases).sum::<u64>())?;
        writeln!(f, "# rms-ulps {}\n# worst-ulps {}", totals.rms[1], totals.worst)?;
        writeln!(f, "float {}", self.precision.name())?;
        let Build { toolchain, flags, architecture } = &self.build;
        for (name, text) in
            [("toolchain", toolchain), ("flags", flags), ("architecture", architecture)]
        {
            text.iter().try_for_each(|text| writeln!(f, "{name} {text}"))?;
        }
        if let Some(selection) = &self.coverage.selection {
            writeln!(f, "range {} {}", selection.range.boards, selection.range.moves)?;
            selection
                .picked_by()
                .iter()
                .try_for_each(|options| writeln!(f, "picked-by {options}"))?;
        }
        self.moves.iter().try_for_each(|[least, most]| writeln!(f, "moves {least} {most}"))?;
        self.records.iter().try_for_each(|record| write!(f, "{record}"))?;
        let Coverage { cases, weights, grid, .. } = &self.coverage;
        for (index, case) in
            cases.iter().enumerate().filter(|(_, case)| !grid || question(**case) == **case)
        {
            let named = if *grid {
                format!("{} {} all", case.board(), case.moves())
            } else {
                case.to_string()
            };
            let weight =
                weights.get(index).map(|&weight| format!(" weight {}", float_text(weight)));
            writeln!(f, "case {named}{}", weight.unwrap_or_default())?;
        }
        writeln!(f, "end {}", self.entries())
    }
}

impl fmt::Display for Record {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { board, cases, correctly_rounded, worst, digests, rms: [_, rms], .. } = self;
        let start =
            |case: Case| format!("{},{},{}", case.moves(), case.start().row(), case.start().col());
        let errors =
            self.errors.as_ref().filter(|_| self.measured() > 0).map(Distribution::to_string);
        let [at, errors] =
            [self.worst_case.map(start), errors].map(|it| it.unwrap_or("none".to_owned()));
        write!(f, "board {board} cases {cases} correctly-rounded {correctly_rounded}")?;
        write!(f, " worst-ulps {worst:.BASELINE_DIGITS$} at {at} covers {:016x}", digests.cases)?;
        write!(f, " reference {:016x} results {:016x}", digests.reference, digests.results)?;
        writeln!(
            f,
            " errors {errors} rms-ulps {rms:.RMS_DIGITS$} weight {}",
            float_text(self.weight)
        )?;
        self.unmeasured.iter().try_for_each(|case| writeln!(f, "unmeasured {case}"))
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
        let mut baseline = Self { format, ..Self::default() };
        if format > 1 {
            let (number, line) = lines.next().ok_or(FormatError::NoEnd)?;
            let float = line.strip_prefix("float ").and_then(|name| Precision::named(name.trim()));
            baseline.precision = float.ok_or(FormatError::Damaged(number))?;
        }
        while let Some((number, line)) = lines.next() {
            let is_end = line.split_whitespace().eq(["end", &baseline.entries().to_string()]);
            if is_end && !baseline.records.is_empty() && lines.next().is_none() {
                if format < FORMAT {
                    baseline.upgrade(comments);
                } else if baseline
                    .records
                    .iter()
                    .any(|it| !it.is_guarded && it.unmeasured.is_empty())
                {
                    // Its histogram lacks cases, and none of them is named.
                    return Err(FormatError::Damaged(number));
                }
                return baseline.check_rms().map(|()| baseline);
            }
            baseline.read(line).ok_or(FormatError::Damaged(number))?;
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

    /// A slip in an RMS would turn the gate off, so each has to fit the histogram and the worst error.
    fn check_rms(&self) -> Result<(), FormatError> {
        // The stored figures are rounded, and all those under half a ULP are possible.
        let is_over = |rms: Magnitude, most: Magnitude| {
            rms.over(most.max(Magnitude::new(SMALLEST_END, 0))) > 1.01
        };
        let fits = |rms, [least, most]: [Magnitude; 2]| !is_over(least, rms) && !is_over(rms, most);
        let mut heaviest: BTreeMap<Board, f64> = BTreeMap::new();
        for (case, &weight) in self.coverage.cases.iter().zip(&self.coverage.weights) {
            let most = heaviest.entry(case.board()).or_default();
            *most = most.max(weight);
        }
        for record in self.records.iter().filter(|it| self.format == FORMAT && it.measured() > 0) {
            // Each case has a weight from 1 up to that of the heaviest.
            let ([least, most], rms) = (record.rms_bounds(), record.rms[1]);
            let share = record.measured() as f64 / record.weight.max(1.0);
            let times = heaviest.get(&record.board).unwrap_or(&1.0);
            let bounds = [least.times(share.sqrt()), most.times((share * times).sqrt())];
            if !fits(rms, bounds) || is_over(rms, record.worst) {
                return Err(FormatError::ImpossibleRms(format!("board {}", record.board)));
            }
        }
        let of_boards = Totals::of(self.records.iter().filter(|record| record.is_guarded)).rms;
        match fits(self.totals().rms[1], of_boards) {
            true => Ok(()),
            false => Err(FormatError::ImpossibleRms("the whole run".to_owned())),
        }
    }

    /// The number in the last line.
    fn entries(&self) -> usize {
        self.records.len() + self.coverage.cases.len()
    }

    pub(super) fn read(&mut self, line: &str) -> Option<()> {
        let words: Vec<&str> = line.split_whitespace().take(MOST_WORDS).collect();
        let text = || Some(line[words[0].len()..].trim().to_owned());
        let (coverage, build) = (&mut self.coverage, &mut self.build);
        match words[..] {
            ["toolchain", _, ..] => build.toolchain = text(),
            ["flags", _, ..] => build.flags = text(),
            ["architecture", _, ..] => build.architecture = text(),
            ["moves", least, most] => {
                self.moves = Some([parse_whole(least).ok()?, parse_whole(most).ok()?])
            }
            ["range", boards, moves] if coverage.selection.is_none() => {
                let range = Range { boards: boards.parse().ok()?, moves: moves.parse().ok()? };
                coverage.selection = Some(Selection { range, ..Selection::default() });
            }
            ["picked-by", _, ..] => read_picks(&words[1..], coverage.selection.as_mut()?)?,
            ["case", board, ref start @ .., "weight", weight] => {
                let weight = read_weight(weight)
                    .filter(|&it| it > 0.0 && coverage.weights.len() == coverage.cases.len())?;
                read_cases(coverage, board.parse().ok()?, start)?;
                coverage.weights.resize(coverage.cases.len(), weight);
            }
            ["case", board, ref start @ ..] if coverage.weights.is_empty() => {
                read_cases(coverage, board.parse().ok()?, start)?
            }
            ["board", ..] => {
                let record = Record::read(&words, self.format)?;
                let is_in_order = self.records.last().is_none_or(|last| last.board < record.board);
                is_in_order.then(|| self.records.push(record))?;
            }
            ["unmeasured", board, ref start @ ..] => {
                let (case, record) =
                    (read_case(board.parse().ok()?, start)?, self.records.last_mut()?);
                (case.board() == record.board).then(|| record.unmeasured.push(case))?;
                record.is_guarded =
                    record.cases - record.measured() == record.unmeasured.len() as u64;
            }
            _ => return None,
        }
        Some(())
    }
}

/// Adds the case `K ROW COL` of `board`, or for `K all` every start.
fn read_cases(coverage: &mut Coverage, board: Board, words: &[&str]) -> Option<()> {
    let (first, count) = match *words {
        [moves, "all"] => (read_case(board, &[moves, "0", "0"])?, board.area()),
        _ => (read_case(board, words)?, 1),
    };
    coverage.grid = words.len() == 2;
    let bytes = (coverage.cases.len() as u128 + count) as f64 * CLAIM_BYTES;
    (coverage.cases.last() < Some(&first) && (!coverage.grid || bytes <= MOST_BYTES))
        .then_some(())?;
    let others = board
        .squares()
        .take(count as usize)
        .skip(1)
        .flat_map(|start| Case::new(board, first.moves(), start));
    coverage.cases.extend([first].into_iter().chain(others));
    Some(())
}

impl Record {
    /// Reads a line of names and values. Each format has more of them than the one before.
    fn read(words: &[&str], format: u64) -> Option<Self> {
        let names = "board cases correctly-rounded worst-ulps at covers reference results errors rms-ulps weight";
        let count = [8, 9, 11][format as usize - 1];
        let is_whole = words.len() == 2 * count
            && words.iter().step_by(2).copied().eq(names.split(' ').take(count));
        let value = |place: usize| words.get(2 * place + 1).copied().filter(|_| is_whole);
        let finite =
            |place| Magnitude::parse(value(place)?).filter(|&size| size != Magnitude::INFINITE);
        let digest =
            |place| u64::from_str_radix(value(place).filter(|hex| hex.len() == 16)?, 16).ok();
        let (board, cases): (Board, u64) = (value(0)?.parse().ok()?, value(1)?.parse().ok()?);
        let is_old = format < FORMAT;
        let mut record = Self {
            board,
            cases,
            correctly_rounded: value(2)?.parse().ok().filter(|&count| count <= cases)?,
            worst: if is_old && ["inf", "none"].contains(&value(3)?) {
                Magnitude::INFINITE
            } else {
                finite(3)?
            },
            worst_case: match value(4)? {
                "none" => None,
                at => Some(read_case(board, &at.split(',').collect::<Vec<_>>())?),
            },
            digests: Digests { cases: digest(5)?, reference: digest(6)?, results: digest(7)? },
            errors: value(8)
                .map(|bins| if bins == "none" { Ok(Distribution::default()) } else { bins.parse() })
                .transpose()
                .ok()?,
            rms: [if is_old { Magnitude::ZERO } else { finite(9)? }; 2],
            weight: if is_old { 0.0 } else { read_weight(value(10)?)? },
            unmeasured: Vec::new(),
            is_guarded: false,
        };
        record.is_guarded = record.measured() == cases;
        (record.is_guarded || !is_old && record.measured() < cases).then_some(record)
    }
}

/// A range has fewer than 10⁶⁰ cases.
fn read_weight(text: &str) -> Option<f64> {
    text.parse().ok().filter(|&weight| weight == 0.0 || (1.0..1e60).contains(&weight))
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

pub(super) fn read_case(board: Board, numbers: &[&str]) -> Option<Case> {
    let [moves, row, col] =
        <[&str; 3]>::try_from(numbers).ok()?.map(|number| parse_whole(number).ok());
    Case::new(board, moves?, Square::new(row?, col?)).ok()
}
