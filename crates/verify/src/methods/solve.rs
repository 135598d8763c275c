//! One answer in one form, unless it costs too much.

use core_exact::cost;
use knight_accuracy::summary::REFERENCE_DIGITS;
use knight_board::Case;
use knight_judge::Error;
use knight_judge::cases::Indexing;
use knight_judge::claim::Claim;
use knight_judge::limits::Limits;
use knight_judge::parallel::Progress;
use knight_machine::Cost;

use super::method::Method;

#[derive(Clone, Copy)]
pub enum Form {
    Float(Method),
    /// This many significant digits, proven.
    Digits(usize),
    Fraction,
    /// The number of walks that stay on the board.
    Walks,
    Hex,
}

/// What work on a single case or board needs to know.
#[derive(Clone, Copy)]
pub struct Solver<'a> {
    pub limits: Limits,
    pub indexing: Indexing,
    pub progress: &'a Progress,
}

impl Solver<'_> {
    pub fn solve(self, case: Case, form: Form) -> Result<String, Error> {
        let exact = |printing: Cost| {
            self.begin(
                "the exact answer",
                cost::probability(case).then(printing),
                &self.advice(case),
            )?;
            Ok::<_, Error>(core_exact::probability(case)?)
        };
        Ok(match form {
            Form::Float(method) => {
                self.begin_float(case, method.cost(case), method == Method::Fast)?;
                Claim::computed(case, method.solve(case)?).text()
            }
            Form::Digits(count) => {
                self.begin(
                    "proving these digits",
                    cost::digits(case, count),
                    "use a smaller board or fewer digits",
                )?;
                core_exact::digits(case, count)?.to_string()
            }
            Form::Fraction => match core_exact::is_sure_to_survive(case) {
                // The chance 1 is a count of 8^k, which may be too long to hold.
                Some(survives) => format!("{}/1", u8::from(survives)),
                None => exact(cost::fraction_text(case.moves()))?.to_string(),
            },
            Form::Walks => exact(cost::walks_text(case, 10))?.walks().to_string(),
            Form::Hex => format!("{:x}", exact(cost::walks_text(case, 16))?.walks()),
        })
    }

    /// Refuses `what` if it costs too much, and else starts the progress line.
    pub(super) fn begin(self, what: &str, cost: Cost, instead: &str) -> Result<(), Error> {
        self.progress.begin(1, cost.seconds());
        self.limits.admit(what, cost, instead)
    }

    /// As [`Self::begin`], for a float loop. It advises the `fast` method if that would be within
    /// the limits.
    pub(super) fn begin_float(self, case: Case, cost: Cost, is_fast: bool) -> Result<(), Error> {
        let fast_would_do = !is_fast && self.limits.allow(Method::Fast.cost(case));
        let instead =
            if fast_would_do { "use --method fast".to_owned() } else { self.advice(case) };
        self.begin("the float loop", cost, &instead)
    }

    fn advice(self, case: Case) -> String {
        if !self.limits.allow(cost::digits(case, REFERENCE_DIGITS)) {
            return "use a smaller board or fewer moves".to_owned();
        }
        if !self.limits.interface.offers("solve") {
            return "get proven digits from knight_verify.digits".to_owned();
        }
        let (case, option) = (
            self.indexing.arguments(case),
            if self.indexing == Indexing::One { " --one-based" } else { "" },
        );
        format!("get proven digits from `verify solve {case}{option} --digits {REFERENCE_DIGITS}`")
    }
}

#[cfg(test)]
mod tests {
    use knight_board::{LIMIT, Square};

    use super::*;

    /// The fraction, the walks and the walks in base 16. A form that is refused is `None`.
    fn exact_forms(board: &str, moves: u64, row: u64, col: u64) -> [Option<String>; 3] {
        let case = Case::new(board.parse().unwrap(), moves, Square::new(row, col)).unwrap();
        let progress = &Progress::default();
        let solver = Solver { limits: Limits::default(), indexing: Indexing::Zero, progress };
        [Form::Fraction, Form::Walks, Form::Hex].map(|form| solver.solve(case, form).ok())
    }

    #[test]
    fn a_short_answer_is_given_however_long_the_walk() {
        for (board, moves, row, col, expected) in [
            ("2", LIMIT, 0, 0, [Some("0/1"), Some("0"), Some("0")]),
            ("3", LIMIT, 1, 1, [Some("0/1"), Some("0"), Some("0")]),
            ("1x9", LIMIT, 0, 4, [Some("0/1"), Some("0"), Some("0")]),
            ("2x3", 100_000_000, 0, 0, [None, Some("1"), Some("1")]),
            ("4x2", LIMIT, 3, 1, [None, Some("1"), Some("1")]),
            ("2x5", LIMIT - 1, 0, 1, [None, Some("1"), Some("1")]),
            ("2x5", LIMIT, 0, 0, [None, None, None]),
            ("1e18", LIMIT / 10, LIMIT / 2, LIMIT / 2, [Some("1/1"), None, None]),
        ] {
            let forms = exact_forms(board, moves, row, col);
            assert_eq!(forms.each_ref().map(Option::as_deref), expected, "{board} {row} {col}");
        }
    }
}
