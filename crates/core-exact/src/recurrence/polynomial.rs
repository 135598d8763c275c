//! Polynomials with integer coefficients, lowest first.

use dashu_int::IBig;
use rayon::prelude::*;

/// The words in a polynomial from which its products are shared among threads.
const WORDS_WORTH_SHARING: usize = 2000;
/// Below this many words in all, the additions of Karatsuba's method cost more than it saves.
const WORDS_WORTH_SPLITTING: usize = 100;
/// Interpolating the square of d coefficients takes about 4d² additions and short products. That
/// pays once a coefficient has this many words, and one more for each of the d.
const WORDS_WORTH_INTERPOLATING: usize = 100;

pub(super) fn words(polynomial: &[IBig]) -> usize {
    polynomial.iter().map(|coefficient| coefficient.as_sign_words().1.len()).sum()
}

/// `each` of every index below `count`, on all threads if the coefficients of `polynomial` are long.
pub(super) fn map_indices(
    polynomial: &[IBig],
    count: usize,
    each: impl Fn(usize) -> IBig + Sync + Send,
) -> Vec<IBig> {
    if words(polynomial) < WORDS_WORTH_SHARING {
        (0..count).map(each).collect()
    } else {
        (0..count).into_par_iter().map(each).collect()
    }
}

/// The sum of products, as far as the shorter list goes.
pub(super) fn dot(one: &[IBig], other: &[IBig]) -> IBig {
    one.iter().zip(other).map(|(one, other)| one * other).sum()
}

/// The square of `power`, times x if asked, modulo the monic polynomial with the lower coefficients
/// `modulus`.
pub(super) fn next_power(power: &[IBig], times_x: bool, modulus: &[IBig]) -> Vec<IBig> {
    let mut result = square(power);
    if times_x {
        result.insert(0, IBig::ZERO);
    }
    while result.len() > modulus.len()
        && let Some(top) = result.pop()
    {
        for (coefficient, factor) in result.iter_mut().rev().zip(modulus.iter().rev()) {
            *coefficient -= &top * factor;
        }
    }
    result
}

/// The square, by the method that suits the number and the length of the coefficients.
fn square(polynomial: &[IBig]) -> Vec<IBig> {
    let (length, words) = (polynomial.len(), words(polynomial));
    if length < 2 || words < WORDS_WORTH_SPLITTING {
        plain_square(polynomial)
    } else if length > 2 && words / length >= WORDS_WORTH_INTERPOLATING + length {
        interpolated_square(polynomial)
    } else {
        karatsuba_square(polynomial)
    }
}

/// The square of d coefficients from its values at the 2d − 1 integers nearest 0, which takes only
/// 2d − 1 long squares.
fn interpolated_square(polynomial: &[IBig]) -> Vec<IBig> {
    let count = 2 * polynomial.len() - 1;
    let point = |at: usize| at as isize - (count / 2) as isize;
    let value = |x: isize| polynomial.iter().rfold(IBig::ZERO, |sum, term| sum * x + term);
    let mut terms = map_indices(polynomial, count, |at| value(point(at)).sqr().into());

    // Newton's form: the coefficient of (x − x_0)…(x − x_(n−1)) is the nth difference of the
    // values over n!. That is an integer, because the coefficients of the square are.
    for order in 1..count {
        for at in (order..count).rev() {
            let (earlier, later) = terms.split_at_mut(at);
            later[0] -= &earlier[at - 1];
        }
    }
    let mut factorial = IBig::ONE;
    for (order, term) in terms.iter_mut().enumerate().skip(2) {
        factorial *= order;
        *term /= &factorial;
    }
    // Horner's rule multiplies that form out, from the innermost factor.
    for factor in (0..count - 1).rev() {
        for at in factor..count - 1 {
            let product = &terms[at + 1] * point(factor);
            terms[at] -= product;
        }
    }
    terms
}

/// Karatsuba's method: (low + x^n high)² from the squares of low, high and low + high.
fn karatsuba_square(polynomial: &[IBig]) -> Vec<IBig> {
    let (low, high) = polynomial.split_at(polynomial.len().div_ceil(2));
    let mut both = low.to_vec();
    both.iter_mut().zip(high).for_each(|(sum, term)| *sum += term);
    let (low_squared, (high_squared, mut middle)) = if words(polynomial) < WORDS_WORTH_SHARING {
        (square(low), (square(high), square(&both)))
    } else {
        rayon::join(|| square(low), || rayon::join(|| square(high), || square(&both)))
    };
    for outer in [&low_squared, &high_squared] {
        middle.iter_mut().zip(outer).for_each(|(sum, term)| *sum -= term);
    }
    let mut result = low_squared;
    result.push(IBig::ZERO);
    result.extend(high_squared);
    result[low.len()..].iter_mut().zip(middle).for_each(|(sum, term)| *sum += term);
    result
}

fn plain_square(polynomial: &[IBig]) -> Vec<IBig> {
    let mut result = vec![IBig::ZERO; (2 * polynomial.len()).saturating_sub(1)];
    for (i, one) in polynomial.iter().enumerate() {
        result[2 * i] += IBig::from(one.sqr());
        for (j, other) in polynomial[..i].iter().enumerate() {
            result[i + j] += (one * other) << 1;
        }
    }
    result
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_method_agrees_with_the_plain_square() {
        for (length, power) in
            (0..20).flat_map(|length| [1, 301, 1501].map(|power| (length, power)))
        {
            let coefficient = |at: usize| IBig::from(at as i64 * 7 - 42).pow(power);
            let polynomial: Vec<IBig> = (0..length).map(coefficient).collect();
            let plain = plain_square(&polynomial);
            assert_eq!(square(&polynomial), plain);
            if length >= 2 {
                assert_eq!(karatsuba_square(&polynomial), plain);
                assert_eq!(interpolated_square(&polynomial), plain);
            }
        }
    }
}
