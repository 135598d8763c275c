//! The leading bits of a chance in machine words, which are read from a count with no allocation.

use crate::limbs::{LIMB_BITS, LIMBS, LimbLine};

/// The bits of a [`Head`].
pub const HEAD_BITS: i128 = 120;

/// The leading bits of a nonzero chance: it lies in [`bits`, `bits` + `slack`] × 2^(`log2` − 119).
#[derive(Clone, Copy, Debug)]
pub struct Head {
    /// ⌊log₂⌋ of the lower bound.
    pub log2: i128,
    /// The first [`HEAD_BITS`] bits of the lower bound.
    pub bits: u128,
    /// The distance to the upper bound. It is 0 only if the chance is exactly `bits`.
    pub slack: u128,
}

/// The heads of the counts after one move. All that they share is worked out once.
#[derive(Clone, Copy)]
pub struct Heads<'a> {
    /// Lowest limbs first, whether or not they have carried.
    pub(crate) planes: &'a [[Vec<LimbLine>; 2]],
    pub(crate) side: usize,
    /// The power of two that turns a count into a chance.
    pub(crate) exponent: i128,
    /// What dropped limbs add to the slack of each head.
    pub(crate) lost: u64,
}

impl Heads<'_> {
    /// The head of the starts of a `class`, unless their chance is 0.
    #[inline(always)]
    pub fn get(&self, class: usize) -> Option<Head> {
        let line = |plane: usize| &self.planes[plane][self.side][class].0;
        let highest = |at: usize| Some((at, line(at).iter().rposition(|&limb| limb != 0)?));
        let (top_line, place) = (0..self.planes.len()).rev().find_map(highest)?;
        let top = top_line * LIMBS + place;
        let [fourth, third, second, first] = match line(top_line)[..=place].last_chunk() {
            Some(&in_one_line) => in_one_line,
            None => std::array::from_fn(|up| {
                (top + up).checked_sub(3).map_or(0, |at| line(at / LIMBS)[at % LIMBS])
            }),
        };
        // The four limbs carry, and the 144 bits after the first are packed into words.
        const { assert!(LIMB_BITS == 48) };
        let third = third + (fourth >> 48);
        let second = second + (third >> 48);
        let first = first + (second >> 48);
        let (middle, last) = (second << 16 | third << 16 >> 48, third << 32 | fourth << 16 >> 32);
        // `first` has a bit, so at least 25 bits of `fourth` are cut off. What is cut off is less than
        // one unit of the head. The limbs below add under 2¹⁷ to `fourth`, which is less than another.
        let blank = 63 - first.ilog2();
        let shifted = |word: u64, next: u64| word << blank | next >> 1 >> (63 - blank);
        let (high, low) = (shifted(first, middle), shifted(middle, last));
        let is_exact = top < 4 && low << 56 | last << blank | fourth << 48 == 0;
        Some(Head {
            log2: self.exponent + i128::from(top as u64 * LIMB_BITS + u64::from(first.ilog2())),
            bits: (u128::from(high) << 64 | u128::from(low)) >> (128 - HEAD_BITS),
            slack: (self.lost + if is_exact { 0 } else { 2 }).into(),
        })
    }
}

#[cfg(test)]
mod tests {
    use knight_interval::{Dyadic, Interval};
    use proptest::prelude::*;

    use super::*;
    use crate::limbs::join;
    use crate::plain::{self, assert_contains, boards, seeded};
    use crate::{AllStarts, EnclosedStarts};

    fn bounds(head: Head) -> Interval {
        assert_eq!(i128::from(head.bits.ilog2()), HEAD_BITS - 1);
        let end = |bits: u128| Dyadic::new(bits, head.log2 + 1 - HEAD_BITS);
        Interval::new(end(head.bits), end(head.bits + head.slack))
    }

    proptest! {
        #![proptest_config(seeded(500))]

        #[test]
        fn a_head_contains_its_count_however_full_the_limbs_are(
            limbs in prop::array::uniform16(prop_oneof![Just(0), Just(1), Just(u64::MAX >> 1), 0..u64::MAX >> 1, (0..63).prop_map(|bit| 1u64 << bit)]),
            top in 0..16usize,
        ) {
            let limb = |at: usize| if at <= top { limbs[at] } else { 0 };
            let lines = [0, LIMBS].map(|first| LimbLine(std::array::from_fn(|at| limb(first + at))));
            let count = Dyadic::new(join(lines.iter()), -7);
            let planes = lines.map(|line| [Vec::new(), vec![line]]);
            match (Heads { planes: &planes, side: 1, exponent: -7, lost: 0 }).get(0).map(bounds) {
                Some(bounds) => prop_assert!(*bounds.lower() <= count && count <= *bounds.upper()),
                None => prop_assert_eq!(count.floor_log2(), None),
            }
        }

        #[test]
        fn the_heads_of_a_pass_contain_its_chances(board in boards(), moves in 0..300u64, bits in 1..200u64) {
            let mut exact = AllStarts::new(board, moves).unwrap();
            let mut enclosed = EnclosedStarts::new(board, moves, bits).unwrap();
            exact.advance_to(moves).unwrap();
            (0..=moves).for_each(|moves| enclosed.advance_to(moves).unwrap());
            for (case, chance) in plain::chances(board, moves) {
                let classes = [exact.class(case.start()).unwrap(), enclosed.class(case.start()).unwrap()];
                let heads = [exact.heads(), enclosed.heads()];
                let heads = [0, 1].map(|at| heads[at].and_then(|heads| heads.get(classes[at])));
                prop_assert_eq!(heads[0].is_none(), crate::is_sure_to_survive(case) == Some(false));
                heads.into_iter().flatten().for_each(|head| assert_contains(&bounds(head), &chance));
            }
        }
    }
}
