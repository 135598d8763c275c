//! Keeps other people's text from becoming markup, a terminal escape or a CI command.

/// Control characters, and those that reorder or break a line unseen.
pub fn is_unsafe(character: char) -> bool {
    character.is_control()
        || matches!(character, '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}')
}

/// `text` as one line of a terminal or a log.
///
/// GitHub Actions obeys a line that begins with `::`. It, Azure Pipelines and TeamCity also obey
/// commands that begin with `##` anywhere in a line.
pub fn line(text: &str) -> String {
    let mut safe = String::with_capacity(text.len());
    for character in text.chars() {
        if is_unsafe(character) {
            safe.extend(character.escape_default());
            continue;
        }
        if character == '#' && safe.ends_with('#') || character == ':' && safe.trim_start() == ":" {
            safe.push('\\');
        }
        safe.push(character);
    }
    safe
}

/// The start of `text`, so that no report grows with what it quotes.
pub fn shortened(text: &str, most: usize) -> String {
    text.char_indices()
        .nth(most)
        .map_or_else(|| text.to_owned(), |(end, _)| format!("{}...", &text[..end]))
}

/// `text` inside an XML element or attribute.
pub fn xml(text: &str) -> String {
    line(text)
        .replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace('"', "&quot;")
}

/// `text` in a paragraph or table cell of GitHub's Markdown, where it makes no link either.
pub fn markdown(text: &str) -> String {
    let mut safe = String::with_capacity(text.len());
    for character in line(text).chars() {
        let begins_link = character == '.' && safe.to_ascii_lowercase().ends_with("www")
            || character == '/' && safe.ends_with(':');
        match character {
            // Addresses and mentions are found after entities are read, so only a gap stops them.
            '@' => safe.push_str("@&#8203;"),
            '\\' | '`' | '*' | '_' | '[' | ']' | '<' | '>' | '&' | '|' | '~' | '#' | '$' | '!' => {
                safe.push_str(&format!("&#{};", u32::from(character)))
            }
            _ if begins_link => safe.extend(["&#8203;", &character.to_string()]),
            _ => safe.push(character),
        }
    }
    safe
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

/// `word` as one word of a POSIX shell, which [`line`] leaves as it is.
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
    fn a_line_stays_one_inert_line() {
        assert_eq!(line("a\n::error::b\u{1b}[2J\u{202e}"), r"a\n::error::b\u{1b}[2J\u{202e}");
        assert_eq!(line(" ::stop ###[error] std::map"), r" :\:stop #\#\#[error] std::map");
    }

    #[test]
    fn markup_stays_text() {
        assert_eq!(xml("<a b=\"&\">"), "&lt;a b=&quot;&amp;&quot;&gt;");
        assert_eq!(markdown("a|<b> *c*"), "a&#124;&#60;b&#62; &#42;c&#42;");
        assert_eq!(markdown("http://www.x @y"), "http:&#8203;//www&#8203;.x @&#8203;y");
    }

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
