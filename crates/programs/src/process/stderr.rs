//! What is kept of a command's standard error, and what a report may show of it.

use std::env;

/// The bytes kept of each end. More are kept than shown, because a line in which a JVM repeats its
/// options has to be hidden, and can only be recognised by its start.
const KEPT_BYTES: usize = 16 << 10;

const SHOWN_BYTES: usize = 4096;
const SHOWN_LINES: usize = 20;

/// Both ends of a stream of any length.
#[derive(Default)]
pub struct Ends {
    head: Vec<u8>,
    tail: Vec<u8>,
}

impl Ends {
    pub(super) fn push(&mut self, bytes: &[u8]) {
        self.head.extend(bytes.iter().take(KEPT_BYTES - self.head.len()));
        self.tail.extend_from_slice(bytes);
        self.tail.drain(..self.tail.len().saturating_sub(KEPT_BYTES));
    }

    /// All that is kept of the start.
    pub fn start(&self) -> String {
        without_echo(&self.head)
    }

    /// The start of the stream, where a compiler says what is wrong.
    pub fn first_lines(&self) -> String {
        let text = self.start();
        let lines = text[..text.floor_char_boundary(SHOWN_BYTES)].lines();
        lines.take(SHOWN_LINES).collect::<Vec<_>>().join("\n")
    }

    /// The end of the stream, where a dying program says what is wrong.
    pub fn last_lines(&self) -> String {
        let text = without_echo(&self.tail);
        let start = text.ceil_char_boundary(text.len().saturating_sub(SHOWN_BYTES));
        let lines: Vec<_> = text[start..].lines().collect();
        lines[lines.len().saturating_sub(SHOWN_LINES)..].join("\n")
    }
}

/// Drops the lines in which a JVM repeats its options, because those may hold a password.
fn without_echo(bytes: &[u8]) -> String {
    let text = String::from_utf8_lossy(bytes);
    let (mut lines, mut kept) = (text.trim_end().lines(), Vec::new());
    while let Some(line) = lines.next() {
        let echo = line.trim_start_matches("NOTE: ").strip_prefix("Picked up ");
        match echo.and_then(|echo| echo.split_once(':')).filter(|it| it.0.ends_with("_OPTIONS")) {
            Some((name, _)) => {
                let further_lines = env::var(name).unwrap_or_default().matches('\n').count();
                lines.by_ref().take(further_lines).for_each(drop);
            }
            None => kept.push(line),
        }
    }
    kept.join("\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keeps_only_the_ends_of_a_long_stream() {
        let mut ends = Ends::default();
        for line in 0..10_000 {
            ends.push(format!("{line}\r\n").as_bytes());
        }
        assert_eq!(ends.head.len() + ends.tail.len(), 2 * KEPT_BYTES);
        assert!(ends.first_lines().starts_with("0\n1\n") && ends.first_lines().ends_with("\n19"));
        assert!(ends.last_lines().starts_with("9980\n") && ends.last_lines().ends_with("\n9999"));
    }

    #[test]
    fn a_long_echo_of_the_jvm_is_dropped_whole() {
        let mut ends = Ends::default();
        let options = "-Dkey=hush ".repeat(SHOWN_BYTES / 10);
        ends.push(format!("NOTE: Picked up JDK_JAVA_OPTIONS: {options}\ncrash\n").as_bytes());
        assert_eq!([ends.first_lines(), ends.last_lines()], ["crash"; 2]);
    }
}
