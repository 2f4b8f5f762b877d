//! How much of an upload is read. `docs/course-sites.md` states the same figures.

const MB: usize = 1 << 20;

/// How much of the start of a file is read to tell what kind it is.
pub const START: usize = 1024;
/// The size of one source file.
pub const SOURCE: usize = 4 * MB;
/// The size of a text file that is searched for C, in case it is misnamed source.
pub const MISNAMED: usize = MB / 8;
/// The size of one makefile.
pub const MAKEFILE: usize = MB / 8;
/// The size of one student's sources and programs together, which stay in memory.
pub const KEPT: usize = 32 * MB;
/// The size of one compiled program.
pub const PROGRAM: usize = 16 * MB;
/// The size of one student's archive, still packed.
pub const ARCHIVE: usize = 128 * MB;
/// How many archives deep a student's file may lie.
pub const NESTING: usize = 3;
/// The length of a path in an archive.
pub const PATH: usize = 800;
/// The size of a roster, a gradebook, or a course site's own list of submissions.
pub const LIST: usize = 256 * MB;

/// Counts the files and bytes that were read against their limits. An error is the end of a sentence
/// about the upload, such as "holds more than the limit of 10000 files".
pub struct Allowance {
    max_files: usize,
    max_bytes: usize,
    files: usize,
    bytes: usize,
}

impl Allowance {
    pub fn for_student() -> Allowance {
        Allowance { max_files: 10_000, max_bytes: 256 * MB, files: 0, bytes: 0 }
    }

    pub fn for_class() -> Allowance {
        Allowance { max_files: 1_000_000, max_bytes: 1024 * MB, files: 0, bytes: 0 }
    }

    pub fn take_files(&mut self, count: usize) -> Result<(), String> {
        self.files = self.files.saturating_add(count);
        self.check()
    }

    pub fn take_bytes(&mut self, count: usize) -> Result<(), String> {
        self.bytes = self.bytes.saturating_add(count);
        self.check()
    }

    pub fn bytes_left(&self) -> usize {
        self.max_bytes.saturating_sub(self.bytes)
    }

    pub fn check(&self) -> Result<(), String> {
        if self.files > self.max_files {
            Err(format!("holds more than the limit of {} files", self.max_files))
        } else if self.bytes > self.max_bytes {
            Err(format!("unpacks to more than the limit of {} MB", self.max_bytes / MB))
        } else {
            Ok(())
        }
    }
}

pub fn too_large(limit: usize) -> String {
    format!("is larger than the limit of {} MB", limit / MB)
}
