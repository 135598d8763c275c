//! What even samples say, against the whole range.

use knight_board::{Case, Square};
use knight_judge::cases::{Range, Selection};
use knight_judge::claim::{Claim, Number};
use knight_judge::parallel::Progress;
use knight_judge::pipeline::{Pipeline, SourceOutput};

use super::*;

fn judged(name: &str, mut claims: Vec<Claim>) -> Implementation {
    let run = Pipeline::default().run(&Progress::default(), |judge| {
        Ok(SourceOutput { tally: judge.judge_all(&mut claims)?, ..SourceOutput::default() })
    });
    Implementation::judged(name.to_owned(), &run.unwrap().0, None)
}

#[test]
fn a_sample_holds_the_whole_rms_and_calls_no_false_winner() {
    const SEEDS: u64 = 200;
    let range = Range { boards: "1-10".parse().unwrap(), ..Range::default() };
    let (all, reference): (Vec<Case>, _) = (range.cases().collect(), Reference::default());
    let mut plain = for_scale::textbook(&all, &reference).unwrap();
    plain.sort_by_key(|claim| claim.case);
    let plain =
        |case: Case| plain[all.binary_search(&case).unwrap()].value().unwrap().as_f64().unwrap();
    // Over the whole range this has the very errors of `plain`, but on other squares.
    let turned = |case: Case| {
        plain(
            Case::new(
                case.board(),
                case.moves(),
                Square::new(case.start().col(), case.start().row()),
            )
            .unwrap(),
        )
    };
    let chopped = |case: Case| f64::from_bits(plain(case).to_bits() & !3);
    let rank = |sample: Option<Sample>, functions: &[(&str, &dyn Fn(Case) -> f64)]| {
        let selection = Selection { range: range.clone(), sample, min_answer: None };
        let request = Request { selection, ..Request::default() };
        let list =
            CaseList::choose(request, &Pipeline::default().judge(&Progress::default())).unwrap();
        let cases = &list.cases;
        let judge = |(name, function): &(&str, &dyn Fn(Case) -> f64)| {
            judged(
                name,
                cases
                    .iter()
                    .map(|&case| Claim::computed(case, Number::Float(function(case))))
                    .collect(),
            )
        };
        Ranking::new(functions.iter().map(judge).collect(), Some(&list), reference)
    };
    let functions: [(&str, &dyn Fn(Case) -> f64); 3] =
        [("plain", &plain), ("turned", &turned), ("chopped", &chopped)];

    let whole = rank(None, &functions);
    assert!(whole.winner().is_none() && whole.implementations[2].name == "chopped");
    let rms = |name: &str| {
        whole.implementations.iter().find(|one| one.name == name).unwrap().rms.unwrap()
    };
    let (mut misses, mut told_apart) = (0, 0);
    for seed in 0..SEEDS {
        let sample = rank(Some(Sample { size: Size::Even(DEFAULT_SAMPLE), seed }), &functions);
        let is_missed = |one: &&Implementation| {
            (one.rms.unwrap() - rms(&one.name)).abs() > one.uncertainty.unwrap()
        };
        misses += sample.implementations.iter().filter(is_missed).count();
        let [first, _, last] = &sample.implementations[..] else { panic!() };
        assert!(sample.winner().is_none() && last.name == "chopped", "seed {seed}");
        told_apart += u64::from(sample.is_better(first, last));
    }
    // At 1 in 100, 600 figures miss 6 times, with a standard deviation of 2.4.
    assert!(misses <= 13 && told_apart * 2 > SEEDS, "{misses} misses, {told_apart} told apart");
}
