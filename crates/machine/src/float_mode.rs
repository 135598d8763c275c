//! The floating-point mode of a thread: its rounding direction, whether it flushes subnormal
//! numbers to zero, and which exceptions trap.
//!
//! Every error bound of ours assumes the default mode, but a caller may be in another. Loading a
//! library that was linked with `-ffast-math` is enough to turn on flush-to-zero. A new thread
//! inherits the mode of the one that starts it, so the workers of a pool may be in any mode too.
//!
//! The standard library has no access to the mode, which is the reason for the `unsafe` here. On
//! processors other than x86-64 and AArch64, the mode is taken to be the default.

#![allow(unsafe_code)]

use std::hint::black_box;

/// Does `work` in the default mode, and then gives the thread its own mode back.
///
/// Work that is handed to another thread needs a call of its own there.
#[inline]
pub fn in_default_mode<T>(work: impl FnOnce() -> T) -> T {
    FloatMode::DEFAULT.run(work)
}

/// The control bits of the processor's floating-point register.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FloatMode(u64);

impl FloatMode {
    /// Round to nearest, keep subnormal numbers, and trap on nothing.
    pub const DEFAULT: Self = Self(register::DEFAULT);

    /// For tests: each other rounding direction, and each way to flush subnormal numbers.
    pub fn others() -> impl Iterator<Item = Self> {
        register::CHANGES.iter().map(|bits| Self(register::DEFAULT | bits))
    }

    /// The mode of this thread.
    #[inline]
    pub fn current() -> Self {
        Self(register::read() & !register::FLAGS)
    }

    /// Puts this thread in the mode. Rust code uses [`Self::run`], because the compiler may move
    /// arithmetic across this call.
    pub fn set(self) {
        register::write(register::read() & register::FLAGS | self.0);
    }

    /// Does `work` in this mode, and then restores the one before, even after a panic.
    #[inline]
    pub fn run<T>(self, work: impl FnOnce() -> T) -> T {
        let before = Self::current();
        if before == self { work() } else { self.switch_for(work, before) }
    }

    #[cold]
    #[inline(never)]
    fn switch_for<T>(self, work: impl FnOnce() -> T, before: Self) -> T {
        struct Restore(FloatMode);
        impl Drop for Restore {
            fn drop(&mut self) {
                self.0.set();
            }
        }
        let _restore = Restore(before);
        self.set();
        // Hiding the inputs and the result keeps the arithmetic between the two switches.
        black_box(black_box(work)())
    }
}

/// MXCSR. Rust does no arithmetic on the x87 unit, which has a mode of its own.
#[cfg(target_arch = "x86_64")]
mod register {
    use std::arch::asm;

    pub(super) const DEFAULT: u64 = 0x1f80;
    /// These bits record which exceptions have happened, and are no part of the mode.
    pub(super) const FLAGS: u64 = 0x3f;
    /// Round down, up and to zero; flush results, operands, and both.
    pub(super) const CHANGES: &[u64] = &[0x2000, 0x4000, 0x6000, 0x8000, 0x40, 0x8040];

    #[inline]
    pub(super) fn read() -> u64 {
        let mut bits = 0u32;
        // SAFETY: the instruction writes four bytes to `bits`, and does nothing else.
        unsafe { asm!("stmxcsr [{}]", in(reg) &raw mut bits, options(nostack, preserves_flags)) };
        bits.into()
    }

    pub(super) fn write(bits: u64) {
        let bits = bits as u32;
        // SAFETY: every `FloatMode` was read from the register or is one of the constants above,
        // so no reserved bit is set.
        unsafe { asm!("ldmxcsr [{}]", in(reg) &raw const bits, options(nostack)) };
    }
}

/// FPCR.
#[cfg(target_arch = "aarch64")]
mod register {
    use std::arch::asm;

    pub(super) const DEFAULT: u64 = 0;
    /// The record of exceptions is in another register.
    pub(super) const FLAGS: u64 = 0;
    /// Round up, down and to zero; flush operands and results.
    pub(super) const CHANGES: &[u64] = &[1 << 22, 2 << 22, 3 << 22, 1 << 24];

    #[inline]
    pub(super) fn read() -> u64 {
        let bits;
        // SAFETY: any program may read this register, and reading it changes nothing.
        unsafe { asm!("mrs {}, fpcr", out(reg) bits, options(nostack, preserves_flags)) };
        bits
    }

    pub(super) fn write(bits: u64) {
        // SAFETY: every `FloatMode` was read from the register or is one of the constants above,
        // so no reserved bit is set.
        unsafe { asm!("msr fpcr, {}", in(reg) bits, options(nostack, preserves_flags)) };
    }
}

#[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
mod register {
    pub(super) const DEFAULT: u64 = 0;
    pub(super) const FLAGS: u64 = 0;
    pub(super) const CHANGES: &[u64] = &[];

    pub(super) fn read() -> u64 {
        DEFAULT
    }

    pub(super) fn write(_: u64) {}
}

#[cfg(test)]
mod tests {
    use std::panic::catch_unwind;

    use super::*;

    /// Results that tell every mode from the default.
    fn telltales() -> [u64; 4] {
        let [one, normal, subnormal] = black_box([1.0, f64::MIN_POSITIVE, f64::from_bits(1)]);
        [one / 10.0, one / 3.0, normal / 2.0, subnormal * 1e300].map(f64::to_bits)
    }

    #[test]
    fn work_has_the_default_mode_and_the_caller_keeps_its_own() {
        let expected = black_box(telltales());
        for mode in FloatMode::others() {
            let (inside, after) = mode.run(|| (in_default_mode(telltales), telltales()));
            assert_eq!(inside, expected, "{mode:?}");
            assert_ne!(after, expected, "{mode:?}");
            assert_eq!(FloatMode::current(), FloatMode::DEFAULT);
        }
    }

    #[test]
    fn a_panic_restores_the_mode() {
        for mode in FloatMode::others() {
            mode.run(|| {
                assert!(catch_unwind(|| in_default_mode(|| panic!("on purpose"))).is_err());
                assert_eq!(FloatMode::current(), mode);
            });
        }
    }
}
