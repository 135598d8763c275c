//! `verify cases`.

use std::fs;
use std::path::{Path, PathBuf};

use knight_board::Case;
use knight_judge::Error;
use knight_judge::cases::{Size, Vector, vectors};
use knight_judge::reference::Reference;
use knight_judge::verdict::Rule;
use knight_judge::wording::{count, plural};
use knight_report::vectors::table;

use crate::cli::context::Context;
use crate::cli::options::{InputArgs, SelectionArgs, ToleranceArgs};
use crate::cli::terminal;
use crate::output_file::Writer;
use crate::output_kind::Kind;

const MOST_FILES: u64 = 10_000;

#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    selection: SelectionArgs,
    /// What standard output gets
    #[arg(long, value_enum, default_value_t, conflicts_with = "out")]
    format: Format,
    /// Write 001.in, 001.ans and so on into this folder instead
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    #[command(flatten)]
    input: InputArgs,
    #[command(flatten)]
    tolerances: ToleranceArgs,
}

#[derive(Clone, Copy, Default, PartialEq, clap::ValueEnum)]
enum Format {
    #[default]
    Csv,
    Jsonl,
}

pub(crate) fn run(args: &Args, context: &Context) -> Result<(), Error> {
    if args.out.is_none() && (args.input.input.is_some() || args.input.count_first) {
        return Err(Error::Input(
            "--input and --count-first shape the .in files; add --out DIR".to_owned(),
        ));
    }
    let reference = Reference { kind: None, limits: context.limits };
    let rule = Rule { tolerances: args.tolerances.get(), ..Rule::default() };
    let selection =
        args.selection.get(if args.out.is_some() { Size::Short } else { Size::Default });
    let admit = |cases: f64| {
        if args.out.is_some() && cases > MOST_FILES as f64 {
            let most = count(MOST_FILES);
            let problem = format!("--out writes at most {most} cases; take a smaller --sample");
            return Err(Error::Limit(problem));
        }
        Vector::admit(cases, &selection.range.moves, context.limits)
    };
    selection.count().map_or(Ok(()), admit)?;
    let (vectors, inputs) = context.work(|progress| {
        let mut cases = selection.cases(&reference)?.0;
        admit(cases.len() as f64)?;
        let inputs =
            args.out.as_ref().map(|folder| inputs(args, folder, &cases, context)).transpose()?;
        Ok((vectors(&mut cases, &rule, &reference, progress)?, inputs))
    })?;
    match args.out.as_ref().zip(inputs) {
        Some((folder, inputs)) => write_folder(folder, &inputs, &vectors, &context.writer())?,
        None => terminal::print(&table(&vectors, args.format == Format::Csv, context.indexing))?,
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

/// The text of each `.in` file, once the folder is known to hold no tests that would be lost.
fn inputs(
    args: &Args,
    folder: &Path,
    cases: &[Case],
    context: &Context,
) -> Result<Vec<String>, Error> {
    let template = args.input.input.clone().unwrap_or_default();
    let head = if args.input.count_first { "1\n" } else { "" };
    let input = |&case: &Case| {
        let text = template.render(case, context.indexing)?;
        Ok(format!("{head}{}\n", text.trim_end_matches('\n')))
    };
    let inputs = cases.iter().map(input).collect::<Result<_, Error>>()?;

    let entries = fs::create_dir_all(folder).and_then(|()| fs::read_dir(folder));
    let entries = entries.map_err(|error| {
        Error::Io(format!("cannot use {} as a folder: {error}", knight_files::name(folder)))
    })?;
    let is_test = |path: &Path| {
        path.extension().is_some_and(|extension| extension == "in" || extension == "ans")
    };
    match entries.flatten().map(|entry| entry.path()).filter(|path| is_test(path)).min() {
        Some(old) => Err(Error::Input(format!(
            "{} already exists; remove the old tests or choose another folder",
            knight_files::name(&old)
        ))),
        None => Ok(inputs),
    }
}

fn write_folder(
    folder: &Path,
    inputs: &[String],
    vectors: &[Vector],
    writer: &Writer,
) -> Result<(), Error> {
    let width = vectors.len().to_string().len().max(3);
    for (number, (input, vector)) in (1..).zip(inputs.iter().zip(vectors)) {
        // Not every judge's checker reads an exponent.
        let float = vector.value.parse::<f64>().ok().filter(|float| float.is_normal());
        let answer = float.map_or(vector.value.clone(), |float| float.to_string());
        let path = |extension: &str| folder.join(format!("{number:0width$}.{extension}"));
        writer.write(Kind::Test, &path("in"), input)?;
        writer.write(Kind::Test, &path("ans"), &format!("{answer}\n"))?;
    }
    Ok(())
}
