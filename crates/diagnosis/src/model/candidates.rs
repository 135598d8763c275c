//! The models that are tried.

use std::iter::{once, repeat_n};

use super::walk::{Divisor, Edge, Model, Scope};
use knight_judge::witnesses::questions::REACH;
use knight_judge::witnesses::{KNIGHT, Move};

/// The longest list of moves that is read from answers.
const MOST_MOVES: usize = 16;

/// Every model with exactly this many faults. A fault is one move that is missing, extra or
/// mistyped, or one kind of mistake at any number of edges. k off by one counts as a second fault.
pub(crate) fn with_faults(faults: usize) -> impl Iterator<Item = Model> {
    let others = (faults > 1).then(|| in_moves_and_edges(faults - 1)).into_iter().flatten();
    let miscounted =
        others.flat_map(|model| [-1, 1].map(|more_moves| Model { more_moves, ..model.clone() }));
    in_moves_and_edges(faults).chain(miscounted)
}

fn in_moves_and_edges(faults: usize) -> impl Iterator<Item = Model> {
    (0..=faults).rev().flat_map(move |in_edges| {
        let lists = move_lists(faults - in_edges);
        boards(in_edges).into_iter().flat_map(move |(edges, scope)| {
            let models = lists.clone().into_iter().flat_map(with_divisors);
            models.map(move |model| Model { edges, scope, ..model })
        })
    })
}

fn with_divisors(moves: Vec<Move>) -> impl Iterator<Item = Model> {
    let model = Model { moves, ..Model::right() };
    let listed = (model.moves.len() != KNIGHT.len())
        .then(|| Model { divisor: Divisor::Listed, ..model.clone() });
    once(model).chain(listed)
}

/// The lists that are `faults` omissions, additions or replacements away from the knight's.
fn move_lists(faults: usize) -> Vec<Vec<Move>> {
    let span = || -REACH..=REACH;
    let any: Vec<Move> = span().flat_map(|row| span().map(move |col| Move(row, col))).collect();
    let (additions, mut lists) = (choices(&any, faults), Vec::new());
    for lacking in choices(&KNIGHT, faults).iter().filter(|list| list.is_sorted_by(|a, b| a < b)) {
        for extra in additions.iter().filter(|extra| extra.len().max(lacking.len()) == faults) {
            if !extra.iter().any(|step| lacking.contains(step)) {
                let kept = KNIGHT.iter().filter(|step| !lacking.contains(step));
                lists.push(kept.chain(extra).copied().collect());
            }
        }
    }
    lists
}

/// Every ascending list of at most `most` of the ascending `moves`, repeats allowed.
fn choices(moves: &[Move], most: usize) -> Vec<Vec<Move>> {
    let mut lists = vec![Vec::new()];
    for (at, &first) in moves.iter().enumerate().filter(|_| most > 0) {
        let rests = choices(&moves[at..], most - 1).into_iter();
        lists.extend(rests.map(|rest| once(first).chain(rest).collect()));
    }
    lists
}

/// The edges with exactly this many kinds of mistake, in each scope where those can arise.
fn boards(kinds: usize) -> Vec<([Edge; 4], Scope)> {
    use Edge::{Chessboard, Long, Open, OtherSide, Right, Short, Wraps};
    let mistakes = [Short, Long, Open, Wraps, Chessboard, OtherSide];
    let far = || once(Right).chain(mistakes);
    let near = || far().filter(|edge| ![Chessboard, OtherSide].contains(edge));
    let axis = || near().flat_map(|low| far().map(move |high| (low, high)));
    let all = axis().flat_map(|rows| axis().map(move |cols| [rows.0, rows.1, cols.0, cols.1]));
    let mut boards = Vec::new();
    for edges in all.filter(|all| mistakes.iter().filter(|one| all.contains(one)).count() == kinds)
    {
        let cuts = [Short, Chessboard, OtherSide].iter().any(|edge| edges.contains(edge));
        let of_start = [Scope::All, Scope::AllIfMoving].into_iter().filter(|_| cuts);
        let of_loops = [Scope::AllButLast, Scope::Last]
            .into_iter()
            .filter(|_| kinds > 0 && !edges.contains(&Wraps));
        let scopes = once(Scope::Landings).chain(of_start).chain(of_loops);
        boards.extend(scopes.map(|scope| (edges, scope)));
    }
    boards
}

/// The model with right edges and any list of moves that gives `answers` for one move from the
/// squares of [`one_move`](knight_judge::witnesses::questions::one_move).
///
/// A move up by d rows stays on the board from row d on, so the difference between the answers of
/// rows d and d − 1 is the share of those moves. Doing the same for columns leaves single moves.
pub(crate) fn read_from(answers: &[Vec<f64>]) -> Option<Model> {
    let mut shares = Vec::new();
    for (row_change, rows) in differences(answers.len()) {
        for (col_change, cols) in differences(answers[0].len()) {
            let terms = rows.iter().flat_map(|&(row, sign)| {
                cols.iter().map(move |&(col, other_sign)| answers[row][col] * sign * other_sign)
            });
            shares.push((Move(row_change, col_change), terms.sum::<f64>()));
        }
    }
    once(KNIGHT.len()).chain(1..=MOST_MOVES).find_map(|divisor| {
        let mut moves = Vec::new();
        for &(step, share) in &shares {
            let count = share * divisor as f64;
            let is_whole = (count - count.round()).abs() < 0.01 && (-0.5..2.5).contains(&count);
            moves.extend(repeat_n(step, is_whole.then_some(count.round() as usize)?));
        }
        // The knight's own moves, all taken twice, point to a wrong divisor and not to a wrong list.
        let is_knight = moves.chunk_by(Move::eq).map(|same| same[0]).eq(KNIGHT)
            && moves.len().is_multiple_of(KNIGHT.len());
        let divisor = match divisor {
            _ if is_knight || !(1..=MOST_MOVES).contains(&moves.len()) => return None,
            8 => Divisor::Eight,
            _ if divisor == moves.len() => Divisor::Listed,
            _ => return None,
        };
        Some(Model { moves, divisor, ..Model::right() })
    })
}

/// For each change along an axis of `lines` lines, the lines and signs whose sum picks it out.
fn differences(lines: usize) -> Vec<(i64, Vec<(usize, f64)>)> {
    let (reach, last) = ((lines - 1) / 2, lines - 1);
    let back = (1..=reach).rev().map(|by| (-(by as i64), vec![(by, 1.0), (by - 1, -1.0)]));
    let on = (1..=reach).map(|by| (by as i64, vec![(last - by, 1.0), (last - by + 1, -1.0)]));
    let none = (0, vec![(0, 1.0), (last, 1.0), (reach, -1.0)]);
    back.chain([none]).chain(on).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use knight_judge::witnesses::questions::one_move;

    #[test]
    fn every_list_one_fault_away_is_read_back_from_its_answers() {
        let lists = move_lists(1);
        assert_eq!(lists.len(), 8 + 49 + 8 * 48);
        for mut model in lists.into_iter().flat_map(with_divisors) {
            model.moves.sort_unstable();
            for board in ["7", "8x1000"] {
                let rows = one_move(board.parse().unwrap()).into_iter();
                let answers: Vec<Vec<f64>> = rows
                    .map(|row| row.into_iter().map(|case| model.answer(case)).collect())
                    .collect();
                assert_eq!(read_from(&answers).as_ref(), Some(&model));
            }
        }
    }
}
