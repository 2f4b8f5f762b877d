//! What `grader check --explain` adds: every choice that the grader made about a program, and its reason.

use std::time::Duration;

use super::text::{BOLD, DIM, GOOD, paint, rule, wrap};
use crate::model::explanation::{
    DrawsTried, Explanation, Ground, Rewording, StandInChoice, StandIns, TimeGiven, Tried,
};
use crate::printable::one_line;
use crate::text::count;

/// The search for constants can try dozens, and only the nearest rivals tell anything.
const BEST_SHOWN: usize = 4;

pub fn explanation_view(explanation: &Explanation) -> String {
    if !explanation.parts.is_empty() {
        let of_part =
            |(name, own): &(String, Explanation)| format!("{}{}", rule(name), explanation_view(own));
        return explanation.parts.iter().map(of_part).collect();
    }
    let Explanation {
        language, commands, time, readings, constants, draws, ways, rewordings, stand_ins, ..
    } = explanation;
    if language.is_empty() {
        return format!("\n{}\n", paint(BOLD, "Nothing was built, so there is nothing to explain."));
    }
    let commands: String = commands.iter().map(|command| format!("  $ {}\n", one_line(command))).collect();
    let mut view =
        format!("\n{}\n{commands}", paint(BOLD, format!("How it was graded, as {}", one_line(language))));
    let choices = [
        section(
            "Constants",
            "The numbers that earn the most win, and the first wins a tie. The search ends at numbers that leave at most one criterion short.",
            best_of(constants),
        ),
        section(
            "Readings of the handout",
            "The one that earns the most wins, and the first wins a tie. No more are tried once nothing is short.",
            best_of(readings),
        ),
        section(
            "Random moves",
            "The reference is played again with the moves that the program announces.",
            draws.iter().map(draw),
        ),
        section(
            "Ways of drawing",
            "rand() gives the numbers that make the case's draws. The usual way wins unless another is clearly better.",
            ways.iter()
                .map(|it| entry(it.has_won, &format!("{}: {} wrong", it.way, count(it.failing, "case")))),
        ),
        section(
            "Rewordings",
            "Lines in the program's own words, and what each was taken to mean.",
            rewordings.iter().map(rewording),
        ),
        section(
            "Stand-ins",
            "A case that fails is run again with right versions of some or all of the functions that it does not test.",
            stand_in_groups(stand_ins),
        ),
        section(
            "Time",
            &format!(
                "A case may take {} of CPU time. A program that hangs in many gets less for some.",
                seconds(time.full)
            ),
            hangs(time),
        ),
    ];
    if choices.iter().all(String::is_empty) {
        view += "\nThere was no reading, rewording, constant or stand-in to choose.\n";
    }
    view + &choices.concat()
}

fn section(heading: &str, rule: &str, items: impl Iterator<Item = String>) -> String {
    let items: String = items.collect();
    if items.is_empty() {
        items
    } else {
        format!("\n{}\n{}{items}", paint(BOLD, heading), paint(DIM, wrap("  ", rule)))
    }
}

fn entry(has_won: bool, text: &str) -> String {
    wrap(&if has_won { format!("  {} ", paint(GOOD, "won ")) } else { "  lost ".to_owned() }, text)
}

fn best_of(all: &[Tried]) -> impl Iterator<Item = String> {
    let mut ranked: Vec<&Tried> = all.iter().collect();
    ranked.sort_by_key(|it| std::cmp::Reverse(it.earned));
    let rest = ranked.split_off(ranked.len().min(BEST_SHOWN));
    let rest = rest
        .first()
        .map(|best| entry(false, &format!("{} more, with {} points or fewer", rest.len(), best.earned)));
    ranked.into_iter().map(tried).chain(rest)
}

fn tried(tried: &Tried) -> String {
    let short = if tried.short.is_empty() { "nothing".to_owned() } else { tried.short.join(", ") };
    entry(tried.has_won, &format!("{}: {} points by the cases, short in {short}", tried.name, tried.earned))
}

fn draw(tried: &DrawsTried) -> String {
    let why = match tried.misfit {
        Some(misfit) => format!("the replay is off by {misfit}, and the nearest wins"),
        None => "the only place that fits".to_owned(),
    };
    entry(tried.has_won, &format!("{} is read from {}: {why}", tried.fact, tried.place))
}

fn rewording(it: &Rewording) -> String {
    let why = match it.because {
        Ground::Words => "it has that fact's words, but for a typo or its punctuation",
        Ground::PatternAndValues => "a `like` pattern fits it, and any values are the reference's",
        Ground::Values => "it holds that fact's values",
        Ground::Pattern => "a `like` pattern fits it, though its values are often not the reference's",
        Ground::Place => "it stands where that is due, and hardly anywhere else",
        Ground::MostPlaces => "it mostly stands where that is due, which makes this a guess",
    };
    let Rewording { line, fact, seen, due, .. } = it;
    wrap(
        "  - ",
        &format!("{line} is {fact}, because {why}. That was due in {due} of its {}.", count(*seen, "place")),
    )
}

/// Cases that were run with the same stand-ins and came out alike share a line.
fn stand_in_groups(all: &[StandIns]) -> impl Iterator<Item = String> {
    all.chunk_by(|one, other| (&one.replaced, one.choice) == (&other.replaced, other.choice)).map(|group| {
        let why = match group[0].choice {
            StandInChoice::HelperAtFault => {
                "Passed with them, so the mistake is a helper's and is not charged here."
            }
            StandInChoice::FailsAnyway => "Failed with them too.",
            StandInChoice::OwnHelpersKinder => {
                "Did as well with the program's own helpers, and that run counts."
            }
            StandInChoice::FailTogether => {
                "No function fails by itself, so the run with the program's own counts."
            }
        };
        let cases: Vec<String> = group.iter().map(|it| format!("\"{}\"", it.case)).collect();
        let replaced =
            if group[0].replaced.is_empty() { "nothing".to_owned() } else { group[0].replaced.join(", ") };
        wrap("  - ", &format!("{}\nStand-ins for {replaced}.\n{why}", cases.join(", ")))
    })
}

fn hangs(time: &TimeGiven) -> impl Iterator<Item = String> {
    let mut times: Vec<Duration> = time.hangs.iter().map(|(_, allowed)| *allowed).collect();
    times.sort_unstable();
    times.dedup();
    times.into_iter().rev().map(|allowed| {
        let cases = time.hangs.iter().filter(|(_, it)| *it == allowed).map(|(case, _)| format!("\"{case}\""));
        wrap("  - ", &format!("Stopped after {}: {}", seconds(allowed), cases.collect::<Vec<_>>().join(", ")))
    })
}

fn seconds(time: Duration) -> String {
    format!("{} s", time.as_millis() as f64 / 1000.0)
}
