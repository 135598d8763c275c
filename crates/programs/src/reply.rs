//! What a program said.

use std::iter::repeat_n;
use std::time::Duration;

use knight_board::{Board, Case, Square};
use knight_diagnosis::inconsistency::are_alike;
use knight_judge::claim::{Answer, Claim, Fault, Number};

/// All that a program said to some cases.
#[derive(Debug, Default)]
pub struct Replies {
    /// One for each case, in the same order.
    pub replies: Vec<Reply>,
    /// Each later reply to a case that was asked again, with the index of the case.
    pub(super) others: Vec<(usize, Reply)>,
    /// What each copy of the program was asked.
    pub(super) copies: Vec<Asked>,
    /// Whether the first run was ended for its silence, and a longer one then answered every case.
    pub(super) was_slow: bool,
    /// Whether a batch had a fault that none of its parts showed, or a case had one only the second time.
    pub(super) fails_only_in_batch: bool,
    /// The time that the program took.
    pub(super) elapsed: Duration,
    /// Whether it ever printed anything.
    pub(super) heard_anything: bool,
    /// Whether an answer was picked out of other text.
    pub(super) had_text: bool,
    /// The case that took so long to fail that the remaining cases were not asked.
    pub(super) gave_up_at: Option<Case>,
}

/// What one copy of a program was asked.
#[derive(Debug)]
pub(super) struct Asked {
    /// The index of the case that was asked in each turn.
    turns: Vec<usize>,
    /// The replies of the last turns, in which cases were asked for the second time.
    second_replies: Vec<Reply>,
}

impl Replies {
    pub(super) fn unjudged(count: usize) -> Self {
        Self { replies: vec![Reply::Unjudged; count], ..Self::default() }
    }

    /// Adds `theirs`, the replies of one copy to the cases at the indices `turns`. After the `first`
    /// turns, those are second questions.
    pub(super) fn add(&mut self, turns: Vec<usize>, first: usize, mut theirs: Self) {
        theirs.replies.resize(turns.len(), Reply::Unjudged);
        let second_replies = theirs.replies.split_off(first);
        for (&index, reply) in turns.iter().zip(theirs.replies) {
            self.replies[index] = reply;
        }
        let later = theirs.others.into_iter().chain((first..).zip(second_replies.iter().cloned()));
        let later = later.filter(|(_, reply)| *reply != Reply::Unjudged);
        self.others.extend(later.map(|(turn, reply)| (turns[turn], reply)));
        // A driver's hang is blamed on the running case, without asking that case alone.
        let is_new_fault = |(&index, reply): (&usize, &Reply)| {
            matches!(reply, Reply::Fault(_)) && !matches!(self.replies[index], Reply::Fault(_))
        };
        self.fails_only_in_batch |= theirs.fails_only_in_batch
            || turns[first..].iter().zip(&second_replies).any(is_new_fault);
        self.copies.push(Asked { turns, second_replies });
        self.was_slow |= theirs.was_slow;
        self.heard_anything |= theirs.heard_anything;
        self.had_text |= theirs.had_text;
        self.gave_up_at = self.gave_up_at.or(theirs.gave_up_at);
    }

    /// Whether any reply, first or second, is a fault.
    pub(super) fn has_fault(&self) -> bool {
        let others = self.others.iter().map(|(_, reply)| reply);
        self.replies.iter().chain(others).any(|reply| matches!(reply, Reply::Fault(_)))
    }

    /// Finds where a copy first gave `answer` to the case at `index`, and returns the indices of the
    /// cases that this copy was asked before.
    pub(super) fn asked_before(&self, index: usize, answer: &Claim) -> Option<&[usize]> {
        self.copies.iter().find_map(|Asked { turns, second_replies }| {
            let first = repeat_n(&self.replies[index], turns.len() - second_replies.len());
            let turn =
                turns.iter().zip(first.chain(second_replies)).position(|(&asked, reply)| {
                    asked == index && are_alike(&reply.claim(answer.case, false), answer)
                })?;
            Some(&turns[..turn])
        })
    }
}

/// What became of one case.
#[derive(Clone, Debug, PartialEq)]
pub enum Reply {
    /// The program printed `text`, which reads as `value`.
    Answer { text: String, value: Number },
    /// The program printed a number for each square of the case's board, row by row.
    Board(Vec<Printed>),
    /// The program gave no usable answer.
    Fault(Fault),
    /// Faults on other cases ended the work first.
    Unjudged,
}

/// One number of a board.
#[derive(Clone, Debug)]
pub struct Printed {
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

    /// What the reply says about each of the `cases` of its question.
    pub(super) fn claims(&self, cases: &[Case]) -> impl Iterator<Item = Claim> {
        cases.iter().enumerate().map(|(index, &case)| self.claim(case, index == 0))
    }

    /// What the reply says about `case`. A fault on a board is claimed for every square, so to save
    /// memory its standard error is copied only if `is_first`.
    pub(super) fn claim(&self, case: Case, is_first: bool) -> Claim {
        let answer = match self {
            Self::Answer { text, value } => {
                Answer::Number { value: value.clone(), text: Some(text.as_str().into()) }
            }
            Self::Board(cells) => return cells[place(case.board(), case.start())].claim(case),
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

impl Printed {
    #[inline]
    pub(super) fn claim(&self, case: Case) -> Claim {
        let answer = Answer::Number { value: self.value.clone(), text: self.text.clone() };
        Claim { case, answer, origin: None }
    }
}

/// Two numbers are equal if they were printed alike, so a NaN equals itself and −0 does not equal 0.
impl PartialEq for Printed {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        let bits = |cell: &Self| cell.value.as_f64().map(f64::to_bits);
        self.text == other.text && bits(self) == bits(other)
    }
}
