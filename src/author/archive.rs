//! A set of files to hand over, and how it becomes a zip or a tar.

use std::collections::BTreeMap;
use std::io::{Cursor, Write};

use anyhow::Result;

use crate::assignment::Assignment;

#[derive(Default)]
pub struct Package {
    pub files: BTreeMap<String, Vec<u8>>,
}

impl Package {
    /// A whole assignment in the usual folders, under a name that may be another.
    pub fn of(assignment: &Assignment, name: &str) -> Package {
        Package { files: assignment.files.laid_out(name) }
    }

    pub fn add(&mut self, path: impl Into<String>, bytes: impl AsRef<[u8]>) {
        self.files.insert(path.into(), bytes.as_ref().to_vec());
    }

    /// The same files, moved into a folder.
    pub fn within(self, folder: &str) -> Package {
        Package {
            files: self.files.into_iter().map(|(path, bytes)| (format!("{folder}/{path}"), bytes)).collect(),
        }
    }

    pub fn zip(&self) -> Result<Vec<u8>> {
        let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
        for (path, bytes) in &self.files {
            zip.start_file(path, zip::write::SimpleFileOptions::default().unix_permissions(mode(bytes)))?;
            zip.write_all(bytes)?;
        }
        Ok(zip.finish()?.into_inner())
    }

    pub fn tar(&self) -> Result<Vec<u8>> {
        let mut tar = tar::Builder::new(Vec::new());
        for (path, bytes) in &self.files {
            let mut header = tar::Header::new_gnu();
            header.set_size(bytes.len() as u64);
            header.set_mode(mode(bytes));
            header.set_mtime(1_700_000_000);
            tar.append_data(&mut header, path, bytes.as_slice())?;
        }
        Ok(tar.into_inner()?)
    }
}

fn mode(bytes: &[u8]) -> u32 {
    if bytes.starts_with(b"#!") || bytes.starts_with(b"\x7fELF") { 0o755 } else { 0o644 }
}
