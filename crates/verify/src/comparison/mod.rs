//! Compares implementations by their rounding errors on the same cases.
//!
//! `for_scale` judges two implementations of our own. Everything else here is plain data, or turns
//! that data into a report.

mod case_set;
mod chart;
mod for_scale;
mod implementation;
mod ranking;
mod reports;
#[cfg(feature = "cli")]
mod saved;
pub(crate) mod table;
#[cfg(test)]
mod tests;

use knight_judge::case_list::CaseList;
use knight_judge::reference::Reference;
use knight_judge::yardstick::Effort;

#[cfg(feature = "cli")]
pub(crate) use {case_set::CaseSet, for_scale::MOST_CASES};
pub(crate) use {implementation::Implementation, ranking::Ranking};

impl Ranking {
    /// Ranks `judged`. If their cases are known as a `list`, adds our own rows for scale.
    pub(crate) fn new(
        judged: Vec<Implementation>,
        list: Option<&CaseList>,
        reference: Reference,
    ) -> Self {
        let mut ranking = Self::of(judged);
        if let Some(list) = list.filter(|_| !ranking.implementations.is_empty()) {
            ranking.for_scale = for_scale::judge(list, ranking.unit, reference);
            let best = ranking.implementations[0].rms;
            ranking.for_scale.iter_mut().for_each(|one| one.relate_to(best));
            ranking.yardstick = list.yardstick(ranking.unit, Effort::Full);
        }
        ranking
    }
}
