//! How long a TA waits for `grader review` in a class of 1,000. `docs/performance.md` has the figures.
//!
//! It marks the whole class by hand, as the page does: one decision, then the next student's page.
//! `cargo bench --bench review -- 100` uses a class of 100. `GRADER` is the full path of another binary to measure.

use std::fs;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};

const GAME: &str = "rpsls";
const CRITERION: &str = "quality";

fn main() -> Result<()> {
    let size: usize = std::env::args().find_map(|arg| arg.parse().ok()).unwrap_or(1000);
    let folder = tempfile::tempdir()?;
    let solution = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("reference/{GAME}/solution.c"));
    let solution = fs::read_to_string(solution)?;
    fs::create_dir(folder.path().join("class"))?;
    for number in 0..size {
        // One in three has a mistake, so that there are reasons and evidence to hold.
        let source =
            if number % 3 == 0 { solution.replacen("printf(\"", "printf(\"x", 3) } else { solution.clone() };
        fs::write(
            folder.path().join(format!("class/s{number}.c")),
            format!("// Student {number}\n{source}"),
        )?;
    }
    let graded = grader(folder.path()).args(["run", "class", "--assignment", GAME]).output()?;
    ensure!(graded.status.success(), "{}", String::from_utf8_lossy(&graded.stderr));

    for options in [&[][..], &["--hide-names"]] {
        fs::remove_dir_all(folder.path().join("grades/decisions"))?;
        let mut review = grader(folder.path());
        let mut server =
            review.args(["review", "--ta", "ann"]).args(options).stdout(Stdio::piped()).spawn()?;
        let mut line = String::new();
        BufReader::new(server.stdout.as_mut().context("no output")?).read_line(&mut line)?;
        let marked = mark_everyone(
            line.trim().trim_start_matches("Open http://").trim_end_matches("index.html"),
            size,
        );
        server.kill()?;
        server.wait()?;
        let [decisions, pages] = marked?.map(spread);
        println!("{size} students {options:?}\n  a decision: {decisions}\n  with the next page: {pages}");
    }
    Ok(())
}

/// The milliseconds that each decision took, alone and with the next page. `root` is `host/token/`.
fn mark_everyone(root: &str, size: usize) -> Result<[Vec<f64>; 2]> {
    let link = |page: &str, key: &str| {
        let before = &page[..page.find(&format!("\" data-key=\"{key}\""))?];
        Some(before.rsplit('"').next()?.trim_start_matches("../").to_owned())
    };
    let mut page = ask(root, &link(&ask(root, "index.html", None)?, "h").context("nothing to judge")?, None)?;
    let (mut decisions, mut pages) = (Vec::new(), Vec::new());
    for number in 0..size {
        let version = page.split("data-version=\"").nth(1).and_then(|it| it.split('"').next());
        let (action, why) =
            [("nothing-to-deduct", ""), ("add-remark", "Terse names"), ("add-remark", "One long function")]
                [number % 3];
        let form = json!({ "action": action, "versions": [version], "criterion": CRITERION, "why": why, "points": "1" });
        let started = Instant::now();
        ask(root, "decide", Some(&form))?;
        decisions.push(started.elapsed().as_secs_f64() * 1000.0);
        if number + 1 < size {
            page = ask(root, &link(&page, "n").context("no next student")?, None)?;
            pages.push(started.elapsed().as_secs_f64() * 1000.0);
        }
    }
    Ok([decisions, pages])
}

fn ask(root: &str, path: &str, form: Option<&Value>) -> Result<String> {
    let (host, token) = root.split_once('/').context("no address")?;
    let (method, body) = form.map_or(("GET", String::new()), |form| ("POST", form.to_string()));
    let headers = format!(
        "Host: {host}\r\nOrigin: http://{host}\r\nConnection: close\r\nContent-Type: application/json"
    );
    let request = format!(
        "{method} /{token}{path} HTTP/1.1\r\n{headers}\r\nContent-Length: {}\r\n\r\n{body}",
        body.len()
    );
    let (mut stream, mut answer) = (TcpStream::connect(host)?, String::new());
    stream.write_all(request.as_bytes())?;
    stream.read_to_string(&mut answer)?;
    ensure!(answer.starts_with("HTTP/1.1 200"), "{path}: {answer}");
    Ok(answer)
}

fn spread(mut times: Vec<f64>) -> String {
    times.sort_by(f64::total_cmp);
    let at = |percent: usize| {
        times.get(times.len().saturating_sub(1) * percent / 100).copied().unwrap_or(f64::NAN)
    };
    format!("median {:.0} ms, 99 in 100 within {:.0} ms, slowest {:.0} ms", at(50), at(99), at(100))
}

fn grader(folder: &Path) -> Command {
    let mut command =
        Command::new(std::env::var("GRADER").as_deref().unwrap_or(env!("CARGO_BIN_EXE_grader")));
    command.current_dir(folder).env("XDG_CACHE_HOME", folder.join("cache"));
    command
}
