//! Keeps other people's text from becoming markup, a terminal escape or a CI command.

use knight_judge::wording::is_unsafe;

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
}
