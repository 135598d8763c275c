//! What a baseline holds.

use knight_board::{Board, Case};
use knight_judge::cases::Coverage;
use knight_judge::claim::Precision;
use knight_judge::counting::{Bin, Digests, Distribution, SMALLEST_END};
use knight_judge::verdict::Magnitude;

use crate::summary::{Average, BoardSummary, Summary};

/// The format that we write.
pub(crate) const FORMAT: u64 = 3;
/// The digits to which the RMS of a board is written.
pub(super) const RMS_DIGITS: usize = 4;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Baseline {
    pub(super) precision: Precision,
    pub(super) build: Build,
    /// The format that it was read from.
    pub(super) format: u64,
    /// The RMS of all its boards, if the file has that and none for each board.
    pub(super) rms: Option<Magnitude>,
    /// The least and the most moves of its cases, if those come from no range.
    pub(super) moves: Option<[u64; 2]>,
    pub(super) coverage: Coverage,
    /// In order of boards.
    pub(super) records: Vec<Record>,
}

/// What is known of how the results were built. Each part can change their rounding.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Build {
    /// The interpreter or compiler, with its version.
    pub toolchain: Option<String>,
    /// The compiler's flags that bear on results.
    pub flags: Option<String>,
    /// The CPU architecture, such as `x86_64`.
    pub architecture: Option<String>,
}

impl Build {
    /// With each part as a baseline holds it.
    pub fn on_one_line(&self) -> Self {
        let one_line = |text: &Option<String>| {
            let words = text.as_ref()?.split(|c: char| c.is_whitespace() || c.is_control());
            let words: Vec<&str> = words.filter(|word| !word.is_empty()).collect();
            (!words.is_empty()).then(|| words.join(" "))
        };
        let [toolchain, flags, architecture] =
            [&self.toolchain, &self.flags, &self.architecture].map(one_line);
        Self { toolchain, flags, architecture }
    }
}

/// One board. A case with no finite error is *unmeasured*. It would hide the growth of every other
/// error, and its first real error is no regression, so a baseline's figures leave it out.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Record {
    pub(super) board: Board,
    pub(super) cases: u64,
    pub(super) correctly_rounded: u64,
    /// The largest error in ULPs.
    pub(super) worst: Magnitude,
    pub(super) worst_case: Option<Case>,
    pub(super) digests: Digests,
    /// `None` in format 1.
    pub(super) errors: Option<Distribution>,
    /// The least and the most that the RMS can be. The two differ for a file that records no RMS.
    pub(super) rms: [Magnitude; 2],
    /// The number of cases that the RMS stands for.
    pub(super) weight: f64,
    /// The unmeasured cases that are named.
    pub(super) unmeasured: Vec<Case>,
    /// Whether the record says enough to hold a run to it. It has to name every unmeasured case.
    pub(super) is_guarded: bool,
}

impl Record {
    /// The board of a run, with its infinite errors.
    pub(super) fn of_run(board: &BoardSummary) -> Self {
        Self {
            board: board.board,
            cases: board.counts.cases(),
            correctly_rounded: board.counts.correctly_rounded,
            worst: board.worst.map_or(Magnitude::ZERO, |worst| worst.1),
            worst_case: board.worst.map(|worst| worst.0),
            digests: board.digests,
            errors: Some(board.errors.clone()),
            rms: [board.average.map_or(Magnitude::ZERO, |average| average.rms); 2],
            weight: board.average.map_or(0.0, |average| average.weight),
            unmeasured: board.unmeasured.clone(),
            is_guarded: board.unmeasured.len() as u64 == board.counts.unmeasured,
        }
    }

    /// The board as a baseline records it.
    fn saved(board: &BoardSummary) -> Self {
        let mut record = Self::of_run(&BoardSummary { worst: board.worst_finite, ..board.clone() });
        record.errors.iter_mut().for_each(|errors| errors.remove_largest(board.counts.unmeasured));
        record.as_stored()
    }

    /// With its RMS rounded as a file holds it.
    pub(super) fn as_stored(&self) -> Self {
        let rms = Magnitude::parse(&format!("{:.RMS_DIGITS$}", self.rms[1]));
        Self { rms: rms.map_or(self.rms, |rms| [rms; 2]), ..self.clone() }
    }

    /// Format 1 has none. Its results that are not correctly rounded count as the worst one.
    pub(super) fn histogram(&self) -> Distribution {
        self.errors.clone().unwrap_or_else(|| {
            let mut errors = Distribution::default();
            errors.record(Magnitude::ZERO, self.correctly_rounded);
            errors.record(self.worst, self.cases - self.correctly_rounded);
            errors
        })
    }

    /// The least and the most that the RMS can be by the other figures, if every case counts once.
    pub(super) fn rms_bounds(&self) -> [Magnitude; 2] {
        let at_most_worst = |ulps: f64| match ulps < self.worst.to_f64() {
            true => Magnitude::new(ulps, 0),
            false => self.worst,
        };
        let errors = self.histogram();
        let least = |bin: &Bin| match bin.up_to > SMALLEST_END && self.errors.is_some() {
            true => at_most_worst(bin.above),
            false => Magnitude::ZERO,
        };
        let bins = Vec::from_iter(errors.bins());
        [
            Average::rms_of(bins.iter().map(|bin| (bin.count as f64, least(bin)))),
            Average::rms_of(bins.iter().map(|bin| (bin.count as f64, at_most_worst(bin.up_to)))),
        ]
    }

    /// The number of cases that the figures are of.
    pub(super) fn measured(&self) -> u64 {
        self.errors.as_ref().map_or(self.cases, |errors| errors.count_over(0.0))
    }
}

impl Baseline {
    pub fn new(summary: &Summary, coverage: Coverage, precision: Precision, build: &Build) -> Self {
        let ends = summary
            .curve
            .first()
            .zip(summary.curve.last())
            .filter(|_| coverage.selection.is_none());
        Self {
            precision,
            build: build.on_one_line(),
            format: FORMAT,
            rms: None,
            moves: ends.map(|(first, last)| [first.moves[0], last.moves[1]]),
            coverage,
            records: summary.boards.iter().map(Record::saved).collect(),
        }
    }

    pub(super) fn record(&self, board: Board) -> Option<&Record> {
        let place = self.records.binary_search_by_key(&board, |record| record.board);
        place.ok().map(|at| &self.records[at])
    }
}
