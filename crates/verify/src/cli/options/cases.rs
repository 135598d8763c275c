//! The options that say which cases are meant.

use clap::Args;
use knight_board::{Case, parse_whole};
use knight_judge::Error;
use knight_judge::case_list::Request;
use knight_judge::cases::{Boards, Indexing, Moves, Range, Sample, Selection, Size};
use knight_judge::verdict::Amount;
use knight_programs::{InputFormat, Template, has_passes};

use super::values::{positive, seed};

// Read as text, so that a bad number is reported like any other bad input: in JSON if that is asked.
#[derive(Args)]
#[command(allow_negative_numbers = true)]
pub(crate) struct CaseArgs {
    /// The side of a square board, or ROWSxCOLS
    board: Option<String>,
    /// The number of moves
    #[arg(value_name = "K")]
    moves: Option<String>,
    /// The row of the start, from 0
    row: Option<String>,
    /// The column of the start, from 0
    col: Option<String>,
}

impl CaseArgs {
    pub(crate) fn case(&self, indexing: Indexing) -> Result<Case, Error> {
        let words = [&self.board, &self.moves, &self.row, &self.col].into_iter().flatten();
        read_case(&words.map(String::as_str).collect::<Vec<_>>(), indexing)
    }
}

pub(crate) fn read_case(words: &[&str], indexing: Indexing) -> Result<Case, Error> {
    let &[board, moves, row, col] = words else {
        return Err(Error::Input(
            "a case is BOARD K ROW COL, like 8 30 6 4; verify --help lists the commands".to_owned(),
        ));
    };
    let named = |name: &'static str| move |error| Error::Input(format!("{name}: {error}"));
    let board = board.parse().map_err(named("BOARD"))?;
    let [moves, row, col] = [("K", moves), ("ROW", row), ("COL", col)]
        .map(|(name, text)| parse_whole(text).map_err(named(name)));
    indexing.case(board, moves?, row?, col?).map_err(Error::Input)
}

#[derive(Args)]
pub(crate) struct RangeArgs {
    /// Boards, like 1-25,5x9 [default: 1-25]
    #[arg(long, value_name = "LIST", allow_hyphen_values = true)]
    boards: Option<Boards>,
    /// Numbers of moves, like 0-100,500 [default: 0-100]
    #[arg(long, value_name = "LIST", allow_hyphen_values = true)]
    moves: Option<Moves>,
}

impl RangeArgs {
    pub(crate) fn get(&self) -> Range {
        Range {
            boards: self.boards.clone().unwrap_or_default(),
            moves: self.moves.clone().unwrap_or_default(),
        }
    }
}

#[derive(Args)]
pub(crate) struct SelectionArgs {
    #[command(flatten)]
    range: RangeArgs,
    /// N cases, spread over the range [default: many small cases, and some hundreds of others]
    #[arg(long, value_name = "N", value_parser = positive, allow_negative_numbers = true, hide_short_help = true)]
    sample: Option<u64>,
    /// Choose another sample [default: 0]
    #[arg(long, value_name = "S", value_parser = seed, allow_negative_numbers = true, hide_short_help = true)]
    seed: Option<u64>,
    /// Every case of the range
    #[arg(long, conflicts_with_all = ["sample", "seed"])]
    all: bool,
    /// Leave out cases whose answer is below E
    #[arg(long, value_name = "E", value_parser = Amount::parse, allow_hyphen_values = true, hide_short_help = true)]
    min_answer: Option<Amount>,
}

impl SelectionArgs {
    /// `default` is the size of the sample if none was given.
    pub(crate) fn get(&self, default: Size) -> Selection {
        let count = |count| Size::Count(usize::try_from(count).unwrap_or(usize::MAX));
        let (size, seed) = (self.sample.map_or(default, count), self.seed.unwrap_or(0));
        let sample = (!self.all).then_some(Sample { size, seed });
        Selection { range: self.range.get(), sample, min_answer: self.min_answer.clone() }
    }

    /// These cases, or with `grid` their whole boards.
    pub(crate) fn request(&self, default: Size, grid: bool) -> Request {
        let (selection, is_default) = (self.get(default), !self.is_given());
        let is_planned = grid.then_some(has_passes as _);
        Request { selection, is_default, grid, is_planned, ..Request::default() }
    }

    pub(crate) fn is_given(&self) -> bool {
        let has_range = self.range.boards.is_some() || self.range.moves.is_some();
        has_range || self.sample.or(self.seed).is_some() || self.all || self.min_answer.is_some()
    }
}

#[derive(Args, Clone, Default)]
pub(crate) struct InputArgs {
    // The help cannot spell out the default, because clap turns `{n}` into a line break.
    /// What a case looks like on standard input, with n, rows, cols, k, row and col in braces, like
    /// "{rows} {cols}\n{k} {row} {col}" [default: n, k, row and col on one line]
    #[arg(long, value_name = "TEMPLATE")]
    pub(crate) input: Option<Template>,
    /// Put the number of cases on a line before them
    #[arg(long, hide_short_help = true)]
    pub(crate) count_first: bool,
}

impl InputArgs {
    pub(crate) fn get(&self, indexing: Indexing) -> InputFormat {
        InputFormat {
            template: self.input.clone().unwrap_or_default(),
            count_first: self.count_first,
            indexing,
        }
    }
}
