//! What `grader review` answers and refuses, over plain HTTP.

use std::io::{Read, Write};
use std::net::TcpStream;

use predicates::str::contains;
use regex::Regex;
use serde_json::{Value, json};

use crate::classroom::{Classroom, RIGHT, Review};
use crate::common::{Course, student};

/// The status and the body. `headers` is given the server's own host and port.
pub fn request(address: &str, headers: impl Fn(&str) -> String, body: Option<&Value>) -> (u16, String) {
    let (host, path) = address.strip_prefix("http://").unwrap().split_once('/').unwrap();
    let (method, body) = body.map_or(("GET", String::new()), |body| ("POST", body.to_string()));
    let fixed =
        format!("Connection: close\r\nContent-Type: application/json\r\nContent-Length: {}", body.len());
    let mut stream = TcpStream::connect(host).unwrap();
    let message = format!("{method} /{path} HTTP/1.1\r\n{}\r\n{fixed}\r\n\r\n{body}", headers(host));
    stream.write_all(message.as_bytes()).unwrap();
    let mut answer = String::new();
    stream.read_to_string(&mut answer).unwrap();
    (answer[9..12].parse().unwrap(), answer.split_once("\r\n\r\n").unwrap().1.to_owned())
}

pub fn own(host: &str) -> String {
    format!("Host: {host}\r\nOrigin: http://{host}")
}

pub fn get(review: &Review, path: &str) -> String {
    let (status, page) = request(&review.page(path), own, None);
    assert_eq!(status, 200, "{path}: {page}");
    page
}

pub fn find_all(pattern: &str, page: &str) -> Vec<String> {
    Regex::new(pattern).unwrap().captures_iter(page).map(|found| found[1].to_owned()).collect()
}

/// What the student's page would send to set `adds`.
fn set_adds(review: &Review, student: &str, points: &str) -> Value {
    let versions = find_all(r#"data-version="(\w+)""#, &get(review, &format!("report/sums/{student}.html")));
    json!({ "action": "set", "versions": versions, "criterion": "adds", "points": points, "why": "Seen" })
}

#[test]
fn nothing_is_shown_or_decided_without_the_token_the_host_and_the_origin() {
    let room = Classroom::graded();
    let review = room.review(&[]);
    let (form, decisions) = (set_adds(&review, "bob", "3"), review.page("decisions"));
    let token = review.address.split('/').nth(3).unwrap();
    let refusals = [
        request(&review.address.replace(token, "guess"), own, None),
        request(&review.address, |_| own("other.invalid"), None),
        request(&decisions.replace(token, "guess"), own, Some(&form)),
        request(&decisions, |host| format!("Host: {host}"), Some(&form)),
        request(&decisions, |host| format!("Host: {host}\r\nOrigin: http://other.invalid"), Some(&form)),
    ];
    assert_eq!(refusals.map(|(status, _)| status), [403; 5]);
    assert_eq!(request(&review.page("../grades/results.json"), own, None).0, 404);
    assert_eq!(room.result("bob")["points"], 2);

    assert_eq!(request(&decisions, own, Some(&form)).0, 204);
    assert_eq!(room.result("bob")["points"], 5);
}

#[test]
fn override_works_beside_review_and_the_page_drawn_before_it_decides_nothing() {
    let room = Classroom::graded();
    let review = room.review(&[]);
    let stale = set_adds(&review, "bob", "1");
    room.enter("override bob adds 4 --why 'From the terminal'").success();
    assert!(get(&review, "report/sums/bob.html").contains("From the terminal"));
    let (status, why) = request(&review.page("decisions"), own, Some(&stale));
    assert!(status == 422 && why.contains("Reload"), "{status} {why}");
    assert_eq!(room.result("bob")["points"], 6);
}

#[test]
fn a_mark_out_of_range_is_refused_by_the_server_too() {
    let room = Classroom::graded();
    let review = room.review(&[]);
    let answer = request(&review.page("decisions"), own, Some(&set_adds(&review, "bob", "9")));
    assert_eq!(answer, (422, "9 is out of range: adds takes 0 to 5".into()));
}

#[test]
fn hidden_names_are_on_no_page_and_in_no_address() {
    let room = Classroom::graded();
    let review = room.review(&["--hide-names"]);
    let class = get(&review, "index.html");
    let paths = find_all(r#"<th><a href="([^"]+)""#, &class);
    assert_eq!(paths.len(), 4);
    let names = Regex::new(r"(?i)\b(ada|bob|cy|dee)\b").unwrap();
    for page in paths.iter().map(|path| get(&review, path)).chain([class]) {
        assert_eq!(names.find(&page).map(|name| &page[name.start() - 40..name.end()]), None);
    }
}

#[test]
fn the_parts_share_out_the_whole_queue_with_nobody_twice() {
    let room = Classroom::empty();
    let students = ["a", "b", "c", "d", "e", "f"];
    students.iter().for_each(|student| room.hand_in(student, &RIGHT.replace("int a = 0, b = 0;", "")));
    room.grade().success();
    let parts = ["1/2", "2/2"].map(|part| {
        let class = get(&room.review(&["--part", part]), "index.html");
        let queue = &class[class.find(r#"id="queue""#).unwrap()..class.find(r#"id="mistakes""#).unwrap()];
        find_all(r"sums/(\w+)\.html", queue)
    });
    assert!(parts.iter().all(|part| !part.is_empty()));
    let mut everyone = parts.concat();
    everyone.sort();
    assert_eq!(everyone, students);
    room.enter("review --part 3/2").code(2).stderr(contains("2/6"));
}

#[test]
fn a_mend_that_still_does_not_compile_is_refused_with_the_compilers_errors() {
    let room = Classroom::graded();
    let review = room.review(&[]);
    let sources = [room.read("class/dee.c").replace("{", "{ int a;")];
    let versions = &set_adds(&review, "dee", "0")["versions"];
    let form = json!({ "action": "mend", "versions": versions, "sources": sources, "errors": "1" });
    let (status, why) = request(&review.page("decisions"), own, Some(&form));
    assert!(status == 422 && why.contains("Line 8"), "{status} {why}");
    assert!(room.snapshot("grades/decisions").is_empty());
}

fn mend(review: &Review, page: &str, source: &str) -> (u16, String) {
    let versions = find_all(r#"data-version="(\w+)""#, &get(review, page));
    let form = json!({ "action": "mend", "versions": versions, "sources": [source], "errors": "1" });
    request(&review.page("decisions"), own, Some(&form))
}

#[test]
fn a_mend_is_graded_under_the_assignment_that_the_work_was_whatever_is_there_now() {
    let (room, elsewhere) = (Classroom::graded(), Course::new());
    std::fs::rename(room.path("grades"), elsewhere.path("grades")).unwrap();
    room.write("rubrics/sums.toml", "changed since");
    assert_eq!(
        mend(&Review::in_folder(&elsewhere, &[]), "report/sums/dee.html", RIGHT),
        (204, String::new())
    );
    let results = elsewhere.results();
    assert_eq!(student(&results, "dee")["fingerprint"], student(&results, "ada")["fingerprint"]);
    assert_eq!(student(&results, "dee")["criteria"][1], student(&results, "ada")["criteria"][1]);
}

#[test]
fn a_mend_in_a_released_folder_needs_the_very_assignment_that_graded_it() {
    let course = Course::with_copy_of("tests/released/format-1/course", "");
    // The rubric is no longer where the results say that it was.
    let index = course.read("grades/marks/index.json");
    course.write(
        "grades/marks/index.json",
        index.replace("/tmp/course", &course.path("gone").to_string_lossy()),
    );
    let (review, rubric) = (Review::in_folder(&course, &[]), course.read("rubrics/change.toml"));
    let solution = course.read("reference/change/solution.c");
    course.write("rubrics/change.toml", rubric.replace("each = 1", "each = 2"));
    let (status, why) = mend(&review, "report/change/fay.html", &solution);
    assert!(status == 422 && why.contains("which is not here"), "{status} {why}");
    course.write("rubrics/change.toml", rubric);
    assert_eq!(mend(&review, "report/change/fay.html", &solution).0, 204);
    assert_eq!(student(&course.results(), "fay")["points"], 19);
}
