//! Writes files so that a reader sees the old one or the new one, and names them safely.

use std::fs::{self, File};
use std::io::{Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use anyhow::{Context, Result, ensure};
use unicode_normalization::UnicodeNormalization;

use crate::digest::Digest;

/// The version of every file in the results folder.
pub const FORMAT: u32 = 1;

pub fn check_format(format: u32, path: &Path) -> Result<()> {
    ensure!(
        format <= FORMAT,
        "{} has format {format}, and this grader reads format {FORMAT}: install a newer grader",
        path.display()
    );
    Ok(())
}

/// A name for files and links. Different texts get different names, also where letter case is ignored.
pub fn slug(text: &str) -> String {
    let is_plain = |c: char| c.is_ascii_lowercase() || c.is_ascii_digit() || c == '-' || c == '_';
    let is_device = matches!(text, "con" | "prn" | "aux" | "nul")
        || (text.len() == 4 && (text.starts_with("com") || text.starts_with("lpt")));
    if text.starts_with(char::is_alphanumeric) && text.len() <= 64 && text.chars().all(is_plain) && !is_device
    {
        return text.to_owned();
    }
    let letters: String = text.nfd().filter(char::is_ascii).take(48).collect();
    let words = letters.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    let words = words.collect::<Vec<_>>().join("-").to_lowercase();
    // No plain name holds a `~`, so none can be chosen to collide with this one.
    format!("{}~{}", if words.is_empty() { "x" } else { &words }, Digest::of(&text).short())
}

/// Files that replace others together. All are written before any is moved into place, so a full disk
/// changes nothing. Only the holder of the folder's write lock may have one.
pub struct Batch {
    root: PathBuf,
    staging: PathBuf,
    targets: Mutex<Vec<PathBuf>>,
}

impl Batch {
    pub fn new(root: &Path) -> Result<Batch> {
        let staging = root.join(".staging");
        fs::create_dir_all(&staging).with_context(|| cannot_write(&staging))?;
        Ok(Batch { root: root.to_owned(), staging, targets: Mutex::default() })
    }

    /// For a file that can be made again, and so need not wait for the disk.
    pub fn add(&self, name: &str, bytes: &[u8]) -> Result<()> {
        self.stage(name, bytes).map(drop)
    }

    /// For a file that must outlast a power cut. One that is already right is left alone.
    pub fn add_lasting(&self, name: &str, bytes: &[u8]) -> Result<()> {
        if self.holds(name, bytes) {
            return Ok(());
        }
        self.stage(name, bytes)?.sync_all().with_context(|| cannot_write(&self.root.join(name)))
    }

    pub fn holds(&self, name: &str, bytes: &[u8]) -> bool {
        fs::read(self.root.join(name)).is_ok_and(|old| old == bytes)
    }

    pub fn ends_with(&self, name: &str, end: &str) -> bool {
        let mut found = vec![0; end.len()];
        let read = File::open(self.root.join(name)).and_then(|mut file| {
            file.seek(SeekFrom::End(-(end.len() as i64)))?;
            file.read_exact(&mut found)
        });
        read.is_ok() && found == end.as_bytes()
    }

    /// Moves the files into place, in the order that they were added.
    pub fn commit(self) -> Result<()> {
        let targets = self.targets.lock().unwrap_or_else(PoisonError::into_inner);
        let mut folders: Vec<_> = targets.iter().filter_map(|target| target.parent()).collect();
        folders.sort();
        folders.dedup();
        for folder in folders {
            fs::create_dir_all(folder).with_context(|| cannot_write(folder))?;
        }
        for (number, target) in targets.iter().enumerate() {
            fs::rename(self.staging.join(number.to_string()), target)
                .with_context(|| cannot_write(target))?;
        }
        Ok(())
    }

    fn stage(&self, name: &str, bytes: &[u8]) -> Result<File> {
        let target = self.root.join(name);
        let number = {
            let mut targets = self.targets.lock().unwrap_or_else(PoisonError::into_inner);
            targets.push(target.clone());
            targets.len() - 1
        };
        File::create(self.staging.join(number.to_string()))
            .and_then(|mut file| file.write_all(bytes).map(|()| file))
            .with_context(|| cannot_write(&target))
    }
}

impl Drop for Batch {
    fn drop(&mut self) {
        // What cannot be removed now is written over by the next batch.
        let _ = fs::remove_dir_all(&self.staging);
    }
}

pub fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_plain_name_is_its_own_slug() {
        assert_eq!(slug("ada-byron_2"), "ada-byron_2");
    }

    #[test]
    fn any_other_name_gets_a_harmless_slug_of_its_own() {
        let long = "a".repeat(400);
        let names = ["Ada", "ADA", "../ada", "-ada", "a/da", "ádá", "", ".", "李", "nul", "<b>", &long];
        let slugs: std::collections::BTreeSet<_> = names.iter().map(|name| slug(name)).collect();
        assert_eq!(slugs.len(), names.len());
        let harmless = regex::Regex::new("^[a-z0-9][a-z0-9-]{0,47}~[0-9a-f]{12}$").unwrap();
        assert!(slugs.iter().all(|slug| harmless.is_match(slug)), "{slugs:?}");
    }

    #[test]
    fn a_batch_that_is_not_committed_changes_nothing() {
        let root = tempfile::tempdir().unwrap();
        fs::write(root.path().join("a"), "old").unwrap();
        Batch::new(root.path()).unwrap().add("a", b"new").unwrap();
        assert_eq!(fs::read_to_string(root.path().join("a")).unwrap(), "old");
        assert_eq!(fs::read_dir(root.path()).unwrap().count(), 1);
    }
}
