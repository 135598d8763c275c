//! Whatever makes claims: one of our methods, some files, a program or a function.

use std::sync::Arc;

use knight_accuracy::baseline::Build;
use knight_accuracy::summary::Reproduce;
use knight_diagnosis::Shown;
use knight_judge::Error;
use knight_judge::case_list::CaseList;
use knight_judge::cases::Brought;
use knight_judge::claim::Claim;
use knight_judge::counting::{Observer, Tally};
use knight_judge::judge::Judge;

pub trait Source {
    /// The cases to ask. The list is empty for a source that brings its own, as a file does.
    fn choose_cases(&self, _: &Judge<'_>) -> Result<Arc<CaseList>, Error> {
        Ok(Arc::default())
    }

    /// Hands its answers to the judge, which decides and counts each.
    fn answer(&mut self, list: &CaseList, judge: &Judge<'_>) -> Result<Tallied, Error>;
}

/// What a source returns once its claims are judged.
#[derive(Default)]
pub struct Tallied {
    pub tally: Tally,
    /// Its cases, if it was not asked a list.
    pub cases: Brought,
    /// What the reader should know, such as a line that was passed over.
    pub notes: Vec<String>,
    /// What could not be judged, and why.
    pub errors: Vec<String>,
    pub shown: Shown,
    pub reproduce: Option<Reproduce<'static>>,
    pub build: Build,
    /// The function of a solution file that the results come from.
    pub function: Option<String>,
}

/// Answers that are at hand, one for each case of `list`.
#[derive(Default)]
pub(crate) struct Claims<'a> {
    pub(crate) list: Arc<CaseList>,
    pub(crate) claims: Vec<Claim>,
    pub(crate) shown: Shown,
    /// An error from this observer ends the work.
    pub(crate) stop: Option<&'a dyn Observer>,
}

impl Source for Claims<'_> {
    fn choose_cases(&self, _: &Judge<'_>) -> Result<Arc<CaseList>, Error> {
        Ok(Arc::clone(&self.list))
    }

    fn answer(&mut self, _: &CaseList, judge: &Judge<'_>) -> Result<Tallied, Error> {
        let both = [judge.observer, self.stop];
        let observer = if self.stop.is_some() { Some(&both as _) } else { judge.observer };
        let judge = Judge { rule: judge.rule.clone(), observer, ..*judge };
        let tally = judge.judge_all(&mut self.claims)?;
        Ok(Tallied { tally, shown: self.shown.clone(), ..Tallied::default() })
    }
}

/// Files of results, or arrays.
#[cfg(feature = "cli")]
pub struct Files<'a, Inputs> {
    pub inputs: Inputs,
    pub options: &'a knight_files::CheckOptions,
    /// Their cases with their weights, if those are known. Otherwise it is empty.
    pub list: Arc<CaseList>,
}

#[cfg(feature = "cli")]
impl<'a, Inputs: Iterator<Item = knight_files::Input<'a>>> Source for Files<'_, Inputs> {
    fn choose_cases(&self, _: &Judge<'_>) -> Result<Arc<CaseList>, Error> {
        Ok(Arc::clone(&self.list))
    }

    fn answer(&mut self, _: &CaseList, judge: &Judge<'_>) -> Result<Tallied, Error> {
        let knight_files::Checked { tally, cases, notes, errors } =
            knight_files::check(&mut self.inputs, self.options, judge)?;
        Ok(Tallied { tally, cases, notes, errors, ..Tallied::default() })
    }
}
