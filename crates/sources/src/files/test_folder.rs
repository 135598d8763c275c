//! A folder of tests as `verify cases --out` writes it: `001.in` holds a case, and `001.ans` its answer.

use std::collections::BTreeSet;
use std::io;
use std::path::{Path, PathBuf};

use knight_board::Case;
use knight_judge::Error;
use knight_judge::claim::{Claim, LONGEST_NUMBER, Number};
use knight_judge::rows::{Numbers, Row};

use super::open::{name, read_text};
use crate::program::InputFormat;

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
    pub fn case(&self, format: &InputFormat) -> Result<Case, Error> {
        let (template, text) = (&format.template, read(&self.input)?);
        let text = match format.count_first {
            true => text.strip_prefix('1').filter(|rest| rest.starts_with(char::is_whitespace)),
            false => Some(text.as_str()),
        };
        text.and_then(|text| template.recognise(text, format.indexing)).ok_or_else(|| {
            let fix = "give the --input, --count-first and --one-based that it was written with";
            Error::Input(format!("{} is not one case like {template}; {fix}", name(&self.input)))
        })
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
