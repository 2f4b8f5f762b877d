//! The results folder: computed marks, the TAs' decisions, and the files published from the two.
//!
//! `docs/ta.md` lists what is in it. Two locks guard it: a run holds one from start to end, and whoever
//! replaces files holds the other for that moment. So a TA can decide while a class is being graded.

mod class;
mod deciding;
mod decisions;
mod files;
mod grade;
mod grading;
mod moves;
mod store;
#[cfg(test)]
mod tests;

use std::collections::HashSet;
use std::fs::{self, File, TryLockError};
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use walkdir::WalkDir;

pub use self::class::{Class, criterion};
pub use self::deciding::Request;
use self::decisions::Book;
pub use self::decisions::{Action, Decision};
use self::files::{Batch, cannot_write, check_format};
pub use self::files::{FORMAT, slug};
pub use self::grade::{Grade, assignment_slug};
pub use self::grading::{Grading, Summary};
pub use self::moves::Move;
use self::store::{Index, Store};
use crate::report::{self, Site};

/// The file by which the grader knows a folder as its own.
pub const MARKER: &str = ".grader-results";

#[derive(Clone)]
pub struct Folder {
    root: PathBuf,
}

/// How an assignment was last graded.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Record {
    pub name: String,
    pub title: String,
    /// An absolute path; `None` for a built-in assignment.
    pub rubric: Option<PathBuf>,
    pub fingerprint: String,
    pub compiler: Option<String>,
    pub protections: Vec<String>,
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
                    name == "decisions" || name == ".DS_Store" || name.starts_with(".git") || name == MARKER,
                    "{} holds files that the grader did not write, such as `{}`: choose another folder with --out",
                    path.display(),
                    report::one_line(&name)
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

    /// Safe to delete. It is not to be written before `begin`, nor in a dry run.
    pub fn cache_dir(&self) -> PathBuf {
        self.root.join("cache")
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
        Ok(Grade::new(entry.clone(), self.store().marks(entry)?, &grade.decisions))
    }

    /// The student's self-contained feedback page, as of now.
    pub fn feedback(&self, grade: &Grade) -> Result<String> {
        report::feedback_page(&self.in_full(grade)?)
    }

    /// Brings the published files up to date with decisions that were copied in.
    pub fn refresh(&self) -> Result<Class> {
        let _writing = self.lock_for_writing()?;
        let class = self.class()?;
        self.publish(Batch::new(&self.root)?, &class, None)?;
        Ok(class)
    }

    fn publish(&self, batch: Batch, class: &Class, index: Option<&mut Index>) -> Result<()> {
        let site = Site { class, desk: None, in_full: &|grade| self.in_full(grade) };
        site.pages().into_par_iter().try_for_each(|page| {
            let (path, stamp) = (page.path(), site.stamp(page));
            if batch.ends_with(&path, &stamp) {
                return Ok(());
            }
            batch.add(&path, (site.render(page)? + &stamp).as_bytes())
        })?;
        batch.add_lasting("grades.csv", &report::grades_csv(class)?)?;
        batch.add_lasting("results.json", report::results_json(class)?.as_bytes())?;
        // Last, so that a run that is cut short still finds who moved the next time.
        if let Some(index) = index {
            batch.add_lasting(store::INDEX, &index.encode()?)?;
        }
        batch.commit()
    }

    /// Removes the pages of students who are no longer listed. Files of anyone else's making stay.
    fn sweep_pages(&self, class: &Class) {
        let site = Site { class, desk: None, in_full: &|grade| self.in_full(grade) };
        let wanted: HashSet<_> = site.pages().into_iter().map(|page| self.root.join(page.path())).collect();
        let files = ["report", "feedback"].into_iter().flat_map(|name| WalkDir::new(self.root.join(name)));
        for file in files.flatten().filter(|file| !wanted.contains(file.path())) {
            if fs::read_to_string(file.path()).is_ok_and(|text| Site::is_stamped(&text)) {
                // One that stays is linked from nowhere.
                let _ = fs::remove_file(file.path());
            }
        }
    }

    /// Makes the folder, and takes the lock that keeps other runs out.
    fn claim(&self) -> Result<File> {
        let path = self.root.join(MARKER);
        fs::create_dir_all(&self.root).with_context(|| cannot_write(&self.root))?;
        let mut marker = open_lock(&path)?;
        match marker.try_lock() {
            Err(TryLockError::WouldBlock) => bail!(
                "another `grader run` is writing to {}: wait for it, or choose another folder with --out",
                self.root.display()
            ),
            locked => locked.with_context(|| format!("cannot lock {}", path.display()))?,
        }
        if marker.metadata()?.len() == 0 {
            marker
                .write_all(format!("format = {FORMAT}\n").as_bytes())
                .with_context(|| cannot_write(&path))?;
        }
        for folder in ["marks", "decisions"].map(|name| self.root.join(name)) {
            fs::create_dir_all(&folder).with_context(|| cannot_write(&folder))?;
        }
        Ok(marker)
    }

    fn lock_for_writing(&self) -> Result<File> {
        let path = self.root.join(".lock");
        let file = open_lock(&path)?;
        file.lock().with_context(|| format!("cannot lock {}", path.display()))?;
        Ok(file)
    }

    fn store(&self) -> Store {
        Store::new(&self.root)
    }
}

fn open_lock(path: &Path) -> Result<File> {
    File::options().create(true).append(true).open(path).with_context(|| cannot_write(path))
}

fn is_marked(folder: &Path) -> Result<bool> {
    let path = folder.join(MARKER);
    let bytes = match fs::read(&path) {
        Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {
            return Ok(false);
        }
        bytes => bytes.with_context(|| format!("cannot read {}", path.display()))?,
    };
    let text = String::from_utf8_lossy(&bytes);
    let format = text.lines().find_map(|line| line.strip_prefix("format = ")?.trim().parse().ok());
    check_format(format.unwrap_or(FORMAT), &path).map(|()| true)
}
