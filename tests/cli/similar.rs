//! Finding programs that are unusually alike, and keeping what is found from marks and from students.

use predicates::str::contains;
use serde_json::{Value, json};

use crate::classroom::Classroom;
use crate::common::{Course, edited, files, printed, small};
use crate::review_server::{own, request};

/// All of these print the sum of a number's digits, and then the largest of them.
const ORIGINAL: &str = r#"#include <stdio.h>
int digit_sum(int number)
{
    int sum = 0;
    for (int rest = number; rest > 0; rest /= 10)
        sum += rest % 10;
    return sum;
}
int largest(int number)
{
    int best = 0;
    while (number != 0) {
        int digit = number - number / 10 * 10;
        if (digit > best)
            best = digit;
        number = number / 10;
    }
    return best;
}
int main(void)
{
    int number;
    if (scanf("%d", &number) != 1)
        return 1;
    printf("%d\n", digit_sum(number));
    printf("%d\n", largest(number));
    return 0;
}
"#;
const DISGUISED: &str = r#"#include <stdio.h>
int top(int), add(int); /* <b>My own work</b> */
int main(void) {
  int n, spare = 3;
  if (scanf("%d", &n) != 1) { return 1; }
  spare++;
  printf("%d\n", add(n)); printf("%d\n", top(n));
  return 0;
}
int top(int v) {
  int d, m = 0, steps = 0;
  while (v != 0) { d = v - v / 10 * 10; steps += 1; if (d > m) { m = d; } v /= 10; }
  if (0) { puts("never"); }
  return m;
}
int add(int v) {
  int t, r; t = 0; r = v;
  while (r > 0) { t = t + r % 10; t = t; r /= 10; }
  return t;
}
"#;
const BY_CHARACTERS: &str = r#"#include <ctype.h>
#include <stdio.h>
int main(void)
{
    int c, total = 0, high = '0';
    while (isdigit(c = getchar())) {
        total += c - '0';
        high = c > high ? c : high;
    }
    printf("%d\n%c\n", total, high);
}
"#;
const BY_COUNTING: &str = r#"#include <stdio.h>
int main(void)
{
    int seen[10] = {0}, n, sum = 0, last = 0;
    scanf("%d", &n);
    do seen[n % 10]++; while (n /= 10);
    for (int d = 1; d <= 9; d++)
        if (seen[d]) { sum += d * seen[d]; last = d; }
    printf("%d\n%d\n", sum, last);
}
"#;

fn digits(more_rubric: &str, class: &[(&str, &str)]) -> Course {
    let case = |input| format!("[[case]]\nname = 'n{input}'\ninput = '{input}'\n");
    let course = small(more_rubric, &[7, 381, 1290].map(case).concat());
    course.write("reference/small/solution.c", BY_COUNTING);
    for (file, text) in class {
        course.write(&format!("submissions/{file}"), text);
    }
    course
}

fn graded(course: &Course) -> &Course {
    course.run(&["--assignment", "small"]);
    course
}

fn similar(course: &Course, more: &[&str]) -> Value {
    let done = course.grader(&["similar", "--json"]).args(more).assert().success();
    serde_json::from_slice(&done.get_output().stdout).unwrap()
}

fn pairs(found: &Value) -> Vec<String> {
    let names = |pair: &Value| [0, 1].map(|side| pair["students"][side].as_str().unwrap()).join(" ");
    found["pairs"].as_array().unwrap().iter().map(names).collect()
}

fn page(course: &Course, pair: &Value) -> String {
    course.read(&format!("grades/{}", pair["page"].as_str().unwrap()))
}

/// The lines of a page's programs that have this class, without their markup.
fn lines(page: &str, class: &str) -> Vec<String> {
    let line = regex::Regex::new(&format!("<li class=\"{class}.*?<code>(.*?)</code>")).unwrap();
    let markup = regex::Regex::new("<[^>]*>").unwrap();
    line.captures_iter(page).map(|found| markup.replace_all(&found[1], "").trim().to_owned()).collect()
}

#[test]
fn copies_are_ranked_grouped_and_marked_and_nothing_else_changes() {
    let class = [
        ("ada.c", ORIGINAL),
        ("bo.c", BY_CHARACTERS),
        ("cy.c", DISGUISED),
        ("di.c", BY_COUNTING),
        ("ed.c", ORIGINAL),
    ];
    let course = digits("", &class);
    let shown =
        || (course.results(), files(&course.path("grades/feedback")), files(&course.path("grades/report")));
    graded(&course);
    let before = shown();

    let found = similar(&course, &[]);
    assert_eq!(found["format"], 1);
    assert_eq!(pairs(&found), ["ada ed", "ada cy", "cy ed"]);
    assert_eq!((&found["pairs"][0]["score"], &found["pairs"][0]["identical"]), (&json!(1.0), &json!(true)));
    assert_eq!(found["pairs"][1]["identical"], false);
    assert_eq!(found["groups"], json!([{"students": ["ada", "cy", "ed"], "identical": false}]));

    let page = page(&course, &found["pairs"][1]);
    let marked = lines(&page, "alike");
    assert!(
        ["sum += rest % 10;", "return m;"].iter().all(|line| marked.iter().any(|it| it == line)),
        "{marked:?}"
    );
    assert!(!marked.iter().any(|line| line == "spare++;" || line.contains("never")), "{marked:?}");
    assert!(page.contains("alike by chance") && page.contains("My own work") && !page.contains("<b>My own"));

    let said = printed(&mut course.grader(&["similar", "--pairs", "1"]));
    assert!(
        said.contains("1.00  ada and ed  identical") && said.contains("The first 1 of 3 pairs"),
        "{said}"
    );
    assert!(said.contains("grades/similar/small/index.html"), "{said}");
    let kept: Vec<_> =
        files(&course.path("grades/similar/small")).into_iter().map(|(name, _)| name).collect();
    assert_eq!(kept, ["ada+ed.html", "index.html", "style.css"]);
    graded(&course);
    assert!(before == shown());
}

#[test]
fn the_starter_and_provided_code_are_left_out() {
    let (helpers, main) = ORIGINAL.split_once("int main").unwrap();
    let filled_in = [BY_CHARACTERS, BY_COUNTING].map(|own| format!("{helpers}{own}"));
    let starter = format!("{helpers}int main(void) {{ }}\n");
    let library = format!("static inline int run{}", main.replace("largest", "2 * digit_sum"));
    let class = [
        ("ada/a.c", filled_in[0].as_str()),
        ("ada/course.h", &library),
        ("bo/a.c", &filled_in[1]),
        ("bo/course.h", &library),
        ("cy.c", &starter),
        ("di.c", &starter),
        ("ed.c", &filled_in[0]),
    ];
    let course = digits("[build]\nprovided = ['course.h']\n", &class);
    course.write("reference/small/starter.c", &starter).write("cases/small/course.h", &library);
    let found = similar(graded(&course), &[]);
    assert_eq!(pairs(&found), ["ada ed"]);
    let page = page(&course, &found["pairs"][0]);
    assert!(lines(&page, "given").contains(&"return best;".to_owned()) && !page.contains("course.h"));
}

#[test]
fn what_much_of_the_class_has_is_left_out() {
    let course = digits("", &[("ada.c", ORIGINAL), ("bo.c", DISGUISED)]);
    assert_eq!(pairs(&similar(graded(&course), &[])), ["ada bo"]);
    for number in 0..5 {
        course.write(&format!("lecture/s{number}.c"), format!("{ORIGINAL}// {number}\n"));
    }
    assert!(pairs(&similar(&course, &["--earlier", "lecture"])).is_empty());
    assert!(course.read("grades/similar/small/index.html").contains("No pair stands out"));
}

#[test]
fn one_text_that_much_of_the_class_has_is_a_group_and_hides_no_pair() {
    let course = digits("", &[("ada.c", ORIGINAL), ("bo.c", DISGUISED)]);
    for number in 0..6 {
        course.write(&format!("submissions/s{number}.c"), BY_CHARACTERS);
    }
    assert_eq!(pairs(&similar(graded(&course), &[])), ["ada bo"]);
    let said = printed(&mut course.grader(&["similar"]));
    assert!(said.contains("A group of 6, all identical: s0, s1, s2, s3, s4, s5"), "{said}");
}

#[test]
fn review_does_not_serve_the_pages_since_they_have_names() {
    let room = Classroom::graded();
    room.enter("similar").success().stdout(contains("grades/similar/sums/index.html"));
    let review = room.review(&["--hide-names"]);
    assert_eq!(request(&review.page("similar/sums/index.html"), own, None).0, 404);
}

#[test]
fn the_same_slip_and_wrong_output_raise_a_score_and_are_shown() {
    let (ada, cy) = (edited(ORIGINAL, &[("rest > 0", "rest > 1")]), edited(DISGUISED, &[("r > 0", "r > 1")]));
    let ada = edited(
        &ada,
        &[("for (int rest = number; rest > 1; rest /= 10)", "int rest = number;\n    while (rest > 1) {")],
    );
    let ada = edited(&ada, &[("rest % 10;", "rest % 10; rest /= 10; }")]);
    let cy = edited(&cy, &[("(r > 1) { ", "(r > 1) {\n")]);
    let course = digits("", &[("ada.c", &ada), ("cy.c", &cy)]).with_slips();
    let found = similar(graded(&course), &[]);
    let pair = &found["pairs"][0];
    assert_eq!((&pair["same_slip"], &pair["same_wrong_output"]), (&json!(true), &json!(true)));
    let page = page(&course, pair);
    assert!(
        page.contains("The same slip") && page.contains("<dt>Both give</dt><dd><code>11</code>"),
        "{page}"
    );

    // A folder that was never graded shows no mistakes.
    course.write("old/cy.c", &cy);
    let found = similar(&course, &["--earlier", "old"]);
    assert_eq!(pairs(&found), ["cy old/cy", "ada cy", "ada old/cy"]);
    assert!(found["pairs"][1]["score"].as_f64() > found["pairs"][2]["score"].as_f64());
}

#[test]
fn earlier_years_are_compared_with_this_one_and_not_with_each_other() {
    let course = digits("", &[("ada.c", DISGUISED), ("bo.c", BY_CHARACTERS)]);
    course.write("2024/cy.c", ORIGINAL).write("2025/di.c", ORIGINAL).write("2025/ed.c", BY_COUNTING);
    course.grader(&["run", "2025", "--assignment", "small", "--out", "old/grades"]).assert().success();
    let found = similar(graded(&course), &["--earlier", "2024/", "--earlier", "old/grades"]);
    assert_eq!(pairs(&found), ["ada 2024/cy", "ada old/grades/di"]);
    assert!(page(&course, &found["pairs"][0]).contains("digit_sum"));

    course.write("2024/gil/main.pdf", "%PDF").write("submissions/hal/main.pdf", "%PDF");
    let compared = graded(&course).grader(&["similar", "--earlier", "2024"]).assert();
    compared.success().stderr(contains("not compared: hal, 2024/gil\n"));

    course.write("essays/fay/essay.java", "class Essay {}");
    for (path, cause) in
        [("2019", "cannot read 2019"), ("grades", "already being compared"), ("essays", "no programs")]
    {
        course.grader(&["similar", "--earlier", path]).assert().code(2).stderr(contains(cause));
    }
}

#[test]
fn a_sheet_is_compared_part_by_part_in_python_and_cpp() {
    let python = "def total(text):\n    found = 0\n    for sign in text:\n        if sign.isdigit():\n            \
        found += int(sign)\n    return found\n\nline = input().strip()\nprint(total(line))\n";
    let python_copy = "s = input().strip()  # Read.\ndef f(t):\n  '''Adds.'''\n  n = 0; unused = 1\n  for c in t:\n    \
        if c.isdigit(): n = n + int(c)\n    pass\n  return n\nprint(f(s))\n";
    let cpp = "#include <iostream>\nint main() { std::string s; std::cin >> s; int best = 0;\n\
        for (char c : s) { if (c - '0' > best) best = c - '0'; }\nstd::cout << best << std::endl; }\n";
    let cpp_copy = "using namespace std;\nint main() {\n string word;\n cin >> word;\n int top = 0;\n\
        for (char k : word)\n if (k - '0' > top)\n top = k - '0';\n cout << top << endl;\n}\n";
    let course = Course::new();
    let mut sheet = "format = 2\ntitle = 'Lab'\npoints = 10\n".to_owned();
    for (part, file, language) in [("sum", "sum.py", "python"), ("top", "top.cpp", "c++")] {
        sheet += &format!("[[part]]\nname = '{part}'\nfile = '{file}'\nweight = 1\n");
        let rubric = format!("{}[build]\nlanguage = '{language}'\n", crate::common::SMALL_RUBRIC);
        let cases = "format = 1\n[[case]]\nname = 'a'\ncriterion = 'output'\ninput = '7'\nexpect = '7'\n";
        course
            .write(&format!("rubrics/lab/{part}.toml"), rubric)
            .write(&format!("cases/lab/{part}/a.toml"), cases);
    }
    course.write("rubrics/lab.toml", sheet);
    course.write("submissions/ada/sum.py", python).write("submissions/ada/top.cpp", cpp);
    course.write("submissions/bo/sum.py", python_copy);
    course.write("submissions/cy/sum.py", "print(sum(map(int, input())))\n");
    course.write("old/di/top.cpp", cpp_copy).run(&["--assignment", "lab"]);

    let found = similar(&course, &["--earlier", "old"]);
    assert_eq!(pairs(&found), ["ada old/di", "ada bo"]);
    assert_eq!([0, 1].map(|at| &found["pairs"][at]["parts"]), [&json!(["top"]), &json!(["sum"])]);
    assert!(lines(&page(&course, &found["pairs"][1]), "alike").contains(&"found += int(sign)".to_owned()));
}
