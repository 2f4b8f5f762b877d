//! Folders for contained programs to work in, removed when they are dropped.

use std::collections::BTreeMap;
use std::fs::{self, File, Permissions};
use std::io::{self, Read, Write};
use std::os::unix::fs::{OpenOptionsExt, PermissionsExt, chown, fchown};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

/// Folders within folders are not followed further than this.
const DEEPEST: usize = 16;

pub struct Scratch {
    path: PathBuf,
    /// The unprivileged user that jobs in this folder run as.
    pub(super) user: Option<u32>,
}

/// The folder that holds all the others. Anyone may pass through it, but not list it.
pub(super) fn root() -> Result<tempfile::TempDir> {
    let temporary = std::env::temp_dir();
    let root = fs::canonicalize(&temporary)
        .and_then(|temporary| {
            tempfile::Builder::new().prefix(super::reaper::FOLDER_PREFIX).tempdir_in(temporary)
        })
        .with_context(|| {
            format!("cannot make a scratch folder in {}; set TMPDIR to another", temporary.display())
        })?;
    fs::set_permissions(root.path(), Permissions::from_mode(0o711))?;
    Ok(root)
}

impl Scratch {
    pub(super) fn new(root: &Path, user: Option<u32>) -> Result<Scratch> {
        let folder =
            tempfile::Builder::new().prefix("").permissions(Permissions::from_mode(0o700)).tempdir_in(root);
        let scratch = Scratch { path: folder.context("cannot make a scratch folder")?.keep(), user };
        if user.is_some() {
            chown(&scratch.path, user, user)?;
        }
        Ok(scratch)
    }

    pub(super) fn shared(root: &Path) -> Result<Scratch> {
        let scratch = Scratch::new(root, None)?;
        fs::set_permissions(&scratch.path, Permissions::from_mode(0o755))?;
        Ok(scratch)
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Replaces whatever has that name, and never writes through a link. The file is executable.
    /// A name that ends in `/` makes only a folder.
    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) -> Result<PathBuf> {
        let path = self.path.join(name);
        let write = || {
            for (end, _) in name.match_indices('/') {
                let folder = self.path.join(&name[..end]);
                if fs::create_dir(&folder).is_ok() {
                    self.hand_over(&File::open(folder)?)?;
                }
            }
            if name.ends_with('/') {
                return Ok(());
            }
            let _ = fs::remove_file(&path);
            let mut file = File::create_new(&path)?;
            self.hand_over(&file)?;
            file.write_all(bytes.as_ref())
        };
        write().with_context(|| format!("cannot write {}", path.display()))?;
        Ok(path)
    }

    /// An ordinary file that a job has written. A link or a pipe counts as no file, and so does what lies behind a link.
    pub fn read(&self, name: &str) -> Option<Vec<u8>> {
        let is_folder =
            |end: usize| fs::symlink_metadata(self.path.join(&name[..end])).is_ok_and(|it| it.is_dir());
        if !name.match_indices('/').all(|(end, _)| is_folder(end)) {
            return None;
        }
        let mut file = File::options()
            .read(true)
            .custom_flags(libc::O_NOFOLLOW | libc::O_NONBLOCK)
            .open(self.path.join(name))
            .ok()?;
        let mut bytes = Vec::new();
        file.metadata().ok().filter(fs::Metadata::is_file)?;
        file.read_to_end(&mut bytes).ok().map(|_| bytes)
    }

    /// The path and the size of every ordinary file in it.
    pub fn files(&self) -> BTreeMap<String, u64> {
        let file = |entry: walkdir::DirEntry| {
            let size = fs::symlink_metadata(entry.path()).ok().filter(fs::Metadata::is_file)?.len();
            Some((entry.path().strip_prefix(&self.path).ok()?.to_str()?.to_owned(), size))
        };
        walkdir::WalkDir::new(&self.path)
            .min_depth(1)
            .max_depth(DEEPEST)
            .into_iter()
            .flatten()
            .filter_map(file)
            .collect()
    }

    pub fn is_disk_full(&self) -> bool {
        rustix::fs::statvfs(&self.path).is_ok_and(|disk| disk.f_blocks > 0 && disk.f_bavail == 0)
    }

    pub fn empty(&self) -> io::Result<()> {
        for entry in fs::read_dir(&self.path)? {
            let entry = entry?;
            if entry.file_type()?.is_dir() {
                remove_folder(&entry.path())?
            } else {
                fs::remove_file(entry.path())?
            }
        }
        Ok(())
    }

    fn hand_over(&self, file: &File) -> io::Result<()> {
        file.set_permissions(Permissions::from_mode(0o755))?;
        if self.user.is_some() { fchown(file, self.user, self.user) } else { Ok(()) }
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        let _ = remove_folder(&self.path);
    }
}

/// Also removes folders that a program made without permission to enter them.
pub(super) fn remove_folder(path: &Path) -> io::Result<()> {
    fs::remove_dir_all(path).or_else(|_| {
        let mut closed = vec![path.to_owned()];
        while let Some(folder) = closed.pop() {
            fs::set_permissions(&folder, Permissions::from_mode(0o700))?;
            let entries = fs::read_dir(folder)?.flatten();
            closed.extend(
                entries.filter(|it| it.file_type().is_ok_and(|kind| kind.is_dir())).map(|it| it.path()),
            );
        }
        fs::remove_dir_all(path)
    })
}
