//! Hands the result of checking files to the pipeline.

use knight_judge::pipeline::SourceOutput;

use crate::files::Checked;

impl From<Checked> for SourceOutput<'_> {
    fn from(Checked { tally, cases, notes, errors }: Checked) -> Self {
        Self { tally, cases, notes, errors, ..Self::default() }
    }
}
