//! What to judge in a file, and which boards it can be asked about.

use knight_judge::Error;
use knight_judge::case_list::CaseList;
use knight_programs::InputFormat;

use super::flags::CompilerFlags;
use super::signature::{Signature, USUAL_PARAMETERS, parameters_for};

/// What to judge in a file, and how to compile it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    pub target: EntryPoint,
    /// The user's flags, which replace those of the language.
    pub flags: Option<CompilerFlags>,
    /// Whether the target answers a board and k with all the squares.
    pub grid: bool,
    /// Whether the file is somebody else's. It then runs in an empty folder of its own, and sees only
    /// the environment that its toolchain needs.
    pub is_foreign: bool,
}

/// The part of a file that answers cases.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum EntryPoint {
    /// `knightProbability`, in any spelling.
    Usual,
    /// The function that `--function` describes.
    Function(Signature),
    /// The file as a program.
    Main,
    /// `knightProbability` if the file has it, and else the file as a program.
    UsualOrMain,
}

impl From<EntryPoint> for Entry {
    fn from(target: EntryPoint) -> Self {
        Self { target, flags: None, grid: false, is_foreign: false }
    }
}

impl Entry {
    /// Refuses a list with a board that the solution's parameters or input cannot describe.
    pub fn check_boards(&self, list: &CaseList, input: &InputFormat) -> Result<(), Error> {
        let parameters: &[&str] = match &self.target {
            EntryPoint::Usual | EntryPoint::UsualOrMain => &USUAL_PARAMETERS,
            EntryPoint::Function(it) => {
                parameters_for(Some(it), self.grid).map_err(Error::Input)?
            }
            EntryPoint::Main if input.template.has_any(&["{n}", "{rows}", "{cols}"]) => {
                return Ok(());
            }
            EntryPoint::Main => &[],
        };
        // The search for a smaller failure may ask about boards that are not in the sample.
        let searched = list.searchable.iter().flat_map(|it| it.range.boards.as_slice()).copied();
        let mut boards = list.cases.iter().map(|case| case.board()).chain(searched);
        let problem = if parameters.contains(&"n") {
            let Some(board) = boards.find(|board| !board.is_square()) else { return Ok(()) };
            format!(
                "a function of n cannot be asked about board {board}; use square boards, or name \
                 one that takes rectangles, as in --function \"f(rows, cols, k{})\"",
                if self.grid { "" } else { ", row, col" }
            )
        } else if parameters.contains(&"rows") || boards.all(|it| it == list.cases[0].board()) {
            return Ok(());
        } else {
            "this solution takes no board size, so it works on one board; name that, as in --boards 8"
                .to_owned()
        };
        Err(Error::Input(problem))
    }
}
