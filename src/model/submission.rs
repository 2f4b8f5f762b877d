//! What one student handed in, read into memory so that the originals are never touched again.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::flag::Flag;
use crate::digest::Digest;

#[derive(Clone, Debug, Default)]
pub struct Submission {
    pub student: Student,
    /// Source code in any language, in order of name.
    pub sources: Vec<Source>,
    /// Exact copies of those under other names. Only a sheet looks at them, since a name may be a part's.
    pub copies: Vec<Source>,
    /// Every other file: documents that go with the source, or a program to invoke.
    pub companions: Vec<Companion>,
    /// It is among the companions too.
    pub makefile: Option<Makefile>,
    /// Why no mark can be given, such as a broken archive or a PDF in place of source.
    pub unreadable: Option<String>,
    /// Doubts about the upload that a person should settle.
    pub flags: Vec<Flag>,
    pub handed_in: HandedIn,
    /// The deadline that the course site has for this student, on the course's clock.
    pub due: Option<jiff::civil::DateTime>,
    pub mend: Option<Mend>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Student {
    /// What commands and `results.json` call the student. Unique within a class.
    #[serde(rename = "student")]
    pub id: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// What the course site or the roster calls the student, for finding them in a gradebook.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub known_as: Vec<String>,
}

/// A source file as UTF-8 with LF line ends, whatever it was saved as.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Source {
    /// A relative path with `/` and no `..`. C files end in `.c` or `.h`, in lower case.
    pub name: String,
    pub text: String,
}

#[derive(Clone, Debug)]
pub struct Companion {
    pub name: String,
    /// Kept only for an executable, which an assignment may invoke.
    pub program: Option<Vec<u8>>,
}

/// A student's own Makefile, and where things lay around it. Every path is one within the hand-in.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Makefile {
    /// The one that `make` starts from, and then any that it may include, and the scripts that it names.
    pub files: Vec<Source>,
    /// The folder that the sources' names start from. It is empty, or ends in `/`.
    pub sources_in: String,
    /// Other files that it names, whose content is not kept, and folders, which end in `/`.
    pub others: Vec<String>,
}

/// When the work was handed in, as far as the course site tells.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum HandedIn {
    #[default]
    Unknown,
    /// The site tells, but not in a way that can be relied on. This says why.
    Unclear(String),
    At(jiff::Timestamp),
    /// A time on the course's clock, with no zone.
    AtLocal(jiff::civil::DateTime),
    /// The site says whether it was late, but not by how much.
    Marked {
        late: bool,
    },
}

/// A TA's corrected sources, graded in place of the student's.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Mend {
    pub sources: Vec<Source>,
    /// How many compile errors the rubric should charge for.
    pub errors: usize,
    /// On a sheet, how many of them are in each part.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub errors_by_part: BTreeMap<String, usize>,
}

impl Submission {
    /// Identifies the student's own work, so that a resubmission can be told. TAs' decisions store it, so the
    /// way that it is worked out must never change. That is why it has only the name of a Makefile.
    pub fn digest(&self) -> String {
        let companions: Vec<_> = self.companions.iter().map(|file| (&file.name, &file.program)).collect();
        Digest::of(&(&self.sources, companions)).short()
    }
}
