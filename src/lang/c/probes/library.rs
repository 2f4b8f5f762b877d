//! Lets learning see into a course's own functions that ask for input, such as `get_int("Height: ")`.
//!
//! The solution's call stands for the question. All that the library prints during it is that question's wording.

use crate::lang::c::inspect::Outline;
use crate::lang::symbols::Symbols;
use crate::lang::trace::Wanted;
use crate::model::submission::Source;

/// Each function that reads, with its parameters, its stream, and whether it reads less than a line at a time.
const READERS: [(&str, &str, &str, bool); 6] = [
    ("fgetc", "s", "s", true),
    ("getc", "s", "s", true),
    ("getchar", "", "0", true),
    ("fgets", "t, n, s", "s", false),
    ("getline", "t, n, s", "s", false),
    ("scanf", "...", "0", false),
];

/// A provided function that reads the standard input and gives what it has read.
pub struct Question {
    pub function: String,
    /// Empty for a line of text.
    pub wants: Vec<Wanted>,
}

pub fn questions(provided: &[Source]) -> Vec<Question> {
    let symbols = Symbols::default();
    let outline = Outline::of(provided, &symbols);
    let question = |(function, result): (&str, Vec<&str>)| {
        let reached = outline.words_reached(function);
        let wants = match () {
            () if !["stdin", "scanf", "getchar"].iter().any(|it| reached.contains(it)) => return None,
            () if result == ["void"] => return None,
            () if result.contains(&"*") => vec![],
            () if result.contains(&"float") || result.contains(&"double") => vec![Wanted::Real],
            () if result.contains(&"char") => vec![Wanted::Char],
            () if result.contains(&"int") || result.contains(&"long") => vec![Wanted::Whole],
            () => vec![],
        };
        Some(Question { function: function.to_owned(), wants })
    };
    outline.results().filter_map(question).collect()
}

/// The file, so that it tells when it reads. It has no other probes, since it is no part of the solution.
pub fn telling(source: &Source) -> Source {
    let wrapped = |(name, parameters, stream, is_piecemeal): (&str, &str, &str, bool)| {
        let call = format!("({name})({})", parameters.replace("...", "__VA_ARGS__"));
        let note = format!("probe_library_read({stream}, {})", u8::from(is_piecemeal));
        format!("#undef {name}\n#define {name}({parameters}) ({note}, {call})\n")
    };
    let has_own = |name: &str| source.text.contains(&format!("#define {name}"));
    let macros: String = READERS.into_iter().filter(|it| !has_own(it.0)).map(wrapped).collect();
    let start = format!(
        "#define _GNU_SOURCE\n#include <stdio.h>\n#undef _GNU_SOURCE\n{}{macros}#undef vprintf\n#define vprintf probe_library_vprintf\n",
        include_str!("probes.h")
    );
    let text =
        if source.is_c_file() { format!("{start}#line 1\n{}", source.text) } else { source.text.clone() };
    Source { name: source.name.clone(), text }
}
