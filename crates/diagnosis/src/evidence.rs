//! Whether one failure fits one suspicion. Nothing here decides a verdict, so f64 will do.

use std::cell::RefCell;
use std::collections::BTreeMap;

use approx::relative_eq;
use core_f64::bounds::Bound;
use core_f64::{Scaled, fast};
use knight_board::{Board, Case, Square};

use super::cause::{Suspicion, overflowing_moves};
use super::printing::Printing;
use knight_judge::claim::{Claim, FaultKind, Number, Precision};
use knight_judge::counting::Example;
use knight_judge::reference::Truth;
use knight_judge::verdict::{Rule, Tolerances, Verdict, judge};

/// Two sound answers to one case agree to this relative error. Answers to different cases seldom do.
const SAME: f64 = 1e-9;
/// The most time that is spent on the answer to a neighbouring case.
const NEIGHBOUR_SECONDS: f64 = 2e-3;
/// A sound program in single precision stays within this relative error.
const ROUGHLY: f64 = 1e-4;
/// A result within this relative error has at least two right digits, and counts as close.
const CLOSE: f64 = 1.0 / 128.0;
/// An absolute error up to this may be noise, even where it swamps a tiny answer.
const NOISE: f64 = 1e-6;

/// Numbers below this have begun to lose bits to underflow somewhere on the way.
fn nearly_subnormal(precision: Precision) -> f64 {
    match precision {
        Precision::F64 => 1e-300,
        Precision::F32 => 1e-35,
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Fit {
    Yes,
    No,
    /// The suspicion makes no prediction for this case.
    Anything,
}

/// How a failure looks before any cause is considered, from the worst to the mildest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Severity {
    Fault(FaultKind),
    Wrong,
    Negative,
    Imprecise,
}

/// One answer, ready to be compared with what a fault would give.
pub(super) struct Evidence<'a> {
    rule: &'a Rule,
    claim: &'a Claim,
    truth: &'a Truth,
    printing: Printing,
    /// The claim as the nearest f64, or NaN where there is none.
    pub(super) claimed: f64,
    pub(super) exact: f64,
    /// The answers to other cases that the claim has been compared with. Each costs a walk.
    neighbours: RefCell<BTreeMap<Case, Option<Scaled>>>,
}

impl<'a> Evidence<'a> {
    pub(super) fn new(
        rule: &'a Rule,
        printing: Printing,
        claim: &'a Claim,
        truth: &'a Truth,
    ) -> Self {
        let nearest = |value: &Number| {
            let magnitude = || Some(value.written(128).enclosure(64)?.lower().to_f64());
            value
                .as_f64()
                .or_else(|| magnitude().map(|size| if value.is_negative() { -size } else { size }))
        };
        let claimed = claim.value().and_then(nearest).unwrap_or(f64::NAN);
        let exact = truth.bounds.lower().to_f64();
        Self { rule, claim, truth, printing, claimed, exact, neighbours: RefCell::default() }
    }

    /// For an answer whose format only its own text shows.
    pub(super) fn alone(rule: &'a Rule, Example { claim, truth }: &'a Example) -> Self {
        Self::new(rule, Printing::of([claim].into_iter()), claim, truth)
    }

    /// The absolute error, or NaN where there is no number.
    pub(crate) fn error(&self) -> f64 {
        (self.claimed - self.exact).abs()
    }

    pub(super) fn is_close(&self) -> bool {
        self.error() <= CLOSE * self.exact
    }

    pub(super) fn kind(&self) -> Severity {
        match self.fault() {
            Some(fault) => Severity::Fault(fault),
            None if self.claimed < 0.0 && self.error() <= NOISE => Severity::Negative,
            None if self.is_close() || self.error() <= NOISE => Severity::Imprecise,
            None => Severity::Wrong,
        }
    }

    /// Whether the answer is 0 where the right one is a subnormal number.
    pub(super) fn is_flushed_to_zero(&self) -> bool {
        let is_subnormal = match self.rule.precision {
            Precision::F64 => self.exact.is_subnormal(),
            Precision::F32 => (self.exact as f32).is_subnormal(),
        };
        self.claimed == 0.0 && is_subnormal
    }

    pub(super) fn case(&self) -> Case {
        self.claim.case
    }

    pub(super) fn fault(&self) -> Option<FaultKind> {
        self.claim.fault().map(|fault| fault.kind)
    }

    /// Whether the answer is `predicted`, allowing for single precision and for its printing.
    pub(super) fn is_roughly(&self, predicted: f64) -> bool {
        let error = (self.claimed - predicted).abs();
        let allowed = ROUGHLY * predicted + nearly_subnormal(Precision::F32);
        error <= allowed || error <= allowed + self.printing.blur(predicted)
    }

    /// Whether the answer is a number that no rounding explains.
    pub(super) fn is_far_off(&self) -> bool {
        self.claimed.is_finite() && !self.is_roughly(self.exact)
    }

    pub(super) fn fit(&self, suspicion: Suspicion) -> Fit {
        let (case, claimed, exact) = (self.case(), self.claimed, self.exact);
        let (fault, error) = (self.fault(), self.error());
        let precision = self.rule.precision;
        let is_lost = claimed == 0.0 || !claimed.is_finite();
        let none = Tolerances::default;
        let passes =
            |tolerances| passes(&Rule { tolerances, ..self.rule.clone() }, self.claim, self.truth);
        let fits = match suspicion {
            Suspicion::Fault(kind) => fault == Some(kind),
            Suspicion::Shifted(by) => return self.fit_answer_of(self.neighbour(0, by)),
            Suspicion::Swapped(order) => return self.fit_swapped(order),
            _ if fault.is_some() => false,
            Suspicion::Underflow => {
                !self.truth.is_zero()
                    && exact < nearly_subnormal(precision)
                    && (0.0..nearly_subnormal(precision)).contains(&claimed)
            }
            Suspicion::Overflow => case.moves() >= overflowing_moves(precision) && is_lost,
            Suspicion::Decimals(count) => passes(Tolerances { decimals: Some(count), ..none() }),
            Suspicion::Digits(count) => passes(Tolerances { digits: Some(count), ..none() }),
            Suspicion::Cancellation => {
                let bound = Bound::sound(case).relative();
                let has_its_size = exact < 0.1 && error <= bound && error > bound * exact;
                if has_its_size && claimed == 0.0 {
                    return Fit::Anything;
                }
                // 1 − x is a multiple of 2⁻⁵³ for any f64 x near 1.
                has_its_size && !self.printing.as_f32 && 1.0 - (1.0 - claimed) == claimed
            }
            Suspicion::F32 if case.moves() >= overflowing_moves(Precision::F32) && is_lost => {
                return Fit::Anything;
            }
            Suspicion::F32 => return self.fit_f32(),
            Suspicion::Imprecise if self.kind() != Severity::Imprecise => false,
            Suspicion::Imprecise if self.truth.is_zero() && error <= f64::EPSILON => true,
            // A tiny answer is within the noise of 0, however wrong the program is.
            Suspicion::Imprecise if !self.is_close() => return Fit::Anything,
            Suspicion::Imprecise => true,
            Suspicion::Negative => self.kind() == Severity::Negative,
            // At k = 0 the count is the answer, so a result that is nearly right shows nothing.
            Suspicion::Complement | Suspicion::Count if self.matches(exact) => false,
            Suspicion::Complement => self.matches(1.0 - exact),
            Suspicion::Count => self.matches(exact * self.all_walks()),
            Suspicion::Wrapped(bits) => self.fits_wrapped(bits).unwrap_or(false),
            Suspicion::MoreMoves(more) => return self.fit_answer_of(self.neighbour(more, 0)),
        };
        if fits { Fit::Yes } else { Fit::No }
    }

    fn all_walks(&self) -> f64 {
        8f64.powf(self.case().moves() as f64)
    }

    fn matches(&self, predicted: f64) -> bool {
        let blur = self.printing.blur(predicted) * (1.0 + SAME);
        predicted.is_finite()
            && relative_eq!(self.claimed, predicted, epsilon = blur, max_relative = SAME)
    }

    /// An f32 result has 24 significant bits, and is within the proven bound of f32.
    fn fit_f32(&self) -> Fit {
        let (bound, unit) = (Bound::sound(self.case()), f64::from(f32::EPSILON) / 2.0);
        let rounding = (bound.roundings() as f64 * unit).min(ROUGHLY) * self.exact;
        // Underflow leaves 0 or a number in the range of f32, and never changes an answer of 0.
        let is_in_range = self.claimed == 0.0 || self.claimed as f32 != 0.0;
        let underflows = if is_in_range && !self.truth.is_zero() { bound.underflows() } else { 0 };
        let underflow = underflows as f64 * f64::from(f32::from_bits(1));
        let blur = self.printing.blur(self.claimed) + self.claimed * f64::EPSILON;
        let dropped = f64::MANTISSA_DIGITS - f32::MANTISSA_DIGITS;
        let bits = self.claimed.to_bits().wrapping_add(1 << (dropped - 1));
        let short = f64::from_bits(bits >> dropped << dropped);
        let is_within_bound = self.error() <= rounding + underflow + blur.min(self.exact);
        if !is_within_bound || !self.printing.as_f32 && (self.claimed - short).abs() > blur {
            return Fit::No;
        }
        // With few digits, every number is close to an f32. And a right answer such as 1 is an f32
        // itself, so a result next to it shows nothing.
        let has_enough_digits = self.printing.as_f32 || blur < unit * self.claimed / 10.0;
        let is_f32_error = (short - self.exact).abs() > unit * self.exact / 1e3;
        if has_enough_digits && is_f32_error { Fit::Yes } else { Fit::Anything }
    }

    /// Whether the claim, times 8^k, is the walk count modulo 2^`bits`. A program may wrap on each
    /// square and add those up in a wider type, so any count with the right remainder will do.
    fn fits_wrapped(&self, bits: u32) -> Option<bool> {
        let (bounds, moves) = (&self.truth.bounds, self.case().moves());
        let twos = u64::try_from(bounds.lower().exponent() + 3 * i128::from(moves)).ok();
        let walks = bounds.lower().mantissa()
            << twos.filter(|_| bounds.is_exact() && moves < overflowing_moves(Precision::F64))?;
        let modulus = 2f64.powi(bits as i32);
        let remainder =
            (walks.iter_u64_digits().next().unwrap_or(0) << (64 - bits) >> (64 - bits)) as f64;
        let claimed = self.claimed * self.all_walks();
        let nearest = remainder + ((claimed - remainder) / modulus).round() * modulus;
        // Numbers as large as the modulus are rounded on the way, even if the wrapped count is small.
        let rounding = (claimed.abs() + modulus) * 1e-13;
        let doubt = self.printing.blur(self.claimed) * self.all_walks() + rounding;
        Some(
            walks.bits() >= u64::from(bits)
                && doubt < modulus / 1e3
                && (claimed - self.exact * self.all_walks()).abs() > modulus / 2.0
                && (claimed - nearest).abs() <= doubt,
        )
    }

    /// The case with `more` moves and a start `by` squares further down and right, if there is one.
    fn neighbour(&self, more: i64, by: i64) -> Option<Case> {
        let (case, start) = (self.case(), self.case().start());
        let [row, col] = [start.row(), start.col()].map(|at| at.wrapping_add_signed(by));
        Case::new(case.board(), case.moves().checked_add_signed(more)?, Square::new(row, col)).ok()
    }

    fn fit_swapped(&self, order: [usize; 4]) -> Fit {
        let case = self.case();
        let given = [case.board().rows(), case.moves(), case.start().row(), case.start().col()];
        let [side, moves, row, col] = order.map(|place| given[place]);
        let board = if order[0] == 0 { Ok(case.board()) } else { Board::square(side) };
        let is_trivial = self.claimed.is_nan() || self.claimed == 0.0 || self.claimed == 1.0;
        let other = board.and_then(|board| Case::new(board, moves, Square::new(row, col)));
        match self.fit_answer_of(other.ok()) {
            // Nearly every case gives 0 or 1 in one of the 23 other orders, so those show nothing.
            Fit::Yes if is_trivial => Fit::Anything,
            fit => fit,
        }
    }

    fn fit_answer_of(&self, other: Option<Case>) -> Fit {
        let Some(other) = other else { return Fit::Anything };
        let is_cheap = core_f64::cost::fast(other).seconds() <= NEIGHBOUR_SECONDS;
        let walk = || is_cheap.then(|| fast::probability(other).ok()).flatten();
        let answer = *self.neighbours.borrow_mut().entry(other).or_insert_with(walk);
        // An answer that f64 or the printing turns into 0 matches every claim of 0.
        let is_visible =
            |answer: &Scaled| *answer == Scaled::ZERO || answer.to_f64() > self.printing.blur(0.0);
        match answer {
            Some(answer) if !self.matches(answer.to_f64()) => Fit::No,
            // An answer that is also the right one explains no failure.
            Some(answer) if is_visible(&answer) && !self.matches(self.exact) => Fit::Yes,
            Some(_) => Fit::Anything,
            None => Fit::No,
        }
    }
}

/// Gives `answers` the answers to their nearest neighbours from one pass over each board, where that
/// is cheap. It changes no result, but spares hundreds of walks on a large table.
pub(super) fn find_neighbours<'a>(answers: impl Iterator<Item = &'a Evidence<'a>>) {
    let nearest = [(-1, 0), (1, 0), (0, -1), (0, 1)];
    let of = |one: &'a Evidence| nearest.map(|(more, by)| Some((one.neighbour(more, by)?, one)));
    let mut wanted: Vec<_> = answers.flat_map(of).flatten().collect();
    wanted.sort_by_key(|(case, _)| (case.board(), case.moves()));
    for on_board in wanted.chunk_by(|one, other| one.0.board() == other.0.board()) {
        let (board, last) = (on_board[0].0.board(), on_board[on_board.len() - 1].0.moves());
        if core_f64::cost::all_starts(board, last).seconds() <= NEIGHBOUR_SECONDS
            && let Ok(mut pass) = fast::AllStarts::new(board, last)
        {
            for &(case, one) in on_board {
                let answer = pass.advance_to(case.moves()).ok().and(pass.get(case.start()));
                one.neighbours.borrow_mut().insert(case, answer);
            }
        }
    }
}

pub(super) fn passes(rule: &Rule, claim: &Claim, truth: &Truth) -> bool {
    let measurement = claim.value().and_then(|value| judge(rule, claim.case, value, truth));
    measurement.is_some_and(|measurement| measurement.verdict != Verdict::Fail)
}

/// Whether `failure` is a number that no rounding explains. Wrong moves or edges may explain it.
pub fn is_far_off(failure: &Example) -> bool {
    Evidence::alone(&Rule::default(), failure).is_far_off()
}

/// Whether `answer` is no number, or has fewer than two right digits.
pub fn is_plainly_wrong(answer: &Example) -> bool {
    !Evidence::alone(&Rule::default(), answer).is_close()
}

/// Whether `failure` is no number, or is off by more than any loss of precision explains.
pub fn is_gross(failure: &Example) -> bool {
    let rule = Rule::default();
    let evidence = Evidence::alone(&rule, failure);
    evidence.kind() <= Severity::Wrong && !evidence.is_roughly(evidence.exact)
}
