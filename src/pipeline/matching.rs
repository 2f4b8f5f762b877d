//! Finds which of a student's files are which part of a sheet: by their names, and then by their content.
//!
//! Content is told by grading a program as a part, and by that part's keywords. The keywords alone would not do,
//! since many exercises print only numbers.

use std::collections::BTreeMap;

use anyhow::Result;
use rayon::prelude::*;

use super::grader::Grader;
use crate::assignment::{
    Assignment, Closeness, Criterion, PartEntry, Sheet, has_keywords, last_number, stem,
};
use crate::intake::may_hold_code;
use crate::lang::{MOST_FILES, ProgramFiles, programs};
use crate::model::explanation::Explanation;
use crate::model::flag::Flag;
use crate::model::marks::Marks;
use crate::model::points::Points;
use crate::model::submission::{Source, Submission};
use crate::text::base_name;

/// A program that earns this share by a part's cases is an attempt at that part.
const ATTEMPT: f64 = 0.5;
/// It takes this share to outweigh what a file's name says.
const CERTAIN: f64 = 0.9;
/// How often one hand-in's programs are tried as parts that they are not named after.
const MOST_TRIES: usize = 150;
/// How many files with one part's name are tried as that part.
const MOST_NAMESAKES: usize = 4;

pub struct Matching {
    /// For each part, in order. `None` is a missing one.
    pub parts: Vec<Option<Matched>>,
    pub flags: Vec<Flag>,
    /// The programs that are no part.
    pub left_over: Vec<String>,
}

pub struct Matched {
    /// The hand-in with only this part's sources, the main one first.
    pub work: Submission,
    /// What it gets with no search for slips and no mend.
    pub marks: Marks,
    pub explanation: Explanation,
}

/// A program, and a part that it may be.
type Pair = (usize, usize);

struct Try {
    matched: Matched,
    /// Of the points that cases test.
    share: f64,
}

struct Search<'s, 'a> {
    sheet: &'s Sheet,
    graders: &'s [Grader<'a>],
    submission: &'s Submission,
    sources: Vec<Source>,
    programs: Vec<ProgramFiles>,
    /// For each program, the part that it is named after.
    named: Vec<Option<(usize, Closeness)>>,
    tried: BTreeMap<Pair, Try>,
    /// For each part, its program so far.
    taken: Vec<Option<usize>>,
}

/// `graders` are those of the parts, and must not search for slips.
pub fn match_parts(sheet: &Sheet, graders: &[Grader], submission: &Submission) -> Result<Matching> {
    let sources: Vec<Source> =
        submission.sources.iter().filter(|it| !is_of_kit(it, sheet)).cloned().collect();
    let (programs, taken) = (programs(&sources), vec![None; graders.len()]);
    let (named, tried) = Default::default();
    let mut search = Search { sheet, graders, submission, sources, programs, named, tried, taken };
    search.named = (0..search.programs.len()).map(|program| search.name_of(program)).collect();
    search.by_name()?;
    search.by_content()?;
    Ok(search.finish())
}

impl Search<'_, '_> {
    fn by_name(&mut self) -> Result<()> {
        let nearest = |part: usize| {
            let closeness = |program: &usize| self.named[*program].map(|it| it.1);
            let best = self.namesakes(part).filter_map(|it| closeness(&it)).max();
            self.namesakes(part).filter(|it| closeness(it) == best).take(MOST_NAMESAKES).collect()
        };
        let nearest: Vec<Vec<usize>> = self.parts().map(nearest).collect();
        self.try_all(
            self.parts().flat_map(|part| nearest[part].iter().map(move |it| (*it, part))).collect(),
        )?;
        for (part, programs) in nearest.into_iter().enumerate() {
            let worth = |it: &usize| (self.share((*it, part)), !self.programs[*it].lacks_main);
            self.taken[part] =
                programs.into_iter().reduce(|best, it| if worth(&it) > worth(&best) { it } else { best });
        }
        Ok(())
    }

    /// Offers the parts that are missing or do badly to the programs that are no part or do badly.
    fn by_content(&mut self) -> Result<()> {
        let open: Vec<usize> = self
            .parts()
            .filter(|part| self.taken[*part].is_none_or(|it| self.share((it, *part)) < ATTEMPT))
            .collect();
        let is_misnamed = |(program, part): &Pair| {
            self.tried[&(*program, *part)].matched.marks.problem.is_none()
                && !self.has_keywords((*program, *part))
        };
        let doubted = open.iter().filter_map(|part| Some((self.taken[*part]?, *part))).filter(is_misnamed);
        let loose: Vec<usize> = self.spare().chain(doubted.map(|(program, _)| program)).collect();
        let pairs = loose.iter().flat_map(|program| open.iter().map(move |part| (*program, *part)));
        let mut pairs: Vec<Pair> =
            pairs.filter(|it| self.can_be(*it) && self.taken[it.1] != Some(it.0)).take(MOST_TRIES).collect();
        self.try_all(pairs.clone())?;

        pairs.sort_by(|one, other| self.likeness(*other).total_cmp(&self.likeness(*one)));
        let (certain, likely): (Vec<Pair>, Vec<Pair>) =
            pairs.into_iter().partition(|it| self.share(*it) >= CERTAIN);
        let mut moved: Vec<Pair> = Vec::new();
        for (program, part) in certain {
            if moved.iter().all(|it| it.0 != program && it.1 != part) {
                self.taken.iter_mut().filter(|it| **it == Some(program)).for_each(|it| *it = None);
                self.taken[part] = Some(program);
                moved.push((program, part));
            }
        }
        for pair @ (program, part) in likely {
            let is_free = self.taken[part].is_none() && self.spare().any(|it| it == program);
            if is_free && self.likeness(pair) >= ATTEMPT && self.is_best_as(pair)? {
                self.taken[part] = Some(program);
            }
        }
        Ok(())
    }

    /// An old copy of one part can look somewhat like another, and must not stand in for it.
    fn is_best_as(&mut self, pair @ (program, _): Pair) -> Result<bool> {
        let others: Vec<Pair> =
            self.parts().map(|it| (program, it)).filter(|it| *it != pair && self.can_be(*it)).collect();
        self.try_all(others.clone())?;
        Ok(others.into_iter().all(|other| self.likeness(other) < self.likeness(pair)))
    }

    fn finish(mut self) -> Matching {
        let spare: Vec<usize> = self.spare().collect();
        let flags = self.flags(&spare);
        let left_over = spare.iter().map(|it| self.file_of(*it).to_owned()).collect();
        let taken = std::mem::take(&mut self.taken).into_iter().enumerate();
        let parts =
            taken.map(|(part, program)| Some(self.tried.remove(&(program?, part))?.matched)).collect();
        Matching { parts, flags, left_over }
    }

    fn flags(&self, spare: &[usize]) -> Vec<Flag> {
        let listed =
            |programs: Vec<usize>| Vec::from_iter(programs.iter().map(|it| self.file_of(*it))).join(" or ");
        let (mut by_content, mut doubts, mut missing) = (Vec::new(), Vec::new(), Vec::new());
        for (part, PartEntry { name, .. }) in self.sheet.rubric.parts.iter().enumerate() {
            let Some(program) = self.taken[part] else {
                let has_its_name =
                    |it: &usize| self.sheet.rubric.parts_in(self.file_of(*it)).any(|it| it.0 == part);
                let helper =
                    (0..self.programs.len()).filter(|it| self.programs[*it].is_helper).find(has_its_name);
                doubts.extend(helper.map(|it| {
                    format!("{} has the name of {name}, but is no program by itself", self.file_of(it))
                }));
                let mut others =
                    self.submission.companions.iter().map(|it| &it.name).filter(|it| may_hold_code(it));
                let other =
                    others.find(|it| self.sheet.rubric.part_named(stem(it)).is_some_and(|it| it.0 == part));
                doubts.extend(
                    other.map(|it| {
                        format!("{it} has the name of {name}, but not the ending of a source file")
                    }),
                );
                missing.push(name.as_str());
                continue;
            };
            let file = self.file_of(program);
            let others = listed(self.namesakes(part).filter(|it| spare.contains(it)).collect());
            match self.named[program].filter(|it| it.0 == part).map(|it| it.1) {
                None => by_content.push(format!("{file} as {name}")),
                // Then no other file could do better.
                Some(_) if self.tried[&(program, part)].matched.marks.is_full() => {}
                Some(_) if !others.is_empty() => {
                    doubts.push(format!("{file} was graded as {name}, and {others} could be meant"));
                }
                Some(Closeness::Similar) if self.share((program, part)) < ATTEMPT => {
                    doubts.push(format!("{file} was graded as {name} for its similar name, and does badly"));
                }
                Some(_) => {}
            }
        }
        if !missing.is_empty() && !spare.is_empty() {
            let (missing, spare) = (missing.join(", "), listed(spare.to_vec()));
            doubts.push(format!("nothing was found for {missing}, unless {spare} is meant"));
        }
        let by_content = (!by_content.is_empty()).then_some(Flag::MatchedByContent(by_content));
        by_content.into_iter().chain(doubts.into_iter().map(Flag::UncertainMatch)).collect()
    }

    /// By its own file, by a folder that it lies in, or by a file that it needs, as `main.c` is by `stack.c`.
    fn name_of(&self, program: usize) -> Option<(usize, Closeness)> {
        let ProgramFiles { files, .. } = &self.programs[program];
        let path = self.file_of(program);
        let fitting =
            |name: &str| self.sheet.rubric.part_named(name).filter(|it| self.can_be((program, it.0)));
        let own = self.sheet.rubric.parts_in(path).filter(|it| self.can_be((program, it.0)));
        let is_library = |at: &&usize| self.programs.iter().any(|it| it.files[0] == **at && it.lacks_main);
        let needed =
            files[1..].iter().filter(is_library).filter_map(|at| fitting(stem(&self.sources[*at].name)));
        let nearest =
            |best: (usize, Closeness), it: (usize, Closeness)| if it.1 > best.1 { it } else { best };
        own.reduce(nearest)
            .or_else(|| needed.filter(|it| needs_main(&self.sheet.assignments[it.0])).reduce(nearest))
    }

    /// Functions that another file calls are no program, though they can be a part that asks for functions.
    fn can_be(&self, (program, part): Pair) -> bool {
        let ProgramFiles { lacks_main, is_helper, .. } = self.programs[program];
        !(lacks_main && is_helper && needs_main(&self.sheet.assignments[part]))
    }

    /// The program's files. In a folder that is named after the part, all that have no `main` are meant too.
    fn files_of(&self, (program, part): Pair) -> Vec<usize> {
        let mut files = self.programs[program].files.clone();
        let folder_of = |program: usize| self.file_of(program).rsplit_once('/').map(|it| it.0);
        let is_of_part = |name: &str| self.sheet.rubric.part_named(name).is_some_and(|it| it.0 == part);
        if folder_of(program).is_some_and(|folder| folder.split('/').any(is_of_part)) {
            let is_beside =
                |it: &usize| self.programs[*it].lacks_main && folder_of(*it) == folder_of(program);
            let is_free = |it: &usize| self.named[*it].is_none_or(|named| named.0 == part);
            for file in (0..self.programs.len())
                .filter(is_beside)
                .filter(is_free)
                .flat_map(|it| &self.programs[it].files)
            {
                files.extend((!files.contains(file)).then_some(*file));
            }
        }
        files
    }

    fn try_all(&mut self, mut pairs: Vec<Pair>) -> Result<()> {
        pairs.retain(|pair| !self.tried.contains_key(pair));
        let try_one = |pair: Pair| {
            let sources = self.files_of(pair).into_iter().map(|at| self.sources[at].clone()).collect();
            let work = Submission {
                sources,
                copies: Vec::new(),
                flags: Vec::new(),
                mend: None,
                ..self.submission.clone()
            };
            let (marks, explanation) = self.graders[pair.1].grade(&in_order(&work))?;
            let share = share_by_cases(&self.sheet.assignments[pair.1], &marks);
            Ok((pair, Try { matched: Matched { work, marks, explanation }, share }))
        };
        let tried: Vec<(Pair, Try)> =
            pairs.into_par_iter().with_max_len(1).map(try_one).collect::<Result<_>>()?;
        self.tried.extend(tried);
        Ok(())
    }

    /// The programs whose file is in no part, and that are not the assignment's own.
    fn spare(&self) -> impl Iterator<Item = usize> {
        let taken = self.parts().filter_map(|part| Some((self.taken[part]?, part)));
        let used: Vec<usize> = taken.flat_map(|pair| self.files_of(pair)).collect();
        (0..self.programs.len()).filter(move |at| {
            let ProgramFiles { files, is_helper, .. } = &self.programs[*at];
            !is_helper && !used.contains(&files[0]) && !is_given(&self.sources[files[0]], self.sheet)
        })
    }

    fn namesakes(&self, part: usize) -> impl Iterator<Item = usize> {
        (0..self.programs.len()).filter(move |it| self.named[*it].is_some_and(|named| named.0 == part))
    }

    fn likeness(&self, pair: Pair) -> f64 {
        let share = self.share(pair);
        share
            + if self.has_keywords(pair) || share > 0.0 && self.has_its_number(pair) { ATTEMPT } else { 0.0 }
    }

    /// As `lab3_q4.c` has that of `ex4`. By itself that is too little to be the part's name.
    fn has_its_number(&self, (program, part): Pair) -> bool {
        let number = last_number(&self.sheet.rubric.parts[part].name);
        number.is_some() && number == last_number(stem(self.file_of(program)))
    }

    fn share(&self, pair: Pair) -> f64 {
        self.tried.get(&pair).map_or(0.0, |it| it.share)
    }

    fn has_keywords(&self, (program, part): Pair) -> bool {
        let sources = self.programs[program].files.iter().map(|at| &self.sources[*at]);
        has_keywords(&self.sheet.assignments[part].rubric, sources)
    }

    fn file_of(&self, program: usize) -> &str {
        &self.sources[self.programs[program].files[0]].name
    }

    fn parts(&self) -> std::ops::Range<usize> {
        0..self.graders.len()
    }
}

/// Intake keeps one of two files with the same text. Where the other is named after another part, it is wanted too:
/// a student who saved ex9.c over ex1.c has still done ex9.
pub fn with_copies(sheet: &Sheet, submission: &Submission) -> Submission {
    let (mut work, part_of) =
        (submission.clone(), |source: &Source| sheet.rubric.parts_in(&source.name).next());
    for copy in submission.copies.iter().take(MOST_FILES).filter(|copy| part_of(copy).is_some()) {
        let is_there = |it: &Source| {
            it.name.to_lowercase() == copy.name.to_lowercase()
                || it.text == copy.text && part_of(it).map(|it| it.0) == part_of(copy).map(|it| it.0)
        };
        if !work.sources.iter().any(is_there) {
            work.sources.push(copy.clone());
        }
    }
    in_order(&work)
}

/// With its sources in order of name, as they are when it is handed in alone.
pub fn in_order(work: &Submission) -> Submission {
    let mut work = work.clone();
    work.sources.sort_by(|one, other| one.name.cmp(&other.name));
    work
}

fn needs_main(part: &Assignment) -> bool {
    part.cases.iter().any(|case| !case.is_call())
}

/// Style, documents and a TA's marks say nothing of which part a program is.
fn share_by_cases(part: &Assignment, marks: &Marks) -> f64 {
    let is_tested = |id: &str| part.rubric.criterion(id).is_some_and(Criterion::is_tested_by_cases);
    let tested =
        || marks.criteria.iter().filter(|it| it.max > Points::ZERO && !it.bonus && is_tested(&it.id));
    let (earned, worth): (Points, Points) =
        (tested().map(|it| it.points).sum(), tested().map(|it| it.max).sum());
    if worth > Points::ZERO { earned.to_f64() / worth.to_f64() } else { 0.0 }
}

/// Whether it came along because the student worked in the kit's folder, where it lies under its part's name.
fn is_of_kit(source: &Source, sheet: &Sheet) -> bool {
    let lies_in =
        |folder: &str| format!("/{}", source.name).contains(&format!("/{folder}/{}/", sheet.origin.name));
    let starters = || sheet.assignments.iter().filter_map(Assignment::starter).flatten();
    lies_in("cases") || lies_in("reference") && starters().any(|it| it.text == source.text)
}

/// Whether it is one of the course's own files, such as a library that students are given.
fn is_given(source: &Source, sheet: &Sheet) -> bool {
    sheet.assignments.iter().any(|part| {
        let mut drivers = part.rubric.functions.driver.iter().filter_map(|path| part.source(path));
        part.rubric.build.provided.iter().any(|path| base_name(path) == base_name(&source.name))
            || drivers.any(|it| it.text == source.text)
    })
}
