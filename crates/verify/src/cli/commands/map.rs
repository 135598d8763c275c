//! `verify map`.

use std::path::PathBuf;

use clap::ValueEnum;
use knight_judge::Error;
use knight_judge::cases::Indexing;
use knight_report::map;

use crate::cli::context::Context;
use crate::cli::options::read_case;
use crate::cli::terminal;
use crate::methods;
use crate::output_kind::{Kind, Topic};

/// Each square is an element of the picture, and viewers give up not far past this many.
const MOST_DRAWN: u128 = 250_000;

#[derive(clap::Args)]
#[command(allow_negative_numbers = true)]
pub(crate) struct Args {
    /// The side of a square board, or ROWSxCOLS
    board: String,
    /// The number of moves
    #[arg(value_name = "K")]
    moves: String,
    /// Show where the knight stands after K moves from here, not the survival of each start
    #[arg(long, value_name = "ROW,COL", allow_hyphen_values = true)]
    from: Option<String>,
    /// What standard output gets
    #[arg(long, value_enum, default_value_t)]
    format: MapFormat,
    /// Also draw a heat map
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
}

#[derive(Clone, Copy, Default, PartialEq, ValueEnum)]
enum MapFormat {
    /// A grid
    #[default]
    Text,
    /// With the exact fraction and the ULP error of each square
    Csv,
}

pub(crate) fn run(args: &Args, context: &Context) -> Result<(), Error> {
    let case = match args.from.as_ref().map(|from| from.split_once(',')) {
        Some(Some((row, col))) => {
            read_case(&[&args.board, &args.moves, row, col], context.indexing)?
        }
        Some(None) => return Err(Error::Input("--from takes ROW,COL, like 0,0".to_owned())),
        None => read_case(&[&args.board, &args.moves, "0", "0"], Indexing::Zero)?,
    };
    if args.svg.is_some() && case.board().area() > MOST_DRAWN {
        return Err(Error::Limit(
            "--svg draws at most 250,000 squares; use --format csv".to_owned(),
        ));
    }
    let (writer, svg) =
        (context.writer(), args.svg.as_deref().map(|it| (Kind::Svg(Topic::Map), it)));
    writer.check(svg.as_slice())?;

    let is_csv = args.format == MapFormat::Csv;
    let map = context.solve(|solver| methods::map(solver, case, args.from.is_some(), is_csv))?;
    svg.into_iter().try_for_each(|(kind, path)| writer.write(kind, path, &map::svg(&map)))?;
    terminal::print(&if is_csv { map::csv(&map) } else { map::text(&map) })
}
