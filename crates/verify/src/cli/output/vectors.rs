//! Test vectors as a table.

use clap::ValueEnum;
use knight_judge::cases::{Indexing, Vector};
use serde_json::json;

use crate::output::json::whole;

#[derive(Clone, Copy, Default, ValueEnum)]
pub(crate) enum Format {
    #[default]
    Csv,
    Jsonl,
}

pub(crate) fn table(vectors: &[Vector], format: Format, indexing: Indexing) -> String {
    let line = |Vector { case, value, fraction, .. }: &Vector| {
        let (board, (row, col)) = (case.board(), indexing.show(case.start()));
        match format {
            Format::Csv => format!(
                "{board},{},{row},{col},{value},{}\n",
                case.moves(),
                fraction.as_deref().unwrap_or_default()
            ),
            Format::Jsonl => {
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
        matches!(format, Format::Csv).then(|| "board,k,row,col,value,fraction\n".to_owned());
    header.into_iter().chain(vectors.iter().map(line)).collect()
}
