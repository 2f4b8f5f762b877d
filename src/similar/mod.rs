//! Finds programs that are unusually alike. It reads finished results, runs nothing and changes no mark.
//!
//! `works` gathers the programs. `statements` splits each one, `respell` gives each statement one spelling,
//! `idle` drops what does nothing, and `features` turns the rest into hashes that outlast a disguise. A `pool`
//! weighs each feature by how few programs have it, `score` makes one number of that, and `passages` finds the
//! lines to mark. `mistakes` adds what grading showed.

mod features;
mod idle;
mod mistakes;
mod passages;
mod pool;
mod respell;
mod score;
mod statements;
mod works;

use std::cmp::Reverse;
use std::collections::BTreeMap;

use rayon::prelude::*;

use self::features::{Features, Hash};
pub use self::mistakes::{SameMistake, Showing};
pub use self::passages::{Marking, Shade};
use self::pool::Pool;
use self::score::Overlap;
pub use self::works::{Program, Work, earlier_works, graded_works, unread_in};
use crate::assignment::{Assignment, Coursework};

/// A pair that scores less has nothing in common that is worth a look.
const LEAST_LISTED: f32 = 0.25;
/// Pairs that score this much are joined into groups. With less, chance would chain a class together.
const LEAST_IN_GROUP: f32 = 0.7;

/// All that was found in one assignment.
pub struct Findings<'a> {
    pub coursework: &'a Coursework,
    pub works: &'a [Work],
    /// The most alike first.
    pub pairs: Vec<Pair>,
    /// How many more pairs score enough, but were not asked for.
    pub unlisted: usize,
    /// Three or more works that high scores or the same text join, the largest group first.
    pub groups: Vec<Vec<usize>>,
    /// The median of each student's highest score, which is about what chance gives in this class.
    pub usual: f32,
    parts: Vec<Part>,
}

pub struct Pair {
    /// Places in `Findings::works`. The first is never of an earlier year.
    pub works: [usize; 2],
    /// From 0 to 1.
    pub score: f32,
    pub is_identical: bool,
    /// The programs that are alike, the most alike first. Only a sheet has several.
    pub programs: Vec<AlikePrograms>,
}

pub struct AlikePrograms {
    /// A place in `Work::programs`.
    pub part: usize,
    pub score: f32,
    pub is_identical: bool,
    pub same_mistakes: Vec<SameMistake>,
}

/// Everyone's program for a single assignment, or for one part of a sheet.
struct Part {
    given: Features,
    structure: Pool,
    spelling: Pool,
    mistakes: Pool,
}

/// `works` has this year's before those of earlier years. At most `most` pairs are listed.
pub fn find<'a>(coursework: &'a Coursework, works: &'a [Work], most: usize) -> Findings<'a> {
    let parts = coursework.assignments().iter().enumerate();
    let parts = parts.map(|(part, assignment)| Part::new(assignment, works, part)).collect();
    let mut findings =
        Findings { coursework, works, pairs: Vec::new(), unlisted: 0, groups: Vec::new(), usual: 0.0, parts };

    let students = (0..findings.students()).into_par_iter();
    let (mut highest, scored): (Vec<f32>, Vec<_>) = students.map(|one| findings.scores_of(one)).unzip();
    highest.sort_by(f32::total_cmp);
    findings.usual = highest.get(highest.len() / 2).copied().unwrap_or_default();

    let mut scored: Vec<([usize; 2], f32)> = scored.into_iter().flatten().collect();
    scored.sort_by(|a, b| b.1.total_cmp(&a.1));
    let close = scored.iter().take_while(|(_, score)| *score >= LEAST_IN_GROUP);
    let twins = (0..findings.students()).flat_map(|one| findings.twins(one).map(move |other| [one, other]));
    findings.groups = groups(works.len(), close.map(|(works, _)| *works).chain(twins));
    findings.unlisted = scored.len().saturating_sub(most);
    findings.pairs =
        scored.par_iter().take(most).map(|(works, score)| findings.pair(*works, *score)).collect();
    findings
}

impl Findings<'_> {
    /// How many of the works are this year's.
    pub fn students(&self) -> usize {
        self.works.partition_point(|work| !work.is_earlier)
    }

    pub fn names(&self, pair: &Pair) -> [&str; 2] {
        pair.works.map(|work| self.works[work].name.as_str())
    }

    pub fn is_all_identical(&self, group: &[usize]) -> bool {
        group.windows(2).all(|pair| self.is_identical([pair[0], pair[1]]))
    }

    pub fn part_name(&self, part: usize) -> Option<&str> {
        Some(&self.coursework.sheet()?.rubric.parts[part].name)
    }

    pub fn programs(&self, works: [usize; 2], part: usize) -> [&Program; 2] {
        works.map(|work| &self.works[work].programs[part])
    }

    /// Which lines of the pair's two programs match.
    pub fn markings(&self, pair: &Pair, part: usize) -> [Marking; 2] {
        let Part { given, structure, .. } = &self.parts[part];
        passages::mark(self.programs(pair.works, part), given, structure)
    }

    /// One student's highest score, and their pairs with later works that are worth listing.
    fn scores_of(&self, one: usize) -> (f32, Vec<([usize; 2], f32)>) {
        let by_part: Vec<_> = self.parts.iter().map(|part| part.overlaps(one)).collect();
        // One text that much of the class has would fill the list with its pairs, so it is only a group.
        let is_rare = self.twins(one).count() <= pool::most_with_code(self.works.len());
        let score = |other: usize| {
            let works = [one, other];
            let overlaps = by_part.iter().map(|all| all[other]).collect();
            (works, if is_rare && self.is_identical(works) { 1.0 } else { score::of_parts(overlaps) })
        };
        let mut all: Vec<_> = (0..self.works.len()).filter(|other| *other != one).map(score).collect();
        let highest = all.iter().map(|(_, score)| *score).fold(0.0, f32::max);
        all.retain(|([_, other], score)| *other > one && *score >= LEAST_LISTED);
        all.shrink_to_fit();
        (highest, all)
    }

    /// The works that are identical to this one, itself included.
    fn twins(&self, one: usize) -> impl Iterator<Item = usize> {
        (0..self.works.len()).filter(move |other| self.is_identical([one, *other]))
    }

    /// Whether all that the two handed in is the same text, and more than the course gave them.
    fn is_identical(&self, works: [usize; 2]) -> bool {
        (0..self.parts.len()).all(|part| self.has_same_text(works, part))
            && self.parts.iter().any(|part| part.structure.has_more_than_given(works[0]))
    }

    fn has_same_text(&self, works: [usize; 2], part: usize) -> bool {
        let [a, b] = self.programs(works, part);
        a.digest == b.digest
    }

    fn pair(&self, works: [usize; 2], score: f32) -> Pair {
        let alike = |(at, part): (usize, &Part)| AlikePrograms {
            part: at,
            score: if self.parts.len() == 1 { score } else { part.overlap(works).score() },
            is_identical: self.has_same_text(works, at) && part.structure.has_more_than_given(works[0]),
            same_mistakes: mistakes::same(self.programs(works, at), &part.mistakes),
        };
        let mut programs: Vec<_> = self.parts.iter().enumerate().map(alike).collect();
        programs.sort_by(|a, b| b.score.total_cmp(&a.score));
        // Parts that each fall just short can be enough together.
        let least = programs.first().map_or(0.0, |best| LEAST_LISTED.min(best.score / 2.0));
        programs.retain(|it| it.score >= least || it.is_identical);
        Pair { works, score, is_identical: self.is_identical(works), programs }
    }
}

impl Pair {
    pub fn same_mistakes(&self) -> impl Iterator<Item = &SameMistake> {
        self.programs.iter().flat_map(|it| &it.same_mistakes)
    }
}

impl Part {
    fn new(assignment: &Assignment, works: &[Work], part: usize) -> Part {
        let given = Features::given(&works::given_sources(assignment));
        let programs = || works.par_iter().map(|work| &work.programs[part]);
        let hashes = |features: Features| (features.structure_hashes(), features.spelling);
        let (structure, spelling): (Vec<_>, Vec<_>) =
            programs().map(|program| hashes(Features::of(&program.sources))).unzip();
        let mistakes: Vec<Vec<Hash>> = programs().map(|it| it.mistakes.keys().copied().collect()).collect();
        let size = programs().filter(|program| !program.sources.is_empty()).count();
        Part {
            structure: Pool::new(structure, given.structure_hashes(), size, pool::most_with_code(size)),
            spelling: Pool::new(spelling, given.spelling.clone(), size, pool::most_with_code(size)),
            mistakes: Pool::new(mistakes, Vec::new(), size, pool::most_with_mistake(size)),
            given,
        }
    }

    /// With every work, in order.
    fn overlaps(&self, one: usize) -> Vec<Overlap> {
        let [structure, spelling, mistakes] = self.pools().map(|pool| pool.shares(one));
        (0..structure.len()).map(|at| Overlap::new([structure[at], spelling[at], mistakes[at]])).collect()
    }

    fn overlap(&self, [one, other]: [usize; 2]) -> Overlap {
        self.overlaps(one)[other]
    }

    fn pools(&self) -> [&Pool; 3] {
        [&self.structure, &self.spelling, &self.mistakes]
    }
}

fn groups(works: usize, pairs: impl Iterator<Item = [usize; 2]>) -> Vec<Vec<usize>> {
    let mut group_of: Vec<usize> = (0..works).collect();
    for pair in pairs {
        let [kept, joined] = pair.map(|work| group_of[work]);
        if kept != joined {
            group_of.iter_mut().filter(|group| **group == joined).for_each(|group| *group = kept);
        }
    }
    let mut members = BTreeMap::<usize, Vec<usize>>::new();
    group_of.iter().enumerate().for_each(|(work, group)| members.entry(*group).or_default().push(work));
    let mut groups: Vec<_> = members.into_values().filter(|group| group.len() > 2).collect();
    groups.sort_by_key(|group| Reverse(group.len()));
    groups
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_chain_of_pairs_is_one_group_and_a_lone_pair_is_none() {
        let pairs = [[0, 5], [1, 2], [6, 7], [3, 4], [2, 3], [0, 8]];
        assert_eq!(groups(10, pairs.into_iter()), [vec![1, 2, 3, 4], vec![0, 5, 8]]);
    }
}
