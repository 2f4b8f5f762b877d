//! Lists zip, tar and tar.gz archives. Nothing is ever unpacked to disk.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, BufReader, Read};
use std::sync::Arc;

use flate2::read::MultiGzDecoder;
use zip::read::{Config, ZipFileEntry};
use zip::result::ZipResult;
use zip::unstable::read::ZipIterable;
use zip::{CompressionMethod, ZipArchive};

use super::entry::{Content, Entry, LINK, SPECIAL, Stored, Zip, damaged, read_up_to};
use super::kinds::{self, Magic};
use super::limits::{self, Allowance};
use super::listing;

/// The entries of an archive, in order of path. An error is the end of a sentence about the archive.
pub fn list(mut stored: impl Stored + 'static, allowance: &mut Allowance) -> Result<Vec<Entry>, String> {
    stored.rewind().map_err(damaged)?;
    let start = read_up_to(&mut stored, limits::START).map_err(damaged)?;
    stored.rewind().map_err(damaged)?;
    let stored = BufReader::new(stored);
    let entries = match Magic::of(&start) {
        _ if start.is_empty() => Err("is empty".into()),
        Magic::Zip => list_zip(Box::new(stored), allowance),
        Magic::Gzip => list_tar(MultiGzDecoder::new(stored), allowance),
        Magic::Tar => list_tar(stored, allowance),
        Magic::Other(what) => Err(format!("is {what}, and only zip, tar and tar.gz archives can be opened")),
        Magic::Program | Magic::Unknown => Err("is not a zip, tar or tar.gz archive".into()),
    };
    let mut entries = entries.map(listing::like_a_folder)?;
    refuse_replaced(&mut entries);
    Ok(entries)
}

const REPLACED: &str = "is in its archive more than once, and only the last was read";

const METHODS: [CompressionMethod; 3] =
    [CompressionMethod::Stored, CompressionMethod::Deflated, CompressionMethod::Deflate64];

fn list_zip(stored: Box<dyn Stored>, allowance: &mut Allowance) -> Result<Vec<Entry>, String> {
    let mut archive = ZipArchive::new(stored).map_err(damaged)?;
    allowance.take_files(archive.len())?;
    let mut replaced = Vec::new();
    if archive.has_duplicate_names() {
        let mut stored = archive.into_inner();
        replaced = replaced_in_zip(&mut stored).map_err(damaged)?;
        archive = ZipArchive::new(stored).map_err(damaged)?;
    }
    let directory = archive.metadata();
    let zip = Arc::new(Zip::new(archive));
    let entry = |index| {
        let file = directory.entry(index).map_err(damaged)?;
        let content = if file.is_dir() {
            Content::EmptyFolder
        } else if file.is_symlink() {
            Content::Refused(LINK.into())
        } else if file.encrypted() {
            Content::Refused("is locked with a password".into())
        } else if !METHODS.contains(&file.compression()) {
            Content::Refused(
                "is compressed in an unusual way; zip it again with the standard settings".into(),
            )
        } else {
            Content::InZip(Arc::clone(&zip), index)
        };
        Ok(named(&name_in_zip(&file).map_err(damaged)?, content))
    };
    replaced.into_iter().map(Ok).chain((0..directory.len()).map(entry)).collect()
}

/// An entry for each name that stands for different files. `ZipArchive` shows only the last of them.
fn replaced_in_zip(stored: impl Stored) -> ZipResult<Vec<Entry>> {
    let mut checksums: BTreeMap<String, BTreeSet<u32>> = BTreeMap::new();
    for file in ZipIterable::try_new(stored, Config::default())?.files()? {
        let file = file?;
        checksums.entry(name_in_zip(&file)?).or_default().insert(file.crc32());
    }
    checksums.retain(|_, checksums| checksums.len() > 1);
    Ok(checksums.keys().map(|name| named(name, Content::Refused(REPLACED.into()))).collect())
}

/// macOS writes UTF-8 names without saying so.
fn name_in_zip(file: &ZipFileEntry) -> ZipResult<String> {
    str::from_utf8(file.name_raw()).map(String::from).or_else(|_| file.name().map(String::from))
}

/// Of the files that have one path, unpacking would leave the last. The student may have meant another,
/// so those are refused, which flags the submission.
fn refuse_replaced(entries: &mut [Entry]) {
    for same_path in entries.chunk_by_mut(|a, b| a.path == b.path) {
        let [earlier @ .., last] = same_path else { continue };
        for entry in earlier.iter_mut().filter(|entry| entry.is_file()) {
            if !matches!((&entry.content, &last.content), (Content::InMemory(a), Content::InMemory(b)) if a == b)
            {
                entry.content = Content::Refused(REPLACED.into());
            }
        }
    }
}

/// A tar can only be read from start to end, so what may be needed is kept as it goes by.
fn list_tar(reader: impl Read, allowance: &mut Allowance) -> Result<Vec<Entry>, String> {
    let mut reader = reader.take(allowance.bytes_left() as u64 + 1);
    let entries = read_tar(&mut reader, allowance);
    // An archive that runs past the limit also looks cut short, so the limit is checked first.
    allowance.take_bytes(allowance.bytes_left() + 1 - reader.limit() as usize)?;
    entries
}

fn read_tar(reader: impl Read, allowance: &mut Allowance) -> Result<Vec<Entry>, String> {
    let mut entries = Vec::new();
    for file in tar::Archive::new(reader).entries().map_err(damaged_tar)? {
        let file = file.map_err(damaged_tar)?;
        allowance.take_files(1)?;
        let kind = file.header().entry_type();
        let name = listing::name_of(&file.path().map_err(damaged_tar)?);
        let content = if kind.is_pax_global_extensions() {
            continue;
        } else if kind.is_dir() {
            Content::EmptyFolder
        } else if kind.is_symlink() || kind.is_hard_link() {
            Content::Refused(LINK.into())
        } else if !kind.is_file() {
            Content::Refused(SPECIAL.into())
        } else if name.split('/').any(kinds::is_litter) || kinds::document(&name).is_some() {
            Content::InMemory(Arc::default())
        } else {
            let size = file.size();
            let bytes = read_up_to(file, limits::ARCHIVE + 1).map_err(damaged_tar)?;
            if (bytes.len() as u64) < size.min(limits::ARCHIVE as u64) {
                return Err(damaged("it is cut short"));
            }
            Content::InMemory(bytes.into())
        };
        entries.push(named(&name, content));
    }
    Ok(entries)
}

fn named(name: &str, content: Content) -> Entry {
    let mut path = listing::safe_path(name);
    if path.len() <= limits::PATH {
        return Entry { path, content };
    }
    // A letter takes at most four bytes.
    path = path.chars().take(limits::PATH / 4).collect();
    Entry { path, content: Content::Refused(format!("has a path of more than {} bytes", limits::PATH)) }
}

/// The tar crate's messages quote the bytes that it could not read, which help nobody.
fn damaged_tar(_: io::Error) -> String {
    damaged("it is cut short, or is not a tar archive")
}
