//! Text with placeholders for the numbers of a case.

use std::ffi::OsStr;
use std::fmt;
use std::str::FromStr;

use knight_board::{Board, Case};

use super::error::Error;
use knight_judge::cases::Indexing;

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
    pieces: Vec<Piece>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Piece {
    Plain(char),
    Side,
    Rows,
    Cols,
    Moves,
    Row,
    Col,
}

impl Piece {
    fn named(name: &str) -> Option<Self> {
        Some(match name {
            "n" => Self::Side,
            "rows" => Self::Rows,
            "cols" => Self::Cols,
            "k" => Self::Moves,
            "row" => Self::Row,
            "col" => Self::Col,
            _ => return None,
        })
    }
}

/// Splits `{word}rest` into the word and the rest.
fn braced_word(text: &str) -> Option<(&str, &str)> {
    let inside = text.strip_prefix('{')?;
    let (word, rest) = inside.split_at(inside.find(|c: char| !c.is_alphanumeric() && c != '_')?);
    Some((word, rest.strip_prefix('}')?)).filter(|_| !word.is_empty())
}

/// The placeholders in `text`, with their braces, each once and in the order of their appearance.
pub(super) fn placeholders(text: &str) -> Vec<&'static str> {
    let mut names = vec!["{n}", "{rows}", "{cols}", "{k}", "{row}", "{col}"];
    names.retain(|name| text.contains(name));
    names.sort_by_key(|name| text.find(name));
    names
}

/// `text` with each placeholder of `old` replaced by the one at the same place in `new`.
pub(super) fn renamed(text: &str, old: &[&str], new: &[&str]) -> String {
    let (mut renamed, mut rest) = (String::new(), text);
    while let Some(next) = rest.chars().next() {
        let found = old.iter().zip(new).find(|(old, _)| rest.starts_with(**old));
        let plain = &rest[..next.len_utf8()];
        // `${n}` belongs to a shell.
        let (old, new) = found.filter(|_| !renamed.ends_with('$')).unwrap_or((&plain, &plain));
        renamed += new;
        rest = &rest[old.len()..];
    }
    renamed
}

/// Splits `\nrest` into the character that the escape stands for and the rest.
fn escape(text: &str) -> Option<(char, &str)> {
    [(r"\n", '\n'), (r"\t", '\t'), (r"\\", '\\')]
        .into_iter()
        .find_map(|(written, meant)| Some((meant, text.strip_prefix(written)?)))
}

impl Template {
    /// The template in a command-line argument, if it holds a placeholder.
    ///
    /// An argument may be code, so other braces, backslashes and a shell's `${n}` stay as they are.
    pub(super) fn in_argument(argument: &OsStr) -> Option<Self> {
        let text = argument.to_str()?;
        let (mut pieces, mut rest) = (Vec::new(), text);
        while let Some(next) = rest.chars().next() {
            let placeholder = braced_word(rest)
                .filter(|_| pieces.last() != Some(&Piece::Plain('$')))
                .and_then(|(word, after)| Some((Piece::named(word)?, after)));
            let (piece, after) =
                placeholder.unwrap_or((Piece::Plain(next), &rest[next.len_utf8()..]));
            pieces.push(piece);
            rest = after;
        }
        let varies = pieces.iter().any(|piece| !matches!(piece, Piece::Plain(_)));
        varies.then(|| Self { text: text.to_owned(), pieces })
    }

    /// Whether it tells the program the size of the board.
    pub fn has_board(&self) -> bool {
        self.pieces.iter().any(|piece| matches!(piece, Piece::Side | Piece::Rows | Piece::Cols))
    }

    /// Whether it tells the program a square.
    pub(super) fn has_start(&self) -> bool {
        self.pieces.iter().any(|piece| matches!(piece, Piece::Row | Piece::Col))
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
        for &piece in &self.pieces {
            let number = match piece {
                Piece::Plain(character) => {
                    text.push(character);
                    continue;
                }
                Piece::Side if !board.is_square() => return Err(Error::Rectangle(board)),
                Piece::Side | Piece::Rows => board.rows(),
                Piece::Cols => board.cols(),
                Piece::Moves => case.moves(),
                Piece::Row => row,
                Piece::Col => col,
            };
            text.push_str(&number.to_string());
        }
        Ok(text)
    }

    /// The case that this template renders as `text`, white space aside.
    pub fn recognise(&self, text: &str, indexing: Indexing) -> Option<Case> {
        let numbers =
            text.split(|c: char| !c.is_ascii_digit()).filter_map(|digits| digits.parse().ok());
        let fields: Vec<(&Piece, u64)> = self
            .pieces
            .iter()
            .filter(|piece| !matches!(piece, Piece::Plain(_)))
            .zip(numbers)
            .collect();
        let get =
            |wanted: Piece| fields.iter().find(|(piece, _)| **piece == wanted).map(|field| field.1);
        let side = |wanted: Piece| get(wanted).or(get(Piece::Side));
        let board = Board::new(side(Piece::Rows)?, side(Piece::Cols)?).ok()?;
        let case =
            indexing.case(board, get(Piece::Moves)?, get(Piece::Row)?, get(Piece::Col)?).ok()?;
        self.render(case, indexing)
            .ok()?
            .split_whitespace()
            .eq(text.split_whitespace())
            .then_some(case)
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
        let (mut pieces, mut rest) = (Vec::new(), text);
        while let Some(next) = rest.chars().next() {
            let (piece, after) = if let Some((word, after)) = braced_word(rest) {
                (Piece::named(word).ok_or_else(|| unknown_placeholder(word))?, after)
            } else {
                let (plain, after) = escape(rest).unwrap_or((next, &rest[next.len_utf8()..]));
                (Piece::Plain(plain), after)
            };
            pieces.push(piece);
            rest = after;
        }
        while pieces.last() == Some(&Piece::Plain('\n')) {
            pieces.pop();
        }
        Ok(Self { text: text.to_owned(), pieces })
    }
}

fn unknown_placeholder(word: &str) -> String {
    format!(
        "{{{word:.40}}} is not a placeholder; use {{n}}, {{rows}}, {{cols}}, {{k}}, {{row}} or {{col}}"
    )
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
