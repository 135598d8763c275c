//! A folder of tests as `verify cases --out` writes it: `001.in` holds a case, and `001.ans` its answer.

use std::collections::BTreeSet;
use std::io;
use std::path::{Path, PathBuf};

use knight_board::Case;
use knight_judge::Error;
use knight_judge::cases::Indexing;
use knight_judge::claim::{Claim, LONGEST_NUMBER, Number};
use knight_judge::rows::{Numbers, Row};

use super::columns::{ColumnMap, Wanted};
use super::fields::{Fields, Separator};
use super::open::{name, read_text};

/// Finds the case in the text of an `.in` file. Its error ends a sentence about that file.
pub type CaseParser<'a> = dyn Fn(&str) -> Result<Case, String> + Send + Sync + 'a;

/// The [`CaseParser`] for `n k row col`.
pub(super) fn usual_case(text: &str, indexing: Indexing) -> Result<Case, String> {
    let map = ColumnMap::bare(4, Wanted::Cases).expect("a case has four columns");
    let case = map.read(&Fields::of(text, Separator::Blanks), indexing).map(|(case, _)| case);
    case.map_err(|cause| format!("is not one case like n k row col: {cause}"))
}

/// The two files of one test. Either may be missing.
pub struct Test {
    input: PathBuf,
    pub answer: PathBuf,
}

/// The tests in `folder`, in order of their names.
pub fn tests(folder: &Path) -> Result<Vec<Test>, Error> {
    let paths: io::Result<Vec<PathBuf>> =
        folder.read_dir().and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
    let paths =
        paths.map_err(|error| Error::Io(format!("cannot read {}: {error}", name(folder))))?;
    let is_test = |path: &&PathBuf| path.extension().is_some_and(|end| end == "in" || end == "ans");
    let inputs: BTreeSet<PathBuf> =
        paths.iter().filter(is_test).map(|path| path.with_extension("in")).collect();
    if inputs.is_empty() {
        return Err(Error::Input(format!(
            "{} holds no .in and .ans files; write some with verify cases --out, or name the files to read",
            name(folder)
        )));
    }
    Ok(inputs
        .into_iter()
        .map(|input| Test { answer: input.with_extension("ans"), input })
        .collect())
}

impl Test {
    pub fn case(&self, parse: &CaseParser<'_>) -> Result<Case, Error> {
        let refusal = |cause| Error::Input(format!("{} {cause}", name(&self.input)));
        parse(&read(&self.input)?).map_err(refusal)
    }

    /// The number in the `.ans` file, as it is written.
    pub(super) fn answer_text(&self) -> Result<String, Error> {
        let text = read(&self.answer)?.trim().to_owned();
        let refusal = |error| Error::Input(format!("{}: the answer {error}", name(&self.answer)));
        Number::check(&text).map(|()| text).map_err(refusal)
    }

    pub fn claim(&self, case: Case) -> Result<Claim, Error> {
        let (file, text) = (name(&self.answer).into(), self.answer_text()?);
        let row = Row { case, at: 1, numbers: Numbers::Written(&text, None) };
        Ok(row.claims(&file).next().expect("a row has a value"))
    }
}

fn read(path: &Path) -> Result<String, Error> {
    read_text(path, 2 * LONGEST_NUMBER)
        .map_err(|error| Error::Io(format!("cannot read {}: {error}", name(path))))
}
