//! A radix sort for keys that differ in few of their 64 bits, as the codes of a usual file do.

use std::mem;

/// The values of one digit. A pass keeps a counter for each.
const RADIX: usize = 1 << 11;

/// Gives the order of the standard library's `sort_by_key`, which is its plain twin.
#[inline]
pub(super) fn sort_by_key<T: Copy>(items: &mut Vec<T>, key: impl Fn(&T) -> u64) {
    if items.len() < RADIX {
        return items.sort_by_key(key);
    }
    let first = key(&items[0]);
    let mut differing = items.iter().fold(0, |bits, item| bits | (key(item) ^ first));
    let mut moved = items.clone();
    // Each pass sorts by the digit that begins at the lowest bit that still has to be sorted.
    while differing != 0 {
        let shift = differing.trailing_zeros();
        let digit = |item: &T| (key(item) >> shift) as usize % RADIX;
        let mut places = [0; RADIX];
        items.iter().for_each(|item| places[digit(item)] += 1);
        places.iter_mut().fold(0, |sum, place| sum + mem::replace(place, sum));
        for item in &*items {
            moved[places[digit(item)]] = *item;
            places[digit(item)] += 1;
        }
        mem::swap(items, &mut moved);
        differing &= !((RADIX as u64 - 1) << shift);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::digest;

    #[test]
    fn it_agrees_with_the_standard_sort() {
        for mask in [0, 1, 1 << 63, 0x7f_801e_007f, 0xfff0_0000_0000_0801, u64::MAX] {
            let item = |at: u64| (digest::of_words([at]) | !mask, at);
            let mut ours: Vec<_> = (0..3 * RADIX as u64).map(item).collect();
            let mut plain = ours.clone();
            sort_by_key(&mut ours, |item| item.0);
            plain.sort_by_key(|item| item.0);
            assert!(ours == plain, "{mask:x}");
        }
    }
}
