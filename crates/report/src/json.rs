//! JSON for other programs. Fields may be added. Any other change needs an upgrade step in the changelog.

use knight_accuracy::baseline::{Allowance, Totals, Trend};
use knight_accuracy::summary::{Average, Finding};
use knight_accuracy::yardstick::Yardstick;
use knight_board::Case;
use knight_diagnosis::{Diagnosis, Given, Worked};
use knight_judge::cases::{Coverage, Selection, Size};
use knight_judge::claim::{Origin, float_text};
use knight_judge::counting::Point;
use knight_judge::verdict::Magnitude;
use knight_judge::verdict::figure;
use knight_judge::wording::is_unsafe;
use serde_json::{Value as Json, json};

use crate::{Outcome, RunReport, gate, phrases};

pub const FORMAT: u32 = 1;

pub fn render(report: &RunReport) -> String {
    text(&value(report))
}

pub(crate) fn value(report: &RunReport) -> Json {
    let counts = report.summary.counts;
    let histogram = report.summary.histogram.iter().enumerate().map(|(bin, &cases)| {
        json!({"up_to_ulps": phrases::bin_end(bin).map_or("inf".to_owned(), float_text), "cases": whole(cases)})
    });
    let boards = report.summary.boards.iter().map(|board| {
        json!({
            "rows": whole(board.board.rows()), "cols": whole(board.board.cols()),
            "cases": whole(board.counts.cases()), "failed": whole(board.counts.failed),
            "correctly_rounded": whole(board.counts.correctly_rounded),
            "covers": format!("{:016x}", board.digests.cases),
            "worst": board.worst.as_ref().map(|(worst, ulps)| json!({"case": case(*worst), "ulps": format!("{ulps:.12}")})),
        })
    });
    let changes = |trend: Trend| -> Vec<Json> {
        let changes = report.changes().iter().filter(|change| change.trend == trend);
        changes.map(|change| json!({"rows": whole(change.board.rows()), "cols": whole(change.board.cols()), "detail": change.detail, "is_worse": matches!(change.trend, Trend::Regressed | Trend::WithinAllowance), "worst": change.worst.map(case),
            "growth": gate::growth_beside(change.growth, change.allowance), "allowance": change.allowance.map(float_text)})).collect()
    };
    let totals = |totals: &Totals| {
        let [least, most] = totals.rms.map(six_digits);
        json!({"least_rms_ulps": least, "most_rms_ulps": most, "worst_ulps": format!("{:.12}", totals.worst)})
    };
    let mean = |average: Option<Average>| average.map(|it| format!("{:.6}", figure(it.mean)));
    let by_moves = report.summary.curve.iter().zip(&report.summary.by_moves).map(|(Point { moves, errors, .. }, average)| {
        json!({
            "k": whole(moves[0]), "last_k": whole(moves[1]), "cases": whole(errors.finite), "infinite": whole(errors.infinite),
            "weight": average.map(|it| float_text(it.weight)), "rms_ulps": average.map(|it| six_digits(it.rms)),
            "mean_ulps": mean(*average), "worst_ulps": errors.worst().map(six_digits),
        })
    });
    let baseline = report.gate.as_ref().map(|gate| {
        let allowance = gate.allowance.factor();
        let growth = |factor| gate::growth_beside(factor, allowance);
        json!({
            "passed": gate.passes,
            "before": totals(&gate.before),
            "after": totals(&gate.after),
            "regressed": changes(Trend::Regressed),
            "improved": changes(Trend::Improved),
            "changed": changes(Trend::Changed),
            "within_allowance": changes(Trend::WithinAllowance),
            "slack": allowance.filter(|_| matches!(gate.allowance, Allowance::Given(_))).map(float_text),
            "allowance": allowance.map(float_text),
            "rms_growth": growth(gate.growth.rms),
            "worst_growth": growth(gate.growth.worst),
            "sorted_growth": gate.growth.sorted.map(growth),
            "least_slack": gate.least_slack.map(|slack| slack.to_string()),
            "unguarded": whole(gate.unguarded.cases),
            "remarks": gate::remarks(report).into_iter().chain(gate::unguarded(report)).collect::<Vec<_>>(),
        })
    });
    let diagnosis = report.summary.diagnosis.as_ref();
    let causes = diagnosis.into_iter().flat_map(Diagnosis::causes);
    let causes =
        causes.map(|(cause, size)| json!({"cause": cause.name(), "failures": whole(size)}));
    json!({
        "format": FORMAT,
        "verdict": report.outcome().name(),
        "baseline": baseline,
        "float": report.subject.rule.precision.name(),
        "function": report.function,
        "toolchain": report.build.toolchain,
        "compiler_flags": report.build.flags,
        "architecture": report.build.architecture,
        "cases": whole(counts.cases()),
        "sampled_from": report.sampled_from().map(vast),
        "selection": selection(&report.coverage),
        "passed": whole(counts.passed),
        "failed": whole(counts.failed),
        "unjudged": whole(counts.unjudged),
        "correctly_rounded": whole(counts.correctly_rounded),
        "vacuous": whole(counts.vacuous),
        "underflow": whole(counts.underflow),
        "accepted_by_online_judge": whole(counts.accepted_online),
        "rms_ulps": report.summary.average.map(|it| six_digits(it.rms)),
        "rms_uncertainty_ulps": report.summary.uncertainty.map(six_digits),
        "mean_ulps": mean(report.summary.average),
        "plain_loops": report.yardstick.as_deref().map(plain_loops),
        "drift_ulps_per_move": report.drift.map(three_digits),
        "rms_left_out": whole(counts.unmeasured),
        "worst": report.summary.worst.as_ref().map(finding),
        "max_abs": report.summary.max_abs,
        "max_rel": report.summary.max_rel,
        "bound_used": three_digits(report.summary.bound_used),
        "first_inexact": report.summary.first_inexact.map(case),
        "references": report.summary.kinds.iter().map(|kind| kind.name()).collect::<Vec<_>>(),
        "cause": diagnosis.map(|diagnosis| diagnosis.cause().name()),
        "explanation": diagnosis.and_then(Diagnosis::explanation),
        "causes": causes.collect::<Vec<_>>(),
        "advice": diagnosis.map_or(&[][..], Diagnosis::advice),
        "worked_failure": report.summary.worked.as_ref().map(worked),
        "failures": report.summary.failures.iter().map(finding).collect::<Vec<_>>(),
        "histogram": histogram.collect::<Vec<_>>(),
        "by_k": by_moves.collect::<Vec<_>>(),
        "boards": boards.collect::<Vec<_>>(),
        "notes": report.notes.iter().cloned().chain(phrases::saving(report)).collect::<Vec<_>>(),
        "errors": report.errors,
    })
}

pub(crate) fn plain_loops(yardstick: &Yardstick) -> Json {
    let [least, most] = yardstick.range().map(|rms| format!("{:.6}", figure(rms)));
    json!({"least_rms_ulps": least, "most_rms_ulps": most})
}

/// The options that choose the same cases again, if they come from a range.
fn selection(coverage: &Coverage) -> Option<Json> {
    let Selection { range, sample, min_answer } =
        coverage.selection.as_ref().filter(|_| !coverage.is_unweighted_sample())?;
    let size = sample.map(|sample| match sample.size {
        Size::Default => "default".into(),
        Size::Short => "short".into(),
        Size::Count(count) => whole(count as u64),
    });
    Some(json!({
        "boards": range.boards.to_string(), "moves": range.moves.to_string(),
        "sample": size, "seed": sample.map(|sample| whole(sample.seed)),
        "min_answer": min_answer.as_ref().map(ToString::to_string), "grid": coverage.grid,
    }))
}

pub(crate) fn finding(finding: &Finding) -> Json {
    without_nulls(json!({
        "case": case(finding.case),
        "claim": finding.claim,
        "expected": finding.expected,
        "abs": finding.errors.abs,
        "rel": finding.errors.rel,
        "ulps": finding.errors.ulps,
        "cause": finding.cause.map(|cause| cause.name()),
        "file": finding.origin.as_ref().map(|origin| &*origin.file),
        "line": finding.origin.as_ref().and_then(Origin::line).map(whole),
        "index": finding.origin.as_ref().and_then(Origin::index),
        "detail": finding.fault.as_ref().map(|fault| &fault.detail),
        "stderr": finding.fault.as_ref().map(|fault| &fault.stderr),
        "reproduce": finding.reproduce,
    }))
}

fn worked(worked: &Worked) -> Json {
    let verdict = |is_wrong: bool| if is_wrong { Outcome::Fail } else { Outcome::Pass }.name();
    let claim = |given: &Given| given.claim.clone();
    let moves = worked.branches.iter().map(|branch| {
        json!({
            "move": [branch.step.0, branch.step.1],
            "case": case(branch.rest),
            "expected": branch.expected,
            "claim": branch.given.as_ref().and_then(claim),
            "verdict": branch.given.as_ref().map(|given| verdict(given.is_wrong)),
        })
    });
    let row = |row: &Vec<Option<bool>>| row.iter().map(|mark| mark.map(verdict)).collect();
    let squares: Vec<Vec<_>> = worked.squares.iter().map(row).collect();
    json!({
        "case": case(worked.case),
        "claim": claim(&worked.given),
        "expected": worked.expected,
        "moves": moves.collect::<Vec<_>>(),
        "sum": worked.sum,
        "squares": (!squares.is_empty()).then_some(squares),
        "smaller_failure": worked.smaller_failure.map(case),
    })
}

pub(crate) fn case(case: Case) -> Json {
    let (board, start) = (case.board(), case.start());
    json!({"rows": whole(board.rows()), "cols": whole(board.cols()), "k": whole(case.moves()), "row": whole(start.row()), "col": whole(start.col())})
}

/// A number where every reader holds it exactly, and else a string.
pub(crate) fn whole(number: u64) -> Json {
    if number <= 1 << 53 { number.into() } else { number.to_string().into() }
}

/// A number of cases that may be past 2⁶⁴.
pub(crate) fn vast(cases: f64) -> Json {
    if cases < 1e15 { whole(cases as u64) } else { three_digits(cases).into() }
}

pub(crate) fn three_digits(number: f64) -> String {
    figure(number).to_string()
}

pub(crate) fn six_digits(ulps: Magnitude) -> String {
    format!("{ulps:.6}")
}

pub(crate) fn without_nulls(mut object: Json) -> Json {
    object
        .as_object_mut()
        .into_iter()
        .for_each(|fields| fields.retain(|_, value| !value.is_null()));
    object
}

/// JSON is often printed to a log, so what `escape::line` guards against is written as an escape.
pub fn text(report: &Json) -> String {
    let mut safe = String::new();
    for character in format!("{report:#}\n").chars() {
        if character != '\n' && is_unsafe(character) || character == '#' && safe.ends_with('#') {
            safe += &format!("\\u{:04x}", u32::from(character));
        } else {
            safe.push(character);
        }
    }
    safe
}
