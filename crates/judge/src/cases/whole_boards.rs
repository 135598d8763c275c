//! With `--grid`, a program is given a board and a k, and answers for every start. We call that
//! board and k a *question*, and represent it by its case that starts from (0, 0).

use knight_board::{Case, Square};
use knight_machine::Cost;

use crate::Error;
use crate::limits::{CLAIM_BYTES, CLAIM_SECONDS, Limits};

/// The question that `case` is a part of.
pub fn question(case: Case) -> Case {
    Case::new(case.board(), case.moves(), Square::new(0, 0)).expect("every board has that square")
}

/// The questions that cover `cases`, in the same order. The cases of one question have to be adjacent.
pub fn questions(cases: &[Case]) -> Vec<Case> {
    let together = |a: &Case, b: &Case| (a.moves(), a.board()) == (b.moves(), b.board());
    cases.chunk_by(together).map(|same| question(same[0])).collect()
}

/// The number of squares on the boards of `questions`. Refuses more than the limits allow.
pub fn count_squares(questions: &[Case], limits: Limits) -> Result<usize, Error> {
    let count: f64 = questions.iter().map(|question| question.board().area() as f64).sum();
    admit(count, limits).map(|()| count as usize)
}

pub(super) fn admit(squares: f64, limits: Limits) -> Result<(), Error> {
    let cost = Cost::new(squares * CLAIM_SECONDS, squares * CLAIM_BYTES);
    limits.admit("every square of these boards", cost, "use smaller boards, or fewer of them")
}

/// Every start of each board and k among the ascending `cases`.
pub fn all_starts(cases: Vec<Case>, limits: Limits) -> Result<Vec<Case>, Error> {
    let questions = questions(&cases);
    let count = count_squares(&questions, limits)?;
    if count == cases.len() {
        return Ok(cases);
    }
    let mut cases = Vec::with_capacity(count);
    for question in questions {
        let (board, moves) = (question.board(), question.moves());
        cases.extend(board.squares().flat_map(|start| Case::new(board, moves, start)));
    }
    Ok(cases)
}
