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

/// All that one piece of work depends on, as a type with a field for each input.
///
/// An input that is left out of a key becomes a stale mark. Only finished work is kept: an `Err`, which is the
/// machine's or the assignment's fault, never is.
pub trait Key: Serialize + Sized {
    type Value;

    /// It also changes with the kind of key, and with the grader itself.
    fn digest(&self) -> Digest {
        static GRADER: LazyLock<String> =
            LazyLock::new(|| Tool::built(std::env::current_exe().unwrap_or_default()).stamp());
        Digest::of(&(&*GRADER, std::any::type_name::<Self>(), self))
    }
}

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

    pub fn get<K: Key<Value: DeserializeOwned>>(&self, key: &K) -> Option<K::Value> {
        let key = self.folder.as_ref().map(|_| key.digest())?;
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
    pub fn put<K: Key<Value: Serialize>>(&self, key: &K, value: &K::Value) {
        if let Some(folder) = self.folder.as_ref().filter(|_| !self.is_read_only) {
            let _ = store(folder, key.digest(), value);
        }
    }

    pub fn remember<K: Key<Value: Serialize + DeserializeOwned>>(
        &self,
        key: &K,
        work: impl FnOnce() -> Result<K::Value>,
    ) -> Result<K::Value> {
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
