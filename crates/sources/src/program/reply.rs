//! What a program said.

use knight_board::{Board, Case, Square};
use knight_judge::claim::{Answer, Claim, Fault, Number};

/// All that a program said to some cases.
#[derive(Debug, Default)]
pub struct Replies {
    /// One for each case, in the same order.
    pub replies: Vec<Reply>,
    /// Where a case was asked again and got a different answer, its index and that answer.
    pub others: Vec<(usize, Reply)>,
    /// Whether the first run was ended for its silence, and a longer one then answered every case.
    pub(crate) was_slow: bool,
    /// Whether a batch had a fault that none of its parts showed.
    pub(super) fails_only_in_batch: bool,
    /// Whether several copies shared the cases, where one process would have had them all.
    pub(super) was_split: bool,
    /// Whether it ever printed anything.
    pub(super) heard_anything: bool,
    /// Whether an answer was picked out of other text.
    pub(super) had_text: bool,
    /// The case that ended the work, because its fault took so long that no other is waited for.
    pub(crate) gave_up_at: Option<Case>,
}

/// What became of one case.
#[derive(Clone, Debug, PartialEq)]
pub enum Reply {
    /// The program printed `text`, which reads as `value`.
    Answer { text: String, value: Number },
    /// The program printed a number for each square of the case's board, row by row.
    Board(Vec<Cell>),
    /// The program gave no usable answer.
    Fault(Fault),
    /// Faults on other cases ended the work first.
    Unjudged,
}

/// One number of a board.
#[derive(Clone, Debug)]
pub struct Cell {
    pub(super) value: Number,
    /// `None` if a driver handed over the bits of an f64.
    pub(super) text: Option<Box<str>>,
}

impl Reply {
    /// Whether both are answers, and were printed alike.
    pub(super) fn is_same_answer(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Answer { text, .. }, Self::Answer { text: other, .. }) => text == other,
            (Self::Board(cells), Self::Board(other)) => cells == other,
            _ => false,
        }
    }

    /// What the reply says about `case`. Of a fault on a board, only the first square keeps the
    /// standard error.
    pub(super) fn claim(&self, case: Case, is_first: bool) -> Claim {
        let answer = match self {
            Self::Answer { text, value } => {
                Answer::Number { value: value.clone(), text: Some(text.as_str().into()) }
            }
            Self::Board(cells) => {
                return cells[place(case.board(), case.start())].claim(case);
            }
            Self::Fault(Fault { kind, detail, stderr }) => {
                let stderr = if is_first { stderr.clone() } else { String::new() };
                Answer::Fault(Box::new(Fault { kind: *kind, detail: detail.clone(), stderr }))
            }
            Self::Unjudged => Answer::Missing,
        };
        Claim { case, answer, origin: None }
    }
}

/// The place of `start` among the squares of `board`, row by row.
pub(super) fn place(board: Board, start: Square) -> usize {
    (start.row() * board.cols() + start.col()) as usize
}

impl Cell {
    #[inline]
    pub(super) fn claim(&self, case: Case) -> Claim {
        let answer = Answer::Number { value: self.value.clone(), text: self.text.clone() };
        Claim { case, answer, origin: None }
    }
}

/// Cells are equal if they were printed alike, so a NaN equals itself and −0 does not equal 0.
impl PartialEq for Cell {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        let bits = |cell: &Self| cell.value.as_f64().map(f64::to_bits);
        self.text == other.text && bits(self) == bits(other)
    }
}
