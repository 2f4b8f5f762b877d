//! The results folder: the computed marks and the TAs' decisions. It stores them, and `report` draws them.
//!
//! `docs/results.md` lists what is in it. Three locks guard it: a run holds one from start to end, whoever
//! replaces marks or reports holds another for that moment, and the third is for adding a decision. So a TA can
//! decide while a class is being graded.

mod batch;
mod book;
mod class;
mod deciding;
mod decisions;
mod entry;
mod format_1;
mod grade;
mod grading;
mod lock;
mod moves;
mod pinned;
mod record;
mod remarks;
mod rulings;
mod slug;
mod store;
#[cfg(test)]
mod tests;
mod update;
mod watched;

use std::fs::{self, File};
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use self::batch::Batch;
use self::book::Book;
pub use self::class::{Class, criterion};
pub use self::deciding::DecisionRequest;
pub use self::decisions::{Action, Decision};
pub use self::grade::Grade;
pub use self::grading::{Grading, Summary};
use self::lock::Lock;
pub use self::moves::Move;
pub use self::pinned::{Pinned, SourceLine};
pub use self::record::Record;
pub use self::remarks::Listed;
pub use self::rulings::{Given, TOTAL};
pub use self::slug::{assignment_slug, slug};
use self::store::{Index, Store};
pub use self::update::Update;
pub use self::watched::Watched;
use crate::files::{RESULTS_MARKER, cannot_write};
use crate::model::marks::Marks;
use crate::printable::one_line;

/// The format of the folder as a whole, of `intake.json` and of the decisions. `store` has its own.
const FORMAT: u32 = 1;

#[derive(Clone)]
pub struct Folder {
    root: PathBuf,
}

impl Folder {
    /// A folder to grade into: new, empty or the grader's own. `begin` makes and locks it.
    pub fn create(path: &Path) -> Result<Folder> {
        if !is_marked(path)? && path.exists() {
            let files =
                fs::read_dir(path).with_context(|| format!("cannot put results in {}", path.display()))?;
            for file in files {
                // A clone of the TAs' shared decisions is a fair place to start from.
                let name = file?.file_name().to_string_lossy().into_owned();
                ensure!(
                    name == "decisions"
                        || name == ".DS_Store"
                        || name.starts_with(".git")
                        || name == RESULTS_MARKER,
                    "{} holds files that the grader did not write, such as `{}`: choose another folder with --out",
                    path.display(),
                    one_line(&name)
                );
            }
        }
        Ok(Folder { root: path.to_owned() })
    }

    pub fn open(path: &Path) -> Result<Folder> {
        ensure!(
            is_marked(path)?,
            "there are no results in {}: use `grader run` first, or name the folder with --out",
            path.display()
        );
        Ok(Folder { root: path.to_owned() })
    }

    pub fn path(&self) -> &Path {
        &self.root
    }

    /// Safe to delete. It is not to be written before `begin`, nor in a dry run.
    pub fn cache_dir(&self) -> PathBuf {
        self.root.join("cache")
    }

    /// The folder that holds a copy of this version of an assignment, laid out as in a course.
    pub fn assignment_copy(&self, fingerprint: &str) -> PathBuf {
        self.store().assignment_folder(fingerprint)
    }

    /// Starts a run. A dry run neither makes the folder nor changes it.
    pub fn begin(&self, dry_run: bool) -> Result<Grading> {
        let lock = if dry_run { None } else { Some(self.claim()?) };
        Grading::new(self.clone(), lock)
    }

    /// Everyone's final marks as of now, with every TA's decisions applied.
    pub fn class(&self) -> Result<Class> {
        Ok(Class::new(&self.store().index()?, &Book::read(&self.root)?))
    }

    /// The same grade with its sources, reasons and evidence.
    pub fn in_full(&self, grade: &Grade) -> Result<Grade> {
        let Some(entry) = &grade.entry else { return Ok(grade.clone()) };
        // A TA may have placed it under an assignment that the grader could not tell.
        let (assignment, max) = (entry.outline.assignment.clone(), entry.outline.max);
        let marks = Marks { assignment, max, ..self.store().marks(entry)? };
        Ok(Grade::laid_over(marks, entry.clone(), &grade.decisions, grade.listings.clone()))
    }

    /// An update that changes no mark, to bring the reports up to date with decisions that were copied in.
    pub fn refresh(&self) -> Result<Update> {
        let lock = self.lock_for_writing()?;
        self.update(self.store().index()?, &Book::read(&self.root)?, lock)
    }

    fn update(&self, index: Index, book: &Book, write_lock: Lock) -> Result<Update> {
        let (class, batch) = (Class::new(&index, book), Batch::new(&self.root)?);
        Ok(Update { folder: self.clone(), class, batch, index, ends_run: false, _locks: vec![write_lock] })
    }

    /// Makes the folder, and takes the lock that keeps other runs out.
    fn claim(&self) -> Result<Lock> {
        let path = self.root.join(RESULTS_MARKER);
        fs::create_dir_all(&self.root).with_context(|| cannot_write(&self.root))?;
        let Some(lock) = Lock::if_free(open_lock(&path)?, &path)? else {
            bail!(
                "another `grader run` is writing to {}: wait for it, or choose another folder with --out",
                self.root.display()
            )
        };
        let mut marker = lock.file();
        if marker.metadata()?.len() == 0 {
            marker
                .write_all(format!("format = {FORMAT}\n").as_bytes())
                .with_context(|| cannot_write(&path))?;
        }
        for folder in ["marks", "decisions"].map(|name| self.root.join(name)) {
            fs::create_dir_all(&folder).with_context(|| cannot_write(&folder))?;
        }
        Ok(lock)
    }

    fn lock_for_writing(&self) -> Result<Lock> {
        let path = self.root.join(".lock");
        Lock::wait_for(open_lock(&path)?, &path)
    }

    fn store(&self) -> Store {
        Store::new(&self.root)
    }
}

fn open_lock(path: &Path) -> Result<File> {
    File::options().create(true).append(true).open(path).with_context(|| cannot_write(path))
}

fn is_marked(folder: &Path) -> Result<bool> {
    let path = folder.join(RESULTS_MARKER);
    let bytes = match fs::read(&path) {
        Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {
            return Ok(false);
        }
        bytes => bytes.with_context(|| format!("cannot read {}", path.display()))?,
    };
    book::check_stated_format(&String::from_utf8_lossy(&bytes), &path, FORMAT).map(|()| true)
}
