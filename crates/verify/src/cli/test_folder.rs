//! A folder of tests as `verify cases --out` writes it: `001.in` holds a case, and `001.ans` its answer.

use std::collections::BTreeSet;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use knight_board::Case;

use super::files;
use super::options::InputArgs;
use crate::Error;
use crate::base::Base;
use crate::claim::{Answer, Claim, Origin};
use crate::value::{LONGEST_NUMBER, Value};

/// The two files of one test. Either may be missing.
pub(super) struct Test {
    input: PathBuf,
    pub(super) answer: PathBuf,
}

/// The tests in `folder`, in order of their names.
pub(super) fn tests(folder: &Path) -> Result<Vec<Test>, Error> {
    let paths: io::Result<Vec<PathBuf>> =
        folder.read_dir().and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
    let paths = paths
        .map_err(|error| Error::Io(format!("cannot read {}: {error}", files::name(folder))))?;
    let is_test = |path: &&PathBuf| path.extension().is_some_and(|end| end == "in" || end == "ans");
    let inputs: BTreeSet<PathBuf> =
        paths.iter().filter(is_test).map(|path| path.with_extension("in")).collect();
    if inputs.is_empty() {
        return Err(Error::Input(format!(
            "{} holds no .in and .ans files; write some with verify cases --out, or name the files to read",
            files::name(folder)
        )));
    }
    Ok(inputs
        .into_iter()
        .map(|input| Test { answer: input.with_extension("ans"), input })
        .collect())
}

impl Test {
    pub(super) fn case(&self, shape: &InputArgs, base: Base) -> Result<Case, Error> {
        let (template, text) = (shape.input.clone().unwrap_or_default(), read(&self.input)?);
        let text = match shape.count_first {
            true => text.strip_prefix('1').filter(|rest| rest.starts_with(char::is_whitespace)),
            false => Some(text.as_str()),
        };
        text.and_then(|text| template.recognise(text, base)).ok_or_else(|| {
            let fix = "give the --input, --count-first and --one-based that it was written with";
            Error::Input(format!(
                "{} is not one case like {template}; {fix}",
                files::name(&self.input)
            ))
        })
    }

    pub(super) fn claim(&self, case: Case) -> Result<Claim, Error> {
        let (file, text) = (files::name(&self.answer), read(&self.answer)?);
        let value = Value::parse(&text)
            .map_err(|error| Error::Input(format!("{file}: the answer {error}")))?;
        let answer = Answer::Number { value, text: Some(text.trim().into()) };
        Ok(Claim { case, answer, origin: Some(Origin { file: file.into(), line: 1 }) })
    }
}

fn read(path: &Path) -> Result<String, Error> {
    let (mut bytes, longest) = (Vec::new(), 2 * LONGEST_NUMBER);
    match files::open(path)?.take(longest as u64).read_to_end(&mut bytes) {
        Ok(length) if length < longest => Ok(crate::table::decode::text(&bytes).into_owned()),
        Ok(_) => Err(Error::Input(format!("{} is too long for one test", files::name(path)))),
        Err(error) => Err(Error::Io(format!("cannot read {}: {error}", files::name(path)))),
    }
}
