//! Reads the files of one attempt, opening the archives among them, and sorts source from the rest.

use std::io::Cursor;

use super::entry::{Content, Entry};
use super::handin::Upload;
use super::kinds::{self, Magic};
use super::limits::{self, Allowance};
use super::{archive, code, makefiles};
use crate::text;

pub const EMPTY: &str = "is empty";

/// One file of an attempt, after reading.
pub struct Item {
    /// Where it is in the download.
    pub path: String,
    /// What it is called within the submission.
    pub name: String,
    pub what: What,
    /// Its text, if it is a makefile.
    pub for_make: Option<String>,
}

pub enum What {
    Source(String),
    Program(Vec<u8>),
    /// Any other file, with what to call it if it could be mistaken for the work, such as "a PDF".
    Companion(Option<&'static str>),
    /// C in a file that is not named as C. It counts only when there is no other source.
    Misnamed(String),
    Ignored(String),
    /// A file that may have held source but was not read, with the end of a sentence that says why.
    Faulty(String),
}

impl Item {
    pub fn source(&self) -> Option<&str> {
        match &self.what {
            What::Source(text) => Some(text),
            _ => None,
        }
    }

    pub fn is_work(&self) -> bool {
        matches!(self.what, What::Source(_) | What::Program(_))
    }
}

/// The files of an attempt, or the sentence that refuses all of them for being past a limit.
pub fn read(uploads: &[Upload]) -> Result<Vec<Item>, String> {
    let mut items = AttemptReader::read(uploads, false)?;
    // Build folders are read only when there is no code elsewhere, since some students keep their only
    // copy in `Debug`.
    let is_code = |item: &Item| item.source().is_some() && !item.name.ends_with(".sh");
    if !items.iter().any(is_code) && items.iter().any(|item| kinds::is_in_build_folder(&item.name)) {
        items = AttemptReader::read(uploads, true)?;
    }
    let has_source = items.iter().any(|item| item.source().is_some());
    for item in &mut items {
        if let What::Misnamed(text) = &mut item.what {
            item.what = if has_source { What::Companion(None) } else { What::Source(std::mem::take(text)) };
            if !has_source {
                item.name = format!("{}.c", item.name.strip_suffix(".txt").unwrap_or(&item.name));
            }
        }
    }
    Ok(items)
}

/// Turns an attempt's uploads into items, and keeps count of the limits on one submission.
struct AttemptReader {
    items: Vec<Item>,
    allowance: Allowance,
    /// The bytes of sources and programs so far.
    kept: usize,
    reads_build_folders: bool,
}

impl AttemptReader {
    fn read(uploads: &[Upload], reads_build_folders: bool) -> Result<Vec<Item>, String> {
        let mut reader = AttemptReader {
            items: Vec::new(),
            allowance: Allowance::for_student(),
            kept: 0,
            reads_build_folders,
        };
        reader.allowance.take_files(uploads.len()).map_err(|why| format!("the submission {why}"))?;
        for upload in uploads {
            let added = reader.add(&upload.entry, &upload.entry.path, &upload.name, 0);
            added.map_err(|why| format!("{} {why}", upload.name))?;
        }
        Ok(reader.items)
    }

    /// An error means that a limit on the whole submission was passed.
    fn add(&mut self, entry: &Entry, path: &str, name: &str, depth: usize) -> Result<(), String> {
        let mut name = name.to_owned();
        let what = if let Some(why) = self.why_ignored(entry, &name) {
            What::Ignored(why.into())
        } else if matches!(entry.content, Content::Typed) {
            What::Companion(Some("text or a link typed into the course site"))
        } else if let Some(stem) = kinds::archive_stem(&name) {
            self.open(entry, path, stem, depth)?
        } else if let Some(source_name) = kinds::source_name(&name) {
            let what = self.source(entry, &source_name).unwrap_or_else(What::Faulty);
            if matches!(what, What::Source(_)) {
                name = source_name;
            }
            what
        } else if is_renamed_archive(entry, &name) {
            self.open(entry, path, &kinds::stem(&name), depth)?
        } else {
            self.other(entry, &name).unwrap_or_else(What::Faulty)
        };
        let is_for_make =
            matches!(what, What::Companion(None) | What::Program(_)) && makefiles::is_for_make(&name);
        let for_make =
            is_for_make.then(|| text::decode(&self.whole(entry, limits::MAKEFILE).ok()?)).flatten();
        self.allowance.check()?;
        self.kept += for_make.as_ref().map_or(0, String::len);
        self.kept += match &what {
            What::Misnamed(text) => text.len(),
            What::Program(bytes) => bytes.len(),
            _ => 0,
        };
        if self.kept > limits::KEPT {
            return Err(format!("holds code that in all {}", limits::too_large(limits::KEPT)));
        }
        self.items.push(Item { path: path.to_owned(), name, what, for_make });
        Ok(())
    }

    fn why_ignored(&self, entry: &Entry, name: &str) -> Option<&'static str> {
        entry.why_no_file().or(if kinds::is_project_file(name) {
            Some("a project or build file")
        } else if !self.reads_build_folders && kinds::is_in_build_folder(name) {
            Some("in a build folder")
        } else {
            None
        })
    }

    fn open(&mut self, entry: &Entry, path: &str, folder: &str, depth: usize) -> Result<What, String> {
        if depth == limits::NESTING {
            return Err(format!("holds archives nested more than the limit of {} deep", limits::NESTING));
        }
        let bytes = self.whole(entry, limits::ARCHIVE);
        let entries = match bytes.and_then(|bytes| archive::list(Cursor::new(bytes), &mut self.allowance)) {
            Ok(entries) => entries,
            Err(why) => return Ok(What::Faulty(why)),
        };
        for inner in &entries {
            let within = |folder: &str| format!("{folder}/{}", inner.path);
            self.add(inner, &within(path), &within(folder), depth + 1)?;
        }
        Ok(What::Ignored("an archive, whose files are listed on their own".into()))
    }

    fn source(&mut self, entry: &Entry, name: &str) -> Result<What, String> {
        let bytes = self.whole(entry, limits::SOURCE)?;
        // Blank and binary files count too. Otherwise reading thousands of them could hold up the class.
        self.kept += bytes.len();
        let what = match Magic::of(&bytes) {
            Magic::Unknown => match text::decode_source(&bytes) {
                // An empty header or `__init__.py` may be needed; an empty C file never is.
                Some(text) if text.trim().is_empty() && name.ends_with(".c") => return Err(EMPTY.into()),
                Some(text) => return Ok(What::Source(text)),
                None => "a binary file",
            },
            Magic::Other(what) => what,
            Magic::Program => "a compiled program",
            Magic::Zip | Magic::Gzip | Magic::Tar => "an archive",
        };
        Err(format!("is {what}, not source code"))
    }

    fn other(&mut self, entry: &Entry, name: &str) -> Result<What, String> {
        if let Content::Refused(why) = &entry.content {
            return Err(why.clone());
        }
        if let Some(document) = kinds::document(name) {
            return Ok(What::Companion(Some(document)));
        }
        let start = entry.read(limits::START)?;
        self.allowance.take_bytes(start.len())?;
        Ok(match Magic::of(&start) {
            Magic::Program => What::Program(self.whole(entry, limits::PROGRAM)?),
            Magic::Unknown if start.starts_with(b"#!") => {
                let script = text::decode(&self.whole(entry, limits::SOURCE)?);
                script.map_or(What::Companion(None), |script| What::Program(script.into_bytes()))
            }
            Magic::Unknown if matches!(kinds::extension(name).as_str(), "" | "txt") => {
                let text = self.whole(entry, limits::MISNAMED).ok().and_then(|bytes| text::decode(&bytes));
                text.filter(|text| code::is_c_program(text)).map_or(What::Companion(None), What::Misnamed)
            }
            Magic::Other(what) => What::Companion(Some(what)),
            _ => What::Companion(None),
        })
    }

    /// Reads a whole file. It counts the bytes that it gets, since an archive can state a false size.
    fn whole(&mut self, entry: &Entry, limit: usize) -> Result<Vec<u8>, String> {
        let read = entry.read(limit + 1);
        // A damaged entry may have been inflated nearly to the limit before it failed.
        let is_packed = matches!(entry.content, Content::InZip(..));
        self.allowance.take_bytes(read.as_ref().map_or(if is_packed { limit } else { 0 }, Vec::len))?;
        read.and_then(|bytes| if bytes.len() > limit { Err(limits::too_large(limit)) } else { Ok(bytes) })
    }
}

/// Whether a file is an archive that lost its ending. Canvas renames one to `lab.tar-1.gz`, and a student
/// may call it `lab.zip.txt` to get past the site's filter.
fn is_renamed_archive(entry: &Entry, name: &str) -> bool {
    let name = text::base_name(name).to_lowercase();
    (name.contains(".tar") || name.contains(".zip") || !name.contains('.'))
        && entry.read(limits::START).is_ok_and(|start| Magic::of(&start).is_archive())
}
