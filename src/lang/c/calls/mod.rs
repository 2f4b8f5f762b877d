//! Function tests that need no driver from the instructor: a case is a call as C writes it.
//!
//! This writes the driver. A plain call such as `largest({3, 9, 2}, 3)` adds nothing to it, because the runtime makes
//! its values from the text of the case. So a new case of that kind compiles no submission again.

mod case;
mod code;
mod draft;
mod literal;
mod names;

use std::fmt::Write;

use anyhow::Result;

use super::inspect::{Outline, Prototype, Shape, Types};
use super::syntax::tokens::tokens;
use crate::assignment::{Assignment, Case};
use crate::lang::symbols::Symbols;
use crate::model::submission::Source;
pub use draft::draft;

/// What a case may use without saying so.
const HEADERS: [&str; 7] = ["limits.h", "math.h", "stddef.h", "stdint.h", "stdio.h", "stdlib.h", "string.h"];

const MACROS: &str = "
#define GRADER_IS(value, type) __builtin_types_compatible_p(__typeof__(value), type)
#define GRADER_COUNT(value) (GRADER_IS(value, __typeof__(((void)0, value))) ? -1 : (long)(sizeof(value) / grader_types[grader_types[GRADER_TYPE(grader_value)].target].size))
#define GRADER_REPORT(label, name, value, count) __auto_type grader_value = value; \\
    _Static_assert(GRADER_TYPE(grader_value) >= 0, \"the grader cannot show the value of \" label); \\
    grader_show(label, name, GRADER_TYPE(grader_value), &grader_value, count)
#define GRADER_SHOW_AS(label, value, count) do { GRADER_REPORT(label, 0, value, count); grader_keep(&grader_value, sizeof grader_value); } while (0)
#define GRADER_SHOW(label, value) GRADER_SHOW_AS(label, value, GRADER_COUNT(value))
#define GRADER_SHOW_FIRST(label, value, count) do { long grader_count = count; GRADER_SHOW_AS(label, &*value, grader_count < 0 ? 0 : grader_count); } while (0)
#define GRADER_SHOW_LEFT(label, name, value) do { GRADER_REPORT(label, name, value, GRADER_COUNT(value)); } while (0)
void grader_no_such_value(void);
";

/// The name under which the rubric's declarations are read.
const DECLARATIONS: &str = "the rubric's declarations.h";

/// The headers that say what the prototypes' types are: the provided ones, and the rubric's own declarations.
pub fn declarations(assignment: &Assignment) -> Vec<Source> {
    let provided = assignment.rubric.build.provided.iter().filter_map(|file| assignment.source(file));
    let own = assignment
        .rubric
        .functions
        .declarations
        .clone()
        .map(|text| Source { name: DECLARATIONS.into(), text });
    provided.filter(|source| !source.is_c_file()).chain(own).collect()
}

/// The driver for an assignment's written calls, if it has any. It refuses a call that does not fit its function.
pub fn driver(assignment: &Assignment, prototypes: &[Prototype]) -> Result<Option<Source>> {
    let mut cases: Vec<(&Case, &str)> =
        assignment.cases.iter().filter_map(|it| Some((it, it.written_call()?))).collect();
    if cases.is_empty() {
        return Ok(None);
    }
    cases.sort_by_key(|(_, call)| *call);
    cases.dedup_by_key(|(_, call)| *call);
    let (headers, symbols) = (declarations(assignment), Symbols::default());
    let types = Types::of(&Outline::of(&headers, &symbols), prototypes);
    let (mut functions, mut choice) = (String::new(), String::new());
    for (at, (case, call)) in cases.into_iter().enumerate() {
        let refuse = |why: String| assignment.case_error(case, "this call cannot be made", &why);
        if let Some(statements) = case::translate(call, &types).map_err(refuse)? {
            // The compiler then names the case in an error.
            let place =
                case::quoted(&format!("{}, in the case `{}`", case.origin.file, case.name.replace(':', " ")));
            writeln!(functions, "static void grader_case_{at}(void)\n#line 1 {place}\n{{ {statements} }}")?;
            writeln!(
                choice,
                "if (__builtin_strcmp(grader_call_text(), {}) == 0) grader_case_{at}(); else",
                case::quoted(call)
            )?;
        }
    }
    for function in &types.functions {
        let (name, call) = (&function.prototype.name, case::plain_call(function, &types));
        writeln!(choice, "if (grader_is_call_of(\"{name}\")) {call} else")?;
    }
    let (start, table) = (start(assignment, &headers, prototypes), table(&types));
    let main = format!("void grader_written_calls(void) {{ grader_types = grader_table;\n{choice}{{}} }}\n");
    let text = format!("{start}#line 1 \"calls\"\n{table}{MACROS}{functions}#line 1 \"calls\"\n{main}");
    Ok(Some(Source { name: "written-calls.c".into(), text }))
}

/// A required function may have the name of one in the library, so it gets that of its jump once those are declared.
fn start(assignment: &Assignment, headers: &[Source], prototypes: &[Prototype]) -> String {
    let has_own_bool = headers
        .iter()
        .any(|it| tokens(&it.text).windows(2).any(|it| it[0].text == "bool" && it[1].text == ";"));
    let system = HEADERS.into_iter().chain((!has_own_bool).then_some("stdbool.h"));
    let mut lines: Vec<String> = system.map(|header| format!("#include <{header}>")).collect();
    lines.push("#include \"grader_calls.h\"".to_owned());
    lines.extend(prototypes.iter().map(|it| format!("#undef {0}\n#define {0} grader_call_{0}", it.name)));
    lines.push("#line 1 \"the rubric's declarations\"".to_owned());
    lines.extend(assignment.rubric.functions.declarations.clone());
    lines.push("#line 1 \"the rubric's prototypes\"".to_owned());
    lines.extend(prototypes.iter().map(|it| format!("{};", it.text.replace('\n', " "))));
    lines.join("\n") + "\n"
}

/// The types as `grader_calls.h` describes them, with a macro that tells a value's.
fn table(types: &Types) -> String {
    let (mut names, mut members, mut rows, mut choice) =
        (String::new(), String::new(), String::new(), String::new());
    for id in 0..types.count() {
        let _ = writeln!(names, "typedef __typeof__({}) grader_t{id};", types.spelling(id));
        let (kind, rest) = match types.shape(id) {
            Shape::Void | Shape::Hidden => ("HIDDEN", String::new()),
            Shape::Bool => ("BOOL", String::new()),
            Shape::Char => ("CHAR", String::new()),
            Shape::Whole { is_signed: true } | Shape::Enum(_) => ("SIGNED", String::new()),
            Shape::Whole { is_signed: false } => ("UNSIGNED", String::new()),
            Shape::Real => ("REAL", String::new()),
            Shape::Pointer { target, is_to_const: false } => ("POINTER", target.to_string()),
            Shape::Pointer { target, is_to_const: true } => ("POINTER_TO_CONST", target.to_string()),
            Shape::Array { item, length } => {
                (if length.is_some() { "ARRAY" } else { "ROW" }, item.to_string())
            }
            Shape::Struct(of) => {
                let all = of.values.iter().chain(&of.links).chain(&of.back_link);
                let all: String = all
                    .map(|(name, type_)| format!("{{offsetof(grader_t{id}, {name}), {type_}}}, "))
                    .collect();
                let _ =
                    writeln!(members, "static const struct grader_member grader_members_{id}[] = {{{all}}};");
                let counts =
                    [of.values.len(), of.links.len(), of.back_link.iter().len()].map(|it| it.to_string());
                ("STRUCT", format!("0, grader_members_{id}, {}", counts.join(", ")))
            }
        };
        let size = if types.has_size(id) { format!("sizeof(grader_t{id})") } else { "0".to_owned() };
        let _ = writeln!(rows, "{{GRADER_{kind}, {size}, {rest}}},");
        choice.extend(types.has_size(id).then(|| format!("GRADER_IS(value, grader_t{id}) ? {id} : ")));
    }
    format!(
        "{names}{members}static struct grader_type grader_table[] = {{\n{rows}}};\n#define GRADER_TYPE(value) ({choice}-1)\n"
    )
}
