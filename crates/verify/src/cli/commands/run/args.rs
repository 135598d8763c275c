//! The options of `verify run`, and what they mean together.

use std::path::PathBuf;
use std::sync::Arc;

use knight_judge::Error;
use knight_judge::case_list::CaseList;
use knight_judge::cases::{Indexing, Range, Shard, Size};
use knight_judge::judge::Judge;
use knight_programs::{InputFormat, Program};

use super::asking_args::AskingArgs;
use crate::cli::listed_cases;
use crate::cli::options::{FloatArg, JudgingArgs, SelectionArgs, read_case};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// A source file that defines knightProbability, or a folder of them: Python, JavaScript,
    /// TypeScript, C, C++, Java, Kotlin, C#, Go, Ruby or Rust. With --input, its own main is run
    #[arg(long, value_name = "FILE", conflicts_with = "program")]
    pub(super) solution: Option<PathBuf>,
    #[command(flatten)]
    selection: SelectionArgs,
    /// Exactly the cases of this file or folder, such as `verify cases` writes
    #[arg(long, value_name = "FILE", conflicts_with_all = ["boards", "moves", "sample", "seed", "all", "case"], hide_short_help = true)]
    pub(super) cases: Option<PathBuf>,
    /// Exactly this case
    #[arg(long, value_name = "BOARD,K,ROW,COL", conflicts_with_all = ["boards", "moves", "sample", "seed", "all"], hide_short_help = true)]
    case: Option<String>,
    /// Judge only part I of N: whole boards, balanced by cost
    #[arg(long, value_name = "I/N", hide_short_help = true)]
    pub(super) shard: Option<Shard>,
    #[command(flatten)]
    pub(super) asking: AskingArgs,
    #[command(flatten)]
    pub(super) float: FloatArg,
    #[command(flatten)]
    pub(super) judging: JudgingArgs,
}

impl Args {
    /// The cases to ask. A board that the solution's parameters cannot describe is refused.
    pub(crate) fn case_list(
        &self,
        judge: &Judge<'_>,
        indexing: Indexing,
    ) -> Result<Arc<CaseList>, Error> {
        self.asking.jobs()?;
        self.asking.program(None, indexing).check(&[])?;
        let format = self.asking.input.get(indexing);
        // The template of --grid has no start, so it cannot be the one in a folder of tests.
        let usual = InputFormat { indexing, ..InputFormat::default() };
        let of_tests = if self.asking.grid { &usual } else { &format };
        let is_each =
            self.asking.each || Program::new(self.asking.program.clone()).has_placeholders();
        let mut request = self
            .selection
            .request(if is_each { Size::Short } else { Size::Default }, self.asking.grid);
        request.shard = self.shard;
        let mut notes = Vec::new();
        if let Some(case) = &self.case {
            request.listed = Some(vec![read_case(&case.split(',').collect::<Vec<_>>(), indexing)?]);
        } else if let Some(path) = &self.cases {
            let read = listed_cases::read(path, of_tests, judge)?;
            (request.listed, notes) = (Some(read.0), read.1);
        }
        let mut list = CaseList::choose(request, judge)?;
        list.notes.splice(..0, notes);
        if self.solution.is_some() {
            self.asking.entry().check_boards(&list, &format)?;
        }
        Ok(Arc::new(list))
    }

    /// The subject of the report: the program, and the cases if they are not the default ones.
    pub(crate) fn subject(&self) -> String {
        let mut subject = self
            .solution
            .as_deref()
            .map_or_else(|| self.asking.command_words().join(" "), knight_files::name);
        let range = self.selection.get(Size::Default).range;
        subject.extend(
            (range != Range::default())
                .then(|| format!(", boards {}, moves {}", range.boards, range.moves)),
        );
        subject.extend(
            self.cases.as_ref().map(|path| format!(", the cases of {}", knight_files::name(path))),
        );
        subject.extend(self.case.as_ref().map(|case| format!(", case {case}")));
        subject
    }
}
