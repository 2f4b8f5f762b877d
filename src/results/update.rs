//! A change to the results folder that waits for its reports, so that marks and reports are replaced together.

use anyhow::Result;

use super::batch::Batch;
use super::lock::Lock;
use super::store::{INDEX, Index, seal};
use super::{Class, Folder};

/// Holds the folder's write lock. `report::publish` adds the reports to `batch`, and commits it.
#[must_use = "nothing changes until it is committed"]
pub struct Update {
    pub folder: Folder,
    /// Everyone's marks as they will be.
    pub class: Class,
    pub batch: Batch,
    pub(super) index: Index,
    /// Whether this ends a run. At any other time a run may be adding results that no index lists yet.
    pub(super) ends_run: bool,
    pub(super) _locks: Vec<Lock>,
}

impl Update {
    /// At the end of a run, `tidy` is called once the files are in place and while nobody else can write.
    pub fn commit(self, tidy: impl FnOnce(&Class)) -> Result<Class> {
        // The index goes last, so that a run that is cut short still finds who moved the next time.
        self.batch.add_lasting(INDEX, &seal(&self.index)?)?;
        self.batch.commit()?;
        if self.ends_run {
            self.folder.store().sweep(&self.index);
            tidy(&self.class);
        }
        Ok(self.class)
    }
}
