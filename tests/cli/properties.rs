//! A mark depends on the submission and the assignment alone: not on the caches, and not on the order of the cases.

use std::fs;

use proptest::prelude::*;
use serde_json::Value;

use crate::common::{Course, SMALL_RUBRIC, edited, files, program, project_file, seeded, solution, student};

/// Each is one input of grading, and decides whether one case passes.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Input {
    Source,
    TypedLine,
    DataLineEnds,
    ProvidedHeader,
    CompilerFlags,
    CompilerWrapper,
    ReferenceTool,
    CheckerTool,
    CheckerFile,
    TimeLimit,
    OutputLimit,
    Comparison,
}

const INPUTS: [Input; 12] = {
    use Input::*;
    [
        Source,
        TypedLine,
        DataLineEnds,
        ProvidedHeader,
        CompilerFlags,
        CompilerWrapper,
        ReferenceTool,
        CheckerTool,
        CheckerFile,
        TimeLimit,
        OutputLimit,
        Comparison,
    ]
};

const SUBMISSION: &str = r#"#include <stdio.h>
#include <sys/resource.h>
#include "given.h"
#define MS(time) (time.tv_sec * 1000 + time.tv_usec / 1000)
int main(int argc, char **argv)
{
    int n = 0;
    struct rusage usage;
    FILE *file;
    switch (argv[1][0]) {
    case 's': n = SOURCE; break;
    case 't': scanf("%d", &n); break;
    case 'd': for (file = fopen("data.c", "r"); fgetc(file) != EOF;) n++; n--; break;
    case 'h': n = HEADER; break;
    case 'f': n = FLAG; break;
    case 'w': n = WRAPPER; break;
    case 'l': do getrusage(RUSAGE_SELF, &usage); while (MS(usage.ru_utime) + MS(usage.ru_stime) < 300); n = 1; break;
    case 'o': printf("1%2000s", ""); return 0;
    case 'c': printf("one"); return 0;
    default: n = 1;
    }
    printf("%d", n);
}
"#;

/// Writes one input so that its case passes or fails. Inputs that share a file are written together.
fn write(course: &Course, input: Input, passes: &[bool]) {
    let is = |input| passes[INPUTS.iter().position(|it| *it == input).unwrap()];
    let one = |input| if is(input) { 1 } else { 2 };
    let tool = |name: &str| course.path(&format!("tools/{name}")).display().to_string();
    match input {
        Input::Source => {
            _ = course.write("submissions/ada.c", SUBMISSION.replace("SOURCE", &one(input).to_string()))
        }
        Input::DataLineEnds => {
            _ = course.write("cases/small/data.c", if is(input) { "a\n" } else { "a\r\n" })
        }
        Input::ProvidedHeader => {
            _ = course.write("cases/small/given.h", format!("#define HEADER {}\n", one(input)))
        }
        Input::CompilerWrapper => _ = course.tool("cc", &format!("exec cc -DWRAPPER={} \"$@\"", one(input))),
        Input::ReferenceTool => _ = course.tool("reference", &format!("echo {}", one(input))),
        Input::CheckerTool => _ = course.tool("checker", &format!("exit {}", one(input) - 1)),
        Input::CheckerFile => _ = course.write("cases/small/check.sh", format!("exit {}\n", one(input) - 1)),
        Input::CompilerFlags | Input::TimeLimit | Input::OutputLimit => {
            let reference = format!("points = 10\nreference = {{ command = ['{}'] }}\n\n", tool("reference"));
            let rubric = SMALL_RUBRIC.replacen("points = 10\n\n", &reference, 1);
            let (seconds, kb) = (if is(Input::TimeLimit) { 5.0 } else { 0.15 }, 3 - one(Input::OutputLimit));
            let build = format!("provided = ['given.h']\nflags = ['-DFLAG={}']", one(Input::CompilerFlags));
            let limits = format!("cpu_seconds = {seconds}\noutput_kb = {kb}");
            course.write("rubrics/small.toml", format!("{rubric}[build]\n{build}\n[limits]\n{limits}\n"));
        }
        Input::TypedLine | Input::Comparison => {
            let stated = ["source", "header", "flag", "wrapper", "limit", "output"]
                .map(|name| (name, "expect = '1'".into()));
            let others = [
                ("typed", format!("expect = '1'\ntyped = [{}]", one(Input::TypedLine))),
                ("data", "expect = '1'\nfiles = ['data.c']".into()),
                (
                    "case",
                    format!(
                        "expect = 'ONE'\ncompare.ignore = ['{}']",
                        ["letter-case", "spacing"][one(Input::Comparison) - 1]
                    ),
                ),
                ("reference", String::new()),
                ("judged by a tool", format!("compare.checker = ['{}']", tool("checker"))),
                ("judged by a file", "compare.checker = ['sh', '{folder}/check.sh']".into()),
            ];
            let case = |(name, keys): (&str, String)| {
                format!("[[case]]\nname = '{name}'\nargs = ['{name}']\n{keys}\n")
            };
            let cases: String = stated.into_iter().chain(others).map(case).collect();
            course
                .write("cases/small/cases.toml", format!("format = 1\n[all]\ncriterion = 'output'\n{cases}"));
        }
    }
}

/// Grades with the results folder and the user's cache of this name.
fn graded(course: &Course, name: &str) -> String {
    let mut command = course.grader(&["run", "submissions", "--assignment", "small", "--out", name]);
    command.env("CC", course.path("tools/cc")).env("XDG_CACHE_HOME", course.path(&format!("{name}-cache")));
    command.assert().success();
    course.read(&format!("{name}/results.json"))
}

/// Each submission's marks and the kinds of its flags.
fn marks(results: &Value) -> Vec<String> {
    let of_submission = |it: &Value| {
        let criteria = it["criteria"].as_array().unwrap().iter();
        let criteria: Vec<_> =
            criteria.map(|mark| format!("{} {}", mark["points"], mark["not_judged"])).collect();
        format!("{} {criteria:?} {}", it["student"], it["review_codes"])
    };
    results["submissions"].as_array().unwrap().iter().map(of_submission).collect()
}

proptest! {
    #![proptest_config(seeded(1))]

    #[test]
    fn a_warm_run_equals_a_cold_one_after_any_one_change(
        mut passes in prop::collection::vec(any::<bool>(), INPUTS.len()),
        order in Just(Vec::from_iter(0..INPUTS.len())).prop_shuffle(),
    ) {
        let course = Course::new();
        INPUTS.iter().for_each(|input| write(&course, *input, &passes));
        graded(&course, "warm");
        for at in order {
            passes[at] = !passes[at];
            write(&course, INPUTS[at], &passes);
            let warm = graded(&course, "warm");
            prop_assert_eq!(&warm, &graded(&course, &format!("cold-{at}")), "after a change to {:?}", INPUTS[at]);
            let points = student(&serde_json::from_str(&warm).unwrap(), "ada")["points"].as_f64().unwrap();
            let passed = passes.iter().filter(|it| **it).count();
            prop_assert_eq!((points * 1.2).round() as usize, passed, "after a change to {:?}", INPUTS[at]);
        }
    }
}

proptest! {
    #![proptest_config(seeded(3))]

    #[test]
    fn the_order_of_the_cases_moves_no_mark(places in prop::collection::vec(any::<u16>(), 64)) {
        let course = Course::with_copy_of("cases/duel", "cases/duel/");
        let rubric = fs::read_to_string(project_file("rubrics/duel.toml")).unwrap();
        course.write("rubrics/duel.toml", rubric + "\n[limits]\ncpu_seconds = 0.2\n");
        let programs: [&[(&str, &str)]; 4] = [
            &[("score++", "score += 2"), ("Score is", "You have")],
            &[("Value played", "La macchina gioca"), ("Player wins this round!", "Bravo"), ("Draw!", "Pari")],
            &[("score++;", "while (player_points == 4) {} score++;")],
            &[("score++;", "score += 1 + 0 / (player_points - 5);")],
        ];
        for (number, edits) in programs.iter().enumerate() {
            course.write(&format!("submissions/s{number}.c"), edited(&solution("duel"), edits));
        }
        let as_written = marks(&course.run(&["--assignment", "duel"]));

        for (name, text) in files(&course.path("cases/duel")) {
            let mut parts = text.split("[[case]]");
            let (head, mut cases) = (parts.next().unwrap(), parts.zip(&places).collect::<Vec<_>>());
            cases.sort_by_key(|(_, place)| **place);
            let cases: String = cases.iter().map(|(case, _)| format!("[[case]]{case}\n")).collect();
            course.write(&format!("cases/duel/{name}"), format!("{head}{cases}"));
        }
        fs::rename(course.path("cases/duel/games.toml"), course.path("cases/duel/a-games.toml")).unwrap();
        fs::remove_dir_all(course.path("grades")).unwrap();
        prop_assert_eq!(marks(&course.run(&["--assignment", "duel"])), as_written);
    }
}

#[test]
fn a_slow_case_passes_whether_or_not_others_hang() {
    let case = |name: &str| format!("[[case]]\nname = '{name}'\nargs = ['{name}']\nexpect = 'done'\n");
    let course = crate::common::small("", &["hang 1", "hang 2", "slow"].map(case).concat());
    let body = r#"for (volatile int i = 0; argv[1][0] == 'h' || i < 60000000; i++) {} puts("done");"#;
    course.write("submissions/ada.c", program(body));
    assert_eq!(student(&course.run(&[]), "ada")["points"], 3.33);
    course.write(
        "cases/small/cases.toml",
        format!("format = 1\n[all]\ncriterion = 'output'\n{}", case("slow")),
    );
    assert_eq!(student(&course.run(&[]), "ada")["points"], 10);
}
