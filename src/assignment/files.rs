//! An assignment's files, from disk or from inside the program, and where each kind belongs.

use std::collections::{BTreeMap, HashSet};
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, bail};
use include_dir::{Dir, include_dir};

use super::document::Document;
use crate::digest::Digest;
use crate::text::base_name;

static RUBRICS: Dir = include_dir!("$CARGO_MANIFEST_DIR/rubrics");
static CASES: Dir = include_dir!("$CARGO_MANIFEST_DIR/cases");
static REFERENCE: Dir = include_dir!("$CARGO_MANIFEST_DIR/reference");

/// A folder's files by their paths within it.
pub type FileSet = BTreeMap<String, Arc<[u8]>>;

/// An assignment that has been found, but not yet read.
#[derive(Clone)]
pub struct Origin {
    pub name: String,
    /// `None` for a built-in.
    pub rubric: Option<PathBuf>,
}

pub struct Files {
    pub rubric: Vec<u8>,
    pub cases: FileSet,
    pub reference: FileSet,
}

impl Origin {
    /// A name under `rubrics` in the current folder, else a built-in's name, else a rubric's path.
    /// A part of a sheet is named SHEET/PART.
    pub fn find(wanted: &str) -> Result<Origin> {
        let all = Origin::all();
        if let Some(origin) = all.iter().find(|origin| origin.name == wanted) {
            return Ok(origin.clone());
        }
        if Path::new(wanted).is_file() {
            return Origin::at(Path::new(wanted));
        }
        let parts: Vec<Origin> = all.iter().flat_map(Origin::parts).collect();
        if let Some(part) = parts.iter().find(|part| part.name == wanted) {
            return Ok(part.clone());
        }
        let all = if wanted.contains('/') && !parts.is_empty() { parts } else { all };
        let hint = Document::nearest(wanted, all.iter().map(|origin| origin.name.as_str()));
        bail!("there is no assignment or rubric file `{wanted}`; {hint}")
    }

    /// Those under `rubrics` in the current folder, and the built-ins that they do not replace.
    pub fn all() -> Vec<Origin> {
        let paths = fs::read_dir("rubrics").into_iter().flatten().flatten().map(|entry| entry.path());
        let local =
            paths.filter(|path| is_toml(&path.to_string_lossy())).filter_map(|path| Origin::at(&path).ok());
        let built_in =
            RUBRICS.files().filter_map(|file| Origin::built_in(file.path().file_stem()?.to_str()?));
        let by_name: BTreeMap<_, _> =
            built_in.chain(local).map(|origin| (origin.name.clone(), origin)).collect();
        by_name.into_values().collect()
    }

    pub fn built_in(name: &str) -> Option<Origin> {
        RUBRICS.contains(format!("{name}.toml")).then(|| Origin { name: name.to_owned(), rubric: None })
    }

    pub fn at(path: &Path) -> Result<Origin> {
        let name =
            path.file_stem().context("a rubric's path must end in its name")?.to_string_lossy().into_owned();
        let path = std::path::absolute(path)?;
        let sheet = path.parent().and_then(|folder| {
            let name = folder.file_name()?.to_string_lossy().into_owned();
            Some(Origin { rubric: Some(folder.with_file_name(format!("{name}.toml"))), name })
        });
        Ok(match sheet.filter(Origin::is_sheet) {
            Some(sheet) => sheet.part(&name),
            None => Origin { name, rubric: Some(path) },
        })
    }

    /// In a folder that is laid out as a course is. A part needs no sheet beside it there.
    pub fn in_course(folder: &Path, name: &str) -> Origin {
        Origin { name: name.to_owned(), rubric: Some(folder.join(format!("rubrics/{name}.toml"))) }
    }

    /// A sheet's parts have their rubrics in a folder of its name, beside its own.
    pub fn part(&self, name: &str) -> Origin {
        let rubric = self.rubric.as_ref().map(|path| path.with_extension("").join(format!("{name}.toml")));
        Origin { name: format!("{}/{name}", self.name), rubric }
    }

    /// The name of the sheet that this is a part of.
    pub fn sheet_name(&self) -> Option<&str> {
        self.name.split_once('/').map(|(sheet, _)| sheet)
    }

    pub fn is_sheet(&self) -> bool {
        let table = self.rubric_document().and_then(|it| it.parse::<toml::Table>());
        table.is_ok_and(|table| table.contains_key("part"))
    }

    /// Every rubric in a sheet's folder, whether or not the sheet lists it yet.
    fn parts(&self) -> Vec<Origin> {
        let folder =
            self.rubric.iter().filter(|_| self.is_sheet()).flat_map(|it| fs::read_dir(it.with_extension("")));
        let names = folder.flatten().flatten().map(|entry| entry.file_name().to_string_lossy().into_owned());
        let mut names: Vec<String> = names.filter(|name| is_toml(name)).collect();
        names.sort();
        names.iter().map(|name| self.part(super::stem(name))).collect()
    }

    pub fn rubric_document(&self) -> Result<Document> {
        Document::new(self.rubric_path(), &self.rubric_bytes()?)
    }

    pub fn read(&self) -> Result<Files> {
        Ok(Files {
            rubric: self.rubric_bytes()?,
            cases: self.folder("cases", &CASES)?,
            reference: self.folder("reference", &REFERENCE)?,
        })
    }

    pub fn rubric_path(&self) -> String {
        self.rubric.as_ref().map_or_else(|| format!("rubrics/{}.toml", self.name), |path| shortened(path))
    }

    pub fn case_path(&self, file: &str) -> String {
        shortened(&self.root().unwrap_or(Path::new("")).join("cases").join(&self.name).join(file))
    }

    /// The folder that holds `cases` and `reference`.
    pub fn root(&self) -> Option<&Path> {
        let beside = self.rubric.as_ref()?.ancestors().nth(1 + usize::from(self.sheet_name().is_some()))?;
        if beside.ends_with("rubrics") { beside.parent() } else { Some(beside) }
    }

    fn rubric_bytes(&self) -> Result<Vec<u8>> {
        match &self.rubric {
            Some(path) => fs::read(path).with_context(|| format!("cannot read {}", path.display())),
            None => Ok(RUBRICS
                .get_file(format!("{}.toml", self.name))
                .map(|it| it.contents().to_vec())
                .unwrap_or_default()),
        }
    }

    /// A copy of a built-in's rubric needs no copy of its other files.
    fn folder(&self, kind: &str, built_in: &Dir) -> Result<FileSet> {
        let mut folder = FileSet::new();
        match self.root().map(|root| root.join(kind).join(&self.name)).filter(|path| path.is_dir()) {
            Some(top) => {
                let is_shown =
                    |entry: &walkdir::DirEntry| !entry.file_name().as_encoded_bytes().starts_with(b".");
                for entry in walkdir::WalkDir::new(&top).min_depth(1).into_iter().filter_entry(is_shown) {
                    let path = entry?.path().to_owned();
                    if path.is_file() {
                        let bytes =
                            fs::read(&path).with_context(|| format!("cannot read {}", path.display()))?;
                        folder.insert(path.strip_prefix(&top)?.to_string_lossy().into_owned(), bytes.into());
                    }
                }
            }
            None => {
                let mut unread: Vec<&Dir> = built_in.get_dir(&self.name).into_iter().collect();
                while let Some(next) = unread.pop() {
                    unread.extend(next.dirs());
                    for file in next.files() {
                        let name = file.path().strip_prefix(&self.name)?.to_string_lossy().into_owned();
                        folder.insert(name, file.contents().into());
                    }
                }
            }
        }
        // A built-in game's own source is part of the grader.
        folder.remove("game.rs");
        Ok(folder)
    }
}

impl Files {
    /// Every file by its path in a course's folder, under a name that may be another.
    pub fn laid_out(&self, name: &str) -> BTreeMap<String, Vec<u8>> {
        let folders = [("cases", &self.cases), ("reference", &self.reference)].into_iter();
        let files = folders.flat_map(|(kind, folder)| {
            folder.iter().map(move |(path, bytes)| (format!("{kind}/{name}/{path}"), bytes.to_vec()))
        });
        files.chain([(format!("rubrics/{name}.toml"), self.rubric.clone())]).collect()
    }

    /// Changes with any byte of any file.
    pub fn digest(&self) -> Digest {
        let digests = |folder: &FileSet| -> Vec<_> {
            folder.iter().map(|(name, bytes)| (name.clone(), Digest::of_bytes(bytes))).collect()
        };
        Digest::of(&(Digest::of_bytes(&self.rubric), digests(&self.cases), digests(&self.reference)))
    }

    /// The same for a copy that differs only in its handout, or in how its TOML and C files were saved.
    /// `data` names the files that programs are given, in which every byte counts.
    pub fn fingerprint(&self, data: &HashSet<&str>) -> String {
        let plain = |name: &str, bytes: &[u8]| {
            let is_text = (is_toml(name) || name.ends_with(".c") || name.ends_with(".h"))
                && !data.contains(base_name(name));
            let text = is_text.then(|| crate::text::decode(bytes)).flatten();
            Digest::of_bytes(text.as_ref().map_or(bytes, String::as_bytes))
        };
        let files =
            self.cases.iter().chain(self.reference.iter().filter(|(name, _)| !name.starts_with("handout.")));
        let files: Vec<_> = files.map(|(name, bytes)| (name, plain(name, bytes))).collect();
        Digest::of(&(plain("rubric.toml", &self.rubric), files)).short()
    }
}

pub fn is_toml(name: &str) -> bool {
    name.to_lowercase().ends_with(".toml") && !name.rsplit('/').next().is_some_and(|it| it.starts_with('.'))
}

fn shortened(path: &Path) -> String {
    path.strip_prefix(std::env::current_dir().unwrap_or_default()).unwrap_or(path).display().to_string()
}
