//! Decides how far a student's function is from the prototype that was asked for.

use super::declarations::Declarations;
use super::prototype::{Layer, Prototype, Type};
use super::types::is_laid_out_alike;
use crate::lang::c::syntax::tokens::tokens;

/// How near a function is to the wanted prototype. A nearer fit sorts first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fit {
    /// The same types, however they are spelt.
    Same,
    /// Changed, but a caller that uses the wanted prototype still works.
    Callable,
    Changed,
}

/// How many typedefs of typedefs are followed.
const DEEPEST: usize = 8;
/// This many whole numbers are passed in registers, where their width matters less.
const IN_REGISTERS: usize = 6;

/// Compares the types alone, not the names.
pub fn fit(wanted: &Prototype, found: &Prototype, program: &Declarations) -> Fit {
    let result = if wanted.returns.is_void() && !found.returns.is_void() {
        if can_be_ignored(&resolved(&found.returns, program)) { Fit::Callable } else { Fit::Changed }
    } else {
        value_fit(&wanted.returns, &found.returns, program)
    };
    result.max(list_fit(&wanted.parameters, &found.parameters, |a, b| value_fit(a, b, program)))
}

/// The same for a call that the grader writes, which minds less whether a whole number is of just the same type.
/// A `bool` in place of an `int` is widened by the build.
pub fn fit_of_written_call(wanted: &Prototype, found: &Prototype, program: &Declarations) -> Fit {
    let is_passed_alike = |wanted: &Type, found: &Type, is_result: bool| {
        let [wanted, found] = [wanted, found].map(|it| resolved(it, program));
        let width = |base: &str| match base.trim_start_matches("unsigned ") {
            "int" | "int32_t" | "uint32_t" => Some(32),
            "long int" | "long long int" | "int64_t" | "uint64_t" | "size_t" | "ssize_t" => Some(64),
            _ => None,
        };
        let (bases, widths) =
            ([wanted.base.as_str(), found.base.as_str()], [&wanted, &found].map(|it| width(&it.base)));
        let is_size = bases.contains(&"size_t") && widths.iter().all(Option::is_some);
        let is_cut = is_result && widths == [Some(32), Some(64)];
        let is_truth = is_result && (bases == ["int", "bool"] || bases == ["bool", "int"]);
        wanted.layers.is_empty()
            && found.layers.is_empty()
            && (widths[0].is_some() && widths[0] == widths[1] || is_size || is_cut || is_truth)
    };
    let mut near = found.clone();
    if is_passed_alike(&wanted.returns, &found.returns, true) {
        near.returns = wanted.returns.clone();
    }
    for (own, wanted) in near.parameters.iter_mut().zip(&wanted.parameters).take(IN_REGISTERS) {
        if is_passed_alike(wanted, own, false) {
            *own = wanted.clone();
        }
    }
    let is_widened = needs_widening(wanted, found, program);
    if is_widened && found.parameters.len() > IN_REGISTERS {
        Fit::Changed
    } else {
        fit(wanted, &near, program).max(Fit::Callable)
    }
}

/// A `bool` comes back in one byte of a register, and leaves the rest as it was.
pub fn needs_widening(wanted: &Prototype, found: &Prototype, program: &Declarations) -> bool {
    let base = |it: &Prototype| {
        Some(resolved(&it.returns, program)).filter(|it| it.layers.is_empty()).map(|it| it.base)
    };
    base(wanted).as_deref() == Some("int") && base(found).as_deref() == Some("bool")
}

/// Whether a caller that expects no result can safely ignore this one. It cannot ignore a struct, which may
/// come back through a hidden parameter, or a `long double`, which it must take off the x87 stack.
fn can_be_ignored(result: &Type) -> bool {
    let is_small = |word| matches!(word, "void" | "bool" | "char" | "int" | "float" | "size_t");
    !result.layers.is_empty()
        || result.base == "double"
        || result.base.starts_with("enum ")
        || result.base.rsplit(' ').next().is_some_and(is_small)
}

fn list_fit(wanted: &[Type], found: &[Type], each: impl Fn(&Type, &Type) -> Fit) -> Fit {
    let length = if wanted.len() == found.len() { Fit::Same } else { Fit::Changed };
    wanted.iter().zip(found).map(|(a, b)| each(a, b)).fold(length, Fit::max)
}

/// Compares the types of a parameter or a result, first as written and then with typedefs written out.
fn value_fit(wanted: &Type, found: &Type, program: &Declarations) -> Fit {
    match written_fit(wanted, found, program) {
        Fit::Changed => {
            written_fit(&resolved(wanted, program), &resolved(found, program), program).max(Fit::Callable)
        }
        near => near,
    }
}

/// Compares two types as they are written, so that a typedef differs from the type that it names.
fn written_fit(wanted: &Type, found: &Type, program: &Declarations) -> Fit {
    let (wanted, found) = (as_passed(wanted), as_passed(found));
    let const_fit = |a: bool, b: bool| if a == b { Fit::Same } else { Fit::Callable };
    let is_int = |base: &str| base == "int" || base.starts_with("enum ");
    let base = match (wanted.base.as_str(), found.base.as_str()) {
        _ if wanted.layers.len() != found.layers.len() => Fit::Changed,
        (a, b) if a == b => const_fit(wanted.base_is_const, found.base_is_const),
        (a, b) if is_int(a) && is_int(b) => Fit::Callable,
        // The assignment's struct under another name.
        (a, b)
            if [a, b].iter().all(|it| program.structs.contains_key(*it))
                && is_laid_out_alike((&wanted, program), (&found, program), &mut vec![]) =>
        {
            Fit::Callable
        }
        _ => Fit::Changed,
    };
    let layer_fit = |pair| match pair {
        (&Layer::Pointer { is_const: a }, &Layer::Pointer { is_const: b }) => const_fit(a, b),
        // A size that the student's program does not define can only be taken on trust.
        (Layer::Array { size: a }, Layer::Array { size: b })
            if program.value(&tokens(a)).is_none_or(|size| program.value(&tokens(b)) == Some(size)) =>
        {
            Fit::Same
        }
        (Layer::Function { parameters: a }, Layer::Function { parameters: b }) => {
            list_fit(a, b, |a, b| written_fit(a, b, program))
        }
        _ => Fit::Changed,
    };
    wanted.layers.iter().zip(&found.layers).map(layer_fit).fold(base, Fit::max)
}

/// The type as a caller sees it: arrays and functions become pointers, and a `const` on the copy is dropped.
pub fn as_passed(type_: &Type) -> Type {
    let mut passed = type_.clone();
    match passed.layers.last_mut() {
        Some(array @ Layer::Array { .. }) => *array = Layer::Pointer { is_const: false },
        Some(Layer::Function { .. }) => passed.layers.push(Layer::Pointer { is_const: false }),
        _ => passed.set_const(false),
    }
    passed
}

/// `type_` with the student's typedefs written out.
pub fn resolved(type_: &Type, program: &Declarations) -> Type {
    let mut type_ = type_.clone();
    for _ in 0..DEEPEST {
        let Some(mut meaning) = program.typedefs.get(type_.base.as_str()).cloned() else {
            break;
        };
        meaning.set_const(meaning.is_const() || type_.base_is_const);
        meaning.layers.append(&mut type_.layers);
        type_ = meaning;
    }
    type_
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lang::c::inspect::testing::outlined;

    fn assert_fit(expected: Fit, pairs: &[(&str, &str)]) {
        for (wanted, header) in pairs {
            let prototype = Prototype::parse(wanted).unwrap();
            let found = outlined(&format!("{header} {{ }}"), |outline| outline.definition(&prototype, &[]));
            assert_eq!(found.map(|found| found.fit), Some(expected), "{header}");
        }
    }

    #[test]
    fn another_spelling_of_the_same_types_is_the_same() {
        assert_fit(
            Fit::Same,
            &[
                ("int f(char* s)", "static signed int f(char other[10])"),
                ("int f(const int a, int *b)", "int\nf (int a, /* out */ int *const b)"),
                ("void f()", "void f(void)"),
                ("unsigned long f(unsigned a)", "long unsigned int f(unsigned int a)"),
                ("void f(const char *s)", "void f(char const s[])"),
                ("void f(char b[][N])", "#define N 9\nvoid f(char b[N][9])"),
                ("void f(char b[][N])", "void f(char (*b)[9])"),
                ("void f(char b[][9])", "enum { N = 8 };\nvoid f(char b[][N + 1])"),
                ("int f(char *s)", "#define TEXT char *\n#define OWN static\nOWN int f(TEXT s)"),
                ("int f(int a)", "f(int a)"),
                ("int f(int a)", "static f(int a)"),
                ("int f(int a, char *b)", "int f(a, b) char *b; int a;"),
                ("bool f(Pair p, ...)", "typedef struct { int a; } Pair;\n_Bool f(Pair q, ...)"),
                ("void f(int (*g)(int))", "void f(int h(int x))"),
                ("int f(int a)", "#if 0\nvoid f(void) {}\n#endif\nint f(int a)"),
                ("int f(int a)", "__attribute__((unused)) int f(int a)"),
            ],
        );
    }

    #[test]
    fn a_change_that_no_caller_notices_is_callable() {
        assert_fit(
            Fit::Callable,
            &[
                ("void f(int a)", "int f(int a)"),
                ("void f(int a)", "char *f(int a)"),
                ("void f(char *s)", "void f(const char *s)"),
                ("void f(const char b[][9])", "void f(char b[][9])"),
                ("int f(int a)", "typedef enum { A } Kind;\nKind f(Kind a)"),
                ("int f(int *a)", "enum kind { A };\ntypedef int Count;\nenum kind f(Count *a)"),
                ("int f(void)", "typedef int bool;\nbool f(void)"),
                ("void f(char b[][9])", "typedef char Grid[9][9];\nvoid f(Grid b)"),
            ],
        );
    }

    #[test]
    fn any_other_change_is_changed() {
        assert_fit(
            Fit::Changed,
            &[
                ("int f(int a)", "void f(int a)"),
                ("int f(int a)", "bool f(int a)"),
                ("int f(int a)", "char f(int a)"),
                ("int f(int a)", "int f(int a, int b)"),
                ("int f(int a)", "int f()"),
                ("int f(int *a)", "int f(int a)"),
                ("int f(int a)", "int f(unsigned a)"),
                ("int f(char a)", "int f(signed char a)"),
                ("void f(char b[][9])", "void f(char **b)"),
                ("void f(char b[][9])", "#define N 10\nvoid f(char b[][N])"),
                ("void f(int n, char b[][9])", "void f(int n, char b[][n])"),
                ("void f(void)", "typedef struct { int a[9]; } Big;\nBig f(void)"),
                ("void f(void)", "long double f(void)"),
            ],
        );
    }
}
