//! What students, TAs and instructors do with a sheet once it is made.

use predicates::prelude::*;
use predicates::str::contains;
use serde_json::{Value, json};

use crate::classroom::Review;
use crate::common::{Course, flags, printed, student};
use crate::delivery::{all_text, unpacked};
use crate::review_server::{find_all, get, own, request};
use crate::sheets::{half, hand_in, lab, next, parts, reads_n, square};

fn checked(course: &Course, args: &[&str]) -> Value {
    serde_json::from_str(&printed(course.grader(&["check", "--json"]).args(args))).unwrap()
}

fn hide_a_case(course: &Course) {
    let cases = course.read("cases/lab/ex1/cases.toml")
        + "\n[[case]]\nname = 'secret'\ntyped = [31337]\nhidden = true\n";
    course.write("cases/lab/ex1/cases.toml", cases);
}

#[test]
fn a_student_checks_the_whole_sheet_or_one_part() {
    let course = lab();
    course.write("work/ex1.c", square()).write("work/ex2/main.c", half().replace("n / 2", "(n + 1) / 2"));
    course.write("mine.c", next());
    let whole = printed(&mut course.grader(&["check", "work"]));
    assert!(
        whole.starts_with("work, lab: 50 / 100") && whole.contains("✗ ex10    0 / 100  missing"),
        "{whole}"
    );
    let replay = whole.lines().find_map(|line| line.trim().strip_prefix("Replay it: grader ")).unwrap();
    let replay = shlex::split(replay).unwrap();
    course
        .grader(&[])
        .args(&replay)
        .assert()
        .code(1)
        .stdout(contains("Rounded half: 1").and(contains("/ 100").not()));
    course
        .grader(&["check", "work/ex2/main.c"])
        .args(&replay[2..])
        .assert()
        .code(1)
        .stdout(contains("Rounded half: 1"));
    course
        .grader(&["check", "work", "--explain"])
        .assert()
        .code(1)
        .stdout(contains("How it was graded").count(2));

    course.grader(&["check", "work/ex1.c"]).assert().success().stdout(contains("This is one part of lab."));
    for (path, part, points) in [("work/ex2", "lab/ex2", 50), ("mine.c", "lab/ex10", 100)] {
        let marks = checked(&course, &[path]);
        assert_eq!([&marks["assignment"], &marks["points"]], [&json!(part), &json!(points)]);
    }
    course.write("work/ex10.c", next().replace("int n;", "int n"));
    course
        .grader(&["repair", "work"])
        .assert()
        .success()
        .stdout(contains("ex10.c:8: added").and(contains("nothing to repair").count(2)));
}

#[test]
fn a_ta_sees_and_sets_a_parts_criteria_and_the_gradebook_gets_one_cell() {
    let course = lab();
    hand_in(&course, "ada", &[("ex1.c", square().replace("n * n", "9")), ("ex2.c", half())]);
    course.run(&[]);
    let enter = |line: &str| course.grader(&[]).args(shlex::split(line).unwrap()).assert();
    enter("show ada").stdout(contains("── ex1: 25 / 100").and(contains("── ex2").not()));
    enter("show ada ex10").stdout(contains("there is no ex10.c").and(contains("ex1.output").not()));
    enter("show ada ex1.output").stdout(contains("Perfect square: 64"));
    enter("override ada ex10 80 --why Emailed").code(2).stderr(contains("ex10.output, ex10.spacing"));
    enter("override ada ex10.output 85 --why Emailed").success().stdout(contains("total 70 / 100"));
    assert_eq!(student(&course.run(&[]), "ada")["points"], 70);
    assert!(course.read("grades/feedback/lab/ada.html").contains("Emailed"));
    assert!(course.read("grades/grades.csv").contains("review,ex1,ex2,ex10,ex1.output"));

    let head = "Student,ID,SIS Login ID,Section,lab (7)\nPoints Possible,,,,10\n";
    course.write("book.csv", format!("{head}\"Example, Ada\",1,ada,A,\n"));
    enter("export --gradebook book.csv --junit marks.xml").success().stdout(contains("ada,A,7"));
    assert!(course.read("marks.xml").contains("name=\"ex1.output\""));
}

#[test]
fn each_part_has_its_own_limit_on_slips_and_a_ta_rejects_one_parts() {
    let course = lab().with_slips();
    for part in ["ex1", "ex2"] {
        let path = format!("rubrics/lab/{part}.toml");
        course.write(&path, course.read(&path) + "\n[slips]\nmost = 10\n");
    }
    let slipped = |source: String| source.replace("&n", "n");
    hand_in(&course, "ada", &[("ex1.c", slipped(square())), ("ex2.c", slipped(half())), ("ex10.c", next())]);
    let results = course.run(&[]);
    let ada = student(&results, "ada");
    assert_eq!((parts(ada).as_str(), &ada["points"]), ("ex1.c=90 ex2.c=90 ex10.c=100", &json!(93.33)));
    assert_eq!([&ada["slips"][0]["file"], &ada["slips"][1]["file"]], ["ex1.c", "ex2.c"]);
    let told = printed(&mut course.grader(&["check", "submissions/ada"]));
    assert!(told.ends_with("Total with the limit on slips: 93.33 / 100\n") && !told.contains("&n"), "{told}");
    assert!(!course.read("grades/feedback/lab/ada.html").contains("is missing in"));

    course.grader(&["reject", "ada", "9"]).assert().code(2).stderr(contains("ex1:9, ex2:9"));
    course.grader(&["reject", "ada", "ex2.c:9"]).assert().success();
    assert_eq!(parts(student(&course.run(&[]), "ada")), "ex1.c=90 ex2.c=0 ex10.c=100");
}

#[test]
fn a_ta_mends_one_part_after_another_with_names_hidden() {
    let course = lab();
    let broken = |source: String| source.replace("int n;", "// By Quokka");
    let files = [("quokka_ex1.c", broken(square())), ("ex2.c", broken(half())), ("ex10.c", next())];
    hand_in(&course, "quokka", &files);
    course.run(&[]);
    // The results folder has its own copy of the sheet.
    std::fs::rename(course.path("rubrics"), course.path("away")).unwrap();
    let review = Review::in_folder(&course, &["--hide-names"]);
    let path = find_all(r#"href="(report/lab/student-\w+.html)""#, &get(&review, "index.html")).remove(0);
    let mend = |part: &str, source: String, errors: &str| {
        let page = get(&review, &path);
        assert!(!page.to_lowercase().contains("quokka") && page.contains(&format!("id=\"{part}.mend\"")));
        let versions = find_all(r#"data-version="(\w+)""#, &page);
        let form = json!({ "action": "mend", "versions": versions, "id": part, "sources": [source], "errors": errors });
        request(&review.page("decisions"), own, Some(&form)).0
    };
    assert_eq!(mend("ex1", broken(half()), "1"), 422);
    assert_eq!([mend("ex1", square(), "1"), mend("ex2", half(), "2")], [204; 2]);
    let mended = "quokka_ex1.c=95 ex2.c=90 ex10.c=100";
    assert_eq!(parts(student(&course.results(), "quokka")), mended);
    std::fs::rename(course.path("away"), course.path("rubrics")).unwrap();
    let results = course.run(&[]);
    assert_eq!(
        (parts(student(&results, "quokka")).as_str(), flags(student(&results, "quokka"))),
        (mended, vec![])
    );
}

#[test]
fn a_kit_checks_the_sheet_with_no_solution_and_no_hidden_case() {
    let course = lab();
    hide_a_case(&course);
    course.write("reference/lab/ex2/starter.c", reads_n(""));
    let kit = unpacked(&course, "lab", "students", "");
    assert!(!all_text(&kit).contains("31337") && !all_text(&kit).contains("n * n"));
    assert!(
        kit.read("README.md").contains("`ex1.c`, `ex2.c`, `ex10.c`")
            && kit.read("README.md").contains("ex1: hidden cases")
    );
    kit.write("ex1.c", square()).write("ex10.c", next());
    let marks = checked(&kit, &["."]);
    assert_eq!((parts(&marks).as_str(), flags(&marks)), ("ex1.c=100 missing ex10.c=100", vec![]));
    let fingerprint = marks["fingerprint"].as_str().unwrap();
    course
        .grader(&["list"])
        .assert()
        .stdout(contains(format!("{fingerprint}  lab")).and(contains("  lab/ex10")));
    course
        .grader(&["pack", "lab/ex1", "--for", "students", "-o", "a.zip"])
        .assert()
        .code(2)
        .stderr(contains("pack `lab`"));
}

#[cfg(all(target_os = "linux", target_arch = "x86_64"))]
#[test]
fn the_hosts_list_each_part_with_its_share_of_the_points() {
    let course = lab();
    hide_a_case(&course);
    course.write("rubrics/lab.toml", course.read("rubrics/lab.toml").replacen("weight = 1", "weight = 2", 1));
    let host = unpacked(&course, "lab", "gradescope", "source");
    host.write("results/stdout", "").write("submission/ex2.c", half());
    host.write("submission/ex1.c", square().replace("n * n", "n > 99 ? 0 : n * n"));
    crate::delivery::succeeds(
        std::process::Command::new("bash").arg("source/run_autograder").current_dir(host.path("")),
    );
    let results: Value = serde_json::from_str(&host.read("results/results.json")).unwrap();
    let test =
        |it: &Value| format!("{} {} of {}", it["name"].as_str().unwrap(), it["score"], it["max_score"]);
    let tests: Vec<String> = results["tests"].as_array().unwrap().iter().map(test).collect();
    assert_eq!(tests, ["ex1: ex1.c 40 of 50", "ex2: ex2.c 25 of 25", "ex10: missing 0 of 25"]);
    assert!(results["score"] == 65 && !results.to_string().contains("31337"), "{results}");
    let autolab = printed(&mut course.grader(&[
        "check",
        &host.path("submission/ex2.c").to_string_lossy(),
        "-a",
        "lab",
        "--for",
        "autolab",
    ]));
    assert_eq!(autolab.lines().last(), Some(r#"{"scores":{"Autograded":25}}"#));
}

#[test]
fn verify_proves_every_part_and_names_the_unsound_one() {
    let course = lab();
    course.grader(&["verify", "--quick"]).assert().success().stdout(contains("is sound").count(4));
    course.write("cases/lab/ex2/io/3.out", "Something else\n");
    course.grader(&["verify", "lab", "--quick"]).assert().code(1).stdout(contains("because of lab/ex2."));
}

#[test]
fn a_part_is_added_and_then_learnt_again_from_a_solution_with_its_name() {
    let course = lab();
    course.write("ex3.c", square().replace("Perfect square", "Area")).write("more/1.in", "4\n");
    course.grader(&["new", "lab/ex3", "--from-solution", "ex3.c", "--io", "more"]).assert().success();
    let part = "[[part]]\nname = 'ex3'\nfile = 'ex3.c'\nweight = 1\n";
    course.write("rubrics/lab.toml", course.read("rubrics/lab.toml") + part);
    course.write("new/ex03.c", square().replace("Perfect square", "Surface"));
    course
        .grader(&["learn", "lab", "--from-solution", "new"])
        .assert()
        .success()
        .stdout(contains("lab/ex1").not());
    assert!(course.read("cases/lab/ex3/facts.toml").contains("Surface"));
    course.write("new/other.c", half());
    course
        .grader(&["learn", "lab", "--from-solution", "new"])
        .assert()
        .code(2)
        .stderr(contains("other.c has no part's name"));
}
