//! Draws the files that the results folder shows to people and scripts, and has them put in place.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use rayon::prelude::*;
use walkdir::WalkDir;

use super::html::Site;
use super::tables::{grades_csv, results_json};
use crate::results::{Class, Folder, Update};
use crate::term::Term;

/// For after a TA's decision, which is on disk already.
pub fn publish_decided(folder: &Folder) -> Result<Class> {
    (folder.refresh().and_then(publish))
        .context("the decision is saved, but the results could not be brought up to date")
}

pub fn publish(update: Update) -> Result<Class> {
    let (folder, batch, class) = (update.folder.clone(), &update.batch, &update.class);
    let term = Term::of_report(&folder, class)?;
    let site = Site { class, term: term.as_ref(), desk: None, in_full: &|grade| folder.in_full(grade) };
    site.pages().into_par_iter().try_for_each(|page| {
        let (path, stamp) = (page.path(), site.stamp(page));
        if batch.ends_with(&path, &stamp) {
            return Ok(());
        }
        batch.add(&path, (site.render(page)? + &stamp).as_bytes())
    })?;
    batch.add_lasting("grades.csv", &grades_csv(class)?)?;
    batch.add_lasting("results.json", results_json(class)?.as_bytes())?;
    let wanted = site.pages().into_iter().map(|page| folder.path().join(page.path())).collect();
    update.commit(|_| sweep_pages(folder.path(), &wanted))
}

/// Removes the pages of students who are no longer listed. Files of anyone else's making stay.
fn sweep_pages(root: &Path, wanted: &HashSet<PathBuf>) {
    let files = ["report", "feedback"].into_iter().flat_map(|name| WalkDir::new(root.join(name)));
    for file in files.flatten().filter(|file| !wanted.contains(file.path())) {
        if fs::read_to_string(file.path()).is_ok_and(|text| Site::is_stamped(&text)) {
            // A page that cannot be removed does no harm, since nothing links to it.
            let _ = fs::remove_file(file.path());
        }
    }
}
