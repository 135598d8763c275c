//! Just enough reading of C, C++, Java and Rust to see where the function is.
//!
//! Whatever this gets wrong, the compiler then reports.

use super::NAMES;

/// How many tokens are searched for the brace of an `impl`.
const LONGEST_HEADING: usize = 32;

/// A word or a single other character, outside comments and literals.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Token<'a> {
    pub(super) text: &'a str,
    /// The byte offset just past it.
    pub(super) end: usize,
    /// How many braces are open around it.
    pub(super) depth: usize,
}

/// Where the function is declared.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Entry<'a> {
    pub(super) name: &'a str,
    /// The namespaces, modules and classes around it, outermost first.
    pub(super) scopes: Vec<&'a str>,
    /// Whether the innermost of those is a class.
    pub(super) is_method: bool,
    /// The index of its name among the tokens.
    pub(super) index: usize,
}

pub(super) fn tokens(source: &str) -> Vec<Token<'_>> {
    let (mut tokens, mut end, mut depth) = (Vec::new(), 0, 0usize);
    while let Some(first) = source[end..].chars().next() {
        let rest = &source[end..];
        if let Some(length) = ignored(rest) {
            end += length;
            continue;
        }
        let word = rest.find(|c| !is_word(c)).unwrap_or(rest.len());
        let text = &rest[..word.max(first.len_utf8())];
        end += text.len();
        depth = depth.saturating_sub(usize::from(first == '}'));
        if !first.is_whitespace() {
            tokens.push(Token { text, end, depth });
        }
        depth += usize::from(first == '{');
    }
    tokens
}

fn is_word(character: char) -> bool {
    character.is_alphanumeric() || character == '_' || character == '$'
}

/// The length of the comment or literal that `text` starts with.
fn ignored(text: &str) -> Option<usize> {
    for (open, close) in [("//", "\n"), ("/*", "*/"), ("\"\"\"", "\"\"\"")] {
        if let Some(inside) = text.strip_prefix(open) {
            return Some(inside.find(close).map_or(text.len(), |at| open.len() + at + close.len()));
        }
    }
    let quote = text.chars().next().filter(|&c| c == '"' || c == '\'')?;
    // An apostrophe may also mark a Rust lifetime or group digits, and then it is not closed.
    let reach =
        if quote == '\'' { 2 + usize::from(text[1..].starts_with('\\')) } else { usize::MAX };
    let mut escaped = false;
    for (at, character) in text.char_indices().skip(1).take(reach) {
        if character == quote && !escaped {
            return Some(at + 1);
        }
        escaped = character == '\\' && !escaped;
    }
    (quote == '"').then_some(text.len())
}

/// The function in `Solution` if there is one, else a bare one, else one in any other class.
pub(super) fn entry<'a>(tokens: &[Token<'a>]) -> Option<Entry<'a>> {
    /// A scope's name and whether it is a class. The body of a function has none.
    type Scope<'a> = Option<(&'a str, bool)>;

    let (mut open, mut coming): (Vec<Scope>, Scope) = (Vec::new(), None);
    let mut entries = Vec::new();
    for (index, token) in tokens.iter().enumerate() {
        let next = tokens.get(index + 1).map_or("", |next| next.text);
        match token.text {
            "class" | "struct" => coming = Some((next, true)),
            // The type comes last in `impl super::Solution` and `impl Trait for Solution`.
            "impl" => {
                let heading = tokens[index..].iter().take_while(|token| token.text != "{");
                coming = heading.take(LONGEST_HEADING).last().map(|token| (token.text, true));
            }
            // `extern "C" {` and `namespace {` open a scope that needs no name.
            "namespace" | "mod" | "extern" => coming = Some((next, false)),
            "(" | ";" => coming = None,
            "{" => open.push(coming.take()),
            "}" => drop(open.pop()),
            name if NAMES.contains(&name) && next == "(" => {
                let is_qualified = index > 0 && matches!(tokens[index - 1].text, ":" | ".");
                if !is_qualified
                    && let Some(around) = open.iter().copied().collect::<Option<Vec<_>>>()
                {
                    let is_method = around.last().is_some_and(|&(_, is_class)| is_class);
                    let scopes = around.iter().map(|&(name, _)| name).filter(|&name| name != "{");
                    entries.push(Entry { name, scopes: scopes.collect(), is_method, index });
                }
            }
            _ => {}
        }
    }
    entries
        .into_iter()
        .min_by_key(|entry| (entry.scopes.last() != Some(&"Solution"), entry.is_method))
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    fn path(source: &str) -> Option<(String, bool)> {
        let entry = entry(&tokens(source))?;
        Some(([entry.scopes, vec![entry.name]].concat().join("."), entry.is_method))
    }

    #[test]
    fn comments_literals_and_calls_define_nothing() {
        let source = r#"// knightProbability(
            /* class Solution { knightProbability( */
            fn main<'a>() { f("\"} knightProbability(", '}', '\'', '"'); knightProbability(1) }"#;
        assert_eq!(path(source), None);
        let bare = format!("{source} fn knight_probability() {{}}");
        assert_eq!(path(&bare), Some(("knight_probability".into(), false)));
    }

    #[test]
    fn solution_wins_over_a_bare_function_and_that_over_other_classes() {
        let other = "class Slow { double knightProbability() {} };";
        let bare = "extern \"C\" { double knightProbability(struct Unused *); }";
        let best = "namespace a { struct Solution : B { double knightProbability(); }; }";
        assert_eq!(path(other), Some(("Slow.knightProbability".into(), true)));
        assert_eq!(path(&[other, bare].concat()), Some(("knightProbability".into(), false)));
        let rust = "impl super::Solution { fn knight_probability() {} }";
        assert_eq!(path(rust), Some(("Solution.knight_probability".into(), true)));
        let all = [other, bare, best].concat();
        assert_eq!(path(&all), Some(("a.Solution.knightProbability".into(), true)));
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn tokens_lie_where_they_say(source in r#"[{}'"\\/*é€a \n]{0,24}"#) {
            for token in tokens(&source) {
                prop_assert!(source[..token.end].ends_with(token.text));
            }
        }
    }
}
