//! The quadratic form Σ r_i r_j a_(i+j), for long coefficients r and short terms a.

use dashu_int::IBig;

use super::polynomial::{dot, map_indices, words};

/// The most that the length of a pivot times the number of coefficients may be, in words. Past this,
/// multiplying by the eliminated rows costs more than squares save over products of any length.
const MOST_PIVOT_WORDS: usize = 256;

/// The form, from one long square for each coefficient where that pays, and else one long product.
pub(super) fn quadratic_form(coefficients: &[IBig], terms: &[IBig]) -> IBig {
    let size = coefficients.len().max(1);
    // The time of a product of n words grows about like n√n, until transforms take over.
    let affordable = (words(coefficients) / size).isqrt().min(MOST_PIVOT_WORDS) / size;
    match eliminate(terms, coefficients.len(), affordable) {
        Some(rows) => by_squares(coefficients, &rows),
        None => by_products(coefficients, terms),
    }
}

fn by_products(coefficients: &[IBig], terms: &[IBig]) -> IBig {
    let product = |at: usize| &coefficients[at] * dot(coefficients, &terms[at..]);
    map_indices(coefficients, coefficients.len(), product).into_iter().sum()
}

/// Bareiss's fraction-free elimination of the `size`×`size` matrix a_(i+j). Each row of the result
/// begins on the diagonal, with its pivot. It is `None` if a pivot is 0 or has over `most_words` words.
fn eliminate(terms: &[IBig], size: usize, most_words: usize) -> Option<Vec<Vec<IBig>>> {
    let mut rows: Vec<_> = (0..size).map(|at| terms[2 * at..at + size].to_vec()).collect();
    for step in 0..size {
        let (done, below) = rows.split_at_mut(step + 1);
        let (top, earlier_pivot) = (&done[step], pivot_before(done, step));
        if !(1..=most_words).contains(&words(&top[..1])) {
            return None;
        }
        for (row, down) in below.iter_mut().zip(1..) {
            for (entry, above) in row.iter_mut().zip(&top[down..]) {
                *entry = (&*entry * &top[0] - &top[down] * above) / &earlier_pivot;
            }
        }
    }
    Some(rows)
}

fn pivot_before(rows: &[Vec<IBig>], step: usize) -> IBig {
    step.checked_sub(1).map_or(IBig::ONE, |earlier| rows[earlier][0].clone())
}

/// Let Q_i be the form of the matrix that is left after i steps of the elimination, p_i its pivot,
/// and y_i its first row times the coefficients. Completing the square gives
/// p_i Q_i = y_i² + p_(i−1) Q_(i+1). Each Q_i is an integer, and Q_0 is the answer.
fn by_squares(coefficients: &[IBig], rows: &[Vec<IBig>]) -> IBig {
    let square = |at: usize| dot(&coefficients[at..], &rows[at]).sqr().into();
    let squares = map_indices(coefficients, rows.len(), square).into_iter().enumerate();
    squares.rfold(IBig::ZERO, |rest, (at, square)| {
        (square + rest * pivot_before(rows, at)) / &rows[at][0]
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn big<const N: usize>(numbers: [i64; N]) -> [IBig; N] {
        numbers.map(IBig::from)
    }

    #[test]
    fn squares_agree_with_products() {
        let terms: Vec<IBig> =
            (0..24).map(|at: i64| ((at + 3).pow(7) % 1009 - 500).into()).collect();
        for size in 0..=12 {
            let coefficient = |at: usize| IBig::from(at as i64 * 7 - 42).pow(101);
            let coefficients: Vec<IBig> = (0..size).map(coefficient).collect();
            let rows = eliminate(&terms, size, usize::MAX).unwrap();
            assert_eq!(by_squares(&coefficients, &rows), by_products(&coefficients, &terms));
        }
    }

    #[test]
    fn a_pivot_that_is_zero_or_too_long_leaves_the_form_to_products() {
        assert_eq!(
            eliminate(&big([1, 2, 5]), 2, 1),
            Some(vec![big([1, 2]).into(), big([1]).into()])
        );
        assert_eq!(eliminate(&big([1, 1 << 40, 0]), 2, 1), None);
        // The second pivot is 1 × 4 − 2 × 2, and the form is (r_0 + 2r_1)².
        let long = IBig::from(3).pow(10_000);
        let form = quadratic_form(&[long.clone(), long.clone()], &big([1, 2, 4]));
        assert_eq!(form, (long * 3u8).pow(2));
    }
}
