//! Rows that wait to be judged.
//!
//! Rows are kept in one bucket for each region, which is small enough to sort in the cache. A number
//! stays text until it is judged, so mirror images with the same text are parsed and judged once.

use std::collections::HashMap;
use std::hash::BuildHasherDefault;
use std::sync::Arc;

use knight_board::Case;
use knight_machine::Cost;
use rayon::prelude::*;

use super::bucket::{Bucket, Key};
use super::region::{FOLD_BITS, Region, RegionHasher};
use super::row::Row;
use crate::Error;
use crate::counting::Tally;
use crate::judge::Judge;
use crate::parallel::Progress;
use crate::reference::{ReferenceKind, Schedule, Truth};

/// The memory of a bucket with no rows: itself, its name and its place in the index.
const BUCKET_BYTES: usize = 300;
/// The progress is told of each truth only if the reference takes longer than this many seconds.
const NOTICEABLE_SECONDS: f64 = 0.1;

#[derive(Default)]
pub struct Batch {
    /// The file that rows come from now, and where its buckets are.
    file: Arc<str>,
    index: HashMap<Region, usize, BuildHasherDefault<RegionHasher>>,
    buckets: Vec<Bucket>,
    /// Empty until [`Self::group`] fills it, and again after a row is added.
    groups: Vec<Group>,
    rows: usize,
    bytes: usize,
}

/// Rows that have the truth of `case`. They are neighbours in a sorted bucket, from `first` on.
struct Group {
    case: Case,
    bucket: usize,
    first: usize,
}

impl Batch {
    /// Says which file the next rows come from.
    pub(super) fn begin_file(&mut self, file: &Arc<str>) {
        self.file = file.clone();
        self.index.clear();
    }

    /// An empty batch for more rows of the same file.
    pub(super) fn next(&self) -> Self {
        Self { file: self.file.clone(), ..Self::default() }
    }

    pub(super) fn len(&self) -> usize {
        self.rows
    }

    pub(super) fn bytes(&self) -> usize {
        self.bytes
    }

    /// The most memory that judging the batch takes. A list that grows may take twice what it holds.
    pub(super) fn peak_bytes(&self) -> usize {
        2 * self.bytes + self.rows * (size_of::<Key>() + size_of::<Group>())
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

    #[inline]
    pub fn push(&mut self, Row { case, at, numbers }: Row<'_>) {
        let (region, code) = Region::of(case);
        let bytes = self.bucket(region).push(code, at, numbers);
        self.bytes += bytes;
        self.rows += 1;
    }

    /// Adds the rows of `other`, as rows of the current file.
    pub(super) fn append(&mut self, other: Self) {
        self.rows += other.rows;
        for theirs in other.buckets {
            let bytes = self.bucket(theirs.region).append(theirs);
            self.bytes += bytes;
        }
    }

    /// The bucket to add a row of `region` to.
    #[inline]
    fn bucket(&mut self, region: Region) -> &mut Bucket {
        self.groups.clear();
        let at = self.index.get(&region).copied().unwrap_or_else(|| self.new_bucket(region));
        &mut self.buckets[at]
    }

    #[cold]
    fn new_bucket(&mut self, region: Region) -> usize {
        self.index.insert(region, self.buckets.len());
        self.buckets.push(Bucket::new(region, &self.file));
        self.bytes += BUCKET_BYTES;
        self.buckets.len() - 1
    }

    /// Sorts the buckets, and lists their groups.
    fn group(&mut self, judge: &Judge<'_>) {
        if !self.groups.is_empty() {
            return;
        }
        self.buckets.par_iter_mut().for_each(Bucket::sort);
        let mut order: Vec<_> = self.buckets.iter().enumerate().collect();
        order.sort_by_key(|(_, bucket)| bucket.region.rank());
        let shift = ignored_bits(judge);
        for (at, Bucket { region, sorted, .. }) in order {
            let mut first = 0;
            for same in sorted.chunk_by(|one, other| one.code >> shift == other.code >> shift) {
                let case = region.case(same[0].code >> shift << shift);
                self.groups.push(Group { case, bucket: at, first });
                first += same.len();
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
        let seconds = schedule.cost.seconds();
        progress.begin(self.rows as u64, seconds);
        let visit = |tally: &mut Tally, group: &Group, truth: &mut Truth| {
            let (bucket, rest) =
                (&buckets[group.bucket], &buckets[group.bucket].sorted[group.first..]);
            let count =
                rest.iter().take_while(|row| row.code >> shift == rest[0].code >> shift).count();
            for alike in rest[..count].chunk_by(|&one, &other| bucket.have_same_numbers(one, other))
            {
                let place = |&row: &Key| (bucket.region.start(row.code), bucket.at(row));
                judge.count_alike(tally, truth, alike, place, |&row| {
                    bucket.row(row).claims(&bucket.file)
                })?;
            }
            if seconds > NOTICEABLE_SECONDS {
                progress.advance(count as u64);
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

/// The last bits of a code, in which rows with one truth may differ. The literal recurrence is there
/// to assume no symmetry, so with it each mirror image gets a truth of its own.
fn ignored_bits(judge: &Judge<'_>) -> u32 {
    if judge.reference.kind == Some(ReferenceKind::Rational) { 0 } else { FOLD_BITS }
}
