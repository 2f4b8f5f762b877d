//! Finds the passages that two programs have in common, so that a page can mark their lines.
//!
//! A passage grows both ways from a feature that counts, for as long as the statements have the same forms.
//! The longest are taken first, and no statement is in two.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};

use super::features::{Features, Form, Hash};
use super::pool::Pool;
use super::works::Program;

/// For the lines of one program that have a shade, by the place of the source and the number of the line.
pub type Marking = HashMap<(usize, usize), Shade>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shade {
    /// The course gave it out.
    Given,
    /// Passages are numbered from 1, in the order of the first program.
    Passage(usize),
}

/// `length` statements from each start.
struct Passage {
    starts: [usize; 2],
    length: usize,
}

pub fn mark(programs: [&Program; 2], given: &Features, pool: &Pool) -> [Marking; 2] {
    let features = programs.map(|program| Features::of(&program.sources));
    let given: HashSet<Hash> = given.forms.iter().map(|form| form.spelt).collect();
    let passages = longest_first(grown(&features, pool));
    [0, 1].map(|side| {
        let (forms, mut marking) = (&features[side].forms, Marking::new());
        let mut shade = |form: &Form, shade| {
            for line in form.lines.clone() {
                marking.entry((form.source, line)).or_insert(shade);
            }
        };
        for (number, Passage { starts, length }) in (1..).zip(&passages) {
            let own = forms[starts[side]..][..*length].iter().filter(|it| !given.contains(&it.spelt));
            own.for_each(|form| shade(form, Shade::Passage(number)));
        }
        forms.iter().filter(|it| given.contains(&it.spelt)).for_each(|form| shade(form, Shade::Given));
        marking
    })
}

fn grown([a, b]: &[Features; 2], pool: &Pool) -> Vec<Passage> {
    let mut in_b = HashMap::<Hash, Vec<usize>>::new();
    for (feature, at) in b.structure.iter().rev().filter(|(feature, _)| pool.holders(*feature).is_some()) {
        in_b.entry(*feature).or_default().push(*at);
    }
    let (mut passages, mut covered) = (Vec::new(), HashMap::<isize, usize>::new());
    for (feature, at_a) in a.structure.iter().copied() {
        // A feature that stands several times is paired in order, and not in every way, which could take long.
        let Some(at_b) = in_b.get_mut(&feature).and_then(Vec::pop) else { continue };
        // How far the passages reach that lie at this distance from their partners.
        let end = covered.entry(at_a as isize - at_b as isize).or_default();
        if at_a < *end {
            continue;
        }
        let is_same = |(a, b): &(&Form, &Form)| a.hash == b.hash;
        let ((before_a, from_a), (before_b, from_b)) = (a.forms.split_at(at_a), b.forms.split_at(at_b));
        let back = before_a.iter().rev().zip(before_b.iter().rev()).take_while(is_same).count();
        let on = from_a.iter().zip(from_b).take_while(is_same).count();
        *end = at_a + on;
        passages.push(Passage { starts: [at_a - back, at_b - back], length: back + on });
    }
    passages
}

/// Each is cut down to its longest stretch that no longer passage has taken. They come in the first program's order.
fn longest_first(mut passages: Vec<Passage>) -> Vec<Passage> {
    passages.sort_by_key(|passage| Reverse(passage.length));
    let (mut taken, mut kept) = (HashSet::new(), Vec::new());
    for Passage { starts, length } in passages {
        let places = |step: usize| [(0, starts[0] + step), (1, starts[1] + step)];
        let free: Vec<usize> =
            (0..length).filter(|it| !places(*it).iter().any(|it| taken.contains(it))).collect();
        let longest = free.chunk_by(|a, b| a + 1 == *b).max_by_key(|stretch| stretch.len());
        // One statement that is left of a passage is rarely the one that counted.
        if let Some(stretch) = longest.filter(|stretch| stretch.len() > 1 || length == 1) {
            taken.extend(stretch.iter().flat_map(|step| places(*step)));
            kept.push(Passage { starts: starts.map(|start| start + stretch[0]), length: stretch.len() });
        }
    }
    kept.sort_by_key(|passage| passage.starts);
    kept
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_passage_keeps_only_what_a_longer_one_left() {
        let passage = |starts, length| Passage { starts, length };
        let kept = longest_first(vec![passage([0, 20], 5), passage([3, 0], 8), passage([5, 40], 2)]);
        let kept: Vec<_> = kept.iter().map(|it| (it.starts, it.length)).collect();
        assert_eq!(kept, [([0, 20], 3), ([3, 0], 8)]);
    }
}
