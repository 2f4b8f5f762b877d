//! Tells what a file is, from its name or from its first bytes.

use crate::text::base_name;

const SOURCE_EXTENSIONS: [&str; 35] = [
    "c", "h", "cpp", "cc", "cxx", "c++", "hpp", "hh", "hxx", "py", "rs", "sh", "bash", "java", "js", "mjs",
    "ts", "go", "rb", "pl", "lua", "cs", "kt", "swift", "hs", "ml", "zig", "php", "r", "jl", "scala", "rkt",
    "f90", "s", "asm",
];

/// The longest come first, so that `.tar.gz` is taken as one ending.
const ARCHIVE_ENDINGS: [&str; 8] = [".tar.bz2", ".tar.gz", ".tar.xz", ".zip", ".tar", ".tgz", ".rar", ".7z"];

/// The names that an Office file's first entry may have.
const OFFICE_ENTRIES: [&str; 4] = ["[Content_Types].xml", "_rels/.rels", "word/numbering.xml", "mimetype"];

/// What a file's first bytes say that it is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Magic {
    Zip,
    Gzip,
    Tar,
    /// A program that Linux or macOS can start.
    Program,
    /// Something that cannot be graded, such as "a PDF".
    Other(&'static str),
    Unknown,
}

impl Magic {
    pub fn of(bytes: &[u8]) -> Magic {
        // An Office file is a zip too. Only the name of its first entry, at byte 30, tells them apart.
        let first_entry = bytes.get(30..).unwrap_or_default();
        let is_office = || OFFICE_ENTRIES.iter().any(|name| first_entry.starts_with(name.as_bytes()));
        match bytes {
            [b'P', b'K', ..] if is_office() => Magic::Other("a Word or Office file"),
            [b'P', b'K', 3, 4, ..] | [b'P', b'K', 5, 6, ..] => Magic::Zip,
            [0x1f, 0x8b, ..] => Magic::Gzip,
            _ if bytes.get(257..262) == Some(b"ustar") && bytes.contains(&0) => Magic::Tar,
            [0x7f, b'E', b'L', b'F', ..] | [0xcf, 0xfa, 0xed, 0xfe, ..] | [0xca, 0xfe, 0xba, 0xbe, ..] => {
                Magic::Program
            }
            [b'M', b'Z', ..] if bytes.contains(&0) => Magic::Other("a compiled Windows program"),
            [b'%', b'P', b'D', b'F', ..] => Magic::Other("a PDF"),
            [0xd0, 0xcf, 0x11, 0xe0, ..] => Magic::Other("a Word or Office file"),
            [b'{', b'\\', b'r', b't', b'f', ..] => Magic::Other("a rich text document"),
            [0x89, b'P', b'N', b'G', ..] | [0xff, 0xd8, 0xff, ..] => Magic::Other("a picture"),
            [b'R', b'a', b'r', b'!', ..] => Magic::Other("a RAR archive"),
            [b'7', b'z', 0xbc, 0xaf, ..] => Magic::Other("a 7-Zip archive"),
            [0xfd, b'7', b'z', b'X', b'Z', ..] => Magic::Other("an xz archive"),
            [b'B', b'Z', b'h', b'1'..=b'9', ..] => Magic::Other("a bzip2 archive"),
            _ => Magic::Unknown,
        }
    }

    pub fn is_archive(self) -> bool {
        matches!(self, Magic::Zip | Magic::Gzip | Magic::Tar)
    }
}

/// What follows the last dot of a file's name, in lower case.
pub fn extension(path: &str) -> String {
    base_name(path).rsplit_once('.').map(|(_, extension)| extension.trim().to_lowercase()).unwrap_or_default()
}

/// `path` as a compiler wants it, if it names source code: `MAIN.C` is `MAIN.c`, `sum.c.txt` is `sum.c`.
pub fn source_name(path: &str) -> Option<String> {
    let path = without_ending(path, ".txt").unwrap_or(path);
    let extension = extension(path);
    let (stem, _) = path.rsplit_once('.')?;
    SOURCE_EXTENSIONS.contains(&extension.as_str()).then(|| format!("{stem}.{extension}"))
}

/// `path` without its ending, if it names an archive.
pub fn archive_stem(path: &str) -> Option<&str> {
    ARCHIVE_ENDINGS.iter().find_map(|ending| without_ending(path, ending))
}

/// A file's name without its extension, which may be a double one such as `.tar.gz` or `.c.txt`.
pub fn stem(name: &str) -> String {
    if let Some(stem) = archive_stem(name) {
        return stem.to_owned();
    }
    let name = source_name(name).unwrap_or_else(|| name.to_owned());
    name.rsplit_once('.').map_or(name.as_str(), |(stem, _)| stem).to_owned()
}

/// What to call a document that students send in place of source.
pub fn document(path: &str) -> Option<&'static str> {
    Some(match extension(path).as_str() {
        "pdf" => "a PDF",
        "doc" | "docx" => "a Word file",
        "odt" | "pages" => "a word processor's file",
        "rtf" => "a rich text document",
        "png" | "jpg" | "jpeg" | "heic" | "gif" | "bmp" => "a picture",
        _ => return None,
    })
}

/// A document may, and so may a file with no ending. A test's input or a kit's rubric does not.
pub fn may_hold_code(path: &str) -> bool {
    ["", "txt", "rtf", "doc", "docx", "odt", "pdf"].contains(&extension(path).as_str())
}

/// Whether a file or folder of this name is made by a system or a tool, and is never a student's work.
pub fn is_litter(name: &str) -> bool {
    const NAMES: [&str; 6] =
        ["__MACOSX", "CMakeFiles", "__pycache__", "node_modules", "Thumbs.db", "desktop.ini"];
    // A file called just `.c` is source that was saved without a name, not a hidden file.
    (name.starts_with('.') && !name.eq_ignore_ascii_case(".c"))
        || name.starts_with("~$")
        || name.ends_with('~')
        || name.ends_with(".dSYM")
        || NAMES.iter().any(|litter| name.eq_ignore_ascii_case(litter))
}

/// Whether `path` is one of an IDE's own files, or what compiling leaves behind.
pub fn is_project_file(path: &str) -> bool {
    const EXTENSIONS: [&str; 19] = [
        "o", "obj", "pdb", "ilk", "idb", "ipch", "pch", "gch", "tlog", "suo", "sln", "slnx", "vcxproj",
        "filters", "user", "pbxproj", "cbp", "class", "pyc",
    ];
    EXTENSIONS.contains(&extension(path).as_str())
}

/// Whether `path` is in a folder where an IDE puts what it builds.
pub fn is_in_build_folder(path: &str) -> bool {
    const FOLDERS: [&str; 8] = ["debug", "release", "x64", "x86", "arm64", "obj", "target", "deriveddata"];
    path.split('/').rev().skip(1).any(|folder| {
        folder.starts_with("cmake-build-") || FOLDERS.iter().any(|name| folder.eq_ignore_ascii_case(name))
    })
}

fn without_ending<'a>(path: &'a str, ending: &str) -> Option<&'a str> {
    let (start, end) = path.split_at_checked(path.len().checked_sub(ending.len())?)?;
    end.eq_ignore_ascii_case(ending).then_some(start)
}
