//! `verify cases`.

use std::fs;
use std::path::Path;

use knight_board::Case;
use knight_machine::Cost;
use serde_json::json;

use super::args::{self, CasesFormat};
use super::{Context, files, terminal};
use crate::Error;
use crate::judge::{self, Evaluation, Rule};
use crate::reference::{Reference, Schedule};
use crate::report::json::whole;
use crate::report::{count, plural};
use crate::truth::{LONGEST_FRACTION, Truth};
use crate::value::{Value, float_text};
use crate::work::Progress;

/// The memory for one vector and its line, apart from the fraction.
const VECTOR_BYTES: f64 = 400.0;
const MOST_FILES: usize = 10_000;

struct Vector {
    case: Case,
    value: String,
    fraction: Option<String>,
    vacuous: bool,
}

pub(super) fn run(args: &args::Cases, context: &Context) -> Result<(), Error> {
    if args.out.is_none() && (args.input.input.is_some() || args.input.count_first) {
        return Err(Error::Input(
            "--input and --count-first shape the .in files; add --out DIR".to_owned(),
        ));
    }
    let reference = Reference { kind: None, limits: context.limits };
    let rule = Rule { tolerances: args.tolerances.get(), evaluation: Evaluation::Sound };
    let (vectors, inputs) = context.work(|progress| {
        let mut cases = args.selection.get().cases(&reference)?;
        let inputs =
            args.out.as_ref().map(|folder| inputs(args, folder, &cases, context)).transpose()?;
        Ok((vectors(&mut cases, &rule, &reference, progress)?, inputs))
    })?;
    match args.out.as_ref().zip(inputs) {
        Some((folder, inputs)) => write_folder(folder, &inputs, &vectors)?,
        None => terminal::print(&table(&vectors, args.format, context))?,
    }
    if rule.tolerances.are_given() {
        let vacuous = vectors.iter().filter(|vector| vector.vacuous).count() as u64;
        let advice = if vacuous > 0 { "; --min-answer leaves such cases out" } else { "" };
        let cases = plural(vectors.len() as u64, "case");
        context.terminal.remark(&format!(
            "With {rule}, {} of {cases} are vacuous: 0 passes for a nonzero answer{advice}.",
            count(vacuous)
        ));
    }
    Ok(())
}

fn vectors(
    cases: &mut [Case],
    rule: &Rule,
    reference: &Reference,
    progress: &Progress,
) -> Result<Vec<Vector>, Error> {
    let fraction_bytes = |case: &Case| (2.0 * case.moves() as f64).min(LONGEST_FRACTION as f64);
    let bytes = cases.iter().map(|case| VECTOR_BYTES + 3.0 * fraction_bytes(case)).sum();
    reference.limits.admit(
        "writing these cases",
        Cost::new(0.0, bytes),
        "take a smaller --sample",
    )?;
    let visit = |vectors: &mut Vec<Vector>, &case: &Case, truth: &mut Truth| {
        vectors.push(reference.settle(case, truth, |truth| {
            let nearest = truth.bounds.to_f64()?;
            let value = if nearest.is_normal() || truth.is_zero() {
                float_text(nearest)
            } else {
                judge::decimal(truth, 17)?.to_string()
            };
            let vacuous = rule.tolerances.are_given()
                && judge::judge(rule, case, &Value::Float(nearest), truth)?.vacuous;
            Some(Vector { case, value, fraction: truth.fraction(LONGEST_FRACTION), vacuous })
        })?);
        Ok(())
    };
    let mut vectors = Vec::new();
    Schedule::new(reference, cases, |&case| case)
        .run(progress, visit, |more| vectors.extend(more))?;
    vectors.sort_unstable_by_key(|vector| vector.case);
    Ok(vectors)
}

fn table(vectors: &[Vector], format: CasesFormat, context: &Context) -> String {
    let line = |Vector { case, value, fraction, .. }: &Vector| {
        let (board, (row, col)) = (case.board(), context.base.show(case.start()));
        match format {
            CasesFormat::Csv => format!(
                "{board},{},{row},{col},{value},{}\n",
                case.moves(),
                fraction.as_deref().unwrap_or_default()
            ),
            CasesFormat::Jsonl => {
                let board =
                    if board.is_square() { whole(board.rows()) } else { board.to_string().into() };
                format!(
                    "{}\n",
                    json!({"board": board, "k": whole(case.moves()), "row": whole(row), "col": whole(col), "value": value, "fraction": fraction})
                )
            }
        }
    };
    let header =
        matches!(format, CasesFormat::Csv).then(|| "board,k,row,col,value,fraction\n".to_owned());
    header.into_iter().chain(vectors.iter().map(line)).collect()
}

/// The text of each `.in` file, once the folder is known to hold no tests that would be lost.
fn inputs(
    args: &args::Cases,
    folder: &Path,
    cases: &[Case],
    context: &Context,
) -> Result<Vec<String>, Error> {
    if cases.len() > MOST_FILES {
        return Err(Error::Limit(format!(
            "--out writes at most {} cases; take a smaller --sample",
            count(MOST_FILES as u64)
        )));
    }
    let (template, head) = (
        args.input.input.clone().unwrap_or_default(),
        if args.input.count_first { "1\n" } else { "" },
    );
    let inputs = cases.iter().map(|&case| {
        template
            .render(case, context.base)
            .map(|text| format!("{head}{}\n", text.trim_end_matches('\n')))
    });
    let inputs =
        inputs.collect::<Result<_, _>>().map_err(|error| Error::Input(error.to_string()))?;

    let entries = fs::create_dir_all(folder).and_then(|()| fs::read_dir(folder));
    let entries = entries.map_err(|error| {
        Error::Io(format!("cannot use {} as a folder: {error}", files::name(folder)))
    })?;
    let is_test = |path: &Path| {
        path.extension().is_some_and(|extension| extension == "in" || extension == "ans")
    };
    match entries.flatten().map(|entry| entry.path()).filter(|path| is_test(path)).min() {
        Some(old) => Err(Error::Input(format!(
            "{} already exists; remove the old tests or choose another folder",
            files::name(&old)
        ))),
        None => Ok(inputs),
    }
}

fn write_folder(folder: &Path, inputs: &[String], vectors: &[Vector]) -> Result<(), Error> {
    let width = vectors.len().to_string().len().max(3);
    for (number, (input, vector)) in (1..).zip(inputs.iter().zip(vectors)) {
        // Not every judge's checker reads an exponent.
        let plain = vector
            .value
            .parse::<f64>()
            .ok()
            .filter(|float| float.is_normal())
            .map(|float| float.to_string());
        files::write(&folder.join(format!("{number:0width$}.in")), input)?;
        files::write(
            &folder.join(format!("{number:0width$}.ans")),
            &format!("{}\n", plain.as_ref().unwrap_or(&vector.value)),
        )?;
    }
    Ok(())
}
