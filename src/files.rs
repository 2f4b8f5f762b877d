//! Writes files so that a reader sees the old one or the new one, and tells the grader's own folders from others.

use std::fs::{self, Permissions};
use std::io::Write;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use tempfile::{Builder, TempPath};

/// A folder that holds one of these files was written by the grader, and is never taken for students' work.
pub const RESULTS_MARKER: &str = ".grader-results";
pub const EXPORT_MARKER: &str = ".grader-export";

/// How the name of a file ends while it is being written.
pub const UNFINISHED: &str = ".part";

/// Whether a write has to reach the disk before the grader goes on.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Durability {
    /// The file can be made again, so waiting for the disk would only cost time.
    Replaceable,
    /// The file must outlast a power cut.
    Lasting,
}

/// A file that is written in full but not yet in place. Dropping it removes it.
pub struct Staged {
    file: TempPath,
    target: PathBuf,
}

impl Staged {
    /// `staging` must be a folder on the same disk as `target`.
    pub fn new(staging: &Path, target: PathBuf, bytes: &[u8], durability: Durability) -> Result<Staged> {
        let write = || {
            // As for any new file, the umask decides who may read it.
            let anyone = Permissions::from_mode(0o666);
            let mut file = Builder::new().permissions(anyone).suffix(UNFINISHED).tempfile_in(staging)?;
            file.as_file_mut().write_all(bytes)?;
            if durability == Durability::Lasting {
                file.as_file().sync_all()?;
            }
            std::io::Result::Ok(file.into_temp_path())
        };
        Ok(Staged { file: write().with_context(|| cannot_write(&target))?, target })
    }

    pub fn commit(self) -> Result<()> {
        made_parent(&self.target)?;
        self.file.persist(&self.target).with_context(|| cannot_write(&self.target))
    }
}

/// Replaces one file that can be made again.
pub fn replace(path: &Path, bytes: &[u8]) -> Result<()> {
    Staged::new(made_parent(path)?, path.to_owned(), bytes, Durability::Replaceable)?.commit()
}

/// The folder that `path` lies in, which is made if need be.
pub fn made_parent(path: &Path) -> Result<&Path> {
    let parent = path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."));
    if !parent.is_dir() {
        fs::create_dir_all(parent).with_context(|| cannot_write(parent))?;
    }
    Ok(parent)
}

pub fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}

/// Refuses a file that a later grader wrote.
pub fn check_format(path: &Path, found: u32, newest: u32) -> Result<()> {
    ensure!(
        found <= newest,
        "{} has format {found}, and this grader reads format {newest}: install a newer grader",
        path.display()
    );
    Ok(())
}
