//! The compiler flags that bear on results: a language's own, or those of `--compiler-flags`.

use std::fmt;
use std::str::FromStr;

use knight_judge::wording::posix_shell;
use serde::Deserialize;

/// Arguments for a compiler. They are shown with POSIX quotes on every platform, as baselines hold them.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
pub struct CompilerFlags(pub(super) Vec<String>);

/// Splits `text` as a POSIX shell would, except that the backslashes of a Windows path are kept.
pub(super) fn split(text: &str) -> Option<Vec<String>> {
    // No argument can hold a NUL, so it stands in for the backslashes that escape nothing.
    let escapes =
        |next: char| if cfg!(windows) { "'\"".contains(next) } else { !next.is_alphanumeric() };
    let hide = |(at, character)| match character {
        '\\' if !text[at + 1..].starts_with(escapes) => '\0',
        _ => character,
    };
    let words = shlex::split(&text.char_indices().map(hide).collect::<String>())?;
    Some(words.iter().map(|word| word.replace('\0', "\\")).collect())
}

impl FromStr for CompilerFlags {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        split(text).map(Self).ok_or("it has an unclosed quote")
    }
}

impl fmt::Display for CompilerFlags {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.iter().map(|word| posix_shell(word)).collect::<Vec<_>>().join(" "))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_windows_path_keeps_its_backslashes() {
        let text = r#"-I C:\proj\inc "-IC:\my proj\1" -DNAME=\"a\" "it's" C:\"#;
        let flags: CompilerFlags = text.parse().unwrap();
        assert_eq!(
            flags.0,
            ["-I", r"C:\proj\inc", r"-IC:\my proj\1", r#"-DNAME="a""#, "it's", r"C:\"]
        );
        assert_eq!(flags.to_string().parse(), Ok(flags));
        let expected: &[&str] =
            if cfg!(windows) { &[r"\\host\", r"_a\.b"] } else { &[r"\host _a.b"] };
        assert_eq!(split(r"\\host\ _a\.b").unwrap(), expected);
    }
}
