//! The report and `grader review` in headless Chromium, or in Firefox with `GRADER_BROWSER=firefox`.
//!
//! Without the browser these pass and say that they were skipped, unless `GRADER_REQUIRE_BROWSER=1`.

use std::env;
use std::io::{BufRead, BufReader, Write};
use std::os::unix::process::CommandExt;
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::time::Duration;

use fantoccini::actions::{InputSource, KeyAction, KeyActions};
use fantoccini::elements::Element;
use fantoccini::key::Key;
use fantoccini::{Client, ClientBuilder, Locator};
use hyper_util::client::legacy::connect::HttpConnector;
use rustix::process::{Pid, Signal, getuid, kill_process_group};
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::classroom::{Classroom, RIGHT, Review, Running, eventually};
use crate::common::student;
use crate::slips::graded_with_a_slip;

const FLAGS: &str = "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking \
    --disable-component-update --disable-sync --window-size=1280,900";

pub struct Browser {
    pub client: Client,
    driver: Running,
    _profile: TempDir,
}

impl Browser {
    pub async fn start() -> Option<Browser> {
        let is_firefox = env::var("GRADER_BROWSER").as_deref() == Ok("firefox");
        let (browsers, driver) = match is_firefox {
            true => (&["firefox", "firefox-esr"][..], "geckodriver"),
            false => (&["chromium", "chromium-browser", "google-chrome"][..], "chromedriver"),
        };
        let Some((browser, driver)) = browsers.iter().copied().find_map(on_path).zip(on_path(driver)) else {
            let lack = format!("no {} and {driver} on PATH", browsers[0]);
            assert!(env::var("GRADER_REQUIRE_BROWSER").as_deref() != Ok("1"), "{lack}");
            // Not `eprintln!`, which the test harness would swallow.
            let test = std::thread::current().name().unwrap_or("a browser test").to_owned();
            let notice = format!("skipped {test}: {lack}\n");
            std::io::stderr().write_all(notice.as_bytes()).unwrap();
            return None;
        };
        let profile = TempDir::new().unwrap();
        let mut command = Command::new(driver);
        command.arg("--port=0").env("TMPDIR", profile.path()).stdout(Stdio::piped()).process_group(0);
        if is_firefox {
            command.args(["--websocket-port=0"]).env("HOME", profile.path());
        }
        let mut driver = Running(command.spawn().unwrap());
        let mut lines = BufReader::new(driver.0.stdout.as_mut().unwrap()).lines().map(Result::unwrap);
        let announcement = if is_firefox { "Listening on 127.0.0.1:" } else { "successfully on port " };
        let port = lines.find_map(|line| Some(line.split_once(announcement)?.1.replace('.', "")));

        let mut flags: Vec<_> = FLAGS.split(' ').map(String::from).collect();
        flags.push(format!("--user-data-dir={}", profile.path().join("profile").display()));
        flags.extend(getuid().is_root().then(|| "--no-sandbox".into()));
        let options = [match is_firefox {
            true => ("moz:firefoxOptions".into(), json!({ "binary": browser, "args": ["--headless"] })),
            false => ("goog:chromeOptions".into(), json!({ "binary": browser, "args": flags })),
        }];
        let mut builder = ClientBuilder::new(HttpConnector::new());
        builder.capabilities(options.into_iter().collect());
        let client = builder.connect(&format!("http://127.0.0.1:{}", port.unwrap())).await.unwrap();
        Some(Browser { client, driver, _profile: profile })
    }

    pub async fn open(&self, address: &str) {
        self.client.goto(address).await.unwrap();
    }

    pub async fn open_file(&self, room: &Classroom, path: &str) {
        self.open(&format!("file://{}", room.path("grades").join(path).display())).await;
    }

    pub async fn find(&self, css: &str) -> Element {
        self.client.find(Locator::Css(css)).await.unwrap_or_else(|error| panic!("{css}: {error}"))
    }

    pub async fn click(&self, css: &str) {
        self.find(css).await.click().await.unwrap();
    }

    pub async fn fill(&self, css: &str, text: &str) {
        let field = self.find(css).await;
        field.clear().await.unwrap();
        field.send_keys(&text.replace('\n', &Key::Enter)).await.unwrap();
    }

    pub async fn press(&self, value: char) {
        let keys =
            KeyActions::new("keys".into()).then(KeyAction::Down { value }).then(KeyAction::Up { value });
        self.client.perform_actions(keys).await.unwrap();
    }

    /// One after another, without waiting for the page.
    pub async fn keys(&self, text: &str) {
        for key in text.chars() {
            self.press(if key == '\n' { Key::Enter.into() } else { key }).await;
        }
    }

    /// Waits until a field holds `wanted`.
    pub async fn holds(&self, css: &str, wanted: &str) {
        self.waits_for("return document.querySelector(arguments[0])?.value", css, wanted).await;
    }

    pub async fn script(&self, script: &str) -> Value {
        self.client.execute(script, Vec::new()).await.unwrap()
    }

    /// Waits until the visible matches of `css`, joined by `|`, read as `wanted`.
    pub async fn sees(&self, css: &str, wanted: &str) {
        let script = "return document.readyState != 'complete' || document.documentElement.ariaBusy ? null : [...document.querySelectorAll(arguments[0])]\
            .filter(it => it.checkVisibility()).map(it => it.innerText.trim()).join('|')";
        self.waits_for(script, css, wanted).await;
    }

    async fn waits_for(&self, script: &str, css: &str, wanted: &str) {
        let mut seen = Value::Null;
        for _ in 0..600 {
            // A script fails if the page is replaced under it.
            seen = self.client.execute(script, vec![css.into()]).await.unwrap_or_default();
            if seen == wanted {
                return;
            }
            tokio::time::sleep(Duration::from_millis(100)).await;
        }
        panic!("{css} reads {seen}, not {wanted:?}");
    }
}

impl Drop for Browser {
    /// The driver's own group, so that the browser goes too when a test fails.
    fn drop(&mut self) {
        let _ = kill_process_group(Pid::from_child(&self.driver.0), Signal::KILL);
    }
}

fn on_path(name: &str) -> Option<PathBuf> {
    env::split_paths(&env::var_os("PATH")?).map(|folder| folder.join(name)).find(|path| path.is_file())
}

#[tokio::test]
async fn the_report_sorts_searches_and_shows_diffs_from_the_file_system() {
    let Some(browser) = Browser::start().await else { return };
    let room = Classroom::graded();
    browser.open_file(&room, "index.html").await;
    browser.sees("#queue li a", "dee").await;
    browser.sees(".histogram b", "1|2|1").await;
    browser.click(".students th:nth-child(2) button").await;
    browser.sees(".students tbody a", "dee|bob|cy|ada").await;
    browser.press('/').await;
    browser.press('B').await;
    browser.sees(".students tbody a", "bob").await;

    browser.click(".students tr:not([hidden]) a").await;
    browser.sees("#c-adds .focus mark", "5|6").await;
    browser.sees("#c-adds .got kbd", "2|3").await;
    browser.press('j').await;
    browser.sees("h1", "cy").await;

    browser.client.set_window_size(400, 800).await.unwrap();
    for path in ["index.html", "report/sums/bob.html", "feedback/sums/dee.html"] {
        browser.open_file(&room, path).await;
        assert_eq!(browser.script("return document.documentElement.scrollWidth <= innerWidth").await, true);
    }
}

#[tokio::test]
async fn a_mark_set_in_the_browser_outlives_a_regrade() {
    let Some(browser) = Browser::start().await else { return };
    let room = Classroom::graded();
    let review = room.review(&[]);
    browser.open(&review.page("report/sums/bob.html")).await;
    browser.click("#c-adds .edit summary").await;
    browser.fill("#c-adds [name=points]", "3").await;
    browser.fill("#c-adds [name=why]", "Just one wrong sign\n").await;
    browser.sees("#total", "5 / 10").await;
    browser.click("#c-quality .edit summary").await;
    browser.fill("#c-quality [name=points]", "-1").await;
    browser.fill("#c-quality [name=why]", "Terse names\n").await;
    browser.sees("#total", "4 / 10").await;
    browser.fill("#comments textarea", "Try <b>small</b> cases").await;
    browser.click("#comments button").await;
    browser.sees("#comments .decision span", "Try <b>small</b> cases").await;
    drop(review);

    room.reweigh();
    room.grade().success();
    browser.open_file(&room, "report/sums/bob.html").await;
    browser.sees("#c-adds header .points", "3 / 4").await;
    browser.sees("#c-adds .ruling span", "Just one wrong sign").await;
    browser.sees("#review li", "ann set adds to 3 out of 5, and it is now out of 4").await;
}

#[tokio::test]
async fn one_decision_reaches_a_whole_group_and_can_be_withdrawn() {
    let Some(browser) = Browser::start().await else { return };
    let room = Classroom::graded();
    let review = room.review(&[]);
    browser.open(&review.address).await;
    browser.click(".mistakes summary").await;
    browser.sees(".mistakes .members a", "bob|cy").await;
    browser.fill(".mistakes [name=points]", "2").await;
    browser.fill(".mistakes [name=why]", "The prompts are right\n").await;
    browser.sees(".students tbody td:nth-child(2)", "10|4|4|0").await;
    browser.sees("#toast span, .mistakes .members a", "bob|cy|Set adds to 2, for 2 students.").await;
    browser.press('z').await;
    browser.sees(".students tbody td:nth-child(2)", "10|2|2|0").await;
    browser.fill(".mistakes [name=points]", "2").await;
    browser.fill(".mistakes [name=why]", "The prompts are right\n").await;
    browser.sees(".students tbody td:nth-child(2)", "10|4|4|0").await;

    browser.open(&review.page("report/sums/cy.html")).await;
    browser.click("#c-adds .ruling button").await;
    browser.sees("#total", "2 / 10").await;
    review.stop();
    assert_eq!(room.result("bob")["points"], 4);
}

#[tokio::test]
async fn a_ta_mends_a_program_and_clears_the_queue_by_keyboard() {
    let Some(browser) = Browser::start().await else { return };
    let room = Classroom::graded();
    let original = room.read("class/dee.c");
    let review = room.review(&["--hide-names"]);
    browser.open(&review.address).await;
    browser.press('n').await;
    browser.sees("#total", "0 / 10").await;
    browser.fill("#mend [name=why]", "Undeclared\n").await;
    browser.sees("#mend output", "Nothing was changed.").await;
    let declare = "const it = document.querySelector('#mend textarea'); it.value = it.value.replace('{', '{ int a, b;')";
    browser.script(declare).await;
    browser.click("#mend button").await;
    browser.sees("#total", "9 / 10").await;
    browser.sees(".repair ins", "int main(void) { int a, b;").await;
    browser.press('r').await;
    browser.sees("#queue h2 span", "0 waiting, 1 reviewed").await;

    room.grade().success();
    assert_eq!((&room.result("dee")["points"], &room.result("dee")["reviewed"]), (&9.into(), &true.into()));
    assert_eq!(room.read("class/dee.c"), original);
}

#[tokio::test]
async fn a_ta_rejects_one_students_slip_and_takes_that_back() {
    let Some(browser) = Browser::start().await else { return };
    let course = graded_with_a_slip();
    let review = Review::in_folder(&course, &[]);
    let hidden = Review::in_folder(&course, &["--hide-names", "--ta", "ben"]);
    let told = || course.read("grades/feedback/small/a.html").contains("Read this line again");
    let points = || ["a", "b"].map(|name| student(&course.results(), name)["points"].clone());
    browser.open(&review.page("report/small/a.html")).await;
    browser.sees("#total, #given-back .points", "8 / 10|+8").await;

    browser.click("#slips [data-action=reject] button").await;
    browser.sees("#total, #given-back .points", "0 / 10").await;
    eventually(|| (points(), told()) == ([json!(0), json!(8)], false));
    browser.open(&hidden.address).await;
    browser.sees(".figures div:nth-child(2) dd", "4 / 10").await;
    browser.open(&review.page("report/small/a.html")).await;

    browser.click("#slips [data-action=withdraw] button").await;
    browser.sees("#total, #given-back .points", "8 / 10|+8").await;
    eventually(|| (points(), told()) == ([json!(8), json!(8)], true));
}

#[tokio::test]
async fn markup_from_a_student_is_shown_and_never_obeyed() {
    let Some(browser) = Browser::start().await else { return };
    let room = Classroom::empty();
    let markup = "<img src=x onerror=document.title=1>";
    room.hand_in(markup, &format!("// </textarea>{markup}\n{}", RIGHT.replace("The sum is", markup)));
    room.grade().success();
    let review = room.review(&[]);
    for start in [format!("file://{}", room.path("grades/index.html").display()), review.address.clone()] {
        browser.open(&start).await;
        assert_eq!(browser.script("return document.images.length").await, 0);
        browser.click(".students tbody a").await;
        browser.sees("#c-adds .focus .got", &format!("{markup} 5")).await;
        assert_eq!(browser.script("return document.images.length").await, 0);
    }
}

#[tokio::test]
async fn search_reaches_the_rows_that_a_large_class_does_not_show_at_first() {
    let Some(browser) = Browser::start().await else { return };
    let room = Classroom::empty();
    for number in 1000..1120 {
        room.write(&format!("class/s{number}/notes.pdf"), "%PDF-1.4");
    }
    room.grade().success();
    browser.open_file(&room, "index.html").await;
    browser.sees("#students .more", "Show all 120").await;
    browser.fill("#search", "s1119").await;
    browser.sees(".students tbody a", "s1119").await;
}

#[tokio::test]
async fn the_class_page_is_as_it_was_left_and_every_page_has_its_keys() {
    let Some(browser) = Browser::start().await else { return };
    let room = Classroom::graded();
    room.write("roster.csv", "id,name\nada,Ada Quill\nbob,Bob Marsh\ncy,Cy Marsh\ndee,Dee Fox\n");
    room.enter("run class --assignment sums --roster roster.csv").success();
    let review = room.review(&[]);
    let file = format!("file://{}", room.path("grades/report/sums.html").display());
    for start in [file, review.address.clone()] {
        browser.open(&start).await;
        browser.sees("#queue li a", "Dee Fox").await;
        browser.click(".mistakes summary").await;
        browser.click(".students th:first-child button").await;
        browser.fill("#search", "not judged").await;
        browser.sees(".students tbody a", "dee|cy|bob|ada").await;
        browser.fill("#search", "Marsh, Bob").await;
        browser.sees(".students tbody a", "bob").await;
        browser.fill("#search", "marsh\n").await;
        browser.sees("h1", "Cy Marsh").await;
        browser.client.back().await.unwrap();
        browser.sees(".mistakes .members a, .students tbody a", "Bob Marsh|Cy Marsh|cy|bob").await;

        browser.click(".students tr:not([hidden]) a").await;
        browser.sees("h1", "Cy Marsh").await;
        browser.press('n').await;
        browser.sees("h1", "Dee Fox").await;
        browser.press('/').await;
        browser.sees(".mistakes .members a, .students tbody a", "Bob Marsh|Cy Marsh|cy|bob").await;
        browser.keys("quill\n").await;
        browser.sees("h1", "Ada Quill").await;
    }
}

#[tokio::test]
async fn what_was_typed_outlives_leaving_the_page_another_tab_and_a_restart() {
    let Some(browser) = Browser::start().await else { return };
    let room = Classroom::graded();
    let review = room.review(&[]);
    browser.open(&review.page("report/sums/bob.html")).await;
    browser.keys("cHalf a thought").await;
    browser.press(Key::Escape.into()).await;
    browser.press('j').await;
    browser.sees("h1", "cy").await;
    browser.holds("#comment textarea", "").await;
    browser.press('k').await;
    browser.holds("#comment textarea", "Half a thought").await;

    room.enter("override bob adds 4 --why 'From the terminal'").success();
    browser.click("#comment button").await;
    browser.sees("#total, #toast.bad [aria-label]", "6 / 10|✕").await;
    browser.holds("#comment textarea", "Half a thought").await;

    let port = review.address.split(['/', ':']).nth(4).unwrap().to_owned();
    review.stop();
    let review = room.review(&["--port", &port]);
    browser.open(&review.page("report/sums/bob.html")).await;
    browser.click("#comment button").await;
    browser.sees("#comments .decision span", "Half a thought").await;
    browser.holds("#comment textarea", "").await;
}

#[tokio::test]
async fn a_flag_outlives_a_mend_and_the_mark_follows_its_edit_and_its_undoing() {
    let Some(browser) = Browser::start().await else { return };
    let room = Classroom::empty();
    let broken = RIGHT.replace("    int a = 0, b = 0;\n", "");
    room.write("download.zip", crate::download::zip(&[("foxdee_LATE_4105_900021_main.c", broken)]));
    room.write("late.toml", "deadline = \"2026-10-05 23:59\"\ntime_zone = \"UTC\"\npercent_per_day = 10\n");
    room.enter("run download.zip --assignment sums --late-policy late.toml").success();
    let review = room.review(&[]);
    browser.open(&review.address).await;
    browser.press('n').await;
    browser.sees("#total", "0 / 10").await;
    let edit = |to: &str| {
        format!(
            "const it = document.querySelector('#mend textarea'); it.value = it.value.replace('{{', '{to}')"
        )
    };
    browser.script(&edit("{ int a, b;")).await;
    browser.fill("#mend [name=errors]", "2").await;
    browser.fill("#mend [name=why]", "Undeclared\n").await;
    browser.sees("#total", "8 / 10").await;
    assert!(browser.find("#review").await.text().await.unwrap().contains("gives no time"));

    browser.click("#mend summary").await;
    browser.holds("#mend [name=errors]", "2").await;
    browser.script(&edit("{ /* here */")).await;
    browser.fill("#mend [name=why]", "Again\n").await;
    browser.sees("#history .replaced span, #total", "8 / 10|Undeclared").await;
    browser.keys("zz").await;
    browser.sees("#total", "0 / 10").await;
}

#[tokio::test]
async fn work_that_the_grader_cannot_mark_gets_a_mark_with_a_reason() {
    let Some(browser) = Browser::start().await else { return };
    let room = Classroom::graded();
    room.write("class/eli/sums.docx", "PK");
    room.write("roster.csv", "id\nada\nbob\ncy\ndee\neli\nfay\n");
    room.enter("run class --assignment sums --roster roster.csv").success();
    let review = room.review(&[]);
    for (student, points) in [("eli", "6"), ("fay", "7.5")] {
        browser.open(&review.page(&format!("report/sums/{student}.html"))).await;
        browser.fill("#whole [name=points]", points).await;
        browser.fill("#whole [name=why]", "Read on paper\n").await;
        browser.sees("#total", &format!("{points} / 10")).await;
    }
    review.stop();
    room.enter("run class --assignment sums --roster roster.csv").success();
    assert_eq!([&room.result("eli")["points"], &room.result("fay")["points"]], [&json!(6), &json!(7.5)]);
    assert!(room.read("grades/feedback/sums/fay.html").contains("Read on paper"));
    let table = room.read("grades/grades.csv");
    assert!(table.lines().next().unwrap().ends_with(",negatives,quality"), "{table}");
    let (filled, _) = room.export_text("Username,Sums\neli,\nfay,\n", &[]);
    assert_eq!(filled, "Username,Sums\neli,6\nfay,7.5\n");
}
