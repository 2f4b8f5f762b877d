//! A plain folder, or a folder of git clones: each subfolder is a student, and so is each loose source file.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use super::layout::{Download, Sorted, top_names, unwrap};
use crate::intake::entry::Content;
use crate::intake::handin::Upload;
use crate::intake::identity::Person;
use crate::intake::kinds::{self, Magic};
use crate::intake::matching::{self, Match};
use crate::intake::{code, limits};
use crate::model::submission::{HandedIn, Student};
use crate::text;

pub const ARCHIVE: &str = "a plain archive";

pub fn sort(mut files: Vec<Upload>, download: &Download) -> Sorted {
    let wrapper = wrapper(&files, download);
    unwrap(&mut files, &wrapper);
    let clones =
        files.iter().filter(|file| file.name.split_once('/').is_some_and(|(_, rest)| rest == ".git"));
    let clones = clones.count();
    let are_clones = clones > 0 && clones * 2 >= top_names(&files, "").len();
    let mut sorted = Sorted::new(match (are_clones, download.is_archive) {
        (true, _) => "a folder of git clones",
        (false, true) => ARCHIVE,
        (false, false) => "a plain folder",
    });
    // GitHub Classroom clones `SLUG-LOGIN` into `SLUG-submissions`.
    let class_folder = if wrapper.is_empty() { download.name } else { wrapper.trim_end_matches('/') };
    let slug = class_folder.strip_suffix("submissions").filter(|slug| are_clones && slug.ends_with('-'));

    let mut loose = Vec::new();
    for file in files {
        let in_folder = file.name.split_once('/');
        let is_folder = matches!(file.entry.content, Content::EmptyFolder);
        let Some((folder, name)) = in_folder.or(is_folder.then_some((&file.name, ""))) else {
            loose.push(file);
            continue;
        };
        let login = slug.and_then(|slug| folder.strip_prefix(slug)).filter(|login| !login.is_empty());
        let student = || Student {
            id: login.unwrap_or(folder).to_owned(),
            name: None,
            known_as: login.map(|_| folder.to_owned()).into_iter().collect(),
        };
        sorted.handin(folder, student).attempt(HandedIn::Unknown).add(name, file.entry);
    }
    sort_loose(&mut sorted, loose, download.roster);
    sorted
}

/// The folder that holds the whole class, where an archive or `gh classroom` made one.
fn wrapper(files: &[Upload], download: &Download) -> String {
    let [folder] = top_names(files, "")[..] else { return String::new() };
    let holds_class = folder.ends_with("-submissions/")
        || download.is_archive
            && (folder.strip_suffix('/') == Some(download.name) || top_names(files, folder).len() > 1);
    if folder.ends_with('/') && holds_class { folder.to_owned() } else { String::new() }
}

fn sort_loose(sorted: &mut Sorted, files: Vec<Upload>, roster: &[Person]) {
    let folders: HashSet<String> = sorted.handins.keys().cloned().collect();
    let (work, mut others): (Vec<_>, Vec<_>) = files.into_iter().partition(is_work);
    // This maps the stem of each loose file to the key of the student whose it is.
    let mut owners: BTreeMap<String, String> = BTreeMap::new();
    for file in work {
        let stem = kinds::stem(&file.name);
        let key = owners.entry(stem.clone()).or_insert_with(|| {
            if !folders.contains(&stem) && !stem.is_empty() {
                return stem;
            }
            sorted
                .notices
                .push(format!("{} is graded as a student of its own, under its whole name", file.name));
            file.name.clone()
        });
        add(sorted, key, file);
    }
    let headers: Vec<Upload> = others.extract_if(.., |file| is_header(file)).collect();
    share_headers(sorted, &owners, headers);
    let mut documents = Vec::new();
    for file in others {
        let stem = kinds::stem(&file.name);
        // `ada.pdf` and `ada-design.pdf` go with `ada.c` or `ada/`.
        let ends = stem.match_indices(['-', '_', ' ', '.']).map(|(end, _)| end).chain([stem.len()]);
        let owner = ends.rev().find_map(|end| owners.get(&stem[..end]).or(folders.get(&stem[..end])));
        match owner {
            Some(key) if file.entry.is_file() => add(sorted, key, file),
            _ if file.entry.is_file() && kinds::document(&file.name).is_some() => documents.push(file),
            _ => sorted.leave_unplaced(file, "it is not source code, and is in no student's folder"),
        }
    }
    sort_documents(sorted, documents, roster);
}

/// A document that goes with nobody's work may be all that a student sent, or the handout. It makes a
/// student only if it is named after someone on the roster who has nothing else.
fn sort_documents(sorted: &mut Sorted, files: Vec<Upload>, roster: &[Person]) {
    let stems: BTreeSet<String> = files.iter().map(|file| kinds::stem(&file.name)).collect();
    let mut senders = HashSet::new();
    if !stems.is_empty() {
        let present: Vec<&Student> = sorted.handins.values().map(|handin| &handin.student).collect();
        let present = matching::accounted_for(&matching::pair(&present, roster));
        let named: Vec<Student> =
            stems.iter().map(|id| Student { id: id.clone(), ..Student::default() }).collect();
        let is_absent =
            |found: &Match| found.certain().first().is_some_and(|person| !present.contains(person));
        let found = matching::pair(&Vec::from_iter(&named), roster);
        senders.extend(stems.iter().zip(&found).filter(|(_, found)| is_absent(found)).map(|(stem, _)| stem));
    }
    for file in files {
        match senders.get(&kinds::stem(&file.name)) {
            Some(stem) => add(sorted, stem, file),
            None => {
                sorted.leave_unplaced(file, "it is a document; if it is a student's, put it in their folder")
            }
        }
    }
}

/// Gives each loose header to the student of its stem, and to every loose source that includes it.
fn share_headers(sorted: &mut Sorted, owners: &BTreeMap<String, String>, mut headers: Vec<Upload>) {
    if headers.is_empty() {
        return;
    }
    let mut by_name: HashMap<String, Vec<&Upload>> = HashMap::new();
    for header in &headers {
        by_name.entry(header.name.to_lowercase()).or_default().push(header);
    }
    let mut used = HashSet::new();
    for (stem, key) in owners {
        let Some(handin) = sorted.handins.get_mut(key) else { continue };
        let uploads = &mut handin.attempt(HandedIn::Unknown).uploads;
        let mut read = 0;
        while let Some(upload) = uploads.get(read) {
            let text = text_of(upload);
            let wanted = code::includes(&text).chain([format!("{stem}.h")]);
            let mut found: Vec<&Upload> =
                wanted.filter_map(|name| by_name.get(&name.to_lowercase())).flatten().copied().collect();
            found.sort_by_key(|header| &header.name);
            read += 1;
            for header in found {
                if uploads.iter().all(|upload| upload.name != header.name) {
                    used.insert(header.name.clone());
                    uploads.push(header.clone());
                }
            }
        }
    }
    headers.retain(|header| !used.contains(&header.name));
    for header in headers {
        sorted.leave_unplaced(header, "it is a header that no loose source file includes");
    }
}

fn add(sorted: &mut Sorted, key: &str, file: Upload) {
    let student = || Student { id: key.to_owned(), ..Student::default() };
    sorted.handin(key, student).attempt(HandedIn::Unknown).add(&file.name, file.entry);
}

fn is_header(file: &Upload) -> bool {
    file.entry.is_file() && matches!(kinds::extension(&file.name).as_str(), "h" | "hpp")
}

/// Whether a loose file stands for a student.
fn is_work(file: &Upload) -> bool {
    if !file.entry.is_file() || is_header(file) {
        return false;
    }
    if kinds::source_name(&file.name).is_some() || kinds::archive_stem(&file.name).is_some() {
        return true;
    }
    match kinds::extension(&file.name).as_str() {
        // What cannot be read may be a student's folder, and must not go missing.
        "" => file.entry.read(limits::START).map_or(true, |start| {
            Magic::of(&start) == Magic::Program
                || start.starts_with(b"#!")
                || code::is_c_program(&text_of(file))
        }),
        "txt" => code::is_c_program(&text_of(file)),
        _ => false,
    }
}

fn text_of(file: &Upload) -> String {
    file.entry.read(limits::SOURCE).ok().and_then(|bytes| text::decode(&bytes)).unwrap_or_default()
}
