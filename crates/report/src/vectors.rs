//! Test vectors as CSV or as JSON Lines.

use knight_judge::cases::{Indexing, Vector};
use serde_json::json;

use crate::json::whole;

pub fn table(vectors: &[Vector], is_csv: bool, indexing: Indexing) -> String {
    let line = |Vector { case, value, fraction, .. }: &Vector| {
        let (board, (row, col)) = (case.board(), indexing.show(case.start()));
        match is_csv {
            true => format!(
                "{board},{},{row},{col},{value},{}\n",
                case.moves(),
                fraction.as_deref().unwrap_or_default()
            ),
            false => {
                let board =
                    if board.is_square() { whole(board.rows()) } else { board.to_string().into() };
                format!(
                    "{}\n",
                    json!({"board": board, "k": whole(case.moves()), "row": whole(row), "col": whole(col), "value": value, "fraction": fraction})
                )
            }
        }
    };
    let header = is_csv.then(|| "board,k,row,col,value,fraction\n".to_owned());
    header.into_iter().chain(vectors.iter().map(line)).collect()
}
