//! A model's faults in words.

use std::collections::BTreeSet;

use super::walk::{Divisor, Edge, Model, Scope};
use crate::cause::Cause;
use knight_judge::witnesses::{KNIGHT, Move};

impl Model {
    /// Where both the moves and the edges are wrong, the moves name the cause.
    pub(crate) fn cause(&self) -> Cause {
        match self.divisor {
            Divisor::Legal => Cause::LegalMoves,
            Divisor::Walks => Cause::WrongTotal,
            _ if self.moves == KNIGHT => Cause::WrongBounds,
            _ => Cause::WrongMoves,
        }
    }

    /// Continues "the failures are consistent with".
    pub(crate) fn explanation(&self) -> String {
        if self.divisor == Divisor::Legal {
            return "dividing by the number of moves that stay on the board; the knight picks \
                among all 8, so divide by 8"
                .to_owned();
        }
        if self.divisor == Divisor::Walks {
            return "dividing the walks that stay by those that stay or fall off; a walk that falls \
                off early is likelier than a long one, so divide by 8^k"
                .to_owned();
        }
        let kinds: BTreeSet<Edge> = self.edges.into_iter().collect();
        let edges = kinds.into_iter().filter_map(|kind| self.edge_fault(kind));
        let count = match self.more_moves {
            0 => None,
            ..0 => Some("one move too few".to_owned()),
            _ => Some("one move too many".to_owned()),
        };
        self.move_fault().into_iter().chain(edges).chain(count).collect::<Vec<_>>().join("; and ")
    }

    fn move_fault(&self) -> Option<String> {
        let lacking: Vec<Move> =
            KNIGHT.into_iter().filter(|step| !self.moves.contains(step)).collect();
        let mut extra = self.moves.clone();
        for step in KNIGHT {
            if let Some(at) = extra.iter().position(|&listed| listed == step) {
                extra.remove(at);
            }
        }
        let noun = |kind: &str, moves: &[Move]| match moves.len() {
            1 => format!("one {kind} move"),
            count => format!("{count} {kind} moves"),
        };
        let are_doubled = extra.iter().all(|step| KNIGHT.contains(step));
        let named = |moves: &[Move], prefix: &str| {
            let again = |step: &Move| if KNIGHT.contains(step) { prefix } else { "" };
            list(moves.iter().map(|step| format!("{}{step}", again(step))))
        };
        let kind = if are_doubled { "doubled" } else { "mistyped" };
        let fault = match (named(&lacking, ""), named(&extra, "a second ")) {
            (None, None) => return None,
            (Some(missing), None) => format!("{}: {missing}", noun("missing", &lacking)),
            (None, Some(added)) => {
                format!("{}: {added}", noun(if are_doubled { kind } else { "extra" }, &extra))
            }
            (Some(_), Some(added)) if lacking == KNIGHT => {
                format!("moves that are not a knight's: {added}")
            }
            (Some(missing), Some(added)) => {
                format!("{}: {added} in place of {missing}", noun(kind, &extra))
            }
        };
        let divisor = (self.divisor == Divisor::Listed)
            .then(|| format!(", with a division by {}", self.moves.len()));
        Some(fault + &divisor.unwrap_or_default())
    }

    fn edge_fault(&self, kind: Edge) -> Option<String> {
        let at = |words: [&str; 4]| {
            let faulty = words.into_iter().zip(self.edges).filter(|&(_, edge)| edge == kind);
            list(faulty.map(|(word, _)| word.to_owned()))
        };
        let is_one = self.edges.iter().filter(|&&edge| edge == kind).count() == 1;
        let names = at(["top", "bottom", "left", "right"])?;
        let (edges, counts) = match is_one {
            true => (format!("a {names} edge that is"), "counts"),
            false => (format!("{names} edges that are"), "count"),
        };
        let when = match self.scope {
            Scope::AllButLast => " until the last move",
            Scope::Last => " on the last move",
            _ => "",
        };
        Some(match kind {
            Edge::Right => return None,
            Edge::Short => format!(
                "{edges} one square too far in{when}: {} {counts} as off the board, as with {}",
                at(["the first row", "the last row", "the first column", "the last column"])?,
                self.mistake(kind, "> in place of >=", "< in place of <="),
            ),
            Edge::Long => format!(
                "{edges} one square too far out{when}: {} {counts} as on the board, as with {}",
                at([
                    "the row before the first",
                    "the row after the last",
                    "the column before the first",
                    "the column after the last"
                ])?,
                self.mistake(kind, ">= in place of >", "<= in place of <"),
            ),
            Edge::Open => {
                format!("{edges} not checked{when}, so the knight goes on past the board")
            }
            Edge::Wraps => format!(
                "{edges} not checked, so the knight comes back on the opposite side, as with a \
                 negative index in Python"
            ),
            Edge::Chessboard => format!("{edges} fixed at 8 squares{when}, whatever the board"),
            Edge::OtherSide => {
                format!("{edges} set by the other side{when}: rows and columns are mixed up")
            }
        })
    }

    /// The wrong comparison in the code: `near` for a top or left edge, `far` for the others, or both.
    fn mistake(&self, kind: Edge, near: &str, far: &str) -> String {
        let [top, bottom, left, right] = self.edges.map(|edge| edge == kind);
        let slips = [(top || left, near), (bottom || right, far)].into_iter();
        list(slips.filter(|slip| slip.0).map(|slip| slip.1.to_owned())).unwrap_or_default()
    }
}

/// `a, b and c`, unless there is nothing to list.
fn list(items: impl Iterator<Item = String>) -> Option<String> {
    let mut items: Vec<String> = items.collect();
    let last = items.pop()?;
    Some(if items.is_empty() { last } else { format!("{} and {last}", items.join(", ")) })
}
