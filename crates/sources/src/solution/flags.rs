//! The compiler flags that bear on results: a language's own, or those of `--compiler-flags`.

use std::fmt;
use std::str::FromStr;

use knight_judge::report::escape::shell;
use serde::Deserialize;

/// Arguments for a compiler. They are read and shown as a POSIX shell would have them.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
pub struct CompilerFlags(pub(super) Vec<String>);

impl FromStr for CompilerFlags {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        shlex::split(text).map(Self).ok_or("it has an unclosed quote, or ends in a backslash")
    }
}

impl fmt::Display for CompilerFlags {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.iter().map(|word| shell(word)).collect::<Vec<_>>().join(" "))
    }
}
