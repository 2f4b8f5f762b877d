//! Packs a program's files for the runtime. `runtime/grader_program.py` is the other end.

use std::collections::BTreeSet;
use std::sync::{Arc, LazyLock};

use regex::Regex;

use super::choose::{imports, is_python_name};
use crate::model::submission::Source;
use crate::run::{Invocation, Linked, Runnable};

/// With any of these, time that passes can matter to the program.
pub const BRING_COMPANY: [&str; 6] =
    ["threading", "multiprocessing", "subprocess", "concurrent", "asyncio", "signal"];
/// These could tell a server's streams from real ones.
const NEED_DESCRIPTORS: [&str; 6] = ["termios", "tty", "getpass", "select", "selectors", "curses"];

pub struct Bundle<'s> {
    /// The student's own, with the main file first.
    pub sources: &'s [Source],
    pub provided: &'s [Source],
    pub has_probes: bool,
    /// Those of the required functions.
    pub prototypes: &'s [String],
    /// The solution's modules, each with its code as `tools/functions.py` compiles it.
    pub stand_ins: &'s [(String, String)],
}

impl Bundle<'_> {
    pub fn files(&self) -> impl Iterator<Item = &Source> {
        self.sources.iter().chain(self.provided.iter().filter(|it| is_python_name(&it.name)))
    }

    /// Each name by which a file can be imported. That is its path from the main file, or from the top folder.
    pub fn modules(&self) -> Vec<(String, &Source)> {
        let folder = self.sources.first().and_then(|main| main.name.rfind('/').map(|at| &main.name[..=at]));
        let mut modules = Vec::new();
        for file in self.files().skip(1) {
            let paths = [Some(file.name.as_str()), folder.and_then(|it| file.name.strip_prefix(it))];
            let name =
                |path: &str| path.trim_end_matches(".py").trim_end_matches("/__init__").replace('/', ".");
            modules.extend(paths.into_iter().flatten().map(|path| (name(path), file)));
        }
        modules
    }

    /// The modules that it imports from elsewhere.
    pub fn imported(&self) -> BTreeSet<String> {
        let (modules, top) =
            (self.modules(), |path: &str| path.split('.').next().unwrap_or_default().to_owned());
        let all = self.files().flat_map(|it| imports(&it.text)).map(|it| top(&it));
        all.filter(|name| !name.is_empty() && modules.iter().all(|(own, _)| top(own) != *name)).collect()
    }

    pub fn runnable(&self, host: Invocation) -> Runnable {
        static BY_NUMBER: LazyLock<Regex> = LazyLock::new(|| {
            Regex::new(r"open\(\s*[012]\s*[,)]|\bos\.(read|write|fork)\(|/dev/(std|fd/|tty)")
                .expect("a fixed pattern")
        });
        let (modules, mut program) = (self.modules(), Vec::new());
        let mut put = |letter: u8, field: &str| {
            program.push(letter);
            program.extend((field.len() as u32 + 1).to_ne_bytes());
            program.extend(field.bytes().chain([0]));
        };
        for file in self.files() {
            put(b'n', &file.name);
            put(b't', &file.text);
        }
        self.sources.iter().for_each(|file| put(b'o', &file.name));
        for (name, file) in &modules {
            put(b'm', name);
            put(b'f', &file.name);
        }
        let imported = self.imported();
        imported.iter().for_each(|name| put(b'i', name));
        self.prototypes.iter().for_each(|it| put(b'r', it));
        for (module, code) in self.stand_ins {
            put(b'S', module);
            put(b's', code);
        }
        self.has_probes.then(|| put(b'p', ""));

        let has_company = BRING_COMPANY.iter().any(|it| imported.contains(*it));
        let needs_descriptors = has_company
            || NEED_DESCRIPTORS.iter().any(|it| imported.contains(*it))
            || self.files().any(|it| BY_NUMBER.is_match(&it.text));
        Runnable::Linked(Arc::new(Linked {
            program: program.into(),
            host: Some(host),
            files: self.sources.iter().map(|it| it.name.clone()).collect(),
            needs_descriptors,
            has_company,
            ..Linked::default()
        }))
    }
}
