//! The fast paths of parsing, for the spellings that fill large files: `6.25e-2` and `1/16`.
//! The plain twin is the general parser, which takes over wherever these decline.

use num_bigint::BigUint;

/// Any number of this many decimal digits fits in a u64.
const WORD_DIGITS: usize = 19;

fn are_digits(text: &[u8]) -> bool {
    // With no early exit, the compiler uses vectors.
    !text.is_empty() && text.iter().fold(true, |all, byte| all & byte.is_ascii_digit())
}

/// The number that eight ASCII digits spell, or `None` if any byte is not a digit.
#[inline]
fn eight_digits(bytes: [u8; 8]) -> Option<u64> {
    const EACH: u64 = u64::from_le_bytes([1; 8]);
    // A digit becomes 0 to 9. Anything else has its top bit set, before or after adding 118.
    let digits = u64::from_le_bytes(bytes) ^ (EACH * 0x30);
    if (digits | digits.wrapping_add(EACH * 118)) & (EACH * 0x80) != 0 {
        return None;
    }
    let pairs = (digits * 10 + (digits >> 8)) & 0x00ff_00ff_00ff_00ff;
    let fours = (pairs * 100 + (pairs >> 16)) & 0x0000_ffff_0000_ffff;
    Some((fours * 10_000 + (fours >> 32)) & 0xffff_ffff)
}

/// Appends the digits at the start of `text` to `value`, which may wrap, and returns the rest.
#[inline]
fn read_digits<'a>(value: &mut u64, mut text: &'a [u8]) -> &'a [u8] {
    while let Some((first, rest)) = text.split_first_chunk()
        && let Some(eight) = eight_digits(*first)
    {
        (*value, text) = (value.wrapping_mul(100_000_000).wrapping_add(eight), rest);
    }
    while let [digit @ b'0'..=b'9', rest @ ..] = text {
        (*value, text) = (value.wrapping_mul(10).wrapping_add(u64::from(digit - b'0')), rest);
    }
    text
}

/// An unsigned decimal of up to 19 digits after its leading zeros, as `digits` × 10^`power`.
/// Trailing zeros are moved from `digits` into `power`.
#[inline]
pub(super) fn short_decimal(text: &str) -> Option<(u64, i32)> {
    let (text, mut digits) = (text.as_bytes(), 0);
    let after_whole = read_digits(&mut digits, text);
    let (places, rest) = match after_whole {
        [b'.', fraction @ ..] => {
            let rest = read_digits(&mut digits, fraction);
            (fraction.len() - rest.len(), rest)
        }
        rest => (0, rest),
    };
    let count = text.len() - after_whole.len() + places;
    let zeros =
        || text.iter().filter(|&&byte| byte != b'.').take_while(|&&byte| byte == b'0').count();
    if count == 0 || count > 400 || (count > WORD_DIGITS && count > WORD_DIGITS + zeros()) {
        return None;
    }
    let (sign, exponent) = match rest {
        [] => (1, &b"0"[..]),
        [b'e' | b'E', b'-', exponent @ ..] => (-1, exponent),
        [b'e' | b'E', b'+', exponent @ ..] | [b'e' | b'E', exponent @ ..] => (1, exponent),
        _ => return None,
    };
    let mut size = 0;
    if !(1..=4).contains(&exponent.len()) || !read_digits(&mut size, exponent).is_empty() {
        return None;
    }
    let mut power = sign * size as i32 - places as i32;
    for (unit, zeros) in [(1_000_000, 6), (10, 1)] {
        while digits != 0 && digits % unit == 0 {
            (digits, power) = (digits / unit, power + zeros);
        }
    }
    Some((digits, power))
}

/// The digits of the numerator and the denominator, unless the denominator starts with 0.
pub(super) fn plain_fraction(text: &str) -> Option<[&[u8]; 2]> {
    let (text, bar) = (text.as_bytes(), memchr::memchr(b'/', text.as_bytes())?);
    let [above, below] = [&text[..bar], &text[bar + 1..]];
    (are_digits(above) && are_digits(below) && below[0] != b'0').then_some([above, below])
}

/// The number that some decimal `digits` spell, unless there are hundreds of them.
pub(super) fn long_whole(digits: &[u8]) -> Option<BigUint> {
    const STEP: usize = 16;
    const WORDS: usize = 24;
    if digits.len() > WORDS * WORD_DIGITS {
        return None;
    }
    let (mut words, mut used) = ([0u64; WORDS], 0);
    for chunk in digits.rchunks(STEP).rev() {
        let mut carry = 0;
        read_digits(&mut carry, chunk);
        for word in &mut words[..used] {
            let sum = u128::from(*word) * 10u128.pow(STEP as u32) + u128::from(carry);
            (*word, carry) = (sum as u64, (sum >> 64) as u64);
        }
        if carry > 0 {
            (words[used], used) = (carry, used + 1);
        }
    }
    let halves = words.map(|word| [word as u32, (word >> 32) as u32]);
    Some(BigUint::from_slice(halves[..used].as_flattened()))
}

/// 10ⁿ as 128 leading bits and a power of two. Each step drops 4 bits, so over 110 bits are right.
static TENS: [(u128, i32); 344] = {
    let (mut table, mut at) = ([(1u128 << 127, -127); 344], 1);
    while at < table.len() {
        let next = (table[at - 1].0 >> 4) * 10;
        let blank = next.leading_zeros();
        table[at] = (next << blank, table[at - 1].1 + 4 - blank as i32);
        at += 1;
    }
    table
};

/// Whether |`float` − `digits` × 10^`power`| is clearly below 10^`power` / 2, for a positive `float`.
pub(super) fn clearly_prints_as(float: f64, digits: u64, power: i32) -> Option<bool> {
    let &(ten, twos) = TENS.get(usize::try_from(-power).ok()?)?;
    let (mantissa, exponent, _) = num_traits::Float::integer_decode(float);
    let blank = mantissa.leading_zeros() - 11;
    let (mantissa, exponent) = (u128::from(mantissa << blank), i32::from(exponent) - blank as i32);
    // `float` / 10^`power` to within 2⁷, in units of 2^−`places`.
    let scaled = mantissa * (ten >> 64) + ((mantissa * u128::from(ten as u64)) >> 64);
    let places = u32::try_from(-(64 + twos + exponent)).ok().filter(|at| (32..=64).contains(at))?;
    Some(scaled.abs_diff(u128::from(digits) << places) < (1 << (places - 1)) - (1 << 16))
}

/// Whether `text` is a digit, a point, 8 to 24 more digits and perhaps a short negative exponent.
/// Most results look like that, and this has no loop whose length the processor must guess.
#[inline]
pub(super) fn is_usual_result(text: &str) -> bool {
    let [b'0'..=b'9', b'.', rest @ ..] = text.as_bytes() else { return false };
    let places = match rest {
        [places @ .., b'e', b'-', b'0'..=b'9', b'0'..=b'9']
        | [places @ .., b'e', b'-', b'0'..=b'9']
        | places => places,
    };
    let has_eight =
        |at: usize| places[at..].first_chunk().and_then(|it| eight_digits(*it)).is_some();
    (8..=24).contains(&places.len())
        && has_eight(0) & has_eight(places.len() / 2 - 4) & has_eight(places.len() - 8)
}

/// The whole number that `text` spells in the usual way, like `8` or `8.000000e+00`.
#[inline(always)]
pub fn plain_whole(text: &str) -> Option<u64> {
    // The lengths in a column vary at random, so one, two and three digits take the same path.
    if let length @ 1..=3 = text.len() {
        let digit = |at: usize| u64::from(text.as_bytes()[at].wrapping_sub(b'0'));
        let (first, middle, last) = (digit(0), digit(length / 2), digit(length - 1));
        if first.max(middle).max(last) <= 9 {
            static WEIGHTS: [[u64; 2]; 3] = [[0, 0], [10, 0], [100, 10]];
            return Some(first * WEIGHTS[length - 1][0] + middle * WEIGHTS[length - 1][1] + last);
        }
    }
    longer_whole(text)
}

fn longer_whole(text: &str) -> Option<u64> {
    let (digits, power) = short_decimal(text)?;
    let power = u32::try_from(if digits == 0 { 0 } else { power }).ok()?;
    digits.checked_mul(10u64.checked_pow(power)?).filter(|&whole| whole <= knight_board::LIMIT)
}
