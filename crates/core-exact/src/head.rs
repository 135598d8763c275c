//! The leading bits of a chance in machine words, which are read from a count with no allocation.

use crate::limbs::{LIMB_BITS, LIMBS, Line};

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

impl Head {
    /// The head of a count times 2^`exponent`, unless the count is 0. `line` gives each of its
    /// `lines`, lowest first, whether or not they have carried.
    #[inline(always)]
    pub(crate) fn of_count<'a>(
        lines: usize,
        line: impl Fn(usize) -> &'a Line,
        exponent: i128,
    ) -> Option<Self> {
        const TWO_LIMBS: u32 = 2 * LIMB_BITS as u32;
        let highest = |at: usize| Some((at, line(at).0.iter().rposition(|&limb| limb != 0)?));
        let (top_line, place) = (0..lines).rev().find_map(highest)?;
        let top = top_line * LIMBS + place;
        let limbs: [u64; 4] = match line(top_line).0[..=place].last_chunk() {
            Some(&in_one_line) => in_one_line,
            None => std::array::from_fn(|up| {
                (top + up).checked_sub(3).map_or(0, |at| line(at / LIMBS).0[at % LIMBS])
            }),
        };
        let join = |at: usize| (u128::from(limbs[at + 1]) << LIMB_BITS) + u128::from(limbs[at]);
        let (low, high) = (join(0), join(2) + (join(0) >> TWO_LIMBS));
        // `high` has 49 to 113 bits, so at least 25 bits of `low` are cut off. They are less than
        // one unit of the head. The limbs below add under 2¹⁷ to `low`, which is less than another.
        let room = high.leading_zeros() - (u128::BITS - HEAD_BITS as u32);
        let (low, cut) = (low % (1 << TWO_LIMBS), TWO_LIMBS - room);
        let is_exact = top < 4 && low.trailing_zeros() >= cut;
        Some(Self {
            log2: exponent + (top as i128 - 1) * i128::from(LIMB_BITS) + i128::from(high.ilog2()),
            bits: high << room | low >> cut,
            slack: if is_exact { 0 } else { 2 },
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
        #![proptest_config(seeded(200))]

        #[test]
        fn a_head_contains_its_count_however_full_the_limbs_are(
            limbs in prop::array::uniform16(prop_oneof![Just(0), Just(1), Just(u64::MAX >> 1), 0..u64::MAX >> 1]),
            top in 0..16usize,
        ) {
            let limb = |at: usize| if at <= top { limbs[at] } else { 0 };
            let lines = [0, LIMBS].map(|first| Line(std::array::from_fn(|at| limb(first + at))));
            let count = Dyadic::new(join(lines.iter()), -7);
            match Head::of_count(2, |at| &lines[at], -7).map(bounds) {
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
                let heads = [exact.head(classes[0]), enclosed.head(classes[1])];
                prop_assert_eq!(heads[0].is_none(), crate::is_sure_to_survive(case) == Some(false));
                heads.into_iter().flatten().for_each(|head| assert_contains(&bounds(head), &chance));
            }
        }
    }
}
