//! The notes on what the reading of one file passed over.

/// Notes past this many are only counted.
const MOST_NOTES: usize = 20;

#[derive(Default)]
pub(super) struct Notes {
    shown: Vec<String>,
    hidden: u64,
}

impl Notes {
    /// Adds `note`, unless it is shown already.
    pub(super) fn add(&mut self, note: String) {
        match self.shown.len() {
            _ if self.shown.contains(&note) => {}
            ..MOST_NOTES => self.shown.push(note),
            _ => self.hidden += 1,
        }
    }

    pub(super) fn finish(mut self) -> Vec<String> {
        self.shown
            .extend((self.hidden > 0).then(|| format!("{} more notes are not shown", self.hidden)));
        self.shown
    }
}

/// The `notes` of one `file`, as a report shows them.
pub(super) fn on(file: &str, notes: Vec<String>) -> impl Iterator<Item = String> {
    notes.into_iter().map(move |note| format!("Note on {file}: {note}"))
}
