//! Ranges of cases: some boards, some numbers of moves, and every start.

use std::fmt;
use std::str::FromStr;

use knight_board::{Board, Case, parse_whole};

/// The most boards in a range. Each board has a line in a baseline and a test case in JUnit.
const MOST_BOARDS: usize = 100_000;

/// Boards, in order and each once. They are written like `1-25,5x9`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Boards(Vec<Board>);

/// Numbers of moves, as ascending runs with both ends included. They are written like `0-100,500`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Moves(Vec<(u64, u64)>);

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Range {
    pub boards: Boards,
    pub moves: Moves,
}

/// Splits `3-5` into `3` and `5`, and `4` into `4` and `4`. It does not split at the sign of `-4` or `1e-3`.
fn ends(item: &str) -> Result<(&str, &str), String> {
    let item = item.trim();
    let is_dash = |&(at, _): &(usize, &str)| at > 0 && !item[..at].ends_with(['e', 'E', 'x']);
    let ends = item
        .match_indices('-')
        .find(is_dash)
        .map_or((item, item), |(at, _)| (&item[..at], &item[at + 1..]));
    if ends.1.trim().is_empty() {
        return Err("the list has an empty item or an open range; write it like 1-25,30".to_owned());
    }
    Ok(ends)
}

fn run(item: &str) -> Result<(u64, u64), String> {
    let (first, last) = ends(item)?;
    let parse = |end: &str| parse_whole(end).map_err(|error| error.to_string());
    ascending(parse(first)?, parse(last)?)
}

fn ascending(first: u64, last: u64) -> Result<(u64, u64), String> {
    let reversed = || format!("the range {first}-{last} is reversed; write {last}-{first}");
    (first <= last).then_some((first, last)).ok_or_else(reversed)
}

impl Boards {
    pub fn new(boards: impl IntoIterator<Item = Board>) -> Result<Self, String> {
        let mut boards: Vec<Board> = boards.into_iter().take(MOST_BOARDS + 1).collect();
        if boards.is_empty() || boards.len() > MOST_BOARDS {
            return Err(format!("a range needs between 1 and {MOST_BOARDS} boards"));
        }
        boards.sort_unstable();
        boards.dedup();
        Ok(Self(boards))
    }

    pub fn as_slice(&self) -> &[Board] {
        &self.0
    }
}

impl Default for Boards {
    fn default() -> Self {
        Self((1..=25).flat_map(Board::square).collect())
    }
}

impl FromStr for Boards {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let mut boards = Vec::new();
        for item in text.split(',') {
            let (first, last) = ends(item)?;
            let parse = |end: &str| end.parse::<Board>().map_err(|error| error.to_string());
            let (first, last) = (parse(first)?, parse(last)?);
            if first == last {
                boards.push(first);
            } else if first.is_square() && last.is_square() {
                let (first, last) = ascending(first.rows(), last.rows())?;
                let room = (MOST_BOARDS + 1).saturating_sub(boards.len());
                boards.extend((first..=last).take(room).flat_map(Board::square));
            } else {
                let advice = "list rectangles one by one, like 2x5,2x6";
                return Err(format!("a range holds square boards only; {advice}"));
            }
        }
        Self::new(boards)
    }
}

impl fmt::Display for Boards {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (squares, rectangles): (Vec<Board>, Vec<Board>) =
            self.0.iter().partition(|board| board.is_square());
        let sides =
            Moves::merged(squares.iter().map(|board| (board.rows(), board.rows())).collect());
        let sides = (!squares.is_empty()).then(|| sides.to_string());
        let items = sides.into_iter().chain(rectangles.iter().map(Board::to_string));
        f.write_str(&items.collect::<Vec<_>>().join(","))
    }
}

impl Moves {
    fn merged(mut runs: Vec<(u64, u64)>) -> Self {
        runs.sort_unstable();
        runs.dedup_by(|later, earlier| {
            let touches = later.0 <= earlier.1 + 1;
            if touches {
                earlier.1 = earlier.1.max(later.1);
            }
            touches
        });
        Self(runs)
    }

    pub fn iter(&self) -> impl Iterator<Item = u64> + Clone {
        self.0.iter().flat_map(|&(first, last)| first..=last)
    }

    pub fn count(&self) -> u64 {
        self.0.iter().map(|(first, last)| last - first + 1).sum()
    }

    /// The number of moves at `index` in ascending order, or the largest if `index` is past the
    /// end.
    pub fn nth(&self, mut index: u64) -> u64 {
        for &(first, last) in &self.0 {
            match index.checked_sub(last - first + 1) {
                Some(rest) => index = rest,
                None => return first + index,
            }
        }
        self.0.last().map_or(0, |run| run.1)
    }

    pub(super) fn contains(&self, moves: u64) -> bool {
        self.0.iter().any(|&(first, last)| (first..=last).contains(&moves))
    }

    pub fn between(first: u64, last: u64) -> Self {
        Self(vec![(first, last)])
    }

    /// Whether all of `other` are among these.
    pub fn covers(&self, other: &Self) -> bool {
        other.0.iter().all(|run| self.0.iter().any(|ours| ours.0 <= run.0 && run.1 <= ours.1))
    }

    /// The smallest and the largest number of moves.
    pub fn ends(&self) -> [u64; 2] {
        [self.nth(0), self.nth(u64::MAX)]
    }
}

impl Default for Moves {
    fn default() -> Self {
        Self(vec![(0, 100)])
    }
}

impl FromStr for Moves {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        text.split(',').map(run).collect::<Result<_, _>>().map(Self::merged)
    }
}

impl fmt::Display for Moves {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let items = self.0.iter().map(|(first, last)| match first == last {
            true => first.to_string(),
            false => format!("{first}-{last}"),
        });
        f.write_str(&items.collect::<Vec<_>>().join(","))
    }
}

impl Range {
    /// The number of cases. It is a float because a range can hold more than 2¹²⁸.
    pub fn count(&self) -> f64 {
        self.boards.0.iter().map(|board| board.area() as f64).sum::<f64>()
            * self.moves.count() as f64
    }

    /// Every case with `moves` moves, smallest first.
    pub fn cases_at(&self, moves: u64) -> impl Iterator<Item = Case> {
        let on = move |&board: &Board| {
            board.squares().flat_map(move |start| Case::new(board, moves, start))
        };
        self.boards.0.iter().flat_map(on)
    }

    /// Every case, smallest first.
    pub fn cases(&self) -> impl Iterator<Item = Case> {
        self.moves.iter().flat_map(|moves| self.cases_at(moves))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_classic_range_has_its_cases_in_order() {
        let cases: Vec<Case> = Range::default().cases().collect();
        assert_eq!((cases.len(), Range::default().count()), (558_025, 558_025.0));
        assert!(cases.is_sorted());
    }

    #[test]
    fn lists_are_sorted_and_merged() {
        assert_eq!("5x9, 3-5,8x8,2,4".parse::<Boards>().unwrap().to_string(), "2-5,8,5x9");
        let moves: Moves = "1e3,4-9,0-3,5,20".parse().unwrap();
        assert_eq!((moves.to_string().as_str(), moves.count()), ("0-9,20,1000", 12));
        assert_eq!((moves.nth(9), moves.nth(10), moves.ends()), (9, 20, [0, 1000]));
    }

    #[test]
    fn bad_lists_name_their_fault() {
        for (text, fault) in [
            ("9-3", "write 3-9"),
            ("", "empty"),
            ("1,,2", "empty"),
            ("4-", "open"),
            ("-4", "negative"),
            ("1e-3", "fractional"),
            ("1-2-3", "not a"),
        ] {
            assert!(text.parse::<Moves>().unwrap_err().contains(fault), "{text}");
            assert!(text.parse::<Boards>().unwrap_err().contains(fault), "{text}");
        }
        for (text, fault) in
            [("0-3", "empty"), ("1-1e18", "100000 boards"), ("2x3-2x9", "one by one")]
        {
            assert!(text.parse::<Boards>().unwrap_err().contains(fault), "{text}");
        }
    }
}
