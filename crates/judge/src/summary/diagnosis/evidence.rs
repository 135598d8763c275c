//! Whether one failure fits one suspicion. Nothing here decides a verdict, so f64 will do.

use approx::relative_eq;
use core_f64::bounds::Bound;
use core_f64::{Scaled, fast};
use knight_board::{Board, Case, Square};

use super::cause::Suspicion;
use crate::claim::Number;
use crate::claim::{Claim, usual_spelling};
use crate::summary::tally::Example;
use crate::verdict::{Rule, Tolerances, Verdict, judge};

/// Two results of different programs for one case agree to this, and two cases hardly ever do.
const SAME: f64 = 1e-9;
/// No more than this is spent on the answer to a neighbouring case.
const NEIGHBOUR_SECONDS: f64 = 2e-3;
/// 8^this is past the largest f64.
const OVERFLOWING_MOVES: u64 = 342;
/// The same for f32.
const OVERFLOWING_F32_MOVES: u64 = 43;
/// Numbers below this have begun to lose bits to underflow somewhere on the way.
const NEARLY_SUBNORMAL: f64 = 1e-300;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Fit {
    Yes,
    No,
    /// The suspicion makes no prediction for this case.
    Anything,
}

/// How the failures are printed. Some formats drop trailing zeros, so the longest tells.
#[derive(Clone, Copy, Debug)]
pub(super) struct Printing {
    pub(super) decimals: i64,
    pub(super) digits: i64,
    /// Whether each is the shortest text for some f32, and some need 8 or 9 digits for it.
    as_f32: bool,
}

impl Printing {
    pub(super) fn of<'a>(claims: impl Iterator<Item = &'a Claim>) -> Self {
        let (mut decimals, mut digits, mut as_f32) = (0, 0, true);
        for (claim, places) in claims.filter_map(|claim| Some((claim, places(claim)?))) {
            (decimals, digits) = (decimals.max(places.0), digits.max(places.1));
            let float = claim.value().and_then(Number::as_f64).unwrap_or(f64::NAN);
            as_f32 &= (float as f32).to_string().parse() == Ok(float);
        }
        Self { decimals, digits, as_f32: as_f32 && digits >= 8 }
    }

    /// How far printing may have moved `value`. A bare `0` or `0.5` says nothing of the format.
    fn blur(self, value: f64) -> f64 {
        let by_decimals =
            if self.decimals >= 3 { 10f64.powf(-self.decimals as f64) / 2.0 } else { 0.0 };
        let by_digits = if self.digits >= 5 {
            value.abs() * 10f64.powf(1.0 - self.digits as f64) / 2.0
        } else {
            0.0
        };
        by_decimals.max(by_digits)
    }
}

pub(super) struct Evidence<'a> {
    failure: &'a Example,
    printing: Printing,
    /// The claim as the nearest f64, or NaN where there is none.
    claimed: f64,
    exact: f64,
}

impl<'a> Evidence<'a> {
    pub(super) fn new(failure: &'a Example, printing: Printing) -> Self {
        let nearest = |value: &Number| {
            let magnitude = || Some(value.written(128).enclosure(64)?.lower().to_f64());
            value
                .as_f64()
                .or_else(|| magnitude().map(|size| if value.is_negative() { -size } else { size }))
        };
        let claimed = failure.claim.value().and_then(nearest).unwrap_or(f64::NAN);
        Self { failure, printing, claimed, exact: failure.truth.bounds.lower().to_f64() }
    }

    pub(super) fn fit(&self, suspicion: Suspicion) -> Fit {
        let (case, claimed, exact) = (self.failure.claim.case, self.claimed, self.exact);
        let (fault, error) = (self.failure.claim.fault(), (claimed - exact).abs());
        let Printing { decimals, digits, as_f32 } = self.printing;
        let is_lost = claimed == 0.0 || !claimed.is_finite();
        let fits = match suspicion {
            Suspicion::Fault(kind) => fault.is_some_and(|fault| fault.kind == kind),
            Suspicion::Shifted(by) => return self.fit_shifted(by),
            Suspicion::Swapped(order) => return self.fit_swapped(order),
            _ if fault.is_some() => false,
            Suspicion::Underflow => {
                !self.failure.truth.is_zero()
                    && exact < NEARLY_SUBNORMAL
                    && (0.0..NEARLY_SUBNORMAL).contains(&claimed)
            }
            Suspicion::Overflow => case.moves() >= OVERFLOWING_MOVES && is_lost,
            Suspicion::Decimals => {
                !as_f32
                    && decimals >= 2
                    && self.passes(Tolerances {
                        decimals: Some(decimals as u64),
                        ..Tolerances::default()
                    })
            }
            Suspicion::Digits => {
                !as_f32
                    && digits >= 2
                    && self
                        .passes(Tolerances { digits: Some(digits as u64), ..Tolerances::default() })
            }
            Suspicion::Cancellation => {
                !as_f32
                    && exact < 0.1
                    && error <= Bound::sound(case).relative()
                    && self.is_one_minus_something()
            }
            Suspicion::F32 if self.fits_f32(error) => true,
            Suspicion::F32 if case.moves() >= OVERFLOWING_F32_MOVES && is_lost => {
                return Fit::Anything;
            }
            Suspicion::F32 => false,
            Suspicion::Complement => self.matches(1.0 - exact),
            Suspicion::Count => self.matches(exact * self.all_walks()),
            Suspicion::Wrapped(bits) => self.fits_wrapped(bits).unwrap_or(false),
            Suspicion::MoreMoves(by) => {
                let other = case
                    .moves()
                    .checked_add_signed(by)
                    .and_then(|moves| Case::new(case.board(), moves, case.start()).ok());
                return other.map_or(Fit::Anything, |other| self.fit_answer_of(other));
            }
        };
        if fits { Fit::Yes } else { Fit::No }
    }

    fn all_walks(&self) -> f64 {
        8f64.powf(self.failure.claim.case.moves() as f64)
    }

    fn matches(&self, predicted: f64) -> bool {
        let blur = self.printing.blur(predicted) * (1.0 + SAME);
        predicted.is_finite()
            && relative_eq!(self.claimed, predicted, epsilon = blur, max_relative = SAME)
    }

    fn passes(&self, tolerances: Tolerances) -> bool {
        let (claim, rule) = (&self.failure.claim, Rule { tolerances, ..Rule::default() });
        let within_reach =
            self.printing.decimals.max(self.printing.digits) as u64 <= crate::verdict::MOST_PLACES;
        let judgement = claim
            .value()
            .filter(|_| within_reach)
            .and_then(|value| judge(&rule, claim.case, value, &self.failure.truth));
        judgement.is_some_and(|judgement| judgement.verdict != Verdict::Fail)
    }

    /// 1 − x is a multiple of 2⁻⁵³ for any f64 x near 1.
    fn is_one_minus_something(&self) -> bool {
        self.matches(1.0 - (1.0 - self.claimed))
    }

    /// Within the proven bound with the unit of f32, and either an f32 or too far off for an f64.
    fn fits_f32(&self, error: f64) -> bool {
        let bound = Bound::sound(self.failure.claim.case);
        let rounding = bound.roundings() as f64 * f64::from(f32::EPSILON) / 2.0 * self.exact;
        let underflow = bound.underflows() as f64 * f64::from(f32::from_bits(1));
        let is_f32 = relative_eq!(
            self.claimed,
            f64::from(self.claimed as f32),
            epsilon = 0.0,
            max_relative = 1e-14
        );
        self.exact > 0.0
            && error
                <= rounding.min(1e-4 * self.exact)
                    + underflow
                    + self.printing.blur(self.claimed).min(self.exact)
            && (is_f32 || error >= 1e-11 * self.exact)
    }

    /// Whether the claim, times 8^k, is the walk count modulo 2^`bits`. A program may wrap on each
    /// square and add those up in a wider type, so any count with the right remainder will do.
    fn fits_wrapped(&self, bits: u32) -> Option<bool> {
        let (bounds, moves) = (&self.failure.truth.bounds, self.failure.claim.case.moves());
        let twos = u64::try_from(bounds.lower().exponent() + 3 * i128::from(moves)).ok();
        let walks = bounds.lower().mantissa()
            << twos.filter(|_| bounds.is_exact() && moves < OVERFLOWING_MOVES)?;
        let modulus = 2f64.powi(bits as i32);
        let remainder =
            (walks.iter_u64_digits().next().unwrap_or(0) << (64 - bits) >> (64 - bits)) as f64;
        let claimed = self.claimed * self.all_walks();
        let nearest = remainder + ((claimed - remainder) / modulus).round() * modulus;
        let doubt = self.printing.blur(self.claimed) * self.all_walks() + claimed.abs() * 1e-13;
        Some(
            walks.bits() >= u64::from(bits)
                && doubt < modulus / 1e3
                && (claimed - nearest).abs() <= doubt,
        )
    }

    fn fit_shifted(&self, by: i64) -> Fit {
        let case = self.failure.claim.case;
        let start = Square::new(
            case.start().row().wrapping_add_signed(by),
            case.start().col().wrapping_add_signed(by),
        );
        Case::new(case.board(), case.moves(), start)
            .map_or(Fit::Anything, |other| self.fit_answer_of(other))
    }

    fn fit_swapped(&self, order: [usize; 4]) -> Fit {
        let case = self.failure.claim.case;
        let given = [case.board().rows(), case.moves(), case.start().row(), case.start().col()];
        let [side, moves, row, col] = order.map(|place| given[place]);
        let board = if order[0] == 0 { Ok(case.board()) } else { Board::square(side) };
        let is_trivial = self.claimed.is_nan() || self.claimed == 0.0 || self.claimed == 1.0;
        match board
            .and_then(|board| Case::new(board, moves, Square::new(row, col)))
            .map(|other| self.fit_answer_of(other))
        {
            // Some of the 23 other orders gives 0 or 1 for nearly every case.
            Ok(Fit::Yes) if is_trivial => Fit::Anything,
            Ok(fit) => fit,
            Err(_) => Fit::Anything,
        }
    }

    fn fit_answer_of(&self, other: Case) -> Fit {
        let is_cheap = core_f64::cost::fast(other).seconds() <= NEIGHBOUR_SECONDS;
        let answer = is_cheap.then(|| fast::probability(other).ok()).flatten();
        // An answer that f64 or the printing turns into 0 matches every claim of 0.
        let is_visible =
            |answer: &Scaled| *answer == Scaled::ZERO || answer.to_f64() > self.printing.blur(0.0);
        match answer {
            Some(answer) if !self.matches(answer.to_f64()) => Fit::No,
            Some(answer) if is_visible(&answer) => Fit::Yes,
            Some(_) => Fit::Anything,
            None => Fit::No,
        }
    }
}

/// The decimal places and significant digits that a claim is written with.
fn places(claim: &Claim) -> Option<(i64, i64)> {
    let text = claim.text();
    let text = usual_spelling(&text);
    let (text, percent) = text.strip_suffix('%').map_or((&*text, 0), |text| (text.trim_end(), 2));
    let (mantissa, power) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
    let (whole, fraction) =
        mantissa.trim_start_matches(['+', '-']).split_once('.').unwrap_or((mantissa, ""));
    let digits = [whole, fraction].concat();
    let is_decimal = !digits.is_empty() && digits.bytes().all(|digit| digit.is_ascii_digit());
    let decimals = fraction.len() as i64 + percent - i64::from(power.parse::<i32>().ok()?);
    is_decimal.then(|| (decimals, digits.trim_start_matches('0').len() as i64))
}
