//! The report and `grader review` in headless Chromium.
//!
//! Without Chromium these pass and say that they were skipped, unless `GRADER_REQUIRE_BROWSER=1`.

use std::env;
use std::io::{BufRead, BufReader, Write};
use std::os::unix::process::CommandExt;
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::time::Duration;

use fantoccini::actions::{InputSource, KeyAction, KeyActions};
use fantoccini::elements::Element;
use fantoccini::{Client, ClientBuilder, Locator};
use hyper_util::client::legacy::connect::HttpConnector;
use rustix::process::{Pid, Signal, getuid, kill_process_group};
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::classroom::{Classroom, RIGHT, Review, Running};
use crate::common::student;
use crate::slips::graded_with_a_slip;

const FLAGS: &str = "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking \
    --disable-component-update --disable-sync --window-size=1280,900";

struct Browser {
    client: Client,
    driver: Running,
    _profile: TempDir,
}

impl Browser {
    async fn start() -> Option<Browser> {
        let chromium = ["chromium", "chromium-browser", "google-chrome"].into_iter().find_map(on_path);
        let Some((chromium, chromedriver)) = chromium.zip(on_path("chromedriver")) else {
            assert!(
                env::var("GRADER_REQUIRE_BROWSER").as_deref() != Ok("1"),
                "no chromium and chromedriver on PATH"
            );
            // Not `eprintln!`, which the test harness would swallow.
            let test = std::thread::current().name().unwrap_or("a browser test").to_owned();
            let notice = format!("skipped {test}: no chromium and chromedriver on PATH\n");
            std::io::stderr().write_all(notice.as_bytes()).unwrap();
            return None;
        };
        let profile = TempDir::new().unwrap();
        let mut command = Command::new(chromedriver);
        command.arg("--port=0").env("TMPDIR", profile.path()).stdout(Stdio::piped()).process_group(0);
        let mut driver = Running(command.spawn().unwrap());
        let mut lines = BufReader::new(driver.0.stdout.as_mut().unwrap()).lines().map(Result::unwrap);
        let port = lines.find_map(|line| Some(line.split_once("successfully on port ")?.1.replace('.', "")));

        let mut flags: Vec<_> = FLAGS.split(' ').map(String::from).collect();
        flags.push(format!("--user-data-dir={}", profile.path().join("profile").display()));
        flags.extend(getuid().is_root().then(|| "--no-sandbox".into()));
        let options = [("goog:chromeOptions".into(), json!({ "binary": chromium, "args": flags }))];
        let mut builder = ClientBuilder::new(HttpConnector::new());
        builder.capabilities(options.into_iter().collect());
        let client = builder.connect(&format!("http://127.0.0.1:{}", port.unwrap())).await.unwrap();
        Some(Browser { client, driver, _profile: profile })
    }

    async fn open(&self, address: &str) {
        self.client.goto(address).await.unwrap();
    }

    async fn open_file(&self, room: &Classroom, path: &str) {
        self.open(&format!("file://{}", room.path("grades").join(path).display())).await;
    }

    async fn find(&self, css: &str) -> Element {
        self.client.find(Locator::Css(css)).await.unwrap_or_else(|error| panic!("{css}: {error}"))
    }

    async fn click(&self, css: &str) {
        self.find(css).await.click().await.unwrap();
    }

    async fn fill(&self, css: &str, text: &str) {
        let field = self.find(css).await;
        field.clear().await.unwrap();
        field.send_keys(text).await.unwrap();
    }

    async fn press(&self, value: char) {
        let keys =
            KeyActions::new("keys".into()).then(KeyAction::Down { value }).then(KeyAction::Up { value });
        self.client.perform_actions(keys).await.unwrap();
    }

    async fn script(&self, script: &str) -> Value {
        self.client.execute(script, Vec::new()).await.unwrap()
    }

    /// Waits until the visible matches of `css`, joined by `|`, read as `wanted`.
    async fn sees(&self, css: &str, wanted: &str) {
        let script = "return document.readyState != 'complete' ? null : [...document.querySelectorAll(arguments[0])]\
            .filter(it => it.checkVisibility()).map(it => it.innerText.trim()).join('|')";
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
    /// The driver's own group, so that Chromium goes too when a test fails.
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

    browser.open(&review.page("report/sums/cy.html")).await;
    browser.click("#c-adds .ruling button").await;
    browser.sees("#total", "2 / 10").await;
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
    let told = || course.read("grades/feedback/small/a.html").contains("Read this line again");
    let points = || ["a", "b"].map(|name| student(&course.results(), name)["points"].clone());
    browser.open(&review.page("report/small/a.html")).await;
    browser.sees("#total, #given-back .points", "8 / 10|+8").await;

    browser.click("#slips [data-action=reject] button").await;
    browser.sees("#total, #given-back .points", "0 / 10").await;
    assert_eq!((points(), told()), ([json!(0), json!(8)], false));

    browser.click("#slips [data-action=withdraw] button").await;
    browser.sees("#total, #given-back .points", "8 / 10|+8").await;
    assert_eq!((points(), told()), ([json!(8), json!(8)], true));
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
