//! Lists the files of a folder, and puts an archive's list into the same form.
//!
//! Nothing here writes, or follows a link below the root.

use std::io;
use std::os::unix::ffi::OsStrExt;
use std::path::Path;

use anyhow::Context;
use unicode_normalization::UnicodeNormalization;
use walkdir::WalkDir;

use super::entry::{Content, Entry, LINK, SPECIAL};
use super::kinds;
use crate::files::{EXPORT_MARKER, RESULTS_MARKER};
use crate::text::{Encoding, base_name};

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
        } else if kinds::is_litter(base_name(&path)) {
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

/// Prunes and sorts an archive's entries, so that they are the same as if it had been unpacked and listed.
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
            false => kinds::is_litter(base_name(start)).then_some((start, Content::Litter)),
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

const MARKERS: [&str; 2] = [RESULTS_MARKER, EXPORT_MARKER];

/// Sorts, and keeps a folder's own entry only when nothing is in it.
fn in_order(mut entries: Vec<Entry>) -> Vec<Entry> {
    // With `/` sorted as the lowest character, a folder's contents come straight after the folder.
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
