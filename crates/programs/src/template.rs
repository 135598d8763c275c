//! Text with placeholders for the numbers of a case.

use std::ffi::OsStr;
use std::fmt;
use std::str::FromStr;

use knight_board::{Board, Case};
use knight_judge::cases::Indexing;

use crate::Error;

const PLACEHOLDERS: [&str; 6] = ["{n}", "{rows}", "{cols}", "{k}", "{row}", "{col}"];
const ESCAPES: [(&str, char); 3] = [(r"\n", '\n'), (r"\t", '\t'), (r"\\", '\\')];

/// How a program wants its cases on standard input.
#[derive(Clone, Debug, Default)]
pub struct InputFormat {
    /// What one case looks like.
    pub template: Template,
    /// Whether a line with the number of cases comes before them.
    pub count_first: bool,
    pub indexing: Indexing,
}

/// What a case looks like to a program, such as `{n} {k}\n{row} {col}`.
///
/// `\n`, `\t` and `\\` are escapes. Braces around anything but a word are plain text, so JSON
/// needs no quoting.
#[derive(Clone, Debug, PartialEq)]
pub struct Template {
    text: String,
    tokens: Vec<Token>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Token {
    Plain(char),
    Placeholder(&'static str),
}

/// Splits `text`. An argument may be code, so in one, backslashes and a shell's `${n}` are plain text.
fn tokens(text: &str, is_argument: bool) -> Vec<Token> {
    let (mut tokens, mut rest) = (Vec::new(), text);
    while let Some(next) = rest.chars().next() {
        let is_variable = is_argument && tokens.last() == Some(&Token::Plain('$'));
        let name = PLACEHOLDERS.into_iter().find(|name| rest.starts_with(name));
        let escape = ESCAPES.into_iter().find(|(written, _)| rest.starts_with(written));
        let (token, length) = match (name, escape) {
            (Some(name), _) if !is_variable => (Token::Placeholder(name), name.len()),
            (_, Some((written, meant))) if !is_argument => (Token::Plain(meant), written.len()),
            _ => (Token::Plain(next), next.len_utf8()),
        };
        tokens.push(token);
        rest = &rest[length..];
    }
    tokens
}

/// The placeholders in `text`, with their braces, each once and in the order of their appearance.
pub(super) fn placeholders(text: &str) -> Vec<&'static str> {
    let mut names = Vec::from_iter(PLACEHOLDERS.into_iter().filter(|name| text.contains(name)));
    names.sort_by_key(|name| text.find(name));
    names
}

/// `text` with each placeholder of `old` replaced by the one at the same place in `new`.
pub(super) fn renamed(text: &str, old: &[&str], new: &[&str]) -> String {
    let rename = |token| match token {
        Token::Plain(character) => String::from(character),
        Token::Placeholder(name) => {
            old.iter().position(|it| *it == name).map_or(name, |at| new[at]).to_owned()
        }
    };
    tokens(text, true).into_iter().map(rename).collect()
}

impl Template {
    /// The template in a command-line argument, if it holds a placeholder.
    pub(super) fn in_argument(argument: &OsStr) -> Option<Self> {
        let text = argument.to_str()?;
        let template = Self { text: text.to_owned(), tokens: tokens(text, true) };
        template.has_any(&PLACEHOLDERS).then_some(template)
    }

    /// Whether it holds one of the placeholders `names`, such as `{n}`.
    pub fn has_any(&self, names: &[&'static str]) -> bool {
        names.iter().any(|name| self.tokens.contains(&Token::Placeholder(name)))
    }

    /// What a program reads unless it is told otherwise: a case, or with `grid` a board and k.
    pub fn usual(grid: bool) -> Self {
        let text = if grid { "{n} {k}" } else { "{n} {k} {row} {col}" };
        text.parse().expect("the placeholders are known")
    }

    /// The text for `case`, with no line end after it.
    pub fn render(&self, case: Case, indexing: Indexing) -> Result<String, Error> {
        let (board, (row, col)) = (case.board(), indexing.show(case.start()));
        let mut text = String::with_capacity(self.text.len());
        for &token in &self.tokens {
            let number = match token {
                Token::Plain(character) => {
                    text.push(character);
                    continue;
                }
                Token::Placeholder(name) => match name {
                    "{n}" if !board.is_square() => return Err(Error::Rectangle(board)),
                    "{n}" | "{rows}" => board.rows(),
                    "{cols}" => board.cols(),
                    "{k}" => case.moves(),
                    "{row}" => row,
                    _ => col,
                },
            };
            text.push_str(&number.to_string());
        }
        Ok(text)
    }

    /// The case that this template renders as `text`, white space aside.
    pub fn recognise(&self, text: &str, indexing: Indexing) -> Option<Case> {
        let numbers =
            text.split(|c: char| !c.is_ascii_digit()).filter_map(|digits| digits.parse().ok());
        let names = self.tokens.iter().filter(|token| matches!(token, Token::Placeholder(_)));
        let fields: Vec<(&Token, u64)> = names.zip(numbers).collect();
        let get = |name| Some(fields.iter().find(|it| *it.0 == Token::Placeholder(name))?.1);
        let board =
            Board::new(get("{rows}").or(get("{n}"))?, get("{cols}").or(get("{n}"))?).ok()?;
        let case = indexing.case(board, get("{k}")?, get("{row}")?, get("{col}")?).ok()?;
        let rendered = self.render(case, indexing).ok()?;
        rendered.split_whitespace().eq(text.split_whitespace()).then_some(case)
    }
}

impl Default for Template {
    fn default() -> Self {
        Self::usual(false)
    }
}

impl FromStr for Template {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let mut braced = text.split('{').skip(1).filter_map(|rest| Some(rest.split_once('}')?.0));
        let is_word =
            |it: &str| !it.is_empty() && it.chars().all(|c| c.is_alphanumeric() || c == '_');
        let is_known = |word: &str| PLACEHOLDERS.contains(&&*format!("{{{word}}}"));
        if let Some(word) = braced.find(|word| is_word(word) && !is_known(word)) {
            let known = "{n}, {rows}, {cols}, {k}, {row} or {col}";
            return Err(format!("{{{word:.40}}} is not a placeholder; use {known}"));
        }
        let mut tokens = tokens(text, false);
        while tokens.pop_if(|last| *last == Token::Plain('\n')).is_some() {}
        Ok(Self { text: text.to_owned(), tokens })
    }
}

impl fmt::Display for Template {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.text)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use knight_board::Square;
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    fn case(board: &str) -> Case {
        Case::new(board.parse().unwrap(), 30, Square::new(2, 4)).unwrap()
    }

    fn render(template: &str, board: &str, indexing: Indexing) -> Result<String, Error> {
        template.parse::<Template>().unwrap().render(case(board), indexing)
    }

    #[test]
    fn fills_in_every_placeholder_and_escape() {
        let text = render(r"{rows}\t{cols}\n{k}\\n{row},{col}\n", "5x9", Indexing::One);
        assert_eq!(text.unwrap(), "5\t9\n30\\n3,5");
        assert_eq!(
            render(r#"{"n":{n},"é":{}}"#, "8", Indexing::Zero).unwrap(),
            r#"{"n":8,"é":{}}"#
        );
    }

    #[test]
    fn the_default_is_what_it_displays() {
        let default = Template::default();
        assert_eq!(default.render(case("8"), Indexing::Zero).unwrap(), "8 30 2 4");
        assert_eq!(default.to_string().parse(), Ok(default));
    }

    #[test]
    fn errors_name_the_fix() {
        let unknown = "{n} {column}".parse::<Template>().unwrap_err();
        assert!(unknown.starts_with("{column} is not a placeholder; use {n}"), "{unknown}");
        assert_eq!(
            render("{n}", "5x9", Indexing::Zero).unwrap_err().to_string(),
            "{n} cannot describe the 5x9 board; write {rows} and {cols} in its place"
        );
    }

    #[test]
    fn code_in_an_argument_is_left_alone() {
        assert_eq!(Template::in_argument(r"{print} {x} ${n} { k }".as_ref()), None);
        let template = Template::in_argument(r"BEGIN{print {k} '\n'}{x}".as_ref()).unwrap();
        assert_eq!(template.render(case("8"), Indexing::Zero).unwrap(), r"BEGIN{print 30 '\n'}{x}");
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn any_text_is_refused_or_displayed_back(text in r"[{}\\nkté $]{0,12}") {
            if let Ok(template) = text.parse::<Template>() {
                prop_assert!(!template.render(case("8"), Indexing::Zero).unwrap().ends_with('\n'));
                prop_assert_eq!(template.to_string(), text);
            }
        }
    }
}
