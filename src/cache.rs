//! Remembers work by the content that it came from. An entry that is missing or damaged is just done again.

use std::fs;
use std::io::{Read, Write};
use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::time::Duration;

use anyhow::Result;
use flate2::Compression;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::digest::Digest;
use crate::files;
use crate::sandbox::Tool;

const UNUSED_AFTER: Duration = Duration::from_secs(60 * 24 * 60 * 60);

#[derive(Clone, Default)]
pub struct Cache {
    /// `None` remembers nothing.
    folder: Option<PathBuf>,
    is_read_only: bool,
}

impl Cache {
    pub fn at(folder: PathBuf, is_read_only: bool) -> Cache {
        Cache { folder: Some(folder), is_read_only }
    }

    /// For what every class and every check needs again: the compiler's options, the runtime, the reference's runs.
    pub fn of_this_user() -> Cache {
        let variable = |name| std::env::var_os(name).map(PathBuf::from).filter(|path| path.is_absolute());
        let base = variable("XDG_CACHE_HOME").or_else(|| Some(variable("HOME")?.join(".cache")));
        Cache { folder: base.map(|base| base.join("grader")), is_read_only: false }
    }

    /// A key that also changes with the grader itself.
    pub fn key(content: &impl Serialize) -> Digest {
        static GRADER: LazyLock<String> =
            LazyLock::new(|| Tool::built(std::env::current_exe().unwrap_or_default()).stamp());
        Digest::of(&(env!("CARGO_PKG_VERSION"), &*GRADER, content))
    }

    pub fn get<T: DeserializeOwned>(&self, key: Digest) -> Option<T> {
        let stored = fs::read(self.folder.as_ref()?.join(key.to_string())).ok()?;
        let (check, packed) = stored.split_first_chunk()?;
        if Digest::of(&(key, Digest::of_bytes(packed))) != Digest(*check) {
            return None;
        }
        let mut bytes = Vec::new();
        flate2::read::DeflateDecoder::new(packed).read_to_end(&mut bytes).ok()?;
        postcard::from_bytes(&bytes).ok()
    }

    /// A cache that cannot be written costs only time, so that is no error.
    pub fn put(&self, key: Digest, value: &impl Serialize) {
        if let Some(folder) = self.folder.as_ref().filter(|_| !self.is_read_only) {
            let _ = store(folder, key, value);
        }
    }

    pub fn remember<T: Serialize + DeserializeOwned>(
        &self,
        key: Digest,
        work: impl FnOnce() -> Result<T>,
    ) -> Result<T> {
        if let Some(known) = self.get(key) {
            return Ok(known);
        }
        let value = work()?;
        self.put(key, &value);
        Ok(value)
    }

    /// Removes entries that were written two months ago, so that the folder does not grow for ever.
    pub fn forget_old(&self) {
        let folder = self.folder.iter().filter(|_| !self.is_read_only);
        for entry in folder.flat_map(fs::read_dir).flatten().flatten() {
            let age =
                entry.metadata().and_then(|details| details.modified()).ok().and_then(|at| at.elapsed().ok());
            if age.is_some_and(|age| age > UNUSED_AFTER) {
                let _ = fs::remove_file(entry.path());
            }
        }
    }
}

fn store(folder: &Path, key: Digest, value: &impl Serialize) -> Result<()> {
    let mut packer = flate2::write::DeflateEncoder::new(Vec::new(), Compression::fast());
    packer.write_all(&postcard::to_stdvec(value)?)?;
    let packed = packer.finish()?;
    let check = Digest::of(&(key, Digest::of_bytes(&packed)));
    files::replace(&folder.join(key.to_string()), &[&check.0[..], &packed].concat())
}
