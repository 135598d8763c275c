//! The smallest failure worked through: one step of the recurrence, beside the answers given.

use knight_board::Case;
use knight_interval::{Dyadic, Interval};

use knight_judge::claim::Claim;
use knight_judge::counting::Example;
use knight_judge::counting::Witnesses;
use knight_judge::reference::{Reference, Truth};
use knight_judge::verdict::decimal;
use knight_judge::witnesses::questions::{drawn, is_cheap};
use knight_judge::witnesses::{Move, first_moves};

/// Enough to show where an f64 goes wrong.
const DIGITS: usize = 17;

/// What was answered for a case.
#[derive(Clone, Debug)]
pub struct Given {
    /// As written, and not escaped. There is none where the program failed to answer.
    pub claim: Option<String>,
    pub is_wrong: bool,
}

/// A first move that stays on the board.
#[derive(Clone, Debug)]
pub struct Branch {
    pub step: Move,
    /// The case that is left after it.
    pub rest: Case,
    /// Its answer, unless that would take long to find.
    pub expected: Option<String>,
    pub given: Option<Given>,
}

#[derive(Clone, Debug)]
pub struct Worked {
    pub case: Case,
    pub given: Given,
    pub expected: String,
    /// The sum of the answers after each move, which is 8 times `expected`. There is none at k = 0.
    pub sum: Option<String>,
    pub branches: Vec<Branch>,
    /// Whether each start of the board is wrong at this k, row by row, where that is known. It is
    /// empty for a large board, and where only the failure itself is known.
    pub squares: Vec<Vec<Option<bool>>>,
    /// A still smaller case that went wrong when it was asked for the diagnosis.
    pub smaller_failure: Option<Case>,
}

impl Worked {
    pub fn new(reference: &Reference, failure: &Example, witnesses: &Witnesses) -> Option<Self> {
        let case = failure.claim.case;
        // These figures only illustrate, so one that is out of reach is left out.
        let figure = |case: Case, truth: &Truth, twos: i128| {
            let digits = |truth: &Truth| decimal(&scaled(truth, twos), DIGITS);
            let digits = reference.refine_until(case, &mut truth.clone(), digits).ok()?;
            Some(format!("{:#}", digits.trimmed()))
        };
        let given = |claim: &Claim, is_wrong| Given {
            claim: claim.value().map(|_| claim.text()),
            is_wrong,
        };
        let branch = |(step, rest): (Move, Case)| {
            let witness = witnesses.get(rest);
            let find = || Reference::default().plan(rest, 64).truth(rest).ok();
            let truth = witness.map(|witness| witness.truth.clone());
            let truth = truth.or_else(|| is_cheap(rest).then(find).flatten());
            let given = witness.map(|witness| given(&witness.claim, witness.is_wrong));
            Branch { step, rest, expected: truth.and_then(|truth| figure(rest, &truth, 0)), given }
        };
        let is_wrong = |other: &Case| {
            (*other == case).then_some(true).or(witnesses.get(*other).map(|one| one.is_wrong))
        };
        let marks: Vec<Option<bool>> = drawn(case).iter().map(is_wrong).collect();
        let is_drawn = marks.iter().flatten().count() > 1;
        let rows = marks.chunks(case.board().cols() as usize).filter(|_| is_drawn);
        let mut wrong = witnesses.iter().filter(|one| one.is_wrong).map(|one| one.claim.case);
        Some(Self {
            case,
            given: given(&failure.claim, true),
            expected: figure(case, &failure.truth, 0)?,
            sum: figure(case, &failure.truth, 3).filter(|_| case.moves() > 0),
            branches: first_moves(case).map(branch).collect(),
            squares: rows.map(<[_]>::to_vec).collect(),
            smaller_failure: wrong.next().filter(|smallest| smallest.moves() < case.moves()),
        })
    }
}

fn scaled(truth: &Truth, twos: i128) -> Truth {
    let [lower, upper] = [truth.bounds.lower(), truth.bounds.upper()]
        .map(|end| Dyadic::new(end.mantissa().clone(), end.exponent() + twos));
    Truth { bounds: Interval::new(lower, upper), kind: truth.kind }
}
