//! What a program with given faults would answer.

use knight_board::{Board, Case};

use knight_judge::witnesses::{KNIGHT, Move};

/// Up to this many moves, following every walk costs less than filling a table.
const FEW_MOVES: u64 = 2;
/// Further than any walk goes, with room to add a side to it.
const ENDLESS: i64 = i64::MAX / 2;

/// Where a program takes one edge of the board to be.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Edge {
    Right,
    /// One line too far in.
    Short,
    /// One line too far out.
    Long,
    /// The edge is never checked.
    Open,
    /// A knight that crosses it comes back at the opposite edge.
    Wraps,
    /// The edge of an 8×8 board, whatever the real size.
    Chessboard,
    /// Rows are held to the number of columns, or columns to the number of rows.
    OtherSide,
}

/// Which squares of a walk are held to the faulty edges. The others are held to the right ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Scope {
    /// A test before each move.
    Landings,
    /// A test at the top of a recursion.
    All,
    /// A test at the top of a recursion, but after the test for k = 0.
    AllIfMoving,
    /// The range of a loop over the squares that moves are made from.
    AllButLast,
    /// The range of the loop that adds up the last table.
    Last,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Divisor {
    Eight,
    /// The length of the list of moves.
    Listed,
    /// The number of moves that stay on the board.
    Legal,
    /// One division at the end, by the number of walks. A walk that leaves the board stops there.
    Walks,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Model {
    pub(crate) moves: Vec<Move>,
    /// Top, bottom, left and right.
    pub(crate) edges: [Edge; 4],
    pub(crate) scope: Scope,
    pub(crate) divisor: Divisor,
    /// How many more moves it makes than it is asked to.
    pub(crate) more_moves: i64,
}

/// The rows, or the columns, that count as on the board.
#[derive(Clone, Copy)]
struct Axis {
    side: i64,
    first: i64,
    last: i64,
    wraps: [bool; 2],
}

impl Axis {
    fn pair(board: Board, [top, bottom, left, right]: [Edge; 4]) -> [Self; 2] {
        let (rows, cols) = (board.rows() as i64, board.cols() as i64);
        [Self::new(rows, cols, top, bottom), Self::new(cols, rows, left, right)]
    }

    fn new(side: i64, other_side: i64, low: Edge, high: Edge) -> Self {
        let gain = |edge| match edge {
            Edge::Right | Edge::Wraps => 0,
            Edge::Short => -1,
            Edge::Long => 1,
            Edge::Open => ENDLESS,
            Edge::Chessboard => 8 - side,
            Edge::OtherSide => other_side - side,
        };
        let wraps = [low, high].map(|edge| edge == Edge::Wraps);
        Self { side, first: -gain(low), last: side - 1 + gain(high), wraps }
    }

    fn land(self, mut at: i64) -> Option<i64> {
        if at < 0 && self.wraps[0] {
            at += self.side;
        } else if at >= self.side && self.wraps[1] {
            at -= self.side;
        }
        (self.first..=self.last).contains(&at).then_some(at)
    }

    /// The first line that a walk of `length` lines from `start` can visit, and how many it can.
    fn window(self, start: i64, length: i64) -> (i64, i64) {
        let length = length + if self.wraps.contains(&true) { self.side } else { 0 };
        let first = (start - length).max(self.first.min(0));
        (first, (start + length).min(self.last.max(self.side - 1)) - first + 1)
    }
}

type Position = [i64; 2];

impl Model {
    /// A program with no fault.
    pub(crate) fn right() -> Self {
        let (scope, divisor) = (Scope::Landings, Divisor::Eight);
        Self { moves: KNIGHT.to_vec(), edges: [Edge::Right; 4], scope, divisor, more_moves: 0 }
    }

    /// About how many moves [`Self::answer`] has to try.
    pub(crate) fn work(&self, case: Case) -> f64 {
        let (case, moves) = (self.taken_as(case), self.moves.len() as f64);
        if case.moves() <= FEW_MOVES {
            return moves.powi(case.moves() as i32);
        }
        let [(_, rows), (_, cols)] = self.window(case);
        rows as f64 * cols as f64 * case.moves() as f64 * moves
    }

    pub(crate) fn answer(&self, case: Case) -> f64 {
        let case = self.taken_as(case);
        let is_checked = match self.scope {
            Scope::Landings => false,
            Scope::All => true,
            Scope::AllIfMoving | Scope::AllButLast => case.moves() > 0,
            Scope::Last => case.moves() == 0,
        };
        let ([rows, cols], start) = (Axis::pair(case.board(), self.edges), start(case));
        if is_checked && rows.land(start[0]).and(cols.land(start[1])).is_none() {
            0.0
        } else if case.moves() <= FEW_MOVES && self.divisor != Divisor::Walks {
            self.by_walks(case.board(), start, case.moves())
        } else {
            self.by_table(case)
        }
    }

    fn taken_as(&self, case: Case) -> Case {
        let moves = case.moves().saturating_add_signed(self.more_moves);
        Case::new(case.board(), moves, case.start()).unwrap_or(case)
    }

    fn by_walks(&self, board: Board, from: Position, moves: u64) -> f64 {
        if moves == 0 {
            return 1.0;
        }
        let axes = self.axes(board, moves);
        let after = self.landings(axes, from).map(|to| self.by_walks(board, to, moves - 1));
        after.sum::<f64>() * self.share(axes, from)
    }

    fn by_table(&self, case: Case) -> f64 {
        let [(top, rows), (left, cols)] = self.window(case);
        let index = |[row, col]: Position| ((row - top) * cols + col - left) as usize;
        let mut now = vec![0.0; (rows * cols) as usize];
        now[index(start(case))] = 1.0;
        // The walks that have stayed and that have left, each divided by 8^(moves so far).
        let (mut stayed, mut left_board) = (1.0, 0.0);
        for moves in (1..=case.moves()).rev() {
            let (axes, mut next) = (self.axes(case.board(), moves), vec![0.0; now.len()]);
            for (at, chance) in (0..).zip(&now).filter(|&(_, &chance)| chance > 0.0) {
                let from = [top + at / cols, left + at % cols];
                let share = chance * self.share(axes, from);
                self.landings(axes, from).for_each(|to| next[index(to)] += share);
            }
            let staying: f64 = next.iter().sum();
            (now, stayed, left_board) = (next, staying, left_board / 8.0 + (stayed - staying));
        }
        let is_ratio = self.divisor == Divisor::Walks && stayed > 0.0;
        if is_ratio { stayed / (stayed + left_board) } else { stayed }
    }

    /// The edges for the next move, when `moves` are left.
    fn axes(&self, board: Board, moves: u64) -> [Axis; 2] {
        let is_faulty = match self.scope {
            Scope::AllButLast => moves > 1,
            Scope::Last => moves == 1,
            _ => true,
        };
        Axis::pair(board, if is_faulty { self.edges } else { [Edge::Right; 4] })
    }

    fn landings(&self, [rows, cols]: [Axis; 2], from: Position) -> impl Iterator<Item = Position> {
        let land = move |by: &Move| Some([rows.land(from[0] + by.0)?, cols.land(from[1] + by.1)?]);
        self.moves.iter().filter_map(land)
    }

    /// The chance of each move from a square.
    fn share(&self, axes: [Axis; 2], from: Position) -> f64 {
        let divisor = match self.divisor {
            Divisor::Eight | Divisor::Walks => 8,
            Divisor::Listed => self.moves.len(),
            Divisor::Legal => self.landings(axes, from).count().max(1),
        };
        1.0 / divisor as f64
    }

    fn window(&self, case: Case) -> [(i64, i64); 2] {
        let reach = self.moves.iter().map(|by| by.0.abs().max(by.1.abs())).max().unwrap_or(0);
        let (axes, start) = (Axis::pair(case.board(), self.edges), start(case));
        [0, 1].map(|axis| axes[axis].window(start[axis], reach * case.moves() as i64))
    }
}

fn start(case: Case) -> Position {
    [case.start().row() as i64, case.start().col() as i64]
}

#[cfg(test)]
mod tests {
    use knight_board::Square;

    use super::*;

    fn case(board: &str, moves: u64, row: u64, col: u64) -> Case {
        Case::new(board.parse().unwrap(), moves, Square::new(row, col)).unwrap()
    }

    #[test]
    fn the_model_without_a_fault_gives_the_truth() {
        for case in [case("3", 2, 0, 0), case("5x9", 9, 4, 2), case("1e18", 7, 3, 99)] {
            let truth = core_f64::fast::probability(case).unwrap().to_f64();
            assert_eq!(Model::right().answer(case), truth, "{case}");
        }
    }

    #[test]
    fn the_table_agrees_with_following_every_walk() {
        let edges = [Edge::Right, Edge::Short, Edge::Long, Edge::Open, Edge::Wraps];
        for code in 0..edges.len().pow(4) {
            let mut model = Model::right();
            model.moves[code % 8] = Move(3, -1);
            model.edges = [0, 1, 2, 3].map(|at| edges[code / edges.len().pow(at) % edges.len()]);
            model.scope = [Scope::Landings, Scope::AllButLast, Scope::Last][code % 3];
            for case in [case("1", 3, 0, 0), case("4x6", 3, 3, 1), case("30", 3, 1, 28)] {
                let by_walks = model.by_walks(case.board(), start(case), 3);
                assert_eq!(model.by_table(case), by_walks, "{case} {model:?}");
            }
            assert!(model.work(case("1e18", 10u64.pow(18), 0, 0)) > 1e18);
        }
    }
}
