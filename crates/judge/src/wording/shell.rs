//! Quotes words for the commands that we advise.

/// Control characters, and those that reorder or break a line unseen.
pub fn is_unsafe(character: char) -> bool {
    character.is_control()
        || matches!(character, '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}')
}

/// `word` as one word of a command that the user can paste into this platform's shell.
pub fn shell(word: &str) -> String {
    if cfg!(windows) { windows_shell(word) } else { posix_shell(word) }
}

fn needs_no_quotes(word: &str) -> bool {
    let is_plain =
        |character: char| character.is_ascii_alphanumeric() || "_-+=.,/:@%".contains(character);
    !word.is_empty() && word.chars().all(is_plain)
}

/// cmd.exe knows only double quotes. The program that it starts halves the backslashes before one.
fn windows_shell(word: &str) -> String {
    if needs_no_quotes(word) {
        return word.to_owned();
    }
    let quoted = |part: &str| format!("\"{part}{}\"", &part[part.trim_end_matches('\\').len()..]);
    word.split('"').map(quoted).collect()
}

/// `word` as one word of a POSIX shell, with nothing in it that a report would escape.
pub fn posix_shell(word: &str) -> String {
    if needs_no_quotes(word) {
        return word.to_owned();
    }
    let mut quoted = String::from("'");
    for character in word.chars() {
        match character {
            '\'' => quoted.push_str(r"'\''"),
            '#' if quoted.ends_with('#') => quoted.push_str("''#"),
            _ if is_unsafe(character) => {
                let bytes: String =
                    character.to_string().bytes().map(|byte| format!("\\{byte:03o}")).collect();
                quoted.push_str(&format!("'$'{bytes}''"));
            }
            _ => quoted.push(character),
        }
    }
    quoted + "'"
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shell_words_are_quoted_only_where_needed() {
        assert_eq!(
            ["./a.py", "", "it's $x", "##[\n"].map(posix_shell),
            ["./a.py", "''", r"'it'\''s $x'", r"'#''#['$'\012'''"]
        );
        assert_eq!(
            ["a.py", "", r"C:\my dir\", r#"a\"b" & c"#].map(windows_shell),
            ["a.py", r#""""#, r#""C:\my dir\\""#, r#""a\\""b"" & c""#]
        );
    }
}
