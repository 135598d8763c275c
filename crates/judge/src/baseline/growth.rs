//! By what factor the errors of a whole run have grown. One board alone is too noisy to tell.

use super::totals::Totals;
use crate::counting::{Distribution, SMALLEST_END};
use crate::verdict::Magnitude;

/// Each factor is at least 1. An error under half a ULP counts as half a ULP.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Growth {
    /// Of the worst error.
    pub worst: f64,
    /// Of the root mean square; see `rms_growth`. A baseline of format 1 has no figures for it.
    pub rms: Option<f64>,
}

impl Growth {
    pub(super) fn of(before: &Totals, after: &Totals) -> Self {
        let worst = after.worst.over(before.worst.max(Magnitude::new(SMALLEST_END, 0))).max(1.0);
        let both = before.errors.as_ref().zip(after.errors.as_ref());
        Self { worst, rms: both.map(|(old, now)| rms_growth(old, now)) }
    }

    pub fn largest(self) -> f64 {
        self.worst.max(self.rms.unwrap_or(1.0))
    }
}

/// Sorts the errors of both runs, and compares the RMS of the smallest error, of the smallest two,
/// and so on. The largest ratio counts, so a few bad cases cannot hide the growth of the others.
///
/// Old errors count as the upper ends of their bins and new errors as the lower ends, so the true
/// growth is at least the result. Between two ends of bins, the ratio of the two sums only rises or
/// only falls. So it is enough to compare the sums wherever a bin of either run ends.
fn rms_growth(old: &Distribution, now: &Distribution) -> f64 {
    let (mut old_bins, mut new_bins) = (old.bins().peekable(), now.bins().peekable());
    let (mut old_sum, mut new_sum, mut largest) = (0.0, 0.0, 1.0f64);
    while let Some((old, new)) = old_bins.peek_mut().zip(new_bins.peek_mut()) {
        let taken = old.count.min(new.count);
        old_sum += old.up_to.powi(2) * taken as f64;
        new_sum += new.above.powi(2) * taken as f64;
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

    /// The plain twin of `rms_growth`, which works on the errors themselves.
    fn plain_growth(old: &[f64], now: &[f64]) -> f64 {
        let rms = |errors: &[f64], n: usize| {
            let mut errors = errors.to_vec();
            errors.sort_by(f64::total_cmp);
            errors[..n].iter().map(|error| error.max(0.5).powi(2)).sum::<f64>().sqrt()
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
            let (found, plain) = (rms_growth(&old_bins, &new_bins), plain_growth(&old, &now));
            prop_assert!(found <= plain && plain <= found * 1.25 * 1.25, "{found} {plain}");
        }
    }
}
