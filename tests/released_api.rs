//! Uses every public item of every release from outside, as a program written against one would.
//! A later release may add to this file, and may take nothing out.

use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::ops::{Add, Div, Mul};
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::str::FromStr;

use approx::{RelativeEq, UlpsEq};
use core_exact::{Decimal, Dyadic, Exact, Interval, rational};
use core_f64::bounds::Bound;
use core_f64::textbook::{Memo, Rolling, Table};
use core_f64::{Scaled, fast};
use knight_interval::Real;
use knight_machine::{Backend, BackendError, Cost};
use knight_verify::{
    Board, Case, Comparison, Error, ErrorsByMoves, Finding, Report, Square, Validator,
};
use num_bigint::BigUint;
use num_rational::BigRational;

type Outcome = Result<(), Box<dyn std::error::Error>>;

/// Compiles only if each type has those traits, and the ones that the compiler derives.
macro_rules! implements {
    ($($type:ty),+ => $($bounds:tt)+) => {{
        fn has<T: Debug + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + $($bounds)+>() {}
        $(has::<$type>();)+
    }};
}

const _: fn() = || {
    implements!(Board, Square, Case => Copy + Ord + Hash);
    implements!(Board, Backend => Copy + Eq + Display + FromStr);
    implements!(Error, knight_board::Error, core_f64::Error, core_exact::Error, BackendError => Clone + Eq + std::error::Error);
    implements!(Error => From<knight_board::Error> + From<core_f64::Error> + From<core_exact::Error>);
    implements!(core_f64::Error, core_exact::Error => From<BackendError>);
    implements!(Case, Exact, Decimal => Clone + Eq + Display);
    implements!(Bound => Copy + Eq);
    implements!(Scaled => Copy + PartialOrd + Display + Add + RelativeEq + UlpsEq);
    implements!(Table, Rolling, Memo, rational::AllStarts, Real => Clone);
    implements!(core_exact::AllStarts, core_exact::EnclosedStarts, core_exact::Landing => Sized);
    implements!(&Real => Add + Mul + Div);
    implements!(Dyadic, core_f64::Dyadic => Clone + Ord);
    implements!(Interval => Clone + Eq + From<Dyadic> + From<Exact>);
    implements!(Cost => Copy + Default + PartialEq);
    implements!(Validator => Clone + Default);
    implements!(Report, Finding => Clone + Display);
};

/// Its answer is 1/16.
fn case() -> Case {
    let (board, start): (core_f64::Board, core_exact::Square) = ("3".parse().unwrap(), CORNER);
    core_exact::Case::new(board, 2, start).unwrap()
}

const CORNER: core_f64::Square = Square::new(0, 0);

#[test]
fn boards_and_cases() -> Outcome {
    use knight_board::Error::*;
    let board: core_exact::Board = Board::new(5, 9)?;
    assert_eq!(
        (board.rows(), board.cols(), board.area(), board.is_square()),
        (5u64, 9u64, 45u128, false)
    );
    assert!(board.squares().clone().all(|square| board.contains(square)));
    let case: core_f64::Case = Case::one_based(Board::square(8)?, 30, 7, 5)?;
    assert_eq!(
        (case.board().rows(), case.moves(), case.start().row(), case.start().col()),
        (8, 30u64, 6u64, 4u64)
    );
    assert_eq!(knight_board::parse_whole("1e18")?, knight_board::LIMIT);
    for text in ["x", "-1", "0.5", "1e19"] {
        let error = knight_board::parse_whole(text).unwrap_err();
        assert!(
            matches!(error, NotANumber(quoted) | Negative(quoted) | Fractional(quoted) | TooLarge(quoted) | NotABoard(quoted) if quoted == text)
        );
    }
    assert_eq!(Board::square(0), Err(EmptyBoard));
    assert!(matches!(Case::new(board, 0, Square::new(5, 0)), Err(OffBoard { .. })));
    Ok(())
}

#[test]
fn the_float_core() -> Outcome {
    let (case, board, answer) = (case(), case().board(), Scaled::from_parts(1.0, -4));
    assert_eq!((Some(fast::probability(case)?), Scaled::from_f64(0.0625)), (answer, answer));
    let mut starts = fast::AllStarts::new(board, 2)?;
    starts.advance_to(2)?;
    assert_eq!(starts.get(CORNER), answer);
    assert!(matches!(
        starts.advance_to(3),
        Err(core_f64::Error::MoveOutOfRange(3)
            | core_f64::Error::OutOfMemory
            | core_f64::Error::Backend(_))
    ));
    assert_eq!(fast::Landing::new(case)?.get(CORNER).parts(), (1f64, -5i64));
    assert_eq!((Scaled::ZERO.to_f64(), Scaled::ONE.to_dyadic()), (0.0, Dyadic::new(1u8, 0)));

    let table = Table::new(case)?;
    assert_eq!((table.probability(2), table.standing(0, CORNER)), (Some(0.0625), Some(1.0)));
    assert_eq!(Rolling::new(case)?.advance_to(2)?, 0.0625);
    for mut memo in [Memo::new(case)?, Memo::for_all_starts(board, 2)?] {
        assert_eq!(memo.probability(2, CORNER), Some(0.0625));
    }
    let (fast, sound) = (Bound::fast(case), Bound::sound(case));
    assert_eq!((fast.relative(), sound.roundings(), sound.underflows()), (0f64, 25u128, 144u128));
    Ok(())
}

#[test]
fn the_exact_core() -> Outcome {
    use core_exact::Error::*;
    let (case, board, answer) = (case(), case().board(), BigRational::new(1.into(), 16.into()));
    let exact = core_exact::probability(case)?;
    assert_eq!((exact.walks(), exact.moves(), exact.to_f64()), (&BigUint::from(4u8), 2u64, 0.0625));
    assert_eq!(
        [exact.to_rational(), exact.clone().into(), rational::probability(case)?],
        [&answer; 3].map(Clone::clone)
    );
    assert_eq!(core_exact::enclose(case, 64u64)?.to_f64(), Some(0.0625));
    assert_eq!(core_exact::is_sure_to_survive(case), None::<bool>);
    assert_eq!(core_exact::is_sure_to_survive(Case::new(board, 0, CORNER)?), Some(true));
    let digits = core_exact::digits(case, 5usize)?;
    assert_eq!((digits.exponent(), digits.trimmed().to_string()), (-2i128, "6.25e-2".to_owned()));

    let mut starts = core_exact::AllStarts::new(board, 2)?;
    let mut enclosed = core_exact::EnclosedStarts::new(board, 2, 64)?;
    starts.advance_to(2).and(enclosed.advance_to(2))?;
    assert_eq!(
        (starts.get(CORNER), enclosed.get(CORNER).and_then(|bounds| bounds.to_f64())),
        (Some(exact), Some(0.0625))
    );
    assert_eq!(
        [starts.class(Square::new(3, 3)), enclosed.class(Square::new(3, 3))],
        [None::<usize>; 2]
    );
    assert!(matches!(
        starts.advance_to(3),
        Err(MoveOutOfRange(3) | OutOfMemory | TooManySquares | Unproven | Backend(_))
    ));
    assert_eq!(core_exact::Landing::new(case)?.get(CORNER).to_f64(), 0.03125);
    let mut literal = rational::AllStarts::new(board)?;
    (0..2).for_each(|_| literal.advance());
    assert_eq!(literal.get(CORNER), Some(&answer));
    Ok(())
}

#[test]
fn intervals() {
    let (half, one) = (Dyadic::from_f64(0.5).unwrap(), Dyadic::new(BigUint::from(1u8), 0i128));
    assert_eq!(
        (one.mantissa().bits(), one.exponent(), half.floor_log2(), half.to_f64()),
        (1, 0i128, Some(-1i128), 0.5)
    );
    let between = Interval::between(half.clone(), one.clone());
    assert_eq!((between.lower(), between.upper(), between.is_exact()), (&half, &one, false));
    assert_eq!(Interval::new(half.clone(), one.clone()), between);
    assert_eq!((between.is_tight(0u64), between.is_tight(2)), (true, false));
    let squared = between.times(&between, 64u64);
    assert_eq!((squared.lower().to_f64(), &squared), (0.25, &between.power(2u128, 64u64)));
    assert_eq!(Real::new(&between, 64).at_most(&Real::exact(one, 64)), Some(true));
    let six = Real::ten_to(1i128, 64).distance(&Real::whole(1u128, 64).scaled(2i128));
    assert_eq!(
        (six.enclosure(64).unwrap().to_f64(), six.digits(1).unwrap().exponent()),
        (Some(6.0), 0)
    );
}

#[test]
fn costs_and_back_ends() -> Outcome {
    use core_exact::cost as exact;
    use core_f64::cost as float;
    let of_case: [fn(Case) -> Cost; 8] = [
        float::fast,
        float::landing,
        float::table,
        float::rolling,
        float::memo,
        exact::probability,
        exact::landing,
        exact::rational,
    ];
    let of_board: [fn(Board, u64) -> Cost; 4] =
        [float::all_starts, float::memo_all_starts, exact::all_starts, exact::rational_all_starts];
    let (case, board) = (case(), case().board());
    let others = [
        exact::enclose(case, 64u64),
        exact::digits(case, 5usize),
        exact::fraction_text(2),
        exact::enclosed_starts(board, 2, 64u64),
        exact::enclosed_starts_with_stops(board, [1u64, 2], 2u64, 64u64),
        exact::walks_text(case, 10u32),
    ];
    let mut costs = of_case
        .map(|cost| cost(case))
        .into_iter()
        .chain(of_board.map(|cost| cost(board, 2)))
        .chain(others);
    assert!(costs.all(|cost| cost.seconds() < 1.0 && cost.can_allocate()));
    let unit = Cost::new(1.0, 1.0);
    assert_eq!((unit.then(unit).repeated(2.0).seconds(), unit.beside(unit).bytes()), (4.0, 2.0));
    let selected = Backend::selected()?;
    assert!(Backend::available().any(|backend| backend == selected));
    Ok(())
}

#[test]
fn the_validator() -> Outcome {
    let right = |case: Case| fast::probability(case).unwrap().to_f64();
    let validator = Validator::new("1-4", "0-3")?.sample(30usize).rel(1e-9)?.abs(0.0)?.ulps(4.0)?;
    validator.assert(right);
    // A chance of one half is its own complement, and the sample may hold some.
    let mut wrong = std::collections::BTreeSet::new();
    let report: Report = validator.judge(|case| {
        wrong.extend((right(case) != 0.5).then_some(case));
        1.0 - right(case)
    })?;
    assert_eq!(
        (report.passed(), report.cases(), report.failed()),
        (false, 30u64, wrong.len() as u64)
    );
    let (first, cause): (Option<Case>, Option<&'static str>) =
        (report.first_failure(), report.cause());
    assert!(first.is_some() && cause == Some("complement") && report.to_string().contains("FAIL"));
    match Validator::new("9-1", "0").unwrap_err() {
        Error::Input(message) | Error::Limit(message) | Error::Io(message) => {
            assert!(message.contains("reversed"))
        }
        Error::Case(knight_board::Error::EmptyBoard)
        | Error::Float(core_f64::Error::OutOfMemory)
        | Error::Exact(core_exact::Error::OutOfMemory) => panic!("the list is at fault"),
        _ => panic!("the list is at fault"),
    }
    Ok(())
}

#[test]
fn findings() -> Outcome {
    // The one wrong answer is 1/8 in place of 1/16.
    let solve = |asked: Case| {
        fast::probability(asked).unwrap().to_f64() * if asked == case() { 2.0 } else { 1.0 }
    };
    let report = Validator::new("3", "0-2")?.judge(solve)?;
    let failures: Vec<Finding> = report.failures().collect();
    let worst: Finding = report.worst().unwrap();
    assert_eq!(failures.iter().map(Finding::case).collect::<Vec<Case>>(), [case()]);
    assert_eq!((worst.case(), worst.rel(), worst.abs()), (case(), 1f64, 0.0625f64));
    assert!((worst.ulps() / 2f64.powi(52) - 1.0).abs() < 0.005, "three digits are promised");
    Ok(())
}

#[test]
fn single_precision() -> Outcome {
    let single = |case: Case| fast::probability(case).unwrap().to_f64() as f32;
    let validator = Validator::new("8", "0-20")?;
    validator.assert_f32(single);
    assert!(validator.judge_f32(single)?.passed());
    assert!(!validator.judge(|case| single(case).into())?.passed());
    Ok(())
}

#[test]
fn baselines_and_slack() -> Outcome {
    let folder = tempfile::tempdir()?;
    let (path, validator) = (folder.path().join("saved"), Validator::new("3", "2")?);
    let right = |case: Case| fast::probability(case).unwrap().to_f64();
    validator.clone().save_baseline(&path).assert(right);
    let one_ulp_off = |case: Case| right(case) * (1.0 + f64::EPSILON);
    let gate = validator.baseline(path);
    assert_eq!((gate.judge(right)?.passed(), gate.judge(one_ulp_off)?.passed()), (true, false));
    assert!(gate.slack(4f64)?.judge(one_ulp_off)?.passed());
    Ok(())
}

#[test]
fn measuring_and_comparing() -> Outcome {
    // These answers need no rounding, so the RMS of the right ones is 0.
    let right = |case: Case| fast::probability(case).unwrap().to_f64();
    let one_ulp_off = |case: Case| right(case) * (1.0 + f64::EPSILON);
    let validator = Validator::new("4", "1-2")?;
    let report = validator.judge(right)?;
    assert_eq!((report.rms_ulps(), report.rms_left_out()), (Some(0f64), 0u64));
    let last: ErrorsByMoves = report.by_moves().last().unwrap();
    assert_eq!((last.moves(), last.cases()), (2u64..=2, 16u64));
    assert_eq!((last.rms_ulps(), last.worst_ulps()), (Some(0f64), Some(0f64)));

    let comparison: Comparison = validator.compare(&[("off", &one_ulp_off), ("right", &right)])?;
    assert_eq!((comparison.passed(), comparison.winner()), (true, Some("right")));
    let reports: Vec<(&str, &Report)> = comparison.reports().collect();
    assert_eq!([reports[0].0, reports[1].0], ["right", "off"]);
    let formats: [[String; 3]; 2] = [
        [report.to_json(), report.to_markdown(), report.to_svg()],
        [comparison.to_json(), comparison.to_markdown(), comparison.to_svg()],
    ];
    for [json, markdown, svg] in formats {
        assert!(json.starts_with('{') && markdown.contains("PASS") && svg.contains("<svg"));
    }
    assert!(comparison.to_string().contains("right is the most accurate"));
    Ok(())
}
