//! `verify solve`.

use clap::ValueEnum;
use knight_judge::Error;

use crate::cli::context::Context;
use crate::cli::options::{CaseArgs, values};
use crate::cli::terminal;
use crate::methods::{Form, Method};

#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    case: CaseArgs,
    /// The form of the answer
    #[arg(long = "as", value_name = "FORM", value_enum, default_value_t)]
    form: FormName,
    /// The float method, for --as f64
    #[arg(long, default_value = "fast", value_parser = values::method())]
    method: Method,
    /// Print D significant digits instead, correctly rounded and proven
    #[arg(long, value_name = "D", value_parser = values::positive, conflicts_with_all = ["form", "method"], allow_negative_numbers = true)]
    digits: Option<u64>,
}

#[derive(Clone, Copy, Default, PartialEq, ValueEnum)]
enum FormName {
    /// The float result, with its true exponent where f64 would underflow
    #[default]
    F64,
    /// The exact fraction in lowest terms
    Fraction,
    /// How many of the 8^K walks stay on the board
    Walks,
    /// That count in base 16
    Hex,
}

pub(crate) fn run(args: &Args, context: &Context) -> Result<(), Error> {
    let case = args.case.case(context.indexing)?;
    let form = match (args.digits, args.form) {
        (Some(count), _) => Form::Digits(usize::try_from(count).unwrap_or(usize::MAX)),
        (None, FormName::F64) => Form::Float(args.method),
        (None, FormName::Fraction) => Form::Fraction,
        (None, FormName::Walks) => Form::Walks,
        (None, FormName::Hex) => Form::Hex,
    };
    terminal::print(&(context.solve(|solver| solver.solve(case, form))? + "\n"))
}
