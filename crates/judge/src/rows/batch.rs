//! Rows that wait to be judged, in 24 bytes each and the text of their numbers.
//!
//! Rows are kept in one bucket for each region, which is small enough to sort in the cache. A number
//! stays text until it is judged, so mirror images with the same text are parsed and judged once.

use std::collections::HashMap;
use std::hash::BuildHasherDefault;
use std::sync::Arc;

use knight_board::Case;
use knight_machine::Cost;
use rayon::prelude::*;

use super::region::{FOLD_BITS, Region, RegionHasher};
use super::row::{Numbers, Row};
use crate::Error;
use crate::counting::Tally;
use crate::judge::Judge;
use crate::parallel::Progress;
use crate::reference::{ReferenceKind, Schedule, Truth};

/// Stands between a value and its fraction. No number holds it.
const BEFORE_FRACTION: char = '\0';
/// The memory of a bucket with no rows: itself, its place in the index, and its smallest lists.
const BUCKET_BYTES: usize = 400;
/// The memory of an empty piece of text.
const PIECE_BYTES: usize = 48;
/// A piece of text has fewer than 2^this bytes.
const PIECE_SHIFT: u32 = 36;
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

/// The rows of one file in one region.
struct Bucket {
    region: Region,
    /// A copy for this bucket alone, so that threads share no reference count.
    file: Arc<str>,
    rows: Vec<Packed>,
    /// The text comes in pieces, so that appending a batch copies none of it.
    texts: Vec<String>,
    floats: Vec<(f64, Option<f64>)>,
}

#[derive(Clone, Copy)]
struct Packed {
    code: u32,
    /// The numbers are `length` bytes of the bucket's text. The bits of `start` from `PIECE_SHIFT` on
    /// tell the piece, and the others the place in it. If `length` is 0, the numbers are the bucket's
    /// floats at `start`.
    length: u32,
    start: u64,
    at: u64,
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
        2 * self.bytes + self.rows * size_of::<Group>()
    }

    /// The rows, in no useful order.
    pub fn rows(&self) -> impl Iterator<Item = Row<'_>> {
        self.packed().map(|(bucket, packed)| bucket.row(packed))
    }

    pub(super) fn cases(&self) -> impl Iterator<Item = Case> {
        self.packed().map(|(bucket, packed)| bucket.region.case(packed.code))
    }

    fn packed(&self) -> impl Iterator<Item = (&Bucket, &Packed)> + Clone {
        self.buckets
            .iter()
            .flat_map(|bucket| bucket.rows.iter().map(move |packed| (bucket, packed)))
    }

    #[inline]
    pub fn push(&mut self, Row { case, at, numbers }: Row<'_>) {
        let (region, code) = Region::of(case);
        let bucket = self.bucket(region);
        let (start, length, bytes) = match numbers {
            Numbers::Written(value, fraction) => {
                let piece = bucket.texts.len() - 1;
                let text = &mut bucket.texts[piece];
                let start = text.len();
                text.push_str(value);
                if let Some(fraction) = fraction {
                    text.push(BEFORE_FRACTION);
                    text.push_str(fraction);
                }
                let length = text.len() - start;
                ((piece as u64) << PIECE_SHIFT | start as u64, length, length)
            }
            Numbers::Binary(value, fraction) => {
                bucket.floats.push((value, fraction));
                (bucket.floats.len() as u64 - 1, 0, size_of_val(&bucket.floats[0]))
            }
        };
        bucket.rows.push(Packed { code, length: length as u32, start, at });
        self.rows += 1;
        self.bytes += size_of::<Packed>() + bytes;
    }

    /// Adds the rows of `other`, as rows of the current file.
    pub(super) fn append(&mut self, other: Self) {
        self.rows += other.rows;
        self.bytes += other.bytes - other.buckets.len() * (BUCKET_BYTES - PIECE_BYTES);
        for theirs in other.buckets {
            let ours = self.bucket(theirs.region);
            let (text, floats) =
                ((ours.texts.len() as u64) << PIECE_SHIFT, ours.floats.len() as u64);
            let moved = |row: &Packed| Packed {
                start: row.start + if row.length == 0 { floats } else { text },
                ..*row
            };
            ours.rows.extend(theirs.rows.iter().map(moved));
            for mut piece in theirs.texts {
                piece.shrink_to_fit();
                ours.texts.push(piece);
            }
            ours.floats.extend(theirs.floats);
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
        let (file, rows, texts, floats) =
            ((*self.file).into(), Vec::new(), vec![String::new()], Vec::new());
        self.index.insert(region, self.buckets.len());
        self.buckets.push(Bucket { region, file, rows, texts, floats });
        self.bytes += BUCKET_BYTES;
        self.buckets.len() - 1
    }

    /// Sorts the buckets, and lists their groups.
    fn group(&mut self, judge: &Judge<'_>) {
        if !self.groups.is_empty() {
            return;
        }
        let sort = |bucket: &mut Bucket| bucket.rows.sort_unstable_by_key(|row| row.code);
        self.buckets.par_iter_mut().for_each(sort);
        let mut order: Vec<_> = self.buckets.iter().enumerate().collect();
        order.sort_by_key(|(_, bucket)| bucket.region.rank());
        let shift = ignored_bits(judge);
        for (at, Bucket { region, rows, .. }) in order {
            let mut first = 0;
            for same in rows.chunk_by(|one, other| one.code >> shift == other.code >> shift) {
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
                (&buckets[group.bucket], &buckets[group.bucket].rows[group.first..]);
            let count =
                rest.iter().take_while(|row| row.code >> shift == rest[0].code >> shift).count();
            for alike in rest[..count].chunk_by(|one, other| bucket.have_same_numbers(one, other)) {
                let place = |row: &Packed| (bucket.region.start(row.code), row.at);
                judge.count_alike(tally, truth, alike, place, |row| {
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
            self.packed(),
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

impl Bucket {
    #[inline]
    fn text(&self, packed: &Packed) -> &str {
        let start = (packed.start % (1 << PIECE_SHIFT)) as usize;
        &self.texts[(packed.start >> PIECE_SHIFT) as usize][start..start + packed.length as usize]
    }

    #[inline]
    fn row(&self, packed: &Packed) -> Row<'_> {
        let numbers = if packed.length == 0 {
            let (value, fraction) = self.floats[packed.start as usize];
            Numbers::Binary(value, fraction)
        } else {
            let text = self.text(packed);
            match memchr::memchr(BEFORE_FRACTION as u8, text.as_bytes()) {
                Some(end) => Numbers::Written(&text[..end], Some(&text[end + 1..])),
                None => Numbers::Written(text, None),
            }
        };
        Row { case: self.region.case(packed.code), at: packed.at, numbers }
    }

    #[inline]
    fn have_same_numbers(&self, one: &Packed, other: &Packed) -> bool {
        let text = |row: &Packed| self.text(row).as_bytes();
        let bits = |row: &Packed| {
            let (value, fraction) = self.floats[row.start as usize];
            (value.to_bits(), fraction.map(f64::to_bits))
        };
        one.length == other.length
            && if one.length == 0 { bits(one) == bits(other) } else { text(one) == text(other) }
    }
}
