//! Finds a compiler or an interpreter, and the files that it needs in order to run.

use std::env;
use std::ffi::OsString;
use std::fs;
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::path::{Path, PathBuf};
use std::process::Command;

/// The parts of an installation that hold no secrets. Its top folder may: `~/.cargo` holds credentials.
const INSTALLED_PARTS: [&str; 11] = [
    "bin",
    "lib",
    "lib64",
    "libexec",
    "include",
    "conf",
    "share/nodejs",
    "release",
    "pyvenv.cfg",
    "x86_64-conda-linux-gnu",
    "aarch64-conda-linux-gnu",
];

#[derive(Clone, Debug)]
pub struct Tool {
    pub path: PathBuf,
    /// For Apple's compilers, which find their headers only through `xcrun`.
    pub apple_sdk: Option<PathBuf>,
    pub(super) files: Vec<PathBuf>,
    /// Installed where only its owner can reach it, such as in root's home folder.
    pub(super) is_private: bool,
}

impl Tool {
    /// Looks `name` up as a shell would.
    pub fn find(name: &str) -> Option<Tool> {
        let path = behind_version_manager(on_path(name)?, name);
        let is_apple_shim = cfg!(target_os = "macos") && path.starts_with("/usr/bin");
        // Apple's `gcc` is clang too.
        let behind =
            is_apple_shim.then(|| xcrun(&["--find", if name == "gcc" { "clang" } else { name }])).flatten();
        let apple_sdk = behind.as_ref().and_then(|_| xcrun(&["--show-sdk-path"]));
        let path = behind.unwrap_or(path);
        let real = fs::canonicalize(&path).ok()?;
        let prefixes =
            [&path, &real].map(|path| path.parent().filter(|it| it.ends_with("bin")).and_then(Path::parent));
        let mut files: Vec<PathBuf> = [real.clone()].into_iter().chain(apple_sdk.clone()).collect();
        for prefix in prefixes.into_iter().flatten() {
            files.extend(INSTALLED_PARTS.iter().map(|part| prefix.join(part)).filter(|part| part.exists()));
        }
        files.dedup();
        let is_closed =
            |folder: &Path| fs::metadata(folder).is_ok_and(|it| it.permissions().mode() & 0o001 == 0);
        let is_private = path.ancestors().chain(real.ancestors()).any(is_closed);
        Some(Tool { path, apple_sdk, files, is_private })
    }

    /// A program that is all in one file.
    pub fn built(path: PathBuf) -> Tool {
        Tool { files: vec![path.clone()], path, apple_sdk: None, is_private: false }
    }

    /// Changes when the tool is replaced or edited. The time of the last change to its inode shows that even
    /// where a package manager or `cp -p` has kept the size and the date.
    pub fn stamp(&self) -> String {
        let details = fs::metadata(&self.path).map(|it| (it.size(), it.mtime(), it.ctime(), it.ctime_nsec()));
        format!("{} {:?}", self.path.display(), details.ok())
    }

    pub(super) fn search_path(&self) -> OsString {
        let own = self.path.parent().filter(|folder| folder.ends_with("bin"));
        env::join_paths(own.into_iter().chain(["/usr/bin", "/bin"].map(Path::new))).unwrap_or_default()
    }
}

fn on_path(name: &str) -> Option<PathBuf> {
    let is_program = |path: &PathBuf| {
        fs::metadata(path).is_ok_and(|it| it.is_file() && it.permissions().mode() & 0o111 != 0)
    };
    let found = if name.contains('/') {
        Some(PathBuf::from(name)).filter(is_program)
    } else {
        env::split_paths(&env::var_os("PATH")?).map(|folder| folder.join(name)).find(is_program)
    };
    std::path::absolute(found?).ok()
}

/// The tools in macOS's `/usr/bin` ask this on every run, and it needs folders that a contained program lacks.
fn xcrun(args: &[&str]) -> Option<PathBuf> {
    let answer = Command::new("/usr/bin/xcrun").args(args).output().ok().filter(|it| it.status.success())?;
    Some(PathBuf::from(String::from_utf8(answer.stdout).ok()?.trim())).filter(|path| path.exists())
}

/// The stand-ins of rustup, pyenv, asdf and ccache need the home folder, so find the real program instead.
fn behind_version_manager(path: PathBuf, name: &str) -> PathBuf {
    let real = || {
        let folder = path.parent()?;
        if folder.ends_with("ccache") || folder.ends_with("ccache/bin") {
            return Some(Path::new("/usr/bin").join(name));
        }
        let manager = if folder.ends_with("shims") {
            let home = folder.parent()?;
            let manager = home.file_name()?.to_str()?.trim_start_matches('.');
            on_path(manager).unwrap_or_else(|| home.join("bin").join(manager))
        } else {
            Some(folder.join("rustup")).filter(|rustup| rustup.exists())?
        };
        let answer = Command::new(manager).args(["which", name]).output().ok()?;
        Some(PathBuf::from(String::from_utf8(answer.stdout).ok()?.trim()))
    };
    real().filter(|real| real.is_file()).unwrap_or(path)
}
