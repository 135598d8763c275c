//! The user's text, and views of it in which patterns can search safely.

use regex_lite::{Captures, Regex};
use serde::Serialize;

use super::language::Syntax;

/// The comments and literals of C and the languages that follow it.
const C_IGNORED: [&str; 5] = [
    r"//.*",
    r"(?s:/\*.*?(?:\*/|\z))",
    r#"(?s:""".*?""")"#,
    r#""(?:[^"\\\n]|\\.)*""#,
    r"'(?:[^'\\\n]|\\.[^'\n]{0,8})'",
];

/// Code that `#if 0` turns off, any other directive, and GCC's attributes.
const PREPROCESSOR: [&str; 3] = [
    r"(?ms:^[ \t]*#[ \t]*if[ \t]+0\b.*?(?:^[ \t]*#[ \t]*(?:else|elif|endif)[^\n]*|\z))",
    r"(?m:^[ \t]*#(?:\\\r?\n|.)*)",
    r"__attribute__\s*\(\(.*?\)\)+",
];

/// A source file, as templates see it.
#[derive(Debug, Serialize)]
pub(super) struct SourceText {
    #[serde(rename = "source")]
    pub(super) text: String,
    /// The text with spaces in place of comments and literals.
    pub(super) code: String,
    /// The code without what is inside braces.
    outermost: String,
    /// The text up to the end of the language's header.
    head: String,
    /// The rest of the text.
    body: String,
}

impl SourceText {
    pub(super) fn new(text: String, syntax: &Syntax) -> Self {
        let mut ignored = match &syntax.ignored {
            Some(own) => own.iter().map(String::as_str).collect(),
            None => C_IGNORED.to_vec(),
        };
        if syntax.preprocessor {
            ignored.extend(PREPROCESSOR);
        }
        let ignored = Regex::new(&ignored.join("|")).expect("an embedded pattern is valid");
        // Each byte becomes a space, so that an offset in the code is the same offset in the text.
        let blank = |found: &Captures| -> String {
            found[0].bytes().map(|byte| if byte == b'\n' { '\n' } else { ' ' }).collect()
        };
        let code = ignored.replace_all(&text, blank).into_owned();
        let header = syntax.header.as_ref().and_then(|header| header.find(&code));
        let header_end = text.floor_char_boundary(header.map_or(0, |header| header.end()));
        let (head, body) = text.split_at(header_end);
        Self { outermost: outermost(&code), head: head.into(), body: body.into(), code, text }
    }

    /// The number of the line with the closing brace of a C or C++ `main`.
    pub(super) fn end_of_main(&self) -> Option<usize> {
        let start = Regex::new(r"\bmain\s*\([^;{]*\{").ok()?.find(&self.code)?.end();
        let mut depth = 1;
        let length = self.code[start..].find(|character| {
            depth += i32::from(character == '{') - i32::from(character == '}');
            depth == 0
        })?;
        Some(self.code[..=start + length].lines().count())
    }
}

fn outermost(code: &str) -> String {
    let mut depth = 0usize;
    let is_outside = |character: &char| {
        depth = depth.saturating_sub(usize::from(*character == '}'));
        let is_outside = depth == 0;
        depth += usize::from(*character == '{');
        is_outside
    };
    code.chars().filter(is_outside).collect()
}
