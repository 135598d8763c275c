//! Rows that wait to be judged.
//!
//! Rows are kept in one bucket for each region, and the buckets are sorted on all threads. A number
//! stays text until it is judged, so mirror images with the same text are parsed and judged once.

use std::collections::HashMap;
use std::sync::Arc;

use knight_board::Case;
use knight_machine::Cost;
use rayon::prelude::*;

use super::bucket::{Bucket, FETCHED_ROWS, Key};
use super::region::{FOLD_BITS, LANES, RowRegion, board_of};
use super::row::Row;
use crate::Error;
use crate::counting::Tally;
use crate::judge::Judge;
use crate::parallel::Progress;
use crate::reference::{ReferenceKind, Schedule, Truth};

/// The memory of a bucket with no rows: itself, its name and its place in the index.
const BUCKET_BYTES: usize = 300;

#[derive(Default)]
pub struct Batch {
    /// The file that rows come from now.
    file: Arc<str>,
    /// The place in `buckets` of each region of that file.
    index: HashMap<RowRegion, usize>,
    /// The bucket that each lane used last. Most rows belong there too, and need no look-up in `index`.
    latest: [Option<usize>; LANES],
    buckets: Vec<Bucket>,
    /// Empty until [`Self::group`] fills it, and again after a row is added.
    groups: Vec<SameTruth>,
    pub(super) len: usize,
    pub(super) bytes: usize,
}

/// Rows that have the truth of `case`. They are neighbours in a sorted bucket, from `first` on.
struct SameTruth {
    case: Case,
    bucket: usize,
    first: usize,
    /// How many rows from `first` on are fetched, and counted as progress, when this group is judged.
    /// It is 0 if an earlier group has fetched this one's rows.
    ahead: usize,
}

impl Batch {
    /// Says which file the next rows come from.
    pub(super) fn begin_file(&mut self, file: &Arc<str>) {
        self.file = file.clone();
        self.index.clear();
        self.latest.fill(None);
    }

    /// An empty batch for more rows of the same file.
    pub(super) fn next(&self) -> Self {
        Self { file: self.file.clone(), ..Self::default() }
    }

    /// The most memory that judging the batch takes. A list that grows may take twice what it holds.
    pub(super) fn peak_bytes(&self) -> usize {
        2 * self.bytes + self.len * (size_of::<Key>() + size_of::<SameTruth>())
    }

    /// The rows, in no useful order.
    pub fn rows(&self) -> impl Iterator<Item = Row<'_>> {
        self.keys().map(|(bucket, key)| bucket.row(key))
    }

    pub(super) fn cases(&self) -> impl Iterator<Item = Case> {
        self.keys().map(|(bucket, key)| bucket.region.case(key.code))
    }

    fn keys(&self) -> impl Iterator<Item = (&Bucket, Key)> + Clone {
        self.buckets.iter().flat_map(|bucket| bucket.keys().map(move |key| (bucket, key)))
    }

    #[inline(always)]
    pub fn push(&mut self, Row { case, at, numbers }: Row<'_>) {
        let (region, code) = RowRegion::of(case);
        let bytes = self.bucket(region).push(code, at, numbers);
        self.bytes += bytes;
        self.len += 1;
    }

    /// Adds the rows of `other`, as rows of the current file.
    pub(super) fn append(&mut self, other: Self) {
        self.len += other.len;
        for theirs in other.buckets {
            let bytes = self.bucket(theirs.region).append(theirs);
            self.bytes += bytes;
        }
    }

    /// The bucket to add a row of `region` to.
    #[inline(always)]
    fn bucket(&mut self, region: RowRegion) -> &mut Bucket {
        self.groups.clear();
        let latest =
            self.latest[region.lane].filter(|&at| self.buckets[at].region.is_same(&region));
        let at = latest.unwrap_or_else(|| self.look_up(region));
        &mut self.buckets[at]
    }

    /// Finds or makes the bucket of `region`.
    #[cold]
    fn look_up(&mut self, region: RowRegion) -> usize {
        let at = *self.index.entry(region).or_insert_with(|| {
            self.buckets.push(Bucket::new(region, &self.file));
            self.bytes += BUCKET_BYTES;
            self.buckets.len() - 1
        });
        *self.latest[region.lane].insert(at)
    }

    /// Sorts the buckets, and lists their groups.
    fn group(&mut self, judge: &Judge<'_>) {
        if !self.groups.is_empty() {
            return;
        }
        self.buckets.par_iter_mut().for_each(Bucket::sort);
        // Groups that are listed board by board are in the order that a schedule needs.
        let mut boards = Vec::new();
        for (at, Bucket { region, sorted, .. }) in self.buckets.iter().enumerate() {
            let mut first = 0;
            for keys in sorted.chunk_by(|one, other| board_of(one.code) == board_of(other.code)) {
                boards.push((region.case(keys[0].code), at, first, keys));
                first += keys.len();
            }
        }
        boards.sort_by_key(|(case, ..)| (case.board().rows(), case.board().cols(), case.moves()));
        let shift = ignored_bits(judge);
        for (_, bucket, mut first, keys) in boards {
            let (end, mut fetched) = (first + keys.len(), first);
            for same in keys.chunk_by(|one, other| one.code >> shift == other.code >> shift) {
                let case = self.buckets[bucket].region.case(same[0].code >> shift << shift);
                let next = first + same.len();
                let ahead = if next > fetched { end.min(next + FETCHED_ROWS) - fetched } else { 0 };
                self.groups.push(SameTruth { case, bucket, first, ahead });
                (first, fetched) = (next, fetched + ahead);
            }
        }
    }

    /// The cost of the reference for these rows.
    pub(super) fn cost(&mut self, judge: &Judge<'_>) -> Cost {
        self.group(judge);
        Schedule::new(&judge.reference, &mut self.groups, |group| group.case).cost
    }

    pub(super) fn judge(mut self, judge: &Judge<'_>, progress: &Progress) -> Result<Tally, Error> {
        self.group(judge);
        let (buckets, shift) = (&self.buckets, ignored_bits(judge));
        let schedule = Schedule::new(&judge.reference, &mut self.groups, |group| group.case);
        progress.begin(self.len as u64, schedule.cost.seconds());
        let visit = |tally: &mut Tally, group: &SameTruth, truth: &mut Truth| {
            let (bucket, rest) =
                (&buckets[group.bucket], &buckets[group.bucket].sorted[group.first..]);
            let count =
                rest.iter().take_while(|row| row.code >> shift == rest[0].code >> shift).count();
            if group.ahead > 0 {
                bucket.fetch(&rest[..group.ahead]);
                progress.advance(group.ahead as u64);
            }
            let folded = bucket.region.folded(rest[0].code);
            for alike in rest[..count].chunk_by(|_, next| next.is_repeat) {
                let place = |&row: &Key| (folded.start(row.code), row.arrival());
                judge.count_alike(tally, truth, alike, place, |&row| {
                    bucket.row(row).claims(&bucket.file)
                })?;
            }
            Ok(())
        };
        let mut total = Tally::default();
        schedule.run(&Progress::default(), visit, |tally| total.merge(tally, judge.listed))?;
        judge.keep_witnesses(
            &mut total,
            self.keys(),
            |(bucket, row)| bucket.region.case(row.code),
            |(bucket, row)| bucket.row(row).claims(&bucket.file),
        );
        Ok(total)
    }
}

/// How many low bits of their codes may differ among rows that share a truth. Those bits name the
/// mirror image. `--reference rational` assumes no symmetry, so there each image has its own truth.
fn ignored_bits(judge: &Judge<'_>) -> u32 {
    if judge.reference.kind == Some(ReferenceKind::Rational) { 0 } else { FOLD_BITS }
}
