//! One file of a download, on disk or in an archive, which is read on demand and within a limit.

use std::fs::File;
use std::io::{self, Read, Seek};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use rustix::fs::{Mode, OFlags};
use zip::ZipArchive;

pub const LINK: &str = "is a link, and links are never followed";
pub const SPECIAL: &str = "is a pipe or a device, not a file";

#[derive(Clone)]
pub struct Entry {
    /// Where it is in the download, with `/` and no `..`.
    pub path: String,
    pub content: Content,
}

pub const EMPTY_FOLDER: &str = "an empty folder";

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
    /// A file that is not read, with the end of a sentence that says why, such as "is a link".
    Refused(String),
}

/// An open zip file, whose entries are inflated only when they are read.
pub struct Zip(Mutex<ZipArchive<Box<dyn Stored>>>);

pub trait Stored: Read + Seek + Send {}
impl<T: Read + Seek + Send> Stored for T {}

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

    /// Whether this is a file that someone handed in, even if it cannot be read.
    pub fn is_file(&self) -> bool {
        self.why_no_file().is_none()
    }

    /// Why this is nobody's work, if so.
    pub fn why_no_file(&self) -> Option<&'static str> {
        match self.content {
            Content::EmptyFolder => Some(EMPTY_FOLDER),
            Content::Litter => Some("left by an operating system, an editor or a tool"),
            Content::OwnOutput => Some("the grader's own output"),
            _ => None,
        }
    }
}

impl Zip {
    pub fn new(archive: ZipArchive<Box<dyn Stored>>) -> Zip {
        Zip(Mutex::new(archive))
    }

    fn read(&self, index: usize, limit: usize) -> Result<Vec<u8>, String> {
        let mut archive = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let file = archive.by_index(index).map_err(damaged)?;
        read_up_to(file, limit).map_err(damaged)
    }
}

/// Opens a regular file. If it became a link or a pipe after it was listed, this fails without following
/// the link or waiting on the pipe.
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

pub fn damaged(cause: impl std::fmt::Display) -> String {
    format!("is damaged ({cause})")
}
