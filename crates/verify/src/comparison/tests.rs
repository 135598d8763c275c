//! What samples say, against the whole range. The samples go through the steps of a real run.

use std::collections::BTreeMap;

use core_f64::textbook::{Memo, Table};
use knight_board::{Case, Square};
use knight_judge::case_list::Request;
use knight_judge::cases::{Range, Sample, Selection, Size};
use knight_judge::claim::{Claim, Number};
use knight_judge::judge::Judge;
use knight_judge::parallel::Progress;
use knight_judge::verdict::Amount;

use super::*;
use crate::run::run;
use crate::source::Claims;

type Answers = BTreeMap<Case, f64>;

struct Trial {
    request: Request,
    backward: Answers,
    forward: Answers,
}

impl Trial {
    fn new(boards: &str, moves: &str, min_answer: Option<&str>, grid: bool) -> Self {
        let range = Range { boards: boards.parse().unwrap(), moves: moves.parse().unwrap() };
        let (mut backward, mut forward) = (Answers::new(), Answers::new());
        let last = range.moves.ends()[1];
        for &board in range.boards.as_slice() {
            let mut memo = Memo::for_all_starts(board, last).unwrap();
            for start in board.squares() {
                let table = Table::new(Case::new(board, last, start).unwrap()).unwrap();
                for k in range.moves.iter() {
                    let case = Case::new(board, k, start).unwrap();
                    backward.insert(case, memo.probability(k, start).unwrap());
                    forward.insert(case, table.probability(k).unwrap());
                }
            }
        }
        let min_answer = min_answer.map(|least| Amount::parse(least).unwrap());
        let selection = Selection { range, sample: None, min_answer };
        Self { request: Request { selection, grid, ..Request::default() }, backward, forward }
    }

    /// Over a whole range, `turned` has the very errors of `backward`, but on other squares.
    fn answer(&self, name: &str, case: Case) -> f64 {
        let turned = Square::new(case.start().col(), case.start().row());
        match name {
            "backward" => self.backward[&case],
            "forward" => self.forward[&case],
            "turned" => self.backward[&Case::new(case.board(), case.moves(), turned).unwrap()],
            "chopped" => f64::from_bits(self.backward[&case].to_bits() & !3),
            _ => (0..case.moves()).fold(self.backward[&case], |p, _| p * 0.1 * 1.25 * 8.0),
        }
    }

    fn judge<const N: usize>(
        &self,
        names: [&str; N],
        sample: Option<Sample>,
    ) -> [Implementation; N] {
        let judge = Judge::new(Default::default(), Default::default());
        let mut request = self.request.clone();
        request.selection.sample = sample;
        let list = Arc::new(CaseList::choose(request, &judge).unwrap());
        names.map(|name| {
            let claim =
                |&case: &Case| Claim::computed(case, Number::Float(self.answer(name, case)));
            let claims = list.cases.iter().map(claim).collect();
            let mut source = Claims { list: list.clone(), claims, ..Claims::default() };
            let judged = run(Settings::default(), &mut source, &Progress::default()).unwrap();
            Implementation::judged(name.to_owned(), &judged.report, None)
        })
    }

    /// Asserts that at most one sample in 100 has a ± that misses. Gives the share that have a ±.
    fn share_with_interval(&self, size: Size, seeds: u64) -> f64 {
        let loops = ["backward", "forward", "drifting"];
        let (whole, mut printed, mut missed) = (self.judge(loops, None), 0, [0; 3]);
        for seed in 0..seeds {
            for (at, sample) in self.judge(loops, Some(Sample { size, seed })).iter().enumerate() {
                let Some(margin) = sample.uncertainty else { continue };
                printed += 1;
                missed[at] +=
                    u64::from((sample.rms.unwrap() - whole[at].rms.unwrap()).abs() > margin);
            }
        }
        assert!(missed.iter().all(|missed| missed * 100 <= seeds), "{missed:?} with {size:?}");
        println!("{size:?}: {missed:?} missed in {seeds}");
        f64::from(printed) / (3 * seeds) as f64
    }
}

#[test]
fn the_interval_holds_on_a_range_and_small_samples_have_none() {
    let trial = Trial::new("1-10", "0-100", None, false);
    assert_eq!(trial.share_with_interval(Size::Short, 400), 1.0);
    assert_eq!(trial.share_with_interval(Size::Count(20), 20), 0.0);
}

#[test]
fn the_interval_holds_on_one_board_at_one_k() {
    let share =
        |board, size, seeds| Trial::new(board, "30", None, false).share_with_interval(size, seeds);
    assert_eq!([share("8", Size::Count(60), 20), share("16", Size::Count(100), 100)], [0.0, 1.0]);
}

#[test]
fn the_interval_holds_with_a_least_answer() {
    let trial = |least| Trial::new("8-14", "0-40", Some(least), false);
    assert!(trial("0.003").share_with_interval(Size::Count(200), 400) > 0.9);
    assert_eq!(trial("0.5").share_with_interval(Size::Count(200), 10), 0.0);
}

#[test]
fn the_interval_holds_for_whole_boards_with_a_least_answer() {
    let trial = Trial::new("4-7", "0-100", Some("1e-15"), true);
    assert!(trial.share_with_interval(Size::Count(120), 100) > 0.5);
}

#[test]
fn a_sample_calls_no_false_winner_and_most_true_ones() {
    let trial = Trial::new("1-10", "0-100", None, false);
    let rank = |sample| Ranking::of(trial.judge(["chopped", "backward", "turned"], sample).into());
    assert!(rank(None).winner().is_none());
    let (mut false_winners, mut told_apart) = (0, 0);
    for seed in 0..100 {
        let ranking = rank(Some(Sample { size: Size::Count(300), seed }));
        let [first, _, last] = &ranking.implementations[..] else { panic!() };
        assert_eq!(last.name, "chopped");
        false_winners += u64::from(ranking.winner().is_some());
        told_apart += u64::from(first.beats(last));
    }
    assert!(false_winners <= 1 && told_apart > 50, "{false_winners}, {told_apart}");
}
