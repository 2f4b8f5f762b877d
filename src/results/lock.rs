//! Keeps other processes from a file or a folder.

use std::fs::{File, TryLockError};
use std::path::Path;

use anyhow::{Context, Result};

/// It is held until it is dropped, or the process ends.
pub struct Lock(File);

impl Lock {
    /// `path` is the file's name, for an error.
    pub fn wait_for(file: File, path: &Path) -> Result<Lock> {
        file.lock().with_context(|| cannot_lock(path))?;
        Ok(Lock(file))
    }

    /// `None` if somebody else holds it.
    pub fn if_free(file: File, path: &Path) -> Result<Option<Lock>> {
        match file.try_lock() {
            Err(TryLockError::WouldBlock) => Ok(None),
            locked => locked.map(|()| Some(Lock(file))).with_context(|| cannot_lock(path)),
        }
    }

    pub fn file(&self) -> &File {
        &self.0
    }
}

impl Drop for Lock {
    /// Closing the file is not enough. A process that another thread is starting has a copy of it for a moment,
    /// and the lock would last as long as that.
    fn drop(&mut self) {
        let _ = self.0.unlock();
    }
}

fn cannot_lock(path: &Path) -> String {
    format!("cannot lock {}", path.display())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_lock_ends_though_a_copy_of_its_file_is_still_open() {
        let file = tempfile::NamedTempFile::new().unwrap();
        let take = || Lock::if_free(file.reopen().unwrap(), file.path()).unwrap();
        let lock = take().unwrap();
        let _copy = lock.file().try_clone().unwrap();
        assert!(take().is_none());
        drop(lock);
        assert!(take().is_some());
    }
}
