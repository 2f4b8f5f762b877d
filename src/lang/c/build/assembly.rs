//! Reads and renames the symbols in a compiler's assembly output.
//!
//! This is how `main`, `rand` and a student's helper functions are put under the runtime's control while the
//! compiler sees only what the student wrote. Unlike a linker option it also reaches `static` functions.

use std::collections::{BTreeSet, HashMap};
use std::fmt::Write;
use std::ops::Range;

use crate::lang::symbols::{Kind, Symbol, Symbols};
use crate::model::note::Place;

/// What Mach-O puts before every C name.
const PREFIX: &str = if cfg!(target_os = "macos") { "_" } else { "" };
const LOCAL: &str = if cfg!(target_os = "macos") { "L" } else { ".L" };
const WEAK: &str = if cfg!(target_os = "macos") { ".weak_definition" } else { ".weak" };
/// There a register is spelt like a C name, so only its place in an instruction tells which a word is.
const HAS_BARE_REGISTERS: bool = cfg!(all(target_arch = "aarch64", not(target_os = "macos")));

/// On x86-64 these stand before an instruction, whose name is then no operand.
const INSTRUCTION_PREFIXES: [&str; 7] = ["rep", "repe", "repz", "repne", "repnz", "lock", "notrack"];

const DEFINING: [&str; 9] =
    [".globl", ".global", ".type", ".size", ".local", ".hidden", ".comm", ".lcomm", ".zerofill"];
const RESERVING: [&str; 3] = [".comm", ".lcomm", ".zerofill"];
const USING: [&str; 5] = [".quad", ".xword", ".long", ".set", ".addrsig_sym"];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Definition,
    Use,
}

pub struct Assembly(pub String);

/// A required function, by the symbols of its two versions.
pub struct Swappable {
    pub name: String,
    pub own: Option<String>,
    /// Its own version gives a `bool` where callers expect an `int`.
    pub gives_bool: bool,
    pub stand_in: Option<String>,
}

impl Assembly {
    pub fn add_symbols(&self, sources: &[&str], symbols: &mut Symbols) {
        let (mut files, mut kind, mut place) = (Files::default(), Kind::Function, None);
        let mut current: Option<usize> = None;
        for line in self.0.lines() {
            let place_of = |(file, line): (usize, usize)| Place { file: sources[file].to_owned(), line };
            let (word, rest) = split(line);
            if let Some(location) = files.read(word, rest, sources) {
                place = location.map(place_of);
                if let Some(symbol) = current.and_then(|index| symbols.defined.get_mut(index)) {
                    symbol.place = symbol.place.take().or(place.clone());
                }
            } else if let Some(section) = section_kind(word, rest) {
                (kind, current) = (section, None);
            } else if word == "#APP" || word == "//APP" || rest.starts_with("InlineAsm Start") {
                let first = sources.first().map(|_| place_of((0, 1)));
                symbols.inline_assembly = symbols.inline_assembly.take().or(place.clone()).or(first);
            }
            for (span, role) in names(line) {
                let name = plain_name(&line[span]).to_owned();
                let is_reserved = RESERVING.contains(&word);
                if role == Role::Use {
                    let place = place.clone().filter(|_| kind == Kind::Function);
                    current.and_then(|index| symbols.defined.get_mut(index)).into_iter().for_each(|symbol| {
                        symbol.uses.push((name.clone(), place.clone()));
                    });
                } else if is_the_sanitizers(&name) {
                    current = None;
                } else if word.ends_with(':') || is_reserved {
                    let kind = if is_reserved { Kind::Variable } else { kind };
                    // A name with a dot is local to a function, so what it uses counts as that function's.
                    let kind =
                        if name.contains('.') && kind == Kind::Variable { Kind::Constant } else { kind };
                    current = Some(symbols.defined.len());
                    symbols.defined.push(Symbol { name, kind, place: None, uses: vec![] });
                }
            }
        }
    }

    /// The names that it defines.
    pub fn defined(&self) -> Vec<String> {
        let defines = |line: &&str| split(line).0.ends_with(':') || RESERVING.contains(&split(line).0);
        let named = |line: &str| {
            names(line).into_iter().map(|(span, _)| plain_name(&line[span]).to_owned()).collect::<Vec<_>>()
        };
        self.0.lines().filter(defines).flat_map(named).collect()
    }

    /// The names that it defines for other files too.
    pub fn exported(&self) -> BTreeSet<String> {
        let named_by = |directives: &[&str]| -> BTreeSet<String> {
            let lines = self.0.lines().filter(|line| directives.contains(&split(line).0));
            lines.filter_map(|line| Some(line[names(line).first()?.0.clone()].to_owned())).collect()
        };
        &named_by(&[".globl", ".global", ".comm"]) - &named_by(&[".local"])
    }

    pub fn exported_variables(&self) -> BTreeSet<String> {
        let mut symbols = Symbols::default();
        self.add_symbols(&[], &mut symbols);
        let variables = symbols.defined.into_iter().filter(|it| it.kind != Kind::Function).map(|it| it.name);
        &variables.collect() & &self.exported()
    }

    /// The names that its code uses, as the source spells them.
    pub fn used(&self) -> impl Iterator<Item = &str> {
        let uses =
            |line| names(line).into_iter().filter(|(_, role)| *role == Role::Use).map(move |it| (line, it.0));
        self.0.lines().flat_map(uses).map(|(line, span): (&str, _)| plain_name(&line[span]))
    }

    /// Whether it has a function that runs before `main` or after it.
    pub fn has_constructors(&self) -> bool {
        let parts = ["init_array", "fini_array", "ctors", "dtors", "mod_init", "mod_term"];
        let mut is_in_table = false;
        self.0.lines().map(split).any(|(word, rest)| {
            if matches!(word, ".section" | ".mod_init_func" | ".text" | ".data" | ".bss") {
                is_in_table = parts.iter().any(|it| word.contains(it) || rest.contains(it));
            }
            is_in_table
                && USING.contains(&word)
                && !is_the_sanitizers(rest.strip_prefix(PREFIX).unwrap_or(rest))
        })
    }

    /// Lets a definition of `name` in another file take the place of this one.
    pub fn give_way(&mut self, name: &str) {
        if self
            .0
            .lines()
            .any(|line| line.strip_suffix(':').and_then(|it| it.strip_prefix(PREFIX)) == Some(name))
        {
            let is_export = |line: &&str| matches!(split(line), (".globl" | ".global", it) if it.starts_with(name) && !it[name.len()..].starts_with(is_in_name));
            let kept: Vec<&str> = self.0.lines().filter(|line| !is_export(line)).collect();
            self.0 = format!("\t{WEAK} {PREFIX}{name}\n{}\n", kept.join("\n"));
        }
    }

    /// Every name that it defines or uses.
    pub fn mentioned(&self) -> impl Iterator<Item = &str> {
        self.0.lines().flat_map(|line| names(line).into_iter().map(|(span, _)| &line[span]))
    }

    pub fn renamed(&self, rename: impl Fn(&str, Role) -> Option<String>) -> Assembly {
        let mut text = String::with_capacity(self.0.len() * 2);
        for line in self.0.lines() {
            let mut copied = 0;
            for (span, role) in names(line) {
                if let Some(name) = rename(&line[span.clone()], role) {
                    text.extend([&line[copied..span.start], &name]);
                    // Apple's library has variants such as `fopen$DARWIN_EXTSN`, and ours has none.
                    let variant = line[span.end..].strip_prefix('$').filter(|_| cfg!(target_os = "macos"));
                    copied = span.end
                        + variant.map_or(0, |it| 1 + it.find(|c| !is_in_name(c)).unwrap_or(it.len()));
                }
            }
            text.extend([&line[copied..], "\n"]);
        }
        Assembly(text)
    }

    pub fn export(&mut self, name: &str) {
        self.0 = self.0.replace(&format!("\t.local\t{PREFIX}{name}\n"), "");
        let _ = writeln!(self.0, "\t.globl {PREFIX}{name}");
    }

    /// Satisfies the linker with a name that nothing will use.
    pub fn add_placeholder(&mut self, name: &str) {
        self.0 += &data(name, "");
    }

    pub fn add_text(&mut self, name: &str, text: &str) {
        self.0 += &data(name, &format!("\t.asciz {text:?}\n\t.p2align 3\n"));
    }

    /// Adds a table from address to line, by which the runtime says where a program crashed.
    pub fn with_lines(&self, unit: usize, sources: &[&str]) -> Assembly {
        let (mut files, mut text, mut table) = (Files::default(), String::new(), String::new());
        for (label, line) in self.0.lines().enumerate() {
            let (word, rest) = split(line);
            if let Some(location) =
                files.read(word, rest, sources).or((word == ".cfi_endproc").then_some(None))
            {
                let (file, number) = location.unwrap_or_default();
                let _ = writeln!(text, "{LOCAL}grader{label}:");
                let _ = writeln!(table, "\t.quad {LOCAL}grader{label}\n\t.long {file}, {number}");
            }
            text.extend([line, "\n"]);
        }
        Assembly(text + &data(&format!("grader_lines_{unit}"), &table))
    }

    /// Adds the tables that `server.c` reads, and for each required function a jump through its table entry.
    pub fn add_tables(&mut self, units: usize, functions: &[Swappable], entries: &[(String, String)]) {
        let address =
            |symbol: Option<&String>| symbol.map_or("0".to_owned(), |symbol| format!("{PREFIX}{symbol}"));
        let (mut code, mut of_functions, mut of_entries) =
            (String::from("\t.text\n"), String::new(), String::new());
        let mut texts = String::from("\t.data\n");
        for (index, Swappable { name, own, gives_bool, stand_in }) in functions.iter().enumerate() {
            let wide = own.as_ref().filter(|_| *gives_bool).map(|own| {
                code += &format!("\t.p2align 2\n{PREFIX}grader_wide_{name}:\n{}\n", widening(own));
                format!("grader_wide_{name}")
            });
            let own = wide.or(own.clone());
            let (slot, text) =
                (format!("{LOCAL}grader_slot{index}"), format!("{LOCAL}grader_function{index}"));
            let _ = writeln!(
                code,
                "\t.p2align 2\n\t.globl {PREFIX}grader_call_{name}\n{PREFIX}grader_call_{name}:\n{}",
                jump(&slot)
            );
            let _ = writeln!(
                of_functions,
                "{slot}:\n\t.quad 0, {text}, {}, {}",
                address(own.as_ref()),
                address(stand_in.as_ref())
            );
            let _ = writeln!(texts, "{text}:\n\t.asciz \"{name}\"");
        }
        for (index, (name, symbol)) in entries.iter().enumerate() {
            let _ = writeln!(of_entries, "\t.quad {LOCAL}grader_entry{index}, {PREFIX}{symbol}");
            let _ = writeln!(texts, "{LOCAL}grader_entry{index}:\n\t.asciz \"{name}\"");
        }
        let of_lines: String =
            (0..units).map(|unit| format!("\t.quad {PREFIX}grader_lines_{unit}\n")).collect();
        self.0.extend([code, texts]);
        self.0.extend([
            data("grader_functions", &of_functions),
            data("grader_entries", &of_entries),
            data("grader_lines", &of_lines),
        ]);
    }
}

/// The numbers that `.file` gives to the student's sources.
#[derive(Default)]
struct Files(HashMap<String, usize>);

impl Files {
    /// For a `.loc`, gives the source and line that it names, if they are the student's.
    fn read(&mut self, word: &str, rest: &str, sources: &[&str]) -> Option<Option<(usize, usize)>> {
        let (number, rest) = split(rest);
        if word == ".file" {
            let path = rest.rsplit('"').nth(1)?.trim_start_matches("./");
            self.0.insert(number.to_owned(), sources.iter().position(|source| *source == path)?);
        }
        (word == ".loc").then(|| Some((*self.0.get(number)?, split(rest).0.parse().ok()?)))
    }
}

/// Where the C names are in one line, without their prefix.
fn names(line: &str) -> Vec<(Range<usize>, Role)> {
    names_where(line, HAS_BARE_REGISTERS)
}

fn names_where(line: &str, has_bare_registers: bool) -> Vec<(Range<usize>, Role)> {
    let (word, rest) = split(line);
    let (word, rest) =
        if INSTRUCTION_PREFIXES.contains(&word.trim_end_matches(';')) { split(rest) } else { (word, rest) };
    let after_word = line.len() - rest.len();
    let (range, role) = match word {
        _ if word.ends_with(':') => (0..after_word, Role::Definition),
        _ if DEFINING.contains(&word) => (after_word..line.len(), Role::Definition),
        _ if has_bare_registers && !word.starts_with('.') => match arm_symbol_at(word, rest) {
            Some(at) => (after_word + at..line.len(), Role::Use),
            None => return vec![],
        },
        _ if USING.contains(&word) || word.starts_with(|c: char| c.is_ascii_alphabetic()) => {
            (after_word..line.len(), Role::Use)
        }
        _ => return vec![],
    };
    let code = &line[range.clone()];
    let code = code
        .split(if cfg!(target_arch = "x86_64") && !has_bare_registers { "#" } else { "//" })
        .next()
        .unwrap_or_default();
    let (mut found, mut start) = (Vec::new(), range.start);
    for piece in code.split_inclusive(|c| !is_in_name(c)) {
        let name = piece.trim_end_matches(|c| !is_in_name(c));
        let is_marked = line[..start].ends_with(['%', '@']);
        let is_c_name = name
            .strip_prefix(PREFIX)
            .is_some_and(|it| it.starts_with(|c: char| c.is_alphabetic() || c == '_'));
        if is_c_name && !is_marked && !(word == ".zerofill" && name.starts_with("__")) {
            found.push((start + PREFIX.len()..start + name.len(), role));
        }
        start += piece.len();
    }
    found
}

/// Where the symbol starts among an ARM instruction's operands: after a mark such as `:lo12:`, or last in one that takes an address.
fn arm_symbol_at(instruction: &str, operands: &str) -> Option<usize> {
    let operands = operands.split("//").next()?;
    let takes_address = matches!(instruction, "adr" | "adrp" | "b" | "bl");
    let last = || takes_address.then(|| operands.rfind(',').map_or(0, |comma| comma + 1));
    operands.rfind(':').map(|colon| colon + 1).or_else(last)
}

/// Whether the compiler added this function or variable for the sanitizer.
fn is_the_sanitizers(name: &str) -> bool {
    let starts =
        ["_sub_I_", "_sub_D_", "_GLOBAL__sub_", "asan.", "__odr_asan", "___asan", "__asan", "__unnamed_"];
    starts.iter().any(|start| name.starts_with(start))
}

fn is_in_name(c: char) -> bool {
    c.is_alphanumeric() || c == '_' || c == '.'
}

fn split(line: &str) -> (&str, &str) {
    let line = line.trim_start();
    line.split_once([' ', '\t']).map_or((line, ""), |(word, rest)| (word, rest.trim_start()))
}

fn section_kind(word: &str, rest: &str) -> Option<Kind> {
    let name = if word == ".section" { rest } else { word };
    let has = |parts: &[&str]| parts.iter().any(|part| name.contains(part));
    (word == ".section" || matches!(word, ".text" | ".data" | ".bss")).then(|| match () {
        () if has(&[".text", "__text"]) => Kind::Function,
        () if has(&["rodata", ".rel.ro", "const", "cstring", "literal", "debug"]) => Kind::Constant,
        () => Kind::Variable,
    })
}

/// glibc's headers give some functions a versioned name.
fn plain_name(name: &str) -> &str {
    name.strip_prefix("__isoc99_").or(name.strip_prefix("__isoc23_")).unwrap_or(name)
}

fn data(name: &str, rows: &str) -> String {
    format!("\t.data\n\t.p2align 3\n\t.globl {PREFIX}{name}\n{PREFIX}{name}:\n{rows}\t.quad 0, 0, 0, 0\n")
}

/// Calls a function that has all its arguments in registers, and makes an `int` of the `bool` that it gives.
fn widening(function: &str) -> String {
    match cfg!(target_arch = "x86_64") {
        true => format!("\tpush %rbp\n\tcall {PREFIX}{function}\n\tpop %rbp\n\tmovzbl %al, %eax\n\tret"),
        false => format!(
            "\tstp x29, x30, [sp, #-16]!\n\tbl {PREFIX}{function}\n\tand w0, w0, #1\n\tldp x29, x30, [sp], #16\n\tret"
        ),
    }
}

/// A jump leaves the arguments and the result alone, whatever their types.
fn jump(slot: &str) -> String {
    match (cfg!(target_arch = "x86_64"), cfg!(target_os = "macos")) {
        (true, _) => format!("\tjmp *{slot}(%rip)"),
        (false, true) => format!("\tadrp x16, {slot}@PAGE\n\tldr x16, [x16, {slot}@PAGEOFF]\n\tbr x16"),
        (false, false) => format!("\tadrp x16, {slot}\n\tldr x16, [x16, :lo12:{slot}]\n\tbr x16"),
    }
}

#[cfg(all(test, target_os = "linux", target_arch = "x86_64"))]
mod tests {
    use super::*;

    const SAMPLE: &str = "\t.text\n\t.type\tpause, @function\npause:\n\t.file 1 \"a.c\"\n\t.loc 1 4 1\n\tpause\n\
        \tcall\trand@PLT\n\tmovl\t$rax, %rax\n\t.section\t.rodata\n.LC0:\n\t.string\t\"rand\"\n\t.comm\trax,4,4\n";

    #[test]
    fn only_symbols_are_renamed_not_instructions_registers_or_text() {
        let renamed = Assembly(SAMPLE.into()).renamed(|name, _| Some(name.to_uppercase())).0;
        let expected =
            SAMPLE.replace("pause,", "PAUSE,").replace("pause:", "PAUSE:").replace("rand@", "RAND@");
        assert_eq!(renamed, expected.replace("$rax", "$RAX").replace("\trax,", "\tRAX,"));
    }

    #[test]
    fn on_arm_a_variable_may_be_called_like_a_register() {
        let found = |line: &'static str| -> Vec<&str> {
            names_where(line, true).into_iter().map(|(span, _)| &line[span]).collect()
        };
        assert_eq!(found("\tadrp\tx1, sp"), ["sp"]);
        assert_eq!(found("\tldr\tw0, [x0, #:lo12:x1]"), ["x1"]);
        assert_eq!(found("\tadrp\tx0, :got:eq"), ["eq"]);
        assert_eq!(found("\tbl\trand"), ["rand"]);
        assert!(
            ["\tcset\tw0, eq", "\tadd\tx1, sp, 16 // x: y", "\tblr\tx1"]
                .into_iter()
                .all(|it| found(it).is_empty())
        );
    }

    #[test]
    fn symbols_have_their_kind_line_and_uses() {
        let mut symbols = Symbols::default();
        Assembly(SAMPLE.into()).add_symbols(&["a.c"], &mut symbols);
        let place = Some(Place { file: "a.c".into(), line: 4 });
        let uses = vec![("rand".into(), place.clone()), ("rax".into(), place.clone())];
        assert_eq!(symbols.defined[0], Symbol { name: "pause".into(), kind: Kind::Function, place, uses });
        assert_eq!((symbols.defined[1].name.as_str(), symbols.defined[1].kind), ("rax", Kind::Variable));
    }
}
