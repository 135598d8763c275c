//! Judges a program's answers, and looks for its smallest failure.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use knight_board::Case;
use knight_judge::Error;
use knight_judge::cases::Selection;
use knight_judge::claim::{Answer, Claim};
use knight_judge::counting::Tally;
use knight_judge::judge::Judge;

use super::command::Program;
use super::reply::Reply;
use super::{order, probe, shrink};

const NOT_ALONE: &str = "The first failure passes when it is asked alone, so the program reads only \
    one case or carries something from one to the next; --each gives each case a process of its own.";

const WAS_SLOW: &str = "The program was silent for longer than the timeout, but only slow, so it was \
    asked again with more time. It saves that time if it flushes each answer.";

const HAD_TEXT: &str = "The program prints text too, so its last number was taken for the answer.";

/// Refuses replies that say nothing about the program, such as a fault of our own driver.
pub(crate) type Screen<'a> = &'a dyn Fn(&[Reply]) -> Result<(), Error>;

pub struct Answered {
    pub tally: Tally,
    pub notes: Vec<String>,
    /// Whether asking a failure alone shows it again.
    pub fails_alone: bool,
    /// The time that the program took over the cases, without the search for a smaller failure.
    pub elapsed: Duration,
}

/// Judges `program` on ascending `cases`. After a failure, `searchable` is searched for a smaller one.
pub fn judge_program(
    program: &Program,
    screen: Screen<'_>,
    judge: &Judge<'_>,
    cases: &[Case],
    searchable: Option<&Selection>,
) -> Result<Answered, Error> {
    let asker = Asker { program, screen, judge };
    let Asked { mut tally, mut notes, gave_up, elapsed } = asker.ask(cases)?;
    let mut fails_alone = true;
    // After a timeout, only the cases below a wrong answer with few moves are known to be quick.
    let is_quick = |claim: &&Claim| {
        !gave_up || claim.fault().is_none() && claim.case.moves() <= order::FEW_MOVES
    };
    let first = tally.failures.values().next().map(|failure| &failure.claim);
    if let Some(first) = first.filter(is_quick).map(|claim| claim.case) {
        fails_alone = cases.len() == 1 || !asker.ask(&[first])?.tally.failures.is_empty();
        if !fails_alone {
            notes.push(NOT_ALONE.to_owned());
        } else if let Some(selection) = searchable {
            notes.push(asker.shrink(first, selection, &mut tally)?.to_owned());
        }
    }
    if fails_alone {
        probe::probe(&|cases| Ok(asker.claims(cases)?.0), judge, cases, &mut tally);
    }
    Ok(Answered { tally, notes, fails_alone, elapsed })
}

/// What came of asking some cases.
struct Asked {
    tally: Tally,
    notes: Vec<String>,
    /// Whether a case took too long. Each further one would cost as much.
    gave_up: bool,
    elapsed: Duration,
}

struct Asker<'a> {
    program: &'a Program,
    screen: Screen<'a>,
    judge: &'a Judge<'a>,
}

impl Asker<'_> {
    /// Judges the answers to ascending `cases`.
    fn ask(&self, cases: &[Case]) -> Result<Asked, Error> {
        let (mut claims, asked) = self.claims(cases)?;
        Ok(Asked { tally: self.judge.judge_all(&mut claims)?, ..asked })
    }

    /// The answers to ascending `cases`, with nothing counted yet.
    fn claims(&self, cases: &[Case]) -> Result<(Vec<Claim>, Asked), Error> {
        let judge = self.judge;
        judge.progress.begin(cases.len() as u64, 0.0);
        let began = Instant::now();
        let found = self.program.answer(cases, &|| judge.progress.advance(1))?;
        let (elapsed, gave_up) = (began.elapsed(), found.gave_up_at.is_some());
        let was_slow = found.was_slow.then(|| WAS_SLOW.to_owned());
        let had_text = found.had_text.then(|| HAD_TEXT.to_owned());
        let notes =
            [was_slow, had_text, order::how_far(cases, &found)].into_iter().flatten().collect();
        (self.screen)(&found.replies)?;
        let claim = |(index, reply): (usize, _)| {
            let answer = match reply {
                Reply::Answer { text, value } => Answer::Number { value, text: Some(text.into()) },
                Reply::Fault(fault) => Answer::Fault(Box::new(fault)),
                Reply::Unjudged => Answer::Missing,
            };
            Claim { case: cases[index], answer, origin: None }
        };
        let mut claims: Vec<Claim> = found.replies.into_iter().enumerate().map(claim).collect();
        // A case that was answered more than once fails if any of its answers does.
        for wrong in judge.failing(found.others.into_iter().map(claim).collect())? {
            let held = &mut claims[cases.binary_search(&wrong.case).expect("the case was asked")];
            if held.fault().is_none() {
                *held = wrong;
            }
        }
        Ok((claims, Asked { tally: Tally::default(), notes, gave_up, elapsed }))
    }

    /// Searches the range for a failure smaller than `first`, lists it, and says how far that got.
    fn shrink(
        &self,
        first: Case,
        selection: &Selection,
        tally: &mut Tally,
    ) -> Result<&'static str, Error> {
        let mut found = BTreeMap::new();
        let mut probe = |cases: Vec<Case>| {
            let cases = selection.large_enough(cases, &self.judge.reference)?;
            let Asked { tally: mut probed, gave_up, .. } = self.ask(&cases)?;
            let smallest = probed.failures.pop_first();
            let failure = smallest.as_ref().map(|((case, _), _)| *case);
            if let Some(smallest) = smallest {
                found = BTreeMap::from([smallest]);
            }
            Ok(shrink::Probed { failure, give_up: gave_up })
        };
        let is_proven = shrink::is_smallest(&selection.range, first, &mut probe)?;
        tally.list(found, self.judge.listed);
        Ok(if is_proven {
            "No smaller case of the range fails than the first one listed."
        } else {
            "The search for the smallest failure ran out of effort, so a smaller one may exist."
        })
    }
}
