//! Lists the files of a folder or an archive, and reads one on demand within a limit.
//!
//! Nothing here writes, follows a link below the root, or opens anything but a regular file.

use std::fs::File;
use std::io::{self, Read};
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Context;
use rustix::fs::{Mode, OFlags};
use unicode_normalization::UnicodeNormalization;
use walkdir::WalkDir;

use super::archive::Zip;
use super::kinds;
use crate::files::{EXPORT_MARKER, RESULTS_MARKER};
use crate::text::Encoding;

#[derive(Clone)]
pub struct Entry {
    /// Where it is in the download, with `/` and no `..`.
    pub path: String,
    pub content: Content,
}

#[derive(Clone)]
pub enum Content {
    OnDisk(PathBuf),
    InZip(Arc<Zip>, usize),
    InMemory(Arc<[u8]>),
    /// Text or a web address that was typed into the course site.
    Typed,
    EmptyFolder,
    /// A file, or a whole folder, that a system or a tool made.
    Litter,
    /// A folder that the grader wrote.
    OwnOutput,
    /// The end of a sentence that says why it is not read, such as "is a link".
    Refused(String),
}

impl Entry {
    /// At most the first `limit` bytes. An error is the end of a sentence about the file.
    pub fn read(&self, limit: usize) -> Result<Vec<u8>, String> {
        match &self.content {
            Content::OnDisk(path) => open(path)
                .and_then(|file| read_up_to(file, limit))
                .map_err(|error| format!("cannot be read ({error})")),
            Content::InZip(zip, index) => zip.read(*index, limit),
            Content::InMemory(bytes) => Ok(bytes[..bytes.len().min(limit)].to_vec()),
            Content::Refused(why) => Err(why.clone()),
            Content::Typed | Content::EmptyFolder | Content::Litter | Content::OwnOutput => {
                Err("is not a file".into())
            }
        }
    }

    /// Whether this is, or would be, a file of someone's own.
    pub fn is_file(&self) -> bool {
        !matches!(self.content, Content::EmptyFolder | Content::Litter | Content::OwnOutput)
    }
}

pub const LINK: &str = "is a link, and links are never followed";
pub const SPECIAL: &str = "is a pipe or a device, not a file";

/// Everything under `root`, in order of path. `skip` is left out if it lies below.
pub fn folder(root: &Path, skip: Option<&Path>) -> anyhow::Result<Vec<Entry>> {
    let root = root
        .canonicalize()
        .and_then(|root| root.read_dir().map(|_| root))
        .with_context(|| format!("cannot read the folder {}", root.display()))?;
    let skip = skip.and_then(|skip| skip.canonicalize().ok());
    let relative = |path: &Path| name_of(path.strip_prefix(&root).unwrap_or(path));
    let mut entries = Vec::new();
    let mut walk = WalkDir::new(&root).min_depth(1).into_iter();
    while let Some(found) = walk.next() {
        let found = match found {
            Ok(found) => found,
            Err(error) => {
                let cause = error.io_error().map(io::Error::to_string).unwrap_or_default();
                let path = relative(error.path().unwrap_or(&root));
                entries.push(Entry { path, content: Content::Refused(format!("cannot be read ({cause})")) });
                continue;
            }
        };
        let (path, kind) = (relative(found.path()), found.file_type());
        let is_marked = || MARKERS.iter().any(|marker| found.path().join(marker).symlink_metadata().is_ok());
        let content = if kind.is_dir() && (skip.as_deref() == Some(found.path()) || is_marked()) {
            Content::OwnOutput
        } else if kinds::is_litter(kinds::base_name(&path)) {
            Content::Litter
        } else if kind.is_dir() {
            Content::EmptyFolder
        } else if kind.is_file() {
            Content::OnDisk(found.into_path())
        } else {
            Content::Refused(if kind.is_symlink() { LINK } else { SPECIAL }.into())
        };
        if kind.is_dir() && !matches!(content, Content::EmptyFolder) {
            walk.skip_current_dir();
        }
        entries.push(Entry { path, content });
    }
    Ok(in_order(entries))
}

/// Makes an archive's entries what the same files in a folder would give.
pub fn like_a_folder(mut entries: Vec<Entry>) -> Vec<Entry> {
    let marked: std::collections::HashSet<String> = entries
        .iter()
        .filter_map(|entry| entry.path.rsplit_once('/').filter(|(_, name)| MARKERS.contains(name)))
        .map(|(folder, _)| folder.to_owned())
        .collect();
    for entry in &mut entries {
        let ends = entry.path.match_indices('/').map(|(at, _)| at).chain([entry.path.len()]);
        let pruned = ends.map(|end| &entry.path[..end]).find_map(|start| match marked.contains(start) {
            true => Some((start, Content::OwnOutput)),
            false => kinds::is_litter(kinds::base_name(start)).then_some((start, Content::Litter)),
        });
        if let Some((path, content)) = pruned {
            *entry = Entry { path: path.to_owned(), content };
        }
    }
    entries.retain(|entry| !entry.path.is_empty());
    in_order(entries)
}

/// A path as text that is safe to show and to join to a folder, whatever an archive or a disk called it.
pub fn safe_path(raw: &str) -> String {
    let parts: Vec<&str> = raw.split(['/', '\\']).filter(|part| !matches!(*part, "" | "." | "..")).collect();
    parts.join("/").nfc().map(|letter| if letter.is_control() { '_' } else { letter }).collect()
}

pub fn name_of(path: &Path) -> String {
    let bytes = path.as_os_str().as_bytes();
    safe_path(&str::from_utf8(bytes).map_or_else(|_| Encoding::Windows1252.decode(bytes), str::to_owned))
}

/// Opens a regular file. The flags hold even if it was swapped for a link or a pipe since it was listed.
pub fn open(path: &Path) -> io::Result<File> {
    let flags = OFlags::RDONLY | OFlags::NOFOLLOW | OFlags::NONBLOCK | OFlags::CLOEXEC;
    let file = File::from(rustix::fs::open(path, flags, Mode::empty())?);
    if file.metadata()?.is_file() { Ok(file) } else { Err(io::Error::other("it is not a regular file")) }
}

pub fn read_up_to(reader: impl Read, limit: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::with_capacity(limit.min(8192));
    reader.take(limit as u64).read_to_end(&mut bytes)?;
    Ok(bytes)
}

const MARKERS: [&str; 2] = [RESULTS_MARKER, EXPORT_MARKER];

/// Sorts, and keeps a folder's own entry only when nothing is in it.
fn in_order(mut entries: Vec<Entry>) -> Vec<Entry> {
    // NUL sorts first, so what is in a folder comes straight after it.
    entries.sort_by_cached_key(|entry| (entry.path.replace('/', "\0"), entry.is_file()));
    let mut kept: Vec<Entry> = Vec::with_capacity(entries.len());
    for entry in entries {
        kept.pop_if(|last| {
            let rest = entry.path.strip_prefix(&last.path);
            !last.is_file() && rest.is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
        });
        kept.push(entry);
    }
    kept
}
