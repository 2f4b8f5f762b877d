//! Builds invented downloads, and takes them through `grader run` and `grader export`.

use std::io::{Cursor, Write};

use flate2::Compression;
use flate2::write::GzEncoder;
use serde_json::Value;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::common::{Course, student};

/// Earns 21 of 21.
pub const RIGHT: &str = include_str!("../../reference/duel/solution.c");
/// Earns 20 of 21, for one missing semicolon.
pub const SLIP: &str =
    concat!(include_str!("../../reference/duel/solution.c"), "\nint spare(void)\n{\n    return 1\n}\n");
/// Earns 0, since no small repair makes it compile.
pub const BROKEN: &str = "int main(void) { struct none x; return x.a + first + second + third + fourth; }\n";

pub fn zip(files: &[(&str, impl AsRef<[u8]>)]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        zip.start_file(*name, SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes.as_ref()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

pub fn tar_gz(name: &str, bytes: &[u8]) -> Vec<u8> {
    let mut tar = tar::Builder::new(GzEncoder::new(Vec::new(), Compression::fast()));
    let mut header = tar::Header::new_gnu();
    header.set_size(bytes.len() as u64);
    tar.append_data(&mut header, name, bytes).unwrap();
    tar.into_inner().unwrap().finish().unwrap()
}

pub fn utf16(text: &str) -> Vec<u8> {
    "\u{feff}".encode_utf16().chain(text.encode_utf16()).flat_map(u16::to_le_bytes).collect()
}

impl Course {
    /// Grades `path` as `duel`, and gives all that was printed.
    pub fn run_on(&self, path: &str, options: &[&str]) -> String {
        let run = self.grader(&["run", path, "--assignment", "duel"]).args(options).assert().success();
        String::from_utf8_lossy(&[&run.get_output().stdout[..], &run.get_output().stderr].concat())
            .into_owned()
    }

    /// Grades a zip of `files`.
    pub fn run_zip(&self, files: &[(&str, impl AsRef<[u8]>)], options: &[&str]) -> String {
        self.write("download.zip", zip(files));
        self.run_on("download.zip", options)
    }

    /// The filled gradebook, and the account of what was filled.
    pub fn export(&self, gradebook: impl AsRef<[u8]>, options: &[&str]) -> (Vec<u8>, String) {
        self.write("sheet.csv", gradebook);
        let export = self.grader(&["export", "--gradebook", "sheet.csv"]).args(options).assert().success();
        (
            export.get_output().stdout.clone(),
            String::from_utf8_lossy(&export.get_output().stderr).into_owned(),
        )
    }

    pub fn export_text(&self, gradebook: &str, options: &[&str]) -> (String, String) {
        let (filled, account) = self.export(gradebook, options);
        (String::from_utf8(filled).unwrap(), account)
    }

    pub fn result(&self, id: &str) -> Value {
        student(&self.results(), id).clone()
    }
}
