//! Our side of `peers/compare.py`: `contender TASK BOARD K ROW COL` does one task for about a second.
//!
//! With `ONCE` set it does the task once, as a measurement of memory needs.
//! It prints the best time in seconds and the answer, and then the cost model's seconds and bytes.

use std::error::Error;
use std::hint::black_box;
use std::time::{Duration, Instant};

use core_f64::textbook::{Memo, Rolling};
use core_f64::{Board, Case, Square, fast};
use knight_bench::plain_counts;

type Outcome<T> = Result<T, Box<dyn Error>>;

fn best<T>(work: impl Fn() -> Outcome<T>, show: impl Fn(T) -> String) -> Outcome<()> {
    let (began, mut best) = (Instant::now(), Duration::MAX);
    loop {
        let start = Instant::now();
        let answer = black_box(work()?);
        best = best.min(start.elapsed());
        if began.elapsed() > Duration::from_secs(1) || std::env::var_os("ONCE").is_some() {
            println!("{} {}", best.as_secs_f64(), show(answer));
            return Ok(());
        }
    }
}

fn main() -> Outcome<()> {
    let words: Vec<String> = std::env::args().skip(1).collect();
    let [task, board, moves, row, col] = words.as_slice() else {
        return Err("usage: contender TASK BOARD K ROW COL".into());
    };
    let (board, moves, start) =
        (board.parse()?, moves.parse()?, Square::new(row.parse()?, col.parse()?));
    let case = Case::new(board, moves, start)?;
    let cost = match task.as_str() {
        "f64" => {
            best(|| Ok(fast::probability(black_box(case))?), |chance| chance.to_string())?;
            core_f64::cost::fast(case)
        }
        "all-starts" => {
            let work = || {
                let mut starts = fast::AllStarts::new(board, moves)?;
                starts.advance_to(moves)?;
                Ok(starts.get(start).ok_or("the start is off the board")?)
            };
            best(work, |chance| chance.to_string())?;
            core_f64::cost::all_starts(board, moves)
        }
        "rolling" => {
            best(|| Ok(Rolling::new(case)?.advance_to(moves)?), |chance| chance.to_string())?;
            core_f64::cost::rolling(case)
        }
        "memo" => {
            best(
                || Ok(Memo::new(case)?.probability(moves, start)),
                |chance| format!("{chance:?}"),
            )?;
            core_f64::cost::memo(case)
        }
        "landing" => {
            best(|| Ok(fast::Landing::new(case)?.get(start)), |chance| chance.to_string())?;
            core_f64::cost::landing(case)
        }
        "exact" => {
            best(
                || Ok(core_exact::probability(black_box(case))?),
                |exact| format!("{:x}", exact.walks()),
            )?;
            core_exact::cost::probability(case)
        }
        "rational" => {
            best(|| Ok(core_exact::rational::probability(case)?), |fraction| fraction.to_string())?;
            core_exact::cost::rational(case)
        }
        "digits" => {
            best(|| Ok(core_exact::digits(case, 20)?), |digits| digits.to_string())?;
            core_exact::cost::digits(case, 20)
        }
        "plain-range" => {
            let boards = || (1..=board.rows()).flat_map(Board::square);
            best(
                || Ok(boards().map(|board| plain_counts(board, moves).len()).sum::<usize>()),
                |starts| starts.to_string(),
            )?;
            return Ok(());
        }
        _ => return Err(format!("{task} is no task").into()),
    };
    println!("{} {}", cost.seconds(), cost.bytes());
    Ok(())
}
