//! `verify map`.

use core_f64::fast;
use knight_board::{Case, Square};
use knight_machine::Cost;

use super::args::{self, MapFormat};
use super::options::read_case;
use super::{Context, files, terminal};
use crate::base::{Base, sides};
use crate::reference::{Pass, Plan, Reference};
use crate::report::heat_map::Map;
use crate::report::plural;
use crate::truth::{LONGEST_FRACTION, Truth};
use crate::value::{Value, wide_text};
use crate::{Error, judge};

/// The time and memory for one square, apart from its fraction.
const SQUARE: (f64, f64) = (5e-6, 200.0);
/// Each square is an element of the picture, and viewers give up not far past this many.
const MOST_DRAWN: u128 = 250_000;

pub(super) fn run(args: &args::Map, context: &Context) -> Result<(), Error> {
    let case = match args.from.as_ref().map(|from| from.split_once(',')) {
        Some(Some((row, col))) => read_case(&[&args.board, &args.moves, row, col], context.base)?,
        Some(None) => return Err(Error::Input("--from takes ROW,COL, like 0,0".to_owned())),
        None => read_case(&[&args.board, &args.moves, "0", "0"], Base::Zero)?,
    };
    if args.svg.is_some() && case.board().area() > MOST_DRAWN {
        return Err(Error::Limit(
            "--svg draws at most 250,000 squares; use --format csv".to_owned(),
        ));
    }
    files::check_outputs(args.svg.as_deref().as_slice(), &[])?;

    let (is_landing, reference) =
        (args.from.is_some(), Reference { kind: None, limits: context.limits });
    let plan = reference.plan_pass(case.board(), [case.moves(); 2], case.board().area() as f64, 1);
    let (map, text) = context.work(|progress| {
        let cost = cost(case, is_landing, (args.format == MapFormat::Csv).then_some(&plan));
        context.limits.admit("this map", cost, "use a smaller board or fewer moves")?;
        progress.begin(1, cost.seconds());
        let map = map(case, is_landing, context.base)?;
        let text = match args.format {
            MapFormat::Text => map.text(),
            MapFormat::Csv if is_landing => {
                let landing = core_exact::Landing::new(case)?;
                csv(&map, case, &reference, |square| Ok(landing.get(square).into()))?
            }
            MapFormat::Csv => {
                let mut pass = Pass::new(&plan, case.board(), case.moves())?;
                pass.advance_to(case.moves())?;
                csv(&map, case, &reference, |square| pass.truth(square))?
            }
        };
        Ok((map, text))
    })?;
    args.svg.iter().try_for_each(|path| files::write(path, &map.svg()))?;
    terminal::print(&text)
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

fn map(case: Case, is_landing: bool, base: Base) -> Result<Map, Error> {
    let (board, moves) = (case.board(), plural(case.moves(), "move"));
    let shape = sides(board);
    if is_landing {
        let (landing, (row, col)) = (fast::Landing::new(case)?, base.show(case.start()));
        let title = format!("Where the knight stands on {shape} after {moves} from ({row}, {col})");
        return Ok(Map {
            title,
            board,
            base,
            chances: board.squares().map(|square| landing.get(square)).collect(),
        });
    }
    let mut starts = fast::AllStarts::new(board, case.moves())?;
    starts.advance_to(case.moves())?;
    let chances = board
        .squares()
        .map(|square| starts.get(square).expect("the square is on the board"))
        .collect();
    Ok(Map {
        title: format!("The chance of staying on {shape} for {moves}, from each start"),
        board,
        base,
        chances,
    })
}

fn csv(
    map: &Map,
    case: Case,
    reference: &Reference,
    truth: impl Fn(Square) -> Result<Truth, Error>,
) -> Result<String, Error> {
    let mut text = String::from("row,col,value,fraction,ulps\n");
    for (square, &chance) in map.board.squares().zip(&map.chances) {
        // Landing chances are exact, so only a survival chance is ever tightened.
        let (own_case, mut truth) = (Case::new(map.board, case.moves(), square)?, truth(square)?);
        let ulps = reference.settle(own_case, &mut truth, |truth| {
            judge::ulps(Some(&Value::Wide(chance)), truth, 3)
        })?;
        let (row, col) = map.base.show(square);
        text += &format!(
            "{row},{col},{},{},{ulps}\n",
            wide_text(chance),
            truth.fraction(LONGEST_FRACTION).unwrap_or_default()
        );
    }
    Ok(text)
}
