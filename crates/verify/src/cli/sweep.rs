//! `verify sweep`.

use super::gate::Gate;
use super::{Context, args};
use crate::Error;
use crate::baseline::Coverage;
use crate::claim::Claim;
use crate::method::Method;
use crate::summary::{Outcome, Summary};

pub(super) fn run(args: &args::Sweep, context: &Context) -> Result<Outcome, Error> {
    let (method, range) = (args.method, args.range.get());
    let mut subject =
        format!("the {} method, boards {}, moves {}", method.name(), range.boards, range.moves);
    subject.extend(args.shard.map(|shard| format!(", shard {shard}")));
    let gate = Gate {
        command: "sweep",
        subject,
        args: &args.gate,
        evaluation: method.evaluation(),
        shard: args.shard,
        inputs: Vec::new(),
    };
    gate.run(context, |court, standard| {
        standard.expect(|baseline| baseline.expect_range(&range))?;
        let mut boards = range.boards.as_slice().to_vec();
        if let Some(shard) = args.shard {
            let weight =
                |area: u128| if method.goes_forward() { area.saturating_mul(area) } else { area };
            boards = shard
                .boards(boards.iter().map(|&board| (weight(board.area()), board)).collect())?
                .into_iter()
                .collect();
        }
        let tally = crate::sweep::sweep(court, method, &boards, &range.moves)?;

        let mut options = gate.judging_options(context);
        options.extend((method != Method::Fast).then(|| format!("--method {}", method.name())));
        let reproduce = |claim: &Claim| {
            Some(
                [&["verify".to_owned(), context.base.arguments(claim.case)], &options[..]]
                    .concat()
                    .join(" "),
            )
        };
        let summary = Summary::new(court, tally, &reproduce)?;
        Ok((summary, Coverage { range: Some(range.clone()), ..Coverage::default() }))
    })
}
