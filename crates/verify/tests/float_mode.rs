//! The function runs in the caller's floating-point mode, and nothing else depends on that mode.

use std::collections::HashMap;

use knight_machine::FloatMode;
use knight_verify::{Board, Case, Report, Validator};
use rayon::ThreadPoolBuilder;

fn texts(report: &Report) -> Vec<String> {
    let worst = report.worst().unwrap();
    let figures = [report.rms_ulps(), report.rms_uncertainty_ulps(), report.mean_ulps()];
    let figures = figures.into_iter().flatten().chain([worst.ulps(), worst.rel(), worst.abs()]);
    let figures = figures.chain(report.by_moves().filter_map(|point| point.worst_ulps()));
    let mut texts =
        vec![report.to_string(), report.to_json(), report.to_markdown(), report.to_svg()];
    texts.extend([worst.to_string(), format!("{:?}", Vec::from_iter(figures.map(f64::to_bits)))]);
    texts
}

/// All that the library says of some results. Those on 3×3 are subnormal from 512 moves on, and in
/// f32 from 64.
fn outputs(answers: &HashMap<Case, (f64, f32)>, mode: FloatMode) -> Vec<String> {
    let answer = |case| {
        assert_eq!(FloatMode::current(), mode);
        answers[&case]
    };
    let right = |case| answer(case).0;
    let not_zero = |case| f64::from_bits(right(case).to_bits().max(1 << 40));
    let (tiny, ordinary) = (Validator::new("3", "500-540"), Validator::new("3,6", "0-70"));
    let (tiny, ordinary) = (tiny.unwrap(), ordinary.unwrap());
    let least = std::hint::black_box(f64::from_bits(3));
    let reports = [
        tiny.judge(right),
        tiny.judge(not_zero),
        tiny.clone().abs(least).unwrap().judge(right),
        ordinary.clone().rel(1.1e-16).unwrap().judge(right),
        ordinary.clone().sample(200).judge(right),
        ordinary.judge_f32(|case| answer(case).1),
        Validator::new("6", "70").unwrap().judge(right),
    ];
    let reports = reports.map(Result::unwrap);
    let verdicts = reports.each_ref().map(Report::passed);
    assert_eq!(verdicts, [true, false, true, false, true, true, true], "{mode:?}");

    let nudged = |case| f64::from_bits(right(case).to_bits() & !1);
    let comparison =
        ordinary.sample(200).compare(&[("right", &right), ("nudged", &nudged)]).unwrap();
    // The other forms of a comparison have the times of its functions.
    let json = comparison.to_json();
    let untimed = json.lines().filter(|line| !line.contains("\"seconds\"")).collect();
    let ranked = [untimed, comparison.to_svg(), format!("{:?}", comparison.winner())];
    assert_eq!(FloatMode::current(), mode);
    reports.iter().flat_map(texts).chain(ranked).collect()
}

#[test]
fn every_mode_gives_the_reports_of_the_default_and_is_left_as_it_was() {
    let mut answers = HashMap::new();
    for (side, moves) in (0..=70).map(|k| (6, k)).chain((0..=540).map(|k| (3, k))) {
        let board = Board::square(side).unwrap();
        for case in board.squares().map(|start| Case::new(board, moves, start).unwrap()) {
            let chance = core_f64::fast::probability(case).unwrap().to_f64();
            answers.insert(case, (chance, chance as f32));
        }
    }
    let expected = outputs(&answers, FloatMode::DEFAULT);
    for mode in FloatMode::others() {
        let pool = ThreadPoolBuilder::new().num_threads(2).start_handler(move |_| mode.set());
        let found = pool.build().unwrap().install(|| outputs(&answers, mode));
        found
            .iter()
            .zip(&expected)
            .for_each(|(found, expected)| assert_eq!(found, expected, "{mode:?}"));
    }
}
