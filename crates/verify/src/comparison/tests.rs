//! What samples say, against the whole range.

use knight_board::{Case, Square};
use knight_judge::case_list::Request;
use knight_judge::cases::{Range, Sample, Selection, Size};
use knight_judge::claim::{Claim, Number};
use knight_judge::parallel::Progress;
use knight_judge::pipeline::{Pipeline, SourceOutput};

use super::*;

/// Judges a plain loop, the same loop on a turned board, and one that clears its last two bits.
/// Over a whole range, the first two have the very same errors, but on other squares.
struct Trial {
    range: Range,
    cases: Vec<Case>,
    plain: Vec<Claim>,
}

impl Trial {
    fn new(boards: &str, moves: &str) -> Self {
        let range = Range { boards: boards.parse().unwrap(), moves: moves.parse().unwrap() };
        let cases: Vec<Case> = range.cases().collect();
        let mut plain = for_scale::textbook(&cases, &Reference::default()).unwrap();
        plain.sort_by_key(|claim| claim.case);
        Self { range, cases, plain }
    }

    fn answer(&self, name: &str, case: Case) -> f64 {
        let turned = Square::new(case.start().col(), case.start().row());
        let asked = if name == "turned" {
            Case::new(case.board(), case.moves(), turned).unwrap()
        } else {
            case
        };
        let plain = self.plain[self.cases.binary_search(&asked).unwrap()]
            .value()
            .unwrap()
            .as_f64()
            .unwrap();
        if name == "chopped" { f64::from_bits(plain.to_bits() & !3) } else { plain }
    }

    fn judge(&self, name: &str, sample: Option<Sample>, grid: bool) -> Implementation {
        let (pipeline, progress) = (Pipeline::default(), Progress::default());
        let selection = Selection { range: self.range.clone(), sample, min_answer: None };
        let request = Request { selection, grid, ..Request::default() };
        let list = CaseList::choose(request, &pipeline.judge(&progress)).unwrap();
        let claim = |&case: &Case| Claim::computed(case, Number::Float(self.answer(name, case)));
        let run = pipeline.run_on(Some(&list), Vec::new(), &progress, |judge| {
            let tally = judge.judge_all(&mut Vec::from_iter(list.cases.iter().map(claim)))?;
            Ok(SourceOutput { tally, ..SourceOutput::default() })
        });
        Implementation::judged(name.to_owned(), &run.unwrap().0, None)
    }
}

#[test]
fn the_interval_holds_the_rms_of_the_whole_range_99_times_in_100() {
    for (boards, moves, size, grid, seeds) in [
        ("1-8", "0-22", Size::Short, false, 500),
        ("1-8", "0-22", Size::Count(50), false, 500),
        ("1-12", "0-100", Size::Count(200), false, 300),
        ("1-8", "0-60", Size::Count(60), true, 200),
    ] {
        let trial = Trial::new(boards, moves);
        let whole = trial.judge("plain", None, false).rms.unwrap();
        let is_missed = |&seed: &u64| {
            let sample = trial.judge("plain", Some(Sample { size, seed }), grid);
            (sample.rms.unwrap() - whole).abs() > sample.uncertainty.unwrap()
        };
        let misses = (0..seeds).filter(is_missed).count() as u64;
        assert!(misses * 100 <= seeds, "{misses} of {seeds} on {boards} and {moves} with {size:?}");
    }
}

#[test]
fn a_sample_calls_no_false_winner_and_most_true_ones() {
    let trial = Trial::new("1-10", "0-100");
    let rank = |sample| {
        let judged = ["chopped", "plain", "turned"].map(|name| trial.judge(name, sample, false));
        Ranking::new(judged.into(), None, Reference::default())
    };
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
