//! `verify sweep`.

use knight_accuracy::yardstick::Effort;
use knight_judge::Error;
use knight_judge::cases::Shard;
use knight_report::Outcome;

use crate::cli::context::Context;
use crate::cli::options::{JudgingArgs, RangeArgs, values};
use crate::cli::reporter::Reporter;
use crate::methods::{Method, Sweep};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The float method
    #[arg(long, default_value = "fast", value_parser = values::method())]
    method: Method,
    #[command(flatten)]
    range: RangeArgs,
    /// Judge only part I of N: whole boards, balanced by cost
    #[arg(long, value_name = "I/N", hide_short_help = true)]
    shard: Option<Shard>,
    #[command(flatten)]
    judging: JudgingArgs,
}

pub(crate) fn run(args: &Args, context: &Context) -> Result<Outcome, Error> {
    let (method, range) = (args.method, args.range.get());
    let mut name =
        format!("the {} method, boards {}, moves {}", method.name(), range.boards, range.moves);
    name.extend(args.shard.map(|shard| format!(", shard {shard}")));
    let mut reporter = Reporter::new("sweep", name, &args.judging, context);
    reporter.settings.subject.rule.bound_kind = method.bound_kind();
    reporter.settings.effort = Effort::None;
    reporter.shard = args.shard;

    let mut options = reporter.options();
    options.extend((method != Method::Fast).then(|| format!("--method {}", method.name())));
    let options: String = options.iter().map(|option| format!(" {option}")).collect();
    let indexing = context.indexing;
    let reproduce = move |case| format!("verify {}{options}", indexing.arguments(case));
    reporter.run(&mut Sweep {
        method,
        range,
        shard: args.shard,
        reproduce: Some(Box::new(reproduce)),
    })
}
