//! One TA's sitting at the results: the class as it is now, and as it is shown to them.

use std::collections::HashSet;

use anyhow::{Context, Result};

use super::disguise::Disguise;
use crate::pipeline::follow_mend;
use crate::report::{Desk, Site};
use crate::results::{Class, Folder, Grade, Watched};
use crate::term::Term;

pub struct Sitting {
    folder: Folder,
    desk: Desk,
    watched: Watched,
    disguise: Option<Disguise>,
    /// The versions whose mend could not be graded. They stay flagged, and are not tried again for every page.
    stuck: HashSet<String>,
}

/// The results at one moment.
pub struct View<'a> {
    pub folder: &'a Folder,
    pub desk: &'a Desk,
    pub class: &'a Class,
    pub disguise: Option<&'a Disguise>,
}

impl Sitting {
    pub fn new(folder: Folder, desk: Desk) -> Sitting {
        let (watched, disguise) = (Watched::new(folder.clone()), desk.hides_names.then(Disguise::default));
        Sitting { folder, desk, watched, disguise, stuck: HashSet::new() }
    }

    /// Grades the work whose mend was withdrawn, undone or copied in. Says whether there was any.
    pub fn follow_mends(&mut self) -> Result<bool> {
        let (class, mut has_moved) = (self.watched.class()?, false);
        for grade in class.grades.iter().filter(|grade| grade.awaits_regrade()) {
            if !self.stuck.contains(&grade.version) && follow_mend(&self.folder, class, grade).is_ok() {
                has_moved = true;
            } else {
                self.stuck.insert(grade.version.clone());
            }
        }
        Ok(has_moved)
    }

    pub fn view(&mut self) -> Result<View<'_>> {
        let class = self.watched.class()?;
        if let Some(disguise) = &mut self.disguise {
            disguise.follow(class)?;
        }
        Ok(View { folder: &self.folder, desk: &self.desk, class, disguise: self.disguise.as_ref() })
    }
}

impl View<'_> {
    /// `None` if there is no such page.
    pub fn page(&self, path: &str) -> Result<Option<String>> {
        let in_full = |shown: &Grade| {
            let grade = self.class.grades.iter().find(|grade| grade.version == shown.version);
            let full = self.folder.in_full(grade.context("there is no such student")?)?;
            match self.disguise {
                Some(disguise) => disguise.grade(full),
                None => Ok(full),
            }
        };
        let term = if Site::needs_term(path) { Term::of_report(self.folder, self.class)? } else { None };
        let site =
            Site { class: self.shown_class(), term: term.as_ref(), desk: Some(self.desk), in_full: &in_full };
        site.page_at(path).map(|page| site.render(page)).transpose()
    }

    /// This grade as the pages have it.
    pub fn shown<'g>(&'g self, grade: &Grade) -> Option<&'g Grade> {
        self.shown_class().grades.iter().find(|shown| shown.version == grade.version)
    }

    fn shown_class(&self) -> &Class {
        self.disguise.map_or(self.class, |disguise| &disguise.class)
    }
}
