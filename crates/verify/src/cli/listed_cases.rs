//! Reads the user's own list of cases, from a file or from a folder of tests.

use std::path::Path;

use knight_board::Case;
use knight_files::{name, read_cases, test_folder};
use knight_judge::Error;
use knight_judge::judge::Judge;
use knight_judge::verdict::{Amount, Rule, Tolerances};
use knight_judge::wording::shell;
use knight_programs::InputFormat;

/// The cases of a file, or of a folder of tests in `format`, and notes on what was passed over.
pub(crate) fn read(
    path: &Path,
    format: &InputFormat,
    judge: &Judge<'_>,
) -> Result<(Vec<Case>, Vec<String>), Error> {
    if path.is_dir() {
        return Ok((read_folder(path, format, judge)?, Vec::new()));
    }
    read_cases(path, format.indexing, judge.reference.limits)
}

/// The one case that `text` holds in `format`. The error ends a sentence about its file.
pub(crate) fn parse_case(text: &str, format: &InputFormat) -> Result<Case, String> {
    let InputFormat { template, count_first, indexing } = format;
    let text = match count_first {
        true => text.strip_prefix('1').filter(|rest| rest.starts_with(char::is_whitespace)),
        false => Some(text),
    };
    let fix = "give the --input, --count-first and --one-based that it was written with";
    let case = text.and_then(|text| template.recognise(text, *indexing));
    case.ok_or_else(|| format!("is not one case like {template}; {fix}"))
}

/// The cases of a folder of tests, whose `.ans` files have to be right.
fn read_folder(folder: &Path, format: &InputFormat, judge: &Judge<'_>) -> Result<Vec<Case>, Error> {
    let (mut cases, mut answers) = (Vec::new(), Vec::new());
    for test in test_folder::tests(folder)? {
        let case = test.case(&|text| parse_case(text, format))?;
        answers.extend(test.answer.is_file().then(|| test.claim(case)).transpose()?);
        cases.push(case);
    }
    // An answer may be as rough as the tolerances allow, or as good as an f64 gets.
    let half_ulp = Amount::parse("0.5").map_err(Error::Input)?;
    let tolerances = Tolerances { ulps: Some(half_ulp), ..Tolerances::default() };
    let nearest = Judge { rule: Rule { tolerances, ..judge.rule }, ..*judge };
    let wrong = nearest.failing(judge.failing(answers)?)?;
    match wrong.iter().filter_map(|claim| claim.origin.as_ref()).min() {
        Some(first) => Err(Error::Input(format!(
            "{} holds a wrong answer; `verify check {}` lists all such files",
            first.file,
            shell(&name(folder))
        ))),
        None => Ok(cases),
    }
}
