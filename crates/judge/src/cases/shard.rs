//! One part of a range, for one job of a CI matrix.

use std::collections::BTreeSet;
use std::fmt;
use std::str::FromStr;

use knight_board::{Board, parse_whole};

use crate::Error;

/// Part `index` of `count`, from 1. It is written `2/4`.
#[derive(Clone, Copy, Debug)]
pub struct Shard {
    index: u64,
    count: u64,
}

impl Shard {
    /// This part's share of `boards`, which are given with their costs.
    ///
    /// The costliest board is placed first, and each goes to the part that costs least so far. The
    /// costs are whole numbers that depend on the cases alone, so every machine makes the same parts.
    pub fn boards(self, mut boards: Vec<(u128, Board)>) -> Result<BTreeSet<Board>, Error> {
        if self.index > boards.len() as u64 {
            return Err(Error::Input(format!(
                "shard {self} has no cases: there are only {} boards; use fewer shards",
                boards.len()
            )));
        }
        boards.sort_unstable();
        let mut parts: BTreeSet<(u128, u64)> =
            (1..=self.count.min(boards.len() as u64)).map(|part| (0, part)).collect();
        let mut ours = BTreeSet::new();
        while let Some(((cost, board), (load, part))) = boards.pop().zip(parts.pop_first()) {
            parts.insert((load.saturating_add(cost.max(1)), part));
            ours.extend((part == self.index).then_some(board));
        }
        Ok(ours)
    }
}

impl FromStr for Shard {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (index, count) = text.split_once('/').unwrap_or_default();
        match (parse_whole(index), parse_whole(count)) {
            (Ok(index), Ok(count)) if (1..=count).contains(&index) => Ok(Self { index, count }),
            _ => Err("write I/N with I from 1 to N, like 2/4".to_owned()),
        }
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.index, self.count)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn parts_cover_each_board_once_and_weigh_about_the_same() {
        let boards: Vec<(u128, Board)> =
            (1..=25).flat_map(Board::square).map(|board| (board.area(), board)).collect();
        for count in 1..=8 {
            let parts: Vec<_> = (1..=count)
                .map(|index| Shard { index, count }.boards(boards.clone()).unwrap())
                .collect();
            let mut all: Vec<Board> = parts.iter().flatten().copied().collect();
            all.sort();
            assert!(all.iter().eq(boards.iter().map(|(_, board)| board)));
            let heaviest = parts
                .iter()
                .map(|part| part.iter().map(|board| board.area()).sum::<u128>())
                .max()
                .unwrap();
            assert!(heaviest * u128::from(count) < 5525 * 11 / 10, "{count} parts");
        }
        assert!(Shard { index: 26, count: 30 }.boards(boards).is_err());
    }
}
