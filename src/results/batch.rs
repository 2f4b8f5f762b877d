//! Files that replace others together. All are written before any is moved into place, so a full disk changes nothing.

use std::fs::{self, File};
use std::io::{Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use anyhow::{Context, Result};

use crate::files::{Durability, Staged, cannot_write};

/// Only the holder of the folder's write lock may have one.
pub struct Batch {
    root: PathBuf,
    staging: PathBuf,
    files: Mutex<Vec<Staged>>,
}

impl Batch {
    pub(super) fn new(root: &Path) -> Result<Batch> {
        let staging = root.join(".staging");
        fs::create_dir_all(&staging).with_context(|| cannot_write(&staging))?;
        Ok(Batch { root: root.to_owned(), staging, files: Mutex::default() })
    }

    /// For a file that can be made again.
    pub fn add(&self, name: &str, bytes: &[u8]) -> Result<()> {
        self.stage(name, bytes, Durability::Replaceable)
    }

    /// For a file that must outlast a power cut. One that is already right is left alone.
    pub fn add_lasting(&self, name: &str, bytes: &[u8]) -> Result<()> {
        if fs::read(self.root.join(name)).is_ok_and(|old| old == bytes) {
            return Ok(());
        }
        self.stage(name, bytes, Durability::Lasting)
    }

    /// Whether the file that is there now ends with this text.
    pub fn ends_with(&self, name: &str, end: &str) -> bool {
        let mut found = vec![0; end.len()];
        let read = File::open(self.root.join(name)).and_then(|mut file| {
            file.seek(SeekFrom::End(-(end.len() as i64)))?;
            file.read_exact(&mut found)
        });
        read.is_ok() && found == end.as_bytes()
    }

    /// Moves the files into place, in the order that they were added.
    pub(super) fn commit(mut self) -> Result<()> {
        let files = std::mem::take(self.files.get_mut().unwrap_or_else(PoisonError::into_inner));
        files.into_iter().try_for_each(Staged::commit)
    }

    fn stage(&self, name: &str, bytes: &[u8], durability: Durability) -> Result<()> {
        let staged = Staged::new(&self.staging, self.root.join(name), bytes, durability)?;
        self.files.lock().unwrap_or_else(PoisonError::into_inner).push(staged);
        Ok(())
    }
}

impl Drop for Batch {
    fn drop(&mut self) {
        // What cannot be removed now goes with the next batch.
        let _ = fs::remove_dir_all(&self.staging);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_batch_that_is_not_committed_changes_nothing() {
        let root = tempfile::tempdir().unwrap();
        fs::write(root.path().join("a"), "old").unwrap();
        Batch::new(root.path()).unwrap().add("a", b"new").unwrap();
        assert_eq!(fs::read_to_string(root.path().join("a")).unwrap(), "old");
        assert_eq!(fs::read_dir(root.path()).unwrap().count(), 1);
    }
}
