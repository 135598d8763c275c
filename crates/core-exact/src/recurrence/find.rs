//! The shortest linear recurrence of a sequence: guessed modulo primes, then proven in integers.

use dashu_int::IBig;
use dashu_int::ops::RemEuclid;

use super::polynomial::dot;

/// The lower coefficients of a monic polynomial that annihilates the whole sequence.
///
/// `terms` are the first 2N of a sequence that is a linear function of the powers of an N×N integer
/// matrix. Such a polynomial with integer coefficients exists, and all but finitely many primes reveal it.
/// If the eigenvalues are at most 64, its coefficients are below 65^N, which takes N / 5 primes.
/// With many more than that, `None` shows that the terms are wrong.
pub(super) fn shortest_recurrence(terms: &[IBig]) -> Option<Vec<IBig>> {
    let (mut guess, mut product) = (Vec::new(), IBig::ONE);
    let mut prime = 1 << 31;
    for _ in 0..terms.len() + 10 {
        prime = prime_below(prime);
        let residues: Vec<u64> = terms.iter().map(|term| residue(term, prime)).collect();
        let found = berlekamp_massey(&residues, prime);
        // Only an unlucky prime shows a recurrence that is too short.
        if found.len() < guess.len() {
            continue;
        }
        if found.len() > guess.len() {
            (guess, product) = (vec![IBig::ZERO; found.len()], IBig::ONE);
        }
        let changed = lift(&mut guess, &product, &found, prime);
        product *= prime;
        if !changed && is_proven(&guess, terms) {
            return Some(guess);
        }
    }
    None
}

/// The residual of the guessed recurrence is also a linear function of the powers of the matrix. By
/// Cayley–Hamilton, if its first N terms are 0, all are.
fn is_proven(guess: &[IBig], terms: &[IBig]) -> bool {
    let holds = |window: &[IBig]| dot(guess, window) == -&window[guess.len()];
    guess.len() <= terms.len() / 2
        && terms.windows(guess.len() + 1).take(terms.len() / 2).all(holds)
}

/// Makes each of `guess` the number nearest 0 that also leaves its remainder in `found` modulo
/// `prime`, and says whether any had to change.
fn lift(guess: &mut [IBig], product: &IBig, found: &[u64], prime: u64) -> bool {
    let scale = inverse(residue(product, prime), prime);
    let mut changed = false;
    for (coefficient, wanted) in guess.iter_mut().zip(found) {
        let steps = (wanted + prime - residue(coefficient, prime)) * scale % prime;
        *coefficient += product * (steps as i64 - if steps > prime / 2 { prime as i64 } else { 0 });
        changed |= steps != 0;
    }
    changed
}

/// The lower coefficients of the shortest recurrence modulo `prime` (Massey, 1969).
fn berlekamp_massey(terms: &[u64], prime: u64) -> Vec<u64> {
    // Both polynomials run backward: coefficient i multiplies the term i places earlier.
    let (mut current, mut earlier) = (vec![1], vec![1]);
    let (mut length, mut earlier_discrepancy, mut gap) = (0, 1, 1);
    for at in 0..terms.len() {
        let products =
            current.iter().zip(terms[..=at].iter().rev()).map(|(a, b)| u128::from(a * b));
        let discrepancy = (products.sum::<u128>() % u128::from(prime)) as u64;
        if discrepancy != 0 {
            let factor = prime - discrepancy * inverse(earlier_discrepancy, prime) % prime;
            let before = current.clone();
            current.resize(current.len().max(earlier.len() + gap), 0);
            for (coefficient, term) in current[gap..].iter_mut().zip(&earlier) {
                *coefficient = (*coefficient + factor * term) % prime;
            }
            if 2 * length <= at {
                (length, earlier, earlier_discrepancy, gap) =
                    (at + 1 - length, before, discrepancy, 0);
            }
        }
        gap += 1;
    }
    current.resize(length + 1, 0);
    current[1..].iter().rev().copied().collect()
}

fn residue(number: &IBig, prime: u64) -> u64 {
    u64::try_from(number.rem_euclid(IBig::from(prime))).expect("a remainder is below its prime")
}

/// By Fermat's little theorem.
fn inverse(number: u64, prime: u64) -> u64 {
    assert!(!number.is_multiple_of(prime), "0 has no inverse");
    (0..32).rev().fold(1, |power, bit| {
        let square = power * power % prime;
        if (prime - 2) >> bit & 1 == 1 { square * number % prime } else { square }
    })
}

fn prime_below(limit: u64) -> u64 {
    let is_prime =
        |&n: &u32| n % 2 == 1 && (3..=n.isqrt()).step_by(2).all(|factor| n % factor != 0);
    (2..limit as u32)
        .rev()
        .find(is_prime)
        .expect("the search ends long before the primes do")
        .into()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn big(numbers: &[i64]) -> Vec<IBig> {
        numbers.iter().map(|&number| number.into()).collect()
    }

    #[test]
    fn finds_fibonacci_and_sequences_that_die_out() {
        assert_eq!(shortest_recurrence(&big(&[0, 1, 1, 2, 3, 5])), Some(big(&[-1, -1])));
        assert_eq!(shortest_recurrence(&big(&[1, 0])), Some(big(&[0])));
        assert_eq!(shortest_recurrence(&big(&[0, 0])), Some(big(&[])));
    }

    #[test]
    fn terms_of_no_integer_matrix_are_given_up() {
        assert_eq!(shortest_recurrence(&big(&[2, 3])), None);
    }

    #[test]
    fn unlucky_primes_mislead_nobody() {
        // Modulo the first two primes, 1 + q × 3^j looks constant; modulo the third, it does not.
        let first = prime_below(1 << 31);
        let q = IBig::from(first) * prime_below(first);
        let terms: Vec<IBig> = (0..4).map(|j| &q * 3i64.pow(j) + 1).collect();
        assert_eq!(shortest_recurrence(&terms), Some(big(&[3, -4])));
    }

    #[test]
    fn a_recurrence_that_fails_in_the_last_needed_place_is_not_proven() {
        assert!(is_proven(&big(&[-2]), &big(&[1, 2, 4, 8, 16, 32])));
        assert!(!is_proven(&big(&[-2]), &big(&[1, 2, 4, 9, 18, 36])));
        assert!(
            !is_proven(&big(&[0, 0, 0]), &big(&[1, 1, 1, 0])),
            "too few terms are left to check"
        );
    }
}
