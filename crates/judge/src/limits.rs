//! Refuses work that would take too long or too much memory, before any of it is done.

use knight_machine::Cost;

use crate::Error;
use crate::wording::Interface;

/// The memory that one listed claim takes, its text and the growth of the list included.
pub const CLAIM_BYTES: f64 = 256.0;
/// Seconds to make, sort, judge and count one listed claim.
pub const CLAIM_SECONDS: f64 = 2e-6;
/// Ten minutes of one core.
const MOST_SECONDS: f64 = 600.0;
/// The memory for the rows is checked against the limit each time it has grown by this much.
const CHECK_EVERY: f64 = 8e6;
pub const GIB: f64 = (1u64 << 30) as f64;

#[derive(Clone, Copy, Debug)]
pub struct Limits {
    pub max_bytes: f64,
    pub time_is_limited: bool,
    /// Only the command can raise a limit.
    pub interface: Interface,
}

impl Default for Limits {
    fn default() -> Self {
        Self { max_bytes: 4.0 * GIB, time_is_limited: true, interface: Interface::Command }
    }
}

impl Limits {
    pub fn allow(self, cost: Cost) -> bool {
        cost.bytes() <= self.max_bytes && !self.is_too_slow(cost)
    }

    fn is_too_slow(self, cost: Cost) -> bool {
        self.time_is_limited && cost.seconds() > MOST_SECONDS
    }

    /// Refuses `what` if it costs too much. `instead` says what else would do.
    pub fn admit(self, what: &str, cost: Cost, instead: &str) -> Result<(), Error> {
        let (is_slow, is_large) = (self.is_too_slow(cost), cost.bytes() > self.max_bytes);
        if !is_slow && !is_large && cost.can_allocate() {
            return Ok(());
        }
        let time = format!("{} of one core", duration(cost.seconds()));
        let (memory, limit) = (format!("{} of memory", size(cost.bytes())), size(self.max_bytes));
        let (problem, raise) = match (is_slow, is_large) {
            (false, false) => (format!("{memory}, which this machine does not grant"), ""),
            (true, false) => (time + ", past the limit of 10 minutes", ", or add --no-time-limit"),
            (false, true) => (memory + ", past the limit of " + &limit, ", or raise --max-memory"),
            (true, true) => (
                format!("{time} and {memory}, past the limits of 10 minutes and {limit}"),
                ", or use --no-time-limit and --max-memory",
            ),
        };
        let raise = if self.interface.offers("max-memory") { raise } else { "" };
        Err(Error::Limit(format!("{what} would need about {problem}; {instead}{raise}")))
    }

    /// How many threads may each hold `bytes` at once.
    pub fn workers(self, bytes: f64) -> usize {
        let most = ((self.max_bytes / bytes) as usize).clamp(1, rayon::current_num_threads());
        if Cost::new(0.0, bytes * most as f64).can_allocate() { most } else { 1 }
    }
}

/// The memory that rows have taken. Their number is not known before they are read.
#[derive(Default)]
pub struct Budget {
    spent: f64,
    checked: f64,
}

impl Budget {
    pub fn spend(&mut self, bytes: f64, limits: Limits) -> Result<(), Error> {
        self.spent += bytes;
        if self.spent < self.checked && self.spent <= limits.max_bytes {
            return Ok(());
        }
        self.checked = self.spent + CHECK_EVERY;
        let needed = self.checked.min(limits.max_bytes).max(self.spent);
        limits.admit("the rows read so far", Cost::new(0.0, needed), "split the file")
    }
}

/// `amount` in the largest of `units` of which it is at least two. Each unit is given as a multiple
/// of the one before.
fn in_units(mut amount: f64, first: &str, units: &[(f64, &str)]) -> String {
    let mut name = first;
    for &(factor, larger) in units {
        if amount < 2.0 * factor {
            break;
        }
        (amount, name) = (amount / factor, larger);
    }
    match amount {
        ..10.0 => format!("{} {name}", format!("{amount:.1}").trim_end_matches(".0")),
        ..1e5 => format!("{amount:.0} {name}"),
        _ => format!("{amount:.0e} {name}"),
    }
}

pub fn duration(seconds: f64) -> String {
    in_units(seconds, "s", &[(60.0, "minutes"), (60.0, "hours"), (24.0, "days"), (365.0, "years")])
}

fn size(bytes: f64) -> String {
    in_units(bytes, "bytes", &["KiB", "MiB", "GiB", "TiB"].map(|name| (1024.0, name)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_refusal_gives_the_estimate_and_the_flag() {
        let admit = |limits: Limits, seconds, bytes| {
            limits.admit("it", Cost::new(seconds, bytes), "do less")
        };
        assert_eq!(admit(Limits::default(), 600.0, 1e6), Ok(()));
        assert_eq!(
            admit(Limits::default(), 9000.0, 0.0).unwrap_err().to_string(),
            "it would need about 2.5 hours of one core, past the limit of 10 minutes; do less, or add --no-time-limit"
        );
        let patient = Limits { time_is_limited: false, ..Limits::default() };
        assert_eq!(
            admit(patient, 9000.0, 20.0 * GIB).unwrap_err().to_string(),
            "it would need about 20 GiB of memory, past the limit of 4 GiB; do less, or raise --max-memory"
        );
    }
}
