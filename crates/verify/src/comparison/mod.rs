//! Compares implementations by their rounding errors, beside two of our own on the same cases.

mod for_scale;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use knight_judge::case_list::CaseList;

use crate::settings::Settings;
#[cfg(feature = "cli")]
pub(crate) use for_scale::MOST_CASES;
pub(crate) use knight_report::comparison::{Implementation, Ranking};

/// Ranks `judged`. If their cases are known as a `list`, adds our own rows for scale.
pub(crate) fn rank(
    judged: Vec<Implementation>,
    list: Option<&Arc<CaseList>>,
    settings: &Settings,
) -> Ranking {
    let mut ranking = Ranking::of(judged);
    if let Some(list) = list.filter(|_| !ranking.implementations.is_empty()) {
        ranking.for_scale = for_scale::judge(list, ranking.unit, settings.reference);
        let best = ranking.implementations[0].rms;
        ranking.for_scale.iter_mut().for_each(|one| one.relate_to(best));
        ranking.yardstick = settings.yardstick(list, ranking.unit);
    }
    ranking
}
