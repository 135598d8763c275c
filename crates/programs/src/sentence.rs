//! Finding the answer in what a classroom program prints for one case, prompts and all.

use std::sync::LazyLock;

use regex_lite::Regex;

/// A number that is no part of a word, with its sign, exponent, denominator or percent sign.
static NUMBER: LazyLock<Regex> = LazyLock::new(|| {
    let decimal = r"(?:\b\d+(?:[.,]\d+)*|\B\.\d+)(?:e[-+]?\d+)?(?: ?/ ?\d+| ?%)?";
    Regex::new(&format!(r"(?i)-?(?:{decimal}|\b(?:nan|inf|infinity)\b)")).expect("it is valid")
});

/// The last number of `text`, if words come with it and no other number could be the answer.
///
/// Whole numbers before it are taken for parts of a prompt, or for an echo of the case.
pub(super) fn answer_in(text: &str) -> Option<&str> {
    let numbers: Vec<&str> = NUMBER.find_iter(text).map(|found| found.as_str()).collect();
    let (last, earlier) = numbers.split_last()?;
    let is_whole = |number: &&str| number.chars().all(|c| c.is_ascii_digit() || "-,".contains(c));
    let has_words = NUMBER.replace_all(text, "").contains(char::is_alphabetic);
    (has_words && earlier.iter().all(is_whole)).then_some(last)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_answer_is_the_last_number_and_the_only_one_that_is_not_whole() {
        for (text, answer) in [
            ("Enter n: Enter row (0-7):0.0625\n", Some("0.0625")),
            ("On 3x3 from (0,0), after 2 moves it is 6.25e-02.", Some("6.25e-02")),
            ("P = .5", Some(".5")),
            ("Chance: 6.25 %", Some("6.25 %")),
            ("Chance: 1 / 16", Some("1 / 16")),
            ("Chance: 0,0625", Some("0,0625")),
            ("k = 2, chance = -0.5", Some("-0.5")),
            ("k = 1, chance = -nan", Some("-nan")),
            ("Chance: 0.0625, after 2 moves", None),
            ("First way: 0.5\nSecond way: 0.0625", None),
            ("1 6.25e-2", None),
            ("Finished f64", None),
        ] {
            assert_eq!(answer_in(text), answer, "{text}");
        }
    }
}
