//! Arithmetic on non-negative numbers that is either exact or knows how far off it may be.
//!
//! Exponents are 128 bits wide, so a number like 10^(−10¹⁷) costs no more than any other. A
//! question that the precision in use cannot settle is answered with `None`; the caller then asks
//! again with more bits.
//!
//! ```
//! use knight_interval::Real;
//!
//! let third = &Real::whole(1, 128) / &Real::whole(3, 128);
//! let tiny = &third * &Real::ten_to(-1_000_000_000_000, 128);
//! assert_eq!(tiny.digits(5).unwrap().to_string(), "3.3333e-1000000000001");
//! assert_eq!(tiny.at_most(&third), Some(true));
//! ```

mod decimal;
mod dyadic;
mod interval;
mod real;
mod rounding;

pub use decimal::Decimal;
pub use dyadic::Dyadic;
pub use interval::Interval;
pub use real::Real;
