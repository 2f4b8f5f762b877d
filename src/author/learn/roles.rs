//! Tells the lines that answer something from those that only frame the answers, and finds the alternatives.

use std::collections::{BTreeMap, BTreeSet};

use super::answers::Asker;
use super::solution::Run;
use super::wordings::{Event, Wordings};
use crate::assignment::{Phrase, ValueKind};
use crate::lang::Survey;
use crate::number::canonical;
use crate::run::may_be_own_name;

pub struct Roles {
    /// For each wording, which of its values only repeat the input or a constant.
    pub optional: Vec<Vec<bool>>,
    pub is_text: Vec<bool>,
    /// Each lists wordings of which one comes at the same point.
    pub groups: Vec<Vec<usize>>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Point {
    Start,
    Said(usize),
    Read(Asker),
    End,
}

/// What comes straight after what, in any run.
struct Neighbours(BTreeSet<(Point, Point)>);

/// Where a value may come from, if it is no result: one word of the latest answer to a question, or the source.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
enum Origin {
    Answer(Question, usize),
    Constant(String),
}

/// An asker, and whether those who ask the same again count as that one.
type Question = (Asker, bool);

impl Roles {
    pub fn of(survey: &Survey, wordings: &Wordings, runs: &[&Run]) -> Roles {
        let point = |event: &Event| match event {
            Event::Said { wording, .. } => Point::Said(*wording),
            Event::Read(asker, _) => Point::Read(*asker),
        };
        let path = |events: &Vec<Event>| {
            [Point::Start].into_iter().chain(events.iter().map(point)).chain([Point::End]).collect()
        };
        let paths: Vec<Vec<Point>> = wordings.events.iter().map(path).collect();
        let origins = origins(survey, wordings, runs);
        let optional: Vec<Vec<bool>> =
            origins.iter().map(|all| all.iter().map(|it| !it.is_empty()).collect()).collect();
        let is_message: Vec<bool> = optional.iter().map(|all| !all.contains(&false)).collect();

        let judge =
            Judge { wordings, neighbours: Neighbours::of(&paths), paths: &paths, is_message: &is_message };
        let mut roles = Roles {
            is_text: (0..optional.len()).map(|at| judge.is_text(at)).collect(),
            optional,
            groups: vec![],
        };
        let has_results = is_message.contains(&false);
        for (at, origins) in origins.iter().enumerate() {
            // A line that only shows the input again is a heading, unless that is all that the program is for.
            let is_echo = origins.iter().flatten().any(|it| matches!(it, Origin::Answer(..)));
            if is_echo
                && is_message[at]
                && !judge.is_prompt(at)
                && (roles.is_text[at] && !has_results || !wordings.all[at].has_words())
            {
                roles.is_text[at] = false;
                roles.optional[at].fill(false);
            }
        }
        // A program that always says the same is marked on that.
        if !roles.is_text.contains(&false) {
            roles.is_text = (0..roles.is_text.len()).map(|at| judge.is_prompt(at)).collect();
        }
        roles.groups = roles.alternatives(wordings, &paths);
        roles
    }

    /// Two facts are alternatives if they come after the same thing, and one is not simply the next after the other.
    fn alternatives(&self, wordings: &Wordings, paths: &[Vec<Point>]) -> Vec<Vec<usize>> {
        let is_kept = |point: &&Point| !matches!(point, Point::Said(at) if self.is_text[*at]);
        let paths: Vec<Vec<Point>> =
            paths.iter().map(|it| it.iter().filter(is_kept).copied().collect()).collect();
        let (neighbours, mut comes_before) = (Neighbours::of(&paths), BTreeSet::new());
        for turn in paths.iter().flat_map(|path| path.split(|point| matches!(point, Point::Read(_)))) {
            let mut earlier = BTreeSet::new();
            for point in turn {
                comes_before.extend(earlier.iter().map(|it| (*it, *point)));
                earlier.insert(*point);
            }
        }
        let required = |at: usize| -> Vec<ValueKind> {
            let kinds = wordings.all[at].kinds.iter().zip(&self.optional[at]);
            kinds.filter(|(_, is_optional)| !**is_optional).map(|(kind, _)| *kind).collect()
        };
        let can_join = |one: usize, other: usize| {
            let (a, b) = (Point::Said(one), Point::Said(other));
            required(one) == required(other)
                && comes_before.contains(&(a, b)) == comes_before.contains(&(b, a))
        };
        let meet = |one: usize, other: usize| {
            let (a, b) = (Point::Said(one), Point::Said(other));
            !neighbours.before(a).is_disjoint(&neighbours.before(b))
                && (required(one).is_empty() || !neighbours.after(a).is_disjoint(&neighbours.after(b)))
        };
        let mut groups: Vec<Vec<usize>> = Vec::new();
        for at in (0..self.is_text.len()).filter(|at| !self.is_text[*at]) {
            let fits = |group: &&mut Vec<usize>| {
                group.iter().all(|it| can_join(*it, at)) && group.iter().any(|it| meet(*it, at))
            };
            match groups.iter_mut().find(fits) {
                Some(group) => group.push(at),
                None => groups.push(vec![at]),
            }
        }
        groups.retain(|group| group.len() > 1);
        groups
    }
}

struct Judge<'j> {
    wordings: &'j Wordings,
    paths: &'j [Vec<Point>],
    neighbours: Neighbours,
    is_message: &'j [bool],
}

impl Judge<'_> {
    /// A line tells nothing if the lines around it already show that it will be there.
    fn is_text(&self, at: usize) -> bool {
        let (this, neighbours) = (Point::Said(at), &self.neighbours);
        let tells = |point: Point| match point {
            Point::Said(other) => !self.is_message[other],
            _ => true,
        };
        let goes_with =
            |other: Point| other != this && self.paths.iter().all(|it| times(it, this) == times(it, other));
        let anchors = neighbours.0.iter().map(|pair| pair.0).collect::<BTreeSet<_>>();
        let is_sure_after =
            |it: &Point| !matches!(it, Point::Read(_)) && *it != this && neighbours.after(*it).len() == 1;
        let is_sure_before = |it: &Point| tells(*it) && neighbours.before(*it).len() == 1;
        self.is_prompt(at)
            || self.is_message[at]
                && (anchors.into_iter().any(|other| (tells(other) || other < this) && goes_with(other))
                    || neighbours.before(this).iter().all(is_sure_after)
                    || neighbours.after(this).iter().all(is_sure_before)
                    || self.is_farewell(this))
    }

    /// It comes before every read at some place, and only there.
    fn is_prompt(&self, at: usize) -> bool {
        let (wording, neighbours) = (&self.wordings.all[at], &self.neighbours);
        let asks =
            wording.has_words() && wording.literals.last().is_some_and(|it| Phrase::ends_as_prompt(it));
        let is_own_read = |it: &Point| {
            matches!(it, Point::Read(_))
                && neighbours.before(*it).iter().filter(|other| *other != it).count() == 1
        };
        (asks || self.is_message[at]) && neighbours.after(Point::Said(at)).iter().all(is_own_read)
    }

    /// It ends most runs, and nothing else could have been said in its place.
    fn is_farewell(&self, this: Point) -> bool {
        let neighbours = &self.neighbours;
        let is_last = |point: Point| point == Point::End || neighbours.after(point) == [Point::End].into();
        let comes_in_the_end =
            |other: Point| self.paths.iter().any(|it| it.contains(&other) && it.contains(&this));
        let mut others = neighbours.before(this).into_iter().flat_map(|it| neighbours.after(it));
        is_last(this)
            && self.paths.iter().filter(|path| path.contains(&this)).count() * 2 > self.paths.len()
            && others.all(|it| it == this || !is_last(it) && comes_in_the_end(it))
    }
}

impl Neighbours {
    fn of(paths: &[Vec<Point>]) -> Neighbours {
        Neighbours(paths.iter().flat_map(|path| path.windows(2)).map(|pair| (pair[0], pair[1])).collect())
    }

    fn before(&self, point: Point) -> BTreeSet<Point> {
        self.0.iter().filter(|pair| pair.1 == point).map(|pair| pair.0).collect()
    }

    fn after(&self, point: Point) -> BTreeSet<Point> {
        self.0.iter().filter(|pair| pair.0 == point).map(|pair| pair.1).collect()
    }
}

fn times(path: &[Point], point: Point) -> usize {
    path.iter().filter(|it| **it == point).count()
}

/// For each value of each wording, the origins that explain it every time. It takes several runs to tell.
fn origins(survey: &Survey, wordings: &Wordings, runs: &[&Run]) -> Vec<Vec<BTreeSet<Origin>>> {
    const RUNS_TO_TELL: usize = 3;
    let mut origins: Vec<Vec<Option<BTreeSet<Origin>>>> =
        wordings.all.iter().map(|it| vec![None; it.kinds.len()]).collect();
    let first_askers = first_askers(wordings);
    for (events, run) in wordings.events.iter().zip(runs).filter(|_| runs.len() >= RUNS_TO_TELL) {
        let arguments = run.answers.given.iter().filter(|it| it.asker.is_argument());
        let mut latest: BTreeMap<Question, &str> =
            arguments.map(|it| ((it.asker, false), it.text.as_str())).collect();
        for event in events {
            match event {
                Event::Read(asker, answer) => {
                    for question in [(*asker, false), (*first_askers.get(asker).unwrap_or(asker), true)] {
                        latest.extend(answer.map(|at| (question, run.answers.given[at].text.as_str())));
                    }
                }
                Event::Said { wording, values } => {
                    for (known, value) in origins[*wording].iter_mut().zip(values) {
                        let now = possible_origins(survey, &latest, value);
                        known.get_or_insert_with(|| now.clone()).retain(|it| now.contains(it));
                    }
                }
            }
        }
    }
    origins.into_iter().map(|all| all.into_iter().map(Option::unwrap_or_default).collect()).collect()
}

/// For each asker that only asks again, as after a refusal, the one that asked first. It comes after no other, and is
/// not always needed.
fn first_askers(wordings: &Wordings) -> BTreeMap<Asker, Asker> {
    let asker = |event: &Event| if let Event::Read(asker, _) = event { Some(*asker) } else { None };
    let mut pairs = BTreeSet::new();
    for events in &wordings.events {
        let mut askers =
            Vec::from_iter([None].into_iter().chain(events.iter().filter_map(asker).map(Some)).chain([None]));
        askers.dedup();
        pairs.extend(askers.windows(2).map(|pair| (pair[0], pair[1])));
    }
    let is_again = |(first, again): &&(Option<Asker>, Option<Asker>)| {
        pairs.iter().all(|it| it.1 != *again || it.0 == *first)
            && pairs.iter().any(|it| it.0 == *first && it.1 != *again)
    };
    pairs.iter().filter(is_again).filter_map(|(first, again)| again.zip(*first)).collect()
}

fn possible_origins(survey: &Survey, latest: &BTreeMap<Question, &str>, value: &str) -> BTreeSet<Origin> {
    let is_named =
        value.parse().is_ok_and(|it: f64| it > 1.0 && survey.numbers.contains(&it)) || may_be_own_name(value);
    let mut origins: BTreeSet<Origin> =
        is_named.then(|| Origin::Constant(value.to_owned())).into_iter().collect();
    for (asker, text) in latest {
        let words = [*text]
            .into_iter()
            .chain(text.split(|c: char| c.is_whitespace() || "/:,".contains(c)).filter(|it| !it.is_empty()));
        let equal = words.enumerate().filter(|(_, word)| canonical(word) == canonical(value));
        origins.extend(equal.map(|(at, _)| Origin::Answer(*asker, at)));
    }
    origins
}
