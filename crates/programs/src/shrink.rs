//! Looks for a smaller failure than the one at hand, within a bounded effort.

use std::time::{Duration, Instant};

use knight_board::Case;

use knight_judge::Error;
use knight_judge::cases::Range;

/// No new batch is begun after this long, or after this many cases.
const EFFORT: (Duration, usize) = (Duration::from_secs(5), 200_000);
/// Batches double while they take less than this, so the last one ends soon after the time is up.
const QUICK_BATCH: Duration = Duration::from_millis(250);
const FIRST_BATCH: usize = 16;

/// Judges some cases, given smallest first.
pub(crate) type JudgeBatch<'a> = dyn FnMut(Vec<Case>) -> Result<BatchResult, Error> + 'a;

pub(crate) struct BatchResult {
    /// The smallest case that failed.
    pub failure: Option<Case>,
    /// Whether asking more would cost too much.
    pub(crate) give_up: bool,
}

struct Search<'a, 'b> {
    probe: &'a mut JudgeBatch<'b>,
    smallest: Case,
    began: Instant,
    asked: usize,
    gave_up: bool,
}

/// Asks the program ever smaller cases. Returns whether every case below the last failure passed.
pub(crate) fn search_smaller(
    range: &Range,
    failure: Case,
    probe: &mut JudgeBatch<'_>,
) -> Result<bool, Error> {
    let mut search =
        Search { probe, smallest: failure, began: Instant::now(), asked: 0, gave_up: false };
    // Many faults show on a tiny case.
    search.scan(range.cases().take(4 * FIRST_BATCH))?;
    // Other faults begin at some k. Find that k for the failing start, then try every start at it.
    loop {
        let known = search.smallest;
        search.scan(
            range.moves.iter().flat_map(|moves| Case::new(known.board(), moves, known.start())),
        )?;
        search.scan(range.cases_at(search.smallest.moves()))?;
        if search.smallest == known {
            break;
        }
    }
    search.scan(range.cases())
}

impl Search<'_, '_> {
    /// Asks ascending `cases` up to the first failure, and says whether the effort sufficed.
    fn scan(&mut self, cases: impl Iterator<Item = Case>) -> Result<bool, Error> {
        let known = self.smallest;
        let mut cases = cases.take_while(|&case| case < known).peekable();
        let mut size = FIRST_BATCH;
        while cases.peek().is_some() {
            if self.gave_up || self.began.elapsed() > EFFORT.0 || self.asked > EFFORT.1 {
                return Ok(false);
            }
            let (batch, began): (Vec<Case>, _) =
                (cases.by_ref().take(size).collect(), Instant::now());
            self.asked += batch.len();
            let probed = (self.probe)(batch)?;
            self.gave_up = probed.give_up;
            if let Some(failure) = probed.failure {
                self.smallest = failure;
                break;
            }
            size *= if began.elapsed() < QUICK_BATCH { 2 } else { 1 };
        }
        Ok(!self.gave_up)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use knight_board::Square;

    fn search(range: &Range, fails: impl Fn(&Case) -> bool) -> (String, bool) {
        let known = Case::new("25".parse().unwrap(), 100, Square::new(12, 12)).unwrap();
        let mut smallest = known;
        let is_proven = search_smaller(range, known, &mut |cases| {
            let failure = cases.into_iter().find(&fails);
            smallest = failure.unwrap_or(smallest);
            Ok(BatchResult { failure, give_up: false })
        });
        (smallest.to_string(), is_proven.unwrap())
    }

    #[test]
    fn finds_the_smallest_and_says_whether_that_is_proven() {
        let range = Range::default();
        assert_eq!(
            search(&range, |case| case.moves() >= 5 && case.start().row() >= 3),
            ("4 5 3 0".into(), true)
        );
        assert_eq!(
            search(&range, |case| case.moves() >= 90 && case.board().rows() > 6),
            ("7 90 0 0".into(), false)
        );
    }
}
