//! The late policy: reads it from TOML, and says how late a submission is and what that costs.

use std::collections::{BTreeSet, HashMap};
use std::path::Path;

use anyhow::{Context, anyhow, bail, ensure};
use jiff::civil::{Date, DateTime};
use jiff::fmt::temporal::Pieces;
use jiff::tz::TimeZone;
use jiff::{Span, Timestamp, ToSpan, Unit, ZonedDateTime};
use toml::{Table, Value};

use super::dates;
use super::identity::{self, MEMBER, Person};
use crate::model::marks::Late;
use crate::model::points::Points;
use crate::model::submission::{HandedIn, Student, Submission};
use crate::text;

const KEYS: [&str; 8] = [
    "format",
    "deadline",
    "time_zone",
    "grace",
    "percent_per_day",
    "max_percent",
    "days_if_marked_late",
    "extensions",
];

pub struct LatePolicy {
    deadline: ZonedDateTime,
    /// Work within this is on time. Past it, days count from the deadline itself.
    grace: Span,
    percent_per_day: Points,
    max_percent: Points,
    /// What to charge where the site says "late" and no more.
    days_if_marked_late: Option<usize>,
    /// A student, as the policy names them, and their own deadline.
    extensions: Vec<(String, ZonedDateTime)>,
    /// The positions in `extensions` of those that are for a student with each alias.
    by_alias: HashMap<Alias, Vec<usize>>,
    /// The ids of work that the instructor says is another id's, so that the two are one student.
    second_ids: BTreeSet<String>,
}

/// One way for the policy to name a student, in the form in which it is compared.
#[derive(PartialEq, Eq, Hash)]
enum Alias {
    Key(String),
    /// The words of a name, in any order.
    Name(BTreeSet<String>),
}

impl LatePolicy {
    pub fn load(path: &Path) -> anyhow::Result<LatePolicy> {
        let bytes = std::fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
        let policy =
            text::decode(&bytes).context("this is not a text file").and_then(|text| LatePolicy::parse(&text));
        policy.with_context(|| format!("the late policy {}", path.display()))
    }

    /// The submission's lateness, if any, and a review flag where the site tells too little.
    pub fn judge(&self, submission: &Submission) -> (Option<Late>, Option<String>) {
        let extension =
            self.extensions_for(&submission.student).into_iter().map(|at| &self.extensions[at].1).max();
        let on_clock = |time| self.deadline.time_zone().to_zoned_datetime(time).ok();
        let not_applied = |why: &str| (None, Some(format!("{why}, so the late policy was not applied")));
        let time = match &submission.handed_in {
            HandedIn::At(time) => Some(*time),
            HandedIn::AtLocal(time) => on_clock(*time).map(|time| time.timestamp()),
            HandedIn::Marked { late: false } => return (None, None),
            HandedIn::Marked { late: true } => return self.marked_late(extension.is_some()),
            HandedIn::Unclear(why) => return not_applied(why),
            HandedIn::Unknown => None,
        };
        let Some(time) = time else { return not_applied("the download gives no time of handing in") };
        let (ours, sites) = (extension.unwrap_or(&self.deadline), submission.due.and_then(on_clock));
        // The student was told both deadlines, so the later one holds.
        let late = self.lateness(time, sites.as_ref().map_or(ours, |sites| sites.max(ours)));
        let percent = |late: &Option<Late>| late.as_ref().map(|late| late.percent);
        let would_cost_more = |sites: &ZonedDateTime| percent(&self.lateness(time, sites)) > percent(&late);
        let doubt = sites.filter(|sites| extension.is_none() && would_cost_more(sites)).map(|sites| {
            let due = sites.strftime("%Y-%m-%d %H:%M");
            format!("on the course site it was due at {due}, but the late policy's later deadline was used")
        });
        (late, doubt)
    }

    /// A notice for each extension that fits nobody or several students, and one of the site's own extensions.
    pub fn notices(&self, submissions: &[Submission]) -> Vec<String> {
        let mut counts = vec![0; self.extensions.len()];
        let (second, first): (Vec<&Student>, Vec<&Student>) =
            submissions.iter().map(|it| &it.student).partition(|it| self.second_ids.contains(&it.id));
        for at in first.into_iter().flat_map(|student| self.extensions_for(student)) {
            counts[at] += 1;
        }
        for at in second.into_iter().flat_map(|student| self.extensions_for(student)) {
            counts[at] = counts[at].max(1);
        }
        let notice = |((who, _), count): (&(String, ZonedDateTime), usize)| match count {
            0 => Some(format!("the late policy has an extension for `{who}`, but no submission is theirs")),
            1 => None,
            count => {
                Some(format!("the extension for `{who}` went to {count} students; name one by their id"))
            }
        };
        let has_longer = |it: &&Submission| it.due.is_some_and(|due| due > self.deadline.datetime());
        let ids: Vec<String> =
            submissions.iter().filter(has_longer).map(|it| it.student.id.clone()).collect();
        let on_site = (!ids.is_empty()).then(|| {
            format!("the course site gives {} a later deadline, which holds", text::first_few(&ids, ", "))
        });
        self.extensions.iter().zip(counts).filter_map(notice).chain(on_site).collect()
    }

    /// Lets an extension for one of these people be found by their other keys too, and by a name that only they have.
    /// A week's own roster may not have the key that the extension uses.
    pub fn introduce(&mut self, people: &[Person]) {
        for Person { name, keys, .. } in people {
            let own = self.extensions_for(&Student { known_as: keys.clone(), ..Student::default() });
            if own.is_empty() {
                continue;
            }
            let name = name.as_deref().map(Alias::name);
            let bearers = people.iter().filter(|it| it.name.as_deref().map(Alias::name) == name).count();
            for alias in keys.iter().map(|key| Alias::key(key)).chain(name.filter(|_| bearers == 1)) {
                self.by_alias.entry(alias).or_default().extend(&own);
            }
        }
    }

    /// Lets the work with this id have the student's extensions, though nothing in it says that it is theirs.
    pub fn pass_on_extensions(&mut self, student: &Student, id: &str) {
        let own = self.extensions_for(student);
        self.by_alias.entry(Alias::key(id)).or_default().extend(own);
        self.second_ids.insert(id.to_owned());
    }

    /// The positions of the extensions that name the student by id, by name, or by any key of theirs.
    fn extensions_for(&self, student: &Student) -> BTreeSet<usize> {
        let keys = student.known_as.iter().chain([&student.id]).flat_map(|key| {
            let key = key.strip_prefix(MEMBER).unwrap_or(key);
            [Some(key), identity::site_key(key).map(|(_, number)| number), key.split('@').next()]
        });
        let aliases = keys.flatten().map(Alias::key).chain(student.name.as_deref().map(Alias::name));
        aliases.filter_map(|alias| self.by_alias.get(&alias)).flatten().copied().collect()
    }

    pub fn parse(text: &str) -> anyhow::Result<LatePolicy> {
        // Text pasted from a word processor or a web page has no-break spaces and curly quotes.
        let text = text.replace('\u{a0}', " ").replace(['“', '”'], "\"");
        let mut settings = Table::new();
        for (key, value) in text.parse::<Table>()? {
            let known =
                KEYS.iter().find(|known| identity::words(known).concat() == identity::words(&key).concat());
            let known =
                known.with_context(|| format!("`{key}` is not a setting; they are {}", KEYS.join(", ")))?;
            ensure!(settings.insert((*known).into(), value).is_none(), "`{known}` is set twice");
        }
        let get = |key| settings.get(key).map(spelling);
        if let Some(format) = get("format").filter(|format| format != "1") {
            bail!("it is in format {format}, and this grader reads format 1; install a newer grader");
        }
        let zone = get("time_zone").map(|name| {
            TimeZone::get(&name)
                .map_err(|_| anyhow!("`{name}` is not a time zone; write one such as \"America/New_York\""))
        });
        let deadline = get("deadline").context("it needs a `deadline`, such as \"2026-10-05 23:59\"")?;
        let deadline = moment(&deadline, zone.transpose()?.as_ref()).context("`deadline`")?;
        let percent =
            |key| get(key).map(|text| percent(&text).with_context(|| format!("`{key}`"))).transpose();
        let days = get("days_if_marked_late").map(|days| days.parse::<u16>());
        let mut policy = LatePolicy {
            grace: get("grace").map(|text| length(&text)).transpose().context("`grace`")?.unwrap_or_default(),
            percent_per_day: percent("percent_per_day")?
                .context("it needs a `percent_per_day`, such as 10")?,
            max_percent: percent("max_percent")?.unwrap_or(100.into()),
            days_if_marked_late: days
                .transpose()
                .context("`days_if_marked_late` must be a whole number")?
                .map(usize::from),
            extensions: Vec::new(),
            by_alias: HashMap::new(),
            second_ids: BTreeSet::new(),
            deadline,
        };
        if let Some(extensions) = settings.get("extensions") {
            let extensions =
                extensions.as_table().context("write `[extensions]`, then a line for each student")?;
            policy.add_extensions("", extensions)?;
        }
        Ok(policy)
    }

    fn add_extensions(&mut self, prefix: &str, extensions: &Table) -> anyhow::Result<()> {
        for (who, value) in extensions {
            let who = format!("{prefix}{who}");
            // To TOML, a username such as `a.quill` is a key within a table.
            if let Value::Table(inner) = value {
                self.add_extensions(&format!("{who}."), inner)?;
                continue;
            }
            ensure!(!KEYS.contains(&who.as_str()), "`{who}` must stand above `[extensions]`");
            let text = spelling(value);
            let deadline = match length(&text) {
                Ok(length) => self.deadline.checked_add(length).ok(),
                Err(_) => moment(&text, Some(self.deadline.time_zone())).ok(),
            };
            let hint = "write a length such as \"2 days\" or a time such as \"2026-10-08 23:59\"";
            let deadline =
                deadline.with_context(|| format!("the extension for `{who}` is `{text}`; {hint}"))?;
            ensure!(deadline >= self.deadline, "the extension for `{who}` ends before the deadline");
            for alias in [Alias::key(&who), Alias::name(&who)] {
                self.by_alias.entry(alias).or_default().push(self.extensions.len());
            }
            self.extensions.push((who, deadline));
        }
        Ok(())
    }

    fn lateness(&self, time: Timestamp, deadline: &ZonedDateTime) -> Option<Late> {
        // A deadline of 23:59 lasts until that minute is over.
        let time = time.checked_sub(time.as_second().rem_euclid(60).seconds()).ok()?;
        let time =
            Timestamp::from_second(time.as_second()).ok()?.to_zoned_datetime(deadline.time_zone().clone());
        if time <= deadline.saturating_add(self.grace) {
            return None;
        }
        // Lateness is counted in calendar days, so that the night when the clocks change costs no more than another.
        let late = deadline.until((Unit::Day, &time)).ok()?;
        let parts = [
            (i64::from(late.get_days()), "day"),
            (late.get_hours().into(), "hour"),
            (late.get_minutes(), "minute"),
        ];
        let parts = parts.into_iter().filter(|&(count, _)| count > 0);
        let words: Vec<String> = parts
            .map(|(count, unit)| format!("{count} {unit}{}", if count == 1 { "" } else { "s" }))
            .take(2)
            .collect();
        let has_begun_another = late.get_hours() > 0 || late.get_minutes() > 0;
        let days = late.get_days().unsigned_abs() as usize + usize::from(has_begun_another);
        (days > 0).then(|| Late { what: format!("{} late", words.join(" and ")), percent: self.cost(days) })
    }

    fn marked_late(&self, has_extension: bool) -> (Option<Late>, Option<String>) {
        let what = "marked late by the course site, which gives no time";
        let late = |what: String, days| Some(Late { what, percent: self.cost(days) });
        match self.days_if_marked_late {
            _ if has_extension => (None, Some(format!("{what}; check that it came within the extension"))),
            Some(days) => (
                late(format!("{what}; counted as {days} day{}", if days == 1 { "" } else { "s" }), days),
                None,
            ),
            None => (late(what.into(), 0), Some(format!("{what}, so no penalty was taken"))),
        }
    }

    fn cost(&self, days: usize) -> Points {
        (self.percent_per_day * days).min(self.max_percent)
    }
}

impl Alias {
    fn key(key: &str) -> Alias {
        Alias::Key(identity::plain_key(key))
    }

    fn name(name: &str) -> Alias {
        Alias::Name(identity::in_any_order(name))
    }
}

/// A value as it was written, whether or not it was in quotes.
fn spelling(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), |text| text.trim().to_owned())
}

/// Reads a deadline. A date alone means the end of that day.
fn moment(text: &str, zone: Option<&TimeZone>) -> anyhow::Result<ZonedDateTime> {
    let standard = dates::without_zone(text).map_or_else(
        || text.replacen('/', "-", if text.find('/') == Some(4) { 2 } else { 0 }),
        |time| time.to_string(),
    );
    let pieces = Pieces::parse(&standard).map_err(|_| {
        anyhow!("`{text}` is not a date and time; write the year first, as in \"2026-10-05 23:59\"")
    })?;
    let end_of_day = |date: Date| date.at(23, 59, 0, 0);
    let time =
        pieces.time().map_or(end_of_day(pieces.date()), |time| DateTime::from_parts(pieces.date(), time));
    let time = time.with().second(0).subsec_nanosecond(0).build()?;
    let stated = pieces.to_numeric_offset().map(TimeZone::fixed).or(pieces.to_time_zone()?);
    let hint = "it needs a time zone; add a line such as time_zone = \"America/New_York\"";
    let moment = time.to_zoned_datetime(stated.or(zone.cloned()).context(hint)?)?;
    Ok(zone.map_or(moment.clone(), |zone| moment.with_time_zone(zone.clone())))
}

fn length(text: &str) -> anyhow::Result<Span> {
    let span = if text == "0" { Some(Span::new()) } else { text.to_lowercase().parse::<Span>().ok() };
    span.filter(|span| !span.is_negative()).with_context(|| {
        format!("`{text}` is not a length of time; write one such as \"15 minutes\" or \"2 days\"")
    })
}

fn percent(text: &str) -> anyhow::Result<Points> {
    let percent = text.trim_end_matches('%').parse::<Points>().ok();
    percent
        .filter(|percent| (Points::ZERO..=100.into()).contains(percent))
        .with_context(|| format!("`{text}` is not a percentage from 0 to 100"))
}

#[cfg(test)]
mod tests {
    use super::*;

    const POLICY: &str = r#"
        deadline = 2026-10-30 23:59
        time_zone = "America/New_York"
        grace = "15 minutes"
        percent_per_day = 10
        max_percent = 35
        [extensions]
        b.marsh = "2 days"
        "Cy Reed" = "2026-11-05"
    "#;

    fn judge(who: &str, handed_in: HandedIn) -> (Option<String>, Option<String>) {
        let student = Student { id: who.into(), name: Some(who.into()), known_as: Vec::new() };
        let (late, flag) = LatePolicy::parse(POLICY).unwrap().judge(&Submission {
            student,
            handed_in,
            ..Submission::default()
        });
        (late.map(|late| format!("{}: {}%", late.what, late.percent)), flag)
    }

    fn late(who: &str, time: &str) -> Option<String> {
        judge(who, HandedIn::AtLocal(time.parse().unwrap())).0
    }

    #[test]
    fn work_is_on_time_until_the_last_minute_of_grace_is_over() {
        assert_eq!(late("ada", "2026-10-31 00:14:59.9"), None);
        assert_eq!(late("ada", "2026-10-31 00:15").unwrap(), "16 minutes late: 10%");
    }

    #[test]
    fn each_day_begun_costs_until_the_cap() {
        assert_eq!(late("ada", "2026-10-31 23:59:30").unwrap(), "1 day late: 10%");
        assert_eq!(late("ada", "2026-11-01 00:00").unwrap(), "1 day and 1 minute late: 20%");
        assert_eq!(late("ada", "2026-11-09 03:00").unwrap(), "9 days and 3 hours late: 35%");
    }

    #[test]
    fn the_day_on_which_the_clocks_go_back_is_one_day() {
        assert_eq!(late("ada", "2026-11-01 23:59").unwrap(), "2 days late: 20%");
    }

    #[test]
    fn a_time_in_utc_is_compared_on_the_courses_clock() {
        assert_eq!(judge("ada", HandedIn::At("2026-10-31T03:58:00Z".parse().unwrap())), (None, None));
    }

    #[test]
    fn an_extension_moves_one_students_deadline() {
        assert_eq!(late("B.Marsh", "2026-11-01 23:00"), None);
        assert_eq!(late("Reed, Cy", "2026-11-06 01:59").unwrap(), "2 hours late: 10%");
    }

    #[test]
    fn an_extension_is_noticed_unless_it_fits_exactly_one_student() {
        let policy = format!("{POLICY}\naq = '1 day'\n0041 = '1 day'");
        let submissions = [
            ("aq", "Ada Quill", "aq@example.edu"),
            ("cy", "Cy Reed", "member:canvas:41"),
            ("cy-2", "Reed, Cy", "creed"),
        ]
        .map(|(id, name, key)| Submission {
            student: Student { id: id.into(), name: Some(name.into()), known_as: vec![key.into()] },
            ..Submission::default()
        });
        assert_eq!(
            LatePolicy::parse(&policy).unwrap().notices(&submissions),
            [
                "the extension for `Cy Reed` went to 2 students; name one by their id",
                "the late policy has an extension for `b.marsh`, but no submission is theirs",
            ]
        );
    }

    #[test]
    fn lateness_that_cannot_be_measured_costs_nothing_and_is_flagged() {
        let (late, flag) = judge("ada", HandedIn::Marked { late: true });
        assert!(late.unwrap().ends_with("gives no time: 0%") && flag.is_some());
        assert!(matches!(judge("ada", HandedIn::Unknown), (None, Some(_))));
    }

    #[test]
    fn a_deadline_is_read_in_any_spelling_that_has_one_meaning() {
        let clean = LatePolicy::parse(POLICY).unwrap().deadline;
        for spelling in
            ["2026-10-30", "“2026/10/30\u{a0}23:59”", "'October 30, 2026 11:59 pm'", "2026-10-31T03:59:00Z"]
        {
            let policy = LatePolicy::parse(&POLICY.replace("2026-10-30 23:59", spelling));
            assert_eq!(policy.unwrap().deadline, clean, "{spelling}");
        }
    }

    #[test]
    fn a_mistake_in_the_policy_is_named() {
        for (from, to, cause) in [
            ("2026-10-30 23:59", "\"10/11/2026\"", "write the year first"),
            ("time_zone = \"America/New_York\"", "", "needs a time zone"),
            ("America/New_York", "Eastern", "not a time zone"),
            ("\"15 minutes\"", "15", "not a length of time"),
            ("max_percent = 35", "cap = 35", "`cap` is not a setting"),
            ("= 10", "= 110", "from 0 to 100"),
            ("2026-11-05", "2025-11-05", "before the deadline"),
            ("max_percent = 35", "format = 2", "newer grader"),
        ] {
            let error = format!("{:#}", LatePolicy::parse(&POLICY.replace(from, to)).err().unwrap());
            assert!(error.contains(cause), "{error}");
        }
    }
}
