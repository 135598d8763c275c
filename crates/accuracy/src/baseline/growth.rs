//! By what factor errors have grown.

use knight_judge::counting::Distribution;
use knight_judge::verdict::Magnitude;

use super::totals::Totals;

/// The worst error and the sorted errors vary more than the RMS does, so their growth counts only
/// where it is over this factor.
pub(super) const NOISY: f64 = 5.0;

/// Each factor is at least 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Growth {
    pub rms: f64,
    /// An error under 1 ULP counts as 1 ULP here.
    pub worst: f64,
    /// See `sorted_growth`. A baseline of format 1 has no figures for it.
    pub sorted: Option<f64>,
}

impl Growth {
    /// An RMS under `floor` counts as `floor`. Doubt about an RMS makes the growth smaller.
    pub(crate) fn of(before: &Totals, after: &Totals, floor: f64) -> Self {
        let grown = |old: Magnitude, now: Magnitude, floor| {
            now.over(old.max(Magnitude::new(floor, 0))).max(1.0)
        };
        let both = before.errors.as_ref().zip(after.errors.as_ref());
        Self {
            rms: grown(before.rms[1], after.rms[0], floor),
            worst: grown(before.worst, after.worst, 1.0),
            sorted: both.map(|(old, now)| sorted_growth(old, now)),
        }
    }

    /// The factor that the allowance limits.
    pub fn counted(self) -> f64 {
        let others = self.sorted.into_iter().chain([self.worst]);
        others.filter(|&factor| factor > NOISY).fold(self.rms, f64::max)
    }
}

/// The figure by which a board is gated: the RMS of its errors, each rounded up to the end of its bin.
/// Every case counts once and as at least half a ULP, which keeps the few cases of a board steady.
pub(crate) fn floored_rms(errors: &Distribution) -> f64 {
    let squares: f64 = errors.bins().map(|bin| bin.up_to.powi(2) * bin.count as f64).sum();
    (squares / errors.count_over(0.0) as f64).sqrt()
}

/// Sorts the errors of both runs, and compares the RMS of the smallest error, of the smallest two,
/// and so on. The largest ratio counts, so a few bad cases cannot hide the growth of the others.
/// An error under 1 ULP counts as 1 ULP.
///
/// Old errors count as the upper ends of their bins and new errors as the lower ends, so the true
/// growth is at least the result. Between two ends of bins, the ratio of the two sums only rises or
/// only falls. So it is enough to compare the sums wherever a bin of either run ends.
fn sorted_growth(old: &Distribution, now: &Distribution) -> f64 {
    let (mut old_bins, mut new_bins) = (old.bins().peekable(), now.bins().peekable());
    let (mut old_sum, mut new_sum, mut largest) = (0.0, 0.0, 1.0f64);
    while let Some((old, new)) = old_bins.peek_mut().zip(new_bins.peek_mut()) {
        let taken = old.count.min(new.count);
        old_sum += old.up_to.max(1.0).powi(2) * taken as f64;
        new_sum += new.above.max(1.0).powi(2) * taken as f64;
        largest = largest.max(new_sum / old_sum);
        (old.count, new.count) = (old.count - taken, new.count - taken);
        old_bins.next_if(|bin| bin.count == 0);
        new_bins.next_if(|bin| bin.count == 0);
    }
    largest.sqrt()
}

#[cfg(test)]
mod tests {
    use proptest::collection::vec;
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    /// The plain twin of `sorted_growth`, which works on the errors themselves.
    fn plain_growth(old: &[f64], now: &[f64]) -> f64 {
        let rms = |errors: &[f64], n: usize| {
            let mut errors = errors.to_vec();
            errors.sort_by(f64::total_cmp);
            errors[..n].iter().map(|error| error.max(1.0).powi(2)).sum::<f64>().sqrt()
        };
        (1..=old.len()).map(|n| rms(now, n) / rms(old, n)).fold(1.0, f64::max)
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn bins_never_overstate_growth_and_hide_at_most_their_widths(
            powers in vec((-3.0..60f64, -2.0..3f64), 1..40),
        ) {
            let (old, now): (Vec<f64>, Vec<f64>) =
                powers.iter().map(|(size, rise)| (size.exp2(), (size + rise).exp2())).unzip();
            let [old_bins, new_bins] = [&old, &now].map(|errors| {
                let mut bins = Distribution::default();
                errors.iter().for_each(|&error| bins.record(Magnitude::new(error, 0), 1));
                bins
            });
            let (found, plain) = (sorted_growth(&old_bins, &new_bins), plain_growth(&old, &now));
            prop_assert!(found <= plain && plain <= found * 1.25 * 1.25, "{found} {plain}");
        }
    }
}
