//! Puts a C++ program's symbols under the runtime's control, between compiling and linking, as is done for C.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use regex::{Captures, Regex};

use crate::lang::c::syntax::tokens::{Kind, tokens};
use crate::lang::c::{Assembly, Names, needs};
use crate::model::submission::Source;

/// What `runtime/bridge.cpp` calls.
pub const OWN_MAIN: &str = "grader_cpp_main";
/// It would put other buffers in the place of the runtime's.
const UNSYNC: &str = "sync_with_stdio";
/// Parts of the library's names for threads, and for streams that the runtime does not stand in for.
const OF_THREADS: &str = "6thread";
const OF_OTHER_STREAMS: [&str; 3] = ["5wcout", "4wcin", "stdio_filebuf"];

pub struct Wired {
    pub units: Vec<Assembly>,
    pub needs_descriptors: bool,
    pub has_company: bool,
}

pub fn wire(units: &[Assembly], sources: &[Source], runtime: &Names) -> Wired {
    let exported: BTreeSet<String> = units.iter().flat_map(Assembly::exported).collect();
    let files: Vec<&str> = sources.iter().map(|it| it.name.as_str()).collect();
    let (mut wired, mut of_library) = (Vec::new(), BTreeSet::new());
    for (index, unit) in units.iter().enumerate() {
        let defined: BTreeSet<String> = unit.defined().into_iter().collect();
        let is_own = |name: &str| defined.contains(name) || exported.contains(name);
        of_library.extend(unit.used().filter(|name| !is_own(name)));
        let renamed = unit.renamed(|name, _| match name {
            "main" => Some(OWN_MAIN.to_owned()),
            _ if name.starts_with("grader_") => Some(format!("grader_own_{name}")),
            _ if is_own(name) => runtime.taken.contains(name).then(|| format!("grader_own_{name}")),
            _ if name.contains(UNSYNC) => Some("grader_stay_in_sync".to_owned()),
            _ => runtime.hook(name),
        });
        wired.push(with_own_sections(&renamed.with_lines(index, &files), index));
    }
    if let Some(first) = wired.first_mut() {
        first.add_tables(units.len(), &[], &[]);
        first.add_text("grader_ranges", &remainders_of_rand(sources).join(" "));
    }
    let has_company = of_library.iter().any(|name| needs::brings_company(name) || name.contains(OF_THREADS));
    let is_unusual = |name: &&str| match name.starts_with("_Z") || name.starts_with("_Unwind") {
        true => OF_OTHER_STREAMS.iter().any(|part| name.contains(part)),
        false => !runtime.hooks.contains(*name) && needs::needs_descriptors(name),
    };
    // Constructors that could not be put off, as on macOS, must not run in a server.
    let needs_descriptors = has_company
        || wired.iter().any(Assembly::has_constructors)
        || of_library.iter().any(is_unusual)
        || sources.iter().any(|it| it.text.contains("/dev/std"));
    Wired { units: wired, needs_descriptors, has_company }
}

/// Global objects are made in each case, and not once in the server. And the linker must keep every file's copy of
/// an inline function, since the table of lines points into it.
fn with_own_sections(unit: &Assembly, index: usize) -> Assembly {
    static PATTERNS: LazyLock<[Regex; 3]> = LazyLock::new(|| {
        [
            r#"(?m)^(\s*\.section\s+)\.init_array,"aw"(,@init_array)?$"#,
            r#""axG",[@%]progbits,([^,\s]+),comdat"#,
            r",([^,\s]+),comdat",
        ]
        .map(|it| Regex::new(it).expect("a fixed pattern"))
    });
    let [constructors, of_function, group] = &*PATTERNS;
    let text = constructors.replace_all(&unit.0, "${1}grader_constructors,\"aw\"");
    let functions: BTreeSet<&str> =
        of_function.captures_iter(&text).filter_map(|it| Some(it.get(1)?.as_str())).collect();
    let apart = |it: &Captures| {
        if functions.contains(&it[1]) { format!(",{}.{index},comdat", &it[1]) } else { it[0].to_owned() }
    };
    Assembly(group.replace_all(&text, apart).into_owned())
}

/// The numbers in each `rand() % 6`. No run can show them, and they tell a program that draws in another way.
fn remainders_of_rand(sources: &[Source]) -> Vec<String> {
    let mut found = BTreeSet::new();
    for source in sources {
        for run in tokens(&source.text).windows(5).filter(|run| run[4].kind == Kind::Number) {
            if run.iter().map(|it| it.text).take(4).eq(["rand", "(", ")", "%"]) {
                found.extend(run[4].text.parse::<u32>().ok().map(|it| it.to_string()));
            }
        }
    }
    found.into_iter().collect()
}
