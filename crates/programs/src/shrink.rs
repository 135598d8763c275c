//! Looks for a smaller failure than the one at hand, within a bounded effort.

use std::time::{Duration, Instant};

use knight_board::Case;
use knight_judge::Error;
use knight_judge::cases::whole_boards::count_squares;
use knight_judge::cases::{Range, Selection};
use knight_judge::claim::FaultKind;
use knight_judge::counting::Tally;

use super::runner::{CaseRunner, has_fault};

/// No new batch is begun after this long, or after this many cases.
const EFFORT: (Duration, usize) = (Duration::from_secs(5), 200_000);
/// Batches double while they take less than this, so the last one ends soon after the time is up.
const QUICK_BATCH: Duration = Duration::from_millis(250);
const FIRST_BATCH: usize = 16;

/// Searches `selection` for a failure smaller than `first`, and lists it in `tally`. Returns a note
/// on the search.
pub(super) fn shrink(
    runner: &CaseRunner<'_>,
    first: Case,
    selection: &Selection,
    tally: &mut Tally,
) -> Result<&'static str, Error> {
    let (CaseRunner { program, judge, .. }, mut found) = (runner, None);
    let is_proven = search_smaller(&selection.range, first, |cases| {
        if program.grid
            && count_squares(&program.questions(&cases), judge.reference.limits).is_err()
        {
            return Ok((None, true));
        }
        let (mut tally, replies) = runner.ask(&selection.large_enough(cases, &judge.reference)?)?;
        let smallest = tally.failures.pop_first();
        let failure = smallest.as_ref().map(|((case, _), _)| *case);
        found = smallest.or(found.take());
        Ok((failure, replies.gave_up_at.is_some()))
    })?;
    if let Some((_, smallest)) = &found
        && !has_fault(&smallest.claim, FaultKind::Timeout)
        && runner.ask(&[smallest.claim.case])?.0.failures.is_empty()
    {
        return Ok("A smaller case failed among others but passed alone, so it is not listed.");
    }
    tally.list(found.into_iter().collect(), judge.listed);
    Ok(if is_proven {
        "No smaller case of the range fails than the first one listed."
    } else {
        "The search for the smallest failure ran out of effort, so a smaller one may exist."
    })
}

/// Asks ever smaller cases than `smallest`. Returns whether every case below the last failure passed.
///
/// `ask` judges ascending cases. It gives the first that fails, and whether to give up the search.
fn search_smaller(
    range: &Range,
    mut smallest: Case,
    mut ask: impl FnMut(Vec<Case>) -> Result<(Option<Case>, bool), Error>,
) -> Result<bool, Error> {
    let (began, mut asked, mut gave_up) = (Instant::now(), 0, false);
    // Gives the first failure among `cases` that is smaller than `known`, or else `known`.
    let mut scan = |cases: &mut dyn Iterator<Item = Case>, known: Case| -> Result<Case, Error> {
        let mut cases = cases.take_while(|&case| case < known).peekable();
        let mut size = FIRST_BATCH;
        while cases.peek().is_some() {
            gave_up |= began.elapsed() > EFFORT.0 || asked > EFFORT.1;
            if gave_up {
                break;
            }
            let (batch, sent) = (Vec::from_iter(cases.by_ref().take(size)), Instant::now());
            asked += batch.len();
            let (failure, give_up) = ask(batch)?;
            gave_up = give_up;
            if let Some(failure) = failure {
                return Ok(failure);
            }
            size *= if sent.elapsed() < QUICK_BATCH { 2 } else { 1 };
        }
        Ok(known)
    };
    // Many faults show on a tiny case.
    smallest = scan(&mut range.cases().take(4 * FIRST_BATCH), smallest)?;
    // Other faults begin at some k. Find that k for the failing start, then try every start at it.
    loop {
        let known = smallest;
        let with_moves = |moves| Case::new(known.board(), moves, known.start());
        smallest = scan(&mut range.moves.iter().flat_map(with_moves), known)?;
        smallest = scan(&mut range.cases_at(smallest.moves()), smallest)?;
        if smallest == known {
            break;
        }
    }
    scan(&mut range.cases(), smallest)?;
    Ok(!gave_up)
}

#[cfg(test)]
mod tests {
    use super::*;
    use knight_board::Square;

    fn search(range: &Range, fails: impl Fn(&Case) -> bool) -> (String, bool) {
        let known = Case::new("25".parse().unwrap(), 100, Square::new(12, 12)).unwrap();
        let mut smallest = known;
        let is_proven = search_smaller(range, known, |cases| {
            let failure = cases.into_iter().find(&fails);
            smallest = failure.unwrap_or(smallest);
            Ok((failure, false))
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
