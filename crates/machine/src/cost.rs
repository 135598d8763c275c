/// An estimate, made from sizes alone, of the time on one core and of the peak memory.
///
/// The figures are floats because a vast question can cost more than any integer type holds.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Cost {
    seconds: f64,
    bytes: f64,
}

impl Cost {
    /// Work that takes `seconds` of one core and holds `bytes` at its peak.
    pub fn new(seconds: f64, bytes: f64) -> Self {
        Self { seconds, bytes }
    }

    /// The time on one core.
    pub fn seconds(self) -> f64 {
        self.seconds
    }

    /// The peak memory.
    pub fn bytes(self) -> f64 {
        self.bytes
    }

    /// This work and then `next`, which reuses the memory.
    pub fn then(self, next: Self) -> Self {
        Self::new(self.seconds + next.seconds, self.bytes.max(next.bytes))
    }

    /// This work and `other`, both in memory at once.
    pub fn beside(self, other: Self) -> Self {
        Self::new(self.seconds + other.seconds, self.bytes + other.bytes)
    }

    /// This work `times` times over.
    pub fn repeated(self, times: f64) -> Self {
        Self::new(self.seconds * times, self.bytes)
    }

    /// Whether the allocator would grant the memory now. Asking first turns an abort into an error.
    pub fn can_allocate(self) -> bool {
        /// Less than this is not worth the system call.
        const TRIFLE: f64 = 1e6;
        if self.bytes.is_nan() {
            return false;
        }
        let mut probe: Vec<u8> = Vec::new();
        let granted = self.bytes < TRIFLE || probe.try_reserve_exact(self.bytes as usize).is_ok();
        // An allocation that nothing looks at may be optimised away, and then always succeeds.
        std::hint::black_box(&probe);
        granted
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn times_add_and_memory_adds_only_side_by_side() {
        let (first, second) = (Cost::new(2.0, 10.0), Cost::new(3.0, 30.0));
        assert_eq!(first.then(second), Cost::new(5.0, 30.0));
        assert_eq!(first.beside(second), Cost::new(5.0, 40.0));
        assert_eq!(first.repeated(3.0), Cost::new(6.0, 10.0));
    }

    #[test]
    fn no_machine_has_an_exabyte() {
        assert!(Cost::new(0.0, 2e6).can_allocate());
        assert!(!Cost::new(0.0, 1e18).can_allocate());
        assert!(!Cost::new(0.0, f64::INFINITY).can_allocate());
        assert!(!Cost::new(0.0, f64::NAN).can_allocate());
    }
}
