//! Tables of results with chosen errors, and the files that hold them.

use crate::shell::Shell;

/// The results of the backward loop on a square board, by k and then row by row.
#[derive(Clone)]
pub(crate) struct Table {
    pub(crate) side: usize,
    pub(crate) boards: Vec<Vec<f64>>,
}

/// A seeded stream of random numbers.
pub(crate) fn random(seed: u64) -> impl FnMut() -> usize {
    let mut state = seed.wrapping_mul(0x9e37_79b9_7f4a_7c15);
    move || {
        state = state.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (state >> 33) as usize
    }
}

impl Table {
    /// `order` shuffles the eight moves.
    pub(crate) fn new(side: usize, last_move: usize, order: u64) -> Self {
        let mut moves = [(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)];
        let mut draw = random(order);
        (1..8).for_each(|last| moves.swap(last, draw() % (last + 1)));
        let step = |now: &Vec<f64>| {
            let chance = |at: usize| {
                let from = |&(down, right): &(isize, isize)| {
                    let [row, col] = [
                        (at / side).wrapping_add_signed(down),
                        (at % side).wrapping_add_signed(right),
                    ];
                    if row < side && col < side { now[row * side + col] } else { 0.0 }
                };
                moves.iter().map(from).sum::<f64>() / 8.0
            };
            Some((0..side * side).map(chance).collect())
        };
        let boards = std::iter::successors(Some(vec![1.0; side * side]), step);
        Self { side, boards: boards.take(last_move + 1).collect() }
    }

    /// Moves each result after 20 moves by up to `ulps`.
    pub(crate) fn with_noise(mut self, ulps: u64) -> Self {
        let mut draw = random(ulps);
        for chance in self
            .boards
            .iter_mut()
            .skip(21)
            .flatten()
            .filter(|it| (1e-300..1.0 - 1e-14).contains(*it))
        {
            *chance = f64::from_bits(chance.to_bits() + draw() as u64 % (2 * ulps + 1) - ulps);
        }
        self
    }

    /// `n,k,row,col,value` for each cell.
    pub(crate) fn rows(&self) -> impl Iterator<Item = String> {
        let side = self.side;
        self.boards.iter().enumerate().flat_map(move |(moves, board)| {
            let row = move |(at, chance)| {
                format!("{side},{moves},{},{},{chance:?}\n", at / side, at % side)
            };
            board.iter().enumerate().map(row)
        })
    }

    /// Writes the boards from `first` on as a `.npy` file, in which a single board is 2D.
    pub(crate) fn save(&self, shell: &Shell, name: &str, first: usize) {
        let (side, boards) = (self.side, &self.boards[first..]);
        let count = if boards.len() > 1 { format!("{}, ", boards.len()) } else { String::new() };
        let header = format!(
            "{{'descr': '<f8', 'fortran_order': False, 'shape': ({count}{side}, {side})}}\n"
        );
        let mut bytes =
            [b"\x93NUMPY\x01\x00", &(header.len() as u16).to_le_bytes()[..], header.as_bytes()]
                .concat();
        bytes.extend(boards.iter().flatten().flat_map(|chance| chance.to_le_bytes()));
        std::fs::write(path(shell, name), bytes).unwrap();
    }
}

pub(crate) fn path(shell: &Shell, name: &str) -> String {
    format!("{}/{name}", shell.run("pwd").stdout.trim())
}
