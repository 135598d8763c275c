//! Chooses the instruction set at run time.

use std::fmt;
use std::str::FromStr;
use std::sync::LazyLock;

use crate::simd::{Kernel, Portable};

/// An instruction set that this CPU has. No other can be constructed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Backend(Set);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Set {
    Scalar,
    Sse,
    Neon,
    Avx2,
    Avx512,
}

/// `VERIFY_SIMD` names a back end that does not exist, or that this CPU lacks.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "VERIFY_SIMD is {asked:?}, but this CPU offers only {}; choose one of those or unset it",
    Backend::available().map(|backend| backend.to_string()).collect::<Vec<_>>().join(", ")
)]
pub struct BackendError {
    asked: String,
}

impl Set {
    fn is_present(self) -> bool {
        match self {
            Self::Scalar => true,
            Self::Sse => cfg!(target_feature = "sse2"),
            Self::Neon => cfg!(target_feature = "neon"),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2 => is_x86_feature_detected!("avx2"),
            #[cfg(target_arch = "x86_64")]
            Self::Avx512 => is_x86_feature_detected!("avx512f"),
            #[cfg(not(target_arch = "x86_64"))]
            Self::Avx2 | Self::Avx512 => false,
        }
    }
}

impl Backend {
    /// Every back end of this CPU, narrowest first.
    pub fn available() -> impl Iterator<Item = Self> {
        let all = [Set::Scalar, Set::Sse, Set::Neon, Set::Avx2, Set::Avx512];
        all.into_iter().filter(|set| set.is_present()).map(Self)
    }

    /// The back end that the environment variable `VERIFY_SIMD` names, or else the widest.
    ///
    /// # Errors
    ///
    /// If the variable names none that this CPU has.
    pub fn selected() -> Result<Self, BackendError> {
        static SELECTED: LazyLock<Result<Backend, BackendError>> =
            LazyLock::new(|| match std::env::var_os("VERIFY_SIMD") {
                Some(name) if !name.is_empty() => name.to_string_lossy().parse(),
                _ => Ok(Backend::available().last().expect("every CPU has the scalar back end")),
            });
        SELECTED.clone()
    }

    /// Runs `kernel` with this back end's instructions and vector width.
    #[doc(hidden)]
    #[inline]
    pub fn run(self, kernel: impl Kernel) {
        match self.0 {
            Set::Scalar => kernel.run(Portable::<1>),
            #[cfg(target_arch = "x86_64")]
            Set::Sse => crate::simd::x86::Sse::run(kernel),
            #[cfg(target_arch = "x86_64")]
            Set::Avx2 => crate::simd::x86::Avx2::run(kernel),
            #[cfg(target_arch = "x86_64")]
            Set::Avx512 => crate::simd::x86::Avx512::run(kernel),
            _ => kernel.run(Portable::<2>),
        }
    }
}

impl fmt::Display for Backend {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self.0 {
            Set::Scalar => "scalar",
            Set::Sse => "sse",
            Set::Neon => "neon",
            Set::Avx2 => "avx2",
            Set::Avx512 => "avx512",
        })
    }
}

impl FromStr for Backend {
    type Err = BackendError;

    fn from_str(name: &str) -> Result<Self, BackendError> {
        Self::available()
            .find(|backend| backend.to_string().eq_ignore_ascii_case(name))
            .ok_or_else(|| BackendError { asked: name.to_owned() })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::simd::Simd;

    struct Width<'a>(&'a mut usize);

    impl Kernel for Width<'_> {
        fn run<S: Simd>(self, _: S) {
            *self.0 = S::LANES;
        }
    }

    #[test]
    fn each_name_is_either_refused_or_runs_at_its_width() {
        let mut refused = 0;
        for (name, lanes) in [("scalar", 1), ("sse", 2), ("neon", 2), ("avx2", 4), ("avx512", 8)] {
            let mut width = 0;
            match name.parse::<Backend>() {
                Ok(backend) => {
                    backend.run(Width(&mut width));
                    assert_eq!(width, lanes, "{name}");
                }
                Err(error) => {
                    assert!(error.to_string().contains("offers only scalar"));
                    refused += 1;
                }
            }
        }
        assert!((1..5).contains(&refused), "no CPU has both SSE and NEON, and all have scalar");
    }
}
