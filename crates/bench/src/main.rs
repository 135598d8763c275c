//! Times one library call for `peers/tables.py`: `time-library TASK BOARD K ROW COL`.
//!
//! The call is repeated for `BENCH_SECONDS`, or made once. The first line printed has the best time
//! in seconds and the answer, and the second the cost model's seconds and bytes.

use std::error::Error;
use std::hint::black_box;
use std::time::{Duration, Instant};

use core_f64::textbook::{Memo, Rolling};
use core_f64::{Case, Square, fast};
use knight_board::parse_whole;

type Outcome<T> = Result<T, Box<dyn Error>>;

fn best<T>(work: impl Fn() -> Outcome<T>, show: impl Fn(T) -> String) -> Outcome<()> {
    let budget: f64 = std::env::var("BENCH_SECONDS").map_or(Ok(0.0), |text| text.parse())?;
    let (began, mut best) = (Instant::now(), Duration::MAX);
    loop {
        let start = Instant::now();
        let answer = black_box(work()?);
        best = best.min(start.elapsed());
        if began.elapsed().as_secs_f64() >= budget {
            println!("{} {}", best.as_secs_f64(), show(answer));
            return Ok(());
        }
    }
}

fn main() -> Outcome<()> {
    let words: Vec<String> = std::env::args().skip(1).collect();
    let [task, board, moves, row, col] = words.as_slice() else {
        return Err("usage: time-library TASK BOARD K ROW COL".into());
    };
    let (board, moves, start) =
        (board.parse()?, parse_whole(moves)?, Square::new(row.parse()?, col.parse()?));
    let case = Case::new(board, moves, start)?;
    let cost = match task.as_str() {
        "f64" => {
            best(|| Ok(fast::probability(black_box(case))?), |chance| chance.to_string())?;
            core_f64::cost::fast(case)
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
        _ => return Err(format!("{task} is no task").into()),
    };
    println!("{} {}", cost.seconds(), cost.bytes());
    Ok(())
}
