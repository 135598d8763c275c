//! Polynomials with integer coefficients, lowest first.

use dashu_int::IBig;
use rayon::prelude::*;

/// The words in a polynomial from which its products are shared among threads.
const WORDS_WORTH_SHARING: usize = 2000;
/// Below this many words in all, the additions of Karatsuba's method cost more than it saves.
const WORDS_WORTH_SPLITTING: usize = 100;

fn words(polynomial: &[IBig]) -> usize {
    polynomial.iter().map(|coefficient| coefficient.as_sign_words().1.len()).sum()
}

/// `each` of every index of `polynomial`, on all threads if its coefficients are long.
pub(super) fn map_indices(
    polynomial: &[IBig],
    each: impl Fn(usize) -> IBig + Sync + Send,
) -> Vec<IBig> {
    if words(polynomial) < WORDS_WORTH_SHARING {
        (0..polynomial.len()).map(each).collect()
    } else {
        (0..polynomial.len()).into_par_iter().map(each).collect()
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

/// Karatsuba's method: (low + x^n high)² from the squares of low, high and low + high.
fn square(polynomial: &[IBig]) -> Vec<IBig> {
    let words = words(polynomial);
    if polynomial.len() < 2 || words < WORDS_WORTH_SPLITTING {
        return plain_square(polynomial);
    }
    let (low, high) = polynomial.split_at(polynomial.len().div_ceil(2));
    let mut both = low.to_vec();
    both.iter_mut().zip(high).for_each(|(sum, term)| *sum += term);
    let (low_squared, (high_squared, mut middle)) = if words < WORDS_WORTH_SHARING {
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
    fn karatsuba_agrees_with_the_plain_square() {
        for length in 0..20 {
            let coefficient = |at: usize| IBig::from(at as i64 * 7 - 40).pow(1501);
            let polynomial: Vec<IBig> = (0..length).map(coefficient).collect();
            assert_eq!(square(&polynomial), plain_square(&polynomial));
        }
    }
}
