//! A chance for each square of a board.

use core_f64::fast;
use knight_board::{Case, Square};
use knight_judge::cases::sides;
use knight_judge::claim::{Number, Precision};
use knight_judge::reference::{AllStarts, LONGEST_FRACTION, Plan, Reference, Truth};
use knight_judge::wording::plural;
use knight_judge::{Error, verdict};
use knight_machine::Cost;
use knight_report::map::{Map, SquareError};

use super::solve::Solver;

/// The time and memory for one square, apart from its fraction.
const SQUARE: (f64, f64) = (5e-6, 200.0);

/// Where the knight of `case` lands if `is_landing`, and else the survival of every start.
pub(crate) fn map(
    solver: Solver<'_>,
    case: Case,
    is_landing: bool,
    with_errors: bool,
) -> Result<Map, Error> {
    let (board, reference) = (case.board(), Reference { kind: None, limits: solver.limits });
    let plan = reference.plan_map(board, case.moves());
    let cost = cost(case, is_landing, with_errors.then_some(&plan));
    solver.begin("this map", cost, "use a smaller board or fewer moves")?;

    let (shape, moves) = (sides(board), plural(case.moves(), "move"));
    let (title, chances) = if is_landing {
        let (landing, (row, col)) = (fast::Landing::new(case)?, solver.indexing.show(case.start()));
        let title = format!("Where the knight stands on {shape} after {moves} from ({row}, {col})");
        (title, board.squares().map(|square| landing.get(square)).collect())
    } else {
        let mut starts = fast::AllStarts::new(board, case.moves())?;
        starts.advance_to(case.moves())?;
        let chance = |square| starts.get(square).expect("the square is on the board");
        let title = format!("The chance of staying on {shape} for {moves}, from each start");
        (title, board.squares().map(chance).collect())
    };
    let mut map = Map { title, board, indexing: solver.indexing, chances, errors: Vec::new() };
    if with_errors && is_landing {
        let landing = core_exact::Landing::new(case)?;
        find_errors(&mut map, case.moves(), &reference, |square| Ok(landing.get(square).into()))?;
    } else if with_errors {
        let mut truths = AllStarts::new(&plan, board, case.moves())?;
        truths.advance_to(case.moves())?;
        find_errors(&mut map, case.moves(), &reference, |square| truths.truth(square))?;
    }
    Ok(map)
}

fn find_errors(
    map: &mut Map,
    moves: u64,
    reference: &Reference,
    truth: impl Fn(Square) -> Result<Truth, Error>,
) -> Result<(), Error> {
    for (square, &chance) in map.board.squares().zip(&map.chances) {
        // Landing chances are exact, so only a survival chance is ever tightened.
        let (case, mut truth) = (Case::new(map.board, moves, square)?, truth(square)?);
        let ulps =
            |truth: &Truth| verdict::ulps(Some(&Number::Wide(chance)), truth, Precision::F64, 3);
        let ulps = reference.refine_until(case, &mut truth, ulps)?;
        map.errors.push(SquareError { fraction: truth.fraction(LONGEST_FRACTION), ulps });
    }
    Ok(())
}

/// `reference` is the plan for the survival chances, if exact values are asked for at all.
fn cost(case: Case, is_landing: bool, reference: Option<&Plan>) -> Cost {
    let squares = case.board().area() as f64;
    let floats = if is_landing {
        core_f64::cost::landing(case)
    } else {
        core_f64::cost::all_starts(case.board(), case.moves())
    };
    let exact = reference.map_or(Cost::default(), |plan| {
        let fraction =
            core_exact::cost::fraction_text(case.moves().min(LONGEST_FRACTION as u64 / 2));
        let counts = if is_landing { core_exact::cost::landing(case) } else { plan.cost };
        counts.beside(Cost::new(squares * fraction.seconds(), squares * fraction.bytes() / 2.0))
    });
    floats.then(exact).beside(Cost::new(squares * SQUARE.0, squares * SQUARE.1))
}
