//! Finds the truths of a list of cases. Cases on one board share one pass over the moves, except
//! where it is cheaper to solve the longest walks one by one.

use knight_board::Case;
use knight_machine::Cost;

use super::all_starts::AllStarts;
use super::plan::{Plan, Reference};
use super::truth::Truth;
use crate::Error;
use crate::parallel::{Progress, share};

/// Items that each have a case, grouped by board, with a plan for each board.
pub struct Schedule<'a, Item, CaseOf> {
    reference: &'a Reference,
    case_of: CaseOf,
    boards: Vec<BoardPlan<'a, Item>>,
    /// The number of items.
    among: usize,
    pub cost: Cost,
}

struct BoardPlan<'a, Item> {
    /// In order of moves. The first `in_pass` get their truths from `pass`, and the others one by one.
    items: &'a [Item],
    in_pass: usize,
    pass: Plan,
}

impl<'a, Item: Send + Sync, CaseOf: Fn(&Item) -> Case + Copy + Sync> Schedule<'a, Item, CaseOf> {
    /// Sorts `items` by board and case, and plans the work. Nothing is computed yet.
    pub fn new(reference: &'a Reference, items: &'a mut [Item], case_of: CaseOf) -> Self {
        let key =
            |case: Case| (case.board().rows(), case.board().cols(), case.moves(), case.start());
        rayon::slice::ParallelSliceMut::par_sort_unstable_by_key(items, |item| key(case_of(item)));
        let groups: Vec<&[Item]> =
            items.chunk_by(|a, b| case_of(a).board() == case_of(b).board()).collect();
        let (among, boards, cost) = (items.len(), Vec::new(), Cost::default());
        let mut schedule = Self { reference, case_of, boards, among, cost };
        for &items in groups.iter().rev() {
            let (plan, cost) = schedule.plan_board(items, groups.len());
            schedule.boards.push(plan);
            schedule.cost = schedule.cost.then(cost);
        }
        schedule
    }

    /// Chooses the k at which the pass ends. It tries each k of the items, the largest first.
    fn plan_board(&self, items: &'a [Item], boards: usize) -> (BoardPlan<'a, Item>, Cost) {
        let (reference, case_of, first) = (self.reference, self.case_of, (self.case_of)(&items[0]));
        let option = |in_pass: usize, stops: u64, singly: Cost| {
            let moves = [first.moves(), case_of(&items[in_pass.saturating_sub(1)]).moves()];
            let pass = reference.plan_pass(first.board(), moves, stops, in_pass as f64, boards);
            let cost = if in_pass == 0 { singly } else { singly.then(pass.cost) };
            (BoardPlan { items, in_pass, pass }, cost)
        };
        let rank = |cost: Cost| (!reference.limits.allow(cost), cost.seconds());
        let (mut in_pass, mut singly) = (items.len(), Cost::default());
        let by_moves = || items.chunk_by(|a, b| case_of(a).moves() == case_of(b).moves());
        let mut stops = by_moves().count() as u64;
        let mut best = option(in_pass, stops, singly);
        for same_moves in by_moves().rev() {
            for same_case in same_moves.chunk_by(|a, b| case_of(a) == case_of(b)) {
                singly = singly.then(reference.plan(case_of(&same_case[0]), self.among).cost);
                if rank(singly) > rank(best.1) {
                    return best;
                }
            }
            (in_pass, stops) = (in_pass - same_moves.len(), stops - 1);
            let next = option(in_pass, stops, singly);
            if rank(next.1) < rank(best.1) {
                best = next;
            }
        }
        best
    }

    /// What `make` gives for the items and their truths, in no fixed order.
    pub(crate) fn filter_map<Made: Send>(
        &self,
        progress: &Progress,
        make: impl Fn(&Item, &mut Truth) -> Result<Option<Made>, Error> + Sync,
    ) -> Result<Vec<Made>, Error> {
        let visit =
            |all: &mut Vec<Made>, item, truth: &mut _| make(item, truth).map(|it| all.extend(it));
        let mut all = Vec::new();
        self.run(progress, visit, |more| all.extend(more))?;
        Ok(all)
    }

    /// Folds each board's items and their truths into a state of its own, which goes to `collect`.
    /// Boards are shared among threads, and finish in no fixed order.
    pub fn run<State: Default>(
        &self,
        progress: &Progress,
        visit: impl Fn(&mut State, &'a Item, &mut Truth) -> Result<(), Error> + Sync,
        collect: impl FnMut(State) + Send,
    ) -> Result<(), Error> {
        let (limits, case_of) = (self.reference.limits, self.case_of);
        limits.admit("the reference", self.cost, self.reference.advice())?;
        progress.begin(self.among as u64, self.cost.seconds());
        let one_board = |board: &BoardPlan<'a, Item>| {
            let (shared, single) = board.items.split_at(board.in_pass);
            let mut state = State::default();
            let mut visit_all = |items: &'a [Item], mut truth: Truth| {
                items.iter().try_for_each(|item| visit(&mut state, item, &mut truth))
            };
            if let Some(last) = shared.last().map(case_of) {
                let mut pass = AllStarts::new(&board.pass, last.board(), last.moves())?;
                for same_moves in shared.chunk_by(|a, b| case_of(a).moves() == case_of(b).moves()) {
                    pass.advance_to(case_of(&same_moves[0]).moves())?;
                    for same_case in same_moves.chunk_by(|a, b| case_of(a) == case_of(b)) {
                        visit_all(same_case, pass.truth(case_of(&same_case[0]).start())?)?;
                    }
                    progress.advance(same_moves.len() as u64);
                }
            }
            for same_case in single.chunk_by(|a, b| case_of(a) == case_of(b)) {
                let case = case_of(&same_case[0]);
                visit_all(same_case, self.reference.plan(case, self.among).truth(case)?)?;
                progress.advance(same_case.len() as u64);
            }
            Ok(state)
        };
        share(self.boards.iter(), limits.workers(self.cost.bytes()), one_board, collect)
    }
}
