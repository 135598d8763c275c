//! Two implementations of our own, which show what a good and an ordinary error are on some cases.

use std::collections::BTreeMap;
use std::sync::Arc;

use core_f64::textbook::Memo;
use knight_board::{Board, Case};
use knight_judge::Error;
use knight_judge::case_list::CaseList;
use knight_judge::claim::{Claim, Number, Precision};
use knight_judge::parallel::Progress;
use knight_judge::reference::{Reference, Schedule, Truth};
use knight_judge::verdict::Rule;
use knight_report::Subject;
use knight_report::comparison::TEXTBOOK;

use super::Implementation;
use crate::run::run;
use crate::settings::Settings;
use crate::source::Claims;

const NEAREST: &str = "correctly rounded";
/// An implementation is left out if it would take longer than this.
const MOST_SECONDS: f64 = 3.0;
/// Both are left out if there are more cases than this.
pub(crate) const MOST_CASES: usize = 1_000_000;

/// Judges the correctly rounded answers and the textbook loop, as far as they are cheap. The loop
/// works in f64, so it is left out where only f32 is compared.
pub(super) fn judge(
    list: &Arc<CaseList>,
    precision: Precision,
    reference: Reference,
) -> Vec<Implementation> {
    let subject = Subject { rule: Rule { precision, ..Rule::default() }, ..Subject::default() };
    let settings = Settings { subject, reference, ..Settings::default() };
    let judge = |name: &str, claims: Vec<Claim>| {
        let mut source = Claims { list: Arc::clone(list), claims, ..Claims::default() };
        let judged = run(settings.clone(), &mut source, &Progress::default()).ok()?;
        Some(Implementation::judged(name.to_owned(), &judged.report, None))
    };
    let cases = &list.cases;
    let nearest = (cases.len() <= MOST_CASES).then(|| nearest(cases, precision, &reference));
    let Some(nearest) = nearest.flatten() else { return Vec::new() };
    let textbook = (precision == Precision::F64).then(|| textbook(cases, &reference)).flatten();
    let textbook = textbook.and_then(|claims| judge(TEXTBOOK, claims));
    judge(NEAREST, nearest).into_iter().chain(textbook).collect()
}

fn nearest(cases: &[Case], precision: Precision, reference: &Reference) -> Option<Vec<Claim>> {
    let (mut cases, mut claims) = (cases.to_vec(), Vec::new());
    let schedule = Schedule::new(reference, &mut cases, |&case| case);
    let visit = |claims: &mut Vec<Claim>, &case: &Case, truth: &mut Truth| -> Result<(), Error> {
        let float =
            reference.refine_until(case, truth, |truth| precision.nearest(&truth.bounds))?;
        claims.push(Claim::computed(case, Number::Float(float)));
        Ok(())
    };
    if schedule.cost.seconds() > MOST_SECONDS {
        return None;
    }
    schedule.run(&Progress::default(), visit, |more| claims.extend(more)).ok()?;
    Some(claims)
}

/// The backward recurrence with a plain sum of the eight moves. One cache serves a whole board.
fn textbook(cases: &[Case], reference: &Reference) -> Option<Vec<Claim>> {
    let mut boards: BTreeMap<Board, Vec<Case>> = BTreeMap::new();
    cases.iter().for_each(|&case| boards.entry(case.board()).or_default().push(case));
    let last_move = |cases: &[Case]| cases.iter().map(|case| case.moves()).max().unwrap_or(0);
    let costs = boards
        .iter()
        .map(|(&board, cases)| core_f64::cost::memo_all_starts(board, last_move(cases)));
    let cost = costs.reduce(|all, cost| all.then(cost))?;
    if cost.seconds() > MOST_SECONDS || !reference.limits.allow(cost) {
        return None;
    }
    let mut claims = Vec::with_capacity(cases.len());
    for (board, cases) in boards {
        let mut memo = Memo::for_all_starts(board, last_move(&cases)).ok()?;
        for case in cases {
            let float = memo.probability(case.moves(), case.start())?;
            claims.push(Claim::computed(case, Number::Float(float)));
        }
    }
    Some(claims)
}
