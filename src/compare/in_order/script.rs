//! Cuts both conversations of each case into lines, and lists what is due and what was said in them.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::rc::Rc;

use super::frames;
use super::meanings::Meanings;
use super::read::{Form, Parsed, Reader};
use super::words::squeezed;
use crate::assignment::{Facts, Phrase, ValueKind};
use crate::compare::facts::flood;
use crate::compare::text::{Turn, turns};
use crate::compare::verdict::Trial;

/// How many of the student's own prompts are looked for at the start of other lines.
const MOST_PROMPTS: usize = 8;
/// Words that come in this many cases are the program's own text, and no answer.
const CASES_OF_OWN_TEXT: usize = 3;

/// Text up to a line break, or up to the point where the program reads. A whole block is one line.
#[derive(Clone)]
pub struct Line {
    pub text: String,
    pub turn: usize,
    pub has_break: bool,
    pub parsed: Rc<Parsed>,
}

pub struct Script {
    pub wanted: Vec<Line>,
    pub said: Vec<Line>,
    pub due: Vec<Due>,
    /// The student's turns, which also hold what was typed.
    pub turns: Vec<Turn>,
    /// Whether lines of a flood were passed over.
    pub is_thinned: bool,
}

/// One value of a fact, by its place, or with `None` the fact as a message.
pub type Part = (usize, Option<usize>);

/// One thing that the reference says.
pub struct Due {
    pub line: usize,
    pub part: Part,
    pub kind: ValueKind,
    pub value: String,
    pub is_optional: bool,
    /// For a number in a line with no words, the form and the place that it has in a student's line.
    pub as_bare: Option<(Form, usize)>,
}

/// One thing that the program says: a value, or a line as a whole.
pub struct Said<'s> {
    pub at: usize,
    pub line: &'s Line,
    pub place: Option<usize>,
    pub value: &'s str,
}

impl Script {
    pub fn of_all(reader: &mut Reader, trials: &[Trial]) -> Vec<Script> {
        let mut scripts: Vec<Script> = trials.iter().map(|trial| Script::of(reader, trial)).collect();
        let own_prompts = own_prompts(&scripts);
        let prompts: Vec<&Phrase> = reader.prompts().into_iter().chain(&own_prompts).collect();
        for script in &mut scripts {
            script.said = part_from_prompts(reader, std::mem::take(&mut script.said), &prompts);
        }
        let frames = frames::learn(reader.facts, &scripts);
        let decoration = decoration(&scripts);
        for script in &mut scripts {
            script.read_own_words(reader, &frames, &decoration);
        }
        scripts
    }

    fn of(reader: &mut Reader, trial: &Trial) -> Script {
        let expected = trial.expected.as_deref().map(turns).unwrap_or_default();
        let (wanted, mut turns) = (reference_lines(reader, &expected), turns(&trial.actual));
        // The program may print in one turn what the reference prints in many.
        let whole =
            Turn { printed: expected.iter().map(|it| it.printed.as_str()).collect(), ..Turn::default() };
        let room = flood::room(&[whole]);
        let is_thinned =
            turns.iter_mut().map(|it| flood::thin(it, room, reader.facts)).filter(|it| *it).count() > 0;
        let due = wanted.iter().enumerate().flat_map(|(at, line)| due_in(reader, at, line)).collect();
        Script { said: cut(reader, &turns), wanted, due, turns, is_thinned }
    }

    pub fn sayings(&self) -> Vec<Said<'_>> {
        let mut all = Vec::new();
        for (at, line) in self.said.iter().enumerate().filter(|(_, line)| !line.text.trim().is_empty()) {
            all.push(Said { at, line, place: None, value: "" });
            all.extend(line.parsed.values.iter().map(|(place, value)| Said {
                at,
                line,
                place: Some(*place),
                value,
            }));
        }
        all
    }

    /// Settles all but the lines that only their place can explain.
    fn read_own_words(&mut self, reader: &mut Reader, frames: &[Phrase], decoration: &HashSet<String>) {
        let block = reader.facts.block();
        let blocks = || self.wanted.iter().filter(|line| block.is_some() && line.parsed.fact == block);
        let rows: HashSet<String> = blocks().flat_map(|line| line.text.lines().map(squeezed)).collect();
        let has_asked =
            |line: &Line| line.turn > 0 || self.turns.len() == 1 || blocks().any(|it| it.turn == 0);
        let texts: HashSet<&str> = self.due.iter().map(|due| due.value.as_str()).collect();
        let has_due_texts = |parsed: &Parsed| {
            let mut own = parsed.values.iter().map(|(_, it)| it).filter(|it| !crate::number::is_number(it));
            own.clone().next().is_some() && own.all(|it| texts.contains(it.as_str()))
        };
        let mut parsed = Vec::new();
        for line in &self.said {
            // Any line fits a bare value, so that counts only if it is the right one.
            let exact = Some(line.parsed.clone())
                .filter(|it| it.fact.is_some_and(|fact| !reader.is_bare(fact) || has_due_texts(it)));
            let framed = frames.iter().find_map(|frame| {
                let framed = reader.framed(frame, &line.text)?;
                let is_own = exact.as_ref().is_none_or(|exact| exact.values.len() == framed.values.len());
                (is_own && (!reader.words[framed.form].is_empty() || has_due_texts(&framed)))
                    .then_some(framed)
            });
            let own = reader.own(&line.text);
            let is_drawn = reader.words[own.form].is_empty() && !decoration.contains(&line.text);
            let is_row =
                block.is_some() && has_asked(line) && (is_drawn || rows.contains(&squeezed(&line.text)));
            parsed.push(framed.or(exact).unwrap_or_else(|| if is_row { row(block) } else { own }));
        }
        self.said.iter_mut().zip(parsed).for_each(|(line, parsed)| line.parsed = parsed);
    }
}

/// The reference's lines, each of which states a fact.
pub fn reference_lines(reader: &mut Reader, turns: &[Turn]) -> Vec<Line> {
    let (facts, lines) = (reader.facts, cut(reader, turns));
    let mut lines = part_from_prompts(reader, lines, &reader.prompts());
    for line in lines.iter_mut().filter(|line| line.parsed.fact.is_none()) {
        let own = &line.parsed;
        line.parsed = match facts.block() {
            None => Rc::new(Parsed { fact: Some(facts.other()), values: own.values.clone(), ..**own }),
            block => row(block),
        };
    }
    join_rows(facts, lines)
}

/// Takes the lines that are neither understood nor the program's usual text for wrong values of a bare fact.
pub fn place_leftovers(reader: &mut Reader, meanings: &Meanings, scripts: &mut [Script]) {
    let (facts, mut cases) = (reader.facts, HashMap::<Form, usize>::new());
    for script in &*scripts {
        let forms: HashSet<Form> = script.said.iter().map(|line| line.parsed.form).collect();
        forms.into_iter().for_each(|form| *cases.entry(form).or_default() += 1);
    }
    for script in scripts {
        let is_left = |line: &&mut Line| line.parsed.fact.is_none() && !meanings.knows(&line.parsed);
        for line in script.said.iter_mut().filter(is_left) {
            if cases[&line.parsed.form] < CASES_OF_OWN_TEXT && !reader.words[line.parsed.form].is_empty() {
                let as_row = facts.block().map(|block| row(Some(block)));
                line.parsed = reader.exact(&line.text).or(as_row).unwrap_or_else(|| line.parsed.clone());
            }
        }
        script.said = join_rows(facts, std::mem::take(&mut script.said));
    }
}

fn cut(reader: &mut Reader, turns: &[Turn]) -> Vec<Line> {
    let mut lines = Vec::new();
    for (turn, text) in turns.iter().map(|it| &it.printed).enumerate() {
        for piece in text.split_inclusive('\n') {
            lines.push(line(reader, piece.trim_end_matches('\n'), turn, piece.ends_with('\n')));
        }
    }
    lines
}

fn line(reader: &mut Reader, text: &str, turn: usize, has_break: bool) -> Line {
    let exact = (!text.trim().is_empty()).then(|| reader.exact(text)).flatten();
    Line { text: text.to_owned(), turn, has_break, parsed: exact.unwrap_or_else(|| reader.own(text)) }
}

/// A prompt and what follows it share a line if the program had no need to wait in between.
fn part_from_prompts(reader: &mut Reader, lines: Vec<Line>, prompts: &[&Phrase]) -> Vec<Line> {
    let mut parted = Vec::new();
    for whole in lines {
        let mut rest = whole.text.as_str();
        while reader.exact(rest).and_then(|it| it.fact).is_none_or(|fact| reader.words[fact].is_empty())
            && let Some(end) = prompts.iter().filter_map(|prompt| prompt.start(rest)).max()
            && !rest[end..].trim().is_empty()
        {
            parted.push(line(reader, &rest[..end], whole.turn, false));
            rest = &rest[end..];
        }
        let is_whole = rest.len() == whole.text.len();
        parted.push(if is_whole { whole.clone() } else { line(reader, rest, whole.turn, whole.has_break) });
    }
    parted
}

/// Own words after which the program waited for input on the same line, the commonest first.
fn own_prompts(scripts: &[Script]) -> Vec<Phrase> {
    let mut seen: BTreeMap<String, usize> = BTreeMap::new();
    for script in scripts {
        let asks = |line: &&Line| !line.has_break && line.turn + 1 < script.turns.len();
        for line in script.said.iter().filter(asks).filter(|line| line.parsed.fact.is_none()) {
            *seen.entry(Phrase::around_numbers(&line.text)).or_default() += 1;
        }
    }
    let mut seen: Vec<_> = seen.into_iter().filter(|(_, times)| *times >= CASES_OF_OWN_TEXT).collect();
    seen.sort_by_key(|(text, times)| (text.len() / 16, std::cmp::Reverse(*times)));
    let phrases = seen.iter().take(MOST_PROMPTS).filter_map(|(text, _)| Phrase::new(text).ok());
    phrases.filter(|it| it.is_prompt() && it.literal().contains(char::is_alphabetic)).collect()
}

/// Rules and borders of the program's own: lines that most cases have, with a sign that the reference never prints.
fn decoration(scripts: &[Script]) -> HashSet<String> {
    let printed = scripts.iter().flat_map(|it| &it.wanted).filter(|it| it.parsed.values.len() == 1);
    let signs: HashSet<char> = printed.flat_map(|line| line.parsed.values[0].1.chars()).collect();
    let mut cases: HashMap<&str, usize> = HashMap::new();
    for script in scripts {
        let is_foreign = |c: char| !c.is_alphanumeric() && !c.is_whitespace() && !signs.contains(&c);
        let lines =
            script.said.iter().map(|line| line.text.as_str()).filter(|text| text.contains(is_foreign));
        lines.collect::<BTreeSet<_>>().into_iter().for_each(|text| *cases.entry(text).or_default() += 1);
    }
    cases
        .into_iter()
        .filter(|(_, count)| count * 2 > scripts.len())
        .map(|(text, _)| text.to_owned())
        .collect()
}

fn row(block: Option<usize>) -> Rc<Parsed> {
    let form = block.unwrap_or_default();
    Rc::new(Parsed { fact: block, form, verbatim: form, values: vec![] })
}

/// Makes one line of each run of rows, and drops the empty lines.
fn join_rows(facts: &Facts, lines: Vec<Line>) -> Vec<Line> {
    let is_row = |line: &Line| facts.block().is_some() && line.parsed.fact == facts.block();
    let is_empty = |line: &Line| line.text.trim().is_empty();
    let mut joined = Vec::new();
    for run in lines.chunk_by(|a, b| (is_row(a) || is_empty(a)) && (is_row(b) || is_empty(b))) {
        let Some(first) = run.iter().find(|line| !is_empty(line)) else { continue };
        if !is_row(first) {
            joined.push(first.clone());
            continue;
        }
        let all: String =
            run.iter().flat_map(|it| [it.text.as_str(), if it.has_break { "\n" } else { "" }]).collect();
        let rows: Vec<&str> = all.trim_end().lines().skip_while(|row| row.trim().is_empty()).collect();
        let text = rows.join("\n");
        let parsed = Rc::new(Parsed { values: vec![(0, text.clone())], ..*first.parsed });
        joined.push(Line { text, parsed, ..first.clone() });
    }
    joined
}

fn due_in(reader: &mut Reader, line: usize, Line { parsed, text, .. }: &Line) -> Vec<Due> {
    let Some(index) = parsed.fact else { return vec![] };
    let fact = &reader.facts.all[index];
    let is_same =
        |own: &Rc<Parsed>| own.values.iter().map(|it| &it.1).eq(parsed.values.iter().map(|it| &it.1));
    let bare = reader.words[index].is_empty().then(|| reader.own(text)).filter(is_same);
    let is_message = fact.is_message() && fact.is_written();
    let as_message = Due {
        line,
        part: (index, None),
        kind: ValueKind::Word,
        value: String::new(),
        is_optional: false,
        as_bare: None,
    };
    let as_value = |(at, (place, value)): (usize, &(usize, String))| {
        let as_bare = bare.as_ref().map(|own| (own.form, own.values[at].0));
        let slot = fact.slots().get(*place);
        let is_optional = fact.is_text || slot.is_some_and(|it| it.is_optional);
        let kind = slot.map_or(ValueKind::Number, |it| it.kind);
        Due { line, part: (index, Some(*place)), kind, value: value.clone(), is_optional, as_bare }
    };
    is_message
        .then_some(as_message)
        .into_iter()
        .chain(parsed.values.iter().enumerate().map(as_value))
        .collect()
}
